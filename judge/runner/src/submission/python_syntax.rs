//! The small part of Python's lexical syntax that the notebook converter needs.

/// Tracks open strings, brackets and line continuations, to find where statements start.
#[derive(Default)]
pub struct StatementScanner {
    /// The delimiter of the open string literal.
    open_quote: Option<&'static str>,
    bracket_depth: usize,
    is_continued: bool,
}

impl StatementScanner {
    /// Returns whether the next line starts a statement.
    pub fn is_at_statement_start(&self) -> bool {
        self.open_quote.is_none() && self.bracket_depth == 0 && !self.is_continued
    }

    pub fn scan_line(&mut self, line: &str) {
        let (bytes, mut index) = (line.as_bytes(), 0);
        self.is_continued = false;
        while let Some(rest @ [byte, ..]) = bytes.get(index..) {
            let mut quotes = [r#"""""#, "'''", "\"", "'"].into_iter();
            let mut length = 1;
            match (self.open_quote, byte) {
                (_, b'\\') => (self.is_continued, length) = (rest.len() == 1, 2),
                (Some(quote), _) if rest.starts_with(quote.as_bytes()) => {
                    (self.open_quote, length) = (None, quote.len());
                }
                (Some(_), _) => {}
                (None, b'#') => break,
                (None, b'(' | b'[' | b'{') => self.bracket_depth += 1,
                (None, b')' | b']' | b'}') => {
                    self.bracket_depth = self.bracket_depth.saturating_sub(1)
                }
                (None, _) => {
                    self.open_quote = quotes.find(|quote| rest.starts_with(quote.as_bytes()));
                    length = self.open_quote.map_or(1, str::len);
                }
            }
            index += length;
        }
        // Only a triple-quoted string spans lines without a backslash.
        self.open_quote
            .take_if(|quote| quote.len() == 1 && !self.is_continued);
    }
}

/// Parses `'a', "b")`: string literals as `repr` writes them, up to a closing parenthesis.
pub fn parse_string_arguments(text: &str) -> Option<Vec<String>> {
    let (mut arguments, mut characters) = (Vec::new(), text.chars());
    loop {
        match characters.next()? {
            ')' => return Some(arguments),
            ',' | ' ' => {}
            quote @ ('\'' | '"') => arguments.push(parse_string_body(&mut characters, quote)?),
            _ => return None,
        }
    }
}

/// Consumes `characters` through the closing `quote`, and returns the literal's value.
fn parse_string_body(characters: &mut std::str::Chars<'_>, quote: char) -> Option<String> {
    let mut value = String::new();
    loop {
        value.push(match characters.next()? {
            character if character == quote => return Some(value),
            '\\' => match characters.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'x' => parse_code_point(characters, 2)?,
                'u' => parse_code_point(characters, 4)?,
                'U' => parse_code_point(characters, 8)?,
                character => character,
            },
            character => character,
        });
    }
}

fn parse_code_point(characters: &mut std::str::Chars<'_>, digit_count: usize) -> Option<char> {
    let digits: String = characters.take(digit_count).collect();
    char::from_u32(u32::from_str_radix(&digits, 16).ok()?)
}
