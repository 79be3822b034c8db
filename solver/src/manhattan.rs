//! The Manhattan distance on a square grid of `CELLS` cells.

/// The heuristic that sums each tile's distance from its goal cell. The blank is excluded.
pub struct Manhattan;

impl Manhattan {
    /// Sums the distances of `tiles`, which are `(cell, goal_cell)` pairs.
    pub fn sum_distances<const CELLS: usize>(tiles: impl Iterator<Item = (u8, u8)>) -> u8 {
        tiles
            .map(|(cell, goal_cell)| compute_cell_distance::<CELLS>(cell, goal_cell))
            .sum()
    }

    /// Returns `sum` updated for a slide, from cell `from` to cell `to`, of the tile that belongs
    /// in `goal_cell`.
    pub fn update_sum<const CELLS: usize>(sum: u8, goal_cell: u8, from: u8, to: u8) -> u8 {
        sum + compute_cell_distance::<CELLS>(to, goal_cell)
            - compute_cell_distance::<CELLS>(from, goal_cell)
    }
}

/// Returns the row difference plus the column difference of cells `a` and `b`.
pub fn compute_cell_distance<const CELLS: usize>(a: u8, b: u8) -> u8 {
    let side = const { CELLS.isqrt() as u8 };
    (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side)
}
