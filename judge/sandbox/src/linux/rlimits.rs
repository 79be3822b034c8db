//! Sets the rlimits that each run inherits, and checks that the judge's hard limits allow them.

use crate::{MAX_THREADS, ResourceLimits, RlimitShortfall, SandboxError};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::io;

const MAX_OPEN_FILES: u64 = 256;
/// A runtime reserves far more address space than it uses.
const RESERVED_ADDRESS_BYTES: u64 = 16 << 30;

pub fn query_host_memory_bytes() -> u64 {
    let info = rustix::system::sysinfo();
    info.totalram * u64::from(info.mem_unit)
}

pub fn query_page_size() -> u64 {
    // SAFETY: takes no pointer.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as u64 }
}

/// Returns the stack limit. Its margin lets infinite recursion reach the memory limit first. It is
/// also each thread's stack size, and the kernel rejects a mapping larger than the host's memory.
fn compute_stack_bytes(limits: &ResourceLimits) -> u64 {
    (limits.memory_bytes + (8 << 20)).min(query_host_memory_bytes() / 2)
}

/// How much of one resource a job requires.
struct RlimitRequirement {
    resource: Resource,
    /// The option letter of `ulimit`.
    flag: char,
    /// The size of `ulimit`'s unit.
    unit: u64,
    /// Below this, no program can be judged fairly.
    minimum: u64,
    /// Below this, some programs could fail.
    sufficient: u64,
}

fn list_requirements(limits: &ResourceLimits) -> Vec<RlimitRequirement> {
    let (stack, threads) = (compute_stack_bytes(limits), MAX_THREADS as u64);
    let memory = limits.memory_bytes + stack;
    let address_space = memory + stack * threads + RESERVED_ADDRESS_BYTES;
    let (file_size, seconds) = (limits.scratch_bytes + 1, limits.cpu_time.as_secs() + 2);
    let mut rows = vec![
        (Resource::Stack, 's', 1024, stack, stack),
        (Resource::As, 'v', 1024, memory, address_space),
        (Resource::Data, 'd', 1024, memory, address_space),
        (Resource::Fsize, 'f', 1024, file_size, file_size),
        (Resource::Nofile, 'n', 1, 32, MAX_OPEN_FILES),
        (Resource::Cpu, 't', 1, seconds, seconds),
    ];
    // The process limit does not apply to root.
    if !rustix::process::getuid().is_root() {
        rows.push((
            Resource::Nproc,
            'u',
            1,
            threads,
            estimate_sufficient_threads(),
        ));
    }
    rows.into_iter()
        .map(
            |(resource, flag, unit, minimum, sufficient)| RlimitRequirement {
                resource,
                flag,
                unit,
                minimum,
                sufficient,
            },
        )
        .collect()
}

/// Raises the soft limits to the hard limits. `Err` is a hard limit that is too low for any run under
/// `limits`, and `Ok(Some(_))` is one that could cause a crash.
pub fn raise_soft_limits(
    limits: &ResourceLimits,
) -> Result<Option<RlimitShortfall>, RlimitShortfall> {
    let mut first_shortfall = None;
    for requirement in list_requirements(limits) {
        let Rlimit { current, maximum } = getrlimit(requirement.resource);
        if current != maximum {
            // Raising a soft limit to the hard limit cannot fail.
            _ = set_both_limits(requirement.resource, maximum);
        }
        let Some(hard_limit) = maximum.filter(|&limit| limit < requirement.sufficient) else {
            continue;
        };
        let shortfall = RlimitShortfall {
            flag: requirement.flag,
            limit: hard_limit / requirement.unit,
            required: requirement.sufficient.div_ceil(requirement.unit),
        };
        if hard_limit < requirement.minimum {
            return Err(shortfall);
        }
        first_shortfall.get_or_insert(shortfall);
    }
    Ok(first_shortfall)
}

/// Converts a failure to start a thread or process, attributing `EAGAIN` to `ulimit -u` if it is set.
pub fn classify_spawn_error(error: io::Error) -> SandboxError {
    match getrlimit(Resource::Nproc).current {
        Some(limit) if error.kind() == io::ErrorKind::WouldBlock => {
            SandboxError::RlimitTooLow(RlimitShortfall {
                flag: 'u',
                limit,
                required: estimate_sufficient_threads().max(limit + 1),
            })
        }
        _ => SandboxError::Host(error),
    }
}

/// `ulimit -u` counts all threads of the user, for which the host's thread count is an upper bound.
fn estimate_sufficient_threads() -> u64 {
    u64::from(rustix::system::sysinfo().procs) + 4 * MAX_THREADS as u64
}

/// Sets the stack limit and, if `is_sandboxed`, the file size, descriptor and core dump limits.
pub fn apply_limits(limits: &ResourceLimits, is_sandboxed: bool) -> io::Result<()> {
    let stack = Rlimit {
        current: Some(compute_stack_bytes(limits)),
        ..getrlimit(Resource::Stack)
    };
    setrlimit(Resource::Stack, stack)?;
    let sandbox_limits = [
        // One byte more, so that a file truncated by this limit is detected as too large.
        (Resource::Fsize, limits.scratch_bytes + 1),
        (Resource::Nofile, MAX_OPEN_FILES),
        // Unlike 0, exactly 1 also prevents a dump that is piped to a crash reporter.
        (Resource::Core, 1),
    ];
    for (resource, requested) in sandbox_limits.into_iter().filter(|_| is_sandboxed) {
        let hard_limit = getrlimit(resource).maximum.unwrap_or(u64::MAX);
        set_both_limits(resource, Some(requested.min(hard_limit)))?;
    }
    Ok(())
}

fn set_both_limits(resource: Resource, limit: Option<u64>) -> io::Result<()> {
    Ok(setrlimit(
        resource,
        Rlimit {
            current: limit,
            maximum: limit,
        },
    )?)
}
