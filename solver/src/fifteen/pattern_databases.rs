//! The default 4x4 heuristic: the maximum of two additive estimates, one per symmetric view.
//!
//! The tables exceed the L1 and L2 caches. Each stage of a lookup is therefore a short loop over the
//! batch that does not branch on loaded values, so that the processor overlaps the cache misses.

use std::array;

use super::heuristic::{BATCH_SIZE, BatchHeuristic, NodeBatch, TileSlide};
use super::layout::CELLS;
use super::placement::PatternPlacement;
use super::symmetry::{PatternSlot, SLOTS, SymmetricView};
use crate::board::RelabeledBoard;

const VIEW_COUNT: usize = 2;

/// The placements and costs of a node's patterns in one view.
#[derive(Clone, Copy, Default)]
pub struct ViewState {
    placements: [PatternPlacement; SLOTS.len()],
    costs: [u8; SLOTS.len()],
    total_cost: u8,
}

/// The change that a slide makes to a `ViewState`. `cost` and `total_cost` hold the parent's values
/// until `decode_costs` runs.
#[derive(Clone, Copy, Default)]
struct ViewUpdate {
    placement: PatternPlacement,
    slot: PatternSlot,
    database_byte: u8,
    cost: u8,
    total_cost: u8,
}

pub struct FifteenPuzzleDatabases {
    views: [SymmetricView; VIEW_COUNT],
    updates: [NodeBatch<ViewUpdate>; VIEW_COUNT],
}

impl BatchHeuristic for FifteenPuzzleDatabases {
    type State = [ViewState; VIEW_COUNT];

    fn new(blank_goal_cell: u8) -> Self {
        Self {
            views: [false, true]
                .map(|is_transposed| SymmetricView::new(blank_goal_cell, is_transposed)),
            updates: [[ViewUpdate::default(); _]; _],
        }
    }

    fn evaluate_root(&self, start: &RelabeledBoard<CELLS>) -> (Self::State, u8) {
        let states = self.views.each_ref().map(|view| {
            let patterns = SLOTS.map(|slot| view.locate_pattern(slot, start));
            let costs = patterns.map(|(_, cost)| cost);
            ViewState {
                placements: patterns.map(|(placement, _)| placement),
                costs,
                total_cost: costs.iter().sum(),
            }
        });
        (states, states[0].total_cost.max(states[1].total_cost))
    }

    fn select_slides(
        &mut self,
        parents: &NodeBatch<Self::State>,
        slides: &[TileSlide],
        max_estimate: u8,
        selected: &mut NodeBatch<u8>,
        children: &mut NodeBatch<Self::State>,
    ) -> usize {
        *selected = array::from_fn(|index| index as u8);
        let mut count = slides.len();
        // The second view evaluates only the slides that the first view selects.
        for (view_index, (view, updates)) in self.views.iter().zip(&mut self.updates).enumerate() {
            for &index in &selected[..count] {
                let slide = &slides[usize::from(index)];
                let parent = &parents[usize::from(slide.parent)][view_index];
                updates[usize::from(index)].compute_placement(view, parent, slide);
            }
            for &index in &selected[..count] {
                let update = &mut updates[usize::from(index)];
                update.database_byte = view.get_database(update.slot).load_byte(update.placement);
            }
            let candidate_count = count.min(BATCH_SIZE);
            count = 0;
            for candidate in 0..candidate_count {
                let index = selected[candidate];
                selected[count % BATCH_SIZE] = index;
                count += usize::from(updates[usize::from(index)].decode_costs() <= max_estimate);
            }
        }
        for (&index, child) in selected[..count].iter().zip(children) {
            *child = parents[usize::from(slides[usize::from(index)].parent)];
            for (state, updates) in child.iter_mut().zip(&self.updates) {
                updates[usize::from(index)].apply_to(state);
            }
        }
        count
    }
}

impl ViewUpdate {
    #[inline]
    fn compute_placement(&mut self, view: &SymmetricView, parent: &ViewState, slide: &TileSlide) {
        self.slot = view.get_slot(slide.tile);
        let edge = view.get_edge_index(slide.from, slide.to);
        self.placement = parent.placements[self.slot as usize].apply_slide(edge);
        self.cost = parent.costs[self.slot as usize];
        self.total_cost = parent.total_cost;
    }

    /// Replaces the parent's costs with the child's, and returns the child's `total_cost`.
    #[inline]
    fn decode_costs(&mut self) -> u8 {
        let cost = self.placement.decode_cost(self.database_byte, self.cost);
        self.total_cost = self.total_cost + cost - self.cost;
        self.cost = cost;
        self.total_cost
    }

    #[inline]
    fn apply_to(&self, state: &mut ViewState) {
        state.placements[self.slot as usize] = self.placement;
        state.costs[self.slot as usize] = self.cost;
        state.total_cost = self.total_cost;
    }
}
