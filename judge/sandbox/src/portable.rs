//! The runner for platforms other than Linux. It limits only wall time and output.
//!
//! Standard streams are files rather than pipes, so that a child process that keeps one open cannot
//! block the judge.

use crate::job::retry_while_busy;
use crate::staging::DirectoryRunner;
use crate::stopwatch::Stopwatch;
use crate::{
    BackendFailure, ExceededLimit, Job, JobRunner, RunInput, RunOutcome, Sandbox, SandboxError,
    StreamExcerpt,
};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;
use wait_timeout::ChildExt;

const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// Runs one job with `std::process`, without access restrictions.
pub struct PortableRunner {
    job: Job,
    scratch_root: PathBuf,
}

/// Does nothing, because only the Linux runner has a supervisor process.
pub fn run_supervisor_if_requested() {}

/// Does nothing, for the same reason.
pub fn prestart_supervisor() {}

/// Always fails, because every sandbox backend requires Linux.
pub fn detect_backend(_max_abi: Option<u8>) -> Result<Sandbox, SandboxError> {
    Err(SandboxError::Unsupported(vec![BackendFailure::NotLinux]))
}

/// Creates the runner of `job`. Fails unless `sandbox` is disabled.
pub fn start(
    job: &Job,
    scratch_root: &Path,
    sandbox: Sandbox,
) -> Result<PortableRunner, SandboxError> {
    if sandbox != Sandbox::Disabled {
        detect_backend(None)?;
    }
    group::kill_all_on_interrupt()?;
    Ok(PortableRunner {
        job: job.clone(),
        scratch_root: scratch_root.to_owned(),
    })
}

impl PortableRunner {
    fn spawn(&self, input: &RunInput, stdout: &File, stderr: &File) -> io::Result<Child> {
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(&input.text)?;
        stdin.rewind()?;
        let (program, arguments) = self
            .job
            .command
            .split_first()
            .ok_or(io::ErrorKind::NotFound)?;
        let mut command = Command::new(program);
        command
            .args(arguments)
            .args(&input.arguments)
            .env_clear()
            .envs(self.job.build_environment(&self.scratch_root))
            .current_dir(self.scratch_root.join(&self.job.files.working_directory));
        command
            .stdin(stdin)
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?);
        group::spawn(&mut command)
    }

    /// Waits until `child` exits or exceeds a limit, and returns that limit.
    fn wait_within_limits(
        &self,
        child: &mut Child,
        stdout: &File,
        stderr: &mut StderrCapture,
        stopwatch: &mut Stopwatch,
    ) -> io::Result<Option<ExceededLimit>> {
        loop {
            let has_exited = child.wait_timeout(POLL_INTERVAL)?.is_some();
            stopwatch.update();
            if stdout.metadata()?.len() > self.job.limits.output_bytes {
                return Ok(Some(ExceededLimit::Output));
            } else if has_exited {
                return Ok(None);
            } else if stopwatch.elapsed() > self.job.limits.cpu_time {
                return Ok(Some(ExceededLimit::WallTime));
            } else if stderr.file.metadata()?.len() > self.job.limits.output_bytes {
                stderr.drain_to_excerpt()?;
            }
        }
    }
}

impl JobRunner for PortableRunner {
    fn run_batch(&mut self, inputs: &[RunInput]) -> Result<Vec<RunOutcome>, SandboxError> {
        let input = inputs.first().cloned().unwrap_or_default();
        let mut stdout_file = create_stream_file()?;
        let mut stderr = StderrCapture {
            file: create_stream_file()?,
            excerpt: StreamExcerpt::default(),
        };

        let mut stopwatch = Stopwatch::start();
        let spawn = || {
            self.spawn(&input, &stdout_file, &stderr.file)
                .map_err(SandboxError::Launch)
        };
        let mut child = retry_while_busy(spawn)?;
        let exceeded_limit =
            self.wait_within_limits(&mut child, &stdout_file, &mut stderr, &mut stopwatch);
        let wall_time = stopwatch.elapsed();
        group::kill(&mut child);
        let termination = child.wait()?.into();

        let mut stdout = Vec::new();
        stdout_file.rewind()?;
        stdout_file
            .take(self.job.limits.output_bytes)
            .read_to_end(&mut stdout)?;
        stderr.drain_to_excerpt()?;

        Ok(vec![RunOutcome {
            termination,
            exceeded_limit: exceeded_limit?,
            wall_time,
            usage: None,
            stdout,
            output_files: Vec::new(),
            stderr: stderr.excerpt,
            hit_task_limit: false,
            setup_time: None,
            used_scratch: true,
            may_have_lost_response: false,
            denied_accesses: Vec::new(),
        }])
    }
}

impl DirectoryRunner for PortableRunner {
    fn clear_directory(&mut self) -> Result<(), SandboxError> {
        if self.job.persistent_directory.is_none() {
            for entry in std::fs::read_dir(&self.scratch_root)? {
                let path = entry?.path();
                std::fs::remove_file(&path).or_else(|_| std::fs::remove_dir_all(&path))?;
            }
        }
        Ok(())
    }
}

fn create_stream_file() -> io::Result<File> {
    Ok(tempfile::Builder::new()
        .append(true)
        .tempfile()?
        .into_file())
}

struct StderrCapture {
    file: File,
    excerpt: StreamExcerpt,
}

impl StderrCapture {
    /// Moves both ends of the file to the excerpt and truncates it, so that it cannot fill the disk.
    fn drain_to_excerpt(&mut self) -> io::Result<()> {
        let part_bytes = StreamExcerpt::PART_BYTES as u64;
        let tail_start = self
            .file
            .metadata()?
            .len()
            .saturating_sub(part_bytes)
            .max(part_bytes);
        for start in [0, tail_start] {
            let mut bytes = Vec::new();
            self.file.seek(SeekFrom::Start(start))?;
            (&self.file).take(part_bytes).read_to_end(&mut bytes)?;
            self.excerpt.push(&bytes);
        }
        self.file.set_len(0)
    }
}

#[cfg(unix)]
mod group {
    use rustix::process::{Pid, Signal, kill_process_group};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};
    use std::sync::{Mutex, MutexGuard, PoisonError};

    fn lock_running_groups() -> MutexGuard<'static, Vec<Pid>> {
        static RUNNING: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
        RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Ctrl-C does not reach a program in its own process group, so the judge kills each group.
    pub fn kill_all_on_interrupt() -> io::Result<()> {
        static IS_INSTALLED: Mutex<bool> = Mutex::new(false);
        let mut is_installed = IS_INSTALLED.lock().unwrap_or_else(PoisonError::into_inner);
        if !std::mem::replace(&mut *is_installed, true) {
            let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP])?;
            std::thread::Builder::new().spawn(move || {
                let signal = signals.forever().next().unwrap_or(SIGTERM);
                // The lock is never released: no run may start, or report this kill as its outcome.
                let groups = lock_running_groups();
                groups
                    .iter()
                    .for_each(|&group| _ = kill_process_group(group, Signal::KILL));
                signal_hook::low_level::emulate_default_handler(signal)
            })?;
        }
        Ok(())
    }

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        let mut groups = lock_running_groups();
        let child = command.process_group(0).spawn()?;
        groups.push(Pid::from_child(&child));
        Ok(child)
    }

    pub fn kill(child: &mut Child) {
        let group = Pid::from_child(child);
        lock_running_groups().retain(|&other| other != group);
        // Both fail if no process remains. The second covers a program that left its group.
        _ = kill_process_group(group, Signal::KILL);
        _ = child.kill();
    }
}

#[cfg(not(unix))]
mod group {
    use std::io;
    use std::process::{Child, Command};

    pub fn kill_all_on_interrupt() -> io::Result<()> {
        Ok(())
    }

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }

    pub fn kill(child: &mut Child) {
        _ = child.kill();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::{DataFile, InputFile, JobFiles, ResourceLimits, Termination, staging};

    fn create_shell_job(script: &str) -> Job {
        let limits = ResourceLimits {
            cpu_time: Duration::from_millis(500),
            memory_bytes: 64 << 20,
            output_bytes: 100,
            scratch_bytes: 1 << 20,
            scratch_files: 10,
        };
        Job::new(["/bin/sh", "-c", script].map(Into::into).into(), limits)
    }

    fn run_twice(job: &Job, input_files: &[InputFile]) -> [RunOutcome; 2] {
        let mut runner =
            staging::start(job, |job, root| start(job, root, Sandbox::Disabled)).unwrap();
        let input = RunInput {
            text: b"in".into(),
            arguments: vec!["word".into()],
            files: input_files.to_vec(),
        };
        [(); 2].map(|()| runner.run(&input).unwrap())
    }

    #[test]
    fn reports_output_termination_and_exceeded_limits() {
        for run in run_twice(
            &create_shell_job("cat; ls; echo $0; touch left; exit 4"),
            &[],
        ) {
            assert_eq!(
                (run.stdout, run.termination),
                (b"inword\n".into(), Termination::Exited(4))
            );
        }
        assert_eq!(
            run_twice(&create_shell_job("seq 1000"), &[])[1].exceeded_limit,
            Some(ExceededLimit::Output)
        );
        assert_eq!(
            run_twice(&create_shell_job("sleep 5"), &[])[1].exceeded_limit,
            Some(ExceededLimit::WallTime)
        );
    }

    #[test]
    fn restages_files_and_accepts_only_regular_output_file() {
        let table = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&table, "table").unwrap();
        let truncated = [b'0'; 100];
        for (script, output, expected_limit) in [
            (
                "cat - i ../d/t > o; echo modified > ../d/t",
                Some(&b"inputtable"[..]),
                None,
            ),
            (": > o", Some(b""), None),
            (":", None, None),
            ("ln -s i o", None, None),
            ("mkfifo o", None, None),
            (
                "printf %0200d 0 > o",
                Some(&truncated),
                Some(ExceededLimit::Output),
            ),
        ] {
            let mut job = create_shell_job(script);
            job.files = JobFiles {
                working_directory: "src".into(),
                outputs: vec!["o".into()],
                data: vec![DataFile {
                    name: "d/t".into(),
                    source: table.path().into(),
                }],
            };
            for run in run_twice(
                &job,
                &[InputFile {
                    name: "i".into(),
                    contents: b"put".into(),
                }],
            ) {
                assert_eq!(
                    (run.output_files[0].as_deref(), run.exceeded_limit),
                    (output, expected_limit),
                    "{script}"
                );
            }
        }
    }
}
