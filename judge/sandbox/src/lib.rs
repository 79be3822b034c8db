//! Runs a program under resource limits and access restrictions, and reports the outcome. This
//! crate knows nothing of puzzles or verdicts. `docs/sandbox.md` lists its guarantees.

mod error;
mod job;
mod outcome;
mod staging;
mod stopwatch;

#[cfg(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
))]
mod linux;
#[cfg(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
))]
use linux as platform;
// Tests compile this module on every platform, because nothing else runs it on Linux.
#[cfg(any(
    test,
    not(all(
        target_os = "linux",
        any(target_arch = "x86_64", target_arch = "aarch64")
    ))
))]
#[cfg_attr(test, allow(dead_code))]
mod portable;
#[cfg(not(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
)))]
use portable as platform;

pub use error::{BackendFailure, RlimitShortfall, SandboxError};
pub use job::{DataFile, ForkServer, InputFile, Job, JobFiles, ResourceLimits, RunInput};
pub use job::{MAX_PROCESSES, MAX_THREADS, SYSTEM_PATH, SYSTEM_READABLE_PATHS};
pub use outcome::{
    DeniedAccess, ExceededLimit, ResourceUsage, RunOutcome, StreamExcerpt, Termination,
};
pub use platform::{prestart_supervisor, run_supervisor_if_requested};

use serde::{Deserialize, Serialize};
use std::io;

/// Runs one [`Job`] any number of times.
pub trait JobRunner: Send {
    /// Runs the program once for each input in a non-empty prefix of `inputs`. A slow run ends the
    /// batch, so that the caller can cancel or reschedule the remaining inputs.
    fn run_batch(&mut self, inputs: &[RunInput]) -> Result<Vec<RunOutcome>, SandboxError>;

    /// Runs the program once on `input`.
    fn run(&mut self, input: &RunInput) -> Result<RunOutcome, SandboxError> {
        let outcome = self.run_batch(std::slice::from_ref(input))?.pop();
        Ok(outcome.ok_or_else(|| io::Error::other("the runner returned no outcome"))?)
    }
}

/// The backend that restricts what a program can access.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sandbox {
    /// A Landlock ruleset of version `abi`, and a seccomp filter with a listener.
    Landlock { abi: u8 },
    /// A seccomp filter, and a tracer that checks every path. It is slower, but requires neither
    /// Landlock nor a listener.
    Ptrace,
    /// Resource limits only, with no access restrictions.
    Disabled,
}

impl Sandbox {
    /// Returns the fastest backend that works on this host, using no Landlock ABI above `max_abi`.
    pub fn detect(max_abi: Option<u8>) -> Result<Sandbox, SandboxError> {
        platform::detect_backend(max_abi)
    }

    /// Returns a runner for `job` that uses this backend.
    pub fn start(self, job: &Job) -> Result<Box<dyn JobRunner>, SandboxError> {
        staging::start(job, move |job, scratch_root| {
            platform::start(job, scratch_root, self)
        })
    }
}
