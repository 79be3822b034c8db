//! The moves to try from each cell. They are tabulated because testing each direction produces
//! branches that the processor cannot predict.

use super::layout::{CELLS, SIDE};
use crate::grid::BlankMove;

/// The first `count` elements of `moves` are valid. Each is a move and its target cell.
#[derive(Clone, Copy)]
struct MoveList {
    moves: [(BlankMove, u8); BlankMove::ALL.len()],
    count: u8,
}

/// Indexed by the blank's current cell, then by its previous cell.
static MOVE_TABLE: [[MoveList; CELLS]; CELLS] = {
    let empty_list = MoveList {
        moves: [(BlankMove::Up, 0); _],
        count: 0,
    };
    let mut table = [[empty_list; CELLS]; CELLS];
    let mut pair_index = 0;
    while pair_index < CELLS * CELLS {
        let (blank_cell, previous_cell) = (pair_index / CELLS, pair_index % CELLS);
        let list = &mut table[blank_cell][previous_cell];
        let mut move_index = 0;
        while move_index < BlankMove::ALL.len() {
            let blank_move = BlankMove::ALL[move_index];
            if let Some(target) = blank_move.find_target(blank_cell as u8, SIDE)
                && target as usize != previous_cell
            {
                list.moves[list.count as usize] = (blank_move, target);
                list.count += 1;
            }
            move_index += 1;
        }
        pair_index += 1;
    }
    table
};

/// Returns each legal move from `blank_cell` with its target, except the move to `previous_cell`.
#[inline]
pub fn get_moves(blank_cell: u8, previous_cell: u8) -> &'static [(BlankMove, u8)] {
    let list = &MOVE_TABLE[usize::from(blank_cell)][usize::from(previous_cell)];
    &list.moves[..list.count.into()]
}
