//! Irregular submissions by 40 students. Each gets the correct score or a review flag.

use crate::class_support::*;
use crate::support::*;

const STARTER: &[u8] =
    b"#include <stdio.h>\nint main(void) { char b[40]; fgets(b, 40, stdin); /* TODO */ }\n";

/// Returns `id score late` for each student, followed by `?` if they have a review flag.
fn read_outcomes(context: &TestContext, out: &str) -> Vec<String> {
    let summarize_row = |row: String| {
        let cells: Vec<_> = row.splitn(4, '|').collect();
        let flag_marker = if cells[3].is_empty() { "" } else { "?" };
        [cells[0], cells[1], cells[2], flag_marker]
            .into_iter()
            .filter(|cell| !cell.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let mut rows: Vec<_> = read_gradebook(context, out, "id score late note")
        .into_iter()
        .map(summarize_row)
        .collect();
    rows.sort();
    rows
}

#[test]
fn grades_irregular_manual_download() {
    if !require_tools(&["gcc", "g++", "python3"]) {
        return;
    }
    let (c, python) = (create_c_program(), create_python_program());
    let (c, python, answer) = (c.as_bytes(), python.as_bytes(), C_ANSWER.as_bytes());
    let include_file = |name: &str| format!("#include \"{name}\"\n{C_MAIN}").into_bytes();
    let windows_1252_source = [c, b"const char *note = \"\\\"pass\xe9\\\"\";\n"].concat();
    let create_gbk_source = |name: &str| {
        encode_gbk(&format!(
            "{PY_ANSWER}{name} = input()  # 读入棋盘的初始状态\nprint(answer({name}))\n"
        ))
    };
    let self_test = format!("{C_ANSWER}#ifdef SELFTEST\nint main(void) {{}}\n#endif\n");
    let extern_c = replace_required(
        C_MAIN,
        "const char *answer",
        "extern \"C\" const char *answer",
    );
    let colliding_names = create_zip(&[
        ("run.sh", CORRECT_SCRIPT),
        ("n@1.txt", b"1"),
        ("n@2.txt", b"2"),
    ]);
    let files: &[(&str, &[u8])] = &[
        ("1班/2024001-A.py", python),
        ("1班/2024002-B.sh", HALF_CORRECT_SCRIPT),
        ("1班/2024003-C/main.c", STARTER),
        ("1班/2024003-C/puzzle.c", c),
        ("1班/2024004-D/hw1.zip", &create_zip(&[("main.c", STARTER)])),
        ("1班/2024004-D/hw1_v2.zip", &create_zip(&[("main.c", c)])),
        (
            "1班/2024005-E/hw1.zip",
            &create_zip(&[("run.sh", CORRECT_SCRIPT)]),
        ),
        (
            "1班/2024005-E/hw1_v2.zip",
            &create_zip(&[("run.sh", &[CORRECT_SCRIPT, b"# again\n"].concat())]),
        ),
        ("1班/2024006-F.c", c),
        ("1班/2024006-F(1).c", c),
        ("1班/2024007-G.c", c),
        ("1班/2024007-G-old.c", STARTER),
        ("1班/2024008-H.c", c),
        ("1班/2024008-Somebody.c", STARTER),
        ("1班/main.c", STARTER),
        (
            "2班/学院-专业-2班-2024009-王五.zip",
            &create_zip(&[("a/b/run.sh", CORRECT_SCRIPT)]),
        ),
        ("2班/2024010-J/main.c", C_MAIN.as_bytes()),
        ("2班/2024010-J/goal_test.c", self_test.as_bytes()),
        ("2班/2024011-K/main.cpp", extern_c.as_bytes()),
        ("2班/2024011-K/q.c", answer),
        (
            "2班/2024012-L/src/main.py",
            b"from src.board import answer\nprint(answer(input()))\n",
        ),
        ("2班/2024012-L/src/board.py", PY_ANSWER.as_bytes()),
        ("2班/2024013-M/solve.py", python),
        (
            "2班/2024013-M/tempCodeRunnerFile.py",
            b"print(answer(input()))",
        ),
        ("2班/2024014-N/.hidden.c", c),
        (
            "2班/2024015-O.zip",
            &replace_raw_names(colliding_names, &[("@1", b"\xff\xfe"), ("@2", b"\xff\xfd")]),
        ),
        ("2班/2024016-P.c", &windows_1252_source),
        ("2班/2024017-Q.py", &create_gbk_source("棋盘")),
        ("2班/2024018-R.py", &create_gbk_source("八数码")),
        ("2班/2024019-S.pdf", b"%PDF"),
        ("2班/2024020-T/main.c", STARTER),
        ("2班/2024020-T/final.zip", b"PK\x03\x04 cut off"),
        ("2班/2024021-U/main.c", &include_file("answer.c")),
        ("2班/2024021-U/answer.c", answer),
        ("2班/2024021-U/.git/main.c", STARTER),
        (
            "2班/2024022-V.zip",
            &create_zip(&[("2024022-V.sh", CORRECT_SCRIPT), ("2024099-W.c", STARTER)]),
        ),
        ("2班/2024023-X.C", c),
        ("2班/Y_2024024_hw3_final.sh", HALF_CORRECT_SCRIPT),
    ];
    let names: Vec<_> = files.iter().map(|(name, _)| format!("hw/{name}")).collect();
    let context = TestContext::with_suite();
    context.write(
        "class.zip",
        create_zip(&Vec::from_iter(
            names
                .iter()
                .zip(files)
                .map(|(name, file)| (&**name, file.1)),
        )),
    );
    let output = context.run_expect_stdout("grade class.zip --out out --cases suite", 0);
    let expected = |student| match student {
        2 | 24 => format!("2024{student:03} 5"),
        // The class mixes two legacy encodings, and 18 has too little text to outweigh the other.
        5 | 8 | 18 | 19 | 20 | 22 => format!("2024{student:03} ?"),
        _ => format!("2024{student:03} 10"),
    };
    assert_eq!(
        read_outcomes(&context, "out"),
        (1..=24).map(expected).collect::<Vec<_>>(),
        "{output}"
    );
    assert_contains(&output, &["hw/1班/main.c: its name identifies no student"]);
    assert_contains(
        read_gradebook(&context, "out", "student section").join(" "),
        &["A|1班", "王五|2班"],
    );
    assert_contains(
        context.read("out/feedback/C-2024003.html"),
        &["Judged: puzzle.c", "Not part of the judged program: main.c"],
    );
    assert_contains(
        context.read("out/review/D-2024004.html"),
        &["Judged: hw1_v2.zip/main.c"],
    );
    assert_eq!(
        context
            .read("out/feedback/O-2024015.html")
            .matches(".txt")
            .count(),
        2
    );
    assert_not_contains(context.read("out/feedback/H-2024008.html"), &["Somebody"]);
    assert_eq!(
        context.read("out/sources/D-2024004/main.c"),
        create_c_program()
    );
    assert!(!context.path("out/sources/C-2024003/main.c").exists());
}

#[test]
fn grades_irregular_canvas_download() {
    if !require_tools(&["gcc", "python3", "javac"]) {
        return;
    }
    let python = create_python_program();
    let include_file = |name: &str| format!("#include \"{name}\"\n{C_MAIN}").into_bytes();
    let java = "public class Main { public static void main(String[] a) { System.out.println(Board.ANSWER); } }";
    let context = TestContext::with_suite();
    let files: &[(&str, &[u8])] = &[
        ("a_5001_900001_part-1.c", C_MAIN.as_bytes()),
        ("a_5001_900002_part-2.c", C_ANSWER.as_bytes()),
        ("team_2_5002_900003_a.py", python.as_bytes()),
        ("c_5003_900004_puzzle-8.c", &include_file("puzzle-8.h")),
        ("c_5003_900005_puzzle-8.h", C_ANSWER.as_bytes()),
        (
            "d_5004_900006_main-2.py",
            b"from board import answer\nprint(answer(input()))\n",
        ),
        (
            "d_5004_900007_board-0b9f6a52-3c1d-4e7a-9f10-123456789012.py",
            PY_ANSWER.as_bytes(),
        ),
        ("e_5005_900008_Main-1.java", java.as_bytes()),
        (
            "e_5005_900009_Board-1.java",
            b"public class Board { static String ANSWER = \"unsolvable\"; }",
        ),
        ("f_5006_900010_run.sh", CORRECT_SCRIPT),
        ("f_LATE_5006_900011_report.pdf", b"%PDF"),
        (
            "g_LATE_5007_900012_work.zip",
            &create_zip(&[("run.sh", CORRECT_SCRIPT)]),
        ),
        ("h_5008_900013_2024001_run.sh", CORRECT_SCRIPT),
        ("i_5009_900014_main-1.c", &include_file("answer-1.h")),
        ("i_5009_900015_answer-1.h", C_ANSWER.as_bytes()),
        ("j_5010_link.html", b"<a href=elsewhere>"),
    ];
    context.write("class.zip", create_zip(files));
    let output = context.run_expect_stdout("grade class.zip --out out --cases suite", 0);
    let expected = [
        "5001 10",
        "5002 10",
        "5003 10",
        "5004 10",
        "5005 5",
        "5006 10",
        "5007 10 late",
        "5008 10",
        "5009 10",
        "5010 ?",
    ];
    assert_eq!(read_outcomes(&context, "out"), expected, "{output}");
    assert_not_contains(context.read("out/canvas.csv"), &["5010"]);
    // Canvas takes the first two numbers for the user and one of their attachments.
    let pages = read_zip_entries(&context, "out/feedback.zip");
    assert_contains(
        &pages
            .iter()
            .find(|(name, _)| name == "team_5002_900003_feedback.html")
            .unwrap()
            .1,
        &["team_2 (5002)"],
    );

    context.write("anonymous/anon_aB3x9_900001_run.sh", CORRECT_SCRIPT);
    context.write(
        "anonymous/LATE_anon_ab3X9_900002_run.sh",
        HALF_CORRECT_SCRIPT,
    );
    assert_contains(
        context.run_expect_stdout("grade anonymous --out hidden --cases suite", 0),
        &["No canvas.csv: the assignment is anonymous"],
    );
    assert_eq!(
        read_outcomes(&context, "hidden"),
        ["aB3x9 10", "ab3X9 5 late"]
    );
    assert!(!context.path("hidden/canvas.csv").exists());
}

#[test]
fn grades_moodle_teams() {
    let context = TestContext::with_suite();
    context.write(
        "class/Team A_7_assignsubmission_file/run.sh",
        CORRECT_SCRIPT,
    );
    context.write(
        "class/Équipe B_8_assignsubmission_file/run.sh",
        HALF_CORRECT_SCRIPT,
    );
    context.write(
        "class/Team C_9_assignsubmission_file/run.sh",
        CORRECT_SCRIPT,
    );
    let participants = [
        (
            7,
            "Zoé Müller",
            "Submitted for grading - 2 hours late",
            "Équipe B",
        ),
        (8, "René Bézier", "Submitted for grading", "Team A"),
        (9, "Ann Lee", "No submission", "Team D"),
        (10, "José Núñez", "Submitted for grading", "Team A"),
        (
            11,
            "Bo Berg",
            "Submitted for grading - 2 hours late",
            "Équipe B",
        ),
        (12, "Cy Dunn", "Lähetetty - 2 päivää myöhässä", "Team C"),
    ];
    let sheet = |group: &str| {
        let row = |(id, name, status, team): &(u8, &str, &str, &str)| {
            format!(
                "{name};Participant {id};{status};{};;20,00;\r",
                if group.is_empty() { "" } else { team }
            )
        };
        let text = format!(
            "Homework 3\rFull name;Identifier;Status;{group};Grade;Maximum grade;Feedback comments\r{}",
            participants.iter().map(row).collect::<String>()
        );
        encoding_rs::WINDOWS_1252.encode(&text).0.into_owned()
    };
    let grade = "grade class --out out --cases suite --moodle-worksheet sheet.csv";
    context.write("sheet.csv", sheet(""));
    assert_contains(
        context.run_expect_stdout(grade, 0),
        &["No moodle.csv", "group column"],
    );
    assert!(!context.path("out/moodle.csv").exists());

    context.write("sheet.csv", sheet("Group"));
    assert_contains(
        context.run_expect_stdout(grade, 0),
        &["myöhässä", "12 late=false"],
    );
    assert_eq!(
        read_outcomes(&context, "out"),
        ["10 10", "11 5 late", "12 10 ?", "7 5 late", "8 10"]
    );
    let filled: Vec<_> = parse_csv_rows(&context.read("out/moodle.csv"))[1..4]
        .iter()
        .map(|row| [0, 4, 6].map(|column| &*row[column]).join("|"))
        .collect();
    assert_eq!(
        filled,
        [
            "Zoé Müller|10,00|5/10, wrong answer, late",
            "René Bézier|20,00|10/10, accepted",
            "Ann Lee||"
        ]
    );
    let pages = read_zip_entries(&context, "out/feedback.zip");
    let team_page = pages
        .iter()
        .find(|(name, _)| name == "Équipe B_8_assignsubmission_file/feedback.html");
    assert_contains(&team_page.unwrap().1, &["5/10", "Submitted by Équipe B"]);

    // With a penalty, unknown lateness withholds the score. The stored worksheet still applies.
    append_to_file(
        &context,
        "out/decisions.yaml",
        "  Team A:\n    adjust: -1\nlate_penalty: 20%\n",
    );
    assert_contains(
        context.run_expect_stdout("grade class --out out --cases suite", 0),
        &["not run again: 5 students"],
    );
    assert_eq!(
        read_outcomes(&context, "out"),
        ["10 9", "11 4 late", "12 ?", "7 4 late", "8 9"]
    );
}
