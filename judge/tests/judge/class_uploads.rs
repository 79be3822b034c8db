//! Grades and feedback go back to each LMS in the form that it accepts.

use crate::class_support::*;
use crate::support::*;

const GRADE: &str = "grade class --out out --cases suite";

/// Returns a context whose directory `class` contains `files`.
fn create_class(files: &[(&str, &[u8])]) -> TestContext {
    let context = TestContext::with_suite();
    for (name, contents) in files {
        context.write(&format!("class/{name}"), contents);
    }
    context
}

#[test]
fn brightspace_attempts_are_ordered_by_time_and_exported() {
    let context = create_class(&[
        (
            "7-1 - Ada Lee - Dec 5, 2024 1149 AM - run.sh",
            CORRECT_SCRIPT,
        ),
        (
            "7-1 - Ada Lee - Dec 10, 2024 949 AM - run.sh",
            HALF_CORRECT_SCRIPT,
        ),
        ("index.html", b""),
    ]);
    let column = "HW Points Grade <Numeric MaxPoints:4 Weight:1>";
    context.write(
        "export.csv",
        format!("OrgDefinedId,Last Name,First Name,{column},End-of-Line Indicator\n#2024001,Lee,Ada,,#\n#2024002,Berg,Bo,,#\n"),
    );
    context.run_expect_stdout(&format!("{GRADE} --roster export.csv"), 0);
    assert_eq!(
        context.read("out/brightspace.csv"),
        format!("OrgDefinedId,{column},End-of-Line Indicator\r\n#2024001,2,#\r\n")
    );
    let attempts = &context.read_json("out/results.json")["students"][0]["attempts"];
    assert_eq!(attempts.as_array().unwrap().len(), 2);
}

#[test]
fn blackboard_export_is_filled_in_and_keeps_foreign_grades() {
    let context = create_class(&[
        (
            "HW_alee_Tentative_2026-03-01-10-00-00_run.sh",
            HALF_CORRECT_SCRIPT,
        ),
        (
            "HW_bberg_Tentative_2026-03-01-11-00-00_run.sh",
            CORRECT_SCRIPT,
        ),
    ]);
    let column = "HW [Total Pts: 20 Score] |12";
    context.write(
        "export.xls",
        encode_utf16(&format!(
            "Last Name\tFirst Name\tUsername\tStudent ID\tQuiz [Total Pts: 5 Score] |11\t{column}\n\
             Lee\tAda\talee\t2024001\t\tNeeds Grading\nBerg\tBo\tbberg\t2024002\t\t3.00\n"
        )),
    );
    context.run_expect_stdout(&format!("{GRADE} --roster export.xls --assignment hw"), 0);
    assert_eq!(
        context.read("out/blackboard.csv"),
        format!("\"Username\",\"{column}\"\r\n\"alee\",\"10\"\r\n")
    );
}

#[test]
fn existing_canvas_assignment_requires_its_points() {
    let context = create_class(&[(
        "ada_5001_901_main.zip",
        &create_zip(&[("run.sh", HALF_CORRECT_SCRIPT)]),
    )]);
    let output = context.run_expect_stdout(&format!("{GRADE} --assignment HW"), 0);
    assert_contains(output, &["--assignment-points"]);
    assert!(!context.path("out/canvas.csv").exists());
    context.run_expect_stdout(&format!("{GRADE} --assignment-points 3"), 0);
    assert_eq!(
        context.read("out/canvas.csv"),
        "Student,ID,Section,HW\r\nPoints Possible,,,3\r\nada,5001,,1.5\r\n"
    );
    context.write(
        "inner.zip",
        &read_zip_bytes(&context, "out/feedback.zip")["ada_5001_901_feedback.zip"],
    );
    assert_contains(
        &read_zip_entries(&context, "inner.zip")[0].1,
        &["ada (5001)"],
    );
}

#[test]
fn score_of_canvas_group_member_does_not_overwrite_the_group() {
    let context = create_class(&[("owls_5001_901_run.sh", CORRECT_SCRIPT)]);
    context.write(
        "export.csv",
        "Student,ID,HW (1)\nPoints Possible,,10\nAda,5001,\nBo,5002,\n",
    );
    context.write("out/decisions.yaml", "students:\n  5002: {score: 0}\n");
    context.run_expect_stdout(&format!("{GRADE} --canvas-gradebook export.csv"), 0);
    assert_eq!(
        parse_csv_rows(&context.read("out/canvas.csv"))[2..],
        [["Ada", "5001", "", "10"]]
    );
    let member = &context.read_json("out/results.json")["students"][1];
    assert!(
        member["flag"].is_string() && member["sent_nothing"] == false,
        "{member}"
    );
}

#[test]
fn moodle_worksheet_escapes_online_text_and_recognizes_rounded_grades() {
    let context = create_class(&[("Ada_7_assignsubmission_file/run.sh", HALF_CORRECT_SCRIPT)]);
    let grade = format!("{GRADE} --moodle-worksheet sheet.csv");
    let write_worksheet = |present: &str| {
        let header =
            "Identifier,Full name,Status,Grade,Maximum grade,Online text,Last modified (grade)";
        context.write(
            "sheet.csv",
            format!("{header}\nParticipant 7,Ada,Submitted,{present},5,\"=1+1\na;\nb;\nc;\",-\n"),
        );
    };
    write_worksheet("");
    context.run_expect_stdout(&grade, 0);
    assert_eq!(
        parse_csv_rows(&context.read("out/moodle.csv"))[1][3..],
        ["2.50", "5", "'=1+1\na;\nb;\nc;", "-"]
    );
    write_worksheet("3");
    context.write("class/Ada_7_assignsubmission_file/run.sh", CORRECT_SCRIPT);
    context.run_expect_stdout(&grade, 0);
    assert_eq!(
        parse_csv_rows(&context.read("out/moodle.csv"))[1][3],
        "5.00"
    );
}

#[test]
fn class_read_as_one_submission_is_flagged() {
    let context = create_class(&[
        ("CS18000/ada/run.sh", CORRECT_SCRIPT),
        ("CS18000/bo/run.sh", b"#!/bin/sh\nread board\necho no\n"),
    ]);
    context.run_expect_stdout(GRADE, 0);
    let student = &context.read_json("out/results.json")["students"][0];
    assert!(
        student["score"].is_null() && student["flag"].is_string(),
        "{student}"
    );
}

#[test]
fn times_in_file_names_give_late_days_for_each_attempt() {
    let context = create_class(&[
        (
            "HW_ada_attempt_2026-03-01-10-00-00_run.sh",
            HALF_CORRECT_SCRIPT,
        ),
        ("HW_ada_attempt_2026-03-04-10-00-00_run.sh", CORRECT_SCRIPT),
    ]);
    context.run_expect_stdout(GRADE, 0);
    for (decision, expected) in [
        (
            "--all late_penalty=20%/day 'deadline=2026-03-01 23:59'",
            "4",
        ),
        ("--all attempt=best", "5"),
        ("ada 'deadline=2026-03-03 23:59'", "8"),
    ] {
        context.run_expect_stdout(&format!("decide out {decision}"), 0);
        assert_eq!(
            read_gradebook(&context, "out", "score"),
            [expected],
            "{decision}"
        );
    }
}
