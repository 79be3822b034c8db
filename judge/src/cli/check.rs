//! `judge check`: a special checker for other judges, in testlib's or Kattis's protocol.

use super::console;
use super::destinations::ensure_overwritable;
use super::errors::HostError;
use super::options::GoalFlags;
use super::part_flag::PartFlag;
use crate::authoring::special_judge::{ExternalTest, ExternalVerdict, detect_problem};
use judge_core::error::{ErrorContext, JudgeError, Result};
use judge_core::files::{self, read_bounded};
use judge_core::rules::Rules;
use judge_core::yaml::YamlDocument;
use judge_runner::submission::OUTPUT_LIMIT_MIB;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Check one answer, as another judge's special checker
#[derive(clap::Args)]
#[command(
    override_usage = "judge check [OPTIONS] INPUT OUTPUT ANSWER [REPORT [-appes]]
       judge check [OPTIONS] INPUT ANSWER FEEDBACK_DIR/ [shortest] < OUTPUT"
)]
#[command(after_help = "\
The first form is testlib's: it exits 0 (correct), 1 (wrong), 2 (malformed) or 3 (checker failure).
The second form, recognized by its directory argument, is that of Kattis and DOMjudge: it exits
42 (correct) or 43 (wrong). Without --problem, the input is read as the default problem's, or as
compact digits.

Example:
  oj test -c ./a.out --judge-command 'judge check --shortest'")]
pub struct CheckArgs {
    #[arg(hide = true)]
    input: PathBuf,
    /// testlib's OUTPUT, or Kattis's ANSWER.
    #[arg(hide = true)]
    second: PathBuf,
    /// testlib's ANSWER, or Kattis's FEEDBACK_DIR.
    #[arg(hide = true)]
    third: PathBuf,
    /// testlib's REPORT, or Kattis's validator flags.
    #[arg(hide = true)]
    extra_arguments: Vec<PathBuf>,
    /// testlib's `-appes`, which requests the report in XML.
    #[arg(short = 'a', short_alias = 'A', hide = true, value_parser = ["ppes"], ignore_case = true)]
    appes: Option<String>,
    /// testlib's name of the test set, which does not affect the verdict.
    #[arg(long, hide = true)]
    testset: Option<String>,
    /// testlib's name of the test group, which does not affect the verdict.
    #[arg(long, hide = true)]
    group: Option<String>,
    #[command(flatten)]
    goal: GoalFlags,
    #[command(flatten)]
    part: PartFlag,
}

pub fn main(args: &CheckArgs) -> Result<ExitCode> {
    match args.third.is_dir() {
        true => check_as_kattis(args, &args.second, &args.third),
        false => check_as_testlib(args, &args.second, &args.third),
    }
}

fn check_as_testlib(args: &CheckArgs, output_path: &Path, answer_path: &Path) -> Result<ExitCode> {
    let test = load_test(args, answer_path, false)?;
    let (verdict, message) = match File::open(output_path) {
        // The contestant's program did not create the file.
        Err(error) if error.kind() == ErrorKind::NotFound => (
            ExternalVerdict::Malformed,
            "the output file does not exist".to_owned(),
        ),
        file => check_stream(&test, file.or_host_error("read", output_path)?)?,
    };
    let (exit_code, xml_outcome) = match verdict {
        ExternalVerdict::Correct => (0, "accepted"),
        ExternalVerdict::Wrong => (1, "wrong-answer"),
        ExternalVerdict::Malformed => (2, "presentation-error"),
    };
    let message = format_message(verdict, &message);
    match (args.extra_arguments.first(), &args.appes) {
        (None, _) => console::print_stderr(&message),
        (Some(path), None) => write_report(args, path, &message)?,
        (Some(path), Some(_)) => {
            write_report(args, path, &format_xml_report(xml_outcome, &message))?
        }
    }
    Ok(ExitCode::from(exit_code))
}

fn check_as_kattis(
    args: &CheckArgs,
    answer_path: &Path,
    feedback_directory: &Path,
) -> Result<ExitCode> {
    let requires_shortest = args
        .extra_arguments
        .iter()
        .any(|flag| flag == Path::new("shortest"));
    let test = load_test(args, answer_path, requires_shortest)?;
    let (verdict, message) = check_stream(&test, io::stdin())?;
    let report_path = feedback_directory.join("judgemessage.txt");
    write_report(args, &report_path, &format_message(verdict, &message))?;
    Ok(ExitCode::from(if verdict == ExternalVerdict::Correct {
        42
    } else {
        43
    }))
}

/// Reads the test's input, and verifies the jury's answer at `answer_path` against it.
fn load_test(
    args: &CheckArgs,
    answer_path: &Path,
    requires_shortest: bool,
) -> Result<ExternalTest> {
    let (input, mut options) = (YamlDocument::read(&args.input)?, args.goal.to_options());
    options.shortest |= requires_shortest;
    let problem = options
        .find_problem()?
        .unwrap_or_else(|| detect_problem(&input));
    let problem = args.part.select_from(problem)?.require_single_part()?;
    let rules = Rules::from_problem(problem).with_overrides(&options.get_overrides()?)?;
    let test = ExternalTest::read(&input, rules)?;
    test.verify_jury_answer(&files::read(answer_path, OUTPUT_LIMIT_MIB)?)
        .or_host_error("trust", answer_path)?;
    Ok(test)
}

fn check_stream(test: &ExternalTest, output: impl Read) -> Result<(ExternalVerdict, String)> {
    match read_bounded(output, OUTPUT_LIMIT_MIB) {
        Ok(output) => Ok(test.check_output(&output)),
        Err(error) if error.kind() == ErrorKind::FileTooLarge => Ok((
            ExternalVerdict::Wrong,
            format!("the output is too long: {error}"),
        )),
        Err(error) => Err(JudgeError::host(HostError::ReadingOutput(error))),
    }
}

fn write_report(args: &CheckArgs, path: &Path, text: &str) -> Result<()> {
    // A device such as /dev/null may be both an input and the report.
    if path.is_file() {
        let mut inputs = [&args.input, &args.second, &args.third]
            .map(PathBuf::clone)
            .to_vec();
        inputs.retain(|input| !input.is_dir());
        ensure_overwritable(path, &inputs)?;
    }
    fs::write(path, format!("{text}\n")).or_host_error("write", path)
}

/// Returns `message` after the words with which testlib reports `verdict`.
fn format_message(verdict: ExternalVerdict, message: &str) -> String {
    let prefix = match verdict {
        ExternalVerdict::Correct => "ok",
        ExternalVerdict::Wrong => "wrong answer",
        ExternalVerdict::Malformed => "wrong output format",
    };
    format!("{prefix} {message}").trim_end().to_owned()
}

fn format_xml_report(outcome: &str, message: &str) -> String {
    let Ok(message) = askama::filters::escape(message, askama::filters::Html);
    format!(
        r#"<?xml version="1.0" encoding="utf-8"?><result outcome = "{outcome}">{message}</result>"#
    )
}
