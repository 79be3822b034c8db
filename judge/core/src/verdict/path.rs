//! Quantities along a path: costs and heuristic values.

use puzzle::{Board, DistanceTable, Instance, Move};
use serde::Deserialize;

/// What one move costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum MoveCost {
    /// Every move costs 1.
    #[default]
    Unit,
    /// A move costs the number on the tile that it slides.
    Tile,
}

impl MoveCost {
    /// Returns the cost of playing `step` on `board`.
    fn compute(self, board: Board, step: Move) -> usize {
        match self {
            MoveCost::Unit => 1,
            MoveCost::Tile => board.get_moved_tile(step).map_or(0, usize::from),
        }
    }

    /// Returns the cost of playing `path` from `start`.
    pub fn compute_total(self, start: Board, path: &[Move]) -> usize {
        if self == MoveCost::Unit {
            return path.len();
        }
        let (mut board, mut total) = (start, 0);
        for &step in path {
            total += self.compute(board, step);
            board = board.apply_move(step).unwrap_or(board);
        }
        total
    }

    /// Returns the least cost of solving `instance`, if it is solvable and the cost is known.
    pub fn find_optimal(self, instance: &Instance) -> Option<usize> {
        match self {
            MoveCost::Unit => instance.distance.to_exact().map(usize::from),
            MoveCost::Tile => instance.find_min_tile_cost().map(|cost| cost as usize),
        }
    }
}

/// One board of a path.
#[derive(Clone, Copy)]
pub struct PathStep {
    pub board: Board,
    /// The number of moves from the start.
    pub count: usize,
    /// The cost of those moves.
    pub cost: usize,
    pub manhattan_distance: usize,
}

impl PathStep {
    /// Returns the priority that A* with the Manhattan distance gives this board.
    pub fn f_value(self) -> usize {
        self.cost + self.manhattan_distance
    }
}

/// Returns the start of `instance` and the board after each move of `path`. An illegal move leaves
/// the board unchanged.
pub fn trace_path(
    instance: &Instance,
    path: &[Move],
    move_cost: MoveCost,
) -> impl Iterator<Item = PathStep> {
    let goal = instance.goal;
    let create_step = move |board: Board, count, cost| PathStep {
        board,
        count,
        cost,
        manhattan_distance: board.compute_manhattan_distance(goal).into(),
    };
    std::iter::successors(Some(create_step(instance.start, 0, 0)), move |previous| {
        let step = *path.get(previous.count)?;
        let board = previous.board.apply_move(step).unwrap_or(previous.board);
        Some(create_step(
            board,
            previous.count + 1,
            previous.cost + move_cost.compute(previous.board, step),
        ))
    })
}

/// Returns every shortest path of `instance`. The result is empty if it is unsolvable or has more
/// than 9 cells.
pub fn find_all_shortest_paths(instance: &Instance) -> Vec<Vec<Move>> {
    let (Some(table), Some(length)) = (
        DistanceTable::for_goal(instance.goal),
        instance.distance.to_exact(),
    ) else {
        return Vec::new();
    };
    let mut frontier = vec![(instance.start, Vec::new())];
    for distance in (0..length).rev() {
        let successors = frontier.iter().flat_map(|(board, path)| {
            Move::ALL.into_iter().filter_map(move |step| {
                Some((board.apply_move(step)?, [path, &[step][..]].concat()))
            })
        });
        frontier = successors
            .filter(|&(board, _)| table.get_distance(board) == Some(distance))
            .collect();
    }
    frontier.into_iter().map(|(_, path)| path).collect()
}
