//! `judge grade`

use super::class::{self, SheetFlags};
use super::options::JudgeFlags;
use judge_core::error::{ErrorContext, Result};
use judge_grading::pipeline::{OptionResets, Pipeline};
use judge_grading::store::OutputDirectory;
use judge_grading::{GradeOptions, ReusePolicy, Shard};
use std::path::PathBuf;
use std::process::ExitCode;

/// Grade a class: from an LMS download to a gradebook and feedback pages
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge grade submissions.zip --out graded --cases cases/
  judge grade resubmissions.zip --out graded
  judge grade --out graded

The output directory stores every download and option, and an omitted option keeps its stored
value. Without CLASS, the command regrades what the directory holds: use it after an interruption,
or after you edit decisions.yaml, the cases or the problem file.")]
pub struct GradeArgs {
    /// Downloads to import, oldest first: an LMS's archive, or a directory with a file, directory or
    /// archive for each student
    #[arg(value_name = "CLASS")]
    downloads: Vec<PathBuf>,
    /// The output directory: new, empty, or written by an earlier run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Stop counting an earlier import, given by its number or name; may be repeated
    #[arg(long, value_name = "IMPORT")]
    withdraw: Vec<String>,
    /// Run every program again, even if nothing has changed
    #[arg(long)]
    regrade: bool,
    /// Forget all stored options, and use only those of this command
    #[arg(long)]
    reset_options: bool,
    /// Forget one stored option, such as `shortest` or `roster`; may be repeated
    #[arg(long, value_name = "OPTION", allow_hyphen_values = true)]
    unset: Vec<String>,
    /// Grade only shard K of N, for `judge merge` to join
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    sheets: SheetFlags,
    #[command(flatten)]
    judge: JudgeFlags,
}

/// `global` holds the options that every command takes.
pub fn main(args: &GradeArgs, global: GradeOptions) -> Result<ExitCode> {
    for path in &args.downloads {
        path.metadata().or_user_error("read", path)?;
    }
    args.judge.to_options().ensure_unreadable(&[&args.out])?;
    let directory = match args.downloads.is_empty() {
        true => OutputDirectory::open(&args.out, &class::print_wait_notice)?,
        false => OutputDirectory::create(&args.out, &args.downloads, &class::print_wait_notice)?,
    };
    let given = GradeOptions {
        judge: args.judge.to_options(),
        shard: args.shard,
        ..args.sheets.add_to(global)
    };
    let mut pipeline = Pipeline::open(directory)?;
    pipeline.update_options(
        given,
        &OptionResets {
            all: args.reset_options,
            names: args.unset.clone(),
        },
    )?;
    pipeline.update_imports(&args.downloads, &args.withdraw)?;
    let reuse = if args.regrade {
        ReusePolicy::Never
    } else {
        ReusePolicy::SameHost
    };
    class::run_pipeline(pipeline, reuse, crate::report::class_text::render)
}
