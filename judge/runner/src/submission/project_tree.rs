//! The layout of the private, writable copy of the submitted tree in which a program runs.
//!
//! A run starts in the directory of the entry point. An IDE starts it in the project's root
//! instead, so each data file also has an alias: its path relative to a directory above the entry
//! point, placed in the working directory.

use sandbox::DataFile;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

/// The number of directories above the entry point from which relative paths resolve.
const MAX_ANCESTORS: usize = 8;
/// The limit of Linux file systems on one component, which an alias could exceed.
const MAX_NAME_BYTES: usize = 255;

#[derive(Default)]
pub struct ProjectTree {
    /// The directory of the entry point, or an empty string for the root.
    pub working_directory: String,
    /// Whether it has any file other than code.
    pub has_data: bool,
    /// The location on disk of each path in the tree.
    sources_by_name: BTreeMap<String, PathBuf>,
}

impl ProjectTree {
    /// Lays out the `code` and `data` files of the program at `entry`. Each has its path in the
    /// submission and its location on disk.
    pub fn new(entry: &str, code: Vec<(&str, PathBuf)>, data: &[(&str, PathBuf)]) -> ProjectTree {
        let mut tree = ProjectTree {
            working_directory: get_parent(entry).to_owned(),
            has_data: !data.is_empty(),
            sources_by_name: BTreeMap::new(),
        };
        for (name, source) in code.iter().chain(data) {
            tree.insert((*name).to_owned(), source);
        }
        for ancestor in list_ancestors(entry).skip(1).take(MAX_ANCESTORS) {
            for (name, source) in data {
                if let Some(relative_name) = strip_directory(name, ancestor) {
                    tree.insert(join_path(get_parent(entry), relative_name), source);
                }
            }
        }
        // macOS treats the composed and decomposed forms of a name as equal.
        for (name, source) in tree.sources_by_name.clone() {
            tree.insert(name.nfd().collect(), &source);
        }
        tree
    }

    /// Adds the file `name`, unless that path is taken or too long. Returns whether it did.
    fn insert(&mut self, name: String, source: &Path) -> bool {
        let files = &self.sources_by_name;
        let prefix = format!("{name}/");
        let is_taken = files.contains_key(&name)
            || name
                .split('/')
                .any(|component| component.len() > MAX_NAME_BYTES)
            || list_ancestors(&name).any(|ancestor| files.contains_key(ancestor))
            || (files.range(prefix.clone()..).next())
                .is_some_and(|(next, _)| next.starts_with(&prefix));
        if !is_taken {
            self.sources_by_name.insert(name, source.to_owned());
        }
        !is_taken
    }

    pub fn is_empty(&self) -> bool {
        self.sources_by_name.is_empty()
    }

    pub fn list_files(&self) -> impl Iterator<Item = DataFile> {
        self.sources_by_name.iter().map(|(name, source)| DataFile {
            name: name.into(),
            source: source.into(),
        })
    }

    /// Makes `path`, which a run failed to open, resolve as on Windows: with backslashes as
    /// separators, and ignoring case. Returns whether it then names a file.
    ///
    /// A run stops at its first missing file, so the other files in that directory get the same
    /// spelling of the directory.
    pub fn add_windows_alias(&mut self, path: &str) -> bool {
        // The sandbox reports an absolute path relative to the root.
        let directory = self.working_directory.clone();
        self.add_windows_alias_in(&directory, path) | self.add_windows_alias_in("", path)
    }

    fn add_windows_alias_in(&mut self, directory: &str, path: &str) -> bool {
        let Some(target) = resolve_path(directory, &path.replace('\\', "/")) else {
            return false;
        };
        let mut files = self.sources_by_name.iter();
        let Some((name, source)) =
            files.find(|(name, _)| name.to_lowercase() == target.to_lowercase())
        else {
            return false;
        };
        if resolve_path(directory, path)
            .is_some_and(|exact| self.sources_by_name.contains_key(&exact))
        {
            return false;
        }
        let prefix = &path[..path.rfind(['/', '\\']).map_or(0, |index| index + 1)];
        let mut aliases = vec![(path.to_owned(), source.clone())];
        for (sibling, source) in &self.sources_by_name {
            if get_parent(sibling) == get_parent(name) {
                let file_name = sibling.rsplit('/').next().unwrap_or(sibling);
                aliases.push((format!("{prefix}{file_name}"), source.clone()));
            }
        }
        let mut is_changed = false;
        for (alias, source) in aliases {
            if let Some(name) = resolve_path(directory, &alias) {
                is_changed |= self.insert(name, &source);
            }
        }
        is_changed
    }
}

/// Returns the directory of the path `name`, or an empty string for the root.
pub fn get_parent(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(parent, _)| parent)
}

/// Yields the directories that contain the path `name`, from its parent up to the root.
pub fn list_ancestors(name: &str) -> impl Iterator<Item = &str> {
    let ends = name.rmatch_indices('/').map(|(index, _)| index).chain([0]);
    ends.map(|end| &name[..end])
}

pub fn join_path(directory: &str, name: &str) -> String {
    match directory {
        "" => name.to_owned(),
        _ => format!("{directory}/{name}"),
    }
}

fn strip_directory<'a>(name: &'a str, directory: &str) -> Option<&'a str> {
    match directory {
        "" => Some(name),
        _ => name.strip_prefix(directory)?.strip_prefix('/'),
    }
}

/// Returns the path `name` relative to `directory`, in a form that cannot be parsed as an option.
pub fn make_relative(name: &str, directory: &str) -> String {
    let mut prefix = String::new();
    for ancestor in [directory].into_iter().chain(list_ancestors(directory)) {
        if name == ancestor {
            return if prefix.is_empty() {
                ".".to_owned()
            } else {
                prefix
            };
        } else if let Some(rest) = strip_directory(name, ancestor) {
            prefix += rest;
            break;
        }
        prefix += "../";
    }
    if prefix.starts_with('-') {
        format!("./{prefix}")
    } else {
        prefix
    }
}

/// Resolves `path` from `directory`. Returns `None` if it is absolute or leaves the tree.
pub fn resolve_path(directory: &str, path: &str) -> Option<String> {
    let mut components: Vec<_> = directory
        .split('/')
        .filter(|name| !name.is_empty())
        .collect();
    for component in path.split('/') {
        match component {
            "" | "." => {}
            ".." => _ = components.pop()?,
            name => components.push(name),
        }
    }
    (!path.starts_with('/') && !components.is_empty()).then(|| components.join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create_tree(entry: &str, data: &[&'static str]) -> ProjectTree {
        let data: Vec<_> = data.iter().map(|&name| (name, name.into())).collect();
        ProjectTree::new(entry, vec![(entry, entry.into())], &data)
    }

    /// Returns the submitted file that a run gets when it opens `path`.
    fn open_file<'a>(tree: &'a ProjectTree, path: &str) -> Option<&'a str> {
        let name = resolve_path(&tree.working_directory, path)?;
        tree.sources_by_name.get(&name)?.to_str()
    }

    #[test]
    fn relative_path_resolves_from_the_nearest_directory() {
        let data = [
            "t",
            "hw/t",
            "hw/data/t",
            "hw/src/u",
            "old/u",
            "hw/a.py/t",
            "é",
        ];
        let tree = create_tree("hw/src/a.py", &data);
        for (path, expected) in [
            ("t", Some("hw/t")),
            ("../data/t", Some("hw/data/t")),
            ("data/t", Some("hw/data/t")),
            ("u", Some("hw/src/u")),
            ("src/u", Some("hw/src/u")),
            ("e\u{301}", Some("é")),
            ("a.py", Some("hw/src/a.py")),
            ("a.py/t", None),
            ("../../../t", None),
        ] {
            assert_eq!(open_file(&tree, path), expected, "{path}");
        }
    }

    #[test]
    fn windows_alias_covers_the_whole_directory() {
        let mut tree = create_tree("src/a.py", &["data/a.txt", "data/b.txt"]);
        for path in [
            r"data\absent.txt",
            r"..\..\data\a.txt",
            "/data/a.txt",
            "data/a.txt",
        ] {
            assert!(!tree.add_windows_alias(path), "{path}");
        }
        assert!(tree.add_windows_alias(r"..\Data\A.txt"));
        assert_eq!(open_file(&tree, r"..\Data\A.txt"), Some("data/a.txt"));
        assert_eq!(open_file(&tree, r"..\Data\b.txt"), Some("data/b.txt"));
    }

    #[test]
    fn path_is_made_relative_to_a_directory() {
        for (name, directory, expected) in [
            ("a/b.c", "a", "b.c"),
            ("-b.c", "", "./-b.c"),
            ("a/include", "a/src/x", "../../include"),
            ("a", "a", "."),
            ("", "a", "../"),
        ] {
            assert_eq!(make_relative(name, directory), expected);
        }
    }
}
