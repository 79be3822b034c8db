//! Brightspace. A download has every attempt as a directory or as files named
//! `<user id>-<assignment id> - <name> - <time>[ - <file>]`, and an `index.html`.

use super::file_names::{ParsedName, build_attempt, group_entries, parse_entries};
use super::grade_sheet::{AssignmentColumn, GradeSheet, UploadContext};
use super::sheet::parse_number;
use super::{Lms, LmsDownload, LmsKind};
use crate::ReviewFlag;
use crate::identity::{DownloadListing, compile_pattern};
use chrono::NaiveDateTime;
use regex_lite::Regex;
use std::sync::LazyLock;

/// The formats of a time after `parse_time` has normalized it.
const TIME_FORMATS: [&str; 6] = [
    "%B %d %Y %I%M %p",
    "%B %d %Y %H%M",
    "%d %B %Y %I%M %p",
    "%d %B %Y %H%M",
    "%Y-%m-%d %I%M %p",
    "%Y-%m-%d %H%M",
];

/// The time is the first field after the name that has a year and a further number.
static NAME_PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    let time = r"(?:[^-]*\d[^-]*\b20\d\d\b[^-]*?|20\d\d\D\d\S*? [^-]*?)";
    compile_pattern(&format!(r"^(\d+)-\d+ - (.+?) - ({time})(?: - (.+))?$"))
});
/// Matches the header of a numeric grade item: `HW 3 Points Grade <Numeric MaxPoints:20 Weight:5>`.
static COLUMN_PATTERN: LazyLock<Regex> =
    LazyLock::new(|| compile_pattern(r"^(.*) Points Grade <Numeric MaxPoints:([\d.,]+)"));

pub struct Brightspace;

impl Lms for Brightspace {
    fn split_download(&self, listing: &DownloadListing<'_>) -> Option<LmsDownload> {
        let entries = parse_entries(listing.entries, parse_name);
        let first = entries.first()?;
        let index_path = [
            &first.entry.parts[..first.depth],
            &["index.html".to_owned()],
        ]
        .concat();
        let groups = group_entries(entries, |entry| {
            let time = get_time_field(&entry.entry.parts[entry.depth]).to_owned();
            (entry.parsed.id.clone(), entry.parsed.sequence_number, time)
        });
        let mut attempts = Vec::new();
        for user_groups in groups.chunk_by(|a, b| a[0].parsed.id == b[0].parsed.id) {
            let times = Vec::from_iter(
                user_groups
                    .iter()
                    .map(|group| get_time_field(&group[0].entry.parts[group[0].depth])),
            );
            let is_order_known =
                times.len() == 1 || times.iter().all(|time| parse_time(time).is_some());
            for (index, group) in user_groups.iter().enumerate() {
                let mut attempt = build_attempt(LmsKind::Brightspace, group);
                attempt.submitted_at = parse_time(times[index]);
                if !is_order_known {
                    attempt.sequence_number = index as u64 + 1;
                    let times = times.iter().map(|time| time.to_string()).collect();
                    attempt
                        .review_flags
                        .push(ReviewFlag::UnknownAttemptOrder { times });
                }
                attempts.push(attempt);
            }
        }
        Some(LmsDownload {
            attempts,
            metadata_paths: vec![index_path.join("/")],
        })
    }

    fn has_internal_ids(&self) -> bool {
        true
    }

    fn get_grade_file_name(&self) -> Option<&'static str> {
        Some("brightspace.csv")
    }

    /// Fills in a grade export that was given as the roster. Brightspace finds the student by either
    /// key column, and requires the last column to mark the end of each line.
    fn create_grade_sheet(
        &self,
        context: &UploadContext<'_>,
    ) -> Result<Option<GradeSheet>, String> {
        let sheet = GradeSheet::from_roster(context, &["OrgDefinedId", "Username"], parse_column)?;
        Ok(sheet.map(|mut sheet| {
            sheet.header_rows[0].push("End-of-Line Indicator".to_owned());
            sheet
                .rows
                .iter_mut()
                .for_each(|row| row.cells.push("#".to_owned()));
            sheet
        }))
    }
}

/// Parses `file_name`. The `sequence_number` of the result is its time in seconds, or 0 if the
/// format of the time is not supported.
fn parse_name(file_name: &str) -> Option<ParsedName> {
    let captures = file_name
        .contains(" - ")
        .then(|| NAME_PATTERN.captures(file_name))??;
    let timestamp = parse_time(&captures[3]).map_or(0, |time| time.and_utc().timestamp());
    Some(ParsedName {
        name: captures[2].to_owned(),
        id: captures[1].to_owned(),
        is_late: false,
        sequence_number: timestamp.try_into().unwrap_or(0),
        file_name: captures.get(4).map_or("", |file| file.as_str()).to_owned(),
    })
}

fn get_time_field(file_name: &str) -> &str {
    let field = NAME_PATTERN
        .captures(file_name)
        .and_then(|captures| captures.get(3));
    field.map_or("", |field| field.as_str())
}

/// Parses a `field` such as `Dec 5, 2024 949 AM` or `5 December 2024 2149`. A date of numbers alone
/// is accepted only with the year first, because the order of day and month is otherwise unknown.
fn parse_time(field: &str) -> Option<NaiveDateTime> {
    let field = field
        .replace(',', " ")
        .replace(['.', '_', ':'], "")
        .replace("Sept ", "Sep ");
    let mut words = Vec::from_iter(field.split_whitespace().map(str::to_owned));
    // The colon is missing, so the hour needs its leading zero to be separated from the minutes.
    let clock = words
        .iter_mut()
        .rfind(|word| word.starts_with(char::is_numeric))?;
    *clock = format!("{clock:0>4}");
    let text = words.join(" ");
    TIME_FORMATS
        .iter()
        .find_map(|format| NaiveDateTime::parse_from_str(&text, format).ok())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parses_time_in_english_locales() {
        for (field, expected) in [
            ("Dec 5, 2024 1149 AM", Some("2024-12-05 11:49:00")),
            ("Dec 5, 2024 109\u{202f}PM", Some("2024-12-05 13:09:00")),
            ("Dec 5, 2024 1205 AM", Some("2024-12-05 00:05:00")),
            ("05 December, 2024 2149", Some("2024-12-05 21:49:00")),
            ("5 Sept 2024 949 p.m.", Some("2024-09-05 21:49:00")),
            ("2024-12-05 949", Some("2024-12-05 09:49:00")),
            ("5 déc. 2024 2149", None),
            ("5 12 2024 2149", None),
        ] {
            assert_eq!(
                parse_time(field).map(|time| time.to_string()).as_deref(),
                expected,
                "{field}"
            );
        }
    }
}
