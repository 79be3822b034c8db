//! Parsing and validation of case files.

use crate::support::*;
use serde_json::{Value, json};

const VALID_CASE_FILE: &str = "name: Edge cases\nproblem: acwing\nshortest: true\ntime_limit: 500ms\nmemory_limit: 32MB\npoints: 20\n\
    scoring: all-or-nothing\nhidden: false\ncases:\n  - name: 样例\n    board: 2 3 4 1 5 x 7 6 8\n    expect: 19\n  \
    - board: 2 1 3 4 5 6 7 8 x\n    expect: unsolvable\n";

/// Returns the groups and cases that the judge loads under `flags`, and the number of files left out.
fn describe_suite(context: &TestContext, flags: &str) -> Value {
    let report = context.run_json(&format!("run /bin/true {flags}"));
    let cases = report["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| json!([case["group"], case["name"], case["board"]]));
    json!({"groups": report["groups"], "cases": cases.collect::<Vec<_>>(), "others": report["suite"]["other_problem_files"]})
}

#[test]
fn encoding_whitespace_and_letter_case_do_not_affect_parsing() {
    let context = TestContext::new();
    context.write("clean/a.yaml", VALID_CASE_FILE);
    let clean = describe_suite(&context, "--cases clean");
    let uppercase = [
        "acwing",
        "true",
        "ms\n",
        "all-or-nothing",
        "unsolvable",
        " x",
        "cases:",
        "board",
        "time_limit",
    ]
    .iter()
    .fold(VALID_CASE_FILE.to_owned(), |text, word| {
        replace_required(&text, word, &word.to_uppercase())
    });
    for (index, (name, bytes)) in [
        ("a.yaml", format!("\u{feff}{VALID_CASE_FILE}").into_bytes()),
        (
            "a.yaml",
            encode_utf16(&VALID_CASE_FILE.replace('\n', "\r\n")),
        ),
        ("a.yaml", encode_gbk(VALID_CASE_FILE)),
        ("a.yaml", VALID_CASE_FILE.replace('\n', "\r\n").into()),
        ("a.yaml", VALID_CASE_FILE.replace(' ', "\u{a0}").into()),
        ("a.yaml", VALID_CASE_FILE.replace(' ', "\u{3000}").into()),
        ("a.yaml", uppercase.into()),
        ("a.yml", VALID_CASE_FILE.into()),
        ("deep/A.YAML", VALID_CASE_FILE.into()),
    ]
    .into_iter()
    .enumerate()
    {
        context.write(&format!("{index}/{name}"), bytes);
        context.write(&format!("{index}/._a.yaml"), b"\0\x05\x16\x07");
        assert_eq!(
            describe_suite(&context, &format!("--cases {index}")),
            clean,
            "variant {index}"
        );
    }
}

#[test]
fn every_documented_board_notation_is_parsed() {
    let context = TestContext::new();
    let spellings = [
        ("724506831", "724506831"),
        ("012345678", "012345678"),
        ("'7 2 4 5 _ 6 8 3 1'", "724506831"),
        ("7,2,4,5,X,6,8,3,1", "724506831"),
        ("[7, 2, 4, 5, x, 6, 8, 3, 1]", "724506831"),
        ("[[7, 2, 4], [5, 0, 6], [8, 3, 1]]", "724506831"),
        ("[012, 345, 678]", "012345678"),
        ("|\n      7 2 4\n      5 x 6\n      8 3 1", "724506831"),
    ];
    let cases: String = spellings
        .iter()
        .map(|(spelling, _)| format!("  - board: {spelling}\n"))
        .collect();
    context.write("s.yaml", format!("problem: educoder\ncases:\n{cases}"));
    let suite = describe_suite(&context, "--cases s.yaml");
    spellings
        .iter()
        .enumerate()
        .for_each(|(index, (_, board))| assert_eq!(suite["cases"][index][2], *board));
}

#[test]
fn error_names_file_line_and_cause() {
    let context = TestContext::new();
    for (from, to, line, cause) in [
        ("time_limit", "time_limt", 4, "did you mean `time_limit`"),
        (
            "    expect: 19",
            "    expct: 19",
            12,
            "did you mean `expect`",
        ),
        (
            "hidden: false",
            "<<: {}",
            8,
            "the merge key `<<` is not supported",
        ),
        ("hidden: false", "Points: 3", 8, "duplicate key `Points`"),
        (
            "2 1 3 4",
            "2 2 3 4",
            13,
            "tile 2 appears twice and tile 1 is missing",
        ),
        ("2 1 3 4", "2 3 4", 13, "tile 1 is missing"),
        ("expect: 19", "expect: 21", 12, "solvable in 19 moves"),
        (
            "expect: unsolvable",
            "expect: solvable",
            14,
            "is unsolvable",
        ),
        (
            "acwing",
            "educoder\ngoal: 123456780",
            14,
            "only solvable boards",
        ),
        ("500ms", "500", 4, "needs a unit"),
        ("32MB", "32", 5, "needs a unit"),
        ("points: 20", "points: -1", 6, "number of points"),
        ("all-or-nothing", "best", 7, "unknown scoring"),
        ("    expect: 19", "\texpect: 19", 12, "indent with spaces"),
        (
            "  - board: 2 1 3 4 5 6 7 8 x\n    expect: unsolvable",
            "  - 2 1 3 4 5 6 7 8 x",
            13,
            "- board:",
        ),
    ] {
        let text = replace_required(VALID_CASE_FILE, from, to);
        context.write("s/bad.yaml", &text);
        let output = context
            .judge_command("run /bin/true --cases s --json r.json")
            .assert()
            .code(2)
            .stdout("");
        let snippet = text.lines().nth(line - 1).unwrap().trim();
        assert_contains(
            String::from_utf8_lossy(&output.get_output().stderr),
            &[&format!("s/bad.yaml:{line}:"), cause, snippet],
        );
        assert!(!context.path("r.json").exists());
    }
}

#[test]
fn suite_without_cases_is_an_error() {
    let context = TestContext::new();
    for (text, line) in [
        ("", 1),
        ("# nothing\n", 2),
        ("cases: []", 1),
        ("cases:", 1),
        ("name: empty", 1),
    ] {
        context.write("s.yaml", text);
        assert_contains(
            context.run_expect_stderr("run /bin/true --cases s.yaml", 2),
            &[&format!("s.yaml:{line}"), "cases"],
        );
    }
    context.write("directory/notes.txt", "");
    assert_contains(
        context.run_expect_stderr("run /bin/true --cases directory", 2),
        &["no .yaml"],
    );
}

#[test]
fn run_judges_one_problem_and_counts_other_files() {
    let context = TestContext::new();
    context.write("s/b.yaml", "cases: [{board: 12345678x}]");
    context.write("s/a/z.yaml", "cases: [{board: 1234567x8}]");
    context.write(
        "s/educoder/edu.yaml",
        "problem: educoder\ncases: [{board: 102345678}]",
    );
    let suite = describe_suite(&context, "--cases s --cases s/b.yaml");
    assert_eq!(
        suite["cases"],
        json!([
            ["z", "case 1", "1 2 3 4 5 6 7 x 8"],
            ["b", "case 1", "1 2 3 4 5 6 7 8 x"]
        ])
    );
    assert_eq!(suite["others"], 1);
    assert_eq!(
        describe_suite(&context, "--cases s --problem educoder")["others"],
        2
    );
    assert_eq!(
        describe_suite(&context, "--cases s/educoder/edu.yaml")["cases"][0][2],
        "102345678"
    );
    assert_eq!(
        describe_suite(&context, "--cases s/b.yaml --problem educoder")["cases"][0][2],
        "123456780"
    );
    assert_contains(
        context.run_expect_stderr(
            "run /bin/true --cases s/educoder/edu.yaml --problem acwing",
            2,
        ),
        &["no cases for acwing"],
    );
}

#[test]
fn file_holds_every_board_and_size_limits_are_enforced() {
    let context = TestContext::new();
    context.run_expect_stdout("cases generate -n 362880 -o all.yaml", 0);
    assert_contains(
        context.run_expect_stdout("cases check all.yaml", 0),
        &["362,880 cases", "Duplicates    none"],
    );
    assert_contains(
        context.run_expect_stderr("cases check /dev/zero", 2),
        &["limit of 64 MiB"],
    );
    context.write("deep.yaml", "[".repeat(1_000_000));
    assert_contains(
        context.run_expect_stderr("cases check deep.yaml", 2),
        &["brackets"],
    );
}

#[test]
fn directory_with_several_problems_needs_the_problem_flag() {
    for other_file in ["s/edu.yaml", "s/more/edu.yaml"] {
        let context = TestContext::new();
        context.write("s/a.yaml", "cases: [{board: 12345678x}]");
        context.write(other_file, "problem: educoder\ncases: [{board: 102345678}]");
        let error = context.run_expect_stderr("run /bin/true --cases s", 2);
        assert_contains(error, &["s/a.yaml", other_file, "--problem"]);
        assert_eq!(
            describe_suite(&context, "--cases s --problem acwing")["others"],
            1
        );
    }
}
