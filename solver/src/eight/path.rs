//! A sequence of moves packed into a word, so that nodes need no parent links.

use crate::grid::BlankMove;
use crate::search::MOVE_LETTERS;

const MOVE_BITS: u32 = 2;

/// A sentinel bit, then two bits per move. It holds 31 moves, the maximum distance on a 3x3 board.
#[derive(Clone, Copy)]
pub struct PackedPath(u64);

impl PackedPath {
    pub const EMPTY: Self = Self(1);

    pub fn with_move(self, blank_move: BlankMove) -> Self {
        Self((self.0 << MOVE_BITS) | blank_move as u64)
    }

    /// Yields the moves as ASCII letters, in path order.
    pub fn iter_letters(self) -> impl Iterator<Item = u8> {
        let length = self.0.ilog2() / MOVE_BITS;
        (0..length).rev().map(move |later_moves| {
            let code = (self.0 >> (later_moves * MOVE_BITS)) % (1 << MOVE_BITS);
            MOVE_LETTERS[code as usize]
        })
    }
}
