//! The `judge cases` commands.

use crate::support::*;

#[test]
fn init_writes_built_in_suite_without_overwriting() {
    let context = TestContext::new();
    context.run_expect_stdout("cases init mine", 0);
    assert_eq!(
        context.run_expect_stdout("cases export mine --format list", 0),
        context.run_expect_stdout("cases export --format list", 0)
    );
    context.write("mine/2-easy.yaml", "edited");
    std::fs::remove_file(context.path("mine/1-first-moves.yaml")).unwrap();
    assert_contains(
        context.run_expect_stderr("cases init mine", 2),
        &["nothing is overwritten"],
    );
    assert_eq!(
        (
            context.read("mine/2-easy.yaml"),
            context.path("mine/1-first-moves.yaml").exists()
        ),
        ("edited".to_owned(), false)
    );
}

#[test]
fn add_writes_expected_result_and_preserves_layout() {
    let context = TestContext::new();
    let entry =
        |indent: &str| format!("{indent}- board: 2 3 4 1 5 x 7 6 8\n{indent}  expect: 19\n");
    let flow = "{board: 2 3 4 1 5 x 7 6 8, expect: 19}";
    for (before, inserted, after) in [
        (
            "# 注释\ncases:   # all\n    - board: 12345678x  # solved\n",
            entry("    "),
            "\n# the end\n",
        ),
        (
            "cases:\n- board: |\n    1 2 3\n    4 5 6\n    7 8 x\n",
            entry(""),
            "# worth\npoints: 3\n",
        ),
        (
            "cases:\n  - board: 12345678x",
            format!("\n{}", entry("  ")),
            "",
        ),
        ("cases:\n", entry("  "), "name: empty\n"),
        (
            "cases: [{board: 12345678x}",
            format!(", {flow}"),
            "] # [x]\ngoal: [1, 2, 3, 4, 5, 6, 7, 8, x]\n",
        ),
    ] {
        let encoders: [fn(&str) -> Vec<u8>; 4] = [
            |text| text.into(),
            |text| format!("\u{feff}{text}").into(),
            |text| encode_utf16(&text.replace('\n', "\r\n")),
            encode_gbk,
        ];
        for encode in encoders {
            context.write("s.yaml", encode(&format!("{before}{after}")));
            assert_contains(
                context.run_expect_stdout("cases add s.yaml 2 3 4 1 5 x 7 6 8", 0),
                &["1 5 x", "19 moves"],
            );
            assert_eq!(
                std::fs::read(context.path("s.yaml")).unwrap(),
                encode(&format!("{before}{inserted}{after}")),
                "{before}"
            );
        }
    }
    context.write("s.yaml", "cases: [] # none yet\n");
    context.run_expect_stdout("cases add s.yaml 21345678x --name 'a: b'", 0);
    assert_eq!(
        context.read("s.yaml"),
        "cases: # none yet\n  - name: 'a: b'\n    board: 2 1 3 4 5 6 7 8 x\n    expect: unsolvable\n"
    );
}

#[test]
fn add_leaves_file_unchanged_on_error() {
    let context = TestContext::new();
    context.run_expect_stdout("cases add s.yaml 724506831 --problem educoder", 0);
    let before = context.read("s.yaml");
    for (board, cause) in [
        ("'7 2 4 5 x 6 8 3 1'", "already case 1"),
        ("021345678", "unsolvable"),
        ("12345", "has 5"),
    ] {
        assert_contains(
            context.run_expect_stderr(&format!("cases add s.yaml {board}"), 2),
            &[cause],
        );
        assert_eq!(context.read("s.yaml"), before);
    }
}

#[test]
fn generate_respects_criteria_and_seed() {
    let context = TestContext::new();
    let generate = |flags: &str| context.run_expect_stdout(&format!("cases generate {flags}"), 0);
    for flags in ["", "--spread"] {
        let text = generate(&format!(
            "-n 40 --min-distance 10 --max-distance 12 --blank 5 --seed 3 {flags}"
        ));
        let boards: std::collections::HashSet<_> = text
            .lines()
            .filter_map(|line| line.strip_prefix("  - board: "))
            .collect();
        assert!(
            boards.len() == 40 && boards.iter().all(|board| board.find('x') == Some(8)),
            "{text}"
        );
        assert_eq!(
            text.matches("expect: 10\n").count() + text.matches("expect: 12\n").count(),
            40
        );
        context.write("s.yaml", text);
        context.run_expect_stdout("cases check s.yaml", 0);
    }
    assert_eq!(generate("--seed 5"), generate("--seed 5"));
    assert_ne!(generate("--seed 5"), generate("--seed 6"));
    assert_eq!(
        generate("-n 9 --unsolvable").matches("unsolvable").count(),
        9
    );
    assert_contains(
        context.run_expect_stderr("cases generate -n 3 --min-distance 31", 2),
        &["only 2"],
    );
}

#[test]
fn check_reports_coverage_and_constant_answer_scores() {
    let context = TestContext::with_suite();
    context.write(
        "suite/4.yaml",
        "cases: [{board: 23415x768}, {board: 8672543x1}]",
    );
    let expected_texts = [
        "6 cases in 4 groups",
        "present",
        "1 of the 2 boards at distance 31",
        "1, such as 2 3 4 1 5 x 7 6 8",
        "1/12 if it prints nothing, and 5/12",
    ];
    assert_contains(
        context.run_expect_stdout("cases check suite", 0),
        &expected_texts,
    );
}

#[test]
fn built_in_suites_cover_edge_cases_and_reject_constant_answers() {
    let context = TestContext::new();
    context.write_script("always", "echo unsolvable");
    for problem in ["acwing", "educoder"] {
        let text = context.run_expect_stdout(&format!("cases check --problem {problem}"), 0);
        assert_contains(
            &text,
            &[
                "worth 100 points",
                "present",
                "2 of the 2",
                "Duplicates    none",
            ],
        );
        assert_not_contains(&text, &[" 0 + "]);
        for program in ["always", "/bin/true"] {
            let report = context.run_json(&format!("run {program} --problem {problem}"));
            // An empty output is correct for the solved board.
            assert!(report["score"].as_f64() <= Some(if program == "always" { 0.0 } else { 1.0 }));
        }
    }
}

#[test]
fn check_finds_counterexample_and_prints_working_add_command() {
    if !require_tools(&["gcc"]) {
        return;
    }
    let context = TestContext::with_suite();
    context.write(
        "known/AC/correct.c",
        read_sample_submission("AC/ida_star.c"),
    );
    context.write(
        "known/wrong_answer/cap.c",
        read_sample_submission("claimed_unsolvable/depth_cap.c"),
    );
    context.write("known/claimed_unsolvable/always.sh", HALF_CORRECT_SCRIPT);
    let text = context.run_expect_stdout("cases check suite --submissions known", 1);
    assert_contains(
        &text,
        &[
            "% of the time limit",
            "WA claimed_unsolvable on Near / case 1",
            "FAIL wrong_answer/cap.c",
            "passes every case",
        ],
    );
    context
        .shell_command(
            text.lines()
                .find(|line| line.contains("judge cases add"))
                .unwrap(),
        )
        .assert()
        .success();
    assert_contains(
        context.run_expect_stdout("cases check suite --submissions known", 0),
        &["3 of 3 programs"],
    );

    context.write("known/AC/half_correct.sh", HALF_CORRECT_SCRIPT);
    assert_contains(
        context.run_expect_stdout("cases check suite --submissions known", 1),
        &["FAIL AC/half_correct.sh"],
    );
}

#[test]
fn export_and_import_round_trip() {
    let context = TestContext::with_suite();
    let list = context.run_expect_stdout("cases export suite --format list", 0);
    context.run_expect_stdout("cases export suite --out pairs", 0);
    assert_eq!(
        [
            context.read("pairs/1.in"),
            context.read("pairs/1.out"),
            context.read("pairs/4.out")
        ],
        ["1 2 3 4 5 6 7 x 8\n", "r\n", "unsolvable\n"]
    );
    context.write(
        "list.txt",
        encode_utf16(&format!(
            "# boards\r\n\r\n{}",
            list.replacen("3 4 5 6 ", "3\n4 5 6\n", 1)
        )),
    );
    for source in ["pairs", "list.txt"] {
        context.write(
            "back.yaml",
            context.run_expect_stdout(&format!("cases import {source}"), 0),
        );
        assert_eq!(
            context.run_expect_stdout("cases export back.yaml --format list", 0),
            list
        );
    }
    context.write("pairs/3.out", "unsolvable\n");
    assert_contains(
        context.run_expect_stderr("cases import pairs", 2),
        &["pairs/3.out:1", "can be solved in 19 moves"],
    );
    context.write("list.txt", "12345678x\n1234567x\n");
    assert_contains(
        context.run_expect_stderr("cases import list.txt", 2),
        &["list.txt:2", "tile 8 is missing"],
    );
    assert_contains(
        context.run_expect_stderr("cases export suite --out pairs", 2),
        &["nothing is overwritten"],
    );
}

#[test]
fn shipped_schema_is_current_and_agrees_with_parser() {
    let context = TestContext::with_suite();
    assert_eq!(
        context.run_expect_stdout("cases schema", 0),
        std::fs::read_to_string(get_repository_root().join("cases/schema.json")).unwrap()
    );
    if require_tools(&["check-jsonschema"]) {
        context.run_expect_stdout("cases init c", 0);
        context.shell_command(
            "check-jsonschema --schemafile c/schema.json c/*.yaml c/educoder/*.yaml suite/*.yaml",
        )
        .assert()
        .success();
        for invalid_text in [
            "cases: []",
            "time_limit: 1\ncases: [{board: 12345678x}]",
            "cases: [{board: 12345678x, expct: 1}]",
        ] {
            context.write("bad.yaml", invalid_text);
            context
                .shell_command("check-jsonschema --schemafile c/schema.json bad.yaml")
                .assert()
                .code(1);
        }
    }
}

#[test]
fn new_case_file_takes_the_problem_of_its_directory() {
    let context = TestContext::new();
    context.write("hw.yaml", "answer: '{count}'\nmax_distance: 4\n");
    context.write("boards.txt", "123456078\n");
    for arguments in [
        "init mc --problem hw.yaml",
        "add mc/extra.yaml 123456708",
        "generate -n 2 --out mc/generated.yaml",
        "import boards.txt --out mc/imported.yaml",
    ] {
        context.run_expect_stdout(&format!("cases {arguments}"), 0);
    }
    let suite = &context.run_json("run /bin/true --cases mc")["suite"];
    assert_eq!(
        (&suite["problem"], &suite["other_problem_files"]),
        (&"hw".into(), &0.into())
    );

    context.run_expect_stdout("cases add mc/other.yaml 123456708 --problem acwing", 0);
    context.run_expect_stderr("cases add mc/ambiguous.yaml 123456708", 2);
    assert!(!context.path("mc/ambiguous.yaml").exists());
}

#[test]
fn import_reads_pairs_in_natural_order() {
    let context = TestContext::new();
    for name in ["10", "2", "1", "test11", "test3"] {
        context.write(&format!("pairs/{name}.in"), "1 2 3 4 5 6 7 x 8\n");
    }
    let text = context.run_expect_stdout("cases import pairs", 0);
    let names = text
        .lines()
        .filter_map(|line| line.strip_prefix("  - name: "));
    assert_eq!(
        Vec::from_iter(names),
        ["'1'", "'2'", "'10'", "test3", "test11"]
    );
}
