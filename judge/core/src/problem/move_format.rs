//! How a problem writes the moves of a path.

use super::cursor::Cursor;
use super::file::MoveSubject;
use puzzle::{Board, Move};

/// Stands for the moved tile's number in a move word.
pub const TILE_PLACEHOLDER: &str = "{tile}";

/// The words for moves, and the text between two of them.
#[derive(Clone, PartialEq, Eq)]
pub struct MoveFormat {
    /// The word for each move of the blank, indexed by `Move as usize`. All four are equal if a
    /// move names only its tile.
    pub words: [String; 4],
    pub separator: String,
    pub subject: MoveSubject,
}

/// A path as a program wrote it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WrittenPath {
    /// The moves of the blank. Empty if the words name no direction.
    pub moves: Vec<Move>,
    /// The tile that each move names. Empty if the words name no tile.
    pub tiles: Vec<usize>,
}

impl WrittenPath {
    pub fn move_count(&self) -> usize {
        self.moves.len().max(self.tiles.len())
    }
}

impl MoveSubject {
    /// Converts between the direction that a word names and the move of the blank.
    pub fn convert(self, direction: Move) -> Move {
        match self {
            MoveSubject::Blank => direction,
            MoveSubject::Tile => direction.opposite(),
        }
    }
}

impl MoveFormat {
    /// Returns the word for the blank's move `step`. It may contain `{tile}`.
    pub fn get_word(&self, step: Move) -> &str {
        &self.words[step as usize]
    }

    /// Returns the word for the blank's move `step` as messages quote it, with `N` for any tile.
    pub fn get_direction_word(&self, step: Move) -> String {
        self.get_word(step).replace(TILE_PLACEHOLDER, "N")
    }

    pub fn names_tile(&self) -> bool {
        self.words[0].contains(TILE_PLACEHOLDER)
    }

    pub fn names_direction(&self) -> bool {
        self.words[0] != self.words[1]
    }

    /// Returns the four moves, sorted by their words.
    pub fn get_alphabetical_order(&self) -> [Move; 4] {
        let mut moves = Move::ALL;
        moves.sort_by_key(|&step| self.get_word(step));
        moves
    }

    /// Formats `path`, which is played from `start`.
    pub fn format_path(&self, start: Board, path: &[Move]) -> String {
        let (mut board, mut text) = (start, String::new());
        let names_tile = self.names_tile();
        for (index, &step) in path.iter().enumerate() {
            text += if index == 0 { "" } else { &self.separator };
            if names_tile {
                let tile = board.get_moved_tile(step).unwrap_or(0);
                text += &self
                    .get_word(step)
                    .replace(TILE_PLACEHOLDER, &tile.to_string());
                board = board.apply_move(step).unwrap_or(board);
            } else {
                text += self.get_word(step);
            }
        }
        text
    }

    /// Reads the longest sequence of moves at `cursor`, which may be empty.
    pub(super) fn read_path(&self, cursor: &mut Cursor<'_>) -> WrittenPath {
        let mut path = WrittenPath::default();
        // Most problems have one letter for each move, and some paths have millions of moves.
        if self.separator.is_empty() && self.words.iter().all(|word| word.len() == 1) {
            let letters = Move::ALL.map(|step| self.get_word(step).as_bytes()[0]);
            let indices = cursor
                .rest()
                .iter()
                .map_while(|byte| letters.iter().position(|letter| letter == byte));
            path.moves.reserve(cursor.rest().len().min(64));
            path.moves.extend(indices.map(|index| Move::ALL[index]));
            cursor.position += path.moves.len();
            return path;
        }
        loop {
            let mut word_start = *cursor;
            if path.move_count() > 0 && word_start.match_literal(&self.separator).is_none() {
                return path;
            }
            let matches = Move::ALL
                .into_iter()
                .filter_map(|step| Some((step, self.match_word(step, word_start)?)));
            let Some((step, (end, tile))) = matches.max_by_key(|(_, (end, _))| end.position) else {
                return path;
            };
            if !self.separator.is_empty() && end.is_inside_word() {
                return path;
            }
            path.moves.extend(self.names_direction().then_some(step));
            path.tiles.extend(tile);
            *cursor = end;
        }
    }

    /// Matches the word for `step` at `cursor`. Returns its end, and the tile that it names.
    fn match_word<'a>(
        &self,
        step: Move,
        mut cursor: Cursor<'a>,
    ) -> Option<(Cursor<'a>, Option<usize>)> {
        let word = self.get_word(step);
        let Some((prefix, suffix)) = word.split_once(TILE_PLACEHOLDER) else {
            cursor.match_literal(word)?;
            return Some((cursor, None));
        };
        cursor.match_literal(prefix)?;
        let tile = cursor.read_integer()?;
        cursor.match_literal(suffix)?;
        Some((cursor, Some(tile)))
    }
}
