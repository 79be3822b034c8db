//! Decides which existing submitter, if any, each attempt of a new import belongs to.

use super::index::SubmitterIndex;
use super::{AttributedAttempt, Submitter};
use crate::digest::Digest;
use crate::identity::attempt::Attempt;
use crate::identity::names::{are_names_compatible, is_long_id, is_same_name, normalize_id};
use crate::imports::Import;
use crate::lms::LmsKind;
use std::collections::HashSet;

/// How an incoming attempt relates to the existing submitters, which are given by index.
#[derive(Clone, Default)]
pub struct SubmitterMatch {
    pub submitter: Option<usize>,
    pub is_id_corrected: bool,
    /// Submitters who may be the same person. Only set if `submitter` is not.
    pub namesakes: Vec<usize>,
    /// Submitters with the same id and no stored files, which were one row for each of a student's files.
    pub absorbed: Vec<usize>,
}

/// Returns true if an incoming attempt is that of a submitter.
type MatchCriterion<'a> = &'a dyn Fn(&Submitter, &AttributedAttempt) -> bool;

/// Returns the match of each of `incoming`, the latest attempts in `import`, among `submitters`.
pub fn match_submitters(
    submitters: &[Submitter],
    import: &Import,
    incoming: &[&AttributedAttempt],
) -> Vec<SubmitterMatch> {
    let index = SubmitterIndex::new(submitters);
    let candidates = Vec::from_iter(
        incoming
            .iter()
            .map(|new| index.find_candidates(&new.attempt)),
    );
    let is_from_same_path = |old: &Submitter| old.last_seen.contains_key(&import.path);
    // The strongest evidence goes first, so that a namesake cannot displace someone who is present.
    let criteria: [MatchCriterion<'_>; 5] = [
        &|old, new| old.has_same_label(&new.attempt),
        &|old, new| old.has_same_origin(&new.attempt),
        &|old, new| old.has_same_id(&new.attempt),
        &|old, new| new.slug.is_empty() && old.has_same_name(&new.attempt),
        &|old, new| is_from_same_path(old) && old.is_renamed_to(&new.attempt),
    ];
    let mut links = vec![SubmitterMatch::default(); incoming.len()];
    let mut linked = HashSet::new();
    for (rank, is_match) in criteria.iter().enumerate() {
        for ((new, link), candidates) in incoming.iter().zip(&mut links).zip(&candidates) {
            let matches = candidates.iter().copied().filter(|&old| {
                link.submitter.is_none()
                    && !linked.contains(&old)
                    && is_match(&submitters[old], new)
            });
            if let [old] = Vec::from_iter(matches)[..] {
                (link.submitter, link.is_id_corrected) = (Some(old), rank == criteria.len() - 1);
                linked.insert(old);
            }
        }
    }
    for ((new, link), candidates) in incoming.iter().zip(&mut links).zip(candidates) {
        for old_index in candidates.into_iter().filter(|old| !linked.contains(old)) {
            let (old, attempt) = (&submitters[old_index], &new.attempt);
            let has_same_long_id = is_long_id(&attempt.id) && attempt.id == old.id;
            // Any two of these suggest that the id in a file name was corrected.
            let hints = [
                old.has_same_contents(attempt),
                is_from_same_path(old),
                is_same_name(&old.name, &attempt.name),
            ];
            let may_be_renamed =
                attempt.lms == LmsKind::Manual && hints.iter().filter(|&&hint| hint).count() >= 2;
            if has_same_long_id && !old.has_stored_files() && new.stored_result.is_none() {
                link.absorbed.push(old_index);
            } else if link.submitter.is_none()
                && (has_same_long_id || may_be_renamed || old.has_same_name(attempt))
            {
                link.namesakes.push(old_index);
            }
        }
    }
    links
}

/// Returns `name`, unless it only repeats `id`.
pub fn get_real_name<'a>(name: &'a str, id: &str) -> &'a str {
    if name == id { "" } else { name }
}

impl Submitter {
    fn has_same_label(&self, new: &Attempt) -> bool {
        (&self.name, &self.id, &self.section) == (&new.name, &new.id, &new.section)
    }

    fn has_compatible_section(&self, new: &Attempt) -> bool {
        self.section == new.section || self.section.is_empty() || new.section.is_empty()
    }

    /// Returns true if `new` is the same numbered LMS file, whose name was parsed differently.
    fn has_same_origin(&self, new: &Attempt) -> bool {
        let origin = new.get_first_origin();
        new.sequence_number > 0
            && origin.is_some()
            && origin == self.get_latest_attempt().get_first_origin()
    }

    fn has_same_id(&self, new: &Attempt) -> bool {
        let has_compatible_name = are_names_compatible(
            get_real_name(&new.name, &new.id),
            get_real_name(&self.name, &self.id),
        );
        if new.id.is_empty() || normalize_id(&new.id) != normalize_id(&self.id) {
            return false;
        }
        match (new.lms, self.lms) {
            // Canvas's anonymous codes differ by case.
            (LmsKind::Canvas, LmsKind::Canvas) => new.id == self.id,
            (LmsKind::Manual, LmsKind::Manual) => {
                has_compatible_name && (is_long_id(&new.id) || self.has_compatible_section(new))
            }
            _ => has_compatible_name || (new.lms == self.lms && new.sequence_number > 0),
        }
    }

    /// Returns true if the names are equal and no pair of comparable ids distinguishes the two.
    fn has_same_name(&self, new: &Attempt) -> bool {
        let are_ids_comparable = !new.id.is_empty()
            && !self.id.is_empty()
            && (new.lms == self.lms || new.lms != LmsKind::Manual);
        !are_ids_comparable
            && self.has_compatible_section(new)
            && (new.name == self.name || is_same_name(&new.name, &self.name))
    }

    /// Returns true if both were named by hand and have byte-identical files.
    fn has_same_contents(&self, new: &Attempt) -> bool {
        (self.lms, new.lms) == (LmsKind::Manual, LmsKind::Manual)
            && !new.files.is_empty()
            && Digest::from_contents(new.entries())
                == Digest::from_contents(self.get_latest_attempt().entries())
    }

    /// Returns true if `new` differs from the latest attempt only by its id.
    fn is_renamed_to(&self, new: &Attempt) -> bool {
        let name = get_real_name(&new.name, &new.id);
        !name.is_empty()
            && name == self.name
            && self.has_compatible_section(new)
            && self.has_same_contents(new)
    }
}
