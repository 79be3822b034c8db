//! A class's sheets as CSV: the gradebook, the score history and the blank marks sheet.

use judge_core::score::Points;
use judge_core::text::escape_control_characters;
use judge_grading::{Gradebook, GradebookHeader, LateStatus, ScoreChange, StudentGrade};

/// Without it, Excel reads a file in the system's legacy encoding.
pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

const LEADING_COLUMNS: [&str; 6] = ["student", "id", "score", "max_score", "verdict", "late"];
const TRAILING_COLUMNS: [&str; 8] = [
    "language",
    "note",
    "judged_score",
    "lenient_score",
    "comment",
    "section",
    "attempt",
    "days_late",
];
const HISTORY_COLUMNS: [&str; 6] = ["time", "student", "id", "old_score", "new_score", "cause"];

/// Returns `gradebook.csv`.
pub fn render(gradebook: &Gradebook) -> Vec<u8> {
    // A group that is called `score` must not shadow that column.
    let score_columns = gradebook
        .header
        .list_score_columns()
        .into_iter()
        .map(|(name, _)| {
            let is_reserved = LEADING_COLUMNS.contains(&name) || TRAILING_COLUMNS.contains(&name);
            if is_reserved {
                format!("{name} (group)")
            } else {
                name.to_owned()
            }
        });
    let header = to_cells(&LEADING_COLUMNS)
        .into_iter()
        .chain(score_columns)
        .chain(to_cells(&TRAILING_COLUMNS));
    let rows = gradebook
        .students
        .iter()
        .map(|grade| format_row(grade, &gradebook.header));
    [BYTE_ORDER_MARK, &write_sheet(header.collect(), rows)].concat()
}

/// Returns `score-history.csv`.
pub fn render_history(changes: &[ScoreChange]) -> Vec<u8> {
    let rows = changes.iter().map(|change| {
        let (old_score, new_score) = (format_cell(change.old_score), format_cell(change.new_score));
        to_cells(&[
            &change.time,
            &change.student,
            &change.id,
            &old_score,
            &new_score,
            &change.cause,
        ])
    });
    let sheet = write_sheet(to_cells(&HISTORY_COLUMNS), rows);
    // Scripts read this file by its exact header, so it has a byte-order mark only where Excel needs one.
    [
        if sheet.is_ascii() {
            &[]
        } else {
            BYTE_ORDER_MARK
        },
        &sheet[..],
    ]
    .concat()
}

/// Returns a blank sheet for `--marks`, or `None` if the problem has no manual part.
pub fn render_marks_template(gradebook: &Gradebook) -> Option<Vec<u8>> {
    let parts = Some(&gradebook.header.manual_parts).filter(|parts| !parts.is_empty())?;
    let part_names = Vec::from_iter(parts.iter().map(|part| &*part.name));
    let header = to_cells(
        &[
            &["id", "student"],
            &part_names[..],
            &["comment", "days_late"],
        ]
        .concat(),
    );
    let rows = gradebook
        .students
        .iter()
        .filter(|grade| grade.has_submission())
        .map(|grade| {
            let mut cells = to_cells(&[&grade.decided.key, &grade.student().name]);
            cells.resize(header.len(), String::new());
            cells
        });
    Some([BYTE_ORDER_MARK, &write_sheet(header.clone(), rows)].concat())
}

fn format_row(grade: &StudentGrade, header: &GradebookHeader) -> Vec<String> {
    let (student, assessment) = (grade.student(), &grade.assessment);
    let leading = [
        student.name.clone(),
        student.id.clone(),
        format_cell(grade.score()),
        grade.max_score().to_string(),
        format_cell(grade.get_verdict()),
        format_cell(student.is_late.then_some("late")),
    ];
    let notes = [
        grade.is_absent().then(|| "sent nothing".to_owned()),
        grade.format_flags(),
    ];
    let days_late = match assessment.late_status {
        LateStatus::Late { days } => days,
        _ => None,
    };
    let trailing = [
        format_cell(grade.get_language()),
        Vec::from_iter(notes.into_iter().flatten()).join("; "),
        format_cell(assessment.judged_score),
        format_cell(assessment.lenient_score),
        format_cell(grade.decision().comment.as_ref()),
        student.section.clone(),
        format_cell(grade.get_attempt_number()),
        format_cell(days_late),
    ];
    let scores = header
        .list_column_scores(grade)
        .into_iter()
        .map(format_cell::<Points>);
    leading.into_iter().chain(scores).chain(trailing).collect()
}

fn to_cells(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

fn format_cell<T: ToString>(value: Option<T>) -> String {
    value.map_or_else(String::new, |value| value.to_string())
}

fn write_sheet(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    write_csv([header].into_iter().chain(rows).map(escape_formulas))
}

/// Prefixes an apostrophe to each of `cells` that a spreadsheet would run as a formula. Where the
/// list separator is a semicolon, the text after one also starts a cell.
pub fn escape_formulas(cells: Vec<String>) -> Vec<String> {
    let escape_cell = |cell: &String| {
        Vec::from_iter(
            escape_control_characters(cell)
                .split(';')
                .map(escape_formula),
        )
        .join(";")
    };
    cells.iter().map(escape_cell).collect()
}

fn escape_formula(text: &str) -> String {
    let is_formula = text
        .trim_start_matches([' ', '"'])
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

pub fn write_csv(rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());
    rows.for_each(|row| _ = writer.write_record(row));
    writer.into_inner().expect("writing to memory cannot fail")
}
