//! Parses Moodle's grading worksheet. Its headers are in the instructor's language, so a column
//! with an unrecognized header is identified by its contents and by Moodle's column order: id,
//! name, user details, status, team, grade, maximum, time of submission, online text, time of
//! grading, feedback comments.

use super::lateness::{contains_year, get_state, parse_status};
use crate::lms::sheet::{Sheet, SheetRow, normalize_header, parse_number};
use crate::lms::{Lateness, RosterEntry, RosterError, validate_ids};
use std::collections::HashMap;

/// Lower-case prefixes of the word before each participant id.
const PARTICIPANT_PREFIXES: [&str; 6] = [
    "particip",
    "teilnehmer",
    "参与者",
    "参加者",
    "deelnemer",
    "участник",
];
const NAME_HEADERS: [&str; 7] = [
    "Full name",
    "Vollständiger Name",
    "全名",
    "姓名",
    "Nom complet",
    "Nombre completo",
    "Name",
];
const STATUS_HEADERS: [&str; 4] = ["Status", "状态", "Statut", "Estado"];
const TEAM_HEADERS: [&str; 7] = [
    "Group", "Gruppe", "小组", "Groupe", "Grupo", "Groep", "Team",
];
const GRADE_HEADERS: [&str; 6] = ["Grade", "Bewertung", "成绩", "Note", "Calificación", "Nota"];
const MAXIMUM_HEADERS: [&str; 6] = [
    "Maximum grade",
    "Bestwertung",
    "最高成绩",
    "Note maximale",
    "Calificación máxima",
    "Nota máxima",
];
/// Lower-case substrings of the header of the feedback comments.
const COMMENT_HEADER_PARTS: [&str; 5] = ["feedback", "反馈", "评语", "retroaliment", "rétroaction"];
/// The number of leading columns that are examined. Moodle writes about 15.
const MAX_COLUMNS: usize = 100;

/// A grading worksheet, with all cells retained so that it can be filled in.
pub struct MoodleWorksheet {
    pub(super) header: Vec<String>,
    pub participants: Vec<MoodleParticipant>,
    pub(super) grade_column: usize,
    pub(super) comment_column: Option<usize>,
    pub(super) max_grade: f64,
    /// The number of decimals to which Moodle rounded the exported grades.
    pub(super) decimal_count: usize,
    pub(super) has_decimal_comma: bool,
    pub(super) has_teams: bool,
    /// The word before each id. With anonymous submissions, it is also every student's name.
    pub(super) participant_prefix: String,
}

/// One row of a [`MoodleWorksheet`].
pub struct MoodleParticipant {
    /// Its name is empty if the worksheet has no names.
    pub entry: RosterEntry,
    /// The cells that can name the participant's team: one, if the team column is recognized.
    pub(super) team_cells: Vec<String>,
    pub(super) lateness: Lateness,
    /// The whole row, padded to the width of the header.
    pub(super) cells: Vec<String>,
}

/// The header and the participant rows of a worksheet. `rows` is not empty.
struct WorksheetTable<'a> {
    header: &'a SheetRow,
    rows: &'a [SheetRow],
    id_column: usize,
}

/// The columns that describe a participant.
struct ParticipantColumns {
    name: Option<usize>,
    /// Email addresses and id numbers.
    details: Vec<usize>,
    status: Option<usize>,
    teams: Vec<usize>,
}

impl MoodleWorksheet {
    pub fn parse(bytes: &[u8]) -> Result<MoodleWorksheet, RosterError> {
        let sheet = Sheet::parse(bytes)?;
        let (id_column, prefix) = find_id_column(&sheet.rows).ok_or(RosterError::NoParticipants)?;
        let table = WorksheetTable::new(&sheet.rows, id_column, prefix)?;
        let (grade_column, max_column, max_grade) = table.find_grade_columns()?;
        let columns = table.find_participant_columns(grade_column, max_column);
        let time_columns = table.find_time_columns(max_column);
        let states = table
            .rows
            .iter()
            .map(|row| get_state(row.get_optional_cell(columns.status)));
        let usual_state = find_most_common(states).map_or("", |(state, _)| state);

        let mut participants = Vec::new();
        for row in table.rows {
            let has_submission_time =
                time_columns.map(|(submitted, _)| contains_year(row.get_cell(submitted)));
            let mut cells = row.cells.clone();
            cells.resize(cells.len().max(table.header.cells.len()), String::new());
            participants.push(MoodleParticipant {
                entry: columns.read_entry(row, id_column),
                team_cells: columns
                    .teams
                    .iter()
                    .map(|&column| row.get_cell(column).to_owned())
                    .collect(),
                lateness: parse_status(
                    row.get_optional_cell(columns.status),
                    usual_state,
                    has_submission_time,
                ),
                cells,
            });
        }
        validate_ids(
            table
                .rows
                .iter()
                .zip(participants.iter().map(|participant| &participant.entry)),
        )?;
        let numbers = table
            .rows
            .iter()
            .flat_map(|row| [row.get_cell(grade_column), row.get_cell(max_column)]);
        let decimals = numbers.filter_map(|number| number.rsplit_once(['.', ',']));
        let max_cell = table.rows[0].get_cell(max_column);
        Ok(MoodleWorksheet {
            header: table.header.cells.clone(),
            participants,
            grade_column,
            comment_column: table.find_comment_column(time_columns.map(|(_, graded)| graded)),
            max_grade,
            decimal_count: decimals.map(|(_, digits)| digits.len()).max().unwrap_or(0),
            has_decimal_comma: max_cell.rfind(',') > max_cell.rfind('.'),
            has_teams: table.header.find_column(&TEAM_HEADERS).is_some() || columns.teams.len() > 1,
            participant_prefix: prefix.to_owned(),
        })
    }
}

/// Splits a `cell` such as `Participant 123` into its word and its number.
fn split_participant_id(cell: &str) -> Option<(&str, &str)> {
    let (prefix, id) = cell.split_at(
        cell.trim_end_matches(|last: char| last.is_ascii_digit())
            .len(),
    );
    (!id.is_empty()).then(|| (prefix.trim(), id))
}

/// Returns the most common of `values` and its count. Among equals, the last one wins.
fn find_most_common<'a>(values: impl Iterator<Item = &'a str>) -> Option<(&'a str, usize)> {
    let mut counts: HashMap<&str, (usize, usize)> = HashMap::new();
    for (index, value) in values.enumerate() {
        let (count, last_index) = counts.entry(value).or_default();
        (*count, *last_index) = (*count + 1, index);
    }
    let (value, (count, _)) = counts.into_iter().max_by_key(|(_, rank)| *rank)?;
    Some((value, count))
}

/// Returns the column of participant ids in `rows`, and the word that precedes each id.
fn find_id_column(rows: &[SheetRow]) -> Option<(usize, &str)> {
    let width = rows.iter().map(|row| row.cells.len()).max()?;
    let candidates = (0..width.min(MAX_COLUMNS)).filter_map(|column| {
        let ids = rows
            .iter()
            .filter_map(|row| split_participant_id(row.get_cell(column)));
        let (prefix, count) = find_most_common(ids.map(|(prefix, _)| prefix))?;
        let is_known = PARTICIPANT_PREFIXES
            .iter()
            .any(|known| prefix.to_lowercase().starts_with(known));
        let is_word = prefix.contains(char::is_alphabetic) && !prefix.contains(char::is_numeric);
        let rank = (is_known, count, is_word, width - column);
        (is_word || column == 0).then_some((rank, (column, prefix)))
    });
    candidates.max().map(|(_, best)| best)
}

impl<'a> WorksheetTable<'a> {
    /// Locates the table in `all_rows`. Title rows above the header are dropped, because Moodle
    /// would reject them.
    fn new(
        all_rows: &'a [SheetRow],
        id_column: usize,
        prefix: &str,
    ) -> Result<WorksheetTable<'a>, RosterError> {
        let is_participant = |row: &SheetRow| {
            split_participant_id(row.get_cell(id_column)).is_some_and(|(word, _)| word == prefix)
        };
        let first = all_rows
            .iter()
            .position(is_participant)
            .filter(|&first| first > 0);
        let first = first.ok_or(RosterError::NoParticipants)?;
        match all_rows[first..].iter().find(|row| !is_participant(row)) {
            Some(row) => Err(RosterError::NotAParticipant {
                row: row.number,
                cell: row.get_cell(id_column).to_owned(),
            }),
            None => Ok(WorksheetTable {
                header: &all_rows[first - 1],
                rows: &all_rows[first..],
                id_column,
            }),
        }
    }

    fn get_width(&self) -> usize {
        self.header.cells.len().min(MAX_COLUMNS)
    }

    fn list_cells(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().map(move |row| row.get_cell(column))
    }

    fn is_constant(&self, column: usize) -> bool {
        self.list_cells(column)
            .all(|cell| cell == self.rows[0].get_cell(column))
    }

    /// Returns the positive number that every row has in `column`.
    fn read_maximum(&self, column: usize) -> Result<f64, RosterError> {
        let maximum = parse_number(self.rows[0].get_cell(column)).filter(|&maximum| maximum > 0.0);
        let invalid_row = self
            .rows
            .iter()
            .find(|row| parse_number(row.get_cell(column)) != maximum);
        maximum.filter(|_| invalid_row.is_none()).ok_or_else(|| {
            let row = invalid_row
                .filter(|_| maximum.is_some())
                .unwrap_or(&self.rows[0]);
            RosterError::NoMaximum {
                row: row.number,
                cell: row.get_cell(column).to_owned(),
            }
        })
    }

    /// Returns the column of grades, the column of their maximum, and that maximum.
    fn find_grade_columns(&self) -> Result<(usize, usize, f64), RosterError> {
        let grade = self.header.find_column(&GRADE_HEADERS);
        if let Some((grade, maximum)) = grade.zip(self.header.find_column(&MAXIMUM_HEADERS)) {
            return Ok((grade, maximum, self.read_maximum(maximum)?));
        }
        // A scale replaces the maximum, and is written in every row with one item on each line.
        let scale = (0..self.get_width()).find(|&column| {
            self.is_constant(column) && self.rows[0].get_cell(column).contains('\n')
        });
        let by_position = (1..self.get_width()).rev().find_map(|column| {
            let follows_grades = grade.is_none_or(|grade| grade + 1 == column)
                && self
                    .list_cells(column - 1)
                    .all(|cell| cell.is_empty() || parse_number(cell).is_some());
            let maximum = self.read_maximum(column).ok().filter(|_| follows_grades)?;
            Some((column - 1, column, maximum))
        });
        // With one participant, a multi-line online text is constant too, but follows a time.
        let is_scale = scale.is_some_and(|scale| !self.is_time_column(scale.saturating_sub(1)));
        by_position
            .filter(|_| !is_scale)
            .ok_or(RosterError::NoGradeColumns)
    }

    /// Returns whether every cell in `column` is a date, or the `-` that stands for none.
    fn is_time_column(&self, column: usize) -> bool {
        self.list_cells(column)
            .all(|cell| cell == "-" || (contains_year(cell) && !cell.contains('\n')))
    }

    /// Returns the columns of the time of submission and the time of grading, if both exist.
    fn find_time_columns(&self, max_column: usize) -> Option<(usize, usize)> {
        let mut columns =
            (max_column + 1..self.get_width()).filter(|&column| self.is_time_column(column));
        columns.next().zip(columns.next_back())
    }

    fn find_comment_column(&self, grading_time_column: Option<usize>) -> Option<usize> {
        let by_header = self.header.cells.iter().rposition(|header| {
            COMMENT_HEADER_PARTS
                .iter()
                .any(|part| normalize_header(header).contains(part))
        });
        let by_position = grading_time_column.map(|column| column + 1);
        by_header.or(by_position.filter(|&column| column < self.get_width()))
    }

    fn find_participant_columns(
        &self,
        grade_column: usize,
        max_column: usize,
    ) -> ParticipantColumns {
        let status = self.header.find_column(&STATUS_HEADERS);
        let name = self
            .header
            .find_column(&NAME_HEADERS)
            .or(Some(self.id_column + 1).filter(|&next| status != Some(next)))
            .filter(|&column| self.rows.len() == 1 || !self.is_constant(column));
        let team = self.header.find_column(&TEAM_HEADERS);
        let (details, mut texts): (Vec<_>, Vec<_>) = (0..grade_column.min(MAX_COLUMNS))
            .filter(|&column| {
                ![Some(self.id_column), Some(max_column), name, team].contains(&Some(column))
            })
            .partition(|&column| {
                self.list_cells(column)
                    .all(|cell| cell.contains('@') || !cell.contains(char::is_alphabetic))
            });
        texts.retain(|&column| column > self.id_column);
        // A status is recognized by the separator between its parts, or as the only text column.
        let status = status
            .or_else(|| {
                texts
                    .iter()
                    .copied()
                    .find(|&column| self.list_cells(column).any(|cell| cell.contains(" - ")))
            })
            .or(texts.first().copied().filter(|_| texts.len() == 1));
        ParticipantColumns {
            name,
            details,
            status,
            teams: team.map_or(texts, |team| vec![team]),
        }
    }
}

impl ParticipantColumns {
    fn read_entry(&self, row: &SheetRow, id_column: usize) -> RosterEntry {
        let id = split_participant_id(row.get_cell(id_column)).map_or("", |(_, id)| id);
        let other_ids = self
            .details
            .iter()
            .filter_map(|&column| row.get_cell(column).split('@').next());
        RosterEntry {
            id: id.to_owned(),
            name: self
                .name
                .map(|column| row.get_text(column))
                .unwrap_or_default(),
            section: String::new(),
            other_ids: other_ids
                .filter(|id| !id.is_empty())
                .map(str::to_owned)
                .collect(),
        }
    }
}

#[cfg(test)]
mod tests;
