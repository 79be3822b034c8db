//! The Linux runner.
//!
//! ```text
//! judge ──requests──▶ supervisor ──vfork, Landlock, exec──▶ program and its children
//!       ◀──replies───            ◀──stdout, stderr─────────
//!                                ◀──intercepted syscalls───  by a seccomp listener, or by ptrace
//! ```
//!
//! The supervisor is the judge's own executable, running as a small single-threaded process
//! in its own process group. It installs the seccomp filter and the rlimits on itself once, and
//! every run inherits them; installing a filter for each run would double the cost of a launch. Each
//! run gets a process group that it cannot leave, and a new Landlock domain if Landlock is in use.
//!
//! If the judge exits, the request pipe closes, and the supervisor kills the run and removes the
//! scratch directory. If the supervisor exits, the kernel kills the run: see `launch::KillSwitch`.

// Code that runs in the judge process.
mod backend;
mod protocol;
mod supervisor_process;

// The supervisor and its runs.
mod children;
mod deleted_files;
mod executor;
mod fork_server;
mod launch;
mod monitor;
mod process_tree;
mod procfs;
mod raw_syscalls;
mod rlimits;
mod sample_timer;
mod scratch;
mod streams;
mod supervisor;

// Runs that are forked from a stopped process.
#[cfg(target_arch = "x86_64")]
mod snapshot;

// System call interception and access policy.
mod bpf;
mod denials;
mod filter;
mod landlock;
mod listener;
mod memory;
mod path_policy;
mod path_syscalls;
mod policy;
#[cfg(target_arch = "x86_64")]
mod ptrace;
mod resolver;
mod syscall;
#[cfg_attr(not(target_arch = "x86_64"), path = "no_tracer.rs")]
mod tracer;
mod virtual_files;

use crate::staging::DirectoryRunner;
use crate::{Job, JobRunner, RunInput, RunOutcome, Sandbox, SandboxError};
use protocol::{SupervisorReply, SupervisorRequest, SupervisorSetup};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use supervisor_process::SupervisorProcess;

pub use backend::detect_backend;
pub use supervisor_process::{prestart_supervisor, run_supervisor_if_requested};

/// The judge's connection to one supervisor process.
pub struct SupervisorClient {
    supervisor: SupervisorProcess,
}

/// Starts a supervisor that runs `job` in `scratch_root` under `sandbox`.
pub fn start(
    job: &Job,
    scratch_root: &Path,
    sandbox: Sandbox,
) -> Result<SupervisorClient, SandboxError> {
    let mut supervisor = SupervisorProcess::start()?;
    let setup = SupervisorSetup {
        job: job.clone(),
        sandbox,
        scratch_root: scratch_root.into(),
        system_temp_directory: std::env::temp_dir().canonicalize()?.into(),
    };
    protocol::send(&mut supervisor.requests, &setup)?;
    Ok(SupervisorClient { supervisor })
}

fn create_disconnected_error() -> io::Error {
    io::Error::other("the supervisor process exited unexpectedly")
}

impl SupervisorClient {
    /// Sends `request`, and returns the outcomes in its replies.
    fn execute(
        &mut self,
        request: &SupervisorRequest<'_>,
    ) -> Result<Vec<RunOutcome>, SandboxError> {
        // A supervisor that failed to start has closed this pipe, and its reply gives the cause.
        _ = protocol::send(&mut self.supervisor.requests, request);
        let replies = &mut self.supervisor.replies;
        let (mut outcomes, mut stdout, mut frame) = (Vec::new(), Vec::new(), Vec::new());
        loop {
            match protocol::receive(replies, &mut frame)?.ok_or_else(create_disconnected_error)? {
                SupervisorReply::Stdout(bytes) => stdout.extend_from_slice(bytes),
                SupervisorReply::DiscardStdout => stdout.clear(),
                SupervisorReply::Finished(outcome) => outcomes.push(RunOutcome {
                    stdout: std::mem::take(&mut stdout),
                    ..outcome
                }),
                SupervisorReply::Done => return Ok(outcomes),
                SupervisorReply::Failed(error) => return Err(error.into()),
            }
        }
    }
}

impl JobRunner for SupervisorClient {
    fn run_batch(&mut self, inputs: &[RunInput]) -> Result<Vec<RunOutcome>, SandboxError> {
        let borrowed_inputs = inputs.iter().map(|input| {
            let arguments = input.arguments.iter().map(|argument| argument.as_bytes());
            (&input.text[..], arguments.collect())
        });
        self.execute(&SupervisorRequest::RunBatch(borrowed_inputs.collect()))
    }
}

impl DirectoryRunner for SupervisorClient {
    fn clear_directory(&mut self) -> Result<(), SandboxError> {
        self.execute(&SupervisorRequest::ClearDirectory).map(drop)
    }
}
