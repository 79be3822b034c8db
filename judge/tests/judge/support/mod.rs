//! Shared test utilities: sample data, assertions and host queries.

mod context;
mod submission;

pub use context::TestContext;
pub use submission::{Files, ONE_MOVE_BOARD, assert_accepted, create_submission};

use assert_cmd::Command;
use serde_json::Value;
use std::fs;
use std::io::Write;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::{Duration, Instant};

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");
pub const SAMPLE_BOARD: &str = "23415x768";
pub const SAMPLE_PATH: &str = "ullddrurdllurdruldr";
pub const UNSOLVABLE_BOARD: &str = "21345678x";
pub const NOBODY_UID: u32 = 65534;

/// Three groups worth 2, 3 and 5 points.
pub const SMALL_SUITE: [(&str, &str); 3] = [
    (
        "suite/1.yaml",
        "name: Near\npoints: 2\ncases:\n  - board: 1234567x8\n  - board: 12345678x\n",
    ),
    (
        "suite/2.yaml",
        "name: Sample\npoints: 3\ncases:\n  - board: 23415x768\n",
    ),
    (
        "suite/3.yaml",
        "name: Secret\npoints: 5\nhidden: true\ncases:\n  - name: swapped\n    board: 21345678x\n",
    ),
];

pub fn get_repository_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn get_solver_path() -> String {
    let path = Path::new(JUDGE).with_file_name("solver");
    assert!(
        path.exists(),
        "build the solver too: cargo test --workspace"
    );
    path.to_str().unwrap().to_owned()
}

/// Returns the source of the program `name` under `cases/submissions`.
pub fn read_sample_submission(name: &str) -> String {
    fs::read_to_string(get_repository_root().join("cases/submissions").join(name)).unwrap()
}

/// Replaces `from` by `to` in `text`, and asserts that `from` occurs.
pub fn replace_required(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "{from} is not in the text");
    text.replace(from, to)
}

/// Returns true if all `tools` are on `PATH`. Otherwise calls [`skip_test`].
pub fn require_tools(tools: &[&str]) -> bool {
    tools
        .iter()
        .all(|tool| which::which(tool).is_ok() || skip_test(&format!("{tool} is not installed")))
}

/// Reports that the current test is skipped for `reason`, and returns false. Fails in CI.
pub fn skip_test(reason: &str) -> bool {
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    assert!(
        std::env::var_os("JUDGE_TESTS_NO_SKIP").is_none(),
        "{test} may not skip: {reason}"
    );
    // Not `eprintln!`, which the test harness hides.
    std::io::stderr()
        .write_all(format!("SKIPPED {test}: {reason}\n").as_bytes())
        .unwrap();
    false
}

pub fn is_root() -> bool {
    fs::metadata("/proc/self").unwrap().uid() == 0
}

/// Polls until `condition` holds. The timeout only prevents a broken test from hanging.
pub fn wait_until(description: &str, mut condition: impl FnMut() -> bool) {
    let start_time = Instant::now();
    while !condition() {
        assert!(
            start_time.elapsed() < Duration::from_secs(20),
            "timed out waiting until {description}"
        );
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Returns the id and parent id of each live process whose command line contains `marker`.
pub fn find_processes(marker: &str) -> Vec<(u32, u32)> {
    let parse_process = |entry: fs::DirEntry| {
        let command = fs::read(entry.path().join("cmdline")).ok()?;
        String::from_utf8_lossy(&command)
            .contains(marker)
            .then_some(())?;
        let stat = fs::read_to_string(entry.path().join("stat")).ok()?;
        Some((
            entry.file_name().to_str()?.parse().ok()?,
            stat.rsplit_once(") ")?.1.split(' ').nth(1)?.parse().ok()?,
        ))
    };
    fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(parse_process)
        .collect()
}

pub fn send_signal(name: &str, target: impl ToString) {
    let script = format!("kill -s {name} -- {}", target.to_string());
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &script])
            .status()
            .unwrap()
            .success()
    );
}

pub fn compile_c(source: &Path, output: &Path, flags: &[&str]) {
    let mut gcc = Command::new("gcc");
    gcc.args(["-O1", "-w", "-pthread", "-o"])
        .args([output, source])
        .args(flags)
        .assert()
        .success();
}

#[track_caller]
pub fn assert_verdict(case: &Value, verdict: &str) {
    assert_eq!(case["verdict"], verdict, "{case:#}");
}

#[track_caller]
pub fn assert_contains(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    parts
        .iter()
        .for_each(|part| assert!(text.contains(part), "`{part}` is not in:\n{text}"));
}

#[track_caller]
pub fn assert_not_contains(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    parts
        .iter()
        .for_each(|part| assert!(!text.contains(part), "`{part}` is in:\n{text}"));
}

pub fn encode_gbk(text: &str) -> Vec<u8> {
    encoding_rs::GBK.encode(text).0.into_owned()
}

pub fn encode_utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}

pub fn create_zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Returns the rows of the CSV `text`, including the header.
pub fn parse_csv_rows(text: &str) -> Vec<Vec<String>> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(text.as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

/// A script that passes every case of [`SMALL_SUITE`].
pub const CORRECT_SCRIPT: &[u8] = b"#!/bin/sh\nread board\ncase $board in\n'1 2 3 4 5 6 7 x 8') echo r;;\n'2 3'*) echo ullddrurdllurdruldr;;\n'2 1'*) echo unsolvable;;\nesac\n";
/// A script that passes only the last group of [`SMALL_SUITE`].
pub const HALF_CORRECT_SCRIPT: &[u8] = b"#!/bin/sh\necho unsolvable\n";
