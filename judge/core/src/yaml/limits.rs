//! Rejects a file that would cost `serde_yaml` too much time or memory. That library holds all
//! events of a file in memory, and copies a value for each alias of it.
//!
//! `libyaml` drives the same parser one event at a time, so the two agree on which brackets and
//! aliases are syntax and which are text.

use libyaml::{Encoding, Event, ParserBuilder};
use std::collections::HashMap;

/// Twice the size of a file with all 362,880 boards, each with a `name` and an `expect`.
pub const MAX_FILE_MIB: u64 = 64;
/// Each value takes about 150 bytes. A case counts as two values, plus two for each of its keys.
pub const MAX_VALUES: usize = 4_000_000;
/// The parser's time for each value grows with the nesting depth.
const MAX_DEPTH: usize = 32;
/// The parser compares each `%TAG` directive with every other.
const MAX_TAG_DIRECTIVES: usize = 100;
/// A file of this size without aliases is cheap to parse, so it is not checked.
const MAX_UNCHECKED_BYTES: usize = 8 << 10;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum YamlLimitError {
    #[error("more than {MAX_DEPTH} brackets or levels are open at once")]
    Depth,
    #[error("it exceeds the limit of {} keys and values, with aliases expanded", crate::text::format_number(*.0))]
    Values(usize),
    #[error("it exceeds the limit of {MAX_FILE_MIB} MiB, with aliases expanded")]
    Bytes,
    #[error("an alias is inside the value that it refers to")]
    Cycle,
    #[error("it has more than {MAX_TAG_DIRECTIVES} %TAG lines")]
    TagDirectives,
}

#[derive(Clone, Copy, Default)]
struct ExpandedSize {
    values: usize,
    bytes: usize,
}

/// Returns the first limit that `text` exceeds. Syntax errors are left for `serde_yaml` to report.
pub fn find_exceeded_limit(text: &str, max_values: usize) -> Option<YamlLimitError> {
    if text.len() <= MAX_UNCHECKED_BYTES && !text.contains('*') {
        return None;
    }
    if text.matches("%TAG").count() > MAX_TAG_DIRECTIVES {
        return Some(YamlLimitError::TagDirectives);
    }
    let parser = ParserBuilder::new(text.as_bytes()).ok()?;
    let events = parser.encoding(Encoding::Utf8).finish().into_iter();
    let mut counter = SizeCounter::default();
    events
        .map_while(Result::ok)
        .find_map(|event| counter.add_event(event, max_values).err())
}

/// Accumulates the size of a document with its aliases expanded.
#[derive(Default)]
struct SizeCounter {
    total: ExpandedSize,
    /// For each value that has started but not ended: its anchor, and `total` at its start.
    open: Vec<(Option<String>, ExpandedSize)>,
    /// The size of each anchored value, once it has ended.
    anchors: HashMap<String, Option<ExpandedSize>>,
}

impl SizeCounter {
    fn add_event(&mut self, event: Event, max_values: usize) -> Result<(), YamlLimitError> {
        self.total.values += 1;
        match event {
            Event::Scalar {
                anchor, tag, value, ..
            } => {
                self.begin_value(anchor, tag);
                self.total.bytes += value.len();
                self.end_value();
            }
            Event::SequenceStart { anchor, tag, .. } | Event::MappingStart { anchor, tag, .. } => {
                self.begin_value(anchor, tag)
            }
            Event::SequenceEnd | Event::MappingEnd => self.end_value(),
            Event::Alias { anchor } => {
                if let Some(size) = self.anchors.get(&anchor) {
                    let size = size.ok_or(YamlLimitError::Cycle)?;
                    self.total.values += size.values;
                    self.total.bytes += size.bytes;
                }
            }
            _ => {}
        }
        match self.total {
            _ if self.open.len() > MAX_DEPTH => Err(YamlLimitError::Depth),
            ExpandedSize { values, .. } if values > max_values => {
                Err(YamlLimitError::Values(max_values))
            }
            ExpandedSize { bytes, .. } if bytes as u64 > MAX_FILE_MIB << 20 => {
                Err(YamlLimitError::Bytes)
            }
            _ => Ok(()),
        }
    }

    fn begin_value(&mut self, anchor: Option<String>, tag: Option<String>) {
        if let Some(anchor) = &anchor {
            // An anchor takes as much memory as a value.
            self.total.values += 1;
            self.anchors.insert(anchor.clone(), None);
        }
        self.open.push((anchor, self.total));
        self.total.bytes += tag.map_or(0, |tag| tag.len());
    }

    fn end_value(&mut self) {
        if let Some((Some(anchor), start)) = self.open.pop() {
            let size = ExpandedSize {
                values: self.total.values - start.values,
                bytes: self.total.bytes - start.bytes,
            };
            self.anchors.insert(anchor, Some(size));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn size_limits_count_expanded_aliases_and_ignore_quoted_text() {
        let long = "x".repeat(200_000);
        let alias_bomb: String = (1..12)
            .map(|n| format!("- &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9)))
            .collect();
        let too_many = || Some(YamlLimitError::Values(50_000));
        for (text, expected) in [
            ("[".repeat(9_000), Some(YamlLimitError::Depth)),
            (r#"["]","#.repeat(9_000), Some(YamlLimitError::Depth)),
            ("[ # ]\n".repeat(9_000), Some(YamlLimitError::Depth)),
            ("- ".repeat(9_000), Some(YamlLimitError::Depth)),
            ("- name: '[' # {\n".repeat(9_000), None),
            (
                format!("[&a {long}{}]", ", *a".repeat(20_000)),
                Some(YamlLimitError::Bytes),
            ),
            (format!("[&a {long}, *a, '*a']"), None),
            (
                format!("%TAG ! {long}\n---\n[{}]", "!a 1,".repeat(400)),
                Some(YamlLimitError::Bytes),
            ),
            (
                "%TAG !a! b\n".repeat(9_000),
                Some(YamlLimitError::TagDirectives),
            ),
            (format!("- &a0 x\n{alias_bomb}"), too_many()),
            ("- 1\n".repeat(50_000), too_many()),
            ("&a [*a]".to_owned(), Some(YamlLimitError::Cycle)),
            ("[*unknown, 'unclosed".to_owned(), None),
        ] {
            let actual = find_exceeded_limit(&text, 50_000);
            assert_eq!(actual, expected, "{text:.40}");
        }
    }
}
