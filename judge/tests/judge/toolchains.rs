//! Finding toolchains, changing languages, and the build cache.

use crate::support::*;

fn prepend_to_path(context: &TestContext, directory: &str) -> String {
    format!(
        "{}:{}",
        context.path(directory).display(),
        std::env::var("PATH").unwrap()
    )
}

/// A language whose compiler copies the source, and whose programs are shell scripts.
fn with_toy_language(context: TestContext) -> TestContext {
    let entry = "toy:\n  extensions: [toy]\n  tool: sh\n  locate: echo version=1\n  sample: echo unsolvable\n  \
        build: [sh, -c, 'cat \"$0\" > made; date +%N > stamp; head -c 2000000 /dev/zero > padding', '{entry}']\n  \
        run: ['{tool}', '{out}/made', '{out}/stamp']\n";
    let file = context.write("toy.yaml", entry);
    context
        .with_env("JUDGE_LANGUAGES", file)
        .with_private_cache()
}

#[test]
fn missing_toolchain_is_a_host_error() {
    let context = TestContext::new().with_env("PATH", "/nowhere");
    context.write("Main.java", "class Main {}");
    context.write("script", "#!/usr/bin/env ruby\n");
    assert_contains(
        context.run_expect_stderr("run Main.java --json r.json", 3),
        &["`javac`", "apt install"],
    );
    let report = context.read_json("r.json");
    assert!(
        report["verdict"] == "JE" && report["score"].is_null(),
        "{report}"
    );
    assert_contains(
        context.run_expect_stderr("run script", 3),
        &["ruby", "not installed"],
    );
}

#[test]
fn broken_toolchain_is_a_host_error() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::new();
    context.write("a.c", "int main() {}");
    context.write("l.yaml", "c: {flags: [-std=c1000]}");
    assert_contains(
        context.run_expect_stderr("run a.c --languages l.yaml", 3),
        &["trivial program", "c1000"],
    );
}

#[test]
fn python_shim_is_resolved_once() {
    if !require_tools(&["/usr/bin/python3"]) {
        return;
    }
    for context in TestContext::for_each_user_and_backend() {
        let log = context.write("calls", "");
        context.write("home/.shims/choice", "/usr/bin/python3");
        context.write_script(
            "home/.shims/python3",
            &format!(
                "echo >> {}; exec $(cat $(dirname $0)/choice) \"$@\"",
                log.display()
            ),
        );
        context.write_executable(
            "solution",
            "#!/usr/bin/env python3\nimport collections, heapq\nprint('unsolvable')",
        );
        let path = prepend_to_path(&context, "home/.shims");
        let context = context.with_env("PATH", path);
        for _ in 0..2 {
            context.run_expect_stdout(&format!("run solution --board {UNSOLVABLE_BOARD}"), 0);
        }
        assert_eq!(context.read("calls"), "\n");
    }
}

#[test]
fn language_file_overrides_built_in_keys() {
    if !require_tools(&["g++"]) {
        return;
    }
    let context = TestContext::new();
    context.write(
        "old.cpp",
        "#include <cstdio>\nint main() { char line[99]; gets(line); puts(\"unsolvable\"); }",
    );
    context.write("l.yaml", "cpp:\n  Flags: [-std=gnu++11, -O2]\n");
    context.run_expect_stdout(&format!("run old.cpp --board {UNSOLVABLE_BOARD}"), 1);
    context.run_expect_stdout(
        &format!("run old.cpp --board {UNSOLVABLE_BOARD} --languages l.yaml"),
        0,
    );
    for (text, location, cause) in [
        ("cpp:\n  flgs: []", "l.yaml:2", "did you mean `flags`"),
        ("c++:\n  flags: []", "l.yaml:2", "needs `extensions`"),
    ] {
        context.write("l.yaml", text);
        assert_contains(
            context.run_expect_stderr("run old.cpp --languages l.yaml", 2),
            &[location, cause],
        );
    }
}

#[test]
fn concurrent_judges_share_a_build_until_the_source_changes() {
    let context = with_toy_language(TestContext::new());
    let read_stamp = || {
        context.run_single_case(&format!("a.toy --board {SAMPLE_BOARD}"))["evidence"]["printed"]
            .clone()
    };
    context.write("a.toy", "cat $1");
    let stamps = std::thread::scope(|scope| {
        [(); 4]
            .map(|()| scope.spawn(read_stamp))
            .map(|thread| thread.join().unwrap())
    });
    assert!(
        stamps
            .iter()
            .all(|stamp| *stamp == stamps[0] && stamp.as_str().unwrap().len() == 9),
        "{stamps:?}"
    );
    context.write("a.toy", "cat $1 ");
    assert_ne!(read_stamp(), stamps[0]);
}

#[test]
fn cache_is_bounded_and_inaccessible_to_submissions() {
    let context = with_toy_language(TestContext::new()).with_env("JUDGE_CACHE_LIMIT", "8MB");
    for version in 0..12 {
        context.write(
            "a.toy",
            format!("# {version}\necho >> $0 || ls $(dirname $0)/../.. || echo unsolvable"),
        );
        context.run_expect_stdout(&format!("run a.toy --board {UNSOLVABLE_BOARD}"), 0);
    }
    let files = walkdir::WalkDir::new(context.path("cache"))
        .into_iter()
        .flatten();
    assert!(
        files
            .map(|file| file.metadata().unwrap().len())
            .sum::<u64>()
            <= 8 << 20
    );
}

#[test]
fn precompiled_header_does_not_change_verdicts() {
    if !require_tools(&["g++"]) {
        return;
    }
    let context = TestContext::new();
    for (source, code) in [
        (
            "// first\n#include <bits/stdc++.h>\n#include <bits/stdc++.h>\nint main() { std::cout << \"unsolvable\"; }",
            0,
        ),
        (
            "#define NDEBUG\n#include <bits/stdc++.h>\nint main() { assert(0); std::cout << \"unsolvable\"; }",
            0,
        ),
        (
            "#include <iostream>\n#include <iostream>\nint y1; int main() { std::cout << \"unsolvable\"; }",
            0,
        ),
        (
            "#include <iostream>\nint main() { std::map<int, int> m; std::cout << \"unsolvable\"; }",
            1,
        ),
        (
            "#include <cstdio>\nint y1, data; int main() { puts(\"unsolvable\"); }",
            0,
        ),
        (
            "#include <cstdio>\nint main() { std::vector<int> v; puts(\"unsolvable\"); }",
            1,
        ),
    ] {
        context.write("a.cpp", source);
        context.run_expect_stdout(&format!("run a.cpp --board {UNSOLVABLE_BOARD}"), code);
    }
}

#[test]
fn doctor_checks_every_language() {
    if require_tools(&["gcc", "g++", "javac", "python3", "rustc", "go", "node"]) {
        let text = TestContext::new().run_expect_stdout("doctor", 0);
        assert_contains(
            text,
            &[
                "ok   C  ",
                "ok   C++",
                "ok   Java ",
                "ok   Python",
                "ok   Rust",
                "ok   Go",
                "ok   JavaScript",
            ],
        );
    }
}
