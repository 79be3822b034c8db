//! Loads the suite that the stored options describe, from the instructor's files or from the
//! output directory's copies of them.

use crate::digest::Digest;
use crate::generated_suite::load_generated_suite;
use crate::notice::Notice;
use crate::options::map_config_paths;
use crate::store::{OutputDirectory, PathBase, StoredInputs, list_tree};
use judge_core::error::{ErrorContext, Result};
use judge_core::files::write_with_parents;
use judge_core::suite::{GroupConfig, Suite};
use judge_runner::options::JudgeOptions;
use puzzle::Board;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// Where the case, problem, language and include files are read from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ConfigSource {
    /// The instructor's files. A path that no longer exists falls back to its stored copy.
    Current,
    /// The copies that the last `grade` stored.
    Stored,
}

/// The loaded suite, and the options to judge it with.
pub struct Config {
    pub options: JudgeOptions,
    pub suite: Suite,
    /// The digest of the groups' settings and boards.
    pub suite_digest: Digest,
    /// The digest of what affects verdicts apart from the suite.
    pub environment_digest: Digest,
    mirror: Mirror,
}

/// A temporary tree in which each stored copy has its original absolute path, so that relative
/// references between the files still resolve.
struct Mirror {
    root: TempDir,
    base: PathBase,
}

impl Config {
    /// Loads the configuration in `inputs`. With [`ConfigSource::Current`], it also stores copies
    /// of the files that it read in `inputs.config_files`.
    pub fn load(
        directory: &OutputDirectory,
        inputs: &mut StoredInputs,
        source: ConfigSource,
        notices: &mut Vec<Notice>,
    ) -> Result<Config> {
        let mirror = Mirror::new(directory)?;
        let mut options = inputs.options.judge.clone();
        let mut uses_mirror = false;
        map_config_paths(&mut options, |stored_path| {
            let local_path = mirror.base.to_local(stored_path);
            let has_copy = inputs
                .config_files
                .keys()
                .any(|path| path.starts_with(stored_path));
            if !has_copy || (source == ConfigSource::Current && local_path.exists()) {
                return local_path;
            }
            notices.extend(
                (source == ConfigSource::Current).then_some(Notice::StoredCopyUsed(local_path)),
            );
            uses_mirror = true;
            mirror.get_path(stored_path)
        });
        for path in &mut options.allow_read {
            *path = mirror.base.to_local(path);
        }
        if uses_mirror {
            mirror.populate(directory, &inputs.config_files, source)?;
        }
        let suite = load_suite(directory, inputs, &options, &mirror)?;
        if source == ConfigSource::Current {
            inputs.config_files = store_config_files(directory, &options, &suite, &mirror)?;
        }
        let groups = suite.groups.iter().map(|group| {
            let boards = group
                .instances()
                .map(|instance| (instance.start, instance.goal));
            (&group.config, boards.collect())
        });
        Ok(Config {
            suite_digest: compute_suite_digest(groups)?,
            environment_digest: compute_environment_digest(inputs)?,
            options,
            suite,
            mirror,
        })
    }

    /// Returns the instructor's path for `path`, which may be that of a stored copy.
    pub fn get_original_path(&self, path: &Path) -> PathBuf {
        self.mirror.base.to_local(&self.mirror.to_stored(path))
    }
}

impl Mirror {
    fn new(directory: &OutputDirectory) -> Result<Mirror> {
        // Not in the output directory: programs must be able to read included files, but no results.
        let root = TempDir::new().or_host_error("write to", &std::env::temp_dir())?;
        let base = PathBase::new(directory.root());
        Ok(Mirror { root, base })
    }

    fn get_path(&self, stored_path: &Path) -> PathBuf {
        let absolute = self.base.to_absolute(stored_path);
        self.root
            .path()
            .join(PathBuf::from_iter(absolute.iter().skip(1)))
    }

    /// Returns the stored form of `path`, which may be in the mirror.
    fn to_stored(&self, path: &Path) -> PathBuf {
        match path.strip_prefix(self.root.path()) {
            Ok(relative) => self.base.to_stored(&Path::new("/").join(relative)),
            Err(_) => self.base.to_stored(path),
        }
    }

    fn populate(
        &self,
        directory: &OutputDirectory,
        files: &BTreeMap<PathBuf, Digest>,
        source: ConfigSource,
    ) -> Result<()> {
        for (stored_path, digest) in files {
            let local_path = self.base.to_local(stored_path);
            let bytes = match fs::read(&local_path) {
                Ok(bytes) if source == ConfigSource::Current => bytes,
                _ => directory.require_blob(digest, &local_path)?,
            };
            write_with_parents(&self.get_path(stored_path), &bytes)?;
        }
        Ok(())
    }
}

fn load_suite(
    directory: &OutputDirectory,
    inputs: &StoredInputs,
    options: &JudgeOptions,
    mirror: &Mirror,
) -> Result<Suite> {
    if options.cases.is_empty() {
        let problem = options.find_problem()?.unwrap_or_default();
        let problem_path = problem.path.as_deref().map(|path| mirror.to_stored(path));
        let seed = options.seed.or(inputs.class_seed).unwrap_or_default();
        return load_generated_suite(
            directory,
            problem,
            problem_path.as_deref(),
            &options.get_overrides()?,
            seed,
        );
    }
    let mut suite = options.load_suite()?;
    let paths = inputs.options.judge.cases.iter();
    let names = paths.map(|path| mirror.base.to_local(path).to_string_lossy().into_owned());
    suite.label.name = Vec::from_iter(names).join(", ");
    Ok(suite)
}

/// Stores a copy of each of the instructor's files that `options` and `suite` depend on.
fn store_config_files(
    directory: &OutputDirectory,
    options: &JudgeOptions,
    suite: &Suite,
    mirror: &Mirror,
) -> Result<BTreeMap<PathBuf, Digest>> {
    let mut paths = suite.label.problem.list_source_files();
    if !options.cases.is_empty() {
        let documents = suite
            .groups
            .iter()
            .filter_map(|group| group.document.as_ref());
        paths.extend(documents.map(|document| document.path.clone()));
    }
    paths.extend(options.languages.clone());
    for root in &options.include {
        match root.is_dir() {
            true => paths.extend(list_tree(root).iter().map(|name| root.join(name))),
            false => paths.push(root.clone()),
        }
    }
    let store = |path: &PathBuf| Ok((mirror.to_stored(path), directory.store_file(path)?));
    paths.iter().map(store).collect()
}

/// Returns the digest of `groups`, each given as its settings and its start and goal boards.
pub fn compute_suite_digest<'a>(
    groups: impl Iterator<Item = (&'a GroupConfig, Vec<(Board, Board)>)>,
) -> Result<Digest> {
    Digest::from_json(&Vec::from_iter(groups))
}

/// Returns the digest of the options and files in `inputs` that affect verdicts, apart from the
/// suite. It leaves out directories, so that it is equal on every machine.
pub fn compute_environment_digest(inputs: &StoredInputs) -> Result<Digest> {
    let options = &inputs.options.judge;
    let roots = Vec::from_iter(options.include.iter().chain(&options.languages));
    let mut files = Vec::from_iter(
        inputs
            .config_files
            .iter()
            .filter(|(path, _)| roots.iter().any(|root| path.starts_with(root)))
            .map(|(path, digest)| (path.file_name(), digest)),
    );
    files.sort();
    let readable_names = Vec::from_iter(options.allow_read.iter().map(|path| path.file_name()));
    Digest::from_json(&(files, readable_names, options.all, &inputs.options.encoding))
}
