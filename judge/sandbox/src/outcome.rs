//! The measured outcome of a run.

use serde::{Deserialize, Serialize};
use std::{ffi::OsString, path::Path, process::ExitStatus, time::Duration};

/// Everything that the sandbox observed during one run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunOutcome {
    pub termination: Termination,
    /// The limit that was exceeded during the run, or by the files and output that it left.
    pub exceeded_limit: Option<ExceededLimit>,
    pub wall_time: Duration,
    /// `None` on platforms where usage cannot be measured.
    pub usage: Option<ResourceUsage>,
    /// The CPU time of the snapshot that the run was forked from. `usage` and `wall_time` include it.
    pub setup_time: Option<Duration>,
    /// Truncated to [`ResourceLimits::output_bytes`](crate::ResourceLimits::output_bytes).
    pub stdout: Vec<u8>,
    /// The contents of each of [`JobFiles::outputs`](crate::JobFiles::outputs), truncated like
    /// `stdout`. `None` unless the run left a regular file.
    pub output_files: Vec<Option<Vec<u8>>>,
    /// Paths in the scratch directory appear relative to it.
    pub stderr: StreamExcerpt,
    /// True if the process or thread limit made a `fork` or `clone` fail.
    pub hit_task_limit: bool,
    /// False only if the run certainly did not modify its scratch directories.
    pub used_scratch: bool,
    /// True if a call that the supervisor had performed was made again at once, and failed. The program may
    /// have done so itself, or a signal may have made the kernel discard the first result.
    pub(crate) may_have_lost_response: bool,
    /// The first distinct accesses that failed. Empty if the sandbox is disabled.
    pub denied_accesses: Vec<DeniedAccess>,
}

/// How the root process of a run terminated: its exit code or its fatal signal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Termination {
    Exited(i32),
    Signalled(i32),
}

impl From<ExitStatus> for Termination {
    fn from(status: ExitStatus) -> Termination {
        #[cfg(unix)]
        if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
            return Termination::Signalled(signal);
        }
        Termination::Exited(status.code().unwrap_or(-1))
    }
}

/// The resource limit that a run exceeded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExceededLimit {
    CpuTime,
    /// CPU time plus the time spent sleeping or blocked exceeded the wall time limit.
    IdleTime,
    /// Elapsed time exceeded its limit, and the cause was not measured.
    WallTime,
    Memory,
    Output,
    Scratch,
}

/// The resources used by all processes of a run.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct ResourceUsage {
    pub cpu_time: Duration,
    pub peak_memory_bytes: u64,
}

/// An operation that a program attempted and that failed because of the sandbox.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DeniedAccess {
    Read(OsString),
    Write(OsString),
    /// Reading a path that does not exist in the scratch directory. An absolute path is reported
    /// relative to that directory.
    MissingFile(OsString),
    Network,
    /// Changing a file's owner, or the mode or times of a file outside the scratch directories.
    ChangeAttributes,
    UnixSocket,
    SymbolicLink,
    /// Signalling a process outside the run, or tracing any process.
    OtherProcess,
    /// System V IPC, a POSIX message queue or `memfd_create`.
    IpcObject,
}

/// The first and last bytes of a stream of any length. The two parts may overlap.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StreamExcerpt {
    head: Vec<u8>,
    tail: Vec<u8>,
}

impl StreamExcerpt {
    /// The maximum length of the head, and of the tail.
    pub(crate) const PART_BYTES: usize = 16 << 10;

    /// Appends `bytes` to the stream.
    pub(crate) fn push(&mut self, bytes: &[u8]) {
        let head_capacity = Self::PART_BYTES - self.head.len();
        self.head.extend(&bytes[..bytes.len().min(head_capacity)]);
        self.tail
            .extend(&bytes[bytes.len().saturating_sub(Self::PART_BYTES)..]);
        self.tail
            .drain(..self.tail.len().saturating_sub(Self::PART_BYTES));
    }

    /// Rewrites each path that starts with `directory` as a path relative to it.
    pub(crate) fn remove_directory_prefix(&mut self, directory: &Path) {
        let prefix = directory.join("");
        let prefix = prefix.as_os_str().as_encoded_bytes();
        for part in [&mut self.head, &mut self.tail] {
            let mut start = 0;
            while let Some(offset) = part[start..]
                .windows(prefix.len())
                .position(|bytes| bytes == prefix)
            {
                start += offset;
                part.drain(start..start + prefix.len());
            }
        }
    }

    pub fn head(&self) -> &[u8] {
        &self.head
    }

    pub fn tail(&self) -> &[u8] {
        &self.tail
    }
}
