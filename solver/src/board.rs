//! Boards in the user's tile numbering, and in the goal-relative numbering that the searches use.

use std::array;

use crate::manhattan::compute_cell_distance;

pub const BLANK: u8 = 0;
pub const MAX_CELLS: usize = PuzzleSize::Fifteen.cell_count();

/// A supported puzzle, named by its tile count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleSize {
    Eight,
    Fifteen,
}

impl PuzzleSize {
    pub const fn side_length(self) -> usize {
        match self {
            PuzzleSize::Eight => 3,
            PuzzleSize::Fifteen => 4,
        }
    }

    pub const fn cell_count(self) -> usize {
        self.side_length() * self.side_length()
    }
}

/// A board with the tile numbers of the input.
#[derive(Clone, Copy)]
pub struct InputBoard {
    pub size: PuzzleSize,
    /// The first `size.cell_count()` elements are a permutation of `BLANK` and the tiles.
    pub tiles: [u8; MAX_CELLS],
}

impl InputBoard {
    /// Returns the board with its tiles in ascending order and the blank in `blank_cell`.
    pub fn new_sorted(size: PuzzleSize, blank_cell: usize) -> Self {
        let mut tiles = array::from_fn(|cell| cell as u8);
        tiles[..=blank_cell].rotate_left(1);
        Self { size, tiles }
    }
}

/// Maps each tile to its *goal cell*: the index of the cell that it occupies in the goal.
pub struct GoalMapping<const CELLS: usize> {
    goal_cells: [u8; MAX_CELLS],
}

impl<const CELLS: usize> GoalMapping<CELLS> {
    pub fn new(goal: &InputBoard) -> Self {
        let mut goal_cells = [0; MAX_CELLS];
        for (cell, &tile) in (0..).zip(&goal.tiles[..CELLS]) {
            goal_cells[usize::from(tile)] = cell;
        }
        Self { goal_cells }
    }

    pub fn blank_goal_cell(&self) -> u8 {
        self.goal_cells[usize::from(BLANK)]
    }

    /// Replaces each tile of `board` with its goal cell, so that every goal becomes the identity
    /// permutation.
    pub fn relabel_tiles(&self, board: &InputBoard) -> RelabeledBoard<CELLS> {
        let mut relabeled = RelabeledBoard {
            goal_cells: [0; CELLS],
            blank_cell: 0,
        };
        for (cell, &tile) in (0..).zip(&board.tiles[..CELLS]) {
            relabeled.goal_cells[usize::from(cell)] = self.goal_cells[usize::from(tile)];
            relabeled.blank_cell |= if tile == BLANK { cell } else { 0 };
        }
        relabeled
    }
}

/// A board in which each tile is identified by its goal cell.
#[derive(Clone, Copy)]
pub struct RelabeledBoard<const CELLS: usize> {
    /// For each cell, the goal cell of its tile or of the blank.
    goal_cells: [u8; CELLS],
    blank_cell: u8,
}

impl<const CELLS: usize> RelabeledBoard<CELLS> {
    pub fn blank_cell(&self) -> u8 {
        self.blank_cell
    }

    pub fn blank_goal_cell(&self) -> u8 {
        self.goal_cells[usize::from(self.blank_cell)]
    }

    /// Returns the inverse permutation, which is the problem with start and goal exchanged.
    pub fn to_inverse(self) -> Self {
        let mut goal_cells = [0; CELLS];
        for (cell, goal_cell) in (0..).zip(self.goal_cells) {
            goal_cells[usize::from(goal_cell)] = cell;
        }
        Self {
            goal_cells,
            blank_cell: self.blank_goal_cell(),
        }
    }

    /// Yields `(cell, goal_cell)` for each tile in row-major order, without the blank.
    pub fn iter_tiles(&self) -> impl Iterator<Item = (u8, u8)> {
        (0..CELLS as u8 - 1).map(|index| {
            let cell = index + u8::from(index >= self.blank_cell);
            (cell, self.goal_cells[usize::from(cell)])
        })
    }

    /// Returns whether the goal is reachable. A move is one transposition and one step of the
    /// blank, so it flips both the parity of the inversion count and the parity of the blank's
    /// distance from its goal cell. Both are even at the goal.
    pub fn is_solvable(&self) -> bool {
        let (mut seen_tiles, mut inversion_bits) = (0_u32, 0_u32);
        for goal_cell in self.goal_cells {
            // Each inversion toggles one bit, which preserves the parity of their count.
            inversion_bits ^= seen_tiles >> goal_cell;
            seen_tiles |= 1 << goal_cell;
        }
        let blank_distance =
            compute_cell_distance::<CELLS>(self.blank_cell, self.blank_goal_cell());
        inversion_bits.count_ones() % 2 == u32::from(blank_distance % 2)
    }
}
