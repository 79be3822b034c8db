//! Repeats a failed case with run-time checks, to confirm that a compiler's warning is its cause.

use super::DiagnosticTarget;
use crate::scheduler::CaseExecutor;
use judge_core::result::SubmissionResult;

/// Adds the hints that a debug build yields to the first visible failure of `result`. Returns
/// `None` if no debug run was made.
pub fn add_debug_hints(target: &DiagnosticTarget<'_>, result: &mut SubmissionResult) -> Option<()> {
    let failure = result
        .failures()
        .find(|failure| !failure.config.is_hidden)?;
    let program = target
        .compiler
        .prepare_debug_program(target.submission, target.program_arguments)?;
    let mut executor = CaseExecutor::new(&program, target.scheduler.sandbox);
    let completed = executor
        .run_once(&failure.config.rules, &[failure.instance()])
        .ok()?;
    let stderr = program.redact_paths(&String::from_utf8_lossy(completed.run.stderr.tail()));
    let (group_index, index) = failure.position();
    for hint in program.match_debug_hints(&stderr) {
        result.groups[group_index].cases[index]
            .outcome
            .add_hint(hint);
    }
    Some(())
}
