//! Sets or removes one value in the text of a YAML mapping, and keeps every comment.
//!
//! It works on lines and does not understand all of YAML, so the caller must parse the result and
//! check it.

use judge_core::yaml;
use std::ops::Range;

const INDENT: usize = 2;

/// A line of the form `KEY: VALUE # COMMENT`.
struct KeyLine<'a> {
    indent: usize,
    /// As written, with any quotes.
    key: &'a str,
    value: &'a str,
    /// Includes the spaces before `#`.
    comment: &'a str,
}

/// Returns `text` with the value at `path` set to `value`, or removed if that is `None`.
pub fn set_value(text: &str, path: &[&str], value: Option<&str>) -> String {
    let mut lines = Vec::from_iter(text.lines().map(str::to_owned));
    let mut editor = LineEditor { lines: &mut lines };
    let is_set = editor.replace_all(0..editor.lines.len(), path, value);
    if let Some(value) = value.filter(|_| !is_set) {
        editor.insert(0..editor.lines.len(), 0, path, value);
    }
    let line_ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    lines.iter().flat_map(|line| [line, line_ending]).collect()
}

struct LineEditor<'a> {
    lines: &'a mut Vec<String>,
}

impl LineEditor<'_> {
    /// Sets or removes every occurrence of `path` in `block`. Returns true if there was one.
    fn replace_all(&mut self, block: Range<usize>, path: &[&str], value: Option<&str>) -> bool {
        let mut is_found = false;
        // Last first, so that an edit does not move the lines that remain.
        for index in self.find_keys(block, path[0]).into_iter().rev() {
            if path.len() > 1 {
                self.expand_flow_mapping(index);
                is_found |= self.replace_all(self.get_children(index), &path[1..], value);
                let is_empty = self.get_children(index).is_empty();
                if value.is_none() && is_found && is_empty && get_indent(&self.lines[index]) > 0 {
                    self.replace_entry(index, None);
                }
            } else {
                self.replace_entry(index, value);
                is_found = true;
            }
        }
        is_found
    }

    /// Adds `path` to `block`, under the last occurrence of each key that exists.
    fn insert(&mut self, block: Range<usize>, default_indent: usize, path: &[&str], value: &str) {
        let indent = self
            .get_block_indent(block.clone())
            .unwrap_or(default_indent);
        if let Some(&index) = self.find_keys(block.clone(), path[0]).last() {
            return self.insert(self.get_children(index), indent + INDENT, &path[1..], value);
        }
        let new_lines = path.iter().enumerate().map(|(depth, key)| {
            let line = format!(
                "{}{}:",
                " ".repeat(indent + depth * INDENT),
                format_scalar(key)
            );
            if depth + 1 < path.len() {
                line
            } else {
                format!("{line} {}", format_scalar(value))
            }
        });
        // A top-level key is inserted above `students:`, so that it precedes the long list of students.
        let students = self.find_keys(block.clone(), super::parser::STUDENTS_KEY);
        let position = students
            .first()
            .filter(|_| indent == 0)
            .map_or(block.end, |&index| index);
        self.lines.splice(position..position, new_lines);
    }

    /// Replaces the value of the entry at `index`, or removes the entry but not its comment.
    fn replace_entry(&mut self, index: usize, value: Option<&str>) {
        let end = self.get_children(index).end;
        let Some(KeyLine {
            indent,
            key,
            comment,
            ..
        }) = parse_line(&self.lines[index])
        else {
            return;
        };
        let indent = " ".repeat(indent);
        let line = match value {
            Some(value) => Some(format!("{indent}{key}: {}{comment}", format_scalar(value))),
            None => (!comment.is_empty()).then(|| format!("{indent}{}", comment.trim_start())),
        };
        self.lines.splice(index..end, line);
    }

    /// Rewrites `KEY: {A: 1, B: 2}` or `KEY: null` at `index` in block style.
    fn expand_flow_mapping(&mut self, index: usize) {
        let Some(line) = parse_line(&self.lines[index]) else {
            return;
        };
        let items = match line.value {
            "~" | "null" => Some(""),
            value => value
                .strip_prefix('{')
                .and_then(|rest| rest.strip_suffix('}')),
        };
        let Some(mut items) = items else { return };
        let mut expanded = vec![format!(
            "{}{}:{}",
            " ".repeat(line.indent),
            line.key,
            line.comment
        )];
        while !items.trim().is_empty() {
            let end = find_unquoted(items, |rest| rest.starts_with(',')).unwrap_or(items.len());
            expanded.push(format!(
                "{}{}",
                " ".repeat(line.indent + INDENT),
                items[..end].trim()
            ));
            items = items.get(end + 1..).unwrap_or_default();
        }
        self.lines.splice(index..=index, expanded);
    }

    /// Returns the indices of the lines in `block` that have `key` at the block's own level.
    fn find_keys(&self, block: Range<usize>, key: &str) -> Vec<usize> {
        let indent = self.get_block_indent(block.clone());
        let key = normalize_key(key);
        let is_match = |line: KeyLine<'_>| {
            Some(line.indent) == indent && normalize_key(&unquote(line.key)) == key
        };
        block
            .filter(|&index| parse_line(&self.lines[index]).is_some_and(is_match))
            .collect()
    }

    fn get_block_indent(&self, block: Range<usize>) -> Option<usize> {
        self.lines[block]
            .iter()
            .find(|line| has_content(line))
            .map(|line| get_indent(line))
    }

    /// Returns the lines that are nested under the line at `index`, without trailing comments.
    fn get_children(&self, index: usize) -> Range<usize> {
        let indent = get_indent(&self.lines[index]);
        let following =
            (index + 1..self.lines.len()).filter(|&next| has_content(&self.lines[next]));
        let last = following
            .take_while(|&next| get_indent(&self.lines[next]) > indent)
            .last();
        index + 1..last.unwrap_or(index) + 1
    }
}

fn get_indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

fn has_content(line: &str) -> bool {
    !line.trim().is_empty() && !line.trim_start().starts_with('#')
}

fn normalize_key(key: &str) -> String {
    key.to_lowercase().replace(['-', ' '], "_")
}

fn unquote(key: &str) -> String {
    match key
        .strip_prefix('\'')
        .and_then(|rest| rest.strip_suffix('\''))
    {
        Some(inner) => inner.replace("''", "'"),
        None if key.starts_with('"') => {
            serde_json::from_str(key).unwrap_or_else(|_| key.to_owned())
        }
        None => key.to_owned(),
    }
}

fn parse_line(line: &str) -> Option<KeyLine<'_>> {
    let indent = get_indent(line);
    let content = Some(&line[indent..]).filter(|_| has_content(line))?;
    let colon = find_unquoted(content, |rest| rest == ":" || rest.starts_with(": "))?;
    let rest = &content[colon + 1..];
    let value =
        rest[..find_unquoted(rest, |rest| rest.starts_with(" #")).unwrap_or(rest.len())].trim_end();
    Some(KeyLine {
        indent,
        key: content[..colon].trim_end(),
        value: value.trim_start(),
        comment: rest[value.len()..].trim_end(),
    })
}

/// Returns the first offset in `text`, outside quotes and braces, whose suffix satisfies `is_match`.
fn find_unquoted(text: &str, is_match: impl Fn(&str) -> bool) -> Option<usize> {
    let (mut quote, mut depth, mut previous) = (None, 0usize, ':');
    for (offset, character) in text.char_indices() {
        // A quote or a brace in the middle of a plain scalar is ordinary text.
        let starts_token = ":,{".contains(previous) || (character == '\'' && previous == '\'');
        match (quote, character) {
            (Some('"'), '"') if previous == '\\' => {}
            (Some(open), _) => quote = quote.filter(|_| character != open),
            (None, '"' | '\'') if starts_token => quote = Some(character),
            (None, '{') if starts_token => depth += 1,
            (None, '}') => depth = depth.saturating_sub(1),
            _ if depth == 0 && is_match(&text[offset..]) => return Some(offset),
            _ => {}
        }
        previous = if character == ' ' {
            previous
        } else {
            character
        };
    }
    None
}

/// Formats `text` as a one-line scalar. Numbers and booleans stay unquoted, as the schema expects.
fn format_scalar(text: &str) -> String {
    let is_number = text
        .parse::<f64>()
        .is_ok_and(|number| number.is_finite() && number.to_string() == text);
    match is_number || ["true", "false"].contains(&text) {
        true => text.to_owned(),
        false => yaml::quote(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn set_value_keeps_comments_and_other_entries() {
        let score = ["students", "7", "score"];
        let table: [(&str, &[&str], Option<&str>, &str); 11] = [
            (
                "# top\nstudents:\n",
                &score,
                Some("5"),
                "# top\nstudents:\n  7:\n    score: 5\n",
            ),
            ("", &score, Some("5"), "students:\n  7:\n    score: 5\n"),
            (
                "# top\nstudents:\n",
                &["lenient"],
                Some("80%"),
                "# top\nlenient: 80%\nstudents:\n",
            ),
            (
                "students:\r\n    '7':  # Ada\r\n        Score: 1  # why\r\n",
                &score,
                Some("5"),
                "students:\r\n    '7':  # Ada\r\n        Score: 5  # why\r\n",
            ),
            (
                "students:\n  7:\n    late: no\n  # next\n  8: {score: 1}\nlenient: 0\n",
                &score,
                Some("5"),
                "students:\n  7:\n    late: no\n    score: 5\n  # next\n  8: {score: 1}\nlenient: 0\n",
            ),
            (
                "students: {7: {comment: 'a, #b', score: 1}, 8: {late: no}} # all\n",
                &score,
                Some("5"),
                "students: # all\n  7:\n    comment: 'a, #b'\n    score: 5\n  8: {late: no}\n",
            ),
            (
                "students:\n  7:\n    comment: |\n      a\n      b\n    late: no\n",
                &["students", "7", "comment"],
                Some("it's: #1"),
                "students:\n  7:\n    comment: 'it''s: #1'\n    late: no\n",
            ),
            (
                "students:\n  7:\n    score: 1\nstudents:\n  7:\n    score: 1\n",
                &score,
                Some("5"),
                "students:\n  7:\n    score: 5\nstudents:\n  7:\n    score: 5\n",
            ),
            (
                "students:\n  7:\n    score: 1 # why\n",
                &score,
                None,
                "students:\n    # why\n",
            ),
            (
                "students:\n  7:\n    score: 1\n    late: no\n",
                &score,
                None,
                "students:\n  7:\n    late: no\n",
            ),
            (
                "students:\n  O'Neil:\n    marks: {a: 1}\n",
                &["students", "O'Neil", "marks", "b"],
                Some("2"),
                "students:\n  O'Neil:\n    marks:\n      a: 1\n      b: 2\n",
            ),
        ];
        for (text, path, value, expected) in table {
            assert_eq!(set_value(text, path, value), expected, "{text}");
        }
    }
}
