//! Additional runs that explain a result. None of them changes the score or the verdict.

mod debug_run;
mod extra_budget;
mod extra_cases;
mod lenient;
mod other_problem;
mod setup;

pub use extra_budget::allocate_extra_cases;
pub use extra_cases::{ExtraCases, needs_extra_cases};
pub use lenient::compute_lenient_score;

use crate::scheduler::Scheduler;
use crate::submission::{Compiler, DiscoveryRequest, Submission};
use judge_core::result::{IndexedCase, SubmissionResult};
use judge_core::rules::Rules;
use judge_core::suite::Suite;
use judge_core::suite::generator::{BoardGenerator, RandomStream, get_max_distance};
use judge_core::verdict::Verdict;
use puzzle::Instance;
use std::ffi::OsString;

/// The optimal lengths of the easy boards, in order of preference.
const EASY_DISTANCES: [u8; 5] = [4, 7, 9, 2, 1];
const EASY_BOARD_COUNT: usize = 3;

/// A program that has been judged, and the tools to run it again.
pub struct DiagnosticTarget<'a> {
    pub scheduler: Scheduler,
    pub compiler: &'a Compiler,
    /// The groups of one problem or part.
    pub suite: &'a Suite,
    /// The location of the submission, with the entry that was judged.
    pub request: DiscoveryRequest<'a>,
    pub submission: &'a Submission,
    pub program_arguments: &'a [OsString],
}

impl DiagnosticTarget<'_> {
    /// If `result` is a failure, adds the score with format errors tolerated, the built-in problems
    /// that the program solves instead, the hints of a debug run, and the setup issues.
    pub fn add_diagnostics(&self, result: &mut SubmissionResult) {
        if matches!(result.verdict(), Verdict::Ac | Verdict::Je) {
            return;
        }
        // Reading input never blocks, so no other input format would wake a sleeping program.
        let only_sleeps = result.verdict() == Verdict::Tle
            && result.failures().all(|failure| is_idle_timeout(&failure));
        // Lenient parsing and the built-in problems apply only to paths.
        if !only_sleeps && self.get_rules().problem.output.task.is_path() {
            result.diagnostics.lenient = compute_lenient_score(self, result);
            let lenient = result.diagnostics.lenient.as_ref();
            if lenient.is_some_and(|lenient| lenient.score == result.max_score()) {
                return;
            }
            result.diagnostics.matching_problems =
                other_problem::find_matching_problems(self, result);
        }
        if !only_sleeps {
            debug_run::add_debug_hints(self, result);
        }
        if !result.passes_nontrivial_case() {
            result.setup_issues = setup::find_setup_issues(self, result);
        }
    }

    /// Returns the rules of the first group, under which boards from outside the suite are judged.
    fn get_rules(&self) -> Rules {
        self.suite.groups[0].config.rules
    }
}

/// Returns true if `indexed` timed out after using less than half of its CPU limit.
fn is_idle_timeout(indexed: &IndexedCase<'_>) -> bool {
    let outcome = &indexed.case.outcome;
    let limit_ms = indexed.config.rules.time_limit.ms as f64;
    outcome.verdict == Verdict::Tle && outcome.cpu_ms.is_some_and(|ms| ms < limit_ms / 2.0)
}

/// Returns a few boards of different optimal lengths that any search solves immediately.
fn generate_easy_boards(rules: Rules) -> Vec<Instance> {
    let mut generator = BoardGenerator::new(rules, 0, RandomStream::Author);
    let max_distance = get_max_distance(&rules, rules.goal);
    EASY_DISTANCES
        .into_iter()
        .filter(|&distance| distance <= max_distance)
        .take(EASY_BOARD_COUNT)
        .filter_map(|distance| generator.generate_at_distance(rules.goal, distance))
        .collect()
}
