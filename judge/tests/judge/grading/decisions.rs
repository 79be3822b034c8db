//! `decisions.yaml` and `judge decide`.

use super::*;
use crate::class_support::append_to_file;

#[test]
fn suggested_commands_resolve_each_flag_and_nothing_else_runs() {
    let context = create_canvas_class();
    let output = run(&context, GRADE);
    let commands = list_suggested_commands(&output);
    assert_eq!(
        commands,
        [
            "judge decide out 103 entry=a.sh",
            "judge decide out 104 submission=FILE"
        ]
    );
    context.shell_command(commands[0]).assert().success();
    assert_contains(
        context.run_expect_stderr("decide out 104 submission=FILE", 2),
        &["cannot read", "FILE"],
    );
    context.write(
        "mail/fixed.zip",
        create_zip(&[("run.sh", HALF_CORRECT_SCRIPT)]),
    );
    let output = run(&context, "decide out di submission=mail/fixed.zip");
    assert!(list_suggested_commands(&output).is_empty());
    assert_eq!(read_scores(&context, "out"), "10 5 10 5");

    std::fs::remove_dir_all(context.path("mail")).unwrap();
    let edits = "  Ada:  # seen\n    adjust: -0.5\n  102:\n    score: 7\n    comment: =Seen <b>in</b> person\n  103:\n    late: yes\nlate_penalty: 20%\n";
    append_to_file(&context, DECISIONS, edits);
    let text = context.read(DECISIONS);
    assert_contains(
        run(&context, GRADE),
        &["not run again: 4 students", "bo (102): 5 -> 7"],
    );
    assert_eq!(context.read(DECISIONS), text);
    let expected = [
        "7.5|10|late|",
        "7|5||'=Seen <b>in</b> person",
        "8|10|late|",
        "5|5||",
    ];
    assert_eq!(
        read_gradebook(&context, "out", "score judged_score late comment"),
        expected
    );
    assert_contains(context.read("out/canvas.csv"), &["ada,101,,7.5"]);
    assert_contains(
        context.read("out/feedback/ada-101.html"),
        &["7.5", "20% of 10", "by -0.5"],
    );
    assert_contains(context.read("out/feedback/bo-102.html"), &["=Seen &#60;b"]);
    assert_contains(context.read("out/feedback/di-104.html"), &["fixed.zip"]);

    run(&context, "decide out 101 adjust=-1");
    assert_eq!(
        context.read(DECISIONS),
        text.replace("adjust: -0.5", "adjust: -1")
    );
    assert_eq!(
        read_history(&context).last().unwrap(),
        "ada|101|7.5|7|decision adjust: -1"
    );
}

#[test]
fn schema_accepts_valid_decisions_only() {
    if !require_tools(&["check-jsonschema"]) {
        return;
    }
    let context = create_numbered_class(1);
    run(&context, GRADE);
    let check = || {
        context
            .shell_command(
                "check-jsonschema --schemafile out/decisions.schema.json out/decisions.yaml",
            )
            .assert()
    };
    context.write(DECISIONS, "late_penalty: 20%\nstudents:\n  101: {late: false, adjust: -5, lenient: 100%, attempt: 1, marks: {a: 1}}\n");
    check().success();
    append_to_file(&context, DECISIONS, "  102: {scor: 1}\n");
    check().failure();
}

#[test]
fn invalid_decision_names_its_line_and_changes_nothing() {
    let context = create_canvas_class();
    run(&context, GRADE);
    let (gradebook, template) = (context.read("out/gradebook.csv"), context.read(DECISIONS));
    for (arguments, cause) in [
        ("109 score=1", "no student has the id or name `109`"),
        ("bo score=1", "write one of 102, 103"),
        ("101 score=1 scor=2", "did you mean `score`"),
        ("101 score=POINTS", "not a number of points"),
        ("101 late_penalty=5%", "top-level key"),
        ("--all score=1", "for one student"),
        ("101 marks.report=1", "not a manual part"),
        ("101", "KEY=VALUE"),
    ] {
        assert_contains(
            context.run_expect_stderr(&format!("decide out {arguments}"), 2),
            &[cause],
        );
        assert_eq!(context.read(DECISIONS), template);
    }
    for (text, line, cause) in [
        (
            "students:\n  101: {score: 1}\n  109:\n    score: 1",
            3,
            "no student has the id or name `109`",
        ),
        ("students:\n  bo: {score: 1}", 2, "write one of 102, 103"),
        (
            "students:\n  101: {score: 1}\nstudents:\n  ada: {score: 2}",
            4,
            "`score` is decided twice",
        ),
        ("students:\n  101:\n    scor: 1", 3, "did you mean `score`"),
        (
            "students:\n  101:\n    score: POINTS",
            3,
            "not a number of points",
        ),
        ("students:\n  101: 85", 2, "keys such as `score`"),
        ("\nlate_penalty: 0.2", 2, "such as 20%"),
        ("students:\n101:\n  score: 1", 2, "Indent a student"),
        (
            "students:\n  101:\n    submission: .",
            3,
            "contains the output directory",
        ),
    ] {
        context.write(DECISIONS, text);
        assert_contains(
            context.run_expect_stderr(GRADE, 2),
            &[&format!("decisions.yaml:{line}:"), cause],
        );
    }
    assert_eq!(context.read("out/gradebook.csv"), gradebook);
    context.write(DECISIONS, "");
    run(&context, "merge out --out elsewhere");
}

#[test]
fn decision_about_another_attempt_is_flagged() {
    let context = create_canvas_class();
    run(&context, GRADE);
    context.write("out/mailed.sh", HALF_CORRECT_SCRIPT);
    run(&context, "decide out 103 submission=mailed.sh");
    run(&context, "decide out 101 adjust=-1");
    // The judge first reads this decision in the run that also imports the resubmission.
    append_to_file(&context, DECISIONS, "  104:\n    score: 0\n");
    for name in ["ada_101_9011", "bo_103_9012", "di_104_9013"] {
        context.write(
            &format!("later/{name}_run.sh"),
            [CORRECT_SCRIPT, b"# later\n"].concat(),
        );
    }
    run(&context, "grade later --out out");
    let expected = [
        "9|10|the decision `adjust: -1` was made about another attempt",
        "5|5|",
        "|10|the decision `submission: mailed.sh` was made about another attempt",
        "|10|the decision `score: 0` was made about another attempt",
    ];
    assert_eq!(
        read_gradebook(&context, "out", "score judged_score note"),
        expected
    );
    assert_not_contains(context.read("out/canvas.csv"), &["104"]);
    run(&context, "decide out 103 submission=");
    run(&context, "decide out 104 score=0");
    run(&context, "decide out 101 attempt=1");
    assert_eq!(
        read_gradebook(&context, "out", "score note"),
        ["9|", "5|", "10|", "0|"]
    );
}

#[test]
fn score_above_the_maximum_needs_confirmation() {
    let context = create_canvas_class();
    run(&context, GRADE);
    let output = run(&context, "decide out 102 score=85");
    assert_eq!(read_scores(&context, "out"), "10 - - -");
    assert_not_contains(
        context.read("out/canvas.csv") + &context.read("out/feedback/bo-102.html"),
        &["85/", ",85"],
    );
    assert_contains(output, &["or:  judge decide out 102 extra_credit=75\n"]);
    run(&context, "decide out 102 extra_credit=75");
    assert_contains(context.read("out/canvas.csv"), &["bo,102,,85"]);
}

#[test]
fn unknown_lateness_is_flagged() {
    let context = TestContext::with_suite();
    context.write("class/Ada_1_assignsubmission_file/run.sh", CORRECT_SCRIPT);
    context.write(
        "class/Bo_2_assignsubmission_file/run.sh",
        HALF_CORRECT_SCRIPT,
    );
    context.write("later/Bo_2_assignsubmission_file/run.sh", CORRECT_SCRIPT);
    let worksheet = "Identifier,Full name,Status,Grade,Maximum Grade\n\
        Participant 1,Ada,Submitted for grading - 2 days 3 hours late,,10.00\n\
        Participant 2,Bo,Submitted for grading,,10.00\n";
    context.write("old.csv", worksheet);
    context.write(
        "new.csv",
        worksheet.replace("grading,", "grading - 1 hour late,"),
    );
    run(&context, GRADE);
    for (command, expected) in [
        ("decide out --all late_penalty=20%", "- -"),
        ("grade --out out --moodle-worksheet old.csv", "8 5"),
        ("grade later --out out --moodle-worksheet old.csv", "8 -"),
        ("grade --out out --moodle-worksheet new.csv", "8 8"),
        ("decide out --all late_penalty=10%/day", "7 9"),
    ] {
        run(&context, command);
        assert_eq!(read_scores(&context, "out"), expected, "{command}");
    }
}

#[test]
fn roster_identifies_students_and_those_without_a_submission() {
    let context = TestContext::with_suite();
    for name in [
        "张三",
        "2024002",
        "2024030-王五",
        "2024004-孙七",
        "2024099-Guest",
    ] {
        context.write(&format!("class/{name}.sh"), CORRECT_SCRIPT);
    }
    let roster = "班级,学号,姓名\n1班,2024001,张三\n1班,2024002,李四\n1班,2024003,王五\n2班,2024004,赵六\n2班,2024005,孙七\n";
    context.write("roster.csv", encode_gbk(roster));
    assert_contains(
        run(&context, &format!("{GRADE} --roster roster.csv")),
        &["nothing: 孙七 (2024005), 赵六 (2024004)"],
    );
    let expected = [
        "Guest|2024099||10|not in the roster",
        "孙七|2024004|||the name on the file is one student's, but the id is that of 赵六",
        "孙七|2024005|2班||sent nothing",
        "张三|2024001|1班|10|",
        "李四|2024002|1班|10|",
        "王五|2024003|1班|10|the file has the id 2024030, which is not on the roster, so it was matched by its name",
        "赵六|2024004|2班||sent nothing",
    ];
    assert_eq!(
        read_gradebook(&context, "out", "student id section score note"),
        expected
    );
    context.write("out/mail.sh", HALF_CORRECT_SCRIPT);
    run(&context, "decide out 赵六 submission=mail.sh");
    assert_eq!(
        read_gradebook(&context, "out", "student score note")[6],
        "赵六|5|"
    );
}

#[test]
fn late_penalty_without_submission_times_is_flagged_once_for_the_class() {
    let context = create_numbered_class(4);
    run(&context, GRADE);
    // These two fail an extra case, and only students with equal flags are listed together.
    run(&context, "decide out 101 reviewed=true");
    run(&context, "decide out 102 reviewed=true");
    let output = run(&context, "decide out --all late_penalty=50%");
    assert_eq!(read_scores(&context, "out"), "5 10 10 5");
    assert_contains(
        &output,
        &["s (100), s (101), s (102), s (103): the lateness is unknown"],
    );
    assert!(list_suggested_commands(&output).contains(&"judge decide out STUDENT late=false"));
    run(&context, "decide out --all late=false");
    run(&context, "decide out 101 late=true");
    assert_eq!(
        read_gradebook(&context, "out", "score note"),
        ["5|", "5|", "10|", "5|"]
    );
}

#[test]
fn days_late_does_not_penalize_an_earlier_attempt_under_best() {
    let context = TestContext::with_suite();
    context.write("class/ada_101_9001_run.sh", HALF_CORRECT_SCRIPT);
    context.write("class/bo_LATE_102_9002_run.sh", HALF_CORRECT_SCRIPT);
    context.write("later/ada_LATE_101_9003_run.sh", CORRECT_SCRIPT);
    context.write("later/bo_LATE_102_9004_run.sh", CORRECT_SCRIPT);
    run(&context, "grade class later --out out --cases suite");
    run(
        &context,
        "decide out --all attempt=best late_penalty=20%/day",
    );
    run(&context, "decide out 101 days_late=3");
    // The first attempt of 102 is late by an unknown number of days.
    let output = run(&context, "decide out 102 days_late=3");
    assert_eq!(
        read_gradebook(&context, "out", "score attempt late"),
        ["5|1|", "|1|"]
    );
    assert_contains(output, &["judge decide out 102 attempt=NUMBER"]);
    run(&context, "decide out 102 attempt=2");
    assert_eq!(read_scores(&context, "out"), "5 4");
}
