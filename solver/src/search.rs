//! The interface shared by the 3x3 and 4x4 searches.

use crate::board::RelabeledBoard;

/// The output letter of each move, in the order of `BlankMove::ALL`.
pub const MOVE_LETTERS: [u8; 4] = *b"udlr";

/// A shortest-path search that reuses its buffers from one board to the next.
pub trait OptimalSearch<const CELLS: usize> {
    /// The size of a unit of work. It is small, so that threads finish at about the same time
    /// even if one of them shares its core.
    const BOARDS_PER_TASK: usize;
    /// The minimum number of boards for which a thread saves more time than it takes to spawn.
    const MIN_BOARDS_PER_THREAD: usize;

    fn new(blank_goal_cell: u8) -> Self;

    /// Appends the move letters of a shortest path to `output`. `start` must be solvable.
    fn solve_board(&mut self, start: &RelabeledBoard<CELLS>, output: &mut Vec<u8>);

    /// Returns the number of nodes expanded for all boards so far.
    fn expanded_nodes(&self) -> u64;
}
