//! The order in which a suite's cases run, and which of them are skipped.

use super::CaseQueue;
use judge_core::rules::Rules;
use judge_core::score::Scoring;
use judge_core::suite::Group;
use judge_core::text::{Message, message};
use judge_core::verdict::{CaseOutcome, Verdict};
use puzzle::{Instance, Shape};
use std::collections::HashMap;
use std::ops::ControlFlow;

/// Large enough that a program which times out on one board in ten is rarely stopped.
const MAX_CONSECUTIVE_TIMEOUTS: usize = 4;

/// The index of a group in the suite, and of a case in that group.
type CasePosition = (usize, usize);

/// What ends a queue before its last case.
#[derive(Clone, Copy, PartialEq, Eq)]
enum StopCondition {
    Never,
    FirstFailure,
    ConsecutiveTimeouts,
}

/// Which cases share a queue, among those with equal rules.
#[derive(Clone, Copy, PartialEq, Eq)]
enum QueueKey {
    /// The cases of one group that is not scored proportionally.
    Group(usize),
    /// The boards of one kind from all proportional groups, so that timeouts on easy boards skip the
    /// harder ones. Shapes of up to 9 cells share a queue (`large_shape` is `None`), because a program
    /// that always hangs would otherwise spend its timeouts once for each shape.
    Proportional {
        is_solvable: bool,
        large_shape: Option<Shape>,
    },
}

/// The cases of one queue, in the order in which they run.
pub struct QueuePlan {
    key: QueueKey,
    rules: Rules,
    stop_condition: StopCondition,
    positions: Vec<CasePosition>,
    instances: Vec<Instance>,
}

/// The outcomes of a queue's cases so far. They arrive in any order.
pub struct QueueState<'a> {
    plan: &'a QueuePlan,
    outcomes: Vec<Option<CaseOutcome>>,
}

/// Distributes the cases of `groups`, each given with its index, over queues.
pub fn plan_queues<'a>(
    groups: impl Iterator<Item = (usize, &'a Group)>,
    runs_all_cases: bool,
) -> Vec<QueuePlan> {
    let mut plans: Vec<QueuePlan> = Vec::new();
    for (group_index, group) in groups {
        let (rules, scoring) = (group.config.rules, group.config.scoring);
        for (case_index, instance) in group.instances().enumerate() {
            let key = QueueKey::new(scoring, group_index, &instance);
            let existing = plans
                .iter()
                .rposition(|plan| plan.key == key && plan.rules == rules);
            let index = existing.unwrap_or(plans.len());
            plans.extend(existing.is_none().then(|| QueuePlan {
                key,
                rules,
                stop_condition: StopCondition::new(scoring, runs_all_cases),
                positions: Vec::new(),
                instances: Vec::new(),
            }));
            plans[index].positions.push((group_index, case_index));
            plans[index].instances.push(instance);
        }
    }
    for plan in &mut plans {
        if matches!(plan.key, QueueKey::Proportional { .. }) {
            plan.sort_by_difficulty();
        }
    }
    plans
}

impl QueueKey {
    fn new(scoring: Scoring, group_index: usize, instance: &Instance) -> QueueKey {
        match scoring {
            Scoring::Proportional => QueueKey::Proportional {
                is_solvable: instance.is_solvable(),
                large_shape: Some(instance.start.shape())
                    .filter(|shape| !shape.has_distance_table()),
            },
            Scoring::PerCase | Scoring::AllOrNothing => QueueKey::Group(group_index),
        }
    }
}

impl StopCondition {
    fn new(scoring: Scoring, runs_all_cases: bool) -> StopCondition {
        match scoring {
            Scoring::AllOrNothing if !runs_all_cases => StopCondition::FirstFailure,
            Scoring::Proportional if !runs_all_cases => StopCondition::ConsecutiveTimeouts,
            _ => StopCondition::Never,
        }
    }
}

impl QueuePlan {
    pub fn as_queue(&self) -> CaseQueue<'_> {
        CaseQueue {
            rules: self.rules,
            instances: &self.instances,
        }
    }

    /// Sorts the cases by optimal length and interleaves their shapes, so that timeouts on one shape
    /// alone cannot skip the boards of another.
    fn sort_by_difficulty(&mut self) {
        let mut cases = Vec::from_iter(self.positions.drain(..).zip(self.instances.drain(..)));
        cases.sort_by_key(|(_, instance)| instance.distance);
        let mut counts_by_shape = HashMap::new();
        cases.sort_by_cached_key(|(_, instance)| {
            let count = counts_by_shape.entry(instance.start.shape()).or_insert(0);
            *count += 1;
            *count
        });
        (self.positions, self.instances) = cases.into_iter().unzip();
    }

    fn describe_skip(&self) -> Message {
        match (self.stop_condition, self.instances[0].is_solvable()) {
            (StopCondition::ConsecutiveTimeouts, true) => {
                message!("verdict-skip-timeouts", boards = MAX_CONSECUTIVE_TIMEOUTS)
            }
            (StopCondition::ConsecutiveTimeouts, false) => {
                message!("verdict-skip-unsolvable", boards = MAX_CONSECUTIVE_TIMEOUTS)
            }
            _ => message!("verdict-skip-group"),
        }
    }
}

impl<'a> QueueState<'a> {
    pub fn new(plan: &'a QueuePlan) -> QueueState<'a> {
        QueueState {
            plan,
            outcomes: vec![None; plan.instances.len()],
        }
    }

    /// Stores the outcome of case `index`, and returns `Break` if no later case needs to run.
    pub fn record_outcome(&mut self, index: usize, outcome: CaseOutcome) -> ControlFlow<()> {
        self.outcomes[index] = Some(outcome);
        // This outcome may complete a sequence of timeouts whose later members have already arrived.
        let window = match self.plan.stop_condition {
            StopCondition::ConsecutiveTimeouts => MAX_CONSECUTIVE_TIMEOUTS,
            _ => 1,
        };
        match (index..index + window).any(|last| self.stops_after(last)) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }

    /// Returns the position and outcome of every case. Outcomes after the stop are replaced by `SKIP`,
    /// so that the result does not depend on the number of jobs.
    pub fn into_outcomes(mut self) -> impl Iterator<Item = (CasePosition, CaseOutcome)> {
        let plan = self.plan;
        if let Some(last) = (0..self.outcomes.len()).find(|&index| self.stops_after(index)) {
            self.outcomes[last + 1..].fill(None);
        }
        let outcomes = self.outcomes.into_iter().zip(&plan.instances);
        let outcomes = outcomes.map(|(outcome, instance)| {
            outcome
                .unwrap_or_else(|| CaseOutcome::new(Verdict::Skip, plan.describe_skip(), instance))
        });
        plan.positions.iter().copied().zip(outcomes)
    }

    fn stops_after(&self, index: usize) -> bool {
        match self.plan.stop_condition {
            StopCondition::Never => false,
            StopCondition::FirstFailure => self.get_verdict(index).is_some_and(Verdict::is_failure),
            StopCondition::ConsecutiveTimeouts => (index + 1)
                .checked_sub(MAX_CONSECUTIVE_TIMEOUTS)
                .is_some_and(|first| {
                    (first..=index).all(|index| self.get_verdict(index) == Some(Verdict::Tle))
                }),
        }
    }

    fn get_verdict(&self, index: usize) -> Option<Verdict> {
        Some(self.outcomes.get(index)?.as_ref()?.verdict)
    }
}
