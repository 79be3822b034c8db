//! The reasons for listing a student under "Needs review", their effect on the score, and the
//! decisions that resolve them.

use crate::decisions::{Decision, StaleDecision};
use crate::late::UnknownLateness;
use crate::lms::LmsKind;
use judge_core::result::SetupIssue;
use judge_core::score::Points;
use judge_core::text::{format_count, translate};
use judge_runner::archive::UnopenedFile;
use judge_runner::selection::CandidateOutcome;
use judge_runner::submission::format_name_list;

/// The number of candidates for which a command is suggested.
const MAX_SUGGESTED_ENTRIES: usize = 4;
const SET_SCORE: &str = "score=POINTS";
const REPLACE_FILES: &str = "submission=FILE";
const MARK_REVIEWED: &str = "reviewed=true";

/// One of the lists of students that an instructor can give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum RosterKind {
    #[error("the roster")]
    Roster,
    #[error("Canvas's gradebook")]
    Canvas,
    #[error("the Moodle worksheet")]
    Moodle,
}

impl RosterKind {
    /// Returns the LMS whose user ids the list has.
    pub fn get_lms_kind(self) -> Option<LmsKind> {
        match self {
            RosterKind::Roster => None,
            RosterKind::Canvas => Some(LmsKind::Canvas),
            RosterKind::Moodle => Some(LmsKind::Moodle),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReviewFlag {
    // Whose files these are.
    #[error(
        "files with one id have different names or sections: {}",
        format_name_list(files)
    )]
    SharedId { files: Vec<String> },
    #[error(
        "it contains the programs of several ids ({}). If it is a class, give it to `grade` by itself",
        format_name_list(ids)
    )]
    SeveralStudents { ids: Vec<String> },
    /// Applies only if the submission turns out to have several programs.
    #[error(
        "the whole download was read as one submission, but it has several programs. If it is a class, give --roster or rename its directory"
    )]
    SingleSubmission,
    #[error(
        "the order of the attempts is unknown, because these times could not be read: {}",
        format_name_list(times)
    )]
    UnknownAttemptOrder { times: Vec<String> },
    #[error(
        "may be a member of a group, whose grade the LMS gives to all members. A row for this student would overwrite it, so none is exported"
    )]
    PossibleGroupMember,
    #[error("the name on the file is one student's, but the id is that of {owner}")]
    OthersId { owner: String },
    #[error("the id could also be {}", format_name_list(ids))]
    OtherIds { ids: Vec<String> },
    #[error(
        "the user id could also be {other}, so canvas.csv has no row. --canvas-gradebook resolves it"
    )]
    CanvasId { other: String },
    #[error(
        "the file has the id {typed}, which is not on the roster, so it was matched by its name"
    )]
    MistypedId { typed: String },
    #[error("its name has no id, unlike the others")]
    NoId,
    #[error("this may be the same student as {}", format_name_list(others))]
    Namesake { others: Vec<String> },
    #[error("not in {list}{}", if *list == RosterKind::Moodle { ", as a participant or as a group" } else { "" })]
    NotListed { list: RosterKind },
    #[error("several submissions are this participant's, so moodle.csv has none of them")]
    SeveralRows,
    #[error("{list} has the grade {grade}, which this directory did not export, so it is kept")]
    KeptGrade { list: RosterKind, grade: String },

    // What was judged.
    #[error("{cause}")]
    NoProgram { cause: String },
    #[error("{part}: {cause}")]
    MissingPart { part: String, cause: String },
    #[error("{}{}", part.as_ref().map_or(String::new(), |part| format!("{part}: ")), describe_candidates(candidates))]
    AmbiguousProgram {
        part: Option<String>,
        candidates: Vec<CandidateOutcome>,
    },
    #[error("{0}")]
    Unopened(UnopenedFile),
    #[error("{cause}")]
    JudgeFailed { cause: String },
    #[error("{}", translate!("class-missing-modules", modules = format_name_list(modules)))]
    MissingModules { modules: Vec<String> },
    #[error("{}", .0.describe())]
    SetupIssue(SetupIssue),
    #[error(
        "no program passes a non-trivial case with your {}, so the error may be there",
        format_name_list(files)
    )]
    UnprovenCode { files: Vec<String> },
    #[error(
        "the stored copy of {} is missing or damaged. Give `grade` the download again",
        format_name_list(files)
    )]
    DamagedFiles { files: Vec<String> },
    #[error(
        "out of date: it was judged on other cases, and cannot be judged again without its files"
    )]
    OutOfDate,
    #[error("near the time limit on {}, so another machine could give another verdict", format_count(*case_count, "case"))]
    NearLimit { case_count: usize },
    #[error(
        "it passes the suite, but fails the extra case {board} ({failure}){}", command.as_ref().map_or(String::new(), |command| format!(". To add that for everyone: {command}"))
    )]
    ExtraCaseFailure {
        board: String,
        failure: String,
        /// The `judge cases add` command, if a case file has the same rules.
        command: Option<String>,
    },

    // What was decided.
    #[error("the decision `{}: {}`{} was made about another attempt", .0.key, .0.value, if .0.is_from_sheet { " in a marks sheet" } else { "" })]
    StaleDecision(StaleDecision),
    #[error("`attempt` is {number}, but the student has {}", format_count(*attempt_count, "attempt"))]
    NoSuchAttempt { number: usize, attempt_count: usize },
    #[error("the lateness is unknown: {0}")]
    UnknownLateness(UnknownLateness),
    #[error("the manual part {part} has no mark")]
    MissingMark { part: String },
    #[error("there is a mark, but no submission")]
    MarksWithoutSubmission,
    #[error("the {} is {points}, above the maximum of {max_points}", part.as_ref().map_or("score".to_owned(), |part| format!("mark for {part}")))]
    AboveMaximum {
        /// The manual part whose mark is too high, or `None` for the total.
        part: Option<String>,
        points: Points,
        max_points: Points,
    },
}

/// What a review flag does to the judged score until it is resolved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FlagEffect {
    /// None by itself. There may be no score for the same cause.
    None,
    /// The correct program may be another one, or the failure may not be the student's.
    WithholdsUnlessFullMarks,
    Withholds,
    /// The files may be someone else's, so the student sees no result either.
    HidesResult,
}

fn describe_candidates(candidates: &[CandidateOutcome]) -> String {
    let programs = format_name_list(&Vec::from_iter(
        candidates.iter().map(CandidateOutcome::to_string),
    ));
    match candidates {
        [_] => translate!("class-uncertain-program", program = programs),
        _ => translate!("class-ambiguous-candidates", programs = programs),
    }
}

impl ReviewFlag {
    pub fn get_effect(&self) -> FlagEffect {
        use ReviewFlag::*;
        match self {
            SharedId { .. } | SeveralStudents { .. } | SingleSubmission | OthersId { .. } => {
                FlagEffect::HidesResult
            }
            NoProgram { .. }
            | MissingPart { .. }
            | AmbiguousProgram { .. }
            | MissingModules { .. }
            | UnknownAttemptOrder { .. }
            | NoSuchAttempt { .. } => FlagEffect::Withholds,
            StaleDecision(decision) if decision.withholds_score => FlagEffect::Withholds,
            Unopened(_) | UnprovenCode { .. } | SetupIssue(_) => {
                FlagEffect::WithholdsUnlessFullMarks
            }
            _ => FlagEffect::None,
        }
    }

    /// Returns true if the flag explains a missing result and names no other student.
    pub fn is_visible_to_student(&self) -> bool {
        use ReviewFlag::*;
        matches!(
            self,
            NoProgram { .. }
                | MissingPart { .. }
                | MissingModules { .. }
                | AmbiguousProgram { .. }
                | Unopened(_)
        )
    }

    /// Returns true if the flag explains why no program was judged, so that `reviewed` accepts a
    /// program score of 0.
    pub fn is_about_absent_result(&self) -> bool {
        use ReviewFlag::*;
        matches!(
            self,
            NoProgram { .. } | MissingModules { .. } | MarksWithoutSubmission
        )
    }

    /// Returns true if `decision` resolves the flag. `has_result` is true if a program was judged.
    pub fn is_resolved_by(&self, decision: &Decision, has_result: bool) -> bool {
        use ReviewFlag::*;
        let names_files = decision.entry.is_some() || decision.submission.is_some();
        match self {
            // These keep a grade from the LMS, or are about something that no decision changes.
            CanvasId { .. } | SeveralRows | DamagedFiles { .. } => false,
            PossibleGroupMember => decision.reviewed == Some(true),
            NotListed { list } if *list != RosterKind::Roster => false,
            _ if decision.score.is_some() => true,
            SharedId { .. } | SeveralStudents { .. } | SingleSubmission | OthersId { .. } => {
                names_files
            }
            UnknownAttemptOrder { .. } => decision.attempt.is_some(),
            Unopened(_) => names_files && has_result,
            OtherIds { .. } | MistypedId { .. } | NoId | Namesake { .. } | NotListed { .. } => {
                // A marks sheet can set these keys without anyone having seen the flag.
                let is_from_sheet = |key: &String| {
                    key.starts_with("marks.") || key == "comment" || key == "days_late"
                };
                !decision.assignments().keys().all(is_from_sheet)
            }
            NearLimit { .. }
            | ExtraCaseFailure { .. }
            | SetupIssue(_)
            | UnprovenCode { .. }
            | MissingPart { .. } => decision.reviewed == Some(true),
            _ if self.is_about_absent_result() => decision.reviewed == Some(true),
            _ => false,
        }
    }

    /// Returns alternative arguments of `judge decide`, any one of which resolves the flag. A word in
    /// capitals stands for a value that the instructor chooses. `entry` is the judged program.
    pub fn suggest_assignments(&self, entry: Option<&str>) -> Vec<String> {
        use ReviewFlag::*;
        let fixed: &[&str] = match self {
            AmbiguousProgram { candidates, .. } => {
                let candidates = candidates.iter().take(MAX_SUGGESTED_ENTRIES);
                return candidates
                    .map(|candidate| format!("entry={}", candidate.entry))
                    .collect();
            }
            SharedId { .. }
            | SeveralStudents { .. }
            | SingleSubmission
            | OthersId { .. }
            | Unopened(_) => {
                let confirmation =
                    entry.map_or(SET_SCORE.to_owned(), |entry| format!("entry={entry}"));
                return vec![confirmation, REPLACE_FILES.to_owned()];
            }
            StaleDecision(decision) if decision.is_from_sheet => {
                let placeholder = if decision.key == "days_late" {
                    "DAYS"
                } else {
                    "POINTS"
                };
                return vec![
                    format!("{}={placeholder}", decision.key),
                    format!("{}={}", decision.key, decision.value),
                ];
            }
            StaleDecision(decision) => {
                return vec![
                    format!("{}=", decision.key),
                    format!("{}={}", decision.key, decision.value),
                ];
            }
            MissingMark { part } => return vec![format!("marks.{part}=POINTS")],
            AboveMaximum {
                part,
                points,
                max_points,
            } => {
                // A typo is likelier than extra credit, so its correction comes first.
                let correction = part
                    .as_ref()
                    .map_or(SET_SCORE.to_owned(), |part| format!("marks.{part}=POINTS"));
                let excess = Points::from(points.value() - max_points.value());
                return vec![correction, format!("extra_credit={excess}")];
            }
            NoProgram { .. } | MarksWithoutSubmission => &[REPLACE_FILES, SET_SCORE, MARK_REVIEWED],
            OutOfDate => &[REPLACE_FILES, SET_SCORE],
            MissingPart { .. } => &[MARK_REVIEWED, REPLACE_FILES],
            SetupIssue(_) | UnprovenCode { .. } => &[MARK_REVIEWED, SET_SCORE],
            MissingModules { .. } => &[SET_SCORE, MARK_REVIEWED],
            KeptGrade { .. } => &[SET_SCORE],
            UnknownAttemptOrder { .. }
            | UnknownLateness(crate::late::UnknownLateness::DecidedForLatest) => {
                &["attempt=NUMBER"]
            }
            PossibleGroupMember => &[],
            NoSuchAttempt { .. } => &["attempt=latest"],
            UnknownLateness(_) => &["late=false", "days_late=DAYS"],
            Namesake { .. }
            | NotListed {
                list: RosterKind::Roster,
            } => &[MARK_REVIEWED, "exclude=true"],
            OtherIds { .. } | MistypedId { .. } | NoId | NearLimit { .. } => &[MARK_REVIEWED],
            CanvasId { .. }
            | SeveralRows
            | NotListed { .. }
            | JudgeFailed { .. }
            | DamagedFiles { .. }
            | ExtraCaseFailure { .. } => &[],
        };
        fixed
            .iter()
            .map(|&assignment| assignment.to_owned())
            .collect()
    }
}
