//! Computes the tables that are linked into the executable.

mod eight;
#[path = "../src/eight/layout.rs"]
mod eight_layout;
mod fifteen;
#[path = "../src/fifteen/layout.rs"]
mod fifteen_layout;
#[path = "../src/grid.rs"]
mod grid;
mod placement_graph;
mod pruning_automaton;

use std::path::Path;
use std::{env, error, fs};

fn main() -> Result<(), Box<dyn error::Error>> {
    let out_dir = env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?;
    let graph = placement_graph::PlacementGraph::new();
    let automaton = pruning_automaton::build_automaton();
    let tables: [(&str, &[u8]); _] = [
        ("eight-databases", &eight::build_databases()),
        ("fifteen-databases", &fifteen::build_databases(&graph)),
        ("footprints", graph.footprints.as_flattened()),
        ("links", graph.links.as_flattened().as_flattened()),
        (
            "reorderings",
            graph.reorderings.as_flattened().as_flattened(),
        ),
        ("transitions", automaton.as_flattened().as_flattened()),
    ];
    for (name, bytes) in tables {
        fs::write(Path::new(&out_dir).join(name), bytes)?;
    }

    // Cargo always reruns the script when one of its modules changes. Without this directive, it
    // would also rerun it for any other file in the package.
    println!("cargo::rerun-if-changed=build/main.rs");
    Ok(())
}
