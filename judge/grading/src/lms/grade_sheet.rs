//! The table in which an LMS accepts grades, before the new grades are filled in.

use super::sheet::parse_number;
use super::{RosterError, Rosters};
use crate::RosterKind;
use crate::identity::MatchedStudent;
use std::collections::HashMap;

/// The assignment's name, unless `--assignment` gives one.
pub const DEFAULT_ASSIGNMENT: &str = "8-puzzle";
/// Grades are uploaded with two decimals.
const GRADE_STEP: f64 = 0.01;

/// The inputs from which an LMS module creates its [`GradeSheet`].
pub struct UploadContext<'a> {
    pub students: Vec<&'a MatchedStudent>,
    pub rosters: &'a Rosters,
    /// `--assignment`
    pub assignment: Option<&'a str>,
    /// `--assignment-points`
    pub assignment_points: Option<f64>,
    /// The maximum score in the judge's gradebook.
    pub max_score: f64,
}

/// An upload file whose grade and comment cells still hold the LMS's current values.
pub struct GradeSheet {
    /// The roster that the current grades come from.
    pub roster: RosterKind,
    pub header_rows: Vec<Vec<String>>,
    pub rows: Vec<GradeSheetRow>,
    pub grade_column: usize,
    pub comment_column: Option<usize>,
    pub max_grade: f64,
    /// The number of decimals to which the LMS rounded the current grades.
    pub decimal_count: usize,
    /// False if the LMS rejects a grade above `max_grade`.
    pub allows_extra_credit: bool,
    /// If true, the sheet is the LMS's own export, which is returned with all of its rows, two
    /// decimals and a byte-order mark. Otherwise a row without a new grade is omitted, because an
    /// empty cell can clear a grade.
    pub is_round_trip: bool,
    pub has_decimal_comma: bool,
    pub quotes_every_cell: bool,
    /// A notice for the instructor about the upload.
    pub advice: Option<&'static str>,
}

/// One row of a [`GradeSheet`].
pub struct GradeSheetRow {
    /// The index in [`UploadContext::students`] of the student whose grade belongs in this row.
    pub student_index: Option<usize>,
    pub lms_id: String,
    pub cells: Vec<String>,
}

/// A column of an LMS's gradebook export that holds the grades of one assignment.
pub struct AssignmentColumn {
    pub index: usize,
    pub name: String,
    /// The whole header, by which an upload finds the assignment.
    pub header: String,
    pub max_grade: Option<f64>,
}

impl AssignmentColumn {
    /// Returns the one of `columns` that is named `requested`, with its maximum grade. Without a
    /// name it is the only column, or the one with the default name.
    pub fn select(
        mut columns: Vec<AssignmentColumn>,
        requested: Option<&str>,
    ) -> Result<(AssignmentColumn, f64), RosterError> {
        let headers = Vec::from_iter(columns.iter().map(|column| column.header.clone()));
        if requested.is_some() || columns.len() > 1 {
            let name = requested
                .unwrap_or(DEFAULT_ASSIGNMENT)
                .trim()
                .to_lowercase();
            columns.retain(|column| {
                column.name.to_lowercase() == name || column.header.to_lowercase() == name
            });
        }
        let column = columns.pop().filter(|_| columns.is_empty());
        let column = column.ok_or(RosterError::AmbiguousAssignment(headers))?;
        match column.max_grade {
            Some(max_grade) if max_grade > 0.0 => Ok((column, max_grade)),
            _ => Err(RosterError::NoPoints(column.header)),
        }
    }
}

impl UploadContext<'_> {
    /// Returns the index of each student by their id in `roster`.
    pub fn index_students(&self, roster: RosterKind) -> HashMap<&str, usize> {
        let students = self.students.iter().enumerate();
        students
            .filter_map(|(index, student)| Some((student.roster_ids.get(&roster)?.as_str(), index)))
            .collect()
    }
}

impl GradeSheet {
    /// Creates a sheet without rows, whose last column in `header` holds the grades.
    pub fn new(roster: RosterKind, header: Vec<String>, max_grade: f64) -> GradeSheet {
        GradeSheet {
            roster,
            grade_column: header.len().saturating_sub(1),
            header_rows: vec![header],
            rows: Vec::new(),
            comment_column: None,
            max_grade,
            decimal_count: 2,
            allows_extra_credit: true,
            is_round_trip: false,
            has_decimal_comma: false,
            quotes_every_cell: false,
            advice: None,
        }
    }

    /// Creates a sheet from a roster that is an LMS's gradebook export. Such a roster has one of
    /// `key_headers` and a header that `parse_column` accepts. Only those columns are retained.
    pub fn from_roster(
        context: &UploadContext<'_>,
        key_headers: &[&str],
        parse_column: fn(usize, &str) -> Option<AssignmentColumn>,
    ) -> Result<Option<GradeSheet>, String> {
        let roster = context.rosters.resolved_roster.as_ref();
        let Some((roster, header)) =
            roster.and_then(|roster| Some((roster, roster.header.as_ref()?)))
        else {
            return Ok(None);
        };
        let mut indices = Vec::from_iter(
            key_headers
                .iter()
                .filter_map(|key| header.find_column(&[key])),
        );
        let columns = Vec::from_iter(
            (0..header.cells.len()).filter_map(|index| parse_column(index, header.get_cell(index))),
        );
        if indices.is_empty() || columns.is_empty() {
            return Ok(None);
        }
        let (column, max_grade) = AssignmentColumn::select(columns, context.assignment)
            .map_err(|error| format!("the roster is a gradebook export, but {error}"))?;
        indices.push(column.index);
        let headers = indices
            .iter()
            .map(|&index| header.get_cell(index).to_owned());
        let mut sheet = GradeSheet::new(RosterKind::Roster, headers.collect(), max_grade);
        let student_indices = context.index_students(RosterKind::Roster);
        for (entry, row) in roster.entries.iter().zip(&roster.rows) {
            sheet.rows.push(GradeSheetRow {
                student_index: student_indices.get(&*entry.id).copied(),
                lms_id: entry.id.clone(),
                cells: indices
                    .iter()
                    .map(|&index| row.get_cell(index).to_owned())
                    .collect(),
            });
        }
        Ok(Some(sheet))
    }

    /// Returns the grade for a score that is `fraction` of the maximum, rounded to two decimals.
    /// Rounding never turns a score below the maximum into full marks.
    pub fn scale_grade(&self, fraction: f64) -> f64 {
        let grade = (fraction * self.max_grade * 100.0).round() / 100.0;
        if fraction < 1.0 && grade >= self.max_grade {
            (self.max_grade - GRADE_STEP).max(0.0)
        } else if self.allows_extra_credit {
            grade
        } else {
            grade.min(self.max_grade)
        }
    }

    /// Returns true if the cell `present` is the grade for `fraction`.
    pub fn is_same_grade(&self, present: &str, fraction: f64) -> bool {
        parse_number(present)
            .is_some_and(|grade| (grade - self.scale_grade(fraction)).abs() < GRADE_STEP / 2.0)
    }

    /// Returns true if the cell `present` can result from uploading the grade for `fraction`. The
    /// LMS exports it with its own number of decimals, so 33.33 can come back as 33.
    pub fn is_rounded_grade(&self, present: &str, fraction: f64) -> bool {
        let tolerance = 0.5 / 10f64.powi(self.decimal_count.min(2) as i32) + 1e-4;
        let uploaded = [self.scale_grade(fraction), fraction * self.max_grade];
        parse_number(present).is_some_and(|grade| {
            uploaded
                .iter()
                .any(|uploaded| (grade - uploaded).abs() < tolerance)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scaling_never_rounds_up_to_full_marks() {
        let sheet = GradeSheet::new(RosterKind::Canvas, Vec::new(), 1.0);
        let grades = [0.0, 0.334, 0.998, 1.0, 1.1].map(|fraction| sheet.scale_grade(fraction));
        assert_eq!(grades, [0.0, 0.33, 0.99, 1.0, 1.1]);
    }

    #[test]
    fn own_grade_is_recognized_at_the_precision_of_the_export() {
        for (decimal_count, present, expected) in [
            (0, "33", true),
            (1, "33,3", true),
            (0, "34", false),
            (2, "33.00", false),
        ] {
            let sheet = GradeSheet {
                decimal_count,
                ..GradeSheet::new(RosterKind::Moodle, Vec::new(), 100.0)
            };
            assert_eq!(
                sheet.is_rounded_grade(present, 1.0 / 3.0),
                expected,
                "{present}"
            );
        }
    }
}
