//! Selects the files to judge for each student.

use crate::ReviewFlag;
use crate::decisions::{AttemptChoice, Decision, StaleDecision};
use crate::identity::{MatchedStudent, StoredResult};
use judge_runner::archive::ArchiveEntry;
use std::collections::BTreeMap;
use std::path::Path;

/// A student with the decisions about them.
#[derive(Clone, Default)]
pub struct DecidedStudent {
    pub matched: MatchedStudent,
    /// The id or name that refers to this student alone in `decisions.yaml`.
    pub key: String,
    /// The student's decisions, without those that no longer apply.
    pub decision: Decision,
    pub stale_decisions: Vec<StaleDecision>,
}

/// One set of files to judge: an attempt, or the replacement that `submission` names.
#[derive(Clone, Default)]
pub struct JudgeTarget {
    /// The index of the attempt, or `None` if the student submitted nothing.
    pub attempt_index: Option<usize>,
    /// The file name of the replacement, if the files are not the attempt's.
    pub replacement_name: Option<String>,
    pub entries: Vec<ArchiveEntry>,
    pub stored_result: Option<StoredResult>,
}

impl DecidedStudent {
    /// Returns the targets to judge, newest first. There are several only under `attempt: best`, and
    /// none if there are no files. `replacements` holds the files of each `submission` decision.
    pub fn select_targets(
        &self,
        class: &Decision,
        replacements: &BTreeMap<String, Vec<ArchiveEntry>>,
    ) -> Vec<JudgeTarget> {
        let attempts = &self.matched.attempts;
        let indices = match self.decision.attempt.or(class.attempt).unwrap_or_default() {
            AttemptChoice::Best => 0..attempts.len(),
            AttemptChoice::Number(number) if number <= attempts.len() => number - 1..number,
            _ => attempts.len().saturating_sub(1)..attempts.len(),
        };
        if let Some(path) = &self.decision.submission {
            return vec![JudgeTarget {
                attempt_index: indices.last(),
                replacement_name: Path::new(path)
                    .file_name()
                    .map(|name| name.to_string_lossy().into_owned()),
                entries: replacements.get(path).cloned().unwrap_or_default(),
                stored_result: None,
            }];
        }
        let targets = indices.rev().map(|index| JudgeTarget {
            attempt_index: Some(index),
            replacement_name: None,
            entries: attempts[index].attempt.entries().cloned().collect(),
            stored_result: attempts[index].stored_result.clone(),
        });
        targets.collect()
    }

    /// Returns the flags for decisions that do not fit the student's attempts.
    pub fn list_decision_flags(&self) -> Vec<ReviewFlag> {
        let mut flags = Vec::from_iter(
            self.stale_decisions
                .iter()
                .filter(|stale| stale.needs_flag())
                .cloned()
                .map(ReviewFlag::StaleDecision),
        );
        let attempt_count = self.matched.attempts.len();
        if let Some(AttemptChoice::Number(number)) = self.decision.attempt
            && number > attempt_count
        {
            flags.push(ReviewFlag::NoSuchAttempt {
                number,
                attempt_count,
            });
        }
        flags
    }
}
