//! Sample inputs with correct outputs, as plain text files that need no judge.

use super::HandoutFiles;
use crate::report::failure::join_shell_words;
use crate::report::statement::{choose_sample, list_part_rules};
use judge_core::rules::{AUTHORING_NODE_LIMIT, Rules};
use judge_core::suite::Suite;
use puzzle::Instance;
use std::path::Path;

/// Adds `samples/N/` for each sample, or `samples/PART-N/` if the problem of `suite` has parts.
pub fn add_samples(files: &mut HandoutFiles, suite: &Suite) {
    for rules in list_part_rules(suite) {
        let prefix = match &rules.problem.part {
            Some(part) => {
                part.name
                    .replace(|symbol: char| !symbol.is_alphanumeric(), "_")
                    + "-"
            }
            None => String::new(),
        };
        for (number, instances) in (1..).zip(list_sample_runs(&rules)) {
            let directory = Path::new("samples").join(format!("{prefix}{number}"));
            for (name, content) in render_sample(&rules, &instances) {
                files.insert(directory.join(name), content.into_bytes());
            }
        }
    }
}

/// Returns the boards of each sample run: the statement's sample, the solved board, an unsolvable
/// board if the problem has them, and all of these together if a run may have that many.
fn list_sample_runs(rules: &Rules) -> Vec<Vec<Instance>> {
    let sample = choose_sample(rules);
    let mut instances = vec![sample, Instance::new(sample.goal, sample.goal)];
    if rules.generates_unsolvable(sample.goal) {
        instances.push(sample.flip_parity());
    }
    let mut runs = Vec::from_iter(instances.iter().map(|&instance| vec![instance]));
    instances.truncate(rules.problem.input.boards_per_run);
    if instances.len() > 1 {
        runs.push(instances);
    }
    runs
}

/// Returns the name and the content of each file of the sample run on `instances`.
fn render_sample(rules: &Rules, instances: &[Instance]) -> Vec<(String, String)> {
    let Some(output) = rules.format_expected_output(instances, AUTHORING_NODE_LIMIT) else {
        return Vec::new();
    };
    let input = rules.problem.input.render_run(instances);
    let mut files = vec![("correct-output.txt".to_owned(), output)];
    if !input.arguments.is_empty() {
        let line = join_shell_words(&input.arguments) + "\n";
        files.push(("arguments.txt".to_owned(), line));
    }
    if !input.stdin.is_empty() {
        files.push(("stdin.txt".to_owned(), input.stdin));
    }
    files.extend(input.files);
    files
}
