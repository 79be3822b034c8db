//! A problem's input: the standard input, arguments and files of one run.

use super::BoardFormat;
use super::template::{Placeholder, Template};
use puzzle::{Instance, Shape};
use std::fmt::Write;

/// How a problem passes boards to a program. A *test file* is the input of one run as a single
/// text, which is what `cases export` writes and `cases import` reads.
#[derive(PartialEq, Eq)]
pub struct InputFormat {
    pub board: BoardFormat,
    /// The board sizes of the problem.
    pub shapes: Vec<Shape>,
    /// The text for one board in a test file. It is also the program's input, unless
    /// `separate_input` is set.
    pub template: Template,
    /// The program's input if `arguments` or `files` hold the board or its goal. It may be empty.
    pub separate_input: Option<Template>,
    pub boards_per_run: usize,
    pub header: Option<Template>,
    pub footer: Option<Template>,
    pub arguments: Vec<Template>,
    /// The file that holds the input in place of standard input.
    pub file: Option<String>,
    /// The name and contents of each further input file.
    pub files: Vec<(String, Template)>,
}

/// Everything that one run receives.
#[derive(Debug, PartialEq, Eq)]
pub struct RenderedInput {
    pub stdin: String,
    pub arguments: Vec<String>,
    /// The name and contents of each file in the working directory.
    pub files: Vec<(String, String)>,
}

/// The reason why an input format cannot represent boards of some shape.
#[derive(Debug, thiserror::Error)]
pub enum UnsupportedShape {
    #[error("a {0} board has tiles of two digits, so it cannot be compact")]
    TwoDigits(Shape),
    #[error("{tile} is a tile of a {shape} board, so it cannot be the blank")]
    BlankIsTile { tile: usize, shape: Shape },
    #[error("a {0} board is not square, so it has no {{size}}: write {{rows}} and {{columns}}")]
    NotSquare(Shape),
}

impl InputFormat {
    /// Returns true if an argument holds the board.
    pub fn is_in_arguments(&self) -> bool {
        self.arguments
            .iter()
            .any(|argument| argument.contains(Placeholder::Board))
    }

    /// Returns true if the program receives the goal.
    pub fn includes_goal(&self) -> bool {
        self.template.contains(Placeholder::Goal)
    }

    /// Returns true if `arguments` or `files` depend on the board, which limits a run to one board.
    pub fn has_per_board_parameters(&self) -> bool {
        self.iter_parameter_templates()
            .any(|template| template.placeholders().next().is_some())
    }

    /// Returns the templates of `arguments` and `files`.
    pub(super) fn iter_parameter_templates(&self) -> impl Iterator<Item = &Template> {
        self.arguments
            .iter()
            .chain(self.files.iter().map(|(_, template)| template))
    }

    /// Returns true if any text that the program receives has `placeholder`.
    pub(super) fn contains(&self, placeholder: Placeholder) -> bool {
        let input = self.separate_input.as_ref().unwrap_or(&self.template);
        self.iter_parameter_templates()
            .chain([input])
            .any(|template| template.contains(placeholder))
    }

    /// Returns the reason why boards of `shape` cannot be written, if there is one.
    pub fn find_shape_error(&self, shape: Shape) -> Option<UnsupportedShape> {
        if self.board.is_compact() && !shape.has_single_digit_tiles() {
            return Some(UnsupportedShape::TwoDigits(shape));
        } else if !shape.is_square() && self.contains(Placeholder::Size) {
            return Some(UnsupportedShape::NotSquare(shape));
        }
        let tile = self.board.blank.parse().ok();
        let tile = tile.filter(|tile| (1..shape.cell_count()).contains(tile))?;
        Some(UnsupportedShape::BlankIsTile { tile, shape })
    }

    /// Appends `template` to `text`, filled in for `instance` as board number `case`.
    fn render_template(
        &self,
        template: &Template,
        case: usize,
        instance: &Instance,
        text: &mut String,
    ) {
        let shape = instance.start.shape();
        template.render(text, |placeholder, text| match placeholder {
            Placeholder::Board => self.board.write(instance.start, text),
            Placeholder::Goal => self.board.write(instance.goal, text),
            Placeholder::Size | Placeholder::Rows => _ = write!(text, "{}", shape.row_count()),
            Placeholder::Columns => _ = write!(text, "{}", shape.column_count()),
            _ => _ = write!(text, "{case}"),
        });
    }

    /// Returns `template` filled in for each of `instances`, each with a final line break.
    fn render_lines(&self, template: &Template, instances: &[Instance]) -> String {
        let mut text = String::with_capacity(instances.len() * 20);
        for (case, instance) in (1..).zip(instances) {
            self.render_template(template, case, instance, &mut text);
            text.push('\n');
        }
        text
    }

    /// Formats `instances` one after another, without header or footer.
    pub fn format_boards(&self, instances: &[Instance]) -> String {
        self.render_lines(&self.template, instances)
    }

    /// Formats the test file for one run on `instances`, with header and footer.
    pub fn format_input(&self, instances: &[Instance]) -> String {
        let mut text = self.format_boards(instances);
        text.insert_str(
            0,
            &format_header_or_footer(self.header.as_ref(), instances.len()),
        );
        text + &format_header_or_footer(self.footer.as_ref(), instances.len())
    }

    /// Returns the program's arguments for `instance`.
    pub fn format_arguments(&self, instance: &Instance) -> Vec<String> {
        let arguments = self.arguments.iter().map(|template| {
            let mut argument = String::new();
            self.render_template(template, 1, instance, &mut argument);
            argument
        });
        arguments.collect()
    }

    /// Returns what the program receives in one run on `instances`, which must not be empty.
    pub fn render_run(&self, instances: &[Instance]) -> RenderedInput {
        let mut stdin = match &self.separate_input {
            None => self.format_input(instances),
            Some(template) if template.0.is_empty() => String::new(),
            Some(template) => self.render_lines(template, instances),
        };
        let files = self
            .files
            .iter()
            .map(|(name, template)| (name.clone(), self.render_lines(template, &instances[..1])));
        let input_file = self
            .file
            .clone()
            .map(|name| (name, std::mem::take(&mut stdin)));
        RenderedInput {
            stdin,
            arguments: self.format_arguments(&instances[0]),
            files: input_file.into_iter().chain(files).collect(),
        }
    }
}

/// Formats a header or footer `template` for a run of `board_count` boards.
fn format_header_or_footer(template: Option<&Template>, board_count: usize) -> String {
    let mut text = String::new();
    if let Some(template) = template {
        template.render(&mut text, |_, text| _ = write!(text, "{board_count}"));
        text.push('\n');
    }
    text
}
