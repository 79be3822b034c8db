//! Hint rules from `languages.yaml` and drivers: a message that is shown when patterns match.

use crate::text::Message;
use regex_lite::Regex;
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

/// A hint with its conditions. A pattern that is absent imposes no condition.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HintRule {
    /// Must match the submission's source code.
    source: Option<LazyRegex>,
    /// Must not match the submission's source code.
    unless: Option<LazyRegex>,
    /// Must match the output of the compiler or of the failed run.
    output: Option<LazyRegex>,
    /// Must match the compiler's warnings.
    warning: Option<LazyRegex>,
    /// If set, the run must have timed out while it was idle.
    #[serde(default)]
    idle: bool,
    /// A catalog id, or literal text.
    #[serde(rename = "say")]
    message: String,
}

impl HintRule {
    /// Returns true if `source_code` meets the `source` and `unless` conditions.
    pub fn matches_source(&self, source_code: &str) -> bool {
        let matched = |pattern: &Option<LazyRegex>| {
            pattern
                .as_ref()
                .map(|pattern| pattern.is_match(source_code))
        };
        matched(&self.source) != Some(false) && matched(&self.unless) != Some(true)
    }

    /// Returns the first captured group, or an empty string if there is none. Returns `None` unless
    /// `output` and `warnings` match their patterns.
    pub fn capture<'a>(&self, output: &'a str, warnings: &'a str) -> Option<&'a str> {
        let mut captured = "";
        for (pattern, text) in [(&self.output, output), (&self.warning, warnings)] {
            if let Some(pattern) = pattern {
                let matched = pattern.get_or_compile().ok()?.captures(text)?;
                let first = matched.iter().skip(1).flatten().next();
                captured = first.map_or(captured, |group| group.as_str());
            }
        }
        Some(captured)
    }

    /// Returns the hint if the rule's patterns match `output` and `warnings`.
    pub fn to_message(&self, output: &str, warnings: &str) -> Option<Message> {
        let matched = self.capture(output, warnings)?;
        // An id that is not in the catalog displays as itself, so `say` may be literal text.
        Some(Message::new(self.message.clone(), [("found", matched)]))
    }

    /// Returns true if the rule has an `output` pattern.
    pub fn needs_output(&self) -> bool {
        self.output.is_some()
    }

    pub fn needs_idle_timeout(&self) -> bool {
        self.idle
    }

    pub fn iter_patterns(&self) -> impl Iterator<Item = &LazyRegex> {
        let all = [&self.source, &self.unless, &self.output, &self.warning];
        all.into_iter().flatten()
    }
}

/// A regular expression that is compiled on first use, since most runs use none.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct LazyRegex {
    text: String,
    compiled: OnceLock<Result<Regex, regex_lite::Error>>,
}

impl From<String> for LazyRegex {
    fn from(text: String) -> LazyRegex {
        LazyRegex {
            text,
            compiled: OnceLock::new(),
        }
    }
}

impl From<LazyRegex> for String {
    fn from(pattern: LazyRegex) -> String {
        pattern.text
    }
}

impl LazyRegex {
    pub fn get_or_compile(&self) -> Result<&Regex, &regex_lite::Error> {
        self.compiled
            .get_or_init(|| Regex::new(&self.text))
            .as_ref()
    }

    /// Returns the syntax error of the pattern, if it has one.
    pub fn describe_error(&self) -> Option<String> {
        let error = self.get_or_compile().err()?;
        Some(format!("has an invalid pattern `{}`: {error}", self.text))
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.get_or_compile()
            .is_ok_and(|regex| regex.is_match(text))
    }

    /// Returns the text of every captured group in every match in `text`.
    pub fn find_groups<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let matches = self
            .get_or_compile()
            .into_iter()
            .flat_map(|r| r.captures_iter(text));
        let groups = matches.flat_map(|matched| Vec::from_iter(matched.iter().skip(1).flatten()));
        groups.map(|group| group.as_str()).collect()
    }

    /// Returns this pattern with each `{name}` replaced by the escaped `name`.
    pub fn substitute_name(&self, name: &str) -> LazyRegex {
        let text = self.text.replace("{name}", &regex_lite::escape(name));
        text.into()
    }
}
