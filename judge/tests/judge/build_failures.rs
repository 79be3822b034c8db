//! Failed builds: their verdicts, their hints, and the lenient rebuild.

use crate::class_support::read_gradebook;
use crate::support::*;

fn run_source(context: &TestContext, name: &str, source: &str) -> String {
    context.write(name, source);
    context.run_expect_stdout(&format!("run {name} --board {SAMPLE_BOARD}"), 1)
}

#[test]
fn compiler_output_cannot_fake_a_host_error() {
    if require_tools(&["gcc"]) {
        let context = TestContext::new();
        context.write(
            "a.c",
            "#error No space left on device\n#error Disk quota exceeded",
        );
        let report = context.run_json("run a.c");
        assert_eq!(report["verdict"], "CE");
        assert_eq!(report["error"]["language"], "C");
    }
}

#[test]
fn corrupt_cache_entry_is_rebuilt() {
    if !require_tools(&["gcc", "python3"]) {
        return;
    }
    let context = TestContext::new().with_private_cache();
    context.write("a.c", "int main() { puts(\"unsolvable\"); }");
    context.write("a.py", "print('unsolvable')");
    for suffix in ["", "program", "a.py", "contents", ".json"] {
        let files = walkdir::WalkDir::new(context.path("cache"))
            .into_iter()
            .flatten();
        for file in files.filter(|file| file.file_name().to_str().unwrap().ends_with(suffix)) {
            let half = file.metadata().unwrap().len() / 2;
            std::fs::File::options()
                .write(true)
                .open(file.path())
                .unwrap()
                .set_len(half)
                .unwrap();
        }
        for program in ["a.c", "a.py"] {
            context.run_expect_stdout(&format!("run {program} --board {UNSOLVABLE_BOARD}"), 0);
        }
    }
}

#[test]
fn crash_output_omits_cache_paths() {
    let context = TestContext::new();
    for (tool, name, source) in [
        (
            "gcc",
            "a.c",
            "#include <assert.h>\nint main() { assert(0); }",
        ),
        ("rustc", "a.rs", "fn main() { panic!() }"),
        ("go", "a.go", "package main\nfunc main() { panic(1) }"),
    ] {
        if require_tools(&[tool]) {
            let text = run_source(&context, name, source);
            assert_contains(&text, &[&format!("{name}:")]);
            assert_not_contains(&text, &["/cache/", "builds/", "unfinished-"]);
        }
    }
}

#[test]
fn compile_log_shows_error_and_source_line() {
    if !require_tools(&["g++"]) {
        return;
    }
    let source = "#include <queue>\nstruct Node { bool operator<(const Node &) { return true; } };\n\
        int main() {\n    std::priority_queue<Node> open;\n    open.push(Node());\n}";
    let text = run_source(&TestContext::new(), "a.cpp", source);
    assert_contains(
        &text,
        &[
            "error: no match for",
            "a.cpp:5",
            "open.push(Node());",
            "must be const",
        ],
    );
    assert_not_contains(&text, &["In instantiation", "template argument deduction"]);
}

#[test]
fn typing_and_version_errors_get_hints() {
    let context = TestContext::new();
    let no_return =
        "#include <cstdio>\nint search() {\n    getchar();\n}\nint main() { search(); }";
    for (tool, name, source, hint) in [
        ("g++", "a.cpp", no_return, "at a.cpp:2 reaches its end"),
        ("gcc", "a.c", "int main() { puts(“r”); }", "typographic"),
        ("g++", "b.cpp", "int main() { return 0； }", "typographic"),
        ("python3", "a.py", "print(‘r’)", "typographic"),
        (
            "python3",
            "b.py",
            "def f(): pass\nprint(f())",
            "printed None",
        ),
        (
            "python3",
            "c.py",
            "input(); input()",
            "past the end of its input",
        ),
        (
            "javac",
            "A.java",
            "class A { String s = “r”; }",
            "typographic",
        ),
        ("node", "a.js", "console.log(“r”)", "typographic"),
    ] {
        if require_tools(&[tool]) {
            let text = run_source(&context, name, source);
            assert_contains(&text, &[hint]);
            assert_not_contains(&text, &["salvePuzzle"]);
        }
    }
    // Java 25 runs these, and prints nothing.
    for source in ["class B { void main() {} }", "void main() {}"]
        .iter()
        .filter(|_| require_tools(&["javac"]))
    {
        let text = run_source(&context, "B.java", source);
        assert!(
            text.contains("needs Java 25") || text.contains("WA"),
            "{text}"
        );
    }
}

/// Solves any board that is at most eight moves from the goal.
const SHALLOW_SOLVER: &str = r#"
char board[99], path[9];
int search(int blank, int depth, int left) {
    int steps[] = {-3, 3, -1, 1};
    if (!strcmp(board, "12345678x")) return path[depth] = 0, 1;
    for (int k = 0; k < 4 && left; k++) {
        int next = blank + steps[k];
        if (next < 0 || next > 8 || (k > 1 && next / 3 != blank / 3)) continue;
        board[blank] = board[next], board[next] = 'x', path[depth] = "udlr"[k];
        if (search(next, depth + 1, left - 1)) return 1;
        board[next] = board[blank], board[blank] = 'x';
    }
    return 0;
}
void solve(void) {
    for (int left = 0; left < 9 && !search(strchr(board, 'x') - board, 0, left);) left++;
    puts(path);
}
"#;

#[test]
fn lenient_build_tolerates_and_lists_each_format_error() {
    if !require_tools(&["g++"]) {
        return;
    }
    let visual_studio = "#include \"stdafx.h\"\n#include <Windows.h>\n#include <conio.h>\nSHALLOW_SOLVER\
        void main() { for (int i = 0; i < 9; i++) scanf_s(\" %c\", board + i, 1); solve(); system(\"pause\"); _getch(); }";
    let contest_style = "#include <cstdio>\n#include \"Lib\\search.H\"\nint y1;\n\
        int main() { char l[99]; freopen(\"in.txt\", \"r\", stdin); gets(l); for (int i = 0; i < 9; i++) board[i] = l[2 * i]; solve(); }";
    let cpp_in_c = "#include <iostream>\n#include <cstring>\nSHALLOW_SOLVER\
        int main() { for (int i = 0; i < 9; i++) std::cin >> board[i]; solve(); }";
    for (name, source, format_errors) in [
        (
            "a.cpp",
            visual_studio,
            &[
                "pause",
                "void main",
                "stdafx.h",
                "Windows.h",
                "conio.h",
                "_getch",
                "scanf_s",
            ][..],
        ),
        (
            "a.cpp",
            contest_style,
            &["freopen", "slash", "gets", "strcmp without"],
        ),
        ("a.c", cpp_in_c, &["C++ in a .c file"]),
    ] {
        let context = TestContext::new();
        context.write(
            &format!("work/{name}"),
            source.replace("SHALLOW_SOLVER", SHALLOW_SOLVER),
        );
        context.write("work/lib/Search.h", SHALLOW_SOLVER);
        let report = context.run_json("run work --board 1234567x8");
        assert_eq!(report["verdict"], "CE");
        assert_eq!(report["lenient_score"], 1.0, "{report:#}");
        assert_contains(&report["slips"], format_errors);
        assert_eq!(
            report["slips"].as_array().unwrap().len(),
            format_errors.len(),
            "{report:#}"
        );
    }
}

#[test]
fn lenient_build_uses_misnamed_source_if_unambiguous() {
    if !require_tools(&["g++"]) {
        return;
    }
    let other_file_text = format!(
        "#include <cstdio>\n#include <cstring>\n{SHALLOW_SOLVER}void work() {{ for (int i = 0; i < 9; i++) std::scanf(\" %c\", board + i); solve(); }}"
    );
    for (name, first, other_files, lenient_score) in [
        ("a.c", "void work();", &["q.cpp"][..], 1.0),
        ("a.c", "#include \"q.cpp\"", &["q.cpp"], 1.0),
        ("a.c", "#include \"q.hpp\"", &["q.hpp"], 1.0),
        ("a (1).cpp", "#include \"q.h\"", &["q (1).h"], 1.0),
        ("a.cpp", "#include \"q.h\"", &["q(1).h", "q(2).h"], 0.0),
    ] {
        let context = TestContext::new();
        context.write(
            &format!("work/{name}"),
            format!("{first}\nint main() {{ work(); }}"),
        );
        for other_file in other_files {
            context.write(&format!("work/{other_file}"), &other_file_text);
        }
        let report = context.run_json("run work --board 1234567x8");
        assert_eq!(report["verdict"], "CE");
        assert_eq!(report["lenient_score"], lenient_score, "{report:#}");
    }
}

#[test]
fn lenient_driver_calls_misnamed_function_if_unambiguous() {
    if !require_tools(&["python3"]) {
        return;
    }
    let context = TestContext::new();
    let with_demo = read_sample_submission("../educoder/submissions/AC/astar.py");
    let correct = replace_required(&with_demo, "print(Solution", "# print(Solution");
    let renamed = replace_required(&correct, "def salvePuzzle", "def search");
    for (source, lenient_score) in [
        (
            replace_required(&correct, "salvePuzzle", "solvePuzzle"),
            1.0,
        ),
        (
            replace_required(&renamed, "class Solution", "class Puzzle"),
            1.0,
        ),
        (format!("{renamed}\ndef other(a, b): pass"), 0.0),
    ] {
        context.write("a.py", source);
        let report = context.run_json("run a.py --problem educoder --board 102345678");
        assert_eq!(report["score"], 0.0);
        assert_eq!(report["lenient_score"], lenient_score, "{report:#}");
    }
}

#[test]
fn missing_module_is_flagged_only_if_it_caused_the_failure() {
    if !require_tools(&["python3", "node", "javac"]) {
        return;
    }
    let context = TestContext::new();
    context.write(
        "one.yaml",
        format!("points: 1\ncases:\n  - board: {UNSOLVABLE_BOARD}"),
    );
    for (name, source) in [
        ("1/a.py", "import helper"),
        ("1/helper.py", "def f():\n    import absent.part\nf()"),
        ("2.js", "require('absent')"),
        (
            "3.java",
            "import java.util.*; import absent.Thing; class A { void main(String a) {} }",
        ),
        (
            "4.py",
            "try: import absent\nexcept ImportError: print('unsolvable')",
        ),
        (
            "5.py",
            "try: import absent\nexcept ImportError: pass\n1 / 0",
        ),
        (
            "6.py",
            "raise ModuleNotFoundError(\"No module named 'numpy_too'\")",
        ),
    ] {
        context.write(&format!("class/10{name}"), source);
    }
    let text = context.run_expect_stdout("grade class --out out --cases one.yaml", 0);
    assert_eq!(text.matches("imports absent").count(), 3, "{text}");
    assert_eq!(
        read_gradebook(&context, "out", "score"),
        ["", "", "", "1", "0", "0"]
    );
}
