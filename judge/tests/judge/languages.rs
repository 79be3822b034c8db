//! Each built-in language: encodings, compile errors, memory limit and stack depth.

use crate::support::*;

/// Snippets of one language, from which the test programs are assembled.
struct LanguageSnippets {
    tools: &'static [&'static str],
    file: &'static str,
    /// A program with `BODY` where its statements go.
    template: &'static str,
    print: &'static str,
    allocate: &'static str,
    recurse: &'static str,
}

fn check_language(language: LanguageSnippets) {
    if !require_tools(language.tools) {
        return;
    }
    let context = TestContext::new().with_env("LC_ALL", "C");
    let program = |body: &str| language.template.replace("BODY", body);
    let judge = |name: &str, bytes: &[u8], board: &str| {
        context.write(name, bytes);
        context.run_json(&format!("run './{name}' --board {board} --time-limit 5s"))
    };
    let comment = if language.file.ends_with("py") {
        "#"
    } else {
        "//"
    };
    let correct = format!(
        "{comment} 八数码，判断是否有解\n{}\n",
        program(language.print)
    );

    let unusual_name = format!("-作业 1{}", language.file);
    for bytes in [
        encode_gbk(&correct.replace('\n', "\r\n")),
        format!("\u{feff}{correct}").into(),
        encode_utf16(&correct),
    ] {
        assert_verdict(&judge(&unusual_name, &bytes, UNSOLVABLE_BOARD), "AC");
    }
    let wrong = judge(&unusual_name, correct.as_bytes(), SAMPLE_BOARD);
    assert_eq!(
        wrong["cases"][0]["evidence"]["hints"],
        serde_json::json!([]),
        "the runtime's startup must not produce a denied-access hint"
    );

    let name = format!("a{}", language.file);
    assert_verdict(
        &judge(
            &name,
            program(language.allocate).as_bytes(),
            UNSOLVABLE_BOARD,
        ),
        "MLE",
    );
    assert_verdict(
        &judge(
            &name,
            program(&format!("{}\n{}", language.recurse, language.print)).as_bytes(),
            UNSOLVABLE_BOARD,
        ),
        "AC",
    );
    let broken = judge(
        &name,
        program("this is ) not a program").as_bytes(),
        UNSOLVABLE_BOARD,
    );
    assert_verdict(&broken, "CE");
    assert_contains(&broken["error"]["log"], &[language.file]);
    assert_not_contains(&broken["error"], &["/cache/"]);
}

#[test]
fn c_builds_and_runs_within_limits() {
    check_language(LanguageSnippets {
        tools: &["gcc"],
        file: ".c",
        template: "#include <stdio.h>\n#include <stdlib.h>\n#include <math.h>\nint f(int n) { volatile char a[64]; a[0] = 1; return n ? f(n - 1) + a[0] : 0; }\nint main() {\nBODY\n}",
        print: "#ifdef ONLINE_JUDGE\nif (cos(getchar()) < 2) puts(\"unsolvable\");\n#endif",
        allocate: "volatile char *m = malloc(400000000); for (int i = 0; i < 400000000; i += 999) m[i] = 1;",
        recurse: "f(300000);",
    });
}

#[test]
fn cpp_builds_and_runs_within_limits() {
    check_language(LanguageSnippets {
        tools: &["g++"],
        file: ".CPP",
        template: "#include <iostream>\n#include <thread>\nint f(int n) { volatile char a[64]; a[0] = 1; return n ? f(n - 1) + a[0] : 0; }\nint main() {\nBODY\n}",
        print: "#ifdef ONLINE_JUDGE\nstd::thread([] { std::cout << \"unsolvable\"; }).join();\n#endif",
        allocate: "std::cout << (void *)new char[1ULL << 50];",
        recurse: "f(300000);",
    });
}

#[test]
fn java_builds_and_runs_within_limits() {
    check_language(LanguageSnippets {
        tools: &["javac"],
        file: ".java",
        template: "package 作业.puzzle;\n/* class Decoy { void main( */\npublic class _179_八数码 {\nstatic int f(int n) { return n == 0 ? 0 : f(n - 1) + 1; }\nstatic class Node {}\npublic static void main(String[] a) {\nBODY\n} }",
        print: "if (System.getProperty(\"ONLINE_JUDGE\") != null) System.out.println(\"unsolvable\");",
        allocate: "var all = new java.util.ArrayList<long[]>(); for (int i = 0; i < 99; i++) all.add(new long[1 << 20]);",
        recurse: "f(200000);",
    });
}

#[test]
fn python_builds_and_runs_within_limits() {
    check_language(LanguageSnippets {
        tools: &["python3"],
        file: ".py",
        template: "import os, sys\ndef f(n): return n and f(n - 1) + 1\nBODY",
        print: "if os.environ['ONLINE_JUDGE']: print('unsolvable'); exit()",
        allocate: "bytearray(1 << 50)",
        recurse: "sys.setrecursionlimit(10**6); f(30000)",
    });
}

#[test]
fn rust_builds_and_runs_within_limits() {
    check_language(LanguageSnippets {
        tools: &["rustc"],
        file: ".rs",
        template: "fn f(n: u32) -> u8 { let a = std::hint::black_box([1; 64]); if n == 0 { 0 } else { f(n - 1) ^ std::hint::black_box(&a)[0] } }\nfn main() {\nBODY\n}",
        print: "if cfg!(ONLINE_JUDGE) { println!(\"unsolvable\") }",
        allocate: "std::hint::black_box(vec![1u8; 1 << 50]);",
        recurse: "f(200000);",
    });
}

#[test]
fn go_builds_and_runs_within_limits() {
    check_language(LanguageSnippets {
        tools: &["go"],
        file: ".go",
        template: "package main\nimport \"fmt\"\nfunc f(n int) int { if n == 0 { return 0 }; return f(n-1) + 1 }\nfunc main() {\nBODY\n}",
        print: "fmt.Println(\"unsolvable\")",
        allocate: "m := make([]byte, 400000000); for i := range m { m[i] = 1 }; fmt.Println(len(m))",
        recurse: "f(300000)",
    });
}

#[test]
fn javascript_builds_and_runs_within_limits() {
    check_language(LanguageSnippets {
        tools: &["node"],
        file: ".js",
        template: "const f = (n) => n && f(n - 1) + 1;\nBODY",
        print: "if (require('fs').readFileSync('/dev/stdin', 'utf8').length === 18) console.log('unsolvable');",
        allocate: "const all = []; for (let i = 0; i < 99; i++) all.push(new Array(1 << 20).fill(0.5));",
        recurse: "f(200000);",
    });
}

#[test]
fn garbage_does_not_count_toward_memory_limit() {
    let context = TestContext::new();
    for (tool, file, source) in [
        (
            "javac",
            "A.java",
            "class A { static long[][] r = new long[30][]; public static void main(String[] a) { for (int i = 0; i < 1000; i++) r[i % 30] = new long[1 << 17]; System.out.println(\"unsolvable\"); } }",
        ),
        (
            "node",
            "a.js",
            "const r = []; for (let i = 0; i < 1000; i++) r[i % 30] = new Array(1 << 17).fill(0.5); console.log('unsolvable');",
        ),
        (
            "go",
            "a.go",
            "package main\nimport \"fmt\"\nvar r [40][]byte\nfunc main() { for i := 0; i < 1000; i++ { r[i%40] = make([]byte, 1<<20); for j := range r[i%40] { r[i%40][j] = 1 } }; fmt.Println(\"unsolvable\") }",
        ),
    ] {
        if require_tools(&[tool]) {
            context.write(file, source);
            assert_verdict(
                &context.run_single_case(&format!(
                    "{file} --board {UNSOLVABLE_BOARD} --time-limit 10s"
                )),
                "AC",
            );
        }
    }
}

#[test]
fn time_factor_and_memory_allowance_are_applied_and_reported() {
    if !require_tools(&["python3"]) {
        return;
    }
    let context = TestContext::new();
    context.write("a.py", "import time\nm = b'x' * (20 << 20)\nwhile time.process_time() < 0.3: pass\nprint('unsolvable')");
    let text = context.run_expect_stdout(
        &format!("run a.py --board {UNSOLVABLE_BOARD} --time-limit 200ms --memory-limit 16MB"),
        0,
    );
    assert_contains(text, &["time limit x3", "memory limit +32 MiB"]);
}
