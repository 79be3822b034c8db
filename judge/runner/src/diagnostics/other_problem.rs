//! Detects a correct program that was written for a different built-in problem.

use super::{DiagnosticTarget, generate_easy_boards};
use crate::scheduler::CaseExecutor;
use crate::selection::{CandidateSelector, Selection};
use crate::submission::Program;
use judge_core::problem::Problem;
use judge_core::result::SubmissionResult;
use judge_core::rules::Rules;
use judge_core::suite::Suite;
use judge_core::units::TimeLimit;
use judge_core::verdict::{Verdict, WrongAnswerReason};
use puzzle::Distance;
use std::ops::RangeInclusive;

/// The search stops after this many timeouts. Many programs hang on input in an unexpected format,
/// and each such attempt costs a whole time limit.
const MAX_TIMEOUTS: usize = 2;
/// Enough for a program to build a table of every 3x3 board.
const MAX_TIME_LIMIT_MS: u64 = 1000;
/// The optimal lengths at which any search should succeed.
const EASY_DISTANCE_RANGE: RangeInclusive<Distance> = Distance::Exact(1)..=Distance::Exact(12);

/// If `result` fails most easy boards, returns the names of the other built-in problems whose easy
/// boards the program solves.
pub fn find_matching_problems(
    target: &DiagnosticTarget<'_>,
    result: &SubmissionResult,
) -> Vec<String> {
    let mut names = Vec::new();
    // The parts of an assignment are not built-in problems, and none of those could replace one.
    if result.get_part_name().is_some() || !fails_most_easy_boards(result) {
        return names;
    }
    let own_rules = target.get_rules();
    let time_limit = TimeLimit {
        ms: own_rules.time_limit.ms.min(MAX_TIME_LIMIT_MS),
    };
    let mut timeout_count = 0;
    for problem in list_other_problems(&own_rules) {
        let rules = Rules {
            time_limit,
            ..Rules::from_problem(problem)
        };
        match judge_easy_boards(target, rules, result.build_failure.is_some()) {
            Some(Verdict::Ac) => names.push(problem.name().to_owned()),
            Some(Verdict::Tle) => timeout_count += 1,
            _ => {}
        }
        if timeout_count == MAX_TIMEOUTS {
            break;
        }
    }
    names
}

/// Returns the other built-in problems, those with input most similar to that of `rules` first.
fn list_other_problems(rules: &Rules) -> Vec<Problem> {
    let mut problems = Vec::from_iter(Problem::list_built_in_without_parts());
    problems.retain(|&problem| problem != rules.problem);
    problems.sort_by_key(|problem| {
        (
            problem.goal().shape() != rules.goal.shape(),
            problem.input.board.notation != rules.problem.input.board.notation,
            problem.input.boards_per_run,
        )
    });
    problems
}

fn fails_most_easy_boards(result: &SubmissionResult) -> bool {
    let has_path = result.suite.problem.output.has_path();
    let (solved, failed): (Vec<_>, Vec<_>) = result
        .cases()
        .filter(|indexed| EASY_DISTANCE_RANGE.contains(&indexed.instance().distance))
        .map(|indexed| &indexed.case.outcome)
        .filter(|outcome| outcome.verdict != Verdict::Skip)
        .partition(|outcome| {
            outcome.verdict == Verdict::Ac
                || (has_path && outcome.reason == Some(WrongAnswerReason::NotShortest))
        });
    // A single failure shows little, and rerunning one board with `--board` should be quick.
    failed.len() > solved.len().max(1)
}

/// Returns the verdict on a few easy boards under `rules`, or `None` if the program cannot be built or
/// run for that problem. `has_build_failed` is true if it failed to build for its own problem.
fn judge_easy_boards(
    target: &DiagnosticTarget<'_>,
    rules: Rules,
    has_build_failed: bool,
) -> Option<Verdict> {
    // Only adding or removing a driver can make a failed build succeed.
    if has_build_failed && !rules.problem.has_drivers() && !target.get_rules().problem.has_drivers()
    {
        return None;
    }
    let boards = generate_easy_boards(rules);
    let program = build_for_suite(
        target,
        &Suite::from_instances(&boards, rules),
        has_build_failed,
    )?;
    let mut executor = CaseExecutor::new(&program, target.scheduler.sandbox);
    for instances in boards.chunks(rules.problem.input.boards_per_run) {
        let completed = executor.run_once(&rules, instances).ok()?;
        let outcomes = executor.check_run(&rules, instances, &completed);
        let verdict = Verdict::combine(outcomes.iter().map(|outcome| outcome.verdict));
        if verdict != Verdict::Ac {
            return Some(verdict);
        }
    }
    Some(Verdict::Ac)
}

/// Builds the target's entry with the drivers of `suite`, unless that would repeat a failed build.
fn build_for_suite(
    target: &DiagnosticTarget<'_>,
    suite: &Suite,
    has_build_failed: bool,
) -> Option<Program> {
    let (compiler, arguments) = (target.compiler, target.program_arguments);
    let selector = CandidateSelector::new(target.scheduler, compiler, suite, arguments);
    let Ok(Selection::Selected(candidate, _)) = selector.select(&target.request, &mut None) else {
        return None;
    };
    let repeats_failed_build = has_build_failed
        && compiler.compute_fingerprint(&candidate.submission).ok()
            == compiler.compute_fingerprint(target.submission).ok();
    match repeats_failed_build {
        true => None,
        false => compiler
            .prepare_program(&candidate.submission, arguments)
            .ok(),
    }
}
