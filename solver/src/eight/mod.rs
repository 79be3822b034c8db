//! The 3x3 puzzle.

mod a_star;
mod heuristic;
mod layout;
mod move_table;
mod path;
mod pattern_databases;
mod position;

pub use a_star::AStar;
pub use pattern_databases::EightPuzzleDatabases;
