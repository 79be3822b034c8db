//! Evidence for interpreting a roster: the people in the download, and the form of most entries.

use crate::identity::{
    Attempt, are_names_compatible, is_long_id, list_name_rotations, normalize_id, split_words,
};
use crate::lms::RosterEntry;
use std::collections::{HashMap, HashSet};

/// The ids and names of the attempts, indexed for lookup.
pub struct DownloadEvidence<'a> {
    attempts_by_id: HashMap<String, &'a Attempt>,
    /// The names that can be user names, normalized like ids.
    user_names: HashSet<String>,
    names: HashSet<String>,
}

impl<'a> DownloadEvidence<'a> {
    pub fn new(attempts: impl Iterator<Item = &'a Attempt>) -> DownloadEvidence<'a> {
        let attempts = Vec::from_iter(attempts);
        let (with_id, without_id): (Vec<_>, Vec<_>) = attempts
            .iter()
            .copied()
            .partition(|attempt| !attempt.id.is_empty());
        DownloadEvidence {
            attempts_by_id: with_id
                .into_iter()
                .map(|attempt| (normalize_id(&attempt.id), attempt))
                .collect(),
            user_names: without_id
                .into_iter()
                .map(|attempt| normalize_id(&attempt.name))
                .collect(),
            names: attempts
                .iter()
                .flat_map(|attempt| list_name_rotations(&attempt.name))
                .collect(),
        }
    }

    /// Returns whether `id`, which the roster has next to `name`, identifies an attempt. A short or
    /// LMS-internal number can be equal by chance, so the names must agree too. A short LMS-internal
    /// number never counts, because it can follow the order of the roster's row numbers.
    pub fn has_id(&self, id: &str, name: &str) -> bool {
        let key = normalize_id(id);
        let is_attempt_id = self.attempts_by_id.get(&key).is_some_and(|attempt| {
            let has_compatible_name =
                attempt.name == attempt.id || are_names_compatible(&attempt.name, name);
            match attempt.lms.get_lms().has_internal_ids() {
                true => is_long_id(id) && has_compatible_name,
                false => is_long_id(id) || has_compatible_name,
            }
        });
        !id.is_empty() && (is_attempt_id || self.user_names.contains(&key))
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.names.contains(&split_words(name).concat())
    }
}

/// The form that most entries of a roster have, which distinguishes them from titles and footers.
pub struct EntryShape {
    /// The number of ids of each length.
    id_length_counts: HashMap<usize, usize>,
    ids_have_digits: bool,
    has_names: bool,
}

impl EntryShape {
    pub fn new<'a>(entries: impl Iterator<Item = &'a RosterEntry> + Clone) -> EntryShape {
        let entries = entries.filter(|entry| !entry.id.is_empty());
        let mut id_length_counts = HashMap::new();
        for entry in entries.clone() {
            *id_length_counts
                .entry(entry.id.chars().count())
                .or_default() += 1;
        }
        let digit_count = entries
            .clone()
            .filter(|entry| entry.id.contains(char::is_numeric))
            .count();
        let name_count = entries
            .clone()
            .filter(|entry| !entry.name.is_empty())
            .count();
        let count = entries.count();
        EntryShape {
            id_length_counts,
            ids_have_digits: digit_count * 3 >= count && digit_count > 0,
            has_names: name_count * 2 >= count,
        }
    }

    /// Returns whether `entry` has the form of a student.
    pub fn is_typical(&self, RosterEntry { id, name, .. }: &RosterEntry) -> bool {
        let has_digit = id.contains(char::is_numeric);
        let has_common_length = self
            .id_length_counts
            .get(&id.chars().count())
            .is_some_and(|&count| count > 1);
        let is_label = id.contains([':', '：'])
            || (id.contains(' ') && !(has_common_length && is_long_id(id)));
        // A label such as `Total` or `合计` is capitalized or not ASCII, unlike a user name.
        let is_user_name = id.is_ascii()
            && !id.starts_with(char::is_uppercase)
            && id.contains(char::is_alphabetic);
        let is_valid_id =
            !id.is_empty() && !is_label && (has_digit || is_user_name || !self.ids_have_digits);
        let is_valid_name =
            !name.starts_with(char::is_numeric) && name.contains(char::is_alphabetic);
        let needs_no_name = !self.has_names || (has_digit && (has_common_length || is_long_id(id)));
        is_valid_id && (is_valid_name || needs_no_name)
    }
}
