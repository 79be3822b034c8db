//! Validates the keys that describe a program's answer.

use super::task::{build_task, check_task_templates};
use super::{KeyError, check_file_names, check_placeholders, get_value, require};
use crate::problem::file::ProblemFile;
use crate::problem::move_format::TILE_PLACEHOLDER;
use crate::problem::{InputFormat, MoveFormat, OutputFormat, Placeholder, Template};
use crate::text::escape_control_characters;
use crate::verdict::MoveCost;
use puzzle::{Board, Move};

pub fn build_output_format(
    file: &ProblemFile,
    input: &InputFormat,
    goal: Board,
) -> Result<OutputFormat, KeyError> {
    let format = OutputFormat {
        task: build_task(file)?,
        successor_order: get_value(file.successor_order).unwrap_or_default(),
        search: get_value(file.search),
        answer: file.answer.clone(),
        unsolvable: file.unsolvable.clone(),
        state: file.state.clone(),
        has_blank_lines: get_value(file.blank_line_between_answers).is_some_and(|flag| flag.0),
        board: input.board.clone(),
        moves: build_move_format(file)?,
        move_cost: get_value(file.move_cost).unwrap_or_default(),
        files: file
            .output_file
            .as_ref()
            .map(|names| names.0.clone())
            .unwrap_or_default(),
    };
    check_file_names("output_file", &format.files)?;
    if format.task.is_path() {
        check_templates(&format)?;
        // Such a template only describes the output and captures statistics.
        if file.checker.is_some() && !format.has_solution() {
            return Ok(format);
        }
        check_solution_placeholders(&format)?;
    } else {
        check_task_templates(&format)?;
    }
    if input.boards_per_run > 1 {
        require(
            format.files.len() <= 1,
            "output_file",
            "with several output files, `boards_per_run` must be 1",
        )?;
        let message = "with one move on each line, `boards_per_run` must be 1";
        require(
            !format.moves.separator.contains('\n'),
            "move_separator",
            message,
        )?;
        let message = "{...}, {rest}, {states}, {paths}, {board} and {goal} may span lines, so `boards_per_run` must be 1";
        require(format.has_fixed_lines(), "boards_per_run", message)?;
    }
    require(
        !format.is_unsolvable_ambiguous(goal),
        "unsolvable",
        "`unsolvable` could also be the answer for a solvable board",
    )?;
    if format.task.is_path()
        && let Some(text) = format.find_round_trip_failure(goal)
    {
        let text = escape_control_characters(&text);
        let message = format!(
            "the fields of the answer `{text}` run together: put a space or a label between them"
        );
        return Err(KeyError("answer", message));
    }
    Ok(format)
}

/// Checks which placeholders each template has, and how often.
fn check_templates(format: &OutputFormat) -> Result<(), KeyError> {
    use Placeholder::*;
    let common = [Case, Board, Goal, Statistic, Wildcard, Rest];
    let solved = [&[Count, Cost, Path, Paths, States, FValues], &common[..]].concat();
    let templates = [
        ("answer", Some(&format.answer), &solved[..]),
        ("unsolvable", format.unsolvable.as_ref(), &common[..]),
        (
            "state",
            format.state.as_ref(),
            &[Board, Count, Cost, Value][..],
        ),
    ];
    for (key, template, allowed) in templates {
        check_placeholders(key, template, allowed)?;
        template.map_or(Ok(()), |template| check_repetitions(key, template))?;
    }
    if let Some(state) = &format.state {
        require(
            format.answer.contains(States),
            "state",
            "`state` requires {states} in `answer`",
        )?;
        require(state.contains(Board), "state", "`state` needs {board}")?;
    }
    Ok(())
}

/// Checks that no captured value of `template` can hide another, and that `{rest}` is last.
pub fn check_repetitions(key: &'static str, template: &Template) -> Result<(), KeyError> {
    for (index, segment) in template.0.iter().enumerate() {
        let is_repeatable = match segment.to_placeholder() {
            None | Some(Placeholder::Case | Placeholder::Wildcard) => true,
            Some(Placeholder::Count) => key == "answer",
            Some(Placeholder::Rest) => {
                require(
                    index + 1 == template.0.len(),
                    key,
                    "{rest} must come last. Elsewhere, write {...}",
                )?;
                true
            }
            Some(_) => false,
        };
        let message = format_args!("`{key}` has {} twice", Template(vec![segment.clone()]));
        require(
            is_repeatable || !template.0[..index].contains(segment),
            key,
            message,
        )?;
    }
    Ok(())
}

/// Checks that `answer` states one solution, and that its other values can be verified.
fn check_solution_placeholders(format: &OutputFormat) -> Result<(), KeyError> {
    use Placeholder::{Count, FValues, Path, Paths, States};
    let has = |placeholder| format.answer.contains(placeholder);
    require(
        format.has_solution(),
        "answer",
        "`answer` needs {count}, {cost}, {path}, {paths} or {states}",
    )?;
    let path_count = [Path, Paths, States]
        .into_iter()
        .filter(|&placeholder| has(placeholder))
        .count();
    require(
        path_count <= 1,
        "answer",
        "`answer` may have only one of {path}, {paths} and {states}",
    )?;
    require(
        !has(FValues) || has(Path) || has(States),
        "answer",
        "{f_values} requires {path} or {states}",
    )?;
    for pair in format
        .answer
        .0
        .windows(2)
        .filter(|pair| pair[0].to_placeholder() == Some(Paths))
    {
        let ends_line = pair[1]
            .as_literal()
            .is_some_and(|text| text.starts_with('\n'))
            || pair[1]
                .to_placeholder()
                .is_some_and(Placeholder::is_wildcard);
        require(
            ends_line,
            "answer",
            "{paths} has one path on each line, so a line break must follow it",
        )?;
    }
    require(
        !has(Paths) || !format.moves.separator.contains('\n'),
        "move_separator",
        "{paths} has one path on each line, so `move_separator` cannot have a line break",
    )?;
    require(
        format.has_path() || !has(Count) || format.move_cost == MoveCost::Unit,
        "answer",
        "with `move_cost: tile`, cheapest paths differ in length, so {count} requires {path} or {states}",
    )
}

fn build_move_format(file: &ProblemFile) -> Result<MoveFormat, KeyError> {
    let words: Vec<String> = match file.moves.as_ref().map_or(&[][..], |words| &words.0) {
        [] => "udlr".chars().map(String::from).collect(),
        [word] if word.contains(TILE_PLACEHOLDER) => vec![word.clone(); 4],
        [letters] => letters.chars().map(String::from).collect(),
        words => words.to_vec(),
    };
    let tile_counts = Vec::from_iter(
        words
            .iter()
            .map(|word| word.matches(TILE_PLACEHOLDER).count()),
    );
    let names_only_tile =
        tile_counts.first() == Some(&1) && words.iter().all(|word| *word == words[0]);
    let are_valid = words.iter().enumerate().all(|(index, word)| {
        !word.is_empty()
            && !word.contains('\n')
            && (names_only_tile || !words[..index].contains(word))
    });
    let message = "`moves` needs four different words, for up, down, left and right, as in [U, D, L, R], or one word with {tile}";
    require(are_valid && words.len() == 4, "moves", message)?;
    require(
        tile_counts == [0; 4] || tile_counts == [1; 4],
        "moves",
        "if one word of `moves` has {tile}, each needs it once",
    )?;
    for word in &words {
        let template: Template = word
            .parse()
            .map_err(|error| KeyError("moves", format!("{error}")))?;
        check_placeholders("moves", [&template], &[Placeholder::Tile])?;
    }
    let subject = get_value(file.move_subject).unwrap_or_default();
    Ok(MoveFormat {
        words: Move::ALL.map(|step| words[subject.convert(step) as usize].clone()),
        separator: file.move_separator.clone().unwrap_or_default(),
        subject,
    })
}
