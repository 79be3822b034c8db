//! Reads untrusted directories and archives into lists of entries with stored contents, and unpacks
//! one submission's entries into a directory. Paths are validated, links are never followed, and
//! sizes are bounded.

mod blob_store;
mod convert;
mod online_text;
mod reader;
mod unpack;

pub use blob_store::{BlobStore, UnpackBudget, UnpackLimitError};
pub use convert::convert_7z_in_process;
pub use online_text::to_text as html_to_text;
pub use reader::{ArchiveReader, detect_format, is_archive};
pub use unpack::{UnopenedFile, UnpackError, UnpackedSubmission, unpack_entries, unpack_if_packed};

use judge_core::text::translate;
use serde::{Deserialize, Serialize};
use std::io;

/// A file, directory or link of an archive or a directory tree.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArchiveEntry {
    /// The components of the entry's path. Never empty.
    pub parts: Vec<String>,
    pub content: EntryContent,
}

/// The type of an [`ArchiveEntry`], or the reason why its contents were not stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EntryContent {
    /// A regular file, with the digest of its contents in the [`BlobStore`].
    File(String),
    #[serde(rename = "folder")]
    Directory,
    /// A directory of build output, whose contents are not read.
    Generated,
    /// A link or a special file.
    Link,
    /// The path is absolute or contains `..`.
    Escaping,
    /// The file alone exceeds the size limit of a submission.
    TooLarge,
    /// Reading the file failed with this error message.
    Unreadable(String),
}

/// An error that prevents a whole archive or directory from being read.
#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error("{}", translate!("class-archive-corrupt", cause = .0.to_string()))]
    Corrupt(io::Error),
    #[error("{}", translate!("class-archive-rar"))]
    NeedsBsdtar,
    #[error(transparent)]
    Overrun(#[from] UnpackLimitError),
    /// A failure of the judge's machine, which must not count against the student.
    #[error(transparent)]
    Host(io::Error),
}

impl ArchiveEntry {
    /// Returns the path, with `/` between its components.
    pub fn path(&self) -> String {
        self.parts.join("/")
    }

    pub fn is_directory(&self) -> bool {
        matches!(
            self.content,
            EntryContent::Directory | EntryContent::Generated
        )
    }
}
