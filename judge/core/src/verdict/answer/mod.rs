//! Decides whether an answer is correct. A path is replayed, never compared with a stored one.

mod error;

pub use error::{AnswerError, StepQuantity};

use super::path::{MoveCost, find_all_shortest_paths, trace_path};
use puzzle::{Board, Distance, Instance, Move, replay_path};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// The value of each `{stat:NAME}`, by name.
pub type Statistics = BTreeMap<String, f64>;

/// What a program answered for one board, independent of the problem's text format.
#[derive(Clone, Debug, PartialEq)]
pub struct ProgramAnswer {
    pub solution: Solution,
    pub claims: AnswerClaims,
    pub statistics: Statistics,
}

/// The main content of an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    Unsolvable,
    /// The optimal length, without a path.
    Count(usize),
    /// The least cost under [`MoveCost::Tile`], without a path.
    Cost(usize),
    Path(Vec<Move>),
    /// Every board from the start to the goal.
    States(Vec<Board>),
    /// Every shortest path, in any order.
    AllPaths(Vec<Vec<Move>>),
}

/// Further values in an answer, each of which must agree with the input or with the solution.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AnswerClaims {
    /// The echoed start board.
    pub start: Option<Board>,
    /// The echoed goal.
    pub goal: Option<Board>,
    /// Each stated number of moves.
    pub counts: Vec<usize>,
    pub cost: Option<usize>,
    /// The tile that each move names.
    pub tiles: Vec<usize>,
    pub f_values: Option<Vec<f64>>,
    /// The values stated beside each board of [`Solution::States`].
    pub states: Vec<StateClaims>,
}

/// The values stated beside one board of a path.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StateClaims {
    /// The number of moves from the start.
    pub count: Option<usize>,
    /// The cost of those moves.
    pub cost: Option<usize>,
    /// The Manhattan distance to the goal.
    pub value: Option<f64>,
}

/// The conditions that a path to the goal must meet.
#[derive(Clone, Copy, Debug, Default)]
pub struct PathRule {
    /// The path must have the least cost.
    pub shortest: bool,
    /// The path must be the first shortest one when moves are ranked in this order.
    pub first_in_order: Option<[Move; 4]>,
    pub max_moves: Option<usize>,
    pub move_cost: MoveCost,
}

impl From<Solution> for ProgramAnswer {
    fn from(solution: Solution) -> ProgramAnswer {
        ProgramAnswer {
            solution,
            claims: AnswerClaims::default(),
            statistics: Statistics::new(),
        }
    }
}

impl Solution {
    /// Returns the number of moves, if the solution has one.
    pub fn move_count(&self) -> Option<usize> {
        match self {
            Solution::Unsolvable | Solution::Cost(_) => None,
            Solution::Count(count) => Some(*count),
            Solution::Path(moves) => Some(moves.len()),
            Solution::States(boards) => Some(boards.len().saturating_sub(1)),
            Solution::AllPaths(paths) => paths.first().map(Vec::len),
        }
    }

    /// Returns the stated cost, or the cost of playing the solution's path from `start`.
    pub fn compute_cost(&self, start: Board, move_cost: MoveCost) -> Option<usize> {
        match self {
            Solution::Cost(cost) => Some(*cost),
            Solution::Path(_) | Solution::States(_) => {
                Some(move_cost.compute_total(start, &self.moves()))
            }
            _ => None,
        }
    }

    /// Returns the moves of a single path. For a list of boards, they end before the first pair
    /// that is not one move apart.
    pub fn moves(&self) -> Cow<'_, [Move]> {
        match self {
            Solution::Path(moves) => Cow::Borrowed(moves),
            Solution::States(boards) => boards
                .windows(2)
                .map_while(|pair| find_move(pair[0], pair[1]))
                .collect(),
            _ => Cow::Borrowed(&[]),
        }
    }
}

fn find_move(from: Board, to: Board) -> Option<Move> {
    Move::ALL
        .into_iter()
        .find(|&step| from.apply_move(step) == Some(to))
}

/// Checks `answer` for `instance` under `rule`.
pub fn check_answer(
    rule: &PathRule,
    instance: &Instance,
    answer: &ProgramAnswer,
) -> Result<(), AnswerError> {
    let ProgramAnswer {
        solution, claims, ..
    } = answer;
    for (echo, expected) in [(claims.start, instance.start), (claims.goal, instance.goal)] {
        if echo.is_some_and(|board| board != expected) {
            return Err(AnswerError::WrongEcho { expected });
        }
    }
    let is_empty_path =
        matches!(solution, Solution::Path(moves) if moves.is_empty()) && claims.tiles.is_empty();
    match (solution, instance.distance) {
        (Solution::Unsolvable, Distance::Unsolvable) => Ok(()),
        (Solution::Unsolvable, _) => Err(AnswerError::ClaimedUnsolvable),
        _ if is_empty_path && instance.start != instance.goal => Err(AnswerError::NoMoves),
        (_, Distance::Unsolvable) => Err(AnswerError::MissedUnsolvable),
        (&Solution::Count(count), Distance::Exact(optimal) | Distance::AtLeast(optimal)) => {
            check_count(count, optimal.into())?;
            check_totals(claims, count, count)
        }
        (&Solution::Cost(stated), _) => match rule.move_cost.find_optimal(instance) {
            Some(expected) if expected != stated => {
                Err(AnswerError::WrongCost { stated, expected })
            }
            _ => Ok(()),
        },
        (Solution::Path(moves), _) => check_path(rule, instance, moves, claims),
        (Solution::States(boards), _) if boards.first() != Some(&instance.start) => {
            Err(AnswerError::WrongStart)
        }
        (Solution::States(boards), _) => match solution.moves() {
            moves if moves.len() + 1 < boards.len() => Err(AnswerError::NotAMove {
                index: moves.len() + 1,
            }),
            moves => check_path(rule, instance, &moves, claims),
        },
        (Solution::AllPaths(paths), _) => {
            check_all_paths(instance, paths)?;
            let length = solution.move_count().unwrap_or(0);
            check_totals(claims, length, length)
        }
    }
}

fn check_count(count: usize, optimal_length: usize) -> Result<(), AnswerError> {
    // All paths between two boards have the same parity, and any path can be made 2 moves longer.
    match count.checked_sub(optimal_length) {
        Some(0) => Ok(()),
        Some(excess) if excess.is_multiple_of(2) => Err(AnswerError::NotShortest),
        _ => Err(AnswerError::WrongCount),
    }
}

/// Checks the stated counts and cost against the solution's `length` and `cost`.
fn check_totals(claims: &AnswerClaims, length: usize, cost: usize) -> Result<(), AnswerError> {
    if let Some(&count) = claims.counts.iter().find(|&&count| count != length) {
        return Err(AnswerError::CountMismatch { count });
    }
    match claims.cost {
        Some(stated) if stated != cost => Err(AnswerError::WrongCost {
            stated,
            expected: cost,
        }),
        _ => Ok(()),
    }
}

fn check_path(
    rule: &PathRule,
    instance: &Instance,
    path: &[Move],
    claims: &AnswerClaims,
) -> Result<(), AnswerError> {
    check_tiles(instance.start, path, &claims.tiles)?;
    let end =
        replay_path(instance.start, path.iter().copied()).map_err(AnswerError::IllegalMove)?;
    if end != instance.goal {
        return Err(AnswerError::NotAtGoal { end });
    } else if instance
        .distance
        .to_exact()
        .is_some_and(|optimal| path.len() < optimal.into())
    {
        return Err(AnswerError::ShorterThanRecorded);
    }
    let cost = rule.move_cost.compute_total(instance.start, path);
    check_totals(claims, path.len(), cost)?;
    let optimal_cost = rule
        .shortest
        .then(|| rule.move_cost.find_optimal(instance))
        .flatten();
    if let Some(optimal_cost) = optimal_cost.filter(|&optimal_cost| cost > optimal_cost) {
        return Err(match rule.move_cost {
            MoveCost::Unit => AnswerError::NotShortest,
            MoveCost::Tile => AnswerError::NotCheapest { cost, optimal_cost },
        });
    } else if let Some(max_moves) = rule.max_moves.filter(|&max_moves| path.len() > max_moves) {
        return Err(AnswerError::TooLong { max_moves });
    } else if rule
        .first_in_order
        .is_some_and(|order| instance.find_shortest_path(order, 0).as_deref() != Some(path))
    {
        return Err(AnswerError::NotFirst);
    }
    check_step_values(instance, path, rule.move_cost, claims)
}

/// Checks that each move of `path` slides the tile that `tiles` names. A move off the board is left
/// for the replay to report.
fn check_tiles(start: Board, path: &[Move], tiles: &[usize]) -> Result<(), AnswerError> {
    let mut board = start;
    for (index, &tile) in tiles.iter().enumerate() {
        let wrong_tile = AnswerError::WrongTile { index, tile };
        let step = *path.get(index).ok_or(wrong_tile)?;
        let Some(next) = board.apply_move(step) else {
            break;
        };
        if board.get_moved_tile(step).map(usize::from) != Some(tile) {
            return Err(wrong_tile);
        }
        board = next;
    }
    Ok(())
}

/// Checks the values that `claims` states for each board of `path`.
fn check_step_values(
    instance: &Instance,
    path: &[Move],
    move_cost: MoveCost,
    claims: &AnswerClaims,
) -> Result<(), AnswerError> {
    match &claims.f_values {
        Some(values) if values.len() != path.len() + 1 => {
            return Err(AnswerError::WrongFValueCount {
                stated: values.len(),
                expected: path.len() + 1,
            });
        }
        None if claims.states.is_empty() => return Ok(()),
        _ => {}
    }
    for (index, step) in trace_path(instance, path, move_cost).enumerate() {
        let state = claims.states.get(index).copied().unwrap_or_default();
        for (quantity, stated, expected) in [
            (
                StepQuantity::Count,
                state.count.map(|count| count as f64),
                step.count,
            ),
            (
                StepQuantity::Cost,
                state.cost.map(|cost| cost as f64),
                step.cost,
            ),
            (
                StepQuantity::Heuristic,
                state.value,
                step.manhattan_distance,
            ),
            (
                StepQuantity::FValue,
                claims.f_values.as_ref().map(|values| values[index]),
                step.f_value(),
            ),
        ] {
            if let Some(stated) = stated.filter(|&stated| stated != expected as f64) {
                return Err(AnswerError::WrongStepValue {
                    index,
                    quantity,
                    stated,
                    expected,
                });
            }
        }
    }
    Ok(())
}

/// Checks that `paths` holds each shortest path of `instance` exactly once.
fn check_all_paths(instance: &Instance, paths: &[Vec<Move>]) -> Result<(), AnswerError> {
    let expected = find_all_shortest_paths(instance);
    for (index, path) in paths.iter().enumerate() {
        if !expected.contains(path) {
            return Err(AnswerError::InvalidPath { index });
        } else if paths[..index].contains(path) {
            return Err(AnswerError::DuplicatePath { index });
        }
    }
    match paths.len() == expected.len() {
        true => Ok(()),
        false => Err(AnswerError::MissingPaths {
            stated: paths.len(),
            expected: expected.len(),
        }),
    }
}

#[cfg(test)]
mod tests;
