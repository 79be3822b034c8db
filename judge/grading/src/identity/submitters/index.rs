//! Looks up the submitters that an attempt can belong to.

use super::Submitter;
use crate::digest::Digest;
use crate::identity::{Attempt, normalize_id, split_words};
use std::collections::{BTreeSet, HashMap};

/// A name that more submitters than this share, such as `main`, identifies none of them.
const MAX_NAMESAKES: usize = 50;

/// Finds the submitters that share an id, a name, an origin or contents with an attempt, so that
/// linking takes linear time.
pub struct SubmitterIndex(HashMap<String, Vec<usize>>);

impl SubmitterIndex {
    pub fn new(submitters: &[Submitter]) -> SubmitterIndex {
        let mut indices_by_key: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, submitter) in submitters.iter().enumerate() {
            let latest = submitter.get_latest_attempt();
            for key in list_keys(&submitter.id, &submitter.section, &submitter.name, latest) {
                indices_by_key.entry(key).or_default().push(index);
            }
        }
        indices_by_key
            .retain(|key, indices| key.starts_with("id ") || indices.len() <= MAX_NAMESAKES);
        SubmitterIndex(indices_by_key)
    }

    pub fn find_candidates(&self, new: &Attempt) -> BTreeSet<usize> {
        let keys = list_keys(&new.id, &new.section, &new.name, new);
        keys.iter()
            .filter_map(|key| self.0.get(key))
            .flatten()
            .copied()
            .collect()
    }
}

fn list_keys(id: &str, section: &str, name: &str, attempt: &Attempt) -> [String; 4] {
    let mut letters = Vec::from_iter(split_words(name).concat().chars());
    letters.sort_unstable();
    [
        match id {
            "" => format!("id {section}/{name}"),
            _ => format!("id {}", normalize_id(id)),
        },
        format!("letters {}", String::from_iter(letters)),
        format!("origin {}", attempt.get_first_origin().unwrap_or(name)),
        format!("contents {}", Digest::from_contents(attempt.entries())),
    ]
}
