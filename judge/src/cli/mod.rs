//! The command line. Each subcommand has its own module, and errors become exit codes here.

mod cases;
mod check;
mod class;
mod compare;
mod console;
mod decide;
mod destinations;
mod doctor;
mod errors;
mod grade;
mod merge;
mod options;
mod outputs;
mod part_flag;
mod problems;
mod prove;
mod run;

use clap::{Arg, CommandFactory, Parser, Subcommand};
use judge_core::error::Result;
use judge_core::text::{Locale, TextEncoding};
use judge_grading::GradeOptions;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

const GETTING_STARTED_HELP: &str = "\
Where to begin:
  judge run main.cpp                     judge one program on the built-in suite
  judge grade class.zip --out graded     grade a whole class
  judge problems                         list the built-in problems
  judge doctor                           test this machine's sandbox and toolchains

Exit codes: 0 accepted, 1 the submission failed, 2 invalid arguments or input files,
3 the judge or the host failed.";

const USAGE_ERROR_CODE: u8 = 2;
const HOST_ERROR_CODE: u8 = 3;

/// Grades 8-puzzle programs in a sandbox, against the exact answer for every board
#[derive(Parser)]
#[command(name = "judge", version, arg_required_else_help = true, after_help = GETTING_STARTED_HELP, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The language of the text that students read [default: en, or the output directory's]
    #[arg(long, global = true, value_enum, display_order = 900)]
    lang: Option<Locale>,
    /// The encoding of text that is not Unicode, such as gbk or windows-1252 [default: detected]
    #[arg(long, global = true, value_name = "LABEL", display_order = 901)]
    encoding: Option<TextEncoding>,
}

// Defining the arguments of every subcommand would take a tenth of the time of a one-case run.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    Run(run::RunArgs),
    Grade(grade::GradeArgs),
    Decide(decide::DecideArgs),
    Merge(merge::MergeArgs),
    Prove(prove::ProveArgs),
    Compare(compare::CompareArgs),
    #[command(subcommand)]
    Cases(cases::CasesCommand),
    Problems(problems::ProblemsArgs),
    Check(check::CheckArgs),
    Doctor(doctor::DoctorArgs),
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  judge completions bash > ~/.local/share/bash-completion/completions/judge"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
    /// Run one of the probes of `doctor` inside the sandbox
    #[command(hide = true)]
    Probe {
        probe: crate::doctor::Probe,
        target: OsString,
    },
    /// Convert a 7z archive inside the sandbox
    #[command(hide = true, name = "convert-7z")]
    Convert7z,
}

/// Returns exit code 0 if `passed`, and 1 otherwise.
fn to_exit_code(passed: bool) -> ExitCode {
    ExitCode::from(u8::from(!passed))
}

/// Returns the exit code for a usage error. To the judge that calls `check`, 2 would mean that the
/// contestant's output is malformed.
fn get_usage_error_code(is_check_command: bool) -> ExitCode {
    ExitCode::from(if is_check_command {
        HOST_ERROR_CODE
    } else {
        USAGE_ERROR_CODE
    })
}

/// Runs the command that the process's arguments specify.
pub fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return report_parse_error(error),
    };
    // If these are omitted, the commands that grade a class apply the stored values.
    cli.lang.into_iter().for_each(Locale::set_current);
    cli.encoding.into_iter().for_each(TextEncoding::set_current);
    let is_check_command = matches!(cli.command, Command::Check(_));
    dispatch(cli).unwrap_or_else(|error| {
        console::print_error(&error.to_string());
        match error.is_host_error() {
            true => ExitCode::from(HOST_ERROR_CODE),
            false => get_usage_error_code(is_check_command),
        }
    })
}

/// Prints `error`, which may also be the help or the version, and returns the exit code.
fn report_parse_error(error: clap::Error) -> ExitCode {
    // The help needs the descriptions of the deferred subcommands.
    let mut command = Cli::command();
    command.build();
    let error = command.try_get_matches().err().unwrap_or(error);
    _ = error.print();
    if !error.use_stderr() {
        return ExitCode::SUCCESS;
    }
    if let Some(path) = find_gradescope_path() {
        destinations::write_gradescope_placeholder(&path);
    }
    let matches = Cli::command().ignore_errors(true).try_get_matches();
    get_usage_error_code(matches.is_ok_and(|matches| matches.subcommand_name() == Some("check")))
}

/// Returns the value of `--gradescope` in an invalid command line. Clap stops at the first error, so
/// the arguments before the flag are left out.
fn find_gradescope_path() -> Option<PathBuf> {
    let arguments = std::env::args_os()
        .take_while(|argument| argument != "--")
        .skip_while(|argument| !argument.as_encoded_bytes().starts_with(b"--gradescope"));
    let flag = Arg::new("path")
        .long("gradescope")
        .value_parser(clap::value_parser!(PathBuf));
    let parser = clap::Command::new("judge")
        .no_binary_name(true)
        .ignore_errors(true)
        .arg(flag);
    parser
        .try_get_matches_from(arguments)
        .ok()?
        .remove_one("path")
}

fn dispatch(cli: Cli) -> Result<ExitCode> {
    let global = GradeOptions {
        lang: cli.lang,
        encoding: cli.encoding,
        ..GradeOptions::default()
    };
    match cli.command {
        Command::Run(args) => run::main(&args),
        Command::Grade(args) => grade::main(&args, global),
        Command::Decide(args) => decide::main(&args, global),
        Command::Merge(args) => merge::main(&args, global),
        Command::Prove(args) => prove::main(&args),
        Command::Compare(args) => compare::main(&args),
        Command::Cases(command) => cases::main(&command),
        Command::Problems(args) => problems::main(&args).map(|()| ExitCode::SUCCESS),
        Command::Check(args) => check::main(&args),
        Command::Doctor(args) => doctor::main(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "judge", &mut script);
            console::print_raw(&script).map(|()| ExitCode::SUCCESS)
        }
        Command::Convert7z => Ok(to_exit_code(
            judge_runner::archive::convert_7z_in_process().is_ok(),
        )),
        Command::Probe { probe, target } => Ok(to_exit_code(
            crate::doctor::run_probe(probe, &target).is_ok(),
        )),
    }
}
