//! The explanation of a failure: its message, its hints and its rerun command.

use crate::support::*;

/// Returns `SAMPLE_PATH` with each letter of `from` replaced by the matching letter of `to`.
fn map_sample_moves(from: &str, to: &str) -> String {
    SAMPLE_PATH
        .chars()
        .map(|letter| to.chars().nth(from.find(letter).unwrap()).unwrap())
        .collect()
}

#[test]
fn common_mistakes_get_a_hint_and_stay_wrong_answers() {
    let context = TestContext::new();
    let letters: Vec<String> = SAMPLE_PATH.chars().map(String::from).collect();
    let other_goal = context.run_json("run /bin/true --board 23415x768 --goal x12345678")["cases"]
        [0]["right_answer"]
        .clone();
    for (output, hint) in [
        (
            map_sample_moves("udlr", "durl"),
            "move the tile instead of the blank",
        ),
        (SAMPLE_PATH.chars().rev().collect(), "reversed"),
        (
            map_sample_moves("udlr", "durl").chars().rev().collect(),
            "from the goal to the start",
        ),
        (map_sample_moves("udlr", "udrl"), "l and r are swapped"),
        (map_sample_moves("udlr", "lrud"), "Rows and columns"),
        (other_goal.as_str().unwrap().to_owned(), "goal of educoder"),
        (SAMPLE_PATH[..18].to_owned(), "last move (r) is missing"),
        (format!("{SAMPLE_PATH}u"), "then continues"),
        (SAMPLE_PATH.to_uppercase(), "capitals"),
        (letters.join(" "), "spaces"),
        (letters.join("\n"), "separators"),
        (format!("['{}']", letters.join("', '")), "Python"),
        (map_sample_moves("udlr", "上下左右"), "as words"),
        ("19".to_owned(), "correct move count"),
        (
            format!("expanded 283 nodes\npath: {SAMPLE_PATH}\n"),
            "surrounded",
        ),
        (format!("{SAMPLE_PATH}\n{SAMPLE_PATH}"), "more than once"),
    ] {
        context.write("output", &output);
        let case = context.run_single_case(&format!("/bin/cat --board {SAMPLE_BOARD} -- output"));
        assert_verdict(&case, "WA");
        assert_contains(&case["evidence"]["hints"], &[hint]);
    }
}

#[test]
fn wrong_path_without_known_cause_gets_no_hint() {
    let context = TestContext::new();
    context.write_script("p", "echo ulldrdl");
    assert_eq!(
        context.run_single_case(&format!("p --board {SAMPLE_BOARD}"))["evidence"]["hints"],
        serde_json::json!([])
    );
}

#[test]
fn failure_shows_boards_and_rerun_command_reproduces_it() {
    let context = TestContext::new();
    context.write(
        "s.yaml",
        format!("shortest: true\ntime_limit: 3s\ncases: [{{board: {SAMPLE_BOARD}}}]"),
    );
    context.write_script("my program", "seq 30 >&2; echo $1");
    let text = context.run_expect_stdout("run 'my program' --cases s.yaml -- ulu", 1);
    let drawing = ["2 3 4    2 x 3", "1 5 x    1 5 4", "7 6 8    7 6 8"];
    assert_contains(
        &text,
        &[
            "move 3 (u) leaves the board",
            "2 3 4 1 5 x 7 6 8",
            "output   ulu",
            "(19 moves)",
            "| 30",
        ],
    );
    assert_contains(&text, &drawing);
    assert_not_contains(&text, &["| 1\n"]);

    let command = text
        .lines()
        .find_map(|line| line.trim().strip_prefix("rerun"))
        .unwrap();
    assert_contains(command, &["--shortest", "--time-limit 3s"]);
    context
        .shell_command(command)
        .assert()
        .code(1)
        .stdout(predicates::str::contains("move 3 (u) leaves the board"));
}

#[test]
fn runtime_error_names_signal_or_exit_code() {
    let context = TestContext::new();
    for (body, expected) in [
        ("kill -s SEGV $$", "segmentation fault"),
        ("kill -s FPE $$", "division by zero"),
        ("exit 7", "exit code 7"),
    ] {
        context.write_script("p", body);
        assert_contains(
            context.run_expect_stdout(&format!("run p --board {SAMPLE_BOARD}"), 1),
            &[expected],
        );
    }
}

#[test]
fn accepted_path_reports_extra_moves() {
    let context = TestContext::new();
    context.write_script("p", &format!("echo udud{SAMPLE_PATH}"));
    assert_contains(
        context.run_expect_stdout(&format!("run p --board {SAMPLE_BOARD}"), 0),
        &["23 moves, 4 more than the 19 needed"],
    );
}

#[test]
fn control_characters_in_program_output_are_escaped() {
    let context = TestContext::new().with_env("CLICOLOR_FORCE", "1");
    context.write_script("p", "printf '\\033]0;title\\007\\033[2J\\342\\200\\256' | tee /dev/stderr; yes x | head -n 100000");
    let text = context.run_expect_stdout(&format!("run p --board {SAMPLE_BOARD}"), 1);
    assert_not_contains(&text, &["\x1b]", "\x1b[2J", "\x07", "\u{202e}"]);
    assert!(text.len() < 3000, "{text}");
}

#[test]
fn timeout_only_on_unsolvable_boards_gets_parity_hint() {
    let context = TestContext::new();
    let hang = "i=0; while [ $i -lt 9000000 ]; do i=$((i + 1)); done";
    context.write_script(
        "p",
        &format!("read board; case $board in 2*) {hang};; esac; echo r"),
    );
    let feedback = |solvable_count| {
        let solvable = "--board 1234567x8 ".repeat(solvable_count);
        let flags = format!("{solvable} --board {UNSOLVABLE_BOARD} --time-limit 50ms");
        context.run_expect_stdout(&format!("run p {flags}"), 1)
    };
    assert_contains(feedback(5), &["TLE", "parity"]);
    assert_not_contains(feedback(0), &["parity"]);
}
