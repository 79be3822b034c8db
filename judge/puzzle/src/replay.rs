//! Parsing, formatting and replaying paths.

use crate::board::{Board, Move};

/// A move that would take the blank off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IllegalMove {
    /// The index of the move in its path.
    pub index: usize,
    pub step: Move,
    /// The board before the move.
    pub board: Board,
}

/// Parses `word`, which consists of `u`, `d`, `l` and `r`. The error is the first invalid offset.
pub fn parse_path(word: &[u8]) -> Result<Vec<Move>, usize> {
    let mut path = Vec::with_capacity(word.len().min(64));
    for (offset, &letter) in word.iter().enumerate() {
        let step = Move::ALL
            .into_iter()
            .find(|step| step.to_letter() == char::from(letter));
        path.push(step.ok_or(offset)?);
    }
    Ok(path)
}

pub fn format_path(path: &[Move]) -> String {
    path.iter().map(|step| step.to_letter()).collect()
}

/// Applies `path` to `board`, and returns the final board or the first illegal move.
pub fn replay_path(
    mut board: Board,
    path: impl IntoIterator<Item = Move>,
) -> Result<Board, IllegalMove> {
    let mut blank = board.blank_index();
    for (index, step) in path.into_iter().enumerate() {
        let target =
            board
                .shape
                .find_neighbor(blank, step)
                .ok_or(IllegalMove { index, step, board })?;
        board.cells.swap(blank, target);
        blank = target;
    }
    Ok(board)
}
