//! One submission by one student or team, as a download contains it.

use crate::ReviewFlag;
use crate::lms::LmsKind;
use chrono::NaiveDateTime;
use judge_runner::archive::ArchiveEntry;
use std::collections::HashSet;

/// The length limit of a slug that is made from a name, in characters.
const MAX_SLUG_LENGTH: usize = 56;

/// One submission by one student or team.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attempt {
    pub lms: LmsKind,
    pub name: String,
    pub id: String,
    pub section: String,
    /// Higher for a later attempt in the same LMS, or 0 if the LMS does not number them.
    pub sequence_number: u64,
    /// The submission time in the download's time zone, if the file names carry one.
    pub submitted_at: Option<NaiveDateTime>,
    pub files: Vec<SubmittedFile>,
    pub review_flags: Vec<ReviewFlag>,
}

/// One file of an [`Attempt`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SubmittedFile {
    /// The file's path in the download.
    pub origin: String,
    /// True if the LMS marked the file as late.
    pub is_late: bool,
    /// The file, under the name that the student gave it.
    pub entry: ArchiveEntry,
}

impl SubmittedFile {
    /// Creates a file with the contents of the download's entry `original` and the path `parts`.
    pub fn new(original: &ArchiveEntry, parts: Vec<String>) -> SubmittedFile {
        SubmittedFile {
            origin: original.path(),
            is_late: false,
            entry: ArchiveEntry {
                parts,
                content: original.content.clone(),
            },
        }
    }
}

impl Attempt {
    pub fn entries(&self) -> impl Iterator<Item = &ArchiveEntry> {
        self.files.iter().map(|file| &file.entry)
    }

    /// Returns the path of the first file in the download.
    pub fn get_first_origin(&self) -> Option<&str> {
        Some(&self.files.first()?.origin)
    }

    /// Returns true if Canvas hides the user behind a code, which it does not import.
    pub fn is_anonymous(&self) -> bool {
        self.lms == LmsKind::Canvas && self.name == "anon" && self.id.len() == 5
    }
}

/// Allocates slugs: names for a student's files that are unique and valid on any file system.
pub struct SlugAllocator(HashSet<String>);

impl SlugAllocator {
    pub fn new<'a>(used_slugs: impl Iterator<Item = &'a str>) -> SlugAllocator {
        SlugAllocator(used_slugs.map(str::to_lowercase).collect())
    }

    /// Returns an unused slug that is made from `requested` or, if that is empty, from `name` and `id`.
    pub fn allocate(&mut self, requested: &str, name: &str, id: &str) -> String {
        let label = match requested {
            "" if id == name => name.to_owned(),
            "" => format!("{name} {id}"),
            _ => requested.to_owned(),
        };
        let words = Vec::from_iter(
            label
                .split(|c: char| !c.is_alphanumeric())
                .filter(|word| !word.is_empty()),
        );
        let base: String = match words[..] {
            [] => "student".to_owned(),
            _ if !requested.is_empty() => words.join("-"),
            _ => words.join("-").chars().take(MAX_SLUG_LENGTH).collect(),
        };
        let (mut slug, mut copy_number) = (base.clone(), 1);
        while !self.0.insert(slug.to_lowercase()) {
            copy_number += 1;
            slug = format!("{base}-{copy_number}");
        }
        slug
    }
}
