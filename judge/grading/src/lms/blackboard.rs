//! Blackboard. A download has every attempt as `<assignment>_<user>_attempt_<time>_<file>`, with a
//! receipt `<assignment>_<user>_attempt_<time>.txt`. The word `attempt` is translated.

use super::file_names::{
    ParsedEntry, ParsedName, are_chance_matches, build_attempt, find_prefix_length, get_capture,
    group_entries, parse_entries,
};
use super::grade_sheet::{AssignmentColumn, GradeSheet, UploadContext};
use super::sheet::parse_number;
use super::{Lms, LmsDownload, LmsKind};
use crate::identity::{DownloadListing, compile_pattern};
use chrono::NaiveDateTime;
use regex_lite::Regex;
use std::collections::HashSet;
use std::sync::LazyLock;

const MAX_RECEIPT_MIB: u64 = 1;
/// What the Grade Center exports for an attempt that has no grade yet.
const UNGRADED_CELLS: [&str; 2] = ["Needs Grading", "In Progress"];

static NAME_PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    compile_pattern(r"^(?<name>.+?)_[^_\d]+_(?<time>\d{4}(?:-\d\d){5})(?:_(?<file>.+)|\.txt)$")
});
/// Matches the header of a column that displays points: `HW 3 [Total Pts: 20 Score] |1234`.
static COLUMN_PATTERN: LazyLock<Regex> =
    LazyLock::new(|| compile_pattern(r"^(.*?) *\[Total Pts: ([\d.,]+)(?: Score)?\] *\|\d+$"));

pub struct Blackboard;

impl Lms for Blackboard {
    fn split_download(&self, listing: &DownloadListing<'_>) -> Option<LmsDownload> {
        let entries = parse_entries(listing.entries, parse_name);
        let is_english = entries
            .iter()
            .any(|entry| entry.entry.parts[entry.depth].contains("_attempt_"));
        if entries.is_empty() || (!is_english && are_chance_matches(&entries, listing.entries)) {
            return None;
        }
        let mut download = LmsDownload::default();
        let mut owners = Vec::new();
        for group in group_entries(entries, |entry| {
            (entry.parsed.name.clone(), entry.parsed.sequence_number)
        }) {
            let mut attempt = build_attempt(LmsKind::Blackboard, &group);
            let time = attempt.sequence_number.to_string();
            attempt.submitted_at = NaiveDateTime::parse_from_str(&time, "%Y%m%d%H%M%S").ok();
            let receipt = group
                .iter()
                .find(|entry| is_receipt(entry))
                .map(|receipt| receipt.entry);
            if let Some(path) = receipt.map(|receipt| receipt.path()) {
                attempt.files.retain(|file| file.origin != path);
                download.metadata_paths.push(path);
            }
            let text = receipt.and_then(|receipt| (listing.read_text)(receipt, MAX_RECEIPT_MIB));
            owners.push(text.and_then(|text| parse_receipt(&text)));
            download.attempts.push(attempt);
        }
        let users: HashSet<&str> = owners
            .iter()
            .flatten()
            .map(|(_, user)| user.as_str())
            .collect();
        let names = Vec::from_iter(
            download
                .attempts
                .iter()
                .map(|attempt| attempt.name.as_str()),
        );
        let prefix_length = find_prefix_length(&names, '_', |user| {
            users.contains(user) || listing.known.has_id(user)
        });
        for (attempt, owner) in download.attempts.iter_mut().zip(owners) {
            let user = &attempt.name[prefix_length..];
            (attempt.name, attempt.id) =
                owner.unwrap_or_else(|| (user.to_owned(), user.to_owned()));
        }
        Some(download)
    }

    fn get_grade_file_name(&self) -> Option<&'static str> {
        Some("blackboard.csv")
    }

    /// Fills in a Grade Center download that was given as the roster. Blackboard finds the student
    /// by `Username`, and the column by the id at the end of its header.
    fn create_grade_sheet(
        &self,
        context: &UploadContext<'_>,
    ) -> Result<Option<GradeSheet>, String> {
        let sheet = GradeSheet::from_roster(context, &["Username"], parse_column)?;
        Ok(sheet.map(|mut sheet| {
            sheet.quotes_every_cell = true;
            for row in &mut sheet.rows {
                if UNGRADED_CELLS
                    .iter()
                    .any(|cell| row.cells[sheet.grade_column].starts_with(cell))
                {
                    row.cells[sheet.grade_column].clear();
                }
            }
            sheet
        }))
    }
}

/// Parses `file_name`. The `name` of the result is the assignment and the user, and its
/// `sequence_number` is the time as `YYYYMMDDhhmmss`.
fn parse_name(file_name: &str) -> Option<ParsedName> {
    let has_time = file_name.matches('-').count() >= 5;
    let captures = has_time.then(|| NAME_PATTERN.captures(file_name))??;
    Some(ParsedName {
        name: get_capture(&captures, "name"),
        sequence_number: get_capture(&captures, "time")
            .replace('-', "")
            .parse()
            .ok()?,
        file_name: get_capture(&captures, "file"),
        ..ParsedName::default()
    })
}

fn is_receipt(entry: &ParsedEntry<'_>) -> bool {
    entry.parsed.file_name.is_empty() && entry.entry.parts.len() == entry.depth + 1
}

/// Returns the name and the user name in a `receipt` that starts `Name: Ada Lovelace (alovelace)`.
fn parse_receipt(receipt: &str) -> Option<(String, String)> {
    let (_, person) = receipt.lines().next()?.split_once([':', '：'])?;
    let (name, user) = person.trim().strip_suffix(')')?.rsplit_once('(')?;
    Some((name.trim().to_owned(), user.to_owned()))
}

fn parse_column(index: usize, header: &str) -> Option<AssignmentColumn> {
    let captures = COLUMN_PATTERN.captures(header)?;
    Some(AssignmentColumn {
        index,
        name: captures[1].to_owned(),
        header: header.to_owned(),
        max_grade: parse_number(&captures[2]),
    })
}
