//! What `grade` reports beside the scores.

use super::*;
use crate::class_support::create_python_program;

#[test]
fn missing_module_withholds_the_score_until_it_is_there() {
    if !require_tools(&["python3", "gcc"]) {
        return;
    }
    let context = TestContext::with_suite();
    context.write(
        "class/ada/main.py",
        format!("import absent_library\n{}", create_python_program()),
    );
    context.write("class/bo.c", "int main( {");
    for _ in 0..2 {
        assert_contains(run(&context, GRADE), &["ada: it imports absent_library"]);
        assert_eq!(
            read_gradebook(&context, "out", "score verdict language"),
            ["||", "0|CE|C"]
        );
    }
    context.write("class/ada/absent_library.py", "");
    run(&context, GRADE);
    assert_eq!(read_gradebook(&context, "out", "score note")[0], "10|");
}

#[test]
fn format_errors_are_listed_and_tolerated_on_request() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::with_suite();
    let program = read_sample_submission("AC/ida_star.c");
    context.write(
        "class/10001-ada.c",
        format!("#include <conio.h>\n{program}"),
    );
    context.write(
        "class/10002-bo.c",
        format!("#include <windows.h>\n{program}"),
    );
    let output = run(&context, GRADE);
    assert_contains(
        &output,
        &[
            "Format errors only:\n- ada (10001): 0/10, but 10/10",
            "conio.h",
        ],
    );
    assert_contains(
        context.read("out/index.html"),
        &["Format errors only", "10002 lenient="],
    );
    assert_eq!(
        read_gradebook(&context, "out", "score judged_score lenient_score"),
        ["0|0|10"; 2]
    );
    context
        .shell_command(list_suggested_commands(&output)[1])
        .assert()
        .success();
    run(&context, "decide out --all lenient=80%");
    assert_contains(run(&context, GRADE), &["not run again: 2"]);
    assert_eq!(
        read_gradebook(&context, "out", "score verdict"),
        ["8|CE", "10|CE"]
    );
    assert_contains(context.read("out/feedback/ada-10001.html"), &["80% counts"]);
}

#[test]
fn class_that_solves_another_problem_is_reported_first() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::new();
    context.write(
        "class/10001-ada.c",
        read_sample_submission("malformed/prints_the_count.c"),
    );
    let output = run(&context, "grade class --out out");
    assert_contains(
        output.lines().next().unwrap(),
        &["1 of 1 program would be correct for --problem acwing-845"],
    );
    assert_contains(context.read("out/index.html"), &["--problem acwing-845"]);
}

#[test]
fn excess_moves_and_extra_case_failures_are_reported() {
    let context = TestContext::new();
    context.write("suite/1.yaml", "points: 10\ncases: [{board: 23415x768}]");
    context.write(
        "class/10001-ada.sh",
        format!("#!/bin/sh\necho ud{SAMPLE_PATH}\n"),
    );
    let output = run(&context, GRADE);
    assert_contains(
        &output,
        &["1 accepted path of 1 student, with 2 extra moves in all. AcWing's statement asks"],
    );
    assert_contains(
        context.read("out/gradebook.csv"),
        &["ada,10001,10,10,AC", "fails the extra case"],
    );
    assert_not_contains(context.read("out/feedback/ada-10001.html"), &["extra case"]);
    let (_, command) = output
        .lines()
        .find_map(|line| line.split_once("for everyone: "))
        .unwrap();
    context.shell_command(command).assert().success();
    run(&context, GRADE);
    assert_eq!(read_gradebook(&context, "out", "score verdict"), ["5|WA"]);
}

#[test]
fn run_near_the_time_limit_is_flagged() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::new();
    context.write(
        "suite/1.yaml",
        format!("cases: [{{board: {SAMPLE_BOARD}}}]"),
    );
    let source = format!(
        "#include <stdio.h>\n#include <time.h>\nint main(void) {{ while (clock() < CLOCKS_PER_SEC * 0.41); puts(\"{SAMPLE_PATH}\"); }}"
    );
    context.write("class/ada.c", source);
    assert_contains(
        run(&context, &format!("{GRADE} --time-limit 500ms")),
        &["ada: near the time limit on 1 case"],
    );
}
