//! The result of a submission: its scores, its failures and the commands that built and ran it.

use super::failure::FailureView;
use super::plot::{ExpansionPlot, ExpansionSeries};
use super::score_table::ScoreTable;
use super::translate_id;
use crate::report::measurements::Measurements;
use crate::report::{notes, style};
use askama::Template;
use judge_core::result::{LanguageLabel, PartSummary, SubmissionResult};
use judge_core::score::Points;
use judge_core::text::{format_list, format_mebibytes, format_milliseconds, translate};
use judge_core::verdict::Verdict;
use judge_grading::AuditEntry;

const MAX_DETAILED_FAILURES: usize = 6;

/// The sections that the student's page and the instructor's page share. It reveals no hidden case.
#[derive(Template)]
#[template(path = "submission.html")]
pub struct SubmissionView<'a> {
    result: &'a SubmissionResult,
    /// The steps of the final grade, which include the marks of the manual parts.
    audit_entries: &'a [AuditEntry],
}

impl<'a> SubmissionView<'a> {
    pub fn new(result: &'a SubmissionResult, audit_entries: &'a [AuditEntry]) -> Self {
        SubmissionView {
            result,
            audit_entries,
        }
    }

    /// Returns the judged score of `summary`, or its mark if it is a manual part that has one.
    fn get_part_score(&self, summary: &PartSummary) -> Option<Points> {
        let mark = self.audit_entries.iter().find_map(|entry| match entry {
            AuditEntry::ManualMark { part, points, .. } if *part == summary.name => Some(*points),
            _ => None,
        });
        summary.score.or(mark)
    }
}

/// The sections on one part, or on the whole submission if the problem has no parts.
#[derive(Template)]
#[template(path = "result.html")]
struct ResultView<'a> {
    result: &'a SubmissionResult,
    failures: Vec<FailureView<'a>>,
}

impl<'a> ResultView<'a> {
    fn new(result: &'a SubmissionResult) -> ResultView<'a> {
        let language = result.language.as_ref();
        let run_command = language.and_then(|language| language.run_command.as_deref());
        let failures = result.select_representative_failures(MAX_DETAILED_FAILURES);
        ResultView {
            result,
            failures: failures
                .into_iter()
                .map(|indexed| FailureView::new(indexed, run_command))
                .collect(),
        }
    }

    /// Returns the toolchain, which a failed build also records.
    fn get_language(&self) -> Option<&'a LanguageLabel> {
        let build_failure = self.result.build_failure.as_ref();
        let language = self.result.language.as_ref();
        language.or_else(|| build_failure?.toolchain.as_deref())
    }

    /// Returns the distinct limits of the groups, before the language's allowances.
    fn describe_limits(&self) -> String {
        let mut limits = Vec::new();
        for group in &self.result.groups {
            let rules = &group.config.rules;
            let text = translate!(
                "page-limits",
                time = rules.time_limit.to_string(),
                memory = rules.memory_limit.to_string()
            );
            if !limits.contains(&text) {
                limits.push(text);
            }
        }
        limits.join("; ")
    }

    /// Returns the time of the slowest case and the peak memory, or `None` if no case ran.
    fn describe_usage(&self) -> Option<String> {
        let measurements = Measurements::new(self.result);
        let time = format_milliseconds(measurements.max_time_ms?);
        let mut clauses = vec![translate!("report-slowest", time = time)];
        if let Some(kib) = measurements.max_memory_kib {
            let size = format_mebibytes(kib);
            clauses.push(translate!("report-peak-memory", size = size));
        }
        Some(format_list(clauses))
    }

    fn build_plot(&self) -> Option<ExpansionPlot> {
        let label = translate!("page-your-program");
        let series = ExpansionSeries::from_cases(label, self.result.cases());
        ExpansionPlot::new(Vec::from_iter(series))
    }
}
