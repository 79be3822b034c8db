//! Finds the entry of a student in a roster, a gradebook export or a worksheet.

use super::names::{
    are_names_compatible, contains_name, is_long_id, list_name_rotations, normalize_id, split_words,
};
use super::{MatchedStudent, Student};
use crate::RosterKind;
use crate::lms::RosterEntry;
use std::collections::{BTreeSet, HashMap, HashSet};

/// The entries of one roster, indexed by everything that can identify them.
pub struct RosterIndex<'a> {
    kind: RosterKind,
    entries: Vec<&'a RosterEntry>,
    by_own_id: HashMap<String, usize>,
    /// By the ids that the school assigns. An id that several entries have identifies none.
    by_school_id: HashMap<String, BTreeSet<usize>>,
    by_name: HashMap<String, BTreeSet<usize>>,
    /// The sections, as either side spells them, that occur both in the roster and in the downloads.
    common_sections: HashSet<String>,
}

/// The position of a student's entry and the evidence for it, strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RosterMatch {
    ById(usize),
    ByName(usize),
    /// The name matches, but the id that the student typed is not in the roster.
    MistypedId(usize),
    /// The id is this entry's, but the name is another entry's.
    Conflicting(usize),
    None,
}

/// Returns whether `a` and `b` name the same section, as `Section A` and `A` do.
fn is_same_section(a: &str, b: &str) -> bool {
    contains_name(a, b) || contains_name(b, a)
}

impl<'a> RosterIndex<'a> {
    /// Indexes `entries`, the roster `kind`, for looking up `students`.
    pub fn new(
        kind: RosterKind,
        entries: impl IntoIterator<Item = &'a RosterEntry>,
        students: &[MatchedStudent],
    ) -> RosterIndex<'a> {
        let mut index = RosterIndex {
            kind,
            entries: entries.into_iter().collect(),
            by_own_id: HashMap::new(),
            by_school_id: HashMap::new(),
            by_name: HashMap::new(),
            common_sections: HashSet::new(),
        };
        for (position, entry) in index.entries.iter().enumerate() {
            index.by_own_id.insert(normalize_id(&entry.id), position);
            for id in entry
                .other_ids
                .iter()
                .chain((kind == RosterKind::Roster).then_some(&entry.id))
            {
                index
                    .by_school_id
                    .entry(normalize_id(id))
                    .or_default()
                    .insert(position);
            }
            for name in list_name_rotations(&entry.name) {
                index.by_name.entry(name).or_default().insert(position);
            }
        }
        let listed_sections: HashSet<_> =
            index.entries.iter().map(|entry| &entry.section).collect();
        for section in
            HashSet::<&String>::from_iter(students.iter().map(|matched| &matched.student.section))
        {
            for listed in listed_sections
                .iter()
                .filter(|listed| is_same_section(section, listed))
            {
                index
                    .common_sections
                    .extend([section.clone(), listed.to_string()]);
            }
        }
        index
    }

    /// Returns the position of the entry whose `id` field is `id`.
    pub fn find_by_own_id(&self, id: &str) -> Option<usize> {
        self.by_own_id
            .get(&normalize_id(id))
            .copied()
            .filter(|_| !id.is_empty())
    }

    fn find_by_school_id(&self, id: &str) -> Option<usize> {
        let positions = self.by_school_id.get(&normalize_id(id))?;
        positions
            .first()
            .copied()
            .filter(|_| positions.len() == 1 && !id.is_empty())
    }

    /// Returns the only entry with the student's name, or else with its first word, as in
    /// `张三-astar`. The section selects among namesakes, and excludes a namesake in another section.
    fn find_by_name(&self, Student { name, section, .. }: &Student) -> Option<usize> {
        let words = split_words(name);
        let namesakes = self
            .by_name
            .get(&words.concat())
            .or_else(|| self.by_name.get(words.first()?))?;
        let mut matches = namesakes.iter().filter(|&&position| {
            let listed = &self.entries[position].section;
            // Directories can be named in terms that the roster does not use, such as weekdays.
            let are_comparable = !section.is_empty()
                && !listed.is_empty()
                && (self.common_sections.contains(section)
                    || self.common_sections.contains(listed));
            is_same_section(section, listed) || (namesakes.len() == 1 && !are_comparable)
        });
        matches.next().copied().filter(|_| matches.next().is_none())
    }

    pub fn find_student(&self, matched: &MatchedStudent) -> RosterMatch {
        let Student { id, name, .. } = &matched.student;
        if matched.lms.is_some() && matched.lms == self.kind.get_lms_kind() {
            return self
                .find_by_own_id(id)
                .map_or(RosterMatch::None, RosterMatch::ById);
        }
        let name = if name == id { "" } else { name };
        let has_internal_id = matched
            .lms
            .is_some_and(|kind| kind.get_lms().has_internal_ids());
        // A short number in a typed name can be a seat number.
        let is_school_id = !has_internal_id && (is_long_id(id) || !matched.has_manual_name());
        let aliases = matched
            .aliases
            .iter()
            .filter(|alias| *alias != id)
            .map(String::as_str);
        let mut school_ids = is_school_id
            .then_some(&**id)
            .into_iter()
            .chain(aliases)
            .chain([name]);
        let by_id = school_ids
            .find_map(|id| self.find_by_school_id(id))
            .or_else(|| {
                self.find_by_own_id(id)
                    .filter(|&position| are_names_compatible(name, &self.entries[position].name))
            });
        match (by_id, self.find_by_name(&matched.student)) {
            (Some(a), Some(b)) if a != b && !are_names_compatible(name, &self.entries[a].name) => {
                RosterMatch::Conflicting(a)
            }
            (Some(position), _) => RosterMatch::ById(position),
            (None, Some(position))
                if is_school_id && is_long_id(id) && self.kind == RosterKind::Roster =>
            {
                RosterMatch::MistypedId(position)
            }
            (None, Some(position)) => RosterMatch::ByName(position),
            (None, None) => RosterMatch::None,
        }
    }
}
