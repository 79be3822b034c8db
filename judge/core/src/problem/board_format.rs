//! How a problem writes a board.

use super::file::{BoardNotation, CellOrder};
use puzzle::{Board, Shape};

/// The notation of boards in a problem's input, and of boards that a program prints.
#[derive(Clone, PartialEq, Eq)]
pub struct BoardFormat {
    pub notation: BoardNotation,
    /// The symbol of the blank.
    pub blank: String,
    pub cell_order: CellOrder,
    /// Replaces the notation's text between two rows.
    pub row_separator: Option<String>,
}

impl BoardFormat {
    /// Returns true if cells are written without a separator, so that each digit is a tile.
    pub fn is_compact(&self) -> bool {
        matches!(
            self.notation,
            BoardNotation::Compact | BoardNotation::CompactRows
        )
    }

    /// Appends `board` to `text`.
    pub fn write(&self, board: Board, text: &mut String) {
        let (prefix, cell_separator, row_separator, suffix) = match self.notation {
            BoardNotation::Spaced => ("", " ", " ", ""),
            BoardNotation::Compact => ("", "", "", ""),
            BoardNotation::Commas => ("", ",", ",", ""),
            BoardNotation::Rows => ("", " ", "\n", ""),
            BoardNotation::CompactRows => ("", "", "\n", ""),
            BoardNotation::Lists => ("[[", ",", "],[", "]]"),
        };
        let row_separator = self.row_separator.as_deref().unwrap_or(row_separator);
        text.push_str(prefix);
        self.reorder(board)
            .write_to(text, &self.blank, cell_separator, row_separator);
        text.push_str(suffix);
    }

    /// Converts between a board and its written layout: under `cell_order: columns`, each is the
    /// transpose of the other.
    pub fn reorder(&self, board: Board) -> Board {
        if self.cell_order == CellOrder::Rows {
            return board;
        }
        let column_count = board.shape().column_count();
        let cells = (0..column_count)
            .flat_map(|column| board.cells()[column..].iter().step_by(column_count));
        Board::new(
            self.get_written_shape(board.shape()),
            &Vec::from_iter(cells.copied()),
        )
        .unwrap_or(board)
    }

    /// Returns the shape of the written layout of a board of `shape`.
    pub fn get_written_shape(&self, shape: Shape) -> Shape {
        match self.cell_order {
            CellOrder::Rows => shape,
            CellOrder::Columns => {
                Shape::new(shape.column_count(), shape.row_count()).unwrap_or(shape)
            }
        }
    }

    /// Returns the board of `shape` whose written cells are `cells`, if they are a permutation.
    pub fn create_board(&self, shape: Shape, cells: &[u8]) -> Option<Board> {
        Board::new(self.get_written_shape(shape), cells).map(|board| self.reorder(board))
    }
}
