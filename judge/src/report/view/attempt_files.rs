//! The files of one attempt, with the text of each highlighted.

use super::highlight::highlight_source;
use super::translate_id;
use askama::Template;
use judge_core::files::get_extension;
use judge_core::text::{escape_control_characters, format_number};
use serde_json::Value;

/// A collapsible section with the files of an attempt.
#[derive(Template)]
#[template(path = "attempt_files.html")]
pub struct AttemptFiles {
    /// As in `Attempt 2, from submissions.zip`.
    pub title: String,
    /// True for the files that the grade is based on.
    pub is_counted: bool,
    /// The judged score, as in `80/100`, if the attempt was judged.
    pub score: Option<String>,
    /// The command that makes this attempt count, if another one does.
    pub select_command: Option<String>,
    pub files: Vec<FileView>,
    /// Escaped sentences on what is not in `files`.
    pub remarks: Vec<String>,
}

/// What a file is to the judge. The order is that of the list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileRole {
    /// The file with the judged program's entry point.
    Entry,
    /// A program that the instructor can choose to have judged.
    Candidate,
    /// Another file of the judged program.
    Dependency,
    Other,
}

/// One submitted file, as the review page shows it.
pub struct FileView {
    name: String,
    role: FileRole,
    size: String,
    /// The highlighted lines, or `None` if the file is binary or too large.
    source_html: Option<String>,
}

impl FileView {
    /// `text` is the decoded content of the file `name`, if it was read.
    pub fn new(name: &str, role: FileRole, byte_count: u64, text: Option<&str>) -> FileView {
        let source_html = text.filter(|text| !is_binary(text)).map(|text| {
            match extract_notebook_code(name, text) {
                Some(code) => highlight_source("notebook.py", &code),
                None => highlight_source(name, text),
            }
        });
        FileView {
            name: escape_control_characters(name),
            role,
            size: format!("{} bytes", format_number(byte_count as usize)),
            source_html,
        }
    }

    /// Returns true if the page has the file's text.
    pub fn is_shown(&self) -> bool {
        self.source_html.is_some()
    }

    fn describe_role(&self) -> Option<&'static str> {
        match self.role {
            FileRole::Entry => Some("judged"),
            FileRole::Candidate => Some("candidate"),
            FileRole::Dependency => Some("part of the judged program"),
            FileRole::Other => None,
        }
    }
}

fn is_binary(text: &str) -> bool {
    text.starts_with("%PDF-") || text.contains('\0')
}

/// Returns the code cells of the Jupyter notebook in `text`, or `None` if `name` is not a notebook.
fn extract_notebook_code(name: &str, text: &str) -> Option<String> {
    if get_extension(name) != "ipynb" {
        return None;
    }
    let notebook: Value = serde_json::from_str(text).ok()?;
    let mut code = String::new();
    for (index, cell) in notebook["cells"].as_array()?.iter().enumerate() {
        if cell["cell_type"] == "code" {
            code += &format!("# Cell {}\n", index + 1);
            // A cell's source is a string or a list of lines.
            let lines = cell["source"].as_array().into_iter().flatten();
            code.extend(lines.chain([&cell["source"]]).filter_map(Value::as_str));
            code += "\n\n";
        }
    }
    Some(code)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notebook_shows_only_its_code_cells() {
        let notebook = r#"{"cells": [
            {"cell_type": "markdown", "source": "title"},
            {"cell_type": "code", "source": ["a = 1\n", "b"], "outputs": ["1"]},
            {"cell_type": "code", "source": "c"}]}"#;
        let code = extract_notebook_code("a.ipynb", notebook);
        assert_eq!(code.unwrap(), "# Cell 2\na = 1\nb\n\n# Cell 3\nc\n\n");
        assert_eq!(extract_notebook_code("a.ipynb", "{"), None);
    }
}
