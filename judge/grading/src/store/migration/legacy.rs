//! The files of formats 1 and 2. Field names are the stored keys.

use crate::config::compute_suite_digest;
use crate::digest::Digest;
use crate::identity::{LmsKind, Student};
use crate::judged::{JudgeInputs, JudgedAttempt};
use crate::shard::Shard;
use crate::store::attempts::{StoredAttempt, StoredFile, StoredFlag};
use judge_core::error::Result;
use judge_core::problem::Problem;
use judge_core::result::SubmissionResult;
use judge_core::score::Points;
use judge_core::suite::SuiteLabel;
use judge_core::text::TextEncoding;
use judge_runner::selection::SelectionReason;
use judge_runner::session::{ProgramOutcome, ProgramSelection, SelectedProgram};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// `results.json`
#[derive(Deserialize)]
pub struct LegacyResults {
    pub version: u32,
    pub site: LmsKind,
    pub suite: SuiteLabel,
    pub shard: Option<Shard>,
    pub unclaimed_files: Vec<LegacyUnclaimedFile>,
    pub students: Vec<LegacyRow>,
}

#[derive(Deserialize)]
pub struct LegacyUnclaimedFile {
    pub file: String,
    pub reason: String,
}

#[derive(Deserialize)]
pub struct LegacyRow {
    pub student: String,
    pub id: String,
    pub slug: String,
    pub score: Option<Points>,
    pub max_score: Points,
    pub sent: Option<Digest>,
    #[serde(default)]
    pub sent_nothing: bool,
}

/// `received/memory.json`, which only format 2 has.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LegacyMemory {
    pub assignment: Option<String>,
    pub seed: Option<u64>,
    /// The names, without values, of the flags that scores depend on.
    pub flags: BTreeSet<String>,
    pub files: BTreeMap<String, Vec<Digest>>,
    pub shares: BTreeMap<String, Vec<f64>>,
    pub comments: BTreeSet<Digest>,
}

/// `received/students/SLUG.json`, which only format 2 has.
#[derive(Default, Deserialize)]
pub struct LegacyAttempt {
    site: LmsKind,
    name: String,
    id: String,
    section: String,
    attempt: u64,
    /// `None` for a student who was graded in format 1.
    pub uploads: Option<Vec<StoredFile>>,
    doubts: Vec<StoredFlag>,
    replaced: Vec<Digest>,
}

/// `students/SLUG.json`
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LegacyRecord {
    pub version: u32,
    #[serde(flatten)]
    pub student: Student,
    /// Format 1's review flags, as one text.
    flag: Option<String>,
    doubts: Vec<Value>,
    sent: Digest,
    directions: LegacyDirections,
    encoding: Option<TextEncoding>,
    program: Option<LegacyProgram>,
    content: Option<String>,
    pub results: Option<SubmissionResult>,
}

#[derive(Default, Deserialize)]
struct LegacyDirections {
    entry: Option<String>,
}

#[derive(Clone, Deserialize)]
struct LegacyProgram {
    entry: String,
    why: SelectionReason,
    files: Vec<String>,
    not_used: Vec<String>,
    #[serde(default)]
    teachers_code: Vec<String>,
}

impl LegacyMemory {
    /// Reconstructs the state of a format 1 directory, which exported each score of its last run.
    pub fn from_results(results: Option<&LegacyResults>) -> LegacyMemory {
        let Some(LegacyResults {
            suite, students, ..
        }) = results
        else {
            return LegacyMemory::default();
        };
        let flags = [
            ("--cases", suite.name != SuiteLabel::BUILT_IN_NAME),
            ("--problem", suite.problem != Problem::default()),
        ];
        let shares = students.iter().filter_map(|row| {
            Some((
                row.id.clone(),
                vec![row.score?.value() / row.max_score.value().max(0.01)],
            ))
        });
        LegacyMemory {
            flags: flags
                .into_iter()
                .filter(|&(_, is_given)| is_given)
                .map(|(flag, _)| flag.to_owned())
                .collect(),
            shares: shares.collect(),
            ..LegacyMemory::default()
        }
    }
}

impl LegacyAttempt {
    pub fn from_record(record: &LegacyRecord, site: LmsKind) -> LegacyAttempt {
        let Student { name, id, .. } = record.student.clone();
        LegacyAttempt {
            site,
            name,
            id,
            ..LegacyAttempt::default()
        }
    }
}

impl From<LegacyAttempt> for StoredAttempt {
    fn from(legacy: LegacyAttempt) -> StoredAttempt {
        StoredAttempt {
            lms: legacy.site,
            name: legacy.name,
            id: legacy.id,
            section: legacy.section,
            sequence_number: legacy.attempt,
            files: legacy.uploads.unwrap_or_default(),
            review_flags: legacy.doubts,
            superseded: legacy.replaced,
            ..StoredAttempt::default()
        }
    }
}

impl LegacyRecord {
    /// Returns false for a student who was graded in format 1, which stored no files.
    pub fn has_files(&self) -> bool {
        self.sent != Digest::default()
    }

    /// Converts the record to a pinned outcome, which stands until its inputs change.
    pub fn to_judged_attempt(&self, environment: &Digest) -> Result<JudgedAttempt> {
        let groups = self
            .results
            .iter()
            .flat_map(|result| &result.groups)
            .map(|group| {
                let instances = group
                    .cases
                    .iter()
                    .map(|case| case.instance(&group.config.rules));
                (
                    &group.config,
                    instances
                        .map(|instance| (instance.start, instance.goal))
                        .collect(),
                )
            });
        let inputs = JudgeInputs {
            files: self.sent.clone(),
            entry: self.directions.entry.clone(),
            suite: compute_suite_digest(groups)?,
            environment: environment.clone(),
        };
        if self.results.is_none() {
            let note = self
                .flag
                .clone()
                .or(self.find_flag_values("/noted/note").next());
            return Ok(JudgedAttempt::without_program(
                inputs,
                note.unwrap_or_default(),
            ));
        }
        let mut judged = JudgedAttempt {
            inputs,
            is_pinned: true,
            encoding: self.encoding,
            unopened_files: self.find_flag_values("/unopened").collect(),
            student_ids: self
                .find_flag_values("/several_students/ids")
                .next()
                .unwrap_or_default(),
            ..JudgedAttempt::default()
        };
        judged.outcome.result = self.results.clone();
        judged.outcome.programs.push(ProgramOutcome {
            selection: self.convert_selection(),
            ..ProgramOutcome::default()
        });
        Ok(judged)
    }

    fn convert_selection(&self) -> ProgramSelection {
        let Some(program) = self.program.clone() else {
            return ProgramSelection::Failed;
        };
        ProgramSelection::Selected(SelectedProgram {
            entry: program.entry,
            reason: program.why,
            files: program.files,
            unused_files: program.not_used,
            instructor_files: program.teachers_code,
            content_digest: self.content.clone().unwrap_or_default(),
        })
    }

    /// Returns the value at the JSON `pointer` in each of the record's review flags that has one.
    fn find_flag_values<T: DeserializeOwned>(&self, pointer: &str) -> impl Iterator<Item = T> {
        self.doubts
            .iter()
            .filter_map(move |flag| T::deserialize(flag.pointer(pointer)?).ok())
    }
}
