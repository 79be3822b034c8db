//! A failure that the judge's setup may have caused is reported as such, and every hint is true.

use crate::support::*;
use serde_json::{Value, json};

fn judge_files(files: Files) -> Value {
    create_submission(files).run_json("run work --board 1234567x8")
}

fn list_issue_kinds(report: &Value) -> Vec<&str> {
    let issues = report["setup_issues"].as_array().unwrap().iter();
    issues
        .map(|issue| issue["kind"].as_str().unwrap())
        .collect()
}

#[test]
fn each_kind_of_setup_issue_is_reported() {
    let needs_define = ("a.c", "int main() { return SIZE; }");
    let utf16_without_bom = ("a.py", "p\0r\0i\0n\0t\0(\0)\0");
    let decode_error = ("a.py", "b'\\xc9\\xcf'.decode()");
    for (tool, files, expected) in [
        (
            "sh",
            &[("gradlew", "#!/bin/sh\nexit 1"), ("src/Main.kt", "")][..],
            &["unsupported_language"][..],
        ),
        (
            "gcc",
            &[needs_define, ("Makefile", "CFLAGS = -DSIZE=3")],
            &["ignored_build_file"],
        ),
        ("python3", &[utf16_without_bom], &["failed_decoding"]),
        ("python3", &[decode_error], &["failed_decoding"]),
        ("gcc", &[needs_define], &[]),
        ("python3", &[("a.py", "print("), ("Makefile", "")], &[]),
        ("sh", &[("a.sh", "#!/bin/sh\necho r"), ("Main.kt", "")], &[]),
    ] {
        if require_tools(&[tool]) {
            assert_eq!(list_issue_kinds(&judge_files(files)), expected, "{files:?}");
        }
    }
}

#[test]
fn legacy_encoding_is_an_issue_only_at_the_failed_code() {
    for (source, expected) in [
        (&b"a = 1 \xd7 2"[..], &["failed_decoding"][..]),
        (b"a = ) # gr\xf6\xdfe", &[]),
    ] {
        if require_tools(&["python3"]) {
            let context = TestContext::new();
            context.write("a.py", source);
            let report = context.run_json("run a.py --board 1234567x8");
            assert_verdict(&report, "CE");
            assert_eq!(list_issue_kinds(&report), expected);
        }
    }
}

#[test]
fn denied_access_is_reported_even_if_a_trivial_case_passes() {
    let context = TestContext::new();
    let table = context.write("table.txt", "r");
    context.write_script("a.sh", &format!("cat {}; true", table.display()));
    let line = "run a.sh --board 12345678x --board 1234567x8";
    let report = context.run_json(line);
    assert_verdict(&report["cases"][0], "AC");
    assert_eq!(list_issue_kinds(&report), ["denied_access"]);
    assert_contains(
        context.run_expect_stdout(line, 1),
        &["setup may be the cause", "table.txt"],
    );
}

#[test]
fn denied_read_in_a_build_is_reported() {
    let header = tempfile::NamedTempFile::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    // A build has a private /tmp, in which the header would be absent instead of denied.
    if require_tools(&["gcc"]) && !header.path().starts_with("/tmp") {
        let source = format!("#include \"{}\"", header.path().display());
        let report = judge_files(&[("a.c", &source)]);
        assert_eq!(list_issue_kinds(&report), ["denied_access"]);
    }
}

#[test]
fn newer_language_version_is_named() {
    let java = "class A { public static void main(String[] a) { System.out.println(java.util.List.of(\"r\").getFirst()); } }";
    for (tool, name, source, version) in [
        (
            "python3",
            "a.py",
            "type Board = str\nprint('r')",
            "Python 3.12",
        ),
        (
            "python3",
            "a.py",
            "d = {'k': 'r'}\nprint(f'{d['k']}')",
            "Python 3.12",
        ),
        (
            "python3",
            "a.py",
            "from itertools import batched\nprint('r')",
            "Python 3.12",
        ),
        ("javac", "A.java", java, "Java 21"),
        (
            "g++",
            "a.cpp",
            "#include <print>\nint main() { std::println(\"r\"); }",
            "C++23 (GCC 14)",
        ),
    ] {
        if require_tools(&[tool]) {
            // A toolchain that is new enough accepts the program.
            let report = judge_files(&[(name, source)]);
            let expected = if report["verdict"] == "AC" {
                Value::Null
            } else {
                json!(version)
            };
            assert_eq!(
                report["setup_issues"][0]["required"], expected,
                "{report:#}"
            );
        }
    }
}

#[test]
fn code_that_does_not_run_gets_no_hint() {
    if !require_tools(&["g++"]) {
        return;
    }
    let source = "#include <cstdio>\nint unused() { getchar(); }\nint main() {\n\
        #ifdef LOCAL\nfreopen(\"in.txt\", \"r\", stdin);\n#endif\nputs(\"u\"); }";
    let report = judge_files(&[("a.cpp", source)]);
    assert_verdict(&report, "WA");
    assert_not_contains(&report, &["freopen", "return statement"]);

    let source =
        "#include <string>\nusing namespace std;\nint hash[9];\nint main() { hash[0] = 1; }";
    let hints = &judge_files(&[("a.cpp", source)])["error"]["hints"];
    assert_contains(hints, &["hash", "rename it"]);
    assert_not_contains(hints, &["header"]);
}

#[test]
fn worker_thread_exception_gets_a_hint() {
    let python = "import threading\ndef search(depth): return search(depth - 1) if depth else 1 / 0\n\
        threading.Thread(target=search, args=[2]).start()";
    let java = "class A { public static void main(String[] a) {\n\
        new Thread(() -> new java.util.Scanner(\"x\").nextInt()).start(); } }";
    for (tool, name, source, frame) in [
        ("python3", "a.py", python, "line 2"),
        ("javac", "A.java", java, "A.java:2"),
    ] {
        if require_tools(&[tool]) {
            let evidence = &judge_files(&[(name, source)])["cases"][0]["evidence"];
            assert_contains(&evidence["hints"], &["other than the main one"]);
            assert_contains(&evidence["stderr"], &[frame]);
        }
    }
}

#[test]
fn executor_that_is_never_shut_down_gets_a_hint() {
    if require_tools(&["javac"]) {
        let source = "class A { public static void main(String[] a) {\n\
            java.util.concurrent.Executors.newFixedThreadPool(1).execute(() -> System.out.println(\"r\")); } }";
        let line = "run work --board 1234567x8 --time-limit 400ms";
        let case = &create_submission(&[("A.java", source)]).run_json(line)["cases"][0];
        assert_verdict(case, "TLE");
        assert_contains(&case["evidence"]["hints"], &["shutdown()"]);
    }
}
