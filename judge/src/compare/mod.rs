//! Runs two versions of a program on the same cases, and distinguishes a regression from noise.

mod comparison;
mod ratio;

pub use comparison::{CaseChange, CaseComparison, Comparison, Regression};
pub use ratio::CostRatios;

use judge_core::result::{GroupResult, SubmissionResult};
use judge_core::rules::Rules;
use judge_core::suite::Suite;
use judge_core::verdict::{CaseOutcome, Verdict};
use judge_runner::scheduler::{
    CaseExecutor, Chunk, PoolWorker, RetryBudget, Scheduler, create_skipped_results, run_parallel,
};
use judge_runner::session::BuiltPart;
use judge_runner::submission::Program;
use puzzle::Instance;
use std::ops::ControlFlow;

// Timing continues, one round of all cases at a time, until the interval of the ratio lies on one side
// of the threshold, within these bounds.
const MIN_PAIRS: usize = 60;
const SUFFICIENT_PAIRS: usize = 2000;
const SUFFICIENT_ROUNDS: usize = 5;
const MAX_ROUNDS: usize = 300;
/// A program near a limit exceeds it by chance, so a new `TLE` or `MLE` must recur this many times.
const CONFIRMATION_COUNT: usize = 5;

/// The outcomes of one run's boards under the old and the new version.
type PairedOutcomes = [Vec<CaseOutcome>; 2];

/// Receives the progress of a comparison.
pub trait ComparisonObserver: Sync {
    fn on_round_started(&self, run_count: usize);
    fn on_run_finished(&self);
}

/// Compares `[old, new]` on their suite. `names` are their names in the results, and `threshold` is the
/// time ratio above which the new version has regressed.
pub fn compare_versions(
    scheduler: Scheduler,
    [old, new]: [&BuiltPart<'_>; 2],
    names: [&str; 2],
    threshold: f64,
    observer: &impl ComparisonObserver,
) -> Comparison {
    let suite = new.suite;
    let ([old, new], costs) = match (&old.program, &new.program) {
        (Ok(old), Ok(new)) => {
            let runner = PairRunner {
                scheduler,
                programs: [old, new],
                observer,
            };
            runner.judge_and_time(suite, names, threshold)
        }
        (old, new) => {
            // A skipped case would look like one that was fixed.
            let scheduler = Scheduler {
                runs_all_cases: true,
                ..scheduler
            };
            let results = [(names[0], old), (names[1], new)].map(|(name, program)| {
                scheduler.judge_suite(name.to_owned(), program.as_ref(), suite, || {})
            });
            (results, CostRatios::default())
        }
    };
    Comparison {
        old,
        new,
        costs,
        threshold,
    }
}

/// Runs the old and the new program back to back on the same inputs.
struct PairRunner<'a, O> {
    scheduler: Scheduler,
    programs: [&'a Program; 2],
    observer: &'a O,
}

/// The boards of one run, and their position in the suite.
struct PairedRunInput {
    rules: Rules,
    instances: Vec<Instance>,
    group_index: usize,
    first_case_index: usize,
}

struct PairWorker<'a> {
    executors: [CaseExecutor<'a>; 2],
    retry_budgets: &'a [RetryBudget; 2],
    inputs: &'a [&'a PairedRunInput],
}

impl<O: ComparisonObserver> PairRunner<'_, O> {
    /// Judges both programs on `suite`, and times them on the runs that both pass.
    fn judge_and_time(
        &self,
        suite: &Suite,
        names: [&str; 2],
        threshold: f64,
    ) -> ([SubmissionResult; 2], CostRatios) {
        let mut results = [0, 1].map(|side| {
            let (name, language) = (
                names[side].to_owned(),
                self.programs[side].get_language_label(),
            );
            let groups = create_skipped_results(&suite.groups);
            SubmissionResult::new(name, language, suite, self.scheduler.sandbox, groups)
        });
        let inputs = split_into_runs(suite);
        let (mut samples, mut passing_inputs) = (Vec::new(), Vec::new());
        self.run_round(&Vec::from_iter(&inputs), |index, outcomes| {
            if let Some(sample) = extract_sample(&outcomes) {
                samples.push(sample);
                passing_inputs.push(&inputs[index]);
            }
            for (result, outcomes) in results.iter_mut().zip(outcomes) {
                inputs[index].store_outcomes(outcomes, &mut result.groups);
            }
        });
        self.add_samples(&passing_inputs, threshold, &mut samples);
        self.scheduler
            .add_group_hints(self.programs[1], &mut results[1].groups);
        (results, CostRatios::from_samples(&samples))
    }

    /// Repeats `inputs` until `samples` show on which side of `threshold` the time ratio lies.
    fn add_samples(
        &self,
        inputs: &[&PairedRunInput],
        threshold: f64,
        samples: &mut Vec<[CaseOutcome; 2]>,
    ) {
        let mut round_count = 1;
        while !inputs.is_empty()
            && round_count < MAX_ROUNDS
            && (round_count < SUFFICIENT_ROUNDS || samples.len() < SUFFICIENT_PAIRS)
            && (samples.len() < MIN_PAIRS
                || CostRatios::from_samples(samples).is_inconclusive(threshold))
        {
            let repeat_count = MIN_PAIRS.div_ceil(inputs.len());
            self.run_round(&inputs.repeat(repeat_count), |_, outcomes| {
                samples.extend(extract_sample(&outcomes))
            });
            round_count += repeat_count;
        }
    }

    /// Runs both programs on each of `inputs`, and passes the outcomes to `listener` with its index.
    fn run_round(
        &self,
        inputs: &[&PairedRunInput],
        mut listener: impl FnMut(usize, PairedOutcomes) + Send,
    ) {
        self.observer.on_round_started(inputs.len());
        let retry_budgets = Default::default();
        let create_worker = || PairWorker {
            executors: self
                .programs
                .map(|program| CaseExecutor::new(program, self.scheduler.sandbox)),
            retry_budgets: &retry_budgets,
            inputs,
        };
        run_parallel(
            self.scheduler.jobs,
            &[inputs.len()],
            create_worker,
            |_, index, outcomes| {
                self.observer.on_run_finished();
                listener(index, outcomes);
                ControlFlow::Continue(())
            },
        );
    }
}

impl PairedRunInput {
    fn store_outcomes(&self, outcomes: Vec<CaseOutcome>, groups: &mut [GroupResult]) {
        let cases = &mut groups[self.group_index].cases[self.first_case_index..];
        for (case, outcome) in cases.iter_mut().zip(outcomes) {
            case.outcome = outcome;
        }
    }
}

impl PoolWorker for PairWorker<'_> {
    type Result = PairedOutcomes;

    fn process_items(&mut self, chunk: &Chunk<'_>) -> Vec<PairedOutcomes> {
        let mut outcomes = self.run_pair(chunk, 0);
        for attempt in 1..=CONFIRMATION_COUNT {
            if !has_newly_exceeded_limit(&outcomes) {
                break;
            }
            outcomes = self.run_pair(chunk, attempt);
        }
        vec![outcomes]
    }
}

impl PairWorker<'_> {
    /// Runs both programs on the first input of `chunk`. The program that runs second finds warm caches,
    /// so the order varies with the input and with `attempt`.
    fn run_pair(&mut self, chunk: &Chunk<'_>, attempt: usize) -> PairedOutcomes {
        let first_side = (chunk.items.start + attempt).count_ones() as usize % 2;
        let mut outcomes = [first_side, 1 - first_side].map(|side| self.run_side(chunk, side));
        outcomes.rotate_left(first_side);
        outcomes
    }

    fn run_side(&mut self, chunk: &Chunk<'_>, side: usize) -> Vec<CaseOutcome> {
        let input = self.inputs[chunk.items.start];
        let (executor, retry) = (
            &mut self.executors[side],
            self.retry_budgets[side].create_handle(chunk),
        );
        let mut outcomes = Vec::new();
        while outcomes.len() < input.instances.len() {
            let (remaining, follows_failure) =
                (&input.instances[outcomes.len()..], !outcomes.is_empty());
            outcomes.extend(executor.judge_multi_board_run(
                &input.rules,
                remaining,
                follows_failure,
                retry,
            ));
        }
        outcomes
    }
}

/// Splits the cases of `suite` into runs of the problem's `boards_per_run`.
fn split_into_runs(suite: &Suite) -> Vec<PairedRunInput> {
    let mut inputs = Vec::new();
    for (group_index, group) in suite.groups.iter().enumerate() {
        let rules = group.config.rules;
        let boards_per_run = rules.problem.input.boards_per_run;
        let runs = group.cases.chunks(boards_per_run).enumerate();
        inputs.extend(runs.map(|(run_index, cases)| PairedRunInput {
            rules,
            instances: cases.iter().map(|case| case.instance).collect(),
            group_index,
            first_case_index: run_index * boards_per_run,
        }));
    }
    inputs
}

/// Returns one outcome of each version if both passed every board. Every board of a run has the time
/// and memory of the whole run.
fn extract_sample(outcomes: &PairedOutcomes) -> Option<[CaseOutcome; 2]> {
    let all_passed = outcomes
        .iter()
        .flatten()
        .all(|outcome| outcome.verdict == Verdict::Ac);
    all_passed.then(|| outcomes.each_ref().map(|side| side[0].clone()))
}

fn has_newly_exceeded_limit([old, new]: &PairedOutcomes) -> bool {
    let mut pairs = old.iter().zip(new);
    pairs.any(|(old, new)| {
        old.verdict == Verdict::Ac && matches!(new.verdict, Verdict::Tle | Verdict::Mle)
    })
}
