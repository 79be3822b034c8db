//! A finite automaton that rejects duplicate paths on the 4x4 grid (Taylor and Korf's method).
//!
//! A path of the blank is a *duplicate* if a shorter path, or one of equal length that is earlier
//! in the order of `BlankMove::ALL`, permutes the tiles identically. The lexicographically first
//! shortest solution contains no duplicate, so pruning every path that does preserves optimality.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::fifteen_layout::{CELLS, NO_TRANSITION, SIDE, StateTransitions};
use crate::grid::iter_neighbors;

/// The maximum move count of a duplicate. Longer ones prune too few nodes to offset their table.
const MAX_DUPLICATE_MOVES: usize = 12;

/// The cells that the blank visits, including its first cell.
type CellPath = Vec<u8>;

/// Returns the transitions of each state. A state is the longest suffix of the current path that
/// is a proper prefix of a duplicate.
pub fn build_automaton() -> Vec<StateTransitions> {
    let duplicates = find_duplicates();
    let prefixes = duplicates
        .iter()
        .flat_map(|path| (1..path.len()).map(|length| (length, &path[..length])));
    let states = Vec::from_iter(
        BTreeSet::from_iter(prefixes)
            .into_iter()
            .map(|(_, path)| path),
    );
    assert!(states.len() <= u16::MAX.into());
    let state_indices: HashMap<&[u8], u16> = states.iter().copied().zip(0..).collect();
    states
        .iter()
        .map(|state| list_transitions(state, &duplicates, &state_indices))
        .collect()
}

/// Returns the moves from `state` that do not complete one of `duplicates`.
fn list_transitions(
    state: &[u8],
    duplicates: &HashSet<CellPath>,
    state_indices: &HashMap<&[u8], u16>,
) -> StateTransitions {
    let blank_cell = state[state.len() - 1];
    let mut transitions = iter_neighbors(blank_cell, SIDE).filter_map(|target| {
        let path = [state, &[target]].concat();
        let mut suffixes = (0..path.len()).map(|start| &path[start..]);
        if suffixes.clone().any(|suffix| duplicates.contains(suffix)) {
            return None;
        }
        let next_state = suffixes.find_map(|suffix| state_indices.get(suffix))?;
        let [low, high] = next_state.to_le_bytes();
        Some([low, high, blank_cell, target])
    });
    std::array::from_fn(|_| transitions.next().unwrap_or(NO_TRANSITION))
}

/// Returns the duplicates that contain no shorter one, by breadth-first search from every cell.
fn find_duplicates() -> HashSet<CellPath> {
    let mut paths: Vec<CellPath> = (0..CELLS as u8).map(|cell| vec![cell]).collect();
    let mut permutations: HashSet<_> = paths.iter().map(|path| compute_permutation(path)).collect();
    let mut duplicates = HashSet::new();
    for _ in 0..MAX_DUPLICATE_MOVES {
        let allowed_paths: HashSet<&[u8]> = paths.iter().map(Vec::as_slice).collect();
        let mut extended_paths = Vec::new();
        for path in &paths {
            for cell in iter_neighbors(path[path.len() - 1], SIDE) {
                let path = [path, &[cell][..]].concat();
                if !allowed_paths.contains(&path[1..]) {
                    continue;
                }
                if permutations.insert(compute_permutation(&path)) {
                    extended_paths.push(path);
                } else {
                    duplicates.insert(path);
                }
            }
        }
        paths = extended_paths;
    }
    duplicates
}

/// Returns the first cell of `path`, and for each cell the original cell of its final contents.
fn compute_permutation(path: &[u8]) -> (u8, [u8; CELLS]) {
    let mut origins = std::array::from_fn(|cell| cell as u8);
    for pair in path.windows(2) {
        origins.swap(pair[0].into(), pair[1].into());
    }
    (path[0], origins)
}
