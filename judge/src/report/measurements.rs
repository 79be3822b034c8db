//! Aggregates of the resource usage and the reported statistics of a submission's cases.

use judge_core::result::{IndexedCase, SubmissionResult};
use judge_core::suite::GroupConfig;
use judge_core::text::format_number;
use std::collections::BTreeMap;

/// The statistics of a heuristic that show its strength beside the Manhattan distance.
const HEURISTIC_STATISTICS: [&str; 2] = ["mean_h", "mean_manhattan"];

/// The extremes and the statistics of a set of cases.
#[derive(Default)]
pub struct Measurements<'a> {
    /// The CPU time of the slowest run.
    pub max_time_ms: Option<f64>,
    pub max_memory_kib: Option<u64>,
    /// By the name in `{stat:NAME}`. Hidden cases are left out, because a program could report a
    /// hidden board as its statistic.
    pub statistics: BTreeMap<&'a str, StatisticSummary>,
}

/// The values that a program reported for one statistic.
#[derive(Clone, Copy)]
pub struct StatisticSummary {
    pub case_count: usize,
    sum: f64,
    pub max: f64,
}

impl<'a> Measurements<'a> {
    /// Aggregates all cases of `result`.
    pub fn new(result: &'a SubmissionResult) -> Measurements<'a> {
        Measurements::from_cases(result.cases())
    }

    /// Aggregates the cases of the part named `part`, which is `None` in a problem without parts.
    pub fn for_part(result: &'a SubmissionResult, part: Option<&str>) -> Measurements<'a> {
        Measurements::from_cases(
            result
                .cases()
                .filter(|indexed| indexed.config.get_part_name() == part),
        )
    }

    fn from_cases(cases: impl Iterator<Item = IndexedCase<'a>>) -> Measurements<'a> {
        let mut total = Measurements::default();
        for IndexedCase { case, config, .. } in cases {
            let outcome = &case.outcome;
            total.max_time_ms = total
                .max_time_ms
                .into_iter()
                .chain(outcome.time_ms())
                .reduce(f64::max);
            total.max_memory_kib = total.max_memory_kib.max(outcome.memory_kib);
            for (name, &value) in outcome.statistics.iter().filter(|_| !config.is_hidden) {
                let summary = total.statistics.entry(name).or_insert(StatisticSummary {
                    case_count: 0,
                    sum: 0.0,
                    max: value,
                });
                summary.case_count += 1;
                summary.sum += value;
                summary.max = summary.max.max(value);
            }
        }
        total
    }
}

impl StatisticSummary {
    pub fn mean(&self) -> f64 {
        self.sum / self.case_count as f64
    }
}

/// Returns the part and the name of each statistic that the problems of `groups` ask for.
pub fn list_statistic_names(groups: &[GroupConfig]) -> Vec<(Option<&str>, &str)> {
    let mut names = Vec::new();
    for group in groups {
        let output = &group.rules.problem.output;
        let strength = output.task.is_heuristic().then_some(HEURISTIC_STATISTICS);
        for name in output
            .list_statistic_names()
            .into_iter()
            .chain(strength.into_iter().flatten())
        {
            let entry = (group.get_part_name(), name);
            names.extend((!names.contains(&entry)).then_some(entry));
        }
    }
    names
}

/// Formats `value` as an integer if it is at least 100, and with up to two decimals below that.
/// A value that this would make very long, or round to 0, is in scientific notation.
pub fn format_statistic(value: f64) -> String {
    match value {
        100.0..1e15 => format_number(value.round() as usize),
        0.0 | -100.0..=-0.005 | 0.005..100.0 => ((value * 100.0).round() / 100.0).to_string(),
        _ => format!("{value:.2e}"),
    }
}

/// Returns the median of `values`, or `None` if there are none.
pub fn compute_median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    let upper_middle = values.get(values.len() / 2)?;
    Some(upper_middle.midpoint(values[(values.len() - 1) / 2]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn format_statistic_bounds_the_length_of_any_value() {
        let formatted = [0.0, 0.003, 2.345_1, 1234.5, 1e300].map(format_statistic);
        assert_eq!(formatted, ["0", "3.00e-3", "2.35", "1,235", "1.00e300"]);
    }

    #[test]
    fn compute_median_averages_the_middle_pair() {
        assert_eq!(compute_median([9.0, 1.0, 2.0].into_iter()), Some(2.0));
        assert_eq!(compute_median([9.0, 1.0, 2.0, 4.0].into_iter()), Some(3.0));
        assert_eq!(compute_median(std::iter::empty()), None);
    }
}
