//! Builds and judges the submission of `run`, `prove`, `compare` and `cases check`.

use super::part::SessionPart;
use super::{OpenedSubmission, Session, to_build_failure};
use crate::selection::Selection;
use crate::submission::{Candidate, PrepareError, Program, format_name_list};
use judge_core::error::{JudgeError, Result};
use judge_core::result::{BuildFailure, SubmissionResult};
use judge_core::suite::Suite;
use judge_core::text::{escape_control_characters, translate};
use std::path::Path;

/// The built programs of a submission. It owns the extracted files that they may refer to.
pub struct BuiltSubmission<'s> {
    /// One for each part that the judge scores, or exactly one if the problem has no parts.
    pub parts: Vec<BuiltPart<'s>>,
    files: OpenedSubmission,
}

/// The program for one part of the suite.
pub struct BuiltPart<'s> {
    /// The part's groups.
    pub suite: &'s Suite,
    /// The program, or its `CE` or `JE` verdict.
    pub program: Result<Program, BuildFailure>,
    candidate: Option<Box<Candidate>>,
}

#[derive(Debug, thiserror::Error)]
#[error("{}", translate!("build-needs-library", library = escape_control_characters(.0)))]
struct MissingLibraryError(&'static str);

impl Session<'_> {
    /// Selects and builds the program of each part at `path`. A part without a program, or without a clear
    /// choice of one, is `CE`. If that is true of every part, it is an error instead.
    pub fn build_submission(&self, path: &Path) -> Result<BuiltSubmission<'_>> {
        let files = self.open_submission(path)?;
        let (mut parts, mut missing_errors) = (Vec::new(), Vec::new());
        for part in &self.parts {
            parts.push(
                match self
                    .build_part(part, &files.root)
                    .map_err(|error| files.relocate_error(path, error))
                {
                    Err(JudgeError::NoProgram { path, cause }) => {
                        let failure = BuildFailure::compile_error(&cause);
                        missing_errors.push(JudgeError::NoProgram { path, cause });
                        BuiltPart::from_failure(&part.suite, failure)
                    }
                    built => built?,
                },
            );
        }
        match missing_errors.len() == parts.len() {
            true => Err(missing_errors.swap_remove(0)),
            false => Ok(BuiltSubmission { parts, files }),
        }
    }

    /// Runs the suite on `submission` and then the diagnostics. `name` is the submission's name in the
    /// result, and `on_case_judged` is called after each case.
    pub fn judge_built_submission(
        &self,
        submission: &BuiltSubmission<'_>,
        name: &str,
        on_case_judged: impl Fn() + Sync,
    ) -> SubmissionResult {
        let results = self
            .parts
            .iter()
            .zip(&submission.parts)
            .map(|(part, built)| {
                let program = built.program.as_ref();
                let mut result = self.scheduler.judge_suite(
                    name.to_owned(),
                    program,
                    built.suite,
                    &on_case_judged,
                );
                if let Some(candidate) = &built.candidate {
                    let request = self.create_discovery_request(&submission.files.root);
                    self.create_diagnostic_target(part, request, candidate)
                        .add_diagnostics(&mut result);
                }
                result
            });
        SubmissionResult::from_parts(self.suite.label.clone(), results.collect())
    }

    fn build_part<'s>(&self, part: &'s SessionPart<'_>, root: &Path) -> Result<BuiltPart<'s>> {
        let candidate = match self.require_candidate(part, root) {
            Ok(candidate) => candidate,
            Err(error) => {
                return Ok(BuiltPart::from_failure(
                    &part.suite,
                    to_build_failure(error)?,
                ));
            }
        };
        Ok(BuiltPart {
            suite: &part.suite,
            program: match self.build_candidate(&candidate) {
                Ok(program) => Ok(program),
                Err(error) => Err(to_build_failure(error)?),
            },
            candidate: Some(candidate),
        })
    }

    /// Returns the selected candidate for `part` under `root`, or [`JudgeError::NoProgram`].
    fn require_candidate(
        &self,
        part: &SessionPart<'_>,
        root: &Path,
    ) -> Result<Box<Candidate>, PrepareError> {
        let cause =
            match self.select_program(part, self.create_discovery_request(root), &mut None)? {
                Selection::Selected(candidate, _) => return Ok(candidate),
                Selection::NoProgram(reason) => reason.to_string(),
                Selection::Ambiguous(candidates) => {
                    let names = Vec::from_iter(candidates.iter().map(ToString::to_string));
                    translate!(
                        "build-ambiguous-candidates",
                        programs = format_name_list(&names)
                    )
                }
            };
        let path = escape_control_characters(&root.to_string_lossy());
        Err(JudgeError::NoProgram { path, cause }.into())
    }

    /// Builds `candidate`. A build that fails for lack of the course's library is the user's error,
    /// not the program's.
    fn build_candidate(&self, candidate: &Candidate) -> Result<Program, PrepareError> {
        let submission = &candidate.submission;
        let program = self
            .compiler
            .prepare_program(submission, &self.program_arguments);
        match (&program, submission.find_missing_library()) {
            (Err(PrepareError::Build(_)), Some(library)) => {
                Err(JudgeError::user(MissingLibraryError(library)).into())
            }
            _ => program,
        }
    }
}

impl<'s> BuiltPart<'s> {
    fn from_failure(suite: &'s Suite, failure: BuildFailure) -> BuiltPart<'s> {
        BuiltPart {
            suite,
            program: Err(failure),
            candidate: None,
        }
    }
}
