//! The message of each wrong answer, in the problem's own notation.

use crate::problem::OutputFormat;
use crate::rules::Rules;
use crate::text::{Message, message};
use crate::verdict::{AnswerError, Solution, StepQuantity};
use puzzle::{Instance, Move};

/// Returns `count` as a number of moves.
pub fn describe_move_count(count: usize) -> Message {
    message!("verdict-moves", count = count)
}

/// Returns the answer that the problem requires for an unsolvable board.
pub fn get_unsolvable_answer(format: &OutputFormat, case: usize, instance: &Instance) -> String {
    format
        .format_unsolvable(case, instance)
        .unwrap_or("unsolvable".to_owned())
}

/// Describes `error`, which was found in `solution` for `instance`.
pub fn describe_answer_error(
    rules: &Rules,
    instance: &Instance,
    solution: &Solution,
    error: AnswerError,
) -> Message {
    use AnswerError::*;
    let length = solution.move_count().unwrap_or(0);
    let moves = describe_move_count(length);
    let optimal = instance.distance.to_exact().map(usize::from);
    let optimal_length = optimal.unwrap_or(0);
    match error {
        WrongEcho { expected } => message!(
            "verdict-wrong-echo",
            board = rules.problem.format_board(expected)
        ),
        ClaimedUnsolvable if optimal.is_some() => message!(
            "verdict-claimed-unsolvable-within",
            moves = describe_move_count(optimal_length)
        ),
        ClaimedUnsolvable => message!("verdict-claimed-unsolvable"),
        MissedUnsolvable if matches!(solution, Solution::Cost(_)) => {
            message!("verdict-cost-for-unsolvable")
        }
        MissedUnsolvable => message!("verdict-missed-unsolvable", moves = moves),
        NoMoves if instance.is_solvable() => message!("verdict-no-moves"),
        NoMoves => message!("verdict-no-moves-unsolvable"),
        IllegalMove(illegal) => {
            let word = rules.problem.output.moves.get_direction_word(illegal.step);
            message!(
                "verdict-illegal-move",
                number = illegal.index + 1,
                word = word
            )
        }
        WrongTile { index, tile } => {
            message!("verdict-wrong-tile", number = index + 1, tile = tile)
        }
        WrongStart => message!("verdict-wrong-start"),
        NotAMove { index } => message!("verdict-not-a-move", number = index + 1),
        NotAtGoal { .. } => message!("verdict-not-at-goal", moves = moves),
        NotShortest | WrongCount if matches!(solution, Solution::Count(_)) => {
            message!(
                "verdict-wrong-count",
                moves = moves,
                optimal = optimal_length
            )
        }
        NotShortest | WrongCount => {
            let excess = length.saturating_sub(optimal_length);
            message!(
                "verdict-not-shortest",
                moves = moves,
                excess = excess,
                optimal = optimal_length
            )
        }
        NotCheapest { cost, optimal_cost } => {
            message!("verdict-not-cheapest", cost = cost, optimal = optimal_cost)
        }
        TooLong { max_moves } => message!("verdict-too-long", moves = moves, max = max_moves),
        NotFirst => message!("verdict-not-first"),
        CountMismatch { count } => {
            message!("verdict-count-is-not-length", count = count, moves = moves)
        }
        WrongCost { stated, expected } if matches!(solution, Solution::Cost(_)) => {
            message!(
                "verdict-wrong-least-cost",
                stated = stated,
                expected = expected
            )
        }
        WrongCost { stated, expected } => {
            message!("verdict-wrong-cost", stated = stated, expected = expected)
        }
        WrongStepValue {
            index,
            quantity,
            stated,
            expected,
        } => message!(
            "verdict-wrong-step-value",
            number = index + 1,
            quantity = describe_quantity(quantity),
            stated = stated,
            expected = expected
        ),
        WrongFValueCount { stated, expected } => message!(
            "verdict-wrong-f-value-count",
            stated = stated,
            expected = expected
        ),
        InvalidPath { index } => message!("verdict-invalid-path", number = index + 1),
        DuplicatePath { index } => message!("verdict-duplicate-path", number = index + 1),
        MissingPaths { stated, expected } => message!(
            "verdict-missing-paths",
            stated = stated,
            expected = expected
        ),
        ShorterThanRecorded => message!(
            "verdict-shorter-than-recorded",
            optimal = optimal_length,
            board = rules.problem.format_board(instance.start),
            moves = moves
        ),
    }
}

fn describe_quantity(quantity: StepQuantity) -> Message {
    match quantity {
        StepQuantity::Count => message!("verdict-quantity-count"),
        StepQuantity::Cost => message!("verdict-quantity-cost"),
        StepQuantity::Heuristic => message!("verdict-quantity-heuristic"),
        StepQuantity::FValue => message!("verdict-quantity-f-value"),
    }
}

/// Describes non-empty output for `instance` that matches no template of `format`.
pub fn describe_malformed_output(format: &OutputFormat, instance: &Instance) -> Message {
    let words = Move::ALL.map(|step| format.moves.get_word(format.moves.subject.convert(step)));
    let are_letters = words.iter().all(|word| word.len() == 1) && format.moves.separator.is_empty();
    let (words, claim) = (words.join(" "), get_unsolvable_answer(format, 1, instance));
    match &*format.answer.to_string() {
        "{path}" if are_letters => message!("verdict-not-letters", words = words, claim = claim),
        "{path}" if !format.moves.names_tile() => {
            message!("verdict-not-a-path", words = words, claim = claim)
        }
        "{count}" if format.unsolvable.is_some() => {
            message!("verdict-not-count-or-claim", claim = claim)
        }
        "{count}" => message!("verdict-not-a-count"),
        _ => message!("verdict-format-mismatch"),
    }
}
