//! Checks the values of `task: heuristic`, and summarizes their strength.

use super::reject_answer;
use crate::problem::{HeuristicName, HeuristicRule, ProblemTask};
use crate::rules::Rules;
use crate::text::{Message, message};
use crate::verdict::{CaseOutcome, MoveCost, Statistics, Verdict, WrongAnswerReason};
use puzzle::{Instance, Move};
use std::collections::HashMap;

/// The key in [`CaseOutcome::statistics`] of the value that a program printed for one board.
pub const VALUE_STATISTIC: &str = "value";

/// The error allowed in each comparison. It covers values that are printed with six significant
/// digits, which is the default in C and C++.
const TOLERANCE: f64 = 1e-4;

/// Returns the outcome of `value` for `instance`, under every condition that involves one board.
pub(super) fn check_heuristic_value(
    rule: HeuristicRule,
    move_cost: MoveCost,
    instance: &Instance,
    value: f64,
) -> CaseOutcome {
    let mut outcome = match find_value_error(rule, move_cost, instance, value) {
        Some((reason, message)) => {
            let message = append_true_distance(message, move_cost, instance);
            reject_answer(
                instance,
                reason,
                message,
                diagnose_value(rule, instance, value),
            )
        }
        None => CaseOutcome::new(Verdict::Ac, Message::default(), instance),
    };
    outcome.statistics.insert(VALUE_STATISTIC.to_owned(), value);
    outcome
}

fn find_value_error(
    rule: HeuristicRule,
    move_cost: MoveCost,
    instance: &Instance,
    value: f64,
) -> Option<(WrongAnswerReason, Message)> {
    let compare_with = |id: &'static str, name: HeuristicName| {
        message!(
            id,
            value = format_value(value),
            heuristic = name.describe(),
            expected = name.evaluate(instance)
        )
    };
    if let Some(exact) = rule.get_exact_heuristic() {
        let is_wrong = (value - exact.evaluate(instance)).abs() > TOLERANCE;
        return is_wrong.then(|| {
            (
                WrongAnswerReason::WrongValue,
                compare_with("task-wrong-value", exact),
            )
        });
    }
    if value < -TOLERANCE {
        return Some((
            WrongAnswerReason::WrongValue,
            message!("task-negative-value", value = format_value(value)),
        ));
    }
    if move_cost
        .find_optimal(instance)
        .is_some_and(|cost| value > cost as f64 + TOLERANCE)
    {
        return Some((
            WrongAnswerReason::Inadmissible,
            message!("task-inadmissible", value = format_value(value)),
        ));
    }
    let stronger = rule
        .dominates
        .filter(|name| value < name.evaluate(instance) - TOLERANCE)?;
    Some((
        WrongAnswerReason::NotDominant,
        compare_with("task-not-dominant", stronger),
    ))
}

/// Returns a hint if `value` is what a textbook heuristic gives when it also counts the blank.
fn diagnose_value(rule: HeuristicRule, instance: &Instance, value: f64) -> Option<Message> {
    let (blank, goal_blank) = (instance.start.blank_index(), instance.goal.blank_index());
    let width = instance.goal.shape().column_count();
    let blank_distance =
        (blank / width).abs_diff(goal_blank / width) + (blank % width).abs_diff(goal_blank % width);
    let mut variants = [
        (HeuristicName::Manhattan, blank_distance),
        (HeuristicName::Misplaced, 1),
    ]
    .into_iter()
    .filter(|&(name, _)| {
        blank != goal_blank && rule.get_exact_heuristic().is_none_or(|exact| exact == name)
    });
    let counts_blank =
        variants.any(|(name, blank_term)| value == name.evaluate(instance) + blank_term as f64);
    let is_too_low = rule
        .dominates
        .is_some_and(|name| value < name.evaluate(instance));
    (counts_blank && !is_too_low).then(|| message!("task-hint-counts-blank"))
}

/// Adds the minimum cost of solving `instance` to `message`, if it is known.
fn append_true_distance(message: Message, move_cost: MoveCost, instance: &Instance) -> Message {
    match move_cost.find_optimal(instance) {
        Some(distance) => message!("task-with-distance", message = message, distance = distance),
        None => message,
    }
}

/// Formats `value` with as many digits as it needs, and in exponent notation if it is huge.
fn format_value(value: f64) -> String {
    match value.abs() < 1e15 {
        true => format!("{}", (value * 1e6).round() / 1e6),
        false => format!("{value:e}"),
    }
}

/// Returns the first pair of `instances` that are one move apart and whose `values` differ by more
/// than the move's cost, if `rules` require consistency. The result is the board with the higher
/// value and its outcome. Pairs are ordered by their later board.
pub fn find_inconsistency(
    rules: &Rules,
    instances: &[Instance],
    values: &[f64],
) -> Option<(Instance, CaseOutcome)> {
    let format = &rules.problem.output;
    if !format.task.requires_consistency() {
        return None;
    }
    let mut indices = HashMap::with_capacity(values.len());
    for (index, (instance, value)) in instances.iter().zip(values).enumerate() {
        indices.insert((instance.start, instance.goal), index);
        for (step, _, neighbor) in instance.start.iter_successors(Move::ALL) {
            let Some(&other) = indices.get(&(neighbor, instance.goal)) else {
                continue;
            };
            let cost = format.move_cost.compute_total(instance.start, &[step]);
            if (value - values[other]).abs() <= cost as f64 + TOLERANCE {
                continue;
            }
            let (high, low) = if *value > values[other] {
                (index, other)
            } else {
                (other, index)
            };
            let message = message!(
                "task-inconsistent",
                value = format_value(values[high]),
                neighbor = rules.problem.format_board(instances[low].start),
                neighbor_value = format_value(values[low]),
                cost = cost
            );
            let message = append_true_distance(message, format.move_cost, &instances[high]);
            let mut outcome = reject_answer(
                &instances[high],
                WrongAnswerReason::Inconsistent,
                message,
                None,
            );
            outcome.details_mut().output_excerpt = format_value(values[high]);
            outcome
                .statistics
                .insert(VALUE_STATISTIC.to_owned(), values[high]);
            return Some((instances[high], outcome));
        }
    }
    None
}

/// Returns the message and the statistics for `values`, which passed on all of `instances`. The
/// means cover the boards whose true distance is known.
pub fn summarize_heuristic(
    rules: &Rules,
    instances: &[Instance],
    values: &[f64],
) -> (Message, Statistics) {
    let format = &rules.problem.output;
    let (mut sums, mut count) = ([0.0; 3], 0_u32);
    for (instance, &value) in instances.iter().zip(values) {
        if let Some(distance) = format.move_cost.find_optimal(instance) {
            let terms = [
                value,
                HeuristicName::Manhattan.evaluate(instance),
                distance as f64,
            ];
            sums = std::array::from_fn(|index| sums[index] + terms[index]);
            count += 1;
        }
    }
    let [mean_value, mean_manhattan, mean_distance] = sums.map(|sum| sum / f64::from(count.max(1)));
    let statistics = [
        ("boards", instances.len() as f64),
        ("mean_h", mean_value),
        ("mean_manhattan", mean_manhattan),
        ("mean_distance", mean_distance),
    ];
    let property = match format.task {
        ProblemTask::Heuristic(rule) => rule.describe(),
        _ => Message::default(),
    };
    let message = message!(
        "task-summary",
        property = property,
        boards = describe_coverage(instances),
        mean = format!("{mean_value:.2}"),
        manhattan = format!("{mean_manhattan:.2}"),
        distance = format!("{mean_distance:.2}")
    );
    (
        message,
        statistics
            .into_iter()
            .map(|(name, value)| (name.to_owned(), value))
            .collect(),
    )
}

/// States whether the distinct `instances` are all solvable boards of one goal, or a sample.
fn describe_coverage(instances: &[Instance]) -> Message {
    let is_exhaustive = instances.first().is_some_and(|first| {
        let shape = first.goal.shape();
        shape.has_distance_table()
            && 2 * instances.len() == (1..=shape.cell_count()).product::<usize>()
            && instances.iter().all(|instance| instance.goal == first.goal)
    });
    let max_distance = instances
        .iter()
        .filter_map(|instance| instance.distance.to_exact())
        .max();
    match is_exhaustive {
        true => message!("task-all-boards", count = instances.len()),
        false => message!(
            "task-sampled-boards",
            count = instances.len(),
            distance = usize::from(max_distance.unwrap_or(0))
        ),
    }
}
