//! Finds the modules that a failed program needs and that are neither installed nor submitted.
//!
//! The names come from the imports. The program's output only selects those that caused a failure.

use super::build_config::{KIT, SRC};
use super::compile_error::CompileError;
use super::file_type::open_jar;
use super::language::SourceLayout;
use super::{Compiler, SourceSet, java};
use judge_core::error::{ErrorContext, Result};
use judge_core::text::escape_control_characters;
use judge_core::verdict::{CaseOutcome, Verdict};
use std::collections::{BTreeSet, HashSet};

/// See [`Compiler::find_missing_modules`].
pub fn find_missing_modules<'a>(
    compiler: &Compiler,
    sources: &SourceSet,
    outcomes: impl IntoIterator<Item = &'a CaseOutcome>,
) -> Result<Vec<String>> {
    let mut crash_words = HashSet::new();
    for outcome in outcomes {
        match (outcome.verdict, &outcome.details) {
            (Verdict::Ce, _) => return Ok(find_missing_packages(sources)),
            (Verdict::Re, Some(details)) => {
                let lines = details.stderr.iter().chain([&details.output_excerpt]);
                crash_words.extend(lines.flat_map(|line| line.split(is_name_separator)));
            }
            _ => {}
        }
    }
    if crash_words.is_empty() || sources.language.find_missing.is_empty() {
        return Ok(Vec::new());
    }
    let names: BTreeSet<_> = list_unresolved_imports(compiler, sources)?
        .lines()
        .filter(|line| line.split(' ').any(|word| crash_words.contains(word)))
        .filter_map(|line| line.split_whitespace().next())
        .map(escape_control_characters)
        .collect();
    Ok(names.into_iter().collect())
}

fn is_name_separator(character: char) -> bool {
    !character.is_alphanumeric() && !"_-@/".contains(character)
}

/// Returns the output of `find_missing`: a line for each module, with its name and any other words
/// that identify it in a crash. It is never cached, so that installing a module takes effect.
fn list_unresolved_imports(compiler: &Compiler, sources: &SourceSet) -> Result<String> {
    let runner = compiler.create_runner(&sources.language)?;
    let entry = match runner.build_cached(sources) {
        Ok(entry) => entry,
        Err(CompileError::Judge(error)) => return Err(error),
        Err(CompileError::Rejected { .. }) => return Ok(String::new()),
    };
    let directory = tempfile::tempdir().or_host_error("write to", &std::env::temp_dir())?;
    let run = runner.run_command(
        &sources.language.find_missing,
        &runner
            .config
            .get_placeholders(sources, &entry.path, &runner.config.standards[0]),
        &[entry.path.join(SRC), entry.path.join(KIT)],
        directory.path(),
    )?;
    Ok(String::from_utf8_lossy(&run.stdout).into_owned())
}

/// Returns the file name of the driver's `library`, if `sources` use it and include no jar.
pub fn find_missing_library(sources: &SourceSet) -> Option<&'static str> {
    let library = &sources.driver?.settings.library.as_ref()?.0;
    let declared_types = java::parse_outline(&sources.code).types;
    let identifiers: HashSet<_> = java::split_identifiers(&sources.code).collect();
    let mut names = library.names.iter();
    let is_used = names.any(|name| identifiers.contains(&**name) && !declared_types.contains(name));
    let has_jar = sources.data.iter().any(|file| file.is_jar());
    (is_used && !has_jar).then_some(&library.file)
}

/// Returns the Java packages that `sources` import and that no source or jar provides.
fn find_missing_packages(sources: &SourceSet) -> Vec<String> {
    let language = &sources.language;
    if language.layout != SourceLayout::Java {
        return Vec::new();
    }
    if let Some(library) = find_missing_library(sources) {
        return vec![escape_control_characters(library)];
    }
    let mut provided: HashSet<_> = sources
        .files
        .iter()
        .filter_map(|file| java::parse_package(&file.get_text(), language))
        .map(|(package, _)| package)
        .collect();
    let jars = sources.data.iter().filter(|file| file.is_jar());
    for jar in jars.filter_map(|file| open_jar(&file.path)) {
        let members = jar.file_names().flatten();
        provided
            .extend(members.filter_map(|name| Some(name.rsplit_once('/')?.0.replace('/', "."))));
    }
    let missing: BTreeSet<_> = language
        .find_imports(&sources.code)
        .filter(|&package| !provided.contains(package))
        .collect();
    missing.into_iter().map(escape_control_characters).collect()
}
