//! Problems with parts in a gradebook, and the marks for their manual parts.

use super::*;

const PROBLEM: &str = "answer: '{path}'
parts:
  - {name: bfs, points: 30, entry: bfs.sh}
  - {name: astar, points: 40, entry: astar.sh}
  - {name: report, points: 30, manual: true}
";
const CORRECT: &str = "#!/bin/sh\necho r\n";
const WRONG: &str = "#!/bin/sh\necho l\n";

/// Grades a Canvas class in which Ada passes both parts, Bo passes one and Cy submitted only one.
fn grade_assignment() -> TestContext {
    let context = TestContext::new();
    context.write("hw.yaml", PROBLEM);
    context.write(
        "suite/1.yaml",
        "problem: ../hw.yaml\ncases: [{board: 1234567x8}]",
    );
    for (name, contents) in [
        ("ada_101_9001_bfs.sh", CORRECT),
        ("ada_101_9002_astar.sh", CORRECT),
        ("ada_101_9003_report.pdf", "%PDF"),
        ("bo_LATE_102_9004_bfs.sh", WRONG),
        ("bo_LATE_102_9005_astar.sh", CORRECT),
        ("cy_103_9006_bfs.sh", CORRECT),
    ] {
        context.write(&format!("class/{name}"), contents);
    }
    run(&context, GRADE);
    context
}

#[test]
fn manual_marks_complete_the_total() {
    let context = grade_assignment();
    let read_rows = || read_gradebook(&context, "out", "score max_score bfs astar report");
    assert_eq!(read_rows(), ["|100|30|40|", "|100|0|40|", "|100|30|0|"]);
    assert_eq!(context.read("out/sources/ada-101/report.pdf"), "%PDF");
    let template = context.read("out/marks-template.csv");
    assert_eq!(
        template,
        "\u{feff}id,student,report,comment,days_late\r\n101,ada,,,\r\n102,bo,,,\r\n103,cy,,,\r\n"
    );

    context.write(
        "out/marks-template.csv",
        replace_required(&template, "ada,,", "ada,30,Clear"),
    );
    context.write(
        "second.csv",
        "Marks for homework 3\nID;Report (30);Days late\n102;20,5;2\n103;10;\n",
    );
    run(&context, "grade --out out --marks out/marks-template.csv");
    run(&context, "grade --out out --marks second.csv");
    assert_eq!(
        read_rows(),
        ["100|100|30|40|30", "60.5|100|0|40|20.5", "|100|30|0|10"]
    );
    assert_contains(
        context.read("out/canvas.csv"),
        &["Points Possible,,,100", "ada,101,,100"],
    );
    assert_contains(context.read("out/marks-template.csv"), &["Clear"]);

    // A part without a program scores 0 only once the instructor has confirmed that.
    run(&context, "decide out 103 reviewed=true");
    run(&context, "decide out 101 marks.report=27");
    run(&context, "decide out --all late_penalty=10%/day");
    assert_eq!(read_scores(&context, "out"), "97 48.4 40");
    assert_contains(
        read_history(&context).join("\n"),
        &["ada|101|100|97|decision marks.report: 27"],
    );
}

#[test]
fn invalid_marks_sheet_names_its_row_and_changes_nothing() {
    let context = grade_assignment();
    let gradebook = context.read("out/gradebook.csv");
    for (sheet, cause) in [
        ("name,report\nada,1\n", "no column headed `id`"),
        ("id,essay\n101,1\n", "none of the columns report"),
        (
            "id,report,comment\n101,1,\n102,good,\n",
            "row 3: `good` is not a number of points",
        ),
        (
            "id,report\n109,1\n",
            "row 2: no student has the id or name `109`",
        ),
        ("id,report\n101,1\n101,2\n", "row 3: `101` is also in row 2"),
        (
            "id,report,Late days\n101,1,2\n",
            "did you mean `days_late`?",
        ),
        ("id,report,report\n101,1,2\n", "two columns for report"),
        (
            "id,report (draft),report (final)\n101,1,2\n",
            "two columns for report",
        ),
        ("id,Report (10 pts)\n101,8\n", "worth 30 points"),
        (
            "id,reprot,comment\n101,1,\n",
            "row 1 has the column `reprot`; did you mean `report`?",
        ),
    ] {
        context.write("marks.csv", sheet);
        assert_contains(
            context.run_expect_stderr("grade --out out --marks marks.csv", 2),
            &["marks.csv", cause],
        );
    }
    run(&context, "grade --out out");
    assert_eq!(context.read("out/gradebook.csv"), gradebook);
}

#[test]
fn extra_case_failure_names_the_case_file_of_its_part() {
    let context = TestContext::new();
    context.write("hw.yaml", PROBLEM);
    for part in ["bfs", "astar"] {
        context.write(
            &format!("suite/{part}.yaml"),
            format!("problem: ../hw.yaml\npart: {part}\ncases: [{{board: 1234567x8}}]"),
        );
    }
    context.write("class/10001-ada/bfs.sh", WRONG);
    context.write("class/10001-ada/astar.sh", CORRECT);
    run(&context, GRADE);
    assert_contains(
        context.read("out/gradebook.csv"),
        &["judge cases add suite/astar.yaml"],
    );
}

#[test]
fn sheet_values_are_not_inherited_by_a_resubmission() {
    let context = grade_assignment();
    context.write("marks.csv", "id,report,days_late\n101,20,0\n102,20,1\n");
    run(&context, "decide out --all late_penalty=10%/day");
    run(&context, "grade --out out --marks marks.csv");
    assert_eq!(read_scores(&context, "out"), "90 54 -");

    context.write("later/ada_LATE_101_9011_bfs.sh", CORRECT);
    context.write("later/ada_LATE_101_9012_astar.sh", CORRECT);
    let output = run(&context, "grade later --out out");
    assert_eq!(read_scores(&context, "out"), "- 54 -");
    assert_contains(output, &["judge decide out 101 days_late=DAYS"]);

    // An edit of another row confirms nothing.
    context.write("marks.csv", "id,report,days_late\n101,20,0\n102,30,1\n");
    run(&context, "grade --out out --marks marks.csv");
    assert_eq!(read_scores(&context, "out"), "- 63 -");

    let read_note = || read_gradebook(&context, "out", "score note").remove(0);
    run(&context, "decide out 101 attempt=1");
    assert_eq!(read_note(), "90|");
    run(&context, "decide out 101 attempt= days_late=2");
    assert_contains(read_note(), &["72|", "`marks.report: 20`"]);
    run(&context, "decide out 101 marks.report=20");
    assert_eq!(read_note(), "72|");
}

#[test]
fn reviewed_student_without_a_program_keeps_marks_and_late_penalty() {
    let context = grade_assignment();
    context.write("later/di_LATE_104_9020_report.pdf", "%PDF");
    context.write(
        "roster.csv",
        "id,name\n101,ada\n102,bo\n103,cy\n104,di\n105,ed\n106,flo\n",
    );
    context.write(
        "marks.csv",
        "id,report,days_late\n104,20,1\n105,10,\n106,0,\n",
    );
    run(&context, "grade later --out out --roster roster.csv");
    run(&context, "decide out --all late_penalty=10%/day");
    let output = run(&context, "grade --out out --marks marks.csv");
    assert_eq!(read_scores(&context, "out"), "- - - - - -");
    assert_contains(output, &["out 104 reviewed=true", "out 105 reviewed=true"]);
    for id in 104..=106 {
        run(&context, &format!("decide out {id} reviewed=true"));
    }
    assert_eq!(read_scores(&context, "out"), "- - - 18 10 -");
    assert_contains(
        context.read("out/feedback/di-104.html"),
        &["No program could be judged"],
    );
    assert_eq!(
        read_gradebook(&context, "out", "report")[3..5],
        ["20", "10"]
    );
}

#[test]
fn merge_keeps_marks_sheets_with_equal_paths_and_rejects_a_conflict() {
    let context = grade_assignment();
    let give_marks = |directory: &str, rows: &str| {
        context.write("marks.csv", format!("id,report\n{rows}\n"));
        run(
            &context,
            &format!("grade --out {directory} --marks marks.csv"),
        );
    };
    context.shell_command("cp -r out copy").assert().success();
    give_marks("out", "101,20");
    give_marks("copy", "102,10");
    for _ in 0..2 {
        run(&context, "merge copy --out out");
        assert_eq!(read_scores(&context, "out"), "90 50 -");
    }

    give_marks("copy", "102,15");
    assert_contains(
        context.run_expect_stderr("merge copy --out out", 2),
        &["bo (102)", "`10`", "`15`"],
    );
    assert_eq!(read_scores(&context, "out"), "90 50 -");
    run(&context, "decide copy 102 marks.report=15");
    run(&context, "merge copy --out out");
    assert_eq!(read_scores(&context, "out"), "90 55 -");
}
