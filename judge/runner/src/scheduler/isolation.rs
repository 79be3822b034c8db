//! The output of a multi-board run could reveal all of that run's boards on the student's page. Each
//! failure that a page may show is therefore run again on its board alone, and that run is quoted.

use super::CaseExecutor;
use crate::submission::Program;
use judge_core::result::CaseResult;
use judge_core::rules::Rules;
use judge_core::text::{message, truncate_middle};
use judge_core::verdict::{CaseOutcome, Verdict, WrongAnswerReason};
use sandbox::Sandbox;
use std::collections::HashSet;

/// A page shows at most this many leading failures, and the first failure of each kind.
const MAX_LEADING_FAILURES: usize = 3;
/// The length to which an answer is cut if it is wrong only when other boards precede it.
const MAX_QUOTED_CHARACTERS: usize = 18;
/// A path of this length can encode no more than the quoted characters can.
const MAX_REPLAYED_MOVES: usize = 64;

/// Replaces the details of each displayable `WA` in `cases`, which are in suite order.
pub fn replace_with_isolated_output(
    program: &Program,
    sandbox: Sandbox,
    cases: &mut [(Rules, &mut CaseResult)],
) {
    let mut executor = CaseExecutor::new(program, sandbox);
    let mut seen_kinds = HashSet::new();
    let failures = cases
        .iter_mut()
        .filter(|(_, case)| case.outcome.verdict.is_failure());
    for (index, (rules, case)) in failures.enumerate() {
        let (verdict, reason) = (case.outcome.verdict, case.outcome.reason);
        let is_displayable = seen_kinds.insert((verdict, reason)) || index < MAX_LEADING_FAILURES;
        if is_displayable && verdict == Verdict::Wa && rules.problem.input.boards_per_run > 1 {
            let board = [case.instance(rules)];
            let run = executor.run_once(rules, &board).ok();
            let isolated = run.and_then(|run| executor.check_run(rules, &board, &run).pop());
            replace_details(&mut case.outcome, isolated);
        }
    }
}

/// Gives `outcome` the details of `isolated` if that failed in the same way, and otherwise removes
/// most of what `outcome` quotes.
fn replace_details(outcome: &mut CaseOutcome, isolated: Option<CaseOutcome>) {
    let kind = (outcome.verdict, outcome.reason);
    let passes_alone = isolated
        .as_ref()
        .is_some_and(|isolated| isolated.verdict == Verdict::Ac);
    // Without a parsed answer, the cause is the layout of the output and not the state of the program.
    let has_answer = outcome.move_count.is_some()
        || outcome.reason == Some(WrongAnswerReason::ClaimedUnsolvable);
    match isolated.filter(|isolated| (isolated.verdict, isolated.reason) == kind) {
        Some(isolated) => outcome.details = isolated.details,
        None => {
            let details = outcome.details_mut();
            if passes_alone && has_answer {
                details.hints = vec![message!("hint-passes-alone")];
            }
            details.output_excerpt =
                truncate_middle(&details.output_excerpt, MAX_QUOTED_CHARACTERS);
            if details.path.len() > MAX_REPLAYED_MOVES {
                (details.path, details.path_start, details.final_board) = Default::default();
            }
        }
    }
}
