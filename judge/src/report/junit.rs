//! JUnit XML.

use super::test_report::{TestEntry, TestReport, TestStatus};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use std::collections::HashSet;
use std::time::Duration;

/// Renders `report` with a `<testsuite>` for each group.
pub fn render(report: &TestReport) -> String {
    let mut xml = Report::new(format!("judge {}", report.command));
    // CI servers merge tests that have the same class and name.
    let mut used_names = HashSet::new();
    for tests in report.tests.chunk_by(|a, b| a.group == b.group) {
        let mut suite = TestSuite::new(&tests[0].group);
        suite.add_properties([
            ("suite", &*report.suite),
            ("sandbox", &*report.sandbox.to_string()),
        ]);
        suite.set_time(tests.iter().map(get_duration).sum());
        // Jenkins splits the class name at its last dot.
        let class_name = format!("judge.{}", tests[0].group.replace('.', "_"));
        for (index, test) in tests.iter().enumerate() {
            let mut name = test.name.clone();
            while !used_names.insert((class_name.clone(), name.clone())) {
                name = format!("{name} #{}", index + 1);
            }
            let mut case = TestCase::new(name, convert_status(&test.status));
            case.set_classname(&class_name).set_time(get_duration(test));
            suite.add_test_case(case);
        }
        xml.add_test_suite(suite);
    }
    xml.set_time(report.tests.iter().map(get_duration).sum());
    xml.to_string().expect("writing to memory cannot fail")
}

fn get_duration(test: &TestEntry) -> Duration {
    Duration::from_secs_f64(test.duration_ms / 1000.0)
}

fn convert_status(status: &TestStatus) -> TestCaseStatus {
    match status {
        TestStatus::Passed => TestCaseStatus::success(),
        TestStatus::Skipped(reason) => TestCaseStatus::skipped().set_message(reason).clone(),
        TestStatus::Failed {
            kind,
            message,
            details,
            is_judge_error,
        } => {
            let element = if *is_judge_error {
                NonSuccessKind::Error
            } else {
                NonSuccessKind::Failure
            };
            TestCaseStatus::non_success(element)
                .set_type(kind)
                .set_message(message)
                .set_description(details)
                .clone()
        }
    }
}
