//! An intercepted system call, and the supervisor's possible responses to it.

use std::ffi::c_long;
use std::fs::File;
use std::io;
use std::path::PathBuf;

/// A system call that is blocked until the supervisor responds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Syscall {
    /// The id of the calling thread.
    pub thread: i32,
    pub number: c_long,
    pub arguments: [u64; 6],
}

/// The error number with which a system call fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Errno(pub i32);

impl From<io::Error> for Errno {
    fn from(error: io::Error) -> Errno {
        Errno(error.raw_os_error().unwrap_or(libc::EINVAL))
    }
}

/// The response to a system call that is not denied.
pub enum SyscallResponse {
    /// The kernel executes the call. The caller may have changed the memory that it points to.
    Continue,
    /// The call returns 0 without being executed.
    Emulated,
    Redirect(PathRedirect),
}

/// Makes a call open or execute `path`, whatever the caller's memory holds by then.
pub struct PathRedirect {
    pub path: PathBuf,
    /// The index of the argument that `path` replaces.
    #[cfg_attr(
        not(target_arch = "x86_64"),
        expect(dead_code, reason = "only the tracer reads it")
    )]
    pub argument: usize,
    pub flags: i32,
    pub mode: u32,
    /// Keeps open the supervisor's descriptor that `path` refers to, if any.
    pub _open_file: Option<File>,
}
