//! The table of group scores, with the arithmetic from which a student can recompute each.

use super::translate_id;
use crate::report::notes;
use askama::Template;
use judge_core::result::{GroupResult, SubmissionResult};
use judge_core::score::{PassCounts, PassRatio, Points, Scoring, compute_group_scores};
use judge_core::text::translate;
use judge_core::verdict::Verdict;

/// One row for each group, followed by the scoring rules that the rows use.
#[derive(Template)]
#[template(path = "score_table.html")]
pub struct ScoreTable {
    rows: Vec<ScoreRow>,
    rules: Vec<String>,
}

struct ScoreRow {
    title: String,
    is_hidden: bool,
    /// `None` in a table of lenient scores, for which no verdicts are stored.
    verdict: Option<Verdict>,
    passed: PassRatio,
    /// As in `3 skipped`.
    skipped: Option<String>,
    formula: String,
    score: Points,
    max_score: Points,
}

impl ScoreTable {
    /// Creates the table of the strict score of `result`.
    pub fn from_result(result: &SubmissionResult) -> ScoreTable {
        let counts = Vec::from_iter(result.groups.iter().map(GroupResult::count_passes));
        let mut table = ScoreTable::from_counts(&result.groups, &counts);
        for (row, group) in table.rows.iter_mut().zip(&result.groups) {
            row.verdict = Some(group.verdict());
            row.skipped = notes::format_skipped_count(group.skipped_count());
        }
        table
    }

    /// Creates the table of the lenient score, if `result` has one with its pass counts.
    pub fn from_lenient_result(result: &SubmissionResult) -> Option<ScoreTable> {
        let counts = &result.diagnostics.lenient.as_ref()?.pass_counts;
        (counts.len() == result.groups.len())
            .then(|| ScoreTable::from_counts(&result.groups, counts))
    }

    /// `counts` has one element for each of `groups`.
    fn from_counts(groups: &[GroupResult], counts: &[PassCounts]) -> ScoreTable {
        let inputs: Vec<_> = std::iter::zip(groups, counts)
            .map(|(group, &counts)| (group.config.scoring, group.config.max_score, counts))
            .collect();
        let suite_solvable = sum_ratios(counts.iter().map(|counts| counts.solvable));
        let (mut rows, mut rules) = (Vec::new(), Vec::new());
        for (index, score) in compute_group_scores(&inputs).into_iter().enumerate() {
            let (config, counts) = (&groups[index].config, counts[index]);
            let formula = ScoreFormula::new(config.scoring, counts, suite_solvable);
            let rule = formula.describe_rule();
            if !rules.contains(&rule) {
                rules.push(rule);
            }
            rows.push(ScoreRow {
                title: config.format_title(),
                is_hidden: config.is_hidden,
                verdict: None,
                passed: sum_ratios([counts.solvable, counts.unsolvable]),
                skipped: None,
                formula: formula.format(config.max_score),
                score,
                max_score: config.max_score,
            });
        }
        ScoreTable { rows, rules }
    }

    fn format_total(&self) -> String {
        let score: Points = self.rows.iter().map(|row| row.score).sum();
        let max_score: Points = self.rows.iter().map(|row| row.max_score).sum();
        format!("{score}/{max_score}")
    }
}

/// The factor by which a group's maximum points are multiplied.
enum ScoreFormula {
    /// The fraction of the cases that passed.
    Fraction(PassRatio),
    /// 1 if every case passed, and 0 otherwise.
    AllOrNothing(PassRatio),
    /// A fraction in which each passed unsolvable board counts only `weight`.
    Weighted {
        counts: PassCounts,
        weight: PassRatio,
    },
}

impl ScoreFormula {
    /// `suite_solvable` is the pass ratio of the solvable boards in all groups.
    fn new(scoring: Scoring, counts: PassCounts, suite_solvable: PassRatio) -> ScoreFormula {
        let all_cases = sum_ratios([counts.solvable, counts.unsolvable]);
        let has_weight =
            counts.unsolvable.passed > 0 && suite_solvable.passed < suite_solvable.total;
        match scoring {
            Scoring::AllOrNothing => ScoreFormula::AllOrNothing(all_cases),
            Scoring::Proportional if has_weight => ScoreFormula::Weighted {
                counts,
                weight: suite_solvable,
            },
            Scoring::Proportional | Scoring::PerCase => ScoreFormula::Fraction(all_cases),
        }
    }

    /// Returns the expression whose value, rounded down to hundredths, is the group's score.
    fn format(&self, max_score: Points) -> String {
        match self {
            ScoreFormula::Fraction(cases) => {
                format!("{max_score} × {}/{}", cases.passed, cases.total)
            }
            ScoreFormula::AllOrNothing(cases) => {
                format!("{max_score} × {}", u8::from(cases.passed == cases.total))
            }
            ScoreFormula::Weighted { counts, weight } => format!(
                "{max_score} × ({} + {} × {}/{})/{}",
                counts.solvable.passed,
                counts.unsolvable.passed,
                weight.passed,
                weight.total,
                counts.solvable.total + counts.unsolvable.total
            ),
        }
    }

    fn describe_rule(&self) -> String {
        match self {
            ScoreFormula::Fraction(_) => translate!("page-rule-per-case"),
            ScoreFormula::AllOrNothing(_) => translate!("page-rule-all-or-nothing"),
            ScoreFormula::Weighted { weight, .. } => translate!(
                "page-rule-weighted",
                passed = weight.passed,
                total = weight.total
            ),
        }
    }
}

fn sum_ratios(ratios: impl IntoIterator<Item = PassRatio>) -> PassRatio {
    let ratios = ratios.into_iter();
    ratios.fold(PassRatio::default(), |sum, ratio| PassRatio {
        passed: sum.passed + ratio.passed,
        total: sum.total + ratio.total,
    })
}

#[cfg(test)]
mod tests {
    use super::{Scoring::*, *};

    /// `S` and `U` are a solvable and an unsolvable board that passed; `s` and `u` failed.
    fn parse_counts(boards: &str) -> PassCounts {
        let letters = boards.chars();
        letters
            .map(|letter| (letter.eq_ignore_ascii_case(&'s'), letter.is_uppercase()))
            .collect()
    }

    #[test]
    fn formula_shows_the_counts_that_the_score_depends_on() {
        for (scoring, group, suite, expected) in [
            (PerCase, "SSsU", "SSs", "20 × 3/4"),
            (AllOrNothing, "SSs", "SSs", "20 × 0"),
            (AllOrNothing, "SU", "SSs", "20 × 1"),
            (Proportional, "SUUu", "SSs", "20 × (1 + 2 × 2/3)/4"),
            (Proportional, "SUUu", "SSS", "20 × 3/4"),
            (Proportional, "Su", "SSs", "20 × 1/2"),
            (Proportional, "Uu", "", "20 × 1/2"),
        ] {
            let formula =
                ScoreFormula::new(scoring, parse_counts(group), parse_counts(suite).solvable);
            assert_eq!(formula.format(Points::from(20.0)), expected, "{group}");
        }
    }
}
