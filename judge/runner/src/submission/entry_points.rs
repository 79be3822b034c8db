//! Finds the files that could start a program. This module does no I/O.

use super::language::{Language, SourceLayout, matches_pattern};
use super::{SourceFile, java};
use judge_core::files::get_stem;
use std::collections::HashSet;
use std::sync::Arc;

/// The form in which a file's code was submitted, from the most to the least conventional.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SourceKind {
    Source,
    /// A header, or another support file.
    Header,
    Notebook,
    /// A text file that looks like a program.
    PlainText,
}

/// A source file with the results of its static analysis.
#[derive(Clone)]
pub struct CodeFile {
    pub source: SourceFile,
    /// The name of the submitted file that contains it, which differs for a notebook's cell.
    pub origin: String,
    pub language: Arc<Language>,
    /// The text without comments.
    pub code: Arc<str>,
    /// The names by which it refers to other files.
    pub referenced_names: HashSet<String>,
    /// The names by which other files refer to it.
    pub declared_names: Vec<String>,
    pub kind: SourceKind,
    /// Whether it matches the language's `entry` pattern.
    pub has_entry_point: bool,
    pub reads_input: bool,
}

impl CodeFile {
    pub fn new(source: SourceFile, language: &Arc<Language>, kind: SourceKind) -> CodeFile {
        let code = language.strip_comments(&source.get_text());
        CodeFile {
            referenced_names: list_referenced_names(&source, &code, language),
            declared_names: list_declared_names(&source.name, &code, language),
            has_entry_point: kind != SourceKind::Header && matches_pattern(&language.entry, &code),
            reads_input: matches_pattern(&language.reads_input, &code),
            language: language.clone(),
            code: code.into(),
            origin: source.name.clone(),
            source,
            kind,
        }
    }

    pub fn get_name(&self) -> &str {
        &self.source.name
    }

    /// Returns whether the file can be a source of a program in `language`.
    pub fn belongs_to(&self, language: &Language) -> bool {
        self.language.id == language.id || language.matches_extension(self.get_name())
    }

    /// Returns whether the file includes, imports or otherwise names `other`.
    pub fn references(&self, other: &CodeFile) -> bool {
        let mut names = other.declared_names.iter();
        self.language.layout == other.language.layout
            && names.any(|name| {
                self.referenced_names.contains(name) && !self.declared_names.contains(name)
            })
    }

    pub fn has_test_name(&self) -> bool {
        let stem = get_stem(self.get_name());
        let mut directories = self.get_name().rsplit('/').skip(1);
        stem.to_lowercase().starts_with("test")
            || ["_test", "Test", ".test"]
                .iter()
                .any(|suffix| stem.ends_with(suffix))
            || directories.any(|directory| directory == "test" || directory == "tests")
    }

    /// Returns whether the file may exist only to demonstrate another one.
    pub fn is_demo(&self) -> bool {
        self.has_test_name() || matches!(self.kind, SourceKind::Notebook | SourceKind::PlainText)
    }

    pub fn is_header(&self) -> bool {
        self.kind == SourceKind::Header
    }

    pub fn is_named_main(&self) -> bool {
        let stem = get_stem(self.get_name());
        stem.trim_matches('_').eq_ignore_ascii_case("main")
    }

    /// Returns whether an editor created the file, and the student did not change it.
    pub fn is_editor_generated(&self) -> bool {
        get_stem(self.get_name()) == "tempCodeRunnerFile"
            || matches_pattern(&self.language.editor_template, &self.code)
    }

    /// Returns a sort key that grows with closeness to `other`: the number of leading path
    /// components in common, then the negated depth of this file.
    pub fn compute_proximity(&self, other: &CodeFile) -> (usize, isize) {
        let depth = self.get_name().split('/').count() as isize;
        (
            count_shared_components(self.get_name(), other.get_name()),
            -depth,
        )
    }
}

/// Returns the number of leading components that the paths `first` and `second` have in common.
pub fn count_shared_components(first: &str, second: &str) -> usize {
    let pairs = first.split('/').zip(second.split('/'));
    pairs.take_while(|(first, second)| first == second).count()
}

/// Returns the names by which `source` refers to other files. `code` is its text without comments.
pub fn list_referenced_names(
    source: &SourceFile,
    code: &str,
    language: &Language,
) -> HashSet<String> {
    let text = source.get_text();
    let names: HashSet<_> = match language.layout {
        // `code` has no string literals, and so lacks the names of the included files.
        SourceLayout::Linked => (language.find_imports(&text))
            .flat_map(|path| path.split(['/', '\\']))
            .collect(),
        SourceLayout::Imported => (language.find_imports(code))
            .flat_map(|names| names.split(['/', '.', ',', ' ', '\r', '\n', '(']))
            .collect(),
        SourceLayout::Java => java::split_identifiers(code).collect(),
    };
    let implied_names = language.implied_files.iter().map(get_stem);
    names
        .into_iter()
        .map(str::to_owned)
        .chain(implied_names)
        .collect()
}

fn list_declared_names(path: &str, code: &str, language: &Language) -> Vec<String> {
    let mut components = path.rsplit('/').map(str::to_owned);
    match (language.layout, &*get_stem(path)) {
        (SourceLayout::Linked, _) => components.take(1).collect(),
        (SourceLayout::Imported, "__init__" | "mod") => components.nth(1).into_iter().collect(),
        (SourceLayout::Imported, stem) => vec![stem.to_owned()],
        (SourceLayout::Java, _) => java::parse_outline(code).types,
    }
}

/// Returns every one of `files` that could start the program, regardless of its name. If the
/// driver calls into some of them, as `is_called` reports, only those are returned.
pub fn find_entry_points(
    files: &[CodeFile],
    is_called: impl Fn(&CodeFile) -> bool,
) -> Vec<&CodeFile> {
    let edited_files = files.iter().filter(|file| !file.is_editor_generated());
    let edited_sources = edited_files.clone().filter(|file| !file.is_header());
    let mut entry_points: Vec<_> = edited_files.filter(|file| is_called(file)).collect();
    if is_all_plain_text(&entry_points) {
        let sources = edited_sources.clone();
        entry_points = sources
            .filter(|file| is_called(file) || can_start(file, files))
            .collect();
    }
    if entry_points.is_empty() {
        // An import cycle has no root, so the file that reads input is the best guess.
        let sources = edited_sources.clone();
        entry_points = sources
            .filter(|file| file.language.entry.is_none() && file.reads_input)
            .collect();
    }
    if is_all_plain_text(&entry_points) {
        // Any source will do, as the compiler then reports what is missing.
        let mut sources = edited_sources.chain(files.iter().filter(|file| !file.is_header()));
        entry_points.extend(sources.find(|file| file.kind != SourceKind::PlainText));
    }
    entry_points
}

fn is_all_plain_text(files: &[&CodeFile]) -> bool {
    files.iter().all(|file| file.kind == SourceKind::PlainText)
}

/// Returns whether `file` has a `main`, or in a language without one, is a root among `files`.
fn can_start(file: &CodeFile, files: &[CodeFile]) -> bool {
    let language = &file.language;
    if language.entry.is_some() {
        return file.has_entry_point;
    }
    let is_imported = files.iter().any(|importer| {
        importer.belongs_to(language)
            && importer.references(file)
            && !importer.is_demo()
            && !importer.is_editor_generated()
    });
    match is_imported {
        true => file.reads_input && matches_pattern(&language.standalone, &file.code),
        false => !file.code.trim().is_empty(),
    }
}

/// Returns the `items` that an instructor's `entry` selects: the one whose path equals it, or else
/// those whose path contains it as whole components.
pub fn filter_by_entry<'a, T>(
    entry: &str,
    items: impl IntoIterator<Item = &'a T>,
    get_path: impl Fn(&T) -> &str,
) -> Vec<&'a T> {
    let entry = entry.replace('\\', "/");
    let entry = entry.trim_start_matches("./").trim_matches('/');
    let (exact, mut others): (Vec<_>, Vec<_>) =
        items.into_iter().partition(|item| get_path(item) == entry);
    if !exact.is_empty() {
        return exact;
    }
    others.retain(|item| format!("/{}/", get_path(item)).contains(&format!("/{entry}/")));
    others
}

#[cfg(test)]
pub mod tests {
    use super::super::language_registry::LanguageRegistry;
    use super::*;

    pub fn create_code_files(files: &[(&str, &str)]) -> Vec<CodeFile> {
        let languages = LanguageRegistry::load(None).unwrap();
        let create_file = |&(name, text): &(&str, &str)| {
            let (language, kind) = match languages.find_by_file_name(name) {
                Some(language) => (language, SourceKind::Source),
                None => (
                    languages.find_by_file_name("a.cpp").unwrap(),
                    SourceKind::Header,
                ),
            };
            let source = SourceFile::new(name.to_owned(), text.as_bytes());
            CodeFile::new(source, language, kind)
        };
        files.iter().map(create_file).collect()
    }

    #[test]
    fn entry_points_are_found_regardless_of_file_name() {
        let main = "int main() {}";
        let pycharm = "# This is a sample Python script.\ndef print_hi(name):\n    # Use a breakpoint\n    \
            print(f'Hi, {name}')  # Press\n\nif __name__ == '__main__':\n    print_hi('PyCharm')\n";
        let edited = format!("{pycharm}    print(input())");
        let standalone = "import sys\nif __name__ == '__main__': input()";
        for (files, expected) in [
            (
                &[("main.cpp", main), ("puzzle.cpp", main)][..],
                "main.cpp puzzle.cpp",
            ),
            (
                &[("a.c", main), ("b.c", "// int main()"), ("c.h", main)],
                "a.c",
            ),
            (&[("a.c", main), ("tests/b.c", main)], "a.c tests/b.c"),
            (
                &[("a.py", "import b"), ("b.py", "x = 1"), ("__init__.py", "")],
                "a.py",
            ),
            (
                &[("a.py", "from lib import (b)"), ("lib/b.py", "x = 1")],
                "a.py",
            ),
            (&[("a.py", "import b"), ("b.py", standalone)], "a.py b.py"),
            (
                &[("a.py", "import b"), ("b.py", "import a\ninput()")],
                "b.py",
            ),
            (
                &[("a.py", "input()"), ("test_a.py", "import a")],
                "a.py test_a.py",
            ),
            (
                &[("a.py", "input()"), ("tempCodeRunnerFile.py", "import a")],
                "a.py",
            ),
            (
                &[("tempCodeRunnerFile.py", "input()")],
                "tempCodeRunnerFile.py",
            ),
            (&[("a.py", "input()"), ("main.py", pycharm)], "a.py"),
            (&[("a.py", "input()"), ("main.py", &edited)], "a.py main.py"),
            (&[("a.c", "void f() {}"), ("b.c", "")], "a.c"),
        ] {
            let code = create_code_files(files);
            let found = find_entry_points(&code, |_| false);
            let names: Vec<_> = found.iter().map(|file| file.get_name()).collect();
            assert_eq!(names.join(" "), expected, "{files:?}");
        }
    }

    #[test]
    fn entry_matches_path_file_name_or_directory() {
        let paths = ["a.c", "v1.zip/a.c", "v2.zip/src/a.c", "v2.zip/src/b.c"];
        for (entry, expected) in [
            ("a.c", &paths[..1]),
            ("./v1.zip", &paths[1..2]),
            ("v2.zip/", &paths[2..]),
            (r"src\a.c", &paths[2..3]),
            ("b.c", &paths[3..]),
            (".c", &[]),
        ] {
            let found = filter_by_entry(entry, &paths, |name| name);
            assert!(found.into_iter().eq(expected), "{entry}");
        }
    }
}
