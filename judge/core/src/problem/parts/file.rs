//! Loads the `parts` of a problem file. A part's problem is the file's top-level keys, overridden by the
//! part's keys.

use super::{Part, PartLabel};
use crate::error::{JudgeError, Result};
use crate::files::hash_json;
use crate::problem::ProblemDefinition;
use crate::problem::catalog::intern_definition;
use crate::score::Points;
use crate::text::escape_control_characters;
use crate::yaml::{
    NormalizedKeys, RawValue, Scalar, YamlBool, YamlDocument, YamlPathSegment, double_quote,
    normalize_key,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::BTreeMap;

const PARTS_KEY: &str = "parts";
const MAX_PARTS: usize = 50;
const MAX_NAME_CHARACTERS: usize = 40;
/// The fields of [`PartKeys`].
const PART_KEYS: [&str; 4] = ["name", "points", "entry", "manual"];
/// The keys that the whole problem takes from the top level even if its first part overrides them.
const STATEMENT_KEYS: [&str; 4] = ["title", "title_zh", "note", "note_zh"];

/// One part of the assignment. Any other key of a problem replaces the top-level key for this part.
#[derive(Deserialize, JsonSchema)]
#[serde(expecting = "a part, as in `- {name: bfs, points: 30}`")]
struct PartKeys {
    /// The part's name in reports, case files and the gradebook.
    name: String,
    /// What the part is worth.
    #[schemars(with = "f64", range(min = 0, max = 1_000_000))]
    points: Scalar<Points>,
    /// The submitted file that is this part's program. Default: the submission's only program.
    entry: Option<String>,
    /// The part is marked by a person, and has no other keys. Default: false.
    #[schemars(with = "Option<bool>")]
    manual: Option<Scalar<YamlBool>>,
}

/// A key and its value. `part_index` is the part that sets it, or `None` for the top level.
#[derive(Clone, Copy)]
struct KeyEntry<'a> {
    key: &'a str,
    value: &'a RawValue,
    part_index: Option<usize>,
}

/// A problem file that has `parts`.
pub struct PartsFile<'a> {
    document: &'a YamlDocument,
    top_level: Vec<(String, RawValue)>,
    parts: Vec<Vec<(String, RawValue)>>,
}

impl<'a> PartsFile<'a> {
    /// Parses the parts of `document`, or returns `None` if it has no `parts` key.
    pub fn parse(document: &'a YamlDocument) -> Result<Option<PartsFile<'a>>> {
        let keys: BTreeMap<String, IgnoredAny> = document.parse().unwrap_or_default();
        if !keys.keys().any(|key| is_parts_key(key)) {
            return Ok(None);
        }
        let RawValue::Mapping(entries) = document.parse_raw()? else {
            return Ok(None);
        };
        let (parts_entries, top_level): (Vec<_>, _) =
            entries.into_iter().partition(|(key, _)| is_parts_key(key));
        let items = match &parts_entries[..] {
            [(_, RawValue::Sequence(items))] if items.len() <= MAX_PARTS => items,
            _ => {
                let message = format!("`parts` must be one list of at most {MAX_PARTS} parts");
                return Err(document.create_error_at(&[YamlPathSegment::Key(PARTS_KEY)], &message));
            }
        };
        let parts = items.iter().enumerate().map(|(index, item)| match item {
            RawValue::Mapping(entries) => Ok(entries.clone()),
            _ => Err(document.create_error_at(
                &get_part_path(index),
                "expected a part, as in `- {name: bfs, points: 30}`",
            )),
        });
        Ok(Some(PartsFile {
            document,
            top_level,
            parts: parts.collect::<Result<_>>()?,
        }))
    }

    /// Loads every part. `load` turns a document without `parts` into a definition.
    pub fn load_parts(
        &self,
        load: impl Fn(&YamlDocument) -> Result<ProblemDefinition>,
    ) -> Result<Vec<Part>> {
        let mut parts: Vec<Part> = Vec::new();
        for index in 0..self.parts.len() {
            let part = self.load_part(index, &load)?;
            if parts
                .iter()
                .any(|earlier| earlier.name.to_lowercase() == part.name.to_lowercase())
            {
                return Err(self.create_key_error(
                    index,
                    "name",
                    &format!("two parts are named `{}`", part.name),
                ));
            }
            parts.push(part);
        }
        Ok(parts)
    }

    /// Returns the definition of the whole problem, which has `parts`. Its formats and limits are those of
    /// the first part that the judge scores, because the top-level keys alone need not be complete.
    pub fn load_whole(
        &self,
        parts: Vec<Part>,
        load: impl FnOnce(&YamlDocument) -> Result<ProblemDefinition>,
    ) -> Result<ProblemDefinition> {
        let first_judged = parts.iter().position(|part| !part.is_manual());
        let Some(index) = first_judged.filter(|&index| index < self.parts.len()) else {
            let message = "`parts` needs at least one part that is not manual";
            return Err(self
                .document
                .create_error_at(&[YamlPathSegment::Key(PARTS_KEY)], message));
        };
        let (_, mut overrides) = self.split_part_entries(index);
        overrides.retain(|entry| !STATEMENT_KEYS.contains(&&*normalize_key(entry.key)));
        let definition = self.load_entries(index, &self.merge_entries(overrides), load)?;
        let part_problems = Vec::from_iter(parts.iter().filter_map(|part| part.problem));
        let part_digests = Vec::from_iter(part_problems.iter().map(|problem| &problem.digest));
        let source_files = part_problems
            .iter()
            .flat_map(|problem| problem.source_files.clone());
        let mut source_files = Vec::from_iter(source_files);
        source_files.sort();
        source_files.dedup();
        Ok(ProblemDefinition {
            yaml: self.document.text.clone(),
            digest: hash_json(&(&self.document.text, part_digests))?,
            source_files,
            parts,
            ..definition
        })
    }

    fn load_part(
        &self,
        index: usize,
        load: impl FnOnce(&YamlDocument) -> Result<ProblemDefinition>,
    ) -> Result<Part> {
        let (own_entries, overrides) = self.split_part_entries(index);
        let NormalizedKeys::<PartKeys>(keys) =
            self.load_entries(index, &own_entries, YamlDocument::parse)?;
        let (name, points) = (keys.name.trim().to_owned(), keys.points.0);
        if !name.starts_with(char::is_alphanumeric)
            || name.chars().count() > MAX_NAME_CHARACTERS
            || escape_control_characters(&name) != name
        {
            let message = format!(
                "a part's name must start with a letter or a digit, and have at most {MAX_NAME_CHARACTERS} printable characters"
            );
            return Err(self.create_key_error(index, "name", &message));
        }
        if keys.manual.is_some_and(|manual| manual.0.0) {
            let is_ignored = |key: &&str| !STATEMENT_KEYS.contains(&&*normalize_key(key));
            let ignored_key = overrides.iter().map(|entry| entry.key).find(is_ignored);
            return match ignored_key.or(keys.entry.map(|_| "entry")) {
                Some(key) => Err(self.create_key_error(
                    index,
                    key,
                    &format!("a manual part runs no program, so it takes no `{key}`"),
                )),
                None => Ok(Part {
                    name,
                    points,
                    problem: None,
                }),
            };
        }
        let label = PartLabel {
            name: name.clone(),
            points,
            entry: keys.entry,
        };
        let definition = self.load_entries(index, &self.merge_entries(overrides), load)?;
        let problem = Some(intern_definition(definition.into_part(label)?));
        Ok(Part {
            name,
            points,
            problem,
        })
    }

    /// Returns the entries of part `index` that are among `PART_KEYS`, and the others.
    fn split_part_entries(&self, index: usize) -> (Vec<KeyEntry<'_>>, Vec<KeyEntry<'_>>) {
        let entries = self.parts[index].iter().map(|(key, value)| KeyEntry {
            key,
            value,
            part_index: Some(index),
        });
        entries.partition(|entry| PART_KEYS.contains(&&*normalize_key(entry.key)))
    }

    /// Returns the top-level entries with `overrides` applied. A null override removes its key.
    fn merge_entries<'s>(&'s self, mut overrides: Vec<KeyEntry<'s>>) -> Vec<KeyEntry<'s>> {
        let overridden_keys =
            Vec::from_iter(overrides.iter().map(|entry| normalize_key(entry.key)));
        let inherited = self
            .top_level
            .iter()
            .filter(|(key, _)| !overridden_keys.contains(&normalize_key(key)));
        let inherited = inherited.map(|(key, value)| KeyEntry {
            key,
            value,
            part_index: None,
        });
        let is_inherited_key = |key: &str| {
            self.top_level
                .iter()
                .any(|(own, _)| normalize_key(own) == normalize_key(key))
        };
        overrides.retain(|entry| {
            !(matches!(entry.value, RawValue::Null(_)) && is_inherited_key(entry.key))
        });
        inherited.chain(overrides).collect()
    }

    /// Calls `load` on a document that consists of `entries`, and moves any error in it back to the line
    /// of the problem file that it came from. Any other error points to part `index`.
    fn load_entries<T>(
        &self,
        index: usize,
        entries: &[KeyEntry<'_>],
        load: impl FnOnce(&YamlDocument) -> Result<T>,
    ) -> Result<T> {
        // Entry `i` is on line `i + 2`.
        let lines: String = entries
            .iter()
            .map(|entry| format!("  {}: {},\n", double_quote(entry.key), entry.value))
            .collect();
        let merged = YamlDocument::new(&self.document.path, &format!("{{\n{lines}}}\n"));
        let error = match load(&merged) {
            Err(JudgeError::InvalidFile(error)) if error.path == merged.path => error,
            result => return result,
        };
        let entry = error
            .line
            .checked_sub(2)
            .and_then(|entry_index| entries.get(entry_index));
        Err(match entry {
            Some(entry) if entry.part_index.is_some() => {
                self.create_key_error(index, entry.key, &error.message)
            }
            Some(entry) => {
                let message = format!("for part {}: {}", index + 1, error.message);
                self.document
                    .create_error_at(&[YamlPathSegment::Key(entry.key)], &message)
            }
            None => self
                .document
                .create_error_at(&get_part_path(index), &error.message),
        })
    }

    fn create_key_error(&self, index: usize, key: &str, message: &str) -> JudgeError {
        let [parts, item] = get_part_path(index);
        self.document
            .create_error_at(&[parts, item, YamlPathSegment::Key(key)], message)
    }
}

fn is_parts_key(key: &str) -> bool {
    normalize_key(key) == PARTS_KEY
}

fn get_part_path(index: usize) -> [YamlPathSegment<'static>; 2] {
    [
        YamlPathSegment::Key(PARTS_KEY),
        YamlPathSegment::Index(index),
    ]
}

/// Adds `parts` to `schema`, the JSON Schema of a problem file without them. A file with parts needs no
/// particular key at the top level.
pub fn add_parts_to_schema(schema: &mut serde_json::Value) {
    let mut part = schemars::schema_for!(PartKeys).to_value();
    let (Some(schema), Some(part_keys)) = (schema.as_object_mut(), part.as_object_mut()) else {
        return;
    };
    part_keys.retain(|key, _| !["$schema", "title"].contains(&&**key));
    part["additionalProperties"] = false.into();
    for key in schema["properties"]
        .as_object()
        .into_iter()
        .flat_map(|keys| keys.keys())
    {
        part["properties"][key] = serde_json::json!({"anyOf": [{"$ref": format!("#/properties/{key}")}, {"type": "null"}]});
    }
    schema["properties"][PARTS_KEY] = serde_json::json!({
        "description": "The parts of an assignment, each of which is scored on its own.",
        "type": "array",
        "minItems": 1,
        "maxItems": MAX_PARTS,
        "items": part,
    });
    if let Some(required) = schema.remove("required") {
        schema.insert(
            "anyOf".to_owned(),
            serde_json::json!([{"required": required}, {"required": [PARTS_KEY]}]),
        );
    }
}
