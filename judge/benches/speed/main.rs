//! Times each `judge` command beside its baseline and its peers, and prints Markdown tables.
//! `docs/performance.md` has the command and the method.

mod authoring;
mod class;
mod context;
mod downloads;
mod fork_servers;
mod gates;
mod heuristic;
mod languages;
mod launch;
mod problems;
mod real_class;

const SECTIONS: [(&str, fn()); 13] = [
    ("run", launch::run_benchmarks),
    ("languages", languages::run_benchmarks),
    ("forks", fork_servers::run_benchmarks),
    ("problems", problems::run_benchmarks),
    ("heuristic", heuristic::run_benchmarks),
    ("grade", class::run_benchmarks),
    ("term", class::run_scaling_benchmarks),
    ("class", real_class::run_benchmarks),
    ("detection", real_class::measure_detection),
    ("downloads", downloads::run_benchmarks),
    ("prove", gates::measure_prove),
    ("compare", gates::measure_compare),
    ("cases", authoring::run_benchmarks),
];

fn main() {
    let (flags, requested): (Vec<_>, Vec<_>) = std::env::args()
        .skip(1)
        .partition(|word| word.starts_with('-'));
    // `cargo test --all-targets` runs benchmarks too, but without this flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return;
    }
    for (name, measure) in SECTIONS {
        if requested.is_empty() || requested.iter().any(|word| word == name) {
            println!("\n## {name}\n\n| Input | Judge | Baseline | Ratio | Target |");
            println!("|---|---|---|---|---|");
            measure();
        }
    }
}
