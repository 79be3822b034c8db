//! Content-addressed storage for submitted files, and the limits on unpacking them.

use super::{ArchiveError, EntryContent};
use judge_core::files::{create_sibling_temp_file, hash_bytes};
use judge_core::text::translate;
use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

const MAX_SUBMISSION_MIB: u64 = 256;
const MAX_SUBMISSION_FILES: usize = 10_000;
const MAX_DOWNLOAD_MIB: u64 = 16 << 10;
const MAX_DOWNLOAD_FILES: usize = 500_000;

/// A directory of files named by the digest of their contents, so duplicates are stored once.
pub struct BlobStore {
    directory: PathBuf,
}

/// Counts unpacked bytes and files against the limits of a submission or a download.
pub struct UnpackBudget {
    max_mib: u64,
    max_files: usize,
    used_bytes: u64,
    used_files: usize,
}

/// The limit of an [`UnpackBudget`] that was exceeded, in MiB or in files.
#[derive(Debug, thiserror::Error)]
pub enum UnpackLimitError {
    #[error("{}", translate!("class-archive-too-large", mib = *.0))]
    Size(u64),
    #[error("{}", translate!("class-archive-too-many-files", files = *.0))]
    Files(usize),
}

impl UnpackLimitError {
    pub const SUBMISSION_SIZE: UnpackLimitError = UnpackLimitError::Size(MAX_SUBMISSION_MIB);
}

impl UnpackBudget {
    pub fn for_submission() -> UnpackBudget {
        UnpackBudget::new(MAX_SUBMISSION_MIB, MAX_SUBMISSION_FILES)
    }

    pub fn for_download() -> UnpackBudget {
        UnpackBudget::new(MAX_DOWNLOAD_MIB, MAX_DOWNLOAD_FILES)
    }

    fn new(max_mib: u64, max_files: usize) -> UnpackBudget {
        UnpackBudget {
            max_mib,
            max_files,
            used_bytes: 0,
            used_files: 0,
        }
    }

    pub fn remaining_bytes(&self) -> u64 {
        (self.max_mib << 20).saturating_sub(self.used_bytes)
    }

    /// Adds `file_count` and `byte_count` to the totals, and fails if either exceeds its limit.
    pub fn consume(&mut self, file_count: usize, byte_count: u64) -> Result<(), UnpackLimitError> {
        self.used_files += file_count;
        self.used_bytes = self.used_bytes.saturating_add(byte_count);
        if self.used_bytes > self.max_mib << 20 {
            Err(UnpackLimitError::Size(self.max_mib))
        } else if self.used_files > self.max_files {
            Err(UnpackLimitError::Files(self.max_files))
        } else {
            Ok(())
        }
    }
}

impl BlobStore {
    /// Opens the store in `directory`, which is created if it does not exist.
    pub fn create(directory: PathBuf) -> io::Result<BlobStore> {
        fs::create_dir_all(&directory)?;
        Ok(BlobStore { directory })
    }

    /// Opens the store in `directory` without writing to it.
    pub fn open_existing(directory: PathBuf) -> BlobStore {
        BlobStore { directory }
    }

    pub fn get_path(&self, digest: &str) -> PathBuf {
        self.directory.join(digest)
    }

    /// Stores the contents of `source` and charges them to `budget`. `declared_size` only allows an
    /// early refusal: an archive can misstate it, so the limit also applies to the bytes read.
    pub fn store_stream(
        &self,
        source: impl Read,
        declared_size: u64,
        budget: &mut UnpackBudget,
    ) -> Result<EntryContent, ArchiveError> {
        const MAX_BYTES: u64 = MAX_SUBMISSION_MIB << 20;
        if declared_size > MAX_BYTES {
            return Ok(EntryContent::TooLarge);
        }
        let mut bytes = Vec::new();
        let read_result = source.take(MAX_BYTES + 1).read_to_end(&mut bytes);
        budget.consume(0, bytes.len() as u64)?;
        Ok(match read_result {
            Err(error) => EntryContent::Unreadable(error.to_string()),
            Ok(length) if length as u64 > MAX_BYTES => EntryContent::TooLarge,
            Ok(_) => EntryContent::File(self.store_bytes(&bytes).map_err(ArchiveError::Host)?),
        })
    }

    fn store_bytes(&self, bytes: &[u8]) -> io::Result<String> {
        let digest = hash_bytes(bytes);
        let path = self.get_path(&digest);
        // Comparing the contents repairs a damaged blob.
        if !fs::read(&path).is_ok_and(|stored| stored == bytes) {
            let mut temp_file = create_sibling_temp_file(&path)?;
            temp_file.write_all(bytes)?;
            temp_file.persist(path)?;
        }
        Ok(digest)
    }

    /// Hard-links or copies the blob `digest` to `path`, which must then never be modified.
    pub fn link_or_copy(&self, digest: &str, path: &Path) -> io::Result<()> {
        let blob = self.get_path(digest);
        fs::hard_link(&blob, path).or_else(|_| fs::copy(&blob, path).map(drop))
    }
}
