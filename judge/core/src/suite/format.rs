//! The keys of a case file, before validation. The doc comments become the JSON Schema's descriptions.

use crate::problem::YamlBoard;
use crate::score::{Points, Scoring};
use crate::units::{MemoryLimit, TimeLimit};
use crate::yaml::{NormalizedKeys, OneOrMany, Scalar, YamlBool};
use schemars::JsonSchema;
use std::str::FromStr;

/// A group of cases.
#[derive(serde::Deserialize, JsonSchema)]
#[serde(
    expecting = "a group: keys such as `name:`, and `cases:`",
    deny_unknown_fields
)]
pub struct CaseFile {
    /// The group's name in reports. Default: the file's name.
    pub name: Option<String>,
    /// A built-in problem, or the path of a problem file relative to this file. Default: the first
    /// that `judge problems` lists.
    pub problem: Option<String>,
    /// The part, or list of parts, that these cases are for. Default: every part.
    #[schemars(with = "Option<OneOrMany<String>>")]
    pub part: Option<OneOrMany<String>>,
    /// The board to reach. Default: the problem's.
    pub goal: Option<YamlBoard>,
    /// Accept only shortest paths. Default: the problem's rule.
    #[schemars(with = "Option<bool>")]
    pub shortest: Option<Scalar<YamlBool>>,
    /// CPU time for each case, with a unit: 1s or 500ms. Default: the problem's.
    #[schemars(with = "Option<String>", pattern(r"^[0-9.]+ *[A-Za-z]+$"))]
    pub time_limit: Option<Scalar<TimeLimit>>,
    /// Peak resident memory, with a unit; MB means MiB. Default: the problem's.
    #[schemars(with = "Option<String>", pattern(r"^[0-9.]+ *[A-Za-z]+$"))]
    pub memory_limit: Option<Scalar<MemoryLimit>>,
    /// What the whole group is worth. In a part, it is the group's weight. Default: one for each case.
    #[schemars(with = "Option<f64>", range(min = 0, max = 1_000_000))]
    pub points: Option<Scalar<Points>>,
    /// Default: per-case.
    #[schemars(with = "Option<Scoring>")]
    pub scoring: Option<Scalar<Scoring>>,
    /// Students see the group's name and the verdicts, but no case name, board or output. Default: false.
    #[schemars(with = "Option<bool>")]
    pub hidden: Option<Scalar<YamlBool>>,
    #[schemars(length(min = 1))]
    pub cases: Vec<NormalizedKeys<CaseEntry>>,
}

/// One board.
#[derive(serde::Deserialize, JsonSchema)]
#[serde(
    expecting = "a case, as in `- board: 2 3 4 1 5 x 7 6 8`",
    deny_unknown_fields
)]
pub struct CaseEntry {
    /// Default: its number in the group.
    pub name: Option<String>,
    pub board: YamlBoard,
    /// For a problem whose input holds the goal. Default: the file's.
    pub goal: Option<YamlBoard>,
    /// solvable, unsolvable or the optimal length. The judge verifies it.
    #[schemars(with = "Option<ExpectedResult>")]
    pub expect: Option<Scalar<ExpectedResult>>,
}

/// The value of `expect`.
#[derive(Clone, Copy, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ExpectedResult {
    Solvable,
    Unsolvable,
    #[serde(untagged)]
    Moves(u8),
}

impl FromStr for ExpectedResult {
    type Err = String;

    fn from_str(text: &str) -> Result<ExpectedResult, String> {
        match &*text.to_lowercase() {
            "solvable" => Ok(ExpectedResult::Solvable),
            "unsolvable" => Ok(ExpectedResult::Unsolvable),
            moves => moves.parse().map(ExpectedResult::Moves).map_err(|_| {
                format!("`expect` must be solvable, unsolvable or the optimal length, not `{text}`")
            }),
        }
    }
}
