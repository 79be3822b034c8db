//! Reports never replace an input, and a usage error changes no file except Gradescope's.

use crate::support::*;
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;

const REPORT_FLAGS: &str = "--html page --json r.json --junit r.xml --gradescope out/results.json";
const REPORT_FILES: [&str; 3] = ["page", "r.json", "r.xml"];

fn create_context() -> TestContext {
    let context = TestContext::with_suite();
    context.write_executable("correct", CORRECT_SCRIPT);
    context.write_executable("half", HALF_CORRECT_SCRIPT);
    context
}

#[test]
fn report_never_replaces_an_input_or_a_case_file() {
    let context = create_context();
    context.write("hw/main.c", "int main() {}");
    context.write("hw/table.json", r#"{"version": 1}"#);
    context.write("shared/heap.h", "// a heap");
    context.write("languages.txt", "{}");
    context.write("notes.html", "<p>notes</p>");
    symlink("../shared", context.path("hw/lib")).unwrap();
    symlink("suite/1.yaml", context.path("link.json")).unwrap();
    for (arguments, protected_file) in [
        (
            "run correct --cases suite --json suite/1.yaml",
            "suite/1.yaml",
        ),
        ("run correct --junit=suite/new/../1.yaml", "suite/1.yaml"),
        ("run correct --cases suite --html link.json", "suite/1.yaml"),
        (
            "run correct --gradescope suite/1.yaml --typo",
            "suite/1.yaml",
        ),
        ("prove half --sample 5 --save suite/2.yaml", "suite/2.yaml"),
        ("prove half --sample 5 --save ./half", "half"),
        ("compare correct half --junit correct", "correct"),
        ("--lang zh run correct --json correct", "correct"),
        ("run hw --html hw/main.c", "hw/main.c"),
        ("run hw --json hw/table.json", "hw/table.json"),
        ("run hw --json shared/heap.h", "shared/heap.h"),
        (
            "run correct --languages=languages.txt --json languages.txt",
            "languages.txt",
        ),
        (
            "run correct --json hw/table.json -- hw/table.json",
            "hw/table.json",
        ),
        (
            "run correct --json hw/table.json -- --table=hw/table.json",
            "hw/table.json",
        ),
        ("run --gradescope hw/main.c", "hw/main.c"),
        ("run --html hw/main.c absent", "hw/main.c"),
        ("run --html notes.html", "notes.html"),
        ("run absent --html notes.html", "notes.html"),
    ] {
        let contents = context.read(protected_file);
        context.run_expect_stderr(arguments, 2);
        assert_eq!(context.read(protected_file), contents, "{arguments}");
    }
    context.write("1.in", "1 2 3 4 5 6 7 x 8");
    context.write("1.out", "r");
    assert_contains(
        context.run_expect_stderr("check 1.in 1.out 1.out 1.in", 3),
        &["cannot write 1.in"],
    );
    assert_contains(
        context.run_expect_stderr("run correct --json r --junit ./r", 2),
        &["two reports"],
    );
}

#[test]
fn report_creates_its_directory_and_replaces_an_earlier_report() {
    let context = create_context();
    let flags = "--cases suite --json suite/out/a --junit suite/out/b";
    let run = format!("run correct {flags} --html suite/out/c --gradescope suite/out/d");
    context.run_expect_stdout(&run, 0);
    let private_report = context.path("suite/out/a");
    fs::set_permissions(&private_report, Permissions::from_mode(0o600)).unwrap();
    context.run_expect_stdout(&format!("compare correct half {flags}"), 1);
    context.run_expect_stdout(&run, 0);
    assert_eq!(
        private_report.metadata().unwrap().permissions().mode() & 0o777,
        0o600
    );

    context
        .shell_command(
            "echo kept > log; judge run correct --cases suite --json /dev/stderr 2>> log",
        )
        .assert()
        .success();
    assert_contains(context.read("log"), &["kept", "\"verdict\""]);
}

#[test]
fn usage_error_changes_only_the_gradescope_file() {
    let context = create_context();
    for invalid_arguments in [
        "absent",
        "correct --jbos 2",
        "correct --time-limit 1",
        "correct --cases absent",
        "",
    ] {
        context.run_expect_stdout(&format!("run correct --cases suite {REPORT_FLAGS}"), 0);
        context.run_expect_stdout(&format!("run --help {REPORT_FLAGS}"), 0);
        assert_eq!(context.read_json("out/results.json")["score"], 10);
        let reports = REPORT_FILES.map(|name| context.read(name));
        context.run_expect_stderr(&format!("run {invalid_arguments} {REPORT_FLAGS}"), 2);
        assert_eq!(REPORT_FILES.map(|name| context.read(name)), reports);
        assert_eq!(
            context.read_json("out/results.json")["score"],
            0,
            "{invalid_arguments}"
        );
    }
    for arguments in [
        "run correct --json correct/r.json --gradescope new/g.json",
        "run --gradescope=new/g.json correct --typo",
    ] {
        context.run_expect_stderr(arguments, 2);
        assert_eq!(
            context.read_json("new/g.json")["extra_data"]["judge_error"],
            true
        );
        fs::remove_dir_all(context.path("new")).unwrap();
    }
    context.run_expect_stderr("run absent --json new/r.json", 2);
    assert!(!context.path("new").exists());
}

#[test]
fn killed_run_leaves_a_gradescope_file_and_no_earlier_report() {
    let context = create_context();
    context.run_expect_stdout(&format!("run correct --cases suite {REPORT_FLAGS}"), 0);
    context.write_script("slow", "sleep 5");
    let mut judge = context
        .judge_std_command(&format!("run slow {REPORT_FLAGS}"))
        .spawn()
        .unwrap();
    wait_until("the earlier reports are removed", || {
        REPORT_FILES.iter().all(|name| !context.path(name).exists())
    });
    send_signal("TERM", judge.id());
    assert_eq!(judge.wait().unwrap().signal(), Some(15));
    assert_eq!(
        context.read_json("out/results.json")["extra_data"]["judge_error"],
        true
    );
}

#[test]
fn allow_read_cannot_expose_case_files() {
    let context = create_context();
    context.write("data/table", "1");
    context.write("elsewhere/4.yaml", "cases: [{board: 123456x78}]");
    context.write("programs/AC/correct", CORRECT_SCRIPT);
    symlink("suite", context.path("alias")).unwrap();
    context.run_expect_stdout("run correct --cases suite --allow-read data", 0);
    symlink("../elsewhere/4.yaml", context.path("suite/4.yaml")).unwrap();
    for arguments in [
        "run correct --cases suite --allow-read .",
        "run correct --cases suite/3.yaml --allow-read suite",
        "run correct --cases suite --allow-read suite/3.yaml",
        "run correct --cases suite --allow-read alias",
        "run correct --cases alias --allow-read elsewhere",
        "compare correct half --cases suite --allow-read data/..",
        "cases check suite --submissions programs --allow-read .",
    ] {
        assert_contains(
            context.run_expect_stderr(arguments, 2),
            &["cannot allow reading"],
        );
    }
}
