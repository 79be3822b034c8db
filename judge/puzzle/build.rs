//! Precomputes the 3x3 distance tables, so that the judge needs no search at startup.

#[allow(dead_code)]
#[path = "src/board.rs"]
mod board;
#[path = "src/breadth_first.rs"]
mod breadth_first;

use board::{Board, Shape};
use std::{env, fs, path::PathBuf};

fn main() -> std::io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    // A reflection maps any goal's blank to one of these cells.
    for blank in [0, 1, 3, 4] {
        let table = breadth_first::compute_distances(Board::new_sorted(Shape::EIGHT_PUZZLE, blank));
        fs::write(out.join(format!("blank-{blank}.bin")), table)?;
    }
    println!("cargo::rerun-if-changed=src/board.rs");
    println!("cargo::rerun-if-changed=src/breadth_first.rs");
    Ok(())
}
