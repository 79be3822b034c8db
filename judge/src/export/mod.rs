//! Writes the reports and exports of a graded class into its output directory.

mod lms;
mod review;

use crate::report::review_html::REVIEW_DIRECTORY;
use crate::report::{class_html, class_json, feedback_html, gradebook};
use judge_core::error::Result;
use judge_core::text::translate;
use judge_grading::decisions::DECISIONS_FILE;
use judge_grading::pipeline::GradedClass;
use judge_grading::store::{FEEDBACK_DIRECTORY, INDEX_FILE, RESULTS_FILE};
use judge_grading::{ExportFile, StudentGrade, map_parallel};

const HISTORY_FILE: &str = "score-history.csv";
const MARKS_TEMPLATE_FILE: &str = "marks-template.csv";

/// Writes every derived file of `class`. Returns the names of those that an instructor opens.
pub fn export_class(class: &mut GradedClass) -> Result<Vec<&'static str>> {
    // These come first, because comparing with the LMS's current grades adds review flags.
    let grade_files = lms::export_grades(class);
    let (directory, students) = (&class.directory, &class.gradebook.students);
    let pages = map_parallel(class.job_count, students.len(), |index| {
        let page =
            render_feedback_page(&students[index], &students[index].student().format_label());
        directory.write(get_feedback_path(&students[index]), page.as_bytes())?;
        Ok(page)
    })?;
    let (feedback_zip, feedback_notice) = lms::export_feedback(class, pages)?;
    class.notices.extend(feedback_notice);
    let mut files = vec![ExportFile {
        name: "gradebook.csv",
        contents: Some(gradebook::render(&class.gradebook)),
    }];
    files.extend(grade_files);
    files.push(ExportFile {
        name: "feedback.zip",
        contents: feedback_zip,
    });
    class
        .ledger
        .write_files(directory, &files, &mut class.notices)?;
    directory.write(
        HISTORY_FILE,
        &gradebook::render_history(&class.history.changes),
    )?;
    review::write_review_pages(class)?;
    directory.write(
        RESULTS_FILE,
        class_json::render(&class.gradebook).as_bytes(),
    )?;
    let slugs = students
        .iter()
        .map(|grade| &*grade.student().slug)
        .collect();
    directory.remove_other_students(&slugs, &[FEEDBACK_DIRECTORY, REVIEW_DIRECTORY]);

    let mut names = vec![INDEX_FILE];
    names.extend(
        files
            .iter()
            .filter(|file| file.contents.is_some())
            .map(|file| file.name),
    );
    if let Some(template) = gradebook::render_marks_template(&class.gradebook) {
        // An assistant may be editing the file in this directory.
        class
            .ledger
            .write_unless_edited(directory, MARKS_TEMPLATE_FILE, &template)?;
        names.push(MARKS_TEMPLATE_FILE);
    }
    names.extend([DECISIONS_FILE, HISTORY_FILE]);
    let report = class_html::render(class, &names[1..]);
    class.directory.write(INDEX_FILE, report.as_bytes())?;
    Ok(names)
}

/// Returns the path of the student's feedback page, relative to the output directory.
pub fn get_feedback_path(grade: &StudentGrade) -> String {
    format!("{FEEDBACK_DIRECTORY}/{}.html", grade.student().slug)
}

fn render_feedback_page(grade: &StudentGrade, title: &str) -> String {
    feedback_html::render(
        title,
        grade.get_result().filter(|_| !grade.is_result_hidden()),
        Some(&explain_missing_score(grade)),
        Some(&grade.assessment.final_score),
    )
}

/// Returns the reason that a student reads if they have no score.
fn explain_missing_score(grade: &StudentGrade) -> String {
    match grade.format_flags_for_student() {
        Some(reason) => reason,
        None if grade.is_absent() => translate!("class-no-submission"),
        None => translate!("class-awaiting-review"),
    }
}
