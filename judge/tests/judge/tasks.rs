//! `task: heuristic` and `task: successors`.

use crate::support::*;
use serde_json::{Value, json};

/// Prints `h` for each board. `solution.py` defines `h`.
const HEURISTIC_DRIVER: &str = "# ---\n# calls: h\nimport sys\nfrom solution import h\n\
                                for line in sys.stdin:\n    print(h([int(tile) for tile in line.split()]))\n";
/// The start of a submission, for boards of `WIDTH` columns and the standard goal.
const HEURISTIC_PRELUDE: &str = "import math\n\
    def list_offsets(b):\n    return [(abs(i // WIDTH - (t - 1) // WIDTH), abs(i % WIDTH - (t - 1) % WIDTH)) for i, t in enumerate(b) if t]\n\
    def manhattan(b):\n    return sum(map(sum, list_offsets(b)))\n\
    def misplaced(b):\n    return sum(map(any, list_offsets(b)))\n";

/// Writes `problem.yaml` for boards of `size`, with the further `keys`.
fn write_heuristic_problem(context: &TestContext, size: &str, keys: &str) {
    context.write("driver.py", HEURISTIC_DRIVER);
    let common = "task: heuristic\nanswer: '{value}'\ndrivers: {python: driver.py}";
    context.write("problem.yaml", format!("size: {size}\n{common}\n{keys}\n"));
}

/// Writes the submission `path`, whose heuristic is the Python `expression` of the board `b`.
fn write_heuristic(context: &TestContext, path: &str, width: usize, expression: &str) {
    context.write(
        path,
        format!("WIDTH = {width}\n{HEURISTIC_PRELUDE}def h(b):\n    return {expression}\n"),
    );
}

/// Returns the only case of running `expression` on all 360 boards of size 2x3 under `keys`.
fn run_small_heuristic(context: &TestContext, keys: &str, expression: &str) -> Value {
    write_heuristic_problem(context, "2x3", keys);
    write_heuristic(context, "h.py", 3, expression);
    context.run_single_case("h.py --problem problem.yaml")
}

#[test]
fn python_function_is_checked_on_every_3x3_board() {
    if !require_tools(&["python3"]) {
        return;
    }
    let context = TestContext::new();
    write_heuristic_problem(&context, "3x3", "heuristic: admissible");
    // Only one of the two boards at distance 31 is overestimated.
    write_heuristic(
        &context,
        "h.py",
        3,
        "31.5 if b == [8, 6, 7, 2, 5, 4, 3, 0, 1] else 0",
    );
    let case = context.run_single_case("h.py --problem problem.yaml");
    assert_eq!(
        json!([
            case["reason"],
            case["board"],
            case["shortest"],
            case["stats"]["value"]
        ]),
        json!(["inadmissible", "8 6 7 2 5 4 3 0 1", 31, 31.5])
    );
}

#[test]
fn valid_heuristic_passes_with_its_strength() {
    if !require_tools(&["python3"]) {
        return;
    }
    let context = TestContext::new();
    let euclidean = "'%g' % sum(math.hypot(*offset) for offset in list_offsets(b))";
    for (keys, expression, equals_manhattan) in [
        ("heuristic: manhattan", "float(manhattan(b))", true),
        ("heuristic: misplaced", "misplaced(b)", false),
        (
            "heuristic: consistent\ndominates: misplaced",
            euclidean,
            false,
        ),
        ("heuristic: admissible", "manhattan(b) * (b[0] % 2)", false),
        (
            "heuristic: consistent\nmove_cost: tile",
            "sum(t * sum(d) for t, d in zip(filter(None, b), list_offsets(b)))",
            false,
        ),
    ] {
        let case = run_small_heuristic(&context, keys, expression);
        assert_verdict(&case, "AC");
        let stats = &case["stats"];
        assert_eq!(stats["boards"].as_f64(), Some(360.0));
        assert_eq!(
            stats["mean_h"] == stats["mean_manhattan"],
            equals_manhattan,
            "{stats}"
        );
        assert!(stats["mean_h"].as_f64() < stats["mean_distance"].as_f64());
    }
}

#[test]
fn invalid_heuristic_fails_on_simplest_counterexample() {
    if !require_tools(&["python3"]) {
        return;
    }
    let context = TestContext::new();
    for (keys, expression, verdict, reason, distance) in [
        (
            "heuristic: manhattan",
            "misplaced(b)",
            "WA",
            Some("wrong_value"),
            4,
        ),
        (
            "heuristic: admissible",
            "1.01 * manhattan(b)",
            "WA",
            Some("inadmissible"),
            1,
        ),
        (
            "heuristic: admissible",
            "manhattan(b) - 1",
            "WA",
            Some("wrong_value"),
            0,
        ),
        (
            "heuristic: admissible\ndominates: manhattan",
            "min(manhattan(b), 3)",
            "WA",
            Some("not_dominant"),
            4,
        ),
        (
            "heuristic: consistent",
            "0 if manhattan(b) > 3 else manhattan(b)",
            "WA",
            Some("inconsistent"),
            3,
        ),
        (
            "heuristic: consistent",
            "math.nan if manhattan(b) == 2 else 0",
            "WA",
            Some("malformed"),
            2,
        ),
        (
            "heuristic: consistent",
            "0 // (manhattan(b) - 4)",
            "RE",
            None,
            4,
        ),
    ] {
        let case = run_small_heuristic(&context, keys, expression);
        assert_eq!(
            json!([case["verdict"], case["reason"], case["shortest"]]),
            json!([verdict, reason, distance]),
            "{expression}"
        );
    }
}

#[test]
fn large_boards_are_sampled_and_include_requested_board() {
    if !require_tools(&["python3"]) {
        return;
    }
    let context = TestContext::new();
    write_heuristic_problem(&context, "2x5", "heuristic: consistent\nmax_distance: 14");
    write_heuristic(
        &context,
        "h.py",
        5,
        "99 if b == [0, 9, 8, 7, 6, 5, 4, 3, 2, 1] else manhattan(b)",
    );
    let case = context.run_single_case("h.py --problem problem.yaml");
    assert_verdict(&case, "AC");
    assert!(case["stats"]["boards"].as_f64() > Some(400.0), "{case}");

    write_heuristic_problem(&context, "2x5", "heuristic: manhattan");
    let case = context.run_single_case("h.py --problem problem.yaml --board 0,9,8,7,6/5,4,3,2,1");
    assert_eq!(
        json!([case["reason"], case["stats"]["value"]]),
        json!(["wrong_value", 99.0])
    );
}

#[test]
fn prove_and_grade_check_consistency() {
    if !require_tools(&["python3"]) {
        return;
    }
    let context = TestContext::new();
    write_heuristic_problem(
        &context,
        "2x3",
        "heuristic: consistent\nboards_per_run: 100",
    );
    write_heuristic(&context, "class/1001-ada.py", 3, "manhattan(b)");
    write_heuristic(
        &context,
        "class/1002-bob.py",
        3,
        "manhattan(b) * (manhattan(b) != 9)",
    );

    let proof = context.run_json("prove class/1001-ada.py --problem problem.yaml");
    assert_eq!(
        json!([
            proof["verdict"],
            proof["checked"],
            proof["heuristic"]["boards"]
        ]),
        json!(["AC", 360, 360.0])
    );
    for flags in ["", "--sample 30"] {
        let proof = context.run_json(&format!(
            "prove class/1002-bob.py --problem problem.yaml {flags}"
        ));
        assert_eq!(proof["first_failure"]["reason"], "inconsistent", "{proof}");
    }

    context.run_expect_stdout("grade class --problem problem.yaml --out out", 0);
    let rows = parse_csv_rows(&context.read("out/gradebook.csv"));
    let column = rows[0].iter().position(|name| name == "score").unwrap();
    assert_eq!([&rows[1][column], &rows[2][column]], ["100", "0"]);
}

#[test]
fn successors_are_accepted_in_any_order_with_their_moves_and_values() {
    let context = TestContext::new();
    context.write(
        "problem.yaml",
        "task: successors\nboard: compact\nanswer: '{states}'\nstate: '{path} {board} h={value}'",
    );
    let (up, left, right) = ("u 123406758 h=2", "l 123456078 h=2", "r 123456780 h=0");
    for (lines, reason) in [
        (vec![right, up, left], None),
        (vec![up, left], Some("wrong_successors")),
        (vec![up, left, right, left], Some("wrong_successors")),
        (
            vec![up, left, right, "d 123456708 h=1"],
            Some("wrong_successors"),
        ),
        (vec![up, left, "l 123456780 h=0"], Some("wrong_successors")),
        (
            vec![up, left, "rlr 123456780 h=0"],
            Some("wrong_successors"),
        ),
        (vec![up, left, "r 123456780 h=1"], Some("wrong_value")),
        (vec![up, left, "r 12345678"], Some("malformed")),
    ] {
        context.write_script("successors", &format!("echo '{}'", lines.join("\n")));
        let case = context.run_single_case("successors --problem problem.yaml --board 123456708");
        assert_eq!(case["reason"], json!(reason), "{lines:?}");
        assert_verdict(&case, if reason.is_some() { "WA" } else { "AC" });
    }
}

#[test]
fn successor_order_requires_the_successors_task() {
    let context = TestContext::new();
    context.write(
        "problem.yaml",
        "answer: '{path}'\nsuccessor_order: ascending",
    );
    assert_contains(
        context.run_expect_stderr("problems problem.yaml", 2),
        &["problem.yaml:2", "`task: successors`"],
    );
}

#[test]
fn successor_function_is_proved_on_every_board() {
    if !require_tools(&["python3"]) {
        return;
    }
    let context = TestContext::new();
    context.write(
        "problem.yaml",
        "task: successors\nsize: 2x2\nanswer: '{states}'\nunsolvable: none",
    );
    let source = "b = input().split()\ni = b.index('0')\nfor j in (i ^ 1, i ^ 2):\n    \
                  s = b[:]\n    s[i], s[j] = s[j], s[i]\n    print([int(tile) for tile in s])\n";
    context.write("successors.py", source);
    let proof = context.run_json("prove successors.py --problem problem.yaml");
    assert_eq!(
        json!([proof["verdict"], proof["checked"]]),
        json!(["AC", 12])
    );
    assert_eq!(
        context.run_json("run successors.py --problem problem.yaml")["score"],
        100
    );
}

#[test]
fn invalid_task_keys_are_reported_at_their_line() {
    let context = TestContext::new();
    for (yaml, line) in [
        ("answer: '{value}'\ntask: heuristic", 2),
        ("answer: '{path}'\nheuristic: admissible", 2),
        ("answer: '{path}'\ndominates: manhattan", 2),
        (
            "task: heuristic\nheuristic: admissible\nanswer: '{path}'",
            3,
        ),
        (
            "task: heuristic\nheuristic: misplaced\ndominates: manhattan\nanswer: '{value}'",
            3,
        ),
        (
            "task: successors\nanswer: '{states}'\nstate: '{board} {count}'",
            3,
        ),
        ("answer: '{path} {stat:nodes}'\nsearch: bfs", 2),
        (
            "answer: '{path} {stat:expanded}'\nsize: 4x4\nsearch: bfs",
            3,
        ),
        (
            "answer: '{path} {stat:expanded}'\nmove_cost: tile\nsearch: bfs",
            3,
        ),
    ] {
        context.write("problem.yaml", yaml);
        let error = context.run_expect_stderr("problems problem.yaml", 2);
        assert_contains(error, &[&format!("problem.yaml:{line}")]);
    }
}

#[test]
fn parts_have_their_own_tasks_and_ignore_inherited_path_keys() {
    if !require_tools(&["python3"]) {
        return;
    }
    let context = TestContext::new();
    context.write("driver.py", HEURISTIC_DRIVER);
    context.write(
        "problem.yaml",
        "size: 2x3\nrule: shortest\nunsolvable: none\nmax_distance: 5\ntask: heuristic\n\
         answer: '{value}'\ndrivers: {python: driver.py}\nparts:\n\
         - {name: admissible, points: 60, heuristic: admissible}\n\
         - {name: consistent, points: 40, heuristic: consistent}\n",
    );
    write_heuristic(&context, "h.py", 3, "manhattan(b) * (manhattan(b) != 9)");
    let report = context.run_json("run h.py --problem problem.yaml");
    assert_eq!(
        json!([report["score"], report["cases"][1]["reason"]]),
        json!([60, "inconsistent"])
    );
}
