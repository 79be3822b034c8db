//! A class of 26 with the algorithms, languages and faults of public solutions, on the default
//! suite. `JUDGE_BASELINE` names an older `judge` binary to compare with.

use crate::context::*;
use std::time::Duration;

/// Each source file implements several algorithms and faults. These placeholders select one of each.
const SEARCH_PLACEHOLDER: &str = "CHOSEN_SEARCH";
const FAULT_PLACEHOLDER: &str = "CHOSEN_FAULT";
/// Selects the boards on which a rare fault shows.
const SALT_PLACEHOLDER: &str = "CHOSEN_SALT";

#[derive(Clone, Copy)]
struct ProgramTemplate {
    extension: &'static str,
    source: &'static str,
}

const CPP: ProgramTemplate = ProgramTemplate {
    extension: "cpp",
    source: include_str!("real_class/search.cpp"),
};
const PYTHON: ProgramTemplate = ProgramTemplate {
    extension: "py",
    source: include_str!("real_class/search.py"),
};
const JAVA: ProgramTemplate = ProgramTemplate {
    extension: "java",
    source: include_str!("real_class/Main.java"),
};

const FIFTEEN_SOURCE: &str = include_str!("real_class/fifteen.c");

/// The number of students, their template, their algorithm and their fault.
const CLASS: [(usize, ProgramTemplate, &str, &str); 13] = [
    (7, CPP, "astar", "none"),
    (1, CPP, "astar without parity", "none"),
    (2, CPP, "breadth first", "none"),
    (3, CPP, "table", "none"),
    (2, CPP, "greedy", "none"),
    (2, CPP, "astar", "solved board is unsolvable"),
    (1, CPP, "astar", "sleeps"),
    (2, CPP, "misplaced", "1 in 100"),
    (1, CPP, "misplaced", "1 in 300"),
    (2, PYTHON, "astar", "none"),
    (1, JAVA, "astar", "none"),
    (1, JAVA, "astar without parity", "none"),
    (1, JAVA, "breadth first", "none"),
];

impl ProgramTemplate {
    fn instantiate(self, search: &str, fault: &str) -> String {
        self.source
            .replace(SEARCH_PLACEHOLDER, search)
            .replace(FAULT_PLACEHOLDER, fault)
    }
}

pub fn run_benchmarks() {
    let bench = &BenchContext::new();
    let baseline = std::env::var_os("JUDGE_BASELINE").map(|path| {
        std::fs::copy(path, bench.get_path("baseline")).expect("JUDGE_BASELINE is a readable file");
        bench.read_stdout("./baseline --version")
    });
    let baseline = baseline.as_deref();

    write_class(bench);
    compare_versions("26 students, cold cache", baseline, 1.5, |judge| {
        _ = std::fs::remove_dir_all(bench.get_path("cache/puzzle-judge"));
        bench.time_command(&format!("./{judge} grade class --out out-{judge}"))
    });

    bench.time_command("./judge cases generate --solvable -n 40 -o 40.yaml");
    bench.write_file("last/10000-slow.cpp", &CPP.instantiate("table", "none"));
    bench.write_file("last/10001-quick.cpp", &CPP.instantiate("astar", "none"));
    bench.time_command("./judge cases generate --solvable -n 400 -o 400.yaml");
    // The destructor of a map runs in every case, after the point at which the program is forked.
    for (search, description) in [
        ("table, never freed", "never freed"),
        ("table", "freed at exit"),
    ] {
        let source = "table/10000-student.cpp";
        bench.write_file(source, &CPP.instantiate(search, "none"));
        for (command, arguments) in [
            ("run", format!("{source} --cases 400.yaml")),
            ("grade", "table --cases 400.yaml --out out-table".to_owned()),
            ("prove", format!("{source} --sample 400")),
        ] {
            let input = format!("`{command}`, 400 cases after building a table, {description}");
            compare_versions(&input, baseline, 10.0, |judge| {
                _ = std::fs::remove_dir_all(bench.get_path("out-table"));
                // The first command fills the build cache.
                bench.time_command(&format!("./{judge} run {source} --board 12345678x"));
                bench.time_command(&format!("./{judge} {command} {arguments}"))
            });
        }
    }

    bench.write_file("Main.java", &JAVA.instantiate("astar", "none"));
    compare_versions("Java A* on the built-in suite", baseline, 1.5, |judge| {
        bench.time_command(&format!("./{judge} run Main.java --board 12345678x"));
        bench.time_command(&format!("./{judge} run Main.java"))
    });

    for student in 0..6 {
        let path = format!("4x4/{}-student.c", 10_000 + student);
        bench.write_file(&path, &format!("{FIFTEEN_SOURCE}// {student}"));
    }
    compare_versions("6 students on `aizu-13c`", baseline, 2.0, |judge| {
        bench.time_command(&format!(
            "./{judge} grade 4x4 --out 4x4-{judge} --problem aizu-13c"
        ))
    });

    let grade = "./judge grade last --out out-last --cases 40.yaml --regrade";
    let [all_jobs, one_job] = bench.measure_medians(3, [grade, &format!("{grade} --jobs 1")]);
    let core_count = std::thread::available_parallelism().map_or(1, usize::from);
    print_speedup(
        "One slow student at the end",
        all_jobs,
        ("`--jobs 1`", one_job),
        (core_count * 8) as f64 / 10.0,
    );
}

/// Counts how often `grade` notices a rare fault in a slow program that joins the class.
pub fn measure_detection() {
    const TRIAL_COUNT: usize = 20;
    let bench = &BenchContext::new();
    write_class(bench);
    let source = CPP.instantiate("astar", "1 in 100, after 15 ms");
    // The other students' results are stored, so each later trial runs only the new program.
    let is_detected = |trial: &usize| {
        let source = source.replace(SALT_PLACEHOLDER, &trial.to_string());
        bench.write_file("class/20000-slow.cpp", &source);
        let report = bench.read_stdout("./judge grade class --out out");
        let row = report.lines().find(|line| line.contains("(20000)"));
        let row = row.expect("the report lists the student");
        row.starts_with("WA") || report.contains("(20000): it passes the suite, but fails")
    };
    let count = (0..TRIAL_COUNT).filter(is_detected).count();
    print_figure(
        "A fault on 1 board in 100, at 15 ms a board",
        format!("noticed in {count} of {TRIAL_COUNT} trials"),
        &format_target("19 of 20", count >= 19),
    );
}

/// Returns a C++ program that builds a table before it reads the board.
pub fn get_table_source() -> String {
    CPP.instantiate("table", "none")
}

/// Writes the submissions of `CLASS` to the directory `class`.
fn write_class(bench: &BenchContext) {
    let students = CLASS.iter().flat_map(|row| std::iter::repeat_n(row, row.0));
    for (index, &(_, template, search, fault)) in students.enumerate() {
        // Trailing newlines make each file distinct, so that no two students share a build.
        let source = template.instantiate(search, fault) + &"\n".repeat(index);
        let name = format!("class/{}-student.{}", 10_000 + index, template.extension);
        bench.write_file(&name, &source);
    }
}

/// Prints the row `input`. `measure` receives the file name of a binary: `judge`, and also
/// `baseline` if `baseline_version` is set.
fn compare_versions(
    input: &str,
    baseline_version: Option<&str>,
    min_ratio: f64,
    measure: impl Fn(&str) -> Duration,
) {
    let time = measure("judge");
    match baseline_version {
        Some(version) => print_speedup(input, time, (version, measure("baseline")), min_ratio),
        None => print_figure(input, format!("{time:.2?}"), ""),
    }
}
