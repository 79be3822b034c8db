//! Lower bounds on the distance from a 4x4 board to the goal, computed for a batch of nodes.

use super::layout::CELLS;
use crate::board::RelabeledBoard;
use crate::manhattan::Manhattan;

/// Any `u8` is a valid index into a batch, so no bounds check is needed.
pub const BATCH_SIZE: usize = 1 << u8::BITS;
pub type NodeBatch<T> = [T; BATCH_SIZE];

/// A candidate child: in node `parent`, `tile` slides from cell `from` into the blank at `to`.
#[derive(Clone, Copy, Default)]
pub struct TileSlide {
    pub parent: u8,
    pub tile: u8,
    pub from: u8,
    pub to: u8,
}

/// An estimate that is zero only at the goal and changes by exactly one with every move.
pub trait BatchHeuristic {
    /// The data stored in a node from which its children's estimates follow without a board scan.
    type State: Copy + Default;

    fn new(blank_goal_cell: u8) -> Self;

    /// Returns the state and the estimate of `start`.
    fn evaluate_root(&self, start: &RelabeledBoard<CELLS>) -> (Self::State, u8);

    /// Selects the `slides` whose child has an estimate of at most `max_estimate`, and returns their
    /// count. Writes their indices to `selected` in order, and their states to `children`.
    fn select_slides(
        &mut self,
        parents: &NodeBatch<Self::State>,
        slides: &[TileSlide],
        max_estimate: u8,
        selected: &mut NodeBatch<u8>,
        children: &mut NodeBatch<Self::State>,
    ) -> usize;
}

impl BatchHeuristic for Manhattan {
    type State = u8;

    fn new(_: u8) -> Self {
        Self
    }

    fn evaluate_root(&self, start: &RelabeledBoard<CELLS>) -> (u8, u8) {
        let sum = Self::sum_distances::<CELLS>(start.iter_tiles());
        (sum, sum)
    }

    fn select_slides(
        &mut self,
        parents: &NodeBatch<u8>,
        slides: &[TileSlide],
        max_estimate: u8,
        selected: &mut NodeBatch<u8>,
        children: &mut NodeBatch<u8>,
    ) -> usize {
        let mut count = 0;
        for (index, slide) in slides.iter().enumerate() {
            let parent_sum = parents[usize::from(slide.parent)];
            let sum = Self::update_sum::<CELLS>(parent_sum, slide.tile, slide.from, slide.to);
            (selected[count], children[count]) = (index as u8, sum);
            count += usize::from(sum <= max_estimate);
        }
        count
    }
}
