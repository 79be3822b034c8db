//! The breadth-first search that determines every distance up to 9 cells. It uses no parity check.

use crate::board::{Board, Move};
use std::collections::VecDeque;

pub const UNREACHED: u8 = u8::MAX;

/// Returns the lexicographic rank of the permutation `cells`, which has at most 9 elements.
pub fn rank_permutation(cells: &[u8]) -> usize {
    // Nibble `t` counts the tiles below `t` that are still unplaced.
    let mut smaller: u64 = 0x8_7654_3210;
    cells.iter().enumerate().fold(0, |rank, (cell, &tile)| {
        let digit = (smaller >> (4 * tile)) & 0xf;
        smaller -= (0x1_1111_1110 << (4 * tile)) & 0xf_ffff_ffff;
        rank * (cells.len() - cell) + digit as usize
    })
}

/// Returns the distance from each board to `goal`, indexed by [`rank_permutation`].
pub fn compute_distances(goal: Board) -> Vec<u8> {
    let mut distances = vec![UNREACHED; (1..=goal.cells().len()).product()];
    distances[rank_permutation(goal.cells())] = 0;
    let mut queue = VecDeque::from([(goal, 0)]);
    while let Some((board, distance)) = queue.pop_front() {
        for (_, _, next) in board.iter_successors(Move::ALL) {
            let slot = &mut distances[rank_permutation(next.cells())];
            if *slot == UNREACHED {
                *slot = distance + 1;
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}
