//! Derives the submitters and the unassigned files by replaying the import log from its start.

use crate::digest::get_blob_name;
use crate::identity::{
    AttributedAttempt, Download, DownloadListing, Submitter, UnassignedFile, link_attempts,
};
use crate::imports::{Import, ImportLog, Listing};
use crate::lms::Rosters;
use crate::store::OutputDirectory;
use judge_core::error::Result;
use judge_core::files::{self, get_stem};
use judge_core::text::{decode, escape_control_characters};
use judge_runner::archive::ArchiveEntry;
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// Returns the text of an entry, unless it exceeds the given size in MiB.
type ReadText<'a> = &'a dyn Fn(&ArchiveEntry, u64) -> Option<String>;

/// What the active imports contain.
#[derive(Default)]
pub struct ImportedClass {
    pub submitters: Vec<Submitter>,
    /// The files that no import attributes to a student, each with the blob names of its contents.
    pub unassigned_files: BTreeMap<UnassignedFile, BTreeSet<String>>,
    /// The imports that have no attempt.
    pub empty_imports: Vec<Import>,
}

/// Reads the listings of `log` from `directory` and replays them.
pub fn replay_log(
    directory: &OutputDirectory,
    log: &ImportLog,
    rosters: &Rosters,
) -> Result<ImportedClass> {
    let read_listing = |import: &Import| Ok((import.clone(), import.read_listing(directory)?));
    let listings = log.iter_active().map(read_listing).collect::<Result<_>>()?;
    let read_text = |entry: &ArchiveEntry, max_mib: u64| {
        let bytes = files::read(&directory.blobs.get_path(get_blob_name(entry)?), max_mib);
        Some(decode(&bytes.ok()?).into_owned())
    };
    Ok(replay_listings(listings, rosters, &read_text))
}

/// Attributes the files of `listings`, which are oldest first.
pub fn replay_listings(
    listings: Vec<(Import, Listing)>,
    rosters: &Rosters,
    read_text: ReadText<'_>,
) -> ImportedClass {
    let mut class = ImportedClass::default();
    for (import_index, (import, listing)) in listings.into_iter().enumerate() {
        let (attempts, unassigned_files) = match listing {
            Listing::Download(entries) => {
                class.split_download(&import, entries, rosters, read_text)
            }
            Listing::Attributed {
                attempts,
                unassigned_files,
            } => {
                let files = unassigned_files.into_iter();
                let files =
                    files.map(|(file, reason)| (UnassignedFile { file, reason }, BTreeSet::new()));
                (
                    attempts.into_iter().map(Into::into).collect(),
                    files.collect(),
                )
            }
        };
        if attempts.is_empty() {
            class.empty_imports.push(import.clone());
        }
        if !class.unassigned_files.is_empty() {
            // A file that was renamed, and so has a student now, is resolved.
            class.resolve_unassigned_files(&class.list_new_blobs(&attempts));
        }
        class.unassigned_files.extend(unassigned_files);
        link_attempts(&mut class.submitters, &import, import_index, attempts);
    }
    class
}

impl ImportedClass {
    /// Removes each unassigned file whose contents are all among `blob_names`.
    pub fn resolve_unassigned_files(&mut self, blob_names: &HashSet<String>) {
        let is_resolved = |blobs: &BTreeSet<String>| {
            !blobs.is_empty() && blobs.iter().all(|blob| blob_names.contains(blob))
        };
        self.unassigned_files.retain(|_, blobs| !is_resolved(blobs));
    }

    /// Returns the blobs of `incoming` that no earlier attempt has.
    fn list_new_blobs(&self, incoming: &[AttributedAttempt]) -> HashSet<String> {
        let earlier = self
            .submitters
            .iter()
            .flat_map(|submitter| &submitter.attempts);
        let earlier_entries = earlier.flat_map(|imported| imported.attempt.entries());
        let earlier_blobs: HashSet<_> = earlier_entries.filter_map(get_blob_name).collect();
        let entries = incoming
            .iter()
            .flat_map(|attributed| attributed.attempt.entries());
        let blobs = entries.filter_map(get_blob_name);
        blobs
            .filter(|blob| !earlier_blobs.contains(blob))
            .map(str::to_owned)
            .collect()
    }

    fn split_download(
        &self,
        import: &Import,
        entries: Vec<ArchiveEntry>,
        rosters: &Rosters,
        read_text: ReadText<'_>,
    ) -> (
        Vec<AttributedAttempt>,
        BTreeMap<UnassignedFile, BTreeSet<String>>,
    ) {
        let mut known_people = rosters.collect_known_people();
        // An earlier version of the same download is no evidence: it may have had a mistake.
        for submitter in &self.submitters {
            if submitter.has_stored_files() && !submitter.is_only_from(&import.path) {
                known_people.add(&submitter.id, &submitter.name);
            }
        }
        let blobs_by_path: BTreeMap<String, String> = entries
            .iter()
            .filter_map(|entry| {
                Some((
                    escape_control_characters(&entry.path()),
                    get_blob_name(entry)?.to_owned(),
                ))
            })
            .collect();
        let download = Download::split(DownloadListing {
            name: &get_stem(&import.path),
            entries: &entries,
            known: &known_people,
            read_text,
        });
        let unassigned_files = download.unassigned_files.into_iter().map(|file| {
            let blobs = list_blobs_below(&blobs_by_path, &file.file);
            (file, blobs)
        });
        (
            download.attempts.into_iter().map(Into::into).collect(),
            unassigned_files.collect(),
        )
    }
}

/// Returns the blob of the file at `path`, or the blobs of the files below the directory at `path`.
fn list_blobs_below(blobs_by_path: &BTreeMap<String, String>, path: &str) -> BTreeSet<String> {
    let prefix = format!("{path}/");
    let below = blobs_by_path
        .range(prefix.clone()..)
        .take_while(|(path, _)| path.starts_with(&prefix));
    below
        .map(|(_, blob)| blob)
        .chain(blobs_by_path.get(path))
        .cloned()
        .collect()
}
