//! Decides which of a submission's files make up one program, and how each enters its build.

use super::entry_points::{CodeFile, SourceKind};
use super::language::SourceLayout;
use judge_core::files::get_stem;
use std::cmp::Reverse;
use std::collections::HashSet;

/// A program's files, grouped by their role in the build.
pub struct FileRoles<'a> {
    /// The files on the compiler's command line, starting with the entry point.
    pub compiled: Vec<&'a CodeFile>,
    /// The files that are linked only if needed, starting with the closest to the entry point.
    pub optional: Vec<&'a CodeFile>,
    /// The remaining files, which the others may include or import.
    pub available: Vec<&'a CodeFile>,
    /// The compiled files and all that they reference, directly or indirectly.
    pub used: Vec<&'a CodeFile>,
    /// The used files, and the optional ones that do not clearly belong to another program.
    pub judged: Vec<&'a CodeFile>,
}

impl<'a> FileRoles<'a> {
    /// Assigns roles for the program at `entry`, which is one of the `entry_points` of `files`.
    pub fn assign(
        entry: &'a CodeFile,
        files: &'a [CodeFile],
        entry_points: &[&CodeFile],
    ) -> FileRoles<'a> {
        let language = &entry.language;
        let mut entry_points = entry_points.to_vec();
        entry_points.retain(|file| file.belongs_to(language));
        let mut others: Vec<_> = files
            .iter()
            .filter(|file| {
                file.get_name() != entry.get_name() && file.kind != SourceKind::PlainText
            })
            .filter(|file| file.belongs_to(language) || language.is_support_file(file.get_name()))
            .collect();
        others.sort_by_key(|file| Reverse(file.compute_proximity(entry)));
        let mut helpers = others.clone();
        helpers.retain(|file| is_helper(file, entry, &entry_points));

        let mut compiled = vec![entry];
        if language.layout == SourceLayout::Linked {
            compiled.extend(select_translation_units(&helpers, files));
        }
        let used = collect_reachable(compiled.clone(), &others);
        let mut judged = used.clone();
        let (mut optional, mut available) = (Vec::new(), Vec::new());
        match language.layout {
            SourceLayout::Imported => available = others,
            SourceLayout::Linked => {
                let remaining = subtract_files(others, &compiled).into_iter();
                (available, optional) = remaining.partition(|file| file.is_header());
                let optional_files = optional.iter().copied();
                judged.extend(
                    optional_files.filter(|file| is_likely_linked(file, &used, &entry_points)),
                );
            }
            SourceLayout::Java => {
                compiled.clone_from(&used);
                helpers.retain(|file| !file.declared_names.is_empty());
                optional = subtract_files(helpers, &used);
            }
        }
        FileRoles {
            compiled,
            optional,
            available,
            used,
            judged,
        }
    }

    pub fn reads_input(&self) -> bool {
        self.used.iter().any(|file| file.reads_input)
    }
}

/// Returns whether `file` is an ordinary source of the program at `entry`. It must be no closer to
/// any of the other `entry_points`, as a second version would define everything twice.
fn is_helper(file: &CodeFile, entry: &CodeFile, entry_points: &[&CodeFile]) -> bool {
    let language = &entry.language;
    // If no optional file can be linked later, only the language's own test suffix excludes one.
    let is_test =
        match language.layout == SourceLayout::Linked && language.optional_build.is_empty() {
            true => get_stem(file.get_name()).ends_with("_test"),
            false => file.has_test_name(),
        };
    let proximity = entry.compute_proximity(file);
    !(file.is_header() || file.has_entry_point || file.is_editor_generated() || is_test)
        && file.belongs_to(language)
        && entry_points
            .iter()
            .all(|other| other.compute_proximity(file) <= proximity)
}

/// Returns the `helpers` that none of `files` includes, without byte-identical copies.
fn select_translation_units<'a>(helpers: &[&'a CodeFile], files: &[CodeFile]) -> Vec<&'a CodeFile> {
    let included: HashSet<_> = files
        .iter()
        .flat_map(|file| &file.referenced_names)
        .collect();
    let mut digests = HashSet::new();
    (helpers.iter().copied())
        .filter(|file| {
            !file
                .declared_names
                .iter()
                .any(|name| included.contains(name))
        })
        .filter(|file| digests.insert(&file.source.digest))
        .collect()
}

/// Returns whether the optional `file` probably belongs to the program that starts at `used[0]`.
fn is_likely_linked(file: &CodeFile, used: &[&CodeFile], entry_points: &[&CodeFile]) -> bool {
    let stem = get_stem(file.get_name());
    let has_header =
        (used.iter()).any(|other| other.is_header() && get_stem(other.get_name()) == stem);
    let mut used_names = used.iter().flat_map(|other| &other.declared_names);
    let (shared_count, _) = used[0].compute_proximity(file);
    (!file.has_entry_point || has_header)
        && !file.is_editor_generated()
        && !used_names.any(|name| file.declared_names.contains(name))
        && entry_points
            .iter()
            .all(|other| other.compute_proximity(file).0 <= shared_count)
}

fn subtract_files<'a>(mut files: Vec<&'a CodeFile>, excluded: &[&CodeFile]) -> Vec<&'a CodeFile> {
    let excluded_names: HashSet<_> = excluded.iter().map(|file| file.get_name()).collect();
    files.retain(|file| !excluded_names.contains(file.get_name()));
    files
}

/// Extends `reached` with the `others` that it references, transitively. Of several files with one
/// name, the closest is taken.
fn collect_reachable<'a>(
    mut reached: Vec<&'a CodeFile>,
    others: &[&'a CodeFile],
) -> Vec<&'a CodeFile> {
    let mut resolved: HashSet<_> = reached
        .iter()
        .flat_map(|file| &file.declared_names)
        .collect();
    let mut index = 0;
    while let Some(&referrer) = reached.get(index) {
        index += 1;
        let mut targets: Vec<_> = others
            .iter()
            .filter(|file| referrer.references(file))
            .collect();
        // A Java class more likely comes from its own file than from another program with a copy.
        targets.sort_by_key(|file| {
            (
                Reverse(file.compute_proximity(referrer)),
                file.has_entry_point,
            )
        });
        for &file in targets {
            let mut names = file.declared_names.iter();
            if names
                .any(|name| referrer.referenced_names.contains(name) && !resolved.contains(name))
            {
                resolved.extend(&file.declared_names);
                reached.push(file);
            }
        }
    }
    reached
}

#[cfg(test)]
mod tests {
    use super::super::entry_points::{find_entry_points, tests::create_code_files};
    use super::*;

    #[test]
    fn files_are_classified_as_compiled_optional_or_available() {
        let (main, java_main) = ("int main() {}", "void main(");
        let uses_board = &*format!("class Main {{ Board b; GoalTest t; {java_main} }}");
        for (files, expected) in [
            (
                &[
                    ("a.c", main),
                    ("b.c", ""),
                    ("goal_test.c", "int t;"),
                    ("d.c", main),
                ][..],
                "a.c b.c | goal_test.c d.c | ",
            ),
            (
                &[
                    ("a.cpp", main),
                    ("Heap.h", "#include \"Heap.cpp\""),
                    ("Heap.cpp", ""),
                    ("q.c", ""),
                ],
                "a.cpp | Heap.cpp q.c | Heap.h",
            ),
            (
                &[
                    ("v2/src/a.c", main),
                    ("v1/src/a.c", main),
                    ("v1/lib/b.c", ""),
                    ("v2/lib/b.c", ""),
                ],
                "v2/src/a.c v2/lib/b.c | v1/src/a.c v1/lib/b.c | ",
            ),
            (
                &[
                    ("v2/Main.java", uses_board),
                    ("v1/Main.java", uses_board),
                    ("v1/Board.java", "class Board {}"),
                    ("v2/Board.java", "class Board { Tile t; }"),
                    ("v2/Misc.java", "class Tile {}"),
                    ("v2/GoalTest.java", "class GoalTest {}"),
                    ("v2/BoardTest.java", "class BoardTest { Board b; }"),
                    ("v2/Unused.java", "class Unused {}"),
                    ("v2/module-info.java", "module a { requires junit; }"),
                ],
                "v2/Main.java v2/Board.java v2/GoalTest.java v2/Misc.java | v2/Unused.java | ",
            ),
            (
                &[("v2/a.c", main), ("a.c", main), ("b.c", ""), ("v2/b.c", "")],
                "v2/a.c v2/b.c | a.c b.c | ",
            ),
            (
                &[("a.c", main), ("b.c", "int b;"), ("b2.c", "int b;")],
                "a.c b.c | b2.c | ",
            ),
            (
                &[
                    ("a.go", "func main("),
                    ("a_test.go", "1"),
                    ("tester.go", "2"),
                ],
                "a.go tester.go | a_test.go | ",
            ),
            (
                &[("a.py", "import b"), ("b.py", ""), ("c.js", "")],
                "a.py |  | b.py",
            ),
        ] {
            let code = create_code_files(files);
            let roles = FileRoles::assign(&code[0], &code, &find_entry_points(&code, |_| false));
            let names = [roles.compiled, roles.optional, roles.available].map(|files| {
                let names: Vec<_> = files.iter().map(|file| file.get_name()).collect();
                names.join(" ")
            });
            assert_eq!(names.join(" | "), expected);
        }
    }
}
