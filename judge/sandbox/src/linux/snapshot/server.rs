//! Decides when a run is forked from a [`Snapshot`], and accounts for its usage.
//!
//! A forked run is used only if it exits with code 0, well within its limits. Any other run is
//! repeated by a direct launch, so a crash or an exceeded limit never comes from a forked run.

use super::{Snapshot, jvm, native};
use crate::linux::executor::JobExecutor;
use crate::linux::monitor::{ActiveRun, Interceptor};
use crate::linux::process_tree::{ProcessTree, TaskKind};
use crate::linux::protocol::{self, SupervisorReply};
use crate::linux::streams::StandardStreams;
use crate::linux::{bpf, raw_syscalls};
use crate::stopwatch::Stopwatch;
use crate::{ForkServer, ResourceLimits, RunOutcome, SandboxError, Termination};
use std::io::{self, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::time::Duration;

/// A shorter setup saves too little to pay for tracing it.
const MIN_SETUP_TIME: Duration = Duration::from_millis(3);
/// The fraction of a limit above which a run is measured by a direct launch.
const MAX_LIMIT_FRACTION: f64 = 0.75;

/// How far a job's snapshot has been set up.
#[derive(Default)]
pub enum SnapshotState {
    /// No run has yet been slow enough to contain a worthwhile setup.
    #[default]
    Waiting,
    /// The next run takes a snapshot.
    Requested,
    Ready(Snapshot),
    /// The program has no worthwhile setup, or cannot be forked transparently.
    Disabled,
}

impl JobExecutor {
    /// Requests a snapshot if the job allows one, and the directly launched run with `outcome`
    /// suggests that it would be used.
    pub fn consider_snapshot(&mut self, outcome: &RunOutcome) {
        if matches!(self.snapshot_state, SnapshotState::Waiting)
            && matches!(
                self.job.fork_server,
                Some(ForkServer::Native | ForkServer::Java)
            )
            && matches!(self.monitor.interceptor, Interceptor::Listener(_))
            && is_clear_success(outcome, &self.job.limits)
            && outcome
                .usage
                .is_some_and(|usage| usage.cpu_time > MIN_SETUP_TIME)
        {
            self.snapshot_state = SnapshotState::Requested;
        }
    }

    /// Runs the job on `stdin` in a child of the snapshot. Returns `None`, having discarded any output
    /// sent to `replies`, if the run must be launched directly.
    pub fn run_from_snapshot(
        &mut self,
        stdin: &[u8],
        replies: &mut dyn Write,
    ) -> io::Result<Option<RunOutcome>> {
        let snapshot = match std::mem::replace(&mut self.snapshot_state, SnapshotState::Disabled) {
            SnapshotState::Requested => None,
            SnapshotState::Ready(snapshot) => Some(snapshot),
            state => {
                self.snapshot_state = state;
                return Ok(None);
            }
        };
        self.monitor.policy.is_speculative = true;
        let snapshot = snapshot.or_else(|| self.take_snapshot().ok()?);
        let outcome =
            (snapshot.as_ref()).and_then(|snapshot| self.run_child(snapshot, stdin, replies).ok());
        self.monitor.policy.is_speculative = false;
        if let (Some(snapshot), Some(outcome)) = (snapshot, outcome)
            && is_clear_success(&outcome, &self.job.limits)
        {
            self.snapshot_state = SnapshotState::Ready(snapshot);
            return Ok(Some(outcome));
        }
        self.stop_fork_server();
        protocol::send(replies, &SupervisorReply::DiscardStdout)?;
        Ok(None)
    }

    /// Kills the snapshot, if there is one. Later runs are launched directly.
    pub fn discard_snapshot(&mut self) {
        if matches!(self.snapshot_state, SnapshotState::Ready(_)) {
            self.snapshot_state = SnapshotState::Disabled;
            self.stop_fork_server();
        }
    }

    /// Returns a snapshot, or `None` if the program's setup is too short.
    fn take_snapshot(&mut self) -> Result<Option<Snapshot>, SandboxError> {
        // Reading this byte moves the file offset. A mapping of it must not carry data between runs.
        let (streams, stdio) = StandardStreams::new(b"\n")?;
        raw_syscalls::fcntl(stdio[0].as_raw_fd(), libc::F_ADD_SEALS, libc::F_SEAL_WRITE)?;
        let descriptors = stdio.each_ref().map(AsFd::as_fd);
        let launch = |before_exec: &dyn Fn() -> io::Result<()>| {
            self.launcher
                .launch(&self.job.command, &descriptors, before_exec)
        };
        let is_java = self.job.fork_server == Some(ForkServer::Java);
        let pid = match is_java {
            true => launch(&|| Ok(()))?,
            false => bpf::with_program(native::compile_filter(), |filter| {
                launch(&|| native::prepare_child(filter))
            })?,
        };
        self.monitor.policy.fork_server_pid = Some(pid);
        let mut setup = ActiveRun::new(ProcessTree::new(pid, true, 0), streams, Stopwatch::start());
        let snapshot = match is_java {
            true => jvm::capture(&mut self.monitor, &mut setup)?,
            false => native::capture(&mut self.monitor, &mut setup)?,
        };
        Ok((snapshot.cpu_time >= MIN_SETUP_TIME).then_some(snapshot))
    }

    /// Runs a child of `snapshot`. The outcome includes the time and memory of the setup.
    fn run_child(
        &mut self,
        snapshot: &Snapshot,
        stdin: &[u8],
        replies: &mut dyn Write,
    ) -> Result<RunOutcome, SandboxError> {
        let Interceptor::Listener(listener) = &self.monitor.interceptor else {
            return Err(io::Error::from(io::ErrorKind::Unsupported).into());
        };
        let (streams, stdio) = StandardStreams::new(stdin)?;
        let child = snapshot.fork(&self.monitor.children, listener, stdio)?;
        raw_syscalls::create_process_group(child.pid)?;
        self.monitor.kill_switch.set_target(child.pid)?;
        let mut tree = ProcessTree::new(child.pid, true, 0);
        for _ in &child.thread_ids {
            tree.admit_task(child.pid, TaskKind::Thread);
        }
        tree.snapshot_file_bytes = snapshot.memory.file_bytes;
        tree.sample_usage(u64::MAX, false);
        let run = ActiveRun::new(tree, streams, Stopwatch::start());
        child.resume()?;

        let mut outcome = self.finish_run(run, replies)?;
        outcome.setup_time = Some(snapshot.cpu_time);
        outcome.wall_time += snapshot.cpu_time;
        if let Some(usage) = &mut outcome.usage {
            usage.cpu_time += snapshot.cpu_time;
            usage.peak_memory_bytes = usage.peak_memory_bytes.max(snapshot.memory.peak_bytes);
        }
        Ok(outcome)
    }
}

/// Returns true if `outcome` is an exit with code 0 that is not close to `limits`.
fn is_clear_success(outcome: &RunOutcome, limits: &ResourceLimits) -> bool {
    let usage = outcome.usage.unwrap_or_default();
    outcome.termination == Termination::Exited(0)
        && outcome.exceeded_limit.is_none()
        && usage.cpu_time < limits.cpu_time.mul_f64(MAX_LIMIT_FRACTION)
        && (usage.peak_memory_bytes as f64) < limits.memory_bytes as f64 * MAX_LIMIT_FRACTION
}
