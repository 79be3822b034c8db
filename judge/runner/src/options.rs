//! The options that select a suite and configure how programs run, as serializable data.

use crate::submission::Compiler;
use judge_core::error::{ErrorContext, JudgeError, Result};
use judge_core::files::{list_reachable_paths, resolve_path};
use judge_core::problem::Problem;
use judge_core::rules::{RuleOverrides, RulesError};
use judge_core::score::Scoring;
use judge_core::suite::Suite;
use judge_core::text::escape_control_characters;
use judge_core::units::{MemoryLimit, TimeLimit};
use sandbox::{SYSTEM_READABLE_PATHS, Sandbox};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// Upper bound on `jobs`. Each job uses a thread, a supervisor process and two pipes.
const MAX_JOBS: usize = 256;
/// The environment variable that caps the Landlock ABI version that the sandbox uses.
const LANDLOCK_ABI_VARIABLE: &str = "JUDGE_LANDLOCK_ABI";

/// The options that the judging commands share. Each field holds the flag of the same name, and its
/// default value means that the flag was omitted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct JudgeOptions {
    pub cases: Vec<PathBuf>,
    pub seed: Option<u64>,
    pub problem: Option<String>,
    /// The goal as it was typed, because its shape can depend on the problem.
    pub goal: Option<String>,
    pub shortest: bool,
    pub time_limit: Option<TimeLimit>,
    pub memory_limit: Option<MemoryLimit>,
    pub scoring: Option<Scoring>,
    pub languages: Option<PathBuf>,
    pub allow_read: Vec<PathBuf>,
    pub include: Vec<PathBuf>,
    pub no_sandbox: bool,
    pub all: bool,
    pub jobs: Option<usize>,
}

#[derive(Debug, thiserror::Error)]
#[error("--seed {0} generates the built-in suite, so it cannot be combined with case files")]
struct SeedWithCases(u64);

impl JudgeOptions {
    /// Loads the problem that `problem` names, if any.
    pub fn find_problem(&self) -> Result<Option<Problem>> {
        let name = self.problem.as_deref();
        name.map(|name| Problem::find(name, Path::new("")))
            .transpose()
    }

    /// Returns the options that override the rules of the problem and of the case files.
    pub fn get_overrides(&self) -> Result<RuleOverrides> {
        let goal = self.goal.as_deref().map(str::parse).transpose();
        Ok(RuleOverrides {
            goal: goal.map_err(RulesError::Board)?,
            shortest: self.shortest.then_some(true),
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            scoring: self.scoring,
        })
    }

    /// Loads the case files in `cases`, or generates the built-in suite if there are none.
    pub fn load_suite(&self) -> Result<Suite> {
        let (problem, overrides) = (self.find_problem()?, self.get_overrides()?);
        match (&self.cases[..], self.seed) {
            ([], seed) => Suite::generate_built_in(problem.unwrap_or_default(), &overrides, seed),
            (paths, None) => Suite::load(paths, problem, &overrides),
            (_, Some(seed)) => Err(JudgeError::user(SeedWithCases(seed))),
        }
    }

    /// Returns the number of programs to run concurrently: `jobs`, or the number of cores.
    pub fn get_job_count(&self) -> usize {
        let core_count = || std::thread::available_parallelism().map_or(1, usize::from);
        self.jobs.unwrap_or_else(core_count).clamp(1, MAX_JOBS)
    }

    /// Returns the best sandbox backend that the host supports, unless `no_sandbox` is set.
    pub fn create_sandbox(&self) -> Result<Sandbox> {
        if self.no_sandbox {
            return Ok(Sandbox::Disabled);
        }
        let max_abi = std::env::var(LANDLOCK_ABI_VARIABLE).ok().map(|value| {
            value.parse().map_err(|_| JudgeError::InvalidSetting {
                name: LANDLOCK_ABI_VARIABLE,
                cause: format!("expected a number from 0 to 255, found {value:?}"),
            })
        });
        Ok(Sandbox::detect(max_abi.transpose()?)?)
    }

    /// Creates a compiler for `languages`, `allow_read` and `include`.
    pub fn create_compiler(&self) -> Result<Compiler> {
        Compiler::new(
            self.create_sandbox()?,
            self.languages.as_deref(),
            &self.allow_read,
            &self.include,
        )
    }

    /// Fails if a program could read any of `private_paths`, such as case files or results, through
    /// `allow_read`, `include` or the system directories.
    pub fn ensure_unreadable(&self, private_paths: &[impl AsRef<Path>]) -> Result<()> {
        for private_path in private_paths.iter().map(AsRef::as_ref) {
            // Case files are read through links. A link in a submission is never followed, so its
            // target, such as the interpreter of a virtual environment, is not private.
            let targets = match self.cases.iter().any(|cases| cases == private_path) {
                true => Vec::from_iter(list_reachable_paths(private_path)),
                false => vec![resolve_path(private_path)],
            };
            if targets.iter().any(|target| is_system_path(target)) {
                return Err("it is in a system directory, which every submission can read")
                    .or_user_error("keep submissions from", private_path);
            }
            let mut granted_paths = self.allow_read.iter().chain(&self.include);
            if let Some(granted) = granted_paths.find(|granted| overlaps_any(granted, &targets)) {
                let cause = format!(
                    "a submission could then read {}. Move the files that programs need to a separate directory",
                    escape_control_characters(&private_path.to_string_lossy())
                );
                return Err(cause).or_user_error("allow reading", granted);
            }
        }
        Ok(())
    }
}

fn is_system_path(path: &Path) -> bool {
    let mut roots = SYSTEM_READABLE_PATHS.iter();
    roots.any(|root| path.starts_with(root))
}

/// Returns true if `path` contains, or is contained in, one of the resolved paths in `targets`.
fn overlaps_any(path: &Path, targets: &[PathBuf]) -> bool {
    let path = resolve_path(path);
    let mut targets = targets.iter();
    targets.any(|target| target.starts_with(&path) || path.starts_with(target))
}
