//! Hints for a wrong answer and for a failed run. Each is given only on evidence from that run.

use crate::problem::{MoveSubject, OutputFormat, Problem};
use crate::rules::Rules;
use crate::text::{Message, message};
use crate::verdict::{AnswerError, PathDiagnosis, Solution, Verdict, check_answer};
use puzzle::{Board, Instance, Move};
use sandbox::Termination;

/// The size of C's output buffer for a pipe. Other runtimes use multiples of it.
const OUTPUT_BUFFER_BYTES: usize = 4096;

/// Returns true if `output` is known to be a correct answer for `instance`. Empty output is correct
/// for the solved board, but is no evidence that the program answered.
fn is_correct_answer(rules: &Rules, instance: &Instance, output: &[u8]) -> bool {
    let format = &rules.problem.output;
    if output.trim_ascii().is_empty() || !format.task.is_path() || rules.problem.has_checker() {
        return false;
    }
    let answer = format.parse_answer(output, 1, instance);
    answer.is_ok_and(|answer| check_answer(&rules.get_path_rule(), instance, &answer).is_ok())
}

/// Returns the hint for a run on `instance` alone that got the failure `verdict` after writing
/// `output`. `was_idle` is true if it was stopped while it was sleeping or blocked.
pub fn diagnose_failed_run(
    rules: &Rules,
    instance: &Instance,
    verdict: Verdict,
    termination: Termination,
    was_idle: bool,
    output: &[u8],
) -> Option<Message> {
    let is_correct = is_correct_answer(rules, instance, output);
    let is_cut_at_buffer =
        output.len().is_multiple_of(OUTPUT_BUFFER_BYTES) && !output.ends_with(b"\n");
    match (verdict, termination) {
        (Verdict::Re, Termination::Exited(code)) if is_correct => {
            Some(message!("hint-correct-but-exit-code", code = code))
        }
        (Verdict::Re, _) if is_correct => Some(message!("hint-correct-but-crashed")),
        (Verdict::Tle, _) if is_correct => Some(message!("hint-correct-but-running")),
        (Verdict::Tle, _) if output.is_empty() => {
            was_idle.then(|| message!("hint-idle-without-output"))
        }
        (Verdict::Tle, _) if is_cut_at_buffer => Some(message!("hint-unflushed-output")),
        _ => None,
    }
}

/// Returns the hint for a run that answered only the first of its boards.
pub fn describe_only_first_answered(rules: &Rules) -> Message {
    match rules.problem.input.header {
        Some(_) => message!("hint-only-first-of-total"),
        None => message!("hint-only-first"),
    }
}

/// Describes where blank lines belong in the output of a run with several boards.
pub fn describe_blank_line_layout(format: &OutputFormat) -> Message {
    let between = match format.has_blank_lines {
        true => message!("hint-blank-line"),
        false => message!("hint-no-blank-line"),
    };
    match format.has_path() {
        true => message!("hint-empty-path-has-a-line", between = between),
        false => between,
    }
}

/// Describes the solvability test for boards with the width of `instance`.
fn describe_parity_rule(instance: &Instance) -> Message {
    match instance.start.shape().column_count() % 2 {
        1 => message!("hint-parity-odd"),
        _ => message!("hint-parity-even"),
    }
}

/// Returns the number of pairs of tiles that are out of order, ignoring the blank.
fn count_inversions(board: Board) -> usize {
    let tiles = Vec::from_iter(board.cells().iter().filter(|&&tile| tile != 0));
    let counts = tiles.iter().enumerate().map(|(index, tile)| {
        tiles[..index]
            .iter()
            .filter(|earlier| *earlier > tile)
            .count()
    });
    counts.sum()
}

/// Returns the hint for `error`, which was found in `solution` for `instance`.
pub fn diagnose_answer_error(
    rules: &Rules,
    instance: &Instance,
    solution: &Solution,
    error: AnswerError,
) -> Option<Message> {
    let format = &rules.problem.output;
    let optimal_length = instance.distance.to_exact().map_or(0, usize::from);
    let has_odd_inversions =
        (count_inversions(instance.start) + count_inversions(instance.goal)) % 2 == 1;
    Some(match (error, solution) {
        (AnswerError::ClaimedUnsolvable, _) if instance.start == instance.goal => {
            match format.format_solved(1, instance, &[]) {
                answer if answer.is_empty() => message!("hint-solved-empty"),
                answer => message!("hint-solved", answer = answer),
            }
        }
        // The board is solvable, so its width is even and the test for odd widths misjudges it.
        (AnswerError::ClaimedUnsolvable, _) if has_odd_inversions => {
            message!("hint-other-parity", rule = describe_parity_rule(instance))
        }
        (AnswerError::MissedUnsolvable, _) => message!(
            "hint-missed-unsolvable",
            rule = describe_parity_rule(instance)
        ),
        (AnswerError::NotShortest, Solution::Count(_)) => message!("hint-count-not-optimal"),
        (AnswerError::NotCheapest { .. }, _) if solution.move_count() == Some(optimal_length) => {
            message!("hint-shortest-not-cheapest")
        }
        (AnswerError::WrongCount, &Solution::Count(count)) if count == optimal_length + 1 => {
            message!("hint-one-too-many")
        }
        (AnswerError::WrongCount, &Solution::Count(count))
            if optimal_length.checked_sub(1) == Some(count) =>
        {
            message!("hint-one-too-few")
        }
        (AnswerError::NotFirst, _) => {
            let order = format
                .moves
                .get_alphabetical_order()
                .map(|step| format.moves.get_word(step));
            message!("hint-not-first", order = order.join(" "))
        }
        (AnswerError::NotAtGoal { end }, _) => diagnose_other_goal(rules, instance, end)
            .or_else(|| diagnose_wrong_path(format, instance, solution))?,
        (AnswerError::IllegalMove(_) | AnswerError::WrongTile { .. }, _) => {
            diagnose_wrong_path(format, instance, solution)?
        }
        (AnswerError::WrongStart, Solution::States(boards))
            if boards.last() == Some(&instance.start) =>
        {
            message!("hint-list-reversed")
        }
        _ => return None,
    })
}

/// Returns a hint if the path's `end` is the goal of a built-in problem.
fn diagnose_other_goal(rules: &Rules, instance: &Instance, end: Board) -> Option<Message> {
    let mut problems = Problem::list_defaults().chain(Problem::list_built_in_without_parts());
    let other = problems.find(|problem| problem.goal() == end)?;
    Some(message!(
        "hint-other-goal",
        end = other.format_board(end),
        problem = other.to_string(),
        goal = rules.problem.format_board(instance.goal)
    ))
}

/// Returns a hint if one systematic correction makes the moves of `solution` reach the goal.
fn diagnose_wrong_path(
    format: &OutputFormat,
    instance: &Instance,
    solution: &Solution,
) -> Option<Message> {
    // The diagnoses are about words for directions.
    (matches!(solution, Solution::Path(_)) && format.moves.names_direction()).then_some(())?;
    let get_word = |step| format.moves.get_direction_word(step);
    let [up, down, left, right] = Move::ALL.map(get_word);
    Some(
        match PathDiagnosis::diagnose_path(instance, &solution.moves())? {
            PathDiagnosis::Inverted => {
                let id = match format.moves.subject {
                    MoveSubject::Blank => "hint-moves-the-tile",
                    MoveSubject::Tile => "hint-moves-the-blank",
                };
                message!(id, up = up, down = down, left = left, right = right)
            }
            PathDiagnosis::Reversed => message!("hint-reversed"),
            PathDiagnosis::GoalToStart => message!("hint-from-the-goal"),
            PathDiagnosis::Swapped(first, second) => message!(
                "hint-swapped",
                first = get_word(first),
                second = get_word(second)
            ),
            PathDiagnosis::Transposed => message!(
                "hint-transposed",
                up = up,
                down = down,
                left = left,
                right = right
            ),
            PathDiagnosis::PassesGoal(count) => message!(
                "hint-passes-goal",
                moves = super::messages::describe_move_count(count)
            ),
            PathDiagnosis::MissingLastMove(step) => {
                message!("hint-missing-last-move", word = get_word(step))
            }
            PathDiagnosis::MissingFirstMove(step) => {
                message!("hint-missing-first-move", word = get_word(step))
            }
            PathDiagnosis::RowsWrap => message!("hint-rows-wrap", left = left, right = right),
        },
    )
}
