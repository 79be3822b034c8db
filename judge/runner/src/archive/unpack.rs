//! Unpacks one submission into a temporary directory. A nested archive becomes a subdirectory with
//! the archive's name.

use super::{
    ArchiveEntry, ArchiveError, ArchiveReader, BlobStore, EntryContent, UnpackBudget,
    UnpackLimitError, is_archive, online_text,
};
use encoding_rs::Encoding;
use judge_core::error::{ErrorContext, JudgeError, Result};
use judge_core::text::{decode, escape_control_characters, translate};
use sandbox::Sandbox;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::{fs, io};
use tempfile::TempDir;

const MAX_NESTING_DEPTH: usize = 3;

/// A submission in a temporary directory, which is deleted when this value is dropped.
pub struct UnpackedSubmission {
    temp_directory: TempDir,
    /// The paths of the unpacked files, relative to [`Self::directory`].
    pub files: Vec<String>,
    /// The directories of build output, which were not unpacked.
    pub generated: Vec<String>,
    pub unopened: Vec<UnopenedFile>,
    /// The path components in nested archives that are not UTF-8.
    pub legacy_names: Vec<Vec<u8>>,
}

/// A submitted file that could not be unpacked, and that may contain the program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{}", translate!("class-unopened", file = &**file, cause = &**cause))]
pub struct UnopenedFile {
    pub file: String,
    pub cause: String,
}

/// An error that prevents a whole submission from being unpacked.
#[derive(Debug, thiserror::Error)]
pub enum UnpackError {
    #[error(transparent)]
    Overrun(#[from] UnpackLimitError),
    #[error("{}", translate!("class-archive-too-deep", max_depth = MAX_NESTING_DEPTH))]
    TooDeep,
    #[error("{}", translate!("class-archive-escapes", file = escape_control_characters(.0)))]
    Escaping(String),
    /// A failure of the judge's machine, which must not count against the student.
    #[error(transparent)]
    Host(#[from] io::Error),
}

impl UnpackedSubmission {
    pub fn directory(&self) -> PathBuf {
        self.temp_directory.path().join("sent")
    }

    /// Rewrites a `NoProgram` `error` to name `original` instead of the temporary directory. If a
    /// file could not be opened, that becomes the cause.
    pub fn relocate_error(&self, original: &Path, error: JudgeError) -> JudgeError {
        match (error, self.unopened.first()) {
            (JudgeError::NoProgram { .. }, Some(unopened)) => {
                create_no_program_error(original, escape_control_characters(&unopened.to_string()))
            }
            (JudgeError::NoProgram { cause, .. }, None) => create_no_program_error(original, cause),
            (error, _) => error,
        }
    }
}

/// Unpacks `entries`, whose contents are in `blobs`, into a new directory under `temp_root`.
/// `encoding` applies to the paths in nested archives.
pub fn unpack_entries<'a>(
    entries: impl Iterator<Item = &'a ArchiveEntry>,
    blobs: &BlobStore,
    temp_root: &Path,
    sandbox: Sandbox,
    encoding: Option<&'static Encoding>,
) -> Result<UnpackedSubmission, UnpackError> {
    let unpacked = UnpackedSubmission {
        temp_directory: tempfile::tempdir_in(temp_root)?,
        files: Vec::new(),
        generated: Vec::new(),
        unopened: Vec::new(),
        legacy_names: Vec::new(),
    };
    fs::create_dir(unpacked.directory())?;
    let nested_blobs = BlobStore::create(unpacked.temp_directory.path().to_owned())?;
    let mut reader = ArchiveReader::new(&nested_blobs, UnpackBudget::for_submission(), sandbox);
    reader.encoding = encoding;
    let mut unpacker = Unpacker { unpacked, reader };
    for entry in entries {
        if let EntryContent::File(digest) = &entry.content {
            let size = fs::metadata(blobs.get_path(digest))?.len();
            unpacker.reader.budget.consume(1, size)?;
        }
        unpacker.unpack_entry(entry, blobs, 0)?;
    }
    Ok(UnpackedSubmission {
        legacy_names: unpacker.reader.legacy_names,
        ..unpacker.unpacked
    })
}

/// Unpacks `path` as `grade` would, if it is or contains an archive or an LMS's online text.
/// Returns `None` if `path` can be judged as it is.
pub fn unpack_if_packed(path: &Path, sandbox: Sandbox) -> Result<Option<UnpackedSubmission>> {
    if !walkdir::WalkDir::new(path)
        .max_depth(2)
        .into_iter()
        .flatten()
        .any(|entry| needs_unpacking(&entry))
    {
        return Ok(None);
    }
    let temp_root = std::env::temp_dir();
    let blob_directory = tempfile::tempdir().or_host_error("write to", &temp_root)?;
    let blobs = BlobStore::create(blob_directory.path().to_owned())
        .or_host_error("write to", &temp_root)?;
    let entries = match ArchiveReader::new(&blobs, UnpackBudget::for_submission(), sandbox)
        .read_submission(path)
    {
        Err(ArchiveError::Overrun(error)) => {
            return Err(create_no_program_error(path, error.to_string()));
        }
        Err(ArchiveError::Host(error)) => return Err(error).or_host_error("unpack", path),
        entries => entries.or_user_error("read", path)?,
    };
    match unpack_entries(entries.iter(), &blobs, &temp_root, sandbox, None) {
        Ok(unpacked) => Ok(Some(unpacked)),
        Err(UnpackError::Host(error)) => Err(error).or_host_error("unpack", path),
        Err(error) => Err(create_no_program_error(path, error.to_string())),
    }
}

fn needs_unpacking(entry: &walkdir::DirEntry) -> bool {
    entry.file_type().is_file()
        && (is_archive(entry.path()) || is_online_text(&entry.file_name().to_string_lossy()))
}

fn is_online_text(file_name: &str) -> bool {
    online_text::FILE_NAMES.contains(&file_name)
}

fn create_no_program_error(path: &Path, cause: String) -> JudgeError {
    JudgeError::NoProgram {
        path: escape_control_characters(&path.to_string_lossy()),
        cause,
    }
}

struct Unpacker<'a> {
    unpacked: UnpackedSubmission,
    reader: ArchiveReader<'a>,
}

impl Unpacker<'_> {
    /// Unpacks `entry`, which lies inside `depth` archives, or records why it cannot be opened.
    fn unpack_entry(
        &mut self,
        entry: &ArchiveEntry,
        blobs: &BlobStore,
        depth: usize,
    ) -> Result<(), UnpackError> {
        let cause = match &entry.content {
            EntryContent::Directory => return Ok(()),
            EntryContent::Generated => {
                self.unpacked.generated.push(entry.path() + "/");
                return Ok(());
            }
            EntryContent::Escaping => return Err(UnpackError::Escaping(entry.path())),
            EntryContent::TooLarge => return Err(UnpackLimitError::SUBMISSION_SIZE.into()),
            EntryContent::Link => "it is a link, which is never followed".to_owned(),
            EntryContent::Unreadable(cause) => cause.clone(),
            EntryContent::File(_) if is_archive(entry.path()) && depth == MAX_NESTING_DEPTH => {
                return Err(UnpackError::TooDeep);
            }
            EntryContent::File(digest) if is_archive(entry.path()) => {
                match self.reader.read_entries(&blobs.get_path(digest)) {
                    Ok(entries) => return self.unpack_nested(entry, entries, depth + 1),
                    Err(ArchiveError::Overrun(error)) => return Err(error.into()),
                    Err(ArchiveError::Host(error)) => return Err(error.into()),
                    Err(error) => error.to_string(),
                }
            }
            EntryContent::File(digest) => match self.write_file(entry, blobs, digest) {
                Ok(()) => return Ok(()),
                Err(error) if is_file_name_error(&error) => error.to_string(),
                Err(error) => return Err(error.into()),
            },
        };
        self.unpacked.unopened.push(UnopenedFile {
            file: entry.path(),
            cause,
        });
        Ok(())
    }

    /// Unpacks `entries` into a directory with the path of `archive`.
    fn unpack_nested(
        &mut self,
        archive: &ArchiveEntry,
        entries: Vec<ArchiveEntry>,
        depth: usize,
    ) -> Result<(), UnpackError> {
        for ArchiveEntry { parts, content } in entries {
            let parts = [archive.parts.clone(), parts].concat();
            self.unpack_entry(&ArchiveEntry { parts, content }, self.reader.blobs, depth)?;
        }
        Ok(())
    }

    /// Writes the blob `digest` to the path of `entry`. Online text is converted to a `.txt` file.
    fn write_file(
        &mut self,
        entry: &ArchiveEntry,
        blobs: &BlobStore,
        digest: &str,
    ) -> io::Result<()> {
        let directory = self.unpacked.directory();
        let mut name = entry.path();
        let is_online_text = entry.parts.last().is_some_and(|name| is_online_text(name));
        if is_online_text {
            name.replace_range(name.len() - "html".len().., "txt");
        }
        // Two submitted files can have the same name.
        if directory.join(&name).exists() {
            name = format!("copy {}/{name}", self.unpacked.files.len());
        }
        let path = directory.join(&name);
        fs::create_dir_all(path.parent().unwrap_or(&directory))?;
        if is_online_text {
            fs::write(
                path,
                online_text::to_text(&decode(&fs::read(blobs.get_path(digest))?)),
            )?;
        } else {
            blobs.link_or_copy(digest, &path)?;
        }
        self.unpacked.files.push(name);
        Ok(())
    }
}

/// Returns whether `error` is caused by a submitted path: one that is too long, or that names both
/// a file and a directory.
fn is_file_name_error(error: &io::Error) -> bool {
    use io::ErrorKind::{AlreadyExists, InvalidFilename, InvalidInput, NotADirectory};
    matches!(
        error.kind(),
        AlreadyExists | InvalidFilename | InvalidInput | NotADirectory
    )
}
