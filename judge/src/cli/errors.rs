//! Errors that arise in the commands themselves.

use judge_core::problem::Problem;
use judge_core::text::{escape_control_characters, format_count};
use std::io;

/// An invalid combination of arguments that `clap` cannot detect.
#[derive(Debug, thiserror::Error)]
pub enum UsageError {
    #[error("{problem} has no driver for {}", escape_control_characters(language))]
    NoDriver { problem: Problem, language: String },
    #[error("--out must name the directory for the pairs")]
    MissingOutputDirectory,
    #[error("invalid board: {0}")]
    InvalidBoard(puzzle::BoardError),

    #[error(
        "--batch does not support {problem}, which has a `checker`, passes the board in an argument or a file, or has answers with a varying number of lines"
    )]
    BatchUnsupported { problem: Problem },
    #[error("expected a student and then KEY=VALUE, or --all and then KEY=VALUE")]
    IncompleteDecision,
}

/// A failure of the host that stops a command.
#[derive(Debug, thiserror::Error)]
pub enum HostError {
    #[error("cannot install a signal handler: {0}")]
    Signals(io::Error),
    #[error("cannot read the output: {0}")]
    ReadingOutput(io::Error),
    #[error("{} failed", format_count(*.0, "check"))]
    FailedChecks(usize),
}
