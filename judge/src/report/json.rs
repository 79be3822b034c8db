//! The JSON reports of `run`, `prove` and `compare`.
//!
//! They are for the instructor, so they include every detail of hidden cases.

use super::prove_text::ProofReport;
use crate::compare::{CaseChange, Comparison};
use judge_core::problem::Problem;
use judge_core::result::{CaseResult, GroupResult, IndexedCase, SubmissionResult};
use judge_core::rules::{REPORT_NODE_LIMIT, Rules};
use judge_core::score::Points;
use judge_core::verdict::{CaseOutcome, Verdict};
use judge_runner::scheduler::InputMode;
use serde::Serialize;
use serde_json::{Value, json};

const SCHEMA_VERSION: u32 = 1;

/// One element of a report's `cases`.
#[derive(Serialize)]
struct CaseJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    part: Option<&'a str>,
    group: &'a str,
    name: String,
    board: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<String>,
    hidden: bool,
    #[serde(flatten)]
    outcome: &'a CaseOutcome,
    /// Present only for a failed case.
    #[serde(rename = "right_answer", skip_serializing_if = "Option::is_none")]
    expected_answer: Option<String>,
}

/// The report of `run`. Its cases are not converted to `Value`, which needs many times the memory.
#[derive(Serialize)]
struct RunJson<'a> {
    #[serde(flatten)]
    summary: Value,
    cases: Vec<CaseJson<'a>>,
}

impl<'a> CaseJson<'a> {
    fn new(group: &'a str, name: String, rules: &Rules, case: &'a CaseResult) -> CaseJson<'a> {
        let details = case.outcome.details.as_ref();
        let expected_answer = details.and_then(|_| {
            rules.format_expected_answer(1, &case.instance(rules), REPORT_NODE_LIMIT)
        });
        CaseJson {
            part: None,
            group,
            name,
            board: rules.problem.format_board(case.board),
            goal: case.goal.map(|goal| rules.problem.format_board(goal)),
            hidden: false,
            outcome: &case.outcome,
            expected_answer,
        }
    }

    fn from_suite_case(indexed: IndexedCase<'a>) -> CaseJson<'a> {
        let config = indexed.config;
        CaseJson {
            part: config.get_part_name(),
            hidden: config.is_hidden,
            ..CaseJson::new(&config.name, indexed.name(), &config.rules, indexed.case)
        }
    }
}

/// Serializes `value` with `##[` escaped, because a CI runner treats it as a command on stdout.
pub fn to_pretty_string(value: &impl Serialize) -> String {
    let text = serde_json::to_string_pretty(value).expect("every key is a string") + "\n";
    if text.contains("##[") {
        text.replace("##[", r"##\u005b")
    } else {
        text
    }
}

fn rules_to_json(rules: &Rules) -> Value {
    json!({
        "problem": rules.problem.name(),
        "goal": rules.problem.format_board(rules.goal),
        "shortest": rules.shortest,
        "time_limit_ms": rules.time_limit.ms,
        "memory_limit_kib": rules.memory_limit.kib,
    })
}

fn group_to_json(group: &GroupResult, score: Option<Points>) -> Value {
    let mut value = json!({
        "name": group.config.name,
        "verdict": group.verdict(),
        "score": score,
        "max_score": group.config.max_score,
        "scoring": group.config.scoring,
        "hidden": group.config.is_hidden,
        "rules": rules_to_json(&group.config.rules),
    });
    if let Some(part) = group.config.get_part_name() {
        value["part"] = part.into();
    }
    value
}

/// Returns the summary, language and build failure of each part of `result`.
fn parts_to_json(result: &SubmissionResult) -> Value {
    Value::from_iter(result.summarize_parts().into_iter().map(|summary| {
        let details = result.parts.iter().find(|part| part.name == summary.name);
        let mut value = json!(summary);
        value["language"] = json!(details.and_then(|part| part.language.as_ref()));
        value["error"] = json!(details.and_then(|part| part.build_failure.as_ref()));
        value
    }))
}

/// Returns the only one of `reports`, or `overall` with all of them under `parts`. Each report is given
/// with the problem or part that it is for.
fn combine_part_reports(mut overall: Value, mut reports: Vec<(Problem, Value)>) -> Value {
    for (problem, report) in &mut reports {
        if let Some(part) = &problem.part {
            report["name"] = json!(part.name);
        }
    }
    if reports.len() == 1 {
        return reports.swap_remove(0).1;
    }
    overall["parts"] = reports.into_iter().map(|(_, report)| report).collect();
    overall
}

/// Returns everything about `result` except its cases.
fn summary_to_json(result: &SubmissionResult) -> Value {
    let groups = result.groups.iter().zip(result.compute_scores_by_group());
    let groups = Vec::from_iter(groups.map(|(group, score)| group_to_json(group, score)));
    let lenient = result.diagnostics.lenient.as_ref();
    json!({
        "version": SCHEMA_VERSION,
        "submission": result.submission,
        "verdict": result.verdict(),
        "score": result.score(),
        "max_score": result.max_score(),
        "lenient_score": result.lenient_score(),
        "slips": lenient.map_or(&[][..], |lenient| &lenient.format_errors),
        "right_for": result.diagnostics.matching_problems,
        "setup_issues": result.setup_issues,
        "language": result.language,
        "suite": {
            "name": result.suite.name,
            "problem": result.suite.problem.name(),
            "other_problem_files": result.suite.other_problem_file_count,
        },
        "sandbox": result.sandbox,
        "error": result.build_failure,
        "groups": groups,
    })
}

/// Renders the report of `judge run`.
pub fn render_run(result: &SubmissionResult) -> String {
    let mut summary = summary_to_json(result);
    if !result.parts.is_empty() {
        summary["parts"] = parts_to_json(result);
    }
    to_pretty_string(&RunJson {
        summary,
        cases: result.cases().map(CaseJson::from_suite_case).collect(),
    })
}

/// Renders the report of `judge prove`. `reports` has one element for each part.
pub fn render_proofs(reports: &[ProofReport]) -> String {
    let overall = json!({
        "version": SCHEMA_VERSION,
        "submission": reports[0].submission,
        "verdict": Verdict::combine(reports.iter().map(|report| report.proof.get_verdict())),
        "complete": reports.iter().all(ProofReport::is_complete),
        "cut_short": reports.iter().any(|report| report.proof.is_interrupted),
    });
    let parts = reports
        .iter()
        .map(|report| (report.plan.rules.problem, proof_to_json(report)));
    to_pretty_string(&combine_part_reports(overall, parts.collect()))
}

fn proof_to_json(report: &ProofReport) -> Value {
    let ProofReport { plan, proof, .. } = report;
    let counts = report.count_failures();
    let failures = counts.iter().flat_map(|((verdict, reason), by_distance)| {
        by_distance.iter().map(move |(distance, count)| {
            json!({"verdict": verdict, "reason": reason, "distance": distance, "boards": count})
        })
    });
    let easiest_failure = proof
        .easiest_failure
        .as_ref()
        .map(|case| CaseJson::new("prove", "easiest failure".to_owned(), &plan.rules, case));
    json!({
        "version": SCHEMA_VERSION,
        "submission": report.submission,
        "verdict": proof.get_verdict(),
        "checked": proof.count_checked(),
        "failed": proof.failures.len(),
        "first_failure": easiest_failure,
        "heuristic": proof.heuristic_summary.as_ref().map(|summary| &summary.statistics),
        "total": plan.total_board_count,
        "complete": report.is_complete(),
        "cut_short": proof.is_interrupted,
        "coverage": plan.describe_coverage(&proof.checked),
        "scope": plan.scope,
        "batch": plan.input_mode == InputMode::Batch,
        "longer_than_needed": proof.suboptimal_count,
        "failures": failures.collect::<Vec<_>>(),
        "rules": rules_to_json(&plan.rules),
        "language": report.language,
        "sandbox": report.sandbox,
        "error": proof.build_failure,
    })
}

/// Returns the old and the new outcome of each case with `change`.
fn changed_cases_to_json(comparison: &Comparison, change: CaseChange) -> Value {
    let cases = comparison.filter_by_change(change);
    Value::from_iter(cases.map(|case| {
        json!({
            "old": CaseJson::from_suite_case(case.old),
            "new": CaseJson::from_suite_case(case.new),
        })
    }))
}

/// Renders the report of `judge compare`. `comparisons` has one element for each part.
pub fn render_comparisons(comparisons: &[Comparison]) -> String {
    let overall = json!({
        "version": SCHEMA_VERSION,
        "regressed": comparisons.iter().any(Comparison::has_regressed),
        "slower": comparisons.iter().any(Comparison::is_slower),
    });
    let parts = comparisons
        .iter()
        .map(|part| (part.new.suite.problem, comparison_to_json(part)));
    to_pretty_string(&combine_part_reports(overall, parts.collect()))
}

fn comparison_to_json(comparison: &Comparison) -> Value {
    json!({
        "version": SCHEMA_VERSION,
        "regressed": comparison.has_regressed(),
        "slower": comparison.is_slower(),
        "max_slowdown": comparison.threshold,
        "ratios": comparison.costs,
        "broke": changed_cases_to_json(comparison, CaseChange::Broke),
        "fixed": changed_cases_to_json(comparison, CaseChange::Fixed),
        "grew": changed_cases_to_json(comparison, CaseChange::Grew),
        "shrank": changed_cases_to_json(comparison, CaseChange::Shrank),
        "old": summary_to_json(&comparison.old),
        "new": summary_to_json(&comparison.new),
    })
}
