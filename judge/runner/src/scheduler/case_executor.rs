//! Runs one program on boards, retries timeouts, and passes each run to the checker.

use super::retry::{
    NEAR_LIMIT_FRACTION, PROBE_LIMIT_FACTOR, RetryEvent, RetryHandle, with_exclusive_lock,
    with_shared_lock,
};
use crate::external_checker::CheckerRunner;
use crate::submission::Program;
use judge_core::checker::{LenientParser, check_launch_failure, check_output, check_run};
use judge_core::rules::Rules;
use judge_core::verdict::{CaseOutcome, Verdict, check_termination};
use puzzle::Instance;
use sandbox::{
    ExceededLimit, InputFile, Job, JobRunner, RunInput, RunOutcome, Sandbox, SandboxError,
};
use std::cell::RefCell;
use std::time::Duration;

/// Short runs are sent to the supervisor process in requests of about this total duration, which
/// saves round trips.
const TARGET_REQUEST_DURATION: Duration = Duration::from_millis(12);
const MAX_RUNS_PER_REQUEST: usize = 64;

/// Runs a program in the sandbox. It keeps its supervisor process for as long as the rules are
/// unchanged, so each thread needs an executor of its own.
pub struct CaseExecutor<'a> {
    pub program: &'a Program,
    sandbox: Sandbox,
    /// Set when computing the lenient score.
    lenient_parser: Option<&'a LenientParser>,
    runner: Option<(Rules, Box<dyn JobRunner>)>,
    checker_runner: RefCell<CheckerRunner>,
    runs_per_request: usize,
    /// True if the latest single-board run timed out while idle.
    pub(super) has_slept: bool,
}

/// A run whose termination has been checked, but not yet its output.
pub struct CompletedRun {
    pub run: RunOutcome,
    /// The verdict of a run that crashed or exceeded a limit.
    pub abnormal_verdict: Option<Verdict>,
    is_near_limit: bool,
}

/// Returns the sandbox job that runs `program` under `rules`.
pub fn create_job(program: &Program, rules: &Rules) -> Job {
    let mut job = program.create_job(rules);
    job.files.outputs = rules.problem.output.files.iter().map(Into::into).collect();
    job
}

/// Returns the standard input, the arguments and the input files of one run on `instances`.
pub fn create_run_input(rules: &Rules, instances: &[Instance]) -> RunInput {
    let input = rules.problem.input.render_run(instances);
    let files = input.files.into_iter().map(|(name, text)| InputFile {
        name: name.into(),
        contents: text.into(),
    });
    RunInput {
        text: input.stdin.into(),
        arguments: input.arguments.into_iter().map(Into::into).collect(),
        files: files.collect(),
    }
}

impl<'a> CaseExecutor<'a> {
    pub fn new(program: &'a Program, sandbox: Sandbox) -> CaseExecutor<'a> {
        CaseExecutor {
            program,
            sandbox,
            lenient_parser: None,
            runner: None,
            checker_runner: RefCell::default(),
            runs_per_request: 1,
            has_slept: false,
        }
    }

    /// Returns the executor with malformed output read by `lenient_parser`, if that is `Some`.
    pub fn with_lenient_parser(self, lenient_parser: Option<&'a LenientParser>) -> Self {
        CaseExecutor {
            lenient_parser,
            ..self
        }
    }

    /// Returns how many boards to pass to [`Self::judge_single_board_runs`], estimated from the
    /// duration of the latest runs.
    pub(super) fn get_runs_per_request(&self) -> usize {
        self.runs_per_request
    }

    /// Runs the program once for each board, and returns the outcomes of a non-empty prefix of
    /// `instances`. The prefix ends early if the runs are slow.
    pub(super) fn judge_single_board_runs(
        &mut self,
        rules: &Rules,
        instances: &[Instance],
        retry: RetryHandle<'_>,
    ) -> Vec<CaseOutcome> {
        let inputs = Vec::from_iter(instances.chunks(1).map(|one| self.create_input(rules, one)));
        let runs = with_shared_lock(|| self.with_runner(rules, |runner| runner.run_batch(&inputs)));
        let runs = match runs {
            Ok(runs) => runs,
            Err(error) => return vec![self.check_launch_failure(&instances[0], error)],
        };
        self.has_slept =
            (runs.last()).is_some_and(|run| run.exceeded_limit == Some(ExceededLimit::IdleTime));
        let longest = runs.iter().map(|run| run.wall_time).max();
        let run_count = TARGET_REQUEST_DURATION.div_duration_f64(longest.unwrap_or_default());
        self.runs_per_request = (run_count as usize).clamp(1, MAX_RUNS_PER_REQUEST);

        let mut outcomes = Vec::with_capacity(runs.len());
        for (run, one) in runs.into_iter().zip(instances.chunks(1)) {
            let first = self.check_termination(rules, run);
            match self.retry_if_timed_out(rules, one, first, retry) {
                Ok(completed) => outcomes.extend(self.check_run(rules, one, &completed)),
                Err(error) => outcomes.push(self.check_launch_failure(&one[0], error)),
            }
        }
        outcomes
    }

    /// Runs the program once on all of `instances`, without a timeout retry.
    pub fn run_once(
        &mut self,
        rules: &Rules,
        instances: &[Instance],
    ) -> Result<CompletedRun, SandboxError> {
        let input = self.create_input(rules, instances);
        let run = with_shared_lock(|| self.with_runner(rules, |runner| runner.run(&input)))?;
        Ok(self.check_termination(rules, run))
    }

    /// Runs the program on all of `instances`, and again after a timeout if `retry` allows it.
    pub(super) fn run_with_retry(
        &mut self,
        rules: &Rules,
        instances: &[Instance],
        retry: RetryHandle<'_>,
    ) -> Result<CompletedRun, SandboxError> {
        let first = self.run_once(rules, instances)?;
        self.retry_if_timed_out(rules, instances, first, retry)
    }

    /// Returns the outcome of each of `instances`, on which the program ran in `completed`.
    pub fn check_run(
        &self,
        rules: &Rules,
        instances: &[Instance],
        completed: &CompletedRun,
    ) -> Vec<CaseOutcome> {
        let context = self.program.create_run_context(rules);
        let mut outcomes =
            check_run(
                rules,
                &context,
                instances,
                &completed.run,
                |output| match instances {
                    [instance] if rules.problem.has_checker() => {
                        let mut runner = self.checker_runner.borrow_mut();
                        let reply = with_shared_lock(|| {
                            runner.check_output(self.sandbox, rules, instance, output)
                        });
                        vec![reply.into_outcome(rules, instance, output, &context.redact)]
                    }
                    _ => check_output(
                        rules,
                        instances,
                        output,
                        self.lenient_parser,
                        &context.redact,
                    ),
                },
            );
        for outcome in &mut outcomes {
            outcome.near_limit = completed.is_near_limit;
        }
        outcomes
    }

    /// Returns the outcome of `instance`, on which the program could not be run because of `error`.
    pub(super) fn check_launch_failure(
        &self,
        instance: &Instance,
        error: SandboxError,
    ) -> CaseOutcome {
        check_launch_failure(instance, error, self.program.is_executable())
    }

    fn create_input(&self, rules: &Rules, instances: &[Instance]) -> RunInput {
        let mut input = create_run_input(rules, instances);
        // Two newlines, because some programs have not yet consumed the one that ends the board.
        if self
            .lenient_parser
            .is_some_and(|parser| parser.appends_newline)
        {
            input.text.extend(b"\n\n");
        }
        input
    }

    fn check_termination(&self, rules: &Rules, run: RunOutcome) -> CompletedRun {
        let context = self.program.create_run_context(rules);
        let abnormal_verdict = check_termination(&context, &run).map(|(verdict, _)| verdict);
        let time = run.usage.map_or(run.wall_time, |usage| usage.cpu_time);
        let threshold = context.limits.cpu_time.mul_f64(NEAR_LIMIT_FRACTION);
        CompletedRun {
            run,
            abnormal_verdict,
            is_near_limit: abnormal_verdict.is_none() && time > threshold,
        }
    }

    /// Returns the run that decides the verdict: `first`, or a later run if `first` timed out.
    fn retry_if_timed_out(
        &mut self,
        rules: &Rules,
        instances: &[Instance],
        first: CompletedRun,
        retry: RetryHandle<'_>,
    ) -> Result<CompletedRun, SandboxError> {
        let is_solvable = instances[0].is_solvable();
        if first.is_near_limit {
            retry.record_event(is_solvable, RetryEvent::FinishedNearLimit);
        }
        if !first.is_busy_timeout() || !retry.allows_retry(is_solvable) {
            return Ok(first);
        }
        // The probe shares the machine, so that an endless loop does not pause a whole class.
        let input = self.create_input(rules, instances);
        let probe = self.run_probe(rules, &input)?;
        if probe.run.exceeded_limit.is_some() {
            retry.record_event(is_solvable, RetryEvent::ProbeFailed);
            return Ok(first);
        }
        let second = with_exclusive_lock(|| self.with_runner(rules, |runner| runner.run(&input)))?;
        let second = self.check_termination(rules, second);
        let event = match second.abnormal_verdict {
            None => RetryEvent::FinishedNearLimit,
            Some(_) => RetryEvent::RetryFailed,
        };
        retry.record_event(is_solvable, event);
        // The retry was stopped at the limit, so only the probe has the time that the program needs.
        let prefers_probe = second.is_busy_timeout() && probe.is_busy_timeout();
        Ok(CompletedRun {
            is_near_limit: true,
            ..if prefers_probe { probe } else { second }
        })
    }

    /// Runs `input` with a raised CPU limit, and checks the run against the real limits.
    fn run_probe(&self, rules: &Rules, input: &RunInput) -> Result<CompletedRun, SandboxError> {
        let mut job = create_job(self.program, rules);
        job.limits.cpu_time = job.limits.cpu_time.mul_f64(PROBE_LIMIT_FACTOR);
        let run = with_shared_lock(|| self.sandbox.start(&job)?.run(input))?;
        Ok(self.check_termination(rules, run))
    }

    /// Calls `action` with a runner for `rules`. A runner that returns an error is discarded.
    fn with_runner<T>(
        &mut self,
        rules: &Rules,
        action: impl FnOnce(&mut dyn JobRunner) -> Result<T, SandboxError>,
    ) -> Result<T, SandboxError> {
        let mut runner = match self.runner.take() {
            Some((runner_rules, runner)) if runner_rules == *rules => runner,
            _ => self.sandbox.start(&create_job(self.program, rules))?,
        };
        let result = action(&mut *runner)?;
        self.runner = Some((*rules, runner));
        Ok(result)
    }
}

impl CompletedRun {
    /// Returns true for a `TLE` that load on the machine could have caused, unlike one by sleeping.
    fn is_busy_timeout(&self) -> bool {
        self.abnormal_verdict == Some(Verdict::Tle)
            && self.run.exceeded_limit != Some(ExceededLimit::IdleTime)
    }
}
