//! The serializable record of judging one submission.

use crate::selection::{CandidateOutcome, SelectionReason, SmokeTest};
use judge_core::result::SubmissionResult;
use serde::{Deserialize, Serialize};

/// The output of [`Session::judge_submission`](super::Session::judge_submission).
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SubmissionOutcome {
    /// One for each part that the judge scores, or exactly one if the problem has no parts.
    pub programs: Vec<ProgramOutcome>,
    /// `None` if no program could be judged.
    pub result: Option<SubmissionResult>,
    /// For each group of `result`, a digest of everything that the group's result depends on.
    pub cache_keys: Vec<String>,
    /// False if `result` was reused in full.
    #[serde(skip)]
    pub has_run: bool,
}

/// How the program of one part was selected.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProgramOutcome {
    /// The part's name, or `None` if the problem has no parts.
    pub part: Option<String>,
    pub selection: ProgramSelection,
    /// The smoke test of the candidates, if there were several.
    pub smoke_test: Option<SmokeTest>,
    /// Modules that the program imports and the host lacks. The program then has no result, so that
    /// the next run judges it again.
    pub missing_modules: Vec<String>,
}

/// The result of searching a submission for its program.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum ProgramSelection {
    Selected(SelectedProgram),
    /// The instructor must choose among `candidates`.
    Ambiguous {
        candidates: Vec<CandidateOutcome>,
    },
    /// There is no program. `is_empty` is true if there are no files at all.
    NotFound {
        cause: String,
        is_empty: bool,
    },
    /// The search itself ended in `CE` or `JE`, which the result describes.
    #[default]
    Failed,
}

/// The program that was judged. File names are relative to the submission's root.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SelectedProgram {
    /// The file that contains the entry point.
    pub entry: String,
    pub reason: SelectionReason,
    /// The submitted files that make up the program.
    pub files: Vec<String>,
    pub unused_files: Vec<String>,
    /// The driver and the included sources that the program depends on.
    pub instructor_files: Vec<String>,
    /// Equal for byte-identical programs, whatever their files are named.
    pub content_digest: String,
}
