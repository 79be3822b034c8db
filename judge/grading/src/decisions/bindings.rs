//! Records which attempt each decision was made about, so that a resubmission does not inherit it.

use super::{AttemptChoice, Decision, DecisionsFile, StudentIndex};
use crate::digest::Digest;
use crate::identity::{ImportedAttempt, MatchedStudent};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Keys whose value determines the score, which is withheld if they were about another attempt.
const WITHHOLDING_KEYS: [&str; 4] = ["entry", "submission", "score", "attempt"];
/// Keys that determine the score only if there is a late penalty.
const LATENESS_KEYS: [&str; 2] = ["late", "days_late"];
/// Keys that keep their effect if they were about another attempt, but are flagged.
const ADVISORY_KEYS: [&str; 2] = ["adjust", "marks"];
/// The key that lapses without a flag, because a new attempt raises its own flags.
const REVIEWED_KEY: &str = "reviewed";

/// The bindings, by the student's key as it is written in `decisions.yaml` and by decision key.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DecisionBindings(BTreeMap<String, BTreeMap<String, Binding>>);

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Binding {
    /// The decision's value. A different value is a new decision.
    value: String,
    subject: DecisionSubject,
}

/// The content digests of a student's attempts, which are `None` if there was no submission.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DecisionSubject {
    /// The attempt that `attempt` names by number, or else the latest.
    selected: Option<Digest>,
    latest: Option<Digest>,
}

/// A decision that was made about an attempt other than the one that counts now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StaleDecision {
    pub key: String,
    pub value: String,
    pub withholds_score: bool,
    /// True if the value is in a marks sheet, where `judge decide` can override but not remove it.
    pub is_from_sheet: bool,
}

impl StaleDecision {
    /// Returns true if the decision no longer applies.
    pub fn is_void(&self) -> bool {
        self.withholds_score || !self.needs_flag()
    }

    pub fn needs_flag(&self) -> bool {
        self.key != REVIEWED_KEY
    }
}

impl DecisionSubject {
    fn new(student: &MatchedStudent, class: &Decision, own: &Decision) -> DecisionSubject {
        let latest = student.attempts.last();
        let selected = match own.attempt.or(class.attempt) {
            Some(AttemptChoice::Number(number)) => student.attempts.get(number - 1).or(latest),
            _ => latest,
        };
        DecisionSubject {
            selected: selected.map(ImportedAttempt::compute_content_digest),
            latest: latest.map(ImportedAttempt::compute_content_digest),
        }
    }
}

impl DecisionBindings {
    /// Drops the binding of each decision that `file` no longer has with the same value.
    pub fn retain_current(&mut self, file: &DecisionsFile) {
        let values = super::flatten(file);
        self.0.retain(|student_key, bindings| {
            bindings.retain(|key, binding| {
                values.get(&(Some(student_key.clone()), key.clone())) == Some(&binding.value)
            });
            !bindings.is_empty()
        });
    }

    /// Drops one binding, so that the decision is bound to the attempt that counts now.
    pub fn remove(&mut self, student_key: &str, key: &str) {
        if let Some(bindings) = self.0.get_mut(student_key) {
            bindings.remove(key);
        }
    }

    /// Adds the bindings of `other` that are missing here.
    pub fn merge(&mut self, other: DecisionBindings) {
        for (student_key, bindings) in other.0 {
            let own_bindings = self.0.entry(student_key).or_default();
            for (key, binding) in bindings {
                own_bindings.entry(key).or_insert(binding);
            }
        }
    }

    /// Copies one binding from `other`, for a decision whose value is now written as `new_value`.
    pub fn copy_from(
        &mut self,
        other: &DecisionBindings,
        student_key: &str,
        key: &str,
        new_value: &str,
    ) {
        if let Some(binding) = other.get(student_key, key) {
            let binding = Binding {
                value: new_value.to_owned(),
                subject: binding.subject.clone(),
            };
            self.0
                .entry(student_key.to_owned())
                .or_default()
                .insert(key.to_owned(), binding);
        }
    }

    pub fn has_unbound_decision(&self, file: &DecisionsFile) -> bool {
        let mut entries = file.students.iter();
        entries.any(|(student_key, decision)| {
            list_bindable(decision).any(|(key, _)| self.get(student_key, key).is_none())
        })
    }

    /// Binds each unbound decision in `file` whose student is in `index` to that student's attempts.
    pub fn bind(&mut self, file: &DecisionsFile, index: &StudentIndex<'_>) {
        for (student_key, decision, subject, _) in list_subjects(file, index) {
            for (key, value) in list_bindable(decision) {
                let binding = Binding {
                    value: value.clone(),
                    subject: subject.clone(),
                };
                self.0
                    .entry(student_key.clone())
                    .or_default()
                    .entry(key.clone())
                    .or_insert(binding);
            }
        }
    }

    /// Returns the stale decisions in `file` for each student in `index`.
    pub fn find_stale(
        &self,
        file: &DecisionsFile,
        index: &StudentIndex<'_>,
    ) -> Vec<Vec<StaleDecision>> {
        let mut stale = vec![Vec::new(); index.students().len()];
        for (student_key, decision, subject, students) in list_subjects(file, index) {
            for (key, value) in list_bindable(decision) {
                let Some(bound) = self.get(student_key, key).map(|binding| &binding.subject) else {
                    continue;
                };
                let is_other_attempt = bound.selected != subject.selected;
                if is_other_attempt || (key == "attempt" && bound.latest != subject.latest) {
                    let sets_penalty =
                        LATENESS_KEYS.contains(&&**key) && file.class.late_penalty.is_some();
                    let withholds_score =
                        is_other_attempt && (WITHHOLDING_KEYS.contains(&&**key) || sets_penalty);
                    let decision = StaleDecision {
                        key: key.clone(),
                        value: value.clone(),
                        withholds_score,
                        is_from_sheet: false,
                    };
                    students
                        .iter()
                        .for_each(|&student| stale[student].push(decision.clone()));
                }
            }
        }
        stale
    }

    fn get(&self, student_key: &str, key: &str) -> Option<&Binding> {
        self.0.get(student_key)?.get(key)
    }
}

/// Returns the keys and values of `decision` that are about one attempt.
fn list_bindable(decision: &Decision) -> impl Iterator<Item = (&String, &String)> {
    let has_attempt_number = matches!(decision.attempt, Some(AttemptChoice::Number(_)));
    decision.assignments().iter().filter(move |(key, _)| {
        match key.split('.').next().unwrap_or(key) {
            "attempt" => has_attempt_number,
            REVIEWED_KEY => true,
            name => WITHHOLDING_KEYS
                .iter()
                .chain(&LATENESS_KEYS)
                .chain(&ADVISORY_KEYS)
                .any(|&known| known == name),
        }
    })
}

/// Returns each entry of `file` that names someone in `index`: its key, its decision, its present
/// subject and the indices of its students. The members of a team share their attempts.
fn list_subjects<'a>(
    file: &'a DecisionsFile,
    index: &StudentIndex<'_>,
) -> Vec<(&'a String, &'a Decision, DecisionSubject, Vec<usize>)> {
    let entries = file
        .students
        .iter()
        .map(|(key, decision)| (key, decision, index.look_up(key)));
    let entries = Vec::from_iter(entries.filter(|(_, _, students)| !students.is_empty()));
    // `attempt` may be in another entry for the same student.
    let with_attempt = entries
        .iter()
        .filter(|(_, decision, _)| decision.attempt.is_some());
    let attempt_decisions: BTreeMap<_, _> = with_attempt
        .map(|(_, decision, students)| (students[0], *decision))
        .collect();
    let with_subjects = entries.into_iter().map(|(key, decision, students)| {
        let own = attempt_decisions.get(&students[0]).unwrap_or(&decision);
        (
            key,
            decision,
            DecisionSubject::new(&index.students()[students[0]], &file.class, own),
            students,
        )
    });
    with_subjects.collect()
}
