//! The import log: which downloads an output directory has received, and in which order they count.

use crate::digest::{Digest, get_blob_name};
use crate::store::{OutputDirectory, PathBase, StoredAttempt};
use judge_core::error::{ErrorContext, JudgeError, Result};
use judge_core::text::{decode_file_name, escape_control_characters};
use judge_runner::archive::{ArchiveEntry, ArchiveError, ArchiveReader, UnpackBudget};
use sandbox::Sandbox;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};

/// One download that `grade` was given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Import {
    /// Counts from 1 in the order of arrival. Reordering the log does not change it.
    pub number: usize,
    /// The download's path relative to the output directory, with its name decoded.
    pub path: PathBuf,
    /// The digest of the archive's bytes, or of the directory's listing.
    pub digest: Digest,
    /// The blob that holds the [`Listing`].
    pub listing: Digest,
    pub is_directory: bool,
    pub is_withdrawn: bool,
}

/// The contents of an import. The files themselves are in the blob store.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Listing {
    /// The entries of a download, which every run attributes to students anew.
    Download(Vec<ArchiveEntry>),
    /// Attempts whose original download is no longer available.
    Attributed {
        attempts: Vec<StoredAttempt>,
        /// The path of each file that has no student, and the reason.
        unassigned_files: Vec<(String, String)>,
    },
}

/// All imports, oldest first. An import is never removed, only reordered or withdrawn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ImportLog(Vec<Import>);

#[derive(Debug, thiserror::Error)]
#[error(
    "--withdraw {}: expected the number or the unique name of an import: {imports}",
    escape_control_characters(argument)
)]
struct UnknownImport {
    argument: String,
    imports: ImportLog,
}

impl Import {
    /// Copies the download at `path` into `directory`, and returns its log entry and its listing.
    pub fn store(
        directory: &OutputDirectory,
        path: &Path,
        sandbox: Sandbox,
    ) -> Result<(Import, Vec<ArchiveEntry>)> {
        let mut reader =
            ArchiveReader::new(&directory.blobs, UnpackBudget::for_download(), sandbox);
        let entries = match reader.read_entries(path) {
            Err(ArchiveError::Host(error)) => {
                return Err(error).or_host_error("store a copy of", path);
            }
            entries => {
                entries.or_user_error("read the class as a directory or an archive from", path)?
            }
        };
        let mut import = Import::store_listing(directory, &Listing::Download(entries.clone()))?;
        let stored_path = PathBase::new(directory.root()).to_stored(path);
        import.path = stored_path.iter().map(decode_file_name).collect();
        import.is_directory = path.is_dir();
        if !import.is_directory {
            // An LMS stamps each archive, so two downloads differ even if their files do not.
            let mut hasher = blake3::Hasher::new();
            let hash = File::open(path).and_then(|file| Ok(hasher.update_reader(file)?.finalize()));
            import.digest = Digest::from_bytes(hash.or_user_error("read", path)?.as_bytes());
        }
        Ok((import, entries))
    }

    /// Stores `listing` in `directory`, and returns a log entry for it that has no path yet.
    pub fn store_listing(directory: &OutputDirectory, listing: &Listing) -> Result<Import> {
        let digest =
            directory.store_blob(&serde_json::to_vec(listing).map_err(JudgeError::host)?)?;
        Ok(Import {
            listing: digest.clone(),
            digest,
            ..Import::default()
        })
    }

    pub fn read_listing(&self, directory: &OutputDirectory) -> Result<Listing> {
        let path = PathBase::new(directory.root()).to_local(&self.path);
        serde_json::from_slice(&directory.require_blob(&self.listing, &path)?)
            .or_user_error("read", &path)
    }

    /// Returns the download's file name.
    pub fn get_name(&self) -> String {
        decode_file_name(self.path.file_name().unwrap_or(self.path.as_os_str()))
    }
}

impl fmt::Display for Import {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = if self.is_withdrawn {
            " (withdrawn)"
        } else {
            ""
        };
        write!(
            f,
            "{} {}{suffix}",
            self.number,
            escape_control_characters(&self.get_name())
        )
    }
}

impl fmt::Display for ImportLog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.0.iter().map(Import::to_string)).join(", "))
    }
}

impl ImportLog {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns the imports that are not withdrawn, oldest first.
    pub fn iter_active(&self) -> impl Iterator<Item = &Import> {
        self.0.iter().filter(|import| !import.is_withdrawn)
    }

    /// Adds `downloads`, which are given oldest first. One that the log already has is not added
    /// again: it is reinstated if it was withdrawn, and takes its position in the given order.
    pub fn add(&mut self, downloads: Vec<Import>) {
        let mut numbers = Vec::new();
        let known_count = self.0.len();
        for download in downloads {
            let number = match self.find_same_download(&download) {
                Some(index) => {
                    let known = &mut self.0[index];
                    // Another --encoding decodes the same archive's names differently.
                    known.listing = download.listing;
                    known.is_withdrawn = false;
                    known.number
                }
                None => self.append(download),
            };
            numbers.retain(|&earlier| earlier != number);
            numbers.push(number);
        }
        self.apply_order(&numbers, known_count);
    }

    /// Adds the imports of `shard` that this log lacks. `rebase_path` converts their paths.
    pub fn merge(&mut self, shard: &ImportLog, rebase_path: impl Fn(&Path) -> PathBuf) {
        let mut numbers = Vec::new();
        let known_count = self.0.len();
        for import in shard.iter_active() {
            let is_same =
                |own: &&Import| own.digest == import.digest && !numbers.contains(&own.number);
            let known_number = self.0.iter().find(is_same).map(|own| own.number);
            numbers.push(known_number.unwrap_or_else(|| {
                let path = rebase_path(&import.path);
                self.append(Import {
                    path,
                    ..import.clone()
                })
            }));
        }
        if self.0.len() > known_count {
            self.apply_order(&numbers, known_count);
        }
    }

    /// Withdraws the import that `argument` identifies by its number, its stored path or its name.
    pub fn withdraw(&mut self, argument: &str, stored_path: &Path) -> Result<()> {
        let criteria: [&dyn Fn(&Import) -> bool; 3] = [
            &|import| import.number.to_string() == argument,
            &|import| import.path == stored_path,
            &|import| import.get_name() == argument,
        ];
        for is_match in criteria {
            if let [import] =
                &mut Vec::from_iter(self.0.iter_mut().filter(|import| is_match(import)))[..]
            {
                import.is_withdrawn = true;
                return Ok(());
            }
        }
        Err(JudgeError::user(UnknownImport {
            argument: argument.to_owned(),
            imports: self.clone(),
        }))
    }

    /// Returns the index of the import that `download` repeats.
    fn find_same_download(&self, download: &Import) -> Option<usize> {
        let imports = || self.0.iter().enumerate();
        let from_same_path = imports().filter(|(_, import)| import.path == download.path);
        // A path whose contents changed and then changed back holds a new download.
        if let Some((index, latest)) = from_same_path.max_by_key(|(_, import)| import.number) {
            return (latest.digest == download.digest).then_some(index);
        }
        // Two directories can have equal contents and still be two downloads.
        let is_copy = |import: &Import| {
            import.digest == download.digest
                && (!download.is_directory || import.get_name() == download.get_name())
        };
        self.0.iter().rposition(is_copy)
    }

    fn append(&mut self, import: Import) -> usize {
        let number = self.0.len() + 1;
        self.0.push(Import { number, ..import });
        number
    }

    /// Reorders the imports with `numbers` as given. The first `known_count` imports of the log were
    /// there before: they exchange positions among themselves, so that none overtakes an import
    /// that was not given without need. A new one goes just before its successor, or else last.
    fn apply_order(&mut self, numbers: &[usize], known_count: usize) {
        let old_log = std::mem::take(&mut self.0);
        let mut given = numbers
            .iter()
            .filter_map(|&number| old_log.iter().find(|import| import.number == number));
        for import in &old_log[..known_count] {
            if !numbers.contains(&import.number) {
                self.0.push(import.clone());
                continue;
            }
            for next in given.by_ref() {
                self.0.push(next.clone());
                if next.number <= known_count {
                    break;
                }
            }
        }
        self.0.extend(given.cloned());
    }
}

/// Derives a class's seed from the contents of its first download, which no single student knows.
pub fn derive_seed(entries: &[ArchiveEntry]) -> u64 {
    let blob_names = BTreeSet::from_iter(entries.iter().filter_map(get_blob_name));
    let hash = blake3::hash(String::from_iter(blob_names).as_bytes());
    u64::from_le_bytes(std::array::from_fn(|index| hash.as_bytes()[index]))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Applies `commands`, each a list of `PATH=CONTENTS` or `-NAME` to withdraw, and returns the log.
    fn apply_commands(commands: &[&str]) -> String {
        let mut log = ImportLog::default();
        for command in commands {
            if let Some(name) = command.strip_prefix('-') {
                log.withdraw(name, Path::new("")).unwrap();
                continue;
            }
            let downloads = command.split(' ').map(|download| {
                let (path, contents) = download.split_once('=').unwrap();
                Import {
                    path: path.into(),
                    digest: Digest::from_bytes(contents.as_bytes()),
                    is_directory: !path.ends_with(".zip"),
                    ..Import::default()
                }
            });
            log.add(downloads.collect());
        }
        log.to_string()
    }

    #[test]
    fn log_follows_the_given_order_and_ignores_repeats() {
        let table: [(&[&str], &str); 11] = [
            (&["a=1", "b=2", "a=1"], "1 a, 2 b"),
            (&["b=2 a=1", "a=1 b=2"], "2 a, 1 b"),
            (&["a=1 x=3 b=2", "b=2 a=1"], "3 b, 2 x, 1 a"),
            (&["a=1 x=3", "n=4 a=1"], "3 n, 1 a, 2 x"),
            (&["a=1 x=3", "a=1 n=4"], "1 a, 2 x, 3 n"),
            (&["a=1", "a=2", "a=1"], "1 a, 2 a, 3 a"),
            (&["a=1", "b=2", "c=1"], "1 a, 2 b, 3 c"),
            (&["a=1", "b=2", "moved/a=1"], "1 a, 2 b"),
            (&["a.zip=1", "b.zip=2", "copy.zip=1"], "1 a.zip, 2 b.zip"),
            (&["a=1 b=2", "-b"], "1 a, 2 b (withdrawn)"),
            (&["a=1 b=2", "-1", "a=1"], "1 a, 2 b"),
        ];
        for (commands, expected) in table {
            assert_eq!(apply_commands(commands), expected, "{commands:?}");
        }
    }
}
