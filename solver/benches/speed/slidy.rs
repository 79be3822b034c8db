//! Builds the peer for the 4x4 benchmarks, `slidy` 0.7, in a project of its own. It cannot be a dependency
//! of this package: it calls a method that stable Rust 1.95 lacks.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use crate::timing::time_command;

/// With this workspace's release profile.
const MANIFEST: &str = r#"
[package]
name = "peer"
edition = "2024"

[[bin]]
name = "peer"
path = "main.rs"

[dependencies]
slidy = "=0.7.0"

[workspace]
exclude = ["vendor"]

[profile.release]
lto = true
codegen-units = 1
panic = "abort"
"#;

/// Prints the optimal length for each line of 16 tiles.
const MAIN: &str = r#"
use slidy::puzzle::puzzle::Puzzle;
use slidy::solver::{Solver4x4Stm, solver::Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut solver = Solver4x4Stm::default();
    for line in std::io::stdin().lines() {
        let line = line?;
        let tiles: Vec<_> = line.split(' ').collect();
        let rows: Vec<_> = tiles.chunks(4).map(|row| row.join(" ")).collect();
        let puzzle: Puzzle = rows.join("/").parse()?;
        println!("{}", solver.solve(&puzzle)?.len_stm());
    }
    Ok(())
}
"#;

/// Builds the peer under `temp_directory`, and returns the path of its executable.
pub fn build_peer(temp_directory: &Path) -> io::Result<PathBuf> {
    let project = temp_directory.join("peer");
    fs::create_dir(&project)?;
    fs::write(project.join("Cargo.toml"), MANIFEST)?;
    fs::write(project.join("main.rs"), MAIN)?;
    let cargo = |args: &[&str]| {
        time_command(
            Command::new(env!("CARGO"))
                .arg("--quiet")
                .args(args)
                .current_dir(&project),
        )
    };
    cargo(&["vendor", "--respect-source-config"])?;

    // The two calls are outside the 4x4 solver.
    let file = project.join("vendor/slidy/src/solver/projection/encoding.rs");
    let patched = ["i", "j"]
        .iter()
        .fold(fs::read_to_string(&file)?, |source, name| {
            source.replace(
                &format!("{name}.isolate_lowest_one()"),
                &format!("{name} & {name}.wrapping_neg()"),
            )
        });
    fs::write(file, patched)?;
    let patch = "patch.crates-io.slidy.path='vendor/slidy'";
    cargo(&[
        "build",
        "--release",
        "--target-dir",
        "target",
        "--config",
        patch,
    ])?;
    Ok(project.join("target/release/peer"))
}
