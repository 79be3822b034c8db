//! Converts RAR and 7z archives to tar in a sandboxed process. No Rust library reads RAR, and the
//! 7z library allocates as much memory as an untrusted header requests.

use super::{ArchiveError, UnpackLimitError};
use sandbox::{Job, ResourceLimits, RunInput, Sandbox, Termination};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

const INPUT_NAME: &str = "input";
const OUTPUT_NAME: &str = "output.tar";
const MAX_MEMORY_BYTES: u64 = 1 << 30;

/// Converts the RAR file `archive` with `bsdtar` into a tar file of less than `max_bytes`.
pub fn convert_rar(archive: &Path, sandbox: Sandbox, max_bytes: u64) -> Result<File, ArchiveError> {
    let bsdtar = which::which("bsdtar").map_err(|_| ArchiveError::NeedsBsdtar)?;
    let bsdtar = bsdtar.canonicalize().map_err(ArchiveError::Host)?;
    let libraries = bsdtar
        .ancestors()
        .nth(2)
        .map(|prefix| prefix.join("lib"))
        .filter(|path| path.is_dir());
    let arguments = [
        "-c",
        "--format",
        "gnutar",
        "-f",
        OUTPUT_NAME,
        &format!("@{INPUT_NAME}"),
    ];
    run_converter(bsdtar, &arguments, libraries, archive, sandbox, max_bytes)
}

/// Converts the 7z file `archive` into a tar file of less than `max_bytes`, by running the judge's
/// own `convert-7z` command.
pub fn convert_7z(archive: &Path, sandbox: Sandbox, max_bytes: u64) -> Result<File, ArchiveError> {
    let judge = std::env::current_exe().map_err(ArchiveError::Host)?;
    run_converter(judge, &["convert-7z"], None, archive, sandbox, max_bytes)
}

/// Runs `program` in `sandbox` on a copy of `archive`, and opens the tar file that it writes.
/// `libraries` is a directory of shared libraries that `program` needs to read.
fn run_converter(
    program: PathBuf,
    arguments: &[&str],
    libraries: Option<PathBuf>,
    archive: &Path,
    sandbox: Sandbox,
    max_bytes: u64,
) -> Result<File, ArchiveError> {
    let scratch = tempfile::tempdir().map_err(ArchiveError::Host)?;
    let size = fs::copy(archive, scratch.path().join(INPUT_NAME)).map_err(ArchiveError::Host)?;
    let limits = ResourceLimits {
        // The limit grows by one second per MiB, because the archive may contain a whole class.
        cpu_time: Duration::from_secs(30 + (size >> 20)),
        memory_bytes: MAX_MEMORY_BYTES,
        output_bytes: 1 << 20,
        scratch_bytes: size + max_bytes,
        scratch_files: 16,
    };
    let command = [program.clone().into()]
        .into_iter()
        .chain(arguments.iter().map(OsString::from));
    let job = Job {
        readable_paths: libraries
            .into_iter()
            .chain([program])
            .map(Into::into)
            .collect(),
        persistent_directory: Some(scratch.path().into()),
        ..Job::new(command.collect(), limits)
    };
    let run = sandbox
        .start(&job)
        .and_then(|mut runner| runner.run(&RunInput::default()));
    let run = run.map_err(|error| ArchiveError::Host(io::Error::other(error)))?;
    let tar = scratch.path().join(OUTPUT_NAME);
    if fs::metadata(&tar).is_ok_and(|tar| tar.len() >= max_bytes) {
        Err(UnpackLimitError::SUBMISSION_SIZE.into())
    } else if run.termination == Termination::Exited(0) {
        File::open(tar).map_err(ArchiveError::Host)
    } else {
        Err(ArchiveError::Corrupt(io::ErrorKind::InvalidData.into()))
    }
}

/// Converts `INPUT_NAME` to `OUTPUT_NAME` in the working directory. This is the sandboxed side of
/// `convert_7z`.
pub fn convert_7z_in_process() -> Result<(), sevenz_rust2::Error> {
    const SYMLINK_MODE: u32 = 0o12;
    let mut archive = sevenz_rust2::ArchiveReader::new(
        BufReader::new(File::open(INPUT_NAME)?),
        sevenz_rust2::Password::empty(),
    )?;
    // More threads would each unpack a whole block into memory.
    archive.set_thread_count(1);
    let mut tar = tar::Builder::new(BufWriter::new(File::create(OUTPUT_NAME)?));
    archive.for_each_entries(|entry, contents| {
        let mut header = tar::Header::new_gnu();
        header.set_size(entry.size);
        header.set_entry_type(match entry.windows_attributes >> 28 {
            _ if entry.is_directory => tar::EntryType::Directory,
            SYMLINK_MODE => tar::EntryType::Symlink,
            _ => tar::EntryType::Regular,
        });
        // A PAX header accepts any path, which `ArchiveReader` validates afterwards.
        tar.append_pax_extensions([("path", entry.name.as_bytes())])?;
        let mut contents = contents.take(entry.size);
        tar.append_data(&mut header, "entry", &mut contents)?;
        match contents.limit() {
            0 => Ok(true),
            _ => Err(io::Error::from(io::ErrorKind::UnexpectedEof).into()),
        }
    })?;
    Ok(tar.into_inner()?.flush()?)
}
