//! `judge prove`.

use crate::support::*;
use serde_json::json;

/// Returns a context with `p.c`, the sample IDA* with `from` replaced by `to`.
fn create_faulty_solver(from: &str, to: &str) -> Option<TestContext> {
    require_tools(&["gcc"]).then(|| {
        let context = TestContext::new();
        context.write(
            "p.c",
            format!(
                "#include <unistd.h>\n{}",
                replace_required(&read_sample_submission("AC/ida_star.c"), from, to)
            ),
        );
        context
    })
}

/// Returns a context with `p.c`, which executes `statement` before it solves `1 2 3 x 4 6 7 5 8`.
fn create_solver_with_one_faulty_board(statement: &str) -> Option<TestContext> {
    let encode_board = "int code = 0; for (int i = 0; i < 9; i++) code = code * 10 + tiles[i];";
    create_faulty_solver(
        "    if (!solvable())",
        &format!("{encode_board} if (code == 123046758) {{ {statement}; }}\nif (!solvable())"),
    )
}

#[test]
fn solver_is_optimal_on_every_board_of_three_goals() {
    let context = TestContext::new();
    for (flags, boards) in [
        ("--problem acwing", 362_880),
        ("--problem educoder", 181_440),
        ("--goal 2x1345678", 362_880),
    ] {
        let report = context.run_json(&format!(
            "prove {} --batch --shortest {flags} -- {flags}",
            get_solver_path()
        ));
        let actual = json!([
            report["version"],
            report["checked"],
            report["failed"],
            report["first_failure"],
            report["complete"]
        ]);
        assert_eq!(actual, json!([1, boards, 0, null, true]));
    }
}

#[test]
fn only_exhaustive_run_reports_every_board() {
    let (context, solver) = (TestContext::new(), get_solver_path());
    context.write(
        "small.yaml",
        "blank: x\nanswer: '{path}'\nunsolvable: unsolvable\nmax_distance: 3",
    );
    assert_contains(
        context.run_expect_stdout(&format!("prove {solver} --batch --problem small.yaml"), 0),
        &["all 30 boards", "correct on every board"],
    );
    let near = context.run_expect_stdout(&format!("prove {solver} --max-distance 3"), 0);
    assert_contains(
        &near,
        &[
            "30 of 362,880 boards",
            "15 solvable at distance 0 to 3, 15 unsolvable",
            "were not run",
        ],
    );
    let sampled =
        |seed| context.run_expect_stdout(&format!("prove {solver} --sample 101 --seed {seed}"), 0);
    assert_contains(sampled(7), &["101 of 362,880 boards, sampled with seed 7"]);
    assert_eq!(sampled(7), sampled(7));
    assert_not_contains(near + &sampled(7), &["every board"]);
}

#[test]
fn inverted_parity_check_fails_on_first_board() {
    if let Some(context) = create_faulty_solver("inversions % 2 == 0", "inversions % 2 == 1") {
        let report = context.run_json("prove p.c --max-distance 3");
        assert_eq!(
            json!([
                report["checked"],
                report["failed"],
                report["first_failure"]["reason"]
            ]),
            json!([1, 1, "claimed_unsolvable"])
        );
    }
}

#[test]
fn easiest_failure_does_not_depend_on_jobs_or_batching() {
    if let Some(context) = create_faulty_solver("return sum;", "return 3 * sum;") {
        let failure = |flags| {
            let report = context.run_json(&format!("prove p.c --shortest {flags}"));
            json!([
                report["checked"],
                report["first_failure"]["board"],
                report["first_failure"]["reason"]
            ])
        };
        let first = failure("--jobs 1");
        assert_eq!(first[2], "not_shortest");
        for flags in ["--jobs 5", "--batch --jobs 1", "--batch --jobs 5"] {
            assert_eq!(failure(flags), first);
        }
    }
}

#[test]
fn fault_on_one_hard_board_is_found() {
    let context = TestContext::new();
    context.write_script("p", r#"cat > boards; "$1" < boards | paste -d : boards - | sed 's/^6 4 7 8 5 x 3 2 1:./:/; s/.*://'"#);
    let report = context.run_json(&format!(
        "prove p --batch --all --time-limit 20s -- {}",
        get_solver_path()
    ));
    assert_eq!(
        json!([
            report["checked"],
            report["failed"],
            report["first_failure"]["board"]
        ]),
        json!([362_880, 1, "6 4 7 8 5 x 3 2 1"])
    );
}

#[test]
fn batch_traces_crash_timeout_and_extra_line_to_their_board() {
    for (statement, verdict, expected_message) in [
        ("abort()", "RE", "SIGABRT"),
        (
            "for (volatile long i = 0; i < 20000000000; i++) {}",
            "TLE",
            "CPU time",
        ),
        ("puts(\"debug\")", "WA", "neither"),
        ("exit(0)", "WA", "no line"),
    ] {
        let Some(context) = create_solver_with_one_faulty_board(statement) else {
            return;
        };
        let report =
            context.run_json("prove p.c --batch --all --max-distance 8 --time-limit 200ms");
        let failure = &report["first_failure"];
        assert_eq!(
            json!([
                report["checked"],
                report["failed"],
                failure["board"],
                failure["verdict"]
            ]),
            json!([536, 1, "1 2 3 x 4 6 7 5 8", verdict]),
            "{statement}"
        );
        assert_contains(&failure["message"], &[expected_message]);
    }
}

#[test]
fn batch_traces_missing_line_to_its_board() {
    let context = TestContext::new();
    context.write_script("p", r#"grep -v '1 2 3 x 4 6 7 5 8' | "$1""#);
    assert_contains(
        context.run_expect_stdout(
            &format!("prove p --batch --max-distance 6 -- {}", get_solver_path()),
            1,
        ),
        &["printed no line", "board    1 2 3 x 4 6 7 5 8"],
    );
}

#[test]
fn batch_hints_when_program_answers_only_first_board() {
    let context = TestContext::new();
    for body in [r#"head -n 1 | "$1""#, r#"head -n 1 | "$1" | tr -d '\n'"#] {
        context.write_script("p", body);
        assert_contains(
            context.run_expect_stdout(
                &format!(
                    "prove p --batch --all --max-distance 6 -- {}",
                    get_solver_path()
                ),
                1,
            ),
            &["answers only once"],
        );
    }
}

#[test]
fn batch_passes_when_only_total_time_exceeds_limit() {
    if let Some(context) = create_faulty_solver(
        "    if (!solvable())",
        "for (volatile int i = 0; i < 3000000; i++) {}\nif (!solvable())",
    ) {
        context.run_expect_stdout("prove p.c --batch --max-distance 7 --time-limit 50ms", 0);
    }
}

#[test]
fn all_flag_counts_failures_and_save_writes_case_file() {
    let context = TestContext::new();
    context.write_script("p", "echo unsolvable");
    let text = context.run_expect_stdout(
        "prove p --all --max-distance 2 --time-limit 3s --save found.yaml",
        1,
    );
    assert_contains(
        text,
        &[
            "claimed_unsolvable",
            "7 boards",
            "0: 1, 1: 2, 2: 4",
            "failed on 7 of the 14",
        ],
    );
    let report = context.run_json("run p --cases found.yaml");
    assert_eq!(
        json!([
            report["score"],
            report["max_score"],
            report["groups"][0]["rules"]["time_limit_ms"]
        ]),
        json!([0, 7, 3000])
    );
}

#[test]
fn sample_starts_with_edge_cases() {
    for (fault, board) in [
        ("code == 123456780", "1 2 3 4 5 6 7 8 x"),
        ("code == 867254301", "8 6 7 2 5 4 3 x 1"),
    ] {
        let code = "int code = 0; for (int i = 0; i < 9; i++) code = code * 10 + tiles[i];";
        let Some(context) = create_faulty_solver(
            "if (!solvable())",
            &format!("{code} if ({fault} || !solvable())"),
        ) else {
            return;
        };
        assert_eq!(
            context.run_json("prove p.c --sample 12")["first_failure"]["board"],
            board
        );
    }
}

/// Wrong from 20 moves on, and slow enough that the search for the easiest failure would take an hour.
const SLOW_AND_OFTEN_WRONG: &str = r#"sleep 0.05; "$1" | cut -c 1-19"#;

#[test]
fn signal_reports_easiest_failure_so_far() {
    let context = TestContext::new();
    context.write_script("p", SLOW_AND_OFTEN_WRONG);
    for name in ["INT", "TERM"] {
        let mut command =
            context.judge_std_command(&format!("prove p --json r.json -- {}", get_solver_path()));
        let log = std::fs::File::create(context.path("log")).unwrap();
        let child = command
            .stderr(log)
            .stdout(std::process::Stdio::piped())
            .spawn()
            .unwrap();
        wait_until("the first failure is shown", || {
            context.read("log").contains("Looking for an easier one")
        });
        send_signal(name, child.id());
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert_contains(
            String::from_utf8_lossy(&output.stdout),
            &["Easiest failure so far", "stopped early"],
        );
        let report = context.read_json("r.json");
        assert_eq!(
            json!([report["complete"], report["cut_short"]]),
            json!([false, true])
        );
    }
}

#[test]
fn interrupted_proof_is_not_reported_as_complete() {
    let context = TestContext::new();
    let text = context.run_expect_stdout(
        &format!("prove {} --max-time 500ms --junit j", get_solver_path()),
        0,
    );
    assert_contains(&text, &["stopped early", "were not run"]);
    assert_not_contains(text + &context.read("j"), &["every board"]);

    let marker = context.write_script("p", r#"sleep 0.05; "$1""#);
    let mut child = context
        .judge_std_command(&format!("prove p -- {}", get_solver_path()))
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    wait_until("a board runs", || {
        !find_processes(marker.to_str().unwrap()).is_empty()
    });
    send_signal("TERM", child.id());
    assert_eq!(child.wait().unwrap().code(), Some(143));
}

#[test]
fn stopping_early_is_visible_to_ci() {
    let context = TestContext::new();
    context.write_script("p", r#"sleep 0.05; "$1""#);
    for (scope, exit_code, element) in [
        ("--sample 20000", 1, "<failure"),
        ("--max-distance 12", 1, "<failure"),
        ("", 0, "<skipped"),
    ] {
        let flags = format!("{scope} --max-time 1s --junit j --json r");
        context.run_expect_stdout(
            &format!("prove p {flags} -- {}", get_solver_path()),
            exit_code,
        );
        assert_contains(context.read("j"), &["remaining boards", element]);
        assert_eq!(context.read_json("r")["cut_short"], true);
    }
}
