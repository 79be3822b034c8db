//! Turns a path into a runnable program.
//!
//! [`SubmissionFinder`] reads the files and lists the candidate programs, and starts no process.
//! [`Compiler`] builds one candidate into a [`Program`].

mod build;
mod build_config;
mod cache;
mod candidate;
mod compile_error;
mod compiler;
mod data_files;
mod driver;
mod entry_points;
mod file_roles;
mod file_type;
mod finder;
mod java;
mod language;
mod language_label;
mod language_registry;
mod lenient;
mod listing;
mod log;
mod missing_modules;
mod notebook;
mod patches;
mod placeholders;
mod program;
mod project_tree;
mod python_syntax;
mod search;
mod setup_issues;
mod source_reader;
mod sources;
mod toolchain;
mod unused_sources;

pub use candidate::{Candidate, CandidateTraits};
pub use compiler::Compiler;
pub use finder::{
    Discovery, DiscoveryRequest, NoProgramReason, SubmissionFinder, format_name_list,
};
pub use judge_core::result::{BuildFailure, LanguageLabel};
pub use language::Language;
pub use language_label::LanguageSummary;
pub use lenient::LenientProgram;
pub use listing::ListedFile;
pub use program::{OUTPUT_LIMIT_MIB, Program};
pub use setup_issues::FailureEvidence;
pub use sources::{SourceFile, SourceSet};

use data_files::ProjectFile;
use judge_core::error::{JudgeError, Result};
use judge_core::files;
use std::collections::BTreeSet;
use std::path::PathBuf;

const MAX_EXECUTABLE_MIB: u64 = 256;

/// The files of one submitted program, before it is built.
pub enum Submission {
    Prebuilt(PrebuiltProgram),
    Sources(SourceSet),
}

/// An executable, or a script in none of the judge's languages.
pub struct PrebuiltProgram {
    /// The path within the submission.
    name: String,
    path: PathBuf,
    /// `None` for an executable, and an error for a script that cannot start.
    shebang: Option<Result<file_type::Shebang, BuildFailure>>,
    data: Vec<ProjectFile>,
}

/// The reason why no [`Program`] could be prepared from a submission.
#[derive(Debug)]
pub enum PrepareError {
    /// The submission is defective, and gets a verdict.
    Build(BuildFailure),
    /// A usage error or a host error, which gives no verdict.
    Judge(JudgeError),
}

impl From<BuildFailure> for PrepareError {
    fn from(failure: BuildFailure) -> PrepareError {
        PrepareError::Build(failure)
    }
}

impl From<JudgeError> for PrepareError {
    fn from(error: JudgeError) -> PrepareError {
        PrepareError::Judge(error)
    }
}

impl Submission {
    /// Returns a digest that is equal for byte-identical programs, regardless of file names.
    pub fn compute_content_digest(&self) -> Result<String> {
        let code_digests = match self {
            Submission::Prebuilt(PrebuiltProgram { path, .. }) => {
                vec![files::hash_bytes(&files::read(path, MAX_EXECUTABLE_MIB)?)]
            }
            Submission::Sources(sources) => sources.digests.clone(),
        };
        let data_files = self
            .get_data_files()
            .iter()
            .filter(|file| file.is_referenced);
        let data_digests: BTreeSet<_> = data_files.map(|file| &file.digest).collect();
        files::hash_json(&(code_digests, data_digests))
    }

    fn get_data_files(&self) -> &[ProjectFile] {
        match self {
            Submission::Prebuilt(PrebuiltProgram { data, .. })
            | Submission::Sources(SourceSet { data, .. }) => data,
        }
    }

    /// Returns the name of the course's jar, if the program uses it and no jar was provided.
    pub fn find_missing_library(&self) -> Option<&'static str> {
        match self {
            Submission::Sources(sources) => missing_modules::find_missing_library(sources),
            Submission::Prebuilt(_) => None,
        }
    }
}
