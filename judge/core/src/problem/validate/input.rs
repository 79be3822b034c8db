//! Validates the keys that describe a program's input.

use super::{KeyError, check_file_names, check_placeholders, get_value, require};
use crate::problem::file::{BoardNotation, ProblemFile};
use crate::problem::input::UnsupportedShape;
use crate::problem::{BoardFormat, InputFormat, Placeholder, Template};
use puzzle::Board;

pub fn build_input_format(file: &ProblemFile, goals: &[Board]) -> Result<InputFormat, KeyError> {
    use Placeholder::{Board, Case, Columns, Goal, Rows, Size, Total};
    let per_board = [Board, Goal, Size, Rows, Columns, Case];
    check_placeholders("input", &file.input, &per_board)?;
    check_placeholders("arguments", &file.arguments, &per_board)?;
    check_placeholders("input_files", file.input_files.values(), &per_board)?;
    check_placeholders("header", &file.header, &[Total])?;
    check_placeholders("footer", &file.footer, &[Total])?;
    check_file_names("input_file", &file.input_file)?;
    check_file_names(
        "input_files",
        file.input_file.iter().chain(file.input_files.keys()),
    )?;

    let (template, separate_input) = select_templates(file);
    let format = InputFormat {
        board: build_board_format(file)?,
        shapes: goals.iter().map(|goal| goal.shape()).collect(),
        template,
        separate_input,
        boards_per_run: get_value(file.boards_per_run).unwrap_or(1),
        header: file.header.clone(),
        footer: file.footer.clone(),
        arguments: file.arguments.clone(),
        file: file.input_file.clone(),
        files: Vec::from_iter(file.input_files.clone()),
    };
    require(
        format.contains(Board),
        "input",
        "`input`, `arguments` or `input_files` needs {board}",
    )?;
    require(
        !file.has_any_goal() || format.includes_goal(),
        "goal",
        "with `goal: any`, `input`, `arguments` or `input_files` needs {goal}",
    )?;
    require(
        format.boards_per_run == 1 || !format.has_per_board_parameters(),
        "boards_per_run",
        "`arguments` and `input_files` describe one board, so `boards_per_run` must be 1",
    )?;
    for (key, frame) in [("header", &file.header), ("footer", &file.footer)] {
        let message = format_args!(
            "`{key}` requires that `input` holds the board. Put this text in `input` or `input_files`"
        );
        require(
            frame.is_none() || format.separate_input.is_none(),
            key,
            message,
        )?;
    }
    require(
        file.input_file.is_none() || file.input.is_some() || format.separate_input.is_none(),
        "input_file",
        "`input_file` would be empty, since `arguments` or `input_files` hold the board and there is no `input`",
    )?;
    check_shapes(file, &format)?;
    Ok(format)
}

/// Returns `InputFormat::template` and `InputFormat::separate_input`.
///
/// A test file must hold the board and any goal. If `input` lacks one that a parameter has, the test
/// file gets a default layout and `input` is kept separately.
fn select_templates(file: &ProblemFile) -> (Template, Option<Template>) {
    let mut parameters = Vec::from_iter(&file.arguments);
    parameters.extend(file.input_files.values());
    let is_in_parameters = |placeholder| {
        parameters
            .iter()
            .any(|template| template.contains(placeholder))
    };
    let is_in_input = |placeholder| {
        file.input
            .as_ref()
            .is_some_and(|input| input.contains(placeholder))
    };
    let default_input = match is_in_parameters(Placeholder::Board) {
        true => Template::default(),
        false => Template::from_placeholder(Placeholder::Board),
    };
    let input = file.input.clone().unwrap_or(default_input);
    let has_goal = is_in_parameters(Placeholder::Goal) || is_in_input(Placeholder::Goal);
    if input.contains(Placeholder::Board) && input.contains(Placeholder::Goal) == has_goal {
        return (input, None);
    }
    let layout = if has_goal {
        "{board}\n{goal}"
    } else {
        "{board}"
    };
    (layout.parse().unwrap_or_default(), Some(input))
}

fn build_board_format(file: &ProblemFile) -> Result<BoardFormat, KeyError> {
    let blank = file.blank.clone().unwrap_or("0".to_owned());
    let is_symbol = !blank.is_empty() && !blank.contains(char::is_whitespace);
    require(
        is_symbol,
        "blank",
        format_args!("`blank` is `{blank}`, but must be a symbol without spaces, such as x or 0"),
    )?;
    if let Some(separator) = &file.row_separator {
        let is_distinct = !separator.contains(char::is_alphanumeric) && !separator.contains(&blank);
        let message = format_args!(
            "`row_separator` `{separator}` must not contain a letter, a digit or the blank"
        );
        require(is_distinct, "row_separator", message)?;
    }
    let format = BoardFormat {
        notation: get_value(file.board).unwrap_or(BoardNotation::Spaced),
        blank,
        cell_order: get_value(file.cell_order).unwrap_or_default(),
        row_separator: file.row_separator.clone(),
    };
    let joins_rows = format.row_separator.as_deref() == Some("") && !format.is_compact();
    require(
        !joins_rows,
        "row_separator",
        "an empty `row_separator` requires `board: compact`",
    )?;
    Ok(format)
}

/// Checks that a board of each size can be written, and that its size can be read back.
fn check_shapes(file: &ProblemFile, format: &InputFormat) -> Result<(), KeyError> {
    let mut sample = String::new();
    format
        .board
        .write(Board::new_standard_goal(format.shapes[0]), &mut sample);
    let shows_shape = sample.contains('\n')
        || [Placeholder::Rows, Placeholder::Columns]
            .iter()
            .any(|&placeholder| format.template.contains(placeholder));
    for (index, &shape) in format.shapes.iter().enumerate() {
        if let Some(error) = format.find_shape_error(shape) {
            let key = match error {
                UnsupportedShape::TwoDigits(_) => "board",
                UnsupportedShape::BlankIsTile { .. } => "blank",
                UnsupportedShape::NotSquare(_) if file.input.is_some() => "input",
                UnsupportedShape::NotSquare(_) if file.input_files.is_empty() => "arguments",
                UnsupportedShape::NotSquare(_) => "input_files",
            };
            return Err(KeyError(key, error.to_string()));
        }
        let same_cell_count = format.shapes[..index]
            .iter()
            .find(|other| other.cell_count() == shape.cell_count());
        if let Some(other) =
            same_cell_count.filter(|_| !shows_shape && !format.contains(Placeholder::Rows))
        {
            let message = format!(
                "{other} and {shape} have the same number of cells: add {{rows}} and {{columns}} to `input`, or write `board: rows`"
            );
            return Err(KeyError("size", message));
        }
    }
    Ok(())
}
