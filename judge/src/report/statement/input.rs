//! The "Input" section of a statement.

use super::markdown::{format_captioned_block, format_inline_code};
use judge_core::problem::{BoardNotation, CellOrder, InputFormat, Placeholder, Problem};
use judge_core::text::{format_move_count, translate};

/// Returns the paragraphs that specify the input of `problem`.
pub fn describe_input(problem: Problem) -> Vec<String> {
    let format = &problem.input;
    let mut paragraphs = vec![translate!(
        "problem-input",
        place = describe_source(format),
        framing = describe_board_count(format),
        notation = describe_notation(format.board.notation),
        blank = format_inline_code(&format.board.blank)
    )];
    if format.board.cell_order == CellOrder::Columns {
        paragraphs.push(translate!("problem-column-order"));
    }
    if let Some(separator) = &format.board.row_separator {
        paragraphs.push(translate!(
            "problem-row-separator",
            separator = format_inline_code(separator)
        ));
    }
    if !format.arguments.is_empty() {
        let arguments = Vec::from_iter(format.arguments.iter().map(ToString::to_string));
        paragraphs.push(format_captioned_block(
            &translate!("problem-arguments"),
            &arguments.join(" "),
        ));
    }
    if let Some(template) = format
        .separate_input
        .as_ref()
        .filter(|template| !template.0.is_empty())
    {
        let caption = match &format.file {
            Some(name) => translate!("problem-file-contents", file = format_inline_code(name)),
            None => translate!("problem-stdin-contents"),
        };
        paragraphs.push(format_captioned_block(&caption, &template.to_string()));
    }
    for (name, template) in &format.files {
        let caption = translate!("problem-file-contents", file = format_inline_code(name));
        paragraphs.push(format_captioned_block(&caption, &template.to_string()));
    }
    if format.template.0.len() > 1 && format.separate_input.is_none() {
        let caption = translate!("problem-for-each-board");
        paragraphs.push(format_captioned_block(
            &caption,
            &format.template.to_string(),
        ));
    }
    if let Some(footer) = &format.footer {
        let footer = format_inline_code(&footer.to_string());
        paragraphs.push(translate!("problem-footer", footer = footer));
    }
    if !problem.has_unsolvable_boards() {
        paragraphs.push(translate!("problem-all-solvable"));
    }
    if let Some(max_distance) = problem.max_distance {
        let moves = format_move_count(max_distance.into());
        paragraphs.push(translate!("problem-max-distance", moves = moves));
    }
    paragraphs
}

fn describe_source(format: &InputFormat) -> String {
    let is_in_files = format
        .files
        .iter()
        .any(|(_, template)| template.contains(Placeholder::Board));
    match &format.file {
        _ if format.is_in_arguments() => translate!("problem-in-arguments"),
        _ if is_in_files => translate!("problem-in-files"),
        Some(file) => translate!("problem-in-file", file = format_inline_code(file)),
        None => translate!("problem-in-stdin"),
    }
}

fn describe_board_count(format: &InputFormat) -> String {
    let header = format.header.as_ref();
    let has_total = header.is_some_and(|header| header.contains(Placeholder::Total));
    match format.boards_per_run {
        1 => translate!("problem-one-board"),
        max_count if has_total => translate!("problem-total-first", most = max_count),
        max_count => translate!("problem-until-end", most = max_count),
    }
}

fn describe_notation(notation: BoardNotation) -> String {
    match notation {
        BoardNotation::Spaced => translate!("problem-notation-spaced"),
        BoardNotation::Compact => translate!("problem-notation-compact"),
        BoardNotation::Commas => translate!("problem-notation-commas"),
        BoardNotation::Rows => translate!("problem-notation-rows"),
        BoardNotation::CompactRows => translate!("problem-notation-compact-rows"),
        BoardNotation::Lists => translate!("problem-notation-lists"),
    }
}
