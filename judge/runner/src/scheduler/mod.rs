//! Runs programs on boards in parallel. `run`, `grade`, `prove` and `compare` all use it, and differ
//! only in where the boards come from and in what they do with the outcomes.

mod batch;
mod bisection;
mod case_executor;
mod heuristic;
mod hints;
mod isolation;
mod job_counter;
mod multi_board;
mod queues;
mod retry;
mod thread_pool;
mod workers;

pub use case_executor::CaseExecutor;
pub use heuristic::HeuristicCheck;
pub use hints::{add_failure_hints, format_access_hint};
pub use retry::{RetryBudget, RetryHandle};
pub use thread_pool::{Chunk, PoolWorker, run_parallel};

use crate::submission::Program;
use batch::BatchWorker;
use judge_core::checker::LenientParser;
use judge_core::result::{BuildFailure, GroupResult, SubmissionResult};
use judge_core::rules::Rules;
use judge_core::score::Scoring;
use judge_core::suite::{Group, Suite};
use judge_core::verdict::{CaseOutcome, Verdict};
use puzzle::Instance;
use queues::{QueuePlan, QueueState, plan_queues};
use sandbox::Sandbox;
use std::ops::ControlFlow;
use workers::{CancellableWorker, CaseWorker};

/// The settings with which cases are run.
#[derive(Clone, Copy)]
pub struct Scheduler {
    pub sandbox: Sandbox,
    /// The number of programs to run concurrently.
    pub jobs: usize,
    /// True if no case is skipped after a failure.
    pub runs_all_cases: bool,
}

/// Boards that are judged in order under one set of rules.
pub struct CaseQueue<'a> {
    pub rules: Rules,
    pub instances: &'a [Instance],
}

/// How many boards each process gets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputMode {
    /// The problem's `boards_per_run`.
    PerProblem,
    /// As many as the program can answer within the limits of one case.
    Batch,
}

impl Scheduler {
    /// Judges `program` on `queue`, and passes each outcome to `listener` with the board's index. Once
    /// `is_cancelled` returns true, the outcomes are `SKIP`. [`run_parallel`] describes `Break`.
    pub fn judge_queue(
        &self,
        program: &Program,
        queue: CaseQueue<'_>,
        input_mode: InputMode,
        is_cancelled: &(dyn Fn() -> bool + Sync),
        mut listener: impl FnMut(usize, CaseOutcome) -> ControlFlow<()> + Send,
    ) {
        let (queues, retry_budget) = ([queue], RetryBudget::default());
        let create_executor = || CaseExecutor::new(program, self.sandbox);
        let listener = |_, index, outcome| listener(index, outcome);
        match input_mode {
            InputMode::PerProblem => {
                let create_worker = || CaseWorker::new(create_executor(), &queues, &retry_budget);
                self.run_queues(&queues, create_worker, is_cancelled, listener)
            }
            InputMode::Batch => {
                let create_worker = || BatchWorker::new(create_executor(), &queues, &retry_budget);
                self.run_queues(&queues, create_worker, is_cancelled, listener)
            }
        }
    }

    /// Returns true if a failure can cause other cases of `group` to be skipped.
    pub fn stops_early(&self, group: &Group) -> bool {
        group.config.scoring != Scoring::PerCase && !self.runs_all_cases
    }

    /// Returns the result named `name` of `program` on `suite`, whose groups must be of one problem or
    /// part. `on_case_judged` is called after each case.
    pub fn judge_suite(
        &self,
        name: String,
        program: Result<&Program, &BuildFailure>,
        suite: &Suite,
        on_case_judged: impl Fn() + Sync,
    ) -> SubmissionResult {
        match program {
            Err(failure) => {
                SubmissionResult::from_build_failure(name, suite, self.sandbox, failure.clone())
            }
            Ok(program) => {
                let groups = Vec::from_iter(&suite.groups);
                let groups = self.judge_groups(program, &groups, on_case_judged);
                let language = program.get_language_label();
                SubmissionResult::new(name, language, suite, self.sandbox, groups)
            }
        }
    }

    /// Returns the result of `program` on each of `groups`, with hints. `on_case_judged` is called
    /// after each case.
    pub fn judge_groups(
        &self,
        program: &Program,
        groups: &[&Group],
        on_case_judged: impl Fn() + Sync,
    ) -> Vec<GroupResult> {
        let mut results = create_skipped_results(groups.iter().copied());
        // Runs share a kernel, which offers covert channels. Every run whose output a student can see
        // therefore ends before the first hidden board is given out.
        for is_hidden in [false, true] {
            let selected = groups.iter().copied().enumerate();
            let selected = selected.filter(|(_, group)| {
                group.config.is_hidden == is_hidden
                    && !group.config.rules.problem.output.task.is_heuristic()
            });
            let plans = plan_queues(selected, self.runs_all_cases);
            self.run_plans(program, &plans, None, &on_case_judged, &mut results);
            let selected = results
                .iter_mut()
                .filter(|group| group.config.is_hidden == is_hidden);
            self.judge_heuristic_groups(program, selected, &on_case_judged);
            if !is_hidden {
                self.add_group_hints(program, &mut results);
            }
        }
        results
    }

    /// Returns the result of `program` on each group of `suite`, with malformed output read by
    /// `parser`. The results have no hints.
    pub fn judge_groups_leniently(
        &self,
        program: &Program,
        suite: &Suite,
        parser: &LenientParser,
    ) -> Vec<GroupResult> {
        let mut results = create_skipped_results(&suite.groups);
        let plans = plan_queues(suite.groups.iter().enumerate(), self.runs_all_cases);
        self.run_plans(program, &plans, Some(parser), &|| {}, &mut results);
        results
    }

    /// Adds hints to the failures in `results`. Hidden groups get none, because a hint can quote a
    /// path that the program chose, which could encode the board.
    pub fn add_group_hints(&self, program: &Program, results: &mut [GroupResult]) {
        let mut cases = Vec::new();
        for group in results.iter_mut().filter(|group| !group.config.is_hidden) {
            let executed = group.cases.iter_mut();
            let executed = executed.filter(|case| case.outcome.verdict != Verdict::Skip);
            cases.extend(executed.map(|case| (group.config.rules, case)));
        }
        isolation::replace_with_isolated_output(program, self.sandbox, &mut cases);
        hints::add_pattern_hints(&mut cases);
        add_failure_hints(program, self.sandbox, cases);
    }

    /// Runs the queues of `plans` and stores each outcome at its position in `results`.
    fn run_plans(
        &self,
        program: &Program,
        plans: &[QueuePlan],
        lenient_parser: Option<&LenientParser>,
        on_case_judged: &(dyn Fn() + Sync),
        results: &mut [GroupResult],
    ) {
        let queues = Vec::from_iter(plans.iter().map(QueuePlan::as_queue));
        let mut states = Vec::from_iter(plans.iter().map(QueueState::new));
        let retry_budget = RetryBudget::default();
        let create_worker = || {
            let executor = CaseExecutor::new(program, self.sandbox);
            CaseWorker::new(
                executor.with_lenient_parser(lenient_parser),
                &queues,
                &retry_budget,
            )
        };
        self.run_queues(
            &queues,
            create_worker,
            &|| false,
            |queue_index, index, outcome| {
                on_case_judged();
                states[queue_index].record_outcome(index, outcome)
            },
        );
        let outcomes = states.into_iter().flat_map(QueueState::into_outcomes);
        for ((group_index, case_index), outcome) in outcomes {
            results[group_index].cases[case_index].outcome = outcome;
        }
    }

    fn run_queues<W: PoolWorker<Result = CaseOutcome>>(
        &self,
        queues: &[CaseQueue<'_>],
        create_worker: impl Fn() -> W + Sync,
        is_cancelled: &(dyn Fn() -> bool + Sync),
        listener: impl FnMut(usize, usize, CaseOutcome) -> ControlFlow<()> + Send,
    ) {
        let lengths = Vec::from_iter(queues.iter().map(|queue| queue.instances.len()));
        let create_worker = || CancellableWorker {
            worker: create_worker(),
            queues,
            is_cancelled,
        };
        run_parallel(self.jobs, &lengths, create_worker, listener)
    }
}

/// Returns a result for each of `groups` in which every case is `SKIP`.
pub fn create_skipped_results<'a>(groups: impl IntoIterator<Item = &'a Group>) -> Vec<GroupResult> {
    let groups = groups.into_iter();
    groups
        .map(|group| GroupResult::with_uniform_verdict(group, Verdict::Skip))
        .collect()
}
