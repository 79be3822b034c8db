//! Classifies a JVM's system calls by whether their effects would be the same in every run.

use crate::linux::memory::RemoteMemory;
use crate::linux::resolver::{Caller, FollowLinks, PathResolver, ResolvedPath};
use crate::linux::syscall::Syscall;
use crate::linux::{path_syscalls, raw_syscalls};
use std::io::Read;
use std::path::{Path, PathBuf};

/// The calls with which a JVM uses the descriptor in their first argument.
#[rustfmt::skip]
const DESCRIPTOR_SYSCALLS: &[libc::c_long] = &[
    libc::SYS_read, libc::SYS_readv, libc::SYS_pread64, libc::SYS_write, libc::SYS_writev,
    libc::SYS_lseek, libc::SYS_fstat, libc::SYS_newfstatat, libc::SYS_statx, libc::SYS_ioctl,
    libc::SYS_fcntl, libc::SYS_close, libc::SYS_dup,
];
/// A class that reads a clock, sleeps, draws a random number, or starts a thread or a process has one of
/// these in the names that it refers to. A false match only makes the snapshot earlier.
#[rustfmt::skip]
const RUN_DEPENDENT_NAMES: &[&str] = &[
    "nanoTime", "currentTimeMillis", "java/time/", "Date", "Calendar", "Timer", "wait", "Random",
    "random", "shuffle", "Thread", "concurrent", "parallel", "Process", "management",
];
/// A larger class file is not searched.
const MAX_CLASS_BYTES: usize = 1 << 20;

/// Returns true if `syscall` opens a class file or a jar.
pub fn opens_code(syscall: &Syscall) -> bool {
    syscall.number == libc::SYS_openat && read_path(syscall).is_some_and(|path| is_code(&path))
}

/// Returns true if `syscall` accesses the library that reports the JVM's uptime, which in a child
/// includes the time since the snapshot.
pub fn loads_management_library(syscall: &Syscall) -> bool {
    read_path(syscall).is_some_and(|path| path.ends_with("libmanagement.so"))
}

/// Returns false if `syscall`, from the process group `group`, accesses a standard stream or a file of the
/// run, or loads code that could behave differently in each run.
pub fn may_precede_snapshot(syscall: &Syscall, resolver: &PathResolver, group: i32) -> bool {
    let Some(path) = read_path(syscall) else {
        return !(DESCRIPTOR_SYSCALLS.contains(&syscall.number)
            && syscall.arguments[0] as u32 <= 2);
    };
    let caller = Caller {
        thread: syscall.thread,
        group,
    };
    let opens_code = syscall.number == libc::SYS_openat && is_code(&path);
    match path
        .is_absolute()
        .then(|| resolver.resolve(&path, FollowLinks::All, caller))
    {
        Some(Ok(ResolvedPath::Host(path))) if opens_code => {
            resolver.is_readable(&path)
                && has_extension(&path, "class")
                && is_deterministic_class(&path)
        }
        Some(Ok(ResolvedPath::Host(_))) => true,
        _ => false,
    }
}

fn is_deterministic_class(path: &Path) -> bool {
    let mut bytes = Vec::new();
    let length = raw_syscalls::open(path, libc::O_RDONLY | libc::O_NONBLOCK)
        .and_then(|file| file.take(MAX_CLASS_BYTES as u64).read_to_end(&mut bytes));
    let text = String::from_utf8_lossy(&bytes);
    length.is_ok_and(|length| length < MAX_CLASS_BYTES)
        && !RUN_DEPENDENT_NAMES.iter().any(|name| text.contains(name))
}

fn is_code(path: &Path) -> bool {
    has_extension(path, "class") || has_extension(path, "jar")
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}

/// Returns the path argument of `syscall`, if it has one that is not empty.
fn read_path(syscall: &Syscall) -> Option<PathBuf> {
    let (_, argument, _) = path_syscalls::iter().find(|row| row.0 == syscall.number)?;
    let memory = RemoteMemory {
        thread: syscall.thread,
        is_traced: false,
    };
    let path = memory.read_path(syscall.arguments[argument.path?]).ok()?;
    (path != Path::new("")).then_some(path)
}
