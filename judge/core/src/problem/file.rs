//! The keys of a problem file, before validation. The doc comments become the JSON Schema's
//! descriptions.

use super::task::{HeuristicName, HeuristicProperty, SearchAlgorithm, SuccessorOrder, TaskName};
use super::template::Template;
use super::yaml_board::YamlBoard;
use crate::units::{MemoryLimit, TimeLimit};
use crate::verdict::MoveCost;
use crate::yaml::{OneOrMany, Scalar, YamlBool, parse_variant};
use puzzle::{BoardError, ParsedBoard, Shape};
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::str::FromStr;

/// A sliding-puzzle problem: the input that a program gets, and the answer that it must give.
#[derive(Deserialize, JsonSchema)]
#[serde(
    expecting = "a problem: keys such as `goal:` and `answer:`",
    deny_unknown_fields
)]
pub struct ProblemFile {
    /// The heading of the statement. Default: the file's name.
    pub title: Option<String>,
    /// Additional text for the statement.
    pub note: Option<String>,
    /// Replaces `title` under `--lang zh`.
    pub title_zh: Option<String>,
    /// Replaces `note` under `--lang zh`.
    pub note_zh: Option<String>,
    /// Rows by columns, from 2x2 to 5x5, or a list of sizes. Default: the goal's, else 3x3.
    #[schemars(with = "Option<OneOrMany<String>>")]
    pub size: Option<OneOrMany<Shape>>,
    /// The board to reach; `blank-last`, `blank-first` or `spiral`, which fit any size; or `any` if
    /// each board comes with its own goal. Default: blank-last.
    pub goal: Option<YamlBoard<GoalSetting>>,
    /// One goal for each board size, in place of `size` and `goal`. The first is the main size.
    #[serde(default)]
    pub goals: Vec<YamlBoard>,
    /// How a board is written. Default: spaced.
    #[schemars(with = "Option<BoardNotation>")]
    pub board: Option<Scalar<BoardNotation>>,
    /// How the blank is written. Default: 0.
    #[schemars(extend("type" = ["string", "integer"]))]
    pub blank: Option<String>,
    /// Whether a board is written row by row or column by column. Default: rows.
    #[schemars(with = "Option<CellOrder>")]
    pub cell_order: Option<Scalar<CellOrder>>,
    /// The text between two rows of a board. Default: that of the `board` notation.
    pub row_separator: Option<String>,
    /// The input for one board, with {board}, {goal}, {size}, {rows}, {columns} and {case}.
    /// Default: {board}, or nothing if `arguments` or `input_files` hold the board.
    pub input: Option<Template>,
    /// The maximum number of boards that one run gets. Default: 1.
    #[schemars(with = "Option<usize>", range(min = 1, max = 100_000))]
    pub boards_per_run: Option<Scalar<usize>>,
    /// The input before the boards. {total} is their number.
    pub header: Option<Template>,
    /// The input after the boards.
    pub footer: Option<Template>,
    /// The program's arguments, with the placeholders of `input`.
    #[serde(default)]
    pub arguments: Vec<Template>,
    /// A file that holds the input, in place of standard input.
    pub input_file: Option<String>,
    /// Further files in the working directory: each name, with a template like that of `input`.
    #[serde(default)]
    pub input_files: BTreeMap<String, Template>,
    /// A file that the program writes, in place of standard output.
    /// With a list, `answer` describes the files one after another.
    #[schemars(with = "Option<OneOrMany<String>>")]
    pub output_file: Option<OneOrMany<String>>,
    /// The answer for a solvable board, with {count}, {cost}, {path}, {paths}, {states},
    /// {f_values}, {board}, {goal}, {case}, {stat:NAME}, {...} and {rest}.
    /// It is required unless there is a `checker`.
    #[serde(default)]
    #[schemars(!default)]
    pub answer: Template,
    /// The answer for an unsolvable board, with {board}, {goal}, {case}, {stat:NAME}, {...} and
    /// {rest}. Without it, every board is solvable.
    pub unsolvable: Option<Template>,
    /// The template of each entry of {states}, with {board}, {count}, {cost} and {value}. Without it,
    /// text around the boards is ignored.
    pub state: Option<Template>,
    /// Whether a blank line separates two answers of one run. Default: false.
    #[schemars(with = "Option<bool>")]
    pub blank_line_between_answers: Option<Scalar<YamlBool>>,
    /// The words for up, down, left and right. Each may hold {tile}. A single word with {tile}
    /// names only the tile. Default: [u, d, l, r].
    #[schemars(with = "Option<OneOrMany<String>>")]
    pub moves: Option<OneOrMany<String>>,
    /// The text between two moves. Default: none.
    pub move_separator: Option<String>,
    /// Whose direction a word of `moves` names. Default: blank.
    #[schemars(with = "Option<MoveSubject>")]
    pub move_subject: Option<Scalar<MoveSubject>>,
    /// What one move costs. Default: unit.
    #[schemars(with = "Option<MoveCost>")]
    pub move_cost: Option<Scalar<MoveCost>>,
    /// Which paths are correct. Default: any, or shortest if the answer is only a count.
    #[schemars(with = "Option<Optimality>")]
    pub rule: Option<Scalar<Optimality>>,
    /// What the program computes for each board. Default: path.
    #[schemars(with = "Option<TaskName>")]
    pub task: Option<Scalar<TaskName>>,
    /// Under `task: heuristic`, the condition that each {value} must meet.
    #[schemars(with = "Option<HeuristicProperty>")]
    pub heuristic: Option<Scalar<HeuristicProperty>>,
    /// Under `task: heuristic`, a heuristic that the values must never be below.
    #[schemars(with = "Option<HeuristicName>")]
    pub dominates: Option<Scalar<HeuristicName>>,
    /// Under `task: successors`, the order in which they must be listed. Default: any.
    #[schemars(with = "Option<SuccessorOrder>")]
    pub successor_order: Option<Scalar<SuccessorOrder>>,
    /// The algorithm for which {stat:expanded} must be plausible.
    #[schemars(with = "Option<SearchAlgorithm>")]
    pub search: Option<Scalar<SearchAlgorithm>>,
    /// A program that decides each verdict, in testlib's protocol: its source file, or a list of that
    /// file and the files that it includes.
    #[schemars(with = "Option<OneOrMany<String>>")]
    pub checker: Option<OneOrMany<String>>,
    /// The maximum number of moves that a correct path may have.
    #[schemars(with = "Option<u32>")]
    pub max_moves: Option<Scalar<u32>>,
    /// The greatest optimal length of any board. Default: max_moves.
    #[schemars(with = "Option<u8>")]
    pub max_distance: Option<Scalar<u8>>,
    /// Above 9 cells, the built-in suite has only boards that IDA* with the Manhattan distance
    /// solves within this many nodes. Default: 300000.
    #[schemars(with = "Option<u64>", range(min = 1000, max = 100_000_000))]
    pub max_nodes: Option<Scalar<u64>>,
    /// The largest size for which the built-in suite has unsolvable boards.
    #[schemars(with = "Option<String>")]
    pub unsolvable_up_to: Option<Scalar<Shape>>,
    /// CPU time for each run, with a unit. Default: 1s.
    #[schemars(with = "Option<String>", pattern(r"^[0-9.]+ *[A-Za-z]+$"))]
    pub time_limit: Option<Scalar<TimeLimit>>,
    /// Peak resident memory, with a unit. Default: 256MB.
    #[schemars(with = "Option<String>", pattern(r"^[0-9.]+ *[A-Za-z]+$"))]
    pub memory_limit: Option<Scalar<MemoryLimit>>,
    /// For each language, a minimum memory limit that applies whatever its usual allowance.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, String>")]
    pub language_memory: BTreeMap<String, Scalar<MemoryLimit>>,
    /// The board that the statement uses as its example.
    pub sample: Option<YamlBoard>,
    /// The sample's goal, under `goal: any`.
    pub sample_goal: Option<YamlBoard>,
    /// For a language, a source file that is built with the submission and calls it.
    #[serde(default)]
    pub drivers: BTreeMap<String, String>,
}

impl ProblemFile {
    /// Returns true if each board comes with its own goal.
    pub fn has_any_goal(&self) -> bool {
        self.goal
            .is_some_and(|goal| matches!(goal.0, GoalSetting::Any))
    }
}

/// The value of the `goal` key.
#[derive(Clone, Copy)]
pub enum GoalSetting {
    Any,
    BlankLast,
    BlankFirst,
    Spiral,
    Fixed(ParsedBoard),
}

impl FromStr for GoalSetting {
    type Err = String;

    fn from_str(text: &str) -> Result<GoalSetting, String> {
        match &*text.trim().to_lowercase().replace(['_', ' '], "-") {
            "any" => Ok(GoalSetting::Any),
            "blank-last" => Ok(GoalSetting::BlankLast),
            "blank-first" => Ok(GoalSetting::BlankFirst),
            "spiral" => Ok(GoalSetting::Spiral),
            name if name.contains(char::is_numeric) => text
                .parse()
                .map(GoalSetting::Fixed)
                .map_err(|error: BoardError| error.to_string()),
            _ => Err(format!(
                "unknown goal `{text}`: write a board, any, blank-last, blank-first or spiral"
            )),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum BoardNotation {
    /// 1 2 3 4 5 6 7 8 0
    Spaced,
    /// 123456780
    Compact,
    /// 1,2,3,4,5,6,7,8,0
    Commas,
    /// A line for each row: 1 2 3
    Rows,
    /// A line for each row: 123
    CompactRows,
    /// [[1,2,3],[4,5,6],[7,8,0]]
    Lists,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Optimality {
    /// Every path that reaches the goal.
    Any,
    /// The paths of least cost, which by default is the number of moves.
    Shortest,
    /// The shortest path that is first in alphabetical order.
    First,
    /// Every shortest path, listed by {paths}.
    All,
}

impl Optimality {
    /// Returns the key that limits the problem to boards with a distance table, if there is one.
    pub fn find_key_needing_table(self, move_cost: MoveCost) -> Option<&'static str> {
        match (self, move_cost) {
            (Optimality::First | Optimality::All, _) => Some("rule"),
            (_, MoveCost::Tile) => Some("move_cost"),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum CellOrder {
    /// Row by row, from the top.
    #[default]
    Rows,
    /// Column by column, from the left.
    Columns,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum MoveSubject {
    /// A word names the direction in which the blank moves.
    #[default]
    Blank,
    /// A word names the direction in which the tile slides.
    Tile,
}

macro_rules! impl_from_variant_name {
    ($($name:ty),*) => {$(
        impl FromStr for $name {
            type Err = serde::de::value::Error;

            fn from_str(text: &str) -> Result<$name, Self::Err> {
                parse_variant(text)
            }
        }
    )*};
}

impl_from_variant_name!(
    HeuristicName,
    HeuristicProperty,
    SearchAlgorithm,
    SuccessorOrder,
    TaskName
);
impl_from_variant_name!(BoardNotation, CellOrder, MoveCost, MoveSubject, Optimality);
