//! Starts supervisor processes, and waits for them to exit.

use super::raw_syscalls::check_errno;
use super::{backend, rlimits, supervisor};
use crate::SandboxError;
use rustix::process::{Pid, WaitOptions, setpgid, waitpid};
use std::io::{self, BufReader, PipeReader, PipeWriter};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The `argv[0]` that makes the judge's executable act as a supervisor.
const SUPERVISOR_NAME: &str = "judge-sandbox-supervisor";

/// A supervisor that has not yet exited. It exits once `requests` is closed.
pub struct SupervisorProcess {
    pub requests: PipeWriter,
    pub replies: BufReader<PipeReader>,
    /// Declared last, so that both pipes are closed before it waits.
    _reaper: ChildReaper,
}

/// Waits for the child with this id when dropped.
struct ChildReaper(i32);

/// Must be called first in `main`. In a supervisor process it never returns.
pub fn run_supervisor_if_requested() {
    let name = std::env::args_os().next();
    if name.is_some_and(|name| name == SUPERVISOR_NAME) {
        std::process::exit(supervisor::main());
    }
}

/// Forks the supervisor for the first job and probes Landlock, while the caller prepares that job. If no
/// job follows, the supervisor exits with the judge.
///
/// Must be called at the start of `main`: the process may have no other thread, and its memory counts
/// toward the peak of each run.
pub fn prestart_supervisor() {
    // Whatever fails here is repeated for the first job, which reports the error.
    *lock_prestarted_supervisor() = SupervisorProcess::start_with(fork_supervisor).ok();
    _ = std::thread::Builder::new().spawn(backend::probe_newest_abi);
}

fn lock_prestarted_supervisor() -> MutexGuard<'static, Option<SupervisorProcess>> {
    static SUPERVISOR: Mutex<Option<SupervisorProcess>> = Mutex::new(None);
    SUPERVISOR.lock().unwrap_or_else(PoisonError::into_inner)
}

impl SupervisorProcess {
    /// Returns the prestarted supervisor, or else a new one.
    pub fn start() -> Result<SupervisorProcess, SandboxError> {
        let prestarted = lock_prestarted_supervisor().take();
        let started = prestarted.map_or_else(|| Self::start_with(spawn_supervisor), Ok);
        started.map_err(rlimits::classify_spawn_error)
    }

    /// `create_process` gets the supervisor's standard input and output, and returns its process id.
    fn start_with(
        create_process: fn(PipeReader, PipeWriter) -> io::Result<i32>,
    ) -> io::Result<SupervisorProcess> {
        let ((stdin, requests), (replies, stdout)) = (io::pipe()?, io::pipe()?);
        Ok(SupervisorProcess {
            requests,
            replies: BufReader::new(replies),
            _reaper: ChildReaper(create_process(stdin, stdout)?),
        })
    }
}

fn spawn_supervisor(stdin: PipeReader, stdout: PipeWriter) -> io::Result<i32> {
    Command::new("/proc/self/exe")
        .arg0(SUPERVISOR_NAME)
        .env_clear()
        .process_group(0)
        .stdin(stdin)
        .stdout(stdout)
        .spawn()
        .map(|child| child.id() as i32)
}

/// Saves the `exec` and the dynamic linking of [`spawn_supervisor`], an eighth of a one-case command.
fn fork_supervisor(stdin: PipeReader, stdout: PipeWriter) -> io::Result<i32> {
    // SAFETY: this is the only thread, so the child inherits no held lock.
    let pid = check_errno(unsafe { libc::fork() })?;
    if pid == 0 {
        let prepared = setpgid(None, None)
            .and_then(|()| rustix::stdio::dup2_stdin(stdin))
            .and_then(|()| rustix::stdio::dup2_stdout(stdout));
        std::process::exit(prepared.map_or(1, |()| supervisor::main()));
    }
    Ok(pid)
}

impl Drop for ChildReaper {
    fn drop(&mut self) {
        if let Some(pid) = Pid::from_raw(self.0) {
            _ = rustix::io::retry_on_intr(|| waitpid(Some(pid), WaitOptions::empty()));
        }
    }
}
