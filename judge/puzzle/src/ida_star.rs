//! IDA* with Manhattan distance, for boards too large for a table. It has no optimizations,
//! so that it is easy to verify and its node count is that of the textbook algorithm.

use crate::board::{MAX_CELLS, Move};
use crate::instance::Instance;

/// A power of two above [`MAX_CELLS`], so that a masked index needs no bounds check.
const PADDED_CELL_COUNT: usize = 32;

/// The state of one IDA* search.
pub struct ManhattanIdaStar {
    cells: [u8; PADDED_CELL_COUNT],
    blank: u8,
    estimate: u8,
    /// The distance from each tile's goal cell, indexed by tile and then by cell.
    goal_distances: [[u8; PADDED_CELL_COUNT]; PADDED_CELL_COUNT],
    /// For each cell, the legal moves of the blank with their target cells.
    legal_moves: [Vec<(Move, u8)>; PADDED_CELL_COUNT],
    remaining_nodes: u64,
    stops_at_goal: bool,
    /// The solution in reverse order.
    path: Vec<Move>,
}

enum SearchStop {
    Found,
    NodeLimitReached,
}

impl ManhattanIdaStar {
    pub fn new(instance: &Instance, order: [Move; 4], max_nodes: u64) -> ManhattanIdaStar {
        let Instance { start, goal, .. } = *instance;
        let (shape, goal_cells) = (start.shape, goal.locate_tiles());
        let mut ida = ManhattanIdaStar {
            cells: [0; PADDED_CELL_COUNT],
            blank: start.blank_index() as u8,
            estimate: start.compute_manhattan_distance(goal),
            goal_distances: [[0; PADDED_CELL_COUNT]; PADDED_CELL_COUNT],
            legal_moves: Default::default(),
            remaining_nodes: max_nodes,
            stops_at_goal: true,
            path: Vec::new(),
        };
        ida.cells[..MAX_CELLS].copy_from_slice(&start.cells);
        for cell in 0..shape.cell_count() {
            let find_move = |step| Some((step, shape.find_neighbor(cell, step)? as u8));
            ida.legal_moves[cell] = order.into_iter().filter_map(find_move).collect();
            for (steps, goal_cell) in ida.goal_distances.iter_mut().zip(goal_cells) {
                steps[cell] = shape.count_steps_between(cell, goal_cell.into());
            }
        }
        ida
    }

    /// Returns a shortest path, or `None` at the node limit. The board must be solvable.
    pub fn solve(mut self) -> Option<Vec<Move>> {
        match self.run_iterations(u8::MAX - 2) {
            Err(SearchStop::Found) => Some(self.path.into_iter().rev().collect()),
            _ => None,
        }
    }

    /// Returns whether all iterations up to `bound` finish within the node limit.
    pub fn completes_iterations(mut self, bound: u8) -> bool {
        self.stops_at_goal = false;
        self.run_iterations(bound).is_ok()
    }

    fn run_iterations(&mut self, max_bound: u8) -> Result<(), SearchStop> {
        let mut bounds = (self.estimate..=max_bound).step_by(2);
        bounds.try_for_each(|bound| self.visit_node(self.blank, u8::MAX, self.estimate, bound))
    }

    fn visit_node(
        &mut self,
        blank: u8,
        previous_blank: u8,
        estimate: u8,
        remaining_moves: u8,
    ) -> Result<(), SearchStop> {
        if estimate == 0 {
            return if self.stops_at_goal {
                Err(SearchStop::Found)
            } else {
                Ok(())
            };
        }
        let blank_cell = usize::from(blank) % PADDED_CELL_COUNT;
        for index in 0..self.legal_moves[blank_cell].len() {
            let (step, target) = self.legal_moves[blank_cell][index];
            if target == previous_blank {
                continue;
            }
            self.remaining_nodes = self
                .remaining_nodes
                .checked_sub(1)
                .ok_or(SearchStop::NodeLimitReached)?;
            let target_cell = usize::from(target) % PADDED_CELL_COUNT;
            let tile = self.cells[target_cell];
            let steps = &self.goal_distances[usize::from(tile) % PADDED_CELL_COUNT];
            let next_estimate = estimate + steps[blank_cell] - steps[target_cell];
            if next_estimate < remaining_moves {
                self.cells[blank_cell] = tile;
                let outcome = self.visit_node(target, blank, next_estimate, remaining_moves - 1);
                self.cells[target_cell] = tile;
                outcome.inspect_err(|_| self.path.push(step))?;
            }
        }
        Ok(())
    }
}
