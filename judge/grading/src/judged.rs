//! The outcome of judging a student's attempts.

use crate::digest::Digest;
use crate::selection::JudgeTarget;
use crate::store::StudentRecord;
use judge_core::result::SubmissionResult;
use judge_core::text::TextEncoding;
use judge_runner::archive::UnopenedFile;
use judge_runner::session::{ProgramOutcome, ProgramSelection, SelectedProgram, SubmissionOutcome};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// The stored inputs that a result was computed from.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JudgeInputs {
    pub files: Digest,
    pub entry: Option<String>,
    pub suite: Digest,
    pub environment: Digest,
}

/// The outcome of judging one set of files.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JudgedAttempt {
    pub inputs: JudgeInputs,
    /// True if `outcome` has no cache keys to verify, and remains valid while `inputs` are unchanged.
    pub is_pinned: bool,
    /// The encoding of the names and sources that are not Unicode.
    pub encoding: Option<TextEncoding>,
    pub unopened_files: Vec<UnopenedFile>,
    /// The ids in the file names, if the files seem to be those of several students.
    pub student_ids: Vec<String>,
    pub outcome: SubmissionOutcome,
}

/// A target with its outcome.
#[derive(Clone)]
pub struct JudgedTarget {
    pub target: JudgeTarget,
    pub judged: JudgedAttempt,
    /// The files whose stored copies are damaged. `judged` is then the stored outcome, or empty.
    pub damaged_files: Vec<String>,
}

/// The judged targets of one student.
#[derive(Clone, Default)]
pub struct JudgedStudent {
    pub targets: Vec<JudgedTarget>,
    pub sources_digest: Option<Digest>,
}

impl JudgedAttempt {
    /// Creates the outcome of files in which there is no program, for the reason `cause`.
    pub fn without_program(inputs: JudgeInputs, cause: String) -> JudgedAttempt {
        let selection = ProgramSelection::NotFound {
            cause,
            is_empty: false,
        };
        let mut judged = JudgedAttempt {
            inputs,
            ..JudgedAttempt::default()
        };
        judged.outcome.programs.push(ProgramOutcome {
            selection,
            ..ProgramOutcome::default()
        });
        judged
    }

    /// Returns the program that was selected for each part.
    pub fn iter_programs(&self) -> impl Iterator<Item = &SelectedProgram> {
        self.outcome
            .programs
            .iter()
            .filter_map(|program| match &program.selection {
                ProgramSelection::Selected(selected) => Some(selected),
                _ => None,
            })
    }

    /// Returns the program and the result of each part that has both.
    pub fn list_part_results(&self) -> Vec<(&SelectedProgram, Cow<'_, SubmissionResult>)> {
        let results = self
            .outcome
            .result
            .iter()
            .flat_map(SubmissionResult::split_by_part);
        let parts = self.outcome.programs.iter().zip(results);
        let selected = parts.filter_map(|(program, result)| match &program.selection {
            ProgramSelection::Selected(selected) => Some((selected, result)),
            _ => None,
        });
        selected.collect()
    }

    /// Returns true if the host failed or lacked something, so that the next run must try again.
    pub fn needs_retry(&self) -> bool {
        let mut programs = self.outcome.programs.iter();
        self.outcome
            .result
            .as_ref()
            .and_then(SubmissionResult::find_judge_error)
            .is_some()
            || programs.any(|program| !program.missing_modules.is_empty())
    }
}

impl JudgedStudent {
    pub fn has_run(&self) -> bool {
        self.targets
            .iter()
            .any(|target| target.judged.outcome.has_run)
    }

    pub fn to_record(&self) -> StudentRecord {
        StudentRecord {
            attempts: self
                .targets
                .iter()
                .map(|target| target.judged.clone())
                .collect(),
            sources_digest: self.sources_digest.clone(),
        }
    }
}
