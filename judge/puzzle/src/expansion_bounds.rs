//! How many nodes breadth-first search and A* expand on a board, under any tie-breaking.
//!
//! Let C be the optimal length, g a state's distance from the start, and h a consistent heuristic.
//! A* expands every state with g + h < C and none with g + h > C. Breadth-first search is the case
//! h = 0. The bounds widen that range to cover the usual conventions of counting.

use crate::board::{Board, Move};
use crate::breadth_first::rank_permutation;
use crate::distance_table::DistanceTable;
use crate::instance::Instance;
use std::collections::HashMap;
use std::ops::RangeInclusive;

/// A textbook heuristic. Each is consistent, and neither counts the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReferenceHeuristic {
    /// The number of tiles that are not in their goal cells.
    Misplaced,
    /// The sum of the tiles' distances from their goal cells.
    Manhattan,
}

impl ReferenceHeuristic {
    /// Returns the heuristic's estimate of the distance from `board` to `goal`.
    pub fn evaluate(self, board: Board, goal: Board) -> u8 {
        match self {
            Self::Manhattan => board.compute_manhattan_distance(goal),
            Self::Misplaced => {
                let pairs = board.cells().iter().zip(goal.cells());
                let misplaced = pairs.filter(|&(&tile, &expected)| tile != 0 && tile != expected);
                misplaced.count() as u8
            }
        }
    }
}

/// The number of paths that end in one state, indexed by their last move.
type PathCounts = [u64; Move::ALL.len()];

/// Node counts of one search, from which its bounds follow.
#[derive(Default)]
struct NodeCounts {
    /// The states that every variant expands.
    required_states: u64,
    /// The queue entries that a search with a closed set can remove, stale ones included.
    queue_entries: u64,
    /// The paths that a search with no closed set can expand, if it never undoes its last move.
    tree_nodes: u64,
}

impl Instance {
    /// Returns the range of expansion counts of A* with `heuristic`, or of breadth-first search if
    /// `heuristic` is `None`. Returns `None` if the board is unsolvable or has more than 9 cells.
    ///
    /// The range includes searches that count the goal, count stale queue entries, test for the
    /// goal on generation, or replace the closed set with a check against the parent.
    pub fn compute_expansion_bounds(
        &self,
        heuristic: Option<ReferenceHeuristic>,
    ) -> Option<RangeInclusive<u64>> {
        let table = DistanceTable::for_goal(self.start)?;
        let optimal_length = table.get_distance(self.goal)?;
        let counts = match heuristic {
            Some(heuristic) => count_astar_nodes(self, heuristic, optimal_length),
            None => count_breadth_first_nodes(table, optimal_length),
        };
        // Every search expands the states on its path. The margin of one on each side allows for
        // a counter that omits the first or last expansion, or that starts at 1.
        let min = counts.required_states.max(optimal_length.into());
        let max = counts.queue_entries.max(counts.tree_nodes);
        Some(min.saturating_sub(1)..=max + 1)
    }
}

/// Enumerates the paths with g + h <= `optimal_length`, one depth at a time.
fn count_astar_nodes(
    instance: &Instance,
    heuristic: ReferenceHeuristic,
    optimal_length: u8,
) -> NodeCounts {
    let Instance { start, goal, .. } = *instance;
    let mut counts = NodeCounts {
        queue_entries: 1,
        tree_nodes: 1,
        ..NodeCounts::default()
    };
    let mut is_visited = vec![false; (1..=start.cells().len()).product()];
    let mut layer = HashMap::from([(rank_permutation(start.cells()), (start, [0; _]))]);
    for depth in 0..optimal_length {
        let mut next_layer: HashMap<usize, (Board, PathCounts)> = HashMap::new();
        for (rank, (board, path_counts)) in layer {
            let is_new_state = !std::mem::replace(&mut is_visited[rank], true);
            let is_required =
                is_new_state && depth + heuristic.evaluate(board, goal) < optimal_length;
            counts.required_states += u64::from(is_required);
            for (step, _, successor) in board.iter_successors(Move::ALL) {
                if depth + 1 + heuristic.evaluate(successor, goal) > optimal_length {
                    continue;
                }
                counts.queue_entries += u64::from(is_new_state);
                let path_count = count_extensions(&path_counts, step, depth);
                if path_count > 0 {
                    counts.tree_nodes += path_count;
                    let entry = next_layer.entry(rank_permutation(successor.cells()));
                    entry.or_insert((successor, [0; _])).1[step as usize] += path_count;
                }
            }
        }
        layer = next_layer;
    }
    counts
}

/// `table` holds the distances from the start. Without a heuristic, the number of paths depends
/// only on the blank's cell, so no board is enumerated.
fn count_breadth_first_nodes(table: DistanceTable, optimal_length: u8) -> NodeCounts {
    let count_states_below = |depth: u8| {
        (0..depth)
            .map(|distance| table.count_boards_at(distance) as u64)
            .sum::<u64>()
    };
    let shape = table.goal().shape();
    let mut tree_nodes = 1;
    let mut layer = HashMap::from([(table.goal().blank_index(), [0; _])]);
    for depth in 0..optimal_length {
        let mut next_layer: HashMap<usize, PathCounts> = HashMap::new();
        for (cell, path_counts) in layer {
            for step in Move::ALL {
                if let Some(target) = shape.find_neighbor(cell, step) {
                    let path_count = count_extensions(&path_counts, step, depth);
                    next_layer.entry(target).or_default()[step as usize] += path_count;
                    tree_nodes += path_count;
                }
            }
        }
        layer = next_layer;
    }
    NodeCounts {
        // A goal test on generation stops within the layer before the goal's.
        required_states: count_states_below(optimal_length.saturating_sub(1))
            + u64::from(optimal_length > 0),
        queue_entries: 1 + Move::ALL.len() as u64 * count_states_below(optimal_length),
        tree_nodes,
    }
}

/// Returns how many of the paths of length `depth` in `path_counts` do not end with the inverse of
/// `step`. The only path of length 0 is the empty path.
fn count_extensions(path_counts: &PathCounts, step: Move, depth: u8) -> u64 {
    match depth {
        0 => 1,
        _ => path_counts.iter().sum::<u64>() - path_counts[step.opposite() as usize],
    }
}
