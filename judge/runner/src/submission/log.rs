//! Reduces a compiler's output to what a student can act on, and removes the grader's paths.

use super::SourceSet;
use super::build_config::{KIT, OUT, SRC};
use judge_core::hint::LazyRegex;
use judge_core::text::{decode, sanitize_lines};
use regex_lite::Regex;
use sandbox::RunOutcome;
use std::path::Path;
use std::sync::LazyLock;

const MAX_LOG_LINES: usize = 16;
const MAX_STDOUT_BYTES: usize = 16 << 10;

/// Returns both ends of the stderr of `run`, followed by the start of its stdout.
pub fn collect_output(run: &RunOutcome) -> String {
    let stdout = &run.stdout[..run.stdout.len().min(MAX_STDOUT_BYTES)];
    let (head, tail) = (run.stderr.head(), run.stderr.tail());
    // Notes can push the first error past the head. The tail's first line is incomplete.
    let tail_lines = tail.splitn(2, |&byte| byte == b'\n').nth(1);
    let stderr = [
        head,
        b"\n",
        tail_lines.filter(|_| head != tail).unwrap_or(&[]),
    ]
    .concat();
    format!("{}\n{}", String::from_utf8_lossy(&stderr), decode(stdout))
}

/// Returns the first lines of the redacted `output` that do not match `log_noise`.
pub fn summarize_log(output: &str, sources: &SourceSet) -> Vec<String> {
    let noise = sources.language.log_noise.as_ref();
    let filtered = noise.map(|noise| remove_noise(output, noise, sources));
    let filtered = filtered.filter(|text| !text.trim().is_empty());
    let mut lines = sanitize_lines(filtered.as_deref().unwrap_or(output));
    lines.truncate(MAX_LOG_LINES);
    lines
}

/// Removes the messages that match `noise`. A message is a line and the indented lines below it.
/// A message that refers to a line of `sources` without quoting it gains the quotation.
fn remove_noise(output: &str, noise: &LazyRegex, sources: &SourceSet) -> String {
    let (mut filtered, mut is_noise) = (String::new(), false);
    let mut lines = output.lines().peekable();
    while let Some(line) = lines.next() {
        is_noise = noise.is_match(line) || (is_noise && line.starts_with(' '));
        if is_noise {
            continue;
        }
        filtered.extend([line, "\n"]);
        if !lines.peek().is_some_and(|next| next.starts_with(' ')) {
            filtered.extend(quote_source_line(line, sources));
        }
    }
    filtered
}

/// Returns the line of `sources` that a `message` of the form `FILE:LINE:...` refers to.
fn quote_source_line(message: &str, sources: &SourceSet) -> Option<String> {
    let mut fields = message.split(':');
    let (name, number) = (fields.next()?, fields.next()?.parse::<usize>().ok()?);
    let text = sources
        .files
        .iter()
        .find(|file| file.name == name)?
        .get_text();
    let line = text.lines().nth(number.checked_sub(1)?)?;
    Some(format!("{number:5} | {line}\n"))
}

/// Removes the scratch directory, `program_directory` and the home directory from `text`.
pub fn redact_paths(text: &str, program_directory: &Path) -> String {
    static SCRATCH_PATH: LazyLock<Option<Regex>> = LazyLock::new(|| {
        let temporary = std::env::temp_dir().canonicalize().ok()?;
        let temporary = regex_lite::escape(temporary.to_str()?);
        Regex::new(&format!(r"{temporary}/judge-scratch-\w+")).ok()
    });
    let mut text = text.to_owned();
    if text.contains("judge-scratch-")
        && let Some(pattern) = &*SCRATCH_PATH
    {
        text = pattern.replace_all(&text, ".").into_owned();
    }
    // A compiler embeds the temporary name that the cache entry had during the build.
    if let Some(parent) = program_directory.parent().and_then(Path::to_str)
        && parent.ends_with("/builds")
        && text.contains(parent)
        && let Ok(pattern) = Regex::new(&format!(
            r"{}/[\w-]+(?:/(?:{SRC}|{OUT}|{KIT})\b)?/?(?:\.judge/\.\./)?",
            regex_lite::escape(parent)
        ))
    {
        text = pattern.replace_all(&text, "").into_owned();
    }
    let text = replace_directory(text, program_directory, "");
    match dirs::home_dir() {
        Some(home) => replace_directory(text, &home, "~/"),
        None => text,
    }
}

/// Replaces the prefix `directory/` throughout `text`, unless `directory` is the root.
fn replace_directory(text: String, directory: &Path, replacement: &str) -> String {
    match directory.parent() {
        Some(_) => text.replace(&format!("{}/", directory.display()), replacement),
        None => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn build_directories_are_redacted() {
        for (text, expected) in [
            ("/c/builds/abc/src/a.py:1", "a.py:1"),
            ("/c/builds/unfinished-Xy1/src/lib/a.rs:2", "lib/a.rs:2"),
            ("/c/builds/abc/src/.judge/../a.cpp:3", "a.cpp:3"),
            ("in '/c/builds/abc/src'", "in ''"),
            ("/usr/include/a.h", "/usr/include/a.h"),
        ] {
            assert_eq!(redact_paths(text, Path::new("/c/builds/abc")), expected);
        }
    }
}
