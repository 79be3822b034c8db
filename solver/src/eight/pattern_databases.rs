//! The default 3x3 heuristic.

use std::array;

use super::heuristic::IncrementalHeuristic;
use super::layout::{self, CELLS, CostTable, DIGIT_WEIGHTS, PATTERN_COUNT};
use crate::board::RelabeledBoard;

static TABLE_BYTES: &[u8; CELLS * PATTERN_COUNT * size_of::<CostTable>()] =
    include_bytes!(concat!(env!("OUT_DIR"), "/eight-databases"));

/// One table index per pattern. Eight `u16` fill a vector register, so they are updated together.
type PatternIndices = [u16; PATTERN_COUNT];

/// The maximum of four additive estimates, each from a partition of the tiles into two patterns.
pub struct EightPuzzleDatabases {
    tables: &'static [CostTable; PATTERN_COUNT],
    /// For each tile, its digit's weight in every index, or zero if the pattern excludes it.
    tile_weights: [PatternIndices; CELLS],
}

impl EightPuzzleDatabases {
    /// Adds `offset` to the digit of `tile` in every index. `offset` may be a wrapped negative.
    fn add_to_digit(&self, indices: PatternIndices, tile: u8, offset: u16) -> PatternIndices {
        let weights = &self.tile_weights[usize::from(tile)];
        array::from_fn(|pattern| {
            indices[pattern].wrapping_add(weights[pattern].wrapping_mul(offset))
        })
    }
}

impl IncrementalHeuristic for EightPuzzleDatabases {
    type State = PatternIndices;

    fn new(blank_goal_cell: u8) -> Self {
        let mut tile_weights = [[0; PATTERN_COUNT]; CELLS];
        for (pattern, tiles) in layout::list_patterns(blank_goal_cell)
            .into_iter()
            .enumerate()
        {
            for (tile, &weight) in tiles.into_iter().zip(&DIGIT_WEIGHTS[1..]) {
                tile_weights[usize::from(tile)][pattern] = weight;
            }
        }
        let (tables, _) = TABLE_BYTES.as_chunks();
        let (tables_by_blank_goal_cell, _) = tables.as_chunks();
        Self {
            tables: &tables_by_blank_goal_cell[usize::from(blank_goal_cell)],
            tile_weights,
        }
    }

    fn compute_state(&self, start: &RelabeledBoard<CELLS>) -> PatternIndices {
        let blank_digits = [start.blank_cell().into(); PATTERN_COUNT];
        start
            .iter_tiles()
            .fold(blank_digits, |indices, (cell, tile)| {
                self.add_to_digit(indices, tile, cell.into())
            })
    }

    fn update_state(&self, indices: PatternIndices, tile: u8, from: u8, to: u8) -> PatternIndices {
        let offset = u16::from(to).wrapping_sub(from.into());
        // The blank's digit has weight one, and the blank moves in the opposite direction.
        self.add_to_digit(indices, tile, offset)
            .map(|index| index.wrapping_sub(offset))
    }

    fn get_estimate(&self, indices: &PatternIndices) -> u8 {
        let get_cost = |pattern: usize| self.tables[pattern][usize::from(indices[pattern])];
        (0..PATTERN_COUNT / 2)
            .map(|partition| get_cost(2 * partition) + get_cost(2 * partition + 1))
            .fold(0, u8::max)
    }
}
