//! A traced process that is stopped for good, and forked for each run. What it has computed is then
//! computed once. `native` and `jvm` each stop a process before it has any input.

mod jvm;
mod jvm_calls;
mod native;
mod saved_thread;
mod server;
mod tracee;

pub use jvm_calls::loads_management_library;
pub use server::SnapshotState;

use crate::linux::children::ChildWaiter;
use crate::linux::listener::SeccompListener;
use crate::linux::procfs::{self, MemoryUsage};
use crate::linux::ptrace;
use crate::linux::raw_syscalls;
use saved_thread::SavedThread;
use std::io;
use std::os::fd::OwnedFd;
use std::time::Duration;
use tracee::{Tracee, create_unexpected_state_error};

/// As `fork`, but the child's parent is the supervisor.
pub const CLONE_FLAGS: u64 = (libc::CLONE_PARENT | libc::SIGCHLD) as u64;
/// Makes the supervisor trace each child and thread from its start.
pub const TRACE_OPTIONS: i32 = libc::PTRACE_O_TRACESYSGOOD
    | libc::PTRACE_O_TRACEFORK
    | libc::PTRACE_O_TRACECLONE
    | libc::PTRACE_O_EXITKILL;

/// A traced process whose main thread is stopped at the entry of a system call.
pub struct Snapshot {
    pub pid: i32,
    /// The CPU time that it used to get there.
    pub cpu_time: Duration,
    pub memory: MemoryUsage,
    /// Its other threads, which `fork` does not copy.
    threads: Vec<SavedThread>,
    /// Its open files, other than the standard streams.
    descriptors: Vec<i32>,
}

/// A copy of a [`Snapshot`] that has not run yet.
pub struct StoppedChild {
    pub pid: i32,
    /// The ids of its threads other than the main thread.
    pub thread_ids: Vec<i32>,
}

impl Snapshot {
    /// Fails if the stopped process `pid` has read its standard input, or has a descriptor that
    /// reopening would not reproduce.
    pub fn new(pid: i32, threads: Vec<SavedThread>) -> io::Result<Snapshot> {
        let descriptors = Vec::from_iter(procfs::list_descriptors(pid).filter(|&fd| fd > 2));
        if !(descriptors.iter().chain(&[0])).all(|&fd| procfs::is_at_file_start(pid, fd)) {
            return Err(create_unexpected_state_error());
        }
        Ok(Snapshot {
            pid,
            cpu_time: procfs::read_cpu_time(pid).ok_or_else(create_unexpected_state_error)?,
            memory: procfs::read_memory(pid).ok_or_else(create_unexpected_state_error)?,
            threads,
            descriptors,
        })
    }

    /// Forks a child whose standard streams are `stdio`.
    pub fn fork(
        &self,
        children: &ChildWaiter,
        listener: &SeccompListener,
        stdio: [OwnedFd; 3],
    ) -> io::Result<StoppedChild> {
        let mut descriptors = Vec::from_iter((0..).zip(stdio));
        // An inherited descriptor would carry its file offset from one child to the next.
        for &fd in &self.descriptors {
            let file = raw_syscalls::open(format!("/proc/{}/fd/{fd}", self.pid), libc::O_RDONLY)?;
            descriptors.push((fd, file.into()));
        }
        let parent = Tracee::new(self.pid, children);
        let registers = parent.start_injected_call(libc::SYS_clone, &[CLONE_FLAGS, 0])?;
        listener.continue_with_descriptors(&descriptors)?;
        let child = parent.finish_injected_clone(&registers)?;

        ptrace::set_registers(child.id, &ptrace::rewind_syscall(registers))?;
        if !self.threads.is_empty() {
            child.run_to_syscall_stop()?;
        }
        let thread_ids = self.threads.iter().map(|thread| thread.restore(child));
        Ok(StoppedChild {
            pid: child.id,
            thread_ids: thread_ids.collect::<io::Result<_>>()?,
        })
    }
}

impl StoppedChild {
    /// Lets every thread run, untraced.
    pub fn resume(&self) -> io::Result<()> {
        let mut ids = std::iter::once(&self.pid).chain(&self.thread_ids);
        ids.try_for_each(|&id| ptrace::detach(id))
    }
}
