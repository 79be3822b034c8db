//! `judge cases`.

mod add;
mod check;
mod exchange;
mod generate;
mod init;

use super::console;
use super::options::RuleFlags;
use super::part_flag::PartFlag;
use judge_core::error::Result;
use judge_core::files::create_new_files;
use judge_core::problem::Problem;
use judge_core::rules::Rules;
use judge_core::suite::{self, Case, find_directory_problem, writer};
use judge_core::text::{escape_control_characters, format_count};
use judge_runner::options::JudgeOptions;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Write, check, import and export case files
#[derive(clap::Subcommand)]
#[command(after_help = "Example:
  judge cases init my-cases
  judge cases add my-cases/extra.yaml '1 2 3 4 5 6 x 7 8'
  judge cases check my-cases")]
pub enum CasesCommand {
    Init(init::InitArgs),
    Add(add::AddArgs),
    Generate(generate::GenerateArgs),
    Check(check::CheckCasesArgs),
    Import(exchange::ImportArgs),
    Export(exchange::ExportArgs),
    /// Print the JSON Schema of a case file
    #[command(after_help = "Example:\n  judge cases schema > schema.json")]
    Schema,
}

pub fn main(command: &CasesCommand) -> Result<ExitCode> {
    match command {
        CasesCommand::Init(args) => init::main(args)?,
        CasesCommand::Add(args) => add::main(args)?,
        CasesCommand::Generate(args) => generate::main(args)?,
        CasesCommand::Check(args) => return check::main(args),
        CasesCommand::Import(args) => exchange::import_cases(args)?,
        CasesCommand::Export(args) => exchange::export_cases(args)?,
        CasesCommand::Schema => console::print_raw(suite::generate_schema().as_bytes())?,
    }
    Ok(ExitCode::SUCCESS)
}

// The path, group name and rules of a case file to create.
#[derive(clap::Args)]
struct NewFileFlags {
    /// The file to create [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The group's name
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    part: PartFlag,
}

impl NewFileFlags {
    /// Returns the new file's rules, and whether its problem was specified rather than the default.
    fn resolve_rules(&self) -> Result<(Rules, bool)> {
        let options = self.rules.to_options();
        let specified = find_new_file_problem(&options, get_file_path(self.out.as_deref()))?;
        let problem = self
            .part
            .select_from(specified.unwrap_or_default())?
            .require_single_part()?;
        let rules = Rules::from_problem(problem).with_overrides(&options.get_overrides()?)?;
        Ok((
            rules,
            options.problem.is_some() || problem != Problem::default(),
        ))
    }

    fn write_cases(&self, rules: &Rules, cases: &[Case]) -> Result<()> {
        let directory = self
            .out
            .as_deref()
            .map_or(Path::new(""), get_parent_directory);
        let text = writer::format_case_file(self.name.as_deref(), rules, cases, directory);
        create_or_print(
            self.out.as_deref(),
            &text,
            &format_count(cases.len(), "case"),
        )
    }
}

/// Returns the problem in `options`, or else that of the case files beside the new file at `path`.
fn find_new_file_problem(options: &JudgeOptions, path: Option<&Path>) -> Result<Option<Problem>> {
    match (options.find_problem()?, path) {
        (None, Some(path)) => find_directory_problem(get_parent_directory(path)),
        (problem, _) => Ok(problem),
    }
}

fn get_parent_directory(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

/// Returns the value of `--out`, unless it means standard output.
fn get_file_path(out: Option<&Path>) -> Option<&Path> {
    out.filter(|path| path.as_os_str() != "-")
}

/// Writes `text` to the new file `out` and reports it as `description`, or prints `text`.
fn create_or_print(out: Option<&Path>, text: &str, description: &str) -> Result<()> {
    let Some(path) = get_file_path(out) else {
        return console::print_raw(text.as_bytes());
    };
    create_new_files(&[(path, text)])?;
    let path = escape_control_characters(&path.to_string_lossy());
    console::print(&format!("Wrote {description} to {path}\n"))
}
