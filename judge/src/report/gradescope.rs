//! Gradescope's `results.json`. Students read it, so it contains no hidden case and no host path.

use super::json::to_pretty_string;
use super::run_text::format_part_heading;
use super::style::{self, format_field, join_lines, strip_colors};
use super::{failure, notes};
use judge_core::result::{IndexedCase, SubmissionResult};
use judge_core::score::Points;
use judge_core::text::{format_list, translate};
use judge_core::verdict::Verdict;
use serde_json::{Value, json};

/// Resubmissions run on the same boards, so only a few are revealed.
const MAX_DETAILED_FAILURES: usize = 6;

/// Renders the file for a run in which the judge failed, or that has not finished.
pub fn render_judge_error() -> String {
    render_without_results(&translate!("page-judge-failed"), true)
}

/// Renders the file for a submission that has no program to judge, because of `cause`.
pub fn render_not_graded(cause: &str) -> String {
    render_without_results(&translate!("page-not-graded", cause = cause), false)
}

/// The score is 0 because Gradescope rejects a file without one.
fn render_without_results(message: &str, is_judge_error: bool) -> String {
    to_pretty_string(&json!({
        "score": 0,
        "output": message,
        "output_format": "text",
        "tests": [],
        "extra_data": {"judge_error": is_judge_error},
    }))
}

/// Renders `result` with one Gradescope test for each group.
pub fn render(result: &SubmissionResult) -> String {
    let Some(score) = result.score() else {
        return render_judge_error();
    };
    let failures = result.select_representative_failures(MAX_DETAILED_FAILURES);
    let compute_scores_by_group = result.compute_scores_by_group().into_iter().enumerate();
    let tests: Vec<_> = compute_scores_by_group
        .map(|(group_index, score)| group_to_json(result, group_index, score, &failures))
        .collect();
    to_pretty_string(&json!({
        "score": score,
        "output": strip_colors(&render_overview(result, failures.len())),
        "output_format": "text",
        "tests": tests,
        "extra_data": {"judge_error": false},
    }))
}

/// Renders the text above the tests. `shown_count` is the number of failures that they detail.
fn render_overview(result: &SubmissionResult, shown_count: usize) -> String {
    let (verdict, suite) = (result.verdict(), &result.suite);
    let mut text = format!("{verdict}: {}\n", verdict.describe());
    text += &format_field(
        translate!("report-label-suite"),
        format_args!("{} ({})", suite.get_public_name(), suite.problem),
    );
    if let Some(language) = &result.language {
        let label = translate!("report-label-language");
        text += &format_field(label, style::format_language(language));
    }
    text += &style::format_sandbox_field(&result.sandbox);
    for part in result.split_by_part() {
        if part.get_part_name().is_some() {
            let score = translate!(
                "report-points",
                score = style::format_score(part.score(), part.max_score())
            );
            text += &format_field(
                translate!("report-label-part"),
                format!("{}: {score}", format_part_heading(&part)),
            );
        }
        text.extend(
            part.build_failure
                .as_ref()
                .map(failure::render_build_failure),
        );
        text += &join_lines(notes::describe_suboptimal_paths(&part));
        text += &join_lines(notes::describe_skips(&part));
        text += &join_lines(notes::describe_diagnostics(&part));
    }
    for part in suite.problem.parts.iter().filter(|part| part.is_manual()) {
        let points = translate!(
            "report-points",
            score = style::format_score(None, part.points)
        );
        let description = format_list([points, translate!("report-part-manual")]);
        text += &format_field(
            translate!("report-label-part"),
            format!("{}: {description}", part.name),
        );
    }
    text + &join_lines(notes::describe_omitted_failures(result, shown_count))
}

/// Returns the test for the group at `group_index`, which details its share of `shown_failures`.
fn group_to_json(
    result: &SubmissionResult,
    group_index: usize,
    score: Option<Points>,
    shown_failures: &[IndexedCase<'_>],
) -> Value {
    let group = &result.groups[group_index];
    let mut output = translate!(
        "page-cases-passed",
        passed = group.passed_count(),
        total = group.executed_count()
    ) + "\n";
    if group.skipped_count() > 0 {
        output += &(translate!("report-skips", cases = group.skipped_count()) + "\n");
    }
    let first_hidden = result
        .failures()
        .find(|indexed| indexed.group_index == group_index && indexed.config.is_hidden);
    for indexed in shown_failures.iter().chain(&first_hidden) {
        if indexed.group_index == group_index {
            output += &format!("\n{}", failure::render_suite_case(indexed, None));
        }
    }
    json!({
        "name": group.config.format_title(),
        "name_format": "text",
        "score": score,
        "max_score": group.config.max_score,
        "status": if group.verdict() == Verdict::Ac { "passed" } else { "failed" },
        "output": strip_colors(&output),
        "output_format": "text",
        "visibility": "visible",
    })
}
