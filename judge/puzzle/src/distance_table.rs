//! Exact distances to any goal of up to nine cells.

use crate::board::{Board, MAX_CELLS, Shape};
use crate::breadth_first::{UNREACHED, compute_distances, rank_permutation};
use std::sync::OnceLock;

/// The distance from every board to one goal.
///
/// Relabeling tiles and reflecting the board preserve distances, so all goals whose blanks are in
/// mirror-image cells share the table of one *canonical* goal.
#[derive(Clone, Copy)]
pub struct DistanceTable {
    goal: Board,
    /// The image of each cell under the reflection to the canonical goal.
    mirror: [u8; 9],
    /// The number of each tile in the canonical goal.
    canonical_tiles: [u8; 9],
    shared: &'static CanonicalDistances,
}

/// The table of one canonical goal.
struct CanonicalDistances {
    /// Indexed by [`rank_permutation`].
    distances: &'static [u8],
    /// For each distance, the permutation ranks of its boards.
    layers: OnceLock<Vec<Vec<u32>>>,
}

impl DistanceTable {
    /// Returns the table of `goal`, or `None` if it has more than 9 cells.
    pub fn for_goal(goal: Board) -> Option<DistanceTable> {
        let shape = Some(goal.shape).filter(|shape| shape.has_distance_table())?;
        let (rows, columns, blank) = (shape.row_count(), shape.column_count(), goal.blank_index());
        let reflect = |index: usize, blank_coordinate: usize, length: usize| match 2
            * blank_coordinate
            >= length
        {
            true => length - 1 - index,
            false => index,
        };
        let (blank_row, blank_column) = (blank / columns, blank % columns);
        let mut mirror = [0; 9];
        for row in 0..rows {
            for column in 0..columns {
                let image = reflect(row, blank_row, rows) * columns
                    + reflect(column, blank_column, columns);
                mirror[row * columns + column] = image as u8;
            }
        }
        let canonical = Board::new_sorted(shape, mirror[blank].into());
        let mut canonical_tiles = [0; 9];
        for (&tile, image) in goal.cells().iter().zip(mirror) {
            canonical_tiles[usize::from(tile)] = canonical.cells[usize::from(image)];
        }
        let shared = CanonicalDistances::for_goal(canonical);
        Some(DistanceTable {
            goal,
            mirror,
            canonical_tiles,
            shared,
        })
    }

    pub fn goal(&self) -> Board {
        self.goal
    }

    /// Returns the optimal length for `board`, or `None` if it is unsolvable.
    pub fn get_distance(&self, board: Board) -> Option<u8> {
        let mut cells = [0; 9];
        for (&tile, image) in board.cells().iter().zip(self.mirror) {
            cells[usize::from(image)] = self.canonical_tiles[usize::from(tile)];
        }
        let distance = self.shared.distances[rank_permutation(&cells[..board.shape.cell_count()])];
        (distance != UNREACHED).then_some(distance)
    }

    /// Returns the largest distance of any solvable board.
    pub fn max_distance(&self) -> u8 {
        self.shared.get_layers().len() as u8 - 1
    }

    pub fn count_boards_at(&self, distance: u8) -> usize {
        self.shared
            .get_layers()
            .get(usize::from(distance))
            .map_or(0, Vec::len)
    }

    /// Returns board `index` at `distance`. `index` must be below [`Self::count_boards_at`].
    pub fn get_board_at(&self, distance: u8, index: usize) -> Board {
        let count = self.goal.shape.cell_count();
        let mut rank = self.shared.get_layers()[usize::from(distance)][index];
        let mut canonical = [0; 9];
        for cell in (0..count).rev() {
            let choices = (count - cell) as u32;
            let tile = (rank % choices) as u8;
            rank /= choices;
            canonical[cell] = tile;
            for later in &mut canonical[cell + 1..count] {
                *later += u8::from(*later >= tile);
            }
        }
        let mut original_tiles = [0; 9];
        for tile in 0..count {
            original_tiles[usize::from(self.canonical_tiles[tile])] = tile as u8;
        }
        let mut cells = [0; MAX_CELLS];
        for (cell, image) in cells[..count].iter_mut().zip(self.mirror) {
            *cell = original_tiles[usize::from(canonical[usize::from(image)])];
        }
        Board { cells, ..self.goal }
    }

    pub fn iter_boards_at(self, distance: u8) -> impl Iterator<Item = Board> {
        (0..self.count_boards_at(distance)).map(move |index| self.get_board_at(distance, index))
    }
}

impl CanonicalDistances {
    fn for_goal(goal: Board) -> &'static CanonicalDistances {
        // Indexed by row count, column count and the blank's index, which reflection keeps below 5.
        static TABLES: [[[OnceLock<CanonicalDistances>; 5]; 3]; 3] =
            [const { [const { [const { OnceLock::new() }; 5] }; 3] }; 3];
        macro_rules! include_table {
            ($blank:literal) => {
                include_bytes!(concat!(env!("OUT_DIR"), "/blank-", $blank, ".bin"))
            };
        }
        let (shape, blank) = (goal.shape, goal.blank_index());
        TABLES[shape.row_count() - 2][shape.column_count() - 2][blank].get_or_init(|| {
            CanonicalDistances {
                distances: match (shape, blank) {
                    (Shape::EIGHT_PUZZLE, 0) => include_table!(0),
                    (Shape::EIGHT_PUZZLE, 1) => include_table!(1),
                    (Shape::EIGHT_PUZZLE, 3) => include_table!(3),
                    (Shape::EIGHT_PUZZLE, 4) => include_table!(4),
                    _ => compute_distances(goal).leak(),
                },
                layers: OnceLock::new(),
            }
        })
    }

    fn get_layers(&self) -> &[Vec<u32>] {
        self.layers.get_or_init(|| {
            let mut layers = Vec::new();
            for (rank, &distance) in (0..).zip(self.distances) {
                if distance != UNREACHED {
                    let distance = usize::from(distance);
                    layers.resize(layers.len().max(distance + 1), Vec::new());
                    layers[distance].push(rank);
                }
            }
            layers
        })
    }
}
