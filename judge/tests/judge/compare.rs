//! `judge compare`.

use crate::support::*;
use serde_json::json;

#[test]
fn report_lists_each_kind_of_change() {
    let context = TestContext::new();
    context.write("s.yaml", "cases: [{board: 12345678x}, {board: 1234567x8}, {board: 12345x786}, {board: 21345678x}, {board: 123456x78}]");
    let format_script = |a, b, c, d| {
        format!(
            "read b; case $b in '1'*x) echo {a};; *'x 8') echo {b};; *6) echo {c};; 2*) echo {d};; *) echo rr;; esac"
        )
    };
    context.write_script("old", &format_script("''", "lrr", "d", "u"));
    context.write_script("new", &format_script("ud", "r", "u", "unsolvable"));
    let text = context.run_expect_stdout("compare old new --cases s.yaml", 1);
    assert_contains(
        text,
        &[
            "case 3: AC, now WA not_at_goal",
            "0 moves, now 2",
            "3 moves, now 1",
            "now AC",
            "1 new failure, 1 longer path",
            "CPU",
            "Memory",
        ],
    );
    let report = context.run_json("compare old new --cases s.yaml");
    let names =
        ["broke", "fixed", "grew", "shrank"].map(|list| report[list][0]["new"]["name"].clone());
    assert_eq!(
        json!(names),
        json!(["case 3", "case 4", "case 1", "case 2"])
    );
}

#[test]
fn fixed_case_and_existing_failure_are_not_regressions() {
    let context = TestContext::with_suite();
    context.write_executable("correct", CORRECT_SCRIPT);
    context.write_executable("half", HALF_CORRECT_SCRIPT);
    context.run_expect_stdout("compare half correct --cases suite --max-slowdown 10", 0);
    context.run_expect_stdout("compare half half --cases suite", 0);
    context.run_expect_stdout("compare correct half --cases suite", 1);
}

#[test]
fn doubled_cpu_time_is_a_regression_and_noise_is_not() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::new();
    context.run_expect_stdout("cases generate -n 10 --unsolvable -o s.yaml", 0);
    for (name, microseconds) in [("once.c", 3000), ("twice.c", 6000)] {
        context.write(name, format!("#include <stdio.h>\n#include <time.h>\nint main() {{ while (clock() < {microseconds}) {{}} puts(\"unsolvable\"); }}"));
    }
    for _ in 0..2 {
        assert_contains(
            context.run_expect_stdout("compare once.c once.c --cases s.yaml", 0),
            &["No regression"],
        );
        assert_contains(
            context.run_expect_stdout("compare once.c twice.c --cases s.yaml", 1),
            &["1.25x slower"],
        );
    }
    context.run_expect_stdout(
        "compare once.c twice.c --cases s.yaml --max-slowdown 200%",
        0,
    );
    context.run_expect_stdout("compare twice.c once.c --cases s.yaml", 0);
}

#[test]
fn build_failure_is_a_regression_and_only_a_full_repair_passes() {
    let context = TestContext::with_suite();
    context.write_executable("correct", CORRECT_SCRIPT);
    context.write("broken", "#!/bin/sh\r\n");
    assert_contains(
        context.run_expect_stdout("compare correct broken --cases suite", 1),
        &["does not build"],
    );
    assert_contains(
        context.run_expect_stdout("compare broken correct --cases suite", 0),
        &[
            "old version does not build",
            "Fixed    4 cases",
            "No regression",
        ],
    );
    context.write_executable("half", HALF_CORRECT_SCRIPT);
    let report = context.run_json("compare broken half --cases suite");
    assert_eq!(report["fixed"].as_array().unwrap().len(), 1);
    assert_eq!(report["broke"].as_array().unwrap().len(), 3);
    assert_eq!(report["regressed"], true);
    context.run_expect_stdout("compare broken broken --cases suite", 1);
    context.run_expect_stderr("compare absent correct --cases suite", 2);
}

#[test]
fn new_version_that_passes_no_case_always_fails() {
    let context = TestContext::with_suite();
    context.write("broken", "#!/bin/sh\r\n");
    context.write_script("crashes", "exit 1");
    context.write_script("silent", "true");
    for versions in ["broken crashes", "crashes crashes", "crashes silent"] {
        context.run_expect_stdout(&format!("compare {versions} --cases suite --junit j"), 1);
        assert_contains(context.read("j"), &["<failure"]);
    }
}
