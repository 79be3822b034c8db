//! The `educoder` problem, whose Python driver calls a method of the submission.

use crate::support::*;
use serde_json::Value;

/// Judges the Python `source` on a board that `l` solves. Returns `None` if Python is not installed.
fn judge_source(source: &str) -> Option<Value> {
    require_tools(&["python3"]).then(|| {
        let context = TestContext::new();
        context.write("solution.py", source);
        context.run_single_case("solution.py --problem educoder --board 102345678")
    })
}

fn format_class(body: &str) -> String {
    format!("class Solution:\n    def salvePuzzle(self, init, targ):\n        {body}\n")
}

#[test]
fn return_value_is_judged_despite_top_level_code() {
    let correct = format_class("return 'l'");
    for source in [
        format_class("print('searching'); return 'l' if (init, targ) == ('102345678', '012345678') else 'r'"),
        format_class("return ['l']"),
        format_class("import collections, os; os.write(1, b'noise'); return collections.deque('l')"),
        format!("print('hello')\n{correct}print(Solution().salvePuzzle(list(input()), '012345678'))"),
        format!("board = input()\ncells = list(board)\nMOVE = 'l'\n{}", format_class("return MOVE")),
        format!("{correct}while True:\n    print(Solution().salvePuzzle(input(), ''))"),
        format!("import sys\n{correct}open('tests.txt')\nsys.exit(1)"),
        format!("{correct}if __name__ == '__main__':\n    while True: pass"),
        format!("import sys\ninput = sys.stdin.buffer.readline\n{correct}print(input())"),
        format!("import io, sys\nsys.stdin = io.TextIOWrapper(sys.stdin.buffer)\nline = sys.stdin.readline()\n{correct}"),
        // A demo must not use up the state that the real call needs.
        format!("moves = ['l']\n{}Solution().salvePuzzle('1', '2')\n", format_class("return moves.pop()")),
        format!("from __future__ import annotations\nimport dataclasses\n@dataclasses.dataclass\nclass Node:\n    up: Node\n{correct}"),
        "class Solution:\n    @staticmethod\n    def salvePuzzle(init, targ): return helper()\ndef helper(): return 'l'".to_owned(),
        // Any other program reads standard input.
        "class Solution:\n    def run(self): return 'l' if input() == '102345678' else ''\nprint(Solution().run())".to_owned(),
    ] {
        judge_source(&source).inspect(|case| assert_eq!(case["verdict"], "AC", "{source}\n{case:#}"));
    }
}

#[test]
fn common_mistakes_get_hints() {
    for (source, verdict, expected_hint) in [
        (format_class("return 0"), "WA", "search gave up"),
        (format_class("return True"), "WA", "not True"),
        (format_class("print('l')"), "WA", "`return` is missing"),
        (format_class("return 1"), "WA", "not a count"),
        (format_class("return '左'"), "WA", "Write them as in"),
        (
            format_class("return self.salvePuzzle(init, targ)"),
            "RE",
            "recursed deeper",
        ),
        (format_class("init[0] = '0'"), "RE", "list(init)"),
        (
            format_class("return 'l'").replace("Solution", "solution"),
            "WA",
            "must be named Solution",
        ),
        (
            format_class("return 'l'").replace("salve", "solve"),
            "WA",
            "named Solution.solvePuzzle",
        ),
        (
            "def salvePuzzle(init, targ): return 'l'".to_owned(),
            "WA",
            "outside a class",
        ),
        (
            format!("import not_installed\n{}", format_class("return 'l'")),
            "RE",
            "neither installed",
        ),
    ] {
        if let Some(case) = judge_source(&source) {
            assert_verdict(&case, verdict);
            assert_contains(&case["evidence"]["hints"], &[expected_hint]);
        }
    }
}

#[test]
fn traceback_shows_only_student_frames() {
    if let Some(case) = judge_source(&format_class("return 'udlr'[len(init)]")) {
        assert_contains(
            &case["evidence"]["stderr"],
            &[
                "solution.py\\\", line 3",
                "return 'udlr'[len(init)]",
                "IndexError",
            ],
        );
        assert_not_contains(&case, &["start.py", "<driver>", "/cache/"]);
    }
}

#[test]
fn solution_class_under_default_problem_suggests_educoder() {
    if require_tools(&["python3"]) {
        let context = TestContext::new();
        context.write("a.py", format_class("return 'l'"));
        assert_contains(
            context.run_expect_stdout(&format!("run a.py --board {SAMPLE_BOARD}"), 1),
            &["--problem educoder"],
        );
    }
}
