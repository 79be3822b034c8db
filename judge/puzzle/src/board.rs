//! A board and the moves of its blank.

pub(crate) const MAX_CELLS: usize = 25;

/// The direction in which the blank moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Up,
    Down,
    Left,
    Right,
}

impl Move {
    pub const ALL: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

    pub fn to_letter(self) -> char {
        ['u', 'd', 'l', 'r'][self as usize]
    }

    pub fn opposite(self) -> Move {
        [Move::Down, Move::Up, Move::Right, Move::Left][self as usize]
    }
}

/// The dimensions of a board: 2 to 5 rows and 2 to 5 columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    rows: u8,
    columns: u8,
}

impl Shape {
    pub const EIGHT_PUZZLE: Shape = Shape {
        rows: 3,
        columns: 3,
    };

    pub fn new(rows: usize, columns: usize) -> Option<Shape> {
        ((2..=5).contains(&rows) && (2..=5).contains(&columns)).then_some(Shape {
            rows: rows as u8,
            columns: columns as u8,
        })
    }

    pub fn row_count(self) -> usize {
        self.rows.into()
    }

    pub fn column_count(self) -> usize {
        self.columns.into()
    }

    pub fn cell_count(self) -> usize {
        self.row_count() * self.column_count()
    }

    pub fn is_square(self) -> bool {
        self.rows == self.columns
    }

    /// Returns whether the shape has at most 9 cells, so that every distance is tabulated.
    pub fn has_distance_table(self) -> bool {
        self.cell_count() <= 9
    }

    /// Returns whether every tile has one digit, so that a board needs no separators.
    pub fn has_single_digit_tiles(self) -> bool {
        self.cell_count() <= 10
    }

    /// Returns the cell that `step` reaches from `cell`, or `None` if it leaves the board.
    pub(crate) fn find_neighbor(self, cell: usize, step: Move) -> Option<usize> {
        let columns = self.column_count();
        let column = || usize::from(cell as u8 % self.columns);
        match step {
            Move::Up => cell.checked_sub(columns),
            Move::Down => Some(cell + columns).filter(|&below| below < self.cell_count()),
            Move::Left => (column() > 0).then(|| cell - 1),
            Move::Right => (column() + 1 < columns).then_some(cell + 1),
        }
    }

    /// Returns the Manhattan distance between cells `a` and `b`.
    pub(crate) fn count_steps_between(self, a: usize, b: usize) -> u8 {
        let (a, b, columns) = (a as u8, b as u8, self.columns);
        (a / columns).abs_diff(b / columns) + (a % columns).abs_diff(b % columns)
    }
}

/// A permutation of the numbered tiles and the blank (0), in row-major order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Board {
    pub(crate) shape: Shape,
    /// Elements from index `shape.cell_count()` on are zero.
    pub(crate) cells: [u8; MAX_CELLS],
}

impl Board {
    /// Creates a board, or returns `None` unless `cells` is a permutation of `0..shape.cell_count()`.
    pub fn new(shape: Shape, cells: &[u8]) -> Option<Board> {
        let present = cells
            .iter()
            .fold(0u32, |set, &tile| set | 1 << tile.min(31));
        (cells.len() == shape.cell_count() && present == (1 << cells.len()) - 1).then(|| {
            let mut board = Board {
                shape,
                cells: [0; MAX_CELLS],
            };
            board.cells[..cells.len()].copy_from_slice(cells);
            board
        })
    }

    /// Returns the board with its tiles in ascending order and the blank at index `blank`.
    pub fn new_sorted(shape: Shape, blank: usize) -> Board {
        let mut cells = std::array::from_fn(|cell| {
            if cell < shape.cell_count() {
                cell as u8
            } else {
                0
            }
        });
        cells[..=blank].rotate_left(1);
        Board { shape, cells }
    }

    /// Returns the board with its tiles in ascending order and the blank last.
    pub fn new_standard_goal(shape: Shape) -> Board {
        Board::new_sorted(shape, shape.cell_count() - 1)
    }

    /// Returns the board whose tiles ascend clockwise and inward from the top left cell, with the
    /// blank last: `1 2 3 / 8 x 4 / 7 6 5`.
    pub fn new_spiral_goal(shape: Shape) -> Board {
        let mut cells = [0; MAX_CELLS];
        let clockwise = [Move::Right, Move::Down, Move::Left, Move::Up];
        let (mut cell, mut turn_count) = (0, 0);
        for tile in 1..shape.cell_count() as u8 {
            cells[cell] = tile;
            cell = loop {
                match shape.find_neighbor(cell, clockwise[turn_count % clockwise.len()]) {
                    Some(next) if cells[next] == 0 => break next,
                    _ => turn_count += 1,
                }
            };
        }
        Board { shape, cells }
    }

    pub fn shape(self) -> Shape {
        self.shape
    }

    pub fn cells(&self) -> &[u8] {
        &self.cells[..self.shape.cell_count()]
    }

    /// Returns the row-major index of the blank.
    pub fn blank_index(self) -> usize {
        self.cells.iter().position(|&tile| tile == 0).unwrap_or(0)
    }

    /// Returns the board after `step`, or `None` if the blank would leave the board.
    pub fn apply_move(mut self, step: Move) -> Option<Board> {
        let blank = self.blank_index();
        self.cells
            .swap(blank, self.shape.find_neighbor(blank, step)?);
        Some(self)
    }

    /// Returns the tile that `step` slides into the blank, or `None` if `step` is illegal.
    pub fn get_moved_tile(self, step: Move) -> Option<u8> {
        Some(self.cells[self.shape.find_neighbor(self.blank_index(), step)?])
    }

    /// Yields `(move, moved tile, resulting board)` for each legal move, in `move_order`.
    pub fn iter_successors(self, move_order: [Move; 4]) -> impl Iterator<Item = (Move, u8, Board)> {
        let blank = self.blank_index();
        move_order.into_iter().filter_map(move |step| {
            let mut successor = self;
            successor
                .cells
                .swap(blank, self.shape.find_neighbor(blank, step)?);
            Some((step, successor.cells[blank], successor))
        })
    }

    /// Swaps tiles 1 and 2. Exactly one of `self` and the result can reach any given goal.
    pub fn flip_parity(self) -> Board {
        let cells = self.cells.map(|tile| match tile {
            1 | 2 => 3 - tile,
            _ => tile,
        });
        Board { cells, ..self }
    }

    /// Returns the cell index of each tile.
    pub(crate) fn locate_tiles(self) -> [u8; MAX_CELLS] {
        let mut tile_cells = [0; MAX_CELLS];
        for (cell, &tile) in self.cells().iter().enumerate() {
            tile_cells[usize::from(tile)] = cell as u8;
        }
        tile_cells
    }
}
