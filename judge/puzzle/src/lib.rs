//! Sliding puzzles from 2x2 to 5x5: boards, moves, parity, replay and exact distances. This crate
//! does no I/O and is independent of any problem's input and output formats.

mod board;
mod breadth_first;
mod distance_table;
mod expansion_bounds;
mod ida_star;
mod instance;
mod notation;
mod replay;
mod tile_cost;

pub use board::{Board, Move, Shape};
pub use distance_table::DistanceTable;
pub use expansion_bounds::ReferenceHeuristic;
pub use instance::{Distance, Instance};
pub use notation::{BoardError, ParsedBoard, is_cell_symbol};
pub use replay::{IllegalMove, format_path, parse_path, replay_path};
pub use tile_cost::compute_tile_cost;
