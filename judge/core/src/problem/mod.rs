//! A problem, loaded from a YAML file. This module writes and parses its input, and splits, parses
//! and writes its answers.

mod board_format;
mod catalog;
mod checker_file;
mod cursor;
mod driver;
mod file;
mod input;
mod input_parser;
mod matcher;
mod move_format;
mod output;
mod parts;
mod section_matcher;
mod states;
mod task;
mod template;
#[cfg(test)]
pub(crate) mod tests;
mod validate;
mod yaml_board;

pub use board_format::BoardFormat;
pub use checker_file::CheckerFile;
pub use driver::Driver;
pub use file::{BoardNotation, CellOrder, MoveSubject, Optimality};
pub use input::{InputFormat, RenderedInput};
pub use input_parser::{InputError, TestFileBoard};
pub use matcher::{Captures, MatchError, TemplateMatcher};
pub use move_format::{MoveFormat, WrittenPath};
pub use output::{OutputFormat, trim_whitespace};
pub use parts::{Part, PartLabel};
pub use task::{
    EXPANDED_STATISTIC, HeuristicName, HeuristicProperty, HeuristicRule, ProblemTask,
    SearchAlgorithm, SuccessorOrder,
};
pub use template::{Placeholder, Template, TemplateSegment};
pub use yaml_board::YamlBoard;

use crate::units::{MemoryLimit, TimeLimit};
use puzzle::{Board, Instance, Shape, is_cell_symbol};
use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

/// A handle to a [`ProblemDefinition`]. A process loads few definitions, and never frees them.
#[derive(Clone, Copy)]
pub struct Problem(&'static ProblemDefinition);

/// A validated problem file. `docs/problems.md` describes the key behind each field.
pub struct ProblemDefinition {
    name: String,
    /// The path of the instructor's file. `None` for a built-in or stored problem.
    pub path: Option<PathBuf>,
    /// The files that were read for the problem, other than `path`.
    source_files: Vec<PathBuf>,
    /// The text of the problem file.
    pub yaml: String,
    /// The digest of the problem file and its drivers.
    pub digest: String,
    pub title: String,
    pub note: Option<String>,
    /// One goal for each board size, with the main size first.
    pub goals: Vec<Board>,
    /// True if each board comes with its own goal.
    pub has_any_goal: bool,
    pub input: InputFormat,
    pub output: OutputFormat,
    pub optimality: Optimality,
    pub max_moves: Option<usize>,
    pub max_distance: Option<u8>,
    pub max_nodes: u64,
    pub unsolvable_up_to: Option<Shape>,
    pub time_limit: TimeLimit,
    pub memory_limit: MemoryLimit,
    pub language_memory: BTreeMap<String, MemoryLimit>,
    pub sample: Option<Instance>,
    /// The files of the checker program, with its entry point first. Empty if there is none.
    pub checker: Vec<CheckerFile>,
    drivers: BTreeMap<String, Driver>,
    /// Empty unless the file has `parts`. The other fields are then those of the first judged part.
    pub parts: Vec<Part>,
    /// Set if this problem is one part of another.
    pub part: Option<PartLabel>,
}

impl Problem {
    /// Returns a built-in problem's name, or the stem of the instructor's file.
    pub fn name(self) -> &'static str {
        &self.0.name
    }

    /// Returns the value of `--problem` that selects this problem.
    pub fn to_cli_argument(self) -> String {
        let path = self
            .path
            .as_ref()
            .map(|path| path.to_string_lossy().into_owned());
        path.unwrap_or_else(|| self.name.clone())
    }

    /// Returns the problem file and every file that was read for it. A built-in problem has none.
    pub fn list_source_files(self) -> Vec<PathBuf> {
        self.path
            .iter()
            .chain(&self.source_files)
            .cloned()
            .collect()
    }

    /// Returns the goal for the main board size.
    pub fn goal(self) -> Board {
        self.goals[0]
    }

    pub fn has_unsolvable_boards(self) -> bool {
        self.output.unsolvable.is_some()
    }

    /// Returns true if one process can be given any number of boards, and its output can be split.
    pub fn can_batch(self) -> bool {
        !self.has_checker()
            && self.input.separate_input.is_none()
            && self.input.files.is_empty()
            && !self.input.is_in_arguments()
            && self.output.has_fixed_lines()
    }

    pub fn get_driver(self, language_id: &str) -> Option<&'static Driver> {
        self.0.drivers.get(language_id)
    }

    /// Returns the ids of the languages that have a driver.
    pub fn list_driver_languages(self) -> impl Iterator<Item = &'static str> {
        self.0.drivers.keys().map(String::as_str)
    }

    pub fn has_drivers(self) -> bool {
        !self.drivers.is_empty()
    }

    /// Returns true if `text` is this problem's input for `instances`, ignoring whitespace.
    pub fn matches_input_text(self, instances: &[Instance], text: &str) -> bool {
        self.input
            .format_input(instances)
            .split_whitespace()
            .eq(text.split_whitespace())
    }

    /// Formats `board` on one line, row by row, as close to the problem's notation as `--board` can
    /// parse.
    pub fn format_board(self, board: Board) -> String {
        match self.input.board.notation {
            BoardNotation::Spaced | BoardNotation::Rows => {
                board.format_line(self.get_parsable_blank(), " ")
            }
            BoardNotation::Commas | BoardNotation::Lists => {
                board.format_line(self.get_parsable_blank(), ",")
            }
            BoardNotation::Compact | BoardNotation::CompactRows => self.format_board_compact(board),
        }
    }

    /// Formats `board` as one word.
    pub fn format_board_compact(self, board: Board) -> String {
        board.format_line(self.get_parsable_blank(), "")
    }

    /// Returns the problem's blank symbol if `--board` accepts it, and otherwise `x`.
    pub fn get_parsable_blank(self) -> &'static str {
        let blank = &self.0.input.board.blank;
        let is_blank = |symbol| is_cell_symbol(symbol) && !('1'..='9').contains(&symbol);
        if blank.len() == 1 && blank.chars().all(is_blank) {
            blank
        } else {
            "x"
        }
    }
}

impl std::ops::Deref for Problem {
    type Target = ProblemDefinition;

    fn deref(&self) -> &ProblemDefinition {
        self.0
    }
}

/// Compares contents, not names.
impl PartialEq for Problem {
    fn eq(&self, other: &Problem) -> bool {
        std::ptr::eq(self.0, other.0) || self.digest == other.digest
    }
}

impl Eq for Problem {}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = crate::text::escape_control_characters(&self.name);
        match &self.part {
            Some(part) => f.pad(&format!("{name} part {}", part.name)),
            None => f.pad(&name),
        }
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Returns the JSON Schema of a problem file.
pub fn generate_problem_schema() -> String {
    let generator = schemars::generate::SchemaSettings::draft07().into_generator();
    let mut schema = generator
        .into_root_schema_for::<file::ProblemFile>()
        .to_value();
    parts::add_parts_to_schema(&mut schema);
    format!("{schema:#}\n")
}
