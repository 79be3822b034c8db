//! The reason and the hints for wrong answers to built-in problems.

use super::check_answer_text;
use super::hints::diagnose_failed_run;
use crate::problem::Problem;
use crate::problem::tests::create_instance;
use crate::rules::Rules;
use crate::text::Message;
use crate::verdict::Verdict;
use sandbox::Termination;

#[test]
fn wrong_answer_gets_its_reason_and_only_hints_with_evidence() {
    let (sample, sample_path) = ("23415x768", "ullddrurdllurdruldr");
    let [blank_left, blank_up, two_moves] = [
        "1,2,3,4,5,6,7,8,9,10,11,12,13,14,0,15",
        "1,2,3,4,5,6,7,8,9,10,11,0,13,14,15,12",
        "1234x5786",
    ];
    let (long_path, claim) = ("UD".repeat(25) + "R", "This puzzle is not solvable.");
    #[rustfmt::skip]
    let table: [(_, _, _, _, &[&str]); _] = [
        ("acwing-845", sample, sample_path, "malformed", &["hint-correct-path-for-count", "hint-other-problem"]),
        ("acwing-845", sample, "20", "wrong_count", &["hint-one-too-many"]),
        ("acwing-845", sample, "18", "wrong_count", &["hint-one-too-few"]),
        ("acwing-845", sample, "21", "not_shortest", &["hint-count-not-optimal"]),
        ("acwing-845", sample, "19 steps", "malformed", &["hint-extra-output"]),
        ("acwing-845", sample, "\x1b[1m19", "malformed", &["hint-ansi-escapes"]),
        ("acwing-845", "21345678x", "unsolvable", "malformed", &["hint-unsolvable-wording", "hint-other-problem"]),
        ("acwing", sample, "19", "malformed", &["hint-correct-count-for-path", "hint-other-problem"]),
        ("hdu-3567", two_moves, "Case 1: 2\nrd\nrd", "malformed", &["hint-other-format"]),
        ("hdu-3567", two_moves, "2\nrd", "malformed", &["hint-other-format"]),
        ("hdu-3567", two_moves, "Case 1: 3\nrd", "wrong_count", &[]),
        ("hdu-3567", two_moves, "Case 1: 4\nudrd", "not_shortest", &[]),
        ("hdu-3567", sample, "Case 1: 19\nullddrurdllurdruldr", "not_first", &["hint-not-first"]),
        ("princeton", "1203", "1\n1 2 3 0\n1 2 0 3", "illegal_move", &["hint-list-reversed"]),
        ("uva-10181", blank_left, "r", "malformed", &["hint-correct-moves-wrong-notation"]),
        ("uva-10181", blank_left, &long_path, "too_long", &[]),
        ("uva-10181", blank_up, claim, "claimed_unsolvable", &["hint-other-parity"]),
        ("uva-10181", blank_left, claim, "claimed_unsolvable", &[]),
    ];
    for (problem, board, output, expected_reason, expected_hints) in table {
        let rules = Rules::from_problem(Problem::find(problem, "".as_ref()).unwrap());
        let instance = create_instance(&rules, board);
        let outcome = check_answer_text(&rules, 1, &instance, output.as_bytes(), &str::to_owned);
        assert_eq!(
            outcome.reason.unwrap().to_string(),
            expected_reason,
            "{problem}: {output}"
        );
        let hints = outcome.details.unwrap().hints;
        assert_eq!(
            Vec::from_iter(hints.iter().filter_map(Message::id)),
            expected_hints,
            "{problem}: {output}"
        );
    }
}

#[test]
fn failed_run_gets_a_hint_only_on_evidence() {
    let rules = Rules::from_problem(Problem::default());
    let instance = create_instance(&rules, "1234x5786");
    let (exited, killed) = (Termination::Exited(1), Termination::Signalled(9));
    let full_buffer = "x".repeat(8192);
    #[rustfmt::skip]
    let table = [
        (Verdict::Re, exited, false, "rd\n", Some("hint-correct-but-exit-code")),
        (Verdict::Re, killed, false, "rd\n", Some("hint-correct-but-crashed")),
        (Verdict::Re, exited, false, "r\n", None),
        (Verdict::Tle, killed, true, "rd\n", Some("hint-correct-but-running")),
        (Verdict::Tle, killed, true, "", Some("hint-idle-without-output")),
        (Verdict::Tle, killed, false, "", None),
        (Verdict::Tle, killed, false, &full_buffer, Some("hint-unflushed-output")),
        (Verdict::Tle, killed, false, "searching\n", None),
    ];
    for (verdict, termination, was_idle, output, expected_id) in table {
        let hint = diagnose_failed_run(
            &rules,
            &instance,
            verdict,
            termination,
            was_idle,
            output.as_bytes(),
        );
        assert_eq!(
            hint.as_ref().and_then(Message::id),
            expected_id,
            "{verdict} {output:.20}"
        );
    }
}
