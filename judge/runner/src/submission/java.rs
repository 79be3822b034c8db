//! Parses enough Java to name a source file, and reads class files to find the class to start.

use super::Language;
use cafebabe::attributes::AttributeData;
use cafebabe::constant_pool::ConstantPoolItem;
use cafebabe::{ClassAccessFlags, ClassFile, ParseOptions};
use judge_core::error::{ErrorContext, Result};
use judge_core::files::get_extension;
use std::collections::{HashMap, HashSet};
use std::path::Path;

const TYPE_KEYWORDS: [&str; 4] = ["class", "interface", "enum", "record"];
/// The number of semicolons in leading comments after which a package declaration is not sought.
const MAX_LEADING_SEMICOLONS: usize = 50;

/// The top-level types of a source file.
#[derive(Default)]
pub struct JavaOutline {
    pub types: Vec<String>,
    /// The type after which `javac` requires the file to be named.
    pub public_type: Option<String>,
}

/// Yields the identifiers, keywords and numbers of `code`.
pub fn split_identifiers(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| c.is_ascii() && !c.is_alphanumeric() && !"_$".contains(c))
        .filter(|word| !word.is_empty())
}

/// Parses `code`, which must contain no comments or literals.
pub fn parse_outline(code: &str) -> JavaOutline {
    let (mut depth, mut top_level) = (0_usize, String::new());
    for character in code.chars() {
        match character {
            '{' | '(' => depth += 1,
            '}' | ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        top_level.push(if depth == 0 { character } else { ' ' });
    }
    let mut outline = JavaOutline::default();
    for declaration in top_level.split(['}', ';']) {
        let mut words =
            split_identifiers(declaration).skip_while(|word| !TYPE_KEYWORDS.contains(word));
        if let Some(name) = words.nth(1) {
            outline.types.push(name.to_owned());
            if split_identifiers(declaration).any(|word| word == "public") {
                outline.public_type.get_or_insert(name.to_owned());
            }
        }
    }
    outline
}

/// Returns the package that `text` declares, and the offset at which the declaration ends.
pub fn parse_package(text: &str, language: &Language) -> Option<(String, usize)> {
    let mut semicolons = text.match_indices(';').take(MAX_LEADING_SEMICOLONS);
    let (statement, end) = semicolons.find_map(|(index, _)| {
        // A semicolon in a comment does not end a statement.
        let code = language.strip_comments(&text[..=index]);
        Some((code.strip_suffix(';')?.to_owned(), index + 1))
    })?;
    let name = statement.trim_start().strip_prefix("package")?;
    Some((name.split_whitespace().collect(), end))
}

/// The facts from one class file that identify a main class.
struct JavaClass {
    name: String,
    source_file: Option<String>,
    has_main: bool,
    is_public: bool,
    reads_input: bool,
    used_classes: Vec<String>,
}

impl JavaClass {
    fn from_class_file<'a>(file: &'a ClassFile<'a>) -> JavaClass {
        let source_file = file
            .attributes
            .iter()
            .find_map(|attribute| match &attribute.data {
                AttributeData::SourceFile(name) => Some(name.to_string()),
                _ => None,
            });
        let mut class = JavaClass {
            name: file.this_class.to_string(),
            source_file,
            has_main: file.methods.iter().any(|method| method.name == "main"),
            is_public: file.access_flags.contains(ClassAccessFlags::PUBLIC),
            reads_input: false,
            used_classes: Vec::new(),
        };
        for item in file.constantpool_iter() {
            if let ConstantPoolItem::FieldRef(member) | ConstantPoolItem::MethodRef(member) = item {
                class.reads_input |=
                    member.class_name == "java/lang/System" && member.name_and_type.name == "in";
                class.used_classes.push(member.class_name.to_string());
            }
        }
        class
    }
}

/// Returns the class to start, among those in `directory` that were compiled from the file `entry`.
pub fn find_main_class(directory: &Path, entry: &str) -> Result<Option<String>> {
    let mut options = ParseOptions::default();
    options.parse_bytecode(false);
    let mut classes = Vec::new();
    for file in walkdir::WalkDir::new(directory).sort_by_file_name() {
        let path = file.or_host_error("read", directory)?.into_path();
        if get_extension(&path) == "class" {
            let bytes = std::fs::read(&path).or_host_error("read", &path)?;
            let file = cafebabe::parse_class_with_options(&bytes, &options);
            classes.push(JavaClass::from_class_file(
                &file.or_host_error("read", &path)?,
            ));
        }
    }
    let file_name = entry.rsplit('/').next().unwrap_or(entry);
    Ok(select_main_class(&classes, file_name).map(|class| class.name.replace('/', ".")))
}

/// Distinguishes the program from a helper's demo by what each reaches, and only then by name.
fn select_main_class<'a>(classes: &'a [JavaClass], file_name: &str) -> Option<&'a JavaClass> {
    let classes_by_name: HashMap<_, _> =
        classes.iter().map(|class| (&*class.name, class)).collect();
    classes
        .iter()
        .filter(|class| class.has_main)
        .filter(|class| {
            class
                .source_file
                .as_ref()
                .is_none_or(|name| name == file_name)
        })
        .max_by_key(|class| {
            let reachable = list_reachable_classes(class, &classes_by_name);
            let reads_input = reachable.iter().any(|class| class.reads_input);
            let is_named_main = class.name.rsplit('/').next() == Some("Main");
            let is_conventional = is_named_main || class.is_public;
            (reads_input, is_conventional, reachable.len(), is_named_main)
        })
}

fn list_reachable_classes<'a>(
    start: &'a JavaClass,
    classes_by_name: &HashMap<&str, &'a JavaClass>,
) -> Vec<&'a JavaClass> {
    let (mut visited, mut reachable) = (HashSet::from([&start.name]), vec![start]);
    let mut index = 0;
    while let Some(&class) = reachable.get(index) {
        index += 1;
        let used = class
            .used_classes
            .iter()
            .filter_map(|name| classes_by_name.get(&**name));
        reachable.extend(used.filter(|class| visited.insert(&class.name)));
    }
    reachable
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outline_lists_only_top_level_types() {
        for (code, types, public_type) in [
            (
                "class A { public class B {} } public final class C {}",
                "A C",
                Some("C"),
            ),
            (
                "import a.B; @Uses({A.class}) public record 八(int a) {}",
                "八",
                Some("八"),
            ),
            ("enum E { A; } interface I {}", "E I", None),
            ("module a { requires b; } }", "", None),
        ] {
            let outline = parse_outline(code);
            assert_eq!(outline.types.join(" "), types);
            assert_eq!(outline.public_type.as_deref(), public_type);
        }
    }
}
