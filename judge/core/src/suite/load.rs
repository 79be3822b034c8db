//! Loads a suite from case files.

use super::format::CaseFile;
use super::problem_selection::select_problem;
use super::validate::validate_group;
use super::{Group, Suite, discovery};
use crate::error::{JudgeError, Result};
use crate::problem::Problem;
use crate::rules::RuleOverrides;
use crate::text::escape_control_characters;
use crate::yaml::{NormalizedKeys, YamlDocument, YamlPathSegment};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
#[error(
    "{} has no cases for {problem}. Add a case file for that part, or select another with --part",
    escape_control_characters(location)
)]
struct PartWithoutCases {
    location: String,
    problem: Problem,
}

/// A case file whose keys are parsed, but whose boards are not yet validated.
pub(super) struct ParsedCaseFile {
    file: CaseFile,
    pub document: YamlDocument,
    /// The problem that the file names, if any.
    pub problem: Option<Problem>,
}

impl Suite {
    /// Loads the case files in `paths`, which are files or directories. `requested` is the problem in
    /// `--problem`.
    pub fn load(
        paths: &[PathBuf],
        requested: Option<Problem>,
        overrides: &RuleOverrides,
    ) -> Result<Suite> {
        Suite::load_part(paths, requested, None, overrides)
    }

    /// Like [`Suite::load`], but loads only the part `part_name` if that is given.
    pub fn load_part(
        paths: &[PathBuf],
        requested: Option<Problem>,
        part_name: Option<&str>,
        overrides: &RuleOverrides,
    ) -> Result<Suite> {
        let name = Vec::from_iter(paths.iter().map(|path| path.to_string_lossy())).join(", ");
        load_documents(
            &name,
            discovery::read_documents(paths)?,
            requested,
            part_name,
            overrides,
        )
    }

    /// Creates the suite `name` from the case files in `documents`.
    pub fn from_documents(
        name: String,
        documents: Vec<YamlDocument>,
        requested: Option<Problem>,
        overrides: &RuleOverrides,
    ) -> Result<Suite> {
        load_documents(&name, documents, requested, None, overrides)
    }
}

fn load_documents(
    name: &str,
    documents: Vec<YamlDocument>,
    requested: Option<Problem>,
    part_name: Option<&str>,
    overrides: &RuleOverrides,
) -> Result<Suite> {
    let mut files = parse_case_files(documents, requested)?;
    let total_file_count = files.len();
    let problem = select_problem(&mut files, requested, name)?;
    for parsed in &files {
        parsed.check_part_names(problem)?;
        if parsed.file.cases.is_empty() {
            return Err(parsed
                .document
                .create_error_at(&[YamlPathSegment::Key("cases")], "this file has no cases"));
        }
    }
    let mut suite = Suite::from_parts(problem.select_part(part_name)?, |problem| {
        let mut groups: Vec<_> = files
            .iter()
            .filter(|parsed| parsed.applies_to(problem))
            .map(|parsed| validate_group(&parsed.file, &parsed.document, problem, overrides))
            .collect::<Result<_>>()?;
        if groups.is_empty() {
            let location = name.to_owned();
            return Err(JudgeError::user(PartWithoutCases { location, problem }));
        }
        deduplicate_group_names(&mut groups);
        Ok(Suite::new(name, problem, groups))
    })?;
    suite.label.other_problem_file_count = total_file_count - files.len();
    Ok(suite)
}

/// Parses a case file that is being edited and may have no cases yet. Returns its group for each part
/// that it applies to, or one group if the problem has no parts. `fallback` is the problem of a file that
/// names none.
pub fn read_draft(document: &YamlDocument, fallback: Option<Problem>) -> Result<Vec<Group>> {
    let file = ParsedCaseFile::parse_keys(document)?;
    let parsed = ParsedCaseFile::resolve(file, document.clone(), fallback)?;
    let problem = parsed.problem.or(fallback).unwrap_or_default();
    parsed.check_part_names(problem)?;
    let problems = problem.list_judged_problems().into_iter();
    problems
        .filter(|&problem| parsed.applies_to(problem))
        .map(|problem| validate_group(&parsed.file, document, problem, &RuleOverrides::default()))
        .collect()
}

impl ParsedCaseFile {
    pub fn parse_keys(document: &YamlDocument) -> Result<CaseFile> {
        document.parse().map(|NormalizedKeys(file)| file)
    }

    /// Loads the problem that `file` names. If that is a problem file which has been moved, `requested`
    /// takes its place, provided that it has the same file name.
    pub fn resolve(
        file: CaseFile,
        document: YamlDocument,
        requested: Option<Problem>,
    ) -> Result<ParsedCaseFile> {
        let problem = file
            .problem
            .as_deref()
            .map(|name| find_problem(name, &document, requested));
        Ok(ParsedCaseFile {
            problem: problem.transpose()?,
            file,
            document,
        })
    }

    fn get_part_names(&self) -> &[String] {
        self.file.part.as_ref().map_or(&[], |names| &names.0)
    }

    /// Fails unless each name in `part` is a part of `problem` that the judge scores.
    fn check_part_names(&self, problem: Problem) -> Result<()> {
        for name in self.get_part_names() {
            problem.select_part(Some(name)).map_err(|error| {
                self.document
                    .create_error_at(&[YamlPathSegment::Key("part")], &error.to_string())
            })?;
        }
        Ok(())
    }

    /// Returns true if the file names the part that `problem` is, or names no part.
    fn applies_to(&self, problem: Problem) -> bool {
        let names = self.get_part_names();
        names.is_empty()
            || problem
                .part
                .as_ref()
                .is_some_and(|part| names.contains(&part.name))
    }
}

/// Loads the problem `name`, which is the value of `problem` in `document`.
fn find_problem(
    name: &str,
    document: &YamlDocument,
    requested: Option<Problem>,
) -> Result<Problem> {
    let directory = document.path.parent().unwrap_or(Path::new(""));
    let error = match Problem::find(name, directory) {
        // An error in an existing problem file shows the line of that file.
        Err(error) if !directory.join(name).is_file() => error,
        found => return found,
    };
    let moved = requested.filter(|problem| {
        let path = problem.path.as_deref();
        path.is_some_and(|path| path.file_name() == Path::new(name).file_name())
    });
    moved.ok_or_else(|| {
        document.create_error_at(&[YamlPathSegment::Key("problem")], &error.to_string())
    })
}

/// Parses `documents`, except for problem files that lie among their cases.
fn parse_case_files(
    documents: Vec<YamlDocument>,
    requested: Option<Problem>,
) -> Result<Vec<ParsedCaseFile>> {
    let mut files = Vec::new();
    for document in documents {
        let path = document.path.canonicalize().ok();
        let file = ParsedCaseFile::parse_keys(&document);
        files.push((
            path,
            file.and_then(|file| ParsedCaseFile::resolve(file, document, requested)),
        ));
    }
    let problems = files
        .iter()
        .filter_map(|(_, file)| file.as_ref().ok()?.problem);
    let problem_paths: HashSet<_> = problems
        .chain(requested)
        .filter_map(|problem| problem.path.as_ref()?.canonicalize().ok())
        .collect();
    files.retain(|(path, _)| {
        path.as_ref()
            .is_none_or(|path| !problem_paths.contains(path))
    });
    files.into_iter().map(|(_, file)| file).collect()
}

/// Appends ` (2)`, ` (3)` and so on to repeated names, because gradebook columns are keyed by name.
fn deduplicate_group_names(groups: &mut [Group]) {
    let mut used_names = HashSet::new();
    for Group { config, .. } in groups {
        let base_name = config.name.clone();
        for copy_number in 2.. {
            if used_names.insert(config.name.clone()) {
                break;
            }
            config.name = format!("{base_name} ({copy_number})");
        }
    }
}
