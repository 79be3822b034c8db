//! Finds the position of a value. `serde_yaml` reports a position only with an error, so this
//! module parses the text again and fails deliberately at the value.

use super::keys::normalize_key;
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use std::fmt;

/// One step of a path to a value: a mapping key or a sequence index.
#[derive(Clone, Copy)]
pub enum YamlPathSegment<'a> {
    Key(&'a str),
    Index(usize),
}

/// Returns the 1-based line and column of the value at `path` in `text`.
pub fn find_position(text: &str, path: &[YamlPathSegment]) -> Option<(usize, usize)> {
    let location = PathSeeker(path)
        .deserialize(serde_yaml::Deserializer::from_str(text))
        .err()?
        .location()?;
    Some((location.line(), location.column()))
}

struct PathSeeker<'a>(&'a [YamlPathSegment<'a>]);

impl<'de> DeserializeSeed<'de> for PathSeeker<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

/// The default visitor methods reject every scalar, which ends the search.
impl<'de> Visitor<'de> for PathSeeker<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the rest of the path")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        if let [YamlPathSegment::Key(target), rest @ ..] = self.0 {
            while let Some(key) = map.next_key::<String>()? {
                if normalize_key(&key) == normalize_key(target) {
                    return map.next_value_seed(PathSeeker(rest));
                }
                map.next_value::<IgnoredAny>()?;
            }
        }
        Err(serde::de::Error::custom("here"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        if let [YamlPathSegment::Index(target), rest @ ..] = self.0 {
            for _ in 0..*target {
                items.next_element::<IgnoredAny>()?;
            }
            items.next_element_seed(PathSeeker(rest))?;
        }
        Err(serde::de::Error::custom("here"))
    }
}
