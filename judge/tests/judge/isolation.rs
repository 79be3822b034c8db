//! No data passes from one run to the next through any resource that runs could share.

use crate::support::*;

const TWO_RUNS: &str = "--board 21345678x --board 12345687x --jobs 1 --time-limit 10s";

#[test]
fn no_state_passes_between_runs() {
    if !require_tools(&["gcc"]) {
        return;
    }
    #[rustfmt::skip]
    let channels = [
        "stdin-lock", "stdout-lock", "stderr-lock", "flags", "stdin-text", "directory", "tmp",
        "var-tmp", "shm", "directory-size", "umask", "rlimit",
    ];
    let source = get_repository_root().join("judge/tests/programs/carry.c");
    for context in TestContext::for_each_user_and_backend()
        .into_iter()
        .step_by(2)
    {
        compile_c(&source, &context.path("carry"), &[]);
        let find_failure_output = |flags: &str, arguments: &str| {
            let report = context.run_json(&format!("run carry {TWO_RUNS} {flags} -- {arguments}"));
            let printed = |case: usize| report["cases"][case]["evidence"]["printed"].as_str();
            (report["verdict"] != "AC").then(|| printed(0).or(printed(1)).unwrap().to_owned())
        };
        for channel in channels {
            assert_eq!(find_failure_output("", channel), None, "{channel}");
            assert_eq!(
                find_failure_output("", &format!("{channel} twice")).unwrap(),
                "found",
                "{channel}"
            );
        }
        for channel in ["shared-lock", "directory-mode"] {
            assert_eq!(
                find_failure_output("", &format!("{channel} twice")),
                None,
                "{channel}"
            );
            assert_eq!(
                find_failure_output("--no-sandbox", &format!("{channel} twice")).unwrap(),
                "found"
            );
        }
        for directory in ["/tmp", "/var/tmp", "/dev/shm"] {
            assert!(!std::path::Path::new(directory).join("carry-mark").exists());
        }
    }
}

#[test]
fn host_temp_files_and_processes_are_hidden() {
    let host_file = tempfile::NamedTempFile::new_in("/tmp").unwrap();
    let (file, pid) = (host_file.path().display(), std::process::id());
    for context in TestContext::for_each_user_and_backend() {
        context.chown_to_user(host_file.path());
        for probe in [
            format!("cat {file}"),
            format!(
                "ls -a /tmp | grep -F {}",
                host_file.path().file_name().unwrap().display()
            ),
            format!("cat /proc/{pid}/status"),
            format!("cat /proc/self/../{pid}/status"),
            "ls /proc".to_owned(),
            "cat /proc/$PPID/status".to_owned(),
            "cat /proc/self/root/etc/shells".to_owned(),
            "cat /tmp/../etc/shells".to_owned(),
            "exec 5>/proc/self/mem".to_owned(),
        ] {
            context.write_script("probe", &format!("({probe}) >&2 || echo unsolvable"));
            let run = format!("run probe --board {UNSOLVABLE_BOARD} --time-limit 10s");
            context.run_expect_stdout(&run, 0);
            context.run_expect_stdout(&format!("{run} --no-sandbox"), 1);
        }
    }
}

#[test]
fn rejects_output_directory_that_runs_can_read() {
    let context = TestContext::new();
    context.write_script("class/1001-a.sh", "echo unsolvable");
    // No directory can be created under a file, so this is harmless even if the check fails.
    let error = context.run_expect_stderr("grade class --out /usr/bin/env/graded", 2);
    assert_contains(error, &["every submission can read"]);
}

#[test]
fn data_file_is_restored_for_each_run() {
    if !require_tools(&["python3"]) {
        return;
    }
    let context = TestContext::new();
    context.write("p/table.txt", "unsolvable");
    for modification in [
        "pass",
        "open('table.txt', 'w')",
        "os.remove('table.txt')",
        "os.chmod('table.txt', 0)",
    ] {
        let check = "assert os.stat('table.txt').st_mode & 0o400\nprint(open('table.txt').read())";
        context.write("p/main.py", format!("import os\n{check}\n{modification}"));
        context.run_expect_stdout(&format!("run p {TWO_RUNS}"), 0);
    }
}
