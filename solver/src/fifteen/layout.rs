//! The tiles of each 4x4 pattern database and the layout of the tables. Shared with the build
//! script.
//!
//! A *placement* of a pattern's tiles has two components. Its *footprint* is the set of cells that
//! the tiles occupy, with the connected region of free cells that contains the blank. Its *order* is
//! the permutation of the tiles on those cells, read in row-major order. A slide updates each
//! component with one table lookup.

use std::ops::Range;

pub const SIDE: u8 = 4;
pub const CELLS: usize = 16;

/// A bit set of cells.
pub type CellSet = u16;

/// The tiles that one database tracks.
#[derive(Clone, Copy)]
pub struct TilePattern {
    pub goal_cells: &'static [u8],
    /// Any cell of the region that contains the blank at the goal.
    #[allow(dead_code, reason = "only the build script reads it")]
    pub blank_cell: u8,
}

/// Pattern 0 covers the bottom half except cell 11, and is valid for every goal that has the blank
/// in the top left quadrant. A goal with the blank in the corner, like both standard goals, has a
/// second seven-tile pattern. At 17.5 MB each, one for every goal would exceed 64 MB, so the other
/// goal cells of the blank have a six-tile pattern.
pub const PATTERNS: [TilePattern; 7] = [
    TilePattern::new(&[8, 9, 10, 12, 13, 14, 15], 0),
    TilePattern::new(&[1, 2, 3, 4, 5, 6, 7], 0),
    TilePattern::new(&[0, 2, 3, 4, 5, 6], 1),
    TilePattern::new(&[0, 1, 2, 3, 5, 6], 4),
    TilePattern::new(&[0, 1, 2, 3, 4, 6], 5),
    TilePattern::new(&[11], 0),
    TilePattern::new(&[7, 11], 0),
];

pub const MAX_PATTERN_TILES: usize = PATTERNS[0].goal_cells.len();
/// The number of pairs of adjacent cells.
pub const EDGE_COUNT: usize = 24;

/// The occupied cells, then the blank's region, each as a little-endian `CellSet`.
pub type Footprint = [u8; 4];

/// The result of a slide along an edge: the little-endian index of the next footprint, then the
/// index of the `Reordering` to apply.
pub type FootprintLink = [u8; 3];
/// The link of an edge that does not connect a pattern tile to the blank's region.
pub const NO_LINK: FootprintLink = [u8::MAX; 3];

/// Maps the rank of an order to the little-endian rank of the order after a slide.
pub type Reordering = [[u8; 2]; count_orders(MAX_PATTERN_TILES)];

/// A move that the pruning automaton accepts: the little-endian next state, the cell that the blank
/// leaves, and the cell that it enters. A path from cell `n` starts in state `n`.
pub type Transition = [u8; 4];
/// The transitions of one state, padded with `NO_TRANSITION`.
pub type StateTransitions = [Transition; MAX_TRANSITIONS];
pub const MAX_TRANSITIONS: usize = 4;
pub const NO_TRANSITION: Transition = [u8::MAX; 4];

impl TilePattern {
    const fn new(goal_cells: &'static [u8], blank_cell: u8) -> Self {
        Self {
            goal_cells,
            blank_cell,
        }
    }

    /// Returns the size of a database row. A row belongs to one footprint and holds, for each
    /// order, bit 1 of the placement's cost.
    pub fn row_bytes(self) -> usize {
        count_orders(self.goal_cells.len()).div_ceil(8)
    }

    /// Returns the indices of the `footprints` that have this pattern's tile count.
    pub fn find_footprint_range(self, footprints: &[Footprint]) -> Range<usize> {
        let tile_count = self.goal_cells.len() as u32;
        let [start, end] = [tile_count, tile_count + 1].map(|bound| {
            footprints.partition_point(|&other| unpack_footprint(other).0.count_ones() < bound)
        });
        start..end
    }
}

/// Returns the factorial of `tile_count`.
const fn count_orders(tile_count: usize) -> usize {
    match tile_count {
        0 => 1,
        _ => tile_count * count_orders(tile_count - 1),
    }
}

/// Returns the occupied cells and the blank's region.
pub fn unpack_footprint([a, b, c, d]: Footprint) -> (CellSet, CellSet) {
    (
        CellSet::from_le_bytes([a, b]),
        CellSet::from_le_bytes([c, d]),
    )
}

pub fn collect_cells(cells: impl IntoIterator<Item = u8>) -> CellSet {
    cells.into_iter().map(|cell| 1 << cell).sum()
}

/// Returns the key by which footprints are sorted. It makes those of one tile count contiguous.
pub fn get_sort_key(occupied: CellSet) -> (u32, CellSet) {
    (occupied.count_ones(), occupied)
}

/// Returns the index of the footprint of `occupied` whose region contains `blank_cell`.
pub fn find_footprint(footprints: &[Footprint], occupied: CellSet, blank_cell: u8) -> u16 {
    let key = get_sort_key(occupied);
    let mut index =
        footprints.partition_point(|&other| get_sort_key(unpack_footprint(other).0) < key);
    while unpack_footprint(footprints[index]).1 & (1 << blank_cell) == 0 {
        index += 1;
    }
    index as u16
}

/// Returns the rank of the permutation `tiles`, which is 0 for ascending order. Appending larger
/// tiles in ascending order preserves the rank, so one `Reordering` serves patterns of every size.
pub fn rank_order(tiles: &[u8]) -> u16 {
    (0..tiles.len()).rev().fold(0, |rank, index| {
        let inversions = tiles[..index].iter().filter(|&&other| other > tiles[index]);
        rank * (index as u16 + 1) + inversions.count() as u16
    })
}

/// Returns the index of the edge between adjacent cells `a` and `b`. Vertical edges come first.
pub fn get_edge_index(a: u8, b: u8) -> u8 {
    let first = a.min(b);
    if a.abs_diff(b) == SIDE {
        first
    } else {
        EDGE_COUNT as u8 / 2 + first - first / SIDE
    }
}
