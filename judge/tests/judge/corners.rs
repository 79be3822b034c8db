//! Each language's standard library works inside the sandbox, and hints name the operations that
//! remain denied.

use crate::support::*;

#[test]
fn standard_libraries_work_under_each_backend() {
    for (file, tool) in [
        ("corners.cpp", "g++"),
        ("corners.py", "python3"),
        ("corners.js", "node"),
        ("Corners.java", "javac"),
        ("corners.go", "go"),
        ("corners.rs", "rustc"),
        ("corners.sh", "bash"),
    ] {
        if !require_tools(&[tool]) {
            continue;
        }
        let source = get_repository_root()
            .join("judge/tests/programs/corners")
            .join(file);
        for (abi, flag) in [("6", ""), ("1", ""), ("0", ""), ("6", "--no-sandbox")] {
            let context = TestContext::new().with_env("JUDGE_LANDLOCK_ABI", abi);
            context.write(file, std::fs::read(&source).unwrap());
            let case = context.run_single_case(&format!(
                "{file} --board {UNSOLVABLE_BOARD} --time-limit 10s {flag}"
            ));
            assert_eq!(case["verdict"], "AC", "{file} under {abi} {flag}: {case:#}");
        }
    }
}

#[test]
fn threads_start_when_memory_limit_exceeds_host_memory() {
    if require_tools(&["gcc"]) {
        let context = TestContext::new().with_misbehave_program();
        assert_verdict(
            &context.run_misbehave("--memory-limit 64GB", "threads", 200),
            "AC",
        );
        assert_verdict(
            &context.run_misbehave("--memory-limit 64GB", "stack", 100),
            "AC",
        );
    }
}

#[test]
fn hint_names_each_denied_operation() {
    if !require_tools(&["python3"]) {
        return;
    }
    for (code, expected) in [
        ("os.symlink('a', 'b')", "symbolic link"),
        ("os.memfd_create('a')", "memfd_create"),
        ("os.kill(os.getppid(), 0)", "signal a process"),
        ("open('a', 'w'); os.chown('a', 0, 0)", "file's owner"),
        (
            "import socket; socket.socket(socket.AF_UNIX)",
            "Unix socket",
        ),
        ("open('table.bin')", "table.bin, which is not there"),
    ] {
        let context = TestContext::new();
        context.write("p.py", format!("import os\n{code}"));
        let case = context.run_single_case(&format!("p.py --board {UNSOLVABLE_BOARD}"));
        assert_contains(&case["evidence"]["hints"], &[expected]);
    }
}

#[test]
fn environment_queries_are_answered() {
    if !require_tools(&["python3"]) {
        return;
    }
    let source = get_repository_root().join("judge/tests/programs/corners/environment.py");
    for abi in ["6", "0"] {
        let context = TestContext::new().with_env("JUDGE_LANDLOCK_ABI", abi);
        context.write("p.py", std::fs::read(&source).unwrap());
        let case = context.run_single_case(&format!("p.py --board {UNSOLVABLE_BOARD}"));
        assert_verdict(&case, "AC");
    }
}
