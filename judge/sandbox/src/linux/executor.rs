//! Executes the runs of one job, each by a direct launch or through a fork server.

use super::children::WaitEvent;
use super::fork_server::{self, ForkServerChannel};
use super::launch::Launcher;
use super::monitor::{ActiveRun, Interceptor, MonitorEvent, RunMonitor};
use super::process_tree::ProcessTree;
use super::raw_syscalls;
use super::streams::{PIPE_CAPACITY, StandardStreams};
use crate::stopwatch::Stopwatch;
use crate::{
    ExceededLimit, ForkServer, Job, RlimitShortfall, RunOutcome, SandboxError, Termination,
};
use std::ffi::OsString;
use std::io::{self, Write};
use std::os::fd::{AsFd, OwnedFd};

/// The state with which the supervisor runs one job.
pub struct JobExecutor {
    pub job: Job,
    pub launcher: Launcher,
    pub monitor: RunMonitor,
    /// A hard rlimit of the judge that could make a correct program crash.
    pub rlimit_shortfall: Option<RlimitShortfall>,
    pub python_server: Option<PythonServer>,
    #[cfg(target_arch = "x86_64")]
    pub snapshot_state: super::snapshot::SnapshotState,
}

/// A running Python fork server.
pub struct PythonServer {
    pid: i32,
    channel: ForkServerChannel,
    /// How much more memory a direct launch uses than a forked child, which maps the interpreter's
    /// code only on demand.
    memory_offset_bytes: u64,
}

impl JobExecutor {
    /// Runs the job once with `stdin` and the additional `arguments`. Standard output is sent to
    /// `replies` instead of being returned.
    pub fn run(
        &mut self,
        stdin: &[u8],
        arguments: &[OsString],
        replies: &mut dyn Write,
    ) -> Result<RunOutcome, SandboxError> {
        // A snapshot has already received its arguments.
        #[cfg(target_arch = "x86_64")]
        if arguments.is_empty()
            && let Some(outcome) = self.run_from_snapshot(stdin, replies)?
        {
            return Ok(outcome);
        }
        let request = self
            .python_server
            .as_ref()
            .and_then(|_| fork_server::encode_request(arguments));
        let forked_run = request
            .map(|request| self.fork_python(stdin, &request))
            .transpose()?;
        let run = match forked_run.flatten() {
            Some(run) => run,
            None => self.launch(&[&self.job.command, arguments].concat(), stdin, &[])?,
        };
        let outcome = self.finish_run(run, replies)?;
        #[cfg(target_arch = "x86_64")]
        self.consider_snapshot(&outcome);
        let has_crashed =
            outcome.exceeded_limit.is_none() && outcome.termination != Termination::Exited(0);
        match self.rlimit_shortfall {
            Some(shortfall) if has_crashed => Err(SandboxError::RlimitTooLow(shortfall)),
            _ => Ok(outcome),
        }
    }

    /// Empties the scratch directory.
    pub fn clear_directory(&mut self) -> io::Result<()> {
        // A snapshot would keep the removed working directory.
        #[cfg(target_arch = "x86_64")]
        self.discard_snapshot();
        self.monitor.policy.scratch.clear()
    }

    /// Starts `command`, which gets `extra_descriptors` after its standard streams.
    fn launch(
        &mut self,
        command: &[OsString],
        stdin: &[u8],
        extra_descriptors: &[OwnedFd],
    ) -> Result<ActiveRun, SandboxError> {
        let (streams, stdio) = StandardStreams::new(stdin)?;
        let descriptors: Vec<_> = stdio
            .iter()
            .chain(extra_descriptors)
            .map(AsFd::as_fd)
            .collect();
        let stopwatch = Stopwatch::start();
        let pid = self.launcher.launch(command, &descriptors, &|| Ok(()))?;
        let mut tree = self.track_process(pid, 0)?;
        if let Interceptor::Tracer(tracer) = &mut self.monitor.interceptor {
            match self.monitor.children.wait_for_process(pid)? {
                Some(WaitEvent::Stopped { .. }) if self.monitor.policy.allows_mapped_files(pid) => {
                    tracer.attach(pid)?
                }
                Some(WaitEvent::Terminated {
                    id,
                    termination,
                    usage,
                }) => tree.record_termination(id, termination, usage),
                _ => {
                    self.monitor.kill_and_reap(&mut tree)?;
                    return Err(SandboxError::Launch(io::Error::from_raw_os_error(
                        libc::EACCES,
                    )));
                }
            }
        }
        Ok(ActiveRun::new(tree, streams, stopwatch))
    }

    /// Returns the tree of a new run whose root process is `pid`.
    fn track_process(&mut self, pid: i32, memory_offset_bytes: u64) -> io::Result<ProcessTree> {
        let is_sandboxed = self.monitor.is_sandboxed();
        if !is_sandboxed {
            // The supervisor is not notified when such a run creates a child or a file.
            self.monitor.kill_switch.set_target(pid)?;
            self.monitor.policy.scratch.is_dirty = true;
        }
        Ok(ProcessTree::new(pid, is_sandboxed, memory_offset_bytes))
    }

    /// Monitors `run` until it ends, kills its remaining processes, and returns its outcome.
    pub fn finish_run(
        &mut self,
        mut run: ActiveRun,
        replies: &mut dyn Write,
    ) -> Result<RunOutcome, SandboxError> {
        let (monitor, limits) = (&mut self.monitor, &self.job.limits);
        let event = match run.tree.termination {
            Some(_) => Ok(MonitorEvent::Terminated),
            None => monitor.wait_for_event(&mut run, None, replies),
        };
        let may_have_lost_response = matches!(
            &monitor.interceptor,
            Interceptor::Listener(listener) if listener.may_have_lost_response
        );
        let termination = monitor.kill_and_reap(&mut run.tree);
        let (event, termination) = (event?, termination?);
        if let (Termination::Signalled(_), Some(server)) = (termination, &self.python_server) {
            server.channel.discard_pending_request();
        }

        while run.streams.forward_output(limits.output_bytes, replies)? >= PIPE_CAPACITY {}
        let is_sandboxed = monitor.is_sandboxed();
        let scratch = &mut monitor.policy.scratch;
        let exceeds_scratch = is_sandboxed && scratch.exceeds_limits(limits, 0)?;
        let exceeded_limit = match event {
            MonitorEvent::LimitExceeded(limit) => Some(limit),
            _ if run.streams.stdout_bytes > limits.output_bytes => Some(ExceededLimit::Output),
            _ if run.tree.estimate_max_shared_bytes() > limits.memory_bytes => {
                Some(ExceededLimit::Memory)
            }
            _ => exceeds_scratch.then_some(ExceededLimit::Scratch),
        };
        let used_scratch = scratch.is_dirty;
        if used_scratch && !exceeds_scratch && exceeded_limit != Some(ExceededLimit::Scratch) {
            let has_crashed = exceeded_limit.is_none() && termination != Termination::Exited(0);
            scratch.check_free_space(limits, has_crashed)?;
        }
        Ok(RunOutcome {
            termination,
            exceeded_limit,
            wall_time: run.stopwatch.elapsed(),
            usage: Some(run.tree.compute_usage()),
            setup_time: None,
            stdout: Vec::new(),
            output_files: Vec::new(),
            stderr: run.streams.stderr_excerpt,
            hit_task_limit: run.tree.hit_task_limit,
            used_scratch,
            may_have_lost_response,
            denied_accesses: monitor.policy.denials.take(),
        })
    }

    /// Starts the Python fork server, if the job allows one and it works.
    pub fn start_python_server(&mut self) -> Result<(), SandboxError> {
        if self.job.fork_server != Some(ForkServer::Python) {
            return Ok(());
        }
        let Some(command) = fork_server::build_server_command(&self.job.command) else {
            return Ok(());
        };
        let (channel, server_descriptors) = ForkServerChannel::new()?;
        let mut startup = self.launch(&command, b"", &server_descriptors)?;
        let pid = startup.tree.group();
        self.monitor.policy.fork_server_pid = Some(pid);
        self.python_server = Some(PythonServer {
            pid,
            channel,
            memory_offset_bytes: 0,
        });
        if let Some(direct_launch_bytes) = self.wait_for_server_message(&mut startup)?
            && let Some(idle_run) = self.fork_python(b"", fork_server::IDLE_REQUEST)?
            && let Some(usage) = self.finish_run(idle_run, &mut io::sink())?.usage
            && let Some(server) = &mut self.python_server
        {
            server.memory_offset_bytes =
                direct_launch_bytes.saturating_sub(usage.peak_memory_bytes);
        }
        Ok(())
    }

    /// Starts a run in a child of the Python fork server. Returns `None` if no server is running.
    fn fork_python(&mut self, stdin: &[u8], request: &[u8]) -> io::Result<Option<ActiveRun>> {
        if self.monitor.policy.fork_server_pid.is_none() {
            self.python_server = None;
        }
        let Some(server) = &self.python_server else {
            return Ok(None);
        };
        let (streams, stdio) = StandardStreams::new(stdin)?;
        let stopwatch = Stopwatch::start();
        let mut forking =
            ActiveRun::new(ProcessTree::for_fork_server(server.pid), streams, stopwatch);
        // If the server has died, the wait below reports it.
        _ = server.channel.request_fork();
        let child_pid = self
            .wait_for_server_message(&mut forking)?
            .map(|pid| pid as i32);
        let (Some(child_pid), Some(server)) = (child_pid, &self.python_server) else {
            return Ok(None);
        };
        if raw_syscalls::create_process_group(child_pid).is_err() {
            // Under gVisor the server remains the parent, so the supervisor cannot manage the child.
            self.python_server = None;
            return self.monitor.kill_and_reap(&mut forking.tree).map(|_| None);
        }
        self.monitor.kill_switch.set_target(child_pid)?;
        server.channel.send_request(request, &stdio)?;
        let tree = self.track_process(child_pid, server.memory_offset_bytes)?;
        Ok(Some(ActiveRun::new(tree, forking.streams, stopwatch)))
    }

    /// Returns the server's next message. If the server terminates or exceeds a limit first, it is
    /// discarded and the result is `None`.
    fn wait_for_server_message(&mut self, run: &mut ActiveRun) -> io::Result<Option<u64>> {
        let Some(PythonServer { channel, .. }) = &self.python_server else {
            return Ok(None);
        };
        let event = self
            .monitor
            .wait_for_event(run, Some(channel.poll_fd()), &mut io::sink())?;
        if event == MonitorEvent::ServerMessage {
            return channel.receive_message().map(Some);
        }
        self.python_server = None;
        self.monitor.kill_and_reap(&mut run.tree).map(|_| None)
    }

    /// Kills the fork server, if one is running.
    pub fn stop_fork_server(&mut self) {
        if let Some(pid) = self.monitor.policy.fork_server_pid {
            // This fails only if the server has already been reaped.
            _ = self
                .monitor
                .kill_and_reap(&mut ProcessTree::for_fork_server(pid));
            self.monitor.policy.fork_server_pid = None;
        }
    }
}

impl Drop for JobExecutor {
    fn drop(&mut self) {
        self.stop_fork_server();
    }
}
