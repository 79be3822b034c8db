//! All use of `serde_yaml`: key normalization, size limits, and errors with a source excerpt.

mod keys;
mod limits;
mod locate;
mod raw;
mod values;

pub use keys::{NormalizedKeys, normalize_key};
pub use limits::MAX_FILE_MIB;
pub use locate::YamlPathSegment;
pub use raw::RawValue;
pub use values::{OneOrMany, YamlBool, generate_schema, parse_variant};

use crate::error::{ErrorContext, JudgeError, Result, SourceError};
use crate::text::{decode_as, detect_encoding, is_unicode, normalize_line_endings};
use serde::de::{self, DeserializeOwned};
use serde_yaml::Value;
use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// The maximum number of values in an overlay file. Merging makes several copies of it.
const MAX_OVERLAY_VALUES: usize = 20_000;

/// The decoded text of a YAML file, with its path for error messages.
#[derive(Clone)]
pub struct YamlDocument {
    pub path: PathBuf,
    pub text: String,
}

impl YamlDocument {
    pub fn read(path: &Path) -> Result<YamlDocument> {
        Ok(YamlDocument::new(
            path,
            &crate::text::decode(&crate::files::read(path, MAX_FILE_MIB)?),
        ))
    }

    /// Reads `paths` with one common encoding. A single file may have too little text for
    /// detection.
    pub fn read_all(paths: &[PathBuf]) -> Result<Vec<YamlDocument>> {
        let read = |path: &PathBuf| crate::files::read(path, MAX_FILE_MIB);
        let files: Vec<_> = paths.iter().map(read).collect::<Result<_>>()?;
        let encoding = detect_encoding(files.iter().filter(|bytes| !is_unicode(bytes)));
        let document = |(path, bytes): (&PathBuf, Vec<u8>)| {
            YamlDocument::new(path, &decode_as(&bytes, encoding))
        };
        Ok(paths.iter().zip(files).map(document).collect())
    }

    /// Creates a document from `text`. Non-breaking and ideographic spaces, which come from web
    /// pages and Chinese input methods, become ASCII spaces.
    pub fn new(path: &Path, text: &str) -> YamlDocument {
        let text = normalize_line_endings(text).replace(['\u{a0}', '\u{202f}', '\u{3000}'], " ");
        YamlDocument {
            path: path.to_owned(),
            text,
        }
    }

    /// Deserializes the document, after checking its size limits.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        self.check_size_limits(limits::MAX_VALUES)?;
        serde_yaml::from_str(&self.text).map_err(|error| self.convert_parse_error(&error))
    }

    /// Deserializes this document with the mappings of `overlay` merged into it recursively.
    pub fn parse_with_overlay<T: DeserializeOwned>(&self, overlay: &YamlDocument) -> Result<T> {
        overlay.check_size_limits(MAX_OVERLAY_VALUES)?;
        // Parse `overlay` alone first, so that its errors have a position.
        overlay.parse::<T>()?;
        let mut merged: Value = self.parse()?;
        apply_overlay(&mut merged, overlay.parse()?, 0);
        let text =
            serde_yaml::to_string(&merged).map_err(|error| overlay.convert_parse_error(&error))?;
        YamlDocument::new(&overlay.path, &text).parse()
    }

    /// Returns the 1-based line and column of the value at `path`.
    pub fn find_position(&self, path: &[YamlPathSegment]) -> (usize, usize) {
        locate::find_position(&self.text, path).unwrap_or((1, 1))
    }

    /// Returns an error with `message` that points at the value at `path`.
    pub fn create_error_at(&self, path: &[YamlPathSegment], message: &str) -> JudgeError {
        self.create_error_at_position(self.find_position(path), message)
    }

    fn convert_parse_error(&self, error: &serde_yaml::Error) -> JudgeError {
        let position = error
            .location()
            .map_or((1, 1), |location| (location.line(), location.column()));
        let line = self.get_line(position.0);
        let advice = if line.trim_start_matches(' ').starts_with('\t') {
            "; indent with spaces, as YAML allows no tabs there"
        } else if line.contains('：') {
            "; write `: ` in place of the full-width colon"
        } else if line.contains("<<:") {
            "; the merge key `<<` is not supported, so write out the keys"
        } else {
            ""
        };
        // The excerpt shows the position, so drop the library's own `cases[3]: ` and ` at line 9 column 5`.
        let message = error.to_string().replace(
            &format!(" at line {} column {}", position.0, position.1),
            "",
        );
        let cause = message
            .split_once(": ")
            .filter(|(path, _)| !path.contains(' '));
        self.create_error_at_position(
            position,
            &format!("{}{advice}", cause.map_or(&*message, |(_, cause)| cause)),
        )
    }

    pub fn create_error_at_position(
        &self,
        (line, column): (usize, usize),
        message: &str,
    ) -> JudgeError {
        JudgeError::InvalidFile(Box::new(SourceError {
            path: self.path.clone(),
            line,
            column,
            source_line: self.get_line(line).to_owned(),
            message: message.to_owned(),
        }))
    }

    /// Returns the 1-based line `line_number`. An error at the end of the file refers to a line
    /// that does not exist, which is returned as empty.
    fn get_line(&self, line_number: usize) -> &str {
        self.text.lines().nth(line_number - 1).unwrap_or("")
    }

    fn check_size_limits(&self, max_values: usize) -> Result<()> {
        let limit_error = limits::find_exceeded_limit(&self.text, max_values);
        limit_error
            .map_or(Ok(()), Err)
            .or_user_error("read", &self.path)
    }
}

/// Merges `overlay`, which is nested in `depth` mappings, into `base`.
fn apply_overlay(base: &mut Value, overlay: Value, depth: usize) {
    match (base, overlay) {
        (Value::Mapping(base), Value::Mapping(overlay)) => {
            for (key, value) in overlay {
                let is_same_key = |existing: &&Value| {
                    existing.as_str().map(keys::normalize_key)
                        == key.as_str().map(keys::normalize_key)
                };
                let key = base.keys().find(is_same_key).cloned().unwrap_or(key);
                apply_overlay(base.entry(key).or_insert(Value::Null), value, depth + 1);
            }
        }
        // An empty file or an empty entry changes nothing. Further down, `null` removes a key.
        (Value::Mapping(_), Value::Null) if depth < 2 => {}
        (base, value) => *base = value,
    }
}

pub fn to_yaml(value: &impl serde::Serialize) -> Result<String, impl Display> {
    serde_yaml::to_string(value)
}

/// Formats `text` as a YAML scalar on one line, with quotes only if they are needed.
pub fn quote(text: &str) -> String {
    let plain = serde_yaml::to_string(text)
        .ok()
        .filter(|yaml| yaml.lines().count() == 1);
    plain.map_or_else(|| double_quote(text), |yaml| yaml.trim_end().to_owned())
}

/// Formats `text` as a double-quoted YAML scalar.
pub fn double_quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// A value parsed with `FromStr` from the text of a scalar, whatever type YAML would infer.
#[derive(Clone, Copy, Debug)]
pub struct Scalar<T>(pub T);

impl<'de, T: FromStr<Err: Display>> de::Deserialize<'de> for Scalar<T> {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Scalar<T>, D::Error> {
        struct ScalarVisitor<T>(PhantomData<T>);
        impl<T: FromStr<Err: Display>> de::Visitor<'_> for ScalarVisitor<T> {
            type Value = Scalar<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a single value")
            }

            // An error gets its line only if it is raised inside the visitor.
            fn visit_str<E: de::Error>(self, text: &str) -> Result<Scalar<T>, E> {
                text.trim().parse().map(Scalar).map_err(E::custom)
            }
        }
        deserializer.deserialize_str(ScalarVisitor(PhantomData))
    }
}
