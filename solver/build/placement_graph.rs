//! Builds the tables that map a 4x4 placement and a slide to the next placement.

use std::array;

use crate::fifteen_layout::{
    self as layout, CELLS, CellSet, EDGE_COUNT, Footprint, FootprintLink, MAX_PATTERN_TILES,
    NO_LINK, PATTERNS, Reordering, SIDE,
};
use crate::grid::iter_neighbors;

/// The placements of all patterns, and the slides between them.
pub struct PlacementGraph {
    pub footprints: Vec<Footprint>,
    /// Indexed by footprint, then by edge.
    pub links: Vec<[FootprintLink; EDGE_COUNT]>,
    /// Element `MAX_PATTERN_TILES * from + to` moves the tile of row-major rank `from` to rank `to`.
    pub reorderings: Vec<Reordering>,
}

impl PlacementGraph {
    pub fn new() -> Self {
        let footprints = list_footprints();
        let links = footprints
            .iter()
            .map(|&source| build_links(&footprints, source));
        Self {
            links: links.collect(),
            footprints,
            reorderings: build_reorderings(),
        }
    }
}

/// Returns every footprint that has the tile count of some pattern, in `get_sort_key` order.
fn list_footprints() -> Vec<Footprint> {
    let tile_counts = PATTERNS.map(|pattern| pattern.goal_cells.len() as u32);
    let mut occupied_sets: Vec<_> = (0..=CellSet::MAX)
        .filter(|cells| tile_counts.contains(&cells.count_ones()))
        .collect();
    occupied_sets.sort_by_key(|&occupied| layout::get_sort_key(occupied));
    let mut footprints = Vec::new();
    for occupied in occupied_sets {
        let mut free = !occupied;
        while free != 0 {
            let region = take_region(&mut free);
            let ([a, b], [c, d]) = (occupied.to_le_bytes(), region.to_le_bytes());
            footprints.push([a, b, c, d]);
        }
    }
    assert!(
        footprints.len() < u16::MAX.into(),
        "a footprint index must fit in a `u16`"
    );
    footprints
}

/// Removes from `free` the connected component of its lowest cell, and returns that component.
fn take_region(free: &mut CellSet) -> CellSet {
    let initial = *free;
    let mut pending = vec![free.trailing_zeros() as u8];
    while let Some(cell) = pending.pop() {
        *free &= !(1 << cell);
        pending.extend(iter_neighbors(cell, SIDE).filter(|next| *free & (1 << next) != 0));
    }
    initial ^ *free
}

/// Returns the result of a slide along each edge, starting from the footprint `source`.
fn build_links(footprints: &[Footprint], source: Footprint) -> [FootprintLink; EDGE_COUNT] {
    let (occupied, region) = layout::unpack_footprint(source);
    let mut links = [NO_LINK; EDGE_COUNT];
    for from in (0..CELLS as u8).filter(|cell| occupied & (1 << cell) != 0) {
        for to in iter_neighbors(from, SIDE).filter(|to| region & (1 << to) != 0) {
            let next_occupied = occupied ^ layout::collect_cells([from, to]);
            let [low, high] = layout::find_footprint(footprints, next_occupied, from).to_le_bytes();
            let reordering = MAX_PATTERN_TILES as u8 * count_cells_before(occupied, from)
                + count_cells_before(next_occupied, to);
            links[usize::from(layout::get_edge_index(from, to))] = [low, high, reordering];
        }
    }
    links
}

fn count_cells_before(cells: CellSet, cell: u8) -> u8 {
    (cells & ((1 << cell) - 1)).count_ones() as u8
}

fn build_reorderings() -> Vec<Reordering> {
    let mut orders = vec![Vec::new()];
    for tile in 0..MAX_PATTERN_TILES {
        let extended_orders = orders.iter().flat_map(|order: &Vec<u8>| {
            (0..=tile).map(move |rank| [&order[..rank], &[tile as u8], &order[rank..]].concat())
        });
        orders = extended_orders.collect();
    }
    orders.sort_by_cached_key(|order| layout::rank_order(order));
    let reorderings = (0..MAX_PATTERN_TILES.pow(2)).map(|index| {
        array::from_fn(|order_rank| {
            let mut order = orders[order_rank].clone();
            let tile = order.remove(index / MAX_PATTERN_TILES);
            order.insert(index % MAX_PATTERN_TILES, tile);
            layout::rank_order(&order).to_le_bytes()
        })
    });
    reorderings.collect()
}
