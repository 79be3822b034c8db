//! Submitted directories: which candidate is selected, and which files it is built from.

use crate::support::*;

const C_MAIN: &str = "#include <stdio.h>\nconst char *get_answer(void);\nint main() { getchar(); puts(get_answer()); }";
const CORRECT_HELPER: &str = "const char *get_answer(void) { return \"r\"; }";
const WRONG_HELPER: &str = "const char *get_answer(void) { return \"unsolvable\"; }";

#[test]
fn smoke_test_selects_the_only_working_candidate() {
    let starter = "#include <stdio.h>\nint main() { getchar(); puts(\"unsolvable\"); }";
    let single_file = &*format!("{C_MAIN}{CORRECT_HELPER}");
    assert_accepted(
        "gcc",
        &[
            &[("puzzle.c", single_file), ("main.c", starter)],
            &[(".hidden.c", single_file), ("main.c", "int main() {}")],
            &[
                ("v2.zip/main.c", C_MAIN),
                ("v2.zip/answer.c", CORRECT_HELPER),
                ("v1.zip/main.c", C_MAIN),
                ("v1.zip/answer.c", WRONG_HELPER),
            ],
            &[
                ("new/main.c", C_MAIN),
                ("new/answer.c", CORRECT_HELPER),
                ("main.c", C_MAIN),
                ("answer.c", WRONG_HELPER),
            ],
        ],
    );
}

#[test]
fn script_beside_sources_cannot_launch_a_stale_executable() {
    if require_tools(&["gcc"]) {
        let run = &format!("run work --board {ONE_MOVE_BOARD}");
        let context = create_submission(&[
            ("main.c", "int main() { getchar(); }"),
            ("run.sh", "#!/bin/sh\necho r"),
        ]);
        context.run_expect_stdout(run, 0);
        context.write("work/run.sh", "#!/bin/sh\n$(dirname $0)/old r");
        context.install_program("/bin/echo", "work/old");
        context.run_expect_stdout(run, 1);
    }
}

#[test]
fn patch_beside_archive_is_a_second_candidate() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let also_correct = &*format!("{CORRECT_HELPER} ");
    for (inside, beside, code) in [
        (WRONG_HELPER, CORRECT_HELPER, 0),
        (CORRECT_HELPER, WRONG_HELPER, 0),
        (CORRECT_HELPER, CORRECT_HELPER, 0),
        (CORRECT_HELPER, also_correct, 2),
    ] {
        let context = create_submission(&[
            ("hw.zip/a.c", C_MAIN),
            ("hw.zip/answer.c", inside),
            ("answer.c", beside),
        ]);
        context
            .judge_command(&format!("run work --board {ONE_MOVE_BOARD}"))
            .assert()
            .code(code);
    }
}

#[test]
fn unused_source_is_skipped_and_conflicting_source_is_reported() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let (main, answer) = (("a.c", C_MAIN), ("answer.c", CORRECT_HELPER));
    let (scratch, old) = (("my notes.c", "int f( {"), ("old/answer_1.c", WRONG_HELPER));
    let unfinished = ("try.c", "int g(void); int h(void) { return g(); }");
    let single_file = &*format!("{C_MAIN}{CORRECT_HELPER}");
    assert_accepted(
        "gcc",
        &[
            &[main, answer, scratch, unfinished],
            &[("a.c", single_file), old],
        ],
    );
    let run = &format!("run work --board {ONE_MOVE_BOARD}");
    assert_contains(
        create_submission(&[main, answer, old, scratch]).run_expect_stderr(run, 2),
        &["builds with either: answer.c, old/answer_1.c"],
    );
    let needed = create_submission(&[main, ("answer.c", "const char *get_answer(void) {")]);
    assert_contains(needed.run_expect_stdout(run, 1), &["CE", "answer.c:1"]);
}

#[test]
fn higher_score_does_not_select_a_candidate() {
    let context = TestContext::with_suite();
    context.write("work/main.sh", CORRECT_SCRIPT);
    context.write("work/old.sh", "#!/bin/sh\necho r");
    assert_contains(
        context.run_expect_stderr("run work --cases suite", 2),
        &["main.sh (solved 2 of 2", "old.sh (solved 1 of 2"],
    );
}

#[test]
fn multi_file_c_and_cpp_projects_build() {
    let with_self_test = &*format!("{CORRECT_HELPER}\n#ifdef SELFTEST\nint main() {{}}\n#endif");
    let unit_test = ("test_answer.c", "#include <check.h>");
    assert_accepted(
        "gcc",
        &[
            &[("a.c", C_MAIN), ("goal_test.c", CORRECT_HELPER), unit_test],
            &[("a.c", C_MAIN), ("answer.c", with_self_test)],
        ],
    );
    let as_c = &*C_MAIN.replace("const char", "extern \"C\" const char");
    let for_c = "#include <string>\nextern \"C\" const char *get_answer() { return (new std::string(1, 'r'))->c_str(); }";
    let only_c = "const char *get_answer(void) { char *new = (void *)\"r\"; return new; }";
    assert_accepted(
        "g++",
        &[
            &[("a.cpp", as_c), ("q.c", only_c)],
            &[("a.cpp", C_MAIN), ("q.c", CORRECT_HELPER)],
            &[("a.c", C_MAIN), ("q.cpp", for_c)],
            &[("a.C", "#include <cstdio>\nint main() { std::puts(\"r\"); }")],
            &[("A.C", &format!("{C_MAIN}{only_c}"))],
            &[
                (
                    "a.cpp",
                    "#include <cstdio>\n#include \"Heap.h\"\nint main() { puts(Heap<int>().top()); }",
                ),
                (
                    "Heap.h",
                    "template <class T> struct Heap { const char *top(); };\n#include \"Heap.cpp\"",
                ),
                (
                    "Heap.cpp",
                    "template <class T> const char *Heap<T>::top() { return \"r\"; }",
                ),
            ],
        ],
    );
}

#[test]
fn compile_log_names_the_broken_optional_source() {
    if require_tools(&["gcc"]) {
        let context = create_submission(&[
            ("a.c", C_MAIN),
            ("goal_test.c", "const char *get_answer(void) { oops }"),
        ]);
        let text = context.run_expect_stdout(&format!("run work --board {ONE_MOVE_BOARD}"), 1);
        assert_contains(text, &["CE", "goal_test.c:1", "oops"]);
    }
}

#[test]
fn java_main_class_is_preferred_over_a_demo() {
    let main = "class Board { public static void main(String[] a) { System.out.println(\"demo\"); } }\n\
        class Main { static String help = \"\"\"\n  { \"class X\"\n\"\"\";\n\
        public static void main(String[] a) { System.out.println(GoalTest.WORD); } }";
    assert_accepted(
        "javac",
        &[&[
            ("Puzzle.java", main),
            (
                "GoalTest.java",
                "class GoalTest { static String WORD = \"r\"; }",
            ),
            ("Checks.java", "import org.junit.Test; class Checks {}"),
            ("module-info.java", "module puzzle { requires org.junit; }"),
        ]],
    );
}

#[test]
fn python_packages_run_as_modules() {
    let board = "B = 'r'";
    assert_accepted(
        "python3",
        &[
            &[
                ("src/main.py", "from src.board import B\nprint(B)"),
                ("src/board.py", board),
            ],
            &[
                ("hw.zip/src/main.py", "import src.board\nprint(src.board.B)"),
                ("hw.zip/src/board.py", board),
            ],
            &[
                (
                    "lab/__main__.py",
                    "from .board import B\nif __name__ == '__main__': print(B)",
                ),
                ("lab/board.py", board),
            ],
            &[
                ("a/b/run.py", "from ..board import B\nprint(B)"),
                ("a/board.py", board),
            ],
            &[
                ("hw.zip/main.py", "from . import board\nprint(board.B)"),
                ("hw.zip/board.py", board),
            ],
            &[
                ("main.py", "from work.board import B\nprint(B)"),
                ("board.py", board),
            ],
            &[
                ("a.py", "print('r')"),
                ("tempCodeRunnerFile.py", "print('r') "),
            ],
        ],
    );
}

#[test]
fn uppercase_extension_is_accepted() {
    assert_accepted("node", &[&[("a.JS", "console.log('r')")]]);
}

#[test]
fn windows_1252_sources_and_colliding_names_build() {
    use std::os::unix::ffi::OsStrExt;
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::new();
    context.write(
        "work/a.c",
        b"#include <stdio.h>\nint one(), two(); char *s = \"\\\"pass\xe9\\\"\";\nint main() { one(); two(); puts(\"r\"); }",
    );
    for (name, text) in [
        (&b"\xe9.c"[..], "int one() {}"),
        ("é.c".as_bytes(), "int two() {}"),
    ] {
        let path = context.path("work").join(std::ffi::OsStr::from_bytes(name));
        std::fs::write(path, text).unwrap();
    }
    context.run_expect_stdout(&format!("run work --board {ONE_MOVE_BOARD}"), 0);
}

#[test]
fn program_opens_data_by_relative_path_or_beside_its_source() {
    let beside =
        "import os\nprint(open(os.path.join(os.path.dirname(__file__), 'table.txt')).read())";
    assert_accepted(
        "python3",
        &[
            &[
                (
                    "hw/a.py",
                    "print(open('table.txt').read()); open('table.txt', 'w')",
                ),
                ("hw/table.txt", "r"),
            ],
            &[("a.py", beside), ("table.txt", "r")],
            &[
                ("src/a.py", "print(open(f'data/pdb{1}.bin').read())"),
                ("data/pdb1.bin", "r"),
            ],
        ],
    );
    let context = create_submission(&[("a.sh", "#!/bin/sh\ncat table.txt"), ("table.txt", "r")]);
    context.run_expect_stdout(&format!("run work --board {ONE_MOVE_BOARD}"), 0);
}

#[test]
fn case_files_in_the_submission_are_not_readable() {
    let context = create_submission(&[
        ("a.sh", "#!/bin/sh\ncat cases/1.yaml || echo r"),
        (
            "cases/1.yaml",
            &format!("cases:\n  - board: {ONE_MOVE_BOARD}"),
        ),
    ]);
    context.run_expect_stdout("run work --cases work/cases", 0);
}

#[test]
fn notebook_text_file_and_cargo_project_are_accepted() {
    let notebook = r##"{"cells": [{"cell_type": "markdown", "source": "# Lab"},
        {"cell_type": "code", "source": ["%matplotlib inline\n", "from words import W"]},
        {"cell_type": "code", "source": "!ls\nprint(W)"}]}"##;
    let report = ("report.txt", "My search:\ndef solve(board):\n    and so on");
    assert_accepted(
        "python3",
        &[
            &[("lab.ipynb", notebook), ("words.py", "W = 'r'")],
            &[("a.py", "print('r')"), report],
            &[(
                "onlinetext.txt",
                "def main():\n\u{a0}\u{a0}print('r')\nmain()",
            )],
        ],
    );
    let single_file = &*format!("{C_MAIN}{CORRECT_HELPER}");
    assert_accepted(
        "gcc",
        &[&[("answer.txt", single_file)], &[("a.c.txt", single_file)]],
    );
    assert_accepted(
        "rustc",
        &[&[
            (
                "src/main.rs",
                "fn main() { println!(\"{}\", eight_puzzle::word()) }",
            ),
            (
                "src/lib.rs",
                "pub fn word() -> char { let async = 'r'; async }",
            ),
            (
                "Cargo.toml",
                "[package]\nname = \"eight-puzzle\"\nedition = \"2015\"\n\n[dependencies]\n",
            ),
        ]],
    );
    // A report that quotes code is not taken for a program that fails.
    assert_contains(
        create_submission(&[report]).run_expect_stderr("run work", 2),
        &["report.txt"],
    );
}

#[test]
fn runnable_jar_is_accepted() {
    if require_tools(&["javac", "jar"]) {
        let context = create_submission(&[("report.pdf", "")]);
        context.write(
            "Go.java",
            "class Go { public static void main(String[] a) { System.out.println(\"r\"); } }",
        );
        context
            .shell_command("javac Go.java && jar cfe work/a.jar Go Go.class")
            .assert()
            .success();
        let report = context.run_json(&format!("run work --board {ONE_MOVE_BOARD}"));
        assert_eq!(report["verdict"], "AC");
        assert_eq!(report["language"]["name"], "Java");
    }
}

#[test]
fn included_files_are_added_and_replace_submitted_copies() {
    if !require_tools(&["gcc", "python3"]) {
        return;
    }
    let context = create_submission(&[
        ("a.py", "from words import W\nprint(W)"),
        ("words.py", "W = 'u'"),
    ]);
    context.write(
        "a.c",
        "#include <stdio.h>\n#include <answer.h>\nint main() { puts(get_answer()); }",
    );
    context.write("given/answer.h", "const char *get_answer(void);");
    for (word, code) in [("r", 0), ("l", 1)] {
        context.write(
            "given/answer.c",
            replace_required(CORRECT_HELPER, "\"r\"", &format!("{word:?}")),
        );
        context.write("words.py", format!("W = '{word}'"));
        for program in ["work", "a.c"] {
            let line = format!(
                "run {program} --board {ONE_MOVE_BOARD} --include given --include words.py"
            );
            assert_contains(
                context.run_expect_stdout(&line, code),
                &["--include given"][..code as usize],
            );
        }
    }
    assert_contains(
        context.run_expect_stderr("run a.c --include nothing", 2),
        &["cannot include nothing"],
    );
}
