//! GitHub Classroom. `gh classroom clone` writes `<assignment>-submissions/<assignment>-<user>/`.

use super::file_names::{
    ParsedName, build_attempt, find_prefix_length, group_entries, parse_entries,
};
use super::sheet::{Sheet, SheetRow};
use super::{Lms, LmsDownload, LmsKind, RosterEntry};
use crate::identity::{DownloadListing, is_long_id};
use std::collections::BTreeSet;

pub struct GitHubClassroom;

impl Lms for GitHubClassroom {
    fn split_download(&self, listing: &DownloadListing<'_>) -> Option<LmsDownload> {
        let (parent_name, repositories) = find_repositories(listing)?;
        let prefix = match parent_name
            .strip_suffix("submissions")
            .filter(|prefix| prefix.ends_with('-'))
        {
            Some(prefix) => prefix,
            None => find_prefix_by_roster(&repositories, listing)?,
        };
        let users = Vec::from_iter(
            repositories
                .iter()
                .filter_map(|name| name.strip_prefix(prefix)),
        );
        // `hw3-2024001-Ada` was named by hand, and has a student id.
        let valid_users = users.iter().filter(|user| is_user_name(user));
        if valid_users.count() * 2 <= repositories.len() {
            return None;
        }
        let entries = parse_entries(listing.entries, |name| {
            let user = name.strip_prefix(prefix).filter(|user| !user.is_empty())?;
            repositories
                .binary_search(&name)
                .is_ok()
                .then(|| ParsedName {
                    name: user.to_owned(),
                    id: user.to_owned(),
                    ..ParsedName::default()
                })
        });
        let groups = group_entries(entries, |entry| entry.parsed.id.clone());
        Some(LmsDownload {
            attempts: groups
                .iter()
                .map(|group| build_attempt(LmsKind::GitHub, group))
                .collect(),
            metadata_paths: Vec::new(),
        })
    }

    /// Reads the columns `identifier,github_username,github_id,name`. Only `identifier` is filled
    /// for a student who has not linked an account, and `name` is the optional name of the profile.
    fn parse_roster(&self, sheet: &Sheet) -> Option<Vec<(SheetRow, RosterEntry)>> {
        let (header, rows) = sheet.rows.split_first()?;
        let id_column = header.find_column(&["identifier"])?;
        let user_column = header.find_column(&["github_username"])?;
        let name_column = header.find_column(&["name"]);
        let entries = rows.iter().map(|row| {
            let id = row.get_id(id_column);
            let name = name_column
                .map(|column| row.get_text(column))
                .filter(|name| !name.is_empty());
            let entry = RosterEntry {
                name: name.unwrap_or_else(|| id.clone()),
                id,
                section: String::new(),
                other_ids: Vec::from_iter(
                    Some(row.get_id(user_column)).filter(|user| !user.is_empty()),
                ),
            };
            (row.clone(), entry)
        });
        Some(entries.collect())
    }

    fn prefers_roster_ids(&self) -> bool {
        true
    }
}

/// Returns the sorted directories at the root of `listing`, or in its only directory, and the name
/// of their parent.
fn find_repositories<'a>(listing: &DownloadListing<'a>) -> Option<(&'a str, Vec<&'a str>)> {
    match list_directories(listing, 0)[..] {
        [] => None,
        [only] if !listing.name.ends_with("-submissions") || only.ends_with("-submissions") => {
            Some((only, list_directories(listing, 1)))
        }
        ref directories => Some((listing.name, directories.to_vec())),
    }
}

fn list_directories<'a>(listing: &DownloadListing<'a>, depth: usize) -> Vec<&'a str> {
    let entries = listing
        .entries
        .iter()
        .filter(|entry| entry.parts.len() + usize::from(entry.is_directory()) > depth + 1);
    Vec::from_iter(BTreeSet::from_iter(
        entries.map(|entry| entry.parts[depth].as_str()),
    ))
}

/// Returns the prefix of `repositories` that leaves mostly known user names, for a download whose
/// directory was renamed.
fn find_prefix_by_roster<'a>(
    repositories: &[&'a str],
    listing: &DownloadListing<'_>,
) -> Option<&'a str> {
    let length = find_prefix_length(repositories, '-', |user| listing.known.has_id(user));
    let known_users = repositories
        .iter()
        .filter(|name| listing.known.has_id(&name[length..]));
    (length > 0 && known_users.count() * 2 > repositories.len()).then(|| &repositories[0][..length])
}

fn is_user_name(user: &str) -> bool {
    let has_student_id = user
        .split('-')
        .any(|word| is_long_id(word) && !word.starts_with(char::is_alphabetic));
    !has_student_id
        && user
            .chars()
            .all(|character| character.is_ascii_alphanumeric() || character == '-')
}
