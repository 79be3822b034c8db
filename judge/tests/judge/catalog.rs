//! The message catalogs, and the reports in each locale.

use crate::support::*;
use fluent_syntax::{ast::Entry, parser};
use regex_lite::Regex;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use walkdir::WalkDir;

/// Returns the name and the text of each file under `judge/{directory}`.
fn read_files(directory: &str) -> Vec<(String, String)> {
    let walk = WalkDir::new(get_repository_root().join("judge").join(directory));
    let read = |entry: walkdir::DirEntry| {
        let text = fs::read_to_string(entry.path()).ok()?;
        Some((entry.file_name().to_str()?.to_owned(), text))
    };
    walk.into_iter().flatten().filter_map(read).collect()
}

/// Returns the first group of each match of `pattern` in `text`.
fn find_captures(pattern: &str, text: &str) -> BTreeSet<String> {
    let pattern = Regex::new(pattern).unwrap();
    let found = pattern.captures_iter(text);
    found.map(|found| found[1].to_owned()).collect()
}

/// Returns the variables of each message in the catalog of `locale`, by message id.
fn parse_messages(locale: &str) -> BTreeMap<String, BTreeSet<String>> {
    let mut messages = BTreeMap::new();
    for (file, text) in read_files(&format!("core/locales/{locale}")) {
        for entry in parser::parse(&*text).unwrap().body {
            let Entry::Message(message) = entry else {
                continue;
            };
            let name = message.id.name.to_owned();
            assert!(
                name.starts_with(&file.replace(".ftl", "-")),
                "{name} in {file}"
            );
            let pattern = format!("{:?}", message.value.unwrap());
            let variables = find_captures(
                r#"VariableReference \{ id: Identifier \{ name: "(\w+)""#,
                &pattern,
            );
            assert!(
                messages.insert(name, variables).is_none(),
                "{} twice",
                message.id.name
            );
        }
    }
    messages
}

#[test]
fn every_message_is_translated_and_used() {
    let (english, chinese) = (parse_messages("en"), parse_messages("zh"));
    for name in english.keys().chain(chinese.keys()) {
        assert_eq!(english.get(name), chinese.get(name), "{name}");
    }
    assert_eq!(english["page-cases-passed"].len(), 2);

    let prefixes: Vec<_> = read_files("core/locales/en")
        .iter()
        .map(|(file, _)| file.replace(".ftl", ""))
        .collect();
    // A message id is used in quotes, or as a YAML value.
    let name = format!(
        r#"(?m)(?:"|: )((?:{})-[a-z0-9-]+)(?:"|$|[,}}])"#,
        prefixes.join("|")
    );
    let sources = [
        "src",
        "templates",
        "core/src",
        "core/problems",
        "runner/src",
        "grading/src",
    ]
    .into_iter()
    .flat_map(read_files);
    let sources = sources.filter(|(file, _)| !file.ends_with(".css"));
    let used: BTreeSet<_> = sources
        .flat_map(|(_, text)| find_captures(&name, &text))
        .collect();
    let known: BTreeSet<_> = english.into_keys().collect();
    let (missing, unused) = (&used - &known, &known - &used);
    assert!(
        missing.is_empty() && unused.is_empty(),
        "missing {missing:?}, unused {unused:?}"
    );
}

/// Asserts that `text` is translated: it has no two consecutive English words.
#[track_caller]
fn assert_chinese(text: &str) {
    let prose = find_captures(r"\b([A-Za-z][a-z]+ [a-z]{2,})\b", text);
    assert!(
        prose.iter().all(|words| words == "judge run"),
        "{prose:?} in\n{text}"
    );
    assert!(!text.is_ascii());
}

#[test]
fn every_statement_is_in_chinese() {
    let context = TestContext::new();
    // Code blocks and spans hold the literal text of inputs and answers.
    let code = Regex::new(r"(?m)^    .*|`[^`\n]+`").unwrap();
    for line in context.run_expect_stdout("problems", 0).lines() {
        let name = line.split(' ').next().unwrap();
        let statement = context.run_expect_stdout(&format!("problems {name} --lang zh"), 0);
        assert_chinese(&code.replace_all(&statement, "|"));
    }
}

#[test]
fn feedback_is_in_chinese_and_the_verdicts_are_the_same() {
    let context = TestContext::new();
    let markup = Regex::new(r"(?s)<style>.*</style>|<script>.*</script>|<[^>]*>").unwrap();
    for answer in [
        "echo uu",
        "echo unsolvable",
        "echo 19",
        "echo R",
        "kill -SEGV $$",
    ] {
        context.write_script("p", answer);
        let text = context.run_expect_stdout("run p --lang zh --json j --html h --gradescope g", 1);
        assert_chinese(&text);
        assert_chinese(&markup.replace_all(&context.read("h"), "|"));
        assert_chinese(&context.read("g"));
        assert_not_contains(text + &context.read("g"), &["built-in"]);
        let (chinese, english) = (context.read_json("j"), context.run_json("run p"));
        for key in ["verdict", "score"] {
            assert_eq!(chinese[key], english[key], "{answer}");
        }
    }
    assert_contains(context.read("h"), &["lang=\"zh-CN\""]);
}

#[test]
fn output_directory_stores_the_locale() {
    let context = TestContext::with_suite();
    context.write("class/1-half.sh", HALF_CORRECT_SCRIPT);
    for (flag, message, tag) in [
        ("", "answered unsolvable", "lang=\"en\""),
        ("--lang zh", "程序说无解", "lang=\"zh-CN\""),
        ("", "程序说无解", "lang=\"zh-CN\""),
        ("--lang en", "answered unsolvable", "lang=\"en\""),
    ] {
        context.run_expect_stdout(&format!("grade class --out out --cases suite {flag}"), 0);
        context.run_expect_stdout("merge out --out merged", 0);
        for directory in ["out", "merged"] {
            let page = context.read(&format!("{directory}/feedback/half-1.html"));
            assert_contains(page, &[message, tag]);
        }
    }
}
