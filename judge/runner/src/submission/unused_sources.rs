//! Retries a failed build without the scratch files and old versions among a program's sources.

use super::build::BuildRunner;
use super::cache::CacheEntry;
use super::compile_error::CompileError;
use super::language::SourceLayout;
use super::{SourceSet, format_name_list};
use judge_core::error::JudgeError;
use judge_core::text::translate;

/// Files that define the same symbols, of which the program builds with any one.
#[derive(Debug, thiserror::Error)]
#[error("{}", translate!("build-conflicting-sources", files = format_name_list(.0)))]
struct ConflictingSources(Vec<String>);

/// Builds `sources`. If that fails, the files that the log mentions become optional, which means
/// that they are linked only if needed. If that fails too, the first error is returned.
/// Returns the build and the sources as they were built.
pub fn build_without_unused_sources(
    runner: &BuildRunner<'_>,
    sources: &SourceSet,
) -> Result<(CacheEntry, SourceSet), CompileError> {
    let outcome = runner
        .build_cached(sources)
        .map(|entry| (entry, sources.clone()));
    let failed_files = match &outcome {
        Err(CompileError::Rejected { output, .. }) => list_failed_files(sources, output),
        _ => Vec::new(),
    };
    if failed_files.is_empty() {
        return outcome;
    }
    let build = match build_without_unused_sources(runner, &mark_optional(sources, &failed_files)) {
        Err(CompileError::Rejected { .. }) => return outcome,
        retry => retry?,
    };
    if failed_files.len() > 1 {
        check_conflicts(runner, sources, &failed_files)?;
    }
    Ok(build)
}

/// Returns the compiled files that `log` mentions and that can be made optional.
fn list_failed_files(sources: &SourceSet, log: &str) -> Vec<String> {
    let language = &sources.language;
    if language.layout != SourceLayout::Linked || language.optional_build.is_empty() {
        return Vec::new();
    }
    // The first file is the entry point, or the driver that calls it.
    let helpers = sources.compiled.iter().skip(1);
    helpers
        .filter(|&name| *name != sources.entry && log_mentions_file(log, name))
        .cloned()
        .collect()
}

/// Fails if one of `failed_files` builds without the others. It then failed only by clashing with
/// them, and the linker's choice among them would be arbitrary.
fn check_conflicts(
    runner: &BuildRunner<'_>,
    sources: &SourceSet,
    failed_files: &[String],
) -> Result<(), JudgeError> {
    for index in 0..failed_files.len() {
        let mut others = failed_files.to_vec();
        others.remove(index);
        match runner.build_cached(&mark_optional(sources, &others)) {
            Ok(_) => return Err(JudgeError::user(ConflictingSources(failed_files.to_vec()))),
            Err(CompileError::Rejected { .. }) => {}
            Err(CompileError::Judge(error)) => return Err(error),
        }
    }
    Ok(())
}

fn mark_optional(sources: &SourceSet, names: &[String]) -> SourceSet {
    let mut sources = sources.clone();
    sources.compiled.retain(|name| !names.contains(name));
    sources.optional.extend_from_slice(names);
    sources
}

/// Returns whether a message in `log` is about the file `path`. A linker omits the directory.
fn log_mentions_file(log: &str, path: &str) -> bool {
    let file_name = path.rsplit('/').next().unwrap_or(path);
    log.match_indices(&format!("{file_name}:"))
        .any(|(index, _)| index == 0 || log[..index].ends_with(['\n', ' ', '/', ':']))
}
