//! Manages the scratch directory from the judge's side: copies files into it before a run, reads the
//! output files, and restores it after a run that may have modified it.

use crate::job::create_scratch_directory;
use crate::{
    DataFile, ExceededLimit, Job, JobRunner, RunInput, RunOutcome, SandboxError, Termination,
};
use std::ffi::{OsStr, OsString};
use std::fs::{self, File, FileTimes};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime};

/// How often a run that may have lost a response is repeated. A program that makes the same call twice
/// appears to lose one in every run.
const MAX_REPEATS: usize = 2;

/// A platform's runner. It ignores [`Job::files`] other than the working directory, and ends a batch
/// after a run that used the scratch directory.
pub trait DirectoryRunner: JobRunner {
    /// Empties the scratch directory, unless it is persistent.
    fn clear_directory(&mut self) -> Result<(), SandboxError>;
}

/// Adds file staging to the runners that `start_runner` creates.
struct StagingRunner<R, F> {
    job: Job,
    entries: Vec<StagedEntry>,
    start_runner: F,
    runner: R,
    /// Declared after `runner`, so that the runner has stopped when this is removed.
    scratch: ScratchDirectory,
}

/// A file or directory to copy from `source` to `name`, relative to the scratch directory.
struct StagedEntry {
    name: PathBuf,
    source: PathBuf,
    metadata: fs::Metadata,
}

struct ScratchDirectory {
    root: PathBuf,
    /// The size of the directory itself, after its files were first staged.
    initial_size: u64,
    /// False once the directory has been cleared.
    is_staged: bool,
    /// The names of the input files that it holds.
    input_names: Vec<OsString>,
    /// Removes the directory if the runner does not. `None` for a persistent directory.
    _guard: Option<tempfile::TempDir>,
}

/// Stages the files of `job`, and calls `start_runner` with the scratch directory and a copy of `job`
/// whose scratch limits also cover those files.
pub fn start<R, F>(job: &Job, start_runner: F) -> Result<Box<dyn JobRunner>, SandboxError>
where
    R: DirectoryRunner + 'static,
    F: Fn(&Job, &Path) -> Result<R, SandboxError> + Send + 'static,
{
    let mut job = job.clone();
    let entries = list_staged_entries(&job)?;
    let sizes = entries.iter().filter(|entry| entry.metadata.is_file());
    job.limits.scratch_bytes += sizes.map(|entry| entry.metadata.len()).sum::<u64>();
    job.limits.scratch_files += entries.len() as u64;
    // The runner does not need this list, which can be long.
    job.files.data.clear();
    let scratch = ScratchDirectory::create(&job, &entries)?;
    Ok(Box::new(StagingRunner {
        runner: start_runner(&job, &scratch.root)?,
        job,
        entries,
        start_runner,
        scratch,
    }))
}

impl<R, F> JobRunner for StagingRunner<R, F>
where
    R: DirectoryRunner,
    F: Fn(&Job, &Path) -> Result<R, SandboxError> + Send,
{
    fn run_batch(&mut self, inputs: &[RunInput]) -> Result<Vec<RunOutcome>, SandboxError> {
        let mut outcomes = self.run_staged_batch(inputs)?;
        for _ in 0..MAX_REPEATS {
            // A run that modifies a file ends its batch, so only the last one can need a repeat.
            if outcomes.pop_if(|last| self.needs_repeat(last)).is_some() {
                outcomes.extend(self.run_staged_batch(&inputs[outcomes.len()..][..1])?);
            }
        }
        Ok(outcomes)
    }
}

impl<R, F> StagingRunner<R, F>
where
    R: DirectoryRunner,
    F: Fn(&Job, &Path) -> Result<R, SandboxError>,
{
    /// Runs a prefix of `inputs`, and leaves the scratch directory ready for the next batch.
    fn run_staged_batch(&mut self, inputs: &[RunInput]) -> Result<Vec<RunOutcome>, SandboxError> {
        let Some(first_input) = inputs.first() else {
            return Ok(Vec::new());
        };
        self.prepare_directory(first_input)?;
        // Runs in one batch share the staged files, so they must have the same input files.
        let batch_length = inputs
            .iter()
            .take_while(|input| input.files == first_input.files)
            .count();
        let mut outcomes = self.runner.run_batch(&inputs[..batch_length])?;
        for outcome in &mut outcomes {
            // The directory's name is random, and would make reports differ between runs.
            outcome.stderr.remove_directory_prefix(&self.scratch.root);
            self.collect_output_files(outcome)?;
        }
        if outcomes.iter().any(|outcome| outcome.used_scratch) {
            self.clear_directory()?;
        }
        Ok(outcomes)
    }

    /// Returns true if the sandbox may have made a file operation of the run with `outcome` fail. A
    /// persistent directory cannot be restored, so a successful run in one is kept.
    fn needs_repeat(&self, outcome: &RunOutcome) -> bool {
        outcome.may_have_lost_response
            && outcome.used_scratch
            && (self.job.persistent_directory.is_none()
                || outcome.termination != Termination::Exited(0))
    }

    fn working_directory(&self) -> PathBuf {
        self.scratch.root.join(&self.job.files.working_directory)
    }

    fn clear_directory(&mut self) -> Result<(), SandboxError> {
        self.scratch.is_staged = false;
        self.scratch.input_names.clear();
        self.runner.clear_directory()
    }

    /// Makes the scratch directory hold exactly the job's data files and the files of `input`.
    fn prepare_directory(&mut self, input: &RunInput) -> Result<(), SandboxError> {
        let input_names = Vec::from_iter(input.files.iter().map(|file| file.name.clone()));
        if !self
            .scratch
            .input_names
            .iter()
            .all(|name| input_names.contains(name))
        {
            self.clear_directory()?;
        }
        if !self.scratch.is_staged {
            self.restore_directory()?;
        }
        for file in &input.files {
            let path = self.working_directory().join(validate_name(&file.name)?);
            write_file(&path, &mut &file.contents[..]).map_err(|error| add_path(error, &path))?;
        }
        self.scratch.input_names = input_names;
        Ok(())
    }

    fn restore_directory(&mut self) -> Result<(), SandboxError> {
        let size = stage_entries(&self.scratch.root, &self.job, &self.entries)?;
        self.scratch.is_staged = true;
        // On some file systems a directory never shrinks, so its size could carry data to the next run.
        if size != self.scratch.initial_size && self.job.persistent_directory.is_none() {
            let scratch = ScratchDirectory::create(&self.job, &self.entries)?;
            self.runner = (self.start_runner)(&self.job, &scratch.root)?;
            self.scratch = scratch;
        }
        Ok(())
    }

    fn collect_output_files(&self, outcome: &mut RunOutcome) -> io::Result<()> {
        let max_bytes = self.job.limits.output_bytes;
        for name in &self.job.files.outputs {
            let name = Path::new(&self.job.files.working_directory).join(name);
            // In a batch, the directory holds the files of the last run only.
            let mut contents = match outcome.used_scratch {
                true => read_output_file(&self.scratch.root, &name, max_bytes)?,
                false => None,
            };
            if let Some(bytes) = contents
                .as_mut()
                .filter(|bytes| bytes.len() as u64 > max_bytes)
            {
                bytes.pop();
                outcome.exceeded_limit.get_or_insert(ExceededLimit::Output);
            }
            outcome.output_files.push(contents);
        }
        Ok(())
    }
}

impl ScratchDirectory {
    /// Creates the scratch directory of `job`, and copies `entries` into it.
    fn create(job: &Job, entries: &[StagedEntry]) -> io::Result<ScratchDirectory> {
        let (root, guard) = match &job.persistent_directory {
            Some(directory) => (PathBuf::from(directory), None),
            None => {
                create_scratch_directory().map(|guard| (guard.path().to_owned(), Some(guard)))?
            }
        };
        Ok(ScratchDirectory {
            initial_size: stage_entries(&root, job, entries)?,
            root: root.canonicalize()?,
            is_staged: true,
            input_names: Vec::new(),
            _guard: guard,
        })
    }
}

/// Returns `name` as a path, if it is relative and stays inside its directory.
fn validate_name(name: &OsStr) -> io::Result<&Path> {
    let path = Path::new(name);
    if name.is_empty()
        || !path
            .components()
            .all(|part| matches!(part, Component::Normal(_)))
    {
        return Err(io::Error::other(format!(
            "file name {name:?} must be a relative path without `..`"
        )));
    }
    Ok(path)
}

/// Validates the file names of `job`, and expands its data files into individual entries.
fn list_staged_entries(job: &Job) -> io::Result<Vec<StagedEntry>> {
    let working_directory = match job.files.working_directory.is_empty() {
        true => Path::new(""),
        false => validate_name(&job.files.working_directory)?,
    };
    let mut entries = Vec::new();
    for DataFile { name, source } in &job.files.data {
        let source = Path::new(source);
        append_entries(validate_name(name)?, source, &mut entries)
            .map_err(|error| add_path(error, source))?;
    }
    for name in &job.files.outputs {
        // A submitted file with an output file's name must not count as an answer.
        let output_name = working_directory.join(validate_name(name)?);
        entries.retain(|entry| entry.name != output_name);
    }
    Ok(entries)
}

/// Appends `source` and, recursively, its regular files and directories to `entries`.
fn append_entries(name: &Path, source: &Path, entries: &mut Vec<StagedEntry>) -> io::Result<()> {
    let metadata = fs::metadata(source)?;
    let is_directory = metadata.is_dir();
    entries.push(StagedEntry {
        name: name.into(),
        source: source.into(),
        metadata,
    });
    if is_directory {
        for child in fs::read_dir(source)? {
            let child = child?;
            let file_type = child.file_type()?;
            if file_type.is_dir() || file_type.is_file() {
                append_entries(&name.join(child.file_name()), &child.path(), entries)?;
            }
        }
    }
    Ok(())
}

/// Copies `entries` into `root` and creates the working directory of `job`. Returns the size of the
/// directory `root` itself.
fn stage_entries(root: &Path, job: &Job, entries: &[StagedEntry]) -> io::Result<u64> {
    for entry in entries {
        let path = root.join(&entry.name);
        copy_entry(entry, &path).map_err(|error| add_path(error, &path))?;
    }
    if !job.files.working_directory.is_empty() {
        fs::create_dir_all(root.join(&job.files.working_directory))?;
    }
    Ok(fs::metadata(root)?.len())
}

fn copy_entry(entry: &StagedEntry, path: &Path) -> io::Result<()> {
    if entry.metadata.is_dir() {
        return fs::create_dir_all(path);
    }
    let file = write_file(path, &mut File::open(&entry.source)?)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let mode = entry.metadata.permissions().mode() & 0o111 | 0o644;
        file.set_permissions(fs::Permissions::from_mode(mode))?;
    }
    // Caches such as Python's bytecode are valid only for the original modification time.
    file.set_modified(entry.metadata.modified()?)
}

fn write_file(path: &Path, contents: &mut impl Read) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = File::create(path)?;
    io::copy(contents, &mut file)?;
    // A read updates an older access time, which would reveal to the next run what this one read.
    let future = SystemTime::now() + Duration::from_secs(30 * 86_400);
    file.set_times(FileTimes::new().set_accessed(future))?;
    Ok(file)
}

fn add_path(error: io::Error, path: &Path) -> io::Error {
    io::Error::new(
        error.kind(),
        format!("cannot stage {}: {error}", path.display()),
    )
}

/// Reads up to `max_bytes + 1` bytes of `name` in `directory`. Returns `None` unless it is a
/// readable regular file whose path contains no symbolic link.
fn read_output_file(directory: &Path, name: &Path, max_bytes: u64) -> io::Result<Option<Vec<u8>>> {
    let mut path = directory.to_owned();
    for component in name {
        path.push(component);
        if !fs::symlink_metadata(&path).is_ok_and(|found| found.is_dir() || found.is_file()) {
            return Ok(None);
        }
    }
    let file = match File::open(&path) {
        Ok(file) if path.is_file() => file,
        // The program chooses the file's mode, so a permission error is not the host's.
        Err(error) if error.kind() != io::ErrorKind::PermissionDenied => return Err(error),
        _ => return Ok(None),
    };
    let mut bytes = Vec::new();
    file.take(max_bytes + 1).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ResourceLimits;

    /// Exits with the number of the run, from 0. Each run reports a lost response if its input is not empty.
    struct CountingRunner(i32);

    impl JobRunner for CountingRunner {
        fn run_batch(&mut self, inputs: &[RunInput]) -> Result<Vec<RunOutcome>, SandboxError> {
            let mut outcomes = Vec::new();
            for input in inputs {
                let may_have_lost_response = !input.text.is_empty();
                outcomes.push(RunOutcome {
                    termination: Termination::Exited(self.0),
                    exceeded_limit: None,
                    wall_time: Duration::ZERO,
                    usage: None,
                    setup_time: None,
                    stdout: input.text.clone(),
                    output_files: Vec::new(),
                    stderr: Default::default(),
                    hit_task_limit: false,
                    used_scratch: may_have_lost_response,
                    may_have_lost_response,
                    denied_accesses: Vec::new(),
                });
                self.0 += 1;
            }
            Ok(outcomes)
        }
    }

    impl DirectoryRunner for CountingRunner {
        fn clear_directory(&mut self) -> Result<(), SandboxError> {
            Ok(())
        }
    }

    #[test]
    fn run_with_lost_response_is_repeated_up_to_limit() {
        let limits = ResourceLimits {
            cpu_time: Duration::ZERO,
            memory_bytes: 0,
            output_bytes: 0,
            scratch_bytes: 0,
            scratch_files: 0,
        };
        let mut runner =
            start(&Job::new(Vec::new(), limits), |_, _| Ok(CountingRunner(0))).unwrap();
        let inputs = ["", "lost"].map(|text| RunInput {
            text: text.into(),
            ..Default::default()
        });
        let outcomes = runner.run_batch(&inputs).unwrap();
        let terminations = Vec::from_iter(outcomes.iter().map(|outcome| outcome.termination));
        assert_eq!(terminations, [0, 3].map(Termination::Exited));
        assert_eq!(outcomes[1].stdout, b"lost");
    }
}
