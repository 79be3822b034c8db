//! The cost of a sandboxed case, and the latency of stopping a run that exceeds its limit.

use crate::context::*;
use std::time::Duration;

const SPAWN_LOOP: &str = "spawn loop";
const PROBLEM_WITH_PARTS: &str = "answer: '{path}'
unsolvable: unsolvable
parts: [{name: a, points: 1}, {name: b, points: 1}]
";

pub fn run_benchmarks() {
    let bench = &BenchContext::new();
    let run = |count, jobs| {
        format!(
            "./judge run noop --jobs {jobs} --cases {}",
            bench.generate_unsolvable_suite(count)
        )
    };
    let spawn = |count, jobs| format!("./spawn {count} {jobs} noop");

    let [one, launches] = bench.measure_medians(101, [&run(1, 1), &spawn(100, 1)]);
    print_overhead(
        "1 case, start to exit",
        one,
        ("one launch", launches / 100),
        Some(12.0),
    );

    let bwrap = which::which("bwrap").expect("bubblewrap is installed");
    let bwrap = format!("{} --unshare-all --ro-bind noop /p /p", bwrap.display());
    bench.time_command(&format!(
        "./judge cases export {} --out test",
        bench.generate_unsolvable_suite(500)
    ));
    let [judge, baseline, bwrap, oj] = bench.measure_medians(
        5,
        [
            &run(500, 1),
            &spawn(500, 1),
            &format!("./spawn 500 1 {bwrap}"),
            "oj test -c ./noop",
        ],
    );
    print_overhead("500 cases, 1 job", judge, (SPAWN_LOOP, baseline), None);
    print_speedup("500 cases, 1 job", judge, ("bubblewrap", bwrap), 2.0);
    print_speedup("500 cases, 1 job", judge, ("online-judge-tools", oj), 2.0);
    let [traced] = bench.measure_medians(5, [&format!("env JUDGE_LANDLOCK_ABI=0 {}", run(500, 1))]);
    print_speedup(
        "500 cases, 1 job, no Landlock",
        traced,
        ("bubblewrap", bwrap),
        2.0,
    );

    let [one_job, baseline, two_jobs] =
        bench.measure_medians(9, [&run(5000, 1), &spawn(5000, 1), &run(5000, 2)]);
    print_overhead(
        "5,000 cases, 1 job",
        one_job,
        (SPAWN_LOOP, baseline),
        Some(1.25),
    );
    print_speedup("5,000 cases, 2 jobs", two_jobs, ("1 job", one_job), 1.8);
    bench.write_file("parts.yaml", PROBLEM_WITH_PARTS);
    for part in ["a", "b"] {
        bench.time_command(&format!("./judge cases generate --problem parts.yaml --part {part} --unsolvable -n 2500 -o parts/{part}.yaml"));
    }
    let run_parts = "./judge run noop --jobs 1 --cases parts";
    let [judge, baseline] = bench.measure_medians(9, [run_parts, &spawn(5000, 1)]);
    print_overhead(
        "5,000 cases in 2 parts, 1 job",
        judge,
        (SPAWN_LOOP, baseline),
        Some(1.25),
    );

    let [judge, baseline] = bench.measure_medians(3, [&run(50_000, 2), &spawn(50_000, 2)]);
    print_overhead(
        "50,000 cases, 2 jobs",
        judge,
        (SPAWN_LOOP, baseline),
        Some(1.25),
    );

    bench.time_command("./judge cases generate --solvable -n 5000 -o solvable.yaml");
    let failing = "./judge run noop --jobs 1 --cases solvable.yaml --json report.json";
    let [judge, baseline] = compute_medians((0..5).map(|_| {
        [
            bench.time_with_exit_code(failing, 1),
            bench.time_command(&spawn(5000, 1)),
        ]
    }));
    print_overhead(
        "5,000 wrong answers, 1 job, `--json`",
        judge,
        (SPAWN_LOOP, baseline),
        Some(1.25),
    );

    bench.compile_c(
        "endless",
        "int main(void) { for (volatile long i = 0; i < 1e10; i++) {} }",
    );
    let cases = bench.generate_unsolvable_suite(20);
    let report = bench.read_stdout(&format!("./judge run endless --cases {cases} --json -"));
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    let cpu_times = report["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| case["cpu_ms"].as_f64());
    let overrun = Duration::from_secs_f64(cpu_times.flatten().fold(0.0, f64::max) / 1000.0 - 1.0);
    print_time_limit(
        "CPU time past a 1 s limit, worst of 20",
        overrun,
        Duration::from_millis(50),
    );
}
