//! Lower bounds on the distance from a 3x3 board to the goal.

use super::layout::CELLS;
use crate::board::RelabeledBoard;
use crate::manhattan::Manhattan;

/// An estimate that is zero only at the goal and changes by exactly one with every move. It is
/// therefore consistent and admissible, and `AStar` relies on both properties.
pub trait IncrementalHeuristic {
    /// The data stored in a node from which its children's estimates follow without a board scan.
    type State: Copy;

    fn new(blank_goal_cell: u8) -> Self;

    fn compute_state(&self, start: &RelabeledBoard<CELLS>) -> Self::State;

    /// Returns `state` after `tile` slides from cell `from` into the blank at cell `to`.
    fn update_state(&self, state: Self::State, tile: u8, from: u8, to: u8) -> Self::State;

    fn get_estimate(&self, state: &Self::State) -> u8;
}

impl IncrementalHeuristic for Manhattan {
    type State = u8;

    fn new(_: u8) -> Self {
        Self
    }

    fn compute_state(&self, start: &RelabeledBoard<CELLS>) -> u8 {
        Self::sum_distances::<CELLS>(start.iter_tiles())
    }

    fn update_state(&self, sum: u8, tile: u8, from: u8, to: u8) -> u8 {
        Self::update_sum::<CELLS>(sum, tile, from, to)
    }

    fn get_estimate(&self, sum: &u8) -> u8 {
        *sum
    }
}
