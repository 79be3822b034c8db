//! An incremental parser of boards. It accepts input in arbitrary chunks and buffers only the tiles
//! of one line, so a line of any length needs constant memory.

mod line;

use thiserror::Error;

use crate::board::{BLANK, InputBoard, MAX_CELLS, PuzzleSize};
use line::InputLine;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// An invalid board, with the input line at which it was detected.
#[derive(Debug, Error)]
#[error("line {line}: {cause}")]
pub struct LineError {
    line: u64,
    cause: InvalidBoard,
}

/// The reason why input is not a valid board.
#[derive(Debug, Error)]
pub enum InvalidBoard {
    #[error("unexpected character {0:?}; tiles are numbers, and the blank is x, X, 0 or _")]
    Character(char),
    #[error("the text is not UTF-8")]
    Encoding,
    #[error("a {0}x{0} board has no tile {word}; its tiles are 1 to {1}", size.side_length(), size.cell_count() - 1)]
    UnknownTile { word: String, size: PuzzleSize },
    #[error("tile {0} appears twice")]
    RepeatedTile(u8),
    #[error("the blank appears twice")]
    RepeatedBlank,
    #[error("more than 16 tiles; a board is 3x3 or 4x4, and each starts on a new line")]
    TooManyTiles,
    #[error("{0} tiles; a line holds a board of 9 or 16, or a row of 3 or 4")]
    LineWidth(usize),
    #[error("the board is {0}x{0}, but the goal is {1}x{1}", found.side_length(), goal.side_length())]
    SizeMismatch { found: PuzzleSize, goal: PuzzleSize },
    #[error("a row of {found} follows a row of {expected}")]
    UnevenRows { found: usize, expected: usize },
    #[error("the board ends after {tiles} of its {} tiles", size.cell_count())]
    Truncated { tiles: usize, size: PuzzleSize },
    #[error("expected one board, found {0}")]
    BoardCount(usize),
}

pub struct BoardParser {
    goal_size: Option<PuzzleSize>,
    line: InputLine,
    board: InputBoard,
    /// The number of tiles of `board` that earlier lines supplied.
    tile_count: usize,
    /// A bit set of those tiles.
    seen_tiles: u16,
    row_width: usize,
    last_row_line: u64,
    completed_lines: u64,
    /// The leading bytes of an incomplete UTF-8 sequence.
    partial_character: Vec<u8>,
}

/// Parses `text`, which must hold exactly one board.
pub fn parse_single_board(text: &str) -> Result<InputBoard, InvalidBoard> {
    // `text` is complete, so its word count gives the size even with one tile per line.
    let is_large = text.split_whitespace().count() == MAX_CELLS;
    let mut parser = BoardParser::new(is_large.then_some(PuzzleSize::Fifteen));
    let mut boards = Vec::new();
    parser
        .parse_chunk(text.as_bytes(), &mut boards)
        .and_then(|()| parser.finish_input(&mut boards))
        .map_err(|error| error.cause)?;
    match boards[..] {
        [board] => Ok(board),
        _ => Err(InvalidBoard::BoardCount(boards.len())),
    }
}

impl BoardParser {
    /// Without `goal_size`, each board may have either size.
    pub fn new(goal_size: Option<PuzzleSize>) -> Self {
        Self {
            goal_size,
            line: InputLine::default(),
            board: InputBoard::new_sorted(PuzzleSize::Eight, 0),
            tile_count: 0,
            seen_tiles: 0,
            row_width: 0,
            last_row_line: 0,
            completed_lines: 0,
            partial_character: Vec::new(),
        }
    }

    /// Appends to `boards` each board that `bytes` completes, up to the first invalid one.
    pub fn parse_chunk(
        &mut self,
        bytes: &[u8],
        boards: &mut Vec<InputBoard>,
    ) -> Result<(), LineError> {
        bytes
            .iter()
            .try_for_each(|&byte| self.parse_byte(byte, boards))
            .map_err(|cause| LineError {
                line: self.completed_lines + 1,
                cause,
            })
    }

    /// Ends the input, whose last line may lack its newline.
    pub fn finish_input(&mut self, boards: &mut Vec<InputBoard>) -> Result<(), LineError> {
        self.parse_chunk(b"\n", boards)?;
        match (self.tile_count, self.board.size) {
            (0, _) => Ok(()),
            (tiles, size) => Err(LineError {
                line: self.last_row_line,
                cause: InvalidBoard::Truncated { tiles, size },
            }),
        }
    }

    fn parse_byte(&mut self, byte: u8, boards: &mut Vec<InputBoard>) -> Result<(), InvalidBoard> {
        match byte {
            _ if !self.partial_character.is_empty() => self.parse_uncommon_byte(byte)?,
            b' ' | b',' | b'\r' => self.line.end_word(),
            b'0'..=b'9' | b'x' | b'X' | b'_' => self.line.push_symbol(byte)?,
            b'\n' => self.end_line(boards)?,
            _ => self.parse_uncommon_byte(byte)?,
        }
        Ok(())
    }

    /// Decodes UTF-8, to accept any Unicode white space and to name any other character.
    #[cold]
    fn parse_uncommon_byte(&mut self, byte: u8) -> Result<(), InvalidBoard> {
        self.partial_character.push(byte);
        let text = match str::from_utf8(&self.partial_character) {
            Ok(text) => text,
            Err(error) if error.error_len().is_none() => return Ok(()),
            Err(_) => return Err(InvalidBoard::Encoding),
        };
        let is_separator = |c: char| c.is_whitespace() || c == BYTE_ORDER_MARK;
        if let Some(character) = text.chars().find(|&c| !is_separator(c)) {
            return Err(InvalidBoard::Character(character));
        }
        self.partial_character.clear();
        self.line.end_word();
        Ok(())
    }

    fn end_line(&mut self, boards: &mut Vec<InputBoard>) -> Result<(), InvalidBoard> {
        if !self.line.is_empty() {
            self.check_row()?;
            self.add_row()?;
            self.last_row_line = self.completed_lines + 1;
        }
        if self.tile_count == self.board.size.cell_count() {
            boards.push(self.board);
            (self.tile_count, self.seen_tiles) = (0, 0);
        }
        self.line.clear();
        self.completed_lines += 1;
        Ok(())
    }

    /// Validates the width of the current line. The first row sets the size. Rows must divide the
    /// board evenly; otherwise a line with a missing tile would consume one from the next board, and
    /// the error would name the wrong line.
    fn check_row(&mut self) -> Result<(), InvalidBoard> {
        if self.tile_count > 0 {
            let (found, expected) = (self.line.count_tiles(self.board.size), self.row_width);
            if found != expected {
                return Err(InvalidBoard::UnevenRows { found, expected });
            }
            return Ok(());
        }
        let size = self
            .line
            .infer_size()
            .or(self.goal_size)
            .unwrap_or(PuzzleSize::Eight);
        let width = self.line.count_tiles(size);
        if width > MAX_CELLS {
            return Err(InvalidBoard::TooManyTiles);
        }
        if ![1, size.side_length(), size.cell_count()].contains(&width) {
            return Err(InvalidBoard::LineWidth(width));
        }
        if let Some(goal) = self.goal_size.filter(|&goal| goal != size) {
            return Err(InvalidBoard::SizeMismatch { found: size, goal });
        }
        (self.board.size, self.row_width) = (size, width);
        Ok(())
    }

    fn add_row(&mut self) -> Result<(), InvalidBoard> {
        let row = &mut self.board.tiles[self.tile_count..][..self.row_width];
        self.line.read_tiles(self.board.size, row)?;
        for &mut tile in row {
            if self.seen_tiles & (1 << tile) != 0 {
                return Err(match tile {
                    BLANK => InvalidBoard::RepeatedBlank,
                    _ => InvalidBoard::RepeatedTile(tile),
                });
            }
            self.seen_tiles |= 1 << tile;
        }
        self.tile_count += self.row_width;
        Ok(())
    }
}
