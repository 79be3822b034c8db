//! Builds the 3x3 pattern databases for each of the nine goal cells of the blank.

use std::collections::VecDeque;

use crate::eight_layout::{
    CELLS, CostTable, DIGIT_WEIGHTS, SIDE, TILES_PER_PATTERN, list_patterns,
};
use crate::grid::iter_neighbors;

const UNREACHED: u8 = u8::MAX;

/// The cell of the blank, then the cells of the pattern's tiles.
type PatternCells = [u8; 1 + TILES_PER_PATTERN];

/// Returns every `CostTable`, ordered by the blank's goal cell and then by pattern.
pub fn build_databases() -> Vec<u8> {
    let mut tables = Vec::new();
    for blank_goal_cell in 0..CELLS as u8 {
        for [a, b, c, d] in list_patterns(blank_goal_cell) {
            tables.extend(build_cost_table([blank_goal_cell, a, b, c, d]));
        }
    }
    tables
}

/// Runs a 0-1 breadth-first search from `goal`: moving a pattern tile costs 1, any other tile 0.
fn build_cost_table(goal: PatternCells) -> CostTable {
    let mut table = [UNREACHED; size_of::<CostTable>()];
    let mut queue = VecDeque::from([(goal, 0)]);
    while let Some((cells, cost)) = queue.pop_front() {
        let entry = &mut table[compute_index(cells)];
        if *entry != UNREACHED {
            continue;
        }
        *entry = cost;
        let blank_cell = cells[0];
        for target in iter_neighbors(blank_cell, SIDE) {
            let mut next = cells;
            next[0] = target;
            if let Some(moved_tile) = cells.iter().position(|&cell| cell == target) {
                next[moved_tile] = blank_cell;
                queue.push_back((next, cost + 1));
            } else {
                queue.push_front((next, cost));
            }
        }
    }
    table
}

fn compute_index(cells: PatternCells) -> usize {
    let digits = cells.into_iter().zip(DIGIT_WEIGHTS);
    digits
        .map(|(cell, weight)| usize::from(u16::from(cell) * weight))
        .sum()
}
