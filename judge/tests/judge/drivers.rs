//! The built-in drivers of LeetCode's and Princeton's problems.

use crate::support::*;

/// The flags for a board one move from LeetCode's goal, and an unsolvable one.
const LEETCODE_FLAGS: &str =
    "--problem leetcode-773 --board '1 2 3 / 4 0 5' --board '1 2 3 / 5 4 0'";

const PYTHON: &str = "class Solution:
    def slidingPuzzle(self, board: List[List[int]]) -> int:
        print('thinking', pow(2, 2, 3), inf, Counter('a'), heapq.nsmallest(1, [1]))
        last = deque(board.pop())
        return 1 if last[1] == 0 else -1
print(Solution().slidingPuzzle([[1]]))";

const CPP: &str =
    "struct Noisy { Noisy() { puts(\"early\"); } ~Noisy() { cout << \"late\"; } } noisy;
#define N 6
class Solution {
public:
    int slidingPuzzle(vector<vector<int>>& board) {
        cout << \"thinking\" << endl; printf(\"more\");
        unordered_map<string, int> seen;
        board.erase(board.begin());
        return board[0][1] == 0 ? 1 : -1;
    }
};
int main() { return 1; }";

const JAVA: &str = "/* mine; */ package leetcode.hard;
class Solution {
    public int slidingPuzzle(int[][] board) {
        Queue<String> open = new LinkedList<>();
        System.out.println(\"thinking\");
        return board[1][1] == 0 ? 1 : -1;
    }
}
class LeetCode { public static void main(String[] a) {} }";

#[test]
fn leetcode_drivers_provide_the_prelude() {
    let context = TestContext::new();
    for (tool, name, source, crash, line) in [
        (
            "python3",
            "773. Sliding Puzzle.py",
            PYTHON,
            "[][0]",
            "line 5",
        ),
        ("g++", "solution.cpp", CPP, "oops", "solution.cpp:9"),
        ("javac", "Main.java", JAVA, "board[9][9]", "Main.java:6"),
    ] {
        if require_tools(&[tool]) {
            let judge = |source: &str, code| {
                context.write(name, source);
                context.run_expect_stdout(&format!("run '{name}' {LEETCODE_FLAGS}"), code)
            };
            judge(source, 0);
            let text = judge(
                &replace_required(source, "return ", &format!("return {crash} + 0 * "))
                    .replace(&format!("{crash} + 0 * 1;"), "1;"),
                1,
            );
            assert_contains(&text, &[line]);
            assert_not_contains(&text, &[".judge/../", "/cache/"]);
        }
    }
}

#[test]
fn leetcode_drivers_pass_boards_of_any_shape() {
    let context = TestContext::new();
    let flags = "--goal 1,2,3,4/5,6,7,8/9,10,11,0 --board 1,2,3,4/5,6,7,8/9,10,0,11";
    for (tool, name, source) in [
        (
            "python3",
            "a.py",
            "class Solution:\n def slidingPuzzle(self, b): return b[2][3] - b[2][1]",
        ),
        (
            "g++",
            "a.cpp",
            "struct Solution { int slidingPuzzle(vector<vector<int>>& b) { return b[2][3] - b[2][1]; } };",
        ),
        (
            "javac",
            "A.java",
            "class Solution { int slidingPuzzle(int[][] b) { return b[2][3] - b[2][1]; } }",
        ),
    ] {
        if require_tools(&[tool]) {
            context.write(name, source);
            context.run_expect_stdout(&format!("run {name} --problem leetcode-773 {flags}"), 0);
        }
    }
}

#[test]
fn program_without_the_function_reads_standard_input() {
    if require_tools(&["g++"]) {
        let context = TestContext::new();
        context.write("a.cpp", "#include <cstdio>\nint main() { char l[99]; scanf(\"%s\", l); puts(l[12] == '0' ? \"1\" : \"-1\"); }");
        context.run_expect_stdout(&format!("run a.cpp {LEETCODE_FLAGS}"), 0);
        context.write(
            "b.cpp",
            "struct Solution { int slidingPuzzle(int board) { return 0; } };",
        );
        assert_contains(
            context.run_expect_stdout("run b.cpp", 1),
            &["CE", "--problem leetcode-773"],
        );
        context.write(
            "c.cpp",
            "struct Solution { int slide(int board) { return 0; } };",
        );
        assert_contains(
            context.run_expect_stdout(&format!("run c.cpp {LEETCODE_FLAGS}"), 1),
            &["no Solution.slidingPuzzle"],
        );
    }
}

const BOARD: &str = "public class Board {
    int[][] tiles;
    public Board(int[][] tiles) { this.tiles = tiles; }
    boolean isOneMoveAway() { return tiles[1][0] == 0; }
    /*BOARD*/
    public String toString() {
        return String.format(\"2%n %2d %2d%n %2d %2d%n\", tiles[0][0], tiles[0][1], tiles[1][0], tiles[1][1]);
    }
    public static void main(String[] a) {}
}";

const SOLVER: &str = "import edu.princeton.cs.algs4.MinPQ;
public class Solver {
    MinPQ<Board> path = new MinPQ<>();
    public Solver(Board start) {
        System.out.println(start);
        if (!start.isOneMoveAway()) { path = null; /*UNSOLVABLE*/ }
        else { path.add(start); path.add(new Board(new int[][] {{1, 2}, {3, 0}})); }
    }
    public boolean isSolvable() { return path != null; }
    public int moves() { return path == null ? -1 : 1; }
    public Iterable<Board> solution() { return path; }
    public static void main(String[] a) {}
}";

#[test]
fn princeton_driver_supports_both_editions_and_requires_the_jar() {
    if !require_tools(&["javac", "jar"]) {
        return;
    }
    let context = TestContext::new();
    context.write(
        "MinPQ.java",
        "package edu.princeton.cs.algs4; public class MinPQ<T> extends java.util.ArrayList<T> {}",
    );
    context
        .shell_command("javac -d . MinPQ.java && jar cf algs4.jar edu")
        .assert()
        .success();
    let write_submission = |board: &str, solver: &str| {
        context.write("work/Board.java", board);
        context.write("work/Solver.java", solver);
    };
    let run = "run work --problem princeton --board '1 2 / 0 3' --board '2 1 / 3 0'";
    let with_jar = &format!("{run} --include algs4.jar");

    write_submission(BOARD, SOLVER);
    assert_contains(
        context.run_expect_stderr(run, 2),
        &["algs4.jar", "--include"],
    );
    context.run_expect_stdout(with_jar, 0);

    let in_board = replace_required(
        BOARD,
        "/*BOARD*/",
        "public boolean isSolvable() { return isOneMoveAway(); }",
    );
    let throwing = replace_required(
        SOLVER,
        "/*UNSOLVABLE*/",
        "throw new IllegalArgumentException();",
    );
    write_submission(
        &in_board,
        &replace_required(
            &throwing,
            "public boolean isSolvable",
            "private boolean found",
        ),
    );
    context.run_expect_stdout(with_jar, 0);

    write_submission(
        BOARD,
        &replace_required(SOLVER, "{{1, 2}, {3, 0}}", "{{0, 2}, {1, 3}}")
            .replace("path != null;", "true;"),
    );
    let report = context.run_json(with_jar);
    assert_verdict(&report["cases"][0], "WA");
    assert_contains(
        &report["cases"][1],
        &["isSolvable() is true, but moves() is -1"],
    );
}

#[test]
fn built_in_drivers_survive_macros_closed_input_and_exit() {
    let cpp = "#define rows 2\n#define line 3\n#define endl '\\n'\n\
        struct Solution { int slidingPuzzle(vector<vector<int>>& b) { if (b[1][1]) exit(0); return 1; } };";
    let java = "class Solution { int slidingPuzzle(int[][] b) {\n\
        new Scanner(System.in).close(); if (b[1][1] != 0) System.exit(0); return 1; } }";
    let python =
        "class Solution:\n def slidingPuzzle(self, b): return sys.exit(0) if b[1][1] else 1";
    for (tool, name, source) in [
        ("g++", "a.cpp", cpp),
        ("javac", "A.java", java),
        ("python3", "a.py", python),
    ] {
        if require_tools(&[tool]) {
            let cases = &create_submission(&[(name, source)])
                .run_json(&format!("run work {LEETCODE_FLAGS}"))["cases"];
            assert_verdict(&cases[0], "AC");
            assert_verdict(&cases[1], "WA");
            assert_contains(&cases[1]["evidence"]["hints"], &["exited the program"]);
        }
    }
}
