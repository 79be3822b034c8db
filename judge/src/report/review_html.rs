//! The instructor's page of one student: their files, results, history and `judge decide` commands.
//!
//! It names other students and host paths, so it is never part of the feedback.

use super::class_html::list_badges;
use super::view::{AttemptFiles, SubmissionView, translate_id};
use askama::Template;
use judge_core::text::escape_control_characters;
use judge_grading::{Gradebook, ScoreChange, StudentGrade};

/// The directory of these pages, in the output directory.
pub const REVIEW_DIRECTORY: &str = "review";

#[derive(Template)]
#[template(path = "review.html")]
pub struct ReviewPage<'a> {
    pub gradebook: &'a Gradebook,
    pub grade: &'a StudentGrade,
    /// Every change of this student's score, oldest first.
    pub history: &'a [&'a ScoreChange],
    /// The files of each attempt, those that count first.
    pub attempts: Vec<AttemptFiles>,
}

/// Returns the path of the page of the student with `slug`, relative to the output directory.
pub fn get_page_path(slug: &str) -> String {
    format!("{REVIEW_DIRECTORY}/{slug}.html")
}

impl ReviewPage<'_> {
    /// Returns the `judge decide` command for `assignment`, which is `KEY=VALUE`.
    fn format_command(&self, assignment: &str) -> String {
        let header = &self.gradebook.header;
        header.format_decide_command(Some(&self.grade.decided.key), assignment)
    }

    /// Returns the purpose and the command of each decision that applies to this student.
    fn list_commands(&self) -> Vec<(String, String)> {
        let mut commands = Vec::new();
        let assessment = &self.grade.assessment;
        if assessment.lenient_score > assessment.judged_score {
            let command = self.gradebook.suggest_leniency_command(self.grade);
            commands.extend(command.map(|command| ("Grant the lenient score".to_owned(), command)));
        }
        for part in &self.gradebook.header.manual_parts {
            let purpose = format!(
                "Mark {}, out of {}",
                escape_control_characters(&part.name),
                part.points
            );
            commands.push((
                purpose,
                self.format_command(&format!("marks.{}=POINTS", part.name)),
            ));
        }
        for (purpose, assignment) in [
            ("Set the final score", "score=POINTS"),
            ("Add or deduct points", "adjust=POINTS"),
            ("Set the number of late days", "days_late=DAYS"),
            ("Judge another file of this submission", "entry=FILE"),
            ("Judge a file of yours instead", "submission=FILE"),
            ("Write a comment for the student", "comment=TEXT"),
        ] {
            commands.push((purpose.to_owned(), self.format_command(assignment)));
        }
        commands
    }

    /// Returns the escaped key and value of each decision about this student.
    fn list_decisions(&self) -> Vec<String> {
        let assignments = self.grade.decision().assignments().iter();
        assignments
            .map(|(key, value)| escape_control_characters(&format!("{key}: {value}")))
            .collect()
    }
}
