//! Divides a class's time budget for extra cases among the programs that passed the suite.
//!
//! The allocation depends only on the stored times of the suite's cases, so a rerun reaches the same
//! allocation and finds nothing left to run.

use super::extra_cases::{BLOCK_COUNT, BLOCK_SIZE, estimate_board_time_ms, needs_extra_cases};
use judge_core::result::SubmissionResult;
use judge_core::verdict::Verdict;

/// The CPU time that each submission, passing or not, adds to the budget.
const BUDGET_PER_SUBMISSION_MS: f64 = 2000.0;
/// The budget of a small class: 400 boards for one program that needs 15 ms for each.
const MIN_BUDGET_MS: f64 = 6000.0;
/// The time to start a program and check its answer, which the measured time does not include.
const BOARD_OVERHEAD_MS: f64 = 0.3;
/// The allocation is optimal for faults that show on one board in this many.
const BOARDS_PER_FAULT: f64 = 200.0;
/// A large class on a small suite should be quick to grade. It shares `MAX_CASES_PER_CLASS` extra
/// cases, or gets `MAX_CASES_PER_SUITE_CASE` for each case of the suite if that is more.
const MAX_CASES_PER_CLASS: usize = 40_000;
const MAX_CASES_PER_SUITE_CASE: usize = 8;

/// What the allocation knows about a submission that passed at least one part.
#[derive(Clone, Copy)]
struct PassingProgram {
    suite_case_count: usize,
    /// The time of one extra case in every part that passed.
    board_time_ms: f64,
}

/// Returns the number of extra cases for each of `submissions`, or 0 where none is left to run. Each
/// submission is given as the results of its parts.
pub fn allocate_extra_cases(submissions: &[Vec<&SubmissionResult>]) -> Vec<usize> {
    let programs = Vec::from_iter(
        submissions
            .iter()
            .map(|parts| PassingProgram::from_parts(parts)),
    );
    let counts = divide_budget(&programs).into_iter().zip(submissions);
    counts
        .map(
            |(count, parts)| match parts.iter().any(|part| needs_extra_cases(part, count)) {
                true => count,
                false => 0,
            },
        )
        .collect()
}

/// Gives out blocks of extra cases in order of priority, skipping each block that no longer fits.
fn divide_budget(programs: &[Option<PassingProgram>]) -> Vec<usize> {
    let mut blocks = Vec::new();
    for (index, program) in programs.iter().enumerate() {
        let Some(program) = program else { continue };
        let block_indices = 0..program.get_max_block_count(programs.len());
        blocks.extend(
            block_indices.map(|block| (program.get_rank(block), index, program.board_time_ms)),
        );
    }
    blocks.sort_by(|(left, ..), (right, ..)| left.total_cmp(right));

    let mut remaining_ms = MIN_BUDGET_MS.max(BUDGET_PER_SUBMISSION_MS * programs.len() as f64);
    let mut counts = vec![0; programs.len()];
    for (_, index, board_time_ms) in blocks {
        let block_time_ms = board_time_ms * BLOCK_SIZE as f64;
        if block_time_ms <= remaining_ms {
            remaining_ms -= block_time_ms;
            counts[index] += BLOCK_SIZE;
        }
    }
    counts
}

impl PassingProgram {
    fn from_parts(parts: &[&SubmissionResult]) -> Option<PassingProgram> {
        let passed = || parts.iter().filter(|part| part.verdict() == Verdict::Ac);
        Some(PassingProgram {
            suite_case_count: passed().map(|part| part.cases().count()).min()?,
            board_time_ms: passed()
                .map(|part| estimate_board_time_ms(part) + BOARD_OVERHEAD_MS)
                .sum(),
        })
    }

    fn get_max_block_count(&self, class_size: usize) -> usize {
        let max_case_count = (MAX_CASES_PER_CLASS / class_size)
            .max(MAX_CASES_PER_SUITE_CASE * self.suite_case_count);
        max_case_count.div_ceil(BLOCK_SIZE).min(BLOCK_COUNT)
    }

    /// Returns the rank of block `block_index`; the lowest rank runs first. It is the number of boards
    /// passed before the block, plus 139 for each doubling of the time per board. A fault survives `n`
    /// boards with probability `exp(-n / BOARDS_PER_FAULT)`, so this order finds the most faults per
    /// second, and a few very slow programs cannot use up the budget.
    fn get_rank(&self, block_index: usize) -> f64 {
        let passed_count = self.suite_case_count + block_index * BLOCK_SIZE;
        passed_count as f64 + BOARDS_PER_FAULT * self.board_time_ms.ln()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Divides the budget among programs with these times per board. A time of 0 is a failed program.
    fn allocate(suite_case_count: usize, board_times_ms: &[f64]) -> Vec<usize> {
        let programs = board_times_ms.iter().map(|&board_time_ms| {
            (board_time_ms > 0.0).then_some(PassingProgram {
                suite_case_count,
                board_time_ms,
            })
        });
        divide_budget(&Vec::from_iter(programs))
    }

    #[test]
    fn case_count_falls_gradually_with_time_per_board() {
        let counts = [1.0, 7.0, 9.0, 15.0, 60.0, 240.0].map(|ms| allocate(100, &[ms])[0]);
        assert_eq!(counts, [800, 800, 650, 400, 100, 25]);
    }

    #[test]
    fn equally_fast_programs_get_equal_counts_and_failed_programs_donate_their_share() {
        assert_eq!(allocate(100, &[20.0; 4]), [100; 4]);
        assert_eq!(allocate(100, &[20.0, 0.0, 0.0, 20.0]), [200, 0, 0, 200]);
    }

    #[test]
    fn slow_programs_do_not_starve_faster_ones() {
        let counts = allocate(100, &[15.0, 900.0, 900.0, 900.0]);
        assert_eq!(counts, [525, 0, 0, 0]);
    }

    #[test]
    fn large_class_on_small_suite_gets_few_cases() {
        assert_eq!(allocate(4, &[1.0; 1000]), [50; 1000]);
    }
}
