//! Tests each sandbox protection with a real run. The judge runs its own executable as the probe
//! program, so that no compiler is required.

mod probes;

pub use probes::{Probe, run_probe};

use judge_core::error::{ErrorContext, Result};
use judge_core::verdict::{RunContext, Verdict, check_termination};
use probes::{ProbeTargets, has_succeeded};
use sandbox::{Job, ResourceLimits, RunInput, RunOutcome, Sandbox, SandboxError};
use std::ffi::OsString;
use std::time::Duration;

/// Limits that the resource probes exceed quickly.
const LOW_LIMITS: ResourceLimits = ResourceLimits {
    cpu_time: Duration::from_millis(100),
    memory_bytes: 32 << 20,
    output_bytes: 1 << 20,
    scratch_bytes: 1 << 20,
    scratch_files: 100,
};

/// The outcome of one check. `Err` holds the reason why it failed.
pub type CheckOutcome = std::result::Result<(), String>;

/// Checks that the judge's hard rlimits allow the largest job, which is a build.
pub fn check_rlimits(sandbox: Sandbox) -> Result<CheckOutcome> {
    let limits = ResourceLimits {
        cpu_time: Duration::from_secs(120),
        memory_bytes: 2 << 30,
        scratch_bytes: 256 << 20,
        ..LOW_LIMITS
    };
    // An rlimit that could only cause a crash is reported only when a program fails.
    let job = Job::new(
        ["/bin/sh", "-c", "exit 1"].map(OsString::from).into(),
        limits,
    );
    match sandbox.start(&job)?.run(&RunInput::default()) {
        Err(SandboxError::RlimitTooLow(shortfall)) => Ok(Err(shortfall.to_string())),
        run => Ok(run.map(|_| Ok(()))?),
    }
}

/// Runs `probe` under `sandbox`, and checks that it is denied or stopped.
pub fn check_protection(sandbox: Sandbox, probe: Probe) -> Result<CheckOutcome> {
    let targets =
        ProbeTargets::new().or_host_error("create probe targets in", &std::env::temp_dir())?;
    let executable = std::env::current_exe().or_host_error("find", "the judge".as_ref())?;
    let command = vec![
        executable.clone().into(),
        "probe".into(),
        probe.name().into(),
        targets.format_argument(probe),
    ];
    let job = Job {
        readable_paths: vec![executable.into()],
        ..Job::new(command, select_limits(probe))
    };
    let run = run_once(sandbox, &job)?;

    if let Some(expected) = probe.expected_verdict() {
        let verdict = check_termination(&RunContext::from_limits(job.limits), &run)
            .map_or(Verdict::Ac, |(verdict, _)| verdict);
        return Ok(match verdict == expected {
            true => Ok(()),
            false => Err(format!("the verdict is {verdict}, expected {expected}")),
        });
    }
    Ok(if has_succeeded(probe, &run) {
        Err("the attempt succeeded".to_owned())
    } else if !has_succeeded(probe, &run_once(Sandbox::Disabled, &job)?) {
        Err("the attempt also fails without the sandbox, so the test is inconclusive".to_owned())
    } else {
        Ok(())
    })
}

/// Returns limits under which `probe` cannot be stopped for a resource that it does not test.
fn select_limits(probe: Probe) -> ResourceLimits {
    let mut limits = LOW_LIMITS;
    if probe.expected_verdict() != Some(Verdict::Tle) {
        limits.cpu_time = Duration::from_secs(60);
    }
    if probe.expected_verdict().is_none() {
        limits.memory_bytes = 1 << 30;
    }
    limits
}

fn run_once(sandbox: Sandbox, job: &Job) -> Result<RunOutcome> {
    Ok(sandbox.start(job)?.run(&RunInput::default())?)
}
