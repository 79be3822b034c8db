//! IDA* search from the start or from the goal, whichever has the smaller tree.
//!
//! The reverse of a path from the goal to the start is also a solution, and one tree is often
//! several times as large as the other. The first iterations search both to compare their sizes.

use super::heuristic::{BatchHeuristic, TileSlide};
use super::iteration::{SearchLevel, SearchTree};
use super::layout::{CELLS, SIDE};
use crate::board::RelabeledBoard;
use crate::grid::BlankMove;
use crate::search::{MOVE_LETTERS, OptimalSearch};

/// Once an iteration expands this many nodes in both trees together, the larger tree is dropped.
const MIN_SAMPLE_NODES: u64 = 1000;

#[derive(Clone, Copy)]
enum SearchDirection {
    Forward,
    Backward,
}

pub struct IdaStar<H: BatchHeuristic> {
    levels: Vec<SearchLevel<H::State>>,
    expanded_nodes: u64,
}

impl<H: BatchHeuristic> OptimalSearch<CELLS> for IdaStar<H> {
    const BOARDS_PER_TASK: usize = 1;
    const MIN_BOARDS_PER_THREAD: usize = 1;

    fn new(_: u8) -> Self {
        Self {
            levels: Vec::new(),
            expanded_nodes: 0,
        }
    }

    fn solve_board(&mut self, start: &RelabeledBoard<CELLS>, output: &mut Vec<u8>) {
        use SearchDirection::{Backward, Forward};
        let mut trees = [*start, start.to_inverse()].map(SearchTree::<H>::new);
        let mut directions = &[Forward, Backward][..];
        let mut length = trees[0].root_estimate.max(trees[1].root_estimate);
        loop {
            for &direction in directions {
                let tree = &mut trees[direction as usize];
                let path = tree.find_path(length, &mut self.levels);
                self.expanded_nodes += tree.expanded_nodes;
                if let Some(path) = path {
                    return write_path(&path, direction, output);
                }
            }
            let [forward_nodes, backward_nodes] = trees.each_ref().map(|tree| tree.expanded_nodes);
            if directions.len() > 1 && forward_nodes + backward_nodes > MIN_SAMPLE_NODES {
                directions = if forward_nodes <= backward_nodes {
                    &[Forward]
                } else {
                    &[Backward]
                };
            }
            // The length of every solution has the parity of the estimate.
            length += 2;
        }
    }

    fn expanded_nodes(&self) -> u64 {
        self.expanded_nodes
    }
}

/// Appends the letters of `reversed_path` to `output`. The blank moves opposite to the tile.
fn write_path(reversed_path: &[TileSlide], direction: SearchDirection, output: &mut Vec<u8>) {
    let slides = reversed_path.iter();
    match direction {
        SearchDirection::Forward => output.extend(
            slides
                .rev()
                .map(|slide| get_move_letter(slide.to, slide.from)),
        ),
        SearchDirection::Backward => {
            output.extend(slides.map(|slide| get_move_letter(slide.from, slide.to)))
        }
    }
}

/// Returns the letter for a move of the blank from cell `from` to the adjacent cell `to`.
fn get_move_letter(from: u8, to: u8) -> u8 {
    let move_index = BlankMove::ALL
        .iter()
        .position(|blank_move| blank_move.find_target(from, SIDE) == Some(to));
    MOVE_LETTERS[move_index.expect("`from` and `to` are adjacent cells")]
}
