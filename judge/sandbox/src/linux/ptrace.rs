//! Wrappers for `ptrace` requests, and the x86-64 system call convention.

use super::raw_syscalls;
use libc::c_long;
use std::io;

pub use libc::user_regs_struct as Registers;

/// The stop signal at the entry or exit of a system call, with `PTRACE_O_TRACESYSGOOD`.
pub const SYSCALL_STOP: i32 = libc::SIGTRAP | 0x80;
const SYSCALL_INSTRUCTION_BYTES: u64 = 2;
/// The kernel's internal error for a call that it repeats after a stop. `include/linux/errno.h`
/// defines such errors from this one to `ERESTART_RESTARTBLOCK`.
pub const ERESTARTSYS: i32 = 512;
const ERESTART_RESTARTBLOCK: i32 = 516;
/// The register set that holds the floating-point and vector registers.
const NT_X86_XSTATE: c_long = 0x202;
/// Above the size of that set on any processor: 11,008 bytes with AMX.
const MAX_EXTENDED_STATE_BYTES: usize = 32 << 10;

/// # Safety
/// `data` must be valid for `request`.
unsafe fn ptrace(request: impl Into<i64>, thread: i32, data: c_long) -> io::Result<()> {
    // SAFETY: the caller guarantees that `data` is valid.
    unsafe { ptrace_at(request, thread, 0, data) }
}

/// # Safety
/// `address` and `data` must be valid for `request`.
unsafe fn ptrace_at(
    request: impl Into<i64>,
    thread: i32,
    address: c_long,
    data: c_long,
) -> io::Result<()> {
    let arguments = [request.into(), thread.into(), address, data];
    // SAFETY: the caller guarantees that the arguments are valid.
    unsafe { raw_syscalls::invoke(libc::SYS_ptrace, &arguments) }.map(drop)
}

/// Called in a child of the supervisor, which then stops after its `exec`.
pub fn trace_me() -> io::Result<()> {
    // SAFETY: this request takes no data.
    unsafe { ptrace(libc::PTRACE_TRACEME, 0, 0) }
}

/// Traces the running `thread` with the `PTRACE_O_*` flags in `options`, and asks it to stop.
pub fn seize_and_interrupt(thread: i32, options: i32) -> io::Result<()> {
    // SAFETY: these requests take an integer.
    unsafe {
        ptrace(libc::PTRACE_SEIZE, thread, options.into())?;
        ptrace(libc::PTRACE_INTERRUPT, thread, 0)
    }
}

pub fn get_registers(thread: i32) -> io::Result<Registers> {
    // SAFETY: zero is valid for the registers, and the kernel writes exactly one such struct.
    unsafe {
        let mut registers: Registers = std::mem::zeroed();
        ptrace(libc::PTRACE_GETREGS, thread, &raw mut registers as c_long).map(|()| registers)
    }
}

pub fn set_registers(thread: i32, registers: &Registers) -> io::Result<()> {
    let address = &raw const *registers as c_long;
    // SAFETY: `address` points to live registers.
    unsafe { ptrace(libc::PTRACE_SETREGS, thread, address) }
}

/// Returns the floating-point and vector registers of `thread`.
pub fn get_extended_state(thread: i32) -> io::Result<Vec<u8>> {
    let mut state = vec![0; MAX_EXTENDED_STATE_BYTES];
    let mut buffer = libc::iovec {
        iov_base: state.as_mut_ptr().cast(),
        iov_len: state.len(),
    };
    let data = &raw mut buffer as c_long;
    // SAFETY: `buffer` describes the live `state`, and the kernel writes only within it.
    unsafe { ptrace_at(libc::PTRACE_GETREGSET, thread, NT_X86_XSTATE, data) }?;
    Ok(state[..buffer.iov_len].to_vec())
}

pub fn set_extended_state(thread: i32, state: &[u8]) -> io::Result<()> {
    let mut buffer = libc::iovec {
        iov_base: state.as_ptr().cast_mut().cast(),
        iov_len: state.len(),
    };
    let data = &raw mut buffer as c_long;
    // SAFETY: `buffer` describes the live `state`, which the kernel only reads.
    unsafe { ptrace_at(libc::PTRACE_SETREGSET, thread, NT_X86_XSTATE, data) }
}

pub fn get_signal_mask(thread: i32) -> io::Result<u64> {
    let mut mask = 0_u64;
    // SAFETY: the kernel writes the 8 bytes of `mask`.
    unsafe { ptrace_at(libc::PTRACE_GETSIGMASK, thread, 8, &raw mut mask as c_long) }?;
    Ok(mask)
}

pub fn set_signal_mask(thread: i32, mask: u64) -> io::Result<()> {
    // SAFETY: the kernel reads the 8 bytes of `mask`.
    unsafe {
        ptrace_at(
            libc::PTRACE_SETSIGMASK,
            thread,
            8,
            &raw const mask as c_long,
        )
    }
}

/// Resumes `thread`, delivering `signal` unless it is 0.
pub fn resume(thread: i32, signal: i32) -> io::Result<()> {
    // SAFETY: this request takes an integer.
    unsafe { ptrace(libc::PTRACE_CONT, thread, signal.into()) }
}

/// Resumes `thread` until it next enters or leaves a system call.
pub fn resume_until_syscall(thread: i32) -> io::Result<()> {
    deliver_and_resume_until_syscall(thread, 0)
}

/// Like [`resume_until_syscall`], but delivers `signal` unless it is 0.
pub fn deliver_and_resume_until_syscall(thread: i32, signal: i32) -> io::Result<()> {
    // SAFETY: this request takes an integer.
    unsafe { ptrace(libc::PTRACE_SYSCALL, thread, signal.into()) }
}

/// Returns the registers that hold system call arguments, in order.
pub fn get_argument_registers(registers: &mut Registers) -> [&mut u64; 6] {
    [
        &mut registers.rdi,
        &mut registers.rsi,
        &mut registers.rdx,
        &mut registers.r10,
        &mut registers.r8,
        &mut registers.r9,
    ]
}

/// Sets the `PTRACE_O_*` flags in `options` on `thread`.
pub fn set_options(thread: i32, options: i32) -> io::Result<()> {
    // SAFETY: this request takes an integer.
    unsafe { ptrace(libc::PTRACE_SETOPTIONS, thread, options.into()) }
}

/// Resumes `thread` and stops tracing it.
pub fn detach(thread: i32) -> io::Result<()> {
    // SAFETY: this request takes an integer.
    unsafe { ptrace(libc::PTRACE_DETACH, thread, 0) }
}

/// Returns `registers`, taken at the entry of a call, changed to make call `number` with `arguments`.
pub fn replace_syscall(mut registers: Registers, number: c_long, arguments: &[u64]) -> Registers {
    for (register, argument) in get_argument_registers(&mut registers)
        .into_iter()
        .zip(arguments)
    {
        *register = *argument;
    }
    registers.orig_rax = number as u64;
    registers
}

/// Returns true if `registers` belong to a thread that is entering a system call, or that was
/// interrupted in one.
pub fn is_within_syscall(registers: &Registers) -> bool {
    let error = (registers.rax as i64).wrapping_neg();
    let is_interrupted = (ERESTARTSYS.into()..=ERESTART_RESTARTBLOCK.into()).contains(&error);
    registers.orig_rax as i64 >= 0 && (is_interrupted || error == i64::from(libc::ENOSYS))
}

/// Returns `registers`, taken within a call, changed to execute that call again.
pub fn rewind_syscall(mut registers: Registers) -> Registers {
    registers.rax = registers.orig_rax;
    registers.rip -= SYSCALL_INSTRUCTION_BYTES;
    registers
}
