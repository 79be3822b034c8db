//! Parsing and formatting of boards and shapes.

use crate::board::{Board, MAX_CELLS, Shape};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt::{self, Write};
use std::str::FromStr;

/// The smallest board with a two-digit tile has 14 symbols.
const MAX_SINGLE_DIGIT_SYMBOLS: usize = 13;

/// The reason why text is not a valid board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("{0:?} is not a tile: use numbers, and x, 0 or _ for the blank")]
    InvalidSymbol(char),
    #[error("{tile} is not a tile: use 1 to {}, and x, 0 or _ for the blank", .cells - 1)]
    TileOutOfRange { tile: usize, cells: usize },
    #[error("{} appears twice{}", describe_tile(*.repeated), describe_missing_tile(*.missing, " and"))]
    DuplicateTile {
        repeated: usize,
        missing: Option<usize>,
    },
    #[error("a board has {expected} cells, but this has {found}{}", describe_missing_tile(*.missing, ":"))]
    WrongCellCount {
        expected: usize,
        found: usize,
        missing: Option<usize>,
    },
    #[error("this board is {found}, but the goal is {expected}")]
    WrongShape { expected: Shape, found: Shape },
    #[error("boards go from 2x2 to 5x5, and this has {cells} cells")]
    UnsupportedCellCount { cells: usize },
    #[error("boards go from 2x2 to 5x5, and this is {rows}x{columns}")]
    UnsupportedShape { rows: usize, columns: usize },
    #[error("{cells} cells make more than one shape: put / between the rows")]
    AmbiguousShape { cells: usize },
}

fn describe_tile(tile: usize) -> String {
    match tile {
        0 => "the blank".to_owned(),
        _ => format!("tile {tile}"),
    }
}

fn describe_missing_tile(tile: Option<usize>, prefix: &str) -> String {
    tile.map_or(String::new(), |tile| {
        format!("{prefix} {} is missing", describe_tile(tile))
    })
}

/// Maps full-width forms to ASCII. Chinese input methods produce `１`, `ｘ` and `，` for `1`, `x`, `,`.
fn to_half_width(symbol: char) -> char {
    match symbol {
        '！'..='～' => char::from((symbol as u32 - '！' as u32) as u8 + b'!'),
        _ => symbol,
    }
}

/// Returns whether `symbol` is a digit or denotes the blank.
pub fn is_cell_symbol(symbol: char) -> bool {
    matches!(to_half_width(symbol), '0'..='9' | 'x' | 'X' | '_' | '.')
}

/// A parsed board whose shape may be ambiguous: six cells on one line may be 2x3 or 3x2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParsedBoard {
    board: Board,
    has_explicit_shape: bool,
}

impl ParsedBoard {
    /// Returns the board in its explicit shape, or in `default_shape` if the text specifies none.
    pub fn with_default_shape(self, default_shape: Shape) -> Result<Board, BoardError> {
        let cells = self.board.shape.cell_count();
        match self.has_explicit_shape {
            true => Ok(self.board),
            false if cells == default_shape.cell_count() => Ok(Board {
                shape: default_shape,
                ..self.board
            }),
            false if cells + 1 == default_shape.cell_count() => Err(BoardError::WrongCellCount {
                expected: cells + 1,
                found: cells,
                missing: Some(cells),
            }),
            false => Err(BoardError::AmbiguousShape { cells }),
        }
    }

    /// Returns the board, or an error if it cannot have the `expected` shape.
    pub fn require_shape(self, expected: Shape) -> Result<Board, BoardError> {
        match self.with_default_shape(expected) {
            Ok(Board { shape: found, .. }) if found != expected => {
                Err(BoardError::WrongShape { expected, found })
            }
            Err(BoardError::AmbiguousShape { cells: found }) => Err(BoardError::WrongCellCount {
                expected: expected.cell_count(),
                found,
                missing: None,
            }),
            other => other,
        }
    }
}

impl From<Board> for ParsedBoard {
    fn from(board: Board) -> ParsedBoard {
        ParsedBoard {
            board,
            has_explicit_shape: true,
        }
    }
}

/// Returns the tiles in `text`, and the cumulative tile count at the end of each row.
fn scan_tiles(text: &str) -> Result<(Vec<usize>, Vec<usize>), BoardError> {
    let symbols = text.chars().filter(|&symbol| is_cell_symbol(symbol));
    let has_long_tiles = symbols.count() > MAX_SINGLE_DIGIT_SYMBOLS;
    let (mut tiles, mut row_ends) = (Vec::with_capacity(MAX_CELLS), Vec::new());
    let mut in_number = false;
    for symbol in text.chars().map(to_half_width).chain(['\n']) {
        match (symbol.to_digit(10), tiles.last_mut()) {
            (Some(digit), Some(tile @ 0..1_000_000)) if in_number => {
                *tile = *tile * 10 + digit as usize
            }
            (Some(digit), _) => tiles.push(digit as usize),
            _ if is_cell_symbol(symbol) => tiles.push(0),
            _ if ['\n', ';', '/', '|', ']'].contains(&symbol) => {
                row_ends.extend(
                    (tiles.len() > row_ends.last().copied().unwrap_or(0)).then_some(tiles.len()),
                );
            }
            _ if symbol.is_whitespace() || [',', '[', '、'].contains(&symbol) => {}
            _ => return Err(BoardError::InvalidSymbol(symbol)),
        }
        in_number = has_long_tiles && symbol.is_ascii_digit();
    }
    Ok((tiles, row_ends))
}

/// Returns the shape with `cells` cells that is closest to a square and no taller than wide.
fn infer_shape(cells: usize) -> Option<Shape> {
    let mut rows = (2..=cells.isqrt())
        .rev()
        .filter(|&rows| cells.is_multiple_of(rows));
    rows.find_map(|rows| Shape::new(rows, cells / rows))
}

/// Returns the reason why `tiles` is not a permutation of `0..tiles.len()`, if there is one.
fn find_permutation_error(tiles: &[usize]) -> Option<BoardError> {
    let cells = tiles.len();
    let missing = (0..cells).find(|tile| !tiles.contains(tile));
    let repeated = (0..cells).find(|&cell| tiles[..cell].contains(&tiles[cell]));
    let highest = tiles.iter().copied().max()?;
    let is_square = infer_shape(cells).is_some_and(Shape::is_square);
    match repeated {
        Some(cell) => {
            let missing = missing.filter(|_| is_square || highest >= cells - 1);
            Some(BoardError::DuplicateTile {
                repeated: tiles[cell],
                missing,
            })
        }
        None if highest < cells => None,
        None if !is_square && infer_shape(highest + 1).is_some() => {
            Some(BoardError::WrongCellCount {
                expected: highest + 1,
                found: cells,
                missing: missing.filter(|_| highest == cells),
            })
        }
        None => Some(BoardError::TileOutOfRange {
            tile: highest,
            cells: cells.max(4),
        }),
    }
}

impl FromStr for ParsedBoard {
    type Err = BoardError;

    /// Parses the cells, ignoring white space and the punctuation of lists and rows.
    fn from_str(text: &str) -> Result<ParsedBoard, BoardError> {
        let (tiles, row_ends) = scan_tiles(text)?;
        let cells = tiles.len();
        let unsupported = BoardError::UnsupportedCellCount { cells };
        if cells > MAX_CELLS {
            return Err(unsupported);
        } else if let Some(error) = find_permutation_error(&tiles) {
            return Err(error);
        }
        let (rows, columns) = (row_ends.len(), row_ends.first().copied().unwrap_or(0));
        let is_grid = rows > 1 && columns > 1 && (1..=rows).map(|row| row * columns).eq(row_ends);
        let shape = match is_grid {
            true => {
                Shape::new(rows, columns).ok_or(BoardError::UnsupportedShape { rows, columns })?
            }
            false => infer_shape(cells).ok_or(unsupported.clone())?,
        };
        let tiles: Vec<u8> = tiles.into_iter().map(|tile| tile as u8).collect();
        let board = Board::new(shape, &tiles).ok_or(unsupported)?;
        Ok(ParsedBoard {
            board,
            has_explicit_shape: is_grid || shape.is_square(),
        })
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Board, BoardError> {
        text.parse::<ParsedBoard>()?
            .with_default_shape(Shape::EIGHT_PUZZLE)
    }
}

impl Board {
    /// Appends the cells to `text`, with `separator` within a row and `row_separator` between rows.
    pub fn write_to(&self, text: &mut String, blank: &str, separator: &str, row_separator: &str) {
        for (row, tiles) in self.cells().chunks(self.shape.column_count()).enumerate() {
            for (column, &tile) in tiles.iter().enumerate() {
                text.push_str(match (row, column) {
                    (0, 0) => "",
                    (_, 0) => row_separator,
                    _ => separator,
                });
                match tile {
                    0 => text.push_str(blank),
                    1..10 => text.push(char::from(b'0' + tile)),
                    _ => _ = write!(text, "{tile}"),
                }
            }
        }
    }

    /// Returns one line that parses as this board. Rows are delimited unless the board is square.
    pub fn format_line(&self, blank: &str, separator: &str) -> String {
        let separator = if separator.is_empty() && !self.shape.has_single_digit_tiles() {
            ","
        } else {
            separator
        };
        let row_separator = match (self.shape.is_square(), separator) {
            (true, _) => separator,
            (false, " ") => " / ",
            (false, _) => "/",
        };
        let mut text = String::with_capacity(2 * self.shape.cell_count());
        self.write_to(&mut text, blank, separator, row_separator);
        text
    }
}

/// Formats as `2 3 4 1 5 x 7 6 8`, or `4 1 2 / 5 x 3`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.format_line("x", " "))
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.format_line("x", " "))
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Board, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(de::Error::custom)
    }
}

/// Formats as rows by columns: `2x3`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.row_count(), self.column_count())
    }
}

impl FromStr for Shape {
    type Err = String;

    fn from_str(text: &str) -> Result<Shape, String> {
        let (rows, columns) = text
            .split_once(['x', 'X', '×', '*'])
            .unwrap_or((text, text));
        let sides = rows.trim().parse().ok().zip(columns.trim().parse().ok());
        let shape = sides.and_then(|(rows, columns)| Shape::new(rows, columns));
        shape.ok_or_else(|| {
            format!("`{text}` is not a size: write rows by columns, from 2x2 to 5x5")
        })
    }
}
