//! Parses and checks the answer of a problem whose `task` is not `path`.

use super::heuristic::check_heuristic_value;
use super::reject_answer;
use super::successors::check_successors;
use crate::problem::{MatchError, Problem, ProblemTask};
use crate::text::message;
use crate::verdict::{CaseOutcome, WrongAnswerReason};
use puzzle::Instance;

/// Returns the outcome of `text` as the answer for `instance`, which is board number `case` of its
/// run.
pub fn check_task_answer(
    problem: Problem,
    case: usize,
    instance: &Instance,
    text: &[u8],
) -> CaseOutcome {
    let format = &problem.output;
    let matcher = format.create_matcher(case, instance.start.shape());
    let error = match (matcher.match_template(&format.answer, text), format.task) {
        (Ok(captures), ProblemTask::Heuristic(rule)) => match captures.value {
            Some(value) => return check_heuristic_value(rule, format.move_cost, instance, value),
            None => MatchError::NoMatch,
        },
        (Ok(captures), _) => return check_successors(problem, instance, &captures),
        (Err(error), _) => error,
    };
    let message = match (error, format.task) {
        _ if text.is_empty() => message!("verdict-empty"),
        (MatchError::Ambiguous, _) => message!("verdict-ambiguous"),
        (_, ProblemTask::Successors) => message!("task-malformed-successors"),
        _ => message!("task-malformed-value", template = format.answer.to_string()),
    };
    reject_answer(instance, WrongAnswerReason::Malformed, message, None)
}
