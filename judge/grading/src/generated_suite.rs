//! A class's own generated suite, stored as case files under `cases/`.
//!
//! The files are generated once, so that no later judge or download changes the boards and the
//! instructor can edit them. When the problem changes they are generated again, and the
//! instructor's edits are carried over by a three-way merge.

use crate::digest::Digest;
use crate::store::OutputDirectory;
use judge_core::error::{ErrorContext, Result};
use judge_core::files::{get_stem, hash_json};
use judge_core::problem::Problem;
use judge_core::rules::{RuleOverrides, Rules};
use judge_core::suite::{Suite, SuiteLabel, list_files};
use judge_core::yaml::{self, YamlDocument};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

pub const CASES_DIRECTORY: &str = "cases";
pub const BASELINE_FILE: &str = ".generated.json";

/// The text of case files, by file name.
pub type CaseFiles = BTreeMap<String, String>;
/// The text to write to each file, or `None` to remove it.
type FileUpdates = BTreeMap<String, Option<String>>;

/// The files as they were generated, which is the common ancestor in the three-way merge.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Baseline {
    problem_digest: Digest,
    files: CaseFiles,
    /// Updates that are committed but may not have been applied, if the process was killed.
    pending_updates: FileUpdates,
}

impl Baseline {
    pub fn new(problem: Problem, files: CaseFiles) -> Result<Baseline> {
        Ok(Baseline {
            problem_digest: Digest::from_json(&problem)?,
            files: files
                .into_iter()
                .map(|(name, text)| (name, replace_problem_line(&text, "problem:")))
                .collect(),
            pending_updates: FileUpdates::new(),
        })
    }
}

/// Loads the suite for `problem` and `seed`, generating or updating its files first if needed.
/// `problem_path` is the problem file's path relative to `directory`.
pub fn load_generated_suite(
    directory: &OutputDirectory,
    problem: Problem,
    problem_path: Option<&Path>,
    overrides: &RuleOverrides,
    seed: u64,
) -> Result<Suite> {
    // Limits and scoring stay out of the files, so that the options decide them.
    let goal_only = RuleOverrides {
        goal: overrides.goal,
        ..RuleOverrides::default()
    };
    let name = get_directory_name(
        &Rules::from_problem(problem).with_overrides(&goal_only)?,
        seed,
        problem_path.is_some(),
    )?;
    let path = directory.get_path(&name);
    let baseline_name = format!("{name}/{BASELINE_FILE}");
    let mut baseline: Baseline = directory.read_json(&baseline_name)?.unwrap_or_default();
    apply_pending_updates(directory, &name, &mut baseline)?;
    if baseline.problem_digest != Digest::from_json(&problem)? {
        let generated = Suite::generate_built_in(problem, &goal_only, Some(seed))?;
        let mut next = Baseline::new(
            problem,
            generated.format_case_files(&path).into_iter().collect(),
        )?;
        let current = read_case_files(&path).unwrap_or_default();
        next.pending_updates = merge_suites(&path, &baseline.files, &current, &next.files)?;
        directory.write_json(&baseline_name, &next)?;
        apply_pending_updates(directory, &name, &mut next)?;
    }

    // The files name their problem for `judge cases add`. Loading ignores that line, because
    // `problem` may be a stored copy.
    let reference =
        problem_path.map_or(problem.name().into(), |path| Path::new("../..").join(path));
    let problem_line = format!("problem: {}", yaml::quote(&reference.to_string_lossy()));
    let mut documents = read_documents(&path)?;
    for document in &mut documents {
        if !document.text.lines().any(|line| line == problem_line) {
            let text = replace_problem_line(&document.text, &problem_line);
            judge_core::files::write_atomically(&document.path, text.as_bytes())?;
        }
        document.text = replace_problem_line(&document.text, "");
    }
    Suite::from_documents(
        SuiteLabel::BUILT_IN_NAME.to_owned(),
        documents,
        Some(problem),
        overrides,
    )
}

/// Returns the suite's directory. Each problem, goal and seed has its own, so that a mistaken flag
/// loses no edits.
pub fn get_directory_name(rules: &Rules, seed: u64, is_problem_file: bool) -> Result<String> {
    let digest = hash_json(&(rules.goal, seed, is_problem_file))?;
    let name = rules
        .problem
        .name()
        .replace(|c: char| !c.is_alphanumeric(), "-");
    Ok(format!("{CASES_DIRECTORY}/{name}-{}", &digest[..6]))
}

fn read_documents(path: &Path) -> Result<Vec<YamlDocument>> {
    YamlDocument::read_all(&list_files(path, &["yaml", "yml"])?)
}

/// Reads the case files below `path`, with an empty value for their `problem` key.
pub fn read_case_files(path: &Path) -> Result<CaseFiles> {
    let files = read_documents(path)?.into_iter().map(|document| {
        let name = document.path.strip_prefix(path).unwrap_or(&document.path);
        (
            name.to_string_lossy().into_owned(),
            replace_problem_line(&document.text, "problem:"),
        )
    });
    Ok(files.collect())
}

/// Returns the case file `text` with `new_line` in place of its `problem` key.
pub fn replace_problem_line(text: &str, new_line: &str) -> String {
    let lines = text.lines().map(|line| {
        if line.starts_with("problem:") {
            new_line
        } else {
            line
        }
    });
    lines.flat_map(|line| [line, "\n"]).collect()
}

fn apply_pending_updates(
    directory: &OutputDirectory,
    name: &str,
    baseline: &mut Baseline,
) -> Result<()> {
    if baseline.pending_updates.is_empty() {
        return Ok(());
    }
    for (file_name, text) in std::mem::take(&mut baseline.pending_updates) {
        let file_name = format!("{name}/{file_name}");
        match text {
            Some(text) => directory.write(file_name, text.as_bytes())?,
            None => _ = fs::remove_file(directory.get_path(file_name)),
        }
    }
    directory.write_json(&format!("{name}/{BASELINE_FILE}"), baseline)
}

/// Returns the updates that turn `current` into `new` plus the edits that `current` has over `base`.
/// An edited file is also kept as `NAME.orig`, because merging drops its comments.
fn merge_suites(
    path: &Path,
    base: &CaseFiles,
    current: &CaseFiles,
    new: &CaseFiles,
) -> Result<FileUpdates> {
    let mut updates: FileUpdates = base.keys().map(|name| (name.clone(), None)).collect();
    updates.extend(
        new.iter()
            .map(|(name, text)| (name.clone(), Some(text.clone()))),
    );
    for (name, text) in current {
        if new.contains_key(name) && !base.contains_key(name) && new[name] != *text {
            updates.insert(format!("{}-added.yaml", get_stem(name)), Some(text.clone()));
        }
    }
    for (name, base_text) in base {
        let counterpart = new
            .iter()
            .find(|(new_name, _)| strip_number(new_name) == strip_number(name));
        match current.get(name) {
            Some(text) if text == base_text => {}
            Some(text) => {
                let new_text = counterpart.map(|(_, new_text)| &**new_text);
                let merged = merge_case_file(&path.join(name), base_text, text, new_text)?;
                updates.insert(
                    counterpart.map_or(name, |(new_name, _)| new_name).clone(),
                    merged,
                );
                updates.insert(format!("{name}.orig"), Some(text.clone()));
            }
            None => updates.extend(counterpart.map(|(new_name, _)| (new_name.clone(), None))),
        }
    }
    Ok(updates)
}

/// Strips the group's number from `file_name`, as it changes when a group is added.
fn strip_number(file_name: &str) -> &str {
    file_name.trim_start_matches(|c: char| c.is_ascii_digit())
}

/// Applies to `new` the keys and cases that `current` changes in `base`. `new` is `None` if the
/// group is no longer generated. Returns `None` if no case remains.
fn merge_case_file(
    path: &Path,
    base: &str,
    current: &str,
    new: Option<&str>,
) -> Result<Option<String>> {
    let parse = |text| {
        let mut keys: Map<String, Value> = YamlDocument::new(path, text).parse()?;
        let cases = keys
            .shift_remove("cases")
            .and_then(|cases| cases.as_array().cloned());
        Result::<_>::Ok((keys, cases.unwrap_or_default()))
    };
    let ((base_keys, base_cases), (current_keys, current_cases)) = (parse(base)?, parse(current)?);
    let (mut keys, mut cases) = match new {
        Some(text) => parse(text)?,
        None => (base_keys.clone(), Vec::new()),
    };
    keys.retain(|key, _| current_keys.contains_key(key) || !base_keys.contains_key(key));
    keys.extend(
        current_keys
            .into_iter()
            .filter(|(key, value)| base_keys.get(key) != Some(value)),
    );
    cases.retain(|case| current_cases.contains(case) || !base_cases.contains(case));
    for case in current_cases {
        if !base_cases.contains(&case) && !cases.contains(&case) {
            cases.push(case);
        }
    }
    if cases.is_empty() {
        return Ok(None);
    }
    keys.insert("cases".to_owned(), cases.into());
    yaml::to_yaml(&keys).map(Some).or_host_error("write", path)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn to_files(files: &[(&str, &str)]) -> CaseFiles {
        files
            .iter()
            .map(|&(name, text)| (name.into(), text.into()))
            .collect()
    }

    #[test]
    fn merge_follows_the_generator_and_keeps_edits() {
        let base = to_files(&[
            ("1-easy.yaml", "points: 50\ncases: [a, b]"),
            ("2-hard.yaml", "points: 50\ncases: [c]"),
            ("3-deleted.yaml", "cases: [d]"),
            ("4-obsolete.yaml", "cases: [e]"),
        ]);
        let current = to_files(&[
            ("1-easy.yaml", "points: 50\nhidden: true\ncases: [a, own]"),
            ("2-hard.yaml", "points: 50\ncases: [c]"),
            ("4-obsolete.yaml", "cases: [e, kept]"),
            ("extra.yaml", "cases: [f]"),
        ]);
        let new = to_files(&[
            ("2-easy.yaml", "points: 40\ncases: [a, b, g]"),
            ("3-hard.yaml", "points: 40\ncases: [h]"),
            ("4-deleted.yaml", "cases: [d]"),
        ]);
        let mut updates = merge_suites(Path::new(""), &base, &current, &new).unwrap();
        updates.retain(|name, text| text.is_some() && !name.ends_with(".orig"));
        let expected = [
            (
                "2-easy.yaml",
                "points: 40\nhidden: true\ncases:\n- a\n- g\n- own\n",
            ),
            ("3-hard.yaml", "points: 40\ncases: [h]"),
            ("4-obsolete.yaml", "cases:\n- kept\n"),
        ];
        assert_eq!(
            updates,
            expected
                .map(|(name, text)| (name.into(), Some(text.into())))
                .into()
        );
    }
}
