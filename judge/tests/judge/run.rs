//! `judge run`.

use crate::support::*;
use predicates::prelude::*;
use serde_json::{Value, json};
use std::process::Stdio;

#[test]
fn solver_passes_both_default_suites_with_shortest() {
    let context = TestContext::new();
    context.write("cases/broken.yaml", "not: [a suite");
    for problem in ["acwing", "educoder"] {
        let report = context.run_json(&format!(
            "run {} --shortest --problem {problem} -- --problem {problem}",
            get_solver_path()
        ));
        assert_eq!(
            (&report["verdict"], &report["score"], &report["max_score"]),
            (&json!("AC"), &json!(100), &json!(100))
        );
        assert_eq!(report["suite"]["name"], "built-in");
    }
}

#[test]
fn custom_goal_of_opposite_parity_is_judged() {
    let context = TestContext::new();
    context.write("g.yaml", "goal: 1238x4765\ncases:\n  - {board: 28316475x}\n  - {board: 2831647x5, expect: 5}\n  - {board: 12345678x, expect: unsolvable}\n");
    context.run_expect_stdout(
        &format!(
            "run {} --cases g.yaml --shortest -- --goal 1238x4765",
            get_solver_path()
        ),
        0,
    );
    context.run_expect_stdout(&format!("run {} --cases g.yaml", get_solver_path()), 1);
}

#[test]
fn input_is_exactly_one_line() {
    let context = TestContext::new();
    context.write_script("p", "cat | tr ' \\n' '_$'");
    assert_eq!(
        context.run_single_case(&format!("p --board {SAMPLE_BOARD}"))["evidence"]["printed"],
        "2_3_4_1_5_x_7_6_8$"
    );
    assert_eq!(
        context.run_single_case("p --board 724506831 --problem educoder")["evidence"]["printed"],
        "724506831$"
    );
}

#[test]
fn each_verdict_and_reason_occurs_with_and_without_sandbox() {
    let context = TestContext::new();
    let correct = format!("echo {SAMPLE_PATH}");
    for (body, board, flags, verdict, reason) in [
        (
            &*format!("printf ' \\t{SAMPLE_PATH}\\r\\n\\n'"),
            SAMPLE_BOARD,
            "--shortest",
            "AC",
            None,
        ),
        ("true", "12345678x", "", "AC", None),
        ("echo ud", "12345678x", "", "AC", None),
        ("echo unsolvable", UNSOLVABLE_BOARD, "", "AC", None),
        ("echo r", SAMPLE_BOARD, "", "WA", Some("illegal_move")),
        ("echo u", SAMPLE_BOARD, "", "WA", Some("not_at_goal")),
        ("true", SAMPLE_BOARD, "", "WA", Some("not_at_goal")),
        (
            "echo unsolvable",
            SAMPLE_BOARD,
            "",
            "WA",
            Some("claimed_unsolvable"),
        ),
        (
            "echo u",
            UNSOLVABLE_BOARD,
            "",
            "WA",
            Some("missed_unsolvable"),
        ),
        (
            &format!("echo ud{SAMPLE_PATH}"),
            SAMPLE_BOARD,
            "--shortest",
            "WA",
            Some("not_shortest"),
        ),
        (
            "printf 'u\\377\\0'",
            SAMPLE_BOARD,
            "",
            "WA",
            Some("malformed"),
        ),
        (&format!("{correct}; exit 3"), SAMPLE_BOARD, "", "RE", None),
        (
            &format!("{correct}; kill -s KILL $$"),
            SAMPLE_BOARD,
            "",
            "RE",
            None,
        ),
        (
            &format!("{correct}; sleep 20"),
            SAMPLE_BOARD,
            "--time-limit 200ms",
            "TLE",
            None,
        ),
        ("head -c 9000000 /dev/zero", SAMPLE_BOARD, "", "OLE", None),
    ] {
        context.write_script("p", body);
        for sandbox_flag in ["", "--no-sandbox"] {
            let case =
                context.run_single_case(&format!("p --board {board} {flags} {sandbox_flag}"));
            assert_eq!(
                (&case["verdict"], &case["reason"]),
                (&json!(verdict), &json!(reason)),
                "{body} {sandbox_flag}"
            );
        }
    }
}

#[test]
fn path_just_under_output_limit_is_replayed() {
    let context = TestContext::new();
    context.write_script("p", "yes ud | head -n 4000000 | tr -d '\\n'");
    let case = context.run_single_case("p --board 12345678x --time-limit 10s");
    assert_eq!(
        (&case["verdict"], &case["moves"]),
        (&json!("AC"), &json!(8_000_000))
    );
}

#[test]
fn json_report_has_documented_fields() {
    let context = TestContext::new();
    context.write("e.yaml", format!("name: Edge cases\npoints: 20\ncases:\n  - name: statement sample\n    board: {SAMPLE_BOARD}\n  - board: {UNSOLVABLE_BOARD}\n"));
    context.write_script(
        "a.out",
        "read b; case $b in '2 1'*) echo unsolvable;; *) echo uu;; esac",
    );
    let report = context.run_json("run a.out --cases e.yaml");
    for (key, value) in [
        ("version", json!(1)),
        ("submission", json!("a.out")),
        ("verdict", json!("WA")),
        ("score", json!(10)),
        ("max_score", json!(20)),
    ] {
        assert_eq!(report[key], value);
    }
    let expected = json!({"group": "Edge cases", "name": "statement sample", "board": "2 3 4 1 5 x 7 6 8", "verdict": "WA",
        "reason": "illegal_move", "message": "move 2 (u) leaves the board", "moves": 2, "shortest": 19});
    let case = &report["cases"][0];
    expected
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(key, value)| assert_eq!(&case[key], value));
    assert!(
        ["cpu_ms", "wall_ms", "memory_kib"]
            .iter()
            .all(|key| case[key].as_f64().unwrap() > 0.0)
    );
    assert_eq!(report["sandbox"]["confined"], true);
}

fn join_verdicts(report: &Value) -> String {
    let cases = report["cases"].as_array().unwrap().iter();
    cases
        .map(|case| case["verdict"].as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn scoring_and_skipping_do_not_depend_on_jobs() {
    let context = TestContext::new();
    let cases = format!(
        "cases: [{{board: {UNSOLVABLE_BOARD}}}, {{board: {SAMPLE_BOARD}}}, {{board: 12345687x}}]"
    );
    context.write(
        "s/a.yaml",
        format!("points: 10\nscoring: all-or-nothing\n{cases}"),
    );
    context.write("s/b.yaml", format!("points: 10\n{cases}"));
    context.write("s/c.yaml", &cases);
    // The failure is the slowest case, so other workers get past it.
    context.write_script(
        "p",
        "read b; case $b in '2 3'*) sleep 0.2;; esac; echo unsolvable",
    );
    for jobs in [1, 2, 9] {
        let report = context.run_json(&format!("run p --cases s --jobs {jobs}"));
        assert_eq!(join_verdicts(&report), "AC WA SKIP AC WA AC AC WA AC");
        assert_eq!(
            (&report["score"], &report["max_score"]),
            (&json!(8.66), &json!(23))
        );
    }
    assert_eq!(
        join_verdicts(&context.run_json("run p --cases s/a.yaml --all")),
        "AC WA AC"
    );
}

#[test]
fn flags_override_case_file() {
    let context = TestContext::new();
    context.write(
        "s.yaml",
        "time_limit: 9s\nmemory_limit: 1GB\ncases: [{board: 12345678x}]",
    );
    context.write_script("p", "echo ud");
    context.run_expect_stdout("run p --cases s.yaml", 0);
    let report =
        context.run_json("run p --cases s.yaml --shortest --time-limit 0.5s --memory-limit 32MB");
    let rules = &report["groups"][0]["rules"];
    assert_eq!(
        (
            &report["verdict"],
            &rules["time_limit_ms"],
            &rules["memory_limit_kib"]
        ),
        (&json!("WA"), &json!(500), &json!(32768))
    );
}

#[test]
fn hidden_case_shows_only_group_name_and_verdict() {
    let context = TestContext::with_suite();
    context.write_script("p", "read b; echo \"out $b\"; echo \"err $b\" >&2");
    let text = context.run_expect_stdout(
        "run p --cases suite/3.yaml --html h --junit j --gradescope g",
        1,
    );
    for report in [
        text,
        context.read("h"),
        context.read("j"),
        context.read("g"),
    ] {
        assert_contains(&report, &["Secret", "WA"]);
        assert_not_contains(&report, &["2 1 3", "213", "swapped", "err "]);
    }
}

#[test]
fn report_of_all_failing_program_has_at_most_50_lines() {
    let context = TestContext::new();
    context.write_script("p", "echo ul");
    let text = context.run_expect_stdout("run p --all", 1);
    assert!(text.lines().count() <= 50, "{text}");
    assert_contains(
        text.lines().last().unwrap(),
        &["score 0/100", "slowest", "peak memory"],
    );
    assert_not_contains(text, &["\x1b"]);
}

#[test]
fn terminal_gets_color_and_progress_unless_no_color_is_set() {
    if !require_tools(&["script"]) {
        return;
    }
    let context = TestContext::with_suite().with_env("TERM", "xterm");
    context.write_script("p", "sleep 0.1");
    let run_on_terminal = |setting| {
        context
            .shell_command(&format!(
                "unset CI NO_COLOR; {setting} script -qc 'judge run p --cases suite' /dev/null"
            ))
            .assert()
    };
    run_on_terminal("")
        .stdout(predicate::str::contains("\x1b[31m").and(predicate::str::contains("/4 cases")));
    run_on_terminal("NO_COLOR=1").stdout(
        predicate::str::contains("\x1b[31m")
            .not()
            .and(predicate::str::contains("wrong answer")),
    );
}

#[test]
fn closed_stdout_does_not_affect_exit_code_or_reports() {
    let context = TestContext::with_suite();
    context.write_executable("p", CORRECT_SCRIPT);
    let mut child = context
        .judge_std_command("run p --cases suite --json r.json")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
    assert_eq!(context.read_json("r.json")["score"], 10);
}

#[test]
fn usage_error_exits_2_and_preserves_submission() {
    let context = TestContext::with_suite();
    context.write_executable("p", CORRECT_SCRIPT);
    context.write("notes.txt", "hello");
    for (line, cause) in [
        ("run absent", "cannot read absent"),
        ("run notes.txt", "not an executable"),
        ("run p --cases absent", "cannot read absent"),
        ("run p --time-limit 1", "needs a unit"),
        ("run p --json p/r.json", "cannot write"),
        ("run p --json - --junit -", "two reports"),
        ("run p --json p", "being judged"),
        ("run p --allow-read absent", "cannot allow reading"),
        (
            "run p --board 021345678 --problem educoder",
            "only solvable",
        ),
        ("", "Where to begin"),
    ] {
        assert_contains(context.run_expect_stderr(line, 2), &[cause]);
    }
    assert_eq!(context.read("p").as_bytes(), CORRECT_SCRIPT);
}

#[test]
fn program_can_read_files_named_in_its_arguments() {
    let context = TestContext::new();
    context.write("first", "unsol");
    context.write("data/second", "vable");
    context.write_script("p", r#"[ "$3" = 'a b' ] && cat "$1" "${2#--table=}""#);
    context.run_expect_stdout(
        &format!("run p --board {UNSOLVABLE_BOARD} -- first --table=data/second 'a b'"),
        0,
    );
}

#[test]
fn many_cases_leak_no_descriptors_or_temporary_files() {
    let context = TestContext::new();
    std::fs::create_dir(context.path("tmp")).unwrap();
    context.run_expect_stdout("cases generate -n 1000 -o many.yaml", 0);
    context
        .shell_command(&format!(
            "ulimit -n 40; TMPDIR=tmp judge run {} --cases many.yaml --jobs 2",
            get_solver_path()
        ))
        .assert()
        .success();
    assert_eq!(context.path("tmp").read_dir().unwrap().count(), 0);
}
