//! The scores that programs of known quality get on the built-in suites.

use crate::problem_programs::{PROBLEMS, build_solution, get_failed_cases, get_solution_body};
use crate::support::*;
use judge_core::problem::Problem;
use judge_core::rules::RuleOverrides;
use judge_core::score::{Points, compute_group_scores};
use judge_core::suite::{Group, Suite};
use puzzle::{Distance, Instance};
use serde_json::Value;
use std::collections::HashSet;

/// Returns the score on `suite` of a program that passes the boards for which `is_correct` is true.
fn compute_score(suite: &Suite, is_correct: impl Fn(Instance) -> bool) -> f64 {
    let to_score_input = |group: &Group| {
        let boards = group
            .instances()
            .map(|instance| (instance.is_solvable(), is_correct(instance)));
        (
            group.config.scoring,
            group.config.max_score,
            boards.collect(),
        )
    };
    compute_group_scores(&Vec::from_iter(suite.groups.iter().map(to_score_input)))
        .into_iter()
        .sum::<Points>()
        .value()
}

/// Twenty seeds of real runs for each problem would take minutes, so the programs are simulated.
/// `real_program_scores_match_simulation` checks the simulation.
#[test]
fn simulated_scores_are_in_documented_range_on_19_of_20_seeds() {
    // Each of ten simulated programs fails a different pseudorandom set of boards.
    let hash = |instance: Instance, program: usize| {
        let digest = judge_core::files::hash_bytes(instance.start.cells());
        u32::from_str_radix(&digest[3 * program..][..3], 16).unwrap()
    };
    for [name, ..] in PROBLEMS {
        let problem = Problem::find(name, "".as_ref()).unwrap();
        let generate_suite =
            |seed| Suite::generate_built_in(problem, &RuleOverrides::default(), seed).unwrap();
        let published: HashSet<_> = generate_suite(None).instances().collect();
        let seeds = if problem
            .goals
            .iter()
            .all(|goal| goal.shape().has_distance_table())
        {
            20
        } else {
            1
        };
        let mut outlier_counts = [0; 2];
        for suite in (0..seeds).map(|seed| generate_suite(Some(seed))) {
            let best_constant = (0..50).map(|moves| {
                compute_score(&suite, |instance| {
                    instance.distance == Distance::Exact(moves)
                })
            });
            assert!(
                best_constant.fold(
                    compute_score(&suite, |instance| !instance.is_solvable()),
                    f64::max
                ) <= 5.0,
                "{name}"
            );
            assert!(
                compute_score(&suite, |instance| instance.is_solvable()) <= 85.0
                    || !problem.has_unsolvable_boards(),
                "{name}"
            );
            assert!(
                compute_score(&suite, |instance| published.contains(&instance)
                    || !instance.is_solvable())
                    <= 25.0,
                "{name}"
            );
            for program in 0..10 {
                let score_with_failure_period = |boards| {
                    compute_score(&suite, |instance| hash(instance, program) % boards != 0)
                };
                outlier_counts[0] += u64::from(score_with_failure_period(100) < 90.0);
                outlier_counts[1] +=
                    u64::from(!(70.0..=97.0).contains(&score_with_failure_period(10)));
            }
        }
        assert!(
            outlier_counts.iter().all(|&count| count * 20 <= seeds * 10),
            "{name}: {outlier_counts:?}"
        );
    }
}

#[test]
fn real_program_scores_match_simulation() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::new();
    for (body, fault, lowest, highest) in [
        (
            get_solution_body("acwing"),
            "hash_board() % 10 == 0",
            70.0,
            97.0,
        ),
        (get_solution_body("acwing"), "length == 31", 97.0, 99.99),
        ("read_board(start); solve(); puts(path);", "0", 80.0, 85.0),
        (r#"puts("unsolvable");"#, "0", 0.0, 0.0),
    ] {
        build_solution(&context, "p", body, fault);
        let score = context.run_json("run p --seed 7")["score"]
            .as_f64()
            .unwrap();
        assert!(
            (lowest..=highest).contains(&score),
            "{body} {fault}: {score}"
        );
    }
    assert_eq!(
        context.run_json("run p --scoring all-or-nothing")["score"],
        0
    );
    assert!(context.run_json("run p --scoring per-case")["score"].as_f64() > Some(15.0));
}

#[test]
fn built_in_suite_follows_goal_flag() {
    let context = TestContext::new();
    context.write_script("always", "echo unsolvable");
    assert_eq!(context.run_json("run always --goal 123804765")["score"], 0);
    let report = context.run_json(&format!(
        "run {} --goal 123804765 -- --goal 123804765",
        get_solver_path()
    ));
    assert_eq!(report["score"], 100);
    context.run_expect_stdout("cases init mine", 0);
    assert_contains(
        context.run_expect_stderr("run always --cases mine --goal 123804765", 2),
        &["unsolvable for the goal in --goal"],
    );
}

#[test]
fn seed_generates_different_but_reproducible_boards() {
    let context = TestContext::new();
    let list =
        |flags: &str| context.run_expect_stdout(&format!("cases export --format list {flags}"), 0);
    let (published, seeded) = (list(""), list("--seed 1"));
    assert_eq!(seeded, list("--seed 1"));
    assert_ne!(seeded, list("--seed 2"));
    let shared = seeded
        .lines()
        .filter(|line| published.contains(line))
        .count();
    assert!(
        (7..16).contains(&shared) && seeded.starts_with("1 2 3 4 5 6 7 8 x\n"),
        "{shared}"
    );
    context.run_expect_stdout("cases init secret --seed 1", 0);
    assert_eq!(list("secret"), seeded);
}

#[test]
fn timeouts_skip_only_boards_of_same_solvability() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::new();
    for (problem, hang_condition, jobs, timeouts, scores, expected_hint) in [
        ("acwing", "1", 3, 8, 0.0..=0.0, "on every board"),
        ("hdu-1043", "1", 1, 8, 0.0..=0.0, "on every board"),
        (
            "acwing",
            "length < 0",
            1,
            4,
            80.0..=85.0,
            "only on unsolvable boards",
        ),
        (
            "acwing",
            "length >= 20",
            3,
            4,
            50.0..=70.0,
            "from about 20 moves on",
        ),
    ] {
        let hang = format!("if ({hang_condition}) for (volatile long i = 0; i < 1e10; i++) {{}}");
        let body = format!(
            r#"while (read_board(start)) {{ solve(); {hang} puts(length < 0 ? "unsolvable" : path); }}"#
        );
        build_solution(&context, "p", &body, "0");
        let text = context.run_expect_stdout(
            &format!("run p --problem {problem} --time-limit 60ms --jobs {jobs} --json r.json"),
            1,
        );
        assert_contains(text, &["in a row", expected_hint]);
        let report = context.read_json("r.json");
        let timed_out = get_failed_cases(&report)
            .into_iter()
            .filter(|case| case["verdict"] == "TLE");
        assert_eq!(timed_out.count(), timeouts, "{hang_condition}");
        assert!(
            scores.contains(&report["score"].as_f64().unwrap()),
            "{}",
            report["score"]
        );
    }
}

#[test]
fn timeouts_skip_only_boards_of_same_size() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::new();
    let count_cases = |hang_condition: &str, verdict: &str, cells: usize| {
        let hang = format!("if ({hang_condition}) for (volatile long i = 0; i < 1e10; i++) {{}}");
        let source = format!("int main(void) {{ int size = getchar() - '0'; {hang} }}");
        context.write("p.c", format!("#include <stdio.h>\n{source}"));
        let report = context.run_json("run p.c --problem princeton --time-limit 30ms");
        let is_counted = |case: &&Value| {
            let tiles = case["board"].as_str().unwrap().split([' ', '/']);
            case["verdict"] == verdict && tiles.filter(|tile| !tile.is_empty()).count() == cells
        };
        let cases = report["cases"].as_array().unwrap();
        cases.iter().filter(is_counted).count()
    };
    assert_eq!(
        [4, 9, 16].map(|cells| count_cases("1", "TLE", cells)),
        [4; 3]
    );
    assert_eq!(count_cases("size == 2", "SKIP", 9), 0);
    assert_eq!(count_cases("size == 3", "SKIP", 4), 0);
    assert_eq!(count_cases("size == 4", "TLE", 16), 4);
}

#[test]
fn near_limit_is_set_only_close_to_time_limit() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::new();
    let body = r#"long clock(); while (clock() < atol(argv[1]) * 1000) {} puts("unsolvable");"#;
    build_solution(&context, "p", body, "0");
    for (milliseconds, verdict, is_near_limit) in [
        (20, "AC", false),
        (330, "AC", true),
        (450, "TLE", true),
        (2000, "TLE", false),
    ] {
        let case = context.run_single_case(&format!(
            "p --board {UNSOLVABLE_BOARD} --time-limit 400ms -- {milliseconds}"
        ));
        assert_verdict(&case, verdict);
        assert_eq!(case["near_limit"] == true, is_near_limit, "{milliseconds}");
        // A run that ends within the retry margin shows the time that it needs, not the limit.
        assert!(
            !is_near_limit || case["cpu_ms"].as_f64() > Some(f64::from(milliseconds - 10)),
            "{case}"
        );
    }
}
