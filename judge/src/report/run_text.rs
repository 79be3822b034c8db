//! The terminal report of `judge run`.

use super::failure::{self, RerunCommand};
use super::notes;
use super::style::{self, colorize, format_badge, format_field, format_score, join_lines};
use judge_core::result::{GroupResult, PartSummary, SubmissionResult};
use judge_core::score::Points;
use judge_core::text::{format_list, format_mebibytes, format_milliseconds, translate};

const MAX_DETAILED_FAILURES: usize = 3;

/// Renders `result`. Each detailed failure ends with a command built from `rerun`.
pub fn render(result: &SubmissionResult, rerun: &RerunCommand) -> String {
    let mut text = format_field(
        translate!("report-label-program"),
        style::format_program(&result.submission, result.language.as_ref()),
    );
    text += &format_field(translate!("report-label-suite"), &result.suite);
    text += &style::format_sandbox_field(&result.sandbox);
    text += "\n";
    if result.parts.is_empty() {
        return text + &render_outcome(result, rerun) + &render_summary(result);
    }
    for part in result.split_by_part() {
        text += &format_field(translate!("report-label-part"), format_part_heading(&part));
        text += &format!("{}\n", render_outcome(&part, rerun).trim_end());
        text += "\n";
    }
    let rows = Vec::from_iter(result.summarize_parts().iter().map(build_part_row));
    format!(
        "{text}{}\n{}",
        style::format_table(&rows),
        render_summary(result)
    )
}

/// Returns the name of the part that `result` is for, and the file that was its program.
pub(super) fn format_part_heading(result: &SubmissionResult) -> String {
    let name = result.get_part_name().unwrap_or_default();
    match &result.language {
        Some(language) => format!("{name} ({})", language.entry),
        None => name.to_owned(),
    }
}

/// Renders the build failure or the cases of one problem or part.
fn render_outcome(result: &SubmissionResult, rerun: &RerunCommand) -> String {
    match &result.build_failure {
        Some(build_failure) => {
            let diagnostics = join_lines(notes::describe_diagnostics(result));
            format!(
                "{}\n{diagnostics}",
                failure::render_build_failure(build_failure)
            )
        }
        None => render_cases(result, rerun),
    }
}

fn build_part_row(part: &PartSummary) -> (String, Vec<String>) {
    let remarks = [
        part.is_manual.then(|| translate!("report-part-manual")),
        part.cpu_ms
            .map(|ms| translate!("report-part-cpu-time", time = format_milliseconds(ms))),
        part.memory_kib
            .map(|kib| translate!("report-peak-memory", size = format_mebibytes(kib))),
    ];
    let cells = vec![
        part.name.clone(),
        translate!(
            "report-points",
            score = format_score(part.score, part.points)
        ),
        format_list(remarks.into_iter().flatten()),
    ];
    (part.verdict.map_or("-   ".to_owned(), format_badge), cells)
}

/// Renders the table of groups, the representative failures and the notes of a program that ran.
fn render_cases(result: &SubmissionResult, rerun: &RerunCommand) -> String {
    let groups = result.groups.iter().zip(result.compute_scores_by_group());
    let rows: Vec<_> = groups
        .map(|(group, score)| build_group_row(group, score))
        .collect();
    let mut text = style::format_table(&rows);
    let failures = result.select_representative_failures(MAX_DETAILED_FAILURES);
    for indexed in &failures {
        text += &format!("\n{}", failure::render_suite_case(indexed, Some(rerun)));
    }

    let mut sentences = Vec::from_iter(notes::describe_omitted_failures(result, failures.len()));
    sentences.extend(notes::describe_skips(result));
    sentences.extend(notes::describe_statistics(result));
    sentences.extend(notes::describe_diagnostics(result));
    if let case_count @ 1.. = result.count_near_limit() {
        sentences.push(translate!("report-near-limit", cases = case_count));
    }
    sentences.extend(notes::describe_suboptimal_paths(result));
    format!("{text}\n{}", join_lines(sentences))
}

fn build_group_row(group: &GroupResult, score: Option<Points>) -> (String, Vec<String>) {
    let rules = group.config.rules;
    let remarks = [
        notes::format_skipped_count(group.skipped_count()),
        (rules.shortest && rules.problem.output.has_path()).then(|| translate!("report-shortest")),
        group.config.is_hidden.then(|| translate!("report-hidden")),
    ];
    let cells = vec![
        group.config.format_title(),
        translate!(
            "report-group-passed",
            passed = group.passed_count(),
            executed = group.executed_count()
        ),
        translate!(
            "report-points",
            score = format_score(score, group.config.max_score)
        ),
        format_list(remarks.into_iter().flatten()),
    ];
    (format_badge(group.verdict()), cells)
}

/// Renders the last line: the verdict, the score, the case counts and the peak resource usage.
fn render_summary(result: &SubmissionResult) -> String {
    let groups = result.groups.iter();
    let passed_count: usize = groups.clone().map(GroupResult::passed_count).sum();
    let executed_count: usize = groups.clone().map(GroupResult::executed_count).sum();
    let skipped_count = groups.map(GroupResult::skipped_count).sum();
    let max_time_ms = result
        .cases()
        .filter_map(|indexed| indexed.case.outcome.time_ms())
        .reduce(f64::max);
    let max_memory_kib = result
        .cases()
        .filter_map(|indexed| indexed.case.outcome.memory_kib)
        .max();
    let score = format_score(result.score(), result.max_score());
    let clauses = [
        Some(translate!("report-score", score = score)),
        result.build_failure.is_none().then(|| {
            translate!(
                "report-passed",
                passed = passed_count,
                executed = executed_count
            )
        }),
        notes::format_skipped_count(skipped_count),
        max_time_ms.map(|ms| translate!("report-slowest", time = format_milliseconds(ms))),
        max_memory_kib.map(|kib| translate!("report-peak-memory", size = format_mebibytes(kib))),
    ];
    let verdict = result.verdict();
    format!(
        "{}: {}\n",
        colorize(verdict, format_args!("{verdict} ({})", verdict.describe())),
        format_list(clauses.into_iter().flatten())
    )
}
