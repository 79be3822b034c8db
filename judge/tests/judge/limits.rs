//! Verdicts on time, memory and output. Assertions cover a run's usage, never test duration.

use crate::support::*;
use serde_json::Value;
use std::sync::atomic::{AtomicBool, Ordering};

fn create_contexts() -> impl Iterator<Item = TestContext> {
    // Root with Landlock and without, and an unprivileged user with it.
    require_tools(&["gcc"])
        .then(TestContext::for_each_user_and_backend)
        .into_iter()
        .flatten()
        .step_by(2)
        .map(TestContext::with_misbehave_program)
}

fn get_memory_mib(case: &Value) -> f64 {
    case["memory_kib"].as_f64().unwrap() / 1024.0
}

#[test]
fn cpu_time_covers_whole_process_tree() {
    for context in create_contexts() {
        for mode in [
            "burn",
            "burn-thread",
            "burn-children",
            "burn-unwaited",
            "burn-briefly",
        ] {
            assert_verdict(
                &context.run_misbehave("--time-limit 300ms", mode, 100),
                "AC",
            );
            let case = context.run_misbehave("--time-limit 300ms", mode, 1500);
            assert_verdict(&case, "TLE");
            assert_contains(&case["message"], &["CPU time"]);
            assert!(
                (300.0..450.0).contains(&case["cpu_ms"].as_f64().unwrap()),
                "{mode}: {case:#}"
            );
        }
    }
}

#[test]
fn cpu_time_covers_children_after_sigchld_race() {
    for context in create_contexts() {
        let case = context.run_misbehave("--time-limit 20s", "burn-racing", 200);
        assert!(case["cpu_ms"].as_f64().unwrap() >= 200.0, "{case:#}");
    }
}

#[test]
fn sleeping_program_exceeds_wall_time() {
    for context in create_contexts() {
        assert_verdict(
            &context.run_misbehave("--time-limit 100ms", "sleep", 400),
            "AC",
        );
        let case = context.run_misbehave("--time-limit 100ms", "sleep", 20_000);
        assert_verdict(&case, "TLE");
        assert_contains(&case["message"], &["wall time", "sleeping or deadlocked"]);
    }
}

#[test]
fn waiting_for_core_is_not_idle_time() {
    if !require_tools(&["gcc", "taskset"]) {
        return;
    }
    // With 30 jobs on one core, a run of 50 ms of CPU time outlasts its wall time limit of 1.1 s.
    let context = TestContext::new().with_misbehave_program();
    context.run_expect_stdout("cases generate -n 30 --unsolvable -o s.yaml", 0);
    for mode in ["burn", "burn-thread"] {
        let on_one_core = "taskset -c $(taskset -pc $$ | grep -o '[0-9]*$')";
        context.shell_command(&format!("{on_one_core} judge run misbehave --cases s.yaml --jobs 30 --time-limit 100ms -- {mode} @50")).assert().success();
    }
}

#[test]
fn half_of_time_limit_passes_on_overloaded_host() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::new().with_misbehave_program();
    context.run_expect_stdout("cases generate -n 100 --unsolvable -o s.yaml", 0);
    let (done, started) = (AtomicBool::new(false), std::time::Instant::now());
    let output = std::thread::scope(|scope| {
        for _ in 0..4 * std::thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !done.load(Ordering::Relaxed) && started.elapsed().as_secs() < 120 {
                    std::hint::spin_loop();
                }
            });
        }
        let output = context
            .judge_command("run misbehave --cases s.yaml --time-limit 40ms -- burn @20")
            .assert();
        done.store(true, Ordering::Relaxed);
        output
    });
    output.success();
}

#[test]
fn detects_each_kind_of_excess_memory() {
    for context in create_contexts() {
        for (mode, amount) in [
            ("grow", 200),
            ("jump", 1000),
            ("spike", 66),
            ("spread", 120),
            ("stack", 200),
            ("shared-and-dropped", 200),
            ("leaderless", 0),
        ] {
            let case = context.run_misbehave("--time-limit 5s", mode, amount);
            assert_verdict(&case, "MLE");
            assert!(
                get_memory_mib(&case) < 500.0,
                "{mode} was stopped late: {case:#}"
            );
        }
        assert_verdict(&context.run_misbehave("--no-sandbox", "spread", 120), "MLE");
    }
}

#[test]
fn counts_only_touched_memory_and_shared_pages_once() {
    for context in create_contexts() {
        for (mode, amount) in [
            ("spike", 50),
            ("spread", 40),
            ("inherit", 40),
            ("spawn-when-large", 50),
            ("stack", 50),
        ] {
            let case = context.run_misbehave("--time-limit 5s", mode, amount);
            assert_verdict(&case, "AC");
            assert!(
                get_memory_mib(&case) >= f64::from(amount) * 0.8,
                "{mode}: {case:#}"
            );
        }
        assert!(get_memory_mib(&context.run_misbehave("", "untouched", 800)) < 8.0);
    }
}

#[test]
fn peak_memory_excludes_judge_and_previous_output() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::new();
    context.run_expect_stdout("cases generate -n 100000 --solvable -o large.yaml", 0);
    context.write(
        "large.yaml",
        format!("scoring: all-or-nothing\n{}", context.read("large.yaml")),
    );
    context.write(
        "last.yaml",
        format!("cases: [{{board: {SAMPLE_BOARD}}}, {{board: {UNSOLVABLE_BOARD}}}]"),
    );
    let source = "#include <stdio.h>\nint main() { char b[9]; fread(b, 1, 3, stdin); for (int i = 0; b[2] == '3' && i < 7000000; i++) putchar('u'); puts(\"unsolvable\"); }";
    context.write("tiny.c", source);
    let report = context.run_json("run tiny.c --cases large.yaml --cases last.yaml --jobs 1");
    let last = report["cases"].as_array().unwrap().last().unwrap();
    assert_verdict(last, "AC");
    // The lowest possible figure is the size of the supervisor, which depends on the build profile.
    let alone = context.run_single_case(&format!("tiny.c --board {UNSOLVABLE_BOARD}"));
    let max_mib = (get_memory_mib(&alone) + 1.5).min(6.0);
    assert!(get_memory_mib(last) < max_mib, "{last:#} {alone:#}");
}

#[test]
fn output_limit_applies_to_stdout_but_not_stderr() {
    for context in create_contexts() {
        for flags in ["", "--no-sandbox"] {
            assert_verdict(&context.run_misbehave(flags, "flood", 2000), "OLE");
            // The judge has less address space than the output would need.
            let line = format!(
                "ulimit -d 1100000; ./judge run misbehave --board {UNSOLVABLE_BOARD} --time-limit 60s {flags} -- flood-stderr @1200"
            );
            context.shell_command(&line).assert().success();
        }
    }
}
