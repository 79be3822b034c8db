//! Finds the files that make up a suite.

use crate::error::{ErrorContext, Result};
use crate::files::{get_extension, is_os_metadata};
use crate::yaml::YamlDocument;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub const CASE_FILE_EXTENSIONS: [&str; 2] = ["yaml", "yml"];

/// Reads the case files in `paths`, which are files or directories. A file that is named twice is read
/// once.
pub fn read_documents(paths: &[PathBuf]) -> Result<Vec<YamlDocument>> {
    let mut files = Vec::new();
    for path in paths {
        files.extend(list_files(path, &CASE_FILE_EXTENSIONS)?);
    }
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(file.canonicalize().unwrap_or(file.clone())));
    YamlDocument::read_all(&files)
}

/// Returns the files below the directory `path` that have one of `extensions`, sorted by name. If `path`
/// is not a directory, returns `path` itself.
pub fn list_files(path: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let walk = WalkDir::new(path)
        .follow_links(true)
        .sort_by_file_name()
        .min_depth(1);
    let mut files = Vec::new();
    for entry in walk
        .into_iter()
        .filter_entry(|entry| !is_os_metadata(&entry.file_name().to_string_lossy()))
    {
        let entry = entry.or_user_error("read", path)?;
        if entry.file_type().is_file() && extensions.contains(&&*get_extension(entry.path())) {
            files.push(entry.into_path());
        }
    }
    if files.is_empty() {
        let cause = format!("it contains no .{} file", extensions.join(" or ."));
        return Err(cause).or_user_error("find cases in", path);
    }
    Ok(files)
}
