//! The terminal report of `judge compare`.

use super::failure::{self, RerunCommand};
use super::prove_text::join_part_reports;
use super::style::{self, colorize, format_field, format_multiline_field, format_program};
use crate::compare::{CaseChange, CaseComparison, Comparison, Regression};
use judge_core::text::{format_count, format_number};
use judge_core::verdict::Verdict;

/// The maximum number of cases listed for each kind of change.
const MAX_LISTED_CASES: usize = 5;

impl CaseComparison<'_> {
    /// Returns the old and the new result, as in `19 moves, now 21` or `AC, now TLE`.
    pub fn describe(&self) -> String {
        let (old, new) = (&self.old.case.outcome, &self.new.case.outcome);
        let is_length_change = matches!(self.change, CaseChange::Grew | CaseChange::Shrank);
        match (is_length_change, self.new.config.is_hidden) {
            (true, true) => failure::describe_hidden_case(),
            (true, false) => format!(
                "{}, now {}",
                format_count(old.move_count.unwrap_or(0), "move"),
                format_number(new.move_count.unwrap_or(0))
            ),
            (false, true) => format!("{}, now {}", old.verdict, new.verdict),
            (false, false) => format!("{}, now {}", old.format_kind(), new.format_kind()),
        }
    }
}

/// Renders the comparisons of all parts, one after another.
pub fn render(comparisons: &[Comparison], rerun: &RerunCommand) -> String {
    let texts = Vec::from_iter(
        comparisons
            .iter()
            .map(|comparison| comparison.render(rerun)),
    );
    let regressed_count = comparisons
        .iter()
        .filter(|comparison| comparison.has_regressed())
        .count();
    join_part_reports(
        &texts,
        format!("{regressed_count} of {} parts regressed", comparisons.len()),
    )
}

impl Comparison {
    /// Renders the whole report. The first new failure ends with a command built from `rerun`.
    fn render(&self, rerun: &RerunCommand) -> String {
        let mut text = String::new();
        for (label, result) in [("Old", &self.old), ("New", &self.new)] {
            let program = format_program(&result.submission, result.language.as_ref());
            text += &format_field(label, program);
        }
        text += &format_field("Suite", &self.new.suite);
        text += &style::format_sandbox_field(&self.new.sandbox);
        text += "\n";
        if self.old.build_failure.is_some() {
            text += "The old version does not build, so every failure of the new version counts as new.\n\n";
        }
        text += &match &self.new.build_failure {
            Some(build_failure) => failure::render_build_failure(build_failure),
            None => self.render_changes(rerun) + &self.render_costs(),
        };
        format!("{text}\n{}\n", self.format_conclusion())
    }

    fn format_conclusion(&self) -> String {
        let regressions: Vec<_> = self
            .find_regressions()
            .into_iter()
            .map(|regression| self.describe_regression(regression))
            .collect();
        if regressions.is_empty() {
            return colorize(Verdict::Ac, "No regression");
        }
        let heading = colorize(Verdict::Wa, "Regressed");
        format!("{heading}: {}", regressions.join(", "))
    }

    pub(super) fn describe_regression(&self, regression: Regression) -> String {
        match regression {
            Regression::BuildFailed => "the new version does not build".to_owned(),
            Regression::NewFailures(case_count) => format_count(case_count, "new failure"),
            Regression::LongerPaths(case_count) => format_count(case_count, "longer path"),
            Regression::NoCasePasses => {
                "the new version passes no case that needs an answer".to_owned()
            }
            Regression::Slower => format!("more than {}x slower", self.threshold),
        }
    }

    /// Renders the cases grouped by kind of change, and then the first visible new failure.
    fn render_changes(&self, rerun: &RerunCommand) -> String {
        let mut text = [
            self.render_change_list("Broke", CaseChange::Broke),
            self.render_change_list("Grew", CaseChange::Grew),
            self.render_change_list("Fixed", CaseChange::Fixed),
            self.render_change_list("Shrank", CaseChange::Shrank),
            self.render_change_list("Failing", CaseChange::StillFails),
        ]
        .concat();
        let unchanged_count = self.filter_by_change(CaseChange::Same).count();
        text += &format_field("Same", format_count(unchanged_count, "case"));
        let mut new_failures = self.filter_by_change(CaseChange::Broke);
        if let Some(first) = new_failures.find(|case| !case.new.config.is_hidden) {
            text += &format!("\n{}", failure::render_suite_case(&first.new, Some(rerun)));
        }
        text + "\n"
    }

    /// Renders the cases with `change` under `label`, or nothing if there are none.
    fn render_change_list(&self, label: &str, change: CaseChange) -> String {
        let case_count = self.filter_by_change(change).count();
        if case_count == 0 {
            return String::new();
        }
        let mut lines = vec![format_count(case_count, "case")];
        for case in self.filter_by_change(change).take(MAX_LISTED_CASES) {
            lines.push(format!("- {}: {}", case.new.title(), case.describe()));
        }
        if case_count > MAX_LISTED_CASES {
            let omitted_count = format_number(case_count - MAX_LISTED_CASES);
            lines.push(format!("- and {omitted_count} more"));
        }
        format_multiline_field(label, lines)
    }

    /// Renders the new-to-old ratios of time and memory, with their confidence intervals.
    pub fn render_costs(&self) -> String {
        let costs = &self.costs;
        if costs.pair_count == 0 {
            return "No case passes under both versions, so none was timed.\n".to_owned();
        }
        let mut text = format!(
            "Ratio of new to old, with 99.9% confidence intervals from {} of runs:\n",
            format_count(costs.pair_count, "pair")
        );
        let ratios = [
            ("CPU", costs.cpu),
            ("Wall", costs.wall),
            ("Memory", costs.memory),
        ];
        for (label, ratio) in ratios {
            if let Some(ratio) = ratio {
                let (estimate, low, high) = (ratio.estimate, ratio.low, ratio.high);
                text += &format_field(label, format!("{estimate:.2}x ({low:.2} to {high:.2})"));
            }
        }
        if costs.is_inconclusive(self.threshold) {
            text += &format!(
                "The interval includes the threshold of {}x, so this does not count as a slowdown.\n",
                self.threshold
            );
        }
        text
    }
}
