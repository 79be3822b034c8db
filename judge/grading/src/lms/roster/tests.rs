use super::*;
use crate::identity::split_paths;
use crate::lms::sheet::tests::{WORKBOOKS, create_seeded_config, generate_text};
use proptest::prelude::*;

/// Resolves the roster `bytes` against a download of the comma-separated `paths`. Returns
/// `id|name|section` for each student and `!row` for each skipped row, or the error's debug form.
fn describe_roster(bytes: &[u8], paths: &str) -> String {
    let attempts = split_paths(paths).attempts;
    match Roster::parse(bytes).and_then(|roster| roster.resolve(attempts.iter())) {
        Ok(roster) => {
            let entries = roster
                .entries
                .iter()
                .map(|entry| format!("{}|{}|{}", entry.id, entry.name, entry.section));
            let skipped = roster
                .skipped_rows
                .iter()
                .map(|row| format!("!{}", row.number));
            Vec::from_iter(entries.chain(skipped)).join(" ")
        }
        Err(error) => format!("{error:?}"),
    }
}

#[test]
fn parses_common_layouts_without_evidence() {
    const TWO: &str = "2024001|Ada| 2024002|Bo|";
    for (text, expected) in [
        ("id,name\n007,Ada L\n", "007|Ada L|"),
        ("007,Ada L", "007|Ada L|"),
        ("```csv\nid,name\n---,---\n007,Ada L\n```\n", "007|Ada L|"),
        ("Name,Nr\rAda L,007\r", "007|Ada L|"),
        (
            "Class list 2024\n\n序号;班级;学号;姓名\n1;1班;007;L, Ada\n",
            "007|L, Ada|1班",
        ),
        (
            "Last Name\tFirst Name\tStudent_ID\nL\tAda\t 007 \n\t\t\n",
            "007|Ada L|",
        ),
        ("id,name\n7.0,A", "7|A|"),
        ("id,name\nAL,Ada\nbb,Bo", "AL|Ada| bb|Bo|"),
        (
            "Class list,2024\nRoll No,Name\n2024001,Ada\n2024002,Bo",
            TWO,
        ),
        ("Name,CS 101\nRoll No,Name\n2024001,Ada\n2024002,Bo", TWO),
        ("No.,Student No.,Name\n1,2024001,Ada\n2,2024002,Bo", TWO),
        ("序号,学生学号,学生姓名\n1,2024001,Ada\n2,2024002,Bo", TWO),
        ("2024001,Ada,a@x.edu\n2024002,Bo,", TWO),
        ("id,name\n=\"2024001\",Ada\n=\"2024002\",Bo", TWO),
        (
            "Student ID,Username,Name\n,al,Ada\n,bb,Bo",
            "al|Ada| bb|Bo|",
        ),
        ("id,name\n2024001,Ada\nid,name\n2024002,Bo", TWO),
    ] {
        assert_eq!(describe_roster(text.as_bytes(), ""), expected, "{text}");
    }
}

#[test]
fn skips_titles_and_footers_and_lists_them() {
    for (text, expected_skipped) in [
        (
            "id,name\n2024001,Ada\n2024002,Bo\nTotal,2\nInstructor,Dr. Lee",
            "!4 !5",
        ),
        ("id,name\n2024001,Ada\n2024002,Bo\n2,\n,Total: 2", "!4 !5"),
        (
            "学号,姓名\n2024001,Ada\n2024002,Bo\n共2人\n打印时间：2024-03-01",
            "!4 !5",
        ),
        (
            "id,name\n2024001,Ada\nPage 1 of 2\nCS 101,Spring\nid,name\n2024002,Bo",
            "!3 !4",
        ),
        ("id,name\n2024001,Ada\nSection B\n2024002,Bo", "!3"),
        ("Class list,2024\n2024001,Ada\n2024002,Bo", "!1"),
        ("Öğrenci No,Adı\n2024001,Ada\n2024002,Bo", "!1"),
    ] {
        let expected = format!("2024001|Ada| 2024002|Bo| {expected_skipped}");
        assert_eq!(describe_roster(text.as_bytes(), ""), expected, "{text}");
    }
}

#[test]
fn selects_the_id_column_that_matches_the_download() {
    let two_numbers = "Phone,Roll No,Name\n5550100,2024001,Ada\n5550101,2024002,Bo";
    for (text, paths, expected) in [
        (two_numbers, "2024001-Ada.c", "2024001|Ada| 2024002|Bo|"),
        (
            two_numbers,
            "Ada.c",
            r#"AmbiguousIdColumn(["Phone", "Roll No"])"#,
        ),
        (
            "ID,Roll No,Name\n90001,2024001,Ada",
            "2024001.c",
            "2024001|Ada|",
        ),
        ("Seat,Mark,Name\n1,7,Ada\n2,8,Bo", "1-Ada.c", "1|Ada| 2|Bo|"),
        // A Moodle participant id that equals a row number is no evidence.
        (
            "No.,Roll No,Name\n1,2024001,Ada",
            "Ada_1_assignsubmission_file/a.c",
            "2024001|Ada|",
        ),
        ("Login,Name\nal,Ada\nbb,Bo", "al.c", "al|Ada| bb|Bo|"),
        (
            "2024001,Ada,Physics\n2024002,Bo,Law",
            "Ada.c",
            "2024001|Ada| 2024002|Bo|",
        ),
        (
            "2024001,Ada,Physics\n2024002,Bo,Law",
            "",
            r#"AmbiguousNameColumn(["column 2", "column 3"])"#,
        ),
        (
            "identifier,github_username,github_id,name\n2024001,al,900001,Ada\nBo Berg,,,",
            "",
            "2024001|Ada| Bo Berg|Bo Berg|",
        ),
    ] {
        assert_eq!(
            describe_roster(text.as_bytes(), paths),
            expected,
            "{text} with {paths}"
        );
    }
}

#[test]
fn rejects_ids_that_could_misplace_a_grade() {
    for (text, expected) in [
        ("id,name\n7,A\n\n7,B", r#"DuplicateId { row: 4, id: "7" }"#),
        ("id,name\n07,A\n7,B", r#"DuplicateId { row: 3, id: "7" }"#),
        (
            "id,name\n2.024E+11,A",
            r#"RoundedId { row: 2, id: "2.024E+11" }"#,
        ),
        ("id,name\n,A", "NoId { row: 2 }"),
        ("id,name\n7,A\n,B", "NoId { row: 3 }"),
        (
            "id,name\n7,\"A\n8,B\"\n9,C",
            "Sheet(UnclosedQuote { line: 2 })",
        ),
        ("id,name", "Empty"),
        ("Ada\nBo", "NoIdColumn"),
    ] {
        assert_eq!(describe_roster(text.as_bytes(), ""), expected, "{text}");
    }
}

#[test]
fn reads_students_from_every_worksheet() {
    for workbook in WORKBOOKS {
        assert_eq!(
            describe_roster(workbook, "202400000001.c"),
            "202400000001|Zoé Müller| 007|张三| 202400000003|Bo Berg| !6"
        );
    }
}

proptest! {
    #![proptest_config(create_seeded_config())]

    #[test]
    fn arbitrary_text_yields_unique_ids_or_an_error(
        text in generate_text(
            &[
                "id", "name", "Student", "ID", "Grade", "Maximum grade", "Participant 7", "HW (1)", "Ada",
                "2024001", "7", "a@x", " - 2 days late", ",", ",", ",", "\n", "\n", "\"",
            ],
            40,
        ),
    ) {
        let bytes = text.as_bytes();
        let worksheet = crate::lms::MoodleWorksheet::parse(bytes);
        let lists = [
            Roster::parse(bytes).and_then(|roster| roster.resolve([].iter())).map(|roster| roster.entries),
            crate::lms::CanvasGradebook::parse(bytes, None).map(|gradebook| gradebook.entries),
            worksheet.map(|sheet| sheet.participants.into_iter().map(|row| row.entry).collect()),
        ];
        for entries in lists.into_iter().flatten() {
            let ids: HashSet<_> = entries.iter().map(|entry| entry.id.as_str()).collect();
            prop_assert!(ids.len() == entries.len() && !ids.contains(""));
        }
    }
}
