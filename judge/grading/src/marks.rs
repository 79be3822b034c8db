//! Marks sheets (`--marks`): points for the manual parts, comments and days late, by student.

use crate::decisions::{Decision, StudentIndex};
use crate::final_score::ManualPart;
use crate::lms::{Sheet, SheetRow, parse_number};
use judge_core::score::Points;
use std::collections::HashMap;

/// The columns of a marks sheet that hold decisions, each with its key in `decisions.yaml`.
type ValueColumns = Vec<(usize, String)>;

/// Parses the sheet in `bytes`, and returns the decision in each row with its student's index.
/// `parts` are the manual parts. Empty cells and other columns are ignored.
pub fn parse_marks(
    bytes: &[u8],
    parts: &[ManualPart],
    index: &StudentIndex<'_>,
) -> Result<Vec<(usize, Decision)>, String> {
    let sheet = Sheet::parse(bytes).map_err(|error| error.to_string())?;
    let mut rows = sheet.rows.iter();
    let (header, id_column) = rows
        .find_map(|row| Some((row, row.find_column(&["id"])?)))
        .ok_or("it has no column headed `id`")?;
    let columns = find_value_columns(header, parts)
        .map_err(|cause| format!("row {} {cause}", header.number))?;
    let mut decisions = Vec::new();
    let mut row_numbers = HashMap::new();
    for row in rows.filter(|row| row.cells != header.cells) {
        let to_error = |cause: String| format!("row {}: {cause}", row.number);
        let decision = parse_row(row, &columns).map_err(to_error)?;
        if decision.assignments().is_empty() {
            continue;
        }
        for student in index.find(&row.get_id(id_column)).map_err(to_error)? {
            if let Some(earlier) = row_numbers.insert(student, row.number) {
                return Err(to_error(format!(
                    "`{}` is also in row {earlier}",
                    row.get_id(id_column)
                )));
            }
            decisions.push((student, decision.clone()));
        }
    }
    Ok(decisions)
}

fn find_value_columns(header: &SheetRow, parts: &[ManualPart]) -> Result<ValueColumns, String> {
    let fields = parts.iter().map(|part| {
        (
            &*part.name,
            format!("marks.{}", part.name),
            Some(part.points),
        )
    });
    let other_fields = ["comment", "days_late"].map(|name| (name, name.to_owned(), None));
    let mut columns = ValueColumns::new();
    let mut missing_names = Vec::new();
    for (name, key, points) in fields.chain(other_fields) {
        let Some(column) = find_column(header, name)? else {
            missing_names.push(name);
            continue;
        };
        let title = header.get_cell(column);
        let stated_points = title.split_once(['(', '/']).and_then(|(_, suffix)| {
            parse_number(suffix.trim_matches(|character: char| !character.is_ascii_digit()))
        });
        if let Some((stated_points, points)) = stated_points.zip(points)
            && normalize_title(title) != normalize_title(name)
            && Points::from(stated_points) != points
        {
            return Err(format!(
                "has the column `{title}`, but the part {name} is worth {points} points. Marks are not scaled"
            ));
        }
        columns.push((column, key));
    }
    // A column with a mistyped header would otherwise be ignored, and its values lost.
    let unused_titles = (0..)
        .zip(&header.cells)
        .filter(|(index, _)| columns.iter().all(|(column, _)| column != index));
    for (_, title) in unused_titles {
        if let Some(name) = missing_names.iter().find(|name| is_mistyped(title, name)) {
            return Err(format!("has the column `{title}`; did you mean `{name}`?"));
        }
    }
    if columns.is_empty() {
        return Err(format!(
            "has none of the columns {}",
            missing_names.join(", ")
        ));
    }
    Ok(columns)
}

fn normalize_title(title: &str) -> String {
    let title = title.trim_start_matches('\'').trim();
    title.to_lowercase().replace([' ', '-'], "_")
}

/// Returns true if `title` is one edit away from `name`, or has its words in reverse order.
fn is_mistyped(title: &str, name: &str) -> bool {
    let (title, name) = (normalize_title(title), normalize_title(name));
    strsim::damerau_levenshtein(&title, &name) == 1 || title.rsplit('_').eq(name.split('_'))
}

/// Finds the column headed `name`, which may be followed by its points, as in `report (30)`. An exact
/// title takes precedence. Fails if several columns match equally well.
fn find_column(header: &SheetRow, name: &str) -> Result<Option<usize>, String> {
    for separators in [&[][..], &['(', '/']] {
        let mut matches = header.cells.iter().enumerate().filter(|(_, title)| {
            title.split(separators).next().map(normalize_title) == Some(normalize_title(name))
        });
        match (matches.next(), matches.next()) {
            (Some((_, first)), Some((_, second))) => {
                return Err(format!(
                    "has two columns for {name}: `{first}` and `{second}`"
                ));
            }
            (Some((column, _)), None) => return Ok(Some(column)),
            (None, _) => {}
        }
    }
    Ok(None)
}

fn parse_row(row: &SheetRow, columns: &ValueColumns) -> Result<Decision, String> {
    let mut decision = Decision::default();
    for (column, key) in columns {
        let cell = row.get_cell(*column).trim();
        let number = parse_number(cell)
            .filter(|_| key != "comment")
            .map(|number| number.to_string());
        if !cell.is_empty() {
            decision.assign(key, number.as_deref().unwrap_or(cell))?;
        }
    }
    Ok(decision)
}
