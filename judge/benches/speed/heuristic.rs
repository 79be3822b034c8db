//! Checking a Python heuristic on every solvable 3x3 board.

use crate::context::*;
use std::time::Duration;

const PROBLEM: &str =
    "task: heuristic\nheuristic: consistent\nanswer: '{value}'\ndrivers: {python: driver.py}";
const DRIVER: &str = "# ---\n# calls: h\nimport sys\nfrom solution import h\n\
                      for line in sys.stdin:\n    print(h([int(tile) for tile in line.split()]))\n";
const MANHATTAN: &str = "def h(b):\n    return sum(abs(i // 3 - (t - 1) // 3) + abs(i % 3 - (t - 1) % 3) \
                         for i, t in enumerate(b) if t)\n";

pub fn run_benchmarks() {
    let bench = &BenchContext::new();
    bench.write_file("problem.yaml", PROBLEM);
    bench.write_file("driver.py", DRIVER);
    bench.write_file("h.py", MANHATTAN);
    for command in ["run", "prove"] {
        let line = format!("./judge {command} h.py --problem problem.yaml");
        let [time] = bench.measure_medians(5, [&line]);
        let input = format!("`{command}`, a Python function, consistency on 181,440 boards");
        print_time_limit(&input, time, Duration::from_secs(5));
    }
}
