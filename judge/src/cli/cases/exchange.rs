//! `judge cases import` and `judge cases export`.

use super::{NewFileFlags, create_or_print};
use crate::authoring::exchange;
use crate::cli::console;
use crate::cli::errors::UsageError;
use crate::cli::options::SuiteFlags;
use crate::cli::part_flag::PartFlag;
use judge_core::error::{JudgeError, Result};
use judge_core::files::create_new_files;
use judge_core::text::{escape_control_characters, format_count};
use std::path::PathBuf;

/// Create a case file from .in and .out pairs, or from a list of boards
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge cases import old-tests/ --out imported.yaml")]
pub struct ImportArgs {
    /// A directory of .in files, whose .out or .ans files are verified, or a file of boards
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    file: NewFileFlags,
}

/// Write a suite as .in and .out pairs, or as a list of boards
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge cases export my-cases --out tests
  judge cases export --format list | solver")]
pub struct ExportArgs {
    /// Case files or directories, as with --cases
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The directory for pairs, or the file for a list [default for a list: standard output]
    #[arg(long, short, value_name = "PATH")]
    out: Option<PathBuf>,
    #[arg(long, value_enum, default_value = "pairs")]
    format: ExportFormat,
    #[command(flatten)]
    suite: SuiteFlags,
    #[command(flatten)]
    part: PartFlag,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ExportFormat {
    /// .in and .out files
    Pairs,
    /// .in and .ans files
    Kattis,
    /// One board on each line
    List,
}

pub fn import_cases(args: &ImportArgs) -> Result<()> {
    let (rules, is_problem_specified) = args.file.resolve_rules()?;
    let cases = exchange::import_cases(&args.paths, &rules, is_problem_specified)?;
    args.file.write_cases(&rules, &cases)
}

pub fn export_cases(args: &ExportArgs) -> Result<()> {
    let mut options = args.suite.to_options();
    options.cases = [&args.paths[..], &options.cases].concat();
    let suite = args.part.load_suite(&options)?;
    suite.label.problem.require_single_part()?;
    let description = format_count(suite.case_count(), "case");
    let answer_extension = match args.format {
        ExportFormat::List => {
            return create_or_print(
                args.out.as_deref(),
                &exchange::export_list(&suite),
                &description,
            );
        }
        ExportFormat::Pairs => "out",
        ExportFormat::Kattis => "ans",
    };
    let Some(directory) = &args.out else {
        return Err(JudgeError::user(UsageError::MissingOutputDirectory));
    };
    let files = exchange::export_pairs(&suite, answer_extension)?.into_iter();
    create_new_files(&Vec::from_iter(
        files.map(|(name, text)| (directory.join(name), text)),
    ))?;
    let directory = escape_control_characters(&directory.to_string_lossy());
    console::print(&format!(
        "Wrote {description} of {} to {directory}\n",
        suite.label
    ))
}
