//! Builds a [`ProblemDefinition`] from a problem file, or reports the key that is invalid.

mod goals;
mod input;
mod output;
mod task;

use super::file::{Optimality, ProblemFile};
use super::task::TaskName;
use super::template::{Placeholder, Template};
use super::{Driver, OutputFormat, ProblemDefinition};
use crate::error::Result;
use crate::files::{get_stem, hash_json};
use crate::text::Locale;
use crate::units::{MemoryLimit, TimeLimit};
use crate::verdict::MoveCost;
use crate::yaml::{Scalar, YamlDocument, YamlPathSegment};
use puzzle::Board;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

const DEFAULT_MAX_NODES: u64 = 300_000;
const DEFAULT_TIME_LIMIT: TimeLimit = TimeLimit { ms: 1000 };
const DEFAULT_MEMORY_LIMIT: MemoryLimit = MemoryLimit { kib: 256 << 10 };
const MAX_FILE_NAME_BYTES: usize = 199;

/// An invalid key of the problem file, and the error message.
pub(super) struct KeyError(pub &'static str, pub String);

/// Fails with `message` at `key` unless `condition` is true.
pub(super) fn require(
    condition: bool,
    key: &'static str,
    message: impl Display,
) -> Result<(), KeyError> {
    condition
        .then_some(())
        .ok_or_else(|| KeyError(key, message.to_string()))
}

/// Returns the value of an optional scalar `key`.
fn get_value<T>(key: Option<Scalar<T>>) -> Option<T> {
    key.map(|scalar| scalar.0)
}

/// Validates `file`, which was parsed from `document`, and combines it with its loaded `drivers`.
pub fn build_definition(
    file: ProblemFile,
    document: &YamlDocument,
    drivers: BTreeMap<String, Driver>,
) -> Result<ProblemDefinition> {
    let digest = hash_json(&(&document.text, &drivers))?;
    validate_keys(file, document, drivers, digest).map_err(|KeyError(key, message)| {
        document.create_error_at(&[YamlPathSegment::Key(key)], &message)
    })
}

fn validate_keys(
    mut file: ProblemFile,
    document: &YamlDocument,
    drivers: BTreeMap<String, Driver>,
    digest: String,
) -> Result<ProblemDefinition, KeyError> {
    check_ranges(&file)?;
    let goals = goals::build_goals(&file)?;
    task::apply_task_defaults(&mut file, &goals);
    prepare_checker_keys(&mut file)?;
    let input = input::build_input_format(&file, &goals)?;
    let output = output::build_output_format(&file, &input, goals[0])?;
    task::check_search(&file, &output, &goals)?;
    let name = get_stem(&document.path);
    let max_moves = get_value(file.max_moves);
    let language_memory = file.language_memory.iter();
    Ok(ProblemDefinition {
        title: select_translation(&file.title, &file.title_zh).unwrap_or_else(|| name.clone()),
        name,
        path: None,
        source_files: Vec::new(),
        checker: Vec::new(),
        parts: Vec::new(),
        part: None,
        yaml: document.text.clone(),
        digest,
        note: select_translation(&file.note, &file.note_zh),
        has_any_goal: file.has_any_goal(),
        optimality: get_optimality(&file, &output, &goals)?,
        max_moves: max_moves.map(|count| count as usize),
        max_distance: get_value(file.max_distance)
            .or(max_moves.and_then(|count| count.try_into().ok())),
        max_nodes: get_value(file.max_nodes).unwrap_or(DEFAULT_MAX_NODES),
        unsolvable_up_to: get_value(file.unsolvable_up_to),
        time_limit: get_value(file.time_limit).unwrap_or(DEFAULT_TIME_LIMIT),
        memory_limit: get_value(file.memory_limit).unwrap_or(DEFAULT_MEMORY_LIMIT),
        language_memory: language_memory
            .map(|(id, limit)| (id.to_lowercase(), limit.0))
            .collect(),
        sample: goals::build_sample(&file, goals[0])?,
        goals,
        input,
        output,
        drivers,
    })
}

/// Checks the keys that a `checker` restricts, and gives `answer` its default.
fn prepare_checker_keys(file: &mut ProblemFile) -> Result<(), KeyError> {
    let Some(names) = &file.checker else {
        return require(!file.answer.0.is_empty(), "answer", "missing key `answer`");
    };
    require(
        !names.0.is_empty(),
        "checker",
        "`checker` must name at least one file",
    )?;
    let is_path_task = get_value(file.task).unwrap_or_default() == TaskName::Path;
    require(
        is_path_task && file.search.is_none(),
        "checker",
        "a `checker` decides the verdict alone, so it cannot be combined with `task` or `search`",
    )?;
    let is_single = get_value(file.boards_per_run).is_none_or(|count| count == 1);
    require(
        is_single,
        "boards_per_run",
        "a `checker` judges one board at a time, so `boards_per_run` must be 1",
    )?;
    if file.answer.0.is_empty() {
        file.answer = Template::from_placeholder(Placeholder::Wildcard);
    }
    Ok(())
}

/// Returns the text for the current locale. Chinese falls back to English.
fn select_translation(english: &Option<String>, chinese: &Option<String>) -> Option<String> {
    match Locale::current() {
        Locale::En => english.clone(),
        Locale::Zh => chinese.as_ref().or(english.as_ref()).cloned(),
    }
}

/// Checks that the `templates` of `key` have only `allowed` placeholders.
pub(super) fn check_placeholders<'a>(
    key: &'static str,
    templates: impl IntoIterator<Item = &'a Template>,
    allowed: &[Placeholder],
) -> Result<(), KeyError> {
    let mut placeholders = templates.into_iter().flat_map(Template::placeholders);
    let Some(invalid) = placeholders.find(|placeholder| !allowed.contains(placeholder)) else {
        return Ok(());
    };
    let allowed = Vec::from_iter(allowed.iter().map(Placeholder::to_string)).join(" ");
    Err(KeyError(
        key,
        format!("`{key}` cannot hold {invalid}, only {allowed}"),
    ))
}

/// Checks that the `names` of `key` are distinct names of files in the working directory.
fn check_file_names<'a>(
    key: &'static str,
    names: impl IntoIterator<Item = &'a String>,
) -> Result<(), KeyError> {
    let mut previous_names = Vec::new();
    for name in names {
        let is_plain = !name.contains(['/', '\\', '\0'])
            && !["", ".", ".."].contains(&&**name)
            && name.len() <= MAX_FILE_NAME_BYTES;
        require(
            is_plain,
            key,
            format_args!(
                "`{name}` must be a file name of 1 to {MAX_FILE_NAME_BYTES} bytes, with no directory"
            ),
        )?;
        require(
            !previous_names.contains(&name),
            key,
            format_args!("the file name `{name}` is used twice"),
        )?;
        previous_names.push(name);
    }
    Ok(())
}

fn check_range<T: PartialOrd + Display>(
    key: &'static str,
    value: Option<Scalar<T>>,
    range: RangeInclusive<T>,
) -> Result<(), KeyError> {
    let (min, max) = (range.start(), range.end());
    match get_value(value) {
        Some(value) => require(
            range.contains(&value),
            key,
            format_args!("`{key}` is {value}, but must be from {min} to {max}"),
        ),
        None => Ok(()),
    }
}

fn check_ranges(file: &ProblemFile) -> Result<(), KeyError> {
    check_range("boards_per_run", file.boards_per_run, 1..=100_000)?;
    check_range("max_nodes", file.max_nodes, 1000..=100_000_000)?;
    match get_value(file.max_distance).zip(get_value(file.max_moves)) {
        Some((distance, moves)) => require(
            u32::from(distance) <= moves,
            "max_distance",
            format_args!("`max_distance` ({distance}) is greater than `max_moves` ({moves})"),
        ),
        None => Ok(()),
    }
}

/// Returns the value of `rule`, or its default, after checking that the answer can express it.
fn get_optimality(
    file: &ProblemFile,
    output: &OutputFormat,
    goals: &[Board],
) -> Result<Optimality, KeyError> {
    if !output.task.is_path() {
        return Ok(Optimality::Any);
    }
    let lists_paths = output.answer.contains(Placeholder::Paths);
    let optimality = get_value(file.rule).unwrap_or(match output.has_path() {
        _ if lists_paths => Optimality::All,
        true => Optimality::Any,
        false => Optimality::Shortest,
    });
    require(
        output.has_path() || optimality == Optimality::Shortest,
        "rule",
        "a count alone can only be checked as the optimal length: write `rule: shortest`",
    )?;
    require(
        lists_paths == (optimality == Optimality::All),
        "rule",
        "`rule: all` and {paths} in `answer` require each other",
    )?;
    let compares_paths = matches!(optimality, Optimality::First | Optimality::All);
    require(
        !compares_paths || (output.move_cost == MoveCost::Unit && !output.moves.names_tile()),
        "rule",
        "`rule: first` and `rule: all` support neither `move_cost: tile` nor {tile} in `moves`",
    )?;
    let has_tables = goals.iter().all(|goal| goal.shape().has_distance_table());
    if let Some(key) = optimality.find_key_needing_table(output.move_cost) {
        require(
            has_tables,
            key,
            format_args!("this `{key}` supports only boards of up to 9 cells"),
        )?;
    }
    Ok(optimality)
}
