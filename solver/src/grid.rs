//! Square grids with cells indexed from zero in row-major order. Shared with the build script.

/// A direction in which the blank moves.
#[derive(Clone, Copy)]
pub enum BlankMove {
    Up,
    Down,
    Left,
    Right,
}

impl BlankMove {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// Returns the cell that this move reaches from `cell`, or `None` if it leaves the grid.
    pub const fn find_target(self, cell: u8, side_length: u8) -> Option<u8> {
        let (row, column) = (cell / side_length, cell % side_length);
        match self {
            Self::Up if row > 0 => Some(cell - side_length),
            Self::Down if row < side_length - 1 => Some(cell + side_length),
            Self::Left if column > 0 => Some(cell - 1),
            Self::Right if column < side_length - 1 => Some(cell + 1),
            _ => None,
        }
    }
}

/// Yields the cells adjacent to `cell`, in the order of `BlankMove::ALL`.
pub fn iter_neighbors(cell: u8, side_length: u8) -> impl Iterator<Item = u8> {
    let moves = BlankMove::ALL.into_iter();
    moves.filter_map(move |blank_move| blank_move.find_target(cell, side_length))
}
