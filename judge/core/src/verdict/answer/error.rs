//! The ways in which a well-formed answer can be wrong.

use crate::verdict::WrongAnswerReason;
use puzzle::{Board, IllegalMove};

/// A quantity that an answer states for each board of its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepQuantity {
    Count,
    Cost,
    Heuristic,
    FValue,
}

/// The first error in an answer. Each `index` is 0-based.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnswerError {
    /// The echoed start board or goal is not the one in the input.
    WrongEcho {
        expected: Board,
    },
    ClaimedUnsolvable,
    MissedUnsolvable,
    /// The path is empty, but the board is not the goal.
    NoMoves,
    IllegalMove(IllegalMove),
    /// Move `index` names `tile`, which that move cannot slide.
    WrongTile {
        index: usize,
        tile: usize,
    },
    /// The list of boards does not begin with the start.
    WrongStart,
    /// Board `index` of the list is not one move from the board before it.
    NotAMove {
        index: usize,
    },
    NotAtGoal {
        end: Board,
    },
    NotShortest,
    NotCheapest {
        cost: usize,
        optimal_cost: usize,
    },
    TooLong {
        max_moves: usize,
    },
    NotFirst,
    /// No path has the stated number of moves.
    WrongCount,
    /// `count` is not the length of the answer's own path.
    CountMismatch {
        count: usize,
    },
    /// `stated` is not the cost of the answer's own path or, without a path, the least cost.
    WrongCost {
        stated: usize,
        expected: usize,
    },
    /// The `quantity` stated for board `index` of the path is wrong.
    WrongStepValue {
        index: usize,
        quantity: StepQuantity,
        stated: f64,
        expected: usize,
    },
    /// There are `stated` f values for a path of `expected` boards.
    WrongFValueCount {
        stated: usize,
        expected: usize,
    },
    /// Path `index` of the list is not a shortest path to the goal.
    InvalidPath {
        index: usize,
    },
    /// Path `index` of the list repeats an earlier one.
    DuplicatePath {
        index: usize,
    },
    MissingPaths {
        stated: usize,
        expected: usize,
    },
    /// A valid path is shorter than the recorded optimal length, so the record is wrong.
    ShorterThanRecorded,
}

impl AnswerError {
    /// Returns the reason for the `WA` verdict, or `None` if the error is the judge's.
    pub fn reason(self) -> Option<WrongAnswerReason> {
        use AnswerError::*;
        Some(match self {
            ClaimedUnsolvable => WrongAnswerReason::ClaimedUnsolvable,
            MissedUnsolvable => WrongAnswerReason::MissedUnsolvable,
            NoMoves | NotAtGoal { .. } => WrongAnswerReason::NotAtGoal,
            IllegalMove(_) | WrongTile { .. } | WrongStart | NotAMove { .. } => {
                WrongAnswerReason::IllegalMove
            }
            NotShortest | NotCheapest { .. } => WrongAnswerReason::NotShortest,
            TooLong { .. } => WrongAnswerReason::TooLong,
            NotFirst => WrongAnswerReason::NotFirst,
            WrongCount | CountMismatch { .. } => WrongAnswerReason::WrongCount,
            WrongEcho { .. }
            | WrongCost { .. }
            | WrongStepValue { .. }
            | WrongFValueCount { .. } => WrongAnswerReason::WrongValue,
            InvalidPath { .. } | DuplicatePath { .. } | MissingPaths { .. } => {
                WrongAnswerReason::WrongPaths
            }
            ShorterThanRecorded => return None,
        })
    }
}
