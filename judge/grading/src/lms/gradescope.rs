//! Gradescope. An export of submissions has a directory `submission_<number>` for each active
//! submission, and `submission_metadata.yml`, which names the submitters of each directory.

use super::file_names::{ParsedName, build_attempt, group_entries, parse_entries};
use super::{Lms, LmsDownload, LmsKind};
use crate::ReviewFlag;
use crate::identity::{Attempt, DownloadListing, MatchedStudent};
use chrono::NaiveDateTime;
use serde::Deserialize;
use std::collections::HashMap;

const METADATA_NAME: &str = "submission_metadata.yml";
/// The metadata includes the autograder's output for every past submission.
const MAX_METADATA_MIB: u64 = 256;

pub struct Gradescope;

/// The keys are Ruby symbols, which start with a colon.
#[derive(Deserialize)]
struct SubmissionMetadata {
    #[serde(rename = ":submitters", default)]
    submitters: Vec<SubmitterMetadata>,
    #[serde(rename = ":created_at")]
    created_at: Option<String>,
}

#[derive(Deserialize)]
struct SubmitterMetadata {
    #[serde(rename = ":name")]
    name: Option<String>,
    #[serde(rename = ":sid")]
    student_id: Option<String>,
    #[serde(rename = ":email")]
    email: Option<String>,
}

impl Lms for Gradescope {
    /// Returns an attempt for each submitter, so the members of a group have the same files.
    fn split_download(&self, listing: &DownloadListing<'_>) -> Option<LmsDownload> {
        let metadata_entry = listing
            .entries
            .iter()
            .filter(|entry| entry.parts.last().is_some_and(|name| name == METADATA_NAME))
            .min_by_key(|entry| entry.parts.len())?;
        let text = (listing.read_text)(metadata_entry, MAX_METADATA_MIB)?;
        let metadata: HashMap<String, SubmissionMetadata> = serde_yaml::from_str(&text).ok()?;
        let entries = parse_entries(listing.entries, |name| {
            metadata.contains_key(name).then(|| ParsedName {
                id: name.to_owned(),
                // A submission's number increases with the time of its upload.
                sequence_number: name.trim_start_matches("submission_").parse().unwrap_or(0),
                ..ParsedName::default()
            })
        });
        let mut attempts = Vec::new();
        for group in group_entries(entries, |entry| entry.parsed.id.clone()) {
            let submission = &metadata[&group[0].parsed.id];
            let created_at = submission.created_at.as_deref().unwrap_or_default();
            let time = NaiveDateTime::parse_and_remainder(created_at, "%Y-%m-%d %H:%M:%S").ok();
            for SubmitterMetadata {
                name,
                student_id,
                email,
            } in &submission.submitters
            {
                let id = [student_id, email, name]
                    .into_iter()
                    .flatten()
                    .find(|id| !id.is_empty());
                attempts.extend(id.map(|id| Attempt {
                    name: name.clone().unwrap_or_else(|| id.clone()),
                    id: id.clone(),
                    submitted_at: time.map(|(time, _)| time),
                    ..build_attempt(LmsKind::Gradescope, &group)
                }));
            }
        }
        flag_shared_ids(&mut attempts);
        (!attempts.is_empty()).then(|| LmsDownload {
            attempts,
            metadata_paths: vec![metadata_entry.path()],
        })
    }

    /// Makes a team of the students who share a submission, so that they are not reported as copying.
    fn review_class(&self, students: &mut [MatchedStudent]) {
        let mut members_by_number: HashMap<u64, Vec<_>> = HashMap::new();
        for student in students {
            let latest = student.attempts.last().map(|imported| &imported.attempt);
            if let Some(attempt) = latest
                .filter(|attempt| attempt.lms == LmsKind::Gradescope && attempt.sequence_number > 0)
            {
                members_by_number
                    .entry(attempt.sequence_number)
                    .or_default()
                    .push(student);
            }
        }
        for members in members_by_number
            .into_values()
            .filter(|members| members.len() > 1)
        {
            let team =
                Vec::from_iter(members.iter().map(|member| &*member.student.name)).join(" & ");
            members
                .into_iter()
                .for_each(|member| member.team = Some(team.clone()));
        }
    }
}

/// Flags `attempts` that have the same id. An export has one submission for each student, and
/// students can type their own id, so these are different people.
fn flag_shared_ids(attempts: &mut [Attempt]) {
    attempts.sort_by(|a, b| a.id.cmp(&b.id));
    for group in attempts
        .chunk_by_mut(|a, b| a.id == b.id)
        .filter(|group| group.len() > 1)
    {
        let files = Vec::from_iter(
            group
                .iter()
                .filter_map(|attempt| Some(attempt.files.first()?.origin.clone())),
        );
        for attempt in group {
            attempt.sequence_number = 0;
            attempt.review_flags.push(ReviewFlag::SharedId {
                files: files.clone(),
            });
        }
    }
}
