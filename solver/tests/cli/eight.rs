//! Answers for 3x3 boards are legal, reach the goal and are shortest.

use std::collections::HashMap;

use itertools::Itertools;
use pathfinding::prelude::dijkstra_reach;

use crate::puzzle::{self, Tiles};
use crate::{run_expect_lines, solve_and_replay};

const GOAL: Tiles<9> = [1, 2, 3, 4, 5, 6, 7, 8, 0];

/// Boards at each distance from a goal with the blank in a corner: OEIS A089473.
const PUBLISHED_HISTOGRAM: [usize; 32] = [
    1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529, 10878,
    16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
];

fn compute_distances(goal: Tiles<9>) -> HashMap<Tiles<9>, usize> {
    let reached = dijkstra_reach(&goal, puzzle::iter_successors);
    reached.map(|item| (item.node, item.total_cost)).collect()
}

fn sample_boards(step: usize) -> Vec<Tiles<9>> {
    puzzle::list_3x3_boards()
        .into_iter()
        .step_by(step)
        .collect()
}

#[test]
fn lengths_of_all_boards_match_published_histogram() {
    let boards = puzzle::list_3x3_boards();
    for (problem, goal) in [("acwing", GOAL), ("educoder", [0, 1, 2, 3, 4, 5, 6, 7, 8])] {
        let lengths = solve_and_replay(&["--problem", problem], &boards, goal);
        let mut histogram = [0; 32];
        for length in lengths.into_iter().flatten() {
            histogram[length] += 1;
        }
        assert_eq!(histogram, PUBLISHED_HISTOGRAM, "{problem}");
    }
}

#[test]
fn heuristics_agree_on_lengths() {
    let mut boards = sample_boards(181);
    boards.extend([[8, 6, 7, 2, 5, 4, 3, 0, 1], [6, 4, 7, 8, 5, 0, 3, 2, 1]]);
    let [pdb, manhattan] =
        ["pdb", "manhattan"].map(|name| solve_and_replay(&["--heuristic", name], &boards, GOAL));
    assert_eq!(pdb, manhattan);
    assert!(pdb.ends_with(&[Some(31), Some(31)]));
}

#[test]
fn paths_are_shortest_for_custom_goals() {
    let (many, few) = (sample_boards(101), sample_boards(5003));
    let (even, odd) = ([5, 2, 8, 1, 7, 3, 6, 4], [2, 5, 8, 1, 7, 3, 6, 4]);
    for (tiles, blank) in [even, odd].into_iter().cartesian_product(0..9) {
        let goal = [&tiles[..blank], &[0], &tiles[blank..]].concat();
        let goal: Tiles<9> = goal.try_into().unwrap();
        let goal_text = &goal.iter().join("");
        let distances = compute_distances(goal);
        for (heuristic, sample) in [("pdb", &many), ("manhattan", &few)] {
            let boards = [sample, &[goal][..]].concat();
            let args = ["--goal", goal_text, "--heuristic", heuristic];
            let shortest = boards.iter().map(|board| distances.get(board).copied());
            let lengths = solve_and_replay(&args, &boards, goal);
            assert!(shortest.eq(lengths), "{args:?}");
        }
    }
}

#[test]
fn statement_samples_are_solved() {
    let acwing = run_expect_lines(&[], "2  3  4  1  5  x  7  6  8\n");
    assert_eq!(acwing.iter().map(String::len).collect_vec(), [19]);
    let educoder = run_expect_lines(&["--problem", "educoder"], "724506831\n");
    assert_eq!(educoder.iter().map(String::len).collect_vec(), [26]);
}

#[test]
fn solved_and_unsolvable_boards_each_get_a_line() {
    let answers = run_expect_lines(&[], "12345678x\n21345678x\n1234567x8\n");
    assert_eq!(answers, ["", "unsolvable", "r"]);
}
