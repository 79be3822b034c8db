//! Imports and exports tests in the formats of other judges: `.in` and `.out` pairs, or a list of boards.

use judge_core::checker::{check_output, format_jury_answer};
use judge_core::error::{JudgeError, Result};
use judge_core::files::{get_extension, get_stem};
use judge_core::problem::{Problem, TestFileBoard};
use judge_core::rules::{AUTHORING_NODE_LIMIT, Rules, RulesError};
use judge_core::suite::{Case, Suite, list_files};
use judge_core::verdict::Verdict;
use judge_core::yaml::YamlDocument;
use puzzle::Instance;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
#[error("no answer for a board of group {group} was found within {AUTHORING_NODE_LIMIT} nodes")]
struct SolutionNotFound {
    group: String,
}

/// Reads the boards in `document`, which is one run's input or, if `is_list` is set, a list of boards.
/// Each board must pass `validate`.
pub fn read_instances(
    document: &YamlDocument,
    rules: &Rules,
    is_list: bool,
    validate: impl Fn(Instance) -> Result<Instance, RulesError>,
) -> Result<Vec<Instance>> {
    let boards = rules
        .problem
        .input
        .parse_input(&document.text, rules.goal, is_list);
    let boards = boards.map_err(|(line, error)| {
        document.create_error_at_position((line, 1), &error.to_string())
    })?;
    let instances = boards
        .into_iter()
        .map(|TestFileBoard { line, start, goal }| {
            rules
                .create_instance(start.into(), goal.map(Into::into))
                .and_then(&validate)
                .map_err(|error| document.create_error_at_position((line, 1), &error.to_string()))
        });
    instances.collect()
}

/// Reads the cases in `paths`, with each directory in natural order: `2.in` before `10.in`.
/// `is_problem_specified` is false if `rules` are merely those of the default problem.
pub fn import_cases(
    paths: &[PathBuf],
    rules: &Rules,
    is_problem_specified: bool,
) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for path in paths {
        let mut files = list_files(path, &["in"])?;
        files.sort_by_cached_key(|file| get_natural_sort_key(file));
        for file in files {
            cases.extend(import_file(&file, rules, is_problem_specified)?);
        }
    }
    Ok(cases)
}

/// Splits `path` into runs of digits and of other bytes, so that numbers compare by value.
fn get_natural_sort_key(path: &Path) -> Vec<(Option<u128>, Vec<u8>)> {
    let bytes = path.as_os_str().as_encoded_bytes();
    let runs = bytes.chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit());
    runs.map(|run| (String::from_utf8_lossy(run).parse().ok(), run.to_vec()))
        .collect()
}

/// Reads a `.in` file and verifies the answer file beside it, or reads any other file as a list.
fn import_file(path: &Path, rules: &Rules, is_problem_specified: bool) -> Result<Vec<Case>> {
    let (input, is_pair) = (YamlDocument::read(path)?, get_extension(path) == "in");
    let answers = if is_pair {
        read_answer_file(path)?
    } else {
        None
    };
    if let Some(answers) = &answers
        && !is_problem_specified
    {
        reject_count_answers(&input, answers)?;
    }
    let instances = read_instances(&input, rules, !is_pair, |instance| {
        rules.search_and_validate_instance(instance)
    })?;
    if let Some(answers) = &answers {
        verify_answers(answers, &instances, rules)?;
    }
    let name = (is_pair && instances.len() == 1).then(|| get_stem(path));
    let cases = instances.into_iter().map(|instance| Case {
        name: name.clone(),
        instance,
    });
    Ok(cases.collect())
}

fn read_answer_file(input_path: &Path) -> Result<Option<YamlDocument>> {
    let paths = ["out", "ans", "OUT", "ANS"].map(|extension| input_path.with_extension(extension));
    let path = paths.iter().find(|path| path.is_file());
    path.map(|path| YamlDocument::read(path)).transpose()
}

/// Returns the integers in `answers`, if it consists of nothing else.
fn parse_counts(answers: &YamlDocument) -> Option<Vec<i32>> {
    let counts: Option<Vec<_>> = answers
        .text
        .split_whitespace()
        .map(|word| word.parse().ok())
        .collect();
    counts.filter(|counts| !counts.is_empty())
}

/// Fails if `answers` are move counts. The default problem expects paths, so the pair belongs to another.
fn reject_count_answers(input: &YamlDocument, answers: &YamlDocument) -> Result<()> {
    if parse_counts(answers).is_none() {
        return Ok(());
    }
    let problems = Problem::list_built_in_without_parts();
    let matching = problems
        .filter(|&problem| !problem.output.has_path() && is_pair_of(problem, input, answers));
    let advice = match &Vec::from_iter(matching.map(Problem::name))[..] {
        [] => "`judge problems` lists them".to_owned(),
        names => format!("This pair fits {}", names.join(" and ")),
    };
    let message = format!(
        "these answers are move counts, not paths. Name their problem with --problem. {advice}"
    );
    Err(answers.create_error_at_position((1, 1), &message))
}

/// Returns true if `input` is in the format of `problem` and `answers` are correct for it.
fn is_pair_of(problem: Problem, input: &YamlDocument, answers: &YamlDocument) -> bool {
    let rules = Rules::from_problem(problem);
    let instances = read_instances(input, &rules, false, |instance| {
        rules.search_and_validate_instance(instance)
    });
    instances.is_ok_and(|instances| {
        problem.matches_input_text(&instances, &input.text)
            && verify_answers(answers, &instances, &rules).is_ok()
    })
}

/// Fails at the first wrong answer, which indicates a different goal or a broken test.
fn verify_answers(answers: &YamlDocument, instances: &[Instance], rules: &Rules) -> Result<()> {
    // The format of an answer file is known only to the checker program.
    if rules.problem.has_checker() {
        return Ok(());
    }
    // The tests of a problem with counts may be imported as cases for a problem with paths.
    let lengths = instances
        .iter()
        .map(|instance| instance.distance.to_exact().map_or(-1, i32::from));
    if rules.problem.output.has_path()
        && parse_counts(answers).is_some_and(|counts| lengths.eq(counts))
    {
        return Ok(());
    }
    let text = answers.text.as_bytes();
    let outcomes = check_output(rules, instances, text, None, &str::to_owned);
    let Some(index) = outcomes
        .iter()
        .position(|outcome| outcome.verdict != Verdict::Ac)
    else {
        return Ok(());
    };
    let (board, outcome) = (instances[index].start, &outcomes[index]);
    let hints = outcome
        .details
        .as_ref()
        .map_or(String::new(), |details| details.hints.join(" "));
    let message = format!(
        "this answer is wrong for {}: {}. {hints}",
        rules.problem.format_board(board),
        outcome.message
    );
    let preceding_answers = rules
        .problem
        .output
        .split_answers(text, index, board.shape());
    let offset = preceding_answers
        .iter()
        .take(index)
        .map(|range| range.end)
        .max()
        .unwrap_or(0);
    let line = answers.text[..offset].matches('\n').count() + 1;
    Err(answers.create_error_at_position((line, 1), message.trim_end()))
}

/// Returns the name and text of an input file and an answer file for each run of `suite`. Their numbers
/// are padded, so that name order is suite order.
pub fn export_pairs(suite: &Suite, answer_extension: &str) -> Result<Vec<(String, String)>> {
    let mut pairs = Vec::new();
    for group in &suite.groups {
        let rules = &group.config.rules;
        for instances in
            Vec::from_iter(group.instances()).chunks(rules.problem.input.boards_per_run)
        {
            let answer = match rules.problem.has_checker() {
                true => format_jury_answer(rules, &instances[0]),
                false => rules.format_expected_output(instances, AUTHORING_NODE_LIMIT),
            };
            let Some(answer) = answer else {
                let group = group.config.format_title();
                return Err(JudgeError::user(SolutionNotFound { group }));
            };
            pairs.push((rules.problem.input.format_input(instances), answer));
        }
    }
    let width = pairs.len().to_string().len();
    let files = (1..)
        .zip(pairs)
        .flat_map(|(number, (input, answer)): (usize, _)| {
            [
                (format!("{number:0width$}.in"), input),
                (format!("{number:0width$}.{answer_extension}"), answer),
            ]
        });
    Ok(files.collect())
}

/// Returns the boards of `suite` in its problem's notation.
pub fn export_list(suite: &Suite) -> String {
    suite
        .label
        .problem
        .input
        .format_boards(&Vec::from_iter(suite.instances()))
}
