//! Saves the kernel's state of a stopped thread, and recreates the thread in a forked child. The
//! thread's stack and thread-local storage are ordinary memory, which `fork` copies.

use super::tracee::Tracee;
use crate::linux::ptrace::{self, Registers};
use crate::linux::raw_syscalls;
use std::io;

/// The flags of `pthread_create`, without `CLONE_SETTLS`. The program's own are not used, because the
/// injected call bypasses the filter.
const THREAD_FLAGS: i32 = libc::CLONE_VM
    | libc::CLONE_FS
    | libc::CLONE_FILES
    | libc::CLONE_SIGHAND
    | libc::CLONE_THREAD
    | libc::CLONE_SYSVSEM
    | libc::CLONE_PARENT_SETTID
    | libc::CLONE_CHILD_CLEARTID;

/// The arguments of the `clone` that created a thread, in x86-64 order.
#[derive(Clone, Copy)]
pub struct CloneArguments(pub [u64; 6]);

impl CloneArguments {
    /// Returns the address of the thread-local storage, which identifies the thread.
    pub fn get_tls_address(self) -> u64 {
        self.0[4]
    }
}

pub struct SavedThread {
    clone_arguments: CloneArguments,
    registers: Registers,
    extended_state: Vec<u8>,
    signal_mask: u64,
}

impl SavedThread {
    /// Saves the stopped thread `id`. `clones` lists the calls that created threads in its process.
    pub fn capture(id: i32, clones: &[CloneArguments]) -> io::Result<SavedThread> {
        let mut registers = ptrace::get_registers(id)?;
        if ptrace::is_within_syscall(&registers) {
            registers = ptrace::rewind_syscall(registers);
        }
        let clone_arguments = (clones.iter())
            .rfind(|arguments| arguments.get_tls_address() == registers.fs_base)
            .ok_or(io::ErrorKind::NotFound)?;
        Ok(SavedThread {
            clone_arguments: *clone_arguments,
            registers,
            extended_state: ptrace::get_extended_state(id)?,
            signal_mask: ptrace::get_signal_mask(id)?,
        })
    }

    /// Makes `creator`, which is stopped at the entry of a system call, create a stopped copy of this
    /// thread. Returns the copy's id.
    pub fn restore(&self, creator: Tracee<'_>) -> io::Result<i32> {
        // The original addresses make the kernel store the new id where the C library reads it, and
        // wake `pthread_join` when the thread exits.
        let [_, stack, parent_id_address, child_id_address, ..] = self.clone_arguments.0;
        // The token takes the TLS argument's register. Both threads get other registers before they run.
        let arguments = [
            THREAD_FLAGS as u64,
            stack,
            parent_id_address,
            child_id_address,
            raw_syscalls::get_bypass_token(),
        ];
        let original = creator.start_injected_call(libc::SYS_clone, &arguments)?;
        let id = creator.finish_injected_clone(&original)?.id;
        ptrace::set_registers(id, &self.registers)?;
        ptrace::set_extended_state(id, &self.extended_state)?;
        ptrace::set_signal_mask(id, self.signal_mask)?;
        Ok(id)
    }
}
