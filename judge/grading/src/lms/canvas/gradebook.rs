//! Parses Canvas's gradebook export.

use crate::lms::grade_sheet::AssignmentColumn;
use crate::lms::sheet::{Sheet, SheetRow, parse_number};
use crate::lms::{RosterEntry, RosterError, validate_ids};
use std::collections::HashMap;

/// The user that Canvas creates for an instructor who opens the student view.
const TEST_STUDENT_NAME: &str = "Student, Test";

/// The students of a course, and their grades for one assignment.
pub struct CanvasGradebook {
    /// The `id` of each is the Canvas user id.
    pub entries: Vec<RosterEntry>,
    /// The assignment's header, `<name> (<id>)`, by which an import finds it.
    pub(super) assignment: String,
    pub(super) max_grade: f64,
    /// The assignment's cells, by user id.
    pub(super) grades: HashMap<String, String>,
}

impl CanvasGradebook {
    /// Parses `bytes`. `assignment` selects the column, and can be omitted if there is only one.
    pub fn parse(bytes: &[u8], assignment: Option<&str>) -> Result<CanvasGradebook, RosterError> {
        let all_rows = Sheet::parse(bytes)?.rows;
        let header = all_rows.iter().enumerate().find_map(|(index, row)| {
            Some((
                index,
                row.find_column(&["Student", "LastName"])?,
                row.find_column(&["ID"])?,
            ))
        });
        let (header_index, name_column, id_column) = header.ok_or(RosterError::NoCanvasHeader)?;
        let header = &all_rows[header_index];
        // The rows for the posting policy and for `Points Possible` have no user id.
        let (mut rows, settings): (Vec<_>, Vec<_>) = all_rows[header_index + 1..]
            .iter()
            .partition(|row| !row.get_cell(id_column).is_empty());
        rows.retain(|row| row.get_cell(name_column) != TEST_STUDENT_NAME);
        let columns =
            (0..header.cells.len()).filter_map(|index| parse_column(header, index, &settings));
        let (column, max_grade) = AssignmentColumn::select(columns.collect(), assignment)?;

        let [section_column, first_name_column, sis_columns @ ..] =
            ["Section", "FirstName", "SIS User ID", "SIS Login ID"]
                .map(|name| header.find_column(&[name]));
        let (mut entries, mut grades) = (Vec::new(), HashMap::new());
        for row in &rows {
            let other_ids = sis_columns
                .iter()
                .flatten()
                .map(|&column| row.get_id(column));
            entries.push(RosterEntry {
                id: row.get_id(id_column),
                name: match row.get_optional_cell(first_name_column) {
                    "" => row.get_text(name_column),
                    first_name => format!("{}, {first_name}", row.get_text(name_column)),
                },
                section: row.get_optional_cell(section_column).to_owned(),
                other_ids: other_ids.filter(|id| !id.is_empty()).collect(),
            });
            grades.insert(row.get_id(id_column), row.get_cell(column.index).to_owned());
        }
        validate_ids(rows.into_iter().zip(&entries))?;
        Ok(CanvasGradebook {
            entries,
            assignment: column.header,
            max_grade,
            grades,
        })
    }
}

/// Parses the column `index` if its `header` has the form `Homework 3 (1234)`. Its maximum is the
/// first number in the rows of `settings`.
fn parse_column(
    header: &SheetRow,
    index: usize,
    settings: &[&SheetRow],
) -> Option<AssignmentColumn> {
    let header = header.get_cell(index);
    let (name, id) = header.strip_suffix(')')?.rsplit_once('(')?;
    id.parse::<u64>().is_ok().then(|| AssignmentColumn {
        index,
        name: name.trim().to_owned(),
        header: header.to_owned(),
        max_grade: settings
            .iter()
            .find_map(|row| parse_number(row.get_cell(index))),
    })
}
