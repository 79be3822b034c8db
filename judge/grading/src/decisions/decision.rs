//! The keys of `decisions.yaml`, and the values that they have for one student or for the class.

use super::values::{
    Adjustment, AttemptChoice, DaysLate, Deadline, GracePeriod, LatePenalty, Percent,
};
use judge_core::score::Points;
use judge_core::yaml::YamlBool;
use serde_json::{Map, Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::str::FromStr;

/// Where a key is written: at the top level, or under a student.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyScope {
    Class,
    Student,
}

/// The definition of one key of `decisions.yaml`.
pub struct KeySpec {
    pub name: &'static str,
    scopes: &'static [KeyScope],
    /// The JSON Schema types of the value.
    types: &'static [&'static str],
    description: &'static str,
}

const CLASS: &[KeyScope] = &[KeyScope::Class];
const STUDENT: &[KeyScope] = &[KeyScope::Student];
const BOTH: &[KeyScope] = &[KeyScope::Class, KeyScope::Student];
const TEXT: &[&str] = &["string", "integer"];
const NUMBER: &[&str] = &["number"];
const BOOLEAN: &[&str] = &["boolean"];
const MAPPING: &[&str] = &["object"];

#[rustfmt::skip]
const KEYS: [KeySpec; 18] = [
    KeySpec::new("late_penalty", CLASS, TEXT, "The share of the earned score that a late attempt loses: 20% once, or 10%/day"),
    KeySpec::new("max_late_penalty", CLASS, TEXT, "The upper limit of the late penalty, such as 50%"),
    KeySpec::new("grace_period", CLASS, TEXT, "The time after the deadline that has no penalty, such as 10min"),
    KeySpec::new("ignored_files", CLASS, MAPPING, "Unassigned files that are no submission, each as `NAME: true`"),
    KeySpec::new("deadline", BOTH, TEXT, "The deadline in the download's time zone, such as 2027-03-01 23:59"),
    KeySpec::new("late", BOTH, BOOLEAN, "Whether the attempt is late. At the top level, only where that is unknown"),
    KeySpec::new("attempt", BOTH, TEXT, "Which attempt counts: a number, `latest` or `best`"),
    KeySpec::new("lenient", BOTH, TEXT, "The share of the lenient score to give, where that is more, such as 80%"),
    KeySpec::new("extra_credit", BOTH, NUMBER, "The points by which a score may exceed the maximum"),
    KeySpec::new("entry", STUDENT, TEXT, "Which of several programs counts"),
    KeySpec::new("submission", STUDENT, TEXT, "A file, directory or archive to judge instead, relative to this file"),
    KeySpec::new("days_late", STUDENT, NUMBER, "The number of started days by which the attempt is late"),
    KeySpec::new("marks", STUDENT, MAPPING, "The points for each manual part, by the part's name"),
    KeySpec::new("adjust", STUDENT, NUMBER, "Points to add last, which may be negative"),
    KeySpec::new("score", STUDENT, NUMBER, "The final score, which overrides every other key"),
    KeySpec::new("comment", STUDENT, TEXT, "A comment that the student sees"),
    KeySpec::new("reviewed", STUDENT, BOOLEAN, "Accepts the judged score of a flagged attempt"),
    KeySpec::new("exclude", STUDENT, BOOLEAN, "Leaves the student out of the gradebook"),
];

/// The decisions about one student or about the class. Each field holds the key of the same name.
#[derive(Clone, Debug, Default)]
pub struct Decision {
    pub late_penalty: Option<LatePenalty>,
    pub max_late_penalty: Option<Percent>,
    pub grace_period: Option<GracePeriod>,
    pub ignored_files: BTreeSet<String>,
    pub deadline: Option<Deadline>,
    pub late: Option<bool>,
    pub attempt: Option<AttemptChoice>,
    pub lenient: Option<Percent>,
    pub extra_credit: Option<Points>,
    pub entry: Option<String>,
    pub submission: Option<String>,
    pub days_late: Option<DaysLate>,
    pub marks: BTreeMap<String, Points>,
    pub adjust: Option<Adjustment>,
    pub score: Option<Points>,
    pub comment: Option<String>,
    pub reviewed: Option<bool>,
    pub exclude: Option<bool>,
    /// The normalized text of each value. An item of a mapping has a key such as `marks.report`.
    assignments: BTreeMap<String, String>,
}

impl KeySpec {
    const fn new(
        name: &'static str,
        scopes: &'static [KeyScope],
        types: &'static [&'static str],
        description: &'static str,
    ) -> KeySpec {
        KeySpec {
            name,
            scopes,
            types,
            description,
        }
    }

    /// Returns the key that `typed_name` means in `scope`, ignoring case and the kind of separator.
    pub fn find(typed_name: &str, scope: KeyScope) -> Result<&'static KeySpec, String> {
        let name = typed_name.to_lowercase().replace(['-', ' '], "_");
        let keys = || KEYS.iter().filter(|key| key.scopes.contains(&scope));
        if let Some(key) = keys().find(|key| key.name == name) {
            return Ok(key);
        }
        let nearest = keys()
            .map(|key| (strsim::levenshtein(key.name, &name), key.name))
            .min();
        let advice = match (nearest, scope) {
            (_, KeyScope::Student) if KEYS.iter().any(|key| key.name == name) => {
                "it is a top-level key, for the whole class".to_owned()
            }
            (_, KeyScope::Class) if KEYS.iter().any(|key| key.name == name) => "it is a key for one student".to_owned(),
            (Some((..=2, nearest)), _) => format!("did you mean `{nearest}`?"),
            (_, KeyScope::Class) => "Indent a student under `students:`, or write a top-level key such as `late_penalty`".to_owned(),
            (_, KeyScope::Student) => format!("the keys are {}", Vec::from_iter(keys().map(|key| key.name)).join(", ")),
        };
        Err(format!("unknown key `{typed_name}` here; {advice}"))
    }

    /// Returns true if the value is a mapping, whose items are assigned as `KEY.ITEM`.
    pub fn is_mapping(&self) -> bool {
        self.types == MAPPING
    }
}

impl Decision {
    /// Parses `text` as the value of `key`. Fails if `key` already has a different value.
    pub fn assign(&mut self, key: &str, text: &str) -> Result<(), String> {
        let value = self.parse_field(key, text.trim())?;
        match self.assignments.insert(key.to_owned(), value.clone()) {
            Some(old_value) if old_value != value => Err(format!(
                "`{key}` is decided twice, as `{old_value}` and as `{value}`"
            )),
            _ => Ok(()),
        }
    }

    /// Stores `text` in the field for `key`, and returns the value's normalized text.
    fn parse_field(&mut self, key: &str, text: &str) -> Result<String, String> {
        match key.split_once('.').unwrap_or((key, "")) {
            ("late_penalty", "") => parse_into(&mut self.late_penalty, text),
            ("max_late_penalty", "") => parse_into(&mut self.max_late_penalty, text),
            ("grace_period", "") => parse_into(&mut self.grace_period, text),
            ("deadline", "") => parse_into(&mut self.deadline, text),
            ("late", "") => parse_boolean_into(&mut self.late, text),
            ("attempt", "") => parse_into(&mut self.attempt, text),
            ("lenient", "") => parse_into(&mut self.lenient, text),
            ("extra_credit", "") => parse_into(&mut self.extra_credit, text),
            ("entry", "") => parse_into(&mut self.entry, text),
            ("submission", "") => parse_into(&mut self.submission, text),
            ("days_late", "") => parse_into(&mut self.days_late, text),
            ("adjust", "") => parse_into(&mut self.adjust, text),
            ("score", "") => parse_into(&mut self.score, text),
            ("comment", "") => parse_into(&mut self.comment, text),
            ("reviewed", "") => parse_boolean_into(&mut self.reviewed, text),
            ("exclude", "") => parse_boolean_into(&mut self.exclude, text),
            ("marks", part) if !part.is_empty() => {
                let points: Points = text.parse()?;
                self.marks.insert(part.to_owned(), points);
                Ok(points.to_string())
            }
            ("ignored_files", file) if !file.is_empty() => {
                let YamlBool(is_ignored) = text.parse()?;
                self.ignored_files
                    .extend(is_ignored.then(|| file.to_owned()));
                Ok(is_ignored.to_string())
            }
            _ => Err(format!(
                "`{key}` is not a key; write an item of a mapping as in `marks.report`"
            )),
        }
    }

    /// Returns the normalized text of each value, by key.
    pub fn assignments(&self) -> &BTreeMap<String, String> {
        &self.assignments
    }

    /// Adds the values of `defaults` whose keys are not set here.
    pub fn fill_from(&mut self, defaults: &Decision) {
        for (key, value) in &defaults.assignments {
            if !self.assignments.contains_key(key) {
                // `value` was parsed once already, so this cannot fail.
                _ = self.assign(key, value);
            }
        }
    }

    /// Returns a copy without the keys for which `is_removed` returns true.
    pub fn remove_keys(&self, is_removed: impl Fn(&str) -> bool) -> Decision {
        let mut kept = Decision {
            assignments: self.assignments.clone(),
            ..Decision::default()
        };
        kept.assignments.retain(|key, _| !is_removed(key));
        let mut decision = Decision::default();
        decision.fill_from(&kept);
        decision
    }

    /// Adds the values of `other`. Fails if a key has a different value in each.
    pub fn merge(&mut self, other: &Decision) -> Result<(), String> {
        other
            .assignments
            .iter()
            .try_for_each(|(key, value)| self.assign(key, value))
    }
}

fn parse_into<T: FromStr<Err: Display> + Display>(
    field: &mut Option<T>,
    text: &str,
) -> Result<String, String> {
    let value = text.parse::<T>().map_err(|error| error.to_string())?;
    Ok(field.insert(value).to_string())
}

fn parse_boolean_into(field: &mut Option<bool>, text: &str) -> Result<String, String> {
    let YamlBool(value) = text.parse()?;
    Ok(field.insert(value).to_string())
}

/// Returns the JSON Schema of `decisions.yaml`.
pub fn generate_schema() -> String {
    let mut schema = describe_keys(KeyScope::Class);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("Decisions");
    schema["properties"]["students"] = json!({
        "description": "The decisions about each student, by id or by name",
        "type": ["object", "null"],
        "additionalProperties": describe_keys(KeyScope::Student),
    });
    format!("{schema:#}\n")
}

fn describe_keys(scope: KeyScope) -> Value {
    let properties = KEYS
        .iter()
        .filter(|key| key.scopes.contains(&scope))
        .map(|key| {
            let types = [key.types, &["null"]].concat();
            (
                key.name.to_owned(),
                json!({"description": key.description, "type": types}),
            )
        });
    json!({"type": ["object", "null"], "properties": Map::from_iter(properties), "additionalProperties": false})
}
