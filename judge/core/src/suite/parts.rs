//! Combines the groups of a problem's parts into one suite, and splits such a suite again.

use super::{Group, GroupConfig, Suite, SuiteLabel};
use crate::error::Result;
use crate::problem::Problem;
use crate::score::Points;
use std::borrow::Cow;

impl Suite {
    /// Creates the suite of `problem` from `create_suite`, which is called for each part that the judge
    /// scores, or once if `problem` has no parts.
    pub fn from_parts(
        problem: Problem,
        mut create_suite: impl FnMut(Problem) -> Result<Suite>,
    ) -> Result<Suite> {
        let mut suite = Suite::new("", problem, Vec::new());
        for part_problem in problem.list_judged_problems() {
            let Suite { label, mut groups } = create_suite(part_problem)?;
            if let Some(part) = &part_problem.part {
                scale_points(&mut groups, part.points);
                for group in &mut groups {
                    group.config.name = format!("{}: {}", part.name, group.config.name);
                }
            }
            suite.label = SuiteLabel { problem, ..label };
            suite.groups.extend(groups);
        }
        Ok(suite)
    }

    /// Returns a suite for each part that the judge scores, or this suite if its problem has no parts.
    pub fn split_by_part(&self) -> Vec<Cow<'_, Suite>> {
        if self.label.problem.parts.is_empty() {
            return vec![Cow::Borrowed(self)];
        }
        let parts = self
            .groups
            .chunk_by(|left, right| left.config.is_in_same_part(&right.config));
        let suites = parts.map(|groups| Suite {
            label: SuiteLabel {
                problem: groups[0].config.rules.problem,
                ..self.label.clone()
            },
            groups: groups.to_vec(),
        });
        suites.map(Cow::Owned).collect()
    }
}

impl GroupConfig {
    /// Returns the name of the group's part, or `None` if its problem has no parts.
    pub fn get_part_name(&self) -> Option<&str> {
        Some(&self.rules.problem.part.as_ref()?.name)
    }

    /// Returns the group's name without the part's name before it.
    pub fn get_name_in_part(&self) -> &str {
        let name = self
            .get_part_name()
            .and_then(|part| self.name.strip_prefix(part)?.strip_prefix(": "));
        name.unwrap_or(&self.name)
    }

    pub fn is_in_same_part(&self, other: &GroupConfig) -> bool {
        self.get_part_name() == other.get_part_name()
    }
}

/// Scales the points of `groups` in proportion, so that they sum to `total`. If they are all worth
/// nothing, each case gets an equal share.
fn scale_points(groups: &mut [Group], total: Points) {
    let has_points = groups
        .iter()
        .any(|group| group.config.max_score > Points::default());
    let weights = groups.iter().map(|group| match has_points {
        true => group.config.max_score.value(),
        false => group.cases.len() as f64,
    });
    let shares = divide_points(total, &Vec::from_iter(weights));
    for (group, share) in groups.iter_mut().zip(shares) {
        group.config.max_score = share;
    }
}

/// Divides `total` in the ratio of `weights`. The running sums are rounded, not the shares, so the
/// shares sum to exactly `total`.
fn divide_points(total: Points, weights: &[f64]) -> Vec<Points> {
    let total_weight: f64 = weights.iter().sum();
    let (mut running_weight, mut running_points) = (0.0, Points::default());
    let shares = weights.iter().map(|weight| {
        running_weight += weight;
        let previous_points = running_points;
        running_points = Points::from(total.value() * running_weight / total_weight);
        Points::from(running_points.value() - previous_points.value())
    });
    shares.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_are_proportional_and_sum_to_the_total() {
        for (total, weights, expected) in [
            (10.0, [1.0, 1.0, 1.0], [3.33, 3.34, 3.33]),
            (30.0, [20.0, 0.0, 80.0], [6.0, 0.0, 24.0]),
            (7.5, [1.25, 2.5, 3.75], [1.25, 2.5, 3.75]),
            (0.0, [1.0, 2.0, 3.0], [0.0, 0.0, 0.0]),
        ] {
            assert_eq!(
                divide_points(total.into(), &weights),
                expected.map(Points::from)
            );
        }
    }
}
