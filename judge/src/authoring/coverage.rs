//! Statistics on the boards of a suite.

use judge_core::score::{Points, compute_group_scores};
use judge_core::suite::Suite;
use judge_core::suite::generator::get_max_distance;
use puzzle::{Distance, Instance, Shape};
use std::collections::HashMap;

/// What the boards of one problem or part cover.
pub struct SuiteCoverage {
    /// The number of boards at each optimal length.
    pub by_distance: Vec<usize>,
    /// The shape of the first group's goal. `by_blank` counts only boards of this shape.
    pub shape: Shape,
    /// For each position of the blank, the numbers of solvable and of unsolvable boards.
    pub by_blank: Vec<[usize; 2]>,
    pub unsolvable_count: usize,
    /// The number of boards at `max_distance` that the suite has, and the number that exist, if known.
    pub hardest: Option<(usize, usize)>,
    pub max_distance: u8,
    /// The boards that appear more than once with the same goal.
    pub duplicates: Vec<Instance>,
}

impl SuiteCoverage {
    pub fn from_suite(suite: &Suite) -> SuiteCoverage {
        let rules = suite.groups[0].config.rules;
        let (shape, max_distance) = (rules.goal.shape(), get_max_distance(&rules, rules.goal));
        let mut by_distance = vec![0; usize::from(max_distance) + 1];
        let mut by_blank = vec![[0; 2]; shape.cell_count()];
        let (mut occurrences, mut duplicates) = (HashMap::new(), Vec::new());
        for instance in suite.instances() {
            if instance.start.shape() == shape {
                by_blank[instance.start.blank_index()][usize::from(!instance.is_solvable())] += 1;
            }
            if let Some(length) = instance.distance.to_exact().map(usize::from) {
                by_distance.resize(by_distance.len().max(length + 1), 0);
                by_distance[length] += 1;
            }
            let count = occurrences
                .entry((instance.goal, instance.start))
                .or_insert(0u32);
            *count += 1;
            duplicates.extend((*count == 2).then_some(instance));
        }
        let hardest = rules.get_distance_table().map(|table| {
            let boards = table.iter_boards_at(max_distance);
            let covered = boards.filter(|&start| occurrences.contains_key(&(rules.goal, start)));
            (covered.count(), table.count_boards_at(max_distance))
        });
        SuiteCoverage {
            by_distance,
            shape,
            by_blank,
            unsolvable_count: suite
                .instances()
                .filter(|instance| !instance.is_solvable())
                .count(),
            hardest,
            max_distance,
            duplicates,
        }
    }
}

/// Returns the score on `suite` of a program that is correct on exactly the boards at `distance`.
pub fn score_constant_answer(suite: &Suite, distance: Distance) -> Points {
    let groups = suite.groups.iter().map(|group| {
        let cases = group
            .instances()
            .map(|instance| (instance.is_solvable(), instance.distance == distance));
        (
            group.config.scoring,
            group.config.max_score,
            cases.collect(),
        )
    });
    compute_group_scores(&Vec::from_iter(groups))
        .into_iter()
        .sum()
}
