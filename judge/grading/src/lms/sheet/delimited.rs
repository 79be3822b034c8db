//! Reads text whose cells are separated by commas, semicolons or tabs.

use super::{MAX_CELLS, Sheet, SheetError};
use judge_core::text::{decode, normalize_line_endings};
use std::cmp::Reverse;

/// In ascending order of preference: a name can contain a comma, but rarely a semicolon or a tab.
const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// The number of records from which the delimiter is detected.
const SAMPLE_RECORD_COUNT: usize = 50;

/// Parses `bytes` with the delimiter that fits them best.
pub fn read_text(bytes: &[u8]) -> Result<Sheet, SheetError> {
    let text = normalize_line_endings(&decode(bytes));
    let trimmed = text.trim();
    if trimmed.starts_with('<') && trimmed.ends_with('>') {
        return Err(SheetError::Markup);
    }
    // Checked before parsing, because the parser allocates for every cell of a record at once.
    if text
        .bytes()
        .filter(|byte| DELIMITERS.contains(byte))
        .count()
        > MAX_CELLS
    {
        return Err(SheetError::TooManyCells);
    }
    let delimiter = DELIMITERS
        .into_iter()
        .max_by_key(|&delimiter| rank_delimiter(&text, delimiter))
        .unwrap_or(b',');
    if let Some(offset) = scan_quotes(&text, delimiter).unclosed_offset {
        let line = 1 + count_line_feeds(&text.as_bytes()[..offset]);
        return Err(SheetError::UnclosedQuote { line });
    }
    let mut sheet = Sheet::default();
    for record in read_records(&text, delimiter) {
        let record = record?;
        // A record's position precedes the line breaks that the parser skipped to reach it.
        let line = record.position().map_or(0, |position| {
            let rest = &text.as_bytes()[position.byte() as usize..];
            let skipped = rest.iter().take_while(|byte| b"\r\n".contains(byte));
            position.line() as usize + skipped.filter(|&&byte| byte == b'\n').count()
        });
        sheet.push_row(line, record.iter().map(str::to_owned).collect())?;
    }
    Ok(sheet)
}

fn count_line_feeds(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte == b'\n').count()
}

fn read_records(text: &str, delimiter: u8) -> csv::StringRecordsIntoIter<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes())
        .into_records()
}

/// Returns a key that is greatest for the actual delimiter of `text`. Quotation marks take
/// precedence over cell counts, because a quoted cell can contain source code full of semicolons.
fn rank_delimiter(text: &str, delimiter: u8) -> impl Ord + use<> {
    let records = read_records(text, delimiter).take(SAMPLE_RECORD_COUNT);
    let mut widths = Vec::from_iter(records.flatten().map(|record| record.len()));
    widths.sort();
    let split_count = widths.iter().filter(|&&width| width > 1).count();
    let median_width = widths.get(widths.len() / 2).copied();
    let misplaced_count = scan_quotes(text, delimiter).misplaced_count;
    (
        split_count > 0,
        Reverse(misplaced_count),
        split_count,
        median_width,
    )
}

/// The deviations from CSV quoting in a text, which the `csv` crate accepts silently.
#[derive(Default)]
struct QuotingErrors {
    /// The number of quotation marks that neither enclose a cell nor lie inside a quoted one.
    misplaced_count: usize,
    /// The offset of the first opening quotation mark that would absorb the following lines.
    unclosed_offset: Option<usize>,
}

/// Finds the quoting errors that `text` has if its cells are separated by `delimiter`.
fn scan_quotes(text: &str, delimiter: u8) -> QuotingErrors {
    let boundaries = [delimiter, b'\r', b'\n'];
    let mut errors = QuotingErrors::default();
    let mut opening_offset = None;
    let mut offsets = text.match_indices('"').map(|(offset, _)| offset);
    let text = text.as_bytes();
    while let Some(offset) = offsets.next() {
        let next_byte = text.get(offset + 1);
        match opening_offset {
            None if offset == 0 || boundaries.contains(&text[offset - 1]) => {
                opening_offset = Some(offset);
            }
            None => errors.misplaced_count += 1,
            Some(_) if next_byte == Some(&b'"') => _ = offsets.next(),
            Some(start) => {
                opening_offset = None;
                if next_byte.is_some_and(|byte| !boundaries.contains(byte)) {
                    errors.misplaced_count += 1;
                    if text[start..offset].contains(&b'\n') {
                        errors.unclosed_offset.get_or_insert(start);
                    }
                }
            }
        }
    }
    errors.unclosed_offset = errors.unclosed_offset.or(opening_offset);
    errors
}
