//! The tables that the build script computes. `layout` defines their element types.

use super::layout::{EDGE_COUNT, Footprint, FootprintLink, Reordering, StateTransitions};

macro_rules! include_table {
    ($name:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $name))
    };
}

/// Every footprint: the set of cells that a pattern's tiles occupy, with the blank's region.
pub static FOOTPRINTS: &[Footprint] = include_table!("footprints").as_chunks().0;
/// For each footprint and each pair of adjacent cells, the result of sliding a tile between them.
pub static LINKS: &[[FootprintLink; EDGE_COUNT]] =
    include_table!("links").as_chunks().0.as_chunks().0;
/// Each permutation that a slide can apply to the order of a pattern's tiles.
pub static REORDERINGS: &[Reordering] = include_table!("reorderings").as_chunks().0.as_chunks().0;
/// The databases of `PATTERNS`, concatenated.
pub static DATABASES: &[u8] = include_table!("fifteen-databases");
/// The moves that the pruning automaton accepts in each of its states.
pub static TRANSITIONS: &[StateTransitions] =
    include_table!("transitions").as_chunks().0.as_chunks().0;
