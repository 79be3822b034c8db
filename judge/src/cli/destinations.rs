//! The files that reports are written to.
//!
//! They are validated before any work is done, and changed only once the command line and the inputs
//! have proved usable. The exception is Gradescope's file, which must exist whatever happens.

use super::console;
use super::options::resolve_submission_path;
use crate::report::gradescope;
use judge_core::error::{ErrorContext, JudgeError, Result};
use judge_core::files::{
    create_sibling_temp_file, get_extension, list_reachable_paths, resolve_path, write_atomically,
};
use judge_runner::options::JudgeOptions;
use regex_lite::Regex;
use std::ffi::OsString;
use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// Matches the start of each kind of report. A file that a student wrote is unlikely to match.
const REPORT_PATTERN: &str = r#"^(?x:
    \{\s* "version":\s*\d+,\s* "(submission|regressed)":
  | \{\s* "score":\s*[\d.]+,\s* "output":
  | <\?xml[^>]*>\s* <testsuites\s name="judge\s
  | <!doctype\s html>(?s:.*) content="default-src\s'none';\sstyle-src
)"#;
const REPORT_PREFIX_BYTES: u64 = 500;
/// Paths under these name an open file descriptor.
const DESCRIPTOR_PATHS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];

/// The validated report paths of one command.
pub struct ReportDestinations {
    /// True if a report goes to standard output, so that the terminal report must not.
    pub uses_stdout: bool,
    /// The reports of an earlier run at these paths, with their modes. A new report gets the mode of
    /// the one that it replaces, which may have been kept private.
    stale_reports: Vec<(PathBuf, Permissions)>,
}

impl ReportDestinations {
    /// Checks that each of `paths` can be written without replacing one of `inputs`. Changes no file.
    pub fn new(paths: &[&Option<PathBuf>], inputs: &[PathBuf]) -> Result<ReportDestinations> {
        let paths = Vec::from_iter(paths.iter().filter_map(|path| path.as_deref()));
        let (mut resolved_paths, mut stale_reports) = (Vec::new(), Vec::new());
        for &path in &paths {
            let resolved = resolve_path(path);
            if resolved_paths.contains(&resolved) {
                return Err("two reports have this path").or_user_error("write", path);
            }
            if is_regular_destination(path) {
                ensure_overwritable(path, inputs)?;
                check_writable(&resolved).or_user_error("write", path)?;
                if let Ok(metadata) = fs::metadata(&resolved)
                    && is_report(&resolved)
                {
                    stale_reports.push((resolved.clone(), metadata.permissions()));
                }
            }
            resolved_paths.push(resolved);
        }
        Ok(ReportDestinations {
            uses_stdout: paths.iter().any(|path| is_stdout(path)),
            stale_reports,
        })
    }

    /// Writes a Gradescope result that reports a judge error to `path`, so that there is one even if the
    /// judge is killed.
    pub fn reserve_gradescope_file(&mut self, path: &Option<PathBuf>) -> Result<()> {
        let Some(path) = path.as_deref().filter(|path| is_regular_destination(path)) else {
            return Ok(());
        };
        let resolved = resolve_path(path);
        self.stale_reports.retain(|(stale, _)| *stale != resolved);
        write_report(path, &gradescope::render_judge_error())
    }

    /// Removes the reports of an earlier run, so that CI cannot mistake them for this run's.
    pub fn remove_stale_reports(&self) -> Result<()> {
        let mut paths = self.stale_reports.iter().map(|(path, _)| path);
        paths.try_for_each(|path| fs::remove_file(path).or_user_error("replace", path))
    }

    /// Returns `step`, the result of preparing an input, after removing the stale reports if it is a
    /// host error. A usage error changes no file.
    pub fn check_setup<T>(&self, step: Result<T>) -> Result<T> {
        if step.as_ref().is_err_and(JudgeError::is_host_error) {
            self.remove_stale_reports()?;
        }
        step
    }

    /// Writes the text from `render` to `path`, if the report was requested.
    pub fn write(&self, path: &Option<PathBuf>, render: impl FnOnce() -> String) -> Result<()> {
        let Some(path) = path else {
            return Ok(());
        };
        write_report(path, &render())?;
        let resolved = resolve_path(path);
        match self
            .stale_reports
            .iter()
            .find(|(stale, _)| *stale == resolved)
        {
            Some((_, mode)) => fs::set_permissions(path, mode.clone()).or_host_error("write", path),
            None => Ok(()),
        }
    }
}

/// Returns the paths that a command reads: its `submissions`, the files in `options`, and anything that
/// `program_arguments` could name, alone or as `--option=path`.
pub fn list_inputs(
    options: &JudgeOptions,
    submissions: &[&Path],
    program_arguments: &[OsString],
) -> Vec<PathBuf> {
    let mut inputs = [&options.cases[..], &options.allow_read, &options.include].concat();
    inputs.extend(submissions.iter().map(|path| resolve_submission_path(path)));
    inputs.extend(options.languages.clone());
    inputs.extend(options.problem.iter().map(PathBuf::from));
    for argument in program_arguments {
        let assignment = argument.to_str().and_then(|text| text.split_once('='));
        inputs.push(argument.into());
        inputs.extend(assignment.map(|(_, value)| PathBuf::from(value)));
    }
    inputs.retain(|input| !input.as_os_str().is_empty());
    inputs
}

/// Writes a Gradescope result that reports a judge error to `path`, after a usage error. Only a missing
/// or empty file or an earlier report is replaced: if the flag's value was forgotten, `path` may be
/// the only copy of a source file.
pub fn write_gradescope_placeholder(path: &Path) {
    let has_contents = fs::metadata(path).is_ok_and(|metadata| metadata.len() > 0);
    if is_regular_destination(path) && (!has_contents || is_report(path)) {
        // The usage error is what the user must see, so a failure to write is ignored.
        _ = write_report(path, &gradescope::render_judge_error());
    }
}

/// Appends `text` to the file at `path`, which is created if it does not exist.
pub fn append_to_file(path: &Path, text: &str) -> Result<()> {
    let file = File::options().append(true).create(true).open(path);
    file.and_then(|mut file| file.write_all(text.as_bytes()))
        .or_host_error("write", path)
}

/// Fails if a report at `path` would replace one of `inputs`, a file inside one, or a case file.
pub fn ensure_overwritable(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    let path_to_replace = resolve_path(path);
    let Ok(metadata) = fs::metadata(&path_to_replace) else {
        return Ok(());
    };
    let mut input_roots = inputs.iter().flat_map(|input| list_reachable_paths(input));
    let cause = if metadata.is_dir() {
        "it is a directory"
    } else if inputs
        .iter()
        .any(|input| resolve_path(input) == path_to_replace)
    {
        "it is one of the files being judged, or another input of this command"
    } else if metadata.len() == 0 || is_report(&path_to_replace) {
        return Ok(());
    } else if ["yaml", "yml"].contains(&&*get_extension(&path_to_replace)) {
        "it exists, and a case file is never overwritten. Remove it, or choose another name"
    } else if input_roots.any(|root| path_to_replace.starts_with(root)) {
        "it is in a directory that this command reads, and is not an earlier report"
    } else {
        return Ok(());
    };
    Err(cause).or_user_error("write", path)
}

fn write_report(path: &Path, text: &str) -> Result<()> {
    if is_stdout(path) {
        return console::print_raw(text.as_bytes());
    } else if is_stream(path) {
        return append_to_file(path, text);
    }
    let resolved = resolve_path(path);
    resolved
        .parent()
        .map_or(Ok(()), fs::create_dir_all)
        .or_host_error("write", path)?;
    write_atomically(path, text.as_bytes())
}

/// Tests that a file can be created in the nearest existing ancestor of the resolved path `path`.
fn check_writable(path: &Path) -> io::Result<()> {
    let mut ancestors = path.ancestors();
    let outermost_new = ancestors.find(|ancestor| ancestor.parent().is_some_and(Path::exists));
    create_sibling_temp_file(outermost_new.unwrap_or(path)).map(drop)
}

fn is_report(path: &Path) -> bool {
    let mut prefix = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(REPORT_PREFIX_BYTES).read_to_end(&mut prefix));
    let pattern = Regex::new(REPORT_PATTERN).expect("REPORT_PATTERN is valid");
    read.is_ok() && pattern.is_match(&String::from_utf8_lossy(&prefix))
}

fn is_regular_destination(path: &Path) -> bool {
    !is_stdout(path) && !is_stream(path)
}

fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

/// Returns true for a device, a pipe or an open descriptor, which is appended to and never replaced.
fn is_stream(path: &Path) -> bool {
    DESCRIPTOR_PATHS
        .iter()
        .any(|prefix| path.starts_with(prefix))
        || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}
