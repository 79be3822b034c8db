//! Validates the boards of a case file against the rules and against their true optimal lengths.

use super::format::{CaseEntry, CaseFile, ExpectedResult};
use super::{Case, Group, GroupConfig, Suite};
use crate::error::{JudgeError, Result};
use crate::files::get_stem;
use crate::problem::Problem;
use crate::rules::{AUTHORING_NODE_LIMIT, REPORT_NODE_LIMIT, RuleOverrides, Rules, RulesError};
use crate::score::Points;
use crate::text::format_count;
use crate::yaml::{NormalizedKeys, YamlDocument, YamlPathSegment};
use puzzle::{Distance, Instance};

/// Why a case is invalid.
#[derive(Debug, thiserror::Error)]
enum CaseError {
    #[error(transparent)]
    Board(#[from] RulesError),
    #[error(
        "these rules need the board's optimal length in `expect`. `judge cases add` computes and writes it"
    )]
    MissingOptimalLength,
    #[error("`expect` is incorrect: the board is {}", describe_distance(*.0))]
    IncorrectExpect(Distance),
    #[error(
        "the board is unsolvable for the goal in --goal. `judge cases init --goal` generates boards for a goal"
    )]
    UnsolvableForGoalFlag,
    #[error(
        "cannot verify `expect`: the optimal length was not found within {AUTHORING_NODE_LIMIT} nodes"
    )]
    Unverifiable,
}

impl CaseError {
    /// Returns this error at the offending key of case `index` in `document`.
    fn locate(self, document: &YamlDocument, index: usize) -> JudgeError {
        let key = match self {
            CaseError::Board(_) | CaseError::MissingOptimalLength => "board",
            _ => "expect",
        };
        let path = [
            YamlPathSegment::Key("cases"),
            YamlPathSegment::Index(index),
            YamlPathSegment::Key(key),
        ];
        document.create_error_at(&path, &self.to_string())
    }
}

fn describe_distance(distance: Distance) -> String {
    match distance {
        Distance::Exact(length) => format!(
            "solvable in {} and no fewer",
            format_count(length.into(), "move")
        ),
        Distance::AtLeast(length) => format!(
            "solvable in {length}, {}, {} or more moves",
            length + 2,
            length + 4
        ),
        Distance::Unsolvable => "unsolvable".to_owned(),
    }
}

/// Converts `file`, which was parsed from `document`, into a group of `problem`. `overrides` come from
/// the command line and take precedence over the file's keys.
pub fn validate_group(
    file: &CaseFile,
    document: &YamlDocument,
    problem: Problem,
    overrides: &RuleOverrides,
) -> Result<Group> {
    let file_rules = Rules::from_problem(problem)
        .with_overrides(&file.get_overrides())
        .map_err(|error| {
            document.create_error_at(&[YamlPathSegment::Key("goal")], &error.to_string())
        })?;
    let rules = file_rules.with_overrides(overrides)?;
    let mut cases = Vec::with_capacity(file.cases.len());
    for (index, NormalizedKeys(entry)) in file.cases.iter().enumerate() {
        cases.push(Case {
            name: entry.name.clone(),
            instance: validate_case(entry, &file_rules, &rules)
                .map_err(|error| error.locate(document, index))?,
        });
    }
    let config = GroupConfig {
        name: file
            .name
            .clone()
            .unwrap_or_else(|| get_stem(&document.path)),
        rules,
        max_score: file
            .points
            .map_or(Points::from(cases.len() as f64), |points| points.0),
        scoring: overrides
            .scoring
            .or(file.scoring.map(|scoring| scoring.0))
            .unwrap_or_default(),
        is_hidden: file.hidden.is_some_and(|hidden| hidden.0.0),
    };
    Ok(Group {
        config,
        cases,
        document: Some(document.clone()),
    })
}

/// Returns the instance of `entry` under `rules`. Its `expect` refers to the goal of `file_rules`, even
/// if `--goal` sets another.
fn validate_case(
    entry: &CaseEntry,
    file_rules: &Rules,
    rules: &Rules,
) -> Result<Instance, CaseError> {
    let (start, goal) = (entry.board.0, entry.goal.map(|goal| goal.0));
    let mut instance = rules.create_instance(start, goal)?;
    if let Some(expect) = entry.expect {
        let file_instance = match file_rules.goal == rules.goal {
            true => instance,
            false => file_rules.create_instance(start, goal)?,
        };
        // If the problem has no unsolvable boards, that is a better message than an incorrect `expect`.
        if !instance.is_solvable() {
            rules.validate_instance(instance)?;
        }
        let file_instance = apply_expected_result(file_instance, expect.0)?;
        if file_instance.goal == instance.goal {
            instance = file_instance;
        } else if file_instance.is_solvable() && !instance.is_solvable() {
            return Err(CaseError::UnsolvableForGoalFlag);
        }
    }
    // A short search finds the optimal length of an easy board, which then needs no `expect`.
    if matches!(
        rules.validate_instance(instance),
        Err(RulesError::SearchLimitExceeded { .. })
    ) {
        instance = instance.with_searched_distance(REPORT_NODE_LIMIT);
        if matches!(instance.distance, Distance::AtLeast(_)) {
            return Err(CaseError::MissingOptimalLength);
        }
    }
    Ok(rules.validate_instance(instance)?)
}

/// Checks `expected` against what is known without a search, and records its optimal length.
fn apply_expected_result(
    instance: Instance,
    expected: ExpectedResult,
) -> Result<Instance, CaseError> {
    let checked = match expected {
        ExpectedResult::Moves(length) => instance.with_recorded_length(length),
        ExpectedResult::Solvable => instance.is_solvable().then_some(instance),
        ExpectedResult::Unsolvable => (!instance.is_solvable()).then_some(instance),
    };
    checked.ok_or(CaseError::IncorrectExpect(instance.distance))
}

impl Suite {
    /// Searches every board whose optimal length was taken from its case file, and fails if one differs.
    pub fn verify_optimal_lengths(&self) -> Result<()> {
        for group in &self.groups {
            let Some(document) = &group.document else {
                continue;
            };
            for (index, instance) in group.instances().enumerate() {
                verify_optimal_length(instance).map_err(|error| error.locate(document, index))?;
            }
        }
        Ok(())
    }
}

fn verify_optimal_length(instance: Instance) -> Result<(), CaseError> {
    if instance.distance.to_exact().is_none() || instance.goal.shape().has_distance_table() {
        return Ok(());
    }
    match instance
        .with_searched_distance(AUTHORING_NODE_LIMIT)
        .distance
    {
        distance if distance == instance.distance => Ok(()),
        Distance::AtLeast(_) => Err(CaseError::Unverifiable),
        distance => Err(CaseError::IncorrectExpect(distance)),
    }
}

impl CaseFile {
    fn get_overrides(&self) -> RuleOverrides {
        RuleOverrides {
            goal: self.goal.map(|goal| goal.0),
            shortest: self.shortest.map(|shortest| shortest.0.0),
            time_limit: self.time_limit.map(|limit| limit.0),
            memory_limit: self.memory_limit.map(|limit| limit.0),
            scoring: None,
        }
    }
}
