//! The notices for the instructor that a run prints after the grades.

use judge_core::text::{escape_control_characters, format_count};
use std::path::{Path, PathBuf};

/// The number of names in a list, beyond which only their count is shown.
const MAX_LISTED_NAMES: usize = 20;

/// A message for the instructor that is not about one grade.
#[derive(Debug, thiserror::Error)]
pub enum Notice {
    #[error("Unchanged, and not run again: {}", format_count(*.0, "student"))]
    Unchanged(usize),
    #[error("A new attempt was imported for: {}", format_names(.0))]
    NewAttempts(Vec<String>),
    #[error("A later attempt from another download still counts for: {}", format_names(.0))]
    LaterAttempts(Vec<String>),
    #[error("Excluded by a decision: {}", format_names(.0))]
    Excluded(Vec<String>),
    #[error("Stored options in effect: {}", escape_control_characters(&.0.join(" ")))]
    StoredOptions(Vec<String>),
    #[error("{flag} also keeps {} from an earlier run. To replace the list, add `--unset {}`", format_count(*kept_count, "path"), flag.trim_start_matches('-'))]
    ListExtended { flag: String, kept_count: usize },
    #[error("{} no longer exists, so the output directory's copy of it was used", format_path(.0))]
    StoredCopyUsed(PathBuf),
    #[error(
        "Your edited {name} is kept as {new_name}. Only changes in decisions.yaml affect grades"
    )]
    EditedFileKept { name: String, new_name: String },
    #[error("The previous exports are in {}", format_path(.0))]
    ExportsReplaced(PathBuf),
    #[error("Roster rows that were not read as students: {}", format_names(.0))]
    SkippedRosterRows(Vec<String>),
    #[error("No {name}: {cause}")]
    NoGradeFile { name: &'static str, cause: String },
    #[error("{0}")]
    UploadAdvice(&'static str),
    #[error("The LMS cannot deliver a page to these students, so send theirs from feedback/ yourself: {}", format_names(.0))]
    NoFeedbackFile(Vec<String>),
}

impl Notice {
    /// Returns true if the notice would be the same for nearly every decision.
    pub fn is_routine(&self) -> bool {
        matches!(
            self,
            Notice::Unchanged(_)
                | Notice::StoredOptions(_)
                | Notice::Excluded(_)
                | Notice::SkippedRosterRows(_)
                | Notice::UploadAdvice(_)
                | Notice::ExportsReplaced(_)
        )
    }
}

fn format_path(path: &Path) -> String {
    escape_control_characters(&path.to_string_lossy())
}

/// Joins `names`, which are already escaped, and shortens a long list.
pub fn format_names(names: &[String]) -> String {
    match names.len().saturating_sub(MAX_LISTED_NAMES) {
        0 => names.join(", "),
        omitted_count => format!(
            "{} and {omitted_count} more",
            names[..MAX_LISTED_NAMES].join(", ")
        ),
    }
}
