//! Runs a heuristic on many boards, nearest first, and reduces their outcomes to one.

use super::{CaseQueue, InputMode, Scheduler};
use crate::submission::Program;
use judge_core::checker::{VALUE_STATISTIC, find_inconsistency, summarize_heuristic};
use judge_core::result::{CaseResult, GroupResult};
use judge_core::rules::Rules;
use judge_core::suite::heuristic::{arrange_heuristic_boards, list_heuristic_boards};
use judge_core::text::Message;
use judge_core::verdict::{CaseOutcome, Verdict};
use puzzle::{Board, Instance};
use std::ops::ControlFlow;

/// The result of running a heuristic on a list of boards.
#[derive(Clone)]
pub struct HeuristicCheck {
    /// The number of leading boards that passed every condition on a single board.
    pub passed_count: usize,
    /// The simplest counterexample, or the first board if there is none.
    pub instance: Instance,
    /// `AC` with the heuristic's strength, `SKIP` if the check was cancelled, or the failure.
    pub outcome: CaseOutcome,
}

/// Identifies a check: its rules, its goal, and the boards that it has beyond the standard ones.
type CheckKey = (Rules, Board, Vec<Instance>);

impl Scheduler {
    /// Runs `program` on `queue` up to its first failure. The boards must be non-empty and ordered
    /// by [`arrange_heuristic_boards`]. `on_board_checked` is called after each board.
    pub fn check_heuristic(
        &self,
        program: &Program,
        queue: CaseQueue<'_>,
        input_mode: InputMode,
        is_cancelled: &(dyn Fn() -> bool + Sync),
        on_board_checked: impl Fn() + Sync,
    ) -> HeuristicCheck {
        let CaseQueue { rules, instances } = queue;
        let mut values = vec![0.0; instances.len()];
        let mut summary = CaseOutcome::new(Verdict::Ac, Message::default(), &instances[0]);
        let mut first_failure: Option<(usize, CaseOutcome)> = None;
        self.judge_queue(
            program,
            queue,
            input_mode,
            is_cancelled,
            |index, outcome| {
                on_board_checked();
                if let (Verdict::Ac, Some(&value)) =
                    (outcome.verdict, outcome.statistics.get(VALUE_STATISTIC))
                {
                    values[index] = value;
                    record_peak_usage(&mut summary, &outcome);
                    return ControlFlow::Continue(());
                }
                // Outcomes arrive in any order, but all those before a failure do arrive.
                if first_failure
                    .as_ref()
                    .is_none_or(|(first, _)| index < *first)
                {
                    first_failure = Some((index, outcome));
                }
                ControlFlow::Break(())
            },
        );
        let passed_count = first_failure
            .as_ref()
            .map_or(instances.len(), |(index, _)| *index);
        let (instance, outcome) = match (
            find_inconsistency(&rules, instances, &values[..passed_count]),
            first_failure,
        ) {
            (Some((instance, mut outcome)), _) => {
                record_peak_usage(&mut outcome, &summary);
                (instance, outcome)
            }
            (None, Some((index, outcome))) => (instances[index], outcome),
            (None, None) => {
                (summary.message, summary.statistics) =
                    summarize_heuristic(&rules, instances, &values);
                (instances[0], summary)
            }
        };
        HeuristicCheck {
            passed_count,
            instance,
            outcome,
        }
    }

    /// Sets each case of the heuristic `groups` to the result of checking `program` on the boards of
    /// its goal. A failed case takes the counterexample as its board.
    pub(super) fn judge_heuristic_groups<'a>(
        &self,
        program: &Program,
        groups: impl Iterator<Item = &'a mut GroupResult>,
        on_case_judged: &(dyn Fn() + Sync),
    ) {
        let mut checks: Vec<(CheckKey, HeuristicCheck)> = Vec::new();
        for group in groups.filter(|group| group.config.rules.problem.output.task.is_heuristic()) {
            let rules = group.config.rules;
            let instances = Vec::from_iter(group.cases.iter().map(|case| case.instance(&rules)));
            for (case, &Instance { goal, .. }) in group.cases.iter_mut().zip(&instances) {
                let key = (rules, goal, list_additional_boards(&instances, goal));
                let index = checks
                    .iter()
                    .position(|(other, _)| *other == key)
                    .unwrap_or_else(|| {
                        let check = self.check_goal(program, &key);
                        checks.push((key, check));
                        checks.len() - 1
                    });
                let HeuristicCheck {
                    instance, outcome, ..
                } = checks[index].1.clone();
                match outcome.verdict {
                    Verdict::Ac => {
                        case.outcome = CaseOutcome {
                            optimal_length: case.outcome.optimal_length,
                            ..outcome
                        }
                    }
                    _ => *case = CaseResult::new(&rules, case.name.take(), &instance, outcome),
                }
                on_case_judged();
            }
        }
    }

    fn check_goal(
        &self,
        program: &Program,
        (rules, goal, additional_boards): &CheckKey,
    ) -> HeuristicCheck {
        let mut instances = list_heuristic_boards(*rules, *goal);
        if !goal.shape().has_distance_table() {
            instances.extend(additional_boards);
            instances = arrange_heuristic_boards(
                instances,
                rules.problem.output.task.requires_consistency(),
            );
        }
        let queue = CaseQueue {
            rules: *rules,
            instances: &instances,
        };
        self.check_heuristic(program, queue, InputMode::PerProblem, &|| false, || {})
    }
}

/// Returns the `instances` of `goal` that [`list_heuristic_boards`] may lack.
fn list_additional_boards(instances: &[Instance], goal: Board) -> Vec<Instance> {
    let is_sampled = !goal.shape().has_distance_table();
    instances
        .iter()
        .copied()
        .filter(|instance| is_sampled && instance.goal == goal)
        .collect()
}

/// Raises the time and memory of `peak` to those of `outcome`, since limits apply to each run.
fn record_peak_usage(peak: &mut CaseOutcome, outcome: &CaseOutcome) {
    let get_max = |a: Option<f64>, b: Option<f64>| a.into_iter().chain(b).reduce(f64::max);
    peak.cpu_ms = get_max(peak.cpu_ms, outcome.cpu_ms);
    peak.wall_ms = get_max(peak.wall_ms, outcome.wall_ms);
    peak.memory_kib = peak.memory_kib.max(outcome.memory_kib);
    peak.near_limit |= outcome.near_limit;
}
