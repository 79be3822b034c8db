//! `judge decide`

use super::class::{self, SandboxFlag};
use super::errors::UsageError;
use judge_core::error::{JudgeError, Result};
use judge_grading::decisions::Assignment;
use judge_grading::pipeline::{OptionResets, Pipeline};
use judge_grading::store::OutputDirectory;
use judge_grading::{GradeOptions, ReusePolicy};
use std::path::PathBuf;
use std::process::ExitCode;

/// Record a decision in decisions.yaml, and update the grades
#[derive(clap::Args)]
#[command(
    override_usage = "judge decide <DIR> <STUDENT> <KEY=VALUE>...\n       judge decide <DIR> --all <KEY=VALUE>...",
    after_help = "Examples:
  judge decide graded 2025001 entry=astar.cpp
  judge decide graded 2025001 marks.report=27 comment='Seen in person'
  judge decide graded 2025001 score=
  judge decide graded --all late_penalty=10%/day max_late_penalty=50%

Keys for a student: entry, submission, attempt, late, days_late, deadline, lenient, marks.PART,
adjust, score, extra_credit, comment, reviewed, exclude.
Keys for the class: late_penalty, max_late_penalty, grace_period, deadline, late, attempt, lenient,
extra_credit, ignored_files.FILE."
)]
pub struct DecideArgs {
    /// The output directory of `judge grade`
    #[arg(value_name = "DIR")]
    directory: PathBuf,
    /// A student's id or name (none with --all), then each KEY=VALUE. An empty VALUE removes the key
    #[arg(required = true, value_name = "ARGUMENT")]
    arguments: Vec<String>,
    /// Set top-level keys, which apply to the whole class
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    sandbox: SandboxFlag,
}

/// `global` holds the options that every command takes.
pub fn main(args: &DecideArgs, global: GradeOptions) -> Result<ExitCode> {
    let (student_key, arguments) = match (args.all, &args.arguments[..]) {
        (true, arguments) => (None, arguments),
        (false, [student_key, arguments @ ..]) if !arguments.is_empty() => {
            (Some(&**student_key), arguments)
        }
        _ => return Err(JudgeError::user(UsageError::IncompleteDecision)),
    };
    let assignments = arguments
        .iter()
        .map(|argument| Assignment::parse(argument, student_key.is_some()));
    let assignments = assignments.collect::<Result<_>>()?;
    let mut pipeline = Pipeline::open(OutputDirectory::open(
        &args.directory,
        &class::print_wait_notice,
    )?)?;
    pipeline.update_options(args.sandbox.add_to(global), &OptionResets::default())?;
    pipeline.decide(student_key, assignments)?;
    class::run_pipeline(
        pipeline,
        ReusePolicy::SameInputs,
        crate::report::class_text::render_update,
    )
}
