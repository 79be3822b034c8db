//! Waits for state changes of the supervisor's children, and of the threads that it traces.

use super::procfs;
use super::raw_syscalls::{self, check_errno};
use crate::{ResourceUsage, Termination};
use std::io;
use std::os::fd::{AsFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

/// A state change of the process or thread `id`.
pub enum WaitEvent {
    /// Reported only for a traced thread.
    Stopped { id: i32, status: i32 },
    /// `usage` is `None` if the kernel also reports it to a parent within the run.
    Terminated {
        id: i32,
        termination: Termination,
        usage: Option<ReapedUsage>,
    },
}

/// The usage of a reaped process, including the children that it waited for.
#[derive(Clone, Copy)]
pub struct ReapedUsage {
    pub usage: ResourceUsage,
    pub page_faults: u64,
}

pub struct ChildWaiter {
    signal_fd: OwnedFd,
    is_tracing: bool,
}

impl ChildWaiter {
    /// `SIGCHLD` must be blocked. `is_tracing` is true for the ptrace backend.
    pub fn new(is_tracing: bool) -> io::Result<ChildWaiter> {
        // SAFETY: an all-zero signal set is empty, and nothing else owns the result.
        let signal_fd = unsafe {
            let mut set = std::mem::zeroed();
            libc::sigaddset(&mut set, libc::SIGCHLD);
            let flags = libc::SFD_CLOEXEC | libc::SFD_NONBLOCK;
            OwnedFd::from_raw_fd(check_errno(libc::signalfd(-1, &set, flags))?)
        };
        Ok(ChildWaiter {
            signal_fd,
            is_tracing,
        })
    }

    /// Returns a descriptor that is readable when events may be pending. The caller must then call
    /// [`ChildWaiter::consume_signal`], and [`ChildWaiter::try_wait`] until none is left.
    pub fn poll_fd(&self) -> BorrowedFd<'_> {
        self.signal_fd.as_fd()
    }

    pub fn consume_signal(&self) {
        _ = rustix::io::read(
            &self.signal_fd,
            &mut [0; size_of::<libc::signalfd_siginfo>()],
        );
    }

    /// Makes [`ChildWaiter::poll_fd`] readable again, for a caller that left events pending.
    pub fn raise_signal(&self) -> io::Result<()> {
        let arguments = [std::process::id().into(), libc::SIGCHLD.into()];
        // SAFETY: takes no pointer.
        unsafe { raw_syscalls::invoke(libc::SYS_kill, &arguments) }.map(drop)
    }

    /// Returns the next pending event of any child, without blocking.
    pub fn try_wait(&self) -> io::Result<Option<WaitEvent>> {
        self.wait(-1, libc::WNOHANG)
    }

    /// Waits for an event in the process group `group`. Returns `None` if it has no child left.
    pub fn wait_for_group(&self, group: i32) -> io::Result<Option<WaitEvent>> {
        self.wait(-group, 0)
    }

    pub fn wait_for_process(&self, pid: i32) -> io::Result<Option<WaitEvent>> {
        self.wait(pid, 0)
    }

    /// Waits for an event of `id`. Returns `None` once no child has had an event for `timeout`.
    #[cfg(target_arch = "x86_64")]
    pub fn wait_with_timeout(&self, id: i32, timeout: Duration) -> io::Result<Option<WaitEvent>> {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
        loop {
            self.consume_signal();
            let event = self.wait(id, libc::WNOHANG)?;
            let mut sources = [PollFd::new(&self.signal_fd, PollFlags::IN)];
            if event.is_some() || poll(&mut sources, Some(&timeout))? == 0 {
                return Ok(event);
            }
        }
    }

    /// `target` and `options` are as for `wait4`.
    fn wait(&self, target: i32, options: i32) -> io::Result<Option<WaitEvent>> {
        let event = match self.is_tracing {
            // The parent of a process cannot be determined after it has been reaped.
            true => peek_event(target, options).and_then(|peeked| match peeked {
                Some((id, is_stop)) => take_event(id, 0, is_stop || is_orphan_or_root(id)),
                None => Ok(None),
            }),
            false => take_event(target, options, true),
        };
        match event {
            Err(error) if error.raw_os_error() == Some(libc::ECHILD) => Ok(None),
            event => event,
        }
    }
}

/// Returns true if `id` is a process whose usage is reported to no parent within its run.
fn is_orphan_or_root(id: i32) -> bool {
    procfs::read_ids(id).is_some_and(|ids| {
        ids.process == id && procfs::get_process_group(ids.parent) != procfs::get_process_group(id)
    })
}

/// Returns the id of the next event without consuming it, and whether it is certainly a stop.
fn peek_event(target: i32, options: i32) -> io::Result<Option<(i32, bool)>> {
    let id_type = match target {
        -1 => libc::P_ALL,
        ..-1 => libc::P_PGID,
        _ => libc::P_PID,
    };
    let options = options | libc::WEXITED | libc::WNOWAIT | libc::__WALL;
    // SAFETY: `info` holds only integers, so zero is valid. The kernel fills in the fields of a
    // child's signal, or leaves them zero.
    let (id, code) = unsafe {
        let mut info: libc::siginfo_t = std::mem::zeroed();
        check_errno(libc::waitid(
            id_type,
            target.unsigned_abs(),
            &mut info,
            options,
        ))?;
        (info.si_pid(), info.si_code)
    };
    Ok((id != 0).then_some((id, code == libc::CLD_TRAPPED)))
}

/// Calls `wait4`. A termination event includes the usage only if `includes_usage`.
fn take_event(target: i32, options: i32, includes_usage: bool) -> io::Result<Option<WaitEvent>> {
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, so zero is valid. Both pointers are to live locals.
    let (id, rusage) = unsafe {
        let mut rusage: libc::rusage = std::mem::zeroed();
        let id = libc::wait4(target, &mut status, options | libc::__WALL, &mut rusage);
        (check_errno(id)?, rusage)
    };
    Ok((id != 0).then(|| match libc::WIFSTOPPED(status) {
        true => WaitEvent::Stopped { id, status },
        false => WaitEvent::Terminated {
            id,
            termination: ExitStatus::from_raw(status).into(),
            usage: includes_usage.then(|| convert_rusage(&rusage)),
        },
    }))
}

fn convert_rusage(rusage: &libc::rusage) -> ReapedUsage {
    let times = [rusage.ru_utime, rusage.ru_stime]
        .map(|time| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000));
    let usage = ResourceUsage {
        cpu_time: times.iter().sum(),
        peak_memory_bytes: match procfs::overstates_memory() {
            true => 0,
            false => (rusage.ru_maxrss as u64) << 10,
        },
    };
    ReapedUsage {
        usage,
        page_faults: rusage.ru_minflt as u64,
    }
}
