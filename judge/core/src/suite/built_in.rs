//! Generates the built-in suite of any problem.
//!
//! Every solvable board is worth the same, and no optimal length has more than four boards, so a constant
//! answer earns under 5 of the 100 points. About a hundred boards distinguish a rare fault from a common
//! one.

use super::generator::{BoardGenerator, RandomStream, get_max_distance, list_boards_near_goal};
use super::heuristic::generate_heuristic_group;
use super::{Case, Group, GroupConfig, Suite, SuiteLabel};
use crate::error::Result;
use crate::problem::Problem;
use crate::rules::{RuleOverrides, Rules};
use crate::score::{Points, Scoring};
use crate::text::translate;
use puzzle::{Board, Instance};

const TOTAL_POINTS: usize = 100;
const UNSOLVABLE_POINTS: usize = 20;
/// The first group has the boards nearer to the goal than this.
const MIN_BAND_DISTANCE: u8 = 3;
/// For each further group, the message id of its name and its greatest optimal length, as a percentage
/// of the problem's greatest.
const DISTANCE_BANDS: [(&str, usize); 5] = [
    ("report-group-easy", 33),
    ("report-group-medium", 55),
    ("report-group-typical", 71),
    ("report-group-hard", 88),
    ("report-group-hardest", 100),
];

/// The cases of a built-in suite, before they are given points.
struct GeneratedCases {
    /// The name and cases of each group of solvable boards.
    solvable_groups: Vec<(String, Vec<Case>)>,
    /// The unsolvable boards, and one solvable board.
    unsolvable_group: Vec<Case>,
}

/// Generates the cases of one built-in suite.
struct SuiteGenerator {
    rules: Rules,
    boards: BoardGenerator,
    /// The optimal length of the solvable board among the unsolvable ones. Under all-or-nothing scoring,
    /// that board fails a program that calls every board unsolvable.
    decoy_distance: Option<u8>,
}

impl Suite {
    /// Generates the published suite of `problem`, or with `seed` a suite of other boards, apart from a
    /// few edge cases. The label does not reveal the seed.
    pub fn generate_built_in(
        problem: Problem,
        overrides: &RuleOverrides,
        seed: Option<u64>,
    ) -> Result<Suite> {
        let name = if seed.is_some() {
            SuiteLabel::SEEDED_NAME
        } else {
            SuiteLabel::BUILT_IN_NAME
        };
        let scoring = overrides.scoring.unwrap_or(Scoring::Proportional);
        Suite::from_parts(problem, |problem| {
            let rules = Rules::from_problem(problem).with_overrides(overrides)?;
            let groups = match problem.output.task.is_heuristic() {
                true => vec![generate_heuristic_group(
                    rules,
                    Points::from(TOTAL_POINTS as f64),
                    seed,
                )],
                false => generate_cases(rules, seed).into_groups(rules, scoring),
            };
            Ok(Suite::new(name, problem, groups))
        })
    }
}

fn generate_cases(rules: Rules, seed: Option<u64>) -> GeneratedCases {
    let published = SuiteGenerator::new(rules, 0, RandomStream::Published).generate_cases();
    let Some(seed) = seed else {
        return published;
    };
    let mut generator = SuiteGenerator::new(rules, seed, RandomStream::Seeded);
    let solvable = published
        .solvable_groups
        .iter()
        .flat_map(|(_, cases)| cases);
    generator.boards.avoid_boards(
        solvable
            .chain(&published.unsolvable_group)
            .map(|case| case.instance),
    );
    generator.generate_cases()
}

impl GeneratedCases {
    /// Gives each group whole points, in proportion to its size for the solvable ones.
    fn into_groups(self, rules: Rules, scoring: Scoring) -> Vec<Group> {
        let has_unsolvable = !self.unsolvable_group.is_empty();
        let solvable_points = TOTAL_POINTS - usize::from(has_unsolvable) * UNSOLVABLE_POINTS;
        let solvable_count: usize = self
            .solvable_groups
            .iter()
            .map(|(_, cases)| cases.len())
            .sum();
        let (mut groups, mut running_count, mut running_points) = (Vec::new(), 0, 0);
        for (name, cases) in self.solvable_groups {
            running_count += cases.len();
            let points = (solvable_points * running_count + solvable_count / 2) / solvable_count
                - running_points;
            running_points += points;
            groups.push((name, cases, points));
        }
        if has_unsolvable {
            groups.push((
                translate!("report-group-unsolvable"),
                self.unsolvable_group,
                UNSOLVABLE_POINTS,
            ));
        }
        let groups = groups.into_iter().map(|(name, cases, points)| Group {
            config: GroupConfig {
                name,
                rules,
                max_score: Points::from(points as f64),
                scoring,
                is_hidden: false,
            },
            cases,
            document: None,
        });
        groups.collect()
    }
}

impl SuiteGenerator {
    fn new(rules: Rules, seed: u64, stream: RandomStream) -> SuiteGenerator {
        let has_unsolvable = rules
            .goals()
            .iter()
            .any(|&goal| rules.generates_unsolvable(goal));
        SuiteGenerator {
            rules,
            boards: BoardGenerator::new(rules, seed, stream),
            decoy_distance: has_unsolvable.then_some(get_max_distance(&rules, rules.goal) / 4),
        }
    }

    fn generate_cases(mut self) -> GeneratedCases {
        let mut solvable_groups = vec![(
            translate!("report-group-first"),
            self.list_cases_near_goal(),
        )];
        solvable_groups.extend(self.generate_distance_bands());
        for &goal in &self.rules.goals()[1..] {
            let name = translate!("report-group-shape", shape = goal.shape().to_string());
            let distances = 0..=get_max_distance(&self.rules, goal);
            let boards =
                distances.filter_map(|distance| self.boards.generate_at_distance(goal, distance));
            solvable_groups.push((name, boards.map(Case::from).collect()));
        }
        solvable_groups.retain(|(_, cases)| !cases.is_empty());
        GeneratedCases {
            solvable_groups,
            unsolvable_group: self.generate_unsolvable_group(),
        }
    }

    fn list_cases_near_goal(&mut self) -> Vec<Case> {
        let rules = self.rules;
        list_boards_near_goal(rules.goal)
            .into_iter()
            .filter(|&instance| rules.validate_instance(instance).is_ok())
            .filter_map(|instance| self.boards.reserve_board(instance))
            .map(|instance| Case {
                name: (instance.start == rules.goal).then(|| translate!("report-case-solved")),
                instance,
            })
            .collect()
    }

    /// Returns a group for each of `DISTANCE_BANDS`. The problem's sample is in the band of its length.
    fn generate_distance_bands(&mut self) -> Vec<(String, Vec<Case>)> {
        let (goal, max_distance) = (
            self.rules.goal,
            get_max_distance(&self.rules, self.rules.goal),
        );
        let sample = self.reserve_sample();
        let (mut groups, mut band_start) = (Vec::new(), MIN_BAND_DISTANCE);
        for (band_index, (name_id, percentage)) in DISTANCE_BANDS.into_iter().enumerate() {
            let band_end = (usize::from(max_distance) * percentage / 100) as u8;
            let mut cases = Vec::new();
            for distance in band_start..=band_end {
                let sample = sample.filter(|sample| sample.distance.to_exact() == Some(distance));
                cases.extend(sample.map(|sample| create_named_case("report-case-sample", sample)));
                let reserved_count = usize::from(sample.is_some())
                    + usize::from(self.decoy_distance == Some(distance));
                for _ in reserved_count..get_boards_per_distance(band_index, goal, max_distance) {
                    cases.extend(
                        self.boards
                            .generate_at_distance(goal, distance)
                            .map(Case::from),
                    );
                }
            }
            band_start = band_start.max(band_end + 1);
            groups.push((translate!(name_id), cases));
        }
        groups
    }

    fn reserve_sample(&mut self) -> Option<Instance> {
        let (rules, problem) = (self.rules, self.rules.problem);
        let sample = problem
            .sample
            .filter(|sample| !rules.has_custom_goal() || sample.goal == rules.goal)?;
        self.boards
            .reserve_board(sample.with_searched_distance(problem.max_nodes))
    }

    fn generate_unsolvable_group(&mut self) -> Vec<Case> {
        let (rules, mut cases) = (self.rules, Vec::new());
        for goal in rules
            .goals()
            .into_iter()
            .filter(|&goal| rules.generates_unsolvable(goal))
        {
            let swapped = self
                .boards
                .reserve_board(Instance::new(goal.flip_parity(), goal));
            cases.extend(swapped.map(|swapped| create_named_case("report-case-swapped", swapped)));
            // The blank's row decides solvability at even widths, and its position is often mishandled.
            for blank_index in 0..goal.cells().len() {
                cases.extend(
                    self.boards
                        .generate_unsolvable(goal, Some(blank_index))
                        .map(Case::from),
                );
            }
        }
        if let Some(distance) = self.decoy_distance {
            cases.extend(
                self.boards
                    .generate_at_distance(rules.goal, distance)
                    .map(Case::from),
            );
        }
        cases
    }
}

/// Returns the number of boards at each optimal length of a band. The middle bands get more, unless
/// their boards are large and therefore slow.
fn get_boards_per_distance(band_index: usize, goal: Board, max_distance: u8) -> usize {
    match (band_index, max_distance) {
        (1..=3, 25..) if goal.shape().has_distance_table() => 4,
        (1..=3, ..25) => 3,
        _ => 2,
    }
}

fn create_named_case(name_id: &str, instance: Instance) -> Case {
    Case {
        name: Some(translate!(name_id)),
        instance,
    }
}
