//! Decides which problem a set of case files is for.

use super::discovery::CASE_FILE_EXTENSIONS;
use super::load::ParsedCaseFile;
use crate::error::{JudgeError, Result};
use crate::files::get_extension;
use crate::problem::Problem;
use crate::text::{escape_control_characters, format_count};
use crate::yaml::YamlDocument;
use std::fs;
use std::path::Path;

#[derive(Debug, thiserror::Error)]
enum ProblemMismatch {
    #[error(
        "{} has cases for several problems: {examples}. Choose one with --problem, or correct the files' `problem` keys",
        escape_control_characters(location)
    )]
    SeveralProblems { location: String, examples: String },
    #[error(
        "{} has no cases for {problem}, and {} for another problem",
        escape_control_characters(location),
        format_count(*file_count, "file")
    )]
    OnlyOtherProblems {
        location: String,
        problem: Problem,
        file_count: usize,
    },
}

/// Returns the problem to judge, and removes the files of other problems from `files`, which were found
/// at `location`. `requested` is the problem in `--problem`.
pub(super) fn select_problem(
    files: &mut Vec<ParsedCaseFile>,
    requested: Option<Problem>,
    location: &str,
) -> Result<Problem> {
    let problem = match requested {
        Some(problem) => problem,
        None => find_only_problem(files, location)?.unwrap_or_default(),
    };
    // A file without `problem` belongs to the default problem, or to `requested` if no file names that.
    let is_stated = files.iter().any(|file| file.problem == Some(problem));
    let implied = requested.filter(|_| !is_stated).unwrap_or_default();
    let file_count = files.len();
    files.retain(|file| file.problem.unwrap_or(implied) == problem);
    if files.is_empty() {
        return Err(JudgeError::user(ProblemMismatch::OnlyOtherProblems {
            location: location.to_owned(),
            problem,
            file_count,
        }));
    }
    Ok(problem)
}

/// Returns the problem of the case files directly in `directory`, for a new file there. Returns `None`
/// if there are none, and fails if they disagree. Other YAML files are ignored.
pub fn find_directory_problem(directory: &Path) -> Result<Option<Problem>> {
    let directory = if directory == Path::new("") {
        Path::new(".")
    } else {
        directory
    };
    let entries = fs::read_dir(directory).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
    paths.retain(|path| path.is_file() && CASE_FILE_EXTENSIONS.contains(&&*get_extension(path)));
    paths.sort();
    let mut files = Vec::new();
    for document in paths.iter().flat_map(|path| YamlDocument::read(path)) {
        if let Ok(file) = ParsedCaseFile::parse_keys(&document) {
            files.push(ParsedCaseFile::resolve(file, document, None)?);
        }
    }
    find_only_problem(&files, &directory.to_string_lossy())
}

/// Returns the one problem of `files`, and fails if they have several.
fn find_only_problem(files: &[ParsedCaseFile], location: &str) -> Result<Option<Problem>> {
    let mut first_files: Vec<(Problem, &Path)> = Vec::new();
    for file in files
        .iter()
        .filter(|file| !is_alternative_suite(file, files))
    {
        let problem = file.problem.unwrap_or_default();
        if first_files.iter().all(|&(listed, _)| listed != problem) {
            first_files.push((problem, &file.document.path));
        }
    }
    if first_files.len() <= 1 {
        return Ok(first_files.first().map(|&(problem, _)| problem));
    }
    let examples = first_files.iter().map(|(problem, path)| {
        format!(
            "{problem} in {}",
            escape_control_characters(&path.to_string_lossy())
        )
    });
    Err(JudgeError::user(ProblemMismatch::SeveralProblems {
        location: location.to_owned(),
        examples: Vec::from_iter(examples).join(", "),
    }))
}

/// Returns true if `file` is in the layout of `cases init`, which puts each further default problem in a
/// subdirectory of that name beside the other `files`. Only `--problem` selects such a file.
fn is_alternative_suite(file: &ParsedCaseFile, files: &[ParsedCaseFile]) -> bool {
    let Some(problem) = file
        .problem
        .filter(|&stated| Problem::list_defaults().any(|problem| problem == stated))
    else {
        return false;
    };
    let Some(directory) = file
        .document
        .path
        .parent()
        .filter(|path| path.ends_with(problem.name()))
    else {
        return false;
    };
    files
        .iter()
        .any(|other| other.document.path.parent() == directory.parent())
}
