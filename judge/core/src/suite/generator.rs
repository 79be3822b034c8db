//! Generates distinct random boards with their optimal lengths. The same seed gives the same boards.

use crate::rules::Rules;
use puzzle::{Board, Distance, DistanceTable, Instance, Move};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::HashSet;

/// The greatest optimal length for boards of more than 9 cells, if the problem sets no `max_distance`.
const DEFAULT_MAX_DISTANCE: u8 = 40;
/// Beyond this optimal length, boards that are cheap to solve are too rare to generate.
const MAX_GENERATED_DISTANCE: u8 = 50;
/// After this many failed attempts, no new board of the requested kind is assumed to exist.
const MAX_ATTEMPTS: u32 = 60;

/// The purpose for which boards are generated. One seed gives different boards for each purpose.
#[derive(Clone, Copy)]
pub enum RandomStream {
    Published,
    Seeded,
    Proof,
    Author,
    ExtraCases,
}

/// A source of random boards that never returns the same one twice.
///
/// If each board of the problem has its own goal, the `goal` parameter of a method gives only the shape,
/// and the goal is random too.
pub struct BoardGenerator {
    rules: Rules,
    has_random_goals: bool,
    random: ChaCha8Rng,
    used: HashSet<Instance>,
    /// Returned only if few other boards exist.
    avoided: HashSet<Instance>,
}

/// Returns the greatest optimal length of the boards that are generated for `goal`.
pub fn get_max_distance(rules: &Rules, goal: Board) -> u8 {
    match (DistanceTable::for_goal(goal), rules.problem.max_distance) {
        (Some(table), limit) => table.max_distance().min(limit.unwrap_or(u8::MAX)),
        (None, limit) => limit
            .unwrap_or(DEFAULT_MAX_DISTANCE)
            .min(MAX_GENERATED_DISTANCE),
    }
}

/// Returns `goal` itself, and up to four boards at each of one and two moves from it.
pub fn list_boards_near_goal(goal: Board) -> Vec<Instance> {
    let two_moves_away = iter_neighbors(goal)
        .flat_map(iter_neighbors)
        .filter(|&board| board != goal);
    let boards = [goal]
        .into_iter()
        .chain(iter_neighbors(goal))
        .chain(two_moves_away.take(4));
    boards
        .map(|board| Instance::new(board, goal).with_searched_distance(100))
        .collect()
}

/// Returns the solvable boards of `table` up to `max_distance`, easiest first.
pub fn iter_solvable_boards(
    table: DistanceTable,
    max_distance: u8,
) -> impl Iterator<Item = Instance> {
    (0..=max_distance).flat_map(move |length| {
        let (goal, distance) = (table.goal(), Distance::Exact(length));
        table.iter_boards_at(length).map(move |start| Instance {
            start,
            goal,
            distance,
        })
    })
}

fn iter_neighbors(board: Board) -> impl Iterator<Item = Board> {
    Move::ALL
        .into_iter()
        .filter_map(move |step| board.apply_move(step))
}

impl BoardGenerator {
    pub fn new(rules: Rules, seed: u64, stream: RandomStream) -> BoardGenerator {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(stream as u64);
        BoardGenerator {
            rules,
            has_random_goals: rules.problem.has_any_goal && !rules.has_custom_goal(),
            random,
            used: HashSet::new(),
            avoided: HashSet::new(),
        }
    }

    /// Makes the generator return `instances` only when it finds no other board.
    pub fn avoid_boards(&mut self, instances: impl IntoIterator<Item = Instance>) {
        self.avoided.extend(instances);
    }

    /// Marks `instance` as used and returns it, or returns `None` if it was already used.
    pub fn reserve_board(&mut self, instance: Instance) -> Option<Instance> {
        self.used.insert(instance).then_some(instance)
    }

    /// Returns a board whose optimal length to `goal` is exactly `distance`.
    pub fn generate_at_distance(&mut self, goal: Board, distance: u8) -> Option<Instance> {
        self.generate_unique(goal, |generator, goal, attempt| {
            let Some(table) = DistanceTable::for_goal(goal) else {
                return generator.generate_by_random_walk(goal, distance, attempt);
            };
            let count = Some(table.count_boards_at(distance)).filter(|&count| count > 0)?;
            let start = table.get_board_at(distance, generator.random.random_range(0..count));
            Some(Instance::new(start, goal))
        })
    }

    /// Returns a uniformly random solvable board. If the problem has a `max_distance` or more than 9
    /// cells, the board is from the upper half of the allowed optimal lengths instead.
    pub fn generate_typical(&mut self, goal: Board) -> Option<Instance> {
        if !goal.shape().has_distance_table() || self.rules.problem.max_distance.is_some() {
            let max_distance = get_max_distance(&self.rules, goal);
            let distance = self.random.random_range(max_distance / 2..=max_distance);
            return self.generate_at_distance(goal, distance);
        }
        self.generate_unique(goal, |generator, goal, _| {
            Some(generator.generate_shuffled(goal, None, true))
        })
    }

    /// Returns an unsolvable board, with the blank in cell `blank_index` if that is given.
    pub fn generate_unsolvable(
        &mut self,
        goal: Board,
        blank_index: Option<usize>,
    ) -> Option<Instance> {
        self.generate_unique(goal, |generator, goal, _| {
            Some(generator.generate_shuffled(goal, blank_index, false))
        })
    }

    /// Calls `generate` with a goal and the attempt number until it returns an unused board.
    fn generate_unique(
        &mut self,
        goal: Board,
        generate: impl Fn(&mut BoardGenerator, Board, u32) -> Option<Instance>,
    ) -> Option<Instance> {
        (0..MAX_ATTEMPTS).find_map(|attempt| {
            let goal = match self.has_random_goals {
                true => self.generate_permutation(goal, None),
                false => goal,
            };
            let instance = generate(self, goal, attempt)?;
            let is_acceptable = attempt >= MAX_ATTEMPTS / 2 || !self.avoided.contains(&instance);
            is_acceptable.then(|| self.reserve_board(instance))?
        })
    }

    /// Returns a random board with the shape of `template`.
    fn generate_permutation(&mut self, template: Board, blank_index: Option<usize>) -> Board {
        let mut cells: Vec<u8> = (1..template.cells().len() as u8).collect();
        cells.shuffle(&mut self.random);
        let blank_index = blank_index.unwrap_or_else(|| self.random.random_range(0..=cells.len()));
        cells.insert(blank_index, 0);
        Board::new(template.shape(), &cells).unwrap_or(template)
    }

    fn generate_shuffled(
        &mut self,
        goal: Board,
        blank_index: Option<usize>,
        is_solvable: bool,
    ) -> Instance {
        let start = self.generate_permutation(goal, blank_index);
        match start.can_reach(goal) == is_solvable {
            true => Instance::new(start, goal),
            false => Instance::new(start.flip_parity(), goal),
        }
    }

    /// Walks away from `goal`, finds a shortest path back, and returns the board on it that has `distance`
    /// moves left. A higher `attempt` favors moves that increase the Manhattan distance, because they
    /// give boards that are far from the goal but cheap to solve.
    fn generate_by_random_walk(
        &mut self,
        goal: Board,
        distance: u8,
        attempt: u32,
    ) -> Option<Instance> {
        let greedy_probability = (f64::from(attempt) / 15.0).min(0.95);
        let (mut previous, mut board) = (goal, goal);
        for _ in 0..u32::from(distance) * 5 / 4 + 2 {
            let mut successors =
                Vec::from_iter(iter_neighbors(board).filter(|&next| next != previous));
            let is_farther = |next: &Board| {
                next.compute_manhattan_distance(goal) > board.compute_manhattan_distance(goal)
            };
            if self.random.random_bool(greedy_probability) && successors.iter().any(is_farther) {
                successors.retain(is_farther);
            }
            (previous, board) = (board, *successors.choose(&mut self.random)?);
        }
        let max_nodes = self.rules.problem.max_nodes;
        let path = Instance::new(board, goal).find_shortest_path(Move::ALL, max_nodes)?;
        let excess_length = path.len().checked_sub(distance.into())?;
        let start = puzzle::replay_path(board, path[..excess_length].iter().copied()).ok()?;
        let instance = Instance::new(start, goal).with_recorded_length(distance)?;
        instance.is_within_node_limit(max_nodes).then_some(instance)
    }
}
