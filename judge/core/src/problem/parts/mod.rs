//! The parts of a problem. Each part that the judge scores is an ordinary [`Problem`].

mod file;

pub(super) use file::{PartsFile, add_parts_to_schema};

use super::{Problem, ProblemDefinition};
use crate::error::{JudgeError, Result};
use crate::files::hash_json;
use crate::score::Points;
use crate::text::{escape_control_characters, format_list};
use serde::{Deserialize, Serialize};

/// One part of an assignment.
#[derive(Clone, Serialize, Deserialize)]
pub struct Part {
    pub name: String,
    pub points: Points,
    /// `None` for a part that is marked by a person.
    pub problem: Option<Problem>,
}

/// Identifies the part that a problem is.
#[derive(Clone, Serialize, Deserialize)]
pub struct PartLabel {
    pub name: String,
    pub points: Points,
    /// The submitted file that is this part's program.
    pub entry: Option<String>,
}

#[derive(Debug, thiserror::Error)]
enum PartError {
    #[error(
        "{problem} has no parts, so it has no part `{}`",
        escape_control_characters(name)
    )]
    NoParts { problem: Problem, name: String },
    #[error("{problem} has no part `{}` that the judge scores: use one of {}", escape_control_characters(name), list_part_names(*problem))]
    UnknownPart { problem: Problem, name: String },
    #[error("{problem} has several parts: select one of {} with --part", list_part_names(*problem))]
    SeveralParts { problem: Problem },
}

impl Part {
    pub fn is_manual(&self) -> bool {
        self.problem.is_none()
    }
}

impl Problem {
    /// Returns the problem of each part that the judge scores, or this problem if it has no parts.
    pub fn list_judged_problems(self) -> Vec<Problem> {
        match &self.parts[..] {
            [] => vec![self],
            parts => parts.iter().filter_map(|part| part.problem).collect(),
        }
    }

    /// Returns the problem of the part `name`, or this problem if `name` is `None`.
    pub fn select_part(self, name: Option<&str>) -> Result<Problem> {
        let Some(name) = name else {
            return Ok(self);
        };
        let part = self.parts.iter().find(|part| part.name == name);
        part.and_then(|part| part.problem).ok_or_else(|| {
            let (problem, name) = (self, name.to_owned());
            JudgeError::user(match self.parts.is_empty() {
                true => PartError::NoParts { problem, name },
                false => PartError::UnknownPart { problem, name },
            })
        })
    }

    /// Returns the only problem in [`Problem::list_judged_problems`], for a command that needs one format.
    pub fn require_single_part(self) -> Result<Problem> {
        match self.list_judged_problems()[..] {
            [problem] => Ok(problem),
            _ => Err(JudgeError::user(PartError::SeveralParts { problem: self })),
        }
    }

    /// Returns the command-line flags that select this problem or part.
    pub fn to_cli_flags(self) -> Vec<String> {
        let mut flags = vec!["--problem".to_owned(), self.to_cli_argument()];
        flags.extend(
            self.part
                .iter()
                .flat_map(|part| ["--part".to_owned(), part.name.clone()]),
        );
        flags
    }
}

fn list_part_names(problem: Problem) -> String {
    let parts = problem.parts.iter().filter(|part| !part.is_manual());
    format_list(parts.map(|part| part.name.clone()))
}

impl ProblemDefinition {
    /// Returns the definition as the part that `label` describes.
    pub(super) fn into_part(self, label: PartLabel) -> Result<ProblemDefinition> {
        Ok(ProblemDefinition {
            digest: hash_json(&(&self.digest, &label))?,
            part: Some(label),
            ..self
        })
    }
}
