//! Combines the marks sheets into one set of values for each student.

use super::Pipeline;
use crate::decisions::{Decision, DecisionsFile, InvalidDecision, StudentIndex};
use crate::final_score::ManualPart;
use crate::marks::parse_marks;
use crate::sheets::parse_sheet;
use judge_core::error::{JudgeError, Result};
use std::collections::BTreeMap;

impl Pipeline {
    /// Returns the values that the marks sheets hold for each student in `index`. The newest sheet
    /// takes precedence. Sheets from different directories have no order, so in a merge they must
    /// agree on every key that `decisions` does not override.
    pub(super) fn read_marks_sheets(
        &self,
        decisions: &[Decision],
        manual_parts: &[ManualPart],
        index: &StudentIndex<'_>,
    ) -> Result<Vec<Decision>> {
        let mut values_by_origin: BTreeMap<_, Decision> = BTreeMap::new();
        for path in self.inputs.options.marks.iter().rev() {
            let rows = parse_sheet(&self.directory, &self.inputs, path, |bytes| {
                parse_marks(bytes, manual_parts, index)
            })?;
            for (student_index, row) in rows {
                let origin = (student_index, self.merged_sheets.get(path));
                values_by_origin.entry(origin).or_default().fill_from(&row);
            }
        }
        let mut combined = vec![Decision::default(); decisions.len()];
        for ((student_index, shard_path), values) in values_by_origin {
            let is_overridden =
                |key: &str| decisions[student_index].assignments().contains_key(key);
            let student_values = &mut combined[student_index];
            let outcome = student_values.merge(&values.remove_keys(is_overridden));
            // The directory's own sheets come first, so only a shard's can conflict.
            if let (Err(cause), Some(shard_path)) = (outcome, shard_path) {
                return Err(JudgeError::user(InvalidDecision(format!(
                    "cannot merge {}: the marks sheets disagree about {}: {cause}. Set the correct \
                     value with `judge decide`, in a shard or in the output directory",
                    shard_path.display(),
                    index.students()[student_index].student.format_label(),
                ))));
            }
            student_values.fill_from(&values);
        }
        Ok(combined)
    }

    /// Returns `sheet_values` as entries that can be bound to attempts. Each entry also has the
    /// student's `attempt` from `decisions`, which selects the attempt that its values are about.
    pub(super) fn build_sheet_entries(
        &self,
        sheet_values: &[Decision],
        decisions: &[Decision],
        index: &StudentIndex<'_>,
    ) -> DecisionsFile {
        let mut students = Vec::new();
        for (student_index, values) in sheet_values.iter().enumerate() {
            if !values.assignments().is_empty() {
                let mut entry = values.clone();
                entry.attempt = decisions[student_index].attempt;
                students.push((index.get_unique_key(student_index), entry));
            }
        }
        DecisionsFile {
            class: self.decisions.file.class.clone(),
            students,
        }
    }
}
