//! The files of one program, as they are passed to its compiler. This module does no I/O.

use super::build_config::GENERATED;
use super::data_files::ProjectFile;
use super::entry_points::{CodeFile, SourceKind};
use super::file_roles::FileRoles;
use super::language::{Language, SourceLayout, matches_pattern};
use super::project_tree::{join_path, list_ancestors};
use super::{driver, java};
use encoding_rs::Encoding;
use judge_core::files::{get_extension, get_stem, hash_bytes};
use judge_core::hint::HintRule;
use judge_core::problem::Driver;
use judge_core::text::{Message, decode_as, is_unicode};
use std::borrow::Cow;
use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

/// A longer Java type name would not fit in a file name.
const MAX_TYPE_NAME_BYTES: usize = 200;

/// One source file, held in memory.
#[derive(Clone)]
pub struct SourceFile {
    /// The path within the submission, with `/` as the separator.
    pub name: String,
    pub bytes: Arc<[u8]>,
    /// The digest of the bytes as they were submitted.
    pub digest: String,
    /// Whether it was submitted in a Unicode encoding, which needs no detection.
    pub is_unicode: bool,
}

impl SourceFile {
    pub fn new(name: String, bytes: &[u8]) -> SourceFile {
        SourceFile {
            name,
            digest: hash_bytes(bytes),
            is_unicode: is_unicode(bytes),
            bytes: bytes.into(),
        }
    }

    /// Converts the file from `encoding`, unless it declares its encoding in a way that the
    /// toolchain of `language` honors.
    pub fn convert_to_utf8(
        mut self,
        encoding: &'static Encoding,
        language: &Language,
    ) -> SourceFile {
        let text = decode_as(&self.bytes, encoding);
        if str::from_utf8(&self.bytes).is_ok()
            || !matches_pattern(&language.encoding_declaration, &text)
        {
            self.bytes = text.as_bytes().into();
        }
        self
    }

    pub fn get_text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }
}

/// Selects the compiler flags of a build.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BuildMode {
    Strict,
    /// Adds the language's `lenient_flags`, to tolerate format errors.
    Lenient,
    /// Adds the flags of the language's `debug` key, which enable run-time checks.
    Debug,
}

/// Everything that determines one build.
#[derive(Clone)]
pub struct SourceSet {
    pub language: Arc<Language>,
    /// Another language with the same extension, which is tried if the build fails.
    pub fallback_language: Option<Arc<Language>>,
    /// The name of the student's file that starts the program, or that the driver calls.
    pub entry: String,
    pub files: Vec<SourceFile>,
    /// The files that are not code, such as tables and jars.
    pub data: Vec<ProjectFile>,
    /// The names of the files on the compiler's command line.
    pub compiled: Vec<String>,
    /// The names of the files that are linked only if the build shows that they are needed.
    pub optional: Vec<String>,
    /// The optional files that probably belong to the program.
    pub likely_linked: Vec<String>,
    /// The concatenated text, without comments, of the files that the program is known to use.
    pub code: String,
    /// The digests of the judged files: the entry point's, then the others in sorted order.
    pub digests: Vec<String>,
    pub driver: Option<&'static Driver>,
    /// The function that the driver calls, if the program has neither it nor an entry point.
    pub missing_function: Option<String>,
    /// The Java class to start, if it is known before the build.
    pub start_class: Option<String>,
    pub mode: BuildMode,
}

impl SourceSet {
    pub fn new(roles: &FileRoles<'_>) -> SourceSet {
        let entry = roles.compiled[0];
        let compiler_inputs = || roles.compiled.iter().chain(&roles.optional);
        let files = compiler_inputs().chain(&roles.available);
        let mut sources = SourceSet {
            files: files.map(|file| file.source.clone()).collect(),
            compiled: list_names(&roles.compiled),
            optional: list_names(&roles.optional),
            likely_linked: list_names(&roles.judged[roles.used.len()..]),
            code: roles
                .used
                .iter()
                .flat_map(|file| [&*file.code, "\n"])
                .collect(),
            digests: roles
                .judged
                .iter()
                .map(|file| file.source.digest.clone())
                .collect(),
            ..SourceSet::empty(entry.get_name(), &entry.language)
        };
        sources.digests[1..].sort();
        for file in compiler_inputs() {
            if let Some(name) = get_compiler_file_name(file) {
                sources.rename_file(file.get_name(), name);
            }
        }
        sources
    }

    pub fn from_file(source: SourceFile, language: &Arc<Language>) -> SourceSet {
        let entry = CodeFile::new(source, language, SourceKind::Source);
        SourceSet::new(&FileRoles::assign(&entry, &[], &[]))
    }

    pub fn from_jar(jar: ProjectFile, main_class: String, java: &Arc<Language>) -> SourceSet {
        let empty = SourceSet::empty(&jar.name, java);
        SourceSet {
            digests: vec![jar.digest.clone()],
            data: vec![jar],
            start_class: Some(main_class),
            ..empty
        }
    }

    fn empty(entry: &str, language: &Arc<Language>) -> SourceSet {
        SourceSet {
            language: language.clone(),
            fallback_language: None,
            entry: entry.to_owned(),
            files: Vec::new(),
            data: Vec::new(),
            compiled: Vec::new(),
            optional: Vec::new(),
            likely_linked: Vec::new(),
            code: String::new(),
            digests: Vec::new(),
            driver: None,
            missing_function: None,
            start_class: None,
            mode: BuildMode::Strict,
        }
    }

    pub fn with_language(&self, language: &Arc<Language>) -> SourceSet {
        SourceSet {
            language: language.clone(),
            fallback_language: None,
            ..self.clone()
        }
    }

    /// Adds or replaces the file `name` in the judge's own directory, and returns its full name.
    pub fn add_generated_file(&mut self, name: &str, text: &str) -> String {
        let name = format!("{GENERATED}/{name}");
        self.files.retain(|file| file.name != name);
        self.files
            .push(SourceFile::new(name.clone(), text.as_bytes()));
        name
    }

    /// Renames a file. If `new_name` is taken, nothing changes and the compiler reports the clash.
    pub fn rename_file(&mut self, old_name: &str, new_name: String) {
        if self.files.iter().all(|file| file.name != new_name) {
            (self.files.iter_mut().map(|file| &mut file.name))
                .chain(&mut self.compiled)
                .chain(&mut self.optional)
                .chain([&mut self.entry])
                .filter(|name| *name == old_name)
                .for_each(|name| name.clone_from(&new_name));
        }
    }

    /// Returns the submitted part of Java's class path: the resource directories, then the jars.
    /// Resources are in a directory above the entry point or, as under Maven, beside one.
    pub fn list_classpath(&self) -> Vec<String> {
        let (jars, resources): (Vec<_>, Vec<_>) = self.data.iter().partition(|file| file.is_jar());
        let directories: HashSet<_> = resources
            .iter()
            .flat_map(|file| list_ancestors(&file.name))
            .collect();
        list_ancestors(&self.entry)
            .flat_map(|ancestor| {
                let [resources, res] = ["resources", "res"].map(|name| join_path(ancestor, name));
                [ancestor.to_owned(), resources, res]
            })
            .filter(|directory| directories.contains(&**directory))
            .chain(jars.iter().map(|jar| jar.name.clone()))
            .collect()
    }

    /// Returns the hint rules of the language and the driver whose source conditions hold.
    pub fn get_hints(&self) -> impl Iterator<Item = &HintRule> {
        let driver_rules = self.driver.iter().flat_map(|driver| &driver.settings.hints);
        let rules = self.language.hints.iter().chain(driver_rules);
        rules
            .map(|rule| &rule.0)
            .filter(|rule| rule.matches_source(&self.code))
    }

    /// Returns a hint if the program lacks the function that this problem's driver calls, or
    /// defines the function of another built-in problem.
    pub fn get_driver_hint(&self) -> Option<Message> {
        driver::get_driver_hint(self)
    }
}

fn list_names(files: &[&CodeFile]) -> Vec<String> {
    files
        .iter()
        .map(|file| file.get_name().to_owned())
        .collect()
}

/// Returns the name under which the toolchain accepts `file`. `javac` requires the name of the
/// public type, and most tools require their own extension in lowercase.
fn get_compiler_file_name(file: &CodeFile) -> Option<String> {
    let (language, name) = (&file.language, file.get_name());
    if language.layout == SourceLayout::Linked && get_extension(name) != "txt" {
        return None;
    }
    let extension = match language.matches_extension(name) {
        true => get_extension(name),
        false => language.extensions.first()?.clone(),
    };
    let stem = (language.layout == SourceLayout::Java)
        .then(|| java::parse_outline(&file.code).public_type)
        .flatten()
        .filter(|type_name| type_name.len() < MAX_TYPE_NAME_BYTES)
        .unwrap_or_else(|| get_stem(name));
    let stem = stem.strip_suffix(&format!(".{extension}")).unwrap_or(&stem);
    let renamed = Path::new(name).with_file_name(format!("{stem}.{extension}"));
    Some(renamed.to_string_lossy().into_owned())
}
