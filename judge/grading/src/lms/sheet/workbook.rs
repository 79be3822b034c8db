//! Reads the visible worksheets of `.xlsx`, `.xls` and `.ods` workbooks.

use super::{MAX_CELLS, Sheet, SheetError, ods_extent};
use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xls, XlsOptions, Xlsx};
use judge_core::text::escape_control_characters;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{BufReader, Cursor};

/// The largest total size of the files inside a zipped workbook.
const MAX_UNPACKED_MIB: u128 = 256;
/// A spreadsheet keeps 15 significant digits, so an integer from this value on may be rounded.
const MIN_ROUNDED_INTEGER: f64 = 1e15;

/// Reads `bytes`, a zip archive, as an `.ods` or `.xlsx` workbook.
pub fn read_zipped(bytes: &[u8]) -> Result<Vec<Sheet>, SheetError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(to_sheet_error)?;
    if archive.decompressed_size() > Some(MAX_UNPACKED_MIB << 20) {
        let cause = format!("it unpacks to more than the limit of {MAX_UNPACKED_MIB} MiB");
        return Err(SheetError::Workbook(cause));
    }
    let Ok(content) = archive.by_name("content.xml") else {
        return read_xlsx(bytes);
    };
    if ods_extent::count_cells(BufReader::new(content)).map_err(to_sheet_error)? > MAX_CELLS {
        return Err(SheetError::TooManyCells);
    }
    read_ranges(Ods::new(Cursor::new(bytes)).map_err(to_sheet_error)?)
}

/// Reads `bytes` as a binary Excel workbook.
pub fn read_xls(bytes: &[u8]) -> Result<Vec<Sheet>, SheetError> {
    let mut options = XlsOptions::default();
    options.max_cells = MAX_CELLS;
    read_ranges(Xls::new_with_options(Cursor::new(bytes), options).map_err(to_sheet_error)?)
}

/// Streams the cells, because a dense range would allocate every cell up to the most distant one.
fn read_xlsx(bytes: &[u8]) -> Result<Vec<Sheet>, SheetError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(to_sheet_error)?;
    let mut sheets = Vec::new();
    for name in list_visible_worksheets(&workbook) {
        let mut cells = workbook
            .worksheet_cells_reader(&name)
            .map_err(to_sheet_error)?;
        let mut builder = SheetBuilder::default();
        while let Some(cell) = cells.next_cell().map_err(to_sheet_error)? {
            let (row, column) = cell.get_position();
            builder.set_cell(
                row as usize,
                column as usize,
                &cell.get_value().clone().into(),
            )?;
        }
        sheets.push(builder.build()?);
    }
    Ok(sheets)
}

fn read_ranges<'a>(
    mut workbook: impl Reader<Cursor<&'a [u8]>, Error: Display>,
) -> Result<Vec<Sheet>, SheetError> {
    let mut sheets = Vec::new();
    for name in list_visible_worksheets(&workbook) {
        let range = workbook.worksheet_range(&name).map_err(to_sheet_error)?;
        let (first_row, first_column) = range.start().unwrap_or_default();
        let mut builder = SheetBuilder::default();
        for (row, column, value) in range.used_cells() {
            builder.set_cell(
                first_row as usize + row,
                first_column as usize + column,
                value,
            )?;
        }
        sheets.push(builder.build()?);
    }
    Ok(sheets)
}

fn list_visible_worksheets<'a>(workbook: &impl Reader<Cursor<&'a [u8]>>) -> Vec<String> {
    workbook
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible)
        .map(|sheet| sheet.name.clone())
        .collect()
}

fn to_sheet_error(error: impl Display) -> SheetError {
    SheetError::Workbook(escape_control_characters(&error.to_string()))
}

/// Collects cells, given in any order, into rows.
#[derive(Default)]
struct SheetBuilder {
    cells_by_row: BTreeMap<usize, Vec<String>>,
    cell_count: usize,
}

impl SheetBuilder {
    /// Stores `value` at the zero-based position (`row`, `column`).
    fn set_cell(&mut self, row: usize, column: usize, value: &Data) -> Result<(), SheetError> {
        if *value == Data::Empty {
            return Ok(());
        }
        let cells = self.cells_by_row.entry(row).or_default();
        self.cell_count += (column + 1).saturating_sub(cells.len());
        if self.cell_count > MAX_CELLS {
            return Err(SheetError::TooManyCells);
        }
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = format_value(value);
        Ok(())
    }

    fn build(self) -> Result<Sheet, SheetError> {
        let mut sheet = Sheet::default();
        for (row, cells) in self.cells_by_row {
            sheet.push_row(row + 1, cells)?;
        }
        Ok(sheet)
    }
}

/// Returns `value` as the text that a spreadsheet would write to a CSV file.
fn format_value(value: &Data) -> String {
    match value {
        Data::Float(number) if number.abs() >= MIN_ROUNDED_INTEGER => {
            format!("{number:E}").replace('E', "E+")
        }
        // Rounding to 15 digits turns a computed 0.30000000000000004 into 0.3.
        Data::Float(number) => format!("{number:.14e}")
            .parse()
            .unwrap_or(*number)
            .to_string(),
        // A spreadsheet converts a typed `3/4` to a date, whose serial number must not pass for a mark.
        Data::DateTime(serial_number) => format!("date {serial_number}"),
        _ => value.to_string(),
    }
}
