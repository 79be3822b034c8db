use super::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// One workbook as LibreOffice 7.4 saves it in each format. It has two worksheets of students, a
/// hidden one, and one of notes.
pub const WORKBOOKS: [&[u8]; 3] = [
    include_bytes!("samples/roster.xlsx"),
    include_bytes!("samples/roster.xls"),
    include_bytes!("samples/roster.ods"),
];

/// Returns the configuration of this crate's seeded property tests.
pub fn create_seeded_config() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Generates text of up to `max_count` of `fragments`, with a few arbitrary characters.
pub fn generate_text(
    fragments: &'static [&'static str],
    max_count: usize,
) -> impl Strategy<Value = String> {
    let fragment = prop_oneof![
        15 => select(fragments).prop_map(String::from),
        1 => any::<char>().prop_map(String::from),
    ];
    prop::collection::vec(fragment, 0..=max_count).prop_map(|fragments| fragments.concat())
}

/// Returns `number:cell|cell` for each row of each sheet in `bytes`, or the error's debug form.
fn format_rows(bytes: &[u8]) -> String {
    match Sheet::parse_all(bytes) {
        Ok(sheets) => {
            let rows = sheets.iter().flat_map(|sheet| &sheet.rows);
            Vec::from_iter(rows.map(|row| format!("{}:{}", row.number, row.cells.join("|"))))
                .join(" ")
        }
        Err(error) => format!("{error:?}"),
    }
}

#[test]
fn detects_delimiter_and_reports_line_numbers() {
    for (text, expected) in [
        ("a,b\r\n\r\n\r\n1,2\r\n", "1:a|b 4:1|2"),
        ("a,b\r---,---\r1,2", "1:a|b 3:1|2"),
        ("1;Lee, Ada\n2;Berg, Bo\n", "1:1|Lee, Ada 2:2|Berg, Bo"),
        ("1\tLee, Ada\n", "1:1|Lee, Ada"),
        (
            "title\nid,code\n1,\"a;\nb;\nc;\nd;\"\n",
            "1:title 2:id|code 3:1|a;\nb;\nc;\nd;",
        ),
        ("1,Robert \"Bob\" Lee\n", "1:1|Robert \"Bob\" Lee"),
        ("1,Ada\n2,\"Bo\n3,Cy\n", "UnclosedQuote { line: 2 }"),
        (
            "1,Ada\n2,\"Bo\n3,\"Lee, Cy\"\n",
            "UnclosedQuote { line: 2 }",
        ),
        ("<table><tr><td>1</td></tr></table>\n", "Markup"),
    ] {
        assert_eq!(format_rows(text.as_bytes()), expected, "{text:?}");
    }
}

#[test]
fn reads_visible_worksheets_of_every_workbook_format() {
    for workbook in WORKBOOKS {
        assert_eq!(
            format_rows(workbook),
            "2:|Class list|2024 3:|Roll No|Name|Mark 4:|202400000001|Zoé Müller|27.5 \
             5:|007|张三|0.3 6:|Total|2 1:Roll No|Name 2:202400000003|Bo Berg \
             1:Room 12 is closed in May"
        );
    }
}

#[test]
fn rejects_ods_with_distant_cell_before_reading_it() {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive
        .start_file("content.xml", zip::write::SimpleFileOptions::default())
        .unwrap();
    let content = br#"<table:table><table:table-row table:number-rows-repeated="99000">
        <table:table-cell table:number-columns-repeated="1000" office:value-type="string"/>
        </table:table-row></table:table>"#;
    std::io::Write::write_all(&mut archive, content).unwrap();
    assert_eq!(
        format_rows(archive.finish().unwrap().get_ref()),
        "TooManyCells"
    );
}

#[test]
fn rejects_sheets_above_the_limits() {
    assert_eq!(
        format_rows("1\n".repeat(MAX_ROWS + 1).as_bytes()),
        "TooManyRows"
    );
    assert_eq!(format_rows(&vec![b','; MAX_CELLS + 1]), "TooManyCells");
}

#[test]
fn get_id_removes_spreadsheet_artifacts() {
    for (cell, expected) in [
        ("=\"007\"", "007"),
        ("'007", "007"),
        (" 7.0", "7"),
        ("7,00", "7"),
        ("#7\0", "7"),
        ("ada.0", "ada.0"),
        ("\u{202a}7\u{200c}\u{202c}", "7"),
        ("علی\u{200c}رضا", "علی\u{200c}رضا"),
    ] {
        let row = SheetRow {
            number: 1,
            cells: vec![cell.to_owned()],
        };
        assert_eq!(row.get_id(0), expected);
    }
}

#[test]
fn parse_number_accepts_both_decimal_separators() {
    for cell in ["1234.5", "1234,5", "1,234.5", "1.234,5"] {
        assert_eq!(parse_number(cell), Some(1234.5), "{cell}");
    }
    for cell in ["", "-", "inf", "1,2,3"] {
        assert_eq!(parse_number(cell), None, "{cell}");
    }
}

proptest! {
    #![proptest_config(create_seeded_config())]

    #[test]
    fn quoted_cells_round_trip_with_any_delimiter(
        cells in prop::collection::vec(generate_text(&["a", ",", ";", "\t", "\"", "\n", "张"], 6), 1..6),
        delimiter in select(&b",;\t"[..]),
    ) {
        let cells = cells.iter().map(|cell| cell.replace('\r', ""));
        let rows = Vec::from_iter(cells.map(|cell| vec!["7".to_owned(), cell, "x".to_owned()]));
        let mut writer = csv::WriterBuilder::new()
            .delimiter(delimiter)
            .quote_style(csv::QuoteStyle::NonNumeric)
            .from_writer(Vec::new());
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
        let sheet = Sheet::parse(&writer.into_inner().unwrap()).unwrap();
        prop_assert_eq!(Vec::from_iter(sheet.rows.into_iter().map(|row| row.cells)), rows);
    }

    #[test]
    fn arbitrary_text_yields_ordered_rows_or_an_error(
        text in generate_text(&["a", "1", ",", ";", "\t", "\"", "\n", "\r", "\u{feff}"], 30),
    ) {
        if let Ok(sheet) = Sheet::parse(text.as_bytes()) {
            prop_assert!(sheet.rows.is_sorted_by(|a, b| a.number < b.number));
        }
    }

    #[test]
    fn corrupted_workbook_yields_non_empty_sheets_or_an_error(
        workbook in select(&WORKBOOKS[..]),
        changes in prop::collection::vec(any::<(Index, u8)>(), 1..6),
    ) {
        let mut bytes = workbook.to_vec();
        for (index, byte) in changes {
            *index.get_mut(&mut bytes) = byte;
        }
        if let Ok(sheets) = Sheet::parse_all(&bytes) {
            prop_assert!(sheets.iter().all(|sheet| !sheet.rows.is_empty()));
        }
    }
}
