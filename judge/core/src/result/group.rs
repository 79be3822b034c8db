//! The results of one group and of one case.

use crate::rules::Rules;
use crate::score::PassCounts;
use crate::suite::{Group, GroupConfig};
use crate::text::{escape_control_characters, translate, truncate_middle};
use crate::verdict::{CaseOutcome, Verdict};
use puzzle::{Board, Instance};
use serde::{Deserialize, Serialize};

/// The cases of one group, with the configuration that they were judged under.
#[derive(Clone, Serialize, Deserialize)]
pub struct GroupResult {
    #[serde(rename = "terms")]
    pub config: GroupConfig,
    pub cases: Vec<CaseResult>,
}

/// One board and its outcome.
#[derive(Clone, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: Option<String>,
    pub board: Board,
    /// Set only if it differs from the goal that the rules imply.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal: Option<Board>,
    pub outcome: CaseOutcome,
}

/// A case with its position in the suite.
#[derive(Clone, Copy)]
pub struct IndexedCase<'a> {
    pub group_index: usize,
    pub config: &'a GroupConfig,
    pub index: usize,
    pub case: &'a CaseResult,
}

impl CaseResult {
    pub fn new(
        rules: &Rules,
        name: Option<String>,
        instance: &Instance,
        outcome: CaseOutcome,
    ) -> CaseResult {
        CaseResult {
            name,
            board: instance.start,
            goal: rules.get_explicit_goal(instance),
            outcome,
        }
    }

    /// Reconstructs the case's instance under `rules`, with its recorded optimal length.
    pub fn instance(&self, rules: &Rules) -> Instance {
        let shape = self.board.shape();
        // Only a damaged stored result has a goal of another shape.
        let goal = Some(self.goal.unwrap_or(rules.get_goal_for_shape(shape)))
            .filter(|goal| goal.shape() == shape);
        let instance = Instance::new(self.board, goal.unwrap_or(Board::new_standard_goal(shape)));
        self.outcome
            .optimal_length
            .and_then(|length| instance.with_recorded_length(length))
            .unwrap_or(instance)
    }
}

impl GroupResult {
    /// Creates a result in which every case of `group` has `verdict`.
    pub fn with_uniform_verdict(group: &Group, verdict: Verdict) -> GroupResult {
        let cases = group.cases.iter().map(|case| {
            let outcome = CaseOutcome::new(verdict, String::new(), &case.instance);
            CaseResult::new(
                &group.config.rules,
                case.name.clone(),
                &case.instance,
                outcome,
            )
        });
        GroupResult {
            config: group.config.clone(),
            cases: cases.collect(),
        }
    }

    /// Returns the combined verdict, or `SKIP` if no case failed but some were skipped.
    pub fn verdict(&self) -> Verdict {
        match Verdict::combine(self.cases.iter().map(|case| case.outcome.verdict)) {
            Verdict::Ac if self.skipped_count() > 0 => Verdict::Skip,
            verdict => verdict,
        }
    }

    pub fn passed_count(&self) -> usize {
        self.count_verdict(Verdict::Ac)
    }

    pub fn skipped_count(&self) -> usize {
        self.count_verdict(Verdict::Skip)
    }

    /// Returns the number of cases that were not skipped.
    pub fn executed_count(&self) -> usize {
        self.cases.len() - self.skipped_count()
    }

    /// Returns the pass ratios of the solvable and of the unsolvable boards.
    pub fn count_passes(&self) -> PassCounts {
        let cases = self.cases.iter().map(|case| {
            let is_solvable = case.outcome.optimal_length.is_some()
                || case.instance(&self.config.rules).is_solvable();
            (is_solvable, case.outcome.verdict == Verdict::Ac)
        });
        cases.collect()
    }

    fn count_verdict(&self, verdict: Verdict) -> usize {
        let cases = self.cases.iter();
        cases.filter(|case| case.outcome.verdict == verdict).count()
    }
}

impl IndexedCase<'_> {
    pub fn instance(&self) -> Instance {
        self.case.instance(&self.config.rules)
    }

    pub fn position(&self) -> (usize, usize) {
        (self.group_index, self.index)
    }

    /// Returns the name in the case file, or the case's number.
    pub fn name(&self) -> String {
        self.case
            .name
            .clone()
            .unwrap_or_else(|| self.format_case_number())
    }

    fn format_case_number(&self) -> String {
        translate!("report-case-number", number = (self.index + 1).to_string())
    }

    /// Returns an escaped name that a student may see. A hidden case has only its number.
    pub fn get_public_name(&self) -> String {
        if self.config.is_hidden {
            self.format_case_number()
        } else {
            escape_control_characters(&truncate_middle(&self.name(), 80))
        }
    }

    /// Returns the group name and the public case name: `Edge cases / statement sample`.
    pub fn title(&self) -> String {
        format!(
            "{} / {}",
            self.config.format_title(),
            self.get_public_name()
        )
    }
}
