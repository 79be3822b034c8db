//! Describes the columns of a roster by their headers and by their contents.

use crate::identity::is_long_id;
use crate::lms::sheet::SheetRow;
use std::collections::HashSet;

const ID_HEADERS: [&str; 11] = [
    "student id",
    "student number",
    "id number",
    "id",
    "sid",
    "学号",
    "matrikelnummer",
    "sis user id",
    "username",
    "netid",
    "number",
];
const NAME_HEADERS: [&str; 8] = [
    "full name",
    "student name",
    "name",
    "student",
    "姓名",
    "学生姓名",
    "nom",
    "nombre",
];
const FIRST_NAME_HEADERS: [&str; 4] = ["first name", "given name", "vorname", "prénom"];
const LAST_NAME_HEADERS: [&str; 6] = [
    "last name",
    "surname",
    "family name",
    "nachname",
    "name",
    "nom",
];
const SECTION_HEADERS: [&str; 4] = ["section", "class", "班级", "行政班"];
/// The number of leading rows that are searched for the header.
const MAX_TITLE_ROWS: usize = 30;
/// A row below more than this many rows with long numbers is a footer, even if it has a heading.
const MAX_NUMBERED_TITLE_ROWS: usize = 2;
/// The number of leading columns whose contents are examined.
const MAX_COLUMNS: usize = 100;

/// The columns that a header identifies.
#[derive(Default)]
pub struct HeadedColumns {
    pub id: Option<usize>,
    /// The full name, or the first name and the last name.
    pub name: Vec<usize>,
    pub section: Option<usize>,
}

/// A column in which most rows have a value of their own.
#[derive(Clone, Copy)]
pub struct DistinctColumn {
    pub index: usize,
    pub kind: ValueKind,
}

/// The form of the text in a cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ValueKind {
    /// A phrase that contains digits, or a value without letters and digits.
    Other,
    /// Letters without digits: a name or a user name.
    Text,
    Email,
    /// One word with a few digits, such as a row number or a mark.
    ShortNumber,
    /// A value with enough digits to be a student id.
    LongNumber,
}

impl ValueKind {
    const ALL: [ValueKind; 5] = [
        Self::Other,
        Self::Text,
        Self::Email,
        Self::ShortNumber,
        Self::LongNumber,
    ];

    pub fn classify(value: &str) -> ValueKind {
        let has_digit = value.contains(char::is_numeric);
        match value {
            _ if value.contains('@') => ValueKind::Email,
            _ if !has_digit && value.contains(char::is_alphabetic) => ValueKind::Text,
            _ if is_long_id(value) && !value.contains([':', '：']) => ValueKind::LongNumber,
            _ if has_digit && !value.contains([' ', ':', '：']) => ValueKind::ShortNumber,
            _ => ValueKind::Other,
        }
    }

    pub fn is_number(self) -> bool {
        self >= ValueKind::ShortNumber
    }
}

impl HeadedColumns {
    /// Returns the columns that `header` identifies above `rows`.
    pub fn find(header: &SheetRow, rows: &[SheetRow]) -> HeadedColumns {
        // An LMS exports `Student ID` even if no student has one.
        let mut id_columns = ID_HEADERS
            .iter()
            .filter_map(|name| header.find_column(&[name]));
        let filled =
            id_columns.find(|&column| rows.iter().any(|row| !row.get_cell(column).is_empty()));
        let name_parts = header
            .find_column(&FIRST_NAME_HEADERS)
            .zip(header.find_column(&LAST_NAME_HEADERS));
        HeadedColumns {
            id: filled.or(header.find_column(&ID_HEADERS)),
            name: match name_parts {
                Some((first, last)) => vec![first, last],
                None => Vec::from_iter(header.find_column(&NAME_HEADERS)),
            },
            section: header.find_column(&SECTION_HEADERS),
        }
    }

    fn count_id_and_name_columns(&self) -> usize {
        self.name.len() + usize::from(self.id.is_some())
    }
}

/// Returns the index of the header in `rows`: the earliest row with the most recognized headings,
/// and among those the most cells of text.
pub fn find_header(rows: &[SheetRow]) -> Option<usize> {
    let mut best = None;
    let mut numbered_row_count = 0;
    for (index, row) in rows.iter().enumerate().take(MAX_TITLE_ROWS) {
        let heading_count = HeadedColumns::find(row, &[]).count_id_and_name_columns();
        let kinds = Vec::from_iter(
            row.cells
                .iter()
                .map(|cell| ValueKind::classify(cell.trim())),
        );
        let rank = (
            heading_count,
            kinds
                .iter()
                .filter(|&&kind| kind == ValueKind::Text)
                .count(),
        );
        if heading_count > 0 && best.is_none_or(|(best_rank, _)| rank > best_rank) {
            best = Some((rank, index));
        }
        numbered_row_count += usize::from(kinds.contains(&ValueKind::LongNumber));
        if numbered_row_count > MAX_NUMBERED_TITLE_ROWS {
            break;
        }
    }
    best.map(|(_, index)| index)
}

/// Returns the columns of `rows` with distinct values, apart from the name and section in `headed`.
pub fn list_distinct_columns(rows: &[SheetRow], headed: &HeadedColumns) -> Vec<DistinctColumn> {
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    (0..width.min(MAX_COLUMNS))
        .filter(|index| !headed.name.contains(index) && headed.section != Some(*index))
        .filter_map(|index| profile_column(rows, index))
        .collect()
}

/// Returns the most common kind of value in the column `index`, if it is filled in at least half of
/// `rows` and most of its values are distinct.
fn profile_column(rows: &[SheetRow], index: usize) -> Option<DistinctColumn> {
    let values = Vec::from_iter(
        rows.iter()
            .map(|row| row.get_id(index))
            .filter(|value| !value.is_empty()),
    );
    let kinds = Vec::from_iter(values.iter().map(|value| ValueKind::classify(value)));
    let kind = ValueKind::ALL
        .into_iter()
        .max_by_key(|kind| kinds.iter().filter(|other| *other == kind).count())?;
    let distinct_count = HashSet::<&String>::from_iter(&values).len();
    (values.len() * 2 >= rows.len() && distinct_count * 2 > values.len())
        .then_some(DistinctColumn { index, kind })
}
