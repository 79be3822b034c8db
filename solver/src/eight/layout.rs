//! The tiles and the indexing of each 3x3 pattern database. Shared with the build script.
//!
//! A tile is identified by its goal cell, so the databases depend only on the blank's goal cell.

pub const SIDE: u8 = 3;
pub const CELLS: usize = 9;

/// Each ordering partitions the tiles into its first four and its last four. Tiles with adjacent
/// goal cells interact most, so every ordering divides the grid into two compact halves.
const CELL_ORDERINGS: [[u8; CELLS]; 4] = [
    [0, 1, 2, 3, 4, 5, 6, 7, 8],
    [0, 3, 6, 1, 4, 7, 2, 5, 8],
    [2, 1, 5, 4, 0, 8, 3, 7, 6],
    [6, 3, 7, 4, 0, 8, 1, 5, 2],
];

pub const TILES_PER_PATTERN: usize = 4;
pub const PATTERN_COUNT: usize = 2 * CELL_ORDERINGS.len();

/// One database. It has an entry for every `u16`, so that a lookup needs no bounds check.
pub type CostTable = [u8; 1 << u16::BITS];

/// The weight of each digit of a `CostTable` index. The index is a base-9 number whose digits are
/// the blank's cell and then the cells of the pattern's tiles.
pub const DIGIT_WEIGHTS: [u16; 1 + TILES_PER_PATTERN] = [1, 9, 81, 729, 6561];

/// Returns the tiles of every pattern. Patterns `2n` and `2n + 1` partition `CELL_ORDERINGS[n]`.
pub fn list_patterns(blank_goal_cell: u8) -> [[u8; TILES_PER_PATTERN]; PATTERN_COUNT] {
    let mut patterns = [[0; TILES_PER_PATTERN]; PATTERN_COUNT];
    let cells = CELL_ORDERINGS.as_flattened().iter();
    let tiles = cells.filter(|&&cell| cell != blank_goal_cell);
    for (slot, &tile) in patterns.as_flattened_mut().iter_mut().zip(tiles) {
        *slot = tile;
    }
    patterns
}
