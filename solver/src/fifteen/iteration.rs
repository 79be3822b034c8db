//! One iteration of IDA*: a depth-first search for a path of a given length. It expands a batch of
//! nodes per step, so that the heuristic can overlap their table lookups.

use super::heuristic::{BATCH_SIZE, BatchHeuristic, NodeBatch, TileSlide};
use super::layout::{CELLS, MAX_TRANSITIONS, NO_TRANSITION, Transition};
use super::tables::TRANSITIONS;
use crate::board::RelabeledBoard;

/// The current batch of nodes at one depth, and the moves to try from them.
pub struct SearchLevel<State> {
    /// The blank's cell holds a stale tile, which is never read.
    tiles: NodeBatch<[u8; CELLS]>,
    states: NodeBatch<State>,
    transitions: [Transition; MAX_TRANSITIONS * BATCH_SIZE],
    /// The source node of each element of `transitions`.
    parents: [u8; MAX_TRANSITIONS * BATCH_SIZE],
    /// The chunk of `transitions` that is being searched.
    slides: NodeBatch<TileSlide>,
    /// For each node of the next level, the index in `slides` that produced it.
    selected: NodeBatch<u8>,
}

impl<State: Copy + Default> SearchLevel<State> {
    fn new() -> Self {
        Self {
            tiles: [[0; _]; _],
            states: [State::default(); _],
            transitions: [NO_TRANSITION; _],
            parents: [0; _],
            slides: [TileSlide::default(); _],
            selected: [0; _],
        }
    }

    /// Writes the transitions of `node` at index `count`, and returns the new count.
    #[inline]
    fn append_transitions(&mut self, count: usize, node: u8, automaton_state: u16) -> usize {
        // The padding is copied too, because a fixed-length copy needs no branch.
        let transitions = &TRANSITIONS[usize::from(automaton_state)];
        self.transitions[count..][..MAX_TRANSITIONS].copy_from_slice(transitions);
        self.parents[count..][..MAX_TRANSITIONS].fill(node);
        count
            + transitions
                .iter()
                .filter(|&&other| other != NO_TRANSITION)
                .count()
    }
}

/// The search tree of one board.
pub struct SearchTree<H: BatchHeuristic> {
    heuristic: H,
    root: RelabeledBoard<CELLS>,
    root_state: H::State,
    pub root_estimate: u8,
    /// The number of nodes that the latest iteration expanded.
    pub expanded_nodes: u64,
}

impl<H: BatchHeuristic> SearchTree<H> {
    pub fn new(root: RelabeledBoard<CELLS>) -> Self {
        let heuristic = H::new(root.blank_goal_cell());
        let (root_state, root_estimate) = heuristic.evaluate_root(&root);
        Self {
            heuristic,
            root,
            root_state,
            root_estimate,
            expanded_nodes: 0,
        }
    }

    /// Returns a path of `length` slides in reverse order, if one exists. `length` must be at least
    /// `root_estimate`. `levels` is a reusable buffer.
    pub fn find_path(
        &mut self,
        length: u8,
        levels: &mut Vec<SearchLevel<H::State>>,
    ) -> Option<Vec<TileSlide>> {
        let level_count = usize::from(length) + 1;
        levels.resize_with(level_count.max(levels.len()), SearchLevel::new);
        let root_level = &mut levels[0];
        for (cell, tile) in self.root.iter_tiles() {
            root_level.tiles[0][usize::from(cell)] = tile;
        }
        root_level.states[0] = self.root_state;
        let transition_count = root_level.append_transitions(0, 0, self.root.blank_cell().into());
        self.expanded_nodes = 0;
        let mut path = Vec::new();
        self.search_levels(&mut levels[..level_count], transition_count, &mut path)?;
        Some(path)
    }

    /// Searches from the first `transition_count` transitions of `levels[0]`. If the last level
    /// reaches the goal, appends the slides to `path` and returns their source node in `levels[0]`.
    fn search_levels(
        &mut self,
        levels: &mut [SearchLevel<H::State>],
        transition_count: usize,
        path: &mut Vec<TileSlide>,
    ) -> Option<u8> {
        let (level, deeper_levels) = levels.split_first_mut()?;
        let Some(remaining_moves) = deeper_levels.len().checked_sub(1) else {
            // Every node of the last level has an estimate of zero, so it is the goal.
            return Some(0);
        };
        // Chunks of equal size overlap more lookups than a full chunk and a small remainder.
        let chunk_size = transition_count / transition_count.div_ceil(BATCH_SIZE - 1).max(1) + 1;
        for (transitions, parents) in level.transitions[..transition_count]
            .chunks(chunk_size)
            .zip(level.parents.chunks(chunk_size))
        {
            let slides = &mut level.slides[..transitions.len()];
            for ((slide, &[_, _, to, from]), &parent) in
                slides.iter_mut().zip(transitions).zip(parents)
            {
                let tile = level.tiles[usize::from(parent)][usize::from(from) % CELLS];
                *slide = TileSlide {
                    parent,
                    tile,
                    from,
                    to,
                };
            }
            let next_level = &mut deeper_levels[0];
            let child_count = self.heuristic.select_slides(
                &level.states,
                slides,
                remaining_moves as u8,
                &mut level.selected,
                &mut next_level.states,
            );
            self.expanded_nodes += child_count as u64;

            let mut next_count = 0;
            for (child, &index) in level.selected[..child_count].iter().enumerate() {
                let slide = level.slides[usize::from(index)];
                next_level.tiles[child] = level.tiles[usize::from(slide.parent)];
                next_level.tiles[child][usize::from(slide.to) % CELLS] = slide.tile;
                let [low, high, ..] = transitions[usize::from(index)];
                let automaton_state = u16::from_le_bytes([low, high]);
                next_count =
                    next_level.append_transitions(next_count, child as u8, automaton_state);
            }
            if child_count > 0
                && let Some(child) = self.search_levels(deeper_levels, next_count, path)
            {
                let slide = level.slides[usize::from(level.selected[usize::from(child)])];
                path.push(slide);
                return Some(slide.parent);
            }
        }
        None
    }
}
