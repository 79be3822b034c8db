use super::*;
use crate::ReviewFlag;
use crate::lms::{create_seeded_config, generate_text};
use crate::review_flag::FlagEffect;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

const GRADESCOPE_METADATA: &str = "\
submission_11:
  :submitters:
  - {':name': Ada, ':sid': 2024001}
  - {':name': Bo, ':sid': null, ':email': bo@x.edu}
  :created_at: 2026-03-01 10:00:00.123 -08:00
  :results: {score: 1.0}
";

fn create_entries<'a>(paths: impl Iterator<Item = &'a str>) -> Vec<ArchiveEntry> {
    let paths = paths.map(|path| {
        Vec::from_iter(
            path.split('/')
                .filter(|part| !["", ".", ".."].contains(part))
                .map(str::to_owned),
        )
    });
    let entries = BTreeSet::from_iter(paths)
        .into_iter()
        .filter(|parts| !parts.is_empty());
    entries
        .map(|parts| ArchiveEntry {
            parts,
            content: EntryContent::File(String::new()),
        })
        .collect()
}

fn split_entries(entries: &[ArchiveEntry]) -> Download {
    let mut known = KnownPeople::default();
    known.add("77", "Listed One");
    known.add("listed-two", "Listed Two");
    Download::split(DownloadListing {
        name: "download",
        entries,
        known: &known,
        read_text: &|entry, _| {
            entry
                .path()
                .ends_with(".yml")
                .then(|| GRADESCOPE_METADATA.to_owned())
        },
    })
}

/// Splits a download of empty files at the comma-separated `paths`. `;` stands for a comma, and
/// `%3B` for a semicolon.
pub fn split_paths(paths: &str) -> Download {
    let paths = Vec::from_iter(
        paths
            .split(", ")
            .map(|path| path.replace(';', ",").replace("%3B", ";")),
    );
    split_entries(&create_entries(paths.iter().map(String::as_str)))
}

/// Checks each download in `table`. An attempt is written `section/name (id) file_count`, with `?`
/// for each unconditional review flag and `@time` if it has one. An unassigned file is written `!path`.
fn assert_splits(table: &[(&str, &str)]) {
    for (paths, expected) in table {
        let download = split_paths(paths);
        let attempts = download.attempts.iter().map(|attempt| {
            let Attempt {
                section,
                name,
                id,
                files,
                ..
            } = attempt;
            let flags = attempt
                .review_flags
                .iter()
                .filter(|flag| **flag != ReviewFlag::SingleSubmission);
            let flags = "?".repeat(flags.count());
            let time = attempt
                .submitted_at
                .map(|time| format!(" @{time}"))
                .unwrap_or_default();
            format!("{section}/{name} ({id}) {}{flags}{time}", files.len())
        });
        let unassigned = download
            .unassigned_files
            .iter()
            .map(|file| format!("!{}", file.file));
        assert_eq!(
            Vec::from_iter(attempts.chain(unassigned)).join(", "),
            *expected,
            "{paths}"
        );
    }
}

#[test]
fn splits_manual_downloads() {
    assert_splits(&[
        (
            "hw/2024001-A.cpp, hw/2024002-B.cpp, hw/main.c",
            "/A (2024001) 1, /B (2024002) 1, !hw/main.c",
        ),
        (
            "hw/2024001-A.cpp, hw/main.c, list.xlsx",
            "/A (2024001) 1, !hw/main.c, !list.xlsx",
        ),
        (
            "1班/2024001-A.py, 2班/2024002-B.py",
            "1班/A (2024001) 1, 2班/B (2024002) 1",
        ),
        (
            "x/Mon/2024001-A.py, x/Tue/2024002-B/a.py, x/Tue/2024003-C.py",
            "Mon/A (2024001) 1, Tue/B (2024002) 1, Tue/C (2024003) 1",
        ),
        ("1班/张三.py, 2班/张三.py", "1班/张三 () 1, 2班/张三 () 1"),
        (
            "Monday/al.py, Monday/bo.py, Friday 2pm/cy.py, 周三下午/di.py",
            "Monday/al () 1, Monday/bo () 1, Friday 2pm/cy () 1, 周三下午/di () 1",
        ),
        ("1班/01.py, 2班/01.py", "1班/01 (01) 1, 2班/01 (01) 1"),
        (
            "2024001-A.cpp, 2024001-A(1).cpp, 2024001-A-old.cpp, 2024001报告.pdf",
            "/A (2024001) 4",
        ),
        (
            "CS10101-2024001-A.c, CS10101-2024002-B.c, CS10101-2024003-C/a.c",
            "/A (2024001) 1, /B (2024002) 1, /C (2024003) 1",
        ),
        (
            "2024001-A-20240315.c, 2024001-A-20240316.c, 2024001-A-20240317.c",
            "/A (2024001) 3",
        ),
        ("2024001-A.cpp, 2024001-B.cpp", "/A (2024001) 2?"),
        ("1班/2024001-A.cpp, 2班/2024001-A.cpp", "1班/A (2024001) 2?"),
        (
            "2024001-A.c, 2024002-B.c, bob.c",
            "/bob () 1?, /A (2024001) 1, /B (2024002) 1",
        ),
        (
            "al.c, al (1).c, al_report.pdf, s (1).c, s (2).c",
            "/al () 3, /s (1) () 1, /s (2) () 1",
        ),
        (
            "al/a-20240315.py, al/a-20240316.py, bo/1_bfs.py, bo/2_astar.py",
            "/al () 2, /bo () 2",
        ),
        (
            "al/main.c, al/2024001-report.pdf, bo/main.c",
            "/al () 2, /bo () 1",
        ),
        ("al/main.py, al/board.py", "/al () 2"),
        (
            "2024001-al/astar.py, 2024001-al/board.py",
            "/al (2024001) 2",
        ),
        (
            "Listed One/astar.py, Listed One/board.py",
            "/Listed One () 2",
        ),
        (
            "a/listed one.c, a/two_listed.c, b.c",
            "/b () 1, /listed one () 1, /two_listed () 1",
        ),
        (
            "hw/al.c, hw/bo.c, hw/main.c",
            "/al () 1, /bo () 1, !hw/main.c",
        ),
        ("lab-20240315/al.c, lab-20240315/bo.c", "/al () 1, /bo () 1"),
        (
            "hw/2024001-A.c, hw/2024002-B.c, main.c",
            "/A (2024001) 1, /B (2024002) 1, !main.c",
        ),
        (
            "al/test_123456780.py, al/test_123456708.py, bo/t-181440.c, bo/t-362880.c, bo/main.c",
            "/al () 2, /bo () 3",
        ),
        (
            "al/in_10_20_a.txt, al/in_10_30_a.txt, al/in_10_40_a.txt, al/a.c, bo/a.c",
            "/al () 4, /bo () 1",
        ),
        ("a.c, .hidden.c", "/a () 1, !.hidden.c"),
        (
            "hw_1_2024001_A.c, hw_1_2024002_B.c",
            "/A (2024001) 1, /B (2024002) 1",
        ),
        ("al/run_1_2_x.c, bo/run_3_4_x.c", "/al () 1, /bo () 1"),
    ]);
}

#[test]
fn shared_number_does_not_merge_students() {
    assert_splits(&[
        (
            "cs18000-hw3-ada/a.c, cs18000-hw3-bo/a.c, cs18000-hw3-cy/a.c",
            "/ada () 1, /bo () 1, /cy () 1",
        ),
        (
            "puzzle-carl20031/a.c, puzzle-dana20031/a.c",
            "/carl20031 () 1, /dana20031 () 1",
        ),
        (
            "20241-Listed One.c, 20241-Listed Two.c",
            "/Listed One () 1, /Listed Two () 1",
        ),
        (
            "2024001-bfs.c, 2024001-ids.c, 2024001-astar.c",
            "/bfs (2024001) 3?",
        ),
        (
            "2024001-al/2024001-a/a.c, 2024001-al/2024001-b/a.c, 2024001-al/2024001-c/a.c",
            "/al (2024001) 3",
        ),
    ]);
}

#[test]
fn splits_canvas_downloads() {
    assert_splits(&[
        ("al_1_1_a.c, bo_2_2_a.c", "/al (1) 1, /bo (2) 1"),
        (
            "x/s1/li_11_901_a.c, x/s2/bo_12_902_a.c, x/notes/a.txt",
            "s1/li (11) 1, s2/bo (12) 1, !x/notes",
        ),
        ("team_2_5002_900002_a.py", "/team_2 (5002) 1"),
        ("team_2_LATE_5002_900002_1_a.py", "/team_2 (5002) 1"),
        ("li_5002_900002_2024001_a.py", "/li (5002) 1"),
        (
            "owls_2_5002_900002_a.py, bo_5003_900003_a.py",
            "/owls_2 (5002) 1, /bo (5003) 1",
        ),
        (
            "li_12_9002_2024001_a.py, bo_13_9003_a.py",
            "/li (12) 1, /bo (13) 1",
        ),
        ("owls_2_5002_900002_a.py", "/owls_2 (5002) 1?"),
        ("team_2_5002_text.html", "/team_2 (5002) 1"),
        (
            "owls_2_5002_link.html, bo_5003_900003_a.py",
            "/owls_2 (5002) 1, /bo (5003) 1",
        ),
        (
            "li_5002_900002_text.html, bo_5003_900003_a.py",
            "/li (5002) 1, /bo (5003) 1",
        ),
        ("al_5001_900001_a.c, bo_5001_900002_a.c", "/bo (5001) 2?"),
        (
            "ada5001_question_778899_900001_a.py, ada5001_question_778900_900004_b.py, 5002_question_778899_900002_a.py",
            "/ada (5001) 2, / (5002) 1",
        ),
        (
            "ada5001_question_7_901_a.py, bo25002_question_7_902_a.py",
            "/bo (25002) 1?, /ada (5001) 1",
        ),
    ]);
}

#[test]
fn splits_downloads_of_other_lms() {
    assert_splits(&[
        (
            "Default group_assignsubmission_file/a.c",
            "/Default group () 1",
        ),
        (
            "HW_al_尝试_2026-03-02-09-00-00_b.c, HW_al_尝试_2026-03-01-10-00-00_a.c, HW_al_尝试_2026-03-01-10-00-00.txt",
            "/al (al) 1 @2026-03-01 10:00:00, /al (al) 1 @2026-03-02 09:00:00",
        ),
        (
            "7-1 - Al B - Dec 10; 2024 949 AM - a - b.c, 7-1 - Al B - Dec 5; 2024 1149 PM/a.c, index.html",
            "/Al B (7) 1 @2024-12-05 23:49:00, /Al B (7) 1 @2024-12-10 09:49:00",
        ),
        (
            "7-1 - Al - 5 déc. 2024 949 - a.c, 7-1 - Al - 6 déc. 2024 949 - a.c, 8-1 - Bo - 5 déc. 2024 949 - a.c",
            "/Al (7) 1?, /Al (7) 1?, /Bo (8) 1",
        ),
        (
            "x/submission_metadata.yml, x/submission_11/a.c, x/submission_12/a.c",
            "/Ada (2024001) 1 @2026-03-01 10:00:00, /Bo (bo@x.edu) 1 @2026-03-01 10:00:00, !x/submission_12",
        ),
        (
            "cs18000-hw3-submissions/cs18000-hw3-ada/a.c, cs18000-hw3-submissions/cs18000-hw3-bo-b/a.c",
            "/ada (ada) 1, /bo-b (bo-b) 1",
        ),
        ("x/eight-tiles-listed-two/a.c", "/listed-two (listed-two) 1"),
        (
            "hw3-submissions/hw3-2024001-Ada/a.c, hw3-submissions/hw3-2024002-Bo/a.c",
            "/Ada (2024001) 1, /Bo (2024002) 1",
        ),
    ]);
}

/// Path templates in which `{name}` and `{id}` identify a student. Every other number is shared.
const LAYOUTS: [&str; 18] = [
    "{name}_{id}_9{id}_{file}",
    "team_2_{id}_9{id}_{file}",
    "{name}{id}_question_778899_9{id}_{file}",
    "{name}_{id}_assignsubmission_file/{file}",
    "CS18000_{name}_Tentative_2026-03-01-10-00-00_{file}",
    "{id}-80551 - {name} - Dec 5, 2024 1149 AM - {file}",
    "cs18000-hw3-submissions/cs18000-hw3-{name}/{file}",
    "cs18000-hw3-{name}/{file}",
    "puzzle-{name}20031/{file}",
    "{id}-{name}/{file}",
    "{id}-{name}-{file}",
    "CS18000-{id}-{name}/{file}",
    "20240315-{id}-{name}/{file}",
    "{name}-20240315/{file}",
    "{name}/{file}",
    "{name}/20240315/{file}",
    "Section {id}/Wei Li/{file}",
    "2024001-{name}/{file}",
];

proptest! {
    #![proptest_config(create_seeded_config())]

    #[test]
    fn every_file_is_in_exactly_one_attempt_or_listed(
        paths in prop::collection::vec(
            generate_text(
                &[
                    "/", "/", "al", "bo", "main", ".c", ".pdf", ".zip", "-", "_", ".", "..", "_LATE", "anon_", "(1)", "2024001", "2024002", "7", "1班",
                    "_11_901_", "_question_5_", "_text.html", "_3_assignsubmission_file", "hw-submissions/hw-",
                    "_attempt_2026-03-01-10-00-00_", "7-1 - Al - Dec 5, 2024 1149 AM - ",
                ],
                7,
            ),
            1..8,
        ),
    ) {
        let mut entries = create_entries(paths.iter().map(String::as_str));
        // No file is also a directory.
        entries.dedup_by(|later, first| later.parts.starts_with(&first.parts));
        let download = split_entries(&entries);
        let files = Vec::from_iter(download.attempts.iter().flat_map(|attempt| &attempt.files));
        for entry in &entries {
            let attempt_count = files.iter().filter(|file| file.origin == entry.path()).count();
            let path = escape_control_characters(&entry.path()) + "/";
            let is_listed = download.unassigned_files.iter().any(|listed| path.starts_with(&format!("{}/", listed.file)));
            prop_assert!(attempt_count + usize::from(is_listed) == 1, "{path}");
        }
        let mut parts = files.iter().flat_map(|file| &file.entry.parts);
        prop_assert!(parts.all(|part| !["", ".", ".."].contains(&part.as_str())));
    }

    #[test]
    fn files_of_two_students_never_form_one_unflagged_attempt(
        layout in select(&LAYOUTS[..]),
        wrapper in select(&["", "hw3/", "CS18000/", "Fall 2024/", "lab-20240315/"][..]),
        names in subsequence(vec!["adam", "bora", "carl", "dana", "张三", "erin"], 2..6),
        file_names in subsequence(vec!["main.py", "board.py", "report.pdf"], 2..=3),
        first_id in select(&[11, 5001, 2_024_001][..]),
    ) {
        let mut owner_by_path = std::collections::HashMap::new();
        for (id, name) in (first_id..).zip(&names) {
            for file_name in &file_names {
                let path = layout.replace("{name}", name).replace("{id}", &id.to_string()).replace("{file}", file_name);
                owner_by_path.insert(format!("{wrapper}{path}"), name);
            }
        }
        let download = split_entries(&create_entries(owner_by_path.keys().map(String::as_str)));
        for attempt in download.attempts {
            let owners: HashSet<_> = attempt.files.iter().map(|file| owner_by_path[&file.origin]).collect();
            let withholds_score = attempt.review_flags.iter().any(|flag| flag.get_effect() == FlagEffect::HidesResult);
            prop_assert!(owners.len() <= 1 || withholds_score, "{attempt:?}");
        }
    }
}
