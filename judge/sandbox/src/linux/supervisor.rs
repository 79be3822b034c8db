//! The supervisor process: restricts itself, then executes runs until the judge closes its pipe.

use super::children::ChildWaiter;
use super::denials::DenialLog;
use super::executor::JobExecutor;
use super::launch::{ChildRestriction, KillSwitch, Launcher};
use super::listener::SeccompListener;
use super::monitor::{Interceptor, RunMonitor};
use super::policy::SyscallPolicy;
use super::protocol::{self, SupervisorReply, SupervisorRequest, SupervisorSetup};
use super::raw_syscalls::{self, check_errno};
use super::resolver::PathResolver;
use super::sample_timer::SampleTimer;
use super::scratch::ScratchSpace;
use super::{bpf, filter, landlock, rlimits};
use crate::{Sandbox, SandboxError};
use libc::sock_filter;
use rustix::process;
use rustix::thread::{self, CapabilitySet};
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::os::fd::FromRawFd;
use std::os::unix::ffi::OsStrExt;
use std::time::{Duration, Instant};

/// A batch ends after this long. Until then, runs follow each other without a round trip.
const MAX_BATCH_DURATION: Duration = Duration::from_millis(25);

/// Runs the supervisor, and returns its exit code.
pub fn main() -> i32 {
    // SAFETY: the judge created these two pipes for this process, and nothing else uses them.
    let (requests, replies) = unsafe { (File::from_raw_fd(0), File::from_raw_fd(1)) };
    let mut replies = BufWriter::new(replies);
    let Err(error) = serve_requests(requests, &mut replies) else {
        return 0;
    };
    // This fails only if the judge has exited, and then the error has no recipient.
    _ = protocol::send(&mut replies, &SupervisorReply::Failed(error.into()))
        .and_then(|()| replies.flush());
    1
}

fn serve_requests(mut requests: File, replies: &mut impl Write) -> Result<(), SandboxError> {
    reset_inherited_state()?;
    raw_syscalls::generate_bypass_token()?;
    // Most jobs use this filter, and a prestarted supervisor is idle until its setup arrives.
    let listener_filter = filter::compile_for_listener();
    let mut frame = Vec::new();
    let Some(setup) = protocol::receive(&mut requests, &mut frame)? else {
        return Ok(());
    };
    let mut executor = create_executor(setup, listener_filter, requests)?;
    // If this fails, small programs merely report slightly more memory.
    _ = reset_peak_memory();
    executor.start_python_server()?;

    while let Some(request) = protocol::receive(&mut executor.monitor.requests, &mut frame)? {
        match request {
            SupervisorRequest::ClearDirectory => executor.clear_directory()?,
            SupervisorRequest::RunBatch(inputs) => run_batch(&mut executor, &inputs, replies)?,
        }
        protocol::send(replies, &SupervisorReply::Done)?;
        replies.flush()?;
    }
    Ok(())
}

/// Runs a prefix of `inputs`. It ends after a run that used the scratch directory, which the judge
/// must then restore.
fn run_batch(
    executor: &mut JobExecutor,
    inputs: &[(&[u8], Vec<&[u8]>)],
    replies: &mut impl Write,
) -> Result<(), SandboxError> {
    executor.monitor.policy.scratch.enter_working_directory()?;
    let batch_start = Instant::now();
    for (stdin, arguments) in inputs {
        let arguments = Vec::from_iter(
            arguments
                .iter()
                .map(|bytes| OsStr::from_bytes(bytes).into()),
        );
        let outcome = executor.run(stdin, &arguments, replies)?;
        let used_scratch = outcome.used_scratch;
        protocol::send(replies, &SupervisorReply::Finished(outcome))?;
        if used_scratch || batch_start.elapsed() > MAX_BATCH_DURATION {
            break;
        }
    }
    Ok(())
}

/// Applies the limits and restrictions in `setup` to this process, so that every run inherits them.
fn create_executor(
    setup: SupervisorSetup,
    listener_filter: Vec<sock_filter>,
    requests: File,
) -> Result<JobExecutor, SandboxError> {
    let (job, sandbox) = (setup.job, setup.sandbox);
    let rlimit_shortfall =
        rlimits::raise_soft_limits(&job.limits).map_err(SandboxError::RlimitTooLow)?;
    let scratch = ScratchSpace::new(
        setup.scratch_root.as_ref(),
        &job,
        setup.system_temp_directory.as_ref(),
    )?;
    scratch.enter_working_directory()?;
    let resolver = PathResolver::new(
        scratch.root(),
        scratch.temp_directory(),
        &job.readable_paths,
    );
    let restriction = match sandbox {
        Sandbox::Landlock { abi } => ChildRestriction::Landlock(landlock::create_ruleset(
            abi,
            resolver.readable_paths(),
            scratch.root(),
        )?),
        Sandbox::Ptrace => ChildRestriction::Ptrace,
        Sandbox::Disabled => ChildRestriction::None,
    };
    let launcher = Launcher::new(&job, scratch.root(), restriction)?;
    let children = ChildWaiter::new(sandbox == Sandbox::Ptrace)?;
    let (kill_switch, timer) = (KillSwitch::new()?, SampleTimer::new()?);

    thread::set_name(c"judge-sandbox").map_err(io::Error::from)?;
    // A huge page would charge a program 2 MiB for touching one byte. Some kernels have none.
    _ = thread::disable_transparent_huge_pages(true);
    rlimits::apply_limits(&job.limits, sandbox != Sandbox::Disabled)?;
    let monitor = RunMonitor {
        limits: job.limits,
        interceptor: install_interceptor(sandbox, listener_filter)?,
        policy: SyscallPolicy {
            resolver,
            scratch,
            denials: DenialLog::default(),
            has_landlock: sandbox != Sandbox::Ptrace,
            fork_server_pid: None,
            is_speculative: false,
        },
        children,
        kill_switch,
        timer,
        requests,
    };
    Ok(JobExecutor {
        job,
        launcher,
        monitor,
        rlimit_shortfall,
        python_server: None,
        #[cfg(target_arch = "x86_64")]
        snapshot_state: Default::default(),
    })
}

/// Drops privileges and installs the seccomp filter of `sandbox` on this process.
fn install_interceptor(
    sandbox: Sandbox,
    listener_filter: Vec<sock_filter>,
) -> io::Result<Interceptor> {
    Ok(match sandbox {
        Sandbox::Landlock { .. } => {
            become_subreaper()?;
            drop_privileges()?;
            Interceptor::Listener(bpf::with_program(
                listener_filter,
                SeccompListener::install,
            )?)
        }
        Sandbox::Ptrace => {
            // A tracer is notified of orphans anyway, and older gVisor versions reject this.
            _ = become_subreaper();
            drop_privileges()?;
            filter::install_for_tracer()?;
            Interceptor::Tracer(Default::default())
        }
        Sandbox::Disabled => Interceptor::None,
    })
}

/// Closes the descriptors and resets the signal dispositions inherited from the judge's parent.
///
/// Every signal is blocked, so that the supervisor exits only after the judge does, and cleans up.
fn reset_inherited_state() -> io::Result<()> {
    // SAFETY: nothing owns a descriptor above 2 yet, no handler is installed, and `all_signals` is
    // initialised by `sigfillset` before it is read.
    unsafe {
        let mut all_signals = std::mem::zeroed();
        libc::sigfillset(&mut all_signals);
        check_errno(libc::sigprocmask(
            libc::SIG_SETMASK,
            &all_signals,
            std::ptr::null_mut(),
        ))?;
        (1..32).for_each(|signal| _ = libc::signal(signal, libc::SIG_DFL));
        // Linux 5.9 added this call.
        if libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0) != 0 {
            let names = raw_syscalls::list_directory("/proc/self/fd")?;
            let descriptors = names.iter().filter_map(|name| name.to_str()?.parse().ok());
            descriptors
                .filter(|&fd| fd > 2)
                .for_each(|fd| _ = libc::close(fd));
        }
    }
    Ok(())
}

/// Releases the supervisor's unmodified file pages and resets its peak memory. A run's peak starts
/// from the supervisor's, which is mostly startup code that will not run again.
fn reset_peak_memory() -> io::Result<()> {
    // SAFETY: the callback has the signature that the C library expects, and ignores the data pointer.
    unsafe { libc::dl_iterate_phdr(Some(release_read_only_segments), std::ptr::null_mut()) };
    raw_syscalls::open("/proc/self/clear_refs", libc::O_WRONLY)?.write_all(b"5")
}

/// Releases the pages of the read-only segments of `object`, which is the executable or a library.
unsafe extern "C" fn release_read_only_segments(
    object: *mut libc::dl_phdr_info,
    _size: usize,
    _data: *mut libc::c_void,
) -> i32 {
    let page_size = rlimits::query_page_size();
    // SAFETY: the C library passes a valid description, which points to `dlpi_phnum` headers. The
    // released pages lie wholly within a read-only segment, so they are reloaded unchanged.
    unsafe {
        let object = &*object;
        for segment in std::slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into()) {
            let address = object.dlpi_addr.wrapping_add(segment.p_vaddr);
            let start = address.next_multiple_of(page_size);
            let length = (address + segment.p_filesz).saturating_sub(start) / page_size * page_size;
            if segment.p_type == libc::PT_LOAD && segment.p_flags & libc::PF_W == 0 {
                libc::madvise(start as *mut _, length as usize, libc::MADV_DONTNEED);
            }
        }
    }
    0
}

/// Makes this process the parent of orphaned descendants.
fn become_subreaper() -> io::Result<()> {
    Ok(process::set_child_subreaper(Some(process::getpid()))?)
}

/// Sets `no_new_privs` and drops capabilities. Sandboxed runs inherit both.
fn drop_privileges() -> io::Result<()> {
    thread::set_no_new_privs(true)?;
    // Root keeps only the capabilities that override file modes, so that it can run a student's
    // file. The sandbox still restricts it.
    let mut capabilities = thread::capabilities(None)?;
    capabilities.permitted &= CapabilitySet::DAC_OVERRIDE | CapabilitySet::DAC_READ_SEARCH;
    capabilities.effective &= capabilities.permitted;
    capabilities.inheritable = CapabilitySet::empty();
    Ok(thread::set_capabilities(None, capabilities)?)
}
