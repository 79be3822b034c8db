//! Joins a problem's driver to a submission. `docs/drivers.md` states what a driver can rely on.

use super::compile_error::CompileError;
use super::entry_points::{CodeFile, list_referenced_names};
use super::language::{Language, SourceLayout, matches_pattern};
use super::{Compiler, ListedFile, SourceFile, SourceSet, java};
use judge_core::error::{JudgeError, Result};
use judge_core::hint::LazyRegex;
use judge_core::problem::{Driver, Problem};
use judge_core::text::{Message, escape_control_characters, message};
use regex_lite::Regex;
use std::collections::{BTreeSet, HashSet};

const SOLUTION_HEADER: &str = include_str!("kit/solution.h");
const JAVA_LAUNCHER: &str = include_str!("kit/JudgeStart.java");

/// A driver, with the pattern that identifies the file which it calls.
pub struct DriverBinding {
    pub driver: &'static Driver,
    /// Whether the driver is the instructor's, as opposed to a built-in one.
    pub is_custom: bool,
    /// The name that the driver calls, as `Class.method` or `function`. If it is `None`, the driver
    /// applies to every program.
    calls: Option<String>,
    /// Matches the definition of `calls`.
    definition: Option<LazyRegex>,
    /// The names by which the driver refers to the student's classes or modules.
    pub referenced_names: HashSet<String>,
}

impl DriverBinding {
    /// Returns the driver of `problem` for `language`, if there is one.
    pub fn find(problem: Problem, language: &Language) -> Option<DriverBinding> {
        let driver = problem.get_driver(&language.id)?;
        let defines = language.defines.as_ref()?;
        let calls = driver.settings.calls.as_deref().or_else(|| {
            let imported = language.driver_calls.as_ref()?.find_groups(&driver.text);
            imported.first().copied()
        });
        let function = calls.and_then(|calls| calls.rsplit('.').next());
        let referenced_names = match language.layout {
            SourceLayout::Linked => HashSet::new(),
            _ => {
                let source = SourceFile::new(driver.name.clone(), driver.text.as_bytes());
                list_referenced_names(&source, &language.strip_comments(&driver.text), language)
            }
        };
        Some(DriverBinding {
            referenced_names,
            driver,
            is_custom: problem.path.is_some(),
            calls: calls.map(str::to_owned),
            definition: function.map(|function| defines.substitute_name(function)),
        })
    }

    /// Returns whether `file` defines what the driver calls, or is a module that it imports.
    pub fn calls_into(&self, file: &CodeFile) -> bool {
        matches_pattern(&self.definition, &file.code) || self.imports_by_name(file)
    }

    /// Returns whether the driver imports `file` by its real name, and never as `solution`.
    pub fn imports_by_name(&self, file: &CodeFile) -> bool {
        file.language.layout == SourceLayout::Imported
            && self.definition.is_none()
            && !self.referenced_names.contains("solution")
            && file
                .declared_names
                .iter()
                .any(|name| self.referenced_names.contains(name))
    }

    /// Returns whether the program at `entry` runs under the driver, instead of reading the input.
    pub fn applies_to(&self, entry: &CodeFile) -> bool {
        self.definition.is_none() || self.calls_into(entry)
    }

    /// Adds the driver to `sources`, whose entry point is `entry` and which contain the
    /// instructor's `included` files.
    pub fn add_to(&self, sources: &mut SourceSet, entry: &CodeFile, included: &[ListedFile]) {
        match sources.language.layout {
            SourceLayout::Imported => self.add_to_imported(sources),
            _ if !self.applies_to(entry) => {
                sources.missing_function = self.calls.clone().filter(|_| !entry.has_entry_point);
                return;
            }
            SourceLayout::Linked => self.add_to_linked(sources, included),
            SourceLayout::Java => self.add_to_java(sources),
        }
        sources.driver = Some(self.driver);
    }

    /// The build parses the source to decide whether the driver applies, and explains a near miss.
    fn add_to_imported(&self, sources: &mut SourceSet) {
        sources.add_generated_file("driver.py", &self.driver.text);
        sources.add_generated_file("calls", self.calls.as_deref().unwrap_or(""));
        sources.add_generated_file("prelude", &self.driver.settings.prelude);
    }

    /// The driver is compiled in place of the entry point, which `solution.h` includes.
    fn add_to_linked(&self, sources: &mut SourceSet, included: &[ListedFile]) {
        let macros = self.list_private_macros(sources, included);
        let includable_name = sources.entry.replace(['"', '\\', '\n', '\r'], "_");
        sources.rename_file(&sources.entry.clone(), includable_name);
        let header = SOLUTION_HEADER
            .replace("/* PRELUDE */", &self.driver.settings.prelude)
            .replace("/* SAVE MACROS */", &format_pragmas("push_macro", &macros))
            .replace(
                "/* RESTORE MACROS */",
                &format_pragmas("pop_macro", &macros),
            )
            .replace("/* ENTRY */", &format!("../{}", sources.entry));
        sources.add_generated_file("solution.h", &header);
        sources.compiled[0] = sources.add_generated_file(&self.driver.name, &self.driver.text);
    }

    /// Returns the student's macros that would rewrite the driver's own identifiers, such as
    /// `#define rows 2`. A driver may rely on an uppercase macro, an include guard, or a macro that
    /// provides the function that it calls.
    fn list_private_macros(
        &self,
        sources: &SourceSet,
        included: &[ListedFile],
    ) -> BTreeSet<String> {
        let definition = LazyRegex::from(
            r"(?m)^[ \t]*#[ \t]*define[ \t]+(\w*[a-z]\w*)(?:\(|[ \t]+\S)".to_owned(),
        );
        let called_names: Vec<_> = self
            .calls
            .iter()
            .flat_map(|calls| calls.split('.'))
            .collect();
        let mut macros = BTreeSet::new();
        for file in &sources.files {
            if included.iter().all(|other| other.name != file.name) {
                let text = file.get_text();
                let names = definition.find_groups(&text).into_iter();
                macros.extend(
                    names
                        .filter(|name| !called_names.contains(name))
                        .map(str::to_owned),
                );
            }
        }
        macros
    }

    /// The driver joins the entry point's package, under a class name that no student uses.
    fn add_to_java(&self, sources: &mut SourceSet) {
        let language = sources.language.clone();
        let prelude = self.driver.settings.prelude.replace('\n', " ");
        let mut entry_package = None;
        for file in &mut sources.files {
            let text = file.get_text().into_owned();
            let (package, end) = java::parse_package(&text, &language).unzip();
            if file.name == sources.entry {
                entry_package = package;
            }
            // The prelude shares the line of the package declaration, to preserve line numbers.
            let (declaration, body) = text.split_at(end.unwrap_or(0));
            file.bytes = [declaration, &prelude, body].concat().as_bytes().into();
        }
        let (declaration, qualifier) = match entry_package {
            Some(package) => (format!("package {package}; "), format!("{package}.")),
            None => Default::default(),
        };
        let driver = rewrite_java_driver(&self.driver.text, &language);
        let text = format!("{declaration}{driver}\n{JAVA_LAUNCHER}");
        let name = sources.add_generated_file("JudgeDriver.java", &text);
        sources.compiled.push(name);
        sources.start_class = Some(qualifier + "JudgeStart");
    }
}

fn format_pragmas(pragma: &str, macros: &BTreeSet<String>) -> String {
    let lines = macros
        .iter()
        .map(|name| format!("#pragma {pragma}(\"{name}\")"));
    lines.collect::<Vec<_>>().join("\n")
}

/// Renames the main class of the driver `text`, and routes its output and exit through the launcher.
fn rewrite_java_driver(text: &str, language: &Language) -> String {
    let text = text
        .replace("System.out", "JudgeStart.answer")
        .replace("System.exit", "JudgeStart.exit");
    let outline = java::parse_outline(&language.strip_comments(&text));
    if let Some(class) = outline.public_type.as_ref().or(outline.types.first())
        && let Ok(pattern) = Regex::new(&format!(r"\b{}\b", regex_lite::escape(class)))
    {
        return pattern.replace_all(&text, "JudgeDriver").into_owned();
    }
    text
}

#[derive(Debug, thiserror::Error)]
enum DriverError {
    #[error("{problem} has a driver for `{}`, but a driver's language is one of {}", escape_control_characters(.language), .supported.join(", "))]
    UnsupportedLanguage {
        problem: Problem,
        language: &'static str,
        supported: Vec<String>,
    },
    #[error("the driver {} does not compile:\n  {}", escape_control_characters(.name), .log.join("\n  "))]
    DoesNotCompile {
        name: &'static str,
        log: Vec<String>,
    },
}

/// See [`Compiler::validate_drivers`].
pub fn validate_drivers(compiler: &Compiler, problem: Problem) -> Result<()> {
    for id in problem
        .list_driver_languages()
        .filter(|_| problem.path.is_some())
    {
        let languages = compiler.get_languages()?;
        let language = languages.find_by_id(id);
        let binding = language.and_then(|language| DriverBinding::find(problem, language));
        let Some((language, binding)) = language.zip(binding) else {
            let supported = languages
                .0
                .iter()
                .filter(|language| language.defines.is_some());
            return Err(JudgeError::user(DriverError::UnsupportedLanguage {
                problem,
                language: id,
                supported: supported.map(|language| language.id.clone()).collect(),
            }));
        };
        // In a compiled language, a driver cannot be built without a solution.
        if language.layout == SourceLayout::Imported {
            let Driver { name, text, .. } = binding.driver;
            let source = SourceFile::new(name.clone(), text.as_bytes());
            let mut sources = SourceSet::from_file(source, language);
            binding.add_to_imported(&mut sources);
            if let Err(CompileError::Rejected { failure, .. }) = compiler.build(&sources) {
                let log = failure.log;
                return Err(JudgeError::user(DriverError::DoesNotCompile { name, log }));
            }
        }
    }
    Ok(())
}

/// See [`SourceSet::get_driver_hint`].
pub fn get_driver_hint(sources: &SourceSet) -> Option<Message> {
    if let Some(function) = &sources.missing_function {
        return Some(message!("build-nothing-to-call", calls = function));
    }
    let current_calls = sources
        .driver
        .and_then(|driver| driver.settings.calls.as_ref());
    Problem::list_built_in_without_parts().find_map(|problem| {
        let binding = DriverBinding::find(problem, &sources.language)?;
        let calls = binding.calls.filter(|calls| Some(calls) != current_calls)?;
        matches_pattern(&binding.definition, &sources.code).then(|| {
            message!(
                "build-other-problem",
                calls = calls,
                problem = problem.to_string()
            )
        })
    })
}
