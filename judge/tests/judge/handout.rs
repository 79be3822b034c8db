//! The package that `judge problems --out` writes for students.

use crate::support::*;
use serde_json::json;
use walkdir::WalkDir;

const PROBLEM: &str = "# SECRET note
goal: '123456780'
board: compact
blank: 0
answer: '{path}'
drivers: {python: ../drivers/call.py}
";
const DRIVER: &str = "# ---
# starter:
#   solution.py: |
#     def solve(board): return ''
from solution import solve
print(solve(input()))
";

/// Returns the paths and the contents of all files in `directory`, as one text.
fn read_tree(context: &TestContext, directory: &str) -> String {
    let entries = WalkDir::new(context.path(directory)).into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    String::from_iter(files.map(|file| {
        let name = file
            .path()
            .strip_prefix(context.path(""))
            .unwrap()
            .to_str()
            .unwrap();
        format!("{name}\n{}", context.read(name))
    }))
}

/// Runs the command that the README in `directory` gives, and returns its JSON report.
fn run_public_cases(context: &TestContext, directory: &str) -> serde_json::Value {
    let readme = context.read(&format!("{directory}/README.md"));
    let command = readme
        .lines()
        .find(|line| line.starts_with("    judge run"));
    let script = format!("cd {directory}; {} --json -", command.unwrap());
    let output = context.shell_command(&script).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

#[test]
fn package_is_self_contained_and_has_nothing_hidden() {
    if !require_tools(&["python3", "actionlint"]) {
        return;
    }
    let context = TestContext::new();
    context.write("course/problem/lab.yaml", PROBLEM);
    context.write("course/drivers/call.py", DRIVER);
    context.write(
        "course/cases/a.yaml",
        "# SECRET seed\npoints: 4\ncases: [{board: '123456708'}, {board: '123456780'}]",
    );
    context.write(
        "course/cases/b.yaml",
        "name: SECRET\nhidden: true\npoints: 6\ncases: [{board: '412053786'}]",
    );
    let command_line = "problems course/problem/lab.yaml --cases course/cases --shortest --time-limit 7s --out handout";
    context.run_expect_stdout(command_line, 0);
    assert_not_contains(
        read_tree(&context, "handout"),
        &["SECRET", "412053786", "course/"],
    );
    assert_contains(
        context.read("handout/README.md"),
        &["| Python |", "| 21s |", "another 6 points"],
    );
    context.run_expect_stderr(command_line, 2);
    std::fs::remove_dir_all(context.path("course")).unwrap();

    assert_eq!(run_public_cases(&context, "handout")["score"], 2);
    context.write(
        "handout/solution.py",
        "def solve(board): return 'r' * (8 - board.index('0'))",
    );
    let report = run_public_cases(&context, "handout");
    let rules = &report["groups"][0]["rules"];
    assert_eq!(
        json!([report["score"], rules["shortest"], rules["time_limit_ms"]]),
        json!([4, true, 7000])
    );
    context
        .shell_command("actionlint handout/.github/workflows/classroom.yml")
        .assert()
        .success();
}

#[test]
fn samples_are_accepted_by_the_checker() {
    let context = TestContext::new();
    context.run_expect_stdout("problems uva-652 --out handout", 0);
    for number in 1..=4 {
        let [input, output] =
            ["stdin", "correct-output"].map(|name| format!("handout/samples/{number}/{name}.txt"));
        context.run_expect_stdout(
            &format!("check {input} {output} {output} --problem uva-652"),
            0,
        );
    }
    assert!(
        context
            .read("handout/samples/4/stdin.txt")
            .starts_with("3\n")
    );
}

#[test]
fn cases_of_a_graded_class_and_seeds_are_rejected() {
    let context = TestContext::with_suite();
    context.write("class/1-a.sh", HALF_CORRECT_SCRIPT);
    context.run_expect_stdout("grade class --out graded --cases suite", 0);
    context.write("graded/cases/a.yaml", SMALL_SUITE[0].1);
    for flags in ["--cases graded/cases", "--cases suite/3.yaml", "--seed 1"] {
        context.run_expect_stderr(&format!("problems acwing --out handout {flags}"), 2);
        assert!(!context.path("handout").exists(), "{flags}");
    }
}
