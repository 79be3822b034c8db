//! Intercepts system calls through a seccomp user-notification listener.

use super::raw_syscalls::{self, check_errno};
use super::syscall::{Errno, PathRedirect, Syscall, SyscallResponse};
use libc::{c_long, seccomp_notif, seccomp_notif_addfd, seccomp_notif_resp};
use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};

pub struct SeccompListener {
    fd: OwnedFd,
    /// By thread id, the thread's last call if the supervisor performed it. Before Linux 5.19, a signal
    /// can interrupt such a call, and the kernel then restarts it.
    performed_calls: BTreeMap<i32, (Syscall, Delivery)>,
    /// See [`RunOutcome::may_have_lost_response`](crate::RunOutcome::may_have_lost_response).
    pub may_have_lost_response: bool,
}

/// What the kernel reported when the supervisor sent the result of a call.
enum Delivery {
    /// The caller was interrupted. The restarted call gets this result, and is not performed again.
    Failed(EmulatedResult),
    /// The kernel also accepts a result of 0 for a caller that a signal has just woken, and then
    /// discards it. The restart is indistinguishable from a second call by the program.
    Unconfirmed,
}

/// The result of a call that the supervisor performed for the program.
enum EmulatedResult {
    Zero,
    Descriptor { file: File, flags: i32 },
}

/// Performs `response`. Returns `None` if the kernel is to execute the call.
fn perform_response(response: SyscallResponse) -> Result<Option<EmulatedResult>, Errno> {
    let PathRedirect {
        path, flags, mode, ..
    } = match &response {
        SyscallResponse::Continue => return Ok(None),
        SyscallResponse::Emulated => return Ok(Some(EmulatedResult::Zero)),
        SyscallResponse::Redirect(redirect) => redirect,
    };
    // A named pipe must not block the supervisor, and the kernel cannot transfer an `O_PATH` file.
    let open_flags = (flags | libc::O_NONBLOCK) & !libc::O_PATH;
    let file = raw_syscalls::open_or_create(path, open_flags, *mode)?;
    let status_flags = flags & (libc::O_APPEND | libc::O_NONBLOCK);
    raw_syscalls::fcntl(file.as_raw_fd(), libc::F_SETFL, status_flags)?;
    Ok(Some(EmulatedResult::Descriptor {
        file,
        flags: *flags,
    }))
}

/// Returns true if `error` means that the calling thread was killed or interrupted.
fn is_caller_gone(error: &io::Error) -> bool {
    matches!(error.raw_os_error(), Some(libc::ENOENT | libc::ESRCH))
}

impl SeccompListener {
    /// Installs the filter `program` on the calling thread, and returns its listener.
    pub fn install(program: &libc::sock_fprog) -> io::Result<SeccompListener> {
        const SYNC_WAKE_UP: c_long = 1;
        // Since Linux 5.19, a signal need not interrupt a call that the supervisor is handling.
        let fd = install_filter(program, libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV)
            .or_else(|_| install_filter(program, 0))?;
        let listener = SeccompListener {
            fd,
            performed_calls: BTreeMap::new(),
            may_have_lost_response: false,
        };
        // Since Linux 6.6, caller and supervisor can alternate on one core, which is much faster.
        // SAFETY: this request takes an integer.
        _ = unsafe { listener.ioctl(libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS, SYNC_WAKE_UP) };
        Ok(listener)
    }

    /// Returns a descriptor that is readable while a call is pending.
    pub fn poll_fd(&self) -> BorrowedFd<'_> {
        self.fd.as_fd()
    }

    /// # Safety
    /// `argument` must be valid for `request`.
    unsafe fn ioctl(&self, request: libc::Ioctl, argument: c_long) -> io::Result<()> {
        let arguments = [self.fd.as_raw_fd().into(), request as c_long, argument];
        // SAFETY: the caller guarantees that `argument` is valid.
        unsafe { raw_syscalls::invoke(libc::SYS_ioctl, &arguments) }.map(drop)
    }

    /// Receives one pending call, and responds with the result of `decide`.
    pub fn handle_notification(
        &mut self,
        decide: impl FnOnce(Syscall) -> Result<SyscallResponse, Errno>,
    ) -> io::Result<()> {
        let (id, syscall) = match self.receive() {
            Err(error) if is_caller_gone(&error) => return Ok(()),
            received => received?,
        };
        let previous_delivery = (self.performed_calls.remove(&syscall.thread))
            .and_then(|(previous, delivery)| (previous == syscall).then_some(delivery));
        let result = match previous_delivery {
            Some(Delivery::Failed(result)) => Ok(Some(result)),
            _ => (decide(syscall).and_then(perform_response))
                .inspect_err(|_| self.may_have_lost_response |= previous_delivery.is_some()),
        };
        let sent = match &result {
            Ok(None) => self.respond(id, 0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Ok(Some(EmulatedResult::Zero)) => self.respond(id, 0, 0),
            Ok(Some(EmulatedResult::Descriptor { file, flags })) => self
                .respond_with_descriptor(id, file.as_fd(), flags & libc::O_CLOEXEC)
                .or_else(|error| self.respond(id, Errno::from(error).0, 0)),
            Err(Errno(errno)) => self.respond(id, *errno, 0),
        };
        let delivery = match (sent, result) {
            (Err(error), _) if !is_caller_gone(&error) => return Err(error),
            (Err(_), Ok(Some(result))) => Delivery::Failed(result),
            (Ok(()), Ok(Some(EmulatedResult::Zero))) => Delivery::Unconfirmed,
            _ => return Ok(()),
        };
        self.performed_calls
            .insert(syscall.thread, (syscall, delivery));
        Ok(())
    }

    /// Waits for the next call, gives the caller each of `descriptors` under its number, and lets the
    /// call continue.
    #[cfg(target_arch = "x86_64")]
    pub fn continue_with_descriptors(&self, descriptors: &[(i32, OwnedFd)]) -> io::Result<()> {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        // Without a timeout, this would block forever if the caller had been killed.
        let timeout = Timespec {
            tv_sec: 10,
            tv_nsec: 0,
        };
        if poll(&mut [PollFd::new(&self.fd, PollFlags::IN)], Some(&timeout))? == 0 {
            return Err(io::ErrorKind::TimedOut.into());
        }
        let (id, _) = self.receive()?;
        for (number, fd) in descriptors {
            self.add_descriptor(seccomp_notif_addfd {
                id,
                flags: libc::SECCOMP_ADDFD_FLAG_SETFD as u32,
                srcfd: fd.as_raw_fd() as u32,
                newfd: *number as u32,
                newfd_flags: 0,
            })?;
        }
        self.respond(id, 0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32)
    }

    /// Discards the state of the previous run.
    pub fn reset(&mut self) {
        self.performed_calls.clear();
        self.may_have_lost_response = false;
    }

    /// Returns the next notification's id and call.
    fn receive(&self) -> io::Result<(u64, Syscall)> {
        // SAFETY: the kernel requires a zeroed `seccomp_notif`, which holds only integers, and
        // fills it.
        let notification = unsafe {
            let mut notification: seccomp_notif = std::mem::zeroed();
            self.ioctl(
                libc::SECCOMP_IOCTL_NOTIF_RECV,
                &raw mut notification as c_long,
            )?;
            notification
        };
        let syscall = Syscall {
            thread: notification.pid as i32,
            number: notification.data.nr.into(),
            arguments: notification.data.args,
        };
        Ok((notification.id, syscall))
    }

    fn respond(&self, id: u64, errno: i32, flags: u32) -> io::Result<()> {
        let mut response = seccomp_notif_resp {
            id,
            val: 0,
            error: -errno,
            flags,
        };
        // SAFETY: the pointer is to a live `seccomp_notif_resp`.
        unsafe { self.ioctl(libc::SECCOMP_IOCTL_NOTIF_SEND, &raw mut response as c_long) }
    }

    /// Completes call `id` with a duplicate of `fd` as its return value.
    fn respond_with_descriptor(&self, id: u64, fd: BorrowedFd<'_>, flags: i32) -> io::Result<()> {
        self.add_descriptor(seccomp_notif_addfd {
            id,
            flags: libc::SECCOMP_ADDFD_FLAG_SEND as u32,
            srcfd: fd.as_raw_fd() as u32,
            newfd: 0,
            newfd_flags: flags as u32,
        })
    }

    fn add_descriptor(&self, mut request: seccomp_notif_addfd) -> io::Result<()> {
        // SAFETY: the pointer is to a live `seccomp_notif_addfd`.
        unsafe { self.ioctl(libc::SECCOMP_IOCTL_NOTIF_ADDFD, &raw mut request as c_long) }
    }

    /// Fails unless the kernel can return descriptors to a caller, as it can since Linux 5.14.
    pub fn check_addfd_support(&self) -> io::Result<()> {
        match self.respond_with_descriptor(0, self.fd.as_fd(), 0) {
            // The kernel accepted the flags, and then found no call with this id.
            Err(error) if error.raw_os_error() == Some(libc::ENOENT) => Ok(()),
            result => result,
        }
    }
}

fn install_filter(program: &libc::sock_fprog, flags: libc::c_ulong) -> io::Result<OwnedFd> {
    let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | flags;
    let mode = libc::SECCOMP_SET_MODE_FILTER;
    // SAFETY: the kernel copies the program, and nothing else owns the result.
    unsafe {
        check_errno(libc::syscall(libc::SYS_seccomp, mode, flags, program))
            .map(|fd| OwnedFd::from_raw_fd(fd as i32))
    }
}
