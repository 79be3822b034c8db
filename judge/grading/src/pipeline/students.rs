//! The pipeline's stages from the import log to students with their decisions.

use super::Pipeline;
use crate::config::Config;
use crate::decisions::{DecisionsFile, StaleDecision, StudentIndex};
use crate::digest::{Digest, get_blob_name};
use crate::final_score::ManualPart;
use crate::identity::{MatchedStudent, UnassignedFile, match_students};
use crate::judging::ReusePolicy;
use crate::lms::{Rosters, SheetRow};
use crate::notice::Notice;
use crate::replay::{ImportedClass, replay_log};
use crate::selection::DecidedStudent;
use crate::sheets::{load_rosters, resolve_roster};
use crate::store::{OutputDirectory, PathBase};
use judge_core::error::{ErrorContext, Result};
use judge_core::files::resolve_path;
use judge_runner::archive::{ArchiveEntry, ArchiveReader, UnpackBudget};
use sandbox::Sandbox;
use std::collections::{BTreeMap, HashSet};
use std::path::Path;

/// Every student of the class, whichever shard they are in.
pub struct ResolvedClass {
    pub students: Vec<DecidedStudent>,
    pub unassigned_files: Vec<UnassignedFile>,
    pub rosters: Rosters,
}

impl ResolvedClass {
    /// Returns a digest of the students and their files, which the shards of a class share.
    pub fn compute_digest(&self) -> Result<Digest> {
        let students = self.students.iter().map(|DecidedStudent { matched, .. }| {
            let attempts = matched
                .attempts
                .iter()
                .map(|imported| imported.compute_content_digest());
            (&matched.student, Vec::from_iter(attempts))
        });
        Digest::from_json(&Vec::from_iter(students))
    }
}

impl Pipeline {
    /// Derives the students from the imports and rosters, and applies the decisions and marks.
    pub(super) fn resolve_class(
        &mut self,
        manual_parts: &[ManualPart],
        config: &Config,
        reuse: ReusePolicy,
    ) -> Result<ResolvedClass> {
        let (mut imported, rosters) = self.replay_imports()?;
        let skipped_rows = rosters
            .resolved_roster
            .iter()
            .flat_map(|roster| &roster.skipped_rows);
        let skipped_rows = Vec::from_iter(skipped_rows.map(SheetRow::format_excerpt));
        self.notices
            .extend((!skipped_rows.is_empty()).then_some(Notice::SkippedRosterRows(skipped_rows)));
        let matched = match_students(&imported.submitters, &rosters);
        let index = StudentIndex::new(&matched);
        let decisions = self.decisions.resolve(&index)?;
        self.validate_marks(manual_parts)?;
        let sheet_values = self.read_marks_sheets(&decisions, manual_parts, &index)?;
        let sheet_entries = self.build_sheet_entries(&sheet_values, &decisions, &index);
        self.store_replacements(config.options.create_sandbox()?, reuse)?;
        self.bind_decisions(&sheet_entries, &index, &rosters)?;

        let inputs = &self.inputs;
        let stale_in_file = inputs.bindings.find_stale(&self.decisions.file, &index);
        let stale_in_sheets = inputs.sheet_bindings.find_stale(&sheet_entries, &index);
        let stale = stale_in_file.into_iter().zip(stale_in_sheets);
        let mut students = Vec::new();
        for (student_index, (mut decision, (mut stale_decisions, stale_values))) in
            decisions.into_iter().zip(stale).enumerate()
        {
            let effective_values = stale_values
                .into_iter()
                .filter(|stale| !decision.assignments().contains_key(&stale.key));
            stale_decisions.extend(effective_values.map(|stale| StaleDecision {
                is_from_sheet: true,
                ..stale
            }));
            decision.fill_from(&sheet_values[student_index]);
            let is_void = |key: &str| {
                stale_decisions
                    .iter()
                    .any(|stale| stale.is_void() && stale.key == key)
            };
            students.push(DecidedStudent {
                matched: matched[student_index].clone(),
                key: index.get_unique_key(student_index),
                decision: decision.remove_keys(is_void),
                stale_decisions,
            });
        }
        self.add_student_notices(&students);

        let replacement_blobs = self
            .inputs
            .replacements
            .values()
            .flatten()
            .filter_map(get_blob_name);
        imported.resolve_unassigned_files(&replacement_blobs.map(str::to_owned).collect());
        let ignored_files = &self.decisions.file.class.ignored_files;
        let unassigned_files = imported
            .unassigned_files
            .into_keys()
            .filter(|file| !ignored_files.contains(&file.file));
        Ok(ResolvedClass {
            students,
            unassigned_files: unassigned_files.collect(),
            rosters,
        })
    }

    /// Returns the result of the import log, and the rosters resolved against it.
    pub(super) fn replay_imports(&self) -> Result<(ImportedClass, Rosters)> {
        let mut rosters = load_rosters(&self.directory, &self.inputs)?;
        let imported = replay_log(&self.directory, &self.inputs.imports, &rosters)?;
        // Resolving the roster needs submissions, so it would report an empty download as its own error.
        self.ensure_submissions_exist(&imported)?;
        resolve_roster(
            &self.directory,
            &self.inputs,
            &mut rosters,
            &imported.submitters,
        )?;
        Ok((imported, rosters))
    }

    /// Fails if a download that this command was given has no submissions, or there is no import.
    fn ensure_submissions_exist(&self, imported: &ImportedClass) -> Result<()> {
        let mut empty_imports = imported.empty_imports.iter();
        if let Some(import) =
            empty_imports.find(|import| self.given_imports.contains(&import.digest))
        {
            let path = PathBase::new(self.directory.root()).to_local(&import.path);
            return Err("it holds no submissions").or_user_error("grade", &path);
        }
        if self.inputs.imports.is_empty() {
            return Err("it has no submissions yet. Give a download as CLASS")
                .or_user_error("grade", self.directory.root());
        }
        Ok(())
    }

    /// Fails if `decisions.yaml` has a mark for a part that is not among `manual_parts`.
    fn validate_marks(&self, manual_parts: &[ManualPart]) -> Result<()> {
        let names = Vec::from_iter(manual_parts.iter().map(|part| &*part.name));
        let mut marked_parts = self
            .decisions
            .file
            .students
            .iter()
            .flat_map(|(_, decision)| decision.marks.keys());
        let Some(part) = marked_parts.find(|part| !names.contains(&part.as_str())) else {
            return Ok(());
        };
        let advice = match names[..] {
            [] => "the problem has none".to_owned(),
            _ => format!("the manual parts are {}", names.join(", ")),
        };
        let cause = format!("`{part}` is not a manual part; {advice}");
        Err(self
            .decisions
            .create_error_at_line(|line| line.contains(&format!("{part}:")), &cause))
    }

    /// Stores the files that `submission` decisions name. If one is gone, its stored copy is used.
    fn store_replacements(&mut self, sandbox: Sandbox, reuse: ReusePolicy) -> Result<()> {
        let mut replacements = BTreeMap::new();
        for (student_key, decision) in &self.decisions.file.students {
            let Some(value) = &decision.submission else {
                continue;
            };
            let (path, stored) = (
                self.decisions.resolve_path(value),
                self.inputs.replacements.get(value),
            );
            let entries = match stored {
                Some(stored) if reuse == ReusePolicy::SameInputs || !path.exists() => {
                    stored.clone()
                }
                _ => store_replacement(&self.directory, &path, sandbox).map_err(|cause| {
                    self.decisions.create_error_at_line(
                        |line| line.contains("submission") && line.contains(value),
                        &cause,
                    )
                })?,
            };
            if stored.is_some_and(|stored| *stored != entries) {
                // New contents under the same name are a new decision.
                self.inputs.bindings.remove(student_key, "submission");
            }
            replacements.insert(value.clone(), entries);
        }
        self.inputs.replacements = replacements;
        Ok(())
    }

    /// Binds each new decision, and each new value in `sheet_entries`, to the attempt that its author
    /// saw, which is the one from before this command's imports.
    fn bind_decisions(
        &mut self,
        sheet_entries: &DecisionsFile,
        index: &StudentIndex<'_>,
        rosters: &Rosters,
    ) -> Result<()> {
        let has_new_imports =
            !self.previous_imports.is_empty() && self.previous_imports != self.inputs.imports;
        for (bindings, file) in [
            (&mut self.inputs.bindings, &self.decisions.file),
            (&mut self.inputs.sheet_bindings, sheet_entries),
        ] {
            bindings.retain_current(file);
            if has_new_imports && self.shards.is_empty() && bindings.has_unbound_decision(file) {
                let previous = replay_log(&self.directory, &self.previous_imports, rosters)?;
                bindings.bind(
                    file,
                    &StudentIndex::new(&match_students(&previous.submitters, rosters)),
                );
            }
            bindings.bind(file, index);
        }
        Ok(())
    }

    fn add_student_notices(&mut self, students: &[DecidedStudent]) {
        let known_numbers: HashSet<_> = self
            .previous_imports
            .iter_active()
            .map(|import| import.number)
            .collect();
        let (mut new, mut later, mut excluded) = (Vec::new(), Vec::new(), Vec::new());
        for DecidedStudent {
            matched, decision, ..
        } in students
        {
            let list = match self.classify_attempts(matched, &known_numbers) {
                _ if decision.exclude == Some(true) => &mut excluded,
                Some(true) => &mut new,
                Some(false) => &mut later,
                None => continue,
            };
            list.push(matched.student.format_label());
        }
        self.notices
            .extend((!new.is_empty()).then_some(Notice::NewAttempts(new)));
        self.notices
            .extend((!later.is_empty()).then_some(Notice::LaterAttempts(later)));
        self.notices
            .extend((!excluded.is_empty()).then_some(Notice::Excluded(excluded)));
    }

    /// For a student with several attempts, returns `Some(true)` if this command added the latest,
    /// and `Some(false)` if it was given only an earlier one.
    fn classify_attempts(
        &self,
        student: &MatchedStudent,
        known_numbers: &HashSet<usize>,
    ) -> Option<bool> {
        let (latest, earlier) = student
            .attempts
            .split_last()
            .filter(|(_, earlier)| !earlier.is_empty())?;
        if self.given_imports.contains(&latest.import.digest) {
            return (!known_numbers.contains(&latest.import.number)).then_some(true);
        }
        let is_given = earlier
            .iter()
            .any(|imported| self.given_imports.contains(&imported.import.digest));
        is_given.then_some(false)
    }
}

/// Copies the file or directory at `path` into the blob store of `directory`.
pub(super) fn store_replacement(
    directory: &OutputDirectory,
    path: &Path,
    sandbox: Sandbox,
) -> Result<Vec<ArchiveEntry>, String> {
    if resolve_path(directory.root()).starts_with(resolve_path(path)) {
        return Err(format!(
            "`submission` path {} contains the output directory",
            path.display()
        ));
    }
    let to_cause =
        |error: &dyn std::error::Error| format!("cannot read {}: {error}", path.display());
    path.metadata().map_err(|error| to_cause(&error))?;
    let mut reader = ArchiveReader::new(&directory.blobs, UnpackBudget::for_submission(), sandbox);
    reader
        .read_submission(path)
        .map_err(|error| to_cause(&error))
}
