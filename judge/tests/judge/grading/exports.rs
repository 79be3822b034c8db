//! No export overwrites a file, a grade or a comment that someone else wrote.

use super::*;
use crate::class_support::append_to_file;

#[test]
fn replaced_and_edited_exports_stay_recoverable() {
    let context = TestContext::with_suite();
    context.write("class/ada_101_9001_run.sh", HALF_CORRECT_SCRIPT);
    run(&context, GRADE);
    let first_export = context.read("out/canvas.csv");
    context.write("class/ada_101_9001_run.sh", CORRECT_SCRIPT);
    assert_not_contains(run(&context, GRADE), &["edited"]);
    let backup = context
        .path("out/previous")
        .read_dir()
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(
        std::fs::read_to_string(backup.path().join("canvas.csv")).unwrap(),
        first_export
    );

    for suffix in ["edited", "edited-2"] {
        let gradebook = context.read("out/gradebook.csv");
        for sheet in ["gradebook", "canvas"] {
            append_to_file(&context, &format!("out/{sheet}.csv"), suffix);
        }
        assert_contains(run(&context, GRADE), &[&format!("canvas.{suffix}.csv")]);
        assert_eq!(
            context.read(&format!("out/gradebook.{suffix}.csv")),
            gradebook.clone() + suffix
        );
        assert_eq!(context.read("out/gradebook.csv"), gradebook);
    }
}

#[test]
fn moodle_export_keeps_foreign_grades_and_comments() {
    let context = TestContext::with_suite();
    for name in ["Ada_1", "Bo_2", "Cy_3"] {
        context.write(
            &format!("class/{name}_assignsubmission_file/run.sh"),
            HALF_CORRECT_SCRIPT,
        );
    }
    let worksheet = "Identifier,Full name,Status,Grade,Maximum Grade,Feedback comments\n\
        Participant 1,Ada,,9.00,10.00,\nParticipant 2,Bo,,,10.00,Well done\nParticipant 3,Cy,,,10.00,\n";
    context.write("sheet.csv", worksheet);
    let export = || {
        let output = run(&context, &format!("{GRADE} --moodle-worksheet sheet.csv"));
        assert_contains(
            output,
            &["Ada (1): the Moodle worksheet has the grade 9.00"],
        );
        let rows = parse_csv_rows(&context.read("out/moodle.csv"));
        Vec::from_iter(rows[1..].iter().map(|row| format!("{} {}", row[3], row[5])))
    };
    assert_eq!(
        export(),
        ["9.00 ", "5.00 Well done", "5.00 5/10, wrong answer"]
    );

    // This is the worksheet that Moodle exports after that upload.
    context.write("sheet.csv", context.read("out/moodle.csv"));
    append_to_file(
        &context,
        DECISIONS,
        "  Cy:\n    adjust: 20\n    extra_credit: 15\n    comment: |\n      a < b\n      again\n",
    );
    assert_eq!(export()[2], "10.00 25/10, wrong answer. a &lt; b again");
}

#[test]
fn canvas_export_uses_its_assignment_and_keeps_foreign_grades() {
    let context = create_canvas_class();
    let write_gradebook = |ada_grade: &str| {
        let text = format!(
            "Student,ID,SIS User ID,Section,Quiz (7),Puzzle (8),Current Score\n,,,,,Manual Posting,\n    Points Possible,,,,5.00,50.00,(read only)\n\
             \"Lovelace, Ada\",101,s1,A,1,{ada_grade},\n\"Berg, Bo\",102,s2,A,,EX,\n\"Bond, Bo\",103,s3,A,,,\n\"Dunn, Di\",104,s4,A,,,\n\
             \"Eng, Ed\",105,s5,B,,,\n\"Student, Test\",999,,A,,,\n"
        );
        context.write("export.csv", text);
    };
    let grade = format!("{GRADE} --canvas-gradebook export.csv");
    write_gradebook("");
    assert_contains(
        context.run_expect_stderr(&grade, 2),
        &["--assignment", "Quiz (7), Puzzle (8)"],
    );
    assert_contains(
        run(&context, &format!("{grade} --assignment puzzle")),
        &["nothing: Eng, Ed (105)\n", "has the grade EX"],
    );
    let header = "Student,ID,Section,Puzzle (8)\r\nPoints Possible,,,50\r\n";
    assert_eq!(
        context.read("out/canvas.csv"),
        format!("{header}\"Lovelace, Ada\",101,A,50\r\n")
    );

    write_gradebook("50.00");
    append_to_file(
        &context,
        DECISIONS,
        "  s1:\n    adjust: -1\n  102:\n    score: 2\n",
    );
    run(&context, &grade);
    let rows = "\"Berg, Bo\",102,A,10\r\n\"Lovelace, Ada\",101,A,45\r\n";
    assert_eq!(context.read("out/canvas.csv"), format!("{header}{rows}"));
    write_gradebook("48.00");
    assert_contains(run(&context, &grade), &["has the grade 48.00"]);
    assert_not_contains(context.read("out/canvas.csv"), &["Ada"]);
}
