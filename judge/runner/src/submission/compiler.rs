//! The public interface to building: from a [`Submission`] to a [`Program`].

use super::build::{self, BuildRunner};
use super::build_config::BuildConfig;
use super::cache::BuildCache;
use super::compile_error::CompileError;
use super::file_type::Shebang;
use super::language_registry::{LanguageRegistry, LazyLanguageRegistry};
use super::sources::BuildMode;
use super::{
    FailureEvidence, Language, LanguageSummary, LenientProgram, MAX_EXECUTABLE_MIB,
    PrebuiltProgram, PrepareError, Program, SourceSet, Submission, SubmissionFinder, driver,
    lenient, missing_modules, setup_issues, unused_sources,
};
use judge_core::error::{ErrorContext, JudgeError, Result};
use judge_core::files;
use judge_core::problem::Problem;
use judge_core::result::SetupIssue;
use judge_core::rules::Rules;
use judge_core::verdict::CaseOutcome;
use sandbox::{RunOutcome, Sandbox};
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Builds submissions. Languages and the cache load lazily, as an executable needs neither.
pub struct Compiler {
    pub sandbox: Sandbox,
    pub finder: SubmissionFinder,
    /// The paths of `--allow-read`, which every run may read.
    readable_paths: Vec<PathBuf>,
    languages: Arc<LazyLanguageRegistry>,
    cache: OnceLock<Result<BuildCache>>,
    /// By language id, so that each toolchain is located once for a whole class.
    configs: Mutex<HashMap<String, Arc<BuildConfig>>>,
}

impl Compiler {
    /// Creates a compiler from the values of `--languages`, `--allow-read` and `--include`.
    pub fn new(
        sandbox: Sandbox,
        languages_file: Option<&Path>,
        allow_read: &[PathBuf],
        include: &[PathBuf],
    ) -> Result<Compiler> {
        let languages = Arc::new(LazyLanguageRegistry::new(languages_file)?);
        let readable_paths = allow_read
            .iter()
            .map(|path| path.canonicalize().or_user_error("allow reading", path));
        Ok(Compiler {
            sandbox,
            readable_paths: readable_paths.collect::<Result<_>>()?,
            finder: SubmissionFinder::new(languages.clone(), include)?,
            languages,
            cache: OnceLock::new(),
            configs: Mutex::default(),
        })
    }

    pub fn list_languages(&self) -> Result<&[Arc<Language>]> {
        Ok(&self.get_languages()?.0)
    }

    /// Builds `submission` if necessary. Every run of the program gets `arguments`.
    pub fn prepare_program(
        &self,
        submission: &Submission,
        arguments: &[OsString],
    ) -> Result<Program, PrepareError> {
        let program = match submission {
            Submission::Sources(sources) => self.build(sources)?,
            Submission::Prebuilt(prebuilt) => match &prebuilt.shebang {
                Some(Ok(shebang)) => prepare_script(&prebuilt.path, shebang)?,
                Some(Err(failure)) => return Err(failure.clone().into()),
                None => self.prepare_executable(&prebuilt.path)?,
            }
            .with_data_files(&prebuilt.name, &prebuilt.data),
        };
        Ok(self.configure_program(program, arguments))
    }

    /// Builds `submission` with its format errors tolerated. Returns `None` if it has none, or if
    /// it does not build even so.
    pub fn prepare_leniently(
        &self,
        submission: &Submission,
        arguments: &[OsString],
    ) -> Result<Option<LenientProgram>> {
        let Submission::Sources(sources) = submission else {
            return Ok(None);
        };
        let lenient = lenient::build_leniently(self, sources)?;
        Ok(lenient.map(|lenient| LenientProgram {
            program: self.configure_program(lenient.program, arguments),
            ..lenient
        }))
    }

    /// Builds `submission` with run-time checks. Returns `None` unless its compiler warned of an
    /// error that they can confirm.
    pub fn prepare_debug_program(
        &self,
        submission: &Submission,
        arguments: &[OsString],
    ) -> Option<Program> {
        let Submission::Sources(sources) = submission else {
            return None;
        };
        let debug = &sources.language.debug.as_ref()?.0;
        if !debug
            .when
            .is_match(&self.build(sources).ok()?.read_warnings())
        {
            return None;
        }
        let mut sources = sources.clone();
        sources.mode = BuildMode::Debug;
        Some(self.configure_program(self.build(&sources).ok()?, arguments))
    }

    /// Returns the issues of the judge's languages and build that may explain why `submission` failed.
    pub fn find_setup_issues(
        &self,
        submission: &Submission,
        evidence: &FailureEvidence,
    ) -> Vec<SetupIssue> {
        let mut issues = Vec::new();
        if let Submission::Sources(sources) = submission
            && let Ok(config) = self.get_config(&sources.language)
        {
            issues.extend(setup_issues::find_source_issues(&config, sources, evidence));
        }
        issues.extend(setup_issues::find_unsupported_language(
            submission.get_data_files(),
        ));
        issues
    }

    /// Returns the version, the flags and the limits under `rules` of every language.
    pub fn describe_languages(&self, rules: &Rules) -> Result<Vec<LanguageSummary>> {
        let summaries = self.list_languages()?.iter().map(|language| {
            LanguageSummary::new(language, self.get_config(language).ok().as_deref(), rules)
        });
        Ok(summaries.collect())
    }

    /// Returns a digest that changes with the program, its toolchain and the files it may read.
    pub fn compute_fingerprint(&self, submission: &Submission) -> Result<String> {
        let program_key = match submission {
            Submission::Sources(sources) => self
                .get_config(&sources.language)?
                .compute_cache_key(sources)?,
            Submission::Prebuilt(PrebuiltProgram { shebang, data, .. }) => {
                let interpreter = shebang
                    .iter()
                    .flatten()
                    .next()
                    .map(find_interpreter)
                    .transpose()?;
                let stamp = interpreter.map(|path| files::get_file_stamp(&path));
                let data = Vec::from_iter(data.iter().map(|file| (&file.name, &file.digest)));
                files::hash_json(&(submission.compute_content_digest()?, stamp, data))?
            }
        };
        let readable_stamps: Vec<_> = self
            .readable_paths
            .iter()
            .flat_map(|root| walkdir::WalkDir::new(root).sort_by_file_name())
            .flatten()
            .map(walkdir::DirEntry::into_path)
            .map(|path| (files::get_file_stamp(&path), path.into_os_string()))
            .collect();
        files::hash_json(&(program_key, readable_stamps))
    }

    /// Returns the escaped names of the uninstalled modules that caused failures in `outcomes`.
    /// If there are any, the outcomes do not reflect the student's work.
    pub fn find_missing_modules<'a>(
        &self,
        submission: &Submission,
        outcomes: impl IntoIterator<Item = &'a CaseOutcome>,
    ) -> Result<Vec<String>> {
        match submission {
            Submission::Sources(sources) => {
                missing_modules::find_missing_modules(self, sources, outcomes)
            }
            Submission::Prebuilt(_) => Ok(Vec::new()),
        }
    }

    /// Fails if a driver of `problem` has an error that would fail every student.
    pub fn validate_drivers(&self, problem: Problem) -> Result<()> {
        driver::validate_drivers(self, problem)
    }

    /// Returns the toolchain's version, and the run of the `sample` of `language` if it has one.
    pub fn check_language(&self, language: &Arc<Language>) -> Result<(String, Option<RunOutcome>)> {
        let runner = self.create_runner(language)?;
        let version = runner.config.toolchain.get_version().to_owned();
        Ok((version, runner.run_sample()?))
    }

    pub(super) fn build(&self, sources: &SourceSet) -> Result<Program, CompileError> {
        let runner = self.create_runner(&sources.language)?;
        runner.verify_toolchain()?;
        let outcome = unused_sources::build_without_unused_sources(&runner, sources);
        match (outcome, &sources.fallback_language) {
            (Ok((entry, sources)), _) => Ok(Program::from_build(&runner.config, &sources, entry)),
            (Err(error @ CompileError::Rejected { .. }), Some(language)) => self
                .build(&sources.with_language(language))
                .map_err(|_| error),
            (Err(error), _) => Err(error),
        }
    }

    pub(super) fn create_runner(&self, language: &Arc<Language>) -> Result<BuildRunner<'_>> {
        Ok(BuildRunner {
            sandbox: self.sandbox,
            cache: self.get_cache()?,
            config: self.get_config(language)?,
        })
    }

    pub(super) fn get_languages(&self) -> Result<&LanguageRegistry> {
        self.languages.get()
    }

    fn get_cache(&self) -> Result<&BuildCache> {
        let cache = self.cache.get_or_init(BuildCache::open);
        cache.as_ref().map_err(JudgeError::clone)
    }

    fn get_config(&self, language: &Arc<Language>) -> Result<Arc<BuildConfig>> {
        let lock_configs = || self.configs.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(config) = lock_configs().get(&language.id) {
            return Ok(config.clone());
        }
        let config = Arc::new(BuildConfig::new(language, self.get_cache()?, self.sandbox)?);
        lock_configs().insert(language.id.clone(), config.clone());
        Ok(config)
    }

    /// Archives and LMSs drop the executable bit, so a file without it runs from a cached copy.
    fn prepare_executable(&self, path: &Path) -> Result<Program> {
        if which::which(path).is_ok() {
            return Ok(Program::from_command(path, [path.into()]));
        }
        let bytes = files::read(path, MAX_EXECUTABLE_MIB)?;
        let key = files::hash_bytes(&bytes);
        let entry = self.get_cache()?.get_or_create(&key, |directory| {
            let copy = directory.join(build::EXECUTABLE);
            files::write_with_parents(&copy, &bytes)?;
            build::make_executable(&copy)
        })?;
        let copy = entry.path.join(build::EXECUTABLE);
        Ok(Program::from_command(&copy, [copy.clone().into()]).with_cache_entry(entry))
    }

    fn configure_program(&self, mut program: Program, arguments: &[OsString]) -> Program {
        for path in &self.readable_paths {
            program.allow_read(path.clone());
        }
        for argument in arguments {
            program.add_argument(argument);
        }
        program
    }
}

fn prepare_script(path: &Path, shebang: &Shebang) -> Result<Program> {
    let interpreter = find_interpreter(shebang)?;
    let mut command = vec![interpreter.clone().into()];
    command.extend(shebang.options.iter().map(OsString::from));
    command.push(path.into());
    let mut program = Program::from_command(path, command);
    // A file found on the grader's PATH is trusted. A path that a student wrote is not.
    if shebang.interpreter.components().count() == 1 {
        program.allow_read(interpreter);
    }
    Ok(program)
}

fn find_interpreter(shebang: &Shebang) -> Result<PathBuf> {
    which::which(&shebang.interpreter)
        .map_err(|_| "it is not installed. Install it, or correct the #! line")
        .or_host_error("find the script's interpreter", &shebang.interpreter)
}
