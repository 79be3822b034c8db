//! Builds a problem's `checker`, and runs it in the sandbox with testlib's arguments.

use crate::submission::{Compiler, Discovery, DiscoveryRequest, PrepareError, Program};
use judge_core::checker::{CheckerReply, format_jury_answer};
use judge_core::error::{ErrorContext, JudgeError, Result};
use judge_core::files::write_with_parents;
use judge_core::problem::Problem;
use judge_core::rules::Rules;
use judge_core::text::escape_control_characters;
use judge_core::units::{MemoryLimit, TimeLimit};
use puzzle::Instance;
use sandbox::{InputFile, JobRunner, RunInput, Sandbox};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use tempfile::TempDir;

const TIME_LIMIT: TimeLimit = TimeLimit { ms: 10_000 };
const MEMORY_LIMIT: MemoryLimit = MemoryLimit { kib: 1 << 20 };
/// The checker's arguments: the test's input, the program's output and the jury's answer.
const FILE_NAMES: [&str; 3] = ["input.txt", "output.txt", "answer.txt"];

/// The checkers that are built and still in use. A [`Problem`] is a process-wide handle, so its
/// checker is found the same way, instead of being passed to every executor.
static BUILT_CHECKERS: Mutex<Vec<Weak<BuiltChecker>>> = Mutex::new(Vec::new());

#[derive(Debug, thiserror::Error)]
#[error(
    "cannot build the checker {}: {cause}",
    escape_control_characters(name)
)]
struct CheckerBuildError {
    name: String,
    cause: String,
}

/// A problem's checker, which executors can run for as long as this value exists.
pub struct BuiltChecker {
    problem: Problem,
    program: Program,
    /// A script is run from its source in this directory.
    _directory: TempDir,
}

impl BuiltChecker {
    /// Builds the checker of `problem`. Returns `None` if it has none.
    pub fn build(compiler: &Compiler, problem: Problem) -> Result<Option<Arc<BuiltChecker>>> {
        let Some(entry) = problem.checker.first() else {
            return Ok(None);
        };
        let directory =
            TempDir::new().or_host_error("create a directory in", &std::env::temp_dir())?;
        for file in &problem.checker {
            write_with_parents(&directory.path().join(&file.name), file.text.as_bytes())?;
        }
        let request = DiscoveryRequest {
            entry: Some(&entry.name),
            ..DiscoveryRequest::for_path(directory.path())
        };
        let program = prepare_program(compiler, &request)?.map_err(|cause| {
            JudgeError::user(CheckerBuildError {
                name: entry.name.clone(),
                cause,
            })
        })?;
        let checker = Arc::new(BuiltChecker {
            problem,
            program,
            _directory: directory,
        });
        let mut checkers = BUILT_CHECKERS
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        checkers.push(Arc::downgrade(&checker));
        Ok(Some(checker))
    }

    fn find(problem: Problem) -> Option<Arc<BuiltChecker>> {
        let checkers = BUILT_CHECKERS
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        checkers
            .iter()
            .filter_map(Weak::upgrade)
            .find(|checker| checker.problem == problem)
    }
}

/// Builds the program that `request` finds. The inner error describes a defect of its sources.
fn prepare_program(
    compiler: &Compiler,
    request: &DiscoveryRequest<'_>,
) -> Result<Result<Program, String>> {
    // The default problem has no driver, so the checker is built as a program of its own.
    let prepared = match compiler.finder.find_candidates(request, Problem::default()) {
        Ok(Discovery::Candidates(candidates)) => {
            compiler.prepare_program(&candidates[0].submission, &[])
        }
        Ok(_) => return Ok(Err("it is not a program in a supported language".to_owned())),
        Err(error) => Err(error),
    };
    match prepared {
        Ok(program) => Ok(Ok(program)),
        Err(PrepareError::Build(failure)) => Ok(Err(format!(
            "{}\n  {}",
            failure.message,
            failure.log.join("\n  ")
        ))),
        Err(PrepareError::Judge(error)) => Err(error),
    }
}

/// Runs checkers for one thread. It keeps its supervisor process while the rules are unchanged.
#[derive(Default)]
pub struct CheckerRunner(Option<(Rules, Box<dyn JobRunner>)>);

impl CheckerRunner {
    /// Returns the reply of the checker of `rules.problem` to `output`, the answer for `instance`.
    pub fn check_output(
        &mut self,
        sandbox: Sandbox,
        rules: &Rules,
        instance: &Instance,
        output: &[u8],
    ) -> CheckerReply {
        self.run_checker(sandbox, rules, instance, output)
            .unwrap_or_else(|cause| CheckerReply::Failed(cause.into()))
    }

    fn run_checker(
        &mut self,
        sandbox: Sandbox,
        rules: &Rules,
        instance: &Instance,
        output: &[u8],
    ) -> Result<CheckerReply, String> {
        let checker = BuiltChecker::find(rules.problem).ok_or("it was not built")?;
        let jury_answer = format_jury_answer(rules, instance)
            .ok_or("the optimal cost of the board is unknown")?;
        let test_input = rules.problem.input.format_input(&[*instance]);
        let files = std::iter::zip(
            FILE_NAMES,
            [test_input.as_bytes(), output, jury_answer.as_bytes()],
        );
        let input = RunInput {
            text: Vec::new(),
            arguments: FILE_NAMES.map(Into::into).into(),
            files: files
                .map(|(name, contents)| InputFile {
                    name: name.into(),
                    contents: contents.to_vec(),
                })
                .collect(),
        };
        // `JUDGE_GOAL` is taken from `goal`, and must be this board's.
        let rules = Rules {
            goal: instance.goal,
            time_limit: TIME_LIMIT,
            memory_limit: MEMORY_LIMIT,
            ..*rules
        };
        let mut runner = match self.0.take() {
            Some((runner_rules, runner)) if runner_rules == rules => runner,
            _ => sandbox
                .start(&checker.program.create_job(&rules))
                .map_err(|error| error.to_string())?,
        };
        let run = runner.run(&input).map_err(|error| error.to_string())?;
        self.0 = Some((rules, runner));
        Ok(CheckerReply::from_run(
            &checker.program.create_run_context(&rules),
            &run,
        ))
    }
}
