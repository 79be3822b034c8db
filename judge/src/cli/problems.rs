//! `judge problems`.

use super::console;
use super::errors::UsageError;
use crate::handout::Handout;
use crate::report::statement;
use judge_core::error::{JudgeError, Result};
use judge_core::files::create_new_files;
use judge_core::problem::{self, Problem};
use judge_core::score::Scoring;
use judge_core::text::{format_count, quote_shell_word};
use judge_core::units::{MemoryLimit, TimeLimit};
use judge_runner::options::JudgeOptions;
use std::path::{Path, PathBuf};

/// List the built-in problems, print a statement, or write a package for students
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge problems
  judge problems NAME > statement.md
  judge problems NAME --yaml > mine.yaml
  judge problems NAME --out handout")]
pub struct ProblemsArgs {
    /// A built-in problem or a problem file, whose statement is printed as Markdown
    #[arg(value_name = "NAME")]
    problem: Option<String>,
    /// Print the problem file, to copy and edit
    #[arg(long, requires = "problem", group = "output")]
    yaml: bool,
    /// Print the problem's driver for a language
    #[arg(long, value_name = "LANGUAGE", requires = "problem", group = "output")]
    driver: Option<String>,
    /// Print the JSON Schema of a problem file
    #[arg(long, conflicts_with = "problem")]
    schema: bool,
    /// Write a package for students: the statement, starter files, samples, public cases and a workflow
    #[arg(long, value_name = "DIR", requires = "problem", group = "output")]
    out: Option<PathBuf>,
    #[command(flatten)]
    package: PackageFlags,
}

// The flags of `grade` that change the statement. `--seed` is omitted, because it must stay secret.
#[derive(clap::Args)]
#[group(requires = "out", multiple = true)]
#[command(next_help_heading = "With --out, as given to `judge grade`")]
struct PackageFlags {
    /// Case files, whose hidden groups are left out [default: the built-in suite's public boards]
    #[arg(long, value_name = "PATH")]
    cases: Vec<PathBuf>,
    /// The goal board
    #[arg(long, value_name = "BOARD")]
    goal: Option<String>,
    /// Accept only shortest paths
    #[arg(long)]
    shortest: bool,
    /// CPU time limit for each case
    #[arg(long, value_name = "TIME")]
    time_limit: Option<TimeLimit>,
    /// Peak resident memory limit for each case
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<MemoryLimit>,
    /// per-case, all-or-nothing or proportional
    #[arg(long)]
    scoring: Option<Scoring>,
    /// A YAML file that changes or adds languages; it is copied into the package
    #[arg(long, value_name = "FILE")]
    languages: Option<PathBuf>,
    /// A header, module or jar for every submission; it is copied into the package
    #[arg(long, value_name = "PATH")]
    include: Vec<PathBuf>,
}

impl PackageFlags {
    fn to_options(&self, problem_name: &str) -> JudgeOptions {
        JudgeOptions {
            problem: Some(problem_name.to_owned()),
            cases: self.cases.clone(),
            goal: self.goal.clone(),
            shortest: self.shortest,
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            scoring: self.scoring,
            languages: self
                .languages
                .clone()
                .or_else(|| std::env::var_os("JUDGE_LANGUAGES").map(PathBuf::from)),
            include: self.include.clone(),
            // No submission runs, so the host needs no sandbox.
            no_sandbox: true,
            ..JudgeOptions::default()
        }
    }
}

pub fn main(args: &ProblemsArgs) -> Result<()> {
    let text = match (&args.problem, &args.out) {
        (None, _) if args.schema => problem::generate_problem_schema(),
        (None, _) => statement::render_problem_list(),
        (Some(name), Some(directory)) => {
            return write_handout(&args.package.to_options(name), directory);
        }
        (Some(name), None) => render_problem(Problem::find(name, Path::new(""))?, args)?,
    };
    console::print_raw(text.as_bytes())
}

/// Returns the problem file, a driver or the statement of `problem`, as `args` select.
fn render_problem(problem: Problem, args: &ProblemsArgs) -> Result<String> {
    match &args.driver {
        None if args.yaml => Ok(problem.yaml.clone()),
        None => Ok(statement::render_with_default_rules(problem)),
        Some(language) => match problem.get_driver(&language.to_lowercase()) {
            Some(driver) => Ok(driver.text.clone()),
            None => Err(JudgeError::user(UsageError::NoDriver {
                problem,
                language: language.clone(),
            })),
        },
    }
}

fn write_handout(options: &JudgeOptions, directory: &Path) -> Result<()> {
    let handout = Handout::build(options)?;
    let files = handout
        .files
        .iter()
        .map(|(path, content)| (directory.join(path), content));
    create_new_files(&Vec::from_iter(files))?;
    for warning in &handout.warnings {
        console::print_stderr(&format!("warning: {warning}"));
    }
    console::print(&format!(
        "Wrote {} to {}. Its README.md is the statement.\nStudents run the public cases there with: {}\n",
        format_count(handout.files.len(), "file"),
        quote_shell_word(&directory.to_string_lossy()),
        handout.command
    ))
}
