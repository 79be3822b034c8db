//! Starts one process: `vfork`, a new process group, the backend's restriction, and `exec`.

use super::raw_syscalls::{self, check_errno};
use super::{landlock, rlimits, tracer};
use crate::job::retry_while_busy;
use crate::{Job, SandboxError};
use std::convert::Infallible;
use std::ffi::{CString, OsString, c_char, c_int, c_long, c_void};
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::path::Path;

/// The restriction that a child applies to itself before `exec`, in addition to those it inherits.
pub enum ChildRestriction {
    Landlock(OwnedFd),
    Ptrace,
    None,
}

/// Starts processes with one job's environment and restrictions.
pub struct Launcher {
    environment: CStringArray,
    restriction: ChildRestriction,
    supervisor_pid: rustix::process::Pid,
}

/// The memory that the supervisor shares with the child until `exec`.
struct ChildContext<'a> {
    launcher: &'a Launcher,
    command: &'a CStringArray,
    descriptors: &'a [BorrowedFd<'a>],
    before_exec: &'a dyn Fn() -> io::Result<()>,
    error: Option<SandboxError>,
}

impl Launcher {
    pub fn new(
        job: &Job,
        scratch_root: &Path,
        restriction: ChildRestriction,
    ) -> io::Result<Launcher> {
        let variables = job.build_environment(scratch_root).into_iter();
        let variables = variables.map(|(name, value)| [name, value].join("=".as_ref()));
        Ok(Launcher {
            environment: CStringArray::new(variables)?,
            restriction,
            supervisor_pid: rustix::process::getpid(),
        })
    }

    /// Starts `command`, and returns its process id, which is also its process group id.
    ///
    /// The program gets `descriptors` as 0, 1 and so on. The supervisor's long-lived files occupy
    /// those numbers, so no element of `descriptors` is overwritten before it is duplicated.
    /// `before_exec` runs last in the child, and must not allocate.
    pub fn launch(
        &self,
        command: &[OsString],
        descriptors: &[BorrowedFd<'_>],
        before_exec: &dyn Fn() -> io::Result<()>,
    ) -> Result<i32, SandboxError> {
        let command = CStringArray::new(command.iter().cloned())?;
        retry_while_busy(|| self.try_launch(&command, descriptors, before_exec))
    }

    fn try_launch(
        &self,
        command: &CStringArray,
        descriptors: &[BorrowedFd<'_>],
        before_exec: &dyn Fn() -> io::Result<()>,
    ) -> Result<i32, SandboxError> {
        let mut stack = std::mem::MaybeUninit::<[u128; 2048]>::uninit();
        let mut context = ChildContext {
            launcher: self,
            command,
            descriptors,
            before_exec,
            error: None,
        };
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: this process is suspended until the child calls `exec` or exits, so `stack` and
        // `context` outlive their use and are not accessed concurrently. The flags leave the last
        // three arguments unused; architectures order them differently, so all carry the token.
        let pid = unsafe {
            let (stack_top, argument) =
                (stack.as_mut_ptr().add(1).cast(), (&raw mut context).cast());
            let token = raw_syscalls::get_bypass_token();
            check_errno(libc::clone(
                run_child, stack_top, flags, argument, token, token, token,
            ))
        };
        let pid = pid.map_err(rlimits::classify_spawn_error)?;
        match context.error {
            None => Ok(pid),
            Some(error) => {
                let options = rustix::process::WaitOptions::empty();
                _ = rustix::process::waitpid(rustix::process::Pid::from_raw(pid), options);
                Err(error)
            }
        }
    }
}

impl ChildContext<'_> {
    /// Runs in the child, which shares the supervisor's memory, so it must not allocate.
    fn exec_program(&self) -> Result<Infallible, SandboxError> {
        raw_syscalls::create_process_group(0)?;
        // This covers the program until it creates a thread or a child: see `KillSwitch`.
        raw_syscalls::set_parent_death_signal()?;
        if rustix::process::getppid() != Some(self.launcher.supervisor_pid) {
            return Err(io::Error::from(io::ErrorKind::BrokenPipe).into());
        }
        match &self.launcher.restriction {
            ChildRestriction::Landlock(ruleset) => landlock::restrict_self(ruleset)?,
            ChildRestriction::Ptrace => tracer::trace_me()?,
            ChildRestriction::None => {}
        }
        // SAFETY: the descriptors are open, an all-zero signal set is empty, and both arrays hold C
        // strings and end in a null pointer.
        let result = unsafe {
            for (number, fd) in (0..).zip(self.descriptors) {
                check_errno(libc::dup2(fd.as_raw_fd(), number))?;
            }
            libc::sigprocmask(libc::SIG_SETMASK, &std::mem::zeroed(), std::ptr::null_mut());
            (self.before_exec)()?;
            let [argv, envp] = [self.command, &self.launcher.environment]
                .map(|array| array.pointers.as_ptr() as c_long);
            raw_syscalls::invoke(
                libc::SYS_execve,
                &[self.command.pointers[0] as c_long, argv, envp],
            )
        };
        Err(SandboxError::Launch(
            result.err().unwrap_or(io::ErrorKind::Other.into()),
        ))
    }
}

extern "C" fn run_child(context: *mut c_void) -> c_int {
    // SAFETY: `try_launch` passes its `ChildContext`, and is suspended until this function ends.
    let context = unsafe { &mut *context.cast::<ChildContext<'_>>() };
    context.error = context.exec_program().err();
    127
}

/// Makes the kernel kill a run's process group if the supervisor dies, even by `SIGKILL`.
///
/// The supervisor holds both ends of a pipe. When one end closes, the other raises its I/O signal,
/// which is set to `SIGKILL` and targets the group. A parent-death signal would miss child processes.
pub struct KillSwitch([OwnedFd; 2]);

impl KillSwitch {
    pub fn new() -> io::Result<KillSwitch> {
        const F_SETSIG: c_int = 10;
        let ends: [OwnedFd; 2] = rustix::pipe::pipe_with(rustix::pipe::PipeFlags::CLOEXEC)?.into();
        for end in &ends {
            raw_syscalls::fcntl(end.as_raw_fd(), F_SETSIG, libc::SIGKILL)?;
            rustix::fs::fcntl_setfl(end, rustix::fs::OFlags::ASYNC)?;
        }
        Ok(KillSwitch(ends))
    }

    pub fn set_target(&self, group: i32) -> io::Result<()> {
        self.0
            .iter()
            .try_for_each(|end| raw_syscalls::fcntl(end.as_raw_fd(), libc::F_SETOWN, -group))
    }
}

/// A null-terminated array of C strings, as `execve` takes it.
struct CStringArray {
    pointers: Vec<*const c_char>,
    _strings: Vec<CString>,
}

impl CStringArray {
    fn new(items: impl Iterator<Item = OsString>) -> io::Result<CStringArray> {
        let strings: Vec<_> = items
            .map(|item| CString::new(item.into_vec()))
            .collect::<Result<_, _>>()?;
        let pointers = strings.iter().map(|string| string.as_ptr());
        Ok(CStringArray {
            pointers: pointers.chain([std::ptr::null()]).collect(),
            _strings: strings,
        })
    }
}
