//! The output directory: its lock, its layout and atomic access to its files.
//!
//! `received/` holds the inputs and the state of the exports. Every other file, except
//! `decisions.yaml` and `cases/`, is derived, and a rerun restores it.

mod attempts;
mod inputs;
mod migration;
mod paths;
mod records;

pub use attempts::StoredAttempt;
pub use inputs::StoredInputs;
pub use paths::{PathBase, normalize_path};
pub use records::StudentRecord;

use crate::decisions::DECISIONS_FILE;
use crate::digest::Digest;
use judge_core::error::{ErrorContext, Result};
use judge_core::files::{
    self, TEMP_FILE_PREFIX, get_stem, is_os_metadata, resolve_path, write_atomically,
};
use judge_core::text::Untranslated;
use judge_runner::archive::BlobStore;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use walkdir::WalkDir;

/// The version of the output directory's format. Only `migration` knows earlier ones.
pub const FORMAT_VERSION: u32 = 3;
pub const RESULTS_FILE: &str = "results.json";
pub const INDEX_FILE: &str = "index.html";
pub const FEEDBACK_DIRECTORY: &str = "feedback";
pub const SOURCES_DIRECTORY: &str = "sources";

/// Identifies an output directory and is its lock. It contains `FINISHED` between runs.
const MARKER_FILE: &str = ".judge-output";
const FINISHED: &[u8] = b"finished\n";
const RECORDS_DIRECTORY: &str = "students";
const RECEIVED_DIRECTORY: &str = "received";
const BLOBS_DIRECTORY: &str = "received/files";
const WORK_DIRECTORY: &str = ".judge-work";
/// Holds the files that a later run replaced, in one subdirectory for each run.
const BACKUP_DIRECTORY: &str = "previous";
/// The size limit of an instructor's file that is copied into the blob store.
const MAX_STORED_FILE_MIB: u64 = 256;

/// A locked output directory in the current format.
pub struct OutputDirectory {
    root: PathBuf,
    marker: File,
    pub blobs: BlobStore,
    /// True if this process created `root`, which is then removed unless inputs are stored in it.
    is_new: bool,
    /// Owns `root` if that is a migrated copy of a shard.
    _temp_copy: Option<TempDir>,
}

impl OutputDirectory {
    /// Creates or opens `root`, which must not overlap any of `input_paths`.
    /// Calls `on_wait` if another process holds the lock.
    pub fn create(root: &Path, input_paths: &[PathBuf], on_wait: &dyn Fn()) -> Result<Self> {
        ensure_disjoint(root, input_paths)?;
        let is_new = !root.exists();
        fs::create_dir_all(root).or_user_error("create", root)?;
        ensure_no_foreign_files(root)?;
        let marker_path = root.join(MARKER_FILE);
        let marker = File::options().append(true).create(true).open(&marker_path);
        let marker = marker.or_user_error("write to", root)?;
        if marker.try_lock().is_err() {
            on_wait();
            marker.lock().or_host_error("lock", root)?;
        }
        if !marker_path.exists() {
            // The previous holder of the lock created the directory, failed and removed it.
            return OutputDirectory::create(root, input_paths, on_wait);
        }
        let mut directory = OutputDirectory::from_marker(root, marker);
        directory.is_new = is_new;
        directory
            .reset_temp_files()
            .or_host_error("write to", root)?;
        migration::migrate(&directory)?;
        Ok(directory)
    }

    /// Opens `root`, which `grade` or `merge` must have created.
    pub fn open(root: &Path, on_wait: &dyn Fn()) -> Result<Self> {
        open_marker(root)?;
        OutputDirectory::create(root, &[], on_wait)
    }

    /// Opens the finished shard at `root` without modifying it.
    pub fn open_shard(root: &Path) -> Result<Self> {
        let marker = open_marker(root)?;
        marker.lock_shared().or_host_error("lock", root)?;
        if !fs::read(root.join(MARKER_FILE)).is_ok_and(|state| state == FINISHED) {
            return Err("its grading did not finish. Run `judge grade` on it again")
                .or_user_error("merge", root);
        }
        if !migration::is_needed(root) {
            return Ok(OutputDirectory::from_marker(root, marker));
        }
        let temp_copy = TempDir::new().or_host_error("copy", root)?;
        copy_tree(root, temp_copy.path())?;
        let mut directory = OutputDirectory::create(temp_copy.path(), &[], &|| {})?;
        directory._temp_copy = Some(temp_copy);
        Ok(directory)
    }

    /// Returns true if `path` is an output directory of any format.
    pub fn exists_at(path: &Path) -> bool {
        path.join(MARKER_FILE).exists()
    }

    fn from_marker(root: &Path, marker: File) -> Self {
        OutputDirectory {
            root: root.to_owned(),
            marker,
            blobs: BlobStore::open_existing(root.join(BLOBS_DIRECTORY)),
            is_new: false,
            _temp_copy: None,
        }
    }

    /// Removes the temporary files of a killed run, and creates the directories that a run needs.
    fn reset_temp_files(&self) -> io::Result<()> {
        _ = fs::remove_dir_all(self.get_work_directory());
        for entry in WalkDir::new(&self.root).max_depth(3).into_iter().flatten() {
            let name = entry.file_name().as_encoded_bytes();
            if name.starts_with(TEMP_FILE_PREFIX.as_bytes()) && entry.file_type().is_file() {
                fs::remove_file(entry.path())?;
            }
        }
        fs::create_dir_all(self.get_work_directory())?;
        fs::create_dir_all(self.get_path(BLOBS_DIRECTORY))
    }

    /// Records that the derived files may be out of date.
    pub fn mark_started(&self) -> Result<()> {
        self.marker.set_len(0).or_host_error("write to", &self.root)
    }

    /// Records that all derived files are up to date.
    pub fn mark_finished(&self) -> Result<()> {
        _ = fs::remove_dir_all(self.get_work_directory());
        let mut marker = &self.marker;
        marker
            .write_all(FINISHED)
            .or_host_error("write to", &self.root)
    }

    /// Removes the derived files of each student who has a record but is not in `slugs`.
    /// `page_directories` hold one `SLUG.html` for each student.
    pub fn remove_other_students(&self, slugs: &HashSet<&str>, page_directories: &[&str]) {
        let records = fs::read_dir(self.get_path(RECORDS_DIRECTORY));
        for record in records.into_iter().flatten().flatten() {
            let slug = get_stem(record.file_name());
            if slugs.contains(&*slug) || is_os_metadata(&slug) {
                continue;
            }
            for directory in page_directories {
                _ = fs::remove_file(self.get_path(format!("{directory}/{slug}.html")));
            }
            _ = fs::remove_dir_all(self.get_path(SOURCES_DIRECTORY).join(&slug));
            _ = fs::remove_file(record.path());
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Returns the path of `name`, which is relative to the output directory.
    pub fn get_path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root.join(name)
    }

    /// Returns the directory for temporary files, which is on the same file system as the rest.
    pub fn get_work_directory(&self) -> PathBuf {
        self.get_path(WORK_DIRECTORY)
    }

    /// Returns a directory for the files that this run replaces. It does not exist yet.
    pub fn choose_backup_directory(&self) -> PathBuf {
        let time = chrono::Local::now().format("%Y-%m-%d_%H-%M-%S");
        let mut path = self.get_path(format!("{BACKUP_DIRECTORY}/{time}"));
        let mut copy_number = 1;
        while path.exists() {
            copy_number += 1;
            path.set_file_name(format!("{time}_{copy_number}"));
        }
        path
    }

    /// Removes all but the newest `kept_count` backups of the file `name`.
    pub fn prune_backups(&self, name: &str, kept_count: usize) {
        let root = self.get_path(BACKUP_DIRECTORY);
        let backups = list_tree(&root)
            .into_iter()
            .filter(|path| path.ends_with(name));
        for path in backups.rev().skip(kept_count) {
            _ = fs::remove_file(root.join(path));
        }
    }

    /// Parses the JSON file `name`, or returns `None` if it does not exist.
    pub fn read_json<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let path = self.get_path(name);
        match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            bytes => serde_json::from_slice(&bytes.or_user_error("read", &path)?)
                .or_user_error("read", &path),
        }
    }

    /// Writes `value` to the file `name`, with its messages in language-neutral form.
    pub fn write_json(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let json = serde_json::to_vec(&Untranslated(value));
        self.write(name, &json.or_host_error("write", &self.get_path(name))?)
    }

    /// Atomically replaces the file `name` with `bytes`, unless it already has those contents.
    pub fn write(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<()> {
        let path = self.get_path(name);
        match fs::read(&path) {
            Ok(old_bytes) if old_bytes == bytes => return Ok(()),
            Ok(_) => {}
            Err(_) => create_parent(&path)?,
        }
        write_atomically(&path, bytes)
    }

    /// Adds `bytes` to the blob store.
    pub fn store_blob(&self, bytes: &[u8]) -> Result<Digest> {
        let digest = Digest::from_bytes(bytes);
        self.write(format!("{BLOBS_DIRECTORY}/{digest}"), bytes)?;
        Ok(digest)
    }

    /// Adds the contents of the file at `path` to the blob store.
    pub fn store_file(&self, path: &Path) -> Result<Digest> {
        self.store_blob(&files::read(path, MAX_STORED_FILE_MIB)?)
    }

    /// Returns the contents of the blob `name`, or `None` if it is missing or fails its digest.
    pub fn read_blob(&self, name: &str) -> Option<Vec<u8>> {
        let bytes = fs::read(self.blobs.get_path(name)).ok()?;
        (Digest::from_bytes(&bytes).as_str() == name).then_some(bytes)
    }

    /// Returns the stored copy of the instructor's file `original_path`.
    pub fn require_blob(&self, digest: &Digest, original_path: &Path) -> Result<Vec<u8>> {
        let blob_path = self.blobs.get_path(digest.as_str());
        let cause = || {
            format!(
                "{} is missing or damaged. Give the file again",
                blob_path.display()
            )
        };
        self.read_blob(digest.as_str())
            .ok_or_else(cause)
            .or_user_error("read the stored copy of", original_path)
    }

    /// Adds the intact blobs of `other` to the blob store.
    pub fn copy_blobs_from(&self, other: &OutputDirectory) -> Result<()> {
        let entries = fs::read_dir(other.get_path(BLOBS_DIRECTORY));
        for entry in entries.into_iter().flatten().flatten() {
            if let Some(bytes) = other.read_blob(&entry.file_name().to_string_lossy()) {
                self.store_blob(&bytes)?;
            }
        }
        Ok(())
    }
}

impl Drop for OutputDirectory {
    fn drop(&mut self) {
        if self.is_new && !self.get_path(inputs::INPUTS_FILE).exists() {
            _ = fs::remove_dir_all(&self.root);
        }
    }
}

fn open_marker(root: &Path) -> Result<File> {
    File::open(root.join(MARKER_FILE))
        .map_err(|_| "it is not an output directory of `judge grade`. When you copy one, include its dot files")
        .or_user_error("open", root)
}

fn ensure_disjoint(root: &Path, input_paths: &[PathBuf]) -> Result<()> {
    let real_root = resolve_path(root);
    for input_path in input_paths {
        let real_input = resolve_path(input_path);
        if real_root.starts_with(&real_input) || real_input.starts_with(&real_root) {
            let cause = format!(
                "it overlaps {}, which is never modified",
                input_path.display()
            );
            return Err(cause).or_user_error("write to", root);
        }
    }
    Ok(())
}

/// Fails unless `root` is empty, is an output directory, or was prepared with a `decisions.yaml`
/// and has no file that a run would overwrite.
fn ensure_no_foreign_files(root: &Path) -> Result<()> {
    let mut entries = fs::read_dir(root).or_user_error("read", root)?.flatten();
    let is_empty = entries.all(|entry| is_os_metadata(&entry.file_name().to_string_lossy()));
    let reserved_names = [
        RECORDS_DIRECTORY,
        FEEDBACK_DIRECTORY,
        SOURCES_DIRECTORY,
        RECEIVED_DIRECTORY,
        RESULTS_FILE,
        INDEX_FILE,
    ];
    let is_prepared = root.join(DECISIONS_FILE).exists()
        && !reserved_names.iter().any(|name| root.join(name).exists());
    if is_empty || is_prepared || root.join(MARKER_FILE).exists() {
        return Ok(());
    }
    Err("it contains files that the judge did not write. Choose an empty or new directory")
        .or_user_error("write to", root)
}

fn create_parent(path: &Path) -> Result<()> {
    let parent = path.parent().unwrap_or(path);
    fs::create_dir_all(parent).or_host_error("create", parent)
}

/// Renames `source` to `target`, creating the parent directory of `target`.
pub fn move_path(source: &Path, target: &Path) -> Result<()> {
    create_parent(target)?;
    fs::rename(source, target).or_host_error("move", source)
}

/// Returns the regular files below `root`, relative to it and sorted.
pub fn list_tree(root: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(root).sort_by_file_name().into_iter().flatten();
    entries
        .filter(|entry| entry.file_type().is_file())
        .filter_map(|entry| Some(entry.path().strip_prefix(root).ok()?.to_owned()))
        .collect()
}

/// Copies the regular files below `source` to `target`.
pub fn copy_tree(source: &Path, target: &Path) -> Result<()> {
    for name in list_tree(source) {
        let path = source.join(&name);
        let bytes = fs::read(&path).or_user_error("read", &path)?;
        files::write_with_parents(&target.join(name), &bytes)?;
    }
    Ok(())
}

/// Fails if the file at `path` has a format `version` newer than this judge's.
fn ensure_known_version(version: u32, path: &Path) -> Result<()> {
    if version <= FORMAT_VERSION {
        return Ok(());
    }
    Err(format!(
        "it is in format {version}, and this judge reads formats up to {FORMAT_VERSION}"
    ))
    .or_user_error("read", path)
}
