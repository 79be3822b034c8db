//! The cost of a build, and of a case in each language.

use crate::context::*;
use std::time::Duration;

pub fn run_benchmarks() {
    let mut bench = BenchContext::new();
    // A bare launch must do the same work, and Node.js loads extra modules when stdout is a pipe.
    bench.is_output_piped = true;
    let bench = &bench;
    measure_builds(bench);
    let find_tool = |tool| which::which(tool).unwrap().display().to_string();
    // A native program launches fastest when it is linked statically and then copied.
    let format_static_build = |build| format!("sh -c '{build} && rm -f bare && cp linked bare'");
    let programs = [
        (
            "a.c",
            NOOP_SOURCE,
            &*format_static_build("gcc -O2 -w -static a.c -o linked"),
            "bare".to_owned(),
            2000,
        ),
        (
            "a.cpp",
            "#include <iostream>\nint main() { std::cout << \"unsolvable\"; }",
            &format_static_build("g++ -O2 -static a.cpp -o linked"),
            "bare".to_owned(),
            2000,
        ),
        (
            "a.rs",
            "fn main() { println!(\"unsolvable\"); }",
            &format_static_build("rustc -O -Ctarget-feature=+crt-static a.rs -o linked"),
            "bare".to_owned(),
            2000,
        ),
        (
            "a.go",
            "package main\nimport \"fmt\"\nfunc main() { fmt.Println(\"unsolvable\") }",
            &format_static_build("go build -o linked a.go"),
            "bare".to_owned(),
            1000,
        ),
        (
            "A.java",
            "class A { public static void main(String[] a) { System.out.println(\"unsolvable\"); } }",
            "javac A.java",
            format!("{} A", find_tool("java")),
            50,
        ),
        (
            "a.js",
            "console.log('unsolvable')",
            "true",
            format!("{} a.js", find_tool("node")),
            50,
        ),
    ];
    for (file, source, build, bare, count) in programs {
        bench.write_file(file, source);
        bench.time_command(build);
        let cases = bench.generate_unsolvable_suite(count);
        let [judge, baseline] =
            measure_case_and_launch(bench, file, &format!("--cases {cases}"), &bare, [count; 2]);
        let (input, baseline) = (format!("A case of `{file}`"), ("bare launch", baseline));
        match file.ends_with(".java") {
            true => print_speedup(&input, judge, baseline, 1.5),
            false => print_overhead(&input, judge, baseline, Some(1.25)),
        }
    }
    measure_python(bench);
}

fn measure_python(bench: &BenchContext) {
    const COUNT: usize = 1000;
    let python = bench.read_stdout("python3 -c 'import sys; print(sys.executable)'");
    let bare = format!("{python} a.py");
    for (file, source, problem, board) in [
        ("a.py", "print('unsolvable')", "acwing", "21345678x"),
        (
            "educoder.py",
            "class Solution:\n    def salvePuzzle(self, a, b): return ''",
            "educoder",
            "012345678",
        ),
        (
            "leetcode.py",
            "class Solution:\n    def slidingPuzzle(self, b: List[List[int]]): return 0",
            "leetcode-773",
            "1,2,3/4,5,0",
        ),
    ] {
        bench.write_file(file, source);
        let cases = format!("--board {board} ").repeat(COUNT) + "--problem " + problem;
        let [judge, launch] =
            measure_case_and_launch(bench, file, &cases, &bare, [COUNT, COUNT / 10]);
        print_speedup(
            &format!("A case of `{file}`"),
            judge,
            ("bare launch", launch),
            8.0,
        );
    }
}

fn measure_case_and_launch(
    bench: &BenchContext,
    file: &str,
    cases: &str,
    bare: &str,
    [count, launches]: [usize; 2],
) -> [Duration; 2] {
    let run = format!("./judge run {file} --jobs 1 {cases}");
    bench.time_command(&run);
    let [judge, baseline] =
        bench.measure_medians(7, [&run, &format!("./spawn {launches} 1 {bare}")]);
    [judge / count as u32, baseline / launches as u32]
}

fn measure_builds(bench: &BenchContext) {
    let run = "./judge run main.cpp --board 12345678x";
    let build = |version: usize| {
        bench.write_file(
            "main.cpp",
            &format!("{}// {version}", read_sample("AC/astar.cpp")),
        );
        [
            bench.time_command(run),
            bench.time_command("g++ -O2 main.cpp"),
        ]
    };
    print_figure(
        "The first C++ build, with its header",
        format!("{:.1?}", build(0)[0]),
        "",
    );
    let [judge, plain] = compute_medians((1..=7).map(build));
    print_speedup("A later C++ build", judge, ("`g++ -O2`", plain), 2.0);
    print_time_limit(
        "A cached build and 1 case",
        bench.measure_medians(51, [run])[0],
        Duration::from_millis(20),
    );
}
