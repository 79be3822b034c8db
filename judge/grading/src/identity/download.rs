//! Splits the file listing of a download into attempts.

use super::attempt::Attempt;
use super::layout::split_manual_download;
use super::manual_names::is_section_name;
use super::names::KnownPeople;
use crate::lms::{LmsDownload, LmsKind};
use judge_core::text::escape_control_characters;
use judge_runner::archive::{ArchiveEntry, EntryContent};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashSet};

/// The contents of a download, and the evidence with which it is split.
#[derive(Clone, Copy)]
pub struct DownloadListing<'a> {
    /// The download's own file name, without its extension.
    pub name: &'a str,
    /// The entries, sorted by path.
    pub entries: &'a [ArchiveEntry],
    pub known: &'a KnownPeople,
    /// Returns the decoded contents of an entry, unless they exceed the given size in MiB.
    pub read_text: &'a dyn Fn(&ArchiveEntry, u64) -> Option<String>,
}

/// A download in which every file is part of an attempt, is unassigned, or is LMS metadata.
pub struct Download {
    pub attempts: Vec<Attempt>,
    pub unassigned_files: Vec<UnassignedFile>,
}

/// A file or directory of a download that belongs to no attempt.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct UnassignedFile {
    pub file: String,
    pub reason: String,
}

impl UnassignedFile {
    fn new(path: &[String], reason: &str) -> UnassignedFile {
        UnassignedFile {
            file: escape_control_characters(&path.join("/")),
            reason: reason.to_owned(),
        }
    }
}

impl Download {
    /// Splits `listing` by the naming scheme of the LMS that accounts for the most files, or as a
    /// manually assembled download if no LMS does.
    pub fn split(listing: DownloadListing<'_>) -> Download {
        let (escaping, entries): (Vec<_>, Vec<_>) = listing
            .entries
            .iter()
            .cloned()
            .partition(|entry| entry.content == EntryContent::Escaping);
        let listing = DownloadListing {
            entries: &entries,
            ..listing
        };
        let mut download = split_lms_download(&listing).unwrap_or_else(|| LmsDownload {
            attempts: split_manual_download(&entries, listing.known),
            metadata_paths: Vec::new(),
        });
        let unassigned_paths = find_unassigned_paths(&entries, &download);
        let unassigned = unassigned_paths
            .iter()
            .map(|path| UnassignedFile::new(path, "its name identifies no student"));
        let escaping = escaping
            .iter()
            .map(|entry| UnassignedFile::new(&entry.parts, "its path leads outside the archive"));
        if is_section_name(listing.name) {
            for attempt in download
                .attempts
                .iter_mut()
                .filter(|attempt| attempt.section.is_empty())
            {
                attempt.section = listing.name.to_owned();
            }
        }
        Download {
            unassigned_files: unassigned.chain(escaping).collect(),
            attempts: download.attempts,
        }
    }
}

fn split_lms_download(listing: &DownloadListing<'_>) -> Option<LmsDownload> {
    let mut best: Option<(usize, LmsDownload)> = None;
    for download in LmsKind::ALL
        .iter()
        .filter_map(|kind| kind.get_lms().split_download(listing))
    {
        let unassigned_count = partition_files(listing.entries, &download).1.len();
        if unassigned_count == 0 {
            return Some(download);
        } else if best
            .as_ref()
            .is_none_or(|(best_count, _)| unassigned_count < *best_count)
        {
            best = Some((unassigned_count, download));
        }
    }
    best.map(|(_, download)| download)
}

/// Returns the files among `entries` that `download` accounts for, and those that it does not.
fn partition_files<'a>(
    entries: &'a [ArchiveEntry],
    download: &LmsDownload,
) -> (Vec<&'a ArchiveEntry>, Vec<&'a ArchiveEntry>) {
    let submitted_files = download.attempts.iter().flat_map(|attempt| &attempt.files);
    let assigned_paths: HashSet<&String> = submitted_files
        .map(|file| &file.origin)
        .chain(&download.metadata_paths)
        .collect();
    entries
        .iter()
        .filter(|entry| !entry.is_directory())
        .partition(|entry| assigned_paths.contains(&entry.path()))
}

/// Returns the paths of the files that `download` does not account for. A directory that contains
/// only such files replaces them.
fn find_unassigned_paths<'a>(
    entries: &'a [ArchiveEntry],
    download: &LmsDownload,
) -> BTreeSet<&'a [String]> {
    let (assigned, unassigned) = partition_files(entries, download);
    let used_directories: HashSet<_> = assigned.into_iter().flat_map(list_parent_paths).collect();
    unassigned
        .into_iter()
        .map(|entry| {
            list_parent_paths(entry)
                .find(|path| !used_directories.contains(path))
                .unwrap_or(&entry.parts)
        })
        .collect()
}

/// Returns the paths of the directories above `entry`, outermost first.
fn list_parent_paths(entry: &ArchiveEntry) -> impl Iterator<Item = &[String]> {
    (1..entry.parts.len()).map(|length| &entry.parts[..length])
}

#[cfg(test)]
pub(crate) mod tests;
