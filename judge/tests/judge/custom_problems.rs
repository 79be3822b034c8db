//! Problem files written by an instructor. `judge_core::problem::tests` covers each key in detail.

mod checkers;

use crate::problem_programs::{PROBLEMS, build_solution};
use crate::support::*;

#[test]
fn copy_of_built_in_problem_has_same_statement_and_fits_schema() {
    let context = TestContext::new();
    context.write(
        "schema.json",
        context.run_expect_stdout("problems --schema", 0),
    );
    for [problem, ..] in PROBLEMS {
        context.write(
            &format!("copies/{problem}.yaml"),
            context.run_expect_stdout(&format!("problems {problem} --yaml"), 0),
        );
        assert_eq!(
            context.run_expect_stdout(&format!("problems copies/{problem}.yaml"), 0),
            context.run_expect_stdout(&format!("problems {problem}"), 0)
        );
    }
    if require_tools(&["check-jsonschema"]) {
        context
            .shell_command("check-jsonschema --schemafile schema.json copies/*.yaml")
            .assert()
            .success();
        context.write("bad.yaml", "answer: '{count}'\nboard: sideways\n");
        context
            .shell_command("check-jsonschema --schemafile schema.json bad.yaml")
            .assert()
            .code(1);
    }
}

#[test]
fn format_keys_reach_the_program_and_the_checker() {
    let context = TestContext::new();
    for (keys, script) in [
        (
            "answer: \"{count}\\n{path}\"\nmoves: UDLR\nmax_moves: '40'",
            r"printf '2\r\nRD\r\n'",
        ),
        (
            "answer: '{path} ({count})'\nmoves: [up, down, left, right]\nmove_separator: ' -> '",
            "echo 'right -> down (2)'",
        ),
        ("answer: '{path}'\nmoves: [上, 下, 左, 右]", "echo 右下"),
        (
            "answer: '{path}'\nmove_separator: \"\\n\"",
            "echo r; echo d",
        ),
        (
            "answer: 'Steps: {count}'\nblank: 9\nboard: compact-rows",
            r#"[ "$(tr '\n' /)" = 123/495/786/ ] && echo Steps:2"#,
        ),
        (
            "answer: '{count}'\nblank: '#'\ninput: '{rows} {columns}: {board}'\nfooter: end",
            r#"[ "$(tr '\n' /)" = '3 3: 1 2 3 4 # 5 7 8 6/end/' ] && echo 2"#,
        ),
        (
            "answer: '{count}'\ncell_order: columns\nrow_separator: ';'\nsize: [3x3, 2x2]",
            r#"[ "$(cat)" = '1 4 7;2 0 8;3 5 6' ] && echo 2"#,
        ),
        (
            "answer: '{path} {cost}'\nmoves: '{tile}'\nmove_separator: ','\nmove_cost: tile\nrule: shortest",
            "echo 5,6 11",
        ),
        (
            "answer: '{...}{states}{...}nodes: {stat:nodes}'\nblank: '*'",
            "cat; echo 'h=1: 1 2 3 4 5 * 7 8 6'; echo 'h=0: 1 2 3 4 5 6 7 8 *'; echo nodes: 3",
        ),
        ("answer: '{paths}'", "echo rd"),
        (
            "answer: '{count}'\nboard: compact\ninput: menu\ninput_files: {a: '{board}', b: \"{goal}\\nEND\"}",
            r#"[ "$(cat - a b | tr '\n' /)" = menu/123405786/123456780/END/ ] && echo 2"#,
        ),
        (
            "answer: \"{path}\\n{count}\\n{stat:ms}\"\noutput_file: [path.txt, stats.txt]",
            r"printf rd > path.txt; printf '2\n0.125\n' > stats.txt",
        ),
        (
            "answer: '{count}'\ninput_file: in.txt\noutput_file: out.txt",
            "grep -q '4 0 5' in.txt && echo 2 > out.txt; echo 7",
        ),
        (
            "answer: '{count}'\nboard: compact\narguments: ['--from={board}', '{goal}']",
            r#"[ "$*$(cat)" = '--from=123405786 123456780' ] && echo 2"#,
        ),
    ] {
        context.write("mine.yaml", keys);
        context.write_script("p", script);
        assert_verdict(
            &context.run_single_case("p --problem mine.yaml --board 1234x5786"),
            "AC",
        );
        assert_ne!(
            context.run_single_case("p --problem mine.yaml --board 1234567x8")["verdict"],
            "AC"
        );
        context.shell_command("rm -rf c t; judge cases init c --problem mine.yaml; judge cases export c/1* --out t; judge cases import t --problem mine.yaml")
            .assert()
            .success();
    }
}

#[test]
fn json_report_has_statistics_and_cost() {
    let context = TestContext::new();
    context.write(
        "mine.yaml",
        "answer: '{...}expanded: {stat:expanded}{...}path: {path}'\nmove_cost: tile",
    );
    context.write_script("p", "echo searching; echo expanded: 1,234; echo path: rd");
    let case = context.run_single_case("p --problem mine.yaml --board 1234x5786");
    assert_verdict(&case, "AC");
    assert_eq!(
        (case["stats"]["expanded"].as_f64(), case["cost"].as_u64()),
        (Some(1234.0), Some(11))
    );
}

#[test]
fn correct_answer_with_nonzero_exit_code_gets_only_that_hint() {
    let context = TestContext::new();
    context.write_script("p", "echo unsolvable; exit 1");
    let case = context.run_single_case(&format!("p --board {UNSOLVABLE_BOARD}"));
    assert_verdict(&case, "RE");
    let hints = &case["evidence"]["hints"];
    assert_eq!(hints.as_array().unwrap().len(), 1, "{hints}");
    assert_contains(hints, &["exited with code 1"]);
}

#[test]
fn text_after_empty_path_is_not_parsed_as_a_move() {
    let context = TestContext::new();
    context.write("mine.yaml", r#"answer: "{path}\nlength: {count}""#);
    context.write_script("p", "echo; echo length: 0");
    assert_verdict(
        &context.run_single_case("p --problem mine.yaml --board 12345678x"),
        "AC",
    );
}

#[test]
fn invalid_problem_is_reported_before_anything_runs() {
    let context = TestContext::new();
    context.write("mine.yaml", "answer: '{count}'\ntim_limit: 1s\n");
    assert_contains(
        context.run_expect_stderr("run absent --problem mine.yaml", 2),
        &["mine.yaml:2:", "`time_limit`"],
    );
    assert_contains(
        context.run_expect_stderr("run absent --problem acwng", 2),
        &["unknown problem", "acwing-845"],
    );
}

#[test]
fn unknown_key_error_lists_every_key() {
    let context = TestContext::new();
    context.write("p.yaml", "zzz: 1");
    let error = context.run_expect_stderr("problems p.yaml", 2);
    assert_contains(&error, &["p.yaml:1", "title", "checker", "drivers"]);
    assert_not_contains(error, &["…"]);
}

#[test]
fn problem_path_is_relative_to_case_file_and_edits_invalidate_results() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::new();
    let problem = "goal: 1 2 3 8 0 4 7 6 5\nanswer: '{count}'\nunsolvable: No solution\n";
    context.write("course/cases/mine.yaml", problem);
    let body = r#"set_board(goal, "123804765"); read_board(start); solve() < 0 ? puts("No solution") : printf("%d", length);"#;
    context.write("class/.keep", "");
    build_solution(&context, "class/1001-a", body, "0");
    context.run_expect_stdout(
        "cases init course/cases --problem course/cases/mine.yaml",
        0,
    );
    std::fs::rename(context.path("course"), context.path("moved")).unwrap();
    let grade_class = || {
        context.run_expect_stdout("grade class --out out --cases moved/cases", 0);
        parse_csv_rows(&context.read("out/gradebook.csv"))[1][2]
            .parse::<f64>()
            .unwrap()
    };
    assert_eq!(grade_class(), 100.0);
    assert_not_contains(context.read("out/feedback/a-1001.html"), &["moved/"]);
    context.write(
        "moved/cases/mine.yaml",
        replace_required(problem, "No solution", "Impossible"),
    );
    assert!((80.0..85.0).contains(&grade_class()));
    std::fs::remove_dir_all(context.path("moved")).unwrap();
    context.run_expect_stdout("merge out --out merged", 0);
}

#[test]
fn output_directory_keeps_its_boards_when_problem_file_moves() {
    let context = TestContext::new();
    context.write(
        "mine.yaml",
        context.run_expect_stdout("problems leetcode-773 --yaml", 0),
    );
    context.write_script("class/10001-a.sh", "echo -1");
    context.run_expect_stdout("grade class --out part/1 --problem mine.yaml", 0);
    context.run_expect_stdout("merge part/1 --out merged", 0);
    context.write("handout/mine.yaml", context.read("mine.yaml"));
    std::fs::remove_file(context.path("mine.yaml")).unwrap();
    assert_contains(
        context.run_expect_stdout("grade class --out merged --problem handout/mine.yaml", 0),
        &["not run again: 1 student"],
    );
    assert_eq!(context.path("merged/cases").read_dir().unwrap().count(), 1);
}
