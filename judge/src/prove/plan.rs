//! The boards that a proof runs, in an order that finds a fault early.

use judge_core::rules::Rules;
use judge_core::suite::generator::{
    BoardGenerator, RandomStream, get_max_distance, iter_solvable_boards, list_boards_near_goal,
};
use judge_core::suite::heuristic::arrange_heuristic_boards;
use judge_core::text::{format_count, format_number};
use judge_runner::scheduler::InputMode;
use puzzle::{Board, DistanceTable, Instance};
use rand::{SeedableRng, seq::SliceRandom};

/// One board in this many is unsolvable while solvable ones remain. Unsolvable boards are the slowest
/// for many programs, and reveal the fewest faults.
const UNSOLVABLE_INTERVAL: usize = 10;
/// The sample size for a problem with too many boards to enumerate.
const DEFAULT_SAMPLE_SIZE: usize = 1000;
/// After this many consecutive attempts without a new solvable board, none is assumed to be left.
const MAX_CONSECUTIVE_MISSES: usize = 200;

/// The flags of `prove` that restrict and order its boards.
#[derive(Clone, Copy, Default, serde::Serialize)]
pub struct ProofScope {
    pub max_distance: Option<u8>,
    pub sample: Option<usize>,
    pub seed: u64,
}

/// The boards of one proof and how they are run.
pub struct ProofPlan {
    pub rules: Rules,
    pub scope: ProofScope,
    pub input_mode: InputMode,
    /// The edge cases, and then the other boards in random order.
    pub instances: Vec<Instance>,
    /// The number of boards that the problem has, or `None` if they are too many to enumerate.
    pub total_board_count: Option<usize>,
}

impl ProofPlan {
    pub fn new(rules: Rules, scope: ProofScope, input_mode: InputMode) -> ProofPlan {
        let edge_cases = list_edge_cases(&rules, scope);
        let table = rules.get_distance_table();
        let mut instances = match table {
            Some(table) => enumerate_boards(&rules, table, scope, &edge_cases),
            None => sample_boards(&rules, scope, edge_cases),
        };
        instances.truncate(scope.sample.unwrap_or(usize::MAX));
        let task = rules.problem.output.task;
        if task.is_heuristic() {
            instances = arrange_heuristic_boards(instances, task.requires_consistency());
        }
        instances.shrink_to_fit();
        ProofPlan {
            rules,
            scope,
            input_mode,
            instances,
            total_board_count: table.map(|table| count_boards(&rules, table)),
        }
    }

    /// Describes the boards whose element of `checked` is true, as in `30 of 362,880 boards (...)`.
    pub fn describe_coverage(&self, checked: &[bool]) -> String {
        let instances = self.instances.iter().zip(checked);
        let instances =
            instances.filter_map(|(instance, &is_checked)| is_checked.then_some(instance));
        let distances = instances
            .clone()
            .filter_map(|instance| instance.distance.to_exact());
        let (board_count, solvable_count) = (instances.count(), distances.clone().count());

        let mut kinds = format!("{} solvable", format_number(solvable_count));
        if let Some((min, max)) = distances.clone().min().zip(distances.max()) {
            kinds += &format!(" at distance {min} to {max}");
        }
        if self.rules.problem.has_unsolvable_boards() {
            kinds += &format!(
                ", {} unsolvable",
                format_number(board_count - solvable_count)
            );
        }
        let sampling = match self.scope.sample.is_some() || self.total_board_count.is_none() {
            true => format!(", sampled with seed {}", self.scope.seed),
            false => String::new(),
        };
        let boards = format_count(self.total_board_count.unwrap_or(board_count), "board");
        match self.total_board_count {
            Some(total) if total == board_count => format!("all {boards} ({kinds})"),
            Some(_) => format!(
                "{} of {boards}{sampling} ({kinds})",
                format_number(board_count)
            ),
            None => format!("{boards}{sampling} ({kinds})"),
        }
    }
}

impl ProofScope {
    /// Returns the greatest optimal length that both the problem and this scope allow for `goal`.
    fn get_max_distance(self, rules: &Rules, goal: Board) -> u8 {
        get_max_distance(rules, goal).min(self.max_distance.unwrap_or(u8::MAX))
    }
}

fn count_boards(rules: &Rules, table: DistanceTable) -> usize {
    let distances = 0..=get_max_distance(rules, rules.goal);
    let solvable_count: usize = distances
        .map(|distance| table.count_boards_at(distance))
        .sum();
    solvable_count * (1 + usize::from(rules.problem.has_unsolvable_boards()))
}

/// Returns the boards on which faults are most common: the goal, the goal with two tiles swapped, the
/// boards near the goal, the problem's sample and two of the hardest boards.
fn list_edge_cases(rules: &Rules, scope: ProofScope) -> Vec<Instance> {
    let (goal, max_distance) = (rules.goal, scope.get_max_distance(rules, rules.goal));
    let mut candidates = list_boards_near_goal(goal);
    candidates.extend(rules.problem.sample.filter(|sample| sample.goal == goal));
    if let Some(table) = rules.get_distance_table() {
        let hardest = table.iter_boards_at(max_distance).take(2);
        candidates.extend(hardest.map(|start| Instance::new(start, goal)));
    }
    let mut edge_cases = Vec::new();
    for candidate in candidates {
        let instance = candidate.with_searched_distance(rules.problem.max_nodes);
        let distance = instance.distance.to_exact();
        if distance.is_some_and(|distance| distance <= max_distance)
            && !edge_cases.contains(&instance)
        {
            edge_cases.push(instance);
        }
    }
    if rules.generates_unsolvable(goal) {
        edge_cases.insert(1, edge_cases[0].flip_parity());
    }
    edge_cases
}

/// Returns `edge_cases` followed by every other board within `scope`, shuffled.
fn enumerate_boards(
    rules: &Rules,
    table: DistanceTable,
    scope: ProofScope,
    edge_cases: &[Instance],
) -> Vec<Instance> {
    let solvable_boards = || iter_solvable_boards(table, scope.get_max_distance(rules, rules.goal));
    let is_new = |instance: &Instance| !edge_cases.contains(instance);
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(scope.seed);
    let mut instances = edge_cases.to_vec();
    instances.extend(solvable_boards().filter(is_new));
    instances[edge_cases.len()..].shuffle(&mut random);
    if rules.problem.has_unsolvable_boards() {
        let solvable_end = instances.len();
        instances.extend(solvable_boards().map(Instance::flip_parity).filter(is_new));
        instances[solvable_end..].shuffle(&mut random);
        let early_indices = (edge_cases.len()..solvable_end).step_by(UNSOLVABLE_INTERVAL);
        for (early_index, unsolvable_index) in early_indices.zip(solvable_end..instances.len()) {
            instances.swap(early_index, unsolvable_index);
        }
    }
    instances
}

/// Returns `edge_cases` followed by random boards of each size in turn.
fn sample_boards(rules: &Rules, scope: ProofScope, edge_cases: Vec<Instance>) -> Vec<Instance> {
    let mut generator = BoardGenerator::new(*rules, scope.seed, RandomStream::Proof);
    let mut instances = edge_cases;
    instances.retain(|&instance| generator.reserve_board(instance).is_some());
    let (goals, sample_size) = (rules.goals(), scope.sample.unwrap_or(DEFAULT_SAMPLE_SIZE));
    let mut miss_count = 0;
    for (index, &goal) in goals.iter().cycle().enumerate() {
        if instances.len() >= sample_size || miss_count > MAX_CONSECUTIVE_MISSES {
            break;
        }
        let round = index / goals.len();
        let instance =
            if rules.generates_unsolvable(goal) && round.is_multiple_of(UNSOLVABLE_INTERVAL) {
                generator.generate_unsolvable(goal, None)
            } else if scope.max_distance.is_some() {
                let distance_count = usize::from(scope.get_max_distance(rules, goal)) + 1;
                generator.generate_at_distance(goal, (round % distance_count) as u8)
            } else {
                generator.generate_typical(goal)
            };
        let is_solvable = instance.is_some_and(|instance| instance.is_solvable());
        miss_count = if is_solvable { 0 } else { miss_count + 1 };
        instances.extend(instance);
    }
    instances
}
