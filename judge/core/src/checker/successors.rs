//! Checks the answer of `task: successors`: every board that is one move away, exactly once.

use super::reject_answer;
use crate::problem::{Captures, Problem, SuccessorOrder, WrittenPath};
use crate::text::{Message, message};
use crate::verdict::{CaseOutcome, Verdict, WrongAnswerReason};
use puzzle::{Instance, Move};

/// Returns the outcome of the successors that `captures` lists for `instance`.
pub fn check_successors(problem: Problem, instance: &Instance, captures: &Captures) -> CaseOutcome {
    match find_error(problem, instance, captures) {
        Some((reason, message)) => reject_answer(instance, reason, message, None),
        None => CaseOutcome::new(Verdict::Ac, Message::default(), instance),
    }
}

fn find_error(
    problem: Problem,
    instance: &Instance,
    captures: &Captures,
) -> Option<(WrongAnswerReason, Message)> {
    use WrongAnswerReason::{WrongSuccessors, WrongValue};
    let listed = captures.states.as_deref().unwrap_or_default();
    let expected = Vec::from_iter(instance.start.iter_successors(Move::ALL));
    for (index, &board) in listed.iter().enumerate() {
        let text = problem.format_board(board);
        let Some(&(step, tile, _)) = expected.iter().find(|(_, _, other)| *other == board) else {
            return Some((
                WrongSuccessors,
                message!("task-not-a-successor", board = text),
            ));
        };
        if listed[..index].contains(&board) {
            return Some((
                WrongSuccessors,
                message!("task-duplicate-successor", board = text),
            ));
        }
        if captures
            .state_paths
            .get(index)
            .is_some_and(|path| !names_move(path, step, tile))
        {
            let word = problem.output.moves.format_path(instance.start, &[step]);
            return Some((
                WrongSuccessors,
                message!("task-wrong-successor-move", board = text, word = word),
            ));
        }
        let distance = f64::from(board.compute_manhattan_distance(instance.goal));
        let value = captures
            .state_claims
            .get(index)
            .and_then(|claims| claims.value);
        if let Some(value) = value.filter(|&value| value != distance) {
            let message = message!(
                "task-wrong-successor-value",
                board = text,
                value = value,
                expected = distance
            );
            return Some((WrongValue, message));
        }
    }
    if let Some(&(_, _, missing)) = expected
        .iter()
        .find(|(_, _, board)| !listed.contains(board))
    {
        let board = problem.format_board(missing);
        return Some((
            WrongSuccessors,
            message!("task-missing-successor", board = board),
        ));
    }
    let is_misordered =
        problem.output.successor_order == SuccessorOrder::Ascending && !listed.is_sorted();
    is_misordered.then(|| (WrongSuccessors, message!("task-unsorted-successors")))
}

/// Returns true if `path` is the one move `step`, which slides `tile`.
fn names_move(path: &WrittenPath, step: Move, tile: u8) -> bool {
    path.move_count() == 1
        && path.moves.iter().all(|&named| named == step)
        && path.tiles.iter().all(|&named| named == usize::from(tile))
}
