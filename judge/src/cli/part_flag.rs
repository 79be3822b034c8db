//! The `--part` flag of the commands that can work on one part of a problem.

use judge_core::error::Result;
use judge_core::problem::Problem;
use judge_core::rules::Rules;
use judge_core::suite::Suite;
use judge_runner::options::JudgeOptions;

#[derive(clap::Args)]
pub struct PartFlag {
    /// Use only this part of a problem that has parts
    #[arg(long, value_name = "NAME", help_heading = "Rules")]
    part: Option<String>,
}

impl PartFlag {
    pub fn get_name(&self) -> Option<&str> {
        self.part.as_deref()
    }

    /// Returns the selected part of `problem`, or all of `problem` if the flag was omitted.
    pub fn select_from(&self, problem: Problem) -> Result<Problem> {
        problem.select_part(self.get_name())
    }

    /// Returns the selected part of the suite in `options`, or the whole suite.
    pub fn load_suite(&self, options: &JudgeOptions) -> Result<Suite> {
        match (self.get_name(), &options.cases[..], options.seed) {
            (Some(_), [], seed) => Suite::generate_built_in(
                self.find_problem(options)?,
                &options.get_overrides()?,
                seed,
            ),
            (Some(name), paths, None) => Suite::load_part(
                paths,
                options.find_problem()?,
                Some(name),
                &options.get_overrides()?,
            ),
            _ => options.load_suite(),
        }
    }

    /// Returns a suite with the groups that `create_suite` returns for the rules of each selected part.
    pub fn create_suite(
        &self,
        options: &JudgeOptions,
        create_suite: impl Fn(Rules) -> Result<Suite>,
    ) -> Result<Suite> {
        let overrides = options.get_overrides()?;
        Suite::from_parts(self.find_problem(options)?, |problem| {
            create_suite(Rules::from_problem(problem).with_overrides(&overrides)?)
        })
    }

    fn find_problem(&self, options: &JudgeOptions) -> Result<Problem> {
        self.select_from(options.find_problem()?.unwrap_or_default())
    }
}
