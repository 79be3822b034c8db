//! Compares names and ids regardless of case, word order and Unicode normalization.

use std::collections::HashSet;
use unicode_normalization::UnicodeNormalization;

/// A number with at least this many digits can be a student id. A shorter one can also be a seat
/// number or a file number.
const MIN_LONG_ID_DIGITS: usize = 5;
/// The number of rotations generated for one name, which bounds the work on long names.
const MAX_NAME_ROTATIONS: usize = 8;
/// Words for "team" in the languages of common LMS installations.
const TEAM_WORDS: [&str; 8] = [
    "team", "group", "gruppe", "groupe", "grupo", "équipe", "equipo", "groep",
];

/// The ids and names that occur in the rosters and in earlier downloads.
#[derive(Clone, Default)]
pub struct KnownPeople {
    ids: HashSet<String>,
    names: HashSet<String>,
}

impl KnownPeople {
    pub fn add(&mut self, id: &str, name: &str) {
        self.ids.insert(normalize_id(id));
        self.names.extend(list_name_rotations(name));
    }

    pub fn has_id(&self, id: &str) -> bool {
        !id.is_empty() && self.ids.contains(&normalize_id(id))
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.names.contains(&split_words(name).concat())
    }
}

/// Returns whether `id` has enough digits to identify a student without a name.
pub fn is_long_id(id: &str) -> bool {
    id.bytes().filter(u8::is_ascii_digit).count() >= MIN_LONG_ID_DIGITS
}

/// Returns `id` in lower case and without leading zeros, which spreadsheets drop.
pub fn normalize_id(id: &str) -> String {
    let id: String = id.trim().trim_start_matches('0').nfkc().collect();
    id.to_lowercase()
}

/// Returns the lower-case alphanumeric words of `name`. They are NFKC-normalized, because macOS
/// stores `é` in a file name as two characters.
pub fn split_words(name: &str) -> Vec<String> {
    let name: String = name.nfkc().collect();
    name.split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// Returns the words of `name` concatenated in each cyclic order, because a download can spell
/// Ada Lovelace as `lovelaceada`.
pub fn list_name_rotations(name: &str) -> Vec<String> {
    let words = split_words(name);
    (0..words.len().min(MAX_NAME_ROTATIONS))
        .map(|first| words[first..].concat() + &words[..first].concat())
        .collect()
}

/// Returns whether `a` is a rotation of `b`, or `b` one of `a`.
pub fn is_same_name(a: &str, b: &str) -> bool {
    list_name_rotations(a).contains(&split_words(b).concat())
        || list_name_rotations(b).contains(&split_words(a).concat())
}

/// Returns whether `text` contains every word of `name`, as `Ada Lovelace final` does.
pub fn contains_name(text: &str, name: &str) -> bool {
    let (text_words, name_words) = (split_words(text), split_words(name));
    is_same_name(text, name)
        || (!name_words.is_empty() && name_words.iter().all(|word| text_words.contains(word)))
}

/// Returns whether `a` and `b` can name the same person. An empty name is compatible with any.
pub fn are_names_compatible(a: &str, b: &str) -> bool {
    // Chinese has no spaces, so a suffix such as `修改版` is attached directly to the name.
    a.is_empty()
        || b.is_empty()
        || a == b
        || contains_name(a, b)
        || contains_name(b, a)
        || (!b.is_ascii() && a.starts_with(b))
        || (!a.is_ascii() && b.starts_with(a))
}

/// Returns whether `name` contains a word for "team", optionally followed by a number.
pub fn is_team_name(name: &str) -> bool {
    split_words(name).iter().any(|word| {
        TEAM_WORDS.contains(&word.trim_end_matches(|character: char| character.is_ascii_digit()))
            || word.contains(['组', '队'])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn name_comparison_ignores_order_case_and_normalization() {
        for (a, b, is_same, is_compatible) in [
            ("Lovelace, Ada", "ada lovelace", true, true),
            ("lovelaceada", "Ada Lovelace", true, true),
            ("Zoe\u{301}", "Zoé", true, true),
            ("三 张", "张三", true, true),
            ("王明华", "王华明", false, false),
            ("Ada", "Ada old", false, true),
            ("张三", "张三修改版", false, true),
            ("Ann", "Anna", false, false),
            ("", "", false, true),
        ] {
            assert_eq!(
                (is_same_name(a, b), are_names_compatible(a, b)),
                (is_same, is_compatible),
                "{a} and {b}"
            );
        }
    }
}
