//! Checks the expansion bounds against a real search under every convention of counting.

use puzzle::ReferenceHeuristic::{Manhattan, Misplaced};
use puzzle::*;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Convention {
    ClosedSet,
    CountsGoal,
    CountsStaleEntries,
    NoClosedSet,
    GoalTestOnGeneration,
}

/// Returns the count that a best-first search reports. Ties go to the deepest node if
/// `prefers_deep`, and otherwise to the shallowest.
fn count_expansions(
    instance: Instance,
    heuristic: Option<ReferenceHeuristic>,
    convention: Convention,
    prefers_deep: bool,
) -> u64 {
    let Instance { start, goal, .. } = instance;
    let mut open = BinaryHeap::from([Reverse((0, 0, 0, start, start))]);
    let (mut closed, mut count) = (HashSet::new(), 0);
    while let Some(Reverse((_, _, depth, board, parent))) = open.pop() {
        if board == goal {
            return count + u64::from(convention == Convention::CountsGoal);
        }
        if convention != Convention::NoClosedSet && !closed.insert(board) {
            count += u64::from(convention == Convention::CountsStaleEntries);
            continue;
        }
        count += 1;
        for (_, _, successor) in board.iter_successors(Move::ALL) {
            if convention == Convention::GoalTestOnGeneration && successor == goal {
                return count;
            }
            if convention != Convention::NoClosedSet || successor != parent {
                let estimate = heuristic.map_or(0, |heuristic| heuristic.evaluate(successor, goal));
                let tie_breaker = if prefers_deep { -depth } else { depth };
                let priority = depth + 1 + i32::from(estimate);
                open.push(Reverse((
                    priority,
                    tie_breaker,
                    depth + 1,
                    successor,
                    board,
                )));
            }
        }
    }
    panic!("{start} is unsolvable")
}

/// Returns about four instances at `distance` from `goal`.
fn sample_instances(goal: &str, distance: u8) -> impl Iterator<Item = Instance> {
    let table = DistanceTable::for_goal(goal.parse().unwrap()).unwrap();
    let boards = table
        .iter_boards_at(distance)
        .step_by(table.count_boards_at(distance) / 4 + 1);
    boards.map(move |start| Instance::new(start, table.goal()))
}

#[test]
fn every_convention_is_within_bounds() {
    use Convention::*;
    let instances = ["123456780", "1238x4765", "123/45x"]
        .into_iter()
        .flat_map(|goal| [0, 1, 2, 3, 6, 11, 16].map(|distance| sample_instances(goal, distance)));
    for instance in instances.flatten() {
        for heuristic in [None, Some(Misplaced), Some(Manhattan)] {
            let bounds = instance.compute_expansion_bounds(heuristic).unwrap();
            for convention in [
                ClosedSet,
                CountsGoal,
                CountsStaleEntries,
                NoClosedSet,
                GoalTestOnGeneration,
            ] {
                for prefers_deep in [false, true] {
                    let count = count_expansions(instance, heuristic, convention, prefers_deep);
                    assert!(
                        bounds.contains(&count),
                        "{count} outside {bounds:?}: {} {heuristic:?} {convention:?}",
                        instance.start
                    );
                }
            }
        }
    }
}

#[test]
fn manhattan_bounds_exclude_weaker_searches_on_distant_boards() {
    for instance in [20, 24, 31]
        .into_iter()
        .flat_map(|distance| sample_instances("123456780", distance))
    {
        let [breadth_first, misplaced, manhattan] = [None, Some(Misplaced), Some(Manhattan)]
            .map(|heuristic| instance.compute_expansion_bounds(heuristic).unwrap());
        assert!(
            manhattan.end() < misplaced.start(),
            "{manhattan:?} {misplaced:?}"
        );
        assert!(misplaced.start() < breadth_first.start());
    }
}

#[test]
fn unsolvable_and_large_boards_have_no_bounds() {
    let [small, large]: [Board; 2] = ["123456780", "12345/6789x"].map(|text| text.parse().unwrap());
    for instance in [
        Instance::new(small.flip_parity(), small),
        Instance::new(large, large),
    ] {
        assert_eq!(instance.compute_expansion_bounds(None), None);
    }
}
