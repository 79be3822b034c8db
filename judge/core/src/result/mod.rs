//! The result of judging one submission. Every report is rendered from it.

mod extra_cases;
mod group;
mod parts;
mod sandbox_summary;
mod setup_issue;

pub use extra_cases::ExtraCaseSummary;
pub use group::{CaseResult, GroupResult, IndexedCase};
pub use parts::{PartDetails, PartSummary};
pub use sandbox_summary::SandboxSummary;
pub use setup_issue::SetupIssue;

use crate::score::{PassCounts, Points, compute_group_scores};
use crate::suite::{Suite, SuiteLabel};
use crate::text::Message;
use crate::verdict::Verdict;
use sandbox::Sandbox;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};

/// The outcome of every case of a suite for one submission.
#[derive(Clone, Serialize, Deserialize)]
pub struct SubmissionResult {
    /// The submission's display name.
    pub submission: String,
    pub language: Option<LanguageLabel>,
    pub suite: SuiteLabel,
    pub sandbox: SandboxSummary,
    /// Set if no case could run.
    #[serde(rename = "refusal")]
    pub build_failure: Option<BuildFailure>,
    pub groups: Vec<GroupResult>,
    #[serde(default, rename = "second_look")]
    pub diagnostics: Diagnostics,
    /// Empty unless the submission failed and passed no non-trivial case.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub setup_issues: Vec<SetupIssue>,
    /// One for each judged part, if the problem has parts. See [`SubmissionResult::from_parts`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<PartDetails>,
}

/// The verdict of a submission that could not run any case. All text is escaped.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BuildFailure {
    pub verdict: Verdict,
    pub message: Message,
    /// The first lines of the compiler's output.
    pub log: Vec<String>,
    pub hints: Vec<Message>,
    /// The name of the language that it was built as.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// The toolchain and the command of the build that failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub toolchain: Option<Box<LanguageLabel>>,
}

impl BuildFailure {
    pub fn new(verdict: Verdict, message: impl Into<Message>) -> BuildFailure {
        BuildFailure {
            verdict,
            message: message.into(),
            log: Vec::new(),
            hints: Vec::new(),
            language: None,
            toolchain: None,
        }
    }

    pub fn compile_error(message: impl Into<Message>) -> BuildFailure {
        BuildFailure::new(Verdict::Ce, message)
    }
}

/// The submission's language, toolchain version, entry file and resource allowances.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LanguageLabel {
    pub name: String,
    pub version: String,
    pub entry: String,
    pub time_factor: f64,
    pub memory_allowance_mib: u64,
    /// The options of the compiler or interpreter.
    #[serde(default)]
    pub flags: Vec<String>,
    /// A shell command that builds the program, run in the submission's directory.
    #[serde(default)]
    pub build_command: Option<String>,
    /// A shell command that runs the program, without a case's arguments. Both commands are `None`
    /// if a driver starts the program.
    #[serde(default)]
    pub run_command: Option<String>,
}

/// Findings that do not affect the score.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Diagnostics {
    /// Set only if it is greater than the strict score.
    pub lenient: Option<LenientScore>,
    /// The built-in problems whose easy boards the program solves, if it fails most easy boards of
    /// this problem.
    #[serde(rename = "right_for")]
    pub matching_problems: Vec<String>,
    /// A failed case outside the suite, under the first group's rules. It is not shown to the
    /// student.
    #[serde(rename = "further_failure")]
    pub extra_case_failure: Option<CaseResult>,
    /// Set once the program has run extra cases.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub extra_cases: Option<ExtraCaseSummary>,
}

/// The score that the submission would get if its format errors were tolerated.
#[derive(Clone, Serialize, Deserialize)]
pub struct LenientScore {
    pub score: Points,
    /// A description of each tolerated error.
    #[serde(rename = "slips")]
    pub format_errors: Vec<Message>,
    /// For each group, the boards that pass leniently, from which `score` is computed.
    #[serde(default)]
    pub pass_counts: Vec<PassCounts>,
}

impl SubmissionResult {
    pub fn new(
        submission: String,
        language: Option<LanguageLabel>,
        suite: &Suite,
        sandbox: Sandbox,
        groups: Vec<GroupResult>,
    ) -> SubmissionResult {
        SubmissionResult {
            submission,
            language,
            suite: suite.label.clone(),
            sandbox: sandbox.into(),
            build_failure: None,
            groups,
            diagnostics: Diagnostics::default(),
            setup_issues: Vec::new(),
            parts: Vec::new(),
        }
    }

    /// Creates a result in which every case of `suite` has the verdict of `failure`.
    pub fn from_build_failure(
        submission: String,
        suite: &Suite,
        sandbox: Sandbox,
        failure: BuildFailure,
    ) -> SubmissionResult {
        let groups = suite
            .groups
            .iter()
            .map(|group| GroupResult::with_uniform_verdict(group, failure.verdict))
            .collect();
        SubmissionResult {
            build_failure: Some(failure),
            ..SubmissionResult::new(submission, None, suite, sandbox, groups)
        }
    }

    /// Returns the message of the first `JE` verdict, if there is one.
    pub fn find_judge_error(&self) -> Option<&str> {
        let part_failures = self.parts.iter().flat_map(|part| &part.build_failure);
        let build_messages = part_failures
            .chain(&self.build_failure)
            .map(|failure| (failure.verdict, &failure.message));
        let case_messages = self
            .cases()
            .map(|indexed| (indexed.case.outcome.verdict, &indexed.case.outcome.message));
        build_messages
            .chain(case_messages)
            .find(|(verdict, _)| *verdict == Verdict::Je)
            .map(|(_, message)| &**message)
    }

    pub fn verdict(&self) -> Verdict {
        Verdict::combine(self.groups.iter().map(GroupResult::verdict))
    }

    /// Returns the total score, or `None` if any case is `JE`.
    pub fn score(&self) -> Option<Points> {
        self.compute_scores_by_group().into_iter().sum()
    }

    /// Returns the score of each group, with `None` for a group that has a `JE` case.
    pub fn compute_scores_by_group(&self) -> Vec<Option<Points>> {
        // Proportional scoring relates the groups of one part only.
        let scores = self.chunk_groups_by_part().flat_map(|groups| {
            let inputs = groups.iter().map(|group| {
                (
                    group.config.scoring,
                    group.config.max_score,
                    group.count_passes(),
                )
            });
            compute_group_scores(&Vec::from_iter(inputs))
        });
        std::iter::zip(&self.groups, scores)
            .map(|(group, score)| (group.verdict() != Verdict::Je).then_some(score))
            .collect()
    }

    /// Returns the score with format errors tolerated, which is at least the strict score.
    pub fn lenient_score(&self) -> Option<Points> {
        self.diagnostics
            .lenient
            .as_ref()
            .map(|lenient| lenient.score)
            .or(self.score())
    }

    pub fn max_score(&self) -> Points {
        self.groups.iter().map(|group| group.config.max_score).sum()
    }

    /// Returns all cases in suite order.
    pub fn cases(&self) -> impl Iterator<Item = IndexedCase<'_>> {
        let groups = self.groups.iter().enumerate();
        groups.flat_map(|(group_index, group)| {
            let cases = group.cases.iter().enumerate();
            cases.map(move |(index, case)| IndexedCase {
                group_index,
                config: &group.config,
                index,
                case,
            })
        })
    }

    /// Returns true if a solvable board other than the goal passed. Any other board can be passed
    /// without a search, and so proves nothing about a program or a driver. A heuristic's case counts
    /// if its values could be read, since one wrong value fails the whole case.
    pub fn passes_nontrivial_case(&self) -> bool {
        self.cases().any(|indexed| {
            let (outcome, instance) = (&indexed.case.outcome, indexed.instance());
            match indexed.config.rules.problem.output.task.is_heuristic() {
                true => !outcome.statistics.is_empty(),
                false => {
                    outcome.verdict == Verdict::Ac
                        && instance.is_solvable()
                        && instance.start != instance.goal
                }
            }
        })
    }

    /// Returns each distinct message of the skipped cases, with the number of cases that have it.
    pub fn count_skips_by_cause(&self) -> Vec<(&str, usize)> {
        let outcomes = self.cases().map(|indexed| &indexed.case.outcome);
        let mut counts = BTreeMap::new();
        for outcome in outcomes.filter(|outcome| outcome.verdict == Verdict::Skip) {
            *counts.entry(&*outcome.message).or_default() += 1;
        }
        counts.into_iter().collect()
    }

    /// Returns the number of cases whose `near_limit` is set.
    pub fn count_near_limit(&self) -> usize {
        self.cases()
            .filter(|indexed| indexed.case.outcome.near_limit)
            .count()
    }

    /// Returns the cases that ran and failed.
    pub fn failures(&self) -> impl Iterator<Item = IndexedCase<'_>> {
        self.cases().filter(|indexed| {
            indexed.case.outcome.verdict.is_failure()
                && self
                    .find_build_failure(indexed.config.get_part_name())
                    .is_none()
        })
    }

    /// Returns up to `limit` failures that a student may see, in suite order. The first failure of
    /// each verdict and reason is preferred. Repeats add little, so they fill only half of `limit`.
    pub fn select_representative_failures(&self, limit: usize) -> Vec<IndexedCase<'_>> {
        let visible = self.failures().filter(|failure| {
            !failure.config.is_hidden && failure.case.outcome.verdict != Verdict::Je
        });
        let mut kinds = HashSet::new();
        let (mut selected, repeats): (Vec<_>, Vec<_>) = visible.partition(|failure| {
            kinds.insert((failure.case.outcome.verdict, failure.case.outcome.reason))
        });
        selected.truncate(limit);
        let repeat_count = limit.div_ceil(2).saturating_sub(selected.len());
        selected.extend(repeats.into_iter().take(repeat_count));
        selected.sort_by_key(IndexedCase::position);
        selected
    }
}
