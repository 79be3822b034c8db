//! The commands that run no submission.

use crate::context::*;
use std::time::Duration;

pub fn run_benchmarks() {
    let bench = &BenchContext::new();
    bench.time_command("./judge cases export --out test");
    bench.time_command("./judge cases export --format list --out boards.txt");
    bench.time_command("./judge cases import boards.txt --out suite.yaml");
    bench.write_file("in", "2 3 4 1 5 x 7 6 8");
    bench.write_file("out", "ullddrurdllurdruldr");
    for (input, line) in [
        ("`cases init`", "cases init new-#"),
        ("`cases add`", "cases add copy-#.yaml 8 7 6 5 4 3 1 2 x"),
        ("`cases generate`", "cases generate -n 326 --spread"),
        ("`cases check`", "cases check"),
        ("`cases import`", "cases import test"),
        ("`cases export`", "cases export --out pairs-#"),
        ("`cases schema`", "cases schema"),
        ("`check`", "check in out out report"),
    ] {
        let [time] = compute_medians((0..21).map(|round| {
            let copy = bench.get_path(&format!("copy-{round}.yaml"));
            std::fs::copy(bench.get_path("suite.yaml"), copy).unwrap();
            [bench.time_command(&format!(
                "./judge {}",
                line.replace('#', &round.to_string())
            ))]
        }));
        print_time_limit(
            &format!("{input}, built-in suite"),
            time,
            Duration::from_millis(50),
        );
    }

    for (command, line) in [
        ("generate", "generate -n # -o #.yaml"),
        ("check", "check #.yaml"),
        ("export", "export #.yaml --format list --out #.txt"),
        ("import", "import #.txt"),
    ] {
        let [tenth, all] = ["36288", "362880"].map(|boards| {
            bench.measure_time_and_memory(&format!("./judge cases {}", line.replace('#', boards)))
        });
        let input = format!("`cases {command}`, 362,880 boards ({} MiB)", all.1);
        print_overhead(&input, all.0, ("10 times a tenth", tenth.0 * 10), None);
    }
}
