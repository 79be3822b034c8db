//! Lookups in one pattern database.
//!
//! The *cost* of a placement is the minimum number of slides of the pattern's tiles that solves
//! them. A slide changes it by exactly one. `cost + 1` and `cost - 1` differ in bit 1, so a search
//! that knows the parent's cost needs only that bit of the child's.

use std::iter;

use super::layout::{self, FootprintLink, NO_LINK, PATTERNS};
use super::tables::{DATABASES, FOOTPRINTS, LINKS, REORDERINGS};

/// The cells of one pattern's tiles, and the blank's region.
#[derive(Clone, Copy, Default)]
pub struct PatternPlacement {
    footprint: u16,
    order: u16,
}

impl PatternPlacement {
    /// `tiles` are `(cell, goal_cell)` pairs in row-major order.
    pub fn new(tiles: &[(u8, u8)], blank_cell: u8) -> Self {
        let occupied = layout::collect_cells(tiles.iter().map(|&(cell, _)| cell));
        let goal_cells: Vec<_> = tiles.iter().map(|&(_, goal_cell)| goal_cell).collect();
        Self {
            footprint: layout::find_footprint(FOOTPRINTS, occupied, blank_cell),
            order: layout::rank_order(&goal_cells),
        }
    }

    /// Returns the placement after one of its tiles slides along `edge`.
    #[inline]
    pub fn apply_slide(self, edge: u8) -> Self {
        self.follow_link(&LINKS[usize::from(self.footprint)][usize::from(edge)])
    }

    #[inline]
    fn follow_link(self, &[low, high, reordering]: &FootprintLink) -> Self {
        let order = REORDERINGS[usize::from(reordering)][usize::from(self.order)];
        Self {
            footprint: u16::from_le_bytes([low, high]),
            order: u16::from_le_bytes(order),
        }
    }

    /// Returns the cost, given the result of `load_byte` and the cost of an adjacent placement.
    #[inline]
    pub fn decode_cost(self, byte: u8, neighbor_cost: u8) -> u8 {
        let entry = byte >> (self.order % 8);
        let higher_cost = neighbor_cost + 1;
        higher_cost - ((higher_cost ^ (entry << 1)) & 2)
    }
}

/// The location of one pattern's database in `DATABASES`.
#[derive(Clone, Copy)]
pub struct PatternDatabase {
    /// The offset that the row of footprint 0 would have. It may be a wrapped negative number.
    base_offset: usize,
    row_bytes: usize,
}

impl PatternDatabase {
    /// Locates the database of `PATTERNS[pattern_index]`.
    pub fn new(pattern_index: usize) -> Self {
        let preceding_sizes = PATTERNS[..pattern_index]
            .iter()
            .map(|pattern| pattern.find_footprint_range(FOOTPRINTS).len() * pattern.row_bytes());
        let offset: usize = preceding_sizes.sum();
        let pattern = PATTERNS[pattern_index];
        let first_footprint = pattern.find_footprint_range(FOOTPRINTS).start;
        Self {
            base_offset: offset.wrapping_sub(first_footprint * pattern.row_bytes()),
            row_bytes: pattern.row_bytes(),
        }
    }

    /// Returns the byte that contains the entry of `placement`.
    #[inline]
    pub fn load_byte(self, placement: PatternPlacement) -> u8 {
        let row_offset = usize::from(placement.footprint) * self.row_bytes;
        DATABASES[self.base_offset.wrapping_add(row_offset) + usize::from(placement.order / 8)]
    }

    /// Returns the cost of `start` without a neighbor's cost, by counting cost-reducing slides to
    /// the goal. `manhattan_distance` is that of the pattern's tiles.
    pub fn compute_cost(self, start: PatternPlacement, manhattan_distance: u8) -> u8 {
        // The descent needs only the cost modulo 4, and bit 0 equals that of `manhattan_distance`.
        // The bias is a multiple of 4 above every cost, which prevents underflow.
        const COST_BIAS: u8 = 128;
        let neighbor_cost = COST_BIAS + manhattan_distance % 2 + 1;
        let biased_cost = start.decode_cost(self.load_byte(start), neighbor_cost);
        let descent = iter::successors(Some((start, biased_cost)), |&(placement, cost)| {
            Some((self.find_cheaper_neighbor(placement, cost)?, cost - 1))
        });
        (descent.count() - 1) as u8
    }

    fn find_cheaper_neighbor(
        self,
        placement: PatternPlacement,
        cost: u8,
    ) -> Option<PatternPlacement> {
        LINKS[usize::from(placement.footprint)]
            .iter()
            .filter(|&&link| link != NO_LINK)
            .map(|link| placement.follow_link(link))
            .find(|&neighbor| neighbor.decode_cost(self.load_byte(neighbor), cost) < cost)
    }
}
