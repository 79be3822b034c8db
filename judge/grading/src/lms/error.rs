//! The reasons why a roster, a gradebook export or a worksheet is rejected.

use super::SheetError;
use judge_core::text::{escape_control_characters, truncate_middle};

const MAX_CELL_LENGTH: usize = 60;
const MAX_LISTED_CELLS: usize = 30;

/// Each message continues "cannot read FILE: ". Rows are numbered from 1, as in a spreadsheet.
#[derive(Debug, thiserror::Error)]
pub enum RosterError {
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error("it lists no students")]
    Empty,
    #[error(
        "it is not a roster: no column has ids or matches the submissions. Give the id column the header `id`"
    )]
    NoIdColumn,
    #[error("the submissions do not show which column has the student ids: {}. Give one of them the header `id`", format_cells(.0))]
    AmbiguousIdColumn(Vec<String>),
    #[error("several columns could have the names: {}. Give one of them the header `name`", format_cells(.0))]
    AmbiguousNameColumn(Vec<String>),
    #[error("row {row} has a name but no id")]
    NoId { row: usize },
    #[error("row {row} repeats the id `{}`", format_cell(id))]
    DuplicateId { row: usize, id: String },
    #[error(
        "the id `{}` in row {row} was rounded by a spreadsheet. Format the column as text",
        format_cell(id)
    )]
    RoundedId { row: usize, id: String },
    #[error("name one of its assignments with --assignment. It has {}", format_cells(.0))]
    AmbiguousAssignment(Vec<String>),
    #[error("it states no points possible for {}", format_cell(.0))]
    NoPoints(String),
    #[error("it is not a Canvas gradebook export: no row has the headers `Student` and `ID`")]
    NoCanvasHeader,
    #[error(
        "it is not a Moodle grading worksheet: it has no header above rows of `Participant <id>`"
    )]
    NoParticipants,
    #[error(
        "it is not a Moodle grading worksheet: row {row} has `{}` instead of `Participant <id>`",
        format_cell(cell)
    )]
    NotAParticipant { row: usize, cell: String },
    #[error(
        "row {row} has `{}` instead of the assignment's maximum grade",
        format_cell(cell)
    )]
    NoMaximum { row: usize, cell: String },
    #[error(
        "it has no grade column with a maximum grade. The assignment must be graded in points, not on a scale"
    )]
    NoGradeColumns,
}

fn format_cell(cell: &str) -> String {
    escape_control_characters(&truncate_middle(cell, MAX_CELL_LENGTH))
}

fn format_cells(cells: &[String]) -> String {
    match cells {
        [] => "none".to_owned(),
        _ => Vec::from_iter(
            cells
                .iter()
                .take(MAX_LISTED_CELLS)
                .map(|cell| format_cell(cell)),
        )
        .join(", "),
    }
}
