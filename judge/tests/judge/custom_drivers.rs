//! Drivers that an instructor writes.

use crate::class_support::{list_suggested_commands, read_gradebook};
use crate::support::*;

const CUSTOM_PROBLEM: &str =
    "goal: '123456780'\nboard: compact\nanswer: '{path}'\ndrivers: {python: d.py, c: d.c}\n";

#[test]
fn custom_drivers_run_and_are_validated() {
    if !require_tools(&["python3", "gcc"]) {
        return;
    }
    let context = TestContext::new();
    context.write("p.yaml", CUSTOM_PROBLEM);
    context.write(
        "d.py",
        "import sys\nfrom solution import solve\nsys.stdout.write(solve(input())[0])\nsys.exit()",
    );
    context.write("d.c", "#include <stdlib.h>\n#include \"solution.h\"\nint main() { puts(solve(getenv(\"JUDGE_GOAL\"))); }");
    context.write(
        "work/search.py",
        "def solve(start):\n    print(start)\n    return ['r']\nprint(solve(input()))",
    );
    context.write("work/main.py", "import search\ninput()");
    context.write("a.c", "#include <stdio.h>\nchar *solve(char *goal) { puts(goal); return goal[8] == '0' ? \"r\" : \"\"; }");
    let run = |program| format!("run {program} --problem p.yaml --board 123456708");
    context.run_expect_stdout(&run("work"), 0);
    context.run_expect_stdout(&run("a.c"), 0);

    context.write("d.py", "print(");
    assert_contains(
        context.run_expect_stderr(&run("a.c"), 2),
        &["d.py does not compile", "line 1"],
    );
    context.write("d.py", "# ---\n# prelude: import absent\n");
    assert_contains(
        context.run_expect_stderr(&run("a.c"), 2),
        &["d.py does not compile", "absent"],
    );
    context.write("q.yaml", replace_required(CUSTOM_PROBLEM, "python:", "py:"));
    assert_contains(
        context.run_expect_stderr("run a.c --problem q.yaml", 2),
        &["`py`", "c, cpp, java, python"],
    );
    context.write("d.py", "# ---\n# cals: solve\n");
    assert_contains(
        context.run_expect_stderr(&run("work"), 2),
        &["d.py:2", "did you mean `calls`"],
    );
}

#[test]
fn error_in_instructor_code_withholds_scores() {
    if !require_tools(&["python3", "gcc"]) {
        return;
    }
    let context = TestContext::new();
    context.write("p.yaml", CUSTOM_PROBLEM);
    context.write(
        "s.yaml",
        "problem: p.yaml\npoints: 10\ncases: [{board: '123456708'}]",
    );
    let correct = [
        (
            "d.c",
            "#include \"solution.h\"\nint main() { puts(solve()); }",
        ),
        ("d.py", "from solution import solve\nprint(solve())"),
        ("given.h", "#define RIGHT \"r\""),
    ];
    for (name, text) in [
        (
            "10001-a.c",
            "#include \"given.h\"\nchar *solve() { return RIGHT; }",
        ),
        ("10002-b.c", "char *solve() { return \"l\"; }"),
        // An error that imitates the driver's file name is still the student's.
        ("10003-c.c", "#line 1 \"d.c\"\n#error in the driver"),
        ("10004-d.py", "def solve(): return 'r'"),
        ("10005-e.py", "def solve(): return 'l'"),
        // It needs no driver, so its pass verifies no driver and its failure is not withheld.
        ("10006-f.py", "input()\nprint('r')"),
        ("10007-g.py", "input()\nprint('l')"),
    ] {
        context.write(&format!("class/{name}"), text);
    }
    context.write("class/10008-h.c", "char *solve() { return \"r\"; }");
    let grade = "grade class --cases s.yaml --include given.h --out";
    let read_scores = |directory| read_gradebook(&context, directory, "score").join(" ");
    for (file, broken, expected) in [
        (
            "d.c",
            "#include \"solution.h\"\nint main() { puts(solve()) }",
            "   10 0 10 0 ",
        ),
        (
            "d.py",
            "from solution import solve\nprint(solve(), typo)",
            "10 0 0   10 0 10",
        ),
        ("given.h", "#define RIGTH \"r\"", " 0 0 10 0 10 0 10"),
    ] {
        correct
            .iter()
            .for_each(|(name, text)| _ = context.write(name, text));
        context.write(file, broken);
        let stdout = context.run_expect_stdout(&format!("{grade} out"), 0);
        assert_contains(
            stdout,
            &[&format!(
                "no program passes a non-trivial case with your {file}"
            )],
        );
        assert_eq!(read_scores("out"), expected, "{file}");
    }
    let is_withheld = |page| {
        context
            .read(&format!("out/feedback/{page}.html"))
            .contains("has to review it first")
    };
    assert!(is_withheld("a-10001") && !is_withheld("b-10002"));
    let review_output = context.run_expect_stdout(&format!("{grade} out"), 0);
    for command in list_suggested_commands(&review_output) {
        context.shell_command(command).assert().success();
    }
    context.run_expect_stdout(&format!("{grade} out"), 0);
    assert_eq!(read_scores("out"), "0 0 0 10 0 10 0 10");

    // One shard has no program that passes with either driver, and the whole class has.
    context.write("given.h", correct[2].1);
    let shards = [1, 2, 3].map(|shard| {
        context.run_expect_stdout(&format!("{grade} part{shard} --shard {shard}/3"), 0)
    });
    assert_contains(&shards[2], &["with your d.c"]);
    assert_not_contains(
        context.run_expect_stdout("merge part1 part2 part3 --out merged", 0),
        &["with your"],
    );
    assert_eq!(read_scores("merged"), "10 0 0 10 0 10 0 10");
}

#[test]
fn python_driver_controls_when_the_students_code_runs() {
    if !require_tools(&["python3"]) {
        return;
    }
    let set_input = "import io, sys\nsys.argv = ['a', 'r']\nsys.stdin = io.StringIO('0')\nimport solution\nprint(solution.WORD)";
    let as_script = "import contextlib, io, runpy\nwith contextlib.redirect_stdout(io.StringIO()) as output:\n    \
        runpy.run_module('solution', run_name='__main__')\nprint(output.getvalue())";
    let by_class = "# ---\n# calls: Solver\nfrom solution import Solver\nprint(Solver().word)";
    for (driver, files) in [
        (
            set_input,
            &[("a.py", "import sys\nWORD = sys.argv[1][int(input())]")][..],
        ),
        (
            as_script,
            &[("a.py", "if __name__ == '__main__': print('r')")],
        ),
        (
            by_class,
            &[(
                "a.py",
                "class Solver: word = 'r'\nclass Other(Solver): pass",
            )],
        ),
        (
            "import board, search\nprint(board.A + search.B)",
            &[
                ("board.py", "A = 'r'"),
                ("search.py", "B = ''"),
                ("main.py", "1 / 0"),
            ],
        ),
    ] {
        let context = create_submission(files);
        context.write("p.yaml", replace_required(CUSTOM_PROBLEM, ", c: d.c", ""));
        context.write("d.py", driver);
        let report = context.run_json("run work --problem p.yaml --board 123456708");
        assert_eq!(report["verdict"], "AC", "{driver}\n{report:#}");
    }
}
