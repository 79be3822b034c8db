//! The code of a Jupyter notebook, as one Python source.

use serde::Deserialize;

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<NotebookCell>,
}

#[derive(Deserialize)]
struct NotebookCell {
    cell_type: String,
    source: CellSource,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum CellSource {
    Joined(String),
    Apart(Vec<String>),
}

/// The magics that go on to run what follows them as Python.
const WRAPPERS: [&str; 5] = ["time", "timeit", "capture", "prun", "writefile"];

/// `None` if it is not a notebook.
pub fn extract_code(json: &str) -> Option<String> {
    let notebook: Notebook = serde_json::from_str(json).ok()?;
    let cells = notebook.cells.into_iter();
    let code = cells
        .filter(|cell| cell.cell_type == "code")
        .map(|cell| match cell.source {
            CellSource::Joined(text) => strip_magics(&text),
            CellSource::Apart(lines) => strip_magics(&lines.concat()),
        });
    Some(code.collect())
}

fn strip_magics(cell: &str) -> String {
    let mut lines = cell
        .lines()
        .skip_while(|line| line.trim().is_empty())
        .peekable();
    if let Some(magic) = lines.next_if(|line| line.starts_with("%%"))
        && !WRAPPERS.contains(&magic[2..].split(' ').next().unwrap_or(""))
    {
        return String::new();
    }
    let plain = |line: &str| {
        let statement = line.trim_start();
        let indent = &line[..line.len() - statement.len()];
        // `% 3` and `!= 0` may go on with the line above.
        let command = statement.strip_prefix(['%', '!']);
        let is_magic = command.is_some_and(|rest| rest.starts_with(char::is_alphabetic));
        let is_question = statement.ends_with('?') && !statement.contains([' ', '"', '\'', '#']);
        match statement.strip_prefix("%time ") {
            Some(timed) => format!("{indent}{}\n", timed.trim_start()),
            None if is_magic || is_question => format!("{indent}pass\n"),
            None => format!("{line}\n"),
        }
    };
    lines.map(plain).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn magics_go_and_python_stays() {
        for (cell, code) in [
            ("%matplotlib inline\nimport a", "pass\nimport a\n"),
            ("if a:\n  !pip install b", "if a:\n  pass\n"),
            ("%time x = f()", "x = f()\n"),
            ("\n%%time\nf()", "f()\n"),
            ("%%bash\nls", ""),
            ("len?\n# why?", "pass\n# why?\n"),
            ("a = (b\n % 3\n != 0)", "a = (b\n % 3\n != 0)\n"),
        ] {
            assert_eq!(strip_magics(cell), code);
        }
    }
}
