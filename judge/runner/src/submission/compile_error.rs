//! Turns a failed build into a compile error with hints, or into a host error.

use super::log::summarize_log;
use super::toolchain::ToolchainError;
use super::{BuildFailure, LanguageLabel, PrepareError, SourceSet};
use judge_core::error::JudgeError;
use judge_core::text::{Message, escape_control_characters, message};
use judge_core::verdict::Verdict;
use std::io::{self, Read};
use std::path::Path;

/// A build that fails with less disk space than this is the host's failure.
const MIN_FREE_MIB: u64 = 16;

/// The reason why sources were not built.
pub enum CompileError {
    /// The compiler rejected the sources.
    Rejected {
        failure: Box<BuildFailure>,
        /// The compiler's whole output, with paths redacted.
        output: String,
    },
    Judge(JudgeError),
}

impl From<JudgeError> for CompileError {
    fn from(error: JudgeError) -> CompileError {
        CompileError::Judge(error)
    }
}

impl From<CompileError> for PrepareError {
    fn from(error: CompileError) -> PrepareError {
        match error {
            CompileError::Rejected { failure, .. } => (*failure).into(),
            CompileError::Judge(error) => error.into(),
        }
    }
}

/// Converts the redacted `output` of a failed build in `directory` into an error.
pub fn create_compile_error(
    sources: &SourceSet,
    label: LanguageLabel,
    directory: &Path,
    output: String,
    (verdict, cause): (Verdict, Message),
) -> CompileError {
    let name = &*sources.language.name;
    // A student can make a compiler print any text, so the disk itself is tested.
    if let Err(error) = check_free_space(directory) {
        let language = name.to_owned();
        return JudgeError::host(ToolchainError::DiskFull { language, error }).into();
    }
    let message = match verdict {
        Verdict::Re => message!("build-does-not-compile", language = name),
        _ => message!("build-compiler-stopped", language = name, cause = cause),
    };
    let log = summarize_log(&output, sources);
    // Rules are ordered from the most specific, and later ones would only repeat the first.
    let mut rules = sources.get_hints().filter(|rule| rule.needs_output());
    let hint = rules.find_map(|rule| rule.to_message(&log.join("\n"), ""));
    let failure = Box::new(BuildFailure {
        log,
        hints: hint.into_iter().chain(sources.get_driver_hint()).collect(),
        language: Some(escape_control_characters(name)),
        toolchain: Some(label.into()),
        ..BuildFailure::compile_error(message)
    });
    CompileError::Rejected { failure, output }
}

fn check_free_space(directory: &Path) -> io::Result<()> {
    let mut filler = io::repeat(1).take(MIN_FREE_MIB << 20);
    io::copy(&mut filler, &mut tempfile::tempfile_in(directory)?).map(drop)
}
