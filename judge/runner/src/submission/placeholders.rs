//! Expands the `{placeholders}` in a language's commands.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

/// Maps each placeholder's name to any number of values.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Placeholders(BTreeMap<String, Vec<String>>);

impl Placeholders {
    /// Appends `value` to the values of `name`.
    pub fn add(&mut self, name: &str, value: impl Into<String>) {
        let values = self.0.entry(name.to_owned()).or_default();
        values.push(value.into());
    }

    pub fn set(&mut self, name: &str, values: impl IntoIterator<Item = impl Into<String>>) {
        let values = values.into_iter().map(Into::into).collect();
        self.0.insert(name.to_owned(), values);
    }

    pub fn set_paths(&mut self, name: &str, paths: impl IntoIterator<Item = impl AsRef<Path>>) {
        let paths = paths.into_iter();
        self.set(name, paths.map(|path| path.as_ref().display().to_string()));
    }

    /// Defines each of `names` with no value, so that the words which use it are dropped.
    pub fn set_empty(&mut self, names: &[&str]) {
        for name in names {
            self.0.insert((*name).to_owned(), Vec::new());
        }
    }

    pub fn get_last(&self, name: &str) -> Option<&str> {
        self.0.get(name)?.last().map(String::as_str)
    }

    pub fn expand(&self, words: &[String]) -> Vec<String> {
        words
            .iter()
            .flat_map(|word| self.expand_word(word))
            .collect()
    }

    /// Returns one copy of `word` for each value of its placeholder, and so none if it has no
    /// value. Braces around an unknown name stay, as in a shell's `${name}`.
    pub fn expand_word(&self, word: &str) -> Vec<String> {
        let placeholder = word.match_indices('{').find_map(|(start, _)| {
            let (name, suffix) = word[start + 1..].split_once('}')?;
            Some((&word[..start], self.0.get(name)?, suffix))
        });
        let Some((prefix, values, suffix)) = placeholder else {
            return vec![word.to_owned()];
        };
        let suffixes = self.expand_word(suffix);
        let mut words = Vec::new();
        for value in values {
            words.extend(
                suffixes
                    .iter()
                    .map(|suffix| format!("{prefix}{value}{suffix}")),
            );
        }
        words
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn word_is_repeated_for_each_value() {
        let mut placeholders = Placeholders::default();
        placeholders.set("two", ["a", "{two}"]);
        placeholders.set_empty(&["none"]);
        assert_eq!(placeholders.expand_word("-I{two}/"), ["-Ia/", "-I{two}/"]);
        assert_eq!(placeholders.expand_word("${unknown}"), ["${unknown}"]);
        assert!(placeholders.expand_word("-I{none}").is_empty());
    }
}
