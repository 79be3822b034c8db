//! `decisions.yaml`: the instructor's decisions about the class and about single students.

mod bindings;
mod decision;
mod editor;
mod parser;
mod student_index;
mod values;

pub use bindings::{DecisionBindings, StaleDecision};
pub use decision::{Decision, generate_schema};
pub use parser::DecisionsFile;
pub use student_index::StudentIndex;
pub use values::{Adjustment, AttemptChoice, DaysLate, Deadline, LatePenalty, Percent};

use decision::{KeyScope, KeySpec};
use judge_core::error::{ErrorContext, JudgeError, Result};
use judge_core::text::escape_control_characters;
use judge_core::yaml::{YamlDocument, YamlPathSegment};
use parser::STUDENTS_KEY;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub const DECISIONS_FILE: &str = "decisions.yaml";
const TEMPLATE: &str = include_str!("template.yaml");

/// The parsed file together with its text.
pub struct Decisions {
    pub file: DecisionsFile,
    document: YamlDocument,
    /// False if the text differs from the file on disk.
    is_saved: bool,
}

/// A change to one key, as `judge decide` takes it.
#[derive(Clone, Debug)]
pub struct Assignment {
    /// A key such as `score` or `marks.report`.
    pub key: String,
    /// `None` removes the key.
    pub value: Option<String>,
}

/// An argument of `judge decide` that cannot be applied.
#[derive(Debug, thiserror::Error)]
#[error("{}", escape_control_characters(.0))]
pub struct InvalidDecision(pub String);

impl Assignment {
    /// Parses `KEY=VALUE`. `is_for_student` selects the keys that are allowed.
    pub fn parse(argument: &str, is_for_student: bool) -> Result<Assignment> {
        let to_error = |cause| JudgeError::user(InvalidDecision(format!("{argument}: {cause}")));
        // A file name may contain `=`, and so may a comment.
        let pair = match argument.starts_with("ignored_files.") {
            true => argument.rsplit_once('='),
            false => argument.split_once('='),
        };
        let (typed_key, value) =
            pair.ok_or_else(|| to_error("expected KEY=VALUE, such as score=85".to_owned()))?;
        let scope = if is_for_student {
            KeyScope::Student
        } else {
            KeyScope::Class
        };
        let (name, item) = typed_key.split_at(typed_key.find('.').unwrap_or(typed_key.len()));
        let key = format!(
            "{}{item}",
            KeySpec::find(name.trim(), scope).map_err(to_error)?.name
        );
        if value.trim().is_empty() {
            return Ok(Assignment { key, value: None });
        }
        let mut decision = Decision::default();
        decision.assign(&key, value).map_err(to_error)?;
        let value = decision.assignments().get(&key).cloned();
        Ok(Assignment { key, value })
    }

    /// Returns true if this assignment sets or removes `key`.
    fn covers(&self, key: &str) -> bool {
        key.strip_prefix(&self.key)
            .is_some_and(|rest| rest.is_empty() || (self.value.is_none() && rest.starts_with('.')))
    }
}

impl Decisions {
    /// Reads the file in `directory`. If there is none, its text is the commented template.
    pub fn read(directory: &Path) -> Result<Decisions> {
        let path = directory.join(DECISIONS_FILE);
        let is_saved = path.symlink_metadata().is_ok();
        let document = if is_saved {
            YamlDocument::read(&path)?
        } else {
            YamlDocument::new(&path, TEMPLATE)
        };
        Ok(Decisions {
            file: parse_document(&document)?,
            document,
            is_saved,
        })
    }

    /// Writes the file if it is new or was edited.
    pub fn save(&self) -> Result<()> {
        match self.is_saved {
            true => Ok(()),
            false => judge_core::files::write_atomically(
                &self.document.path,
                self.document.text.as_bytes(),
            ),
        }
    }

    /// Applies each of `edits` to the entry of the student with the given key, or else to the top level.
    pub fn edit(&mut self, edits: &[(Option<String>, Assignment)]) -> Result<()> {
        let mut expected = flatten(&self.file);
        let mut text = self.document.text.clone();
        for (student_key, assignment) in edits {
            let Assignment { key, value } = assignment;
            let parents = student_key
                .iter()
                .flat_map(|student_key| [STUDENTS_KEY, student_key]);
            text = editor::set_value(
                &text,
                &Vec::from_iter(parents.chain(key.splitn(2, '.'))),
                value.as_deref(),
            );
            expected.retain(|(own_student, own_key), _| {
                own_student != student_key || !assignment.covers(own_key)
            });
            expected.extend(
                value
                    .clone()
                    .map(|value| ((student_key.clone(), key.clone()), value)),
            );
        }
        let document = YamlDocument::new(&self.document.path, &text);
        match parse_document(&document) {
            Ok(file) if flatten(&file) == expected => {
                self.is_saved &= text == self.document.text;
                (self.file, self.document) = (file, document);
                Ok(())
            }
            _ => Err("its YAML layout is too unusual to change safely. Edit it by hand, or write one key on each line")
                .or_user_error("edit", &self.document.path),
        }
    }

    /// Returns the decision about each student in `index`, which is empty for most.
    pub fn resolve(&self, index: &StudentIndex<'_>) -> Result<Vec<Decision>> {
        let mut decisions = vec![Decision::default(); index.students().len()];
        for (key, decision) in self
            .file
            .students
            .iter()
            .filter(|(_, decision)| !decision.assignments().is_empty())
        {
            for student in index
                .find(key)
                .map_err(|cause| self.create_error_at_key(key, &cause))?
            {
                decisions[student].merge(decision).map_err(|cause| {
                    let label = index.students()[student].student.format_label();
                    self.create_error_at_key(key, &format!("{label}: {cause}"))
                })?;
            }
        }
        Ok(decisions)
    }

    /// Returns the path that the value of a `submission` key refers to.
    pub fn resolve_path(&self, submission: &str) -> PathBuf {
        self.document.path.with_file_name("").join(submission)
    }

    /// Returns an error at the last line that has `key`.
    pub fn create_error_at_key(&self, key: &str, cause: &str) -> JudgeError {
        let has_key = |line: &str| {
            let own_key = line
                .split_once(':')
                .map(|(own_key, _)| own_key.trim().trim_matches(['"', '\'']));
            own_key == Some(key)
        };
        self.create_error_at_line(has_key, cause)
    }

    /// Returns an error at the last line that satisfies `is_match`. The text is searched, because
    /// a key may occur twice.
    pub fn create_error_at_line(&self, is_match: impl Fn(&str) -> bool, cause: &str) -> JudgeError {
        if !self.is_saved {
            return JudgeError::user(InvalidDecision(cause.to_owned()));
        }
        let lines = (1..).zip(self.document.text.lines());
        match lines
            .filter(|(_, line)| !line.trim_start().starts_with('#') && is_match(line))
            .last()
        {
            Some((number, line)) => {
                let column = line.len() - line.trim_start().len() + 1;
                self.document
                    .create_error_at_position((number, column), cause)
            }
            None => self
                .document
                .create_error_at(&[YamlPathSegment::Key(STUDENTS_KEY)], cause),
        }
    }
}

fn parse_document(document: &YamlDocument) -> Result<DecisionsFile> {
    Ok(document
        .parse::<Option<DecisionsFile>>()?
        .unwrap_or_default())
}

/// Returns every value in `file`, by student key (`None` at the top level) and by key.
pub fn flatten(file: &DecisionsFile) -> BTreeMap<(Option<String>, String), String> {
    let students = file
        .students
        .iter()
        .map(|(student_key, decision)| (Some(student_key), decision));
    let mut values = BTreeMap::new();
    for (student_key, decision) in students.chain([(None, &file.class)]) {
        for (key, value) in decision.assignments() {
            values.insert((student_key.cloned(), key.clone()), value.clone());
        }
    }
    values
}
