//! The `search` key, which bounds `{stat:expanded}`.

use crate::support::*;
use serde_json::{Value, json};

const PROGRAM: &str = include_str!("../programs/search_conventions.py");
const PROBLEM: &str = "board: compact\nrule: shortest\ntime_limit: 20s\n\
                       answer: \"expanded: {stat:expanded}\\npath: {path}\"\n";
/// The goal, and boards at distances 1 and 11.
const NEAR_BOARDS: &str = "--board 123456780 --board 123456708 --board 253410786";
/// A board at distance 19.
const FAR_BOARD: &str = "--board 234150768";

fn create_context() -> TestContext {
    let context = TestContext::new();
    context.write("search.py", PROGRAM);
    for search in ["bfs", "astar-misplaced", "astar-manhattan"] {
        context.write(
            &format!("{search}.yaml"),
            format!("{PROBLEM}search: {search}"),
        );
    }
    context
}

fn run_search(context: &TestContext, search: &str, boards: &str, arguments: &str) -> Value {
    context.run_json(&format!(
        "run search.py --problem {search}.yaml {boards} -- {arguments}"
    ))
}

#[test]
fn each_counting_convention_passes_as_its_own_search() {
    if !require_tools(&["python3"]) {
        return;
    }
    let context = create_context();
    let all_boards = format!("{NEAR_BOARDS} {FAR_BOARD}");
    for (search, heuristic, boards) in [
        ("bfs", "none", NEAR_BOARDS),
        ("astar-misplaced", "misplaced", NEAR_BOARDS),
        ("astar-manhattan", "manhattan", &all_boards),
    ] {
        for convention in [
            "closed-set",
            "counts-goal",
            "counts-stale-entries",
            "no-closed-set",
            "goal-test-on-generation",
        ] {
            let report = run_search(
                &context,
                search,
                boards,
                &format!("{heuristic} {convention}"),
            );
            assert_eq!(report["verdict"], "AC", "{search} {convention}: {report}");
        }
    }
}

#[test]
fn other_search_fails_with_implausible_expansions() {
    if !require_tools(&["python3"]) {
        return;
    }
    let context = create_context();
    for (search, heuristic) in [
        ("astar-manhattan", "none"),
        ("astar-manhattan", "misplaced"),
        ("astar-misplaced", "manhattan"),
        ("bfs", "manhattan"),
    ] {
        let report = run_search(
            &context,
            search,
            FAR_BOARD,
            &format!("{heuristic} goal-test-on-generation"),
        );
        let case = &report["cases"][0];
        assert_eq!(
            json!([case["verdict"], case["reason"], case["moves"]]),
            json!(["WA", "implausible_expansions", 19]),
            "{heuristic} as {search}"
        );
    }
}

#[test]
fn expected_answer_has_plausible_count_and_other_counts_fail() {
    let context = create_context();
    let run = |answer: &str| {
        context.write_script("constant", &format!("echo '{answer}'"));
        context.run_single_case(&format!(
            "constant --problem astar-manhattan.yaml {FAR_BOARD}"
        ))
    };
    let cases = ["0", "-300", "300.5", "1e30"]
        .map(|count| run(&format!("expanded: {count}\npath: ullddrurdllurdruldr")));
    for case in &cases {
        assert_eq!(case["reason"], "implausible_expansions", "{case}");
    }
    // The advice on counting explains only a count that is too high.
    assert_not_contains(&cases[0], &["Count a node"]);
    assert_contains(&cases[3], &["Count a node"]);
    assert_verdict(&run(cases[0]["right_answer"].as_str().unwrap()), "AC");
}
