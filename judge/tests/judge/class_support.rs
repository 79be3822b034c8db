//! Helpers and programs for the tests that grade a class.

use crate::support::*;
use std::collections::BTreeMap;
use std::io::Read;

/// Returns each row of the gradebook in `output_directory` as its cells under the space-separated
/// `headers`, joined by `|`. The test programs solve only `SMALL_SUITE`, so a note about a failed
/// extra case is removed.
pub fn read_gradebook(context: &TestContext, output_directory: &str, headers: &str) -> Vec<String> {
    let text = context.read(&format!("{output_directory}/gradebook.csv"));
    let rows = parse_csv_rows(text.trim_start_matches('\u{feff}'));
    let columns = Vec::from_iter(
        headers
            .split(' ')
            .map(|name| rows[0].iter().position(|header| header == name).unwrap()),
    );
    let lines = rows[1..].iter().map(|row| {
        let cells = columns.iter().map(|&column| {
            let notes = row[column].split("; ");
            Vec::from_iter(notes.filter(|note| !note.starts_with("it passes the suite, but")))
                .join("; ")
        });
        Vec::from_iter(cells).join("|")
    });
    lines.collect()
}

pub fn append_to_file(context: &TestContext, name: &str, text: &str) {
    context.write(name, context.read(name) + text);
}

/// Returns the first suggested command of each item in the `output` of `grade`.
pub fn list_suggested_commands(output: &str) -> Vec<&str> {
    output
        .lines()
        .filter_map(|line| line.strip_prefix("  run: "))
        .collect()
}

/// Replaces each placeholder in `zip` by raw bytes of the same length, to imitate an archiver that
/// does not write UTF-8.
pub fn replace_raw_names(mut zip: Vec<u8>, names: &[(&str, &[u8])]) -> Vec<u8> {
    for (placeholder, name) in names {
        while let Some(offset) = zip
            .windows(name.len())
            .position(|bytes| bytes == placeholder.as_bytes())
        {
            zip[offset..offset + name.len()].copy_from_slice(name);
        }
    }
    zip
}

/// Returns the contents of each entry of the zip archive `name`, by path.
pub fn read_zip_bytes(context: &TestContext, name: &str) -> BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(std::fs::File::open(context.path(name)).unwrap()).unwrap();
    let mut entries = BTreeMap::new();
    for index in 0..zip.len() {
        let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        entries.insert(String::from_utf8(file.name_raw().to_vec()).unwrap(), bytes);
    }
    entries
}

/// Returns the path and the text of each entry of the zip archive `name`, sorted by path.
pub fn read_zip_entries(context: &TestContext, name: &str) -> Vec<(String, String)> {
    let entries = read_zip_bytes(context, name).into_iter();
    entries
        .map(|(path, bytes)| (path, String::from_utf8_lossy(&bytes).into_owned()))
        .collect()
}

/// `C_MAIN` with `C_ANSWER`, and a call of `PY_ANSWER`, are programs that pass `SMALL_SUITE`.
pub const C_MAIN: &str = "#include <stdio.h>\nconst char *answer(const char *);\nint main(void) { char b[40]; fgets(b, 40, stdin); puts(answer(b)); }\n";
pub const C_ANSWER: &str = "const char *answer(const char *b) { return b[0] == '1' ? (b[14] == 'x' ? \"r\" : \"\") : b[2] == '3' ? \"ullddrurdllurdruldr\" : \"unsolvable\"; }\n";
pub const PY_ANSWER: &str = "def answer(b):\n    if b[0] < '2':\n        return 'r' if b[14] == 'x' else ''\n    return 'ullddrurdllurdruldr' if b[2] == '3' else 'unsolvable'\n";

pub fn create_c_program() -> String {
    [C_MAIN, C_ANSWER].concat()
}

pub fn create_python_program() -> String {
    format!("{PY_ANSWER}print(answer(input()))\n")
}
