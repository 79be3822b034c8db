//! The import log, attempts and the stored copies of submitted files.

use super::*;
use std::fs;

fn write_moodle_zip(context: &TestContext, name: &str, script: &[u8]) {
    // Two downloads of an LMS always differ in their bytes.
    let files = [
        ("Ada_1_assignsubmission_file/run.sh", script),
        (".DS_Store", name.as_bytes()),
    ];
    context.write(name, create_zip(&files));
}

#[test]
fn resubmission_updates_its_students_and_is_recorded() {
    let context = TestContext::with_suite();
    context.write(
        "first.zip",
        create_zip(&[
            ("10001-A.sh", HALF_CORRECT_SCRIPT),
            ("10002-B.sh", HALF_CORRECT_SCRIPT),
        ]),
    );
    context.write(
        "again.zip",
        create_zip(&[
            ("10001-A-v2.sh", CORRECT_SCRIPT),
            ("10003-C.sh", CORRECT_SCRIPT),
        ]),
    );
    run(&context, "grade first.zip --out out --cases suite");
    assert_eq!(read_scores(&context, "out"), "5 5");
    assert_contains(
        run(&context, "grade again.zip --out out"),
        &["A (10001): 5 -> 10 (attempt 2 counts, from again.zip)"],
    );
    assert_eq!(read_scores(&context, "out"), "10 5 10");
    assert_contains(
        run(&context, "grade first.zip --out out"),
        &[
            "still counts for: A (10001)",
            "not run again: 3",
            "No score changed",
        ],
    );
    assert_eq!(
        context
            .path("out/sources/A-10001")
            .read_dir()
            .unwrap()
            .count(),
        1
    );

    fs::remove_file(context.path("first.zip")).unwrap();
    context.write("suite/4.yaml", "points: 1\ncases: [{board: 13245678x}]");
    run(&context, "grade --out out");
    run(&context, "decide out 10002 exclude=true");
    assert_eq!(read_scores(&context, "out"), "10 10");
    assert!(!context.path("out/feedback/B-10002.html").exists());
    let expected = [
        "A|10001||5|first graded",
        "B|10002||5|first graded",
        "A|10001|5|10|attempt 2 counts, from again.zip",
        "C|10003||10|first graded",
        "B|10002|5|6|changed suite",
        "B|10002|6||no longer in the class",
    ];
    assert_eq!(read_history(&context), expected);
    assert_contains(
        context.run_expect_stderr("grade --out out --allow-read out", 2),
        &["could then read"],
    );
}

#[test]
fn newest_import_counts_and_the_log_can_be_corrected() {
    let context = TestContext::with_suite();
    for (name, script) in [
        ("1.zip", HALF_CORRECT_SCRIPT),
        ("2.zip", CORRECT_SCRIPT),
        ("3.zip", HALF_CORRECT_SCRIPT),
    ] {
        write_moodle_zip(&context, name, script);
    }
    for (command, expected) in [
        ("grade 2.zip 1.zip --out out --cases suite", "5|2"),
        ("grade 1.zip 2.zip --out out", "10|2"),
        ("grade 3.zip --out out", "5|3"),
        ("grade 2.zip --out out", "5|3"),
        ("decide out --all attempt=best", "10|2"),
        ("decide out Ada attempt=1", "5|1"),
        ("decide out Ada attempt=latest", "5|3"),
        ("grade --out out --withdraw 3.zip", "10|2"),
        ("grade 3.zip --out out", "5|3"),
        ("decide out Ada attempt=4", "|3"),
    ] {
        run(&context, command);
        assert_eq!(
            read_gradebook(&context, "out", "score attempt"),
            [expected],
            "{command}"
        );
    }
    let attempts = &context.read_json("out/results.json")["students"][0]["attempts"];
    let downloads = attempts
        .as_array()
        .unwrap()
        .iter()
        .map(|attempt| &attempt["download"]);
    assert_eq!(Vec::from_iter(downloads), ["1.zip", "2.zip", "3.zip"]);
    assert_contains(
        context.run_expect_stderr("grade --out out --withdraw 9", 2),
        &["2 1.zip, 1 2.zip, 3 3.zip"],
    );
}

#[test]
fn corrected_id_gives_one_row() {
    let context = TestContext::with_suite();
    context.write("class/10001-Ada.sh", CORRECT_SCRIPT);
    context.write("class/10020-Bo.sh", HALF_CORRECT_SCRIPT);
    run(&context, GRADE);
    fs::rename(
        context.path("class/10020-Bo.sh"),
        context.path("class/10002-Bo.sh"),
    )
    .unwrap();
    run(&context, GRADE);
    assert_eq!(
        read_gradebook(&context, "out", "id score attempt"),
        ["10001|10|1", "10002|5|1"]
    );
}

#[test]
fn unassigned_file_stays_until_it_is_resolved() {
    let context = TestContext::with_suite();
    context.write("class/ada_101_9001_run.sh", CORRECT_SCRIPT);
    context.write("class/bo_102_9002_run.sh", CORRECT_SCRIPT);
    context.write("class/main.sh", HALF_CORRECT_SCRIPT);
    context.write("class/notes.txt", "notes");
    context.write("later/cy_103_9003_run.sh", CORRECT_SCRIPT);
    let list_unassigned = || {
        let results = context.read_json("out/results.json");
        Vec::from_iter(
            results["unclaimed_files"]
                .as_array()
                .unwrap()
                .iter()
                .map(|file| file["file"].clone()),
        )
    };
    run(&context, GRADE);
    let output = run(&context, "grade later --out out");
    assert_eq!(list_unassigned(), ["main.sh", "notes.txt"]);
    run(&context, "decide out 102 submission=class/main.sh");
    assert_eq!(list_unassigned(), ["notes.txt"]);
    context
        .shell_command(list_suggested_commands(&output)[1])
        .assert()
        .success();
    assert!(list_unassigned().is_empty());
    assert_eq!(read_scores(&context, "out"), "10 5 10");
}

#[test]
fn damaged_stored_file_keeps_the_score_and_is_flagged() {
    let context = create_numbered_class(2);
    run(&context, GRADE);
    let blob = context
        .path("out/received/files")
        .join(judge_core::files::hash_bytes(CORRECT_SCRIPT));
    let same_length = vec![b' '; CORRECT_SCRIPT.len()];
    for contents in [Some(&CORRECT_SCRIPT[..20]), Some(&same_length[..]), None] {
        match contents {
            Some(contents) => fs::write(&blob, contents).unwrap(),
            None => fs::remove_file(&blob).unwrap(),
        }
        run(&context, "grade --out out --regrade");
        assert_contains(
            &read_gradebook(&context, "out", "score note")[1],
            &["10|", "missing or damaged"],
        );
        run(&context, GRADE);
        assert_eq!(read_gradebook(&context, "out", "score note"), ["5|", "10|"]);
    }
}

#[test]
fn empty_download_is_reported_before_an_ambiguous_roster() {
    let context = TestContext::new();
    context.write("class/.DS_Store", "");
    context.write("roster.csv", "Ada Lee,2025001,77001\nBo Wu,2025002,77002\n");
    let error = context.run_expect_stderr("grade class --out out --roster roster.csv", 2);
    assert_contains(error, &["it holds no submissions"]);
}
