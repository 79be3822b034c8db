//! Flags that several commands share. Each group converts into [`JudgeOptions`].

use crate::report::failure::RerunCommand;

use judge_core::score::Scoring;
use judge_core::units::{MemoryLimit, TimeLimit};
use judge_runner::options::JudgeOptions;

use puzzle::{BoardError, ParsedBoard};
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

// Clap prints the doc comment of a flattened struct as the command's description, so these structs
// have plain comments.

// The flags that define a correct answer.
#[derive(clap::Args)]
pub struct GoalFlags {
    /// A name that `judge problems` lists, or a problem file [default: the case files' problem, else the first listed]
    #[arg(long, value_name = "NAME", help_heading = "Rules")]
    problem: Option<String>,
    /// The goal board, which also sets the board size [default: the problem's]
    #[arg(long, value_name = "BOARD", help_heading = "Rules", value_parser = validate_board)]
    goal: Option<String>,
    /// Accept only shortest paths
    #[arg(long, help_heading = "Rules")]
    shortest: bool,
}

// `GoalFlags` and the resource limits.
#[derive(clap::Args)]
pub struct RuleFlags {
    #[command(flatten)]
    goal: GoalFlags,
    /// CPU time limit for each case, such as 1s or 500ms
    #[arg(long, value_name = "TIME", help_heading = "Rules")]
    time_limit: Option<TimeLimit>,
    /// Peak resident memory limit for each case, such as 64MB
    #[arg(long, value_name = "SIZE", help_heading = "Rules")]
    memory_limit: Option<MemoryLimit>,
}

// `RuleFlags` and the flags that select the cases.
#[derive(clap::Args)]
pub struct SuiteFlags {
    /// A case file, or a directory of case files; may be repeated [default: the built-in suite]
    #[arg(long, value_name = "PATH")]
    pub cases: Vec<PathBuf>,
    /// Generate the built-in suite's boards from this seed
    #[arg(long, value_name = "N", conflicts_with = "cases")]
    pub seed: Option<u64>,
    /// per-case, all-or-nothing or proportional [default: each group's own]
    #[arg(long, help_heading = "Rules")]
    scoring: Option<Scoring>,
    #[command(flatten)]
    rules: RuleFlags,
}

// The flags that configure the toolchains and the sandbox.
#[derive(clap::Args)]
pub struct HostFlags {
    /// A YAML file that changes or adds languages
    #[arg(
        long,
        value_name = "FILE",
        env = "JUDGE_LANGUAGES",
        help_heading = "Running"
    )]
    languages: Option<PathBuf>,
    /// Allow the program to read this file or directory; may be repeated
    #[arg(long, value_name = "PATH", help_heading = "Running")]
    allow_read: Vec<PathBuf>,
    /// Add this header, module or jar, or a directory of them, to every submission; may be repeated
    #[arg(long, value_name = "PATH", help_heading = "Running")]
    include: Vec<PathBuf>,
    /// Run without access restrictions, for trusted programs only. Time, memory and output limits
    /// still apply (memory on Linux only)
    #[arg(long, help_heading = "Running")]
    no_sandbox: bool,
}

// `HostFlags` and the flags that control how cases are scheduled.
#[derive(clap::Args)]
pub struct SchedulerFlags {
    /// Number of programs to run concurrently [default: the number of cores]
    #[arg(long, short, value_name = "N", help_heading = "Running")]
    jobs: Option<NonZeroUsize>,
    /// Run every case, even after a failure
    #[arg(long, help_heading = "Running")]
    all: bool,
    #[command(flatten)]
    pub host: HostFlags,
}

// All the flags of a command that judges programs on a suite.
#[derive(clap::Args)]
pub struct JudgeFlags {
    #[command(flatten)]
    suite: SuiteFlags,
    #[command(flatten)]
    scheduler: SchedulerFlags,
}

impl GoalFlags {
    pub fn to_options(&self) -> JudgeOptions {
        JudgeOptions {
            problem: self.problem.clone(),
            goal: self.goal.clone(),
            shortest: self.shortest,
            ..JudgeOptions::default()
        }
    }
}

impl RuleFlags {
    pub fn to_options(&self) -> JudgeOptions {
        JudgeOptions {
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            ..self.goal.to_options()
        }
    }
}

impl SuiteFlags {
    pub fn to_options(&self) -> JudgeOptions {
        JudgeOptions {
            cases: self.cases.clone(),
            seed: self.seed,
            scoring: self.scoring,
            ..self.rules.to_options()
        }
    }
}

impl HostFlags {
    /// Returns `options` with these flags set.
    pub fn add_to(&self, options: JudgeOptions) -> JudgeOptions {
        JudgeOptions {
            languages: self.languages.clone(),
            allow_read: self.allow_read.clone(),
            include: self.include.clone(),
            no_sandbox: self.no_sandbox,
            ..options
        }
    }
}

impl SchedulerFlags {
    /// Returns `options` with these flags set.
    pub fn add_to(&self, options: JudgeOptions) -> JudgeOptions {
        JudgeOptions {
            jobs: self.jobs.map(usize::from),
            all: self.all,
            ..self.host.add_to(options)
        }
    }
}

impl JudgeFlags {
    pub fn to_options(&self) -> JudgeOptions {
        self.scheduler.add_to(self.suite.to_options())
    }
}

/// Returns `text` if it parses as a board.
fn validate_board(text: &str) -> Result<String, BoardError> {
    text.parse::<ParsedBoard>().map(|_| text.to_owned())
}

/// Returns the command that runs `submission` on one board with the same host options and
/// `program_arguments`.
pub fn create_rerun_command(
    options: &JudgeOptions,
    submission: &Path,
    program_arguments: &[OsString],
) -> RerunCommand {
    let looks_like_flag = submission.as_os_str().as_encoded_bytes().starts_with(b"-");
    let submission = Path::new(if looks_like_flag { "." } else { "" }).join(submission);
    let mut judge_arguments = vec![submission.to_string_lossy().into_owned()];
    for (flag, paths) in [
        ("--languages", options.languages.as_slice()),
        ("--include", &options.include),
        ("--allow-read", &options.allow_read),
    ] {
        for path in paths {
            judge_arguments.extend([flag.to_owned(), path.to_string_lossy().into_owned()]);
        }
    }
    judge_arguments.extend(options.no_sandbox.then(|| "--no-sandbox".to_owned()));
    RerunCommand {
        judge_arguments,
        program_arguments: program_arguments
            .iter()
            .map(|argument| argument.to_string_lossy().into_owned())
            .collect(),
    }
}

/// Returns `submission`, or its location in `PATH` if it is a bare name that does not exist in the
/// working directory, such as `solver`.
pub fn resolve_submission_path(submission: &Path) -> PathBuf {
    let is_command_name = !submission.exists() && submission.components().count() == 1;
    let installed = is_command_name.then(|| which::which(submission).ok());
    installed.flatten().unwrap_or_else(|| submission.to_owned())
}
