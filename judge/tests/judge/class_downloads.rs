//! Every file of each kind of download is attributed to the correct student.

use crate::support::*;

/// Grades the download `class`, and returns `student|id|score|verdict|late` for each row.
fn grade_download(context: &TestContext, class: &str) -> Vec<String> {
    context.run_expect_stdout(&format!("grade '{class}' --out out --cases suite"), 0);
    let rows = parse_csv_rows(&context.read("out/gradebook.csv"));
    rows[1..]
        .iter()
        .map(|row| [0, 1, 2, 4, 5].map(|column| &*row[column]).join("|"))
        .collect()
}

/// Grades `files` as a zip, as a zip of their directory and as a directory, and asserts equal rows.
fn grade_as_zip_and_directory(files: &[(&str, &[u8])]) -> (TestContext, Vec<String>) {
    let context = TestContext::with_suite();
    let names: Vec<String> = files
        .iter()
        .map(|(name, _)| format!("Homework 3/{name}"))
        .collect();
    let wrapped: Vec<_> = names
        .iter()
        .zip(files)
        .map(|(name, (_, bytes))| (&**name, *bytes))
        .collect();
    wrapped
        .iter()
        .for_each(|(name, bytes)| _ = context.write(name, bytes));
    context.write("flat.zip", create_zip(files));
    context.write("wrapped.zip", create_zip(&wrapped));
    let rows = grade_download(&context, "wrapped.zip");
    for class in ["Homework 3", "flat.zip"] {
        std::fs::remove_dir_all(context.path("out")).unwrap();
        assert_eq!(grade_download(&context, class), rows);
    }
    (context, rows)
}

#[test]
fn grades_canvas_download() {
    let (context, graded) = grade_as_zip_and_directory(&[
        ("liwei_101_9007_run-1.sh", CORRECT_SCRIPT),
        ("liwei_LATE_102_9002_my_run_2_3_.sh", HALF_CORRECT_SCRIPT),
        (
            "okafor_ada_103_9003_work.zip",
            &create_zip(&[("hw/run.sh", CORRECT_SCRIPT), ("__MACOSX/hw/._run.sh", b"")]),
        ),
        ("okafor_ada_103_9004_report.pdf", b"%PDF"),
        ("typist_104_text.html", b"<p>"),
        ("notes.txt", b""),
        (".DS_Store", b""),
    ]);
    assert_eq!(
        graded,
        [
            "liwei|101|10|AC|",
            "liwei|102|5|WA|late",
            "okafor_ada|103|10|AC|",
            "typist|104|||"
        ]
    );
    assert_eq!(
        context.read_json("out/results.json")["unclaimed_files"][0]["file"],
        "notes.txt"
    );
    let expected = "Student,ID,Section,8-puzzle\r\nPoints Possible,,,10\r\nliwei,101,,10\r\nliwei,102,,5\r\nokafor_ada,103,,10\r\n";
    assert_eq!(context.read("out/canvas.csv"), expected);
}

#[test]
fn grades_moodle_download_and_fills_worksheet() {
    let (context, graded) = grade_as_zip_and_directory(&[
        (
            "Ann_Marie 2_11_assignsubmission_file/run.sh",
            CORRECT_SCRIPT,
        ),
        (
            "张三_12_assignsubmission_file_/src/run.sh",
            HALF_CORRECT_SCRIPT,
        ),
        ("张三_13_assignsubmission_file_run.sh", CORRECT_SCRIPT),
        (
            "Bo Berg_14_assignsubmission_onlinetext/onlinetext.html",
            b"",
        ),
    ]);
    assert_eq!(
        graded,
        [
            "Ann_Marie 2|11|10|AC|",
            "Bo Berg|14|||",
            "张三|12|5|WA|",
            "张三|13|10|AC|"
        ]
    );

    let sheet = |grades: [&str; 4]| {
        let rows = [12, 11, 14, 99].iter().zip(grades).map(|(id, grade)| {
            format!("Teilnehmer/in{id},N N,7,Abgegeben,{grade},\"20,00\",Ja,-\r\n")
        });
        format!(
            "\u{feff}ID,Name,Matrikel,Status,Bewertung,Bestwertung,Änderbar,Geändert\r\n{}",
            rows.collect::<String>()
        )
    };
    context.write("sheet.csv", sheet(["", "", "", "\"3,00\""]));
    assert_contains(
        context.run_expect_stdout(
            "grade flat.zip --out out --cases suite --moodle-worksheet sheet.csv",
            0,
        ),
        &["张三 (13): not in the Moodle worksheet"],
    );
    assert_eq!(
        context.read("out/moodle.csv"),
        sheet(["\"10,00\"", "\"20,00\"", "", "\"3,00\""])
    );
    assert_contains(
        context.run_expect_stderr(
            "grade flat.zip --out out --cases suite --moodle-worksheet suite/1.yaml",
            2,
        ),
        &["suite/1.yaml", "not a Moodle grading worksheet"],
    );
}

#[test]
fn grades_blackboard_download() {
    let (_, graded) = grade_as_zip_and_directory(&[
        (
            "HW_3_jane_doe_attempt_2026-03-01-10-00-00_first.sh",
            CORRECT_SCRIPT,
        ),
        (
            "HW_3_jane_doe_attempt_2026-03-02-09-00-00_second.sh",
            HALF_CORRECT_SCRIPT,
        ),
        (
            "HW_3_jane_doe_attempt_2026-03-02-09-00-00.txt",
            b"Name: Doe, Jane (jane_doe)\r\nAssignment: HW_3\r\n",
        ),
        (
            "HW_3_max_doe_attempt_2026-03-01-11-00-00_run.sh",
            CORRECT_SCRIPT,
        ),
    ]);
    assert_eq!(
        graded,
        ["Doe, Jane|jane_doe|5|WA|", "max_doe|max_doe|10|AC|"]
    );
}

#[test]
fn manual_download_flags_unusable_submissions() {
    let (context, graded) = grade_as_zip_and_directory(&[
        ("2024001-张三.sh", CORRECT_SCRIPT),
        ("2024001-张三-报告.pdf", b"%PDF"),
        ("2024002-张三/run.sh", HALF_CORRECT_SCRIPT),
        ("2024003_essay.pdf", b"%PDF"),
        ("2024004 corrupt.zip", b"PK\x03\x04 cut off"),
        ("packed2024005.rar", b"Rar!"),
        ("programs/a.py", b"input()"),
        ("programs/b.py", b"print(input())"),
        ("=1+1.sh", CORRECT_SCRIPT),
        ("roster.xlsx", b""),
    ]);
    let expected = [
        "'=1+1||10|AC|",
        "corrupt|2024004|||",
        "essay|2024003|||",
        "packed|2024005|||",
        "programs||||",
        "张三|2024001|10|AC|",
        "张三|2024002|5|WA|",
    ];
    assert_eq!(graded, expected);
    assert!(
        context
            .read("out/gradebook.csv")
            .starts_with("\u{feff}student,id,score,max_score,verdict,late,Near,Sample,Secret,")
    );
    assert_contains(
        context.read("out/index.html"),
        &[
            "corrupt, encrypted or not an archive",
            "only 2024003_essay.pdf",
            "packed2024005.rar was not opened",
            "equally likely: a.py",
            "roster.xlsx",
        ],
    );
}

#[test]
fn decodes_gbk_names_in_zip() {
    // In GBK the first name happens to be valid UTF-8 as well.
    let mut zip = create_zip(&[
        ("101-AAAA\\run.sh", CORRECT_SCRIPT),
        ("102-BBBB.sh", CORRECT_SCRIPT),
    ]);
    for (placeholder, name) in [(b"AAAA", encode_gbk("郑伟")), (b"BBBB", encode_gbk("李四"))] {
        while let Some(offset) = zip.windows(4).position(|bytes| bytes == placeholder) {
            zip[offset..offset + 4].copy_from_slice(&name);
        }
    }
    let context = TestContext::with_suite();
    context.write("class.zip", zip);
    assert_eq!(
        grade_download(&context, "class.zip"),
        ["李四|102|10|AC|", "郑伟|101|10|AC|"]
    );
    assert!(context.path("out/feedback/郑伟-101.html").exists());
}

#[test]
fn rejects_path_traversal_links_and_oversized_archives() {
    let context = TestContext::with_suite();
    let (link_target, outside) = (
        context.write_executable("target.sh", CORRECT_SCRIPT),
        context.path("escaped.sh"),
    );
    context.write(
        "class/absolute.zip",
        create_zip(&[(outside.to_str().unwrap(), CORRECT_SCRIPT)]),
    );
    context.write(
        "class/dotdot.zip",
        create_zip(&[("../../../../escaped.sh", CORRECT_SCRIPT)]),
    );
    context.write(
        "class/bomb.zip",
        create_zip(&[("zeros", &vec![0; 257 << 20])]),
    );
    let names: Vec<String> = (0..10_001).map(|number| number.to_string()).collect();
    context.write(
        "class/file_count.zip",
        create_zip(
            &names
                .iter()
                .map(|name| (&**name, &b""[..]))
                .collect::<Vec<_>>(),
        ),
    );
    let nested = |depth| {
        (1..depth).fold(create_zip(&[("run.sh", CORRECT_SCRIPT)]), |inner, _| {
            create_zip(&[("inner.zip", &inner)])
        })
    };
    context.write("class/deep.zip", nested(4));
    context.write("class/fine.zip", nested(3));
    let mut link_archive =
        zip::ZipWriter::new(std::fs::File::create(context.path("class/link.zip")).unwrap());
    link_archive
        .add_symlink(
            "run.sh",
            link_target.to_str().unwrap(),
            zip::write::SimpleFileOptions::default(),
        )
        .unwrap();
    link_archive.finish().unwrap();
    std::os::unix::fs::symlink(&link_target, context.path("class/symlink.sh")).unwrap();

    let expected = [
        "absolute||||",
        "bomb||||",
        "deep||||",
        "dotdot||||",
        "file_count||||",
        "fine||10|AC|",
        "link||||",
        "symlink||||",
    ];
    assert_eq!(grade_download(&context, "class"), expected);
    assert_contains(
        context.read("out/gradebook.csv"),
        &[
            "outside its own directory",
            "256 MiB",
            "10,000 files",
            "nested more than 3",
            "is a link",
        ],
    );
    assert!(!outside.exists());
}

#[test]
fn single_student_directory_is_not_a_wrapper() {
    let context = TestContext::with_suite();
    context.write("class/2024001-alice/main.sh", CORRECT_SCRIPT);
    context.write("class/2024001-alice/report.pdf", "");
    assert_eq!(grade_download(&context, "class"), ["alice|2024001|10|AC|"]);
}
