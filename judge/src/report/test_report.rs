//! The results of `run`, `prove` and `compare` as a list of tests, for JUnit and GitHub Actions.

use super::failure::{self, RerunCommand};
use super::prove_text::ProofReport;
use super::style::strip_colors;
use crate::compare::{CaseComparison, Comparison, Regression};
use judge_core::result::{BuildFailure, IndexedCase, SandboxSummary, SubmissionResult};
use judge_core::text::{format_count, format_number};
use judge_core::verdict::Verdict;

/// The tests of one command.
pub struct TestReport {
    /// The subcommand: `run`, `prove` or `compare`.
    pub command: &'static str,
    /// A description of the boards that were run.
    pub suite: String,
    pub sandbox: SandboxSummary,
    pub tests: Vec<TestEntry>,
    /// The number of suite groups that the positions in `tests` refer to.
    group_count: usize,
}

/// One test. Control characters in its strings are already escaped.
pub struct TestEntry {
    pub group: String,
    pub name: String,
    pub duration_ms: f64,
    pub status: TestStatus,
    /// The group index and the case index in the suite, if the test is a case.
    pub position: Option<(usize, usize)>,
}

/// The outcome of one test in a [`TestReport`].
pub enum TestStatus {
    Passed,
    /// Holds the reason for skipping.
    Skipped(String),
    Failed {
        /// A verdict code, or the name of a regression.
        kind: String,
        /// A one-line summary of `details`.
        message: String,
        details: String,
        is_judge_error: bool,
    },
}

impl TestStatus {
    fn from_verdict(verdict: Verdict, message: &str, details: &str) -> TestStatus {
        TestStatus::Failed {
            kind: verdict.to_string(),
            message: message.to_owned(),
            details: strip_colors(details),
            is_judge_error: verdict == Verdict::Je,
        }
    }

    fn from_regression(kind: &str, message: String, details: String) -> TestStatus {
        TestStatus::Failed {
            kind: kind.to_owned(),
            message,
            details,
            is_judge_error: false,
        }
    }

    fn from_case(indexed: &IndexedCase<'_>, rerun: &RerunCommand) -> TestStatus {
        let outcome = &indexed.case.outcome;
        match outcome.verdict {
            Verdict::Ac => TestStatus::Passed,
            Verdict::Skip => TestStatus::Skipped(outcome.message.to_string()),
            verdict => {
                let message = if indexed.config.is_hidden {
                    failure::describe_hidden_case()
                } else {
                    outcome.message.to_string()
                };
                let details = failure::render_suite_case(indexed, Some(rerun));
                TestStatus::from_verdict(verdict, &message, &details)
            }
        }
    }

    /// A case that fails under both versions is skipped, because it is not a regression.
    fn from_case_comparison(case: &CaseComparison<'_>, rerun: &RerunCommand) -> TestStatus {
        match (case.change.is_regression(), case.new.case.outcome.verdict) {
            (true, Verdict::Ac) => {
                let message = format!("the path grew: {}", case.describe());
                let details = format!("In {}, {message}\n", case.new.title());
                TestStatus::from_regression("longer path", message, details)
            }
            (true, _) | (_, Verdict::Ac | Verdict::Je) => TestStatus::from_case(&case.new, rerun),
            _ => TestStatus::Skipped("it fails under both versions".to_owned()),
        }
    }

    /// Returns the status of the boards that a proof did not reach because it stopped early.
    fn from_unchecked_boards(report: &ProofReport) -> TestStatus {
        let planned_count = report.plan.instances.len();
        let message = format!(
            "stopped early after {} of {}",
            format_number(report.proof.count_checked()),
            format_count(planned_count, "board")
        );
        match report.misses_requested_boards() {
            true => TestStatus::from_regression("incomplete", message.clone(), message + "\n"),
            false => TestStatus::Skipped(message),
        }
    }

    fn from_proof(report: &ProofReport, rerun: &RerunCommand) -> TestStatus {
        let (plan, proof) = (&report.plan, &report.proof);
        let Some(details) = report.render_details(rerun) else {
            return TestStatus::Passed;
        };
        let message = match (&proof.build_failure, &proof.easiest_failure) {
            (Some(build_failure), _) => build_failure.message.to_string(),
            (None, Some(case)) => {
                let board = plan.rules.problem.format_board(case.board);
                format!("{board}: {}", case.outcome.message)
            }
            (None, None) => String::new(),
        };
        let details = format!(
            "{details}Checked {}: {}\n",
            plan.describe_coverage(&proof.checked),
            report.format_conclusion()
        );
        TestStatus::from_verdict(proof.get_verdict(), &message, &details)
    }
}

impl TestEntry {
    fn without_case(group: &str, name: &str, status: TestStatus) -> TestEntry {
        TestEntry {
            group: group.to_owned(),
            name: name.to_owned(),
            duration_ms: 0.0,
            status,
            position: None,
        }
    }

    fn from_case(indexed: &IndexedCase<'_>, status: TestStatus) -> TestEntry {
        TestEntry {
            group: indexed.config.format_title(),
            name: indexed.get_public_name(),
            duration_ms: indexed.case.outcome.wall_ms.unwrap_or(0.0),
            status,
            position: Some(indexed.position()),
        }
    }

    fn from_build_failure(result: &SubmissionResult, build_failure: &BuildFailure) -> TestEntry {
        let details = failure::render_build_failure(build_failure);
        let status =
            TestStatus::from_verdict(build_failure.verdict, &build_failure.message, &details);
        TestEntry::without_case(&format_group_name(result, "build"), "build", status)
    }
}

impl TestReport {
    /// If the build in `result` failed, a single failed `build` test replaces `tests`.
    fn new(
        command: &'static str,
        result: &SubmissionResult,
        tests: impl Iterator<Item = TestEntry>,
    ) -> TestReport {
        TestReport {
            command,
            suite: result.suite.to_string(),
            sandbox: result.sandbox.clone(),
            group_count: result.groups.len(),
            tests: match &result.build_failure {
                Some(build_failure) => vec![TestEntry::from_build_failure(result, build_failure)],
                None => tests.collect(),
            },
        }
    }

    /// Concatenates `reports`, which are those of a problem's parts in order. There must be at least one.
    pub fn from_parts(reports: impl Iterator<Item = TestReport>) -> TestReport {
        let combined = reports.reduce(|mut combined, mut report| {
            for (group_index, _) in report.tests.iter_mut().flat_map(|test| &mut test.position) {
                *group_index += combined.group_count;
            }
            combined.suite = format!("{}; {}", combined.suite, report.suite);
            combined.group_count += report.group_count;
            combined.tests.extend(report.tests);
            combined
        });
        combined.expect("a problem has at least one judged part")
    }

    /// Returns a report with one test for each case of `result`.
    pub fn from_run(result: &SubmissionResult, rerun: &RerunCommand) -> TestReport {
        TestReport::from_parts(result.split_by_part().iter().map(|part| {
            let tests = part.cases().map(|indexed| {
                TestEntry::from_case(&indexed, TestStatus::from_case(&indexed, rerun))
            });
            TestReport::new("run", part, tests)
        }))
    }

    /// Returns a report with one test for the whole proof, and another if it stopped early without a
    /// failure.
    pub fn from_proof(report: &ProofReport, rerun: &RerunCommand) -> TestReport {
        let (plan, proof) = (&report.plan, &report.proof);
        let is_exhaustive =
            Some(plan.instances.len()) == plan.total_board_count && !proof.is_interrupted;
        let name = if is_exhaustive {
            "every board"
        } else {
            "chosen boards"
        };
        let group = plan.rules.problem.to_string();
        let mut tests = vec![TestEntry {
            duration_ms: report.duration.as_secs_f64() * 1000.0,
            ..TestEntry::without_case(&group, name, TestStatus::from_proof(report, rerun))
        }];
        if proof.is_interrupted && proof.get_verdict() == Verdict::Ac {
            let status = TestStatus::from_unchecked_boards(report);
            tests.push(TestEntry::without_case(&group, "remaining boards", status));
        }
        TestReport {
            command: "prove",
            suite: plan.describe_coverage(&proof.checked),
            sandbox: report.sandbox.clone(),
            group_count: 0,
            tests,
        }
    }

    /// Returns a report with one test for each case, and one for the slowdown threshold.
    pub fn from_comparison(comparison: &Comparison, rerun: &RerunCommand) -> TestReport {
        let case_tests = comparison.compare_cases().map(|case| {
            TestEntry::from_case(&case.new, TestStatus::from_case_comparison(&case, rerun))
        });
        let speed_status = if comparison.is_slower() {
            let message = format!("more than {}x slower", comparison.threshold);
            TestStatus::from_regression("slower", message, comparison.render_costs())
        } else {
            TestStatus::Passed
        };
        let speed_test = TestEntry::without_case(
            &format_group_name(&comparison.new, "speed"),
            "slowdown",
            speed_status,
        );
        let baseline_test = comparison.passes_no_case().then(|| {
            let message = comparison.describe_regression(Regression::NoCasePasses);
            let status =
                TestStatus::from_regression("no case passes", message.clone(), message + "\n");
            TestEntry::without_case(
                &format_group_name(&comparison.new, "suite"),
                "passing cases",
                status,
            )
        });
        let tests = case_tests.chain([speed_test]).chain(baseline_test);
        TestReport::new("compare", &comparison.new, tests)
    }
}

/// Returns the name of a group of tests that are not cases, after the name of the part that `result` is for.
fn format_group_name(result: &SubmissionResult, name: &str) -> String {
    result
        .get_part_name()
        .map_or(name.to_owned(), |part| format!("{part}: {name}"))
}
