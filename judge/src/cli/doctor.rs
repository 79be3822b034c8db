//! `judge doctor`: tests the sandbox and each language's toolchain on this host.

use super::console;
use super::errors::HostError;
use super::options::HostFlags;
use crate::doctor::{CheckOutcome, Probe, check_protection, check_rlimits};
use crate::report::style::{self, colorize, format_check_mark};
use clap::ValueEnum;
use judge_core::error::{JudgeError, Result};
use judge_core::text::{
    escape_control_characters, format_mebibytes, format_milliseconds, pad_to_width,
};
use judge_core::verdict::Verdict;
use judge_runner::options::JudgeOptions;
use judge_runner::submission::{Compiler, Language};
use std::process::ExitCode;
use std::sync::Arc;

/// Test each sandbox protection and each language on this host
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge doctor --languages course.yaml")]
pub struct DoctorArgs {
    #[command(flatten)]
    host: HostFlags,
}

pub fn main(args: &DoctorArgs) -> Result<ExitCode> {
    let compiler = args
        .host
        .add_to(JudgeOptions::default())
        .create_compiler()?;
    console::print(&format!(
        "{}\n",
        style::format_sandbox_field(&compiler.sandbox.into())
    ))?;
    if !print_check(
        "the judge's own resource limits are high enough",
        &check_rlimits(compiler.sandbox)?,
    )? {
        return Err(JudgeError::host(HostError::FailedChecks(1)));
    }
    console::print("\nA submission\n")?;
    let mut failure_count = 0;
    for &probe in Probe::value_variants() {
        failure_count += usize::from(!print_check(
            &probe.describe_guarantee(),
            &check_protection(compiler.sandbox, probe)?,
        )?);
    }

    console::print("\nA trivial program in\n")?;
    for language in compiler.list_languages()? {
        let (mark, details) = match check_toolchain(&compiler, language) {
            Ok(details) => (format_check_mark(true), details),
            // A missing toolchain is not a failure: few courses use every language.
            Err(error) if which::which(&language.tool).is_err() => {
                (colorize(Verdict::Skip, "none"), error.to_string())
            }
            Err(error) => {
                failure_count += 1;
                (format_check_mark(false), error.to_string())
            }
        };
        console::print(&format!(
            "{mark} {} {}\n",
            pad_to_width(&escape_control_characters(&language.name), 11),
            escape_control_characters(&details)
        ))?;
    }
    match failure_count {
        0 => Ok(ExitCode::SUCCESS),
        _ => Err(JudgeError::host(HostError::FailedChecks(failure_count))),
    }
}

/// Prints the `outcome` of the check of `guarantee`. Returns true if it passed.
fn print_check(guarantee: &str, outcome: &CheckOutcome) -> Result<bool> {
    let line = match outcome {
        Ok(()) => format!("{} {guarantee}\n", format_check_mark(true)),
        Err(cause) => format!("{} {guarantee}: {cause}\n", format_check_mark(false)),
    };
    console::print(&line).map(|()| outcome.is_ok())
}

/// Runs the sample program of `language`. Returns the toolchain version and the run's usage.
fn check_toolchain(compiler: &Compiler, language: &Arc<Language>) -> Result<String> {
    let (version, run) = compiler.check_language(language)?;
    let usage = run.and_then(|run| run.usage).map(|usage| {
        format!(
            ": {}, {}",
            format_milliseconds(usage.cpu_time.as_secs_f64() * 1000.0),
            format_mebibytes(usage.peak_memory_bytes >> 10)
        )
    });
    Ok(version + &usage.unwrap_or_default())
}
