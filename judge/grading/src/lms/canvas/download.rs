//! Canvas's file names: `<name>[_LATE]_<user id>_<attachment id>_<file>` for an assignment, and
//! `<name><user id>_question_<question id>_<attachment id>_<file>` for a quiz.

use crate::ReviewFlag;
use crate::identity::{Attempt, DownloadListing, KnownPeople, compile_pattern, is_team_name};
use crate::lms::LmsKind;
use crate::lms::file_names::{
    ParsedEntry, ParsedName, are_chance_matches, build_attempt, get_capture, group_entries,
    parse_entries,
};
use regex_lite::Regex;
use std::cell::LazyCell;
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

/// Above this number of files in one submission, original names are not restored, because the
/// search for references is quadratic.
const MAX_RESTORED_FILES: usize = 200;
/// The size of the largest file that is searched for references to other files.
const MAX_SEARCHED_MIB: u64 = 1;
/// The number of digits in the longest user id that a quiz file name is trusted to have.
const MAX_USER_ID_DIGITS: usize = 9;

static QUIZ_PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    compile_pattern(r"^(?<name>[-\w]*?)(?<id>\d+)_question_\d+_(?<attachment>\d+)_(?<file>.+)$")
});
/// The patterns of an anonymous assignment and of a regular one. A text or URL entry has no
/// attachment id.
static ASSIGNMENT_PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    let upload = r"_(?:(?<attachment>\d+)_(?<file>.+)|(?<page>(?:text|link)\.html))$";
    [
        r"^(?<late>LATE_)?(?<name>anon)_(?<id>[A-Za-z0-9]{5})",
        r"^(?<name>.*?)(?<late>_LATE|_late)?_(?<id>\d+)",
    ]
    .map(|owner| compile_pattern(&format!("{owner}{upload}")))
});

/// Parses `file_name` with the first of `patterns` that matches it.
fn parse_name(file_name: &str, patterns: &[Regex]) -> Option<ParsedName> {
    let mut patterns = patterns.iter().filter(|_| file_name.contains('_'));
    let captures = patterns.find_map(|pattern| pattern.captures(file_name))?;
    Some(ParsedName {
        name: get_capture(&captures, "name"),
        id: get_capture(&captures, "id"),
        is_late: captures.name("late").is_some(),
        sequence_number: get_capture(&captures, "attachment").parse().unwrap_or(0),
        file_name: get_capture(&captures, "file") + &get_capture(&captures, "page"),
    })
}

/// Parses the `file_name` of an answer to a quiz question. Its `id` is all digits before
/// `_question`, which can include the end of the student's name.
pub fn parse_quiz_name(file_name: &str) -> Option<ParsedName> {
    file_name
        .contains("_question_")
        .then(|| parse_name(file_name, std::slice::from_ref(&QUIZ_PATTERN)))?
}

/// Returns the attachment id and the student's file name in the `file_name` of an assignment
/// upload by the user `user_id`.
pub fn parse_attachment(file_name: &str, user_id: &str) -> Option<(u64, String)> {
    let first = parse_name(file_name, &*ASSIGNMENT_PATTERNS)
        .filter(|_| parse_quiz_name(file_name).is_none())?;
    let mut readings = [parse_alternative(&first), Some(first)]
        .into_iter()
        .flatten();
    let parsed = readings.find(|parsed| parsed.id == user_id && parsed.sequence_number > 0)?;
    Some((parsed.sequence_number, parsed.file_name))
}

/// Returns one attempt for each user in `listing`, if Canvas generated it.
pub fn split_download(listing: &DownloadListing<'_>) -> Option<Vec<Attempt>> {
    let quiz_entries = parse_entries(listing.entries, parse_quiz_name);
    let mut entries = parse_entries(listing.entries, |name| {
        parse_name(name, &*ASSIGNMENT_PATTERNS)
    });
    // Every quiz name also matches the assignment pattern, with the question as its user.
    let is_quiz = quiz_entries.len() * 2 > entries.len();
    if is_quiz {
        entries = quiz_entries;
    }
    if entries.is_empty()
        || are_chance_matches(&entries, listing.entries)
        || (!is_quiz && are_typed_names(&entries))
    {
        return None;
    }
    let alternative_ids = match is_quiz {
        true => resolve_quiz_user_ids(&mut entries, listing.known),
        false => resolve_user_ids(&mut entries, listing.known),
    };
    // One unambiguous file name confirms the user id for all files of that user.
    let mut alternative_by_id = HashMap::new();
    for (entry, alternative) in entries.iter().zip(alternative_ids) {
        let stored = alternative_by_id
            .entry(entry.parsed.id.clone())
            .or_insert(alternative.clone());
        *stored = stored.take().and(alternative);
    }
    let mut attempts = Vec::new();
    for mut group in group_entries(entries, |entry| entry.parsed.id.clone()) {
        restore_file_names(&mut group, listing);
        let mut attempt = build_attempt(LmsKind::Canvas, &group);
        if let Some(other) = alternative_by_id.remove(&attempt.id).flatten() {
            attempt.review_flags.push(ReviewFlag::CanvasId { other });
        }
        if group.iter().any(|entry| entry.parsed.name != attempt.name) {
            let files = group.iter().map(|entry| entry.entry.path()).collect();
            attempt.review_flags.push(ReviewFlag::SharedId { files });
        }
        attempts.push(attempt);
    }
    Some(attempts)
}

/// Returns whether `entries` only resemble Canvas's names, as `hw_1_2024001_Ada.c` and
/// `hw_1_2024002_Bo.c` do.
fn are_typed_names(entries: &[ParsedEntry<'_>]) -> bool {
    entries.len() > 1
        && entries.iter().all(|ParsedEntry { parsed, .. }| {
            parsed.name == entries[0].parsed.name
                && parsed.id.len() == 1
                && parse_alternative(parsed).is_none()
        })
}

/// Returns the reading of a name in which the first number belongs to the owner's name.
/// `team_2_5002_900002_a.py` is team 2's `a.py`, but `li_5002_900002_2024001_a.py` is Li's
/// `2024001_a.py`. Canvas joins numbers in the middle of a name to it, so there is no third reading.
fn parse_alternative(parsed: &ParsedName) -> Option<ParsedName> {
    if parsed.is_late || parsed.sequence_number == 0 {
        return None;
    }
    let (attachment_id, file_name) = match &*parsed.file_name {
        page @ ("text.html" | "link.html") => (0, page),
        file_name => {
            let (number, rest) = file_name
                .split_once('_')
                .filter(|(_, rest)| !rest.is_empty())?;
            (number.parse().ok()?, rest)
        }
    };
    Some(ParsedName {
        name: format!("{}_{}", parsed.name, parsed.id),
        id: parsed.sequence_number.to_string(),
        is_late: false,
        sequence_number: attachment_id,
        file_name: file_name.to_owned(),
    })
}

/// Replaces each name in `entries` with its more probable reading. Returns for each entry the user
/// id of the rejected reading, if no evidence decided between the two.
fn resolve_user_ids(entries: &mut [ParsedEntry<'_>], known: &KnownPeople) -> Vec<Option<String>> {
    let attachment_range = estimate_attachment_range(entries);
    let mut alternative_ids = Vec::new();
    for ParsedEntry { parsed, .. } in entries {
        let Some(mut alternative) = parse_alternative(parsed) else {
            alternative_ids.push(None);
            continue;
        };
        let has_short_id = parsed.id.len() <= 2;
        let is_in_range = attachment_range.as_ref().map(|range| {
            let is_first_in_range = range.contains(&parsed.sequence_number);
            match alternative.sequence_number {
                0 => (is_first_in_range && !has_short_id, !is_first_in_range),
                attachment_id => (is_first_in_range, range.contains(&attachment_id)),
            }
        });
        // Each pair holds whether it supports the first reading and the alternative.
        let evidence = [
            (known.has_id(&parsed.id), known.has_id(&alternative.id)),
            is_in_range.unwrap_or_default(),
            (!has_short_id, is_team_name(&parsed.name)),
        ];
        let decisive = evidence.into_iter().find(|(first, second)| first != second);
        if decisive.map_or(has_short_id, |(_, supports_alternative)| {
            supports_alternative
        }) {
            std::mem::swap(parsed, &mut alternative);
        }
        alternative_ids.push(decisive.is_none().then_some(alternative.id));
    }
    alternative_ids
}

/// Returns the plausible attachment ids, judging by the unambiguous names in `entries`. Canvas
/// numbers attachments across the whole installation, so those of one assignment are close together.
fn estimate_attachment_range(entries: &[ParsedEntry<'_>]) -> Option<RangeInclusive<u64>> {
    let ids = entries
        .iter()
        .filter(|entry| {
            entry.parsed.sequence_number > 0 && parse_alternative(&entry.parsed).is_none()
        })
        .map(|entry| entry.parsed.sequence_number);
    Some(ids.clone().min()? / 2..=ids.max()?.saturating_mul(2))
}

/// Moves the digits that end a student's name from the id to the name in each of `entries`, where
/// `known` shows the boundary. Returns for each entry another possible id, if its own is too long.
fn resolve_quiz_user_ids(
    entries: &mut [ParsedEntry<'_>],
    known: &KnownPeople,
) -> Vec<Option<String>> {
    let mut lengths = Vec::from_iter(entries.iter().map(|entry| entry.parsed.id.len()));
    lengths.sort();
    let usual_length = lengths[(lengths.len() - 1) / 2].min(MAX_USER_ID_DIGITS);
    let mut alternative_ids = Vec::new();
    for ParsedEntry { parsed, .. } in entries {
        let excess_length = parsed.id.len().saturating_sub(usual_length);
        // An unlisted user must not become a listed one whose id is a suffix of theirs.
        let boundary = (0..parsed.id.len()).find(|&start| {
            let (name, id) = parsed.id.split_at(start);
            known.has_id(id) && (start == 0 || known.has_name(&format!("{}{name}", parsed.name)))
        });
        let is_ambiguous = boundary.is_none() && excess_length > 0;
        alternative_ids.push(is_ambiguous.then(|| parsed.id[excess_length..].to_owned()));
        parsed.name.extend(parsed.id.drain(..boundary.unwrap_or(0)));
    }
    alternative_ids
}

/// Removes the suffixes that Canvas added to the names of one user's `entries`.
fn restore_file_names(entries: &mut [ParsedEntry<'_>], listing: &DownloadListing<'_>) {
    if entries.len() > MAX_RESTORED_FILES {
        return;
    }
    let texts = LazyCell::new(|| {
        Vec::from_iter(
            entries
                .iter()
                .filter_map(|entry| (listing.read_text)(entry.entry, MAX_SEARCHED_MIB)),
        )
    });
    let names = Vec::from_iter(entries.iter().map(|entry| &*entry.parsed.file_name));
    let original_names = restore_original_names(&names, |name| {
        let references = ['"', '\'', '>'].map(|delimiter| format!("{name}{delimiter}"));
        texts
            .iter()
            .any(|text| references.iter().any(|reference| text.contains(reference)))
    });
    for (entry, name) in entries.iter_mut().zip(original_names) {
        entry.parsed.file_name = name;
    }
}

/// Returns `name` without the `-1` or `-<UUID>` that Canvas adds to a name that was uploaded
/// before, and whether the suffix is a number above 7, the last one that Canvas uses.
fn strip_duplicate_suffix(name: &str) -> Option<(String, bool)> {
    static SUFFIX: LazyLock<Regex> = LazyLock::new(|| {
        compile_pattern(
            r"^(.+)-([1-9]\d?|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})((?:\.\w+)*)$",
        )
    });
    let captures = SUFFIX.captures(name)?;
    let is_above_range = captures[2].parse().is_ok_and(|number: u8| number > 7);
    Some((format!("{}{}", &captures[1], &captures[3]), is_above_range))
}

/// Returns the original name for each of one user's file `names`, given oldest first.
/// `is_referenced` returns whether the user's code refers to a name. Distinct names stay distinct.
fn restore_original_names(names: &[&str], is_referenced: impl Fn(&str) -> bool) -> Vec<String> {
    let stripped = Vec::from_iter(
        names
            .iter()
            .map(|name| strip_duplicate_suffix(name).filter(|_| !is_referenced(name))),
    );
    let mut restored = Vec::from_iter(names.iter().map(|name| name.to_string()));
    for (index, candidate) in stripped.iter().enumerate() {
        let Some((original, is_above_range)) = candidate else {
            continue;
        };
        let has_earlier = stripped[..index]
            .iter()
            .flatten()
            .any(|(other, _)| other == original);
        let has_later = stripped[index + 1..]
            .iter()
            .flatten()
            .any(|(other, _)| other == original);
        let is_available = !has_later && !names.contains(&original.as_str());
        if is_available && (!(*is_above_range || has_earlier) || is_referenced(original)) {
            restored[index] = original.clone();
        }
    }
    restored
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn duplicate_suffix_is_stripped_unless_referenced() {
        const UUID: &str = "board-0b9f6a52-3c1d-4e7a-9f10-123456789012.py";
        let table: [(&[&str], &str, &[&str]); 8] = [
            (&["Main-1.java", UUID], "", &["Main.java", "board.py"]),
            (&["part-1.c", "part-2.c"], "", &["part-1.c", "part-2.c"]),
            (
                &["puzzle-8.c", "puzzle-8.h"],
                "puzzle-8.h",
                &["puzzle-8.c", "puzzle-8.h"],
            ),
            (
                &["puzzle-8-1.c", "puzzle-8-2.h"],
                "puzzle-8.h",
                &["puzzle-8.c", "puzzle-8.h"],
            ),
            (&["a-1.c", "a-1.h"], "a-1.h", &["a.c", "a-1.h"]),
            (&["run.sh", "run-1.sh"], "", &["run.sh", "run-1.sh"]),
            (&["b-1.h", "b-2.h"], "b.h", &["b-1.h", "b.h"]),
            (&["work-3.tar.gz"], "", &["work.tar.gz"]),
        ];
        for (names, referenced_name, expected) in table {
            assert_eq!(
                restore_original_names(names, |name| name == referenced_name),
                expected
            );
        }
    }
}
