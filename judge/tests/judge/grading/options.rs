//! Stored options, the stored copies of their files, and a class's generated suite.

use super::*;
use std::fs;

const PROBLEM: &str = "goal: 1 2 3 / 4 5 x\nanswer: '{path}'\n";

#[test]
fn omitted_options_keep_their_stored_values() {
    let context = create_numbered_class(1);
    context.write("more/4.yaml", "points: 1\ncases: [{board: 13245678x}]");
    for (flags, expected) in [
        (
            "class --cases suite --cases more --scoring per-case",
            "6|11",
        ),
        ("", "6|11"),
        ("--cases more", "6|11"),
        ("--scoring proportional", "0|11"),
        ("--unset scoring", "6|11"),
        ("--unset cases --cases more", "1|1"),
        ("--reset-options --cases suite", "5|10"),
    ] {
        run(&context, &format!("grade --out out {flags}"));
        assert_eq!(
            read_gradebook(&context, "out", "score max_score"),
            [expected],
            "{flags}"
        );
    }
    assert_contains(&read_history(&context)[1], &["6|0|changed --scoring"]);
    assert_contains(
        context.run_expect_stderr("grade --out out --cases suit", 2),
        &["suit"],
    );
    context.run_expect_stderr("grade --out new", 2);
    context.run_expect_stderr("grade class --out new --cases class", 2);
    assert!(!context.path("new").exists());
}

#[test]
fn stored_copies_stand_in_for_files_that_are_gone() {
    let context = TestContext::new();
    context.write("course/hw.yaml", PROBLEM);
    context.write(
        "course/suite/1.yaml",
        "problem: ../hw.yaml\npoints: 4\ncases: [{board: 1 2 3 4 x 5}, {board: 1 2 x 4 5 3}]",
    );
    context.write("course/class/10001-a.sh", "#!/bin/sh\necho r\n");
    run(
        &context,
        "grade course/class --out course/out --cases course/suite",
    );

    // A course that moves as a whole still follows its own files.
    fs::rename(context.path("course"), context.path("moved")).unwrap();
    context.write(
        "moved/suite/2.yaml",
        "problem: ../hw.yaml\npoints: 1\ncases: [{board: 1 2 3 4 x 5}]",
    );
    run(&context, "decide moved/out 10001 adjust=0.5");
    assert_eq!(read_scores(&context, "moved/out"), "2.5");
    run(&context, "grade --out moved/out");
    assert_eq!(read_scores(&context, "moved/out"), "3.5");

    fs::rename(context.path("moved/out"), context.path("out")).unwrap();
    fs::remove_dir_all(context.path("moved")).unwrap();
    for _ in 0..2 {
        assert_contains(
            run(&context, "grade --out out --regrade"),
            &["suite no longer exists", "No score changed"],
        );
    }
    assert_eq!(read_scores(&context, "out"), "3.5");
}

#[test]
fn generated_suite_follows_its_problem_and_keeps_edits() {
    let context = TestContext::new();
    context.write("hw.yaml", PROBLEM);
    context.write("class/10001-a.sh", "#!/bin/sh\necho r\n");
    run(&context, "grade class --out out --problem hw.yaml");
    let old_board_count = read_boards(&context, "out", "a-10001").len();
    let edits = "cd out/cases/hw-*; judge cases add 1-*.yaml 'x 4 5 1 2 3' --name added
        judge cases add own.yaml '4 1 2 5 3 x' --name own";
    context.shell_command(edits).assert().success();

    context.write("hw.yaml", format!("{PROBLEM}unsolvable: impossible\n"));
    run(&context, "grade --out out");
    let record = context.read("out/students/a-10001.json");
    assert_contains(&record, &["\"name\":\"added\"", "\"name\":\"own\""]);
    assert!(read_boards(&context, "out", "a-10001").len() > old_board_count + 2);
    // The generated groups still add up to 100, and the instructor's own file has 1 point.
    assert_eq!(read_gradebook(&context, "out", "max_score"), ["101"]);
}

#[test]
fn class_keeps_its_own_boards() {
    let context = TestContext::new();
    context.write("class/10001-a.sh", HALF_CORRECT_SCRIPT);
    context.write("class/10002-b.sh", HALF_CORRECT_SCRIPT);
    context.write("other/10001-a.sh", CORRECT_SCRIPT);
    let grade = |arguments: &str, directory: &str| {
        // The first failure of a group skips its other cases, which keeps this test fast.
        run(
            &context,
            &format!("grade {arguments} --out {directory} --scoring all-or-nothing"),
        );
        read_boards(&context, directory, "a-10001")
    };
    let own_boards = grade("class", "out");
    let is_mostly_different = |boards: Vec<Value>| {
        boards
            .iter()
            .filter(|board| own_boards.contains(board))
            .count()
            < own_boards.len() / 4
    };
    assert!(is_mostly_different(grade("other", "elsewhere")));
    assert_eq!(grade("other --shortest", "out"), own_boards);
    assert!(is_mostly_different(grade("--problem educoder", "out")));
    assert_eq!(grade("--reset-options", "out"), own_boards);

    assert_eq!(grade("class --shard 1/2", "part-1"), own_boards);
    run(
        &context,
        "grade class --shard 2/2 --out part-2 --scoring all-or-nothing",
    );
    run(&context, "merge part-1 part-2 --out merged");
    assert_eq!(grade("other", "merged"), own_boards);

    let seeded_boards = grade("--seed 987654321", "out");
    assert_ne!(seeded_boards, own_boards);
    assert_eq!(grade("--seed 987654321", "elsewhere"), seeded_boards);
    assert_eq!(grade("class", "out"), seeded_boards);
    assert_not_contains(context.read("out/feedback/a-10001.html"), &["987654321"]);
}
