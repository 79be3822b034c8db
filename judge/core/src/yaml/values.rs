//! Value types that accept several spellings.

use super::{Scalar, keys::normalize_key};
use schemars::JsonSchema;
use serde::de::value::{SeqAccessDeserializer, StringDeserializer};
use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, SeqAccess, Visitor};
use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::str::FromStr;

/// A boolean written as `true`, `yes`, `on`, `false`, `no` or `off`, in any letter case.
#[derive(Clone, Copy)]
pub struct YamlBool(pub bool);

impl FromStr for YamlBool {
    type Err = String;

    fn from_str(text: &str) -> Result<YamlBool, String> {
        match &*text.to_lowercase() {
            "true" | "yes" | "on" => Ok(YamlBool(true)),
            "false" | "no" | "off" => Ok(YamlBool(false)),
            _ => Err(format!("`{text}` is neither true nor false")),
        }
    }
}

/// Parses `name` as a variant of the kebab-case enum `T`, in any letter case.
pub fn parse_variant<T: DeserializeOwned>(name: &str) -> Result<T, de::value::Error> {
    T::deserialize(StringDeserializer::new(
        normalize_key(name).replace('_', "-"),
    ))
}

/// A list, or a single value that stands for a list of one.
#[derive(JsonSchema)]
#[schemars(inline, extend("type" = ["array", "string", "integer"]))]
pub struct OneOrMany<T>(pub Vec<T>);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<OneOrMany<T>, D::Error> {
        deserializer
            .deserialize_any(OneOrManyVisitor(PhantomData))
            .map(OneOrMany)
    }
}

struct OneOrManyVisitor<T>(PhantomData<T>);

impl<'de, T: FromStr<Err: Display>> Visitor<'de> for OneOrManyVisitor<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value, or a list of values")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Vec<T>, E> {
        Ok(vec![text.trim().parse().map_err(E::custom)?])
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Vec<T>, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Vec<T>, A::Error> {
        let scalars = Vec::<Scalar<T>>::deserialize(SeqAccessDeserializer::new(items))?;
        Ok(scalars.into_iter().map(|scalar| scalar.0).collect())
    }
}

/// Returns the JSON Schema of `T`, for editors.
pub fn generate_schema<T: JsonSchema>() -> String {
    let generator = schemars::generate::SchemaSettings::draft07().into_generator();
    format!("{:#}\n", generator.into_root_schema_for::<T>().as_value())
}
