//! The reports that `run`, `prove` and `compare` share.

use super::console;
use super::destinations::{ReportDestinations, append_to_file};
use crate::report::test_report::TestReport;
use crate::report::{github, junit};
use judge_core::error::{JudgeError, Result};
use judge_core::suite::Suite;
use std::env;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "Reports (a FILE named - is standard output)")]
pub struct ReportFlags {
    /// Write the results as JSON
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
}

/// The result of a command in each format. A format is rendered only if it was requested.
pub struct CommandReport<'a> {
    /// The terminal report.
    pub text: String,
    pub render_json: &'a dyn Fn() -> String,
    pub list_tests: &'a dyn Fn() -> TestReport,
    /// The suite whose case files GitHub annotations point to.
    pub suite: Option<&'a Suite>,
    /// The message of a `JE` verdict, which replaces the terminal report.
    pub judge_error: Option<&'a str>,
}

impl ReportFlags {
    /// Writes `report` in every requested format, and then returns its `judge_error`, if any, as `Err`.
    pub fn write_reports(
        &self,
        destinations: &ReportDestinations,
        report: &CommandReport<'_>,
    ) -> Result<()> {
        if report.judge_error.is_none() {
            print_to_terminal(destinations, &report.text)?;
        }
        destinations.write(&self.json, report.render_json)?;
        destinations.write(&self.junit, || junit::render(&(report.list_tests)()))?;
        if env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true") {
            write_github_reports(destinations, report)?;
        }
        match report.judge_error {
            Some(cause) => Err(JudgeError::JeVerdict {
                cause: cause.to_owned(),
            }),
            None => Ok(()),
        }
    }
}

fn write_github_reports(
    destinations: &ReportDestinations,
    report: &CommandReport<'_>,
) -> Result<()> {
    let tests = (report.list_tests)();
    let workspace = PathBuf::from(env::var_os("GITHUB_WORKSPACE").unwrap_or(".".into()));
    let workspace = workspace.canonicalize().unwrap_or(workspace);
    print_to_terminal(
        destinations,
        &github::render_annotations(&tests, report.suite, &workspace),
    )?;
    match env::var_os("GITHUB_STEP_SUMMARY") {
        Some(path) => append_to_file(
            path.as_ref(),
            &github::render_step_summary(&tests, &report.text),
        ),
        None => Ok(()),
    }
}

/// Prints `text` to standard output, or to standard error if a report uses standard output.
fn print_to_terminal(destinations: &ReportDestinations, text: &str) -> Result<()> {
    if destinations.uses_stdout {
        console::print_stderr(text.trim_end());
        return Ok(());
    }
    console::print(text)
}
