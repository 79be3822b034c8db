//! A YAML value that keeps the text of its scalars, so that documents can be recombined without loss.
//!
//! `serde_yaml::Value` keeps only the inferred value, which would turn `False` into `false` and `+1` into
//! `1`. Both can be the literal text of an answer.

use super::{MAX_OVERLAY_VALUES, YamlDocument, double_quote};
use crate::error::Result;
use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_yaml::Value;
use std::fmt;

/// A value with aliases expanded. It displays as YAML in flow style, on one line.
#[derive(Clone)]
pub enum RawValue {
    /// A null, with its spelling.
    Null(String),
    /// A Boolean or a number, as it was written.
    Plain(String),
    Text(String),
    Sequence(Vec<RawValue>),
    Mapping(Vec<(String, RawValue)>),
}

impl YamlDocument {
    /// Parses the document into a [`RawValue`].
    pub fn parse_raw(&self) -> Result<RawValue> {
        self.check_size_limits(MAX_OVERLAY_VALUES)?;
        // The text of a scalar is available only by asking for a string, so a first pass finds the scalars.
        RawSeed(&self.parse()?)
            .deserialize(serde_yaml::Deserializer::from_str(&self.text))
            .map_err(|error| self.convert_parse_error(&error))
    }
}

impl fmt::Display for RawValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            RawValue::Null(text) | RawValue::Plain(text) => f.write_str(text),
            RawValue::Text(text) => f.write_str(&double_quote(text)),
            RawValue::Sequence(items) => write!(
                f,
                "[{}]",
                Vec::from_iter(items.iter().map(RawValue::to_string)).join(", ")
            ),
            RawValue::Mapping(entries) => {
                let entries = entries
                    .iter()
                    .map(|(key, value)| format!("{}: {value}", double_quote(key)));
                write!(f, "{{{}}}", Vec::from_iter(entries).join(", "))
            }
        }
    }
}

/// Deserializes the node that the first pass parsed as this value.
struct RawSeed<'a>(&'a Value);

impl<'de> DeserializeSeed<'de> for RawSeed<'_> {
    type Value = RawValue;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<RawValue, D::Error> {
        match self.0 {
            Value::Sequence(_) => deserializer.deserialize_seq(self),
            Value::Mapping(_) => deserializer.deserialize_map(self),
            Value::Null => String::deserialize(deserializer).map(RawValue::Null),
            Value::Bool(_) | Value::Number(_) => {
                String::deserialize(deserializer).map(RawValue::Plain)
            }
            Value::String(_) | Value::Tagged(_) => {
                String::deserialize(deserializer).map(RawValue::Text)
            }
        }
    }
}

impl<'de> Visitor<'de> for RawSeed<'_> {
    type Value = RawValue;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence or a mapping")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<RawValue, A::Error> {
        let mut items = Vec::new();
        for item in self.0.as_sequence().into_iter().flatten() {
            items.extend(access.next_element_seed(RawSeed(item))?);
        }
        Ok(RawValue::Sequence(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<RawValue, A::Error> {
        let mut entries = Vec::new();
        for (_, value) in self.0.as_mapping().into_iter().flatten() {
            entries.extend(access.next_entry_seed(std::marker::PhantomData, RawSeed(value))?);
        }
        Ok(RawValue::Mapping(entries))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scalars_keep_their_spelling_and_aliases_are_expanded() {
        let text = "a: &list [False, +1, 1.50, 012, '7', ~]\nb: *list\n3: |\n  x, y\n";
        let value = YamlDocument::new("".as_ref(), text).parse_raw().unwrap();
        let list = r#"[False, +1, 1.50, "012", "7", ~]"#;
        assert_eq!(
            value.to_string(),
            format!(r#"{{"a": {list}, "b": {list}, "3": "x, y\n"}}"#)
        );
    }
}
