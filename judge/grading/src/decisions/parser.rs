//! Parses `decisions.yaml`. A student may appear twice, and so may `students`. Only a key with two
//! different values is an error.
//!
//! Each check runs inside a visitor, because only then does `serde_yaml` report its line.

use super::decision::{Decision, KeyScope, KeySpec};
use judge_core::yaml::Scalar;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, Visitor};
use std::fmt;
use std::str::FromStr;

pub const STUDENTS_KEY: &str = "students";

/// The contents of `decisions.yaml`.
#[derive(Clone, Debug, Default)]
pub struct DecisionsFile {
    /// The top-level keys.
    pub class: Decision,
    /// Each entry under `students`, with its id or name as written.
    pub students: Vec<(String, Decision)>,
}

/// A top-level key, or `None` for `students`.
struct ClassKey(Option<&'static KeySpec>);
struct StudentKey(&'static KeySpec);
struct StudentEntries(Vec<(String, Decision)>);

/// Assigns the value that it visits to `key` in `decision`.
struct ValueSeed<'a> {
    decision: &'a mut Decision,
    key: String,
    is_mapping: bool,
}

impl FromStr for ClassKey {
    type Err = String;

    fn from_str(text: &str) -> Result<ClassKey, String> {
        if text.eq_ignore_ascii_case(STUDENTS_KEY) {
            return Ok(ClassKey(None));
        }
        KeySpec::find(text, KeyScope::Class).map(|key| ClassKey(Some(key)))
    }
}

impl FromStr for StudentKey {
    type Err = String;

    fn from_str(text: &str) -> Result<StudentKey, String> {
        KeySpec::find(text, KeyScope::Student).map(StudentKey)
    }
}

impl<'de> Deserialize<'de> for DecisionsFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<DecisionsFile, D::Error> {
        deserializer.deserialize_map(DecisionsFile::default())
    }
}

impl<'de> Visitor<'de> for DecisionsFile {
    type Value = DecisionsFile;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("top-level keys such as `late_penalty` and `students`")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<DecisionsFile, A::Error> {
        while let Some(Scalar(ClassKey(key))) = map.next_key()? {
            match key {
                Some(key) => map.next_value_seed(ValueSeed::new(&mut self.class, key))?,
                None => {
                    let entries = map.next_value::<Option<StudentEntries>>()?;
                    self.students
                        .extend(entries.into_iter().flat_map(|entries| entries.0));
                }
            }
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for StudentEntries {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<StudentEntries, D::Error> {
        deserializer.deserialize_map(StudentEntries(Vec::new()))
    }
}

impl<'de> Visitor<'de> for StudentEntries {
    type Value = StudentEntries;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ids or names, each followed by `:`")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<StudentEntries, A::Error> {
        while let Some((Scalar(name), decision)) = map.next_entry::<_, Option<Decision>>()? {
            self.0.push((name, decision.unwrap_or_default()));
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for Decision {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Decision, D::Error> {
        deserializer.deserialize_map(Decision::default())
    }
}

impl<'de> Visitor<'de> for Decision {
    type Value = Decision;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("keys such as `score` or `entry`, indented under the student")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Decision, A::Error> {
        while let Some(Scalar(StudentKey(key))) = map.next_key()? {
            map.next_value_seed(ValueSeed::new(&mut self, key))?;
        }
        Ok(self)
    }
}

impl<'a> ValueSeed<'a> {
    fn new(decision: &'a mut Decision, key: &KeySpec) -> ValueSeed<'a> {
        ValueSeed {
            decision,
            key: key.name.to_owned(),
            is_mapping: key.is_mapping(),
        }
    }
}

impl<'de> DeserializeSeed<'de> for ValueSeed<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_option(self)
    }
}

impl<'de> Visitor<'de> for ValueSeed<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_mapping {
            true => write!(f, "`NAME: VALUE` items, indented under `{}`", self.key),
            false => write!(f, "a single value for `{}`", self.key),
        }
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match self.is_mapping {
            true => deserializer.deserialize_map(self),
            false => deserializer.deserialize_str(self),
        }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.decision.assign(&self.key, text).map_err(E::custom)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(Scalar::<String>(item)) = map.next_key()? {
            let key = format!("{}.{item}", self.key);
            map.next_value_seed(ValueSeed {
                decision: self.decision,
                key,
                is_mapping: false,
            })?;
        }
        Ok(())
    }
}
