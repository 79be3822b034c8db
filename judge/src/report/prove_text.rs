//! The terminal report of `judge prove`.

use super::failure::{self, RerunCommand};
use super::style::{self, colorize, format_badge, format_field};
use crate::prove::{Proof, ProofPlan};
use judge_core::result::{LanguageLabel, SandboxSummary};
use judge_core::text::{format_count, format_number};
use judge_core::verdict::{Verdict, WrongAnswerReason};
use judge_runner::scheduler::InputMode;
use std::collections::BTreeMap;
use std::time::Duration;

/// The data from which every report of a proof is rendered.
pub struct ProofReport {
    pub submission: String,
    pub language: Option<LanguageLabel>,
    pub sandbox: SandboxSummary,
    pub plan: ProofPlan,
    pub proof: Proof,
    pub duration: Duration,
}

/// The number of failed boards by optimal length, which is `None` for unsolvable boards.
type CountsByDistance = BTreeMap<Option<u8>, usize>;

/// The failed boards of each verdict and reason.
pub type FailureCounts = BTreeMap<(Verdict, Option<WrongAnswerReason>), CountsByDistance>;

/// Renders the reports of all parts, one after another.
pub fn render(reports: &[ProofReport], rerun: &RerunCommand) -> String {
    let texts = Vec::from_iter(reports.iter().map(|report| report.render(rerun)));
    let passed_count = reports.iter().filter(|report| report.has_passed()).count();
    join_part_reports(
        &texts,
        format!("{passed_count} of {} parts passed", reports.len()),
    )
}

/// Joins the reports `texts` of a problem's parts, followed by `conclusion` if there are several.
pub(super) fn join_part_reports(texts: &[String], conclusion: String) -> String {
    match texts {
        [text] => text.clone(),
        _ => format!("{}\n{conclusion}\n", texts.join("\n")),
    }
}

impl ProofReport {
    /// Returns true if no board failed and no requested board was left unchecked.
    pub fn has_passed(&self) -> bool {
        self.proof.get_verdict() == Verdict::Ac && !self.misses_requested_boards()
    }

    /// Renders the whole report. The easiest failure ends with a command built from `rerun`.
    fn render(&self, rerun: &RerunCommand) -> String {
        let program = style::format_program(&self.submission, self.language.as_ref());
        let mut text = format_field("Program", program);
        text += &format_field("Problem", self.describe_problem());
        text += &style::format_sandbox_field(&self.sandbox);
        text += &format_field("Checked", self.plan.describe_coverage(&self.proof.checked));
        text += "\n";
        if let Some(details) = self.render_details(rerun) {
            text += &format!("{details}\n");
        }
        if self.proof.failures.len() > 2 {
            text += &format!("{}\n", self.render_failure_counts());
        }
        if let Some(summary) = &self.proof.heuristic_summary {
            text += &format!("{}\n", summary.message);
        }
        if self.proof.suboptimal_count > 0 {
            text += &format!(
                "Longer than optimal: {}. --shortest would reject them.\n",
                format_count(self.proof.suboptimal_count, "accepted path")
            );
        }
        let verdict = self.proof.get_verdict();
        let badge = match self.misses_requested_boards() {
            true => colorize(Verdict::Wa, "Incomplete"),
            false => colorize(verdict, verdict),
        };
        format!("{text}{badge}: {}\n", self.format_conclusion())
    }

    /// Returns the problem's name, the goal, the required answer and the input mode.
    fn describe_problem(&self) -> String {
        let (rules, problem) = (&self.plan.rules, self.plan.rules.problem);
        let goal = if problem.has_any_goal && !rules.has_custom_goal() {
            "any goal".to_owned()
        } else {
            let goals = rules.goals().into_iter();
            let boards = Vec::from_iter(goals.map(|goal| problem.format_board(goal)));
            format!("goal {}", boards.join(" or "))
        };
        let answer = match (problem.output.has_path(), rules.shortest) {
            _ if problem.output.task.is_heuristic() => "a heuristic's values",
            _ if !problem.output.task.is_path() => "the successors",
            (false, _) => "the optimal length",
            (_, true) => "shortest paths",
            (_, false) => "any path",
        };
        let input_mode = match (self.plan.input_mode, problem.input.boards_per_run) {
            (InputMode::PerProblem, 1) => "a process for each board",
            _ => "many boards to a process",
        };
        format!("{problem} with {goal}, {answer}, {input_mode}")
    }

    /// Renders the build failure or the easiest failed board. Returns `None` if nothing failed.
    pub fn render_details(&self, rerun: &RerunCommand) -> Option<String> {
        if let Some(build_failure) = &self.proof.build_failure {
            return Some(failure::render_build_failure(build_failure));
        }
        let title = if self.proof.is_interrupted {
            "Easiest failure so far"
        } else {
            "Easiest failure"
        };
        let (rules, case) = (&self.plan.rules, self.proof.easiest_failure.as_ref()?);
        Some(failure::render_case(title, rules, case, Some(rerun)))
    }

    /// Returns true if every board of the problem was checked.
    pub fn is_complete(&self) -> bool {
        Some(self.proof.count_checked()) == self.plan.total_board_count
    }

    /// Returns true if the run stopped early without a failure, and either checked no board or left
    /// unchecked some that `--sample` or `--max-distance` asked for.
    pub fn misses_requested_boards(&self) -> bool {
        let (scope, proof) = (self.plan.scope, &self.proof);
        let has_explicit_scope = scope.sample.is_some() || scope.max_distance.is_some();
        proof.is_interrupted
            && proof.get_verdict() == Verdict::Ac
            && (has_explicit_scope || proof.count_checked() == 0)
    }

    /// Returns what the run proves, for the last line of the report.
    pub fn format_conclusion(&self) -> String {
        let (plan, proof) = (&self.plan, &self.proof);
        let property = if plan.rules.shortest {
            "correct and shortest"
        } else {
            "correct"
        };
        let prefix = if proof.is_interrupted {
            "stopped early: "
        } else {
            ""
        };
        let boards = format_count(proof.count_checked(), "board");
        match (proof.failures.len(), plan.total_board_count) {
            _ if proof.build_failure.is_some() => "nothing is proved".to_owned(),
            (0, _) if self.is_complete() => format!("{property} on every board"),
            (0, Some(total_count)) => format!(
                "{prefix}{property} on the {boards} checked; the other {} were not run",
                format_number(total_count - proof.count_checked())
            ),
            (0, None) => format!(
                "{prefix}{property} on the {boards} checked. A sample proves nothing about other boards"
            ),
            (failed_count, _) => format!(
                "{prefix}failed on {} of the {boards} checked",
                format_number(failed_count)
            ),
        }
    }

    /// Counts the failed boards by verdict, reason and optimal length.
    pub fn count_failures(&self) -> FailureCounts {
        let mut counts = FailureCounts::new();
        for failure in &self.proof.failures {
            *counts
                .entry((failure.verdict, failure.reason))
                .or_default()
                .entry(failure.instance.distance.to_exact())
                .or_default() += 1;
        }
        counts
    }

    fn render_failure_counts(&self) -> String {
        let mut rows = Vec::new();
        for ((verdict, reason), counts) in self.count_failures() {
            let cells = vec![
                reason.map_or(verdict.describe(), |reason| reason.to_string()),
                format_count(counts.values().sum(), "board"),
                format!("by distance {}", format_distance_counts(&counts)),
            ];
            rows.push((format_badge(verdict), cells));
        }
        style::format_table(&rows)
    }
}

/// Returns `counts` as in `unsolvable: 3, 1: 2`.
fn format_distance_counts(counts: &CountsByDistance) -> String {
    let entries = counts.iter().map(|(distance, board_count)| match distance {
        Some(distance) => format!("{distance}: {board_count}"),
        None => format!("unsolvable: {board_count}"),
    });
    Vec::from_iter(entries).join(", ")
}
