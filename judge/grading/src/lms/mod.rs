//! The learning management systems (LMSs) that submissions come from and grades go back to. Each
//! has one module, which implements [`Lms`].

mod blackboard;
mod brightspace;
mod canvas;
mod error;
mod file_names;
mod github;
mod grade_sheet;
mod gradescope;
mod moodle;
mod roster;
mod sheet;

pub use canvas::CanvasGradebook;
pub use error::RosterError;
pub use grade_sheet::{GradeSheet, GradeSheetRow, UploadContext};
pub use moodle::MoodleWorksheet;
pub use roster::{ResolvedRoster, Roster};
#[cfg(test)]
pub(crate) use sheet::tests::{create_seeded_config, generate_text};
pub use sheet::{Sheet, SheetError, SheetRow, parse_number};

use crate::identity::{Attempt, DownloadListing, KnownPeople, MatchedStudent, normalize_id};
use crate::late::{LateEvidence, UnknownLateness};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

/// What differs between LMSs. The default methods describe a download that was assembled by hand.
pub trait Lms {
    /// Returns the attempts in `listing`, if its names follow this LMS's scheme.
    fn split_download(&self, _listing: &DownloadListing<'_>) -> Option<LmsDownload> {
        None
    }

    /// Returns true if the ids in a download are database keys, which a school's roster lacks.
    fn has_internal_ids(&self) -> bool {
        false
    }

    /// Returns true if a student's id in the roster replaces the one in the download.
    fn prefers_roster_ids(&self) -> bool {
        false
    }

    /// Returns the lateness of `attempt` if it has no time, no late mark and no row in an export.
    fn get_default_lateness(&self, _attempt: &Attempt) -> LateEvidence {
        LateEvidence::Unknown(UnknownLateness::NoSubmissionTime)
    }

    /// Returns the students in `sheet`, each with its row, if `sheet` is this LMS's roster.
    fn parse_roster(&self, _sheet: &Sheet) -> Option<Vec<(SheetRow, RosterEntry)>> {
        None
    }

    /// Applies this LMS's own export in `rosters` to `students`, which adds ids, teams and lateness.
    fn match_students(
        &self,
        students: Vec<MatchedStudent>,
        _rosters: &Rosters,
    ) -> Vec<MatchedStudent> {
        students
    }

    /// Adds the review flags that depend on the whole class, after all rosters are applied.
    fn review_class(&self, _students: &mut [MatchedStudent]) {}

    /// Returns the name of the file in which grades are uploaded.
    fn get_grade_file_name(&self) -> Option<&'static str> {
        None
    }

    /// Returns that file with the LMS's current grades, or `None` if the class does not use this
    /// LMS. An error explains to the instructor why there can be no file.
    fn create_grade_sheet(
        &self,
        _context: &UploadContext<'_>,
    ) -> Result<Option<GradeSheet>, String> {
        Ok(None)
    }

    /// Returns the file in `feedback.zip` that reaches `student`, or `None` if no file can.
    /// `attempt` is their latest attempt in this LMS.
    fn get_feedback_file(
        &self,
        student: &MatchedStudent,
        _attempt: Option<&Attempt>,
        _rosters: &Rosters,
    ) -> Option<FeedbackFile> {
        Some(FeedbackFile {
            path: format!("{}.html", student.student.slug),
            format: FeedbackFormat::Page,
        })
    }
}

/// The origin of a download.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum LmsKind {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
    #[serde(rename = "github_classroom")]
    GitHub,
    /// Assembled by hand.
    #[default]
    #[serde(rename = "by_hand")]
    Manual,
}

struct ManualDownload;

impl Lms for ManualDownload {
    fn prefers_roster_ids(&self) -> bool {
        true
    }
}

impl LmsKind {
    /// Every LMS, from the most specific naming scheme to the least specific.
    pub const ALL: [LmsKind; 6] = [
        LmsKind::Gradescope,
        LmsKind::Moodle,
        LmsKind::Blackboard,
        LmsKind::Brightspace,
        LmsKind::Canvas,
        LmsKind::GitHub,
    ];

    pub fn get_lms(self) -> &'static dyn Lms {
        match self {
            LmsKind::Canvas => &canvas::Canvas,
            LmsKind::Moodle => &moodle::Moodle,
            LmsKind::Blackboard => &blackboard::Blackboard,
            LmsKind::Brightspace => &brightspace::Brightspace,
            LmsKind::Gradescope => &gradescope::Gradescope,
            LmsKind::GitHub => &github::GitHubClassroom,
            LmsKind::Manual => &ManualDownload,
        }
    }
}

/// The attempts that an [`Lms`] found in a download.
#[derive(Default)]
pub struct LmsDownload {
    pub attempts: Vec<Attempt>,
    /// The paths of files that the LMS added, such as receipts.
    pub metadata_paths: Vec<String>,
}

/// What an LMS's export states about the time of a submission.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lateness {
    OnTime,
    /// Late by `seconds`, if the duration could be read.
    Late {
        seconds: Option<u64>,
    },
    /// `status` is not understood, or does not describe a submission.
    Unknown {
        status: String,
    },
}

/// A file in `feedback.zip`.
pub struct FeedbackFile {
    pub path: String,
    pub format: FeedbackFormat,
}

/// How a feedback page is packaged, which depends on how the LMS delivers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FeedbackFormat {
    Page,
    /// A page that every member of the student's team receives.
    TeamPage,
    /// A page that arrives under the name of a source file, so it must explain how to open it.
    RenamedPage,
    /// A page that arrives under the name of a zip archive, so it must be inside one.
    ZippedPage,
}

/// Returns the file in `feedback.zip` that reaches `student`, or `None` if their LMS accepts none.
pub fn get_feedback_file(student: &MatchedStudent, rosters: &Rosters) -> Option<FeedbackFile> {
    let attempts = student.attempts.iter().map(|imported| &imported.attempt);
    let attempt = attempts
        .rev()
        .find(|attempt| attempt.lms != LmsKind::Manual);
    let kind = match attempt {
        Some(attempt) => attempt.lms,
        None if rosters.moodle.is_some() => LmsKind::Moodle,
        None => LmsKind::Manual,
    };
    kind.get_lms().get_feedback_file(student, attempt, rosters)
}

/// The lists of students that the instructor gave.
#[derive(Default)]
pub struct Rosters {
    pub roster: Option<Roster>,
    /// The students of `roster`, once the downloads have determined its id column.
    pub resolved_roster: Option<ResolvedRoster>,
    pub canvas: Option<CanvasGradebook>,
    pub moodle: Option<MoodleWorksheet>,
}

impl Rosters {
    pub fn collect_known_people(&self) -> KnownPeople {
        let mut known = KnownPeople::default();
        self.roster
            .iter()
            .for_each(|roster| roster.add_known_people(&mut known));
        let canvas = self.canvas.iter().flat_map(|gradebook| &gradebook.entries);
        let participants = self
            .moodle
            .iter()
            .flat_map(|worksheet| &worksheet.participants);
        for entry in canvas.chain(participants.map(|participant| &participant.entry)) {
            entry.add_to(&mut known);
        }
        known
    }
}

/// One student in a roster, a gradebook export or a worksheet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RosterEntry {
    pub id: String,
    pub name: String,
    pub section: String,
    /// Other identifiers in the same row, such as a student number or a user name.
    pub other_ids: Vec<String>,
}

impl RosterEntry {
    fn add_to(&self, known: &mut KnownPeople) {
        known.add(&self.id, &self.name);
        self.other_ids.iter().for_each(|id| known.add(id, ""));
    }
}

/// Rejects a missing, rounded or duplicate id in `rows`, which could give a grade to the wrong person.
fn validate_ids<'a>(
    rows: impl Iterator<Item = (&'a SheetRow, &'a RosterEntry)>,
) -> Result<(), RosterError> {
    let mut seen_ids = HashSet::new();
    for (row, entry) in rows {
        let (row, id) = (row.number, entry.id.clone());
        if id.is_empty() {
            return Err(RosterError::NoId { row });
        } else if id.contains("E+") && parse_number(&id).is_some() {
            return Err(RosterError::RoundedId { row, id });
        } else if !seen_ids.insert(normalize_id(&id)) {
            return Err(RosterError::DuplicateId { row, id });
        }
    }
    Ok(())
}
