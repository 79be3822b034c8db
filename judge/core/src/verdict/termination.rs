//! Derives a verdict from the way a run ended: an exceeded limit, a signal or an exit code.

use super::{CaseOutcome, Verdict};
use crate::text::{
    Message, decode_as, detect_encoding, format_mebibytes, format_milliseconds, message,
    sanitize_lines,
};
use sandbox::{ExceededLimit, MAX_PROCESSES, MAX_THREADS, ResourceLimits, RunOutcome, Termination};
use std::borrow::Cow;
use std::time::Duration;

const MAX_STDERR_LINES: usize = 8;

/// What is needed to interpret the runs of one program.
pub struct RunContext<'a> {
    pub limits: ResourceLimits,
    /// Text that the program's runtime writes to stderr when it runs out of memory.
    pub out_of_memory_markers: &'a [String],
    /// Removes the grader's paths from the program's output.
    pub redact: Box<dyn Fn(&str) -> String + 'a>,
}

impl RunContext<'_> {
    pub fn from_limits(limits: ResourceLimits) -> Self {
        RunContext {
            limits,
            out_of_memory_markers: &[],
            redact: Box::new(str::to_owned),
        }
    }
}

impl CaseOutcome {
    /// Records the resource usage of `run`. For a failed case, also records the end of stderr.
    pub fn record_run_details(&mut self, context: &RunContext<'_>, run: &RunOutcome) {
        self.wall_ms = Some(to_milliseconds(run.wall_time));
        self.setup_ms = run.setup_time.map(to_milliseconds);
        self.cpu_ms = run.usage.map(|usage| to_milliseconds(usage.cpu_time));
        self.memory_kib = run.usage.map(|usage| usage.peak_memory_bytes >> 10);
        if self.verdict == Verdict::Ac {
            return;
        }
        let details = self.details_mut();
        details.stderr = extract_stderr_tail(&(context.redact)(&decode_stderr_tail(run)));
        if run.hit_task_limit {
            details.hints.push(message!(
                "hint-task-limit",
                processes = MAX_PROCESSES,
                threads = MAX_THREADS
            ));
        }
    }
}

/// Returns the verdict and message of a `run` that exceeded a limit or crashed, or `None` if it
/// exited with code 0 within its limits.
pub fn check_termination(context: &RunContext<'_>, run: &RunOutcome) -> Option<(Verdict, Message)> {
    let limits = &context.limits;
    let usage = run.usage.unwrap_or_default();
    let format_time = |duration| format_milliseconds(to_milliseconds(duration));
    let format_size = |bytes: u64| format_mebibytes(bytes >> 10);
    let (time_limit, memory_limit) = (
        format_time(limits.cpu_time),
        format_size(limits.memory_bytes),
    );

    Some(match run.exceeded_limit {
        Some(ExceededLimit::Output) => (
            Verdict::Ole,
            message!("verdict-output", size = format_size(limits.output_bytes)),
        ),
        Some(ExceededLimit::Scratch) => {
            let (bytes, files) = (format_size(limits.scratch_bytes), limits.scratch_files);
            (
                Verdict::Ole,
                message!("verdict-scratch", bytes = bytes, files = files),
            )
        }
        _ if usage.peak_memory_bytes > limits.memory_bytes => {
            let used = format_size(usage.peak_memory_bytes);
            (
                Verdict::Mle,
                message!("verdict-memory", used = used, limit = memory_limit),
            )
        }
        Some(ExceededLimit::Memory) => (
            Verdict::Mle,
            message!("verdict-shared-memory", limit = memory_limit),
        ),
        Some(ExceededLimit::IdleTime) => {
            let (wall, cpu) = (format_time(run.wall_time), format_time(usage.cpu_time));
            (
                Verdict::Tle,
                message!("verdict-idle-timeout", wall = wall, cpu = cpu),
            )
        }
        Some(ExceededLimit::WallTime) => (
            Verdict::Tle,
            message!(
                "verdict-wall-time",
                wall = format_time(run.wall_time),
                limit = time_limit
            ),
        ),
        _ if run.exceeded_limit == Some(ExceededLimit::CpuTime)
            || usage.cpu_time > limits.cpu_time =>
        {
            (
                Verdict::Tle,
                message!("verdict-cpu-time", limit = time_limit),
            )
        }
        _ if run.termination == Termination::Exited(0) => return None,
        _ if has_out_of_memory_marker(context, run) => (
            Verdict::Mle,
            message!("verdict-runtime-memory", limit = memory_limit),
        ),
        _ => (Verdict::Re, describe_exit_status(run.termination)),
    })
}

fn decode_stderr_tail(run: &RunOutcome) -> Cow<'_, str> {
    let (head, tail) = (run.stderr.head(), run.stderr.tail());
    // Truncation may split a character, so detect the encoding after the first ASCII byte.
    let sample = match head == tail {
        true => tail,
        false => tail.splitn(2, u8::is_ascii).nth(1).unwrap_or(&[]),
    };
    decode_as(tail, detect_encoding([sample]))
}

fn has_out_of_memory_marker(context: &RunContext<'_>, run: &RunOutcome) -> bool {
    let excerpts = [run.stderr.head(), run.stderr.tail()].map(String::from_utf8_lossy);
    context
        .out_of_memory_markers
        .iter()
        .any(|marker| excerpts.iter().any(|excerpt| excerpt.contains(marker)))
}

fn describe_exit_status(termination: Termination) -> Message {
    match termination {
        Termination::Exited(code) => message!("verdict-exit-code", code = code),
        Termination::Signalled(signal) => message!("verdict-signal", signal = signal),
    }
}

/// Returns the last lines of `stderr`. Java and Node.js print the error above a long stack trace,
/// so only the first three frames of a trace are kept.
fn extract_stderr_tail(stderr: &str) -> Vec<String> {
    let mut consecutive_frames = 0;
    let mut lines = sanitize_lines(stderr);
    lines.retain(|line| {
        consecutive_frames = if line.starts_with("    at ") {
            consecutive_frames + 1
        } else {
            0
        };
        consecutive_frames <= 3
    });
    lines.split_off(lines.len().saturating_sub(MAX_STDERR_LINES))
}

fn to_milliseconds(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1000.0
}
