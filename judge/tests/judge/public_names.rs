//! Pins the names that users' scripts and files depend on, many of which derive from Rust identifiers.

use crate::support::*;
use regex_lite::Regex;
use serde_json::Value;
use std::collections::BTreeSet;

const COMMANDS: &str = "run,grade,merge,prove,compare,problems,check,doctor,\
    cases init,cases add,cases generate,cases check,cases import,cases export";

/// Adds the path of every object key in `value` to `paths`.
fn collect_key_paths(prefix: &str, value: &Value, paths: &mut BTreeSet<String>) {
    match value {
        Value::Array(items) => items
            .iter()
            .for_each(|item| collect_key_paths(prefix, item, paths)),
        Value::Object(entries) if !prefix.ends_with("failed_cases") => {
            for (key, value) in entries {
                let path = format!("{prefix}.{key}");
                collect_key_paths(&path, value, paths);
                paths.insert(path);
            }
        }
        _ => {}
    }
}

/// Fails if a line of `tests/data/FILE_NAME`, a released name, is not among `actual`.
#[track_caller]
fn assert_released_names_exist(file_name: &str, actual: &BTreeSet<String>) {
    let path = get_repository_root()
        .join("judge/tests/data")
        .join(file_name);
    let released = std::fs::read_to_string(path).unwrap();
    let missing = Vec::from_iter(released.lines().filter(|name| !actual.contains(*name)));
    assert!(
        missing.is_empty(),
        "released names are missing: {missing:#?}"
    );
}

#[test]
fn released_flags_exist() {
    let context = TestContext::new();
    let flag = Regex::new(r"(?m)^ +(?:-\w, )?(--[a-z-]+)").unwrap();
    let mut flags = BTreeSet::new();
    for command in COMMANDS.split(',') {
        let help = context.run_expect_stdout(&format!("{command} --help"), 0);
        flags.extend(
            flag.captures_iter(&help)
                .map(|found| format!("{command} {}", &found[1])),
        );
    }
    assert_released_names_exist("released-flags.txt", &flags);
}

#[test]
fn released_keys_of_a_class_exist() {
    let context = TestContext::with_suite();
    context.write("class/ada_101_9001_run.sh", HALF_CORRECT_SCRIPT);
    context.write("class/notes.txt", "");
    context.run_expect_stdout("grade class --out out --cases suite", 0);
    let mut paths = BTreeSet::new();
    collect_key_paths(
        "results",
        &context.read_json("out/results.json"),
        &mut paths,
    );
    let student = context.read_json("out/students/ada-101.json");
    collect_key_paths("student", &student["results"], &mut paths);
    assert_released_names_exist("released-keys.txt", &paths);
}
