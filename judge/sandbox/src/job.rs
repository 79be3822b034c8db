//! The description of a job: its command, environment, files and resource limits.

use crate::SandboxError;
use serde::{Deserialize, Serialize};
use std::{ffi::OsString, io, path::Path, time::Duration};

/// The maximum number of simultaneous processes in one run.
pub const MAX_PROCESSES: usize = 64;
/// The maximum number of simultaneous threads in one run, over all its processes.
pub const MAX_THREADS: usize = 256;
/// The value of `PATH` in a run.
pub const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";
/// The system's programs and libraries, which every run may read. This is not all of `/usr`,
/// because `/usr/src` can hold projects.
#[rustfmt::skip]
pub const SYSTEM_READABLE_PATHS: &[&str] = &[
    "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/bin", "/lib", "/lib64",
    "/usr/local/bin", "/usr/local/lib", "/etc/ld.so.cache", "/etc/localtime",
    "/usr/share/locale", "/usr/share/zoneinfo", "/usr/share/perl", "/usr/share/perl5",
    "/dev/zero", "/dev/random", "/dev/urandom",
];
/// The user name that a run sees, whoever runs the judge.
pub(crate) const USER_NAME: &str = "judge";
/// The name prefix of scratch directories.
pub(crate) const SCRATCH_PREFIX: &str = "judge-scratch-";

/// The limits on one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResourceLimits {
    /// CPU time of the whole process tree.
    pub cpu_time: Duration,
    /// Peak resident memory of the whole process tree.
    pub memory_bytes: u64,
    /// Size of standard output, and of each output file.
    pub output_bytes: u64,
    /// Total size of the files in the scratch directories.
    pub scratch_bytes: u64,
    /// Number of entries in the scratch directories.
    pub scratch_files: u64,
}

impl ResourceLimits {
    /// Returns the limit on CPU time plus idle time. Time spent waiting for a core is excluded.
    pub fn wall_time(&self) -> Duration {
        self.cpu_time + self.cpu_time.max(Duration::from_secs(1))
    }
}

/// The settings shared by all runs of one program.
///
/// Paths are `OsString`s because `serde` rejects a `PathBuf` that is not UTF-8.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    /// The program's absolute path, followed by its arguments.
    pub command: Vec<OsString>,
    /// Variables added to a small fixed environment. None is inherited from the judge.
    pub env: Vec<(OsString, OsString)>,
    /// Paths that the program may read and execute, in addition to [`SYSTEM_READABLE_PATHS`].
    pub readable_paths: Vec<OsString>,
    /// An existing directory that replaces the scratch directory and is never cleared.
    pub persistent_directory: Option<OsString>,
    pub limits: ResourceLimits,
    pub files: JobFiles,
    /// Allows the runner to start the program once and fork it for each run, where that works.
    pub fork_server: Option<ForkServer>,
}

/// The kind of fork server that a job's command supports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ForkServer {
    /// For a command of the form `python [OPTIONS] SCRIPT [ARGUMENTS]`.
    Python,
    /// For a statically linked executable, which is forked at its first input or output.
    Native,
    /// For a JVM, which is forked at the program's first input or output, or earlier.
    Java,
}

/// The data that differs between runs of one job.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RunInput {
    /// Standard input.
    pub text: Vec<u8>,
    /// Arguments appended to [`Job::command`].
    pub arguments: Vec<OsString>,
    pub files: Vec<InputFile>,
}

/// A file that is written for one run. It replaces a data file of the same name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputFile {
    /// A path relative to the working directory.
    pub name: OsString,
    pub contents: Vec<u8>,
}

/// The layout of the scratch directory, which is the same at the start of every run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct JobFiles {
    pub data: Vec<DataFile>,
    /// The directory in which a run starts, relative to the scratch directory. Empty for its root.
    pub working_directory: OsString,
    /// The files returned in [`RunOutcome::output_files`](crate::RunOutcome::output_files), relative
    /// to the working directory.
    pub outputs: Vec<OsString>,
}

/// A file or directory of which each run has a writable copy. The copy keeps modification times and
/// execute permissions. Symbolic links inside a directory are omitted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DataFile {
    /// The path of the copy, relative to the scratch directory.
    pub name: OsString,
    pub source: OsString,
}

impl Job {
    /// Returns a job that runs `command` under `limits`, with no additional files or variables.
    pub fn new(command: Vec<OsString>, limits: ResourceLimits) -> Job {
        Job {
            command,
            env: Vec::new(),
            readable_paths: Vec::new(),
            persistent_directory: None,
            limits,
            files: JobFiles::default(),
            fork_server: None,
        }
    }

    /// Returns the default variables, overridden and extended by [`Job::env`].
    pub(crate) fn build_environment(&self, scratch_directory: &Path) -> Vec<(OsString, OsString)> {
        let defaults: [(&str, OsString); 8] = [
            ("PATH", SYSTEM_PATH.into()),
            ("HOME", scratch_directory.into()),
            ("TMPDIR", scratch_directory.into()),
            ("LANG", "C.UTF-8".into()),
            ("USER", USER_NAME.into()),
            ("LOGNAME", USER_NAME.into()),
            ("SHELL", "/bin/sh".into()),
            ("TERM", "dumb".into()),
        ];
        defaults
            .into_iter()
            .filter(|(name, _)| self.env.iter().all(|(other, _)| other != name))
            .map(|(name, value)| (name.into(), value))
            .chain(self.env.iter().cloned())
            .collect()
    }
}

/// Retries `launch` on `ETXTBSY` for up to a second. A newly written executable stays busy until
/// every forked process that inherited its descriptor has called `exec`.
pub(crate) fn retry_while_busy<T>(
    mut launch: impl FnMut() -> Result<T, SandboxError>,
) -> Result<T, SandboxError> {
    for _ in 0..200 {
        match launch() {
            Err(SandboxError::Launch(error))
                if error.kind() == io::ErrorKind::ExecutableFileBusy =>
            {
                std::thread::sleep(Duration::from_millis(5));
            }
            result => return result,
        }
    }
    launch()
}

/// Creates a directory under `TMPDIR` that only the current user can access.
pub(crate) fn create_scratch_directory() -> io::Result<tempfile::TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix(SCRATCH_PREFIX).tempdir()
}
