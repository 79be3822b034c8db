//! Finds causes of a failure that lie in the judge's setup and not in the program.

use super::{DiagnosticTarget, generate_easy_boards, is_idle_timeout};
use crate::scheduler::{CaseExecutor, format_access_hint};
use crate::submission::{FailureEvidence, Program};
use judge_core::result::{SetupIssue, SubmissionResult};
use judge_core::text::{Message, decode_file_name};
use judge_core::verdict::Verdict;
use sandbox::DeniedAccess;
use std::collections::BTreeSet;

/// The number of differently spelled directories that are tolerated. Each costs one run.
const MAX_WINDOWS_PATHS: usize = 4;

/// Returns the setup issues of `target`, whose failed `result` passes no non-trivial case.
pub fn find_setup_issues(
    target: &DiagnosticTarget<'_>,
    result: &SubmissionResult,
) -> Vec<SetupIssue> {
    let mut build_hints = result
        .build_failure
        .iter()
        .flat_map(|failure| &failure.hints);
    let mut denial = build_hints
        .find(|hint| hint.id() == Some("build-may-not-read"))
        .cloned();
    let mut has_missing_file = false;
    // A program that uses all its CPU time was not stopped by a failed access.
    let mut failures = result.failures();
    if failures
        .any(|failure| failure.case.outcome.verdict != Verdict::Tle || is_idle_timeout(&failure))
        && let Ok(program) = target
            .compiler
            .prepare_program(target.submission, target.program_arguments)
    {
        for access in list_failed_accesses(target, &program) {
            if matches!(access, DeniedAccess::MissingFile(_)) {
                has_missing_file = true;
            } else {
                denial.get_or_insert_with(|| format_access_hint(&access, &program));
            }
        }
    }
    let evidence = FailureEvidence {
        output: collect_error_output(result),
        is_build_failure: result.build_failure.is_some(),
        has_missing_file,
    };
    let mut issues = target
        .compiler
        .find_setup_issues(target.submission, &evidence);
    issues.extend(denial.map(|access| SetupIssue::DeniedAccess { access }));
    issues
}

/// Makes the Windows-style paths that `program` fails to open resolve, and returns a format error
/// for each.
pub fn tolerate_windows_paths(
    target: &DiagnosticTarget<'_>,
    program: &mut Program,
) -> Vec<Message> {
    let mut format_errors = Vec::new();
    while program.has_data_files() && format_errors.len() < MAX_WINDOWS_PATHS {
        let accesses = list_failed_accesses(target, program);
        let format_error = accesses.iter().find_map(|access| match access {
            DeniedAccess::MissingFile(path) => {
                program.tolerate_windows_path(&decode_file_name(path))
            }
            _ => None,
        });
        match format_error {
            Some(format_error) => format_errors.push(format_error),
            None => break,
        }
    }
    format_errors
}

/// Runs `program` on a board from outside the suite, so that no path can reveal a hidden case.
fn list_failed_accesses(target: &DiagnosticTarget<'_>, program: &Program) -> Vec<DeniedAccess> {
    let rules = target.get_rules();
    let mut executor = CaseExecutor::new(program, target.scheduler.sandbox);
    let board = generate_easy_boards(rules).into_iter().next();
    let completed = board.and_then(|board| executor.run_once(&rules, &[board]).ok());
    completed
        .map(|completed| completed.run.denied_accesses)
        .unwrap_or_default()
}

/// Returns the compiler's log, or each distinct standard error of the failed cases.
fn collect_error_output(result: &SubmissionResult) -> String {
    if let Some(failure) = &result.build_failure {
        return failure.log.join("\n");
    }
    let details = result
        .failures()
        .filter_map(|failure| failure.case.outcome.details.as_ref());
    let outputs: BTreeSet<_> = details
        .map(|details| details.stderr.join("\n") + "\n")
        .collect();
    outputs.into_iter().collect()
}
