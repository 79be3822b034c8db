//! A* search.
//!
//! A move adds one to g and changes h by one, so f = g + h stays equal or grows by two. The priority
//! queue is therefore two stacks: the nodes with the lowest f, and all others. A stack also breaks
//! ties in favor of the newest node, which is closest to the goal.

use rustc_hash::FxHashSet;

use super::heuristic::IncrementalHeuristic;
use super::layout::CELLS;
use super::move_table::get_moves;
use super::path::PackedPath;
use super::position::PackedBoard;
use crate::board::RelabeledBoard;
use crate::search::OptimalSearch;

const LOWEST_F: usize = 0;
const HIGHER_F: usize = 1;

struct AStarNode<State> {
    board: PackedBoard,
    path: PackedPath,
    state: State,
    estimate: u8,
    previous_blank_cell: u8,
}

pub struct AStar<H: IncrementalHeuristic> {
    heuristic: H,
    open: [Vec<AStarNode<H::State>>; 2],
    closed: FxHashSet<PackedBoard>,
    expanded_nodes: u64,
}

impl<H: IncrementalHeuristic> AStar<H> {
    fn reset_search(&mut self, start: &RelabeledBoard<CELLS>) {
        self.open.iter_mut().for_each(Vec::clear);
        self.closed.clear();
        let state = self.heuristic.compute_state(start);
        self.open[LOWEST_F].push(AStarNode {
            board: PackedBoard::new(start),
            path: PackedPath::EMPTY,
            state,
            estimate: self.heuristic.get_estimate(&state),
            previous_blank_cell: start.blank_cell(),
        });
    }

    fn expand_node(&mut self, node: &AStarNode<H::State>) {
        self.expanded_nodes += 1;
        let blank_cell = node.board.blank_cell();
        for &(blank_move, target) in get_moves(blank_cell, node.previous_blank_cell) {
            let (board, tile) = node.board.slide_tile(target);
            let state = self
                .heuristic
                .update_state(node.state, tile, target, blank_cell);
            let estimate = self.heuristic.get_estimate(&state);
            debug_assert_eq!(estimate.abs_diff(node.estimate), 1);
            let stack = if estimate < node.estimate {
                LOWEST_F
            } else {
                HIGHER_F
            };
            self.open[stack].push(AStarNode {
                board,
                path: node.path.with_move(blank_move),
                state,
                estimate,
                previous_blank_cell: blank_cell,
            });
        }
    }
}

impl<H: IncrementalHeuristic> OptimalSearch<CELLS> for AStar<H> {
    const BOARDS_PER_TASK: usize = 64;
    const MIN_BOARDS_PER_THREAD: usize = 256;

    fn new(blank_goal_cell: u8) -> Self {
        Self {
            heuristic: H::new(blank_goal_cell),
            open: Default::default(),
            closed: Default::default(),
            expanded_nodes: 0,
        }
    }

    fn solve_board(&mut self, start: &RelabeledBoard<CELLS>, output: &mut Vec<u8>) {
        self.reset_search(start);
        loop {
            while let Some(node) = self.open[LOWEST_F].pop() {
                if node.estimate == 0 {
                    return output.extend(node.path.iter_letters());
                }
                // With a consistent heuristic, the first visit to a board is the cheapest.
                if self.closed.insert(node.board) {
                    self.expand_node(&node);
                }
            }
            self.open.swap(LOWEST_F, HIGHER_F);
        }
    }

    fn expanded_nodes(&self) -> u64 {
        self.expanded_nodes
    }
}
