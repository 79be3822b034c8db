//! A position in a program's output, with the primitives that answer templates are matched by.

use super::BoardFormat;
use puzzle::{Board, Shape};

/// The maximum number of bytes between two cells of one board. The limit keeps a search for boards linear.
const MAX_CELL_GAP: usize = 64;
/// The maximum number of thousands separators in a number.
const MAX_DIGIT_GROUPS: usize = 6;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a [u8],
    pub position: usize,
}

/// Returns true for whitespace within a line.
pub fn is_space(byte: &u8) -> bool {
    b" \t\r".contains(byte)
}

/// Returns true for the spaces and punctuation that a relaxed literal may add, omit or replace.
pub fn is_label_filler(byte: &u8) -> bool {
    is_space(byte) || b":=.,;!_".contains(byte)
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8], position: usize) -> Cursor<'a> {
        Cursor { text, position }
    }

    /// Returns the text from the position to the end.
    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.position..]
    }

    /// Returns the text from the start to the position.
    fn consumed(&self) -> &'a [u8] {
        &self.text[..self.position]
    }

    /// Advances past the bytes that satisfy `predicate`, and returns them.
    pub fn skip_while(&mut self, predicate: impl Fn(&u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let length = rest.iter().take_while(|byte| predicate(byte)).count();
        self.position += length;
        &rest[..length]
    }

    /// Advances past `prefix` if the rest starts with it.
    fn skip_prefix(&mut self, prefix: &[u8]) -> bool {
        let is_present = self.rest().starts_with(prefix);
        self.position += if is_present { prefix.len() } else { 0 };
        is_present
    }

    /// Returns true if the bytes on both sides of the position are letters or digits.
    pub fn is_inside_word(&self) -> bool {
        [self.consumed().last(), self.rest().first()]
            .iter()
            .all(|byte| byte.is_some_and(u8::is_ascii_alphanumeric))
    }

    /// Returns true if the position is inside a run of letters, or inside a number such as `-12.5`.
    /// A wildcard never starts or ends there, as it would then hide a part of a field.
    pub fn splits_token(&self) -> bool {
        match (self.consumed(), self.rest()) {
            ([.., b'0'..=b'9'], [b'0'..=b'9', ..] | [b'.' | b',', b'0'..=b'9', ..])
            | ([.., b'0'..=b'9', b'.' | b','], [b'0'..=b'9', ..]) => true,
            ([.., before, b'-'], [b'0'..=b'9', ..]) => {
                !before.is_ascii_alphanumeric() && *before != b'-'
            }
            ([b'-'], [b'0'..=b'9', ..]) => true,
            ([.., before], [after, ..]) => {
                before.is_ascii_alphabetic() && after.is_ascii_alphabetic()
            }
            _ => false,
        }
    }

    /// Returns true if only spaces precede the position on its line.
    pub fn is_at_line_start(&self) -> bool {
        let mut preceding = self.consumed().iter().rev();
        preceding
            .find(|byte| !is_space(byte))
            .is_none_or(|&byte| byte == b'\n')
    }

    /// Matches the template text `literal`.
    ///
    /// A space matches any number of spaces, and may match none unless that joins two words. Spaces
    /// around a line break are ignored. A line break is optional at either end of the text.
    pub fn match_literal(&mut self, literal: &str) -> Option<()> {
        for byte in literal.bytes() {
            if byte == b' ' || byte == b'\n' {
                self.skip_while(is_space);
            }
            match byte {
                b' ' if self.is_inside_word() => return None,
                b' ' => {}
                _ if self.rest().first() == Some(&byte) => self.position += 1,
                b'\n' if self.position == 0 || self.rest().is_empty() => {}
                _ => return None,
            }
            if byte == b'\n' {
                self.skip_while(is_space);
            }
        }
        Some(())
    }

    /// Matches `literal`, ignoring letter case and the bytes of [`is_label_filler`].
    pub fn match_relaxed_literal(&mut self, literal: &str) -> Option<()> {
        for byte in literal.bytes().filter(|byte| !is_label_filler(byte)) {
            self.skip_while(is_label_filler);
            match self.rest().first() {
                Some(found) if found.eq_ignore_ascii_case(&byte) => self.position += 1,
                _ if byte == b'\n' && (self.position == 0 || self.rest().is_empty()) => {}
                _ => return None,
            }
        }
        self.skip_while(is_label_filler);
        (!self.splits_token()).then_some(())
    }

    /// Reads an unsigned decimal integer, saturating at `usize::MAX`.
    pub fn read_integer(&mut self) -> Option<usize> {
        let digits = self.skip_while(u8::is_ascii_digit);
        let values = digits.iter().map(|digit| usize::from(digit - b'0'));
        values.reduce(|sum, digit| sum.saturating_mul(10).saturating_add(digit))
    }

    /// Reads a finite number with an optional sign, fraction and exponent. If `allows_grouping`,
    /// the integer part may have thousands separators, as in `12,345`.
    pub fn read_number(&mut self, allows_grouping: bool) -> Option<f64> {
        let start = self.position;
        self.skip_prefix(b"-");
        let leading_digits = self.skip_while(u8::is_ascii_digit);
        if allows_grouping && leading_digits.len() <= 3 && *leading_digits.first()? != b'0' {
            for _ in 0..MAX_DIGIT_GROUPS {
                self.skip_digits_after(&[b","], Some(3));
            }
        }
        self.skip_digits_after(&[b"."], None);
        self.skip_digits_after(&[b"e", b"E", b"e-", b"E-", b"e+", b"E+"], None);
        let number = String::from_utf8_lossy(&self.text[start..self.position]).replace(',', "");
        number
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
    }

    /// Advances past one of `prefixes` and the digits after it, if there are any and their number
    /// is `digit_count`.
    fn skip_digits_after(&mut self, prefixes: &[&[u8]], digit_count: Option<usize>) {
        for prefix in prefixes {
            let mut ahead = *self;
            if ahead.skip_prefix(prefix) {
                let length = ahead.skip_while(u8::is_ascii_digit).len();
                if length > 0 && digit_count.is_none_or(|expected| expected == length) {
                    *self = ahead;
                    return;
                }
            }
        }
    }

    /// Reads one or more numbers on one line, separated by spaces or commas.
    pub fn read_number_list(&mut self) -> Option<Vec<f64>> {
        let mut numbers = vec![self.read_number(false)?];
        loop {
            let mut ahead = *self;
            let separator = ahead.skip_while(|byte| is_space(byte) || *byte == b',');
            match ahead.read_number(false).filter(|_| !separator.is_empty()) {
                Some(number) => numbers.push(number),
                None => return Some(numbers),
            }
            *self = ahead;
        }
    }

    /// Reads the cells of one board of `shape`, with any whitespace and punctuation between them.
    /// Brackets that open before the first cell are read too, with their closing brackets.
    pub fn read_board(&mut self, format: &BoardFormat, shape: Shape) -> Option<Board> {
        let (mut cells, mut bracket_depth) = (Vec::new(), 0_usize);
        let mut gap_start = self.position;
        while cells.len() < shape.cell_count() {
            if let Some(tile) = self.read_cell(format) {
                cells.push(tile.try_into().ok()?);
                gap_start = self.position;
                continue;
            }
            match self.rest().first()? {
                _ if self.position - gap_start == MAX_CELL_GAP => return None,
                b'[' | b'(' => bracket_depth += 1,
                byte if byte.is_ascii_alphabetic() || (cells.is_empty() && bracket_depth == 0) => {
                    return None;
                }
                b']' | b')' => bracket_depth = bracket_depth.saturating_sub(1),
                _ => {}
            }
            self.position += 1;
        }
        for _ in 0..bracket_depth {
            self.skip_while(|byte| is_space(byte) || b"'\"".contains(byte));
            (self.skip_prefix(b"]") || self.skip_prefix(b")")).then_some(())?;
        }
        format.create_board(shape, &cells)
    }

    /// Reads one tile number. The blank is 0, and may be written as `0` or as `format.blank`.
    pub fn read_cell(&mut self, format: &BoardFormat) -> Option<usize> {
        let mut ahead = *self;
        // A numeric blank such as `9` must not match the start of a longer number.
        if ahead.skip_prefix(format.blank.as_bytes())
            && (format.is_compact() || !ahead.is_inside_word())
        {
            *self = ahead;
            return Some(0);
        }
        match self.rest().first()? {
            digit @ b'0'..=b'9' if format.is_compact() => {
                self.position += 1;
                Some(usize::from(digit - b'0'))
            }
            _ => self.read_integer(),
        }
    }
}
