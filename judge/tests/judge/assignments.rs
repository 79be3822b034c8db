//! The built-in course assignments, each with a correct submission and a copy of it that has one fault.

use crate::problem_programs::get_failed_cases;
use crate::support::*;
use judge_core::problem::Problem;
use serde_json::{Value, json};
use std::fs;

/// The names of the problems that this module tests, sorted.
pub const ASSIGNMENT_NAMES: [&str; 10] = [
    "berkeley-cs188",
    "boston-cs111",
    "lodz-sise",
    "nus-cs3243",
    "nyu-4613",
    "penn-cis521",
    "ufrgs",
    "ut-arlington",
    "ut-dallas-4365",
    "wisconsin-cs540",
];

/// A copy of the submission in `tests/programs/assignments/{problem}`, with an empty suite.
struct ExampleSubmission {
    context: TestContext,
    problem: &'static str,
}

impl ExampleSubmission {
    /// Copies the example for `problem`, or returns `None` if `tool`, which builds it, is missing.
    fn create(problem: &'static str, tool: &str) -> Option<ExampleSubmission> {
        let context = require_tools(&[tool]).then(TestContext::new)?;
        let programs = get_repository_root().join("judge/tests/programs");
        let library = match tool {
            "python3" => Some(programs.join("assignments/sliding.py")),
            "g++" => Some(programs.join("puzzle.h")),
            _ => None,
        };
        let entries = fs::read_dir(programs.join("assignments").join(problem)).unwrap();
        for path in entries.map(|entry| entry.unwrap().path()).chain(library) {
            let name = path.file_name().unwrap().to_str().unwrap();
            context.write(&format!("submission/{name}"), fs::read(&path).unwrap());
        }
        Some(ExampleSubmission { context, problem })
    }

    /// Writes the case file `name`, whose keys are `keys`.
    fn add_cases(&self, name: &str, keys: &str) {
        self.context
            .write(&format!("cases/{name}.yaml"), format!("{{{keys}}}"));
    }

    fn inject_fault(&self, file: &str, from: &str, to: &str) {
        let path = format!("submission/{file}");
        let source = replace_required(&self.context.read(&path), from, to);
        self.context.write(&path, source);
    }

    fn run_command(&self, command: &str) -> Value {
        self.context
            .run_json(&format!("{command} submission --problem {}", self.problem))
    }

    /// Asserts the judged `score`, and the part and reason of each failed case.
    #[track_caller]
    fn assert_result(&self, score: u32, failures: &[[&str; 2]]) {
        let report = self.run_command("run --cases cases");
        let failed_cases = get_failed_cases(&report).into_iter();
        let actual = Vec::from_iter(failed_cases.map(|case| [&case["part"], &case["reason"]]));
        assert_eq!(
            json!([report["score"], actual]),
            json!([score, failures]),
            "{report:#}"
        );
    }

    /// Runs only `part`, and asserts that one of its cases fails, with `reason`.
    #[track_caller]
    fn assert_part_fails(&self, part: &str, reason: &str) {
        let report = self.run_command(&format!("run --cases cases --part {part}"));
        let failed_cases = get_failed_cases(&report).into_iter();
        let reasons = Vec::from_iter(failed_cases.map(|case| &case["reason"]));
        assert_eq!(reasons, [reason], "{report:#}");
    }

    /// Asserts that every part passes near the goal. It uses `prove`, because `run` checks a
    /// heuristic on every board.
    #[track_caller]
    fn assert_proof_passes(&self) {
        let report = self.run_command("prove --max-distance 2");
        assert_eq!(report["verdict"], "AC", "{report:#}");
    }

    #[track_caller]
    fn assert_proof_fails(&self, part: &str, reason: &str) {
        let report = self.run_command(&format!("prove --max-distance 2 --part {part}"));
        assert_eq!(report["first_failure"]["reason"], reason, "{report:#}");
    }
}

#[test]
fn every_assignment_has_a_test_and_a_note() {
    let problems = Problem::list_built_in().iter();
    // `run::parts` tests `columbia-search`.
    let assignments =
        problems.filter(|problem| !problem.parts.is_empty() && problem.name() != "columbia-search");
    let names = assignments.map(|problem| problem.note.as_ref().map(|_| problem.name()));
    assert_eq!(Vec::from_iter(names), ASSIGNMENT_NAMES.map(Some));
}

#[test]
fn berkeley_rejects_an_inadmissible_heuristic() {
    let Some(submission) = ExampleSubmission::create("berkeley-cs188", "python3") else {
        return;
    };
    submission.assert_proof_passes();
    submission.inject_fault("search.py", "bool(columns)", "2 * bool(columns)");
    submission.assert_proof_fails("h4", "inadmissible");
}

#[test]
fn boston_rejects_a_constant_heuristic() {
    let Some(submission) = ExampleSubmission::create("boston-cs111", "python3") else {
        return;
    };
    submission.assert_proof_passes();
    submission.inject_fault(
        "searcher.py",
        "PUZZLE.compute_manhattan(state.board.cells)",
        "0",
    );
    submission.assert_proof_fails("h2", "not_dominant");
}

#[test]
fn lodz_rejects_misplaced_tiles_as_manhattan_distance() {
    let Some(submission) = ExampleSubmission::create("lodz-sise", "python3") else {
        return;
    };
    submission.add_cases("easy", "cases: [board: 1 2 3 / 0 4 5]");
    submission.add_cases("unsolvable", "part: bfs, cases: [board: 2 1 3 / 4 5 0]");
    submission.add_cases("hard", "part: manh, points: 4, cases: [board: x35872416]");
    submission.assert_result(100, &[]);
    submission.inject_fault("main.py", "compute_manhattan", "count_misplaced");
    submission.assert_part_fails("manh", "implausible_expansions");
}

#[test]
fn nus_isolates_a_crash_in_one_of_four_solver_files() {
    let Some(submission) = ExampleSubmission::create("nus-cs3243", "python3") else {
        return;
    };
    submission.add_cases("easy", "cases: [board: 1234x5786]");
    submission.add_cases(
        "large",
        "part: astar1, cases: [board: 1 2 3 4 5 6 7 8 9 10 11 0 13 14 15 12]",
    );
    submission.add_cases("unsolvable", "part: astar2, cases: [board: 21345678x]");
    submission.assert_result(2, &[]);
    submission.inject_fault("astar3.py", "/ 2", "/ 0");
    let report = submission.run_command("run --cases cases");
    let parts = report["parts"].as_array().unwrap().iter();
    assert_eq!(
        json!(Vec::from_iter(parts.map(|part| &part["score"]))),
        json!([0.5, 0.5, 0.5, 0, null, null])
    );
}

#[test]
fn nyu_rejects_f_values_without_the_path_cost() {
    let Some(submission) = ExampleSubmission::create("nyu-4613", "g++") else {
        return;
    };
    submission.add_cases(
        "easy",
        "cases: [{board: 1 2 3 4 / 5 6 7 8 / 9 10 11 0, goal: 1 2 3 4 / 5 0 6 7 / 9 10 11 8}]",
    );
    submission.assert_result(75, &[]);
    submission.inject_fault("main.cpp", "index + 1 + ", "");
    submission.assert_result(0, &[["solution", "wrong_value"]]);
}

#[test]
fn penn_rejects_one_of_two_shortest_paths() {
    let Some(submission) = ExampleSubmission::create("penn-cis521", "python3") else {
        return;
    };
    submission.add_cases("two-paths", "cases: [board: 1 2 / 3 4 / 0 7 / 6 5]");
    submission.assert_result(100, &[]);
    submission.inject_fault(
        "tile_puzzle.py",
        "paths(self.cells)",
        "paths(self.cells)[:1]",
    );
    submission.assert_result(60, &[["iddfs", "wrong_paths"]]);
}

#[test]
fn ufrgs_rejects_an_empty_list_for_an_unsolvable_board() {
    let Some(submission) = ExampleSubmission::create("ufrgs", "python3") else {
        return;
    };
    submission.add_cases("easy", "cases: [board: 1234x5786]");
    submission.add_cases("edge", "part: bfs, cases: [board: 21345678x]");
    submission.add_cases("solved", "part: dfs, cases: [board: 12345678x]");
    submission.assert_result(100, &[]);
    submission.inject_fault("solucao.py", "else None", "else []");
    submission.assert_part_fails("bfs", "not_at_goal");
}

#[test]
fn ut_arlington_rejects_a_shortest_path_that_is_not_cheapest() {
    let Some(submission) = ExampleSubmission::create("ut-arlington", "python3") else {
        return;
    };
    submission.add_cases("easy", "cases: [{board: 12345678x, goal: 1234x5786}]");
    // The shortest path has 11 moves, and the cheapest has 15.
    submission.add_cases(
        "weighted",
        "part: [bfs, astar], points: 4, cases: [board: 25341x786]",
    );
    submission.assert_result(100, &[]);
    submission.inject_fault("expense.py", r#"!= "bfs""#, r#"== "ucs""#);
    submission.assert_part_fails("astar", "not_shortest");
}

#[test]
fn ut_dallas_rejects_depth_first_search_as_iterative_deepening() {
    let Some(submission) = ExampleSubmission::create("ut-dallas-4365", "javac") else {
        return;
    };
    submission.add_cases("easy", "cases: [board: 7 8 1 6 4 2 5 3 0]");
    submission.assert_result(100, &[]);
    submission.inject_fault("Main.java", r#"equals("dfs")"#, r#"endsWith("s")"#);
    submission.assert_part_fails("ids", "not_shortest");
}

#[test]
fn wisconsin_rejects_unsorted_successors() {
    let Some(submission) = ExampleSubmission::create("wisconsin-cs540", "python3") else {
        return;
    };
    submission.add_cases("easy", "cases: [board: 1234x5786]");
    submission.assert_result(100, &[]);
    submission.inject_fault("puzzle.py", "sorted(", "list(");
    submission.assert_result(60, &[["successors", "wrong_successors"]]);
}
