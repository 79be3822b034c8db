//! Files and output in legacy encodings, and with other line endings.

use crate::support::*;
use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1252};
use std::fs;

#[test]
fn cases_add_preserves_encoding_and_line_endings() {
    let context = TestContext::new();
    context.write_executable("correct", CORRECT_SCRIPT);
    for (encoding, title, name, newline) in [
        (WINDOWS_1252, "Début passé", "déjà vu", "\r\n"),
        (WINDOWS_1252, "Début passé", "样例", "\n"),
        (GBK, "最简单的几个测试", "题目样例", "\r"),
        (SHIFT_JIS, "やさしい問題です", "😀", "\n"),
    ] {
        let encode = |text: &str| encoding.encode(&text.replace('\n', newline)).0.into_owned();
        let head = encode("cases:\n  - board: 1234567x8\n");
        let tail = encode(&format!("name: {title}\n"));
        let path = context.write("a.yaml", [&head[..], &tail].concat());
        context.run_expect_stdout(
            &format!("cases add a.yaml {SAMPLE_BOARD} --name '{name}'"),
            0,
        );
        let bytes = fs::read(path).unwrap();
        assert!(bytes.starts_with(&head) && bytes.ends_with(&tail), "{name}");
        assert_eq!(bytes.contains(&b'\n'), newline != "\r");
        assert_contains(
            context.run_json("run correct --cases a.yaml"),
            &[title, name],
        );
    }
}

#[test]
fn lone_cr_is_a_line_ending() {
    let context = TestContext::new();
    context.write("boards.txt", "# two\r1234567x8\r23415x768\r");
    context.run_expect_stdout("cases import boards.txt --out a.yaml", 0);
    assert_eq!(context.read("a.yaml").matches("board:").count(), 2);
    context.write("b.yaml", "cases:\r  - board: 1234567x8\r  - board: 11\r");
    assert_contains(
        context.run_expect_stderr("cases check b.yaml", 2),
        &["b.yaml:3", "board: 11"],
    );
}

#[test]
fn stderr_tail_is_decoded_at_any_truncation_offset() {
    let context = TestContext::new();
    let message = "错误：数组下标越界";
    let create_long_text = |pad: &str| format!("{}\n{message}{pad}\n", "搜索中".repeat(3000));
    for bytes in [
        encode_gbk(message),
        encode_gbk(&create_long_text("")),
        create_long_text("").into(),
        create_long_text(".").into(),
    ] {
        context.write("stderr.txt", bytes);
        context.write_script(
            "crash",
            &format!("cat {} >&2; exit 1", context.path("stderr.txt").display()),
        );
        let report = context.run_expect_stdout(
            &format!("run crash --board {SAMPLE_BOARD} --allow-read stderr.txt"),
            1,
        );
        assert_contains(report, &[message]);
    }
}

#[test]
fn encoding_is_detected_across_all_suite_files() {
    let (context, names) = (
        TestContext::new(),
        ["简单", "困难", "无解", "边界情况", "样例"],
    );
    for (number, name) in names.iter().enumerate() {
        let text = format!("name: {name}\ncases: [{{board: 1234567x8}}]");
        context.write(&format!("suite/{number}.yaml"), encode_gbk(&text));
    }
    context.write(
        "suite/utf-8.yaml",
        "name: Größe\ncases: [{board: 1234567x8}]",
    );
    context.write_script("p", "echo r");
    let report = context.run_expect_stdout("run p --cases suite", 0);
    assert_contains(&report, &names);
    assert_contains(&report, &["Größe"]);
}
