//! `students/SLUG.json`: the cache of a student's judged attempts.

use super::{FORMAT_VERSION, OutputDirectory, RECORDS_DIRECTORY};
use crate::digest::Digest;
use crate::identity::Student;
use crate::judged::JudgedAttempt;
use judge_core::error::Result;
use judge_core::result::SubmissionResult;
use serde::{Deserialize, Serialize};

/// A student's judged attempts.
#[derive(Clone, Default)]
pub struct StudentRecord {
    /// The attempt that counts is first. There are others only under `attempt: best`.
    pub attempts: Vec<JudgedAttempt>,
    /// The digest of `sources/SLUG` when it was last written, and of what it was written from.
    pub sources_digest: Option<Digest>,
}

/// The file's format. Users' scripts read the student's fields and `results`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRecord {
    version: u32,
    student: String,
    id: String,
    late: bool,
    slug: String,
    section: String,
    /// The result of `attempts[0]`, which is stored without it.
    results: Option<SubmissionResult>,
    attempts: Vec<JudgedAttempt>,
    sources_digest: Option<Digest>,
}

impl StudentRecord {
    /// Reads the record of `slug`. A missing or damaged one is empty, so the student is judged again.
    pub fn read(directory: &OutputDirectory, slug: &str) -> StudentRecord {
        let Ok(Some(mut stored)) = directory.read_json::<StoredRecord>(&get_file_name(slug)) else {
            return StudentRecord::default();
        };
        if let Some(first) = stored.attempts.first_mut() {
            first.outcome.result = stored.results;
        }
        StudentRecord {
            attempts: stored.attempts,
            sources_digest: stored.sources_digest,
        }
    }

    /// Writes this as the record of `student`.
    pub fn save(&self, directory: &OutputDirectory, student: &Student) -> Result<()> {
        directory.write_json(&get_file_name(&student.slug), &self.to_stored(student))
    }

    pub(super) fn to_stored(&self, student: &Student) -> impl Serialize + use<> {
        let mut attempts = self.attempts.clone();
        StoredRecord {
            version: FORMAT_VERSION,
            student: student.name.clone(),
            id: student.id.clone(),
            late: student.is_late,
            slug: student.slug.clone(),
            section: student.section.clone(),
            results: attempts
                .first_mut()
                .and_then(|first| first.outcome.result.take()),
            attempts,
            sources_digest: self.sources_digest.clone(),
        }
    }
}

pub(super) fn get_file_name(slug: &str) -> String {
    format!("{RECORDS_DIRECTORY}/{slug}.json")
}
