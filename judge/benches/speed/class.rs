//! Grading a class of distinct programs on 50 cases.

use crate::context::*;
use std::time::Duration;

const PROGRAMS: [&str; 3] = [
    "AC/astar.cpp",
    "not_shortest/greedy.cpp",
    "not_shortest/closed_when_queued.cpp",
];
/// These compile in a fifth of the time, which keeps a class of 1,000 practical.
const C_PROGRAMS: [&str; 3] = [
    "AC/ida_star.c",
    "not_shortest/heuristic_counts_blank.c",
    "WA/moves_the_tile.c",
];
/// The peer runs without the checker that a path would require, so its verdicts are ignored.
const PEER: &str = "g++ -O2 \"$0\" -o \"$0.out\" && { oj test -c \"$0.out\" || true; }";

pub fn run_benchmarks() {
    let bench = &BenchContext::new();
    bench.time_command("./judge cases generate -n 50 --spread -o 50.yaml");
    bench.time_command("./judge cases export 50.yaml --out test");
    let grade = |class: &str| format!("./judge grade {class} --out out-{class} --cases 50.yaml");
    let grade_with_cold_cache = |class: &str, students: usize, programs: [&str; 3]| {
        for (student, program) in (0..students).zip(programs.iter().cycle()) {
            let (_, extension) = program.rsplit_once('.').unwrap();
            let source = format!("{}// {student}", read_sample(program));
            bench.write_file(
                &format!("{class}/{}-student.{extension}", 10_000 + student),
                &source,
            );
        }
        _ = std::fs::remove_dir_all(bench.get_path("cache/puzzle-judge"));
        bench.measure_time_and_memory(&grade(class))
    };

    let (hundred, _) = grade_with_cold_cache("100", 100, PROGRAMS);
    let [unchanged_time] = bench.measure_medians(5, [&grade("100")]);
    bench.write_file(
        "peer.sh",
        &format!("ls 100/*.cpp | xargs -n 1 -P \"$(nproc)\" sh -c '{PEER}'"),
    );
    let peer = (
        "`g++ -O2` and online-judge-tools",
        bench.time_command("sh peer.sh"),
    );
    print_speedup("100 students in C++, cold cache", hundred, peer, 2.0);
    print_time_limit(
        "100 students, unchanged",
        unchanged_time,
        Duration::from_secs(1),
    );

    let (tenth, _) = grade_with_cold_cache("tenth", 100, C_PROGRAMS);
    let (thousand, memory) = grade_with_cold_cache("1000", 1000, C_PROGRAMS);
    print_overhead(
        "1,000 students in C, cold cache",
        thousand,
        ("10 times 100", tenth * 10),
        Some(1.0),
    );
    print_figure(
        "1,000 students, memory",
        format!("{memory} MiB"),
        &format_target("under 200 MB", memory < 190),
    );
    print_time_limit(
        "1,000 students, unchanged",
        bench.measure_medians(3, [&grade("1000")])[0],
        Duration::from_secs(1),
    );
    let merge = bench.time_command("./judge merge out-1000 --out merged");
    print_figure("1,000 students, `merge`", format!("{merge:.1?}"), "");

    print_time_limit(
        "1,000 students, `decide`",
        measure_decision(bench, "out-1000"),
        Duration::from_secs(1),
    );
}

/// Times a decision in classes of 1,000 and 3,000 shell scripts, which need no build.
pub fn run_scaling_benchmarks() {
    let bench = &BenchContext::new();
    bench.time_command("./judge cases generate -n 50 --spread -o 50.yaml");
    let [small, large] = [1000, 3000].map(|student_count| {
        for student in 0..student_count {
            let path = format!("{student_count}/{}-student.sh", 10_000 + student);
            bench.write_file(&path, &format!("#!/bin/sh\necho unsolvable # {student}\n"));
        }
        let grade =
            format!("./judge grade {student_count} --out out-{student_count} --cases 50.yaml");
        let first_time = bench.time_command(&grade);
        let (rerun_time, memory) = bench.measure_time_and_memory(&grade);
        (
            [
                first_time,
                rerun_time,
                measure_decision(bench, &format!("out-{student_count}")),
            ],
            memory,
        )
    });
    print_time_limit(
        "1,000 students, `decide`",
        small.0[2],
        Duration::from_secs(1),
    );
    for (index, step) in ["first `grade`", "unchanged", "`decide`"]
        .iter()
        .enumerate()
    {
        let baseline = ("3 times 1,000", small.0[index] * 3);
        print_overhead(
            &format!("3,000 students, {step}"),
            large.0[index],
            baseline,
            Some(1.1),
        );
    }
    print_figure("3,000 students, memory", format!("{} MiB", large.1), "");
}

/// Returns the median time of a decision that changes one score in the output directory `directory`.
fn measure_decision(bench: &BenchContext, directory: &str) -> Duration {
    let times = (1..=5).map(|points| {
        [bench.time_command(&format!("./judge decide {directory} 10001 score={points}"))]
    });
    compute_medians(times)[0]
}
