//! The `checker` key: an instructor's program that decides the verdict.

use crate::support::*;
use serde_json::{Value, json};

/// Writes `mine.yaml`, whose checker `name` has the source `text`, and a program `p` that prints `hello`.
fn create_context(name: &str, text: &str) -> TestContext {
    let context = TestContext::new();
    context.write(
        "mine.yaml",
        format!("board: compact\nunsolvable: none\nchecker: {name}"),
    );
    context.write(name, text);
    context.write_script("p", "echo hello");
    context
}

fn judge_board(context: &TestContext) -> Value {
    context.run_json("run p --problem mine.yaml --board 123405786")["cases"][0].clone()
}

#[test]
fn checker_gets_input_output_optimal_cost_and_goal() {
    let context = create_context(
        "check.sh",
        "#!/bin/sh\necho $(cat $1 $2 $3) $JUDGE_GOAL >&2; exit 1",
    );
    let report = context.run_json("run p --problem mine.yaml --board 123405786 --board 213456780");
    assert_eq!(report["cases"][0]["message"], "123405786 hello 2 123456780");
    assert_eq!(
        report["cases"][1]["message"],
        "213456780 hello -1 123456780"
    );
    context.write(
        "mine.yaml",
        "board: compact\nmove_cost: tile\nchecker: check.sh",
    );
    assert_eq!(
        judge_board(&context)["message"],
        "123405786 hello 11 123456780"
    );
}

#[test]
fn checker_exit_code_decides_and_its_failure_is_a_judge_error() {
    for (command, verdict, reason, score) in [
        ("exit 0", "AC", json!(null), json!(1)),
        ("exit 1", "WA", json!(null), json!(0)),
        ("exit 2", "WA", json!("malformed"), json!(0)),
        ("exit 3", "JE", json!(null), json!(null)),
        ("kill -9 $$", "JE", json!(null), json!(null)),
        ("if", "JE", json!(null), json!(null)),
    ] {
        let context = create_context("check.sh", &format!("#!/bin/sh\n{command}\n"));
        let report = context.run_json("run p --problem mine.yaml --board 123405786");
        let actual = json!([
            report["verdict"],
            report["cases"][0]["reason"],
            report["score"]
        ]);
        assert_eq!(actual, json!([verdict, reason, score]), "{command}");
    }
}

#[test]
fn uncaught_exception_in_checker_is_not_a_wrong_answer() {
    if require_tools(&["python3"]) {
        let context = create_context("check.py", "import sys\nint(open(sys.argv[2]).read())");
        let case = judge_board(&context);
        assert_verdict(&case, "JE");
        assert_contains(&case["message"], &["ValueError"]);
        context.write("check.py", "import sys\nsys.exit('too long')");
        assert_eq!(judge_board(&context)["message"], "too long");
        context.write("check.py", "def (");
        assert_contains(
            context.run_expect_stderr("run p --problem mine.yaml", 2),
            &["check.py", "SyntaxError"],
        );
    }
}

#[test]
fn compiled_checker_has_its_header_and_is_sandboxed() {
    if require_tools(&["gcc"]) {
        let context = create_context(
            "check.c",
            "#include <stdio.h>\n#include \"secret.h\"\nint main(void) { return fopen(SECRET, \"r\") ? 1 : 0; }",
        );
        context.write(
            "secret.h",
            format!("#define SECRET {:?}", context.write("secret.txt", "x")),
        );
        context.write(
            "mine.yaml",
            "answer: 'hello {stat:nodes}'\nchecker: [check.c, secret.h]",
        );
        context.write_script("p", "echo hello 7");
        let case = judge_board(&context);
        assert_verdict(&case, "AC");
        assert_eq!(case["stats"]["nodes"], 7.0);
    }
}

#[test]
fn editing_the_checker_of_a_part_regrades_the_class() {
    let context = create_context("check.sh", "#!/bin/sh\nexit 0");
    context.write("mine.yaml", "max_distance: 2\nparts:\n- {name: a, points: 30, checker: check.sh}\n- {name: b, points: 70, answer: '{count}'}");
    context.write_script("class/1001-a.sh", "echo 9");
    let grade_class = || {
        context.run_expect_stdout("grade class --out out --problem mine.yaml", 0);
        parse_csv_rows(&context.read("out/gradebook.csv"))[1][2].clone()
    };
    assert_eq!([grade_class(), grade_class()], ["30", "30"]);
    context.write("check.sh", "#!/bin/sh\ntest $(cat $3) != 1");
    assert_ne!(grade_class(), "30");
}

#[test]
fn other_commands_use_or_refuse_the_checker() {
    let context = create_context("check.sh", "#!/bin/sh\ntest $(cat $3) != 2");
    let report = context.run_json("prove p --problem mine.yaml --max-distance 2");
    assert_eq!(report["first_failure"]["shortest"], 2);
    context.run_expect_stderr("prove p --problem mine.yaml --batch", 2);
    context.write("one.yaml", "cases: [{board: 123405786}]");
    context.run_expect_stdout("cases export one.yaml --problem mine.yaml --out pairs", 0);
    assert_eq!(context.read("pairs/1.out"), "2\n");
    context.run_expect_stdout("cases import pairs --problem mine.yaml", 0);
    context
        .judge_command("check pairs/1.in pairs/1.out pairs/1.out --problem mine.yaml")
        .assert()
        .code(3);
}
