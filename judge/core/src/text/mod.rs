//! Text for reports: decoding, translation, escaping, truncation and number formatting.

mod catalog;
mod encoding;
mod message;

pub use crate::{message, translate};
pub use catalog::{Locale, format_message};
pub use encoding::*;
pub use message::{Message, MessageArgument, Untranslated};

use std::fmt::Write;
use unicode_width::UnicodeWidthStr;

/// Returns `text` as one line that a terminal, an XML file and a CI log all treat as plain text.
///
/// A CI runner also interprets `::` at the start of a line, so the caller must not start a line
/// with the result.
pub fn escape_control_characters(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for character in text.chars() {
        let is_invisible_or_bidi = matches!(character,
            '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
            | '\u{feff}' | '\u{fffe}' | '\u{ffff}');
        // Persian and Indic words need joiners, so one is kept after a character that is not ASCII.
        let is_word_joiner = matches!(character, '\u{200c}' | '\u{200d}')
            && line.ends_with(|last: char| {
                !last.is_ascii() && !matches!(last, '\u{200c}' | '\u{200d}')
            });
        if character.is_control() || (is_invisible_or_bidi && !is_word_joiner) {
            _ = write!(line, "{}", character.escape_default());
        } else {
            line.push(character);
        }
    }
    line.replace("##[", "##\\[")
}

/// Returns `text`, with its middle replaced by `…` if it has more than `limit` characters.
pub fn truncate_middle(text: &str, limit: usize) -> String {
    let length = text.chars().count();
    if length <= limit {
        return text.to_owned();
    }
    let head: String = text.chars().take(limit * 2 / 3).collect();
    let tail: String = text.chars().skip(length - limit / 3).collect();
    format!("{head}…{tail}")
}

/// Returns the non-blank lines of `text`, each escaped and truncated.
pub fn sanitize_lines(text: &str) -> Vec<String> {
    let lines = text
        .lines()
        .map(str::trim_end)
        .filter(|line| !line.is_empty());
    lines
        .map(|line| escape_control_characters(&truncate_middle(&line.replace('\t', "    "), 180)))
        .collect()
}

/// Pads `text` with spaces to `width` terminal columns. A Chinese character takes two columns.
pub fn pad_to_width(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// Returns the width of the widest of `texts`, in terminal columns.
pub fn compute_max_display_width<'a>(texts: impl IntoIterator<Item = &'a String>) -> usize {
    texts
        .into_iter()
        .map(|text| text.width())
        .max()
        .unwrap_or(0)
}

/// Formats `value` with thousands separators: `362,880`.
pub fn format_number(value: usize) -> String {
    indicatif::HumanCount(value as u64).to_string()
}

/// Formats `value` with the English `noun` in the matching number: `1 move`, `2 moves`.
pub fn format_count(value: usize, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        format_number(value),
        if value == 1 { "" } else { "s" }
    )
}

/// Formats `count` as a number of moves in the current locale.
pub fn format_move_count(count: usize) -> String {
    translate!("verdict-moves", count = count)
}

/// Joins `items` with the current locale's list separator.
pub fn format_list(items: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(items).join(&translate!("report-comma"))
}

/// Formats a duration of `ms` milliseconds with about three significant digits.
pub fn format_milliseconds(ms: f64) -> String {
    match ms {
        ..100.0 => format!("{ms:.1} ms"),
        ..1000.0 => format!("{ms:.0} ms"),
        _ => format!("{:.2} s", ms / 1000.0),
    }
}

/// Formats a size of `kib` kibibytes in MiB.
pub fn format_mebibytes(kib: u64) -> String {
    format!("{:.1} MiB", kib as f64 / 1024.0)
}

/// Quotes `word` as one argument for a POSIX shell.
pub fn quote_shell_word(word: &str) -> String {
    let quoted = shlex::Quoter::new().allow_nul(true).quote(word);
    escape_control_characters(&quoted.expect("quoting fails only for NUL, which is allowed here"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formatting_functions_return_expected_text() {
        for (actual, expected) in [
            (escape_control_characters("a\x1b[2J\n"), r"a\u{1b}[2J\n"),
            (escape_control_characters("\u{202e}上"), r"\u{202e}上"),
            (escape_control_characters("##[error]"), r"##\[error]"),
            (truncate_middle("abcdef", 6), "abcdef"),
            (truncate_middle("一二三四五六七", 6), "一二三四…六七"),
            (sanitize_lines("a\tb \r\n\nc").join("|"), "a    b|c"),
            (pad_to_width("上", 3), "上 "),
            (pad_to_width("long", 3), "long"),
            (format_count(1, "move"), "1 move"),
            (format_count(362_880, "board"), "362,880 boards"),
            (format_milliseconds(99.94), "99.9 ms"),
            (format_milliseconds(250.4), "250 ms"),
            (format_milliseconds(1500.0), "1.50 s"),
            (format_mebibytes(1536), "1.5 MiB"),
            (quote_shell_word("a b"), "'a b'"),
        ] {
            assert_eq!(actual, expected);
        }
    }
}
