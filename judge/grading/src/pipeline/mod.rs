//! The one pipeline behind `grade`, `merge` and `decide`.
//!
//! A gradebook is a function of three stored inputs: the import log, the options and the decisions.
//! A command changes the inputs in memory, and then [`Pipeline::run`] derives everything from them:
//!
//! ```text
//! replay imports -> match students -> select attempts -> judge (cached) -> finalize
//! ```
//!
//! Nothing is committed until the new inputs are known to be valid.

mod decide;
mod marks_sheets;
mod merge;
mod run;
mod students;

pub use merge::ShardSet;

use crate::decisions::Decisions;
use crate::digest::Digest;
use crate::export::ExportLedger;
use crate::gradebook::Gradebook;
use crate::history::ScoreHistory;
use crate::imports::{Import, ImportLog, derive_seed};
use crate::lms::Rosters;
use crate::notice::Notice;
use crate::options::GradeOptions;
use crate::store::{OutputDirectory, PathBase, StoredInputs};
use judge_core::error::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// The inputs of a locked output directory, as one command changes them.
pub struct Pipeline {
    directory: OutputDirectory,
    inputs: StoredInputs,
    decisions: Decisions,
    ledger: ExportLedger,
    /// The options of this command, with paths as they were typed.
    given: GradeOptions,
    /// The import log before this command.
    previous_imports: ImportLog,
    /// The digests of the downloads that this command was given.
    given_imports: BTreeSet<Digest>,
    shards: Vec<OutputDirectory>,
    /// The path of the shard that each marks sheet was merged from in this command.
    merged_sheets: BTreeMap<PathBuf, PathBuf>,
    notices: Vec<Notice>,
}

/// The stored options to clear before the given ones apply.
#[derive(Default)]
pub struct OptionResets {
    /// `--reset-options`
    pub all: bool,
    /// `--unset`
    pub names: Vec<String>,
}

/// Receives the progress of judging.
pub trait Progress: Sync {
    fn start(&self, student_count: usize);
    fn advance(&self);
}

/// The output of the pipeline. The directory stays locked while the exports are written.
pub struct GradedClass {
    pub directory: OutputDirectory,
    pub gradebook: Gradebook,
    pub history: ScoreHistory,
    pub ledger: ExportLedger,
    pub rosters: Rosters,
    pub options: GradeOptions,
    /// The number of threads to use.
    pub job_count: usize,
    /// The sandbox in which archives are unpacked.
    pub sandbox: sandbox::Sandbox,
    pub notices: Vec<Notice>,
}

impl Pipeline {
    /// Reads the inputs that `directory` stores.
    pub fn open(directory: OutputDirectory) -> Result<Pipeline> {
        let inputs = StoredInputs::read(&directory)?;
        Ok(Pipeline {
            decisions: Decisions::read(directory.root())?,
            ledger: ExportLedger::read(&directory)?,
            given: GradeOptions::default(),
            previous_imports: inputs.imports.clone(),
            given_imports: BTreeSet::new(),
            shards: Vec::new(),
            merged_sheets: BTreeMap::new(),
            notices: Vec::new(),
            directory,
            inputs,
        })
    }

    /// Applies `resets` and then `given` to the stored options. Every command calls this first.
    pub fn update_options(&mut self, given: GradeOptions, resets: &OptionResets) -> Result<()> {
        let base = PathBase::new(self.directory.root());
        let inputs = &mut self.inputs;
        if resets.all {
            (inputs.options, inputs.missing_flags) = Default::default();
        }
        for name in &resets.names {
            inputs.options.unset(name)?;
            inputs
                .missing_flags
                .retain(|flag| flag.trim_start_matches('-') != name.trim_start_matches('-'));
        }
        given.ensure_paths_exist()?;
        let given_flags = given.to_flags()?;
        let omitted = Vec::from_iter(
            inputs
                .options
                .to_flags()?
                .into_keys()
                .filter(|flag| !given_flags.contains_key(flag)),
        );
        inputs.options.update(
            &given.map_paths(|path| base.to_stored(path)),
            &mut self.notices,
        )?;
        inputs
            .missing_flags
            .retain(|flag| !given_flags.contains_key(flag));
        self.notices
            .extend((!omitted.is_empty()).then_some(Notice::StoredOptions(omitted)));
        inputs.options.lang.unwrap_or_default().set_current();
        inputs
            .options
            .encoding
            .iter()
            .for_each(|encoding| encoding.set_current());
        self.given = given;
        Ok(())
    }

    /// Withdraws the imports that `withdrawn` identifies, and adds the downloads at `paths`, oldest first.
    pub fn update_imports(&mut self, paths: &[PathBuf], withdrawn: &[String]) -> Result<()> {
        let base = PathBase::new(self.directory.root());
        for argument in withdrawn {
            self.inputs
                .imports
                .withdraw(argument, &base.to_stored(Path::new(argument)))?;
        }
        let mut imports = Vec::new();
        for path in paths {
            let (import, entries) =
                Import::store(&self.directory, path, self.given.judge.create_sandbox()?)?;
            self.inputs
                .class_seed
                .get_or_insert_with(|| derive_seed(&entries));
            self.given_imports.insert(import.digest.clone());
            imports.push(import);
        }
        self.inputs.imports.add(imports);
        Ok(())
    }
}
