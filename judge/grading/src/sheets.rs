//! The rosters and marks sheets. The output directory keeps a copy of each, so that omitting a flag
//! changes no grade.

use crate::digest::Digest;
use crate::identity::Submitter;
use crate::lms::{CanvasGradebook, MoodleWorksheet, Roster, Rosters};
use crate::store::{OutputDirectory, PathBase, StoredInputs};
use judge_core::error::{ErrorContext, Result};
use judge_core::files;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};

const MAX_SHEET_MIB: u64 = 64;

/// The output directory's copy of a roster or a marks sheet.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredSheet {
    pub blob: Digest,
    /// The imports that existed when these contents were first given. The sheet does not describe
    /// the attempts in later ones.
    pub covered_imports: BTreeSet<Digest>,
}

/// Stores a copy of each sheet in `given_paths`, and forgets those that the options no longer name.
pub fn store_sheets<'a>(
    directory: &OutputDirectory,
    inputs: &mut StoredInputs,
    given_paths: impl Iterator<Item = &'a PathBuf>,
) -> Result<()> {
    let base = PathBase::new(directory.root());
    for path in given_paths {
        let blob = directory.store_blob(&files::read(path, MAX_SHEET_MIB)?)?;
        let known = inputs
            .sheets
            .values()
            .find(|sheet| sheet.blob == blob)
            .cloned();
        let covered_imports = inputs
            .imports
            .iter_active()
            .map(|import| import.digest.clone())
            .collect();
        inputs.sheets.insert(
            base.to_stored(path),
            known.unwrap_or(StoredSheet {
                blob,
                covered_imports,
            }),
        );
    }
    let named_paths = BTreeSet::from_iter(inputs.options.list_sheet_paths());
    inputs.sheets.retain(|path, _| named_paths.contains(path));
    Ok(())
}

/// Applies `parse` to the stored copy of the sheet at `stored_path`. An error names the original.
pub fn parse_sheet<T, E: Display>(
    directory: &OutputDirectory,
    inputs: &StoredInputs,
    stored_path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<T, E>,
) -> Result<T> {
    let path = PathBase::new(directory.root()).to_local(stored_path);
    let blob = inputs
        .sheets
        .get(stored_path)
        .map(|sheet| sheet.blob.clone());
    parse(&directory.require_blob(&blob.unwrap_or_default(), &path)?).or_user_error("read", &path)
}

/// Parses the stored rosters.
pub fn load_rosters(directory: &OutputDirectory, inputs: &StoredInputs) -> Result<Rosters> {
    let options = &inputs.options;
    let mut rosters = Rosters::default();
    if let Some(path) = &options.roster {
        rosters.roster = Some(parse_sheet(directory, inputs, path, Roster::parse)?);
    }
    if let Some(path) = &options.canvas_gradebook {
        let parse = |bytes: &[u8]| CanvasGradebook::parse(bytes, options.assignment.as_deref());
        rosters.canvas = Some(parse_sheet(directory, inputs, path, parse)?);
    }
    if let Some(path) = &options.moodle_worksheet {
        rosters.moodle = Some(parse_sheet(
            directory,
            inputs,
            path,
            MoodleWorksheet::parse,
        )?);
    }
    Ok(rosters)
}

/// Selects the id column of the roster in `rosters` by the attempts of `submitters`.
pub fn resolve_roster(
    directory: &OutputDirectory,
    inputs: &StoredInputs,
    rosters: &mut Rosters,
    submitters: &[Submitter],
) -> Result<()> {
    if let Some((roster, stored_path)) = rosters.roster.as_ref().zip(inputs.options.roster.as_ref())
    {
        let attempts = submitters.iter().flat_map(|submitter| &submitter.attempts);
        let resolved = roster.resolve(attempts.map(|imported| &imported.attempt));
        let path = PathBase::new(directory.root()).to_local(stored_path);
        rosters.resolved_roster = Some(resolved.or_user_error("read", &path)?);
    }
    Ok(())
}
