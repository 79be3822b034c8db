//! Sentences about a whole submission, shared by the terminal, Gradescope and the feedback page.

use super::measurements::{Measurements, format_statistic};
use super::style::{format_score, join_alternatives};
use judge_core::result::{ExtraCaseSummary, SubmissionResult};
use judge_core::text::{escape_control_characters, translate};
use judge_core::verdict::Verdict;

/// Returns a sentence for each diagnostic that a student may see: the setup issues, the strength
/// of a heuristic, the lenient score, and the other problems that the program solves.
pub fn describe_diagnostics(result: &SubmissionResult) -> Vec<String> {
    let issues = result.setup_issues.iter();
    let mut sentences = Vec::from_iter(
        issues.map(|issue| translate!("build-setup", issue = issue.describe().to_string())),
    );
    sentences.extend(describe_heuristics(result));
    if let Some(lenient) = &result.diagnostics.lenient {
        let errors = lenient.format_errors.iter().map(ToString::to_string);
        sentences.push(translate!(
            "report-lenient",
            score = format_score(Some(lenient.score), result.max_score()),
            errors = Vec::from_iter(errors).join("; ")
        ));
    }
    let problems = &result.diagnostics.matching_problems;
    if !problems.is_empty() {
        let names = escape_control_characters(&join_alternatives(problems.iter().cloned()));
        sentences.push(translate!("report-matching-problems", problems = names));
    }
    sentences
}

/// Returns the distinct summaries of the visible heuristic cases that passed.
fn describe_heuristics(result: &SubmissionResult) -> Vec<String> {
    let mut summaries: Vec<_> = result
        .cases()
        .filter(|indexed| indexed.config.rules.problem.output.task.is_heuristic())
        .filter(|indexed| !indexed.config.is_hidden && indexed.case.outcome.verdict == Verdict::Ac)
        .map(|indexed| indexed.case.outcome.message.to_string())
        .filter(|summary| !summary.is_empty())
        .collect();
    summaries.dedup();
    summaries
}

/// Returns a sentence that counts the failures beyond the `shown_count` that a report details.
pub fn describe_omitted_failures(result: &SubmissionResult, shown_count: usize) -> Option<String> {
    let omitted_count = result.failures().count() - shown_count;
    if omitted_count == 0 {
        None
    } else if result.failures().all(|failure| failure.config.is_hidden) {
        Some(translate!("report-only-hidden", failures = omitted_count))
    } else {
        Some(translate!("report-not-shown", failures = omitted_count))
    }
}

/// Returns a sentence for each cause of skipped cases.
pub fn describe_skips(result: &SubmissionResult) -> Vec<String> {
    let counts = result.count_skips_by_cause().into_iter();
    counts
        .map(|(cause, case_count)| match cause {
            // Results stored in format 1 record no cause.
            "" => translate!("report-skips", cases = case_count),
            _ => translate!("report-skips-because", cases = case_count, cause = cause),
        })
        .collect()
}

/// Returns `3 skipped`, or `None` if `skipped_count` is 0.
pub fn format_skipped_count(skipped_count: usize) -> Option<String> {
    (skipped_count > 0).then(|| translate!("report-skipped", cases = skipped_count))
}

/// Returns a sentence on the accepted paths of visible cases that are longer than optimal.
pub fn describe_suboptimal_paths(result: &SubmissionResult) -> Option<String> {
    let suboptimal: Vec<_> = result
        .cases()
        .filter(|indexed| !indexed.config.is_hidden && indexed.case.outcome.verdict == Verdict::Ac)
        .filter(|indexed| indexed.case.outcome.count_excess_moves() > 0)
        .collect();
    // Reversed because `max_by_key` returns the last of equal elements.
    let worst = suboptimal
        .iter()
        .rev()
        .max_by_key(|indexed| indexed.case.outcome.count_excess_moves())?;
    Some(translate!(
        "report-suboptimal-paths",
        paths = suboptimal.len(),
        case = worst.title(),
        message = worst.case.outcome.message.to_string()
    ))
}

/// Returns a sentence for each `{stat:NAME}` that the program in `result` reported.
pub fn describe_statistics(result: &SubmissionResult) -> Vec<String> {
    let names = result.suite.problem.output.list_statistic_names();
    let mut statistics = Measurements::new(result).statistics;
    statistics.retain(|name, _| names.contains(name));
    let sentences = statistics.iter().map(|(name, summary)| {
        translate!(
            "page-statistic",
            name = escape_control_characters(name),
            mean = format_statistic(summary.mean()),
            max = format_statistic(summary.max),
            cases = summary.case_count
        )
    });
    sentences.collect()
}

/// Returns the number of boards that `result` passed, unless any case failed. It is the minimum over
/// the parts.
pub fn summarize_passed_boards(result: &SubmissionResult) -> Option<ExtraCaseSummary> {
    let diagnostics = &result.diagnostics;
    if diagnostics.extra_case_failure.is_some() || result.verdict() != Verdict::Ac {
        return None;
    }
    let parts = result.split_by_part();
    // One case of a heuristic covers many boards, and has a summary of its own.
    let counted_parts = parts
        .iter()
        .filter(|part| !part.suite.problem.output.task.is_heuristic());
    let summaries = counted_parts.map(|part| {
        let suite_summary = || ExtraCaseSummary::new(0, part.cases().count());
        part.diagnostics.extra_cases.unwrap_or_else(suite_summary)
    });
    summaries.min_by_key(|summary| summary.passed_board_count)
}

/// Returns a sentence on the boards that the program passed and the fault rate that they rule out,
/// if it ran extra cases.
pub fn describe_extra_cases(result: &SubmissionResult) -> Option<String> {
    let extra_cases = result.diagnostics.extra_cases;
    let summary = extra_cases.and_then(|_| summarize_passed_boards(result))?;
    Some(translate!(
        "page-extra-cases",
        boards = summary.passed_board_count,
        percent = format!("{:.2}", summary.excluded_fault_rate * 100.0)
    ))
}
