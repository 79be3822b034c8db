//! Workflow annotations and the step summary for GitHub Actions.

use super::style::strip_colors;
use super::test_report::{TestEntry, TestReport, TestStatus};
use judge_core::files::resolve_path;
use judge_core::suite::Suite;
use judge_core::text::escape_control_characters;
use std::path::Path;

/// GitHub shows at most this many error annotations for a step.
const MAX_ANNOTATIONS: usize = 10;
/// GitHub discards a summary over 1 MiB, and several commands may append to the same one.
const MAX_SUMMARY_BYTES: usize = 100 << 10;

/// Renders an `::error` command for each of the first failed tests in `report`.
///
/// An annotation points to its case in `suite`. GitHub needs that path relative to `workspace`.
pub fn render_annotations(report: &TestReport, suite: Option<&Suite>, workspace: &Path) -> String {
    let tests = report.tests.iter();
    tests
        .filter_map(|test| render_annotation(test, suite, workspace))
        .take(MAX_ANNOTATIONS)
        .collect()
}

fn render_annotation(test: &TestEntry, suite: Option<&Suite>, workspace: &Path) -> Option<String> {
    let TestStatus::Failed { kind, details, .. } = &test.status else {
        return None;
    };
    let location = suite
        .and_then(|suite| format_location(test, suite, workspace))
        .unwrap_or_default();
    let title = escape_property(&format!("{kind}: {} / {}", test.group, test.name));
    let message = escape_message(details.trim_end());
    Some(format!("::error {location}title={title}::{message}\n"))
}

/// Returns the `file` and `line` properties of `test`, or `None` if no case file defines it.
fn format_location(test: &TestEntry, suite: &Suite, workspace: &Path) -> Option<String> {
    let (group_index, case_index) = test.position?;
    let (path, line) = suite.groups[group_index].locate_case(case_index)?;
    let absolute_path = resolve_path(path);
    let relative_path = absolute_path.strip_prefix(workspace).unwrap_or(path);
    let file = escape_property(&escape_control_characters(&relative_path.to_string_lossy()));
    Some(format!("file={file},line={line},"))
}

fn escape_message(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}

fn escape_property(text: &str) -> String {
    escape_message(text).replace(':', "%3A").replace(',', "%2C")
}

/// Renders `text_report` as an indented Markdown code block, which its content cannot close.
pub fn render_step_summary(report: &TestReport, text_report: &str) -> String {
    let mut summary = format!("### judge {}\n\n", report.command);
    for line in strip_colors(text_report).lines() {
        if summary.len() + line.len() < MAX_SUMMARY_BYTES {
            summary += &format!("    {line}\n");
        }
    }
    summary + "\n"
}
