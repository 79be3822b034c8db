//! Extra cases: boards from outside the suite, which catch rare faults in a program that passed it.

use super::DiagnosticTarget;
use crate::scheduler::{CaseQueue, InputMode, run_parallel};
use judge_core::result::{CaseResult, ExtraCaseSummary, SubmissionResult};
use judge_core::rules::Rules;
use judge_core::suite::Suite;
use judge_core::suite::generator::{BoardGenerator, RandomStream};
use judge_core::verdict::{CaseOutcome, Verdict};
use puzzle::{Distance, Instance};
use std::collections::HashSet;
use std::ops::{ControlFlow, Range};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Extra cases are generated and allocated in blocks of this many.
pub const BLOCK_SIZE: usize = 25;
/// Together with a built-in suite, these show a fault on 1 board in 200 about 99 times in 100.
const SOLVABLE_BLOCK_COUNT: usize = 30;
/// The last two blocks are unsolvable boards, which are the slowest for some programs.
pub const BLOCK_COUNT: usize = SOLVABLE_BLOCK_COUNT + 2;
/// A program is stopped once it has used this multiple of its estimated time, plus the margin.
const MAX_OVERRUN_FACTOR: f64 = 2.0;
const OVERRUN_MARGIN_MS: f64 = 1000.0;

/// The extra cases of one suite. They are the same for every submission, and each block is generated
/// once, when it is first needed.
#[derive(Default)]
pub struct ExtraCases {
    blocks: [OnceLock<Vec<Instance>>; BLOCK_COUNT],
}

impl ExtraCases {
    /// Generates the first `case_count` extra cases of `suite` on `jobs` threads. Boards of more than 9
    /// cells each need a search, which would otherwise keep all but one thread waiting.
    pub fn generate_in_parallel(&self, suite: &Suite, case_count: usize, jobs: usize) {
        let generate = |index| _ = self.get_block(suite, index);
        let block_count = case_count.div_ceil(BLOCK_SIZE).min(BLOCK_COUNT);
        run_parallel(
            jobs,
            &[block_count],
            || generate,
            |_, _, ()| ControlFlow::Continue(()),
        );
    }

    /// Runs `target` on those of the first `case_count` extra cases that `result` has not yet seen, and
    /// records them in its diagnostics. The run ends at the first failure.
    pub fn run(
        &self,
        target: &DiagnosticTarget<'_>,
        result: &mut SubmissionResult,
        case_count: usize,
    ) {
        let program = target
            .compiler
            .prepare_program(target.submission, target.program_arguments);
        let Ok(program) = program else {
            return;
        };
        let previous = result.diagnostics.extra_cases.unwrap_or_default();
        let instances = self.list_instances(target.suite, previous.allocated_count..case_count);
        let rules = target.get_rules();
        let estimate_ms = estimate_board_time_ms(result) * instances.len() as f64;
        let max_time_us = (MAX_OVERRUN_FACTOR * estimate_ms + OVERRUN_MARGIN_MS) * 1000.0;

        let (time_us, mut first_stop) = (AtomicU64::new(0), None);
        let is_over_time = || time_us.load(Relaxed) as f64 > max_time_us;
        let queue = CaseQueue {
            rules,
            instances: &instances,
        };
        let listener = |index, outcome: CaseOutcome| {
            time_us.fetch_add(
                (get_board_time_ms(&rules, &outcome) * 1000.0) as u64,
                Relaxed,
            );
            if outcome.verdict == Verdict::Ac {
                return ControlFlow::Continue(());
            }
            first_stop = Some((index, outcome));
            ControlFlow::Break(())
        };
        target.scheduler.judge_queue(
            &program,
            queue,
            InputMode::PerProblem,
            &is_over_time,
            listener,
        );

        let passed_count = match first_stop {
            None => instances.len(),
            // The cases stay unallocated, so that the next run tries again.
            Some((_, outcome)) if outcome.verdict == Verdict::Je => return,
            Some((index, outcome)) => {
                let case = CaseResult::new(&rules, None, &instances[index], outcome);
                result.diagnostics.extra_case_failure =
                    case.outcome.verdict.is_failure().then_some(case);
                index
            }
        };
        let earlier_count = previous.passed_board_count.max(result.cases().count());
        result.diagnostics.extra_cases = Some(ExtraCaseSummary::new(
            case_count,
            earlier_count + passed_count,
        ));
    }

    /// Returns the extra cases in `range`, without boards that are in `suite` or in an earlier block.
    fn list_instances(&self, suite: &Suite, range: Range<usize>) -> Vec<Instance> {
        let mut seen: HashSet<_> = suite.instances().collect();
        let mut instances = Vec::new();
        for index in 0..range.end.div_ceil(BLOCK_SIZE).min(BLOCK_COUNT) {
            let block = self.get_block(suite, index).iter().copied();
            let is_in_range = index * BLOCK_SIZE >= range.start;
            instances.extend(block.filter(|&instance| seen.insert(instance) && is_in_range));
        }
        instances
    }

    fn get_block(&self, suite: &Suite, index: usize) -> &[Instance] {
        self.blocks[index].get_or_init(|| generate_block(suite, index))
    }
}

/// Returns true if `result` passed its suite and all its extra cases, and has seen fewer than
/// `case_count` of them.
pub fn needs_extra_cases(result: &SubmissionResult, case_count: usize) -> bool {
    let diagnostics = &result.diagnostics;
    diagnostics.extra_cases.unwrap_or_default().allocated_count < case_count
        && diagnostics.extra_case_failure.is_none()
        && result.verdict() == Verdict::Ac
        // A heuristic has already been checked on every board, or on a larger sample.
        && !result.suite.problem.output.task.is_heuristic()
}

/// Estimates the time of one extra case from the solvable cases of `result` that are as hard as
/// extra cases: those in the upper half of its range of optimal lengths.
pub fn estimate_board_time_ms(result: &SubmissionResult) -> f64 {
    let lengths = result
        .cases()
        .map(|indexed| indexed.case.outcome.optimal_length);
    let min_length = lengths.max().flatten().map(|max_length| max_length / 2);
    let times: Vec<_> = result
        .cases()
        .filter(|indexed| indexed.case.outcome.optimal_length >= min_length)
        .map(|indexed| get_board_time_ms(&indexed.config.rules, &indexed.case.outcome))
        .collect();
    times.iter().sum::<f64>() / times.len().max(1) as f64
}

/// Returns one board's share of the time of the run that produced `outcome`, without a setup that
/// further runs would not repeat.
fn get_board_time_ms(rules: &Rules, outcome: &CaseOutcome) -> f64 {
    let time_ms = outcome.time_ms().unwrap_or(0.0) - outcome.setup_ms.unwrap_or(0.0);
    time_ms / rules.problem.input.boards_per_run as f64
}

/// Generates block `index`. Its boards are of a kind that `suite` has, and no harder than its hardest.
fn generate_block(suite: &Suite, index: usize) -> Vec<Instance> {
    let rules = suite.groups[0].config.rules;
    let mut generator =
        BoardGenerator::new(rules, derive_seed(suite, index), RandomStream::ExtraCases);
    let case_indices = index * BLOCK_SIZE..(index + 1) * BLOCK_SIZE;
    if index >= SOLVABLE_BLOCK_COUNT {
        let has_unsolvable = rules.generates_unsolvable(rules.goal)
            && suite.instances().any(|instance| !instance.is_solvable());
        return case_indices
            .filter(|_| has_unsolvable)
            .filter_map(|_| generator.generate_unsolvable(rules.goal, None))
            .collect();
    }
    let lengths = suite
        .instances()
        .filter_map(|instance| instance.distance.to_exact());
    let Some(max_length) = lengths.max() else {
        return Vec::new();
    };
    let boards = case_indices.filter_map(|case_index| {
        let typical = generator.generate_typical(rules.goal);
        let fallback_length = max_length - (case_index % (usize::from(max_length) / 2 + 1)) as u8;
        typical
            .filter(|instance| instance.distance <= Distance::Exact(max_length))
            .or_else(|| generator.generate_at_distance(rules.goal, fallback_length))
    });
    boards.collect()
}

/// Derives the seed of block `index` from the boards of `suite`, so that it is as secret as they are.
fn derive_seed(suite: &Suite, index: usize) -> u64 {
    let tiles = suite
        .instances()
        .flat_map(|instance| instance.start.cells().to_vec());
    tiles.fold(index as u64, |seed, tile| {
        seed.wrapping_mul(1_000_003).wrapping_add(tile.into())
    })
}
