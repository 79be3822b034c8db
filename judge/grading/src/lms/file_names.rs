//! Shared steps for an LMS that encodes the owner of each file in a generated name.

use super::LmsKind;
use crate::identity::{Attempt, SubmittedFile};
use judge_runner::archive::ArchiveEntry;
use regex_lite::Captures;
use std::collections::{BTreeMap, BTreeSet};

/// The fields of a file name or directory name that an LMS generated.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ParsedName {
    pub name: String,
    pub id: String,
    pub is_late: bool,
    /// Higher for a later upload. 0 if the name does not state an order.
    pub sequence_number: u64,
    /// The student's own name for the file. Empty for a generated directory or metadata file.
    pub file_name: String,
}

/// An entry of a download whose path contains a generated name.
pub struct ParsedEntry<'a> {
    pub entry: &'a ArchiveEntry,
    /// The index of the generated name among the path components.
    pub depth: usize,
    /// The directories above the generated name, without those common to all parsed entries.
    pub section: String,
    pub parsed: ParsedName,
}

/// Returns each of `entries` that has a path component which `parse_name` accepts.
pub fn parse_entries(
    entries: &[ArchiveEntry],
    parse_name: impl Fn(&str) -> Option<ParsedName>,
) -> Vec<ParsedEntry<'_>> {
    let matches = Vec::from_iter(entries.iter().filter_map(|entry| {
        let mut parts = entry.parts.iter().enumerate();
        parts.find_map(|(depth, part)| Some((entry, depth, parse_name(part)?)))
    }));
    let parents = matches
        .iter()
        .map(|(entry, depth, _)| &entry.parts[..*depth]);
    let common_depth = parents
        .reduce(|a, b| &a[..a.iter().zip(b).take_while(|(a, b)| a == b).count()])
        .map_or(0, <[String]>::len);
    matches
        .into_iter()
        .map(|(entry, depth, parsed)| ParsedEntry {
            entry,
            depth,
            section: entry.parts[common_depth..depth].join("/"),
            parsed,
        })
        .collect()
}

/// Returns whether `parsed_entries` probably match a loose naming scheme by chance: either most of
/// the other `entries` do not match, or as many directories have no match as have one.
pub fn are_chance_matches(parsed_entries: &[ParsedEntry<'_>], entries: &[ArchiveEntry]) -> bool {
    let matches: BTreeSet<&[String]> = parsed_entries
        .iter()
        .map(|parsed| &parsed.entry.parts[..=parsed.depth])
        .collect();
    let parents: BTreeSet<_> = matches.iter().map(|path| &path[..path.len() - 1]).collect();
    let ancestors: BTreeSet<_> = parents
        .iter()
        .flat_map(|path| (0..=path.len()).map(|length| &path[..length]))
        .collect();
    // The outermost paths that contain no match, and whether each is a non-empty directory.
    let mut others = BTreeMap::new();
    for ArchiveEntry { parts, .. } in entries {
        let mut paths = (1..=parts.len()).map(|length| &parts[..length]);
        let outermost = paths.find(|path| !ancestors.contains(path));
        if let Some(path) = outermost.filter(|path| !matches.contains(path)) {
            others.insert(path, path.len() < parts.len());
        }
    }
    let directories_elsewhere = others.iter().filter(|(path, is_directory)| {
        **is_directory && !parents.contains(&path[..path.len() - 1])
    });
    others.len() > matches.len() || directories_elsewhere.count() >= parents.len()
}

/// Groups `parsed_entries` by `get_key`. Each group is non-empty and in the order of upload.
pub fn group_entries<'a, K: Ord>(
    parsed_entries: Vec<ParsedEntry<'a>>,
    get_key: impl Fn(&ParsedEntry<'a>) -> K,
) -> Vec<Vec<ParsedEntry<'a>>> {
    let mut groups: BTreeMap<K, Vec<_>> = BTreeMap::new();
    for entry in parsed_entries {
        groups.entry(get_key(&entry)).or_default().push(entry);
    }
    for group in groups.values_mut() {
        group.sort_by_key(|entry| entry.parsed.sequence_number);
    }
    groups.into_values().collect()
}

/// Builds an attempt from one `group` of [`group_entries`], with the identity of its last entry.
pub fn build_attempt(lms: LmsKind, group: &[ParsedEntry<'_>]) -> Attempt {
    let last = &group[group.len() - 1];
    Attempt {
        lms,
        name: last.parsed.name.clone(),
        id: last.parsed.id.clone(),
        section: last.section.clone(),
        sequence_number: last.parsed.sequence_number,
        files: group
            .iter()
            .filter_map(ParsedEntry::to_submitted_file)
            .collect(),
        ..Attempt::default()
    }
}

impl ParsedEntry<'_> {
    /// Returns the entry under the path that the student gave it, or `None` for the generated
    /// directory itself.
    fn to_submitted_file(&self) -> Option<SubmittedFile> {
        let mut parts = self.entry.parts[self.depth..].to_vec();
        match &*self.parsed.file_name {
            "" if parts.len() > 1 || self.entry.is_directory() => _ = parts.remove(0),
            // A path must not lead out of the directory that it is unpacked into.
            "" | "." | ".." => {}
            file_name => parts[0] = file_name.to_owned(),
        }
        (!parts.is_empty()).then(|| SubmittedFile {
            is_late: self.parsed.is_late,
            ..SubmittedFile::new(self.entry, parts)
        })
    }
}

/// Returns the text of the capture `group`, or an empty string if it did not participate.
pub fn get_capture(captures: &Captures<'_>, group: &str) -> String {
    captures
        .name(group)
        .map_or("", |text| text.as_str())
        .to_owned()
}

/// Returns the length of the prefix in `names`, each of which is `<prefix><separator><user name>`.
///
/// Both parts can contain `separator`. Of the common prefixes that end in it, this selects the one
/// after which `is_user` accepts the most remainders, and the longest if several tie.
pub fn find_prefix_length(
    names: &[&str],
    separator: char,
    is_user: impl Fn(&str) -> bool,
) -> usize {
    let first = names.first().copied().unwrap_or_default();
    first
        .match_indices(separator)
        .map(|(index, _)| index + separator.len_utf8())
        .take_while(|&length| {
            names
                .iter()
                .all(|name| name.len() > length && name.starts_with(&first[..length]))
        })
        .max_by_key(|&length| names.iter().filter(|name| is_user(&name[length..])).count())
        .unwrap_or(0)
}
