//! Reflects the board so that the blank's goal cell is in the top left quadrant, as the databases
//! require. Every goal has two such views, each the transpose of the other.

use std::array;

use super::layout::{self, CELLS, PATTERNS, SIDE};
use super::placement::{PatternDatabase, PatternPlacement};
use crate::board::RelabeledBoard;
use crate::grid::iter_neighbors;
use crate::manhattan::Manhattan;

/// One of the three patterns that partition a view's tiles.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum PatternSlot {
    #[default]
    First,
    Second,
    Third,
}

pub const SLOTS: [PatternSlot; 3] = [PatternSlot::First, PatternSlot::Second, PatternSlot::Third];

/// For each goal cell of the blank in the quadrant, in row-major order, the indices in `PATTERNS`
/// of the patterns that partition the tiles.
const PARTITIONS: [[usize; SLOTS.len()]; 4] = [[0, 1, 5], [0, 2, 6], [0, 3, 6], [0, 4, 6]];

/// A symmetry of the grid, with the databases that apply under it.
pub struct SymmetricView {
    /// The image of each cell under the symmetry.
    cell_images: [u8; CELLS],
    /// For two adjacent cells, the index of the edge between their images.
    edge_indices: [[u8; CELLS]; CELLS],
    tile_slots: [PatternSlot; CELLS],
    databases: [PatternDatabase; SLOTS.len()],
}

impl SymmetricView {
    pub fn new(blank_goal_cell: u8, is_transposed: bool) -> Self {
        let cell_images: [u8; CELLS] = array::from_fn(|cell| {
            let row = reflect_coordinate(cell as u8 / SIDE, blank_goal_cell / SIDE);
            let column = reflect_coordinate(cell as u8 % SIDE, blank_goal_cell % SIDE);
            if is_transposed {
                column * SIDE + row
            } else {
                row * SIDE + column
            }
        });
        let mut edge_indices = [[0; CELLS]; CELLS];
        for ((from, from_image), indices) in (0..).zip(cell_images).zip(&mut edge_indices) {
            for to in iter_neighbors(from, SIDE).map(usize::from) {
                indices[to] = layout::get_edge_index(from_image, cell_images[to]);
            }
        }
        let blank_image = cell_images[usize::from(blank_goal_cell)];
        let partition = PARTITIONS[usize::from(blank_image / SIDE * 2 + blank_image % SIDE)];
        let tile_slots = cell_images.map(|image| {
            let mut slots = SLOTS.into_iter();
            slots
                .find(|&slot| {
                    PATTERNS[partition[slot as usize]]
                        .goal_cells
                        .contains(&image)
                })
                // The blank is in no pattern, and its slot is never read.
                .unwrap_or_default()
        });
        Self {
            cell_images,
            edge_indices,
            tile_slots,
            databases: partition.map(PatternDatabase::new),
        }
    }

    // `% CELLS` never changes an index here, but it removes a bounds check from the search loop.
    #[inline]
    pub fn get_slot(&self, tile: u8) -> PatternSlot {
        self.tile_slots[usize::from(tile) % CELLS]
    }

    /// Returns the index of the edge between the images of the adjacent cells `from` and `to`.
    #[inline]
    pub fn get_edge_index(&self, from: u8, to: u8) -> u8 {
        self.edge_indices[usize::from(from) % CELLS][usize::from(to) % CELLS]
    }

    #[inline]
    pub fn get_database(&self, slot: PatternSlot) -> PatternDatabase {
        self.databases[slot as usize]
    }

    /// Returns the placement on `board` of the pattern in `slot`, and its cost.
    pub fn locate_pattern(
        &self,
        slot: PatternSlot,
        board: &RelabeledBoard<CELLS>,
    ) -> (PatternPlacement, u8) {
        let get_image = |cell: u8| self.cell_images[usize::from(cell)];
        let mut tiles: Vec<_> = board
            .iter_tiles()
            .filter(|&(_, tile)| self.get_slot(tile) == slot)
            .map(|(cell, tile)| (get_image(cell), get_image(tile)))
            .collect();
        tiles.sort_unstable();
        let placement = PatternPlacement::new(&tiles, get_image(board.blank_cell()));
        let manhattan_distance = Manhattan::sum_distances::<CELLS>(tiles.into_iter());
        let cost = self
            .get_database(slot)
            .compute_cost(placement, manhattan_distance);
        (placement, cost)
    }
}

/// Reflects a row or column index if that moves `blank_coordinate` into the first half.
fn reflect_coordinate(coordinate: u8, blank_coordinate: u8) -> u8 {
    if blank_coordinate < SIDE / 2 {
        coordinate
    } else {
        SIDE - 1 - coordinate
    }
}
