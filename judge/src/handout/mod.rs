//! The package that an instructor hands out before the deadline, for `judge problems --out`.
//!
//! It contains no hidden group. Cases are written anew from their boards, and the problem file from
//! its keys, so neither keeps a comment or a seed.

mod readme;
mod samples;
mod support_files;

use crate::report::failure::join_shell_words;
use judge_core::error::{ErrorContext, JudgeError, Result};
use judge_core::files::resolve_path;
use judge_core::problem::Problem;
use judge_core::suite::Suite;
use judge_core::yaml::quote;
use judge_grading::store::OutputDirectory;
use judge_runner::options::JudgeOptions;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const CASES_DIRECTORY: &str = "cases";
const WORKFLOW_PATH: &str = ".github/workflows/classroom.yml";
const WORKFLOW_TEMPLATE: &str = include_str!("classroom.yml");

/// File contents by path, relative to the package's directory.
pub type HandoutFiles = BTreeMap<PathBuf, Vec<u8>>;

/// The package for students.
pub struct Handout {
    pub files: HandoutFiles,
    /// The shell command that runs the public cases, from the package's directory.
    pub command: String,
    /// What the instructor should check before handing the package out.
    pub warnings: BTreeSet<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("every group in --cases is hidden, so there is no public case to hand out")]
struct NoPublicCases;

impl Handout {
    /// Builds the package for the problem, the rules and the cases that `options` select.
    pub fn build(options: &JudgeOptions) -> Result<Handout> {
        for path in &options.cases {
            reject_class_cases(path)?;
        }
        let suite = options.load_suite()?;
        let problem = suite.label.problem;
        let mut handout = Handout {
            files: HandoutFiles::new(),
            command: String::new(),
            warnings: BTreeSet::new(),
        };
        let mut words = ["judge", "run", ".", "--cases", CASES_DIRECTORY]
            .map(str::to_owned)
            .to_vec();
        words.extend(handout.add_host_files(options)?);
        handout.command = join_shell_words(&words);

        let problem_reference = handout.add_problem(problem)?;
        let starter_names = handout.add_starter_files(problem);
        samples::add_samples(&mut handout.files, &suite);
        let readme = readme::render(&suite, options, &starter_names, &handout.command)?;
        handout.add_file("README.md", readme);
        handout.add_public_cases(suite, &problem_reference)?;
        let workflow = WORKFLOW_TEMPLATE
            .replace("{version}", env!("CARGO_PKG_VERSION"))
            .replace("{command}", &quote(&handout.command));
        handout.add_file(WORKFLOW_PATH, workflow);
        Ok(handout)
    }

    fn add_file(&mut self, path: impl Into<PathBuf>, content: impl Into<Vec<u8>>) {
        self.files.insert(path.into(), content.into());
    }

    /// Adds a case file for each group of `suite` that is not hidden. `problem_reference` names the
    /// problem from the directory of those files.
    fn add_public_cases(&mut self, mut suite: Suite, problem_reference: &str) -> Result<()> {
        suite.groups.retain(|group| !group.config.is_hidden);
        if suite.groups.is_empty() {
            return Err(JudgeError::user(NoPublicCases));
        }
        let problem_line = format!("problem: {}", quote(problem_reference));
        for (name, text) in suite.format_case_files(Path::new("")) {
            // The writer refers to the instructor's problem file, which students do not have.
            let lines = text
                .lines()
                .map(|line| match line.starts_with("problem: ") {
                    true => format!("{problem_line}\n"),
                    false => format!("{line}\n"),
                });
            self.add_file(
                Path::new(CASES_DIRECTORY).join(name),
                String::from_iter(lines),
            );
        }
        Ok(())
    }

    /// Adds the `starter` files of every driver of `problem`, and returns their names.
    fn add_starter_files(&mut self, problem: Problem) -> Vec<String> {
        let mut starters = BTreeMap::new();
        let mut has_starter: BTreeMap<&str, bool> = BTreeMap::new();
        for judged in problem.list_judged_problems() {
            for language in judged.list_driver_languages() {
                let driver = judged.get_driver(language);
                let files = driver
                    .map(|driver| driver.settings.starter.clone())
                    .unwrap_or_default();
                *has_starter.entry(language).or_default() |= !files.is_empty();
                starters.extend(files);
            }
        }
        for (language, _) in has_starter
            .into_iter()
            .filter(|(_, has_starter)| !has_starter)
        {
            self.warnings.insert(format!(
                "The {language} driver has no `starter` setting, so the package has no starter file for it."
            ));
        }
        for (name, content) in &starters {
            self.add_file(name, content.clone());
        }
        starters.into_keys().collect()
    }
}

/// Fails if `path` is in an output directory of `judge grade`, whose boards are the class's secret.
fn reject_class_cases(path: &Path) -> Result<()> {
    if resolve_path(path)
        .ancestors()
        .any(OutputDirectory::exists_at)
    {
        return Err("it is in an output directory of `judge grade`, so a class is graded on it")
            .or_user_error("hand out", path);
    }
    Ok(())
}
