//! `judge merge`

use super::class::{self, SandboxFlag, SheetFlags};
use judge_core::error::Result;
use judge_grading::pipeline::{OptionResets, Pipeline, ShardSet};
use judge_grading::store::OutputDirectory;
use judge_grading::{GradeOptions, ReusePolicy};
use std::path::PathBuf;
use std::process::ExitCode;

/// Join the shards of a class into one gradebook
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge merge part-1 part-2 part-3 part-4 --out graded")]
pub struct MergeArgs {
    /// The output directory of each shard
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,
    /// The output directory: new, empty, or written by an earlier run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    sheets: SheetFlags,
    #[command(flatten)]
    sandbox: SandboxFlag,
}

/// `global` holds the options that every command takes.
pub fn main(args: &MergeArgs, global: GradeOptions) -> Result<ExitCode> {
    let given = args.sandbox.add_to(args.sheets.add_to(global));
    let directory = OutputDirectory::create(&args.out, &args.shards, &class::print_wait_notice)?;
    let shards = ShardSet::open(&args.shards)?;
    let mut pipeline = Pipeline::open(directory)?;
    pipeline.merge(shards, given.judge.create_sandbox()?)?;
    pipeline.update_options(given, &OptionResets::default())?;
    class::run_pipeline(
        pipeline,
        ReusePolicy::SameInputs,
        crate::report::class_text::render,
    )
}
