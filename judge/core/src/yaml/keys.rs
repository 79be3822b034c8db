//! Accepts struct keys in any letter case, and reports unknown and duplicate keys at their
//! position.

use serde::de::{self, DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, Visitor};
use std::fmt;

/// Deserializes the struct `T` with [`normalize_key`] applied to each of its keys.
#[derive(Clone, Debug, Default, serde::Serialize, schemars::JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub struct NormalizedKeys<T>(pub T);

impl<'de, T: de::Deserialize<'de>> de::Deserialize<'de> for NormalizedKeys<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<NormalizedKeys<T>, D::Error> {
        T::deserialize(FieldNameDeserializer(deserializer)).map(NormalizedKeys)
    }
}

/// Returns `key` in snake case: `Time-Limit` becomes `time_limit`.
pub fn normalize_key(key: &str) -> String {
    key.trim().to_lowercase().replace(['-', ' '], "_")
}

/// Intercepts `deserialize_struct` to obtain the field names of the struct.
struct FieldNameDeserializer<D>(D);

impl<'de, D: Deserializer<'de>> Deserializer<'de> for FieldNameDeserializer<D> {
    type Error = D::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.0.deserialize_map(KeyNormalizer {
            inner: visitor,
            fields: KnownFields {
                names: fields,
                seen: 0,
            },
        })
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.0.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

/// Wraps the struct's visitor, and then the map that the visitor reads.
struct KeyNormalizer<T> {
    inner: T,
    fields: KnownFields,
}

/// Resolves each key to one of `names`.
struct KnownFields {
    names: &'static [&'static str],
    /// Bit `i` is set once `names[i]` has been read.
    seen: u64,
}

impl<'de, V: Visitor<'de>> Visitor<'de> for KeyNormalizer<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<V::Value, A::Error> {
        self.inner.visit_map(KeyNormalizer {
            inner: map,
            fields: self.fields,
        })
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for KeyNormalizer<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        let name = self.inner.next_key_seed(&mut self.fields)?;
        name.map(|name| seed.deserialize(name.into_deserializer()))
            .transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.next_value_seed(seed)
    }
}

impl<'de> DeserializeSeed<'de> for &mut KnownFields {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<&'static str, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for &mut KnownFields {
    type Value = &'static str;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<&'static str, E> {
        let normalized = normalize_key(key);
        let Some(index) = self.names.iter().position(|name| *name == normalized) else {
            let similarity = |name: &str| (strsim::jaro_winkler(name, &normalized) * 100.0) as u32;
            let nearest = self.names.iter().max_by_key(|name| similarity(name));
            let advice = match nearest.filter(|name| similarity(name) >= 70) {
                Some(name) => format!("did you mean `{name}`?"),
                None => format!("the keys here are {}", self.names.join(", ")),
            };
            return Err(E::custom(format!("unknown key `{key}`; {advice}")));
        };
        if self.seen & (1 << index) != 0 {
            return Err(E::custom(format!("duplicate key `{key}`")));
        }
        self.seen |= 1 << index;
        Ok(self.names[index])
    }
}
