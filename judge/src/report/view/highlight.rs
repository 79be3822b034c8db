//! Syntax highlighting of submitted sources: comments, strings, numbers and keywords.
//!
//! The scanner only assigns colors. Whatever it misclassifies is still shown in full, as text.

use askama::filters::{Html, escape};
use judge_core::files::get_extension;
use judge_core::text::escape_control_characters;
use std::collections::HashSet;
use std::fmt::Write;
use std::sync::LazyLock;

/// The keywords of all supported languages. One shared set occasionally colors an identifier, but
/// it also serves the languages that an instructor adds.
static KEYWORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    "and as assert auto bool boolean break case catch char class const continue def default define \
     del delete do done double elif else enum esac except extends false False fi final finally \
     float fn for from func function global if impl implements import in include int interface is \
     lambda let long loop match mut namespace new nil None not null nullptr or package pass \
     private protected pub public raise return self static struct switch template then this throw \
     throws true True try type typedef unsigned use using var void while with yield"
        .split_whitespace()
        .collect()
});

/// The opening and the closing delimiter of a comment or a string.
type Delimiters = (&'static str, &'static str);

/// The lexical rules of a family of languages.
struct Syntax {
    comments: &'static [Delimiters],
    /// Longer delimiters come first. A string with a one-character delimiter ends with its line.
    strings: &'static [Delimiters],
}

const C_SYNTAX: Syntax = Syntax {
    comments: &[("//", "\n"), ("/*", "*/")],
    strings: &[("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'"), ("`", "`")],
};
/// In Rust, a single quote may start a lifetime.
const RUST_SYNTAX: Syntax = Syntax {
    comments: C_SYNTAX.comments,
    strings: &[("\"", "\"")],
};
const SCRIPT_SYNTAX: Syntax = Syntax {
    comments: &[("#", "\n")],
    strings: &[
        ("\"\"\"", "\"\"\""),
        ("'''", "'''"),
        ("\"", "\""),
        ("'", "'"),
    ],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum TokenKind {
    Plain,
    Comment,
    String,
    Number,
    Keyword,
}

impl TokenKind {
    fn get_css_class(self) -> Option<&'static str> {
        match self {
            TokenKind::Plain => None,
            TokenKind::Comment => Some("comment"),
            TokenKind::String => Some("string"),
            TokenKind::Number => Some("literal"),
            TokenKind::Keyword => Some("keyword"),
        }
    }
}

impl Syntax {
    fn for_file(name: &str) -> Option<&'static Syntax> {
        match &*get_extension(name) {
            "c" | "cc" | "cpp" | "cxx" | "c++" | "h" | "hh" | "hpp" | "hxx" | "cs" | "go"
            | "java" | "js" | "mjs" | "cjs" | "kt" | "ts" => Some(&C_SYNTAX),
            "rs" => Some(&RUST_SYNTAX),
            "py" | "sh" | "pl" | "rb" => Some(&SCRIPT_SYNTAX),
            _ => None,
        }
    }

    /// Returns the kind and the byte length of the first token of `text`, which must not be empty.
    fn scan_token(&self, text: &str) -> (TokenKind, usize) {
        if let Some((open, close)) = find_opening(self.comments, text) {
            let end = text[open.len()..].find(close);
            let length = end.map_or(text.len(), |index| open.len() + index + close.len());
            return (TokenKind::Comment, length);
        }
        if let Some(delimiters) = find_opening(self.strings, text) {
            return (TokenKind::String, measure_string(text, delimiters));
        }
        let word_end = text.find(|symbol: char| !symbol.is_alphanumeric() && symbol != '_');
        match &text[..word_end.unwrap_or(text.len())] {
            "" => (
                TokenKind::Plain,
                text.chars().next().map_or(0, char::len_utf8),
            ),
            word if word.as_bytes()[0].is_ascii_digit() => (TokenKind::Number, word.len()),
            word if KEYWORDS.contains(word) => (TokenKind::Keyword, word.len()),
            word => (TokenKind::Plain, word.len()),
        }
    }

    /// Splits `source` into tokens, merging adjacent tokens of one kind.
    fn tokenize<'a>(&self, source: &'a str) -> Vec<(TokenKind, &'a str)> {
        let mut tokens: Vec<(TokenKind, &str)> = Vec::new();
        let mut start = 0;
        while start < source.len() {
            let (kind, length) = self.scan_token(&source[start..]);
            let end = start + length;
            match tokens.last_mut() {
                Some((last_kind, text)) if *last_kind == kind => {
                    *text = &source[start - text.len()..end];
                }
                _ => tokens.push((kind, &source[start..end])),
            }
            start = end;
        }
        tokens
    }
}

fn find_opening(candidates: &[Delimiters], text: &str) -> Option<Delimiters> {
    let mut candidates = candidates.iter().copied();
    candidates.find(|(open, _)| text.starts_with(open))
}

/// Returns the byte length of the string literal at the start of `text`.
fn measure_string(text: &str, (open, close): Delimiters) -> usize {
    let mut symbols = text.char_indices().skip(open.len());
    while let Some((index, symbol)) = symbols.next() {
        match symbol {
            '\\' => _ = symbols.next(),
            '\n' if open.len() == 1 => return index,
            _ if text[index..].starts_with(close) => return index + close.len(),
            _ => {}
        }
    }
    text.len()
}

/// Returns `source` as escaped HTML, with a `<li>` for each line. The extension of `file_name`
/// selects the syntax.
pub fn highlight_source(file_name: &str, source: &str) -> String {
    let source = source.replace("\r\n", "\n").replace('\t', "    ");
    let source = source.trim_end();
    let tokens = match Syntax::for_file(file_name) {
        Some(syntax) => syntax.tokenize(source),
        None => vec![(TokenKind::Plain, source)],
    };
    let mut html = "<li>".to_owned();
    for (kind, text) in tokens {
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                html += "<li>";
            }
            let Ok(escaped) = escape(escape_control_characters(line), Html);
            _ = match kind.get_css_class().filter(|_| !line.is_empty()) {
                Some(class) => write!(html, "<span class=\"{class}\">{escaped}</span>"),
                None => write!(html, "{escaped}"),
            };
        }
    }
    html
}

#[cfg(test)]
mod tests {
    use super::{TokenKind::*, *};
    use proptest::prelude::*;

    #[test]
    fn tokenize_classifies_comments_strings_numbers_and_keywords() {
        assert_eq!(
            C_SYNTAX.tokenize("int a1 = 42; /* if\n */ f(\"\\\"//\");"),
            [
                (Keyword, "int"),
                (Plain, " a1 = "),
                (Number, "42"),
                (Plain, "; "),
                (Comment, "/* if\n */"),
                (Plain, " f("),
                (String, "\"\\\"//\""),
                (Plain, ");"),
            ]
        );
        assert_eq!(
            SCRIPT_SYNTAX.tokenize("'open\n'''a\n#'''# 注释"),
            [
                (String, "'open"),
                (Plain, "\n"),
                (String, "'''a\n#'''"),
                (Comment, "# 注释"),
            ]
        );
    }

    #[test]
    fn highlight_source_escapes_markup_and_control_characters() {
        assert_eq!(
            highlight_source("a.py", "<b>\u{202e}\r\n\n# </ol>\n"),
            "<li>&#60;b&#62;\\u{202e}<li><li><span class=\"comment\"># &#60;/ol&#62;</span>"
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn tokens_concatenate_to_the_source(source in r#"[/*'"\\#\n a1é上`]{0,30}"#) {
            for syntax in [C_SYNTAX, RUST_SYNTAX, SCRIPT_SYNTAX] {
                let texts = syntax.tokenize(&source).into_iter().map(|(_, text)| text);
                prop_assert_eq!(&texts.collect::<std::string::String>(), &source);
            }
        }
    }
}
