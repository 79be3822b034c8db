//! Markdown for text that comes from a problem file.

use judge_core::text::{escape_control_characters, format_list, translate};

/// Returns `text` as an indented code block, which its content cannot close.
pub fn format_code_block(text: &str) -> String {
    let lines = text.lines().map(|line| {
        let cells = Vec::from_iter(line.split('\t').map(escape_control_characters));
        format!("    {}", cells.join("\t")).trim_end().to_owned()
    });
    Vec::from_iter(lines).join("\n")
}

/// Returns the paragraph `caption`, followed by `text` as a code block.
pub fn format_captioned_block(caption: &str, text: &str) -> String {
    format!("{caption}\n\n{}", format_code_block(text))
}

/// Returns `text` as a code span. A line break or a tab, which a span cannot show, is named in words.
pub fn format_inline_code(text: &str) -> String {
    let mut items = Vec::new();
    for piece in text.split_inclusive(['\n', '\t']) {
        let visible = piece.trim_end_matches(['\n', '\t']);
        items.extend((!visible.is_empty()).then(|| format_code_span(visible)));
        items.extend(
            piece
                .ends_with('\n')
                .then(|| translate!("problem-line-break")),
        );
        items.extend(piece.ends_with('\t').then(|| translate!("problem-tab")));
    }
    format_list(items)
}

fn format_code_span(text: &str) -> String {
    let text = escape_control_characters(text);
    // The delimiter must be longer than any run of backticks in the text.
    match text.matches('`').count() {
        0 => format!("`{text}`"),
        backtick_count => format!("{0} {text} {0}", "`".repeat(backtick_count + 1)),
    }
}

/// Returns `text` with the characters that Markdown would interpret inside a line escaped.
pub fn escape_text(text: &str) -> String {
    let mut escaped = String::new();
    for symbol in escape_control_characters(text).chars() {
        escaped.extend("`*_<[".contains(symbol).then_some('\\'));
        escaped.push(symbol);
    }
    escaped
}

/// Returns a table with `headings` and `rows`, whose cells are already Markdown.
pub fn format_table<const N: usize>(
    headings: [String; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let separator = std::array::from_fn(|_| "---".to_owned());
    let lines = [headings, separator].into_iter().chain(rows).map(|cells| {
        let cells = cells.map(|cell| cell.replace('|', "\\|"));
        format!("| {} |", cells.join(" | "))
    });
    Vec::from_iter(lines).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whitespace_is_shown_without_escape_sequences() {
        assert_eq!(format_inline_code("no\npath"), "`no`, a line break, `path`");
        assert_eq!(format_inline_code("\t"), "a tab");
        assert_eq!(format_inline_code("a`b"), "`` a`b ``");
        assert_eq!(format_code_block("a\tb\n\nc"), "    a\tb\n\n    c");
    }

    #[test]
    fn table_cells_cannot_add_columns_or_markup() {
        let table = format_table(["A".to_owned()], [[escape_text("A* | <b>")]]);
        assert_eq!(table, "| A |\n| --- |\n| A\\* \\| \\<b> |");
    }
}
