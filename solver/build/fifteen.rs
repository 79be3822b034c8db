//! Builds the 4x4 pattern databases.
//!
//! A placement of a pattern is a *footprint*, which is the set of cells that its tiles occupy with the
//! blank's region, and an *order*, which is the permutation of the tiles over those cells.

use std::mem;

use crate::fifteen_layout::{self as layout, MAX_PATTERN_TILES, NO_LINK, PATTERNS, TilePattern};
use crate::placement_graph::PlacementGraph;

const WORD_BITS: usize = u64::BITS as usize;

/// Returns the databases of `PATTERNS`, concatenated.
pub fn build_databases(graph: &PlacementGraph) -> Vec<u8> {
    PATTERNS
        .map(|pattern| build_database(graph, pattern))
        .concat()
}

/// A set of placements: for each footprint, a bit set of orders.
#[derive(Clone)]
struct PlacementSet {
    words: Vec<u64>,
    first_footprint: usize,
    words_per_footprint: usize,
}

impl PlacementSet {
    fn get_orders(&mut self, footprint: usize) -> &mut [u64] {
        let start = (footprint - self.first_footprint) * self.words_per_footprint;
        &mut self.words[start..][..self.words_per_footprint]
    }
}

/// Runs a breadth-first search from the goal of `pattern`, on all orders of a footprint at once.
fn build_database(graph: &PlacementGraph, pattern: TilePattern) -> Vec<u8> {
    let footprints = pattern.find_footprint_range(&graph.footprints);
    let words_per_footprint = pattern.row_bytes().div_ceil(size_of::<u64>());
    let mut entries = PlacementSet {
        words: vec![0; footprints.len() * words_per_footprint],
        first_footprint: footprints.start,
        words_per_footprint,
    };
    let [mut visited, mut frontier, mut next_frontier] = [(); _].map(|()| entries.clone());
    let occupied = layout::collect_cells(pattern.goal_cells.iter().copied());
    let goal = layout::find_footprint(&graph.footprints, occupied, pattern.blank_cell);
    frontier.get_orders(goal.into())[0] = 1;
    for cost in 0.. {
        let mut is_frontier_empty = true;
        for footprint in footprints.clone() {
            let orders = frontier.get_orders(footprint);
            if !mark_visited(orders, visited.get_orders(footprint)) {
                continue;
            }
            // An entry stores only bit 1 of the cost, which distinguishes `cost - 1` from `cost + 1`.
            if cost & 2 != 0 {
                insert_all(entries.get_orders(footprint), orders);
            }
            insert_successors(graph, footprint, orders, &mut next_frontier);
            orders.fill(0);
            is_frontier_empty = false;
        }
        if is_frontier_empty {
            break;
        }
        mem::swap(&mut frontier, &mut next_frontier);
    }
    let rows = entries.words.chunks(words_per_footprint);
    rows.flat_map(|row| {
        row.iter()
            .flat_map(|word| word.to_le_bytes())
            .take(pattern.row_bytes())
    })
    .collect()
}

/// Removes the members of `visited` from `orders`, and inserts the remaining ones into `visited`.
/// Returns whether any remain.
fn mark_visited(orders: &mut [u64], visited: &mut [u64]) -> bool {
    let mut union = 0;
    for (word, visited_word) in orders.iter_mut().zip(visited) {
        *word &= !*visited_word;
        *visited_word |= *word;
        union |= *word;
    }
    union != 0
}

/// Inserts into `successors` every placement that is one slide from `orders` on `footprint`.
fn insert_successors(
    graph: &PlacementGraph,
    footprint: usize,
    orders: &[u64],
    successors: &mut PlacementSet,
) {
    for link @ [low, high, reordering] in graph.links[footprint] {
        if link == NO_LINK {
            continue;
        }
        let target = successors.get_orders(u16::from_le_bytes([low, high]).into());
        let reordering = usize::from(reordering);
        // Most slides keep the tile's row-major rank, and therefore the order.
        if reordering / MAX_PATTERN_TILES == reordering % MAX_PATTERN_TILES {
            insert_all(target, orders);
            continue;
        }
        let reordering = &graph.reorderings[reordering];
        for (word_index, mut word) in orders.iter().copied().enumerate() {
            while word != 0 {
                let order = WORD_BITS * word_index + word.trailing_zeros() as usize;
                let next_order = usize::from(u16::from_le_bytes(reordering[order]));
                target[next_order / WORD_BITS] |= 1 << (next_order % WORD_BITS);
                word &= word - 1;
            }
        }
    }
}

fn insert_all(target: &mut [u64], source: &[u64]) {
    for (target_word, source_word) in target.iter_mut().zip(source) {
        *target_word |= source_word;
    }
}
