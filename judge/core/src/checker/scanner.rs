//! Finds every path, number and "unsolvable" claim in output that does not match its template.

use crate::problem::OutputFormat;
use puzzle::Move;
use regex_lite::{Captures, Regex};
use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::LazyLock;

/// The usual words for each direction, indexed by `Move as usize`.
const DIRECTION_WORDS: [[&str; 3]; 4] = [
    ["u", "up", "上"],
    ["d", "down", "下"],
    ["l", "left", "左"],
    ["r", "right", "右"],
];
/// Punctuation that may separate two moves of one path.
const MOVE_SEPARATORS: &str = ",'\"[](){}<>-=.!;，、→";
const MAX_LABEL_WORDS: usize = 30;

/// Matches a claim that the board is unsolvable, a number, a word, or one non-ASCII character.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let claim = r"\b(?:un-?solv(?:e?able|ed)|impossible|not? ?solvable|no[ _]?(?:solutions?|path|answer))\b|无解|-1\b";
    let pattern = format!(r"(?i)(?<claim>{claim})|(?<number>\d+(?:\.\d+)?)|[a-z]+|[^\s\x00-\x7f]");
    Regex::new(&pattern).expect("the pattern is constant")
});

/// Matches a line such as `Step 1: up` or `2. Move left`, and captures its last word.
static NUMBERED_LINE: LazyLock<Regex> = LazyLock::new(|| {
    let number = r"(?:step|move|第)?[ #]*\d+ *步?[:：.)、]";
    let pattern = format!(r"(?im)^[ \t]*{number}[ \t]*(?:move +)?(\S+)[ \t\r]*$");
    Regex::new(&pattern).expect("the pattern is constant")
});

/// How a path differs from the problem's notation, ordered from least to most specific.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MoveSpelling {
    Separators,
    LetterCase,
    Words,
    List,
}

/// A value that could be part of an answer.
#[derive(Clone, Debug, PartialEq)]
pub enum ScannedValue {
    Unsolvable,
    Number(f64),
    Path(Vec<Move>),
}

/// The text around a value, by which the same field is recognized in another output.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ValueLabel {
    /// The normalized words since the start of the line or the previous value.
    pub prefix: Vec<String>,
    /// The normalized word directly after the value, such as a unit.
    pub suffix: Option<String>,
    /// True if the value's line has no other word or value.
    pub is_alone: bool,
}

/// A scanned value with the label around it.
#[derive(Clone, Debug)]
pub struct ScannedAnswer {
    pub value: ScannedValue,
    pub label: ValueLabel,
    pub spelling: Option<MoveSpelling>,
}

/// The values in one output, in order.
#[derive(Default)]
pub struct ScanResult {
    pub answers: Vec<ScannedAnswer>,
    /// True if the output has words that are not part of any answer.
    pub has_other_words: bool,
}

/// Returns `word` in lower case and without a plural `s`, so that `Moves` equals `move`.
pub fn normalize_word(word: &str) -> String {
    let word = word.to_lowercase();
    word.strip_suffix('s')
        .filter(|stem| stem.len() > 2)
        .unwrap_or(&word)
        .to_owned()
}

/// Parses `word` as a single move, in the problem's notation or in a usual one.
fn parse_move_word(format: &OutputFormat, word: &str) -> Option<(Move, Option<MoveSpelling>)> {
    let in_notation = Move::ALL.into_iter().find_map(|step| {
        match format
            .moves
            .get_word(step)
            .trim_matches(|c: char| !c.is_alphanumeric())
        {
            expected if expected == word => Some((step, None)),
            expected if expected.eq_ignore_ascii_case(word) => {
                Some((step, Some(MoveSpelling::LetterCase)))
            }
            _ => None,
        }
    });
    in_notation.or_else(|| {
        let index = DIRECTION_WORDS
            .iter()
            .position(|words| words.iter().any(|usual| usual.eq_ignore_ascii_case(word)))?;
        Some((
            format.moves.subject.convert(Move::ALL[index]),
            Some(MoveSpelling::Words),
        ))
    })
}

/// Parses `token` as one move word, or else as one move for each of its characters.
fn parse_move_token(
    format: &OutputFormat,
    token: &str,
) -> Option<(Vec<Move>, Option<MoveSpelling>)> {
    if let Some((step, spelling)) = parse_move_word(format, token) {
        return Some((vec![step], spelling));
    }
    let letters = token
        .split_inclusive(|_| true)
        .map(|letter| parse_move_word(format, letter));
    let (moves, spellings): (Vec<_>, Vec<_>) =
        letters.collect::<Option<Vec<_>>>()?.into_iter().unzip();
    Some((moves, spellings.into_iter().flatten().max()))
}

/// Replaces each line that numbers a single move with that move.
fn strip_step_numbers<'a>(format: &OutputFormat, output: &'a str) -> Cow<'a, str> {
    NUMBERED_LINE.replace_all(output, |captures: &Captures<'_>| {
        let (line, [word]) = captures.extract();
        parse_move_word(format, word)
            .map_or(line, |_| word)
            .to_owned()
    })
}

/// Scans `output`, which is the output of a run on `board_count` boards.
pub fn scan_output(format: &OutputFormat, output: &str, board_count: usize) -> ScanResult {
    let text = strip_step_numbers(format, output);
    let mut scanner = Scanner {
        format,
        joins_lines: board_count == 1,
        result: ScanResult {
            answers: Vec::new(),
            has_other_words: text != output,
        },
        prefix: Vec::new(),
        previous: PreviousToken::Word,
        path_prefixes: HashSet::new(),
        is_path_in_trace: false,
    };
    let is_plain_no = text.trim().eq_ignore_ascii_case("no");
    let mut end = 0;
    for captures in TOKEN.captures_iter(&text) {
        let Some(token) = captures
            .get(0)
            .filter(|token| !MOVE_SEPARATORS.contains(token.as_str()))
        else {
            continue;
        };
        scanner.add_token(Token {
            text: token.as_str(),
            gap: &text[end..token.start()],
            is_first: end == 0,
            is_claim: is_plain_no || captures.name("claim").is_some(),
            is_key: text[token.end()..]
                .trim_start_matches(' ')
                .starts_with([':', '=', '：']),
        });
        end = token.end();
    }
    scanner.result
}

struct Token<'a> {
    text: &'a str,
    /// The text between the previous token and this one.
    gap: &'a str,
    is_first: bool,
    is_claim: bool,
    /// True if `:` or `=` follows, so that the token labels the next value.
    is_key: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PreviousToken {
    Word,
    SingleMove,
    /// A number, a claim, or several moves written as one word.
    Value,
}

struct Scanner<'a> {
    format: &'a OutputFormat,
    /// True if single moves on consecutive lines form one path.
    joins_lines: bool,
    result: ScanResult,
    /// The label words that precede the next value.
    prefix: Vec<String>,
    previous: PreviousToken,
    /// The label words of every path so far.
    path_prefixes: HashSet<Vec<String>>,
    /// True if the latest path repeats the label of an earlier one, so that it ends with its line.
    is_path_in_trace: bool,
}

impl Scanner<'_> {
    fn add_token(&mut self, token: Token<'_>) {
        let starts_line = token.is_first || token.gap.contains('\n');
        if starts_line {
            self.prefix.clear();
        }
        let moves = parse_move_token(self.format, token.text).filter(|_| !token.is_key);
        let kind = match &moves {
            Some((moves, _)) if moves.len() == 1 => PreviousToken::SingleMove,
            _ => PreviousToken::Value,
        };
        let (value, spelling) = match (moves, token.text.parse::<f64>()) {
            (Some((moves, spelling)), _) => {
                if self.extend_path(&token, &moves, spelling) {
                    self.previous = kind;
                    return;
                }
                let is_list =
                    token.gap.contains('[') && !self.format.answer.to_string().contains('[');
                (
                    ScannedValue::Path(moves),
                    spelling.max(is_list.then_some(MoveSpelling::List)),
                )
            }
            _ if token.is_claim => (ScannedValue::Unsolvable, None),
            (_, Ok(number)) if token.text.starts_with(|c: char| c.is_ascii_digit()) => {
                (ScannedValue::Number(number), None)
            }
            _ => return self.add_word(&token, starts_line),
        };
        if let Some(label) = self.get_adjacent_label(starts_line) {
            label.is_alone = false;
        }
        let prefix = std::mem::take(&mut self.prefix);
        if matches!(value, ScannedValue::Path(_)) {
            self.is_path_in_trace = !starts_line && !self.path_prefixes.insert(prefix.clone());
        }
        let label = ValueLabel {
            prefix,
            suffix: None,
            is_alone: starts_line,
        };
        self.result.answers.push(ScannedAnswer {
            value,
            label,
            spelling,
        });
        self.previous = kind;
    }

    /// Returns the label of the value that directly precedes the current token on its line.
    fn get_adjacent_label(&mut self, starts_line: bool) -> Option<&mut ValueLabel> {
        let is_adjacent = self.previous != PreviousToken::Word && !starts_line;
        Some(
            &mut self
                .result
                .answers
                .last_mut()
                .filter(|_| is_adjacent)?
                .label,
        )
    }

    fn add_word(&mut self, token: &Token<'_>, starts_line: bool) {
        let mut word = Some(normalize_word(token.text));
        if let Some(label) = self.get_adjacent_label(starts_line) {
            label.is_alone = false;
            label.suffix = word.take_if(|_| !token.is_key);
        }
        if self.prefix.len() < MAX_LABEL_WORDS {
            self.prefix.extend(word);
        }
        self.result.has_other_words = true;
        self.previous = PreviousToken::Word;
    }

    /// Appends `moves` to the preceding path if `token` continues it. Returns true if it did.
    fn extend_path(
        &mut self,
        token: &Token<'_>,
        moves: &[Move],
        spelling: Option<MoveSpelling>,
    ) -> bool {
        // Whole paths on two lines are two answers, but single moves for one board are one path.
        let may_cross_lines = self.joins_lines
            && !self.is_path_in_trace
            && moves.len() == 1
            && self.previous == PreviousToken::SingleMove;
        let is_adjacent = self.previous != PreviousToken::Word
            && token
                .gap
                .chars()
                .all(|c| c.is_whitespace() || MOVE_SEPARATORS.contains(c))
            && (may_cross_lines || !token.gap.contains('\n'));
        let Some(ScannedAnswer {
            value: ScannedValue::Path(path),
            spelling: path_spelling,
            ..
        }) = self.result.answers.last_mut().filter(|_| is_adjacent)
        else {
            return false;
        };
        let separator = &self.format.moves.separator;
        let has_expected_separator = token.gap.trim_matches(['\'', '"']).trim() == separator.trim()
            && token.gap.is_empty() == separator.is_empty();
        path.extend(moves);
        *path_spelling = spelling
            .max(*path_spelling)
            .max((!has_expected_separator).then_some(MoveSpelling::Separators));
        true
    }
}

#[cfg(test)]
mod tests {
    use super::{MoveSpelling::*, *};
    use crate::problem::Problem;

    #[test]
    fn scan_output_finds_answers_in_any_spelling() {
        for (output, expected_values, expected_spelling) in [
            ("rd", "rd", None),
            ("RD", "rd", Some(LetterCase)),
            ("r -> d", "rd", Some(Separators)),
            ("r\nd\n", "rd", Some(Separators)),
            ("['r', 'd']", "rd", Some(List)),
            ("Right, down", "rd", Some(Words)),
            ("右下", "rd", Some(Words)),
            ("Step 1: r\r\nStep 2: d\r\n", "rd", Some(Separators)),
            ("1. Move right\n2. Move down", "rd", Some(Words)),
            ("第1步：右\n第2步：下", "rd", Some(Words)),
            ("1: rd\n2: rd", "1 rd 2 rd", None),
            ("rd\nrd", "rd rd", None),
            ("Enter a board: rd\n2 moves in 0.5 s", "rd 2 0.5", None),
            ("d=3", "3", None),
            ("No solution!", "unsolvable", None),
            ("-1", "unsolvable", None),
            ("hundred nan inf", "", None),
        ] {
            let answers = scan_output(&Problem::default().output, output, 1).answers;
            let values = answers.iter().map(|answer| match &answer.value {
                ScannedValue::Number(number) => number.to_string(),
                ScannedValue::Unsolvable => "unsolvable".to_owned(),
                ScannedValue::Path(moves) => puzzle::format_path(moves),
            });
            assert_eq!(
                Vec::from_iter(values).join(" "),
                expected_values,
                "{output}"
            );
            let spelling = answers.first().and_then(|answer| answer.spelling);
            assert_eq!(spelling, expected_spelling, "{output}");
        }
    }
}
