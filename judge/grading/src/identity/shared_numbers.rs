//! Finds numbers in a manually assembled download that look like student ids but occur in the
//! names of several students, such as a course number. Such a number is no evidence that two files
//! belong to one student.

use super::layout::is_document_name;
use super::manual_names::{
    LabelParser, find_long_ids, get_id_shape, get_stem, is_user_name_suffix,
};
use super::names::{KnownPeople, are_names_compatible};
use judge_runner::archive::{ArchiveEntry, is_archive};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// The number of different people from which a number counts as shared.
const MIN_PERSON_COUNT: usize = 3;

/// A file or directory whose name contains a long number.
struct NumberedName<'a> {
    parent: &'a [String],
    stem: &'a str,
    /// Whether it is a directory or an archive, which can contain a whole submission.
    is_container: bool,
}

/// Returns a parser that ignores the shared numbers in the paths of `entries`.
pub fn create_label_parser<'a>(
    entries: &[ArchiveEntry],
    known: &'a KnownPeople,
) -> LabelParser<'a> {
    let names = list_numbered_names(entries);
    let mut parser = LabelParser::new(known);
    parser.shared_numbers = find_numbers_beside_ids(&names, &parser);
    // Removing a course number can expose a second shared number: `cs18000-carl20031`.
    for _ in 0..2 {
        let numbers = find_numbers_beside_names(&names, &parser);
        if numbers.is_empty() {
            break;
        }
        parser.shared_numbers.extend(numbers);
    }
    parser
}

fn list_numbered_names(entries: &[ArchiveEntry]) -> Vec<NumberedName<'_>> {
    let mut is_directory_by_path = BTreeMap::new();
    for entry in entries {
        for length in 1..=entry.parts.len() {
            let is_directory = length < entry.parts.len() || entry.is_directory();
            is_directory_by_path.insert(&entry.parts[..length], is_directory);
        }
    }
    let names = is_directory_by_path
        .into_iter()
        .filter_map(|(path, is_directory)| {
            let (name, parent) = path.split_last()?;
            let stem = get_stem(name, is_directory);
            let is_relevant =
                (is_directory || !is_document_name(name)) && !find_long_ids(stem).is_empty();
            is_relevant.then(|| NumberedName {
                parent,
                stem,
                is_container: is_directory || is_archive(name),
            })
        });
    names.collect()
}

/// Returns the numbers that accompany the ids of most students, as in `CS10101-2024001-Ada`. One
/// student's id can accompany a few dates or sizes, but not half of all numbers in the download.
fn find_numbers_beside_ids(
    names: &[NumberedName<'_>],
    parser: &LabelParser<'_>,
) -> HashSet<String> {
    let mut all_numbers = HashSet::new();
    let mut companions: HashMap<&str, (HashSet<&str>, HashSet<String>)> = HashMap::new();
    for NumberedName { stem, .. } in names {
        let numbers = Vec::from_iter(find_long_ids(stem).iter().map(|number| number.as_str()));
        all_numbers.extend(numbers.iter().copied());
        if let [a, b] = numbers[..] {
            let person_name = parser.parse(stem).name;
            for (number, id) in [(a, b), (b, a)] {
                let (ids, person_names) = companions.entry(number).or_default();
                ids.insert(id);
                person_names.insert(person_name.clone());
            }
        }
    }
    companions.retain(|number, (ids, person_names)| {
        ids.len().min(person_names.len()) >= MIN_PERSON_COUNT
            && ids.len() * 2 >= all_numbers.len()
            && !parser.known.has_id(number)
    });
    companions.into_keys().map(str::to_owned).collect()
}

/// Returns the numbers that would be the id of several people in one directory, as in
/// `cs18000-ada`, `cs18000-bo` and `cs18000-cy`. Where the names could also be parts of one
/// student's program, the number is not returned, and the files are flagged for review instead.
fn find_numbers_beside_names(
    names: &[NumberedName<'_>],
    parser: &LabelParser<'_>,
) -> HashSet<String> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let mut ids_by_shape: HashMap<_, BTreeSet<_>> = HashMap::new();
    let labels = Vec::from_iter(names.iter().map(|name| parser.parse(name.stem)));
    for (name, label) in names.iter().zip(&labels) {
        ids_by_shape
            .entry(get_id_shape(&label.id))
            .or_default()
            .insert(&label.id);
        if !label.id.is_empty() && !label.name.is_empty() && !parser.known.has_id(&label.id) {
            groups
                .entry((name.parent, &label.id))
                .or_default()
                .push((name, &*label.name));
        }
    }
    groups.retain(|&(parent, id), group| {
        let people = select_incompatible_names(group.iter().map(|(_, person_name)| *person_name));
        if people.len() < 2 || is_inside_own_directory(parent, id, parser) {
            return false;
        }
        let known = parser.known;
        let are_known = people
            .iter()
            .all(|name| known.has_name(name) || known.has_id(name));
        let are_user_names = group
            .iter()
            .all(|(name, _)| is_user_name_suffix(name.stem, id));
        let are_submissions = people.len() >= MIN_PERSON_COUNT
            && (id.starts_with(char::is_alphabetic)
                || group.iter().all(|(name, _)| name.is_container));
        let resembles_other_ids = ids_by_shape[&get_id_shape(id)].len() > 1;
        are_known || (!resembles_other_ids && (are_user_names || are_submissions))
    });
    groups.into_keys().map(|(_, id)| id.clone()).collect()
}

/// Returns up to `MIN_PERSON_COUNT` of `names` of which no two can name the same person.
fn select_incompatible_names<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut selected: Vec<&str> = Vec::new();
    for name in names {
        if selected.len() < MIN_PERSON_COUNT
            && !selected
                .iter()
                .any(|other| are_names_compatible(name, other))
        {
            selected.push(name);
        }
    }
    selected
}

/// Returns whether a directory in the path `parent` is labelled with `id` and a person's name.
fn is_inside_own_directory(parent: &[String], id: &str, parser: &LabelParser<'_>) -> bool {
    let mut labels = parent.iter().map(|name| parser.parse(name));
    labels.any(|label| label.id == id && !label.name.is_empty())
}
