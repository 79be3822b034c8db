//! Errors that prevent a run. None of them is caused by the behaviour of the sandboxed program.

use serde::{Deserialize, Serialize};
use std::io;

/// A failure to start or supervise a program.
#[derive(Debug, thiserror::Error)]
pub enum SandboxError {
    #[error("no sandbox backend works on this host: {}", join_failures(.0))]
    Unsupported(Vec<BackendFailure>),
    #[error("{0}")]
    RlimitTooLow(RlimitShortfall),
    #[error("cannot start the program: {0}")]
    Launch(io::Error),
    #[error("the sandbox failed: {0}")]
    Host(io::Error),
}

impl From<io::Error> for SandboxError {
    fn from(error: io::Error) -> SandboxError {
        SandboxError::Host(error)
    }
}

/// The reason why one backend is unavailable. The message includes the remedy.
#[derive(Debug, thiserror::Error)]
pub enum BackendFailure {
    #[error("the sandbox requires Linux on x86-64 or aarch64")]
    NotLinux,
    #[error("Landlock is absent or disabled (boot Linux 5.14 or later with `landlock` in `lsm=`)")]
    LandlockAbsent,
    #[error("a Landlock ruleset cannot be applied ({0})")]
    LandlockRejected(String),
    #[error("a seccomp listener cannot be installed ({0})")]
    ListenerUnavailable(String),
    #[error(
        "Yama denies access to the memory of child processes (set kernel.yama.ptrace_scope to 1)"
    )]
    MemoryAccessDenied,
    #[error(
        "the ptrace backend failed ({0}; it requires x86-64 and permission to use ptrace and seccomp)"
    )]
    PtraceUnavailable(String),
}

fn join_failures(failures: &[BackendFailure]) -> String {
    let messages: Vec<String> = failures.iter().map(BackendFailure::to_string).collect();
    messages.join(", and ")
}

/// A hard rlimit of the judge process that is too low for a job. Values are in `ulimit` units.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, thiserror::Error)]
#[error(
    "the judge's hard limit `ulimit -{flag}` is {limit}, which could fail a correct program. \
     Raise it to at least {required}"
)]
pub struct RlimitShortfall {
    /// The option letter of `ulimit`.
    pub flag: char,
    pub limit: u64,
    pub required: u64,
}
