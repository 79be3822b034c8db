//! Links the attempts of successive imports to the person or team that submitted them.

mod index;
mod matching;

use super::attempt::{Attempt, SlugAllocator};
use crate::ReviewFlag;
use crate::digest::Digest;
use crate::imports::Import;
use crate::lms::LmsKind;
use matching::{get_real_name, match_submitters};
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

/// A person or team as the downloads identify them, before any roster is applied.
#[derive(Clone, Debug, Default)]
pub struct Submitter {
    pub slug: String,
    pub lms: LmsKind,
    pub name: String,
    pub id: String,
    pub section: String,
    pub review_flags: Vec<ReviewFlag>,
    /// Oldest first, and never empty.
    pub attempts: Vec<ImportedAttempt>,
    /// The digest of the files that each download path last held for this submitter.
    last_seen: HashMap<PathBuf, Digest>,
    superseded: Vec<Digest>,
}

/// An attempt, with the import in which it first appeared.
#[derive(Clone, Debug)]
pub struct ImportedAttempt {
    pub attempt: Attempt,
    pub import: Import,
    /// The position of `import` in the log's order.
    pub import_index: usize,
    /// Set in place of the files if only the attempt's result was stored.
    pub stored_result: Option<StoredResult>,
}

/// The result of an attempt whose files are not available.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredResult {
    /// The blob that holds the judged attempt.
    pub blob: Digest,
    pub is_late: bool,
}

/// An attempt from one import, with what is already known about its submitter.
#[derive(Default)]
pub struct AttributedAttempt {
    pub attempt: Attempt,
    /// The submitter's slug, or empty if none has been allocated.
    pub slug: String,
    /// Digests of earlier attempts that are not stored. Importing one of them adds it as older.
    pub superseded: Vec<Digest>,
    pub stored_result: Option<StoredResult>,
}

impl From<Attempt> for AttributedAttempt {
    fn from(attempt: Attempt) -> AttributedAttempt {
        AttributedAttempt {
            attempt,
            ..AttributedAttempt::default()
        }
    }
}

impl ImportedAttempt {
    /// Returns a digest that identifies the attempt by its contents, whatever its files are named.
    pub fn compute_content_digest(&self) -> Digest {
        match &self.stored_result {
            Some(result) => result.blob.clone(),
            None => Digest::from_contents(self.attempt.entries()),
        }
    }
}

/// Adds `incoming`, the attempts in `import`, to `submitters`. Other submitters are unchanged.
pub fn link_attempts(
    submitters: &mut Vec<Submitter>,
    import: &Import,
    import_index: usize,
    incoming: Vec<AttributedAttempt>,
) {
    let groups = group_by_owner(incoming);
    let latest = Vec::from_iter(groups.iter().filter_map(|group| group.last()));
    let links = match_submitters(submitters, import, &latest);
    let mut slugs = SlugAllocator::new(submitters.iter().map(|submitter| &*submitter.slug));
    let mut absorbed = HashSet::new();
    for (group, link) in groups.into_iter().zip(links) {
        let namesakes = Vec::from_iter(
            link.namesakes
                .iter()
                .map(|&index| submitters[index].slug.clone()),
        );
        let index = link.submitter.unwrap_or_else(|| {
            submitters.push(Submitter::default());
            submitters.len() - 1
        });
        let submitter = &mut submitters[index];
        let (preset_slug, old_id) = (group[0].slug.clone(), submitter.id.clone());
        for attributed in group {
            submitter.add_attempt(attributed, import, import_index);
        }
        if submitter.slug.is_empty() || (link.is_id_corrected && submitter.id != old_id) {
            submitter.slug = slugs.allocate(&preset_slug, &submitter.name, &submitter.id);
        }
        if !namesakes.is_empty() {
            submitter
                .review_flags
                .push(ReviewFlag::Namesake { others: namesakes });
        }
        absorbed.extend(link.absorbed);
    }
    let mut indices = 0..;
    submitters.retain(|_| {
        indices
            .next()
            .is_some_and(|index| !absorbed.contains(&index))
    });
}

/// Combines the attempts of two submitters that a roster shows to be one student. Files from the
/// same import form one attempt.
pub fn combine_attempts(attempts: &mut Vec<ImportedAttempt>, others: Vec<ImportedAttempt>) {
    for other in others {
        match attempts
            .iter_mut()
            .rfind(|own| own.import_index == other.import_index)
        {
            Some(own) => own.attempt.files.extend(other.attempt.files),
            None => attempts.push(other),
        }
    }
    attempts.sort_by_key(|imported| imported.import_index);
}

/// Groups the attempts that an LMS numbered for the same user, oldest first.
fn group_by_owner(incoming: Vec<AttributedAttempt>) -> Vec<Vec<AttributedAttempt>> {
    let mut groups: Vec<Vec<AttributedAttempt>> = Vec::new();
    let mut index_by_id = HashMap::new();
    for attributed in incoming {
        let attempt = &attributed.attempt;
        let index = match attempt.sequence_number > 0 && !attempt.id.is_empty() {
            true => *index_by_id
                .entry(attempt.id.clone())
                .or_insert(groups.len()),
            false => groups.len(),
        };
        groups.resize_with(groups.len().max(index + 1), Vec::new);
        groups[index].push(attributed);
    }
    for group in &mut groups {
        group.sort_by_key(|attributed| attributed.attempt.sequence_number);
    }
    groups
}

impl Submitter {
    fn get_latest_attempt(&self) -> &Attempt {
        &self.attempts[self.attempts.len() - 1].attempt
    }

    pub fn has_stored_files(&self) -> bool {
        self.attempts
            .iter()
            .any(|imported| imported.stored_result.is_none())
    }

    /// Returns true if every import that had this submitter came from `path`.
    pub fn is_only_from(&self, path: &std::path::Path) -> bool {
        self.last_seen.keys().all(|seen_path| seen_path == path)
    }

    /// Adds `attributed` in its position, unless it repeats an attempt that is already listed.
    fn add_attempt(&mut self, attributed: AttributedAttempt, import: &Import, import_index: usize) {
        let AttributedAttempt {
            attempt,
            superseded,
            stored_result,
            ..
        } = attributed;
        let digest = Digest::from_entries(attempt.entries());
        let was_in_same_path =
            self.last_seen.insert(import.path.clone(), digest.clone()) == Some(digest.clone());
        // Only an LMS's archive can show that a student resubmitted earlier files.
        let is_unchanged_copy =
            was_in_same_path && (import.is_directory || attempt.lms == LmsKind::Manual);
        let index = match self.find_repeated_attempt(&attempt, is_unchanged_copy) {
            Some(index) if stored_result.is_none() => {
                // The newer download has the current file names and lateness.
                self.attempts[index].attempt = attempt;
                index
            }
            _ => {
                let index = self.find_insertion_index(&attempt, &digest);
                let import = import.clone();
                self.attempts.insert(
                    index,
                    ImportedAttempt {
                        attempt,
                        import,
                        import_index,
                        stored_result,
                    },
                );
                index
            }
        };
        self.superseded.extend(superseded);
        if index == self.attempts.len() - 1 {
            self.update_identity();
        }
    }

    /// Returns the index of the attempt that `new` repeats.
    fn find_repeated_attempt(&self, new: &Attempt, is_unchanged_copy: bool) -> Option<usize> {
        let digest = Digest::from_entries(new.entries());
        let mut same_lms = self.attempts.iter().enumerate().rev().filter(|(_, old)| {
            old.stored_result.is_none()
                && (old.attempt.lms, old.attempt.sequence_number) == (new.lms, new.sequence_number)
        });
        if is_unchanged_copy || self.superseded.contains(&digest) {
            let same_files =
                same_lms.find(|(_, old)| Digest::from_entries(old.attempt.entries()) == digest);
            return same_files.map(|(index, _)| index);
        }
        let (index, latest) = same_lms.next()?;
        let is_repeat = match new.lms {
            // A typed name may have been corrected, and an LMS attempt may have come in between.
            LmsKind::Manual => {
                index == self.attempts.len() - 1
                    && latest.compute_content_digest() == Digest::from_contents(new.entries())
            }
            _ => Digest::from_entries(latest.attempt.entries()) == digest,
        };
        is_repeat.then_some(index)
    }

    /// Returns where `new` belongs: an LMS's own order comes before the order of imports.
    fn find_insertion_index(&self, new: &Attempt, digest: &Digest) -> usize {
        if self.superseded.contains(digest) {
            return 0;
        }
        let is_later = |old: &ImportedAttempt| {
            old.attempt.lms == new.lms
                && (1..old.attempt.sequence_number).contains(&new.sequence_number)
        };
        self.attempts
            .iter()
            .position(is_later)
            .unwrap_or(self.attempts.len())
    }

    /// Takes the name, id, section and flags from the latest attempt, where that is more reliable.
    fn update_identity(&mut self) {
        let latest = self.get_latest_attempt().clone();
        self.review_flags
            .retain(|flag| matches!(flag, ReviewFlag::Namesake { .. }));
        self.review_flags.extend(latest.review_flags);
        if !latest.section.is_empty() {
            self.section = latest.section;
        }
        // A file that came by email still belongs to the LMS's user.
        let is_less_specific = latest.lms == LmsKind::Manual
            && !self.name.is_empty()
            && (self.lms != LmsKind::Manual || (latest.id.is_empty() && !self.id.is_empty()));
        if is_less_specific {
            self.review_flags.retain(|flag| *flag != ReviewFlag::NoId);
            return;
        }
        if self.name.is_empty() || !get_real_name(&latest.name, &latest.id).is_empty() {
            self.name = latest.name;
        }
        (self.lms, self.id) = (latest.lms, latest.id);
    }
}

#[cfg(test)]
mod tests;
