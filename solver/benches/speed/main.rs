//! Times the real binary beside its baselines and prints a Markdown table.

mod eight;
mod fifteen;
#[path = "../../tests/cli/puzzle.rs"]
mod puzzle;
mod slidy;
mod timing;

use std::{env, io};

const SOLVER: &str = env!("CARGO_BIN_EXE_solver");

fn main() -> io::Result<()> {
    // `cargo test --all-targets` runs benchmarks too, but without this flag.
    if !env::args().any(|arg| arg == "--bench") {
        return Ok(());
    }
    let temp_directory = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    println!("| Input | Solver | Baseline | Ratio | Target |\n|---|---|---|---|---|");
    eight::measure_startup(temp_directory.path())?;
    eight::measure_throughput(temp_directory.path())?;
    fifteen::measure_startup(temp_directory.path())?;
    fifteen::measure_clean_build(temp_directory.path())?;
    fifteen::measure_throughput(temp_directory.path())
}
