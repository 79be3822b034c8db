//! Selects the fastest backend that works on this host, by trying each.

use super::listener::SeccompListener;
use super::{bpf, filter, landlock, rlimits};
use crate::{BackendFailure, Job, ResourceLimits, RunInput, Sandbox, SandboxError, Termination};
use rustix::thread::CapabilitySet;
use std::io;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

/// True if [`probe_newest_abi`] ran and succeeded.
static NEWEST_ABI_WORKS: OnceLock<bool> = OnceLock::new();

/// Saves [`detect_backend`] its usual probe. It restricts the calling thread, which must then exit.
pub fn probe_newest_abi() {
    let abi = landlock::query_abi();
    NEWEST_ABI_WORKS.get_or_init(|| abi > 0 && probe_landlock(abi).is_ok());
}

/// Tries each Landlock ABI from `max_abi` down, and then ptrace.
pub fn detect_backend(max_abi: Option<u8>) -> Result<Sandbox, SandboxError> {
    let newest_abi = landlock::query_abi().min(max_abi.unwrap_or(u8::MAX));
    // `get_or_init` waits for a probe that `probe_newest_abi` has started. Without one, the loop probes.
    if newest_abi == landlock::query_abi() && *NEWEST_ABI_WORKS.get_or_init(|| false) {
        return Ok(Sandbox::Landlock { abi: newest_abi });
    }
    // Some kernels reject parts of the ABI that they report.
    let mut landlock_failure = BackendFailure::LandlockAbsent;
    for abi in (1..=newest_abi).rev() {
        match run_on_new_thread(move || probe_landlock(abi))? {
            Ok(()) => return Ok(Sandbox::Landlock { abi }),
            Err(failure) => landlock_failure = failure,
        }
    }
    let cause = match probe_ptrace() {
        Ok(()) => return Ok(Sandbox::Ptrace),
        Err(SandboxError::Launch(error) | SandboxError::Host(error)) => error.to_string(),
        Err(error) => return Err(error),
    };
    let failures = vec![landlock_failure, BackendFailure::PtraceUnavailable(cause)];
    Err(SandboxError::Unsupported(failures))
}

/// Runs `probe` on a disposable thread. Landlock and seccomp restrict only the calling thread.
fn run_on_new_thread<T: Send + 'static>(
    probe: impl FnOnce() -> T + Send + 'static,
) -> Result<T, SandboxError> {
    let thread = std::thread::Builder::new()
        .spawn(probe)
        .map_err(rlimits::classify_spawn_error)?;
    Ok(thread
        .join()
        .map_err(|_| io::Error::other("the thread that probes Landlock panicked"))?)
}

fn probe_landlock(abi: u8) -> Result<(), BackendFailure> {
    // The supervisor reads path arguments from the program's memory. This check reads `/proc/sys`,
    // so it precedes the ruleset.
    let can_read_memory = !is_memory_access_denied();
    apply_probe_ruleset(abi)
        .map_err(|error| BackendFailure::LandlockRejected(error.to_string()))?;
    let allow_all = bpf::compile(
        filter::native::AUDIT_ARCH,
        &[].into(),
        &bpf::FilterRule::Allow,
    );
    bpf::with_program(allow_all, SeccompListener::install)
        .and_then(|listener| listener.check_addfd_support())
        .map_err(|error| BackendFailure::ListenerUnavailable(error.to_string()))?;
    can_read_memory
        .then_some(())
        .ok_or(BackendFailure::MemoryAccessDenied)
}

fn apply_probe_ruleset(abi: u8) -> io::Result<()> {
    rustix::thread::set_no_new_privs(true)?;
    landlock::restrict_self(&landlock::create_ruleset(abi, &[], Path::new("/proc"))?)
}

/// Returns true if Yama denies this user access to the memory of its child processes.
fn is_memory_access_denied() -> bool {
    let scope = std::fs::read_to_string("/proc/sys/kernel/yama/ptrace_scope");
    let has_ptrace_capability = rustix::thread::capabilities(None)
        .is_ok_and(|sets| sets.effective.contains(CapabilitySet::SYS_PTRACE));
    scope.is_ok_and(|scope| scope.trim() == "3" || (scope.trim() == "2" && !has_ptrace_capability))
}

/// Runs a shell that must be able to start a program, and unable to open the root directory.
fn probe_ptrace() -> Result<(), SandboxError> {
    let script = "/bin/sh -c : && ! true </";
    let limits = ResourceLimits {
        cpu_time: Duration::from_secs(10),
        memory_bytes: 256 << 20,
        output_bytes: 1 << 20,
        scratch_bytes: 1 << 20,
        scratch_files: 10,
    };
    let job = Job::new(["/bin/sh", "-c", script].map(Into::into).into(), limits);
    match Sandbox::Ptrace
        .start(&job)?
        .run(&RunInput::default())?
        .termination
    {
        Termination::Exited(0) => Ok(()),
        other => Err(io::Error::other(format!("a test run terminated as {other:?}")).into()),
    }
}
