//! `judge check` as another judge's special checker.

use crate::support::*;
use predicates::str::contains;

#[test]
fn testlib_and_kattis_protocols_return_their_exit_codes() {
    let context = TestContext::new();
    context.write("feedback/.keep", "");
    let longer_path = format!("ud{SAMPLE_PATH}");
    for (input, answer, output, flags, testlib, kattis) in [
        (
            "2  3  4  1  5  x  7  6  8 \r\n",
            SAMPLE_PATH,
            &*longer_path,
            "",
            0,
            42,
        ),
        (SAMPLE_BOARD, "", &longer_path, "--shortest", 1, 43),
        (SAMPLE_BOARD, "any path", "uu", "", 1, 43),
        (SAMPLE_BOARD, SAMPLE_PATH, "19", "", 2, 43),
        ("102345678\n", "l", "l", "", 0, 42),
        (
            "1234567x8\n21345678x\n",
            "r\nunsolvable\n",
            "r\nunsolvable\n",
            "",
            0,
            42,
        ),
        (
            "1234567x8\n21345678x\n",
            "r\nunsolvable\n",
            "r\n",
            "",
            1,
            43,
        ),
        ("not a board", "", "", "", 3, 3),
        // The jury's answer shows that these tests have another goal.
        ("123456708", "r", "r", "", 3, 3),
        ("123456708", "r", "r", "--goal 123456780", 0, 42),
        (
            SAMPLE_BOARD,
            "",
            &longer_path,
            "--testset tests --group 1",
            0,
            42,
        ),
        ("1234567x8", "\u{feff}r", "\u{feff}r", "", 0, 42),
        ("1234567x8", "\u{feff}u", "r", "", 3, 3),
        (SAMPLE_BOARD, "", "", "--no-such-flag", 3, 3),
    ] {
        [("in", input), ("ans", answer), ("out", output)]
            .iter()
            .for_each(|(name, text)| _ = context.write(name, text));
        context
            .judge_command(&format!("check {flags} in out ans"))
            .assert()
            .code(testlib);
        context
            .judge_command(&format!("check {flags} in ans feedback/"))
            .write_stdin(output)
            .assert()
            .code(kattis);
    }
    context.run_expect_stderr("check in absent ans", 2);
    context.run_expect_stderr("check in out absent", 3);
    context
        .judge_command("check in ans feedback/ shortest")
        .write_stdin(longer_path)
        .assert()
        .code(43);
    assert_contains(
        context.read("feedback/judgemessage.txt"),
        &["2 more than the 19 needed"],
    );
}

/// Returns a correct program whose paths differ from the exported answers, and a wrong one.
fn create_programs() -> [String; 2] {
    let correct = replace_required(
        &read_sample_submission("AC/ida_star.c"),
        "return path;",
        "return printf(blank > 2 ? \"ud\" : \"du\"), path;",
    );
    [
        correct,
        read_sample_submission("claimed_unsolvable/solved_board.c"),
    ]
}

#[test]
fn works_as_checker_for_online_judge_tools() {
    if !require_tools(&["oj", "gcc"]) {
        return;
    }
    let context = TestContext::with_suite();
    context.run_expect_stdout("cases export suite --out test", 0);
    // A recent cache entry stops oj from querying PyPI for its latest version.
    let cache_entry = serde_json::json!({"time": 1e12, "version": "0.0.0"});
    let version_cache = serde_json::json!({"online-judge-tools": cache_entry, "online-judge-api-client": cache_entry});
    context.write("online-judge-tools/pypi.json", version_cache.to_string());
    let run_oj = |source: &str, checker: &str| {
        compile_c(&context.write("a.c", source), &context.path("a.out"), &[]);
        context
            .shell_command(&format!("XDG_CACHE_HOME=$PWD oj test -c ./a.out {checker}"))
            .assert()
    };
    let [correct, wrong] = create_programs();
    run_oj(&correct, "").failure();
    run_oj(&correct, "--judge-command 'judge check'")
        .success()
        .stdout(contains("4 cases"));
    run_oj(&wrong, "--judge-command 'judge check'")
        .failure()
        .stdout(contains("3 AC / 4 cases"));
}

#[test]
fn works_as_validator_for_problemtools() {
    if !require_tools(&["verifyproblem", "gcc"]) {
        return;
    }
    let context = TestContext::with_suite();
    let [correct, wrong] = create_programs();
    context.write(
        "puzzle/problem.yaml",
        "name: 8-puzzle\nvalidation: custom\n",
    );
    context.write("puzzle/submissions/accepted/correct.c", correct);
    context.write("puzzle/submissions/wrong_answer/wrong.c", wrong);
    context.write_script("puzzle/output_validators/replay/build", "");
    context.write_script(
        "puzzle/output_validators/replay/run",
        &format!("exec {JUDGE} check \"$@\""),
    );
    context.run_expect_stdout(
        "cases export suite/2.yaml --format kattis --out puzzle/data/sample",
        0,
    );
    context.run_expect_stdout(
        "cases export suite/1.yaml suite/3.yaml --format kattis --out puzzle/data/secret",
        0,
    );
    let output = context
        .shell_command("verifyproblem puzzle -p submissions")
        .assert()
        .success();
    assert_contains(
        String::from_utf8_lossy(&output.get_output().stdout),
        &["correct.c (C) OK: AC", "wrong.c (C) OK: WA"],
    );
}

#[test]
fn appes_flag_writes_xml_report() {
    let context = TestContext::new();
    context.write("in", SAMPLE_BOARD);
    context.write("ans", SAMPLE_PATH);
    for (output, flag, code, outcome) in [
        (SAMPLE_PATH, "-appes", 0, "accepted"),
        ("uu", "-APPES", 1, "wrong-answer"),
        ("<", "-appes", 2, "presentation-error"),
    ] {
        context.write("out", output);
        context.run_expect_stdout(&format!("check in out ans report {flag}"), code);
        assert_contains(
            context.read("report"),
            &[
                "<?xml",
                &format!("<result outcome = \"{outcome}\">"),
                "</result>",
            ],
        );
    }
}
