//! A snapshot of each report format. `INSTA_UPDATE=always` rewrites the snapshots.

use crate::support::*;
use regex_lite::Regex;

/// Patterns of the values that vary between runs or machines, and their replacements.
const REDACTIONS: [(&str, &str); 10] = [
    (
        r#""(cpu_ms|wall_ms|memory_kib|estimate|low|high|pairs|landlock_abi)": [\d.e-]+"#,
        r#""$1": "*""#,
    ),
    (r#" time="[\d.]+""#, r#" time="*""#),
    (r"[\d.]+ (ms|s|MiB)\b", "* $1"),
    (r"[\d.]+x \([\d.]+ to [\d.]+\)", "*x"),
    (r"\d+% of the", "*% of the"),
    (r"\d+ pairs", "* pairs"),
    (r"Landlock ABI \d+|ptrace", "*"),
    (r"(?s)<style>.*</style>", "<style>*</style>"),
    (r"(?s)<script>.*</script>", "<script>*</script>"),
    (r"(?m) +$", ""),
];

const MIXED_VERDICTS_SCRIPT: &str =
    "read b; case $b in *'8 x') echo ud;; '2 3'*) echo lost >&2; echo uu;; *) echo r;; esac";

fn create_context() -> TestContext {
    let context = TestContext::with_suite();
    context.write_executable("correct", CORRECT_SCRIPT);
    context.write_script("mixed", MIXED_VERDICTS_SCRIPT);
    context
}

#[track_caller]
fn assert_snapshot(name: &str, report: String) {
    let redacted = REDACTIONS
        .iter()
        .fold(report, |text, (pattern, replacement)| {
            Regex::new(pattern)
                .unwrap()
                .replace_all(&text, *replacement)
                .into_owned()
        });
    insta::with_settings!({omit_expression => true, prepend_module_to_snapshot => false}, {
        insta::assert_snapshot!(name, redacted);
    });
}

/// Snapshots the text, JSON, JUnit and GitHub reports of `command_line`, which must exit with 1.
fn assert_shared_reports(context: &TestContext, command_line: &str) {
    let command = command_line.split(' ').next().unwrap();
    let text = context.run_expect_stdout(&format!("{command_line} --json j --junit x"), 1);
    let mut on_github = context.judge_command(command_line);
    on_github
        .env("GITHUB_ACTIONS", "true")
        .env("GITHUB_STEP_SUMMARY", "summary");
    let log = String::from_utf8(on_github.output().unwrap().stdout).unwrap();
    let annotations = log
        .split_inclusive('\n')
        .filter(|line| line.starts_with("::"));
    let github = format!(
        "{}\n{}",
        String::from_iter(annotations),
        context.read("summary")
    );
    for (format, report) in [
        ("text", text),
        ("json", context.read("j")),
        ("junit", context.read("x")),
        ("github", github),
    ] {
        assert_snapshot(&format!("{command}_{format}"), report);
    }
}

#[test]
fn run_reports_match_snapshots() {
    let context = create_context();
    assert_shared_reports(&context, "run mixed --cases suite");
    for lang in ["en", "zh"] {
        context.run_expect_stdout(
            &format!("run mixed --cases suite --html h --gradescope g --lang {lang}"),
            1,
        );
        assert_snapshot(&format!("run_html_{lang}"), context.read("h"));
        assert_snapshot(&format!("run_gradescope_{lang}"), context.read("g"));
    }
    context.write("crlf", "#!/bin/sh\r\n");
    assert_snapshot(
        "run_text_build_failure",
        context.run_expect_stdout("run crlf --cases suite", 1),
    );
    assert_snapshot(
        "run_text_accepted",
        context.run_expect_stdout("run correct --cases suite", 0),
    );
}

#[test]
fn prove_reports_match_snapshots() {
    assert_shared_reports(&create_context(), "prove mixed --max-distance 1 --all");
}

#[test]
fn compare_reports_match_snapshots() {
    assert_shared_reports(
        &create_context(),
        "compare correct mixed --cases suite --max-slowdown 1000",
    );
}

#[test]
fn cases_check_report_matches_snapshot() {
    let context = create_context();
    context.write("programs/AC/correct.sh", CORRECT_SCRIPT);
    context.write("programs/claimed_unsolvable/half.sh", HALF_CORRECT_SCRIPT);
    context.write("programs/TLE/half.sh", HALF_CORRECT_SCRIPT);
    assert_snapshot(
        "cases_check_text",
        context.run_expect_stdout("cases check suite --submissions programs", 1),
    );
}
