//! A board in a YAML file: as text, as a number, or as a list of cells or of rows.

use puzzle::ParsedBoard;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, SeqAccess, Visitor};
use std::{borrow::Cow, fmt, marker::PhantomData, str::FromStr};

/// A `T` that is parsed from a board's text, whichever YAML type holds that text.
#[derive(Clone, Copy)]
pub struct YamlBoard<T = ParsedBoard>(pub T);

impl<T> JsonSchema for YamlBoard<T> {
    fn schema_name() -> Cow<'static, str> {
        "Board".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "The tiles and a blank (x, X, 0, _ or .), row by row: \
                spaced, compact, with commas, one row on each line, with / between rows, or as a list.",
            "type": ["string", "number", "array"],
        })
    }
}

impl<'de, T: FromStr<Err: fmt::Display>> Deserialize<'de> for YamlBoard<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<YamlBoard<T>, D::Error> {
        BoardVisitor(PhantomData)
            .deserialize(deserializer)
            .map(YamlBoard)
    }
}

/// Collects the text and parses it inside the visitor, since only errors raised there get a line.
struct BoardVisitor<T>(PhantomData<T>);

impl<'de, T: FromStr<Err: fmt::Display>> DeserializeSeed<'de> for BoardVisitor<T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de, T: FromStr<Err: fmt::Display>> Visitor<'de> for BoardVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a board, as in `2 3 4 1 5 x 7 6 8`")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    /// YAML parses a compact board whose blank is a dot as a float.
    fn visit_f64<E: de::Error>(self, number: f64) -> Result<T, E> {
        self.visit_str(format!("{number:?}").trim_matches('0'))
    }

    fn visit_unit<E: de::Error>(self) -> Result<T, E> {
        self.visit_str("")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<T, A::Error> {
        let mut text = String::new();
        while let Some(part) = items.next_element_seed(BoardVisitor::<String>(PhantomData))? {
            // Each item is a row. Rows of one cell form no grid, so they are parsed as a flat list.
            text += part.replace('/', " ").trim_end();
            text += "/";
            if text.len() > 1000 {
                return Err(de::Error::custom(
                    "a board has at most 25 cells, but this has far more",
                ));
            }
        }
        self.visit_str(&text)
    }
}
