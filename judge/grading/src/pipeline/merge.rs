//! `judge merge`: adds the inputs of finished shards to those of an output directory.

use super::Pipeline;
use super::students::store_replacement;
use crate::decisions::{Assignment, Decisions, InvalidDecision, flatten};
use crate::digest::{Digest, get_blob_name};
use crate::export::ExportLedger;
use crate::generated_suite::CASES_DIRECTORY;
use crate::shard::ensure_complete;
use crate::store::{OutputDirectory, PathBase, StoredInputs, copy_tree, list_tree, move_path};
use judge_core::error::{ErrorContext, JudgeError, Result};
use judge_runner::archive::ArchiveEntry;
use sandbox::Sandbox;
use std::fs;
use std::path::{Path, PathBuf};

/// Holds the files that the shards' `submission` decisions name.
const REPLACEMENTS_DIRECTORY: &str = "replacements";

/// All the shards of one class, each with its path.
pub struct ShardSet(Vec<(PathBuf, OutputDirectory)>);

impl ShardSet {
    /// Opens the shards at `paths`. Fails unless they are finished, consistent and complete.
    pub fn open(paths: &[PathBuf]) -> Result<ShardSet> {
        let shards = paths
            .iter()
            .map(|path| Ok((path.clone(), OutputDirectory::open_shard(path)?)));
        let shards = shards.collect::<Result<_>>()?;
        ensure_complete(paths)?;
        Ok(ShardSet(shards))
    }
}

impl Pipeline {
    /// Adds the imports, options, decisions and results of `shards`. Afterwards the output directory
    /// needs none of their files.
    pub fn merge(&mut self, shards: ShardSet, sandbox: Sandbox) -> Result<()> {
        let mut suite_shard = None;
        for (index, (path, shard)) in shards.0.iter().enumerate() {
            let mut inputs = StoredInputs::read(shard)?;
            // An assistant's copy of the whole class may predate a repair of the suite.
            let is_copy = inputs.options.shard.is_none() && !self.previous_imports.is_empty();
            let provides_suite = index == 0 && !is_copy;
            self.directory.copy_blobs_from(shard)?;
            self.merge_decisions(path, &inputs, sandbox)?;
            self.merge_marks_sheets(path, &mut inputs);
            self.merge_inputs(path, inputs, provides_suite);
            self.ledger.merge(ExportLedger::read(shard)?);
            suite_shard = suite_shard.or(provides_suite.then_some(shard));
        }
        if let Some(shard) = suite_shard {
            self.copy_case_directories(shard)?;
        }
        self.shards = shards.0.into_iter().map(|(_, shard)| shard).collect();
        Ok(())
    }

    /// Moves the marks sheets out of `shard`, and adds those with new contents. Each is stored under
    /// a path that has its digest, because sheets from different machines often have equal paths.
    fn merge_marks_sheets(&mut self, shard_path: &Path, shard: &mut StoredInputs) {
        let base = PathBase::new(self.directory.root());
        let own = &mut self.inputs;
        for path in std::mem::take(&mut shard.options.marks) {
            let Some(sheet) = shard.sheets.get(&path).cloned() else {
                continue;
            };
            let mut own_sheets = own
                .options
                .marks
                .iter()
                .filter_map(|path| own.sheets.get(path));
            if own_sheets.any(|own_sheet| own_sheet.blob == sheet.blob) {
                continue;
            }
            let stored_path = base
                .to_stored(shard_path)
                .join(format!("{:.8}", sheet.blob))
                .join(path.file_name().unwrap_or_default());
            own.sheets.insert(stored_path.clone(), sheet);
            own.options.marks.push(stored_path.clone());
            self.merged_sheets
                .insert(stored_path, shard_path.to_owned());
        }
    }

    /// Adds the imports and rosters of the shard at `shard_path`. If `provides_suite`, its suite and
    /// judging options replace the stored ones, because the results were judged with them.
    fn merge_inputs(&mut self, shard_path: &Path, shard: StoredInputs, provides_suite: bool) {
        let (shard_base, own_base) = (
            PathBase::new(shard_path),
            PathBase::new(self.directory.root()),
        );
        let rebase = |path: &Path| match path.starts_with(CASES_DIRECTORY) {
            true => path.to_owned(),
            false => own_base.to_stored(&shard_base.to_absolute(path)),
        };
        let (own, options) = (&mut self.inputs, shard.options.map_paths(rebase));
        own.imports.merge(&shard.imports, rebase);
        own.bindings.merge(shard.bindings);
        own.sheet_bindings.merge(shard.sheet_bindings);
        for (path, sheet) in shard.sheets {
            own.sheets.entry(rebase(&path)).or_insert(sheet);
        }
        own.options.fill_from(&options);
        own.options.shard = None;
        if provides_suite {
            (own.options.judge, own.options.encoding) = (options.judge, options.encoding);
            own.config_files = shard
                .config_files
                .into_iter()
                .map(|(path, digest)| (rebase(&path), digest))
                .collect();
            (own.class_seed, own.missing_flags) = (shard.class_seed, shard.missing_flags);
        }
    }

    /// Adds the decisions of the shard at `shard_path`. Fails if one contradicts a present decision.
    fn merge_decisions(
        &mut self,
        shard_path: &Path,
        shard: &StoredInputs,
        sandbox: Sandbox,
    ) -> Result<()> {
        let shard_decisions = Decisions::read(shard_path)?;
        let own_values = flatten(&self.decisions.file);
        let mut edits = Vec::new();
        for ((student_key, key), mut value) in flatten(&shard_decisions.file) {
            let own_value = own_values.get(&(student_key.clone(), key.clone()));
            let mut is_same = own_value == Some(&value);
            if key == "submission" {
                let entries = self.read_replacement(&shard_decisions, shard, &value, sandbox)?;
                let own_entries = own_value
                    .map(|own| self.read_replacement(&self.decisions, &self.inputs, own, sandbox));
                is_same = own_entries
                    .transpose()?
                    .is_some_and(|own_entries| own_entries == entries);
                if own_value.is_none() {
                    let new_value = self.write_replacement(&value, entries)?;
                    let student_key = student_key.as_deref().unwrap_or_default();
                    self.inputs
                        .bindings
                        .copy_from(&shard.bindings, student_key, &key, &new_value);
                    value = new_value;
                }
            }
            match own_value {
                None => edits.push((
                    student_key,
                    Assignment {
                        key,
                        value: Some(value),
                    },
                )),
                Some(_) if is_same => {}
                Some(own_value) => {
                    let subject = student_key.map_or("the class".to_owned(), |student_key| {
                        format!("student {student_key}")
                    });
                    return Err(JudgeError::user(InvalidDecision(format!(
                        "cannot merge {}: its decision `{key}: {value}` for {subject} conflicts with `{key}: {own_value}` in \
                         another shard or in {}. Remove one of them",
                        shard_path.display(),
                        self.directory.root().display(),
                    ))));
                }
            }
        }
        self.decisions.edit(&edits)
    }

    /// Returns the files that `value`, a `submission` in `decisions`, names.
    fn read_replacement(
        &self,
        decisions: &Decisions,
        inputs: &StoredInputs,
        value: &str,
        sandbox: Sandbox,
    ) -> Result<Vec<ArchiveEntry>> {
        match inputs.replacements.get(value) {
            Some(entries) => Ok(entries.clone()),
            None => store_replacement(&self.directory, &decisions.resolve_path(value), sandbox)
                .map_err(|cause| {
                    decisions.create_error_at_line(|line| line.contains(value), &cause)
                }),
        }
    }

    /// Writes `entries`, which a shard's decision `value` names, and returns their path.
    fn write_replacement(&mut self, value: &str, entries: Vec<ArchiveEntry>) -> Result<String> {
        let name = Path::new(value)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        let parent = format!(
            "{REPLACEMENTS_DIRECTORY}/{:.8}",
            Digest::from_entries(&entries)
        );
        let new_value = format!("{parent}/{name}");
        let is_single_file = matches!(&entries[..], [entry] if entry.path() == name);
        let root = Path::new(if is_single_file { &parent } else { &new_value });
        for entry in &entries {
            if let Some(bytes) =
                get_blob_name(entry).and_then(|blob_name| self.directory.read_blob(blob_name))
            {
                self.directory.write(root.join(entry.path()), &bytes)?;
            }
        }
        self.inputs.replacements.insert(new_value.clone(), entries);
        Ok(new_value)
    }

    /// Copies each suite under the `cases/` of `shard`. A different one of the same name is backed up.
    fn copy_case_directories(&self, shard: &OutputDirectory) -> Result<()> {
        let backup_directory = self.directory.choose_backup_directory();
        for entry in fs::read_dir(shard.get_path(CASES_DIRECTORY))
            .into_iter()
            .flatten()
            .flatten()
        {
            let name = Path::new(CASES_DIRECTORY).join(entry.file_name());
            let (source, target) = (entry.path(), self.directory.get_path(&name));
            if !source.is_dir() || read_tree(&source) == read_tree(&target) {
                continue;
            }
            let staged = self.directory.get_work_directory().join(&name);
            fs::create_dir_all(&staged).or_host_error("create", &staged)?;
            copy_tree(&source, &staged)?;
            if target.exists() {
                move_path(&target, &backup_directory.join(&name))?;
            }
            move_path(&staged, &target)?;
        }
        Ok(())
    }
}

fn read_tree(root: &Path) -> Vec<(Option<Vec<u8>>, PathBuf)> {
    list_tree(root)
        .into_iter()
        .map(|name| (fs::read(root.join(&name)).ok(), name))
        .collect()
}
