//! Output directories of the released formats open with the same grades.

use super::*;

const COLUMNS: &str = "student id score max_score verdict late";

/// Extracts `archive` beside a copy of `SMALL_SUITE`.
fn extract_fixture(archive: &[u8]) -> TestContext {
    let context = TestContext::with_suite();
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(archive)).unwrap();
    archive.extract(context.path("")).unwrap();
    context
}

/// Extracts what judge 0.1.0 wrote for `class/` on `SMALL_SUITE` (`whole/`, `part-1/`, `part-2/`) and
/// for `one/` on its built-in suite (`built-in/`).
fn extract_format_1() -> TestContext {
    extract_fixture(include_bytes!("../../data/format-1.zip"))
}

/// Extracts what judge 0.2.0 wrote for `SMALL_SUITE` (`canvas/`, `moodle/`, `part-1/`, `part-2/`) and
/// for its built-in suite (`built-in/`), with the downloads and LMS exports that it was given.
fn extract_format_2() -> TestContext {
    extract_fixture(include_bytes!("../../data/format-2.zip"))
}

#[test]
fn format_2_opens_without_flags_and_runs_nothing() {
    let context = extract_format_2();
    std::fs::remove_dir_all(context.path("suite")).unwrap();
    for (directory, student_count) in [("canvas", 5), ("moodle", 3), ("built-in", 2)] {
        let expected = read_gradebook(&context, directory, COLUMNS);
        let output = run(&context, &format!("grade --out {directory}"));
        assert_contains(
            output,
            &[&format!("not run again: {student_count} students")],
        );
        assert_eq!(read_gradebook(&context, directory, COLUMNS), expected);
        assert_eq!(
            context
                .read(&format!("{directory}/score-history.csv"))
                .lines()
                .count(),
            1
        );
        assert_contains(
            run(&context, &format!("grade --out {directory} --regrade")),
            &["No score changed"],
        );
    }
    assert_contains(
        context.read("built-in/feedback/bo-10002.html"),
        &["lang=\"zh-CN\""],
    );
    run(&context, "merge part-1 part-2 --out merged");
    assert_eq!(read_scores(&context, "merged"), "10 5 - - 5");
    assert!(context.path("part-1/received/memory.json").exists());
}

#[test]
fn format_2_keeps_its_resubmissions_and_recognizes_its_exports() {
    let context = extract_format_2();
    // The LMS now holds the grades that the directories exported.
    context.write("worksheet.csv", context.read("moodle/moodle.csv"));
    context.write(
        "export.csv",
        replace_required(&context.read("export.csv"), "s1,A,,", "s1,A,,40"),
    );
    for (directory, flags) in [
        ("canvas", "--time-limit 2s --canvas-gradebook export.csv"),
        ("moodle", "--moodle-worksheet worksheet.csv"),
    ] {
        let columns = format!("{COLUMNS} judged_score comment section");
        let export = format!("{directory}/{directory}.csv");
        let expected = (
            read_gradebook(&context, directory, &columns),
            context.read(&export),
        );
        let output = run(
            &context,
            &format!("grade {directory}-first.zip --out {directory} --cases suite {flags}"),
        );
        assert_not_contains(output, &["has the grade", ".edited.", "another attempt"]);
        assert_eq!(
            (
                read_gradebook(&context, directory, &columns),
                context.read(&export)
            ),
            expected
        );
    }
}

#[test]
fn killed_migration_is_completed() {
    let context = extract_format_2();
    let expected = read_gradebook(&context, "canvas", COLUMNS);
    // This is the state after the commit, when only one of the new files has been moved into place.
    let script = "cp -r canvas done; judge grade --out done
        mkdir -p canvas/.judge-migration/received; cp -r done/{cases,students} canvas/.judge-migration
        cp done/received/{exports,history}.json canvas/.judge-migration/received
        cp -r done/received/{files,inputs.json} canvas/received";
    context.shell_command(script).assert().success();
    assert_contains(
        run(&context, "grade --out canvas"),
        &["not run again: 5 students"],
    );
    assert_eq!(read_gradebook(&context, "canvas", COLUMNS), expected);
}

#[test]
fn format_1_keeps_its_grades() {
    let context = extract_format_1();
    let columns = format!("{COLUMNS} Secret note");
    let expected = read_gradebook(&context, "whole", &columns);
    assert_contains(
        run(&context, "merge part-1 part-2 --out merged"),
        &["notes.txt"],
    );
    assert_eq!(read_gradebook(&context, "merged", &columns), expected);
    assert_contains(
        context.read("merged/feedback/bo-102.html"),
        &["ullddrurdllurdruldr"],
    );

    context.write("later/ed_105_9005_run.sh", CORRECT_SCRIPT);
    let old_gradebook = context.read("whole/gradebook.csv");
    for directory in ["whole", "merged"] {
        run(&context, &format!("grade later --out {directory}"));
        assert_eq!(read_gradebook(&context, directory, &columns)[..4], expected);
        assert_contains(
            context.read(&format!("{directory}/canvas.csv")),
            &["bo,102,,5", "ed,105,,10"],
        );
    }
    let backup = context
        .path("whole/previous")
        .read_dir()
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(
        std::fs::read_to_string(backup.path().join("gradebook.csv")).unwrap(),
        old_gradebook
    );

    context.write("suite/4.yaml", "points: 10\ncases: [{board: 13245678x}]");
    run(&context, "grade --out whole --cases suite");
    assert_contains(
        &read_gradebook(&context, "whole", "score max_score late note")[1],
        &["5|10|late|out of date"],
    );
    run(&context, "grade class --out whole");
    assert_eq!(read_scores(&context, "whole"), "10 15 - 0 10");
}

#[test]
fn format_1_keeps_its_built_in_boards() {
    let context = extract_format_1();
    let expected = read_boards(&context, "built-in", "half-10001");
    context.write("later/10002-bo.sh", HALF_CORRECT_SCRIPT);
    for download in ["later", "one"] {
        run(&context, &format!("grade {download} --out built-in"));
        assert_eq!(
            read_gradebook(&context, "built-in", "score max_score note"),
            ["0|100|"; 2]
        );
        assert_eq!(read_boards(&context, "built-in", "bo-10002"), expected);
    }
}

#[test]
fn newer_format_is_refused() {
    let context = create_numbered_class(1);
    run(&context, GRADE);
    let inputs = context.read("out/received/inputs.json");
    context.write(
        "out/received/inputs.json",
        replace_required(&inputs, "\"version\":3", "\"version\":4"),
    );
    assert_contains(context.run_expect_stderr(GRADE, 2), &["format 4"]);
}
