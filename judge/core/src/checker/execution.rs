//! Verdicts that follow from how a program was executed, rather than from one answer's text.

use crate::error::JudgeError;
use crate::text::message;
use crate::verdict::{CaseOutcome, Verdict, WrongAnswerReason};
use puzzle::Instance;
use sandbox::SandboxError;

/// `ENOEXEC` and `ELIBBAD`, which have no `io::ErrorKind`.
const INVALID_EXECUTABLE_ERRNOS: [i32; 2] = [8, 80];

/// Returns the outcome of `instance` when the program could not be run because of `error`. It is `JE`,
/// unless the kernel rejects an executable that was submitted as such (`is_submitted_executable`).
pub fn check_launch_failure(
    instance: &Instance,
    error: SandboxError,
    is_submitted_executable: bool,
) -> CaseOutcome {
    let SandboxError::Launch(error) = error else {
        return CaseOutcome::new(Verdict::Je, JudgeError::from(error).to_string(), instance);
    };
    let is_invalid = error
        .raw_os_error()
        .is_some_and(|errno| INVALID_EXECUTABLE_ERRNOS.contains(&errno));
    if is_submitted_executable && is_invalid {
        return CaseOutcome::new(
            Verdict::Ce,
            message!("verdict-invalid-executable"),
            instance,
        );
    }
    let message = format!(
        "cannot start the program: {error}. If its loader or interpreter is outside the system directories, add it with --allow-read"
    );
    CaseOutcome::new(Verdict::Je, message, instance)
}

/// Returns the outcome of the board at which a batch stopped having exactly one answer for each board.
/// `outcome` is that of the remaining output alone, and `is_unanswered` is true if there was none. Either
/// can be a correct answer in isolation: an empty path for the goal, or an answer before blank lines.
pub fn check_batch_answer_count(mut outcome: CaseOutcome, is_unanswered: bool) -> CaseOutcome {
    let (reason, message) = match outcome.verdict {
        _ if is_unanswered => (WrongAnswerReason::NotAtGoal, message!("verdict-no-line")),
        Verdict::Ac => (
            WrongAnswerReason::Malformed,
            message!("verdict-several-lines"),
        ),
        _ => return outcome,
    };
    (outcome.verdict, outcome.reason) = (Verdict::Wa, Some(reason));
    outcome.set_message(message);
    outcome
}
