//! Renders the files that are uploaded to an LMS: its grade sheet and `feedback.zip`.

use super::render_feedback_page;
use crate::report::gradebook::{BYTE_ORDER_MARK, escape_formulas};
use crate::report::style::format_score;
use judge_core::error::{ErrorContext, Result};
use judge_core::score::Points;
use judge_core::text::{escape_control_characters, translate, truncate_middle};
use judge_grading::lms::{FeedbackFormat, GradeSheet, LmsKind, UploadContext, get_feedback_file};
use judge_grading::pipeline::GradedClass;
use judge_grading::{ExportFile, ExportLedger, Notice, StudentGrade};
use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

const MAX_COMMENT_LENGTH: usize = 500;

/// Returns the grade file of every LMS. One that the class does not use has no contents.
pub fn export_grades(class: &mut GradedClass) -> Vec<ExportFile> {
    let mut files = Vec::new();
    for lms in LmsKind::ALL.map(LmsKind::get_lms) {
        let Some(name) = lms.get_grade_file_name() else {
            continue;
        };
        let context = UploadContext {
            students: class
                .gradebook
                .students
                .iter()
                .map(StudentGrade::identity)
                .collect(),
            rosters: &class.rosters,
            assignment: class.options.assignment.as_deref(),
            assignment_points: class.options.assignment_points,
            max_score: class.gradebook.header.max_score().value(),
        };
        let sheet = lms.create_grade_sheet(&context).unwrap_or_else(|cause| {
            class.notices.push(Notice::NoGradeFile { name, cause });
            None
        });
        class.notices.extend(
            sheet
                .as_ref()
                .and_then(|sheet| sheet.advice)
                .map(Notice::UploadAdvice),
        );
        let contents = sheet.map(|sheet| {
            render_grade_sheet(&sheet, &mut class.gradebook.students, &mut class.ledger)
        });
        files.push(ExportFile { name, contents });
    }
    files
}

/// Fills in `sheet` with those grades of `students` that `ledger` allows, and returns it as CSV.
fn render_grade_sheet(
    sheet: &GradeSheet,
    students: &mut [StudentGrade],
    ledger: &mut ExportLedger,
) -> Vec<u8> {
    let mut rows = Vec::from_iter(sheet.header_rows.iter().cloned().map(escape_formulas));
    for row in &sheet.rows {
        let mut cells = escape_row(&row.cells, sheet);
        let student = row.student_index.map(|index| &mut students[index]);
        match student.and_then(|student| Some((ledger.claim_grade(student, sheet, row)?, student)))
        {
            Some((grade, student)) => {
                cells[sheet.grade_column] = format_grade(grade, sheet);
                if let Some(column) = sheet.comment_column {
                    // The LMS displays the comment as HTML.
                    let comment = format_lms_comment(student)
                        .replace('&', "&amp;")
                        .replace('<', "&lt;");
                    let comment = escape_formulas(vec![comment]).concat();
                    if ledger.claim_comment(&cells[column], &comment) {
                        cells[column] = comment;
                    }
                }
            }
            None if sheet.is_round_trip => {}
            None => continue,
        }
        rows.push(cells);
    }
    let quote_style = if sheet.quotes_every_cell {
        csv::QuoteStyle::Always
    } else {
        csv::QuoteStyle::Necessary
    };
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .terminator(csv::Terminator::CRLF)
        .quote_style(quote_style)
        .from_writer(Vec::from(if sheet.is_round_trip {
            BYTE_ORDER_MARK
        } else {
            &[]
        }));
    rows.iter().for_each(|row| _ = writer.write_record(row));
    writer.into_inner().expect("writing to memory cannot fail")
}

/// Returns the one-line comment that a student reads in the LMS.
fn format_lms_comment(grade: &StudentGrade) -> String {
    let mut line = format_score(grade.score(), grade.max_score());
    let verdict = grade
        .get_verdict()
        .filter(|_| grade.decision().score.is_none());
    line.extend(verdict.map(|verdict| format!(", {}", verdict.describe())));
    line.extend(
        grade
            .student()
            .is_late
            .then(|| format!(", {}", translate!("class-late"))),
    );
    if let Some(comment) = &grade.decision().comment {
        let comment = truncate_middle(
            &Vec::from_iter(comment.split_whitespace()).join(" "),
            MAX_COMMENT_LENGTH,
        );
        line += &format!(". {}", escape_control_characters(&comment));
    }
    line
}

/// Returns `cells` with formulas escaped, because students write names and online text. The cells
/// that the LMS reads back are unchanged: the grade, the comment, and `-` for a missing time.
fn escape_row(cells: &[String], sheet: &GradeSheet) -> Vec<String> {
    let mut cells = cells.to_vec();
    for (column, cell) in cells.iter_mut().enumerate() {
        if column != sheet.grade_column && Some(column) != sheet.comment_column && cell != "-" {
            *cell = escape_formulas(cell.lines().map(str::to_owned).collect()).join("\n");
        }
    }
    cells
}

fn format_grade(grade: f64, sheet: &GradeSheet) -> String {
    match (sheet.is_round_trip, sheet.has_decimal_comma) {
        (false, _) => Points::from(grade).to_string(),
        (true, false) => format!("{grade:.2}"),
        (true, true) => format!("{grade:.2}").replace('.', ","),
    }
}

/// Returns `feedback.zip`, and a notice that lists the students whom it does not reach. `pages` has
/// the feedback page of each student.
pub fn export_feedback(
    class: &GradedClass,
    pages: Vec<String>,
) -> Result<(Option<Vec<u8>>, Option<Notice>)> {
    let zip_path = class.directory.get_path("feedback.zip");
    let mut recipients_by_path: BTreeMap<String, Vec<_>> = BTreeMap::new();
    let mut unreached = Vec::new();
    for (grade, page) in class.gradebook.students.iter().zip(pages) {
        if !grade.has_submission() && grade.score().is_none() {
            continue;
        }
        let label = grade.student().format_label();
        match get_feedback_file(grade.identity(), &class.rosters) {
            Some(file) => {
                let contents =
                    package_page(page, file.format, grade).or_host_error("write", &zip_path)?;
                recipients_by_path
                    .entry(file.path)
                    .or_default()
                    .push((label, contents));
            }
            None => unreached.push(label),
        }
    }
    let mut files = Vec::new();
    for (path, mut recipients) in recipients_by_path {
        // One file reaches a whole team, so it must not reveal a decision about one member.
        if recipients
            .iter()
            .all(|(_, contents)| *contents == recipients[0].1)
        {
            files.push((path, recipients.swap_remove(0).1));
        } else {
            unreached.extend(recipients.into_iter().map(|(label, _)| label));
        }
    }
    let archive = (!files.is_empty()).then(|| create_zip(&files)).transpose();
    let notice = (!unreached.is_empty()).then_some(Notice::NoFeedbackFile(unreached));
    Ok((archive.or_host_error("write", &zip_path)?, notice))
}

/// Returns `page`, the feedback for `grade`, in `format`.
fn package_page(page: String, format: FeedbackFormat, grade: &StudentGrade) -> ZipResult<Vec<u8>> {
    Ok(match format {
        FeedbackFormat::Page => page.into_bytes(),
        FeedbackFormat::TeamPage => {
            render_feedback_page(grade, grade.identity().team.as_deref().unwrap_or_default())
                .into_bytes()
        }
        FeedbackFormat::RenamedPage => {
            format!("<!-- {} -->\n{page}", translate!("class-rename-page")).into_bytes()
        }
        FeedbackFormat::ZippedPage => {
            create_zip(&[("feedback.html".to_owned(), page.into_bytes())])?
        }
    })
}

/// Returns a zip archive of `files`, each a path and its contents.
fn create_zip(files: &[(String, Vec<u8>)]) -> ZipResult<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, contents) in files {
        archive.start_file(
            path,
            SimpleFileOptions::default().compression_level(Some(1)),
        )?;
        archive.write_all(contents)?;
    }
    Ok(archive.finish()?.into_inner())
}
