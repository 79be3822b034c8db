//! Detects each change of a final score and its cause. `score-history.csv` is derived from this.

use crate::digest::Digest;
use crate::gradebook::Gradebook;
use crate::late::LateStatus;
use crate::store::OutputDirectory;
use crate::student_grade::StudentGrade;
use judge_core::error::Result;
use judge_core::score::Points;
use judge_core::text::{escape_control_characters, truncate_middle};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

pub(crate) const HISTORY_FILE: &str = "received/history.json";
const MAX_CAUSE_LENGTH: usize = 300;

/// The values that a score depends on, by name. Comparing two of these gives a change's cause.
pub type ScoreFactors = BTreeMap<String, String>;

/// The current final scores of a class, and every change to them.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScoreHistory {
    /// Every change, oldest first.
    pub changes: Vec<ScoreChange>,
    /// The number of `changes` that a finished run has shown to the user.
    reported_count: usize,
    pub(crate) has_finished_run: bool,
    /// The scores of the last run, by slug.
    pub(crate) scores: BTreeMap<String, PublishedScore>,
    /// The options and the digest of the suite in the last run, if they are known.
    pub(crate) settings: Option<ScoreFactors>,
}

/// One change of a student's final score.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScoreChange {
    /// In RFC 3339 format.
    pub time: String,
    pub slug: String,
    pub student: String,
    pub id: String,
    pub old_score: Option<Points>,
    pub new_score: Option<Points>,
    pub cause: String,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PublishedScore {
    pub student: String,
    pub id: String,
    pub score: Option<Points>,
    /// The digest of the judged files.
    pub files: Option<Digest>,
    /// The decisions and the lateness, if they are known.
    pub factors: Option<ScoreFactors>,
}

impl ScoreHistory {
    pub fn read(directory: &OutputDirectory) -> Result<ScoreHistory> {
        Ok(directory.read_json(HISTORY_FILE)?.unwrap_or_default())
    }

    pub fn save(&self, directory: &OutputDirectory) -> Result<()> {
        directory.write_json(HISTORY_FILE, self)
    }

    /// Returns the changes of this run, and those of any earlier run that was killed.
    pub fn get_unreported_changes(&self) -> &[ScoreChange] {
        self.changes.get(self.reported_count..).unwrap_or_default()
    }

    /// Returns true if no earlier run has finished.
    pub fn is_first_grading(&self) -> bool {
        !self.has_finished_run
    }

    pub fn mark_reported(&mut self) {
        self.reported_count = self.changes.len();
        self.has_finished_run = true;
    }

    /// Appends a change at `time` for each score in `gradebook` that differs from the last run's.
    pub fn update(&mut self, gradebook: &Gradebook, settings: ScoreFactors, time: &str) {
        let changed_settings = self
            .settings
            .as_ref()
            .map(|old| Vec::from_iter(list_changed_keys(old, &settings)));
        let class_cause = changed_settings
            .filter(|keys| !keys.is_empty())
            .map(|keys| format!("changed {}", keys.join(", ")));
        let mut old_scores = std::mem::take(&mut self.scores);
        let slugs =
            BTreeSet::from_iter(gradebook.students.iter().map(|grade| &grade.student().slug));
        // A student's slug changes when their first submission arrives, but their id does not.
        let departed = old_scores
            .iter()
            .filter(|(slug, old)| !slugs.contains(slug) && !old.id.is_empty());
        let slugs_by_id =
            BTreeMap::from_iter(departed.map(|(slug, old)| (old.id.clone(), slug.clone())));
        for grade in &gradebook.students {
            let student = grade.student();
            let old = old_scores
                .remove(&student.slug)
                .or_else(|| old_scores.remove(slugs_by_id.get(&student.id)?));
            let new = PublishedScore::new(grade, gradebook);
            if old.as_ref().and_then(|old| old.score) != new.score {
                let cause = describe_cause(grade, old.as_ref(), &new, class_cause.as_deref());
                self.changes.push(ScoreChange {
                    old_score: old.as_ref().and_then(|old| old.score),
                    ..new.to_change(&student.slug, time, cause)
                });
            }
            self.scores.insert(student.slug.clone(), new);
        }
        for (slug, old) in old_scores
            .into_iter()
            .filter(|(_, old)| old.score.is_some())
        {
            let change = old.to_change(&slug, time, "no longer in the class".to_owned());
            self.changes.push(ScoreChange {
                old_score: old.score,
                new_score: None,
                ..change
            });
        }
        self.settings = Some(settings);
    }
}

impl PublishedScore {
    fn new(grade: &StudentGrade, gradebook: &Gradebook) -> PublishedScore {
        let decisions = [&gradebook.header.class_decision, grade.decision()];
        let mut factors: ScoreFactors = decisions
            .iter()
            .flat_map(|decision| decision.assignments())
            .filter(|(key, _)| *key != "comment" && !key.starts_with("ignored_files."))
            .map(|(key, value)| (format!("decision {key}"), value.clone()))
            .collect();
        let lateness = match grade.assessment.late_status {
            LateStatus::Late { days: Some(days) } => {
                Some(judge_core::text::format_count(days as usize, "day"))
            }
            LateStatus::Late { days: None } => Some("late".to_owned()),
            LateStatus::OnTime | LateStatus::Unknown(_) => None,
        };
        factors.extend(lateness.map(|lateness| ("lateness".to_owned(), lateness)));
        PublishedScore {
            student: grade.student().name.clone(),
            id: grade.student().id.clone(),
            score: grade.score(),
            files: grade
                .get_counted_target()
                .map(|counted| counted.judged.inputs.files.clone()),
            factors: Some(factors),
        }
    }

    /// Returns the change from no score to this one.
    fn to_change(&self, slug: &str, time: &str, cause: String) -> ScoreChange {
        ScoreChange {
            time: time.to_owned(),
            slug: slug.to_owned(),
            student: self.student.clone(),
            id: self.id.clone(),
            old_score: None,
            new_score: self.score,
            cause,
        }
    }
}

fn list_changed_keys<'a>(
    old: &'a ScoreFactors,
    new: &'a ScoreFactors,
) -> impl Iterator<Item = &'a str> {
    let keys = BTreeSet::from_iter(old.keys().chain(new.keys())).into_iter();
    keys.filter(|&key| old.get(key) != new.get(key))
        .map(String::as_str)
}

/// Names everything that differs between `old` and `new`. `class_cause` names what changed for all.
fn describe_cause(
    grade: &StudentGrade,
    old: Option<&PublishedScore>,
    new: &PublishedScore,
    class_cause: Option<&str>,
) -> String {
    let Some(old) = old else {
        return "first graded".to_owned();
    };
    let mut causes = Vec::from_iter((old.files != new.files).then(|| describe_files(grade)));
    if let (Some(old_factors), Some(new_factors)) = (&old.factors, &new.factors) {
        let is_stale = |key: &&str| {
            grade
                .decided
                .stale_decisions
                .iter()
                .any(|stale| key.strip_prefix("decision ") == Some(&stale.key))
        };
        let keys = list_changed_keys(old_factors, new_factors).filter(|key| !is_stale(key));
        causes.extend(keys.map(|key| {
            format!(
                "{key}: {}",
                new_factors.get(key).map_or("none", String::as_str)
            )
        }));
    }
    causes.extend(class_cause.map(str::to_owned));
    if new.score.is_none() {
        causes.extend(
            grade
                .format_flags()
                .map(|flags| format!("withheld: {flags}")),
        );
    }
    if causes.is_empty() {
        let cause = match (old.score, &old.factors) {
            (_, None) => "an option, a case or a decision changed",
            (None, _) => "the review flag no longer applies",
            (Some(_), _) => "the program was run again",
        };
        causes.push(cause.to_owned());
    }
    escape_control_characters(&truncate_middle(&causes.join("; "), MAX_CAUSE_LENGTH))
}

fn describe_files(grade: &StudentGrade) -> String {
    let Some(counted) = grade.get_counted_target() else {
        return "no submission".to_owned();
    };
    match (
        &counted.target.replacement_name,
        counted.target.attempt_index,
    ) {
        (None, Some(index)) => {
            let import = &grade.identity().attempts[index].import;
            format!("attempt {} counts, from {}", index + 1, import.get_name())
        }
        (name, _) => format!("{} is judged instead", name.as_deref().unwrap_or_default()),
    }
}
