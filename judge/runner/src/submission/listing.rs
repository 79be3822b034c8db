//! The files of a submitted directory, and the instructor's files from `--include`.

use super::NoProgramReason;
use crate::file_tree::{EntryClass, RawPath, classify_entry, decode_paths, walk_directory};
use judge_core::error::{ErrorContext, Result};
use judge_core::files::resolve_path;
use judge_core::text::{decode_file_name, escape_control_characters};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// The limit on files and directories in one submission.
pub const MAX_ENTRIES: usize = 20_000;

/// A regular file in a [`FileListing`].
#[derive(Clone, Debug)]
pub struct ListedFile {
    /// The path within the submission, with `/` as the separator. It is unique in its listing.
    pub name: String,
    /// The location on disk.
    pub path: PathBuf,
}

impl ListedFile {
    /// Returns the last component of `name`.
    pub(super) fn get_file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or(&self.name)
    }

    pub(super) fn get_size(&self) -> Result<u64> {
        Ok(self
            .path
            .metadata()
            .or_user_error("read", &self.path)?
            .len())
    }
}

/// The files of one submission or `--include` path.
#[derive(Clone, Default)]
pub struct FileListing {
    pub files: Vec<ListedFile>,
    /// The names of excluded files, generated directories, and links, which are never followed.
    pub skipped: Vec<String>,
}

impl FileListing {
    pub fn from_file(file: ListedFile) -> FileListing {
        FileListing {
            files: vec![file],
            skipped: Vec::new(),
        }
    }

    /// Lists the files below `root`, except for `excluded_paths`.
    pub fn from_directory(
        root: &Path,
        excluded_paths: &[&Path],
    ) -> Result<Result<FileListing, NoProgramReason>> {
        let entries: Result<Vec<_>, _> = walk_directory(root).take(MAX_ENTRIES + 1).collect();
        let entries = entries.or_user_error("read", root)?;
        if entries.len() > MAX_ENTRIES {
            return Ok(Err(NoProgramReason::TooManyFiles));
        }
        let raw_paths = entries
            .iter()
            .map(|entry| RawPath::relative_to(root, entry.path()));
        let names = decode_paths(&Vec::from_iter(raw_paths), None);
        let real_root = resolve_path(root);
        let excluded: HashSet<_> = excluded_paths
            .iter()
            .filter_map(|path| Some(root.join(resolve_path(path).strip_prefix(&real_root).ok()?)))
            .collect();
        let mut listing = FileListing::default();
        for (name, entry) in names.into_iter().zip(entries) {
            let (file_type, path) = (entry.file_type(), entry.into_path());
            if file_type.is_file() && !excluded.contains(&path) {
                listing.files.push(ListedFile { name, path });
            } else if !file_type.is_dir() {
                listing.skipped.push(name);
            } else if classify_entry(name.as_bytes(), true) != EntryClass::Regular {
                listing.skipped.push(name + "/");
            }
        }
        Ok(Ok(listing))
    }

    /// Returns the names of all entries other than `used_files`.
    pub fn list_unused(&self, used_files: &[ListedFile]) -> Vec<String> {
        let used_names: HashSet<_> = used_files.iter().map(|file| &file.name).collect();
        let names = self
            .files
            .iter()
            .map(|file| &file.name)
            .chain(&self.skipped);
        names
            .filter(|name| !used_names.contains(name))
            .cloned()
            .collect()
    }
}

/// Returns the files that the `paths` of `--include` name. Fails if two have the same name.
pub fn list_included_files(paths: &[PathBuf]) -> Result<Vec<ListedFile>> {
    let (mut files, mut names) = (Vec::new(), HashSet::new());
    for path in paths {
        for file in list_included_path(path)? {
            if !names.insert(file.name.clone()) {
                let name = escape_control_characters(&file.name);
                let cause = format!("another included file is called {name}");
                return Err(cause).or_user_error("include", path);
            }
            files.push(file);
        }
    }
    Ok(files)
}

/// Returns the file `path`, or the files below it. Those of a Python package keep its name as a prefix.
fn list_included_path(path: &Path) -> Result<Vec<ListedFile>> {
    let real_path = path.canonicalize().or_user_error("include", path)?;
    let file_name = path.file_name().or(real_path.file_name());
    let name = decode_file_name(file_name.unwrap_or(path.as_os_str()));
    if !real_path.is_dir() {
        let path = real_path;
        return Ok(vec![ListedFile { name, path }]);
    }
    let listing = FileListing::from_directory(&real_path, &[])?;
    let mut files = listing.or_user_error("include", path)?.files;
    if real_path.join("__init__.py").is_file() {
        for file in &mut files {
            file.name.insert_str(0, &format!("{name}/"));
        }
    }
    Ok(files)
}
