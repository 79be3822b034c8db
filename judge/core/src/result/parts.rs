//! Combines the results of a problem's parts into one result, and splits it again.

use super::{
    BuildFailure, Diagnostics, GroupResult, LanguageLabel, LenientScore, SetupIssue,
    SubmissionResult,
};
use crate::score::Points;
use crate::suite::SuiteLabel;
use crate::verdict::Verdict;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::HashSet;

/// The fields of a part's own [`SubmissionResult`], other than its groups.
#[derive(Clone, Serialize, Deserialize)]
pub struct PartDetails {
    pub name: String,
    pub language: Option<LanguageLabel>,
    pub build_failure: Option<BuildFailure>,
    pub diagnostics: Diagnostics,
    pub setup_issues: Vec<SetupIssue>,
}

/// The score and resource usage of one part.
#[derive(Clone, Debug, Serialize)]
pub struct PartSummary {
    pub name: String,
    pub points: Points,
    #[serde(rename = "manual")]
    pub is_manual: bool,
    /// `None` for a manual part, and for a part with a `JE` case.
    pub score: Option<Points>,
    pub verdict: Option<Verdict>,
    /// The total over the part's runs.
    pub cpu_ms: Option<f64>,
    /// The peak over the part's runs.
    pub memory_kib: Option<u64>,
}

impl SubmissionResult {
    /// Combines `results`, one for each judged part of the problem in `suite`, or a single one if it has no
    /// parts.
    ///
    /// The combined result has a build failure only if every part has one. Its diagnostics summarize those
    /// of the parts; use [`SubmissionResult::split_by_part`] to interpret them under a part's rules.
    pub fn from_parts(suite: SuiteLabel, mut results: Vec<SubmissionResult>) -> SubmissionResult {
        if suite.problem.parts.is_empty() {
            return results.swap_remove(0);
        }
        let first = &results[0];
        let all_failed_to_build = results.iter().all(|result| result.build_failure.is_some());
        let mut combined = SubmissionResult {
            submission: first.submission.clone(),
            language: results.iter().find_map(|result| result.language.clone()),
            suite,
            sandbox: first.sandbox.clone(),
            build_failure: first.build_failure.clone().filter(|_| all_failed_to_build),
            groups: Vec::new(),
            diagnostics: combine_diagnostics(&results),
            setup_issues: collect_distinct(results.iter().flat_map(|result| &result.setup_issues)),
            parts: Vec::new(),
        };
        for result in results {
            combined.parts.push(PartDetails {
                name: result.get_part_name().unwrap_or_default().to_owned(),
                language: result.language,
                build_failure: result.build_failure,
                diagnostics: result.diagnostics,
                setup_issues: result.setup_issues,
            });
            combined.groups.extend(result.groups);
        }
        combined
    }

    /// Returns an ordinary result for each judged part, or this result if its problem has no parts.
    pub fn split_by_part(&self) -> Vec<Cow<'_, SubmissionResult>> {
        if self.parts.is_empty() {
            return vec![Cow::Borrowed(self)];
        }
        let results = self
            .parts
            .iter()
            .zip(self.chunk_groups_by_part())
            .map(|(part, groups)| SubmissionResult {
                submission: self.submission.clone(),
                language: part.language.clone(),
                suite: SuiteLabel {
                    problem: groups[0].config.rules.problem,
                    ..self.suite.clone()
                },
                sandbox: self.sandbox.clone(),
                build_failure: part.build_failure.clone(),
                groups: groups.to_vec(),
                diagnostics: part.diagnostics.clone(),
                setup_issues: part.setup_issues.clone(),
                parts: Vec::new(),
            });
        results.map(Cow::Owned).collect()
    }

    /// Like [`SubmissionResult::split_by_part`], but does not copy a result without parts.
    pub fn into_parts(self) -> Vec<SubmissionResult> {
        match self.parts.is_empty() {
            true => vec![self],
            false => self
                .split_by_part()
                .into_iter()
                .map(Cow::into_owned)
                .collect(),
        }
    }

    /// Returns a summary of every part of the problem, including the manual ones. It is empty if the
    /// problem has no parts.
    pub fn summarize_parts(&self) -> Vec<PartSummary> {
        let results = self.split_by_part();
        let summaries = self.suite.problem.parts.iter().map(|part| {
            let result = results
                .iter()
                .find(|result| result.get_part_name() == Some(&part.name));
            let outcomes = result
                .iter()
                .flat_map(|result| result.cases())
                .map(|indexed| &indexed.case.outcome);
            PartSummary {
                name: part.name.clone(),
                points: part.points,
                is_manual: part.is_manual(),
                score: result.and_then(|result| result.score()),
                verdict: result.map(|result| result.verdict()),
                cpu_ms: result.and_then(|result| result.sum_cpu_ms()),
                memory_kib: outcomes.filter_map(|outcome| outcome.memory_kib).max(),
            }
        });
        summaries.collect()
    }

    /// Returns the part's name if this is the result of a single part.
    pub fn get_part_name(&self) -> Option<&str> {
        Some(&self.suite.problem.part.as_ref()?.name)
    }

    /// Returns the build failure that kept the cases of the part `part_name` from running, if any.
    pub(super) fn find_build_failure(&self, part_name: Option<&str>) -> Option<&BuildFailure> {
        match self
            .parts
            .iter()
            .find(|part| Some(&*part.name) == part_name)
        {
            Some(part) => part.build_failure.as_ref(),
            None => self.build_failure.as_ref(),
        }
    }

    /// Returns the groups of each part, or all groups as one chunk if the problem has no parts.
    pub(super) fn chunk_groups_by_part(&self) -> impl Iterator<Item = &[GroupResult]> {
        self.groups
            .chunk_by(|left, right| left.config.is_in_same_part(&right.config))
    }

    /// Returns the CPU time of all runs. The boards of a multi-board run all carry that run's times, which
    /// have microsecond resolution and so identify it.
    fn sum_cpu_ms(&self) -> Option<f64> {
        let mut seen_runs = HashSet::new();
        let times = self.cases().filter_map(|indexed| {
            let outcome = &indexed.case.outcome;
            let cpu_ms = outcome.cpu_ms?;
            let is_new_run = indexed.config.rules.problem.input.boards_per_run == 1
                || seen_runs.insert((cpu_ms.to_bits(), outcome.wall_ms.map(f64::to_bits)));
            is_new_run.then_some(cpu_ms)
        });
        times
            .reduce(|sum, cpu_ms| sum + cpu_ms)
            .map(|sum| (sum * 1000.0).round() / 1000.0)
    }
}

fn combine_diagnostics(results: &[SubmissionResult]) -> Diagnostics {
    let diagnostics = || results.iter().map(|result| &result.diagnostics);
    Diagnostics {
        lenient: combine_lenient_scores(results),
        matching_problems: Vec::new(),
        extra_case_failure: diagnostics().find_map(|part| part.extra_case_failure.clone()),
        extra_cases: diagnostics()
            .filter_map(|part| part.extra_cases)
            .min_by_key(|extra| extra.passed_board_count),
    }
}

/// Returns the total of each part's lenient score or else its strict score, if any part has a lenient one.
fn combine_lenient_scores(results: &[SubmissionResult]) -> Option<LenientScore> {
    let lenient_scores = || {
        results
            .iter()
            .filter_map(|result| result.diagnostics.lenient.as_ref())
    };
    lenient_scores().next()?;
    let pass_counts = results
        .iter()
        .flat_map(|result| match &result.diagnostics.lenient {
            Some(lenient) => lenient.pass_counts.clone(),
            None => result
                .groups
                .iter()
                .map(GroupResult::count_passes)
                .collect(),
        });
    Some(LenientScore {
        score: results
            .iter()
            .map(SubmissionResult::lenient_score)
            .sum::<Option<_>>()?,
        format_errors: collect_distinct(
            lenient_scores().flat_map(|lenient| &lenient.format_errors),
        ),
        pass_counts: pass_counts.collect(),
    })
}

fn collect_distinct<'a, T: Clone + PartialEq + 'a>(items: impl Iterator<Item = &'a T>) -> Vec<T> {
    let mut distinct = Vec::new();
    for item in items {
        if !distinct.contains(item) {
            distinct.push(item.clone());
        }
    }
    distinct
}
