//! Runs the commands in the manual exactly as they are printed.

use crate::support::*;
use regex_lite::Regex;
use std::fs;
use std::path::PathBuf;

fn list_pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(get_repository_root().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages
        .chain([get_repository_root().join("README.md")])
        .collect()
}

/// Returns the language and the text of each fenced code block in `page`.
fn read_code_blocks(page: &str) -> Vec<(String, String)> {
    let page = fs::read_to_string(get_repository_root().join(page)).unwrap();
    let fenced = page
        .split("```")
        .skip(1)
        .step_by(2)
        .map(|block| block.split_once('\n').unwrap());
    fenced
        .map(|(language, text)| (language.to_owned(), text.to_owned()))
        .collect()
}

/// Creates a directory with the repository's files and those that the manual's examples assume.
fn create_manual_context() -> TestContext {
    let context = TestContext::new();
    for directory in ["cases", "docs"] {
        std::os::unix::fs::symlink(
            get_repository_root().join(directory),
            context.path(directory),
        )
        .unwrap();
    }
    for path in ["target/release/solver", "base/solver"] {
        context.install_program(get_solver_path(), path);
    }
    context.write("main.cpp", read_sample_submission("AC/astar.cpp"));
    context.write(
        "solution.py",
        read_sample_submission("../educoder/submissions/AC/astar.py"),
    );
    let class = [
        ("1001-a.sh", HALF_CORRECT_SCRIPT),
        ("1002-b.sh", CORRECT_SCRIPT),
    ];
    context.write("submissions.zip", create_zip(&class));
    context
}

/// Removes times, memory sizes and tool versions from `output`.
fn redact_machine_details(output: &str) -> String {
    let varying = Regex::new(r"[\d.]+ (ms|MiB)|ABI \d|gcc .*").unwrap();
    varying.replace_all(output, "…").into_owned()
}

/// Runs the examples of `page` in order, or returns `None` if one of `tools` is missing.
///
/// A block that starts with `# NAME` is saved as that file. An `sh` block must succeed, and a
/// `console` block must print what it shows.
fn run_page_examples(page: &str, tools: &[&str]) -> Option<TestContext> {
    let context = require_tools(tools).then(create_manual_context)?;
    let file_name = Regex::new(r"^(?:#!.*\n)?# (\S+)\n").unwrap();
    let mut command_count = 0;
    for (language, text) in read_code_blocks(page) {
        if let Some(named) = file_name.captures(&text) {
            context.write_executable(&named[1], &text);
        } else if language == "sh" {
            context.shell_command(&text).assert().success();
            command_count += 1;
        } else if language == "console" {
            for example in text.strip_prefix("$ ").unwrap().split("\n$ ") {
                let (command, expected) = example.split_once('\n').unwrap();
                let output = context.shell_command(command).output().unwrap();
                // CSV files have CRLF line endings.
                let stdout = String::from_utf8_lossy(&output.stdout).replace("\r\n", "\n");
                let actual = redact_machine_details(&stdout);
                assert_eq!(
                    actual.trim_end(),
                    redact_machine_details(expected).trim_end()
                );
                command_count += 1;
            }
        }
    }
    assert!(command_count > 0, "{page} shows no command");
    Some(context)
}

#[test]
fn readme_grades_the_example_class() {
    if let Some(context) = run_page_examples("README.md", &["g++", "python3"]) {
        let gradebook = parse_csv_rows(&context.read("graded/gradebook.csv"));
        let scores: Vec<_> = gradebook[1..].iter().map(|row| &*row[2]).collect();
        assert_eq!(
            scores,
            ["100", "44.13", "0", "", "0", "44.13", "100", "93.64"]
        );
    }
}

#[test]
fn grading_page_examples_run() {
    let Some(context) = run_page_examples("docs/grading.md", &["g++", "parallel", "actionlint"])
    else {
        return;
    };
    assert_eq!(
        context.read("merged/gradebook.csv"),
        context.read("graded/gradebook.csv")
    );
    context
        .shell_command("actionlint .github/workflows/grade.yml")
        .assert()
        .success();
}

#[test]
fn gradescope_scripts_grade_a_submission() {
    // No toolchain is on the path, so `doctor` tries none.
    let context = TestContext::new().with_env("JUDGE_LANDLOCK_ABI", "0");
    let [(_, setup), (_, run)] = &read_code_blocks("docs/gradescope.md")[..] else {
        panic!("the page has two scripts");
    };
    let setup = replace_required(setup, "apt-get update &&", ":");
    let setup = replace_required(&setup, "./judge doctor", "PATH=/nowhere ./judge doctor");
    context.write_executable("setup.sh", replace_required(&setup, "/autograder", "."));
    context.write_executable("run_autograder", replace_required(run, "/autograder", "."));
    context.write("submission/1002-b.sh", HALF_CORRECT_SCRIPT);
    let pack =
        "tar -cf source/judge-linux-x86_64.tar.gz -C \"$(dirname \"$(command -v judge)\")\" judge";
    let script = format!("mkdir source results; {pack}; ./setup.sh; ./run_autograder");
    context.shell_command(&script).assert().success();
    assert_eq!(
        context.read_json("results/results.json")["tests"][0]["status"],
        "failed"
    );
}

#[test]
fn ci_page_examples_run() {
    if let Some(context) = run_page_examples("docs/ci.md", &["actionlint", "check-jsonschema"]) {
        context
            .shell_command("actionlint .github/workflows/solver.yml")
            .assert()
            .success();
        context
            .shell_command("check-jsonschema --builtin-schema gitlab-ci .gitlab-ci.yml")
            .assert()
            .success();
    }
}

#[test]
fn doc_examples_match_output() {
    run_page_examples("docs/writing-cases.md", &["g++"]);
    run_page_examples("docs/case-format.md", &["g++"]);
    run_page_examples("docs/languages.md", &["perl"]);
    run_page_examples("docs/problems.md", &["python3"]);
    run_page_examples("docs/drivers.md", &["python3"]);
    run_page_examples("docs/solver.md", &[]);
    run_page_examples("docs/pages.md", &[]);
    run_page_examples("docs/answers.md", &["python3"]);
    run_page_examples("docs/checkers.md", &["python3"]);
}

#[test]
fn assignment_walk_through_runs() {
    run_page_examples("docs/assignments.md", &["python3"]);
}

#[test]
fn chinese_quick_start_examples_run() {
    run_page_examples("docs/quick-start.zh.md", &["g++", "python3"]);
}

#[test]
fn every_link_resolves_to_a_file() {
    let link = Regex::new(r"\]\(([^)#:]+)[)#]").unwrap();
    for page in list_pages() {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            assert!(
                page.with_file_name(&found[1]).exists(),
                "{page:?} links to {}",
                &found[1]
            );
        }
    }
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let context = TestContext::new();
    assert_contains(context.run_expect_stderr("", 2), &["judge run"]);
    let listed = Regex::new(r"(?m)^  ([a-z]+)  ").unwrap();
    let mut command_count = 0;
    for parent in ["", "cases "] {
        let help = context.run_expect_stdout(&format!("{parent}--help"), 0);
        for name in listed
            .captures_iter(&help)
            .filter(|name| &name[1] != "help")
        {
            let command = format!("{parent}{}", &name[1]);
            let help = context.run_expect_stdout(&format!("{command} --help"), 0);
            assert_contains(
                help.split_once("Example").unwrap().1,
                &[&format!("judge {command}")],
            );
            command_count += 1;
        }
    }
    assert!(command_count >= 17, "found {command_count} commands");
    let complete = "source <(judge completions bash); COMP_WORDS=(judge gra); COMP_CWORD=1
        _judge judge gra judge; echo ${COMPREPLY[*]}";
    context.shell_command(complete).assert().stdout("grade\n");
}
