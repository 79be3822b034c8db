//! `judge cases check`.

use crate::authoring::strength::{ReferenceProgram, find_reference_programs};
use crate::cli::options::JudgeFlags;
use crate::cli::part_flag::PartFlag;
use crate::cli::{console, to_exit_code};
use crate::report::{style, suite_text};
use judge_core::error::Result;
use judge_core::suite::Suite;
use judge_core::text::{compute_max_display_width, format_count};
use judge_core::units::TimeLimit;
use judge_runner::options::JudgeOptions;
use judge_runner::session::Session;
use std::path::PathBuf;
use std::process::ExitCode;

/// Validate a suite, chart its coverage, and test it on programs with known verdicts
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge cases check my-cases
  judge cases check my-cases --submissions my-cases/submissions")]
pub struct CheckCasesArgs {
    /// Case files or directories, as with --cases
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A directory with a subdirectory of programs for each verdict or reason: AC/, WA/, TLE/, not_shortest/, ...
    #[arg(long, value_name = "DIR")]
    submissions: Option<PathBuf>,
    /// How long to search for a failing board when a wrong program passes the suite
    #[arg(long, value_name = "TIME", default_value = "60s")]
    search_time: TimeLimit,
    #[command(flatten)]
    judge: JudgeFlags,
    #[command(flatten)]
    part: PartFlag,
}

pub fn main(args: &CheckCasesArgs) -> Result<ExitCode> {
    let mut options = args.judge.to_options();
    options.cases = [&args.paths[..], &options.cases].concat();
    let suite = args.part.load_suite(&options)?;
    suite.verify_optimal_lengths()?;
    let programs = args
        .submissions
        .as_deref()
        .map(find_reference_programs)
        .transpose()?;
    let parts = suite.split_by_part();
    console::print(
        &Vec::from_iter(parts.iter().map(|part| suite_text::render_coverage(part))).join("\n"),
    )?;
    match programs {
        Some(programs) => assess_programs(programs, &suite, options, args),
        None => Ok(ExitCode::SUCCESS),
    }
}

/// Prints the assessment of each of `programs` on `suite`, which was loaded with `options`.
fn assess_programs(
    programs: Vec<ReferenceProgram>,
    suite: &Suite,
    mut options: JudgeOptions,
    args: &CheckCasesArgs,
) -> Result<ExitCode> {
    suite.label.problem.require_single_part()?;
    options.shortest = true;
    let shortest_suite = args.part.load_suite(&options)?;
    let sandbox = options.create_sandbox()?.into();
    console::print(&format!("\n{}", style::format_sandbox_field(&sandbox)))?;
    let name_width = compute_max_display_width(programs.iter().map(|program| &program.name));
    let (program_count, mut expected_count) = (programs.len(), 0);
    for program in programs {
        let suite = if program.needs_shortest() {
            &shortest_suite
        } else {
            suite
        };
        let assessment = program.assess(
            &Session::new(&options, suite)?,
            args.search_time.to_duration(),
        )?;
        expected_count += usize::from(assessment.is_as_expected());
        console::print(&suite_text::render_assessment(
            &assessment,
            suite,
            name_width,
        ))?;
    }
    let programs = format_count(program_count, "program");
    console::print(&format!(
        "\n{expected_count} of {programs} got the expected verdict.\n"
    ))?;
    Ok(to_exit_code(expected_count == program_count))
}
