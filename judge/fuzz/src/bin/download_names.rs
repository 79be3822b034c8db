//! The input is the paths in a download, one on each line. No path may cause a panic, belong to two
//! attempts, or get a name that leaves the student's directory.
#![no_main]

use judge_grading::identity::{Download, DownloadListing, KnownPeople};
use judge_runner::archive::{ArchiveEntry, EntryContent};
use std::collections::{BTreeSet, HashSet};

fn is_plain_name(name: &str) -> bool {
    !["", ".", ".."].contains(&name)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let paths = text
        .lines()
        .map(|line| Vec::from_iter(line.split('/').map(str::to_owned)));
    // The archive reader yields only sorted paths of plain names.
    let paths =
        BTreeSet::from_iter(paths.filter(|parts| parts.iter().all(|part| is_plain_name(part))));
    let entries = Vec::from_iter(paths.into_iter().map(|parts| ArchiveEntry {
        content: EntryContent::File(parts.join("/")),
        parts,
    }));
    let download = Download::split(DownloadListing {
        name: "submissions",
        entries: &entries,
        known: &KnownPeople::default(),
        read_text: &|_, _| None,
    });
    let mut origins = HashSet::new();
    for file in download.attempts.iter().flat_map(|attempt| &attempt.files) {
        assert!(
            origins.insert(&file.origin),
            "{} is attributed twice",
            file.origin
        );
        assert!(
            file.entry.parts.iter().all(|part| is_plain_name(part)),
            "{file:?}"
        );
    }
});
