//! Finds the students that an id or a name in `decisions.yaml` or in a marks sheet refers to.

use crate::identity::{MatchedStudent, normalize_id};
use judge_core::text::escape_control_characters;
use std::collections::{BTreeSet, HashMap};

/// The largest edit distance at which a known id or name is suggested for an unknown one.
const MAX_SUGGESTION_DISTANCE: usize = 2;

pub struct StudentIndex<'a> {
    students: &'a [MatchedStudent],
    /// Student indices by id, by name, by slug and by alias, in order of precedence.
    tables: [HashMap<String, BTreeSet<usize>>; 4],
}

fn normalize_key(key: &str) -> String {
    normalize_id(&Vec::from_iter(key.split_whitespace()).join(" "))
}

impl<'a> StudentIndex<'a> {
    pub fn new(students: &'a [MatchedStudent]) -> StudentIndex<'a> {
        let mut tables: [HashMap<_, BTreeSet<_>>; 4] = Default::default();
        for (index, matched) in students.iter().enumerate() {
            let student = &matched.student;
            // The name of the feedback page is unique even if the slug equals someone else's name.
            let page_name = format!("{}.html", student.slug);
            let keys = [
                vec![&student.id, &page_name],
                vec![&student.name],
                vec![&student.slug],
                matched.aliases.iter().chain(&matched.team).collect(),
            ];
            for (table, keys) in tables.iter_mut().zip(keys) {
                for key in keys.into_iter().filter(|key| !key.is_empty()) {
                    table.entry(normalize_key(key)).or_default().insert(index);
                }
            }
        }
        StudentIndex { students, tables }
    }

    pub fn students(&self) -> &'a [MatchedStudent] {
        self.students
    }

    /// Returns a key that refers to the student at `index` and to no other.
    pub fn get_unique_key(&self, index: usize) -> String {
        let student = &self.students[index].student;
        let is_unique =
            |key: &&String| escape_control_characters(key) == **key && self.look_up(key) == [index];
        let key = [&student.id, &student.name, &student.slug]
            .into_iter()
            .find(is_unique);
        key.cloned()
            .unwrap_or_else(|| format!("{}.html", student.slug))
    }

    /// Returns the index of the student that `key` refers to, or those of a team's members.
    pub fn find(&self, key: &str) -> Result<Vec<usize>, String> {
        let indices = self.look_up(key);
        let is_in_team = |&index: &usize| {
            let team = self.students[index].team.as_deref();
            team.is_some_and(|team| normalize_key(team) == normalize_key(key))
        };
        match indices.len() {
            0 => Err(format!(
                "no student has the id or name `{key}`{}",
                self.suggest_key(key)
            )),
            2.. if !indices.iter().all(is_in_team) => {
                let keys = Vec::from_iter(
                    indices
                        .iter()
                        .take(10)
                        .map(|&index| self.get_unique_key(index)),
                );
                Err(format!(
                    "`{key}` matches several students; write one of {}",
                    keys.join(", ")
                ))
            }
            _ => Ok(indices),
        }
    }

    /// Returns the indices of all students that `key` matches.
    pub fn look_up(&self, key: &str) -> Vec<usize> {
        let key = normalize_key(key);
        let indices = self.tables.iter().find_map(|table| table.get(&key));
        indices.into_iter().flatten().copied().collect()
    }

    fn suggest_key(&self, key: &str) -> String {
        let key = normalize_key(key);
        let known_keys = self
            .students
            .iter()
            .flat_map(|matched| [&matched.student.id, &matched.student.name]);
        let distances = known_keys
            .filter(|known| !known.is_empty())
            .map(|known| (strsim::levenshtein(&normalize_key(known), &key), known));
        match distances.min() {
            Some((..=MAX_SUGGESTION_DISTANCE, nearest)) => format!("; did you mean `{nearest}`?"),
            _ => String::new(),
        }
    }
}
