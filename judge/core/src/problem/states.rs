//! Extracts the boards of `{states}` from text that may have labels and frames around them.
//!
//! Each line is split into groups of cells at letters, brackets and `:`, `=` or `.`. A group belongs
//! to a board if it consists of whole rows, or if it is all that its line holds. Any other number,
//! such as the `2` in `Step 2:` or in `h=2`, is decoration. No rule looks at the expected path.

use super::BoardFormat;
use super::cursor::Cursor;
use super::file::BoardNotation;
use puzzle::{Board, Shape};

/// Returns the boards of `shape` in `text`, or `None` if there are none or one is invalid.
///
/// An incomplete board is an error too, unless `allows_other_text` because a wildcard is adjacent.
pub fn extract_states(
    text: &[u8],
    format: &BoardFormat,
    shape: Shape,
    allows_other_text: bool,
) -> Option<Vec<Board>> {
    let (mut boards, mut pending_cells) = (Vec::new(), Vec::new());
    for line in String::from_utf8_lossy(text).lines() {
        let line = split_line(line, format);
        let cells = line.get_board_cells(format, shape);
        if cells.is_empty() && line.has_label && !pending_cells.is_empty() {
            allows_other_text.then_some(())?;
            pending_cells.clear();
        }
        for tile in cells {
            pending_cells.push(u8::try_from(tile).unwrap_or(u8::MAX));
            if pending_cells.len() == shape.cell_count() {
                boards.push(format.create_board(shape, &pending_cells)?);
                pending_cells.clear();
            }
        }
    }
    (!boards.is_empty() && (allows_other_text || pending_cells.is_empty())).then_some(boards)
}

/// The numbers on one line of output.
struct CellGroups {
    groups: Vec<Vec<usize>>,
    /// True if the line has a letter, `:` or `=`.
    has_label: bool,
}

fn split_line(line: &str, format: &BoardFormat) -> CellGroups {
    let (mut groups, mut has_label) = (vec![Vec::new()], false);
    let mut cursor = Cursor::new(line.as_bytes(), 0);
    while let Some(character) = line[cursor.position..].chars().next() {
        let rest = &line[cursor.position..];
        let word_length = rest
            .find(|c: char| !c.is_alphabetic())
            .unwrap_or(rest.len());
        // A repeated blank symbol, as in `*****`, is a rule between two boards.
        let rule_length = rest.len() - rest.trim_start_matches(&*format.blank).len();
        if word_length > 0 && rest[..word_length] != format.blank {
            cursor.position += word_length;
            groups.push(Vec::new());
            has_label = true;
        } else if rule_length > format.blank.len() && !character.is_ascii_digit() {
            cursor.position += rule_length;
        } else if let Some(tile) = cursor.read_cell(format) {
            groups
                .last_mut()
                .into_iter()
                .for_each(|group| group.push(tile));
        } else {
            cursor.position += character.len_utf8();
            has_label |= ":=：".contains(character);
            groups.extend(":=：.[]()".contains(character).then(Vec::new));
        }
    }
    groups.retain(|group| !group.is_empty());
    CellGroups { groups, has_label }
}

impl CellGroups {
    /// Returns the cells of the groups that belong to boards.
    fn get_board_cells(&self, format: &BoardFormat, shape: Shape) -> Vec<usize> {
        let is_whole_line = self.groups.len() == 1 && !self.has_label;
        // In compact notation any number of three digits would look like a row.
        let unit = match format.notation {
            BoardNotation::Compact if self.has_label => shape.cell_count(),
            _ => format.get_written_shape(shape).column_count(),
        };
        let groups = self
            .groups
            .iter()
            .filter(|group| is_whole_line || group.len().is_multiple_of(unit));
        groups.flatten().copied().collect()
    }
}
