//! Handles patches: sources that were submitted beside an archive, under the name of a file in it.
//!
//! A patch may be a correction, so it yields a second candidate, whose entry is the patch's name.

use super::entry_points::filter_by_entry;
use super::listing::FileListing;
use super::search::{CandidateSearch, deduplicate_candidates};
use super::{Candidate, Discovery, ListedFile, PrepareError};
use std::collections::{BTreeMap, HashMap};

/// Maps the name of a file in an archive to the patch that replaces it.
type Patches<'a> = BTreeMap<&'a str, &'a ListedFile>;

/// Like [`CandidateSearch::search_directory`], with a second candidate if there are patches.
pub fn search_with_patches(search: CandidateSearch<'_>) -> Result<Discovery, PrepareError> {
    if search
        .listing
        .files
        .iter()
        .all(|file| get_archive_name(&file.name).is_none())
    {
        return search.search_directory();
    }
    let mut unrestricted = search;
    unrestricted.request.entry = None;
    let Ok(Discovery::Candidates(candidates)) = unrestricted.search_directory() else {
        return search.search_directory();
    };
    let patches = match &candidates[..] {
        [only] => find_patches(&search, &only.entry),
        _ => Patches::new(),
    };
    if patches.is_empty() {
        return match search.request.entry {
            None => Ok(Discovery::Candidates(candidates)),
            Some(_) => search.search_directory(),
        };
    }
    let mut versions = assemble_versions(unrestricted, &candidates[0].entry, &patches)?;
    if let Some(requested) = search.request.entry {
        let matches = filter_by_entry(requested, &versions, |version| &version.entry);
        let Some(entry) = matches.first().map(|version| version.entry.clone()) else {
            return search.search_directory();
        };
        versions.retain(|version| version.entry == entry);
    }
    Ok(deduplicate_candidates(versions)?)
}

/// Finds the sources outside the archive of `entry` that share a name with exactly one other file
/// in an archive.
fn find_patches<'a>(search: &CandidateSearch<'a>, entry: &str) -> Patches<'a> {
    let (outside, others): (Vec<_>, Vec<_>) = search.listing.files.iter().partition(|file| {
        get_archive_name(&file.name) != get_archive_name(entry)
            && search.finder.is_source(&file.name)
    });
    let mut targets = HashMap::<_, Vec<_>>::new();
    for file in others {
        if get_archive_name(&file.name).is_some() {
            targets
                .entry(file.get_file_name())
                .or_default()
                .push(&*file.name);
        }
    }
    outside
        .into_iter()
        .filter_map(|patch| match targets.get(patch.get_file_name())?[..] {
            [target] => Some((target, patch)),
            _ => None,
        })
        .collect()
}

/// Returns the program at `entry` without the `patches`, and then with them.
fn assemble_versions(
    search: CandidateSearch<'_>,
    entry: &str,
    patches: &Patches<'_>,
) -> Result<Vec<Candidate>, PrepareError> {
    let patch_names: Vec<_> = patches.values().map(|patch| patch.name.clone()).collect();
    let mut original = search.listing.clone();
    original
        .files
        .retain(|file| !patch_names.contains(&file.name));
    let mut patched = original.clone();
    original.skipped.extend(patch_names.iter().cloned());
    for file in &mut patched.files {
        if let Some(patch) = patches.get(&*file.name) {
            file.path.clone_from(&patch.path);
        }
    }

    let mut versions = Vec::new();
    if let Some(mut version) = find_first_candidate(search, &original)? {
        version.entry = entry.to_owned();
        versions.push(version);
    }
    if let Some(mut version) = find_first_candidate(search, &patched)? {
        version.entry = patch_names.into_iter().min().unwrap_or_default();
        // A patch is also judged under its own name, because it may have been submitted late.
        for &patch in patches.values() {
            if version
                .judged_files
                .iter()
                .any(|file| file.path == patch.path)
            {
                version.judged_files.push(patch.clone());
            }
        }
        versions.push(version);
    }
    Ok(versions)
}

fn find_first_candidate(
    search: CandidateSearch<'_>,
    listing: &FileListing,
) -> Result<Option<Candidate>, PrepareError> {
    Ok(
        match (CandidateSearch { listing, ..search }).search_directory()? {
            Discovery::Candidates(candidates) => candidates.into_iter().next(),
            _ => None,
        },
    )
}

/// Returns the archive that contained the file `name`. It was extracted to a directory of its name.
fn get_archive_name(name: &str) -> Option<&str> {
    let (top_directory, _) = name.split_once('/')?;
    top_directory.contains('.').then_some(top_directory)
}
