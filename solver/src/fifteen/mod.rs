//! The 4x4 puzzle.

mod heuristic;
mod ida_star;
mod iteration;
mod layout;
mod pattern_databases;
mod placement;
mod symmetry;
mod tables;

pub use ida_star::IdaStar;
pub use pattern_databases::FifteenPuzzleDatabases;
