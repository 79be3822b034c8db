//! The boards on which a heuristic is checked. Under `task: heuristic`, one case represents all
//! boards that have its goal.

use super::generator::{BoardGenerator, RandomStream, get_max_distance, iter_solvable_boards};
use super::{Case, Group, GroupConfig};
use crate::rules::Rules;
use crate::score::{Points, Scoring};
use crate::text::translate;
use puzzle::{Board, Distance, DistanceTable, Instance, Move};
use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

/// Above 9 cells, the sample has every board up to this distance from the goal.
const MAX_ENUMERATED_DISTANCE: u8 = 10;
/// At each greater distance, the sample has this many random boards.
const BOARDS_PER_DISTANCE: usize = 4;
/// The number of random goals in the built-in suite under `goal: any`.
const RANDOM_GOAL_COUNT: usize = 2;

/// Returns the only group of the built-in suite, which is worth `max_score` and has one case for
/// each goal.
pub(super) fn generate_heuristic_group(
    rules: Rules,
    max_score: Points,
    seed: Option<u64>,
) -> Group {
    let mut instances = Vec::from_iter(
        rules
            .goals()
            .into_iter()
            .map(|goal| Instance::new(goal, goal)),
    );
    if rules.problem.has_any_goal && !rules.has_custom_goal() {
        let mut generator = BoardGenerator::new(rules, seed.unwrap_or(0), RandomStream::Seeded);
        instances.extend(
            (0..RANDOM_GOAL_COUNT).filter_map(|_| generator.generate_at_distance(rules.goal, 0)),
        );
    }
    let cases = instances.into_iter().map(|instance| Case {
        name: Some(translate!(
            "task-case-name",
            shape = instance.goal.shape().to_string()
        )),
        instance,
    });
    Group {
        config: GroupConfig {
            name: translate!("task-group-name"),
            rules,
            max_score,
            scoring: Scoring::AllOrNothing,
            is_hidden: false,
        },
        cases: cases.collect(),
        document: None,
    }
}

/// Returns every solvable board for `goal` if it has up to 9 cells, and otherwise a fixed sample.
pub fn list_heuristic_boards(rules: Rules, goal: Board) -> Vec<Instance> {
    // A sample takes about a second to generate, and a class needs it once for each student.
    static SAMPLES: Mutex<Vec<(Rules, Board, Vec<Instance>)>> = Mutex::new(Vec::new());
    if let Some(table) = DistanceTable::for_goal(goal) {
        return iter_solvable_boards(table, table.max_distance()).collect();
    }
    let mut samples = SAMPLES.lock().unwrap_or_else(PoisonError::into_inner);
    let cached = samples
        .iter()
        .find(|sample| (sample.0, sample.1) == (rules, goal));
    cached.map(|sample| sample.2.clone()).unwrap_or_else(|| {
        let sample = generate_sample(rules, goal);
        samples.push((rules, goal, sample.clone()));
        sample
    })
}

/// Returns the boards near `goal`, and the boards on one shortest path from each of some random
/// boards. Every distance is exact. A board may occur more than once.
fn generate_sample(rules: Rules, goal: Board) -> Vec<Instance> {
    let max_distance = get_max_distance(&rules, goal);
    let mut sample = enumerate_near_goal(goal, MAX_ENUMERATED_DISTANCE.min(max_distance));
    let mut generator = BoardGenerator::new(rules, 0, RandomStream::Published);
    for distance in MAX_ENUMERATED_DISTANCE + 1..=max_distance {
        for mut instance in
            (0..BOARDS_PER_DISTANCE).filter_map(|_| generator.generate_at_distance(goal, distance))
        {
            let path = instance
                .find_shortest_path(Move::ALL, rules.problem.max_nodes)
                .unwrap_or_default();
            for (remaining_moves, &step) in (1..=path.len() as u8).rev().zip(&path) {
                instance.distance = Distance::Exact(remaining_moves);
                sample.push(instance);
                instance.start = instance.start.apply_move(step).unwrap_or(instance.start);
            }
        }
    }
    sample
}

/// Returns every board within `max_distance` of `goal`, by breadth-first search.
fn enumerate_near_goal(goal: Board, max_distance: u8) -> Vec<Instance> {
    let (mut visited, mut layer, mut instances) = (HashSet::from([goal]), vec![goal], Vec::new());
    for distance in (0..=max_distance).map(Distance::Exact) {
        instances.extend(layer.iter().map(|&start| Instance {
            start,
            goal,
            distance,
        }));
        let successors = layer
            .iter()
            .flat_map(|board| board.iter_successors(Move::ALL));
        layer = successors
            .map(|(_, _, board)| board)
            .filter(|&board| visited.insert(board))
            .collect();
    }
    instances
}

/// Returns `instances` without duplicates and nearest first. With `adds_neighbors`, each board that
/// is one move from one of them follows, so that consistency can be checked on all their moves.
pub fn arrange_heuristic_boards(
    mut instances: Vec<Instance>,
    adds_neighbors: bool,
) -> Vec<Instance> {
    instances.sort_by_key(|instance| instance.distance);
    let mut seen = HashSet::with_capacity(instances.len());
    instances.retain(|instance| seen.insert((instance.start, instance.goal)));
    if adds_neighbors {
        let mut neighbors = Vec::new();
        for &Instance { start, goal, .. } in &instances {
            let boards = start.iter_successors(Move::ALL).map(|(_, _, board)| board);
            neighbors.extend(
                boards
                    .filter(|&board| seen.insert((board, goal)))
                    .map(|board| Instance::new(board, goal)),
            );
        }
        instances.append(&mut neighbors);
    }
    instances
}
