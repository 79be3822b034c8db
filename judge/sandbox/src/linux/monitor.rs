//! The event loop of one run: handles its system calls, reads its output, and enforces its limits.

use super::children::{ChildWaiter, WaitEvent};
use super::launch::KillSwitch;
use super::listener::SeccompListener;
use super::policy::SyscallPolicy;
use super::process_tree::ProcessTree;
use super::sample_timer::SampleTimer;
use super::streams::{PIPE_CAPACITY, StandardStreams};
use super::syscall::{Errno, Syscall};
use super::tracer::{self, Tracer};
use super::{procfs, raw_syscalls};
use crate::stopwatch::Stopwatch;
use crate::{ExceededLimit, ResourceLimits, Termination};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::time::{Duration, Instant};

/// How often time and memory are sampled. At a few GB/s, memory overshoots by tens of megabytes.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(20);
/// The interval while [`ProcessTree::needs_frequent_samples`], and at the start of a run. Sampling
/// every run this often would take 4% of a core.
pub const SHORT_SAMPLE_INTERVAL: Duration = Duration::from_millis(5);
/// The upper bound on a sampling delay, and on the idle time inferred from one sample.
const MAX_SAMPLE_GAP: Duration = Duration::from_millis(100);
/// A run that is always runnable, but is never seen to use its CPU time, is killed after this
/// multiple of its wall time limit.
const HARD_WALL_TIME_FACTOR: u32 = 30;
/// Busy traced threads always have another event, so limits are checked after this many.
const MAX_WAIT_EVENTS_PER_POLL: usize = 64;

/// The mechanism through which the supervisor receives intercepted system calls.
pub enum Interceptor {
    Listener(SeccompListener),
    Tracer(Tracer),
    /// No filter is installed.
    None,
}

/// Enforces the limits and the system call policy of each run.
pub struct RunMonitor {
    pub limits: ResourceLimits,
    pub interceptor: Interceptor,
    pub policy: SyscallPolicy,
    pub children: ChildWaiter,
    pub kill_switch: KillSwitch,
    pub timer: SampleTimer,
    /// The pipe from the judge. It reports a hang-up when the judge exits.
    pub requests: File,
}

/// The state of a run in progress.
pub struct ActiveRun {
    pub tree: ProcessTree,
    pub streams: StandardStreams,
    pub stopwatch: Stopwatch,
    /// No sample is taken before this much time has elapsed.
    next_sample_time: Duration,
    idle_time: Duration,
    /// The wall time and the CPU time at the last full check.
    last_check_times: (Duration, Duration),
    output_bytes_since_check: usize,
}

impl ActiveRun {
    pub fn new(tree: ProcessTree, streams: StandardStreams, stopwatch: Stopwatch) -> ActiveRun {
        ActiveRun {
            tree,
            streams,
            stopwatch,
            next_sample_time: SHORT_SAMPLE_INTERVAL / 2,
            idle_time: Duration::ZERO,
            last_check_times: (Duration::ZERO, Duration::ZERO),
            output_bytes_since_check: 0,
        }
    }
}

/// The reason why [`RunMonitor::wait_for_event`] returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MonitorEvent {
    /// The root process has terminated.
    Terminated,
    LimitExceeded(ExceededLimit),
    /// The root process, which is traced for a snapshot, has stopped with this signal.
    Stopped(i32),
    /// The fork server's channel is readable.
    ServerMessage,
}

/// Which event sources are ready after a `poll`.
struct Readiness {
    judge_exited: bool,
    server_message: bool,
    child_event: bool,
    syscall: bool,
    timer: bool,
    output: bool,
}

impl RunMonitor {
    /// Monitors `run` until it terminates or exceeds a limit, or until `server_channel` is readable.
    /// Standard output is sent to `replies`.
    pub fn wait_for_event(
        &mut self,
        run: &mut ActiveRun,
        server_channel: Option<BorrowedFd<'_>>,
        replies: &mut dyn Write,
    ) -> io::Result<MonitorEvent> {
        // Output stays in its pipe until the first tick, so a fast program never wakes the supervisor.
        let mut polls_output = false;
        loop {
            let is_new_run = run.last_check_times.0.is_zero();
            let is_frequent =
                is_new_run || run.tree.needs_frequent_samples(self.limits.memory_bytes);
            self.timer.set_interval(match is_frequent {
                true => SHORT_SAMPLE_INTERVAL,
                false => SAMPLE_INTERVAL,
            })?;
            let ready = self.poll_sources(server_channel, polls_output.then_some(&run.streams))?;
            if run.stopwatch.update() {
                run.tree.exclude_paused_cpu_time();
            }
            if ready.judge_exited {
                return Err(io::ErrorKind::BrokenPipe.into());
            } else if ready.server_message {
                return Ok(MonitorEvent::ServerMessage);
            }
            if ready.child_event {
                self.drain_wait_events(&mut run.tree)?;
                if run.tree.termination.is_some() {
                    return Ok(MonitorEvent::Terminated);
                } else if let Some(signal) = run.tree.stop_signal.take() {
                    return Ok(MonitorEvent::Stopped(signal));
                }
            }
            if ready.syscall {
                self.handle_notification(&mut run.tree, |_| None)?;
            }
            if ready.output {
                run.output_bytes_since_check += run
                    .streams
                    .forward_output(self.limits.output_bytes, replies)?;
            }
            if run.streams.stdout_bytes > self.limits.output_bytes {
                return Ok(MonitorEvent::LimitExceeded(ExceededLimit::Output));
            }
            if ready.timer {
                polls_output = true;
                self.timer.consume_ticks()?;
                if let Some(limit) = self.check_limits(run)? {
                    return Ok(MonitorEvent::LimitExceeded(limit));
                }
            }
        }
    }

    pub fn is_sandboxed(&self) -> bool {
        !matches!(self.interceptor, Interceptor::None)
    }

    pub fn listener_fd(&self) -> Option<BorrowedFd<'_>> {
        match &self.interceptor {
            Interceptor::Listener(listener) => Some(listener.poll_fd()),
            _ => None,
        }
    }

    /// Blocks until an event source is ready.
    fn poll_sources(
        &self,
        server_channel: Option<BorrowedFd<'_>>,
        streams: Option<&StandardStreams>,
    ) -> io::Result<Readiness> {
        let [stdout, stderr] = streams.map_or([None; 2], StandardStreams::poll_fds);
        let sources = [
            Some(self.requests.as_fd()),
            server_channel,
            Some(self.children.poll_fd()),
            self.listener_fd(),
            Some(self.timer.poll_fd()),
            stdout,
            stderr,
        ];
        let mut fds: Vec<_> = sources.into_iter().flatten().map(poll_for_input).collect();
        // A request may be pending in this pipe, so only a hang-up is polled.
        fds[0] = PollFd::new(&self.requests, PollFlags::empty());
        rustix::io::retry_on_intr(|| poll(&mut fds, None))?;
        let mut results = fds.iter().map(|fd| !fd.revents().is_empty());
        let [
            judge_exited,
            server_message,
            child_event,
            syscall,
            timer,
            stdout,
            stderr,
        ] = sources.map(|source| source.is_some() && results.next() == Some(true));
        Ok(Readiness {
            judge_exited,
            server_message,
            child_event,
            syscall,
            timer,
            output: stdout || stderr,
        })
    }

    /// Responds to one call that is pending on the seccomp listener: with the error that `preempt`
    /// returns for it, or else as the policy decides.
    pub fn handle_notification(
        &mut self,
        tree: &mut ProcessTree,
        preempt: impl FnOnce(&Syscall) -> Option<Errno>,
    ) -> io::Result<()> {
        let Interceptor::Listener(listener) = &mut self.interceptor else {
            return Ok(());
        };
        listener.handle_notification(|syscall| {
            if let Some(error) = preempt(&syscall) {
                return Err(error);
            }
            let had_created_task = tree.has_created_task();
            let response = self.policy.decide(syscall, tree);
            // Most runs create no thread or child, and do not need the kill switch.
            if tree.has_created_task() && !had_created_task {
                self.kill_switch.set_target(tree.group())?;
            }
            response
        })
    }

    fn drain_wait_events(&mut self, tree: &mut ProcessTree) -> io::Result<()> {
        self.children.consume_signal();
        for _ in 0..MAX_WAIT_EVENTS_PER_POLL {
            match self.children.try_wait()? {
                Some(event) => self.handle_wait_event(event, tree)?,
                None => return Ok(()),
            }
            if tree.termination.is_some() {
                return Ok(());
            }
        }
        self.children.raise_signal()
    }

    fn handle_wait_event(&mut self, event: WaitEvent, tree: &mut ProcessTree) -> io::Result<()> {
        match (event, &mut self.interceptor) {
            (WaitEvent::Stopped { id, status }, Interceptor::Tracer(tracer)) => {
                if tracer::is_exec_event(status) && !self.policy.allows_mapped_files(id) {
                    return raw_syscalls::kill(id);
                }
                tracer.handle_stop(id, status, |syscall| self.policy.decide(syscall, tree))?;
            }
            (WaitEvent::Stopped { status, .. }, _) => {
                tree.stop_signal = Some(libc::WSTOPSIG(status))
            }
            (
                WaitEvent::Terminated {
                    id,
                    termination,
                    usage,
                },
                interceptor,
            ) => {
                if let Interceptor::Tracer(tracer) = interceptor {
                    tracer.remove_thread(id);
                }
                let is_server = self
                    .policy
                    .fork_server_pid
                    .take_if(|pid| *pid == id)
                    .is_some();
                if !is_server || id == tree.group() {
                    tree.record_termination(id, termination, usage);
                }
            }
        }
        Ok(())
    }

    /// Kills and reaps every remaining process of `tree`. Returns the root's termination.
    pub fn kill_and_reap(&mut self, tree: &mut ProcessTree) -> io::Result<Termination> {
        let root = tree.group();
        if tree.termination.is_none() || tree.may_have_children() {
            raw_syscalls::kill(-root)?;
            // The supervisor adopts orphans, so the group is empty once it has no child in it.
            while let Some(event) = self.children.wait_for_group(root)? {
                self.handle_wait_event(event, tree)?;
            }
        }
        // Without the sandbox, the root can leave its process group.
        while tree.termination.is_none() {
            raw_syscalls::kill(root)?;
            let event = self.children.wait_for_process(root)?;
            self.handle_wait_event(event.ok_or(io::ErrorKind::NotFound)?, tree)?;
        }
        match &mut self.interceptor {
            Interceptor::Listener(listener) => listener.reset(),
            Interceptor::Tracer(tracer) => tracer.reset(),
            Interceptor::None => {}
        }
        Ok(tree.termination.ok_or(io::ErrorKind::NotFound)?)
    }

    /// Samples `run` if a sample is due, and returns the limit that it exceeds.
    fn check_limits(&mut self, run: &mut ActiveRun) -> io::Result<Option<ExceededLimit>> {
        let (limits, elapsed) = (self.limits, run.stopwatch.elapsed());
        if elapsed < run.next_sample_time {
            return Ok(None);
        }
        // Idle time and the scratch directories are checked only at the longer interval.
        let is_full_check =
            elapsed - run.last_check_times.0 > SAMPLE_INTERVAL - SHORT_SAMPLE_INTERVAL / 2;
        let sample_start = Instant::now();
        run.tree.sample_usage(limits.memory_bytes, is_full_check);
        // Sampling many processes is slow, and their system calls must be handled in between.
        run.next_sample_time = elapsed + (sample_start.elapsed() * 2).min(MAX_SAMPLE_GAP);
        if is_full_check {
            self.update_idle_time(run, elapsed)?;
        }
        let usage = run.tree.compute_usage();
        let memory_bytes = usage
            .peak_memory_bytes
            .max(run.tree.estimate_max_shared_bytes());
        Ok(if memory_bytes > limits.memory_bytes {
            Some(ExceededLimit::Memory)
        } else if usage.cpu_time > limits.cpu_time {
            Some(ExceededLimit::CpuTime)
        } else if usage.cpu_time + run.idle_time > limits.wall_time() {
            Some(ExceededLimit::IdleTime)
        } else if elapsed > limits.wall_time() * HARD_WALL_TIME_FACTOR {
            Some(ExceededLimit::WallTime)
        } else if is_full_check && self.is_sandboxed() && self.exceeds_scratch_limits(&run.tree)? {
            Some(ExceededLimit::Scratch)
        } else {
            None
        })
    }

    fn exceeds_scratch_limits(&mut self, tree: &ProcessTree) -> io::Result<bool> {
        self.policy.scratch.sample_disk_usage(tree.group())?;
        let unnamed_bytes = procfs::sum_unnamed_bytes(tree.live_threads());
        self.policy
            .scratch
            .exceeds_limits(&self.limits, unnamed_bytes)
    }

    /// Counts the time since the last full check as idle, unless the run is waiting for a core, for
    /// the supervisor or on a full pipe. The program causes none of these delays.
    fn update_idle_time(&self, run: &mut ActiveRun, elapsed: Duration) -> io::Result<()> {
        let cpu_time = run.tree.compute_usage().cpu_time;
        let (last_elapsed, last_cpu_time) =
            std::mem::replace(&mut run.last_check_times, (elapsed, cpu_time));
        let was_pipe_full = std::mem::take(&mut run.output_bytes_since_check) >= PIPE_CAPACITY / 2;
        if was_pipe_full || run.tree.is_runnable() {
            return Ok(());
        }
        let mut listener = self.listener_fd().map(poll_for_input);
        if poll(listener.as_mut_slice(), Some(&Timespec::default()))? == 0 {
            // One sample is weak evidence about a long gap.
            let gap = (elapsed - last_elapsed).min(MAX_SAMPLE_GAP);
            run.idle_time += gap.saturating_sub(cpu_time.saturating_sub(last_cpu_time));
        }
        Ok(())
    }
}

fn poll_for_input(fd: BorrowedFd<'_>) -> PollFd<'_> {
    PollFd::from_borrowed_fd(fd, PollFlags::IN)
}
