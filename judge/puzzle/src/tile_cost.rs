//! Exact minimum costs when a move costs the number of the tile that it slides.

use crate::board::{Board, Move};
use crate::breadth_first::rank_permutation;
use crate::instance::Instance;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

const UNREACHED: u16 = u16::MAX;
/// Bounds memory under `goal: any`, where each board may have its own goal. A table is 0.7 MB.
const MAX_CACHED_GOALS: usize = 16;

/// The minimum cost from every board to one goal. Unlike a distance, a cost depends on the tile
/// numbers, so goals cannot share a table.
struct TileCostTable {
    goal: Board,
    /// Indexed by [`rank_permutation`].
    costs: Vec<u16>,
}

impl TileCostTable {
    /// Returns the cached table of `goal`, or `None` if `goal` has more than 9 cells.
    fn for_goal(goal: Board) -> Option<Arc<TileCostTable>> {
        static CACHE: Mutex<VecDeque<Arc<TileCostTable>>> = Mutex::new(VecDeque::new());
        if !goal.shape().has_distance_table() {
            return None;
        }
        let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        if !cache.iter().any(|table| table.goal == goal) {
            cache.truncate(MAX_CACHED_GOALS - 1);
            cache.push_front(Arc::new(TileCostTable::new(goal)));
        }
        cache.iter().find(|table| table.goal == goal).cloned()
    }

    /// Runs Dijkstra's algorithm from `goal`, with one bucket per cost as the priority queue. A
    /// move and its inverse slide the same tile, so the cost to the goal equals the cost from it.
    fn new(goal: Board) -> TileCostTable {
        let mut costs = vec![UNREACHED; (1..=goal.cells().len()).product()];
        costs[rank_permutation(goal.cells())] = 0;
        let mut buckets = VecDeque::from([vec![goal]]);
        let mut cost = 0;
        while let Some(bucket) = buckets.pop_front() {
            for board in bucket {
                if costs[rank_permutation(board.cells())] < cost {
                    continue;
                }
                for (_, tile, successor) in board.iter_successors(Move::ALL) {
                    let known_cost = &mut costs[rank_permutation(successor.cells())];
                    if cost + u16::from(tile) < *known_cost {
                        *known_cost = cost + u16::from(tile);
                        buckets.resize_with(buckets.len().max(tile.into()), Vec::new);
                        buckets[usize::from(tile) - 1].push(successor);
                    }
                }
            }
            cost += 1;
        }
        TileCostTable { goal, costs }
    }

    fn get_cost(&self, board: Board) -> Option<u32> {
        let cost = self.costs[rank_permutation(board.cells())];
        (cost != UNREACHED).then_some(cost.into())
    }
}

impl Instance {
    /// Returns the minimum sum of the numbers of the tiles moved by a solution. Returns `None` if
    /// the board is unsolvable or has more than 9 cells.
    pub fn find_min_tile_cost(&self) -> Option<u32> {
        TileCostTable::for_goal(self.goal)?.get_cost(self.start)
    }

    /// Returns the path of minimum tile cost that is lexicographically first under `move_order`.
    /// Returns `None` if the board is unsolvable or has more than 9 cells.
    pub fn find_cheapest_path(&self, move_order: [Move; 4]) -> Option<Vec<Move>> {
        let table = TileCostTable::for_goal(self.goal)?;
        let (mut board, mut cost) = (self.start, table.get_cost(self.start)?);
        let mut path = Vec::new();
        while cost > 0 {
            let (step, tile, successor) =
                board
                    .iter_successors(move_order)
                    .find(|&(_, tile, successor)| {
                        table.get_cost(successor).map(|rest| rest + u32::from(tile)) == Some(cost)
                    })?;
            path.push(step);
            (board, cost) = (successor, cost - u32::from(tile));
        }
        Some(path)
    }
}

/// Returns the sum of the numbers of the tiles that `path` moves from `start`, or `None` if `path`
/// contains an illegal move.
pub fn compute_tile_cost(start: Board, path: &[Move]) -> Option<u64> {
    let (_, cost) = path.iter().try_fold((start, 0), |(board, cost), &step| {
        let tile = board.get_moved_tile(step)?;
        Some((board.apply_move(step)?, cost + u64::from(tile)))
    })?;
    Some(cost)
}
