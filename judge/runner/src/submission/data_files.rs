//! Selects the files, other than code, that a program gets in its copy of the submitted tree.

use super::ListedFile;
use super::entry_points::count_shared_components;
use super::file_type::{FileType, detect_file_type};
use judge_core::error::{ErrorContext, Result};
use judge_core::files::{self, get_extension};
use std::collections::HashSet;
use std::path::PathBuf;

/// The limit on each referenced file, and on all other data files together.
pub const MAX_DATA_MIB: u64 = 256;
const MAX_UNREFERENCED_FILES: usize = 1000;
/// Reports, media and build output. They are large, and a change to one should not rerun a student.
#[rustfmt::skip]
const OMITTED_EXTENSIONS: [&str; 22] = [
    "pdf", "doc", "docx", "odt", "ppt", "pptx", "md", "ipynb", "png", "jpg", "jpeg", "gif", "mp4",
    "mov", "exe", "dll", "ilk", "o", "obj", "class", "pyc", "iml",
];

/// A submitted or included file that is not code, such as a pattern database or a `Makefile`.
#[derive(Clone)]
pub struct ProjectFile {
    /// The path within the submission.
    pub name: String,
    /// The absolute location on disk.
    pub path: PathBuf,
    pub digest: String,
    /// Whether the program's text mentions the path. Such a file is reported as judged.
    pub is_referenced: bool,
}

impl ProjectFile {
    pub fn read(file: &ListedFile, is_referenced: bool) -> Result<ProjectFile> {
        Ok(ProjectFile {
            name: file.name.clone(),
            path: std::path::absolute(&file.path).or_user_error("find", &file.path)?,
            digest: files::hash_bytes(&files::read(&file.path, MAX_DATA_MIB)?),
            is_referenced,
        })
    }

    pub fn is_jar(&self) -> bool {
        get_extension(&self.name) == "jar"
    }
}

/// Returns the data files among `files` for the program at `entry`, whose contents are `text`.
/// Every jar counts as referenced if the program `has_classpath`.
pub fn select_data_files(
    files: &[&ListedFile],
    entry: &str,
    text: &str,
    has_classpath: bool,
) -> Result<Vec<ProjectFile>> {
    let words: HashSet<_> = split_words(text).collect();
    let (mut selected, mut unreferenced) = (Vec::new(), Vec::new());
    for &file in files {
        let extension = get_extension(&file.name);
        if is_referenced(&file.name, entry, &words) || (has_classpath && extension == "jar") {
            selected.push(ProjectFile::read(file, true)?);
        } else if !OMITTED_EXTENSIONS.contains(&&*extension)
            && detect_file_type(&file.path).is_ok_and(|kind| !matches!(kind, FileType::Executable))
        {
            unreferenced.push((file.get_size()?, file));
        }
    }
    unreferenced.sort_by_key(|&(size, _)| size);
    let mut total_bytes = 0;
    for (size, file) in unreferenced.into_iter().take(MAX_UNREFERENCED_FILES) {
        total_bytes += size;
        if total_bytes <= MAX_DATA_MIB << 20 {
            selected.push(ProjectFile::read(file, false)?);
        }
    }
    Ok(selected)
}

/// Returns whether `words` contains each word of the path `name`, apart from the directories that
/// it shares with `entry`.
fn is_referenced(name: &str, entry: &str, words: &HashSet<&str>) -> bool {
    let components = name.split('/').skip(count_shared_components(name, entry));
    components
        .flat_map(split_words)
        .all(|word| words.contains(word))
}

/// Trailing digits are dropped, so that `pdb%d.dat` matches `pdb1.dat`.
fn split_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric())
        .map(|word| word.trim_end_matches(|character: char| character.is_ascii_digit()))
        .filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn file_is_referenced_if_the_text_has_every_word_of_its_path() {
        for (text, name, entry, expected) in [
            ("open('table.bin')", "table.bin", "a.py", true),
            ("open('table.bin')", "hw/table.bin", "hw/src/a.py", true),
            ("open('table.bin')", "old/table.bin", "new/a.py", false),
            ("open(f'pdb_{i}.dat')", "pdb_12.dat", "a.py", true),
            (r#"sprintf(s, "pdb%d.dat", i)"#, "pdb1.dat", "a.c", true),
            ("print('see the table')", "table.bin", "a.py", false),
        ] {
            let words = split_words(text).collect();
            assert_eq!(
                is_referenced(name, entry, &words),
                expected,
                "{text} {name}"
            );
        }
    }
}
