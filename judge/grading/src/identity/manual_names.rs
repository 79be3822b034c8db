//! Extracts an id, a name and a section from a file name that a person typed.

use super::names::{KnownPeople, is_long_id};
use judge_core::files::strip_copy_number;
use regex_lite::{Match, Regex};
use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::LazyLock;

const SEPARATORS: [char; 9] = ['-', '_', ' ', '+', '.', ',', '－', '—', '\u{3000}'];

/// The fields of a file name or a directory name that identify its owner. Absent parts are empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NameLabel {
    pub id: String,
    pub name: String,
    pub section: String,
    /// Other numbers in the name that are as likely to be the id as `id`.
    pub other_ids: Vec<String>,
}

/// Parses names with the evidence that the rosters and the rest of the download provide.
pub struct LabelParser<'a> {
    pub known: &'a KnownPeople,
    /// Numbers that look like ids but belong to several students, such as a course number.
    pub shared_numbers: HashSet<String>,
}

struct LabelPatterns {
    long_id: Regex,
    short_id: Regex,
    date: Regex,
    section: Regex,
    meeting_time: Regex,
    assignment_word: Regex,
}

static PATTERNS: LazyLock<LabelPatterns> = LazyLock::new(|| LabelPatterns {
    long_id: compile_pattern(
        r"(?:^|[^A-Za-z\d])([A-Za-z]{1,3}\d{5,}[A-Z]?\b|[A-Za-z]{1,3}\d{5,})|(\d{5,}[A-Z]\b|\d{5,})",
    ),
    short_id: compile_pattern(r"^([A-Za-z]{0,3}\d{3,}|\d+)(?:[-_ +]*([^-_ +\d].*))?$"),
    date: compile_pattern(r"^20\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])(?:\d{4}|\d{6})?$"),
    section: compile_pattern(
        r"(?i)^(?:.*班|(?:section|sec|class|tutorial|recitation|period)(?:[-_ ]*\d+[a-z]?|[-_ ]+[a-z]\d*))$",
    ),
    meeting_time: compile_pattern(
        r"(?i)^(?:(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|morning|afternoon|evening|(?:周|星期)[一二三四五六日]|上午|下午|晚上)[-_ ]*)+(?:[\d:.-]+ ?(?:am|pm|节)?)?$",
    ),
    assignment_word: compile_pattern(
        r"(?i)^(?:(?:hw|homework|lab|assignment|project)\d*|v\d+|old|new|final|copy|fixed|report|submissions?|8?puzzle|副本|.*(?:实验|作业|报告|八数码).*)$",
    ),
});

/// Compiles the constant `pattern`. Its `.` also matches a line break, which a name can contain.
pub fn compile_pattern(pattern: &str) -> Regex {
    Regex::new(&format!("(?s){pattern}")).expect("constant patterns are valid")
}

/// Returns whether `name` names a class section, such as `Section A` or `1班`.
pub fn is_section_name(name: &str) -> bool {
    PATTERNS.section.is_match(name)
}

/// Returns whether `directory_name` is a time such as `Monday 10am`. This applies only to whole
/// directory names, because the same word in a file name can be a surname.
pub fn is_meeting_time(directory_name: &str) -> bool {
    PATTERNS.meeting_time.is_match(directory_name)
}

/// Returns whether `id` has the form `YYYYMMDD`, optionally with a time. Many real ids do too.
pub fn is_date_like(id: &str) -> bool {
    PATTERNS.date.is_match(id)
}

/// Returns the length and the first two bytes of `id`, which the ids of one school share.
pub fn get_id_shape(id: &str) -> (usize, Option<&str>) {
    (id.len(), id.get(..2))
}

/// Returns `name` without its file extension and without `.tar`.
pub fn get_stem(name: &str, is_directory: bool) -> &str {
    let stem = match name.rsplit_once('.') {
        Some((stem, _)) if !is_directory && !stem.is_empty() => stem,
        _ => name,
    };
    stem.strip_suffix(".tar").unwrap_or(stem).trim()
}

/// Removes words such as `hw3` and `final`, and a copy number, from both ends of `text`.
pub fn strip_assignment_words(text: &str) -> &str {
    let pattern = &PATTERNS.assignment_word;
    let mut text = text.trim_matches(SEPARATORS);
    loop {
        // A space does not separate these words, because `New` in `Bob New` is a surname.
        let without_last = text
            .rsplit_once(['-', '_'])
            .filter(|(_, last)| pattern.is_match(last.trim()))
            .map(|(rest, _)| rest);
        let without_first = text
            .split_once(['-', '_'])
            .filter(|(first, _)| pattern.is_match(first))
            .map(|(_, rest)| rest);
        match strip_copy_number(text).or(without_last).or(without_first) {
            Some(rest) => text = rest.trim_matches(SEPARATORS),
            None if pattern.is_match(text) => return "",
            None => return text,
        }
    }
}

/// Returns the numbers in `stem` that can be student ids. A class or cohort number cannot.
pub fn find_long_ids(stem: &str) -> Vec<Match<'_>> {
    PATTERNS
        .long_id
        .captures_iter(stem)
        .filter_map(|captures| captures.get(1).or(captures.get(2)))
        .filter(|id| !stem[id.end()..].starts_with(['班', '级']))
        .collect()
}

/// Returns whether `number` directly follows a letter in `stem`, as in the user name `carl20031`.
pub fn is_user_name_suffix(stem: &str, number: &str) -> bool {
    stem.split_once(number)
        .is_some_and(|(before, _)| before.ends_with(|last: char| last.is_ascii_alphabetic()))
}

impl<'a> LabelParser<'a> {
    pub fn new(known: &'a KnownPeople) -> LabelParser<'a> {
        LabelParser {
            known,
            shared_numbers: HashSet::new(),
        }
    }

    /// Parses a `stem` such as `2024001-张三`, `学院-1班-2024003-王五` or `alice`.
    pub fn parse(&self, stem: &str) -> NameLabel {
        let mut shared = find_long_ids(stem);
        shared.retain(|number| self.shared_numbers.contains(number.as_str()));
        if shared.is_empty() {
            return self.parse_unshared(stem);
        }
        let mut rest = stem.to_owned();
        for number in shared.iter().rev() {
            if !is_user_name_suffix(stem, number.as_str()) {
                rest.replace_range(number.range(), "");
            }
        }
        self.parse_unshared(strip_assignment_words(&rest))
    }

    /// Parses a `stem` in which shared numbers remain only as parts of user names.
    fn parse_unshared(&self, stem: &str) -> NameLabel {
        let mut ids = find_long_ids(stem);
        ids.retain(|id| !self.shared_numbers.contains(id.as_str()));
        ids.sort_by_key(|id| self.rank_id(id.as_str()));
        let Some(id) = ids.first().copied().or_else(|| find_short_id(stem)) else {
            return NameLabel {
                name: stem.to_owned(),
                ..NameLabel::default()
            };
        };
        let other_numbers = Vec::from_iter(ids.iter().skip(1).map(Match::as_str));
        let section = stem.split(SEPARATORS).find(|word| is_section_name(word));
        let other_ids = other_numbers.iter().filter(|other| {
            **other != id.as_str() && self.rank_id(other) == self.rank_id(id.as_str())
        });
        NameLabel {
            id: id.as_str().to_owned(),
            name: extract_name(stem, id, section, &other_numbers),
            section: section.unwrap_or_default().to_owned(),
            other_ids: other_ids.map(|other| other.to_string()).collect(),
        }
    }

    /// Returns a key that is smallest for the number most likely to be the student's id.
    fn rank_id(&self, id: &str) -> (bool, bool, Reverse<usize>) {
        (!self.known.has_id(id), is_date_like(id), Reverse(id.len()))
    }
}

/// Returns the short number with which `stem` starts, unless `stem` names a Chinese class.
fn find_short_id(stem: &str) -> Option<Match<'_>> {
    PATTERNS
        .short_id
        .captures(stem)?
        .get(1)
        .filter(|_| !stem.contains('班'))
}

/// Returns the person's name in `stem`: the text after `id` if it has letters, else the text
/// before it. `section` and `other_numbers` are not part of the name.
fn extract_name(
    stem: &str,
    id: Match<'_>,
    section: Option<&str>,
    other_numbers: &[&str],
) -> String {
    let (before, after) = (&stem[..id.start()], &stem[id.end()..]);
    // The text before the section names the school or the department.
    let before = section
        .and_then(|section| before.rsplit_once(section))
        .map_or(before, |(_, rest)| rest);
    for text in [after, before] {
        let removed_words = other_numbers.iter().chain(&section);
        let text = removed_words.fold(text.to_owned(), |text, word| text.replace(word, ""));
        let name = strip_assignment_words(&text);
        if name.contains(char::is_alphabetic) {
            return name.to_owned();
        }
    }
    // A short id need not be unique, so any text after it is kept to distinguish students.
    match is_long_id(id.as_str()) {
        true => String::new(),
        false => after.trim_matches(SEPARATORS).to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parses_id_at_any_position() {
        for (stem, expected) in [
            ("2024001-张三", "2024001|张三||"),
            ("张三2024001", "2024001|张三||"),
            ("2024001Ada", "2024001|Ada||"),
            ("学院-专业-1班-2024003-王五", "2024003|王五|1班|"),
            ("学院-202401班-王五-2024003-实验1", "2024003|王五|202401班|"),
            (
                "hw3_Ada Lovelace_s1815001_final (2)",
                "s1815001|Ada Lovelace||",
            ),
            ("A0123456X-Tan", "A0123456X|Tan||"),
            ("packed2024005", "2024005|packed||"),
            ("2024001-A(1)", "2024001|A||"),
            ("2024001-A-old", "2024001|A||"),
            ("2024001-Bob New", "2024001|Bob New||"),
            ("20240315-2024001-A", "2024001|A||"),
            ("2024001-2024002-pair", "2024001|pair||2024002"),
            ("2024001", "2024001|||"),
            ("07-Bo", "07|Bo||"),
            ("1班-张三", "|1班-张三||"),
            ("alice", "|alice||"),
        ] {
            let label = LabelParser::new(&KnownPeople::default()).parse(stem);
            let actual = [
                label.id,
                label.name,
                label.section,
                label.other_ids.join(" "),
            ];
            assert_eq!(actual.join("|"), expected, "{stem}");
        }
    }
}
