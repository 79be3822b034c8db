//! Problems with `parts`, under each command.

use crate::class_support::read_gradebook;
use crate::problem_programs::{build_solution, get_solution_body};
use crate::support::*;
use serde_json::{Value, json};

const PROBLEM: &str = "\
board: compact
answer: '{path}'
rule: shortest
max_distance: 1
parts:
  - {name: lower, points: 30, arguments: [lower]}
  - {name: upper, points: 40, arguments: [upper], moves: [U, D, L, R]}
  - {name: report, points: 30, manual: true}
";
/// Solves the three boards within one move of the goal, in lower case.
const SOLVE: &str = "read board; case $board in *08) echo r;; *6) echo d;; esac";

/// Returns a context with `hw.yaml`, the program `both`, and `lower`, which is correct in that part only.
fn create_context() -> TestContext {
    let context = TestContext::new();
    context.write("hw.yaml", PROBLEM);
    context.write_script("lower", SOLVE);
    context.write_script(
        "both",
        &format!("({SOLVE}) | if [ $1 = upper ]; then tr rd RD; else cat; fi"),
    );
    context
}

/// Returns the value of `key` in each element of the array `items`.
fn collect_values(items: &Value, key: &str) -> Value {
    items
        .as_array()
        .unwrap()
        .iter()
        .map(|item| item[key].clone())
        .collect()
}

#[test]
fn each_part_has_its_own_format_score_and_resource_usage() {
    let context = create_context();
    let report = context.run_json("run both --problem hw.yaml");
    assert_eq!(
        json!([report["verdict"], report["score"], report["max_score"]]),
        json!(["AC", 70, 70])
    );

    let report = context.run_json("run lower --problem hw.yaml --gradescope g --junit j");
    let parts = &report["parts"];
    assert_eq!(
        collect_values(parts, "name"),
        json!(["lower", "upper", "report"])
    );
    assert_eq!(collect_values(parts, "verdict"), json!(["AC", "WA", null]));
    assert_eq!(collect_values(parts, "score"), json!([30, 13.33, null]));
    assert_eq!(collect_values(parts, "manual"), json!([false, false, true]));
    assert_eq!(
        json!([report["score"], report["lenient_score"]]),
        json!([43.33, 70])
    );
    let cases = report["cases"].as_array().unwrap().iter();
    let cpu_ms: f64 = cases
        .filter(|case| case["part"] == "upper")
        .map(|case| case["cpu_ms"].as_f64().unwrap())
        .sum();
    assert!((parts[1]["cpu_ms"].as_f64().unwrap() - cpu_ms).abs() < 0.001);
    assert!(parts[1]["memory_kib"].as_u64() > Some(0));

    let gradescope = context.read_json("g");
    assert_eq!(gradescope["score"], 43.33);
    assert_eq!(
        collect_values(&gradescope["tests"], "name"),
        json!(["lower: First moves", "upper: First moves"])
    );
    assert_eq!(context.read("j").matches("<failure").count(), 2);
}

#[test]
fn rerun_command_selects_the_failed_part() {
    let context = create_context();
    let text = context.run_expect_stdout("run lower --problem hw.yaml", 1);
    let command = text
        .lines()
        .find_map(|line| line.split_once("judge run "))
        .unwrap()
        .1;
    let report = context.run_json(&format!("run {command}"));
    assert_eq!(collect_values(&report["cases"], "part"), json!(["upper"]));
    assert_eq!(report["verdict"], "WA");
    context.run_expect_stdout("run lower --problem hw.yaml --part lower", 0);
    for flags in [
        "--problem hw.yaml --part report",
        "--problem hw.yaml --part x",
        "--part lower",
    ] {
        context.run_expect_stderr(&format!("run lower {flags}"), 2);
    }
}

#[test]
fn missing_or_broken_entry_fails_only_its_part() {
    let context = TestContext::new();
    let parts = "[{name: a, points: 1, entry: a.sh}, {name: b, points: 2, entry: b.sh}, {name: c, points: 4, entry: c.sh}]";
    context.write(
        "hw.yaml",
        format!("board: compact\nanswer: '{{path}}'\nmax_distance: 1\nparts: {parts}"),
    );
    context.write_script("work/b.sh", SOLVE);
    context.write("work/c.sh", "#!/bin/sh\r\n");
    for submission in ["work", "work/b.sh"] {
        let report = context.run_json(&format!("run {submission} --problem hw.yaml --junit j"));
        assert_eq!(
            collect_values(&report["parts"], "verdict"),
            json!(["CE", "AC", "CE"])
        );
        assert_eq!(json!([report["score"], report["error"]]), json!([2, null]));
        assert_contains(&report["parts"][0]["error"]["message"], &["a.sh"]);
        assert_eq!(context.read("j").matches("<failure").count(), 2);
    }
    context.write_script("other/d.sh", SOLVE);
    context.run_expect_stderr("run other --problem hw.yaml", 2);
}

#[test]
fn case_files_name_their_parts_and_points_are_weights() {
    let context = create_context();
    context.write(
        "s/1.yaml",
        "problem: ../hw.yaml\npart: upper\npoints: 3\ncases: [{board: 123456708}]",
    );
    assert_contains(
        context.run_expect_stderr("run both --cases s", 2),
        &["no cases", "lower"],
    );
    context.run_expect_stdout("run both --cases s --part upper", 0);
    context.run_expect_stdout("cases add s/2.yaml 123450786", 0);
    let groups = &context.run_json("run both --cases s")["groups"];
    assert_eq!(
        collect_values(groups, "name"),
        json!(["lower: 2", "upper: 1", "upper: 2"])
    );
    assert_eq!(collect_values(groups, "max_score"), json!([30, 30, 10]));

    context.write(
        "s/3.yaml",
        "problem: ../hw.yaml\npart: [lower, uper]\ncases: [{board: 123456708}]",
    );
    assert_contains(
        context.run_expect_stderr("run both --cases s", 2),
        &["s/3.yaml:2", "uper"],
    );
}

#[test]
fn cases_commands_keep_each_part() {
    let context = create_context();
    context.run_expect_stdout("cases init s --problem hw.yaml", 0);
    let [loaded, built_in] = ["--cases s", "--problem hw.yaml"]
        .map(|flags| context.run_json(&format!("run both {flags}")));
    assert_eq!(loaded["groups"], built_in["groups"]);
    context.run_expect_stdout("cases check s", 0);
    for arguments in ["generate -n 1 --out s/more.yaml", "export s --out pairs"] {
        assert_contains(
            context.run_expect_stderr(&format!("cases {arguments}"), 2),
            &["--part"],
        );
        context.run_expect_stdout(&format!("cases {arguments} --part upper"), 0);
    }
    assert_contains(context.read("s/more.yaml"), &["part: upper"]);
    for (part, exit_code) in [("--part upper", 0), ("--part lower", 2), ("", 3)] {
        let files = "pairs/2.in pairs/2.out pairs/2.out";
        context.run_expect_stderr(
            &format!("check --problem hw.yaml {part} {files}"),
            exit_code,
        );
    }
}

#[test]
fn prove_and_compare_report_each_part() {
    let context = create_context();
    context.run_expect_stdout("prove both --problem hw.yaml", 0);
    context.run_expect_stdout(
        "prove lower --problem hw.yaml --json r --junit j --save failed.yaml",
        1,
    );
    let report = context.read_json("r");
    assert_eq!(report["verdict"], "WA");
    assert_eq!(
        collect_values(&report["parts"], "verdict"),
        json!(["AC", "WA"])
    );
    assert_eq!(context.read("j").matches("<testcase").count(), 2);
    assert_contains(context.read("failed.yaml"), &["part: upper"]);

    context.run_expect_stdout(
        "compare both lower --problem hw.yaml --max-slowdown 50 --json r",
        1,
    );
    let report = context.read_json("r");
    assert_eq!(report["regressed"], true);
    assert_eq!(
        collect_values(&report["parts"], "regressed"),
        json!([false, true])
    );
}

#[test]
fn invalid_part_is_reported_at_its_line() {
    let context = create_context();
    for (from, to, line, cause) in [
        ("moves:", "movs:", 7, "`moves`"),
        ("[U, D, L, R]", "[U, D]", 7, "four"),
        ("points: 40, ", "", 7, "`points`"),
        ("name: upper", "name: LOWER", 7, "two parts"),
        ("manual: true", "manual: true, rule: any", 8, "`rule`"),
        ("rule: shortest", "rule: quickest", 3, "quickest"),
        ("answer: '{path}'", "title: T", 6, "answer"),
    ] {
        context.write("bad.yaml", replace_required(PROBLEM, from, to));
        let error = context.run_expect_stderr("run both --problem bad.yaml", 2);
        assert_contains(error, &[&format!("bad.yaml:{line}:"), cause]);
    }
}

#[test]
fn columbia_search_judges_its_three_methods_separately() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::new();
    // The solution accepts only `ast`. This copy accepts every method but `dfs`.
    let body = replace_required(
        get_solution_body("columbia"),
        r#"strcmp(argv[1], "ast")"#,
        r#"!strcmp(argv[1], "dfs")"#,
    );
    build_solution(&context, "p", &body, "0");
    let parts = &context.run_json("run p --problem columbia-search")["parts"];
    assert_eq!(collect_values(parts, "name"), json!(["bfs", "dfs", "ast"]));
    assert_eq!(collect_values(parts, "score"), json!([30, 0, 40]));
}

#[test]
fn grade_reruns_only_the_changed_part() {
    let context = create_context();
    // The process id on standard error identifies each run in the stored result.
    context.write_script("class/ada.sh", "echo $$ >&2; exit 1");
    let grade_parts = || {
        context.run_expect_stdout("grade class --out graded --problem hw.yaml", 0);
        collect_values(
            &context.read_json("graded/students/ada.json")["results"]["groups"],
            "cases",
        )
    };
    let first = grade_parts();
    assert_eq!(grade_parts(), first);
    context.write(
        "hw.yaml",
        replace_required(PROBLEM, "[upper]", "[upper], time_limit: 2s"),
    );
    let second = grade_parts();
    assert_eq!(second[0], first[0]);
    assert_ne!(second[1], first[1]);
}

#[test]
fn parts_share_one_build() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = create_context().with_private_cache();
    context.write("p.c", "int main(void) { return 0; }");
    let count_cached_files = |flags: &str| {
        context.run_expect_stdout(&format!("run p.c --problem hw.yaml {flags}"), 1);
        walkdir::WalkDir::new(context.path("cache"))
            .into_iter()
            .count()
    };
    assert_eq!(count_cached_files("--part lower"), count_cached_files(""));
}

#[test]
fn entry_decision_names_a_directory_or_replaces_a_missing_file() {
    let context = TestContext::new();
    let parts = "[{name: a, points: 1, entry: a.sh}, {name: b, points: 2, entry: b.sh}]";
    context.write(
        "hw.yaml",
        format!("board: compact\nanswer: '{{path}}'\nmax_distance: 1\nparts: {parts}"),
    );
    for (index, name) in [
        "ada/a.sh",
        "ada/renamed.sh",
        "bob/v1/a.sh",
        "bob/v1/b.sh",
        "bob/v2/a.sh",
        "bob/v2/b.sh",
    ]
    .iter()
    .enumerate()
    {
        // Identical files would count as one program.
        context.write_script(&format!("class/{name}"), &format!("{SOLVE} # {index}"));
    }
    let read_scores = || read_gradebook(&context, "graded", "score");
    context
        .judge_command("grade class --out graded --problem hw.yaml")
        .output()
        .unwrap();
    assert_eq!(read_scores(), ["", ""]);
    for decision in ["ada entry=renamed.sh", "bob entry=v2"] {
        context
            .judge_command(&format!("decide graded {decision}"))
            .output()
            .unwrap();
    }
    assert_eq!(read_scores(), ["3", "3"]);
}
