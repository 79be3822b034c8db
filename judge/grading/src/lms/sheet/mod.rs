//! Reads tabular files as rows of text: CSV and TSV in any locale, `.xlsx`, `.xls` and `.ods`.
//! The format is detected from the contents, because exports often have a misleading extension.

mod delimited;
mod ods_extent;
mod workbook;

use judge_core::text::{escape_control_characters, truncate_middle};

/// The largest number of non-empty rows in a sheet.
const MAX_ROWS: usize = 100_000;
/// The largest number of cells in a sheet, including empty ones.
const MAX_CELLS: usize = 5_000_000;
const MAX_EXCERPT_LENGTH: usize = 30;

/// One table: a delimited text file, or one worksheet of a workbook.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// The rows that contain a letter or a digit. Blank rows and rulers are omitted.
    pub rows: Vec<SheetRow>,
}

/// A non-empty row of a [`Sheet`].
#[derive(Clone, Debug, Default)]
pub struct SheetRow {
    /// The row number in a workbook, or the line number in a text file, counted from 1.
    pub number: usize,
    /// The cells as they are stored. Rows of one sheet can differ in length.
    pub cells: Vec<String>,
}

/// The reason why a file cannot be read as a table.
#[derive(Debug, thiserror::Error)]
pub enum SheetError {
    #[error("it is not a valid CSV file: {0}")]
    Csv(#[from] csv::Error),
    #[error("line {line} opens a quotation mark that is not closed at the end of its cell")]
    UnclosedQuote { line: usize },
    #[error("it is not a readable .xlsx, .xls or .ods workbook: {0}")]
    Workbook(String),
    #[error("it is an HTML or XML document. Open it in a spreadsheet and save it as .xlsx or CSV")]
    Markup,
    #[error("it has more than the limit of {MAX_ROWS} rows")]
    TooManyRows,
    #[error(
        "it has more than the limit of {MAX_CELLS} cells, counting empty ones before a used one"
    )]
    TooManyCells,
}

impl Sheet {
    /// Parses `bytes` as one table. For a workbook, this is its first visible, non-empty worksheet.
    pub fn parse(bytes: &[u8]) -> Result<Sheet, SheetError> {
        let sheets = Sheet::parse_all(bytes)?;
        Ok(sheets.into_iter().next().unwrap_or_default())
    }

    /// Parses `bytes` into all of its visible, non-empty tables.
    pub fn parse_all(bytes: &[u8]) -> Result<Vec<Sheet>, SheetError> {
        let mut sheets = match bytes {
            [b'P', b'K', 3, 4, ..] => workbook::read_zipped(bytes)?,
            [0xd0, 0xcf, 0x11, 0xe0, ..] => workbook::read_xls(bytes)?,
            _ => vec![delimited::read_text(bytes)?],
        };
        sheets.retain(|sheet| !sheet.rows.is_empty());
        Ok(sheets)
    }

    /// Appends the row `number`, unless none of its `cells` contains a letter or a digit.
    fn push_row(&mut self, number: usize, cells: Vec<String>) -> Result<(), SheetError> {
        if cells
            .iter()
            .any(|cell| cell.contains(char::is_alphanumeric))
        {
            if self.rows.len() == MAX_ROWS {
                return Err(SheetError::TooManyRows);
            }
            self.rows.push(SheetRow { number, cells });
        }
        Ok(())
    }
}

impl SheetRow {
    /// Returns the trimmed cell in `column`, or an empty string if the row is shorter.
    pub fn get_cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    /// Returns the trimmed cell in `column`, or an empty string if there is no such column.
    pub fn get_optional_cell(&self, column: Option<usize>) -> &str {
        column.map_or("", |column| self.get_cell(column))
    }

    /// Returns the cell in `column` as one line of text. It removes invisible formatting
    /// characters, and the `="…"` with which an export marks a cell as text.
    pub fn get_text(&self, column: usize) -> String {
        let cell = self.get_cell(column);
        let literal = cell
            .strip_prefix("=\"")
            .and_then(|rest| rest.strip_suffix('"'));
        let mut text = String::new();
        for character in literal.unwrap_or(cell).chars() {
            let is_invisible = match character {
                // Persian and Indic names need joiners.
                '\u{200c}' | '\u{200d}' => {
                    text.chars().next_back().is_none_or(|last| last.is_ascii())
                }
                '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => true,
                '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
                _ => character.is_control() && !character.is_whitespace(),
            };
            text.extend((!is_invisible).then_some(character));
        }
        Vec::from_iter(text.split_whitespace()).join(" ")
    }

    /// Returns the cell in `column` as an id, without a prefix that marks it as text, and without the
    /// decimals that a spreadsheet adds.
    pub fn get_id(&self, column: usize) -> String {
        let text = self.get_text(column);
        let id = text.trim_start_matches(['\'', '#']);
        match id.split_once(['.', ',']) {
            Some((integer, "0" | "00")) if integer.bytes().all(|byte| byte.is_ascii_digit()) => {
                integer.to_owned()
            }
            _ => id.to_owned(),
        }
    }

    /// Returns the row's number and the start of its text, for a message.
    pub fn format_excerpt(&self) -> String {
        let text = truncate_middle(self.cells.join(" ").trim(), MAX_EXCERPT_LENGTH);
        format!("{} ({})", self.number, escape_control_characters(&text))
    }

    /// Returns the column of the first of `headers` that this row contains. Case, spacing and
    /// punctuation are ignored.
    pub fn find_column(&self, headers: &[&str]) -> Option<usize> {
        let cells = Vec::from_iter(self.cells.iter().map(|cell| normalize_header(cell)));
        headers.iter().find_map(|header| {
            let header = normalize_header(header);
            cells.iter().position(|cell| *cell == header)
        })
    }
}

/// Returns the letters and digits of `header` in lower case.
pub fn normalize_header(header: &str) -> String {
    header
        .to_lowercase()
        .replace(|character: char| !character.is_alphanumeric(), "")
}

/// Parses `cell` as a finite number with a decimal point or a decimal comma. If `cell` contains
/// both characters, the earlier one separates thousands.
pub fn parse_number(cell: &str) -> Option<f64> {
    let normalized = match cell.rfind(',') > cell.rfind('.') {
        true => cell.replace('.', "").replace(',', "."),
        false => cell.replace(',', ""),
    };
    let value: f64 = normalized.trim().parse().ok()?;
    value.is_finite().then_some(value)
}

#[cfg(test)]
pub(super) mod tests;
