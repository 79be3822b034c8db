//! The instructor's list of students, in any layout. It is read in two stages, because the download
//! is split with the help of the roster, and the id column is selected with the help of the download.

mod columns;
mod evidence;
mod table;

use super::sheet::{Sheet, SheetRow};
use super::{LmsKind, RosterEntry, RosterError, validate_ids};
use crate::identity::{Attempt, KnownPeople};
use evidence::DownloadEvidence;
use std::collections::HashSet;
use table::RosterTable;

/// A roster whose id column is not selected yet.
pub struct Roster(RosterSource);

enum RosterSource {
    /// The export of an LMS, whose columns are fixed.
    Fixed(Vec<(SheetRow, RosterEntry)>),
    Tables(Vec<RosterTable>),
}

/// The students of a [`Roster`].
#[derive(Default)]
pub struct ResolvedRoster {
    pub entries: Vec<RosterEntry>,
    /// The header, if the roster is a single table that has one.
    pub(super) header: Option<SheetRow>,
    /// The row of each of `entries`.
    pub(super) rows: Vec<SheetRow>,
    /// The rows below the header that are not students, such as footers.
    pub skipped_rows: Vec<SheetRow>,
}

impl Roster {
    /// Parses `bytes`. Of a workbook it reads every worksheet that has a header, or else the first.
    pub fn parse(bytes: &[u8]) -> Result<Roster, RosterError> {
        let sheets = Sheet::parse_all(bytes)?;
        let first_sheet = sheets.first().ok_or(RosterError::Empty)?;
        if let Some(rows) = LmsKind::ALL
            .iter()
            .find_map(|kind| kind.get_lms().parse_roster(first_sheet))
        {
            return Ok(Roster(RosterSource::Fixed(rows)));
        }
        let mut tables = Vec::from_iter(sheets.into_iter().map(RosterTable::new));
        match tables.iter().any(|table| table.header.is_some()) {
            true => tables.retain(|table| table.header.is_some()),
            false => tables.truncate(1),
        }
        Ok(Roster(RosterSource::Tables(tables)))
    }

    pub(super) fn add_known_people(&self, known: &mut KnownPeople) {
        match &self.0 {
            RosterSource::Fixed(rows) => rows.iter().for_each(|(_, entry)| entry.add_to(known)),
            RosterSource::Tables(tables) => tables
                .iter()
                .for_each(|table| table.add_known_people(known)),
        }
    }

    /// Returns the students, with the id column that matches `attempts`.
    pub fn resolve<'a>(
        &self,
        attempts: impl Iterator<Item = &'a Attempt>,
    ) -> Result<ResolvedRoster, RosterError> {
        let mut roster = ResolvedRoster::default();
        match &self.0 {
            RosterSource::Fixed(rows) => {
                (roster.rows, roster.entries) = rows.iter().cloned().unzip()
            }
            RosterSource::Tables(tables) => {
                let evidence = DownloadEvidence::new(attempts);
                for table in tables {
                    let rows = table.read_entries(&evidence, &mut roster.skipped_rows)?;
                    roster.add_worksheet(rows);
                }
                roster.header = tables[0].header.clone().filter(|_| tables.len() == 1);
            }
        }
        if roster.entries.is_empty() {
            return Err(RosterError::Empty);
        }
        validate_ids(roster.rows.iter().zip(&roster.entries))?;
        Ok(roster)
    }
}

impl ResolvedRoster {
    /// Appends `rows`, except for students who are on an earlier worksheet: a workbook can list the
    /// whole class and then each section.
    fn add_worksheet(&mut self, mut rows: Vec<(&SheetRow, RosterEntry)>) {
        let listed: HashSet<_> = self
            .entries
            .iter()
            .map(|entry| (&entry.id, &entry.name))
            .collect();
        rows.retain(|(_, entry)| !listed.contains(&(&entry.id, &entry.name)));
        for (row, entry) in rows {
            self.rows.push(row.clone());
            self.entries.push(entry);
        }
    }
}

#[cfg(test)]
mod tests;
