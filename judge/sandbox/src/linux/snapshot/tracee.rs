//! Makes a stopped, traced thread execute system calls of the supervisor's choice.

use crate::linux::children::{ChildWaiter, WaitEvent};
use crate::linux::ptrace::{self, Registers, SYSCALL_STOP};
use libc::c_long;
use std::io;
use std::time::Duration;

/// A thread in `vfork` does not stop, and a killed initial thread is not reported before the others.
const STOP_TIMEOUT: Duration = Duration::from_secs(2);

/// A traced thread. It executes none of the program's code while these methods wait for it.
#[derive(Clone, Copy)]
pub struct Tracee<'a> {
    pub id: i32,
    children: &'a ChildWaiter,
}

impl<'a> Tracee<'a> {
    pub fn new(id: i32, children: &'a ChildWaiter) -> Tracee<'a> {
        Tracee { id, children }
    }

    /// Replaces the call that the thread is entering by call `number`, and resumes it. Returns the
    /// original registers.
    pub fn start_injected_call(self, number: c_long, arguments: &[u64]) -> io::Result<Registers> {
        let original = ptrace::get_registers(self.id)?;
        let replaced = ptrace::replace_syscall(original, number, arguments);
        ptrace::set_registers(self.id, &replaced)?;
        ptrace::resume_until_syscall(self.id)?;
        Ok(original)
    }

    /// Returns the result of the injected call, and stops at the entry of the `original` call again.
    pub fn finish_injected_call(self, original: &Registers) -> io::Result<u64> {
        self.wait_for_stop(&[SYSCALL_STOP])?;
        let result = ptrace::get_registers(self.id)?.rax as i64;
        ptrace::set_registers(self.id, &ptrace::rewind_syscall(*original))?;
        self.run_to_syscall_stop()?;
        u64::try_from(result).map_err(|_| io::Error::from_raw_os_error(-result as i32))
    }

    /// Like [`Tracee::finish_injected_call`] for `clone`. Returns the new thread, which is stopped.
    pub fn finish_injected_clone(self, original: &Registers) -> io::Result<Tracee<'a>> {
        self.wait_for_stop(&[libc::SIGTRAP])?;
        ptrace::resume_until_syscall(self.id)?;
        let created = Tracee::new(self.finish_injected_call(original)? as i32, self.children);
        // The first stop reports `SIGTRAP` under `PTRACE_SEIZE`, and `SIGSTOP` otherwise.
        created.wait_for_stop(&[libc::SIGSTOP, libc::SIGTRAP])?;
        Ok(created)
    }

    /// Resumes the thread until it enters or leaves a system call.
    pub fn run_to_syscall_stop(self) -> io::Result<()> {
        ptrace::resume_until_syscall(self.id)?;
        self.wait_for_stop(&[SYSCALL_STOP])
    }

    /// Fails unless the thread's next event is a stop with one of `signals`.
    pub fn wait_for_stop(self, signals: &[i32]) -> io::Result<()> {
        match self.children.wait_with_timeout(self.id, STOP_TIMEOUT)? {
            Some(WaitEvent::Stopped { status, .. })
                if signals.contains(&libc::WSTOPSIG(status)) =>
            {
                Ok(())
            }
            _ => Err(create_unexpected_state_error()),
        }
    }
}

pub fn create_unexpected_state_error() -> io::Error {
    io::Error::other("the traced program is not in the expected state")
}
