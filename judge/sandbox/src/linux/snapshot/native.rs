//! Takes a [`Snapshot`] of a statically linked program at its first input or output. A table that the
//! program computes before it reads is then computed once.
//!
//! The supervisor traces the program while it makes only [`SETUP_SYSCALLS`], and leaves it stopped at
//! the entry of its first other call. Its state cannot depend on any input, and it never runs again.
//! For each run the supervisor makes it fork, and the child resumes that call with new streams.
//!
//! A child must not be able to detect that it was forked. A second seccomp filter therefore kills the
//! program at any call other than memory management and I/O on its standard streams, and reading a
//! clock faults. The caller repeats such a run with a direct launch.

use super::tracee::{Tracee, create_unexpected_state_error};
use super::{CLONE_FLAGS, Snapshot, TRACE_OPTIONS};
use crate::linux::bpf::{self, ArgumentTest, FilterRule};
use crate::linux::filter::native::AUDIT_ARCH;
use crate::linux::monitor::{ActiveRun, MonitorEvent, RunMonitor};
use crate::linux::ptrace::{self, SYSCALL_STOP};
use crate::linux::{procfs, raw_syscalls};
use libc::{c_long, sock_filter, sock_fprog};
use std::collections::BTreeMap;
use std::io;

/// Memory management and the C library's startup. Their effects are inherited by `fork`, or matter
/// only to a program with threads.
#[rustfmt::skip]
const SETUP_SYSCALLS: &[c_long] = &[
    libc::SYS_brk, libc::SYS_mmap, libc::SYS_munmap, libc::SYS_mremap, libc::SYS_mprotect,
    libc::SYS_arch_prctl, libc::SYS_set_tid_address, libc::SYS_set_robust_list, libc::SYS_rseq,
    libc::SYS_prlimit64, libc::SYS_readlink, libc::SYS_readlinkat, libc::SYS_getrandom,
    libc::SYS_uname, libc::SYS_futex,
];
/// The calls that a child may make in addition. It has no descriptors but its standard streams.
#[rustfmt::skip]
const STREAM_SYSCALLS: &[c_long] = &[
    libc::SYS_read, libc::SYS_readv, libc::SYS_write, libc::SYS_writev, libc::SYS_lseek,
    libc::SYS_fstat, libc::SYS_ioctl, libc::SYS_close, libc::SYS_exit_group,
];

/// Returns the filter that kills a program which cannot be forked transparently.
pub fn compile_filter() -> Vec<sock_filter> {
    let allowed = SETUP_SYSCALLS.iter().chain(STREAM_SYSCALLS);
    let mut rules: BTreeMap<_, _> = allowed.map(|&number| (number, FilterRule::Allow)).collect();
    let private_memory = (libc::MAP_PRIVATE | libc::MAP_ANONYMOUS) as u32;
    let wake = (libc::FUTEX_WAKE | libc::FUTEX_PRIVATE_FLAG) as u32;
    for (number, test) in [
        // A shared mapping would carry data from one child to the next.
        (libc::SYS_mmap, ArgumentTest::OneOf(3, vec![private_memory])),
        // Waiting would be sleep, which must count in every run.
        (libc::SYS_futex, ArgumentTest::OneOf(1, vec![wake])),
        (
            libc::SYS_newfstatat,
            ArgumentTest::AnyBit(3, libc::AT_EMPTY_PATH as u32),
        ),
        (
            libc::SYS_execve,
            ArgumentTest::Equals(5, raw_syscalls::get_bypass_token()),
        ),
        // The policy allows these flags only for the snapshot itself.
        (libc::SYS_clone, ArgumentTest::Equals(0, CLONE_FLAGS)),
    ] {
        rules.insert(number, test.then(FilterRule::Allow, FilterRule::Kill));
    }
    bpf::compile(AUDIT_ARCH, &rules, &FilterRule::Kill)
}

/// Prepares the calling child, just before `exec`, to become a snapshot. It does not allocate.
pub fn prepare_child(filter: &sock_fprog) -> io::Result<()> {
    ptrace::trace_me()?;
    let disable_rdtsc = [libc::PR_SET_TSC.into(), libc::PR_TSC_SIGSEGV.into()];
    let install_filter = [
        libc::SECCOMP_SET_MODE_FILTER.into(),
        0,
        &raw const *filter as c_long,
    ];
    // SAFETY: the first call takes no pointer, and the second copies the live `filter`.
    unsafe {
        raw_syscalls::invoke(libc::SYS_prctl, &disable_rdtsc)?;
        raw_syscalls::invoke(libc::SYS_seccomp, &install_filter).map(drop)
    }
}

/// Runs `setup`, which was launched with [`prepare_child`], up to its first call that is not one of
/// [`SETUP_SYSCALLS`]. Fails if it terminates, gets a signal or exceeds a limit before that.
pub fn capture(monitor: &mut RunMonitor, setup: &mut ActiveRun) -> io::Result<Snapshot> {
    let pid = setup.tree.group();
    expect_stop(monitor, setup, libc::SIGTRAP)?;
    ptrace::set_options(pid, TRACE_OPTIONS)?;
    // The C library makes its first call before any of the program's own code runs.
    run_to_syscall_stop(monitor, setup)?;
    unmap_clock_data(Tracee::new(pid, &monitor.children))?;
    while SETUP_SYSCALLS.contains(&(ptrace::get_registers(pid)?.orig_rax as c_long)) {
        // One stop at this call's exit, and one at the next call's entry.
        run_to_syscall_stop(monitor, setup)?;
        run_to_syscall_stop(monitor, setup)?;
    }
    Snapshot::new(pid, Vec::new())
}

/// Unmaps the page from which the C library reads clocks without a system call. A time that the setup
/// had read would be stale in every child. The program's own memory is left as in a direct launch, so
/// even a read of an uninitialized variable behaves the same.
fn unmap_clock_data(program: Tracee<'_>) -> io::Result<()> {
    let range =
        procfs::find_mapping(program.id, "[vvar]").ok_or_else(create_unexpected_state_error)?;
    let arguments = [range.start, range.end - range.start];
    let registers = program.start_injected_call(libc::SYS_munmap, &arguments)?;
    program.finish_injected_call(&registers).map(drop)
}

/// Resumes `setup` under the job's limits until it enters or leaves a system call.
fn run_to_syscall_stop(monitor: &mut RunMonitor, setup: &mut ActiveRun) -> io::Result<()> {
    ptrace::resume_until_syscall(setup.tree.group())?;
    expect_stop(monitor, setup, SYSCALL_STOP)
}

/// Monitors `setup`, and fails unless its next event is a stop with `signal`.
fn expect_stop(monitor: &mut RunMonitor, setup: &mut ActiveRun, signal: i32) -> io::Result<()> {
    match monitor.wait_for_event(setup, None, &mut io::sink())? {
        MonitorEvent::Stopped(actual) if actual == signal => Ok(()),
        _ => Err(create_unexpected_state_error()),
    }
}
