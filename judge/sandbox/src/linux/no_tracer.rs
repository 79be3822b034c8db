//! Replaces the tracer on architectures whose registers it does not support.

use super::syscall::{Errno, Syscall, SyscallResponse};
use std::io;

pub const PATH_BUFFER_END: u64 = 0;

#[derive(Default)]
pub struct Tracer;

pub fn trace_me() -> io::Result<()> {
    Err(io::Error::from_raw_os_error(libc::ENOTSUP))
}

pub fn is_exec_event(_status: i32) -> bool {
    false
}

impl Tracer {
    pub fn attach(&mut self, _child: i32) -> io::Result<()> {
        trace_me()
    }

    pub fn remove_thread(&mut self, _thread: i32) {}

    pub fn reset(&mut self) {}

    pub fn handle_stop(
        &mut self,
        _thread: i32,
        _status: i32,
        _decide: impl FnOnce(Syscall) -> Result<SyscallResponse, Errno>,
    ) -> io::Result<()> {
        trace_me()
    }
}
