use super::*;
use crate::digest::get_blob_name;
use crate::imports::Listing;
use crate::lms::Rosters;
use crate::replay::replay_listings;
use judge_runner::archive::{ArchiveEntry, EntryContent};

/// Imports `downloads`, each `PATH: FILE=CONTENTS, …`. Returns `SLUG=CONTENTS,…` for each submitter,
/// with the attempts oldest first and a `?` for each review flag.
fn import_all(downloads: &[&str]) -> String {
    let listings = downloads.iter().map(|download| {
        let (path, files) = download.split_once(": ").unwrap();
        let entries = files.split(", ").map(|file| {
            let (name, contents) = file.split_once('=').unwrap();
            ArchiveEntry {
                parts: name.split('/').map(str::to_owned).collect(),
                content: EntryContent::File(contents.to_owned()),
            }
        });
        let import = Import {
            path: path.into(),
            is_directory: !path.ends_with(".zip"),
            ..Import::default()
        };
        (import, Listing::Download(entries.collect()))
    });
    let class = replay_listings(listings.collect(), &Rosters::default(), &|_, _| None);
    let rows = class.submitters.iter().map(|submitter| {
        let attempts = submitter.attempts.iter();
        let contents =
            attempts.filter_map(|imported| get_blob_name(imported.attempt.entries().next()?));
        let flags = "?".repeat(submitter.review_flags.len());
        format!(
            "{}={}{flags}",
            submitter.slug,
            Vec::from_iter(contents).join(",")
        )
    });
    Vec::from_iter(rows).join(" ")
}

#[test]
fn later_download_adds_attempts_only_to_its_students() {
    let first = "a: 10001-A.c=1, 10002-B.c=5";
    let table: [(&[&str], &str); 8] = [
        (&[first, "b: 10001-A-v2.c=2"], "A-10001=1,2 B-10002=5"),
        (&[first, "a: 10001-A.c=2", first], "A-10001=1,2,1 B-10002=5"),
        (&[first, "b: b.c=2"], "A-10001=1 B-10002=5,2"),
        (&[first, "b: 10001-C.c=2"], "A-10001=1 B-10002=5 C-10001=2?"),
        (&[first, "b: 10003-A.c=2"], "A-10001=1 B-10002=5 A-10003=2"),
        (
            &["a: 10001-A.c=1, 10002-A.c=1", "b: A.c=2"],
            "A-10001=1 A-10002=1 A=2?",
        ),
        (&["a: 1班/01-A.c=1", "b: 2班/01-A.c=2"], "A-01=1 A-01-2=2"),
        // A directory that gains a file does not revert the resubmission of someone else.
        (
            &[first, "b: 10001.c=2", "a: 10001-A.c=1, 10002-B.c=6"],
            "A-10001=1,2 B-10002=5,6",
        ),
    ];
    for (downloads, expected) in table {
        assert_eq!(import_all(downloads), expected, "{downloads:?}");
    }
}

#[test]
fn lms_order_comes_before_import_order() {
    let moodle =
        |path: &str, contents: u8| format!("{path}: Li_7_assignsubmission_file/a.c={contents}");
    let table: [(&[&str], &str); 4] = [
        (&["a: li_11_902_a.c=2", "b: li_11_901_a.c=1"], "li-11=1,2"),
        (
            &[
                "a: liwei_11_901_a.c=1",
                "b: Wei Li.c=2",
                "c: liwei_11_901_a.c=1",
            ],
            "liwei-11=1,2",
        ),
        (
            &[
                &moodle("a.zip", 1),
                &moodle("b.zip", 2),
                &moodle("c.zip", 1),
            ],
            "Li-7=1,2,1",
        ),
        (
            &[&moodle("a.zip", 1), "mail: Li.c=2", &moodle("c.zip", 1)],
            "Li-7=1,2",
        ),
    ];
    for (downloads, expected) in table {
        assert_eq!(import_all(downloads), expected, "{downloads:?}");
    }
}

#[test]
fn corrected_id_gives_one_submitter_or_a_flag() {
    let table: [(&[&str], &str); 4] = [
        (&["a: 10001-A.c=1", "a: 10009-A.c=1"], "A-10009=1"),
        (
            &["a: 10001-A.c=1", "b: 10009-A.c=1"],
            "A-10001=1 A-10009=1?",
        ),
        (&["a: 10001.c=1", "a: 10009.c=1"], "10001=1 10009=1?"),
        (
            &["a: 10001-A.c=1", "a: 10009-A.c=2"],
            "A-10001=1 A-10009=2?",
        ),
    ];
    for (downloads, expected) in table {
        assert_eq!(import_all(downloads), expected, "{downloads:?}");
    }
}
