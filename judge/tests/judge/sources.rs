//! Typical student sources, and the limits on their builds.

use crate::support::*;

const CPP: &str = "#include <cstdio>\nint main() { puts(\"unsolvable\"); }\n";

fn run_source(context: &TestContext, name: &str, source: impl AsRef<[u8]>, code: i32) -> String {
    context.write(name, source);
    context.run_expect_stdout(&format!("run {name} --board {UNSOLVABLE_BOARD}"), code)
}

#[test]
fn online_judge_idioms_are_accepted() {
    if !require_tools(&["g++"]) {
        return;
    }
    let context = TestContext::new();
    for body in [
        "\n#ifndef ONLINE_JUDGE\nfreopen(\"in.txt\", \"r\", stdin);\n#endif\nif (getchar() == '2') puts(\"unsolvable\");",
        "puts(\"unsolvable\"); system(\"pause\");",
        "static volatile char big[99 << 20]; for (int i = 0; i < 36 << 20; i += 999) big[i] = 1; puts(\"unsolvable\");",
        // Reading by position breaks on doubled spaces, and a second line would be answered too.
        "char line[99]; while (fgets(line, 99, stdin)) puts(line[16] == 'x' ? \"unsolvable\" : \"?\");",
    ] {
        run_source(
            &context,
            "a.cpp",
            format!("#include <cstdio>\n#include <cstdlib>\nint main() {{ {body} }}"),
            0,
        );
    }
}

#[test]
fn common_errors_get_hints_and_fail_strict_judging() {
    if !require_tools(&["g++", "python3"]) {
        return;
    }
    let context = TestContext::new();
    for (name, source, expected_texts) in [
        (
            "a.cpp",
            &b"#include <cstdio>\nint main() { char l[99]; gets(l); }"[..],
            &["CE", "a.cpp:2", "C++14"][..],
        ),
        (
            "b.cpp",
            b"#include <cstdio>\nint main() { char l[9]; memset(l, 0, 9); }",
            &["CE", "#include <cstring>"],
        ),
        (
            "c.cpp",
            b"#include <cstdio>\nint main() { freopen(\"in.txt\", \"r\", stdin); }",
            &["WA", "freopen", "in.txt, which is not there"],
        ),
        (
            "d.cpp",
            b"#include <windows.h>\nint main() {}",
            &["CE", "needs Windows"],
        ),
        (
            "e.cpp",
            b"#include \"board.h\"\nint main() {}",
            &["CE", "Submit the directory"],
        ),
        ("f.py", b"print 'unsolvable'", &["CE", "Python 2"]),
        ("g.py", b"raw_input()", &["RE", "Python 2"]),
        ("h.exe", b"MZ\x90\0", &["CE", "Windows program"]),
        ("i.sh", b"#!/bin/sh\r\necho unsolvable\r\n", &["CE", "CRLF"]),
        ("j", b"\x7fELF damaged", &["CE", "damaged"]),
    ] {
        assert_contains(run_source(&context, name, source, 1), expected_texts);
    }
}

#[test]
fn python_encoding_declaration_is_honored() {
    if require_tools(&["python3"]) {
        run_source(
            &TestContext::new(),
            "a.py",
            encode_gbk("# -*- coding: gbk -*-\nif '上' == '\\u4e0a': print('unsolvable')"),
            0,
        );
    }
}

#[test]
fn build_cannot_read_private_files() {
    if !require_tools(&["g++", "rustc"]) {
        return;
    }
    let context = TestContext::new();
    let secret = context.write("answers.txt", "\"unsolvable\"");
    let secret = secret.display();
    for (name, source) in [
        (
            "a.cpp",
            format!("#include <cstdio>\nint main() {{ puts(\n#include \"{secret}\"\n); }}"),
        ),
        (
            "a.rs",
            format!("fn main() {{ println!(include!(\"{secret}\")); }}"),
        ),
    ] {
        assert_contains(
            run_source(&context, name, source, 1),
            &["CE", "answers.txt"],
        );
        context.run_expect_stdout(
            &format!("run {name} --board {UNSOLVABLE_BOARD} --no-sandbox"),
            0,
        );
        // A build made without the sandbox is not reused.
        context.run_expect_stdout(&format!("run {name} --board {UNSOLVABLE_BOARD}"), 1);
    }
}

#[test]
fn build_time_and_disk_limits_are_enforced() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::new();
    context.write("quick.yaml", "c:\n  build_time_limit: 1s\n");
    let doubling: String = (1..=24)
        .map(|n| format!("#define M{n} M{0} M{0}\n", n - 1))
        .collect();
    context.write(
        "slow.c",
        format!("#define M0 x++;\n{doubling}volatile int x; int main() {{ M24 }}"),
    );
    assert_contains(
        context.run_expect_stdout("run slow.c --languages quick.yaml", 1),
        &["CE", "compiler was stopped"],
    );
    assert_contains(
        run_source(
            &context,
            "large.c",
            "char data[400 << 20] = {1}; int main() { return data[5]; }",
            1,
        ),
        &["CE", "scratch directory"],
    );
}

#[test]
fn directory_is_built_from_its_entry_point() {
    let unrelated_files = [
        ("report.pdf", "%PDF"),
        ("__MACOSX/._main.cpp", "\0"),
        (".git/hooks/x.py", ")"),
        ("a.exe", "MZ"),
        ("run.sh", "#!/bin/sh\n"),
    ];
    let projects: [(&str, &[(&str, &str)]); 8] = [
        (
            "g++",
            &[
                (
                    "src/puzzle.cpp",
                    "#include <cstdio>\n#include \"answer.h\"\n#include \"inline.cpp\"\nint main() { getchar(); first(); puts(get_answer()); }",
                ),
                ("src/inline.cpp", "void first() {}"),
                (
                    "src/answer.cpp",
                    "// int main() {}\nconst char *get_answer() { return \"unsolvable\"; }",
                ),
                ("include/answer.h", "const char *get_answer();"),
                ("tests/check.cpp", "int main() {}"),
                ("build/CMakeFiles/id.cpp", "int main() {}"),
                ("plot.py", "import matplotlib"),
            ],
        ),
        ("g++", &[("a.cpp", CPP), ("backup/a copy.cpp", CPP)]),
        (
            "gcc",
            &[
                (
                    "main.c",
                    "void print_answer(void); int main() { print_answer(); }",
                ),
                (
                    "answer.c",
                    "#include <stdio.h>\nvoid print_answer(void) { puts(\"unsolvable\"); }",
                ),
            ],
        ),
        (
            "python3",
            &[
                (
                    "solve.py",
                    "from lib.words import WORD\nimport helper\ninput()\nprint(WORD)",
                ),
                ("helper.py", "if __name__ == '__main__': print('demo')"),
                ("lib/__init__.py", ""),
                ("lib/words.py", "WORD = 'unsolvable'"),
                ("test_solve.py", "import solve"),
            ],
        ),
        (
            "javac",
            &[
                (
                    "src/app/Game.java",
                    "package app; public class Game { public static void main(String[] a) throws Exception { System.in.read(); Board.print_answer(); } }",
                ),
                (
                    "src/app/Board-1.java",
                    "package app; public class Board { static void print_answer() { System.out.println(\"unsolvable\"); } public static void main(String[] a) {} }",
                ),
                (
                    "src/app/BoardTest.java",
                    "import org.junit.Test; class BoardTest {}",
                ),
            ],
        ),
        (
            "rustc",
            &[
                ("src/main.rs", "mod answer; fn main() { answer::print() }"),
                (
                    "src/answer.rs",
                    "pub fn print() { println!(\"unsolvable\") }",
                ),
            ],
        ),
        (
            "go",
            &[
                ("main.go", "package main\nfunc main() { print_answer() }"),
                (
                    "answer.go",
                    "package main\nimport \"fmt\"\nfunc print_answer() { fmt.Println(\"unsolvable\") }",
                ),
            ],
        ),
        (
            "node",
            &[
                ("index.js", "console.log(require('./word'))"),
                ("word.js", "module.exports = 'unsolvable'"),
            ],
        ),
    ];
    for (_, files) in projects.iter().filter(|(tool, _)| require_tools(&[tool])) {
        let context = TestContext::new();
        files
            .iter()
            .chain(&unrelated_files)
            .for_each(|(name, text)| _ = context.write(&format!("work/{name}"), text));
        context.run_expect_stdout(&format!("run work --board {UNSOLVABLE_BOARD}"), 0);
    }
}

#[test]
fn ambiguous_candidates_are_listed() {
    let reads = "#include <cstdio>\nint main() { getchar(); }";
    for files in [
        [("astar.cpp", CPP), ("bfs.cpp", "int main() {}")],
        [("main.cpp", reads), ("solve.py", "input()")],
        [("main.cpp", CPP), ("puzzle.cpp", reads)],
    ] {
        let context = TestContext::new();
        files
            .iter()
            .for_each(|(name, text)| _ = context.write(&format!("work/{name}"), text));
        assert_contains(
            context.run_expect_stderr("run work", 2),
            &["equally likely", files[0].0, files[1].0],
        );
    }
}

#[test]
fn symbolic_link_is_not_followed() {
    let context = TestContext::new();
    context.write("work/report.pdf", "");
    std::os::unix::fs::symlink(
        context.write("model.cpp", CPP),
        context.path("work/main.cpp"),
    )
    .unwrap();
    assert_contains(
        context.run_expect_stderr("run work", 2),
        &["no program, only report.pdf"],
    );
}

#[test]
fn executable_without_execute_permission_runs() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::new();
    let source = context.write(
        "a.c",
        "#include <stdio.h>\nint main() { puts(\"unsolvable\"); }",
    );
    for flags in [&[][..], &["-static"]] {
        compile_c(&source, &context.path("built"), flags);
        run_source(
            &context,
            "copy",
            std::fs::read(context.path("built")).unwrap(),
            0,
        );
    }
}
