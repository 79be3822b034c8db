//! The state that a session keeps for each part of its suite, and the selection of a part's program.

use super::Session;
use crate::diagnostics::{DiagnosticTarget, ExtraCases};
use crate::selection::{CandidateSelector, Selection, SmokeTest};
use crate::submission::{Candidate, DiscoveryRequest, NoProgramReason, PrepareError};
use judge_core::error::Result;
use judge_core::suite::Suite;
use judge_core::text::decode_file_name;
use std::borrow::Cow;
use std::path::Path;
use std::sync::OnceLock;

/// One part that the judge scores. A problem without parts is a single part.
pub(super) struct SessionPart<'a> {
    pub suite: Cow<'a, Suite>,
    /// For each group, the component of its cache key that does not depend on the program.
    pub group_keys: OnceLock<Result<Vec<String>>>,
    pub extra_cases: ExtraCases,
}

impl<'a> SessionPart<'a> {
    pub fn new(suite: Cow<'a, Suite>) -> SessionPart<'a> {
        SessionPart {
            suite,
            group_keys: OnceLock::new(),
            extra_cases: ExtraCases::default(),
        }
    }

    pub fn get_name(&self) -> Option<&str> {
        Some(&self.suite.label.problem.part.as_ref()?.name)
    }

    fn get_entry(&self) -> Option<&str> {
        self.suite.label.problem.part.as_ref()?.entry.as_deref()
    }
}

impl Session<'_> {
    /// Selects the program of `part`. `smoke_test` supplies the previous smoke test and receives the
    /// current one.
    ///
    /// If the part has an `entry`, the instructor's entry in `request` is first tried as the directory that
    /// contains it. It is tried as the program itself only if the submission has no such file.
    pub(super) fn select_program(
        &self,
        part: &SessionPart<'_>,
        request: DiscoveryRequest<'_>,
        smoke_test: &mut Option<SmokeTest>,
    ) -> Result<Selection, PrepareError> {
        let selector = CandidateSelector::new(
            self.scheduler,
            &self.compiler,
            &part.suite,
            &self.program_arguments,
        );
        let mut select = |entry: Option<&str>| {
            selector.select(&DiscoveryRequest { entry, ..request }, smoke_test)
        };
        let Some(part_entry) = part.get_entry() else {
            return select(request.entry);
        };
        if let Some(reason) = check_single_file(request.path, part_entry) {
            return Ok(Selection::NoProgram(reason));
        }
        let Some(instructor_entry) = request.entry else {
            return select(Some(part_entry));
        };
        let nested_entry = format!("{}/{part_entry}", instructor_entry.trim_end_matches('/'));
        if let selection @ Selection::Selected(..) = select(Some(&nested_entry))? {
            return Ok(selection);
        }
        match select(Some(part_entry))? {
            Selection::NoProgram(_) => select(Some(instructor_entry)),
            selection => Ok(selection),
        }
    }

    /// Returns a request to search `root`, without the case files of any part.
    pub(super) fn create_discovery_request<'r>(&'r self, root: &'r Path) -> DiscoveryRequest<'r> {
        DiscoveryRequest {
            excluded_paths: &self.case_files,
            ..DiscoveryRequest::for_path(root)
        }
    }

    /// Returns the target of diagnostics for `candidate`, which `request` found for `part`.
    pub(super) fn create_diagnostic_target<'t>(
        &'t self,
        part: &'t SessionPart<'_>,
        request: DiscoveryRequest<'t>,
        candidate: &'t Candidate,
    ) -> DiagnosticTarget<'t> {
        DiagnosticTarget {
            scheduler: self.scheduler,
            compiler: &self.compiler,
            suite: &part.suite,
            request: DiscoveryRequest {
                entry: request.path.is_dir().then_some(&*candidate.entry),
                ..request
            },
            submission: &candidate.submission,
            program_arguments: &self.program_arguments,
        }
    }
}

/// Returns why `path` is not the program `entry`, if it is a single file of another name. Discovery
/// accepts any single file, which would let one file earn the points of every part.
fn check_single_file(path: &Path, entry: &str) -> Option<NoProgramReason> {
    let file_name = path.file_name().filter(|_| path.is_file())?;
    (Path::new(entry).file_name() != Some(file_name)).then(|| NoProgramReason::UnknownEntry {
        entry: entry.to_owned(),
        candidates: vec![decode_file_name(file_name)],
    })
}
