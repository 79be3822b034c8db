//! Converts verdicts to points.

use serde::{Deserialize, Serialize, Serializer};
use std::{fmt, iter::Sum, str::FromStr};

/// How a group's points depend on its cases.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Scoring {
    /// Each case earns an equal share of the group's points.
    #[default]
    PerCase,
    /// The group earns its points only if every case passes, and stops at its first failure.
    AllOrNothing,
    /// Each case earns an equal share, but an unsolvable board only in proportion to the share of the
    /// suite's solvable boards that pass.
    Proportional,
}

/// The pass ratios of the solvable and of the unsolvable boards in a group.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct PassCounts {
    pub solvable: PassRatio,
    pub unsolvable: PassRatio,
}

/// `passed` boards out of `total`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct PassRatio {
    pub passed: u64,
    pub total: u64,
}

/// Collects one `(is_solvable, passed)` pair for each board.
impl FromIterator<(bool, bool)> for PassCounts {
    fn from_iter<I: IntoIterator<Item = (bool, bool)>>(boards: I) -> PassCounts {
        let mut counts = PassCounts::default();
        for (is_solvable, passed) in boards {
            let ratio = if is_solvable {
                &mut counts.solvable
            } else {
                &mut counts.unsolvable
            };
            ratio.total += 1;
            ratio.passed += u64::from(passed);
        }
        counts
    }
}

/// Returns the points earned by each of `groups`, given its scoring mode, its maximum points and
/// its pass counts.
pub fn compute_group_scores(groups: &[(Scoring, Points, PassCounts)]) -> Vec<Points> {
    let ratios = groups.iter().map(|(_, _, counts)| counts.solvable);
    let suite_solvable = PassRatio {
        passed: ratios.clone().map(|ratio| ratio.passed).sum(),
        total: ratios.map(|ratio| ratio.total).sum(),
    };
    groups
        .iter()
        .map(|&(scoring, max_score, counts)| {
            counts.compute_score(scoring, max_score, suite_solvable)
        })
        .collect()
}

impl PassCounts {
    /// Returns the share of `max_score` that these counts earn. `suite_solvable` is the pass ratio
    /// of the solvable boards in all groups.
    fn compute_score(
        self,
        scoring: Scoring,
        max_score: Points,
        suite_solvable: PassRatio,
    ) -> Points {
        let unsolvable_weight = match scoring {
            Scoring::Proportional if suite_solvable.total > 0 => suite_solvable,
            _ => PassRatio {
                passed: 1,
                total: 1,
            },
        };
        let earned = self.solvable.passed * unsolvable_weight.total
            + self.unsolvable.passed * unsolvable_weight.passed;
        let possible = (self.solvable.total + self.unsolvable.total) * unsolvable_weight.total;
        match scoring {
            _ if earned == possible => max_score,
            Scoring::AllOrNothing => Points::default(),
            // Rounded down, so that a failure never rounds to full points.
            _ => Points {
                hundredths: (u128::from(max_score.hundredths) * u128::from(earned)
                    / u128::from(possible)) as u64,
            },
        }
    }
}

impl FromStr for Scoring {
    type Err = String;

    fn from_str(text: &str) -> Result<Scoring, String> {
        crate::yaml::parse_variant(text).map_err(|_| {
            format!("unknown scoring `{text}`: use per-case, all-or-nothing or proportional")
        })
    }
}

impl fmt::Display for Scoring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A score in whole hundredths, so that a total is exactly the sum of its columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(from = "f64")]
pub struct Points {
    hundredths: u64,
}

impl Points {
    pub fn value(self) -> f64 {
        self.hundredths as f64 / 100.0
    }
}

impl From<f64> for Points {
    fn from(value: f64) -> Points {
        Points {
            hundredths: (value * 100.0).round() as u64,
        }
    }
}

impl FromStr for Points {
    type Err = String;

    fn from_str(text: &str) -> Result<Points, String> {
        match text.parse() {
            Ok(value @ 0.0..=1e6) => Ok(Points::from(value)),
            _ => Err(format!(
                "`{text}` is not a number of points from 0 to 1000000"
            )),
        }
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Points>>(points: I) -> Points {
        Points {
            hundredths: points.map(|points| points.hundredths).sum(),
        }
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.hundredths % 100 {
            0 => serializer.serialize_u64(self.hundredths / 100),
            _ => serializer.serialize_f64(self.value()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Scoring::*, *};

    /// Scores space-separated `groups` of 10 points. `S` and `U` are a solvable and an unsolvable
    /// board that passed; `s` and `u` are boards that failed.
    fn compute_scores(scoring: Scoring, groups: &str) -> Vec<f64> {
        let board = |letter: char| (letter.eq_ignore_ascii_case(&'s'), letter.is_uppercase());
        let group = |boards: &str| {
            (
                scoring,
                Points::from(10.0),
                boards.chars().map(board).collect(),
            )
        };
        let groups: Vec<_> = groups.split(' ').map(group).collect();
        compute_group_scores(&groups)
            .into_iter()
            .map(Points::value)
            .collect()
    }

    #[test]
    fn each_scoring_mode_awards_documented_points() {
        for (scoring, groups, expected) in [
            (PerCase, "SSs UU", [6.66, 10.0]),
            (AllOrNothing, "SSs UU", [0.0, 10.0]),
            (Proportional, "SSS UU", [10.0, 10.0]),
            (Proportional, "SSSs UU", [7.5, 7.5]),
            (Proportional, "ss UU", [0.0, 0.0]),
            (Proportional, "SS uu", [10.0, 0.0]),
            (Proportional, "s SU", [0.0, 7.5]),
            (Proportional, "U Uu", [10.0, 5.0]),
        ] {
            assert_eq!(
                compute_scores(scoring, groups),
                expected,
                "{scoring} {groups}"
            );
        }
    }
}
