//! Loads a problem: a built-in one, an instructor's file, or the copy in a stored result.

use super::file::ProblemFile;
use super::parts::PartsFile;
use super::{CheckerFile, Driver, Part, PartLabel, Problem, ProblemDefinition, validate};
use crate::error::{JudgeError, Result};
use crate::files::{self, get_extension};
use crate::text::{decode, decode_file_name, escape_control_characters};
use crate::yaml::{NormalizedKeys, YamlDocument, YamlPathSegment};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

#[derive(Debug, thiserror::Error)]
#[error("unknown problem `{}`: use a .yaml file, or one of {}", escape_control_characters(name), Vec::from_iter(list_built_in_names()).join(", "))]
struct UnknownProblemError {
    name: String,
}

/// The relative path and the text of each file in `problems/`.
const EMBEDDED_FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/problems.rs"));
const MAX_SOURCE_FILE_MIB: u64 = 1;

fn get_embedded_file(path: &str) -> Option<&'static str> {
    let file = EMBEDDED_FILES
        .iter()
        .find(|(embedded_path, _)| *embedded_path == path);
    file.map(|(_, text)| *text)
}

fn list_built_in_names() -> impl Iterator<Item = &'static str> {
    EMBEDDED_FILES
        .iter()
        .filter_map(|(path, _)| path.strip_suffix(".yaml"))
}

impl Problem {
    /// Loads the built-in problem `name`, or the problem file at the path `name` relative to
    /// `directory`.
    pub fn find(name: &str, directory: &Path) -> Result<Problem> {
        let (name, path) = (name.trim(), directory.join(name.trim()));
        if let Some(problem) = Problem::get_built_in(&name.to_lowercase()) {
            return Ok(problem);
        } else if ["yaml", "yml"].contains(&&*get_extension(name)) || path.is_file() {
            return load_problem_file(&YamlDocument::read(&path)?, Some(&path))
                .map(intern_definition);
        }
        Err(JudgeError::user(UnknownProblemError {
            name: name.to_owned(),
        }))
    }

    /// Returns the built-in problem `name`, which is parsed on first use.
    fn get_built_in(name: &str) -> Option<Problem> {
        static DEFINITIONS: [OnceLock<ProblemDefinition>; EMBEDDED_FILES.len()] =
            [const { OnceLock::new() }; EMBEDDED_FILES.len()];
        let index = EMBEDDED_FILES
            .iter()
            .position(|(path, _)| path.strip_suffix(".yaml") == Some(name))?;
        let (path, text) = EMBEDDED_FILES[index];
        let read = || {
            load_problem_file(&YamlDocument::new(Path::new(path), text), None)
                .expect("a test loads every built-in problem")
        };
        Some(Problem(DEFINITIONS[index].get_or_init(read)))
    }

    /// Returns every built-in problem, sorted by name.
    pub fn list_built_in() -> &'static [Problem] {
        static ALL: LazyLock<Vec<Problem>> = LazyLock::new(|| {
            let mut all: Vec<_> = list_built_in_names()
                .filter_map(Problem::get_built_in)
                .collect();
            all.sort_by_key(|problem| problem.name());
            all
        });
        &ALL
    }

    /// Returns the built-in problems that have a single format, sorted by name. They are selected by
    /// their text, because hints use them, and loading every part would slow each failed run.
    pub fn list_built_in_without_parts() -> impl Iterator<Item = Problem> {
        let files = EMBEDDED_FILES
            .iter()
            .filter(|(_, text)| !text.contains("\nparts:"));
        let mut names = Vec::from_iter(files.filter_map(|(path, _)| path.strip_suffix(".yaml")));
        names.sort_unstable();
        names.into_iter().filter_map(Problem::get_built_in)
    }

    /// Returns the problems that `judge check` recognizes without `--problem`, with the default
    /// first.
    pub fn list_defaults() -> impl Iterator<Item = Problem> {
        let names = get_embedded_file("defaults.txt")
            .into_iter()
            .flat_map(str::lines);
        names.filter_map(Problem::get_built_in)
    }
}

impl Default for Problem {
    fn default() -> Problem {
        Problem::list_defaults()
            .next()
            .expect("defaults.txt names a built-in problem")
    }
}

/// Loads the problem in `document` and each of its parts. `path` is `None` for a built-in problem.
fn load_problem_file(document: &YamlDocument, path: Option<&Path>) -> Result<ProblemDefinition> {
    let load = |document: &YamlDocument| {
        Ok(ProblemDefinition {
            path: path.map(Path::to_owned),
            ..load_definition(document, path.and_then(Path::parent))?
        })
    };
    match PartsFile::parse(document)? {
        Some(file) => file.load_whole(file.load_parts(load)?, load),
        None => load(document),
    }
}

/// Parses and validates `document`, which has no `parts`, and reads the files that it names from `directory`.
pub(super) fn load_definition(
    document: &YamlDocument,
    directory: Option<&Path>,
) -> Result<ProblemDefinition> {
    let NormalizedKeys(file): NormalizedKeys<ProblemFile> = document.parse()?;
    let (mut drivers, mut source_files) = (BTreeMap::new(), Vec::new());
    for (language, name) in &file.drivers {
        let key_path = [
            YamlPathSegment::Key("drivers"),
            YamlPathSegment::Key(language),
        ];
        let (path, text) = read_source_file(document, directory, name, &key_path)?;
        drivers.insert(
            language.to_lowercase(),
            Driver::new(path.as_deref().unwrap_or(name.as_ref()), text)?,
        );
        source_files.extend(path);
    }
    let mut checker = Vec::new();
    for name in file.checker.iter().flat_map(|names| &names.0) {
        let (path, text) = read_source_file(
            document,
            directory,
            name,
            &[YamlPathSegment::Key("checker")],
        )?;
        let name = decode_file_name(Path::new(name).file_name().unwrap_or_default());
        checker.push(CheckerFile { name, text });
        source_files.extend(path);
    }
    Ok(ProblemDefinition {
        source_files,
        ..validate::build_definition(file, document, drivers)?.with_checker(checker)?
    })
}

/// Reads the file `name`, which `document` refers to at `key_path`. Returns its path, unless it is
/// built in, and its text.
///
/// `directory` is searched first and then the built-in files, so that a copy of a built-in problem
/// works anywhere.
fn read_source_file(
    document: &YamlDocument,
    directory: Option<&Path>,
    name: &str,
    key_path: &[YamlPathSegment],
) -> Result<(Option<PathBuf>, String)> {
    let path = directory
        .map(|directory| directory.join(name))
        .filter(|path| path.exists());
    let text = match (&path, get_embedded_file(name)) {
        (Some(path), _) => decode(&files::read(path, MAX_SOURCE_FILE_MIB)?).into_owned(),
        (None, Some(text)) => text.to_owned(),
        (None, None) => {
            return Err(
                document.create_error_at(key_path, &format!("there is no {name} beside this file"))
            );
        }
    };
    Ok((path, text))
}

/// Returns the one handle to `definition`. Every stored result embeds its problem, so equal
/// definitions must not be leaked repeatedly.
pub(super) fn intern_definition(definition: ProblemDefinition) -> Problem {
    static INTERNED: Mutex<Vec<Problem>> = Mutex::new(Vec::new());
    let mut interned = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
    let is_same = |existing: &&Problem| {
        (&existing.digest, &existing.name, &existing.path)
            == (&definition.digest, &definition.name, &definition.path)
    };
    interned.iter().find(is_same).copied().unwrap_or_else(|| {
        let problem = Problem(Box::leak(Box::new(definition)));
        interned.push(problem);
        problem
    })
}

/// The serialized form of a problem. An instructor's problem is stored whole, so that a result
/// still loads after the file has changed or been deleted.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredProblem {
    BuiltIn(String),
    Custom {
        name: String,
        yaml: String,
        drivers: BTreeMap<String, Driver>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        checker: Vec<CheckerFile>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        parts: Vec<Part>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        part: Option<PartLabel>,
    },
}

impl Serialize for Problem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = self.name.clone();
        let stored = match Problem::get_built_in(&name) == Some(*self) {
            true => StoredProblem::BuiltIn(name),
            false => StoredProblem::Custom {
                name,
                yaml: self.yaml.clone(),
                drivers: self.drivers.clone(),
                checker: self.checker.clone(),
                parts: self.parts.clone(),
                part: self.part.clone(),
            },
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Problem {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Problem, D::Error> {
        match StoredProblem::deserialize(deserializer)? {
            StoredProblem::BuiltIn(name) => Problem::get_built_in(&name)
                .ok_or_else(|| de::Error::custom(format!("unknown problem `{name}`"))),
            StoredProblem::Custom {
                name,
                yaml,
                drivers,
                checker,
                parts,
                part,
            } => {
                let document = YamlDocument::new(format!("{name}.yaml").as_ref(), &yaml);
                let reload_driver = |(language, Driver { name, text, .. })| {
                    Ok((language, Driver::new(name.as_ref(), text)?))
                };
                let drivers: Result<_> = drivers.into_iter().map(reload_driver).collect();
                let load = |document: &YamlDocument| {
                    let NormalizedKeys(file) = document.parse()?;
                    validate::build_definition(file, document, drivers?)?.with_checker(checker)
                };
                restore_definition(&document, parts, part, load)
                    .map(intern_definition)
                    .map_err(de::Error::custom)
            }
        }
    }
}

/// Rebuilds a stored problem from its `document` with `load`. It is either a whole problem with `parts`,
/// the part that `label` describes, or neither.
fn restore_definition(
    document: &YamlDocument,
    parts: Vec<Part>,
    label: Option<PartLabel>,
    load: impl FnOnce(&YamlDocument) -> Result<ProblemDefinition>,
) -> Result<ProblemDefinition> {
    match label {
        Some(label) => load(document)?.into_part(label),
        None if parts.is_empty() => load(document),
        None => match PartsFile::parse(document)? {
            Some(file) => file.load_whole(parts, load),
            None => load(document),
        },
    }
}
