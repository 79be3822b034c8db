//! Every built-in problem, with its official sample and a correct and a faulty program.

use crate::assignments::ASSIGNMENT_NAMES;
use crate::problem_programs::{PROBLEMS, build_solution, get_failed_cases};
use crate::support::*;
use judge_core::problem::Problem;
use serde_json::json;

#[test]
fn every_listed_problem_has_a_test_program() {
    let list = TestContext::new().run_expect_stdout("problems", 0);
    let mut names: Vec<_> = list
        .lines()
        .map(|line| line.split(' ').next().unwrap())
        .collect();
    assert_eq!(names[0], "acwing");
    names.sort();
    // Each problem with parts has a test of its own.
    names.retain(|name| Problem::find(name, "".as_ref()).unwrap().parts.is_empty());
    assert_eq!(names, PROBLEMS.map(|row| row[0]));
    assert_eq!(
        names,
        Vec::from_iter(Problem::list_built_in_without_parts().map(Problem::name))
    );
}

#[test]
fn every_command_works_for_every_problem() {
    if !require_tools(&["gcc"]) {
        return;
    }
    for [problem, input, output, body] in PROBLEMS {
        let context = TestContext::new();
        let run_command = |command: &str, code| {
            context.run_expect_stdout(&format!("{command} --problem {problem}"), code)
        };
        context.write("sample/1.in", input);
        context.write("sample/1.out", output);
        run_command("check sample/1.in sample/1.out sample/1.out", 0);
        run_command(
            "check sample/1.in /dev/null sample/1.out",
            if output.contains(char::is_numeric) && problem != "hdu-3567" {
                2
            } else {
                1
            },
        );
        run_command("cases import sample --out sample.yaml", 0);

        build_solution(&context, "correct", body, "0");
        build_solution(&context, "wrong", body, "1");
        run_command("cases init suite", 0);
        let report = context.run_json("run correct --cases suite");
        assert_eq!(
            json!([
                report["score"],
                report["max_score"],
                get_failed_cases(&report)
            ]),
            json!([100, 100, []]),
            "{problem}"
        );
        assert_contains(
            run_command(
                "run wrong --cases sample.yaml --cases suite/2-easy.yaml --html page.html",
                1,
            ),
            &["WA"],
        );
        assert_contains(context.read("page.html"), &["A correct path"]);

        let check = run_command("cases check suite", 0);
        let score_pattern = regex_lite::Regex::new(r"([\d.]+)/100").unwrap();
        let scores = score_pattern
            .captures_iter(&check)
            .map(|captures| captures[1].parse::<f64>().unwrap());
        assert!(scores.reduce(f64::max).unwrap() <= 5.0, "{check}");

        run_command("cases export suite/2-easy.yaml --out pairs", 0);
        run_command("cases import pairs --out back.yaml", 0);
        let list = |file: &str| run_command(&format!("cases export {file} --format list"), 0);
        assert_eq!(list("back.yaml"), list("suite/2-easy.yaml"));
        run_command(
            "cases generate -n 3 --min-distance 4 --max-distance 9 --out generated.yaml",
            0,
        );
        run_command("compare correct wrong --cases generated.yaml", 1);
        run_command("prove correct --sample 20 --max-distance 12", 0);
        let rerun = run_command("prove wrong --sample 20 --max-distance 12", 1);
        let rerun = rerun
            .lines()
            .find_map(|line| line.trim().strip_prefix("rerun"))
            .unwrap();
        context.shell_command(rerun).assert().code(1);
    }
}

#[test]
fn statements_match_snapshots() {
    let context = TestContext::new();
    for problem in ["acwing", "hdu-3567", "columbia", "uva-10181"] {
        insta::assert_snapshot!(
            problem,
            context.run_expect_stdout(&format!("problems {problem}"), 0)
        );
    }
}

#[test]
fn multi_board_run_attributes_failure_to_its_board() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::new();
    let boards = [
        "1234567x8",
        "12345678x",
        "123x46758",
        UNSOLVABLE_BOARD,
        SAMPLE_BOARD,
    ];
    let flags: String = boards
        .iter()
        .map(|board| format!(" --board {board}"))
        .collect();
    for (statement, verdicts, expected_text) in [
        ("", "AC AC AC AC AC", ""),
        (
            "if (length == 3) path[0] = 'l';",
            "AC AC WA AC AC",
            "board 3 of the 5 in its run",
        ),
        ("if (length == 3) abort();", "AC AC RE AC AC", "SIGABRT"),
        (
            "if (length < 0) for (volatile long i = 0; i < 1e10; i++) {}",
            "AC AC AC TLE AC",
            "CPU time",
        ),
        (
            "if (i == 3) abort();",
            "AC AC AC RE RE",
            "fails after 3 other boards",
        ),
        (
            "if (i == 2) path[0] = 'l';",
            "AC AC WA AC AC",
            "state that carries over",
        ),
        (
            "if (i == 1) break;",
            "AC AC WA WA WA",
            "Only the first board",
        ),
        (
            "if (length == 3) puts(\"\");",
            "AC AC WA WA WA",
            "no blank line between",
        ),
        (
            "if (length == 0) continue;",
            "AC WA WA WA WA",
            "still takes its line",
        ),
        (
            "if (length == 19) puts(path);",
            "AC AC AC AC WA",
            "more than once",
        ),
    ] {
        let body = format!(
            r#"for (int i = 0; read_board(start); i++) {{ solve(); {statement} puts(length < 0 ? "unsolvable" : path); }}"#
        );
        build_solution(&context, "p", &body, "0");
        let report = context.run_json(&format!(
            "run p --problem hdu-1043 --time-limit 50ms {flags}"
        ));
        let cases = report["cases"].as_array().unwrap().iter();
        let actual: Vec<_> = cases
            .map(|case| case["verdict"].as_str().unwrap())
            .collect();
        assert_eq!(actual.join(" "), verdicts, "{statement}");
        assert_contains(json!(get_failed_cases(&report).first()), &[expected_text]);
    }
}

#[test]
fn import_of_count_answers_requires_problem_flag() {
    let context = TestContext::new();
    context.write("pairs/1.in", "2 3 4 1 5 x 7 6 8\n");
    context.write("pairs/1.out", "19\n");
    assert_contains(
        context.run_expect_stderr("cases import pairs", 2),
        &["pairs/1.out:1", "--problem", "fits acwing-845"],
    );
    assert_contains(
        context.run_expect_stdout("cases import pairs --problem acwing-845", 0),
        &["problem: acwing-845", "expect: 19"],
    );
    assert_contains(
        context.run_expect_stdout("cases import pairs --problem acwing", 0),
        &["problem: acwing\n"],
    );
}

#[test]
fn source_code_names_no_built_in_problem() {
    let mut file_count = 0;
    for directory in [
        "judge/src",
        "judge/core/src",
        "judge/runner/src",
        "judge/grading/src",
        "judge/puzzle/src",
        "judge/sandbox/src",
    ] {
        let files = walkdir::WalkDir::new(get_repository_root().join(directory))
            .into_iter()
            .flatten();
        for file in files
            .filter(|file| {
                file.path()
                    .extension()
                    .is_some_and(|extension| extension == "rs")
            })
            .filter(|file| !file.path().to_string_lossy().contains("/tests"))
        {
            let text = std::fs::read_to_string(file.path()).unwrap().to_lowercase();
            let code = text.split("#[cfg(test)]").next().unwrap();
            let mut names = PROBLEMS.iter().map(|row| row[0]).chain(ASSIGNMENT_NAMES);
            assert_eq!(
                names.find(|name| code.contains(name)),
                None,
                "{:?}",
                file.path()
            );
            file_count += 1;
        }
    }
    assert!(file_count > 50);
}

#[test]
fn feedback_page_quotes_no_other_board_of_a_run() {
    let context = TestContext::new();
    context.write_script(
        "p",
        "boards=$(tr -d ' ' | tr '\\n' ,); echo $boards >&2; echo $boards",
    );
    let boards =
        "--board 1234567x8 --board 123456x78 --board 123x56478 --board x23156478 --board 2x3156478";
    context.run_expect_stdout(
        &format!("run p --problem hdu-1043 {boards} --html page.html"),
        1,
    );
    assert_contains(context.read("page.html"), &["1234567x8,"]);
    assert_not_contains(context.read("page.html"), &["2x3156478", "x23156478"]);
}
