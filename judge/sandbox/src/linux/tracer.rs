//! Intercepts system calls through `ptrace`, on hosts without Landlock or a seccomp listener.
//!
//! Without Landlock, the supervisor's check of a path is the only one, so the kernel must see exactly
//! the path that was checked. The supervisor writes it to the *path buffer*, a read-only mapping that
//! it adds to each program, and points the call's argument there. A program can neither write to the
//! path buffer nor remap it.

use super::memory::RemoteMemory;
use super::ptrace::{self, Registers, SYSCALL_STOP, get_argument_registers};
use super::ptrace::{get_registers, resume, resume_until_syscall, set_registers};
use super::raw_syscalls;
use super::syscall::{Errno, PathRedirect, Syscall, SyscallResponse};
use libc::c_long;
use std::collections::{BTreeMap, BTreeSet};
use std::io;

pub use super::ptrace::trace_me;

/// The buffer lies below every address that a linker uses, so a range that starts above it cannot
/// overlap it.
const PATH_BUFFER_START: u64 = 0x1_0000;
pub const PATH_BUFFER_END: u64 = PATH_BUFFER_START + SLOT_COUNT * SLOT_BYTES;
/// One slot for each call that can be in progress at once.
const SLOT_COUNT: u64 = crate::MAX_THREADS as u64;
const SLOT_BYTES: u64 = libc::PATH_MAX as u64;

/// The state of the ptrace backend during one run.
#[derive(Default)]
pub struct Tracer {
    /// Processes that lost their path buffer in `exec`. Creating a thread or a child is an
    /// intercepted call, so each process gets a new buffer while it is still single-threaded.
    without_path_buffer: BTreeSet<i32>,
    /// The calls in progress whose registers were modified, by thread id.
    modified_calls: BTreeMap<i32, ModifiedCall>,
}

struct ModifiedCall {
    original_registers: Registers,
    /// The slot address and its redirect, or `None` while the call maps the path buffer.
    slot: Option<(u64, PathRedirect)>,
}

/// Returns true if the wait `status` reports a completed `exec`.
pub fn is_exec_event(status: i32) -> bool {
    status >> 16 == libc::PTRACE_EVENT_EXEC
}

impl Tracer {
    /// Configures and resumes a `child` that has stopped after `trace_me` and `exec`.
    pub fn attach(&mut self, child: i32) -> io::Result<()> {
        let options = libc::PTRACE_O_TRACECLONE
            | libc::PTRACE_O_TRACEFORK
            | libc::PTRACE_O_TRACEVFORK
            | libc::PTRACE_O_TRACESECCOMP
            | libc::PTRACE_O_TRACESYSGOOD
            | libc::PTRACE_O_TRACEEXEC
            | libc::PTRACE_O_EXITKILL;
        ptrace::set_options(child, options)?;
        self.without_path_buffer.insert(child);
        resume(child, 0)
    }

    pub fn remove_thread(&mut self, thread: i32) {
        self.without_path_buffer.remove(&thread);
        self.modified_calls.remove(&thread);
    }

    pub fn reset(&mut self) {
        *self = Tracer::default();
    }

    /// Handles a stop of `thread` with the wait `status`, and resumes it. `decide` gives the
    /// response if the stop is for an intercepted call.
    pub fn handle_stop(
        &mut self,
        thread: i32,
        status: i32,
        decide: impl FnOnce(Syscall) -> Result<SyscallResponse, Errno>,
    ) -> io::Result<()> {
        let result = match (status >> 16, libc::WSTOPSIG(status)) {
            (libc::PTRACE_EVENT_SECCOMP, _) => self.handle_syscall_entry(thread, decide),
            (libc::PTRACE_EVENT_EXEC, _) => {
                self.remove_thread(thread);
                self.without_path_buffer.insert(thread);
                resume(thread, 0)
            }
            (0, SYSCALL_STOP) => self.handle_syscall_exit(thread),
            // Each new task starts with a `SIGSTOP` that is meant for its tracer.
            (1.., _) | (_, libc::SIGSTOP) => resume(thread, 0),
            (_, signal) => resume(thread, signal),
        };
        match result {
            // The thread was killed meanwhile.
            Err(error) if error.raw_os_error() == Some(libc::ESRCH) => Ok(()),
            result => result,
        }
    }

    fn handle_syscall_entry(
        &mut self,
        thread: i32,
        decide: impl FnOnce(Syscall) -> Result<SyscallResponse, Errno>,
    ) -> io::Result<()> {
        let original_registers = get_registers(thread)?;
        if self.without_path_buffer.contains(&thread) {
            return self.map_path_buffer(thread, original_registers);
        }
        let mut registers = original_registers;
        let syscall = Syscall {
            thread,
            number: registers.orig_rax as c_long,
            arguments: get_argument_registers(&mut registers).map(|argument| *argument),
        };
        let response = match remaps_path_buffer(&syscall) {
            true => Err(Errno(libc::EPERM)),
            false => decide(syscall),
        };
        let errno = match response {
            Ok(SyscallResponse::Continue) => return resume(thread, 0),
            Ok(SyscallResponse::Emulated) => 0,
            Ok(SyscallResponse::Redirect(redirect)) => {
                match self.write_path_buffer(thread, &redirect) {
                    Ok(address) => {
                        *get_argument_registers(&mut registers)[redirect.argument] = address;
                        let call = ModifiedCall {
                            original_registers,
                            slot: Some((address, redirect)),
                        };
                        return self.resume_modified_call(thread, &registers, call);
                    }
                    Err(Errno(errno)) => errno,
                }
            }
            Err(Errno(errno)) => errno,
        };
        // The kernel skips a call whose number is -1.
        (registers.orig_rax, registers.rax) = (!0, -i64::from(errno) as u64);
        set_registers(thread, &registers)?;
        resume(thread, 0)
    }

    /// Replaces the call that `thread` is entering by an `mmap` of the path buffer.
    fn map_path_buffer(&mut self, thread: i32, original_registers: Registers) -> io::Result<()> {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_FIXED;
        let length = PATH_BUFFER_END - PATH_BUFFER_START;
        let values = [
            PATH_BUFFER_START,
            length,
            libc::PROT_READ as u64,
            flags as u64,
            !0,
            0,
        ];
        let registers = ptrace::replace_syscall(original_registers, libc::SYS_mmap, &values);
        let call = ModifiedCall {
            original_registers,
            slot: None,
        };
        self.resume_modified_call(thread, &registers, call)
    }

    /// Writes `redirect.path` to a slot that no call is using, and returns the slot's address.
    fn write_path_buffer(&self, thread: i32, redirect: &PathRedirect) -> Result<u64, Errno> {
        let path = raw_syscalls::to_c_string(&redirect.path)?;
        if path.count_bytes() as u64 >= SLOT_BYTES {
            return Err(Errno(libc::ENAMETOOLONG));
        }
        let used_slots = self
            .modified_calls
            .values()
            .filter_map(|call| call.slot.as_ref());
        let address = (PATH_BUFFER_START..PATH_BUFFER_END)
            .step_by(SLOT_BYTES as usize)
            .find(|&address| used_slots.clone().all(|(used, _)| *used != address))
            .ok_or(Errno(libc::ENOMEM))?;
        let memory = RemoteMemory {
            thread,
            is_traced: true,
        };
        memory.write_unchecked(address, path.as_bytes_with_nul())?;
        Ok(address)
    }

    fn resume_modified_call(
        &mut self,
        thread: i32,
        registers: &Registers,
        call: ModifiedCall,
    ) -> io::Result<()> {
        set_registers(thread, registers)?;
        self.modified_calls.insert(thread, call);
        resume_until_syscall(thread)
    }

    /// Restores the registers of `thread`, because compiled code relies on their preservation.
    fn handle_syscall_exit(&mut self, thread: i32) -> io::Result<()> {
        let result = get_registers(thread)?.rax;
        // gVisor also stops at the entry, where there is no result yet.
        if result == -i64::from(libc::ENOSYS) as u64 {
            return resume_until_syscall(thread);
        }
        let Some(call) = self.modified_calls.remove(&thread) else {
            return resume(thread, 0);
        };
        let mut registers = call.original_registers;
        if call.slot.is_some() {
            registers.rax = result;
        } else if result == PATH_BUFFER_START {
            self.without_path_buffer.remove(&thread);
            // Restart the call that the `mmap` replaced.
            registers = ptrace::rewind_syscall(registers);
        } else {
            return raw_syscalls::kill(thread);
        }
        set_registers(thread, &registers)?;
        resume(thread, 0)
    }
}

/// Returns true for an `mmap` over the path buffer. The filter denies the other remapping calls.
fn remaps_path_buffer(syscall: &Syscall) -> bool {
    let is_fixed = syscall.arguments[3] & libc::MAP_FIXED as u64 != 0;
    syscall.number == libc::SYS_mmap && is_fixed && syscall.arguments[0] < PATH_BUFFER_END
}
