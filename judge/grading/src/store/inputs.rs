//! `received/inputs.json`: everything that determines the grades, apart from `decisions.yaml` and
//! `cases/`. Replacing this one file commits a command's changes.

use super::{FORMAT_VERSION, OutputDirectory, ensure_known_version};
use crate::decisions::DecisionBindings;
use crate::digest::Digest;
use crate::imports::ImportLog;
use crate::options::GradeOptions;
use crate::sheets::StoredSheet;
use judge_core::error::{ErrorContext, Result};
use judge_runner::archive::ArchiveEntry;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

pub(super) const INPUTS_FILE: &str = "received/inputs.json";

/// The stored inputs. Paths are relative to the output directory, and digests name blobs.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredInputs {
    pub(super) version: u32,
    pub imports: ImportLog,
    pub options: GradeOptions,
    /// Flags that the grades depend on but whose values are unknown. They must be given again.
    pub missing_flags: BTreeSet<String>,
    /// The seed of the generated suite, unless `--seed` overrides it. The first import sets it.
    pub class_seed: Option<u64>,
    /// Copies of the case, problem, language and include files, as the last `grade` read them.
    pub config_files: BTreeMap<PathBuf, Digest>,
    /// Copies of the rosters and marks sheets that `options` names.
    pub sheets: BTreeMap<PathBuf, StoredSheet>,
    pub bindings: DecisionBindings,
    /// The bindings of the values in the marks sheets.
    #[serde(default)]
    pub sheet_bindings: DecisionBindings,
    /// Copies of the files that `submission` decisions name, by the decision's value.
    pub replacements: BTreeMap<String, Vec<ArchiveEntry>>,
}

impl StoredInputs {
    /// Reads the inputs of `directory`, which are empty if it is new.
    pub fn read(directory: &OutputDirectory) -> Result<StoredInputs> {
        let path = directory.get_path(INPUTS_FILE);
        let Some(json) = directory.read_json::<serde_json::Value>(INPUTS_FILE)? else {
            return Ok(StoredInputs::new());
        };
        // The version is checked first, because a newer format has unknown fields.
        let version = json["version"].as_u64().unwrap_or_default();
        ensure_known_version(version.try_into().unwrap_or(u32::MAX), &path)?;
        serde_json::from_value(json).or_user_error("read", &path)
    }

    pub(super) fn new() -> StoredInputs {
        StoredInputs {
            version: FORMAT_VERSION,
            ..StoredInputs::default()
        }
    }

    pub fn save(&self, directory: &OutputDirectory) -> Result<()> {
        directory.write_json(INPUTS_FILE, self)
    }
}
