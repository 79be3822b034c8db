//! Formats case files, with the expected result of each board filled in.

use super::{Case, Group, Suite};
use crate::problem::Problem;
use crate::rules::Rules;
use crate::text::quote_shell_word;
use crate::yaml::{double_quote, quote};
use puzzle::{Board, Distance, Instance};
use std::path::{Path, PathBuf, absolute};

const MAX_FILE_STEM_CHARACTERS: usize = 40;

impl Suite {
    /// Returns the name and text of a case file for each group, to be written to `directory`.
    pub fn format_case_files(&self, directory: &Path) -> Vec<(String, String)> {
        let width = self.groups.len().to_string().len();
        let files = (1..).zip(&self.groups).map(|(number, group): (usize, _)| {
            let stem = format_file_stem(&group.config.name);
            (
                format!("{number:0width$}-{stem}.yaml"),
                format_group(group, directory),
            )
        });
        files.collect()
    }
}

/// Returns the text of a case file in `directory`, with the group name `name`.
pub fn format_case_file(
    name: Option<&str>,
    rules: &Rules,
    cases: &[Case],
    directory: &Path,
) -> String {
    format_header(name, rules, directory) + &format_case_list(rules, cases)
}

/// Returns `case` as an item of a flow sequence. Its name is always quoted, as it could contain a comma.
pub fn format_flow_entry(rules: &Rules, case: &Case) -> String {
    format!(
        "{{{}}}",
        format_case_fields(rules, case, double_quote).join(", ")
    )
}

/// Returns `case` as an item of a block sequence, with `indent` before its dash.
pub fn format_block_entry(rules: &Rules, case: &Case, indent: &str) -> String {
    let fields = format_case_fields(rules, case, quote);
    format!("{indent}- {}\n", fields.join(&format!("\n{indent}  ")))
}

/// Returns the command that adds `instance` to the case file at `path`. If the file is new, the command
/// also names the problem, the part and the goal of `rules`.
pub fn format_add_command(
    path: &str,
    is_new_file: bool,
    rules: &Rules,
    instance: &Instance,
) -> String {
    let problem = rules.problem;
    let mut arguments = vec![path.to_owned(), problem.format_board(instance.start)];
    if is_new_file {
        arguments.extend(problem.to_cli_flags());
    }
    let file_goal = (is_new_file && rules.has_custom_goal()).then_some(rules.goal);
    if let Some(goal) = rules.get_explicit_goal(instance).or(file_goal) {
        arguments.extend(["--goal".to_owned(), problem.format_board(goal)]);
    }
    let arguments = Vec::from_iter(arguments.iter().map(|argument| quote_shell_word(argument)));
    format!("judge cases add {}", arguments.join(" "))
}

fn format_file_stem(group_name: &str) -> String {
    let name = group_name.to_lowercase();
    let words = name.split(|character: char| !character.is_alphanumeric());
    let stem = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    stem.chars().take(MAX_FILE_STEM_CHARACTERS).collect()
}

fn format_group(Group { config, cases, .. }: &Group, directory: &Path) -> String {
    let mut text = format_header(Some(config.get_name_in_part()), &config.rules, directory);
    text += &format!(
        "points: {}\nscoring: {}\n",
        config.max_score, config.scoring
    );
    if config.is_hidden {
        text += "hidden: true\n";
    }
    text + &format_case_list(&config.rules, cases)
}

/// Returns the keys for `name`, the problem, its part, and each rule that differs from the problem's.
fn format_header(name: Option<&str>, rules: &Rules, directory: &Path) -> String {
    let mut entries = Vec::from_iter(name.map(|name| ("name", quote(name))));
    entries.push((
        "problem",
        quote(&format_problem_reference(rules.problem, directory)),
    ));
    entries.extend(
        rules
            .problem
            .part
            .iter()
            .map(|part| ("part", quote(&part.name))),
    );
    entries.extend(
        rules
            .has_custom_goal()
            .then(|| ("goal", format_board(rules, rules.goal))),
    );
    entries.extend(
        rules
            .list_overrides()
            .into_iter()
            .filter(|(key, _)| *key != "goal"),
    );
    entries
        .iter()
        .map(|(key, value)| format!("{key}: {value}\n"))
        .collect()
}

/// Returns the name of a built-in `problem`, or the path of its file relative to `directory`.
fn format_problem_reference(problem: Problem, directory: &Path) -> String {
    let relative_path = problem.path.as_deref().and_then(|path| {
        pathdiff::diff_paths(
            resolve_links(path)?,
            resolve_links(&Path::new(".").join(directory))?,
        )
    });
    relative_path.map_or_else(
        || problem.to_cli_argument(),
        |path| path.to_string_lossy().into_owned(),
    )
}

/// Links are resolved because `..` leads out of the real directory, not out of a link to it.
fn resolve_links(path: &Path) -> Option<PathBuf> {
    path.canonicalize().or_else(|_| absolute(path)).ok()
}

fn format_case_list(rules: &Rules, cases: &[Case]) -> String {
    let mut text = "cases:\n".to_owned();
    text.extend(
        cases
            .iter()
            .map(|case| format_block_entry(rules, case, "  ")),
    );
    text
}

/// A board without spaces is quoted, because other tools would read it as a number.
fn format_board(rules: &Rules, board: Board) -> String {
    match rules.problem.format_board(board) {
        spaced if spaced.contains(' ') => spaced,
        word => format!("'{word}'"),
    }
}

/// Returns each field of `case` as `key: value`, with the name formatted by `quote_name`.
fn format_case_fields(rules: &Rules, case: &Case, quote_name: fn(&str) -> String) -> Vec<String> {
    let instance = case.instance;
    let mut fields = Vec::from_iter(
        case.name
            .iter()
            .map(|name| format!("name: {}", quote_name(name))),
    );
    fields.push(format!("board: {}", format_board(rules, instance.start)));
    if let Some(goal) = rules.get_explicit_goal(&instance) {
        fields.push(format!("goal: {}", format_board(rules, goal)));
    }
    fields.push(match instance.distance {
        Distance::Exact(length) => format!("expect: {length}"),
        Distance::AtLeast(_) => "expect: solvable".to_owned(),
        Distance::Unsolvable => "expect: unsolvable".to_owned(),
    });
    fields
}
