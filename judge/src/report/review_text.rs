//! The terminal's lists of the students and files that the instructor should review.

use super::first_error::group_by_first_error;
use super::style::format_score;
use judge_grading::{Gradebook, StudentGrade, format_names};
use std::collections::HashMap;

const MAX_LISTED_ITEMS: usize = 20;
/// This many students with the same review flags are listed as one item.
const MIN_GROUPED_STUDENTS: usize = 4;

/// A student or file that the instructor should review, with the commands that would resolve it.
pub struct ReviewItem {
    subject: String,
    reason: String,
    commands: Vec<String>,
}

/// Returns the flagged students and the unassigned files of `gradebook`.
pub fn list_review_items(gradebook: &Gradebook) -> Vec<ReviewItem> {
    let files = gradebook
        .header
        .unassigned_files
        .iter()
        .map(|file| ReviewItem {
            subject: file.file.clone(),
            reason: file.reason.clone(),
            commands: vec![gradebook.suggest_ignore_command(file)],
        });
    // The list is truncated, so unassigned files, which may be lost grades, precede scored students.
    let (withheld, scored): (Vec<_>, Vec<_>) = gradebook
        .list_flagged()
        .into_iter()
        .partition(|grade| grade.score().is_none());
    let [withheld, scored] = [withheld, scored].map(|grades| list_flag_items(gradebook, &grades));
    withheld.into_iter().chain(files).chain(scored).collect()
}

/// Returns an item for each of `grades`, but only one for many students with the same flags.
fn list_flag_items(gradebook: &Gradebook, grades: &[&StudentGrade]) -> Vec<ReviewItem> {
    let reasons = Vec::from_iter(
        grades
            .iter()
            .map(|grade| grade.format_flags().unwrap_or_default()),
    );
    let mut labels_by_reason: HashMap<&String, Vec<String>> = HashMap::new();
    for (grade, reason) in grades.iter().zip(&reasons) {
        labels_by_reason
            .entry(reason)
            .or_default()
            .push(grade.student().format_label());
    }
    let mut items = Vec::new();
    for (grade, reason) in grades.iter().zip(&reasons) {
        let (subject, commands) = match labels_by_reason.get(reason) {
            Some(labels) if labels.len() < MIN_GROUPED_STUDENTS => (
                grade.student().format_label(),
                gradebook.suggest_commands(grade),
            ),
            Some(labels) => {
                let assignments = grade.suggest_assignments().into_iter();
                let commands = assignments.map(|assignment| {
                    gradebook
                        .header
                        .format_decide_command(Some("STUDENT"), &assignment)
                });
                let item = (format_names(labels), commands.collect());
                labels_by_reason.remove(reason);
                item
            }
            None => continue,
        };
        items.push(ReviewItem {
            subject,
            reason: reason.clone(),
            commands,
        });
    }
    items
}

/// Returns the students of `gradebook` whose lenient score exceeds their judged score.
pub fn list_format_error_items(gradebook: &Gradebook) -> Vec<ReviewItem> {
    let items = gradebook
        .list_with_format_errors()
        .into_iter()
        .map(|grade| ReviewItem {
            subject: grade.student().format_label(),
            reason: describe_format_errors(grade),
            commands: Vec::from_iter(gradebook.suggest_leniency_command(grade)),
        });
    items.collect()
}

/// Returns the students of `gradebook` who pass no non-trivial case, grouped by their first error.
pub fn list_first_error_items(gradebook: &Gradebook) -> Vec<ReviewItem> {
    let groups = group_by_first_error(gradebook).into_iter();
    let items = groups.map(|(error, grades)| {
        let labels = Vec::from_iter(grades.iter().map(|grade| grade.student().format_label()));
        ReviewItem {
            subject: format_names(&labels),
            reason: error,
            commands: Vec::new(),
        }
    });
    items.collect()
}

/// Formats `items` as a section under `title`. The commands of one item are alternatives.
pub fn format_items(title: &str, items: &[ReviewItem]) -> String {
    if items.is_empty() {
        return String::new();
    }
    let mut text = format!("\n{title}:\n");
    for ReviewItem {
        subject,
        reason,
        commands,
    } in items.iter().take(MAX_LISTED_ITEMS)
    {
        text += &format!("- {subject}: {reason}\n");
        for (index, command) in commands.iter().enumerate() {
            text += &format!(
                "  {}{command}\n",
                if index == 0 { "run: " } else { "or:  " }
            );
        }
    }
    if items.len() > MAX_LISTED_ITEMS {
        text += &format!(
            "- and {} more, in index.html\n",
            items.len() - MAX_LISTED_ITEMS
        );
    }
    text
}

/// Returns the judged and lenient scores of `grade`, and the format errors that separate them.
fn describe_format_errors(grade: &StudentGrade) -> String {
    let max_score = grade
        .get_result()
        .map_or(grade.max_score(), |result| result.max_score());
    let remark = match grade.get_granted_leniency() {
        Some(share) => format!(" ({share} granted)"),
        None => String::new(),
    };
    format!(
        "{}, but {} with this tolerated: {}{remark}",
        format_score(grade.assessment.judged_score, max_score),
        format_score(grade.assessment.lenient_score, max_score),
        grade.list_format_errors().join("; "),
    )
}
