//! Simulated hosts with missing features or low limits. `.ci/emulate` tests real kernels.

use crate::support::*;
use std::os::unix::process::CommandExt;

fn create_host_simulator() -> TestContext {
    let context = TestContext::new();
    let programs = get_repository_root().join("judge/tests/programs");
    compile_c(&programs.join("host.c"), &context.path("host"), &[]);
    compile_c(
        &programs.join("no_scopes.c"),
        &context.path("no_scopes.so"),
        &["-shared", "-fPIC"],
    );
    context
}

/// Runs `script`, asserts exit `code`, and returns its standard output and error.
fn run_script(context: &TestContext, script: &str, code: i32) -> String {
    let assert = context
        .shell_command(&format!("exec 2>&1; {script}"))
        .assert()
        .code(code);
    String::from_utf8_lossy(&assert.get_output().stdout).into_owned()
}

#[test]
fn selects_and_reports_available_backend() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = create_host_simulator();
    let secret = context.write("secret", "");
    context.write_script("p", &format!("cat {} || echo unsolvable", secret.display()));
    let run = format!("{JUDGE} run p --board {UNSOLVABLE_BOARD}");
    for (host, backend) in [
        ("JUDGE_LANDLOCK_ABI=1", "Landlock ABI 1"),
        ("JUDGE_LANDLOCK_ABI=2", "Landlock ABI 2"),
        ("./host listener", "ptrace"),
        ("./host landlock", "ptrace"),
        ("./host ptrace", "Landlock ABI"),
    ] {
        assert_contains(
            run_script(&context, &format!("{host} {run}"), 0),
            &["confined", backend],
        );
    }
    let misreported = run_script(&context, &format!("LD_PRELOAD=$PWD/no_scopes.so {run}"), 0);
    assert_contains(&misreported, &["Landlock ABI"]);
    assert_not_contains(&misreported, &["ABI 6"]);

    for (missing_features, cause) in [("landlock,ptrace", "lsm="), ("listener,ptrace", "listener")]
    {
        let error = run_script(&context, &format!("./host {missing_features} {run}"), 3);
        assert_contains(error, &[cause, "ptrace", "--no-sandbox"]);
    }
    let unsandboxed = run_script(
        &context,
        &format!("./host landlock,ptrace {run} --no-sandbox"),
        1,
    );
    assert_contains(unsandboxed, &["none (--no-sandbox)", "CPU time and memory"]);
}

#[test]
fn interrupted_syscall_takes_effect_once() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = create_host_simulator().with_misbehave_program();
    for missing_feature in ["killable", "landlock", "nothing"] {
        let run = format!(
            "./host {missing_feature} {JUDGE} run misbehave --board {UNSOLVABLE_BOARD} --time-limit 9s"
        );
        for mode in ["files-under-signals @200", "repeated-mkdir"] {
            run_script(&context, &format!("{run} -- {mode}"), 0);
        }
    }
}

#[test]
fn hard_rlimit_is_host_error_and_soft_rlimit_is_raised() {
    if !require_tools(&["gcc"]) {
        return;
    }
    // The last context has an unprivileged user, to whom the process limit applies.
    let context = TestContext::for_each_user_and_backend()
        .pop()
        .unwrap()
        .with_env("JUDGE_LANDLOCK_ABI", "6")
        .with_misbehave_program();
    let run = |mode| {
        format!("./judge run misbehave --board {UNSOLVABLE_BOARD} --time-limit 5s -- {mode}")
    };
    for (limit, mode) in [
        ("-s 8192", "stack @40"),
        ("-v 3000000", "untouched-heap @4000"),
        ("-d 3000000", "untouched-heap @4000"),
        ("-f 1000", "big-file @20"),
        ("-t 3", "burn @1"),
        ("-u 200", "threads @250"),
    ] {
        let expected = format!("ulimit {}", &limit[..2]);
        let error = run_script(&context, &format!("ulimit {limit}; {}", run(mode)), 3);
        assert_contains(error, &[&expected]);
        run_script(&context, &format!("ulimit -S {limit}; {}", run(mode)), 0);
    }
    let report = run_script(&context, "ulimit -s 8192; ./judge doctor", 3);
    assert_contains(report, &["FAIL", "`ulimit -s` is 8192"]);
}

#[test]
fn sigstop_does_not_count_toward_time_limit() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::new().with_misbehave_program();
    let marker = context.path("misbehave").display().to_string();
    let line = format!("run misbehave --board {UNSOLVABLE_BOARD} --json out.json -- sleep @1000");
    let mut judge = context
        .judge_std_command(&line)
        .process_group(0)
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    wait_until("the run starts", || !find_processes(&marker).is_empty());
    let (program, supervisor) = find_processes(&marker)[0];
    let pids = [supervisor, program, judge.id()];
    pids.iter().for_each(|id| send_signal("STOP", id));
    std::thread::sleep(std::time::Duration::from_secs(3));
    pids.iter().rev().for_each(|id| send_signal("CONT", id));
    assert!(judge.wait().unwrap().success());
    // Every wall time limit is compared with this value.
    let case = &context.read_json("out.json")["cases"][0];
    assert!(case["wall_ms"].as_f64().unwrap() < 2500.0, "{case:#}");
}

#[test]
fn full_temp_directory_is_host_error() {
    let context = TestContext::new();
    // A private mount namespace gives the judge a small file system that no other process sees.
    let can_mount = (context.command("unshare").args(["-rm", "true"]).status())
        .is_ok_and(|status| status.success());
    if !can_mount {
        skip_test("mount namespaces are unavailable");
        return;
    }
    std::fs::create_dir(context.path("tmp")).unwrap();
    let write = "head -c 9000000 /dev/zero > table";
    for (script, mount_options, verdict) in [
        (format!("{write} || exit 1"), "size=4m", "JE"),
        (
            format!("{write} || {{ rm table; exit 1; }}"),
            "size=4m",
            "JE",
        ),
        (
            format!("{write} || {{ : > table; exit 1; }}"),
            "size=4m",
            "JE",
        ),
        (
            format!("{write} || {{ rm table; exit 0; }}"),
            "size=4m",
            "JE",
        ),
        (
            "touch $(seq 30) || exit 1".to_owned(),
            "size=200m,nr_inodes=20",
            "JE",
        ),
        ("echo > table".to_owned(), "size=4m", "AC"),
        ("exit 1".to_owned(), "size=4m", "RE"),
        (format!("{write}; exit 1"), "size=200m", "RE"),
    ] {
        context.write_script("p", &format!("{script}\necho unsolvable"));
        let command = format!(
            "unshare -rm sh -c 'mount -t tmpfs -o {mount_options} none tmp && \
             TMPDIR=$PWD/tmp judge run p --board {UNSOLVABLE_BOARD} --json -'"
        );
        let output = context.shell_command(&command).output().unwrap();
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(
            report["cases"][0]["verdict"], verdict,
            "{script}: {report:#}"
        );
    }
}
