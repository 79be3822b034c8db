//! A class over a term: imports, stored options, decisions, shards and exports.

mod decisions;
mod exports;
mod findings;
mod imports;
mod marks;
mod migration;
mod model;
mod options;
mod reruns;
mod shards;
mod simulation;

use crate::class_support::{list_suggested_commands, read_gradebook};
use crate::support::*;
use serde_json::Value;

const GRADE: &str = "grade class --out out --cases suite";
const DECISIONS: &str = "out/decisions.yaml";

/// Runs the judge with `arguments`, which must succeed, and returns its output.
fn run(context: &TestContext, arguments: &str) -> String {
    context.run_expect_stdout(arguments, 0)
}

/// Returns the scores in `directory`'s gradebook, separated by spaces, with `-` for a withheld one.
fn read_scores(context: &TestContext, directory: &str) -> String {
    let scores = read_gradebook(context, directory, "score").into_iter();
    let scores = scores.map(|score| {
        if score.is_empty() {
            "-".to_owned()
        } else {
            score
        }
    });
    Vec::from_iter(scores).join(" ")
}

/// Returns the rows of `out/score-history.csv` without their time.
fn read_history(context: &TestContext) -> Vec<String> {
    let rows = parse_csv_rows(&context.read("out/score-history.csv"));
    assert_eq!(
        rows[0].join(","),
        "time,student,id,old_score,new_score,cause"
    );
    rows[1..].iter().map(|row| row[1..].join("|")).collect()
}

/// Returns the boards that the student with `slug` was judged on in `directory`.
fn read_boards(context: &TestContext, directory: &str, slug: &str) -> Vec<Value> {
    let record = context.read_json(&format!("{directory}/students/{slug}.json"));
    let groups = record["results"]["groups"].as_array().unwrap().iter();
    let cases = groups.flat_map(|group| group["cases"].as_array().unwrap());
    cases.map(|case| case["board"].clone()).collect()
}

/// Writes a Canvas download to `class/`, in which 103 has two programs and 104 has none.
fn create_canvas_class() -> TestContext {
    let context = TestContext::with_suite();
    context.write("class/ada_LATE_101_9001_run.sh", CORRECT_SCRIPT);
    context.write("class/bo_102_9002_run.sh", HALF_CORRECT_SCRIPT);
    context.write("class/bo_103_9003_a.sh", CORRECT_SCRIPT);
    context.write(
        "class/bo_103_9004_b.sh",
        [CORRECT_SCRIPT, b"# again\n"].concat(),
    );
    context.write("class/di_104_9005_essay.pdf", "%PDF");
    context
}

/// Writes `student_count` scripts to `class/`, of which every third earns half the points.
fn create_numbered_class(student_count: usize) -> TestContext {
    let context = TestContext::with_suite();
    for index in 0..student_count {
        let script = if index % 3 == 0 {
            HALF_CORRECT_SCRIPT
        } else {
            CORRECT_SCRIPT
        };
        context.write(&format!("class/{}-s.sh", 100 + index), script);
    }
    context
}
