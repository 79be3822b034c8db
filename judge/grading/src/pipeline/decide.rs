//! `judge decide`: changes the decisions.

use super::Pipeline;
use crate::decisions::{Assignment, InvalidDecision, StudentIndex};
use crate::identity::match_students;
use crate::store::PathBase;
use judge_core::error::{JudgeError, Result};
use std::path::Path;

impl Pipeline {
    /// Applies `assignments` to the student that `student_key` names, or else to the class.
    /// Assigning a value again confirms it for the attempt that counts now.
    pub fn decide(
        &mut self,
        student_key: Option<&str>,
        assignments: Vec<Assignment>,
    ) -> Result<()> {
        let Some(student_key) = student_key else {
            return self.decisions.edit(&Vec::from_iter(
                assignments.into_iter().map(|assignment| (None, assignment)),
            ));
        };
        let is_removal = assignments
            .iter()
            .all(|assignment| assignment.value.is_none());
        let entry_keys = self.find_entry_keys(student_key, is_removal)?;
        let mut edits = Vec::new();
        for mut assignment in assignments {
            if let Some(path) = assignment
                .value
                .as_mut()
                .filter(|_| assignment.key == "submission")
            {
                // A path on the command line is relative to the current directory, if it exists there.
                if Path::new(path).exists() {
                    *path = PathBase::new(self.directory.root())
                        .to_stored(Path::new(path))
                        .to_string_lossy()
                        .into_owned();
                }
                self.inputs.replacements.remove(path);
            }
            // The key may be in several entries of one student. Only the first keeps it.
            for (index, entry_key) in entry_keys.iter().enumerate() {
                let value = assignment.value.clone().filter(|_| index == 0);
                self.inputs.bindings.remove(entry_key, &assignment.key);
                edits.push((
                    Some(entry_key.clone()),
                    Assignment {
                        key: assignment.key.clone(),
                        value,
                    },
                ));
            }
        }
        self.decisions.edit(&edits)
    }

    /// Returns the keys of the entries in `decisions.yaml` that are about the same students as
    /// `student_key`, or a key for a new entry. With `is_removal`, the student need not exist any more.
    fn find_entry_keys(&self, student_key: &str, is_removal: bool) -> Result<Vec<String>> {
        let (imported, rosters) = self.replay_imports()?;
        let students = match_students(&imported.submitters, &rosters);
        let index = StudentIndex::new(&students);
        let written_keys = self
            .decisions
            .file
            .students
            .iter()
            .map(|(key, _)| key.clone());
        let found = match index.find(student_key) {
            Ok(found) => found,
            Err(_) if is_removal && written_keys.clone().any(|key| key == student_key) => {
                return Ok(vec![student_key.to_owned()]);
            }
            Err(cause) => return Err(JudgeError::user(InvalidDecision(cause))),
        };
        let mut keys = Vec::new();
        for key in written_keys.filter(|key| index.look_up(key) == found) {
            keys.extend((!keys.contains(&key)).then_some(key));
        }
        if keys.is_empty() {
            keys.push(match found[..] {
                [student] => index.get_unique_key(student),
                _ => student_key.to_owned(),
            });
        }
        Ok(keys)
    }
}
