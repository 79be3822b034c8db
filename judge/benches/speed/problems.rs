//! For each built-in problem, the time to generate a seeded suite.

use crate::context::*;
use std::time::Duration;

pub fn run_benchmarks() {
    let bench = &BenchContext::new();
    for line in bench.read_stdout("./judge problems").lines() {
        let problem = line.split(' ').next().unwrap();
        let [time] = compute_medians((1..=3).map(|seed| {
            [bench.time_command(&format!(
                "./judge cases init {problem}-{seed} --problem {problem} --seed {seed}"
            ))]
        }));
        print_time_limit(&format!("`{problem}`"), time, Duration::from_secs(5));
    }
}
