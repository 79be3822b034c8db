//! Takes a [`Snapshot`] of a JVM, as late as its state is certain to be the same in every run.
//!
//! The JVM starts untraced. From the program's first class on, the supervisor follows the system calls
//! of the thread that runs `main`, and stops all threads at the first call that `jvm_calls` rejects.
//! Each child continues from there as a direct launch would, with the same identity hash codes.

use super::jvm_calls;
use super::saved_thread::{CloneArguments, SavedThread};
use super::tracee::{Tracee, create_unexpected_state_error};
use super::{Snapshot, TRACE_OPTIONS};
use crate::linux::monitor::{ActiveRun, MonitorEvent, RunMonitor};
use crate::linux::procfs;
use crate::linux::ptrace::{self, SYSCALL_STOP};
use crate::linux::syscall::{Errno, Syscall};
use std::collections::BTreeSet;
use std::io;
use std::os::fd::AsFd;

/// Runs `setup` up to the snapshot. Fails if it terminates or exceeds a limit first, or if it has
/// state that a child would share or lack.
pub fn capture(monitor: &mut RunMonitor, setup: &mut ActiveRun) -> io::Result<Snapshot> {
    let pid = setup.tree.group();
    let mut clones = Vec::new();
    let java_thread = run_setup(monitor, setup, &mut clones)?;
    if setup.tree.may_have_children() || setup.tree.estimate_max_shared_bytes() > 0 {
        return Err(create_unexpected_state_error());
    }
    let threads = (stop_threads(monitor, pid, java_thread)?.into_iter())
        .filter(|&id| id != pid)
        .map(|id| SavedThread::capture(id, &clones))
        .collect::<io::Result<_>>()?;
    if setup.streams.has_output()? || !ptrace::is_within_syscall(&ptrace::get_registers(pid)?) {
        return Err(create_unexpected_state_error());
    }
    // The initial thread only waits for `java_thread`, and now reenters that call.
    Tracee::new(pid, &monitor.children).run_to_syscall_stop()?;
    Snapshot::new(pid, threads)
}

/// Runs `setup` until the thread that runs `main` is stopped at the entry of a call that must not
/// precede the snapshot, and returns that thread's id. Appends each thread's creation to `clones`.
fn run_setup(
    monitor: &mut RunMonitor,
    setup: &mut ActiveRun,
    clones: &mut Vec<CloneArguments>,
) -> io::Result<i32> {
    let listener = monitor.listener_fd().ok_or(io::ErrorKind::Unsupported)?;
    let listener = listener.try_clone_to_owned()?;
    let mut java_thread = None;
    loop {
        let event = monitor.wait_for_event(setup, Some(listener.as_fd()), &mut io::sink())?;
        match (event, java_thread) {
            (MonitorEvent::ServerMessage, _) => {
                monitor.handle_notification(&mut setup.tree, |syscall| {
                    if syscall.number == libc::SYS_clone {
                        clones.push(CloneArguments(syscall.arguments));
                    }
                    let is_first_class = java_thread.is_none() && jvm_calls::opens_code(syscall);
                    is_first_class.then(|| {
                        java_thread = Some(syscall.thread);
                        // On failure the JVM gets this error, and exits. Otherwise it repeats the call.
                        _ = ptrace::seize_and_interrupt(
                            syscall.thread,
                            libc::PTRACE_O_TRACESYSGOOD,
                        );
                        Errno(ptrace::ERESTARTSYS)
                    })
                })?
            }
            (MonitorEvent::Stopped(SYSCALL_STOP), Some(thread)) => {
                let mut registers = ptrace::get_registers(thread)?;
                let syscall = Syscall {
                    thread,
                    number: registers.orig_rax as _,
                    arguments: ptrace::get_argument_registers(&mut registers).map(|value| *value),
                };
                let (resolver, group) = (&monitor.policy.resolver, setup.tree.group());
                if ptrace::is_within_syscall(&registers)
                    && !jvm_calls::may_precede_snapshot(&syscall, resolver, group)
                {
                    return Ok(thread);
                }
                ptrace::resume_until_syscall(thread)?;
            }
            (MonitorEvent::Stopped(libc::SIGTRAP), Some(thread)) => {
                ptrace::resume_until_syscall(thread)?
            }
            // The JVM handles these itself, for safepoints and null checks.
            (MonitorEvent::Stopped(libc::SIGSEGV), Some(thread)) => {
                ptrace::deliver_and_resume_until_syscall(thread, libc::SIGSEGV)?
            }
            _ => return Err(create_unexpected_state_error()),
        }
    }
}

/// Traces and stops every thread of `pid` but the already stopped `java_thread`. Returns all their ids.
fn stop_threads(monitor: &RunMonitor, pid: i32, java_thread: i32) -> io::Result<BTreeSet<i32>> {
    let mut stopped_ids = BTreeSet::from([java_thread]);
    // A thread can create another one until it has stopped, so the list is read again each time.
    while let Some(id) = procfs::list_threads(pid).find(|id| !stopped_ids.contains(id)) {
        ptrace::seize_and_interrupt(id, TRACE_OPTIONS)?;
        Tracee::new(id, &monitor.children).wait_for_stop(&[libc::SIGTRAP])?;
        stopped_ids.insert(id);
    }
    Ok(stopped_ids)
}
