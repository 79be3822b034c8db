//! `judge cases init`.

use crate::cli::console;
use crate::cli::options::RuleFlags;
use judge_core::error::Result;
use judge_core::files::create_new_files;
use judge_core::problem::Problem;
use judge_core::suite::{self, Suite};
use judge_core::text::{format_count, quote_shell_word};
use std::path::PathBuf;

/// Write an editable copy of the built-in suite
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge cases init my-cases
  judge cases init secret-cases --problem mine.yaml --seed 5183")]
pub struct InitArgs {
    #[arg(default_value = "cases", value_name = "DIR")]
    directory: PathBuf,
    /// Generate the boards from this seed, in place of the published ones
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn main(args: &InitArgs) -> Result<()> {
    let options = args.rules.to_options();
    let overrides = options.get_overrides()?;
    let problems: Vec<Problem> = match options.find_problem()? {
        None if overrides.goal.is_none() => Problem::list_defaults().collect(),
        problem => vec![problem.unwrap_or_default()],
    };
    let mut files = Vec::new();
    for (index, problem) in problems.into_iter().enumerate() {
        // Each further default problem gets a subdirectory.
        let (directory, schema_path) = match index {
            0 => (args.directory.clone(), "schema.json"),
            _ => (args.directory.join(problem.name()), "../schema.json"),
        };
        for (name, text) in
            Suite::generate_built_in(problem, &overrides, args.seed)?.format_case_files(&directory)
        {
            files.push((
                directory.join(name),
                format!("# yaml-language-server: $schema={schema_path}\n{text}"),
            ));
        }
    }
    let description = format_count(files.len(), "case file");
    files.push((args.directory.join("schema.json"), suite::generate_schema()));
    create_new_files(&files)?;
    let directory = quote_shell_word(&args.directory.to_string_lossy());
    console::print(&format!(
        "Wrote {description} and their schema. To use them: judge run PROGRAM --cases {directory}\n"
    ))
}
