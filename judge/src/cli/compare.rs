//! `judge compare`.

use super::destinations::{ReportDestinations, list_inputs};
use super::options::{JudgeFlags, create_rerun_command, resolve_submission_path};
use super::outputs::{CommandReport, ReportFlags};
use super::part_flag::PartFlag;
use super::{console, to_exit_code};
use crate::compare::{Comparison, ComparisonObserver, compare_versions};
use crate::report::test_report::TestReport;
use crate::report::{compare_text, json};
use indicatif::ProgressBar;
use judge_core::error::Result;
use judge_core::text::decode_file_name;
use judge_runner::session::Session;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

/// Find new failures, longer paths and slowdowns between two versions
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  judge compare base/solver target/release/solver --max-slowdown 1.5"
)]
pub struct CompareArgs {
    /// The version before the change
    old: PathBuf,
    /// The version after the change
    new: PathBuf,
    /// Arguments for both programs, which may read the files that they name
    #[arg(last = true)]
    arguments: Vec<OsString>,
    /// Fail if NEW takes more than this many times as long, with 99.9% confidence; also written 25%
    #[arg(long, value_name = "RATIO", default_value = "1.25", value_parser = parse_ratio)]
    max_slowdown: f64,
    #[command(flatten)]
    judge: JudgeFlags,
    #[command(flatten)]
    part: PartFlag,
    #[command(flatten)]
    reports: ReportFlags,
}

impl ComparisonObserver for ProgressBar {
    fn on_round_started(&self, run_count: usize) {
        self.inc_length(run_count as u64);
    }

    fn on_run_finished(&self) {
        self.inc(1);
    }
}

pub fn main(args: &CompareArgs) -> Result<ExitCode> {
    let options = args.judge.to_options();
    let destinations = ReportDestinations::new(
        &[&args.reports.json, &args.reports.junit],
        &list_inputs(&options, &[&args.old, &args.new], &args.arguments),
    )?;
    let suite = args.part.load_suite(&options)?;
    let session = destinations
        .check_setup(Session::new(&options, &suite))?
        .with_program_arguments(&args.arguments);
    let [old, new] =
        [&args.old, &args.new].map(|path| session.build_submission(&resolve_submission_path(path)));
    let (mut old, mut new) = (
        destinations.check_setup(old)?,
        destinations.check_setup(new)?,
    );
    destinations.remove_stale_reports()?;
    for part in old.parts.iter_mut().chain(&mut new.parts) {
        if let Ok(program) = &mut part.program {
            program.disable_snapshots();
        }
    }

    let names = [&args.old, &args.new].map(decode_file_name);
    let comparisons = old.parts.iter().zip(&new.parts).map(|(old, new)| {
        let progress_bar = console::create_progress_bar(0, "cases");
        let names = names.each_ref().map(String::as_str);
        compare_versions(
            session.scheduler,
            [old, new],
            names,
            args.max_slowdown,
            &progress_bar,
        )
    });
    let comparisons = Vec::from_iter(comparisons);
    let rerun = create_rerun_command(&options, &args.new, &args.arguments);
    let mut results = comparisons
        .iter()
        .flat_map(|comparison| [&comparison.old, &comparison.new]);
    args.reports.write_reports(
        &destinations,
        &CommandReport {
            text: compare_text::render(&comparisons, &rerun),
            render_json: &|| json::render_comparisons(&comparisons),
            list_tests: &|| {
                TestReport::from_parts(
                    comparisons
                        .iter()
                        .map(|part| TestReport::from_comparison(part, &rerun)),
                )
            },
            suite: Some(&suite),
            judge_error: results.find_map(|result| result.find_judge_error()),
        },
    )?;
    Ok(to_exit_code(
        !comparisons.iter().any(Comparison::has_regressed),
    ))
}

/// Parses `1.5`, `1.5x` or `50%`.
fn parse_ratio(text: &str) -> Result<f64, &'static str> {
    let ratio = match text.strip_suffix('%') {
        Some(percent) => percent
            .parse()
            .map(|percent: f64| (100.0 + percent) / 100.0),
        None => text.trim_end_matches('x').parse(),
    };
    ratio
        .ok()
        .filter(|ratio| (1.0..1e9).contains(ratio))
        .ok_or("expected a ratio of at least 1, such as 1.5, or a percentage, such as 50%")
}
