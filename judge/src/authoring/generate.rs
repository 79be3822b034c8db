//! Generates distinct boards that meet the criteria of `cases generate`.

use judge_core::error::{JudgeError, Result};
use judge_core::problem::Problem;
use judge_core::rules::Rules;
use judge_core::suite::generator::{
    BoardGenerator, RandomStream, get_max_distance, iter_solvable_boards,
};
use judge_core::text::{format_count, format_number};
use puzzle::{Board, DistanceTable, Instance};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// After this many consecutive boards that miss the criteria, none is assumed to be left.
const MAX_CONSECUTIVE_MISSES: usize = 300;
/// Failing to generate any board costs many attempts, so it counts as this many misses.
const MISSES_PER_FAILURE: usize = 20;
/// One generated board in this many is unsolvable, if the criteria allow both kinds.
const UNSOLVABLE_INTERVAL: usize = 5;
/// A prime step through the requested optimal lengths, so that a few boards already span their range.
const DISTANCE_STRIDE: usize = 257;

#[derive(Debug, thiserror::Error)]
#[error(
    "requested {}, but {} of {problem} that meet the criteria{}",
    format_count(*requested_count, "board"),
    format_args!("{} only {}", if *is_exhaustive { "there are" } else { "found" }, format_number(*found_count)),
    if *is_exhaustive { "" } else { " within its `max_distance` and `max_nodes`" }
)]
struct TooFewBoards {
    requested_count: usize,
    found_count: usize,
    problem: Problem,
    is_exhaustive: bool,
}

/// Which boards to generate.
pub struct BoardCriteria {
    pub count: usize,
    /// `None` accepts both solvable and unsolvable boards.
    pub solvable: Option<bool>,
    /// The accepted optimal lengths. Only solvable boards have one.
    pub distance: Option<RangeInclusive<u8>>,
    /// The accepted cells of the blank, from 0. Empty accepts any.
    pub blank_indices: Vec<usize>,
    /// Cover the optimal lengths and blank positions evenly, instead of sampling uniformly.
    pub spread: bool,
    pub seed: u64,
}

impl BoardCriteria {
    fn matches(&self, instance: &Instance) -> bool {
        let length = instance.distance.to_exact();
        self.solvable
            .is_none_or(|solvable| solvable == instance.is_solvable())
            && self
                .distance
                .as_ref()
                .is_none_or(|range| length.is_some_and(|length| range.contains(&length)))
            && (self.blank_indices.is_empty()
                || self.blank_indices.contains(&instance.start.blank_index()))
    }

    /// Returns the optimal lengths to cycle through for `goal`, or `None` to generate typical boards.
    fn list_distances(&self, rules: &Rules, goal: Board) -> Option<Vec<u8>> {
        let max_distance = get_max_distance(rules, goal);
        let (start, end) = self
            .distance
            .clone()
            .or(self.spread.then_some(0..=max_distance))?
            .into_inner();
        // The default limit is exceeded only if the criteria accept nothing below it.
        let limit = rules
            .problem
            .max_distance
            .unwrap_or(max_distance.max(start));
        Some((start..=end.min(limit)).collect())
    }
}

/// Returns boards that meet `criteria`, easiest first and unsolvable ones last.
pub fn generate_boards(rules: &Rules, criteria: &BoardCriteria) -> Result<Vec<Instance>> {
    let table = rules.get_distance_table();
    let mut instances = match table {
        Some(table) => sample_from_table(rules, table, criteria),
        None => sample_from_generator(rules, criteria),
    };
    if instances.len() < criteria.count {
        return Err(JudgeError::user(TooFewBoards {
            requested_count: criteria.count,
            found_count: instances.len(),
            problem: rules.problem,
            is_exhaustive: table.is_some(),
        }));
    }
    instances.sort_by_key(|instance| instance.distance);
    Ok(instances)
}

fn sample_from_table(
    rules: &Rules,
    table: DistanceTable,
    criteria: &BoardCriteria,
) -> Vec<Instance> {
    let has_unsolvable = rules.problem.has_unsolvable_boards();
    let matching = iter_solvable_boards(table, get_max_distance(rules, rules.goal))
        .flat_map(|instance| {
            [
                Some(instance),
                has_unsolvable.then(|| instance.flip_parity()),
            ]
        })
        .flatten()
        .filter(|instance| criteria.matches(instance));
    let mut random = ChaCha8Rng::seed_from_u64(criteria.seed);
    match criteria.spread {
        true => sample_stratified(matching, criteria.count, &mut random),
        false => Vec::from_iter(matching)
            .choose_multiple(&mut random, criteria.count)
            .copied()
            .collect(),
    }
}

/// Samples up to `count` of `instances`, equally many for each optimal length and blank position as far
/// as each combination has boards.
fn sample_stratified(
    instances: impl Iterator<Item = Instance>,
    count: usize,
    random: &mut ChaCha8Rng,
) -> Vec<Instance> {
    let mut strata: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for instance in instances {
        strata
            .entry((instance.distance, instance.start.blank_index()))
            .or_default()
            .push(instance);
    }
    let strata = Vec::from_iter(strata.into_values());
    let mut sample_sizes = vec![0; strata.len()];
    let mut remaining_count = count.min(strata.iter().map(Vec::len).sum());
    while remaining_count > 0 {
        let open_indices = Vec::from_iter(
            (0..strata.len()).filter(|&index| sample_sizes[index] < strata[index].len()),
        );
        for &index in open_indices.choose_multiple(random, remaining_count) {
            sample_sizes[index] += 1;
            remaining_count -= 1;
        }
    }
    let samples = strata.iter().zip(sample_sizes);
    samples
        .flat_map(|(stratum, size)| stratum.choose_multiple(random, size).copied())
        .collect()
}

/// Generates boards of each size in turn, for a problem with too many to enumerate.
fn sample_from_generator(rules: &Rules, criteria: &BoardCriteria) -> Vec<Instance> {
    let (goals, mut generator) = (
        rules.goals(),
        BoardGenerator::new(*rules, criteria.seed, RandomStream::Author),
    );
    let (mut instances, mut miss_count) = (Vec::new(), 0);
    for (index, &goal) in goals.iter().cycle().enumerate() {
        if instances.len() == criteria.count || miss_count > MAX_CONSECUTIVE_MISSES {
            break;
        }
        let round = index / goals.len();
        let allows_unsolvable = rules.generates_unsolvable(goal) && criteria.distance.is_none();
        let is_unsolvable_round =
            allows_unsolvable && (round + 1).is_multiple_of(UNSOLVABLE_INTERVAL);
        let instance = match (
            criteria.solvable.unwrap_or(!is_unsolvable_round),
            criteria.list_distances(rules, goal),
        ) {
            (false, _) if allows_unsolvable => generator.generate_unsolvable(goal, None),
            (true, None) => generator.generate_typical(goal),
            (true, Some(distances)) if !distances.is_empty() => generator
                .generate_at_distance(goal, distances[round * DISTANCE_STRIDE % distances.len()]),
            _ => None,
        };
        match instance {
            Some(instance) if criteria.matches(&instance) => {
                instances.push(instance);
                miss_count = 0;
            }
            Some(_) => miss_count += 1,
            None => miss_count += MISSES_PER_FAILURE,
        }
    }
    instances
}
