//! File helpers: size-limited reads, atomic writes, path resolution and content hashes.

use crate::error::{ErrorContext, JudgeError, Result};
use serde::Serialize;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};
use tempfile::NamedTempFile;
use walkdir::WalkDir;

/// The name prefix of a file that is still being written.
pub const TEMP_FILE_PREFIX: &str = ".judge-partial-";

/// Reads all of `source`. Fails with `FileTooLarge` as soon as it exceeds `limit_mib`.
pub fn read_bounded(source: impl Read, limit_mib: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take((limit_mib << 20) + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit_mib << 20 {
        let cause = format!("it is larger than the limit of {limit_mib} MiB");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(bytes)
}

/// Reads the user-supplied file `path`, which may have at most `limit_mib` MiB.
pub fn read(path: &Path, limit_mib: u64) -> Result<Vec<u8>> {
    File::open(path)
        .and_then(|file| read_bounded(file, limit_mib))
        .or_user_error("read", path)
}

/// Replaces `path` with `bytes`. A reader finds either the old or the new contents, even if this
/// process is killed.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    // A device or a pipe cannot be replaced.
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return fs::write(path, bytes).or_host_error("write", path);
    }
    let write = || {
        // Follow a symbolic link, and keep the mode of the replaced file.
        let target = resolve_path(path);
        let mut temp_file = create_sibling_temp_file(&target)?;
        if let Ok(existing) = fs::metadata(&target) {
            temp_file
                .as_file()
                .set_permissions(existing.permissions())?;
        }
        temp_file.write_all(bytes)?;
        io::Result::Ok(temp_file.persist(&target)?)
    };
    write().map(drop).or_host_error("write", path)
}

/// Returns `path` as an absolute path with symbolic links resolved. The path need not exist.
pub fn resolve_path(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in Path::new(".").join(path).components() {
        resolved.push(component);
        // The iteration limit ends a cycle of links.
        for _ in 0..40 {
            let Ok(target) = resolved.read_link() else {
                break;
            };
            resolved.set_file_name(target);
        }
        if let Ok(canonical) = resolved.canonicalize() {
            resolved = canonical;
        } else if component == Component::ParentDir {
            // `..` leaves a directory that does not exist yet.
            resolved = resolved.ancestors().nth(2).unwrap_or(&resolved).to_owned();
        }
    }
    resolved
}

/// Returns the resolved path of `root` and of every symbolic link below it.
pub fn list_reachable_paths(root: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkDir::new(root).follow_links(true).into_iter().flatten();
    let links = entries.filter(|entry| entry.path_is_symlink());
    std::iter::once(resolve_path(root)).chain(links.map(|link| resolve_path(link.path())))
}

/// Creates a temporary file in the directory of `path`, so that it can be renamed to `path`.
pub fn create_sibling_temp_file(path: &Path) -> io::Result<NamedTempFile> {
    let directory = path
        .parent()
        .filter(|directory| !directory.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    // `create_new` gives the default mode, where a temporary file would get 0600.
    tempfile::Builder::new()
        .prefix(TEMP_FILE_PREFIX)
        .make_in(directory, |path| File::create_new(path))
}

/// Writes `bytes` to `path`, creating its parent directories.
pub fn write_with_parents(path: &Path, bytes: &[u8]) -> Result<()> {
    let created = path.parent().map_or(Ok(()), fs::create_dir_all);
    created
        .and_then(|()| fs::write(path, bytes))
        .or_host_error("write", path)
}

/// Writes each `(path, contents)` of `files`. Writes nothing if any of the paths exists.
pub fn create_new_files(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Result<()> {
    if let Some((path, _)) = files
        .iter()
        .find(|(path, _)| path.as_ref().symlink_metadata().is_ok())
    {
        return Err("it exists, and nothing is overwritten").or_user_error("create", path.as_ref());
    }
    files
        .iter()
        .try_for_each(|(path, bytes)| write_with_parents(path.as_ref(), bytes.as_ref()))
}

/// Returns true for a hidden file, or a file that an archiver or a file manager creates.
pub fn is_os_metadata(name: &str) -> bool {
    name.starts_with('.') || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// Returns the extension of `name` in lower case, or an empty string.
pub fn get_extension(name: impl AsRef<Path>) -> String {
    name.as_ref()
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// Returns the decoded file name of `name` without its extension.
pub fn get_stem(name: impl AsRef<Path>) -> String {
    crate::text::decode_file_name(name.as_ref().file_stem().unwrap_or_default())
}

/// Returns `stem` without the ` (1)` that a browser appends to a repeated download, or `None` if it
/// has no such suffix.
pub fn strip_copy_number(stem: &str) -> Option<&str> {
    let (rest, number) = stem.strip_suffix([')', '）'])?.rsplit_once(['(', '（'])?;
    let is_number =
        (1..=2).contains(&number.len()) && number.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| rest.trim_end())
}

/// Returns a 128-bit BLAKE3 digest of `bytes`, in hexadecimal.
pub fn hash_bytes(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..32].to_owned()
}

/// Returns the digest of the JSON form of `value`.
pub fn hash_json(value: &impl Serialize) -> Result<String> {
    let json = serde_json::to_vec(value).map_err(JudgeError::host)?;
    Ok(hash_bytes(&json))
}

/// Returns the size and modification time of `path`, which change when the file is replaced.
pub fn get_file_stamp(path: &Path) -> String {
    let stamp = |file: fs::Metadata| format!("{} {:?}", file.len(), file.modified().ok());
    fs::metadata(path).map(stamp).unwrap_or_default()
}
