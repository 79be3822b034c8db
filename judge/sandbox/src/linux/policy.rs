//! Decides the response to each intercepted system call.

use super::denials::DenialLog;
use super::filter::{CHOWN_SYSCALLS, IPC_SYSCALLS, SIGNAL_SYSCALLS, native};
use super::memory::RemoteMemory;
use super::path_policy::{self, PathSyscallHandler};
use super::path_syscalls::{PathAction, PathArgument};
use super::process_tree::{ProcessTree, TaskKind};
use super::resolver::{Caller, PathResolver};
use super::scratch::ScratchSpace;
use super::syscall::{Errno, Syscall, SyscallResponse};
use super::{path_syscalls, procfs, raw_syscalls};
use crate::DeniedAccess;

/// The access policy of one job, and the state that it needs.
pub struct SyscallPolicy {
    pub resolver: PathResolver,
    pub scratch: ScratchSpace,
    pub denials: DenialLog,
    pub has_landlock: bool,
    /// The process id of the fork server, if one is running.
    pub fork_server_pid: Option<i32>,
    /// Set while the run is a snapshot or its child, which a direct launch may have to repeat.
    pub is_speculative: bool,
}

impl SyscallPolicy {
    /// Returns the response to `syscall`, made by a thread in `tree`.
    ///
    /// Denials depend only on registers, which the caller cannot change while it is blocked. Paths
    /// are the exception: see `path_policy`.
    pub fn decide(
        &mut self,
        syscall: Syscall,
        tree: &mut ProcessTree,
    ) -> Result<SyscallResponse, Errno> {
        let Syscall {
            thread,
            number,
            arguments,
        } = syscall;
        let memory = RemoteMemory {
            thread,
            is_traced: !self.has_landlock,
        };
        if let Some((_, argument, action)) = path_syscalls::iter().find(|row| row.0 == number) {
            return self.decide_path(syscall, memory, argument, action, tree.group());
        }

        let has_flag = |flag: i32| arguments[0] & flag as u64 != 0;
        let mut admit = |kind| match tree.admit_task(thread, kind) {
            true => Ok(SyscallResponse::Continue),
            false => Err(Errno(libc::EAGAIN)),
        };
        match number {
            libc::SYS_clone if self.fork_server_pid == Some(thread) => {
                Ok(SyscallResponse::Continue)
            }
            libc::SYS_clone if has_flag(libc::CLONE_PARENT) => Err(Errno(libc::EPERM)),
            libc::SYS_clone if has_flag(libc::CLONE_THREAD) => admit(TaskKind::Thread),
            libc::SYS_clone if has_flag(libc::CLONE_VM) => admit(TaskKind::Vfork),
            _ if Some(number) == native::VFORK => admit(TaskKind::Vfork),
            _ if number == libc::SYS_clone || Some(number) == native::FORK => admit(TaskKind::Fork),
            _ if SIGNAL_SYSCALLS.contains(&number) => {
                self.decide_signal(arguments[0] as i32, tree.group())
            }
            libc::SYS_mmap => {
                if arguments[3] & libc::MAP_SHARED as u64 != 0 {
                    tree.record_shared_mapping(arguments[1]);
                }
                Ok(SyscallResponse::Continue)
            }
            libc::SYS_rt_sigaction => rewrite_sigchld_action(memory, arguments[1], tree),
            libc::SYS_ioctl => report_window_size(memory, arguments[0] as i32, arguments[2]),
            libc::SYS_flock | libc::SYS_fcntl => Ok(self.decide_lock(thread, arguments[0] as i32)),
            _ => Err(self.deny(syscall)),
        }
    }

    /// Responds to a call from the process group `group` that performs `action` on a path.
    fn decide_path(
        &mut self,
        syscall: Syscall,
        memory: RemoteMemory,
        argument: PathArgument,
        action: PathAction,
        group: i32,
    ) -> Result<SyscallResponse, Errno> {
        let may_write = path_policy::may_write(&syscall, argument, action);
        // An `open` takes effect only after the response, so a denied one has written nothing.
        let is_open = matches!(action, PathAction::Open);
        if may_write && !is_open {
            self.record_write(group)?;
        }
        let mut handler = PathSyscallHandler {
            syscall,
            memory,
            caller: Caller {
                thread: syscall.thread,
                group,
            },
            resolver: &self.resolver,
            scratch: &mut self.scratch,
            denials: &mut self.denials,
            has_landlock: self.has_landlock,
        };
        let response = handler.handle(argument, action)?;
        if may_write && is_open {
            self.record_write(group)?;
        }
        #[cfg(target_arch = "x86_64")]
        if self.is_speculative && super::snapshot::loads_management_library(&syscall) {
            return abort_run(group);
        }
        Ok(response)
    }

    /// Records that `group` is about to write a file. A speculative run is aborted instead, because
    /// the direct launch needs an unchanged scratch directory.
    fn record_write(&mut self, group: i32) -> Result<(), Errno> {
        if self.is_speculative {
            return abort_run(group);
        }
        self.scratch.is_dirty = true;
        Ok(())
    }

    /// Returns true if `pid`, which has just called `exec`, may read every file that the kernel
    /// mapped for it. An executable can name an interpreter, which appears in no system call.
    pub fn allows_mapped_files(&self, pid: i32) -> bool {
        procfs::list_mapped_files(pid).is_some_and(|files| {
            files
                .iter()
                .all(|file| self.resolver.is_readable(file) || self.resolver.is_private_file(file))
        })
    }

    /// Allows a signal only if `target` is the process group `group` or one of its members.
    fn decide_signal(&mut self, target: i32, group: i32) -> Result<SyscallResponse, Errno> {
        if target == 0 || target == -group || procfs::is_in_group(target, group) {
            Ok(SyscallResponse::Continue)
        } else if target > 0 && procfs::get_process_group(target).is_none() {
            Err(Errno(libc::ESRCH))
        } else {
            self.denials.record(DeniedAccess::OtherProcess);
            Err(Errno(libc::EPERM))
        }
    }

    /// Skips a lock on `fd` unless the file is private. Other runs would see a lock on a shared
    /// file, and no run may write to such a file, so it needs no lock.
    fn decide_lock(&self, thread: i32, fd: i32) -> SyscallResponse {
        match raw_syscalls::read_link(format!("/proc/{thread}/fd/{fd}")) {
            Ok(file) if self.resolver.is_private_file(&file) => SyscallResponse::Continue,
            _ => SyscallResponse::Emulated,
        }
    }

    /// Denies a call that is intercepted only so that the denial can be recorded.
    fn deny(&mut self, syscall: Syscall) -> Errno {
        let (denial, errno) = match syscall.number {
            libc::SYS_socket if syscall.arguments[0] as i32 == libc::AF_UNIX => {
                (DeniedAccess::UnixSocket, libc::EACCES)
            }
            libc::SYS_socket => (DeniedAccess::Network, libc::EACCES),
            libc::SYS_symlinkat => (DeniedAccess::SymbolicLink, libc::EACCES),
            number if Some(number) == native::SYMLINK => (DeniedAccess::SymbolicLink, libc::EACCES),
            libc::SYS_ptrace => (DeniedAccess::OtherProcess, libc::EPERM),
            number if IPC_SYSCALLS.contains(&number) => (DeniedAccess::IpcObject, libc::ENOSYS),
            number if CHOWN_SYSCALLS.contains(&number) => {
                (DeniedAccess::ChangeAttributes, libc::EPERM)
            }
            _ => return Errno(libc::EPERM),
        };
        self.denials.record(denial);
        Errno(errno)
    }
}

/// Kills the process group `group`, and returns the error that fails its pending call.
fn abort_run<T>(group: i32) -> Result<T, Errno> {
    raw_syscalls::kill(-group)?;
    Err(Errno(libc::EPERM))
}

/// Responds to `TIOCGWINSZ` on the standard stream `fd` by writing 24 rows and 80 columns to `address`.
///
/// Only programs that load glibc get a size. musl implements `isatty` with this request, and a program
/// that detects a terminal may change its output.
fn report_window_size(
    memory: RemoteMemory,
    fd: i32,
    address: u64,
) -> Result<SyscallResponse, Errno> {
    let mapped_files = procfs::list_mapped_files(memory.thread).unwrap_or_default();
    if !(0..=2).contains(&fd) || !mapped_files.iter().any(|file| file.ends_with("libc.so.6")) {
        return Err(Errno(libc::ENOTTY));
    }
    memory.write(address, [24, 80, 0, 0].map(u16::to_ne_bytes).as_flattened())?;
    Ok(SyscallResponse::Emulated)
}

/// Edits the `SIGCHLD` action at `address` before the kernel installs it.
///
/// The kernel discards the CPU time of a child whose parent ignores `SIGCHLD`, so `SIG_IGN` and
/// `SA_NOCLDWAIT` are removed. `SA_RESTART` is added, because a signal can interrupt a call that is
/// waiting for the supervisor. No program expects `EINTR` from `fork`: a shell whose first command
/// exits while it starts the second would abandon the pipeline.
fn rewrite_sigchld_action(
    memory: RemoteMemory,
    address: u64,
    tree: &mut ProcessTree,
) -> Result<SyscallResponse, Errno> {
    if address == 0 {
        return Ok(SyscallResponse::Continue);
    }
    tree.record_sigchld_action(memory.thread, address);
    // The kernel's `sigaction` starts with one word for the handler and one for the flags.
    let mut words = [[0; 8]; 2];
    memory.read(address, words.as_flattened_mut())?;
    let [mut handler, flags] = words.map(usize::from_ne_bytes);
    if handler == libc::SIG_IGN {
        handler = libc::SIG_DFL;
    }
    let flags = flags & !(libc::SA_NOCLDWAIT as usize) | libc::SA_RESTART as usize;
    memory.write(
        address,
        [handler, flags].map(usize::to_ne_bytes).as_flattened(),
    )?;
    Ok(SyscallResponse::Continue)
}
