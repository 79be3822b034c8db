//! A start board, its goal, and the distance between them.

use crate::board::{Board, Move};
use crate::distance_table::DistanceTable;
use crate::ida_star::ManhattanIdaStar;
use serde::{Deserialize, Serialize};

/// The length of a shortest solution, or what is known about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Distance {
    Exact(u8),
    /// A lower bound, for a solvable board whose optimal length has not been computed.
    AtLeast(u8),
    Unsolvable,
}

impl Distance {
    pub fn to_exact(self) -> Option<u8> {
        match self {
            Distance::Exact(moves) => Some(moves),
            _ => None,
        }
    }
}

/// A puzzle to solve. `start` and `goal` have the same shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Instance {
    pub start: Board,
    pub goal: Board,
    pub distance: Distance,
}

impl Instance {
    /// Runs no search: `distance` is exact up to 9 cells, and a parity check and a bound beyond.
    pub fn new(start: Board, goal: Board) -> Instance {
        debug_assert_eq!(start.shape, goal.shape);
        let distance = match DistanceTable::for_goal(goal) {
            Some(table) => table
                .get_distance(start)
                .map_or(Distance::Unsolvable, Distance::Exact),
            None if start == goal => Distance::Exact(0),
            None if start.can_reach(goal) => {
                Distance::AtLeast(start.compute_manhattan_distance(goal))
            }
            None => Distance::Unsolvable,
        };
        Instance {
            start,
            goal,
            distance,
        }
    }

    pub fn is_solvable(&self) -> bool {
        self.distance != Distance::Unsolvable
    }

    /// Swaps two tiles of `start`, which makes a solvable board unsolvable and vice versa.
    pub fn flip_parity(self) -> Instance {
        match self.distance {
            Distance::Unsolvable => Instance::new(self.start.flip_parity(), self.goal),
            _ => Instance {
                start: self.start.flip_parity(),
                goal: self.goal,
                distance: Distance::Unsolvable,
            },
        }
    }

    /// Sets the distance to `moves` without a search. Returns `None` if `self.distance` excludes it.
    pub fn with_recorded_length(self, moves: u8) -> Option<Instance> {
        let is_possible = match self.distance {
            Distance::Exact(optimal_length) => moves == optimal_length,
            Distance::AtLeast(bound) => moves >= bound && (moves - bound).is_multiple_of(2),
            Distance::Unsolvable => false,
        };
        let distance = Distance::Exact(moves);
        is_possible.then_some(Instance { distance, ..self })
    }

    /// Recomputes the distance, ignoring a recorded one. It is exact if `max_nodes` nodes suffice.
    pub fn with_searched_distance(self, max_nodes: u64) -> Instance {
        let unsearched = Instance::new(self.start, self.goal);
        let Distance::AtLeast(_) = unsearched.distance else {
            return unsearched;
        };
        let path = unsearched.find_shortest_path(Move::ALL, max_nodes);
        let distance = path.map_or(
            unsearched.distance,
            |path| Distance::Exact(path.len() as u8),
        );
        Instance {
            distance,
            ..unsearched
        }
    }

    /// Returns the shortest path that is lexicographically first under `order`. Returns `None` if the
    /// board is unsolvable, or has more than 9 cells and needs more than `max_nodes` nodes.
    pub fn find_shortest_path(&self, order: [Move; 4], max_nodes: u64) -> Option<Vec<Move>> {
        let Some(table) = DistanceTable::for_goal(self.goal) else {
            return self
                .is_solvable()
                .then(|| ManhattanIdaStar::new(self, order, max_nodes).solve())?;
        };
        let mut board = self.start;
        let closer_distances = (0..table.get_distance(board)?).rev();
        closer_distances
            .map(|closer| {
                let (step, _, next) = board
                    .iter_successors(order)
                    .find(|&(_, _, next)| table.get_distance(next) == Some(closer))?;
                board = next;
                Some(step)
            })
            .collect()
    }

    /// Returns whether IDA* with Manhattan distance generates at most `max_nodes` nodes under every
    /// move order.
    pub fn is_within_node_limit(&self, max_nodes: u64) -> bool {
        let moves = self.distance.to_exact();
        moves.is_some_and(|moves| {
            ManhattanIdaStar::new(self, Move::ALL, max_nodes).completes_iterations(moves)
        })
    }
}

impl Board {
    /// Returns whether `goal` is reachable. A move is one transposition and one step of the blank,
    /// so the permutation and the blank's distance must have the same parity.
    pub fn can_reach(mut self, goal: Board) -> bool {
        let goal_cells = goal.locate_tiles();
        let mut parity = self
            .shape
            .count_steps_between(self.blank_index(), goal.blank_index());
        for cell in 0..self.shape.cell_count() {
            while self.cells[cell] != goal.cells[cell] {
                let goal_cell = goal_cells[usize::from(self.cells[cell])];
                self.cells.swap(cell, goal_cell.into());
                parity += 1;
            }
        }
        parity.is_multiple_of(2)
    }

    /// Returns the sum of each tile's distance from its cell in `goal`. The blank is excluded.
    pub fn compute_manhattan_distance(self, goal: Board) -> u8 {
        let (tile_cells, goal_cells) = (self.locate_tiles(), goal.locate_tiles());
        let steps = |tile: usize| {
            self.shape
                .count_steps_between(tile_cells[tile].into(), goal_cells[tile].into())
        };
        (1..self.shape.cell_count()).map(steps).sum()
    }
}
