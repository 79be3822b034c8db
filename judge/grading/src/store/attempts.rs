//! The stored form of an attempt that is already attributed to its submitter.

use crate::ReviewFlag;
use crate::digest::Digest;
use crate::identity::{Attempt, AttributedAttempt, LmsKind, StoredResult, SubmittedFile};
use judge_runner::archive::{ArchiveEntry, EntryContent};
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredAttempt {
    pub slug: String,
    pub lms: LmsKind,
    pub name: String,
    pub id: String,
    pub section: String,
    pub sequence_number: u64,
    pub files: Vec<StoredFile>,
    pub review_flags: Vec<StoredFlag>,
    pub superseded: Vec<Digest>,
    pub stored_result: Option<StoredResult>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredFile {
    origin: String,
    late: bool,
    parts: Vec<String>,
    content: EntryContent,
}

/// A review flag that attributing a file can raise.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum StoredFlag {
    SharedId { files: Vec<String> },
    OtherIds { ids: Vec<String> },
    CanvasId { other: String },
    NoId,
    Namesake { others: Vec<String> },
}

impl From<StoredAttempt> for AttributedAttempt {
    fn from(stored: StoredAttempt) -> AttributedAttempt {
        let files = stored.files.into_iter().map(|file| SubmittedFile {
            origin: file.origin,
            is_late: file.late,
            entry: ArchiveEntry {
                parts: file.parts,
                content: file.content,
            },
        });
        AttributedAttempt {
            attempt: Attempt {
                lms: stored.lms,
                name: stored.name,
                id: stored.id,
                section: stored.section,
                sequence_number: stored.sequence_number,
                files: files.collect(),
                review_flags: stored.review_flags.into_iter().map(Into::into).collect(),
                ..Attempt::default()
            },
            slug: stored.slug,
            superseded: stored.superseded,
            stored_result: stored.stored_result,
        }
    }
}

impl From<StoredFlag> for ReviewFlag {
    fn from(flag: StoredFlag) -> ReviewFlag {
        match flag {
            StoredFlag::SharedId { files } => ReviewFlag::SharedId { files },
            StoredFlag::OtherIds { ids } => ReviewFlag::OtherIds { ids },
            StoredFlag::CanvasId { other } => ReviewFlag::CanvasId { other },
            StoredFlag::NoId => ReviewFlag::NoId,
            StoredFlag::Namesake { others } => ReviewFlag::Namesake { others },
        }
    }
}
