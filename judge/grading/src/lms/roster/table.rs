//! Selects the id and name columns of one sheet of a roster, and reads its students.

use super::columns::{
    DistinctColumn, HeadedColumns, ValueKind, find_header, list_distinct_columns,
};
use super::evidence::{DownloadEvidence, EntryShape};
use crate::identity::KnownPeople;
use crate::lms::sheet::{Sheet, SheetError, SheetRow};
use crate::lms::{RosterEntry, RosterError};

/// One sheet of a roster, before its id column is selected.
pub struct RosterTable {
    pub header: Option<SheetRow>,
    /// The rows below the header, or all rows if there is none.
    rows: Vec<SheetRow>,
    /// The columns that the header identifies.
    headed: HeadedColumns,
    /// The other columns in which most rows have a value of their own.
    distinct_columns: Vec<DistinctColumn>,
}

/// The columns from which entries are read.
struct SelectedColumns {
    id: usize,
    name: Vec<usize>,
    aliases: Vec<usize>,
}

impl RosterTable {
    pub fn new(Sheet { mut rows }: Sheet) -> RosterTable {
        let header = find_header(&rows).and_then(|index| rows.drain(..=index).next_back());
        let headed = header
            .as_ref()
            .map(|header| HeadedColumns::find(header, &rows))
            .unwrap_or_default();
        let distinct_columns = list_distinct_columns(&rows, &headed);
        RosterTable {
            header,
            rows,
            headed,
            distinct_columns,
        }
    }

    /// Adds every value to `known` that can turn out to be an id or a name.
    pub fn add_known_people(&self, known: &mut KnownPeople) {
        for row in &self.rows {
            let id = self.headed.id.map(|column| row.get_id(column));
            known.add(&id.unwrap_or_default(), &read_name(row, &self.headed.name));
            for &DistinctColumn { index, kind } in &self.distinct_columns {
                match kind {
                    ValueKind::Text if self.headed.name.is_empty() => {
                        known.add(&row.get_id(index), &row.get_text(index))
                    }
                    // Row numbers would make any small number in a file name a known id.
                    ValueKind::ShortNumber if row.get_id(index).len() < 3 => {}
                    _ => known.add(&row.get_id(index), ""),
                }
            }
        }
    }

    /// Returns the students, each with its row, and appends all other rows below the header to
    /// `skipped_rows`.
    pub fn read_entries(
        &self,
        evidence: &DownloadEvidence<'_>,
        skipped_rows: &mut Vec<SheetRow>,
    ) -> Result<Vec<(&SheetRow, RosterEntry)>, RosterError> {
        if self.rows.is_empty() {
            return Ok(Vec::new());
        }
        let columns = self.select_columns(evidence)?;
        if let Some(row) = self.rows.iter().find(|row| {
            columns
                .name
                .iter()
                .any(|&column| contains_rows(row.get_cell(column)))
        }) {
            return Err(SheetError::UnclosedQuote { line: row.number }.into());
        }
        let entries = Vec::from_iter(
            self.rows
                .iter()
                .map(|row| (row, self.read_entry(row, &columns))),
        );
        let shape = EntryShape::new(entries.iter().map(|(_, entry)| entry));
        let mut students = Vec::new();
        // A printed list repeats its footer, title and header on every page.
        for page in entries.split(|(row, _)| self.is_repeated_header(row, columns.id)) {
            let is_typical = Vec::from_iter(page.iter().map(|(_, entry)| {
                shape.is_typical(entry) || evidence.has_id(&entry.id, &entry.name)
            }));
            let first = is_typical.iter().position(|&is_typical| is_typical);
            let last = is_typical.iter().rposition(|&is_typical| is_typical);
            for (index, (row, entry)) in page.iter().enumerate() {
                let follows_student = first.is_some_and(|first| first < index);
                let is_repeated_title = self.header.is_none() && row.cells == self.rows[0].cells;
                let is_enclosed = follows_student && Some(index) < last && !is_repeated_title;
                // A name without an id is kept, so that it is reported as an error.
                let lacks_id = entry.id.is_empty() && (follows_student || self.header.is_some());
                let has_name = ValueKind::classify(&entry.name) == ValueKind::Text;
                if is_typical[index] || (has_name && (is_enclosed || lacks_id)) {
                    students.push((*row, entry.clone()));
                } else {
                    skipped_rows.push((*row).clone());
                }
            }
        }
        Ok(students)
    }

    fn is_repeated_header(&self, row: &SheetRow, id_column: usize) -> bool {
        let mut columns = self.headed.name.iter().chain([&id_column]);
        self.header.as_ref().is_some_and(|header| {
            columns.all(|&column| row.get_cell(column) == header.get_cell(column))
        })
    }

    fn read_entry(&self, row: &SheetRow, columns: &SelectedColumns) -> RosterEntry {
        let mut other_ids = Vec::new();
        for alias in columns.aliases.iter().map(|&column| row.get_id(column)) {
            other_ids.extend(alias.split_once('@').map(|(user, _)| user.to_owned()));
            other_ids.push(alias);
        }
        other_ids.retain(|id| !id.is_empty());
        let mut ids = [Some(columns.id), self.headed.id]
            .into_iter()
            .flatten()
            .map(|column| row.get_id(column));
        RosterEntry {
            id: ids.find(|id| !id.is_empty()).unwrap_or_default(),
            name: read_name(row, &columns.name),
            section: self
                .headed
                .section
                .map(|column| row.get_text(column))
                .unwrap_or_default(),
            other_ids,
        }
    }

    fn select_columns(
        &self,
        evidence: &DownloadEvidence<'_>,
    ) -> Result<SelectedColumns, RosterError> {
        let id = self.select_id_column(evidence)?;
        let others = self
            .distinct_columns
            .iter()
            .filter(|column| column.index != id);
        let mut name = self.headed.name.clone();
        if name.is_empty() {
            let texts = others
                .clone()
                .filter(|column| column.kind == ValueKind::Text);
            name = select_best(texts, |column| {
                self.rows
                    .iter()
                    .filter(|row| evidence.has_name(&row.get_text(column.index)))
                    .count()
            });
            if name.len() > 1 {
                return Err(RosterError::AmbiguousNameColumn(
                    self.describe_columns(&name),
                ));
            }
        }
        let aliases = others.filter(|column| match column.kind {
            ValueKind::LongNumber | ValueKind::Email => true,
            _ => !name.contains(&column.index) && self.count_matches(column, evidence) > 0,
        });
        let aliases = aliases.map(|column| column.index).collect();
        Ok(SelectedColumns { id, name, aliases })
    }

    /// Selects the id column by the first rule that leaves exactly one candidate.
    fn select_id_column(&self, evidence: &DownloadEvidence<'_>) -> Result<usize, RosterError> {
        let matching = Vec::from_iter(
            self.distinct_columns
                .iter()
                .filter(|column| self.count_matches(column, evidence) > 0),
        );
        let (numbers, words): (Vec<_>, Vec<_>) = matching
            .into_iter()
            .partition(|column| column.kind.is_number());
        let matching_numbers = select_best(numbers.into_iter(), |column| {
            self.count_matches(column, evidence)
        });
        if matching_numbers.len() > 1
            && !self
                .headed
                .id
                .is_some_and(|id| matching_numbers.contains(&id))
        {
            return Err(RosterError::AmbiguousIdColumn(
                self.describe_columns(&matching_numbers),
            ));
        }
        // Without a header, a matching column of text is the name unless there is a second one.
        let has_name_column =
            !self.headed.name.is_empty() || self.list_columns(ValueKind::Text).len() > 1;
        let words = words
            .into_iter()
            .filter(|column| has_name_column || column.kind != ValueKind::Text);
        let long_numbers = self.list_columns(ValueKind::LongNumber);
        let all_numbers = [
            self.list_columns(ValueKind::ShortNumber),
            long_numbers.clone(),
        ]
        .concat();
        let rules = [
            matching_numbers,
            Vec::from_iter(self.headed.id),
            long_numbers,
            select_best(words, |column| self.count_matches(column, evidence)),
            all_numbers.clone(),
            Vec::from_iter(
                self.list_columns(ValueKind::Email)
                    .into_iter()
                    .filter(|_| all_numbers.is_empty()),
            ),
        ];
        match rules.iter().find(|candidates| candidates.len() == 1) {
            Some(candidates) => Ok(candidates[0]),
            None if all_numbers.is_empty() => Err(RosterError::NoIdColumn),
            None => Err(RosterError::AmbiguousIdColumn(
                self.describe_columns(&all_numbers),
            )),
        }
    }

    fn list_columns(&self, kind: ValueKind) -> Vec<usize> {
        let columns = self
            .distinct_columns
            .iter()
            .filter(|column| column.kind == kind);
        columns.map(|column| column.index).collect()
    }

    /// Counts the rows whose value in `column` identifies an attempt.
    fn count_matches(&self, column: &DistinctColumn, evidence: &DownloadEvidence<'_>) -> usize {
        let rows = self.rows.iter();
        rows.filter(|row| {
            evidence.has_id(
                &row.get_id(column.index),
                &read_name(row, &self.headed.name),
            )
        })
        .count()
    }

    /// Returns the header of each of `columns`, or its number if it has none.
    fn describe_columns(&self, columns: &[usize]) -> Vec<String> {
        let headers = columns.iter().map(|&column| {
            match self.header.as_ref().map(|header| header.get_cell(column)) {
                None | Some("") => format!("column {}", column + 1),
                Some(header) => header.to_owned(),
            }
        });
        headers.collect()
    }
}

/// Returns whether the `name` cell has absorbed later rows, as happens between two unmatched quotes.
fn contains_rows(name: &str) -> bool {
    name.lines()
        .skip(1)
        .any(|line| line.contains([',', ';', '\t']) && line.contains(char::is_numeric))
}

fn read_name(row: &SheetRow, columns: &[usize]) -> String {
    let parts = Vec::from_iter(columns.iter().map(|&column| row.get_text(column)));
    parts.join(" ").trim().to_owned()
}

/// Returns the indices of the `columns` with the highest `get_score`.
fn select_best<'a>(
    columns: impl Iterator<Item = &'a DistinctColumn>,
    get_score: impl Fn(&DistinctColumn) -> usize,
) -> Vec<usize> {
    let scores = Vec::from_iter(columns.map(|column| (get_score(column), column.index)));
    let best_score = scores.iter().map(|(score, _)| *score).max();
    scores
        .into_iter()
        .filter(|(score, _)| Some(*score) == best_score)
        .map(|(_, index)| index)
        .collect()
}
