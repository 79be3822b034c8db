//! Turns a parsed answer and the measurements of a run into a verdict. This module is pure, and
//! independent of any problem's text format.

mod answer;
mod path;
mod path_diagnosis;
mod termination;

pub use answer::{
    AnswerClaims, AnswerError, PathRule, ProgramAnswer, Solution, StateClaims, Statistics,
    StepQuantity, check_answer,
};
pub use path::{MoveCost, PathStep, find_all_shortest_paths, trace_path};
pub use path_diagnosis::PathDiagnosis;
pub use termination::{RunContext, check_termination};

use crate::text::{Message, translate};
use puzzle::{Board, Instance};
use serde::{Deserialize, Serialize};
use std::fmt;

/// The verdict of a case. `docs/verdicts.md` defines each code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    Wa,
    Tle,
    Mle,
    Ole,
    Re,
    Ce,
    Je,
    Skip,
}

impl Verdict {
    pub const ALL: [Verdict; 9] = {
        use Verdict::*;
        [Ac, Wa, Tle, Mle, Ole, Re, Ce, Je, Skip]
    };

    pub fn is_failure(self) -> bool {
        !matches!(self, Verdict::Ac | Verdict::Skip)
    }

    /// Returns `JE` if any of `verdicts` is `JE`, since the submission cannot be scored then.
    /// Otherwise returns the first failure, or `AC`.
    pub fn combine(verdicts: impl IntoIterator<Item = Verdict>) -> Verdict {
        let failures = verdicts.into_iter().filter(|verdict| verdict.is_failure());
        failures
            .reduce(|first, next| if next == Verdict::Je { next } else { first })
            .unwrap_or(Verdict::Ac)
    }

    /// Returns the verdict's name in the current locale.
    pub fn describe(self) -> String {
        translate!("report-verdict", code = self.to_string())
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The reason for a `WA` verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WrongAnswerReason {
    IllegalMove,
    NotAtGoal,
    ClaimedUnsolvable,
    MissedUnsolvable,
    NotShortest,
    Malformed,
    WrongCount,
    TooLong,
    NotFirst,
    WrongValue,
    WrongPaths,
    WrongSuccessors,
    Inadmissible,
    Inconsistent,
    NotDominant,
    ImplausibleExpansions,
}

impl fmt::Display for WrongAnswerReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The verdict and the measurements of one case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseOutcome {
    pub verdict: Verdict,
    pub reason: Option<WrongAnswerReason>,
    /// Explains the verdict. Empty for a correct and optimal answer.
    pub message: Message,
    /// The length of the path that the program gave, or the count that it stated.
    #[serde(rename = "moves")]
    pub move_count: Option<usize>,
    /// `None` for an unsolvable board, and for a large board that has not been searched.
    #[serde(rename = "shortest")]
    pub optimal_length: Option<u8>,
    /// The cost of the program's path, if the problem has `move_cost: tile`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost: Option<usize>,
    /// The value that the program reported for each `{stat:NAME}`.
    #[serde(
        default,
        skip_serializing_if = "Statistics::is_empty",
        rename = "stats"
    )]
    pub statistics: Statistics,
    pub cpu_ms: Option<f64>,
    /// The part of `cpu_ms` that ran once for many cases, before the program was forked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub setup_ms: Option<f64>,
    pub wall_ms: Option<f64>,
    pub memory_kib: Option<u64>,
    /// True if the CPU time was so close to the limit, on either side, that noise could change the
    /// verdict.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub near_limit: bool,
    #[serde(default, skip_serializing_if = "Option::is_none", rename = "evidence")]
    pub details: Option<Box<FailureDetails>>,
}

/// The data that feedback shows for a failed case. All text is escaped and of bounded length.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FailureDetails {
    #[serde(rename = "printed")]
    pub output_excerpt: String,
    /// The first and last lines of the output, if it has more than one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub output_lines: Vec<String>,
    /// The path, up to and including an illegal move.
    pub path: String,
    /// The position at which `path` starts, if the first moves of a long path were dropped.
    #[serde(default, skip_serializing_if = "Option::is_none", rename = "path_from")]
    pub path_start: Option<PathPosition>,
    /// The board on which the path ended or became illegal.
    #[serde(rename = "stopped_on")]
    pub final_board: Option<Board>,
    /// The last lines of standard error.
    pub stderr: Vec<String>,
    /// Likely causes.
    pub hints: Vec<Message>,
    /// True if the program answered only the first board of a batch.
    #[serde(skip)]
    pub answered_only_first: bool,
}

/// The `board` that a path reaches after `moves` moves.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PathPosition {
    pub moves: usize,
    pub board: Board,
}

impl CaseOutcome {
    pub fn new(verdict: Verdict, message: impl Into<Message>, instance: &Instance) -> CaseOutcome {
        CaseOutcome {
            verdict,
            reason: None,
            message: message.into(),
            move_count: None,
            optimal_length: instance.distance.to_exact(),
            cost: None,
            statistics: Statistics::new(),
            cpu_ms: None,
            setup_ms: None,
            wall_ms: None,
            memory_kib: None,
            near_limit: false,
            details: None,
        }
    }

    pub fn set_message(&mut self, message: impl Into<Message>) {
        self.message = message.into();
    }

    pub fn add_hint(&mut self, hint: impl Into<Message>) {
        self.details_mut().hints.push(hint.into());
    }

    /// Returns the failure details, creating them if there are none.
    pub fn details_mut(&mut self) -> &mut FailureDetails {
        self.details.get_or_insert_default()
    }

    /// Formats the verdict with its reason, if it has one: `WA illegal_move`, `TLE`.
    pub fn format_kind(&self) -> String {
        match self.reason {
            Some(reason) => format!("{} {reason}", self.verdict),
            None => self.verdict.to_string(),
        }
    }

    /// Returns the CPU time, or the wall time if CPU time was not measured.
    pub fn time_ms(&self) -> Option<f64> {
        self.cpu_ms.or(self.wall_ms)
    }

    /// Returns the number of moves beyond the optimal length. It is 0 if moves have different
    /// costs, since a cheapest path may be longer than a shortest one.
    pub fn count_excess_moves(&self) -> usize {
        self.move_count
            .zip(self.optimal_length)
            .filter(|_| self.cost.is_none())
            .map_or(0, |(length, optimal)| length.saturating_sub(optimal.into()))
    }
}
