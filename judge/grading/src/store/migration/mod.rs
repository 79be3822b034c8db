//! Converts an output directory of format 1 or 2 to the current format, once and atomically.
//! No other module knows those formats.
//!
//! The new files are staged in one directory. Renaming that directory commits the migration, and
//! moving its files into place can be repeated after a kill.

mod config;
mod legacy;

use super::inputs::INPUTS_FILE;
use super::{
    OutputDirectory, RECORDS_DIRECTORY, RESULTS_FILE, StoredAttempt, StoredInputs, StudentRecord,
};
use super::{ensure_known_version, list_tree, move_path, records};
use crate::config::compute_environment_digest;
use crate::digest::Digest;
use crate::export::{ExportLedger, LEDGER_FILE};
use crate::history::{HISTORY_FILE, PublishedScore, ScoreHistory};
use crate::identity::StoredResult;
use crate::imports::{Import, Listing};
use crate::sheets::StoredSheet;
use judge_core::error::{ErrorContext, JudgeError, Result};
use judge_core::files::{get_extension, get_stem};
use legacy::{LegacyAttempt, LegacyMemory, LegacyRecord, LegacyResults};
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

const STAGING_DIRECTORY: &str = ".judge-work/migration";
const COMMITTED_DIRECTORY: &str = ".judge-migration";
const ATTEMPTS_DIRECTORY: &str = "received/students";
const MEMORY_FILE: &str = "received/memory.json";
const LANGUAGE_FILE: &str = "received/language.json";
const SHEET_FILES: [&str; 3] = [
    "received/roster.csv",
    "received/canvas-gradebook.csv",
    "received/moodle-worksheet.csv",
];
const EXPORT_FILES: [&str; 4] = ["gradebook.csv", "canvas.csv", "moodle.csv", "feedback.zip"];
/// The name of the import that holds every migrated attempt.
const IMPORT_NAME: &str = "earlier downloads";

/// Returns true if the output directory at `root` is not yet in the current format.
pub fn is_needed(root: &Path) -> bool {
    let has_legacy_files = [RECORDS_DIRECTORY, ATTEMPTS_DIRECTORY]
        .iter()
        .any(|name| root.join(name).exists());
    root.join(COMMITTED_DIRECTORY).exists()
        || (has_legacy_files && !root.join(INPUTS_FILE).exists())
}

/// Brings the locked `directory` to the current format.
pub fn migrate(directory: &OutputDirectory) -> Result<()> {
    if !is_needed(directory.root()) {
        return Ok(());
    }
    let committed = directory.get_path(COMMITTED_DIRECTORY);
    if !committed.exists() {
        stage_files(directory)?;
        move_path(&directory.get_path(STAGING_DIRECTORY), &committed)?;
    }
    for name in list_tree(&committed) {
        move_path(&committed.join(&name), &directory.get_path(&name))?;
    }
    _ = fs::remove_dir_all(directory.get_path(ATTEMPTS_DIRECTORY));
    for name in [MEMORY_FILE, LANGUAGE_FILE].iter().chain(&SHEET_FILES) {
        _ = fs::remove_file(directory.get_path(name));
    }
    fs::remove_dir_all(&committed).or_host_error("remove", &committed)
}

fn get_staged_name(name: &str) -> String {
    format!("{STAGING_DIRECTORY}/{name}")
}

fn stage_files(directory: &OutputDirectory) -> Result<()> {
    let results: Option<LegacyResults> = directory.read_json(RESULTS_FILE)?;
    let records: BTreeMap<String, LegacyRecord> = read_json_files(directory, RECORDS_DIRECTORY)?;
    let version = records
        .values()
        .map(|record| record.version)
        .chain(results.as_ref().map(|results| results.version))
        .max();
    ensure_known_version(version.unwrap_or_default(), directory.root())?;
    if version == Some(super::FORMAT_VERSION) {
        return Err("it is missing. Restore it, or grade into a new directory")
            .or_user_error("read", &directory.get_path(INPUTS_FILE));
    }
    let memory = match directory.read_json(MEMORY_FILE)? {
        Some(memory) => memory,
        None => LegacyMemory::from_results(results.as_ref()),
    };

    let mut inputs = StoredInputs::new();
    inputs.options.lang = directory.read_json(LANGUAGE_FILE)?;
    // The generated suite is compared with its files, whose names are in that language.
    inputs
        .options
        .lang
        .into_iter()
        .for_each(judge_core::text::Locale::set_current);
    inputs.options.shard = results.as_ref().and_then(|results| results.shard);
    inputs.options.assignment = memory.assignment.clone();
    config::recover_options(directory, &mut inputs, &memory, &records)?;
    inputs
        .imports
        .add(vec![store_import(directory, results.as_ref(), &records)?]);
    store_sheets(directory, &mut inputs)?;

    let environment = compute_environment_digest(&inputs)?;
    for (slug, record) in &records {
        // Unknown included files or languages may have changed, so such results are not kept.
        let is_kept = config::ENVIRONMENT_FLAGS
            .iter()
            .all(|flag| !inputs.missing_flags.contains(*flag));
        let judged = record.to_judged_attempt(&environment)?;
        let attempts = Vec::from_iter(
            Some(judged).filter(|judged| is_kept && judged.iter_programs().next().is_some()),
        );
        let stored = StudentRecord {
            attempts,
            sources_digest: None,
        }
        .to_stored(&record.student);
        directory.write_json(&get_staged_name(&records::get_file_name(slug)), &stored)?;
    }
    directory.write_json(
        &get_staged_name(HISTORY_FILE),
        &convert_scores(results.as_ref()),
    )?;
    directory.write_json(
        &get_staged_name(LEDGER_FILE),
        &convert_ledger(directory, memory),
    )?;
    directory.write_json(&get_staged_name(INPUTS_FILE), &inputs)
}

/// Parses each JSON file in the subdirectory `name`, by file stem.
fn read_json_files<T: DeserializeOwned>(
    directory: &OutputDirectory,
    name: &str,
) -> Result<BTreeMap<String, T>> {
    let mut values = BTreeMap::new();
    for file_name in list_tree(&directory.get_path(name)) {
        let stem = get_stem(&file_name);
        if get_extension(&file_name) == "json" && !stem.starts_with('.') {
            values.extend(
                directory
                    .read_json(&format!("{name}/{stem}.json"))?
                    .map(|value| (stem, value)),
            );
        }
    }
    Ok(values)
}

/// Stores every student's attempt as one import. Format 1 has a result in place of the files.
fn store_import(
    directory: &OutputDirectory,
    results: Option<&LegacyResults>,
    records: &BTreeMap<String, LegacyRecord>,
) -> Result<Import> {
    let legacy_attempts: BTreeMap<String, LegacyAttempt> =
        match directory.get_path(ATTEMPTS_DIRECTORY).exists() {
            true => read_json_files(directory, ATTEMPTS_DIRECTORY)?,
            false => {
                let lms = results.map(|results| results.site).unwrap_or_default();
                records
                    .iter()
                    .map(|(slug, record)| (slug.clone(), LegacyAttempt::from_record(record, lms)))
                    .collect()
            }
        };
    let mut attempts = Vec::new();
    for (slug, legacy) in legacy_attempts {
        let stored_result = match records.get(&slug).filter(|_| legacy.uploads.is_none()) {
            Some(record) => {
                let json = serde_json::to_vec(&record.to_judged_attempt(&Digest::default())?)
                    .map_err(JudgeError::host)?;
                Some(StoredResult {
                    blob: directory.store_blob(&json)?,
                    is_late: record.student.is_late,
                })
            }
            None => None,
        };
        attempts.push(StoredAttempt {
            slug,
            stored_result,
            ..legacy.into()
        });
    }
    let unclaimed = results
        .into_iter()
        .flat_map(|results| &results.unclaimed_files);
    let unassigned_files = unclaimed
        .map(|file| (file.file.clone(), file.reason.clone()))
        .collect();
    let import = Import::store_listing(
        directory,
        &Listing::Attributed {
            attempts,
            unassigned_files,
        },
    )?;
    Ok(Import {
        path: IMPORT_NAME.into(),
        ..import
    })
}

fn store_sheets(directory: &OutputDirectory, inputs: &mut StoredInputs) -> Result<()> {
    let options = &mut inputs.options;
    let fields = [
        &mut options.roster,
        &mut options.canvas_gradebook,
        &mut options.moodle_worksheet,
    ];
    for (field, name) in fields.into_iter().zip(SHEET_FILES) {
        if directory.get_path(name).exists() {
            let blob = directory.store_file(&directory.get_path(name))?;
            let covered_imports = inputs
                .imports
                .iter_active()
                .map(|import| import.digest.clone())
                .collect();
            inputs.sheets.insert(
                field.insert(PathBuf::from(name)).clone(),
                StoredSheet {
                    blob,
                    covered_imports,
                },
            );
        }
    }
    Ok(())
}

fn convert_scores(results: Option<&LegacyResults>) -> ScoreHistory {
    let mut history = ScoreHistory::default();
    history.has_finished_run = results.is_some();
    for row in results.into_iter().flat_map(|results| &results.students) {
        let score = PublishedScore {
            student: row.student.clone(),
            id: row.id.clone(),
            score: row.score,
            files: Some(row.sent.clone().unwrap_or_default()).filter(|_| !row.sent_nothing),
            factors: None,
        };
        history.scores.insert(row.slug.clone(), score);
    }
    history
}

fn convert_ledger(directory: &OutputDirectory, memory: LegacyMemory) -> ExportLedger {
    let mut files = BTreeMap::new();
    for name in EXPORT_FILES {
        // Without a recorded digest an edit cannot be detected, and the file is backed up like any other.
        let digest = fs::read(directory.get_path(name))
            .ok()
            .map(|bytes| Digest::from_bytes(&bytes));
        let is_unedited = |digest: &Digest| {
            memory
                .files
                .get(name)
                .is_none_or(|digests| digests.contains(digest))
        };
        files.extend(
            digest
                .filter(is_unedited)
                .map(|digest| (name.to_owned(), digest)),
        );
    }
    ExportLedger {
        files,
        fractions: memory.shares,
        comments: memory.comments,
    }
}
