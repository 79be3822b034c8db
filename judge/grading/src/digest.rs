//! Content digests.

use judge_core::error::Result;
use judge_core::files::{hash_bytes, hash_json};
use judge_runner::archive::{ArchiveEntry, EntryContent};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A hexadecimal hash of some contents. Equal digests mean equal contents.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Digest(String);

impl Digest {
    pub fn from_bytes(bytes: &[u8]) -> Digest {
        Digest(hash_bytes(bytes))
    }

    /// Returns the digest of the JSON serialization of `value`.
    pub fn from_json(value: &impl Serialize) -> Result<Digest> {
        hash_json(value).map(Digest)
    }

    /// Returns the digest of the names and contents of `entries`.
    pub fn from_entries<'a>(entries: impl IntoIterator<Item = &'a ArchiveEntry>) -> Digest {
        Digest::from_json(&Vec::from_iter(entries)).expect("entries consist of strings")
    }

    /// Returns the digest of the file contents in `entries`, which renaming a file does not change.
    pub fn from_contents<'a>(entries: impl IntoIterator<Item = &'a ArchiveEntry>) -> Digest {
        let mut blob_names = Vec::from_iter(entries.into_iter().filter_map(get_blob_name));
        blob_names.sort_unstable();
        Digest::from_bytes(blob_names.concat().as_bytes())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Returns the name of the blob that holds the contents of `entry`, if it is a regular file.
pub fn get_blob_name(entry: &ArchiveEntry) -> Option<&str> {
    match &entry.content {
        EntryContent::File(blob_name) => Some(blob_name),
        _ => None,
    }
}
