//! The lenient score, programs that are correct for another problem, and extra cases.

use crate::problem_programs::{build_solution, get_solution_body};
use crate::support::*;
use serde_json::json;

const BOARDS: &str =
    "--board 12345678x --board 1234567x8 --board 123x46758 --board 23415x768 --board 21345678x";

#[test]
fn lenient_score_tolerates_format_errors_but_not_wrong_answers() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::new();
    let for_each_move = |statement: &str| {
        format!(
            r#"if (length < 0) puts("unsolvable"); for (int i = 0; i < length; i++) {statement};"#
        )
    };
    for (problem, print_statement, lenient_score, format_errors) in [
        (
            "acwing",
            r#"printf("Moves are u d l r. Board: %s\n%d ms\n", answer, hash_board() % 90);"#,
            5,
            &["other text"][..],
        ),
        (
            "acwing",
            &for_each_move("putchar(path[i] - 32)"),
            5,
            &["capitals"],
        ),
        (
            "acwing",
            &for_each_move(r#"printf("%c -> ", path[i])"#),
            5,
            &["separators"],
        ),
        (
            "acwing",
            &for_each_move(
                r#"puts(path[i] == 'u' ? "Up" : path[i] == 'd' ? "Down" : path[i] == 'l' ? "Left" : "Right")"#,
            ),
            5,
            &["words"],
        ),
        (
            "acwing",
            &for_each_move(r#"printf("Step %d: %c\n", i + 1, path[i])"#),
            5,
            &["other text", "separators"],
        ),
        (
            "acwing",
            r#"puts(answer); getchar(); if (getchar() == EOF) return 1;"#,
            5,
            &["Enter"],
        ),
        (
            "acwing",
            r#"puts(length < 0 ? "No solution" : path);"#,
            5,
            &["unsolvable board"],
        ),
        (
            "acwing-845",
            r#"printf("nodes: %d\nsteps: %d\n", hash_board() % 40, length);"#,
            5,
            &["other text"],
        ),
        (
            "hdu-1043",
            r#"printf("Answer: %s\n", answer);"#,
            5,
            &["other text"],
        ),
        (
            "acwing",
            r#"printf("Enter a board, or -1 to quit\n%s\n", answer);"#,
            5,
            &["other text"],
        ),
        // Two different answers, a wrong path, and a number that is only sometimes the answer.
        ("acwing", r#"printf("%s\nor %sd\n", answer, path);"#, 0, &[]),
        ("acwing", r#"printf("unsolvable\nor: %s\n", path);"#, 0, &[]),
        (
            "acwing",
            r#"printf("%s\nNo solution found\n", answer);"#,
            0,
            &[],
        ),
        (
            "acwing",
            r#"printf("path: %sud%c\n", path, "lu"[length & 1]);"#,
            0,
            &[],
        ),
        (
            "acwing-845",
            r#"printf("%d\n%d\n", length + 2, length);"#,
            0,
            &[],
        ),
        (
            "acwing-845",
            r#"printf("a: %d\nb: %d\n", length | 1, length & ~1);"#,
            0,
            &[],
        ),
    ] {
        let loop_keyword = if problem == "hdu-1043" { "while" } else { "if" };
        let body = format!(
            r#"{loop_keyword} (read_board(start)) {{ char *answer = solve() < 0 ? "unsolvable" : path; {print_statement} }}"#
        );
        build_solution(&context, "p", &body, "0");
        let report = context.run_json(&format!("run p --problem {problem} {BOARDS}"));
        assert!(report["score"].as_u64() < Some(5), "{print_statement}");
        assert_eq!(report["lenient_score"], lenient_score, "{print_statement}");
        assert_eq!(
            report["slips"].as_array().unwrap().len(),
            format_errors.len(),
            "{print_statement}: {}",
            report["slips"]
        );
        assert_contains(&report["slips"], format_errors);
    }
}

#[test]
fn lenient_score_tolerates_misplaced_blank_lines() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::new();
    let boards = "--board 12345678x --board 1234567x8 --board 12345x786";
    for (problem, print_statement) in [
        ("uva-652", "puts(path);"),
        (
            "hdu-3567",
            r#"printf("Case %d: %d\n%s\n\n", i, length, path);"#,
        ),
    ] {
        let goal = if problem == "hdu-3567" {
            "read_board(goal);"
        } else {
            ""
        };
        let body = format!(
            r#"scanf("%d", &n); for (int i = 1; i <= n; i++) {{ read_board(start); {goal} solve(); {print_statement} }}"#
        );
        build_solution(&context, "p", &body, "0");
        let report = context.run_json(&format!("run p --problem {problem} {boards}"));
        assert_eq!(report["lenient_score"], 3, "{report:#}");
        assert_contains(&report["slips"], &["blank lines"]);
        assert_not_contains(&report["slips"], &["other text"]);
    }
}

#[test]
fn lenient_score_combines_build_and_output_errors() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::new();
    let verbose = replace_required(
        &read_sample_submission("AC/ida_star.c"),
        "return path;",
        r#"return printf("Path: "), path;"#,
    );
    context.write("p.c", format!("#include <windows.h>\n{verbose}"));
    let text = context.run_expect_stdout(&format!("run p.c {BOARDS} --html page.html"), 1);
    assert_contains(&text, &["0/5"]);
    for report in [text, context.read("page.html").replace("</b>", "")] {
        assert_contains(report, &["CE", "5/5", "windows.h", "other text"]);
    }
}

#[test]
fn program_for_another_problem_is_identified() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::new();
    context.run_expect_stdout(
        "cases generate -n 6 --min-distance 4 --max-distance 9 --out easy.yaml",
        0,
    );
    for (solved_problem, fault, expected_problem) in [
        ("luogu-p1379", "0", Some("luogu-p1379")),
        ("hdu-3567", "0", Some("hdu-3567")),
        ("acwing", "1", None),
    ] {
        build_solution(&context, "p", get_solution_body(solved_problem), fault);
        let report = context.run_json("run p --cases easy.yaml");
        assert_eq!(
            report["right_for"],
            json!(Vec::from_iter(expected_problem)),
            "{solved_problem}"
        );
    }
}

#[test]
fn extra_cases_catch_a_slow_program_and_are_not_rerun() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::new();
    context.write("s.yaml", "cases: [{board: 123x46758}]");
    // Both programs need 15 ms for each board. `faulty` is wrong on every board two moves from the goal.
    let solve = r#"long clock(); while (clock() < 15000) {} read_board(start); solve();"#;
    for (name, answer) in [
        ("correct", "path"),
        ("faulty", r#"length == 2 ? "" : path"#),
    ] {
        build_solution(&context, name, &format!("{solve} puts({answer});"), "0");
        context.install_program(context.path(name), &format!("class/{name}"));
    }
    let grade_class = || {
        let text = context.run_expect_stdout("grade class --out graded --cases s.yaml", 0);
        let records = ["correct", "faulty"]
            .map(|name| context.read_json(&format!("graded/students/{name}.json")));
        (text, records)
    };
    let (text, records) = grade_class();
    let [correct, faulty] = records
        .each_ref()
        .map(|record| &record["results"]["second_look"]);
    // There are 4 boards at two moves and 8 at three.
    assert_eq!(correct["extra_cases"]["passed_board_count"], 12);
    assert!(
        (correct["extra_cases"]["excluded_fault_rate"]
            .as_f64()
            .unwrap()
            - 0.221)
            .abs()
            < 0.001
    );
    assert_eq!(correct["further_failure"], json!(null));
    assert_eq!(faulty["further_failure"]["outcome"]["shortest"], 2);
    assert_contains(text, &["judge cases add s.yaml"]);
    assert_eq!(grade_class().1, records);
}

#[test]
fn program_too_slow_for_extra_cases_is_credited_with_the_suite() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::new();
    context.write("s.yaml", "cases: [{board: 123x46758}]");
    // One block of 25 extra cases would exceed the budget of 6 s.
    let body = "long clock(); while (clock() < 300000) {} read_board(start); solve(); puts(path);";
    build_solution(&context, "slow", body, "0");
    context.install_program(context.path("slow"), "class/slow");
    let text = context.run_expect_stdout("grade class --out graded --cases s.yaml", 0);
    assert_contains(text, &["passed 1 board, fault rate below 95.00%"]);
}
