//! A content-addressed build cache that is bounded in size and safe for concurrent judges.
//!
//! An entry is built under a temporary name and renamed when it is complete. An entry that has
//! changed since is rebuilt. Every user of an entry holds a shared lock on its `in-use` file, whose
//! modification time also orders eviction. A run may read only directories in its own entry.

use judge_core::error::{ErrorContext, JudgeError, Result};
use judge_core::units::MemoryLimit;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, SystemTime};
use tempfile::TempDir;

const ENTRIES_DIRECTORY: &str = "builds";
const LOCK_FILE: &str = "in-use";
/// Holds a digest of the entry's other files, by which corruption is detected.
const DIGEST_FILE: &str = "contents";
const UNFINISHED_PREFIX: &str = "unfinished-";
/// An unlocked, unfinished entry of this age was left by a killed judge.
const ABANDONED_AGE: Duration = Duration::from_secs(10);
const DEFAULT_LIMIT_BYTES: u64 = 2 << 30;

/// The directory of cached builds, with its size limit.
pub struct BuildCache {
    root: PathBuf,
    entries_directory: PathBuf,
    limit_bytes: u64,
    /// The bytes that may be added before the total size is measured again.
    headroom_bytes: AtomicU64,
    _temporary_root: Option<TempDir>,
}

/// A directory in the cache, which is not evicted while this value exists.
pub struct CacheEntry {
    pub path: PathBuf,
    _lock: File,
}

impl BuildCache {
    /// Opens the cache that `JUDGE_CACHE_DIR` and `JUDGE_CACHE_LIMIT` configure.
    pub fn open() -> Result<BuildCache> {
        let limit_bytes = read_size_limit()?;
        let (root, _temporary_root) = select_root()?;
        Ok(BuildCache {
            entries_directory: root.join(ENTRIES_DIRECTORY),
            root,
            limit_bytes,
            headroom_bytes: AtomicU64::new(0),
            _temporary_root,
        })
    }

    pub fn get_root(&self) -> &Path {
        &self.root
    }

    /// Returns the entry named `key`. If it does not exist, `populate` fills its directory. Others who
    /// need the same entry meanwhile wait for it.
    pub fn get_or_create<E: From<JudgeError>>(
        &self,
        key: &str,
        populate: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<CacheEntry, E> {
        self.open_or_create(key, File::lock, populate)
    }

    /// As [`Self::get_or_create`], but fails instead of waiting.
    pub fn try_get_or_create(
        &self,
        key: &str,
        populate: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<CacheEntry> {
        self.open_or_create(key, |file| Ok(file.try_lock()?), populate)
    }

    fn open_or_create<E: From<JudgeError>>(
        &self,
        key: &str,
        acquire_lock: fn(&File) -> io::Result<()>,
        populate: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<CacheEntry, E> {
        let path = self.entries_directory.join(key);
        if let Some(entry) = CacheEntry::open(&path) {
            return Ok(entry);
        }
        let lock_path = path.with_extension("lock");
        let lock = File::create(&lock_path).and_then(|file| acquire_lock(&file).map(|()| file));
        let _lock = lock.or_host_error("lock", &lock_path)?;
        let entry = CacheEntry::open(&path).map_or_else(|| self.create_entry(&path, populate), Ok);
        _ = fs::remove_file(&lock_path);
        entry
    }

    fn create_entry<E: From<JudgeError>>(
        &self,
        path: &Path,
        populate: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<CacheEntry, E> {
        let parent = &self.entries_directory;
        let (directory, _lock) =
            create_locked_directory(parent).or_host_error("write to", parent)?;
        populate(directory.path())?;
        let digest_path = directory.path().join(DIGEST_FILE);
        compute_entry_digest(directory.path())
            .and_then(|digest| fs::write(&digest_path, digest))
            .or_host_error("write", &digest_path)?;
        if let Some(concurrent_entry) = CacheEntry::open(path) {
            return Ok(concurrent_entry);
        }
        // Anything else at `path` is corrupt.
        _ = fs::remove_dir_all(path);
        if let Err(error) = fs::rename(directory.path(), path) {
            let concurrent_entry = CacheEntry::open(path).ok_or(error);
            return Ok(concurrent_entry.or_host_error("write", path)?);
        }
        let size = compute_directory_size(path);
        let headroom = &self.headroom_bytes;
        if headroom
            .fetch_update(Relaxed, Relaxed, |bytes| bytes.checked_sub(size))
            .is_err()
        {
            self.evict_entries();
        }
        let path = path.to_owned();
        Ok(CacheEntry { path, _lock })
    }

    /// Removes abandoned entries, and the least recently used ones if the cache is too large.
    fn evict_entries(&self) {
        let children = fs::read_dir(&self.entries_directory).into_iter().flatten();
        let mut entries: Vec<_> = children
            .flatten()
            .map(|child| child.path())
            .filter(|path| path.is_dir())
            .map(|path| (get_idle_time(&path), compute_directory_size(&path), path))
            .collect();
        entries.sort();
        let mut total_bytes: u64 = entries.iter().map(|(_, size, _)| size).sum();
        // A target well below the limit makes these scans infrequent.
        let target_bytes = self.limit_bytes / 4 * 3;
        for (idle_time, size, path) in entries.iter().rev() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let should_evict = match name.starts_with(UNFINISHED_PREFIX) {
                true => *idle_time > ABANDONED_AGE,
                false => total_bytes > target_bytes,
            };
            if should_evict && remove_unless_in_use(path).is_ok() {
                total_bytes -= size;
            }
        }
        let headroom = self.limit_bytes.saturating_sub(total_bytes) / 2;
        self.headroom_bytes.store(headroom, Relaxed);
    }
}

impl CacheEntry {
    /// Locks the entry at `path`. Returns `None` if it is absent, evicted or corrupt.
    fn open(path: &Path) -> Option<CacheEntry> {
        let lock = File::options()
            .write(true)
            .open(path.join(LOCK_FILE))
            .ok()?;
        lock.lock_shared().ok()?;
        _ = lock.set_modified(SystemTime::now());
        // Eviction makes the lock file non-empty, as a new entry may already have the same name.
        let is_live = lock.metadata().ok()?.len() == 0;
        let stored_digest = fs::read_to_string(path.join(DIGEST_FILE)).ok()?;
        (is_live && stored_digest == compute_entry_digest(path).ok()?).then(|| CacheEntry {
            path: path.to_owned(),
            _lock: lock,
        })
    }
}

fn read_size_limit() -> Result<u64> {
    let name = "JUDGE_CACHE_LIMIT";
    match std::env::var(name).map(|text| text.parse::<MemoryLimit>()) {
        Err(_) => Ok(DEFAULT_LIMIT_BYTES),
        Ok(Ok(limit)) => Ok(limit.kib << 10),
        Ok(Err(cause)) => Err(JudgeError::InvalidSetting { name, cause }),
    }
}

/// Returns the cache's root directory, and its guard if it is temporary.
fn select_root() -> Result<(PathBuf, Option<TempDir>)> {
    if let Some(path) = std::env::var_os("JUDGE_CACHE_DIR").map(PathBuf::from) {
        return Ok((
            create_root(&path).or_host_error("use the cache", &path)?,
            None,
        ));
    }
    if let Some(Ok(root)) = dirs::cache_dir().map(|path| create_root(&path.join("puzzle-judge"))) {
        return Ok((root, None));
    }
    // A service account may have no writable home directory.
    tempfile::tempdir()
        .and_then(|directory| Ok((create_root(directory.path())?, Some(directory))))
        .or_host_error("create a cache in", &std::env::temp_dir())
}

/// Creates `root` with mode 0700, checks that it is writable, and returns its canonical path.
fn create_root(root: &Path) -> io::Result<PathBuf> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder
        .recursive(true)
        .create(root.join(ENTRIES_DIRECTORY))?;
    tempfile::tempfile_in(root.join(ENTRIES_DIRECTORY))?;
    root.canonicalize()
}

fn create_locked_directory(parent: &Path) -> io::Result<(TempDir, File)> {
    let directory = TempDir::with_prefix_in(UNFINISHED_PREFIX, parent)?;
    let lock = File::create(directory.path().join(LOCK_FILE))?;
    lock.lock_shared()?;
    Ok((directory, lock))
}

/// Returns the time since the entry at `path` was last opened.
fn get_idle_time(path: &Path) -> Duration {
    fs::metadata(path.join(LOCK_FILE))
        .or_else(|_| fs::metadata(path))
        .ok()
        .and_then(|metadata| metadata.modified().ok()?.elapsed().ok())
        .unwrap_or_default()
}

fn compute_entry_digest(path: &Path) -> io::Result<String> {
    let mut hasher = blake3::Hasher::new();
    for file in walkdir::WalkDir::new(path).min_depth(1).sort_by_file_name() {
        let file = file?;
        let name = file
            .path()
            .strip_prefix(path)
            .unwrap_or(file.path())
            .as_os_str();
        if file.file_type().is_file() && name != DIGEST_FILE && name != LOCK_FILE {
            hasher.update(name.as_encoded_bytes());
            hasher.update_reader(File::open(file.path())?)?;
        }
    }
    Ok(hasher.finalize().to_hex().to_string())
}

fn remove_unless_in_use(path: &Path) -> io::Result<()> {
    let lock = File::options()
        .append(true)
        .create(true)
        .open(path.join(LOCK_FILE))?;
    lock.try_lock()?;
    // The entry is renamed first, so that a kill cannot leave a partial entry under its name.
    let trash = TempDir::with_prefix_in(UNFINISHED_PREFIX, path.parent().unwrap_or(path))?;
    fs::rename(path, trash.path().join("evicted"))?;
    lock.set_len(1)
}

fn compute_directory_size(directory: &Path) -> u64 {
    let entries = walkdir::WalkDir::new(directory).into_iter().flatten();
    entries
        .flat_map(|entry| entry.metadata())
        .map(|metadata| metadata.len())
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn try_get_or_create_fails_only_while_entry_is_being_created() {
        let directory = tempfile::tempdir().unwrap();
        let root = create_root(directory.path()).unwrap();
        let cache = BuildCache {
            entries_directory: root.join(ENTRIES_DIRECTORY),
            root,
            limit_bytes: DEFAULT_LIMIT_BYTES,
            headroom_bytes: AtomicU64::new(0),
            _temporary_root: None,
        };
        let try_again = || cache.try_get_or_create("key", |_| panic!("the entry is created twice"));
        let populate = |_: &Path| {
            assert!(try_again().is_err());
            Ok(())
        };
        let entry = cache.try_get_or_create("key", populate).unwrap();
        assert_eq!(try_again().unwrap().path, entry.path);
    }
}
