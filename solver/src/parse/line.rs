//! The tiles on one line. Consecutive digits are one tile of a 4x4 board but several tiles of a 3x3
//! board, so a line is buffered until its end determines the size.

use super::InvalidBoard;
use crate::board::{BLANK, MAX_CELLS, PuzzleSize};

/// The capacity for sixteen tiles of two digits.
const MAX_SYMBOLS: usize = 2 * MAX_CELLS;

/// The symbols of a line: its digits and blank markers. A word is a run of symbols with no separator.
#[derive(Default)]
pub struct InputLine {
    symbols: [u8; MAX_SYMBOLS],
    length: usize,
    /// Bit `n` is set if a separator follows the first `n` symbols.
    word_ends: u64,
}

impl InputLine {
    pub fn push_symbol(&mut self, symbol: u8) -> Result<(), InvalidBoard> {
        *self
            .symbols
            .get_mut(self.length)
            .ok_or(InvalidBoard::TooManyTiles)? = symbol;
        self.length += 1;
        Ok(())
    }

    pub fn end_word(&mut self) {
        self.word_ends |= 1 << self.length;
    }

    pub fn clear(&mut self) {
        (self.length, self.word_ends) = (0, 0);
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// Returns the size of the board that starts with this line, or `None` for a single tile, which
    /// may start either size. No 3x3 line has four words and fewer than nine symbols, or more than
    /// nine words. An invalid line gets the closer size, which gives the clearer error message.
    pub fn infer_size(&self) -> Option<PuzzleSize> {
        const SMALL_CELL_COUNT: usize = PuzzleSize::Eight.cell_count();
        match self.length {
            1 => None,
            SMALL_CELL_COUNT => Some(PuzzleSize::Eight),
            2 if self.iter_words().count() == 1 => None,
            _ => Some(match self.iter_words().count() {
                4 if self.length < SMALL_CELL_COUNT => PuzzleSize::Fifteen,
                words if words > SMALL_CELL_COUNT.midpoint(MAX_CELLS) => PuzzleSize::Fifteen,
                _ => PuzzleSize::Eight,
            }),
        }
    }

    /// Returns the number of tiles on the line, read as part of a board of `size`.
    pub fn count_tiles(&self, size: PuzzleSize) -> usize {
        match size {
            PuzzleSize::Eight => self.length,
            PuzzleSize::Fifteen => self.iter_words().count(),
        }
    }

    /// Writes the tiles to `row`, whose length must be `count_tiles(size)`.
    pub fn read_tiles(&self, size: PuzzleSize, row: &mut [u8]) -> Result<(), InvalidBoard> {
        match size {
            PuzzleSize::Eight => read_words(self.symbols.chunks_exact(1), size, row),
            PuzzleSize::Fifteen => read_words(self.iter_words(), size, row),
        }
    }

    fn iter_words(&self) -> impl Iterator<Item = &[u8]> {
        let mut start = 0;
        (1..=self.length)
            .filter(|&end| end == self.length || self.word_ends & (1 << end) != 0)
            .map(move |end| &self.symbols[std::mem::replace(&mut start, end)..end])
    }
}

fn read_words<'l>(
    words: impl Iterator<Item = &'l [u8]>,
    size: PuzzleSize,
    row: &mut [u8],
) -> Result<(), InvalidBoard> {
    for (tile, word) in row.iter_mut().zip(words) {
        let number = match *word {
            [units @ ..=b'9'] => Some(units - b'0'),
            [_] => Some(BLANK),
            [tens @ ..=b'9', units @ ..=b'9'] => Some(10 * (tens - b'0') + (units - b'0')),
            _ => None,
        };
        let Some(number) = number.filter(|&number| usize::from(number) < size.cell_count()) else {
            let word = word.escape_ascii().to_string();
            return Err(InvalidBoard::UnknownTile { word, size });
        };
        *tile = number;
    }
    Ok(())
}
