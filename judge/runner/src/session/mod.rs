//! The entry point of every judging command. A [`Session`] opens archives, selects a submission's
//! program, builds it, runs the suite and runs the diagnostics. It does so for each part of the
//! problem separately; parts that use the same program share it through the build cache.
//!
//! [`Session::judge_submission`] serves a class: it records what is wrong with a submission and
//! reuses earlier results. [`Session::build_submission`] serves the commands that take a single
//! program, for which a missing program is a usage error and cache keys would only add latency.

mod cache;
mod outcome;
mod part;
mod single;

pub use outcome::{ProgramOutcome, ProgramSelection, SelectedProgram, SubmissionOutcome};
pub use single::{BuiltPart, BuiltSubmission};

use crate::archive::{UnpackedSubmission, unpack_if_packed};

use crate::external_checker::BuiltChecker;
use crate::options::JudgeOptions;
use crate::scheduler::Scheduler;

use crate::submission::{Compiler, PrepareError};
use encoding_rs::Encoding;
use judge_core::error::{JudgeError, Result};
use judge_core::result::BuildFailure;
use judge_core::suite::Suite;
use judge_core::verdict::Verdict;
use part::SessionPart;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A suite and the tools that judge submissions on it. Threads may share one session.
pub struct Session<'a> {
    pub scheduler: Scheduler,
    compiler: Compiler,
    suite: &'a Suite,
    /// Appended to the command line of every program.
    program_arguments: Vec<OsString>,
    parts: Vec<SessionPart<'a>>,
    /// Never given to a program as data, even if they are in the submission's directory.
    case_files: Vec<&'a Path>,
    /// Keeps the problem's checker programs available to executors.
    _checkers: Vec<Arc<BuiltChecker>>,
}

/// The input of [`Session::judge_submission`].
pub struct SubmissionRequest<'a> {
    /// A file, a directory or an archive.
    pub path: &'a Path,
    /// The submission's name in the result.
    pub name: &'a str,
    /// The instructor's choice of program: its file, or a directory that contains it.
    pub entry: Option<&'a str>,
    /// The encoding of sources that are not Unicode. `None` detects it.
    pub encoding: Option<&'static Encoding>,
    /// An earlier outcome, of which everything that is still valid is reused.
    pub previous: Option<SubmissionOutcome>,
    /// The number of extra cases to run, from [`Session::allocate_extra_cases`].
    pub extra_case_count: usize,
}

impl<'a> SubmissionRequest<'a> {
    /// Creates a request that judges `path` from scratch, without extra cases.
    pub fn new(path: &'a Path, name: &'a str) -> SubmissionRequest<'a> {
        SubmissionRequest {
            path,
            name,
            entry: None,
            encoding: None,
            previous: None,
            extra_case_count: 0,
        }
    }
}

/// A submission's files, with any archives extracted into a temporary directory.
struct OpenedSubmission {
    /// The file or directory in which to search for programs.
    root: PathBuf,
    unpacked: Option<UnpackedSubmission>,
}

impl<'a> Session<'a> {
    /// Creates a session for `suite`. Fails if the sandbox is unavailable, a driver is for an unknown
    /// language, or programs could read the case files.
    pub fn new(options: &JudgeOptions, suite: &'a Suite) -> Result<Session<'a>> {
        options.ensure_unreadable(&options.cases)?;
        let compiler = options.create_compiler()?;
        let mut checkers = Vec::new();
        for problem in suite.label.problem.list_judged_problems() {
            compiler.validate_drivers(problem)?;
            checkers.extend(BuiltChecker::build(&compiler, problem)?);
        }
        let documents = suite.groups.iter().flat_map(|group| &group.document);
        Ok(Session {
            scheduler: Scheduler {
                sandbox: compiler.sandbox,
                jobs: options.get_job_count(),
                runs_all_cases: options.all,
            },
            compiler,
            suite,
            program_arguments: Vec::new(),
            parts: suite
                .split_by_part()
                .into_iter()
                .map(SessionPart::new)
                .collect(),
            _checkers: checkers,
            case_files: documents.map(|document| &*document.path).collect(),
        })
    }

    /// Returns the session with `arguments` appended to the command line of every program.
    pub fn with_program_arguments(mut self, arguments: &[OsString]) -> Session<'a> {
        self.program_arguments = arguments.to_vec();
        self
    }

    /// Returns true if a file named `file_name` is read as source code in some language.
    pub fn is_source(&self, file_name: &str) -> bool {
        self.compiler.finder.is_source(file_name)
    }

    fn open_submission(&self, path: &Path) -> Result<OpenedSubmission> {
        let unpacked = unpack_if_packed(path, self.scheduler.sandbox)?;
        Ok(OpenedSubmission {
            root: unpacked
                .as_ref()
                .map_or_else(|| path.to_owned(), UnpackedSubmission::directory),
            unpacked,
        })
    }
}

impl OpenedSubmission {
    /// Returns `error` as one about `original_path` instead of the temporary directory.
    fn relocate_error(&self, original_path: &Path, error: JudgeError) -> JudgeError {
        match &self.unpacked {
            Some(unpacked) => unpacked.relocate_error(original_path, error),
            None => error,
        }
    }
}

/// Converts `error` into the submission's verdict: `CE` for a failed build and `JE` for a host
/// error. An error that the user must correct is returned as `Err`.
fn to_build_failure(error: PrepareError) -> Result<BuildFailure, JudgeError> {
    match error {
        PrepareError::Build(failure) => Ok(failure),
        PrepareError::Judge(error) if error.is_host_error() => {
            Ok(BuildFailure::new(Verdict::Je, error.to_string()))
        }
        PrepareError::Judge(error) => Err(error),
    }
}
