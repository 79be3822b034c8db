//! The class report's table, with one row for each student.

use super::StudentLink;
use crate::report::measurements::{Measurements, format_statistic, list_statistic_names};
use crate::report::notes::summarize_passed_boards;
use askama::Template;
use judge_core::score::Points;
use judge_core::text::{escape_control_characters, format_count, format_number, truncate_middle};
use judge_grading::{AuditEntry, Gradebook, LateStatus, StudentGrade};

const MAX_TITLE_CHARACTERS: usize = 60;

#[derive(Template)]
#[template(path = "student_table.html")]
pub struct StudentTable<'a> {
    gradebook: &'a Gradebook,
    /// The columns after the name, the score and the result.
    columns: Vec<StudentColumn>,
}

struct StudentColumn {
    title: String,
    unit: String,
    is_numeric: bool,
    /// One for each student.
    cells: Vec<TableCell>,
}

#[derive(Default)]
struct TableCell {
    text: String,
    css_class: &'static str,
}

/// A short colored label.
pub struct Badge {
    pub css_class: String,
    pub text: String,
}

impl Badge {
    pub fn new(css_class: impl ToString, text: impl Into<String>) -> Badge {
        Badge {
            css_class: css_class.to_string(),
            text: text.into(),
        }
    }
}

impl TableCell {
    fn from_text(text: Option<String>) -> TableCell {
        TableCell {
            text: escape_control_characters(&text.unwrap_or_default()),
            css_class: "",
        }
    }

    fn from_score(score: Option<Points>, max_score: Points) -> TableCell {
        let css_class = match score {
            None => return TableCell::default(),
            Some(score) if score >= max_score => "good",
            Some(score) if score == Points::default() => "bad",
            Some(_) => "warning",
        };
        TableCell {
            css_class,
            ..TableCell::from_text(score.map(|score| score.to_string()))
        }
    }
}

impl StudentColumn {
    /// The column is numeric if it has a `unit`.
    fn new(title: &str, unit: &str, cells: impl Iterator<Item = TableCell>) -> StudentColumn {
        StudentColumn {
            title: escape_control_characters(&truncate_middle(title, MAX_TITLE_CHARACTERS)),
            unit: unit.to_owned(),
            is_numeric: !unit.is_empty(),
            cells: cells.collect(),
        }
    }

    fn from_values(
        title: &str,
        unit: &str,
        values: impl Iterator<Item = Option<String>>,
    ) -> StudentColumn {
        StudentColumn::new(title, unit, values.map(TableCell::from_text))
    }
}

impl<'a> StudentTable<'a> {
    pub fn new(gradebook: &'a Gradebook) -> StudentTable<'a> {
        let students = gradebook.students.iter();
        let sections = students
            .clone()
            .map(|grade| Some(grade.student().section.clone()));
        let languages = students.map(|grade| grade.get_language().map(str::to_owned));
        let mut columns = vec![
            StudentColumn::from_values("Section", "", sections),
            StudentColumn::from_values("Language", "", languages),
        ];
        columns.extend(build_score_columns(gradebook));
        columns.extend(build_measurement_columns(gradebook));
        columns.retain(|column| column.cells.iter().any(|cell| !cell.text.is_empty()));
        StudentTable { gradebook, columns }
    }

    fn has_board_counts(&self) -> bool {
        let mut results = self
            .gradebook
            .students
            .iter()
            .filter_map(StudentGrade::get_result);
        results.any(|result| summarize_passed_boards(result).is_some())
    }
}

/// Returns a column for each part, or for each group if the problem has no parts.
fn build_score_columns(gradebook: &Gradebook) -> Vec<StudentColumn> {
    let header = &gradebook.header;
    let scores = Vec::from_iter(
        gradebook
            .students
            .iter()
            .map(|grade| header.list_column_scores(grade)),
    );
    let mut columns = Vec::new();
    for (index, (name, max_score)) in header.list_score_columns().into_iter().enumerate() {
        let cells = scores
            .iter()
            .map(|row| TableCell::from_score(row[index], max_score));
        columns.push(StudentColumn::new(name, &format!("of {max_score}"), cells));
    }
    columns
}

/// Returns the columns of the reported statistics, the resource usage and the extra cases.
fn build_measurement_columns(gradebook: &Gradebook) -> Vec<StudentColumn> {
    let results = Vec::from_iter(gradebook.students.iter().map(StudentGrade::get_result));
    let mut columns = Vec::new();
    for (part, name) in list_statistic_names(&gradebook.header.groups) {
        let means = results.iter().map(|result| {
            let statistics = Measurements::for_part((*result)?, part).statistics;
            Some(format_statistic(statistics.get(name)?.mean()))
        });
        let title = part.map_or(name.to_owned(), |part| format!("{part}: {name}"));
        columns.push(StudentColumn::from_values(&title, "mean", means));
    }
    let usages = Vec::from_iter(
        results
            .iter()
            .map(|result| result.map(Measurements::new).unwrap_or_default()),
    );
    let times = usages
        .iter()
        .map(|usage| Some(format!("{:.1}", usage.max_time_ms?)));
    columns.push(StudentColumn::from_values("Slowest run", "CPU ms", times));
    let sizes = usages
        .iter()
        .map(|usage| Some(format!("{:.1}", usage.max_memory_kib? as f64 / 1024.0)));
    columns.push(StudentColumn::from_values("Peak memory", "MiB", sizes));

    let summaries = results
        .iter()
        .map(|result| result.and_then(summarize_passed_boards));
    let counts = summaries
        .clone()
        .map(|summary| Some(format_number(summary?.passed_board_count)));
    columns.push(StudentColumn::from_values(
        "Passed in all",
        "boards",
        counts,
    ));
    let rates =
        summaries.map(|summary| Some(format!("{:.2}", summary?.excluded_fault_rate * 100.0)));
    columns.push(StudentColumn::from_values("Fault rate below", "%", rates));
    columns
}

/// Returns the verdict of `grade`, or else the reason why it has none, followed by a badge for
/// each circumstance that affects its score. The list is never empty.
pub fn list_badges(grade: &StudentGrade) -> Vec<Badge> {
    let is_score_set = grade.decision().score.is_some();
    let mut badges = match grade.get_verdict() {
        Some(verdict) => vec![Badge::new(verdict, verdict.describe())],
        None if is_score_set => Vec::new(),
        None if !grade.is_absent() => vec![Badge::new("warning", "not judged")],
        None => vec![Badge::new("neutral", "no submission")],
    };
    badges.extend(is_score_set.then(|| Badge::new("neutral", "score set")));
    for entry in &grade.assessment.final_score.audit_entries {
        match entry {
            AuditEntry::Lenient { .. } => badges.push(Badge::new("good", "leniency granted")),
            AuditEntry::Adjusted { points } => {
                badges.push(Badge::new("neutral", format!("adjusted {points:+}")))
            }
            _ => {}
        }
    }
    if let LateStatus::Late { days } = grade.assessment.late_status {
        let duration = days.map(|days| format_count(days as usize, "day") + " ");
        badges.push(Badge::new(
            "warning",
            format!("{}late", duration.unwrap_or_default()),
        ));
    }
    badges
}
