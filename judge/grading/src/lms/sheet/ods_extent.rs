//! Measures an `.ods` workbook before it is read. `calamine` allocates every cell up to the most distant
//! one, so one stray cell in a small file could take gigabytes.

use quick_xml::events::{BytesStart, Event};
use std::io::BufRead;

/// Returns the number of cells from each table's origin to its last used row and column, summed over the
/// tables in `content`, which is the workbook's `content.xml`.
pub fn count_cells(content: impl BufRead) -> quick_xml::Result<usize> {
    let mut reader = quick_xml::Reader::from_reader(content);
    let mut buffer = Vec::new();
    let (mut earlier_cell_count, mut table) = (0_usize, TableExtent::default());
    loop {
        buffer.clear();
        let cell_count = earlier_cell_count.saturating_add(table.count_cells());
        match reader.read_event_into(&mut buffer)? {
            Event::Eof => return Ok(cell_count),
            Event::End(element) if element.name().as_ref() == "table:table" => {
                (earlier_cell_count, table) = (cell_count, TableExtent::default());
            }
            Event::Start(element) | Event::Empty(element) => table.add_element(&element),
            _ => {}
        }
    }
}

#[derive(Default)]
struct TableExtent {
    /// The number of rows up to and including the current one.
    row_count: usize,
    /// The number of cells so far in the current row.
    column_count: usize,
    used_row_count: usize,
    used_column_count: usize,
}

impl TableExtent {
    fn add_element(&mut self, element: &BytesStart<'_>) {
        let get_attribute = |name| element.try_get_attribute(name).ok().flatten();
        let get_repeat_count = |name| {
            get_attribute(name)
                .and_then(|count| count.value.parse().ok())
                .unwrap_or(1)
        };
        match element.name().as_ref() {
            "table:table-row" => {
                self.row_count = self
                    .row_count
                    .saturating_add(get_repeat_count("table:number-rows-repeated"));
                self.column_count = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                self.column_count = self
                    .column_count
                    .saturating_add(get_repeat_count("table:number-columns-repeated"));
                // A formatted but empty area often extends to the last possible row and column.
                if get_attribute("office:value-type")
                    .or(get_attribute("table:formula"))
                    .is_some()
                {
                    self.used_row_count = self.row_count;
                    self.used_column_count = self.used_column_count.max(self.column_count);
                }
            }
            _ => {}
        }
    }

    fn count_cells(&self) -> usize {
        self.used_row_count.saturating_mul(self.used_column_count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_up_to_last_used_cell_of_each_table() {
        let used_cell = r#"<table:table-cell office:value-type="float" office:value="1"/>"#;
        let empty_cells = r#"<table:table-cell table:number-columns-repeated="999"/>"#;
        let empty_rows = format!(
            r#"<table:table-row table:number-rows-repeated="98999">{empty_cells}</table:table-row>"#
        );
        let create_table = |rows: String| format!("<table:table>{rows}</table:table>");
        let padded = create_table(format!(
            "<table:table-row>{used_cell}{used_cell}{empty_cells}</table:table-row>{empty_rows}"
        ));
        let stray = create_table(format!(
            "{empty_rows}<table:table-row>{empty_cells}{used_cell}</table:table-row>"
        ));
        for (content, expected) in [(&padded, 2), (&stray, 99_000_000), (&padded.repeat(3), 6)] {
            assert_eq!(count_cells(content.as_bytes()).unwrap(), expected);
        }
    }
}
