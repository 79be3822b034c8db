//! Whether forked runs agree with direct launches, for every program under `cases/submissions`.

use crate::context::*;
use serde_json::Value;
use std::path::Path;

const DIRECT_LANGUAGES: &str = "c: {fork_server: null}
cpp: {fork_server: null}
java: {fork_server: null}
python: {fork_server: null}";

pub fn run_benchmarks() {
    let bench = &BenchContext::new();
    bench.write_file("direct.yaml", DIRECT_LANGUAGES);
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../cases/submissions");
    let samples = walkdir::WalkDir::new(root).min_depth(2).sort_by_file_name();
    let mut programs = Vec::from_iter(samples.into_iter().map(|entry| entry.unwrap().into_path()));
    // No sample builds a table before it reads.
    bench.write_file("table.cpp", &crate::real_class::get_table_source());
    programs.push(bench.get_path("table.cpp"));

    let (mut case_count, mut equal_count) = (0, 0);
    for program in &programs {
        let [forked, direct] = ["", "--languages direct.yaml"].map(|flag| {
            let path = shlex::try_quote(program.to_str().unwrap()).unwrap();
            let report = bench.read_stdout(&format!("./judge run {path} {flag} --json -"));
            let report: Value = serde_json::from_str(&report).unwrap();
            report["cases"].as_array().unwrap().clone()
        });
        let pairs = Vec::from_iter(forked.iter().zip(&direct));
        case_count += direct.len();
        equal_count += (pairs.iter())
            .filter(|(forked, direct)| {
                ["verdict", "reason", "moves"]
                    .iter()
                    .all(|key| forked[key] == direct[key])
            })
            .count();
        if forked.iter().any(|case| case["setup_ms"].is_number()) {
            print_usage(
                &program.file_name().unwrap().to_string_lossy(),
                &forked,
                &direct,
            );
        }
    }
    print_figure(
        &format!("Equal verdicts, {} programs", programs.len()),
        format!("{equal_count} of {case_count} cases"),
        &format_target("all", equal_count == case_count),
    );
}

/// Prints the mean reported time and memory of the `forked` and the `direct` cases of `program`.
fn print_usage(program: &str, forked: &[Value], direct: &[Value]) {
    for (key, description, unit, divisor) in [
        ("cpu_ms", "CPU time", "ms", 1.0),
        ("memory_kib", "memory", "MiB", 1024.0),
    ] {
        let [forked, direct] = [forked, direct].map(|cases| {
            let values = Vec::from_iter(cases.iter().filter_map(|case| case[key].as_f64()));
            values.iter().sum::<f64>() / values.len() as f64 / divisor
        });
        let ratio = forked / direct;
        println!(
            "| `{program}`, {description} | {forked:.1} {unit} | {direct:.1} {unit}, direct launches | {ratio:.2}x | |"
        );
    }
}
