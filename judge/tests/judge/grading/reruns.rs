//! What a rerun judges again, and what it restores after a kill or a failure.

use super::*;
use std::fs;
use std::process::Stdio;

/// Returns the stored result of each group of two students. Its times differ whenever it runs again.
fn read_group_results(context: &TestContext) -> Vec<Value> {
    let records = [100, 101].map(|id| context.read_json(&format!("out/students/s-{id}.json")));
    records
        .iter()
        .flat_map(|record| record["results"]["groups"].as_array().unwrap().clone())
        .collect()
}

#[test]
fn change_reruns_only_the_affected_groups() {
    let context = create_numbered_class(2);
    run(&context, GRADE);
    let list_reruns = |flags: &str| {
        let before = read_group_results(&context);
        run(&context, &format!("{GRADE} {flags}"));
        let pairs = before.into_iter().zip(read_group_results(&context));
        String::from_iter(pairs.map(|(old, new)| if old == new { '.' } else { 'R' }))
    };
    assert_eq!(list_reruns(""), "......");
    context.write("class/100-s.sh", CORRECT_SCRIPT);
    assert_eq!(list_reruns(""), "RRR...");
    context.write(
        "suite/2.yaml",
        "name: Sample\npoints: 3\ncases: [{board: 12345x786}]",
    );
    assert_eq!(list_reruns(""), ".R..R.");
    assert_eq!(list_reruns("--time-limit 2s"), "RRRRRR");
    assert_eq!(read_scores(&context, "out"), "7 7");
    assert_eq!(list_reruns("--regrade"), "RRRRRR");
    assert_eq!(list_reruns("--lang zh"), "......");

    // Another copy of the judge changes no verdict.
    context.install_program(JUDGE, "judge");
    assert_eq!(list_reruns(""), "......");
    assert_eq!(list_reruns("--unset time-limit"), "RRRRRR");
}

#[test]
fn rerun_restores_every_derived_file() {
    let context = create_canvas_class();
    run(&context, GRADE);
    let names = [
        "gradebook.csv",
        "canvas.csv",
        "results.json",
        "score-history.csv",
        "decisions.schema.json",
        "feedback/ada-101.html",
        "sources/ada-101/run.sh",
        "sources/bo-102/run.sh",
    ];
    let read_all = || names.map(|name| context.read(&format!("out/{name}")));
    let expected = read_all();
    context
        .shell_command(
            "rm -r class; cd out; rm -r *.csv *.json *.html *.zip feedback sources/ada-101",
        )
        .assert()
        .success();
    context.write("out/sources/bo-102/run.sh", "edited");
    context.write("out/sources/bo-102/added.txt", "");
    assert_contains(run(&context, "grade --out out"), &["not run again: 2"]);
    assert_eq!(read_all(), expected);
    assert!(
        context.path("out/feedback.zip").exists()
            && !context.path("out/sources/bo-102/added.txt").exists()
    );

    fs::remove_dir_all(context.path("out/students")).unwrap();
    assert_contains(run(&context, "grade --out out"), &["No score changed"]);
}

#[test]
fn missing_toolchain_withholds_the_score_and_a_changed_one_reruns() {
    let context = create_numbered_class(1);
    context.write("class/101-s.toy", CORRECT_SCRIPT);
    let tool = context.path("toy");
    let language = format!(
        "toy: {{extensions: [toy], tool: {}, locate: 'true', run: ['{{tool}}', '{{entry}}']}}",
        tool.display()
    );
    context.write("l.yaml", language);
    let grade = |exit_code| {
        context.run_expect_stdout(&format!("{GRADE} --languages l.yaml"), exit_code);
        read_gradebook(&context, "out", "score verdict")
    };
    assert_eq!(grade(3), ["5|WA", "|JE"]);
    assert_contains(context.read("out/feedback/s-101.html"), &["not a grade"]);
    context.write_script("toy", "exec sh \"$1\"");
    assert_eq!(grade(0), ["5|WA", "10|AC"]);
    context.write_script("toy", "exit 1");
    assert_eq!(grade(0), ["5|WA", "0|RE"]);
}

#[test]
fn killed_run_resumes() {
    let context = create_numbered_class(24);
    run(&context, "grade class --out whole --cases suite");
    let count_records = || {
        context
            .path("out/students")
            .read_dir()
            .map_or(0, Iterator::count)
    };
    for (record_count, signal) in [(1, "KILL"), (6, "INT"), (12, "KILL")] {
        let mut judge = context
            .judge_std_command(&format!("{GRADE} --jobs 1"))
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        wait_until("some records are saved", || count_records() >= record_count);
        send_signal(signal, judge.id());
        judge.wait().unwrap();
    }
    run(&context, "grade --out out");
    assert_eq!(
        context.read("out/gradebook.csv"),
        context.read("whole/gradebook.csv")
    );
    assert_eq!((count_records(), read_history(&context).len()), (24, 24));
    assert_eq!(context.path("out/feedback").read_dir().unwrap().count(), 24);
}

#[test]
fn failed_write_exits_with_3_and_loses_no_score() {
    let context = create_numbered_class(4);
    // With the signal ignored, a write past this limit fails like one to a full disk.
    context
        .shell_command(&format!("trap '' XFSZ; ulimit -f 4; judge {GRADE}"))
        .assert()
        .code(3);
    assert!(!context.path("out/gradebook.csv").exists());
    run(&context, GRADE);
    assert_eq!(read_scores(&context, "out"), "5 10 10 5");
}

#[test]
fn concurrent_runs_take_the_lock_in_turn() {
    let context = create_numbered_class(12);
    let outputs = std::thread::scope(|scope| {
        [(); 2]
            .map(|()| scope.spawn(|| run(&context, GRADE)))
            .map(|judge| judge.join().unwrap())
    });
    assert_eq!(
        outputs
            .iter()
            .filter(|output| output.contains("not run again: 12 students"))
            .count(),
        1
    );
}

#[test]
fn output_directory_may_not_overlap_other_files() {
    let context = create_numbered_class(1);
    context.write("thesis/index.html", "mine");
    for (directory, cause) in [
        ("thesis", "did not write"),
        ("class/out", "never modified"),
        ("class", "never modified"),
        (".", "never modified"),
    ] {
        assert_contains(
            context.run_expect_stderr(&format!("grade class --out {directory}"), 2),
            &[cause],
        );
    }
    assert_eq!(context.read("thesis/index.html"), "mine");
    assert_eq!(context.path("class").read_dir().unwrap().count(), 1);
}
