//! Canvas: its downloads, its gradebook export and import, and "Re-Upload Submissions".

mod download;
mod gradebook;

pub use gradebook::CanvasGradebook;

use super::grade_sheet::{DEFAULT_ASSIGNMENT, GradeSheet, GradeSheetRow, UploadContext};
use super::{FeedbackFile, FeedbackFormat, Lms, LmsDownload, LmsKind, Rosters};
use crate::identity::{
    Attempt, DownloadListing, MatchedStudent, are_names_compatible, is_team_name, match_roster,
};
use crate::late::{LateEvidence, UnknownLateness};
use crate::{ReviewFlag, RosterKind};
use judge_core::files::get_extension;
use judge_core::score::Points;
use judge_runner::archive::is_archive;
use std::collections::HashMap;

/// Extensions of files that a student would not open in a text editor, apart from archives.
const BINARY_EXTENSIONS: [&str; 13] = [
    "pdf", "doc", "docx", "odt", "ppt", "pptx", "xls", "xlsx", "png", "jpg", "jpeg", "jar", "exe",
];

pub struct Canvas;

impl Lms for Canvas {
    fn split_download(&self, listing: &DownloadListing<'_>) -> Option<LmsDownload> {
        Some(LmsDownload {
            attempts: download::split_download(listing)?,
            metadata_paths: Vec::new(),
        })
    }

    fn has_internal_ids(&self) -> bool {
        true
    }

    /// Canvas marks the late files of an assignment, but not those of a quiz.
    fn get_default_lateness(&self, attempt: &Attempt) -> LateEvidence {
        match is_quiz(attempt) {
            true => LateEvidence::Unknown(UnknownLateness::NoSubmissionTime),
            false => LateEvidence::OnTime,
        }
    }

    fn match_students(
        &self,
        mut students: Vec<MatchedStudent>,
        rosters: &Rosters,
    ) -> Vec<MatchedStudent> {
        let mut own_students = Vec::from_iter(
            students
                .iter_mut()
                .filter(|student| student.lms == Some(LmsKind::Canvas) && !student.is_anonymous()),
        );
        mark_groups(&mut own_students, rosters.canvas.as_ref());
        for student in own_students {
            if !student
                .review_flags
                .iter()
                .any(|flag| matches!(flag, ReviewFlag::CanvasId { .. }))
            {
                student
                    .roster_ids
                    .insert(RosterKind::Canvas, student.student.id.clone());
            }
        }
        match &rosters.canvas {
            Some(gradebook) => match_roster(students, RosterKind::Canvas, &gradebook.entries),
            None => students,
        }
    }

    /// A download has one member of each group, and no export lists the others. A grade that is
    /// imported for any member goes to the whole group, so students without files must get no row.
    fn review_class(&self, students: &mut [MatchedStudent]) {
        if students
            .iter()
            .any(|student| student.lms == Some(LmsKind::Canvas) && student.team.is_some())
        {
            for student in students
                .iter_mut()
                .filter(|student| student.attempts.is_empty())
            {
                student.roster_ids.remove(&RosterKind::Canvas);
                student.review_flags.push(ReviewFlag::PossibleGroupMember);
            }
        }
    }

    fn get_grade_file_name(&self) -> Option<&'static str> {
        Some("canvas.csv")
    }

    /// Canvas matches rows by `ID`, and would create an assignment for any additional column.
    fn create_grade_sheet(
        &self,
        context: &UploadContext<'_>,
    ) -> Result<Option<GradeSheet>, String> {
        if context
            .students
            .iter()
            .any(|student| student.is_anonymous())
        {
            let cause = "the assignment is anonymous, and Canvas imports only user ids. Enter the scores in SpeedGrader";
            return Err(cause.to_owned());
        }
        if context.index_students(RosterKind::Canvas).is_empty() {
            return Ok(None);
        }
        let gradebook = context.rosters.canvas.as_ref();
        // `Points Possible` applies only to an assignment that the import creates.
        let (assignment, max_grade) = match (
            gradebook,
            context.assignment,
            context.assignment_points,
        ) {
            (Some(gradebook), ..) => (&*gradebook.assignment, gradebook.max_grade),
            (None, Some(_), None) => {
                let cause = "the points of the --assignment are unknown. Give --assignment-points or --canvas-gradebook";
                return Err(cause.to_owned());
            }
            (None, name, points) => (
                name.unwrap_or(DEFAULT_ASSIGNMENT),
                points.unwrap_or(context.max_score),
            ),
        };
        let header = ["Student", "ID", "Section", assignment].map(String::from);
        let points_row = [
            "Points Possible",
            "",
            "",
            &Points::from(max_grade).to_string(),
        ]
        .map(String::from);
        let mut sheet = GradeSheet::new(RosterKind::Canvas, header.into(), max_grade);
        sheet.header_rows.push(points_row.into());
        for (
            index,
            MatchedStudent {
                student,
                roster_ids,
                ..
            },
        ) in context.students.iter().enumerate()
        {
            let Some(id) = roster_ids.get(&RosterKind::Canvas) else {
                continue;
            };
            let grade = gradebook
                .and_then(|gradebook| gradebook.grades.get(id))
                .cloned();
            sheet.rows.push(GradeSheetRow {
                student_index: Some(index),
                lms_id: id.clone(),
                cells: vec![
                    student.name.clone(),
                    id.clone(),
                    student.section.clone(),
                    grade.unwrap_or_default(),
                ],
            });
        }
        Ok(Some(sheet))
    }

    /// A re-uploaded file must name one of the student's attachments, and the student receives it
    /// under that attachment's name. A quiz, a text entry and a link have no such attachment.
    fn get_feedback_file(
        &self,
        student: &MatchedStudent,
        attempt: Option<&Attempt>,
        _: &Rosters,
    ) -> Option<FeedbackFile> {
        let attempt = attempt?;
        let owner = match attempt.is_anonymous() {
            true => format!("anon_{}", attempt.id),
            // Canvas takes the first two numbers for the user and the attachment.
            false => format!(
                "{}_{}",
                attempt
                    .name
                    .replace(|character: char| !character.is_alphabetic(), ""),
                student.roster_ids.get(&RosterKind::Canvas)?
            ),
        };
        let attachments = attempt.files.iter().filter_map(|file| {
            let mut names = file.origin.split('/');
            let (attachment_id, file_name) =
                names.find_map(|name| download::parse_attachment(name, &attempt.id))?;
            Some((attachment_id, select_feedback_format(&file_name)?))
        });
        let (attachment_id, format) =
            attachments.max_by_key(|(_, format)| *format != FeedbackFormat::RenamedPage)?;
        let extension = if format == FeedbackFormat::ZippedPage {
            "zip"
        } else {
            "html"
        };
        Some(FeedbackFile {
            path: format!("{owner}_{attachment_id}_feedback.{extension}"),
            format,
        })
    }
}

fn is_quiz(attempt: &Attempt) -> bool {
    let mut names = attempt.get_first_origin().unwrap_or_default().split('/');
    names.any(|name| download::parse_quiz_name(name).is_some())
}

/// Sets the team of each of `students` whose files are named after a group. With a `gradebook`,
/// those are files that do not have the name of their user.
fn mark_groups(students: &mut [&mut MatchedStudent], gradebook: Option<&CanvasGradebook>) {
    let entries = gradebook
        .into_iter()
        .flat_map(|gradebook| &gradebook.entries);
    let listed_names: HashMap<_, _> = entries.map(|entry| (&entry.id, &entry.name)).collect();
    let has_other_name = Vec::from_iter(students.iter().map(|student| {
        let listed_name = listed_names.get(&student.student.id)?;
        // A quiz has no groups, and its file names lose all letters that are not ASCII.
        Some(
            !is_quiz(&student.attempts.first()?.attempt)
                && !are_names_compatible(&student.student.name, listed_name),
        )
    }));
    // A single different name can be that of a student who was renamed.
    let are_groups = has_other_name
        .iter()
        .filter(|other| **other == Some(true))
        .count()
        * 2
        > students.len();
    for (student, has_other_name) in students.iter_mut().zip(has_other_name) {
        let name = &student.student.name;
        if has_other_name.unwrap_or(true) && (are_groups || is_team_name(name)) {
            student.team = Some(name.clone());
        }
    }
}

/// Returns the form in which a page is readable under the name `file_name`, if there is one.
fn select_feedback_format(file_name: &str) -> Option<FeedbackFormat> {
    match &*get_extension(file_name) {
        "html" | "htm" => Some(FeedbackFormat::Page),
        "zip" => Some(FeedbackFormat::ZippedPage),
        extension if is_archive(file_name) || BINARY_EXTENSIONS.contains(&extension) => None,
        _ => Some(FeedbackFormat::RenamedPage),
    }
}
