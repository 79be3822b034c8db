//! `judge run`.

use super::destinations::{ReportDestinations, list_inputs, write_gradescope_placeholder};
use super::options::{JudgeFlags, create_rerun_command, resolve_submission_path};
use super::outputs::{CommandReport, ReportFlags};
use super::part_flag::PartFlag;
use super::{console, to_exit_code};
use crate::report::test_report::TestReport;
use crate::report::{feedback_html, gradescope, json, run_text};
use judge_core::error::{JudgeError, Result};
use judge_core::result::SubmissionResult;
use judge_core::rules::Rules;
use judge_core::suite::Suite;
use judge_core::text::{decode_file_name, escape_control_characters, translate};
use judge_core::verdict::Verdict;
use judge_runner::options::JudgeOptions;
use judge_runner::session::Session;
use puzzle::ParsedBoard;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Judge one program on a suite of cases
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge run main.cpp
  judge run solution.py --problem mine.yaml --html feedback.html
  judge run ./solver --cases cases/ --shortest -- --heuristic manhattan")]
pub struct RunArgs {
    /// An executable, a script, a source file, or a directory or archive of sources
    submission: PathBuf,
    /// Arguments for the program, which may read the files that they name
    #[arg(last = true)]
    arguments: Vec<OsString>,
    /// Judge this board instead of a suite; may be repeated
    #[arg(long, conflicts_with_all = ["cases", "seed"])]
    board: Vec<ParsedBoard>,
    #[command(flatten)]
    judge: JudgeFlags,
    #[command(flatten)]
    part: PartFlag,
    #[command(flatten)]
    reports: ReportFlags,
    /// Write a feedback page for the student
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write Gradescope's results.json, even if the command fails
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
}

pub fn main(args: &RunArgs) -> Result<ExitCode> {
    let options = args.judge.to_options();
    let destinations = &prepare_destinations(args, &options)?;
    let (suite, result) = judge_submission(args, &options, destinations).inspect_err(|error| {
        // `error` is what the user must see, so a failure to write this file is ignored.
        _ = destinations.write(&args.gradescope, || match error {
            JudgeError::NoProgram { cause, .. } => gradescope::render_not_graded(cause),
            _ => gradescope::render_judge_error(),
        });
    })?;

    destinations.write(&args.gradescope, || gradescope::render(&result))?;
    destinations.write(&args.html, || {
        let title = format_page_title(&args.submission);
        feedback_html::render(&title, Some(&result), None, None)
    })?;
    let rerun = create_rerun_command(&options, &args.submission, &args.arguments);
    args.reports.write_reports(
        destinations,
        &CommandReport {
            text: run_text::render(&result, &rerun),
            render_json: &|| json::render_run(&result),
            list_tests: &|| TestReport::from_run(&result, &rerun),
            suite: Some(&suite),
            judge_error: result.find_judge_error(),
        },
    )?;
    Ok(to_exit_code(result.verdict() == Verdict::Ac))
}

/// Validates the report paths. Gradescope's file is written whether or not they are valid.
fn prepare_destinations(args: &RunArgs, options: &JudgeOptions) -> Result<ReportDestinations> {
    let paths = [
        &args.reports.json,
        &args.reports.junit,
        &args.html,
        &args.gradescope,
    ];
    let inputs = list_inputs(options, &[&args.submission], &args.arguments);
    let mut destinations = ReportDestinations::new(&paths, &inputs).inspect_err(|_| {
        if let Some(path) = &args.gradescope {
            write_gradescope_placeholder(path);
        }
    })?;
    destinations.reserve_gradescope_file(&args.gradescope)?;
    Ok(destinations)
}

fn judge_submission(
    args: &RunArgs,
    options: &JudgeOptions,
    destinations: &ReportDestinations,
) -> Result<(Suite, SubmissionResult)> {
    let suite = match &args.board[..] {
        [] => args.part.load_suite(options)?,
        boards => args
            .part
            .create_suite(options, |rules| create_suite_from_boards(boards, rules))?,
    };
    let session = destinations
        .check_setup(Session::new(options, &suite))?
        .with_program_arguments(&args.arguments);
    let submission = destinations
        .check_setup(session.build_submission(&resolve_submission_path(&args.submission)))?;
    destinations.remove_stale_reports()?;

    let progress_bar = console::create_progress_bar(suite.case_count(), "cases");
    let name = decode_file_name(&args.submission);
    let result = session.judge_built_submission(&submission, &name, || progress_bar.inc(1));
    Ok((suite, result))
}

fn create_suite_from_boards(boards: &[ParsedBoard], rules: Rules) -> Result<Suite> {
    let instances = boards
        .iter()
        .map(|&board| rules.search_and_validate_instance(rules.create_instance(board, None)?));
    let instances: Vec<_> = instances.collect::<Result<_, _>>()?;
    Ok(Suite::from_instances(&instances, rules))
}

fn format_page_title(submission: &Path) -> String {
    match submission.file_name() {
        Some(name) => escape_control_characters(&decode_file_name(name)),
        None => translate!("page-your-program"),
    }
}
