//! JUnit, GitHub Actions and Gradescope.

use crate::support::*;
use serde_json::{Value, json};

/// Prints workflow commands, XML, control characters and a Markdown fence to both streams.
const MARKUP_PRINTING_SCRIPT: &str = r"printf '::error::x\n  ::stop-commands::t\n##[error]y ]]> <a> &\0\033[31m\357\277\276\377\r::warning::z\n```' | tee /dev/stderr";

/// Returns the name and the result elements of each test in `file`, as `junitparser` reads them.
fn read_junit(context: &TestContext, file: &str) -> Value {
    let script = "import json, sys, junitparser\n\
        cases = [c for suite in junitparser.JUnitXml.fromfile(sys.argv[1]) for c in suite]\n\
        assert len({(c.classname, c.name) for c in cases}) == len(cases)\n\
        assert all(r.message and r.text for c in cases for r in c.result if not c.is_skipped)\n\
        print(json.dumps([[c.name, *(type(r).__name__ for r in c.result)] for c in cases]))";
    let output = assert_cmd::Command::from_std(context.command("tools-python"))
        .args(["-c", script, file])
        .assert()
        .success();
    serde_json::from_slice(&output.get_output().stdout).unwrap()
}

#[test]
fn junitparser_reads_the_junit_of_each_command() {
    if !require_tools(&["tools-python"]) {
        return;
    }
    let context = TestContext::new();
    let cases = format!(
        "cases: [{{name: \"<same\\0>\", board: {UNSOLVABLE_BOARD}}}, {{name: \"<same\\0>\", board: {SAMPLE_BOARD}}}, {{board: 12345678x}}]"
    );
    context.write(
        "s.yaml",
        format!("name: v1.2 & co\nscoring: all-or-nothing\n{cases}"),
    );
    context.write_script(
        "bad",
        &format!("read b; case $b in '2 1'*) echo unsolvable;; *) {MARKUP_PRINTING_SCRIPT};; esac"),
    );
    context.write_executable("correct", CORRECT_SCRIPT);
    context.write("broken", "#!/bin/sh\r\n");
    context.write("no-interpreter", "#!/no/interpreter\n");
    let (first, second) = ("<same\\u{0}>", "<same\\u{0}> #2");
    for (command_line, code, expected) in [
        (
            "run bad --cases s.yaml",
            1,
            json!([[first], [second, "Failure"], ["case 3", "Skipped"]]),
        ),
        (
            "run broken --cases s.yaml",
            1,
            json!([["build", "Failure"]]),
        ),
        (
            "run no-interpreter --cases s.yaml",
            3,
            json!([["build", "Error"]]),
        ),
        ("prove bad", 1, json!([["every board", "Failure"]])),
        (
            "prove correct --max-distance 0",
            0,
            json!([["chosen boards"]]),
        ),
        (
            "compare correct bad --cases s.yaml",
            1,
            json!([
                [first],
                [second, "Failure"],
                ["case 3", "Failure"],
                ["slowdown"]
            ]),
        ),
    ] {
        context.run_expect_stdout(&format!("{command_line} --junit j.xml"), code);
        assert_eq!(read_junit(&context, "j.xml"), expected, "{command_line}");
    }
}

#[test]
fn github_annotations_locate_cases_and_escape_program_output() {
    let context = TestContext::new()
        .with_env("GITHUB_ACTIONS", "true")
        .with_env("GITHUB_STEP_SUMMARY", "summary.md");
    context.write("cases/a,b.yaml", "name: '::error::group ##[x]'\ncases:\n  # first\n  - board: 1234567x8\n\n  - name: second\n    board: 23415x768\n");
    context.write("summary.md", "earlier\n");
    context.write_script("p", MARKUP_PRINTING_SCRIPT);
    context.write_executable("correct", CORRECT_SCRIPT);
    for (command_line, annotation_count) in [
        ("run p --cases cases", 2),
        ("compare correct p --cases cases", 2),
        ("prove p", 1),
        ("run p --cases cases --json -", 2),
        ("run p --junit - --all", 10),
    ] {
        let output = context
            .judge_command(command_line)
            .assert()
            .code(1)
            .get_output()
            .clone();
        let log = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let commands: Vec<_> = log
            .split(['\r', '\n'])
            .filter(|line| line.trim_start().starts_with("::"))
            .collect();
        assert_eq!(commands.len(), annotation_count, "{log}");
        assert!(
            commands
                .iter()
                .all(|command| command.starts_with("::error ")),
            "{log}"
        );
        assert_not_contains(&log, &["##["]);
        if command_line.contains("--cases") {
            assert_contains(
                commands.join("\n"),
                &[
                    "file=cases/a%2Cb.yaml,line=4,",
                    "file=cases/a%2Cb.yaml,line=6,",
                ],
            );
        }
    }
    let summary = context.read("summary.md");
    assert_contains(
        &summary,
        &[
            "earlier\n### judge run",
            "### judge compare",
            "### judge prove",
        ],
    );
    assert!(
        summary.lines().skip(1).all(|line| line.is_empty()
            || line.starts_with("    ")
            || line.starts_with("### judge"))
    );
}

#[test]
fn gradescope_file_is_valid_for_every_exit_code() {
    let context = TestContext::with_suite();
    context.write_executable("half", HALF_CORRECT_SCRIPT);
    context.write("broken", "#!/bin/sh\r\n");
    context.write("no-interpreter", "#!/no/interpreter\n");
    context.write("essay/report.pdf", "");
    for (command_line, code, score, expected_output) in [
        ("half --cases suite", 1, 5, "wrong answer"),
        ("broken --cases suite", 1, 0, "CRLF"),
        ("essay --cases suite", 2, 0, "only report.pdf"),
        ("no-interpreter --cases suite", 3, 0, "not a grade"),
        ("half --cases absent", 2, 0, "not a grade"),
    ] {
        context.run_expect_stdout(
            &format!("run {command_line} --gradescope results.json"),
            code,
        );
        let results = context.read_json("results.json");
        assert_eq!(
            json!([results["score"], results["output_format"]]),
            json!([score, "text"])
        );
        assert_contains(&results["output"], &[expected_output]);
        let tests = results["tests"].as_array().unwrap();
        assert_eq!(
            tests
                .iter()
                .map(|test| test["score"].as_i64().unwrap())
                .sum::<i64>(),
            score
        );
        assert!(tests.iter().all(|test| {
            ["name", "max_score", "status", "output", "visibility"]
                .iter()
                .all(|key| !test[key].is_null())
        }));
        assert_not_contains(&results, &[context.path("").to_str().unwrap()]);
        std::fs::remove_file(context.path("results.json")).unwrap();
    }
}
