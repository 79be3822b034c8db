//! Stored paths are relative to the output directory, so that a course's files can move together.

use judge_core::files::resolve_path;
use std::path::{Component, Path, PathBuf};

/// Converts between stored paths and paths that the current process can open.
pub struct PathBase {
    output_directory: PathBuf,
    current_directory: PathBuf,
}

impl PathBase {
    pub fn new(output_directory: &Path) -> PathBase {
        PathBase {
            output_directory: resolve_path(output_directory),
            current_directory: resolve_path(Path::new(".")),
        }
    }

    /// Returns the stored form of `path`, which is absolute or relative to the current directory.
    pub fn to_stored(&self, path: &Path) -> PathBuf {
        let absolute = normalize_path(&self.current_directory.join(path));
        pathdiff::diff_paths(&absolute, &self.output_directory).unwrap_or(absolute)
    }

    pub fn to_absolute(&self, stored_path: &Path) -> PathBuf {
        normalize_path(&self.output_directory.join(stored_path))
    }

    /// Returns `stored_path` as a user would type it: relative if it is below the current directory.
    pub fn to_local(&self, stored_path: &Path) -> PathBuf {
        let absolute = self.to_absolute(stored_path);
        match absolute.strip_prefix(&self.current_directory) {
            Ok(relative) if relative.as_os_str().is_empty() => PathBuf::from("."),
            Ok(relative) => relative.to_owned(),
            Err(_) => absolute,
        }
    }
}

/// Removes `.` and `..` from the absolute `path` without resolving symbolic links.
pub fn normalize_path(path: &Path) -> PathBuf {
    let mut normalized = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => _ = normalized.pop(),
            component => normalized.push(component),
        }
    }
    normalized
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_paths_round_trip() {
        let base = PathBase {
            output_directory: "/course/hw/out".into(),
            current_directory: "/course".into(),
        };
        for (typed, stored, local) in [
            ("hw/cases", "../cases", "hw/cases"),
            ("./hw/x/../out/a.csv", "a.csv", "hw/out/a.csv"),
            ("/lib/a.h", "../../../lib/a.h", "/lib/a.h"),
            (".", "../..", "."),
        ] {
            assert_eq!(base.to_stored(typed.as_ref()), Path::new(stored));
            assert_eq!(base.to_local(stored.as_ref()), Path::new(local));
        }
    }
}
