//! Compiles sources into the cache. Each build command is sandboxed and limited like a run.

use super::build_config::{BuildConfig, KIT, KIT_FILES, MAIN_CLASS, OUT, SRC, STANDARD, WARNINGS};
use super::cache::{BuildCache, CacheEntry};
use super::compile_error::{CompileError, create_compile_error};
use super::language::SourceLayout;
use super::language_label::create_language_label;
use super::log::{collect_output, redact_paths, summarize_log};
use super::placeholders::Placeholders;
use super::toolchain::ToolchainError;
use super::{Program, SourceFile, SourceSet, data_files, java};
use judge_core::error::{ErrorContext, JudgeError, Result};
use judge_core::files::{self, get_stem, write_atomically, write_with_parents};
use judge_core::problem::Problem;
use judge_core::rules::Rules;
use judge_core::text::Message;
use judge_core::verdict::{RunContext, Verdict, check_termination};
use sandbox::{ResourceLimits, RunInput, RunOutcome, Sandbox};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError};
use std::time::Duration;
use unicode_normalization::UnicodeNormalization;

/// The file name of the executable that a build produces.
pub const EXECUTABLE: &str = "program";
/// The output that a language's `sample` must print.
const SAMPLE_OUTPUT: &str = "unsolvable";
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(20);

/// Runs the build commands of one language.
pub struct BuildRunner<'a> {
    pub sandbox: Sandbox,
    pub cache: &'a BuildCache,
    pub config: Arc<BuildConfig>,
}

/// The result of one build command.
struct CommandResult {
    output: String,
    /// The verdict and its cause, unless the command exited with code 0.
    failure: Option<(Verdict, Message)>,
}

impl CommandResult {
    /// Returns whether the compiler, as opposed to a limit or the linker, rejected the sources.
    fn has_source_error(&self) -> bool {
        matches!(self.failure, Some((Verdict::Re, _))) && !self.output.contains("collect2:")
    }

    fn count_errors(&self) -> usize {
        self.output.matches("error:").count() + self.output.matches("error[").count()
    }
}

impl BuildRunner<'_> {
    /// Fails if the toolchain cannot run its own `sample`, as it would then fail every student.
    pub fn verify_toolchain(&self) -> Result<()> {
        let key = format!("verified-{}", self.config.key);
        let run_sample = |_: &Path| self.run_sample().map(drop);
        self.cache.get_or_create(&key, run_sample).map(drop)
    }

    /// Builds and runs the language's `sample` under the default limits.
    pub fn run_sample(&self) -> Result<Option<RunOutcome>> {
        let language = &self.config.language;
        let Some(sample) = &language.sample else {
            return Ok(None);
        };
        let name = format!("sample.{}", language.extensions[0]);
        let sources = SourceSet::from_file(SourceFile::new(name, sample.as_bytes()), language);
        let entry = self.build_cached(&sources).map_err(|error| match error {
            CompileError::Judge(error) => error,
            CompileError::Rejected { failure, .. } => {
                self.create_toolchain_error(&failure.message, &failure.log)
            }
        })?;
        let program = Program::from_build(&self.config, &sources, entry);
        let rules = Rules::from_problem(Problem::default());
        let mut runner = self.sandbox.start(&program.create_job(&rules))?;
        let run = runner.run(&RunInput::default())?;
        let cause = match check_termination(&program.create_run_context(&rules), &run) {
            None if run.stdout.trim_ascii() == SAMPLE_OUTPUT.as_bytes() => return Ok(Some(run)),
            None => format!("it did not print `{SAMPLE_OUTPUT}`"),
            Some((_, cause)) => cause.to_string(),
        };
        let log = summarize_log(&collect_output(&run), &sources);
        Err(self.create_toolchain_error(&cause, &log))
    }

    /// Returns the cache entry for `sources`, and builds it if it does not exist.
    pub fn build_cached(&self, sources: &SourceSet) -> Result<CacheEntry, CompileError> {
        let key = self.config.compute_cache_key(sources)?;
        self.cache.get_or_create(&key, |directory| {
            write_sources(sources, directory)?;
            // A jar has nothing to compile.
            if !sources.compiled.is_empty() {
                self.compile(sources, directory)?;
            }
            let output_directory = directory.join(OUT);
            if self.config.language.layout == SourceLayout::Java
                && sources.start_class.is_none()
                && let Some(class) = java::find_main_class(&output_directory, &sources.entry)?
            {
                write_with_parents(&directory.join(MAIN_CLASS), class.as_bytes())?;
            }
            Ok(finish_executable(&output_directory)?)
        })
    }

    /// Builds `sources` under each standard until one succeeds. The oldest comes first, because a
    /// newer standard also rejects some valid old code.
    fn compile(&self, sources: &SourceSet, directory: &Path) -> Result<(), CompileError> {
        let mut standards = self.config.standards.iter();
        let mut standard = standards.next().map_or("", String::as_str);
        let placeholders = self.config.get_placeholders(sources, directory, standard);
        let mut result = match self.run_quick_build(sources, placeholders.clone(), directory)? {
            Some(result) => result,
            None => self.run_full_build(sources, placeholders, directory)?,
        };
        while let Some(newer_standard) = standards.next().filter(|_| result.has_source_error()) {
            let placeholders = self
                .config
                .get_placeholders(sources, directory, newer_standard);
            let retry = self.run_full_build(sources, placeholders, directory)?;
            // The standard with fewer errors is more likely the one that the author used.
            if retry.failure.is_none() || (1..result.count_errors()).contains(&retry.count_errors())
            {
                (result, standard) = (retry, newer_standard);
            }
        }
        let output = redact_paths(&result.output, directory);
        let Some(failure) = result.failure else {
            write_with_parents(&directory.join(STANDARD), standard.as_bytes())?;
            return Ok(write_with_parents(
                &directory.join(WARNINGS),
                output.as_bytes(),
            )?);
        };
        let mut label =
            create_language_label(&self.config, sources, standard, &get_stem(&sources.entry));
        label.run_command = None;
        label.build_command.take_if(|_| sources.driver.is_some());
        Err(create_compile_error(
            sources, label, directory, output, failure,
        ))
    }

    /// Runs `quick_build`. Returns `None` if there is none or if it reports an error: its shortcuts
    /// must never cause a compile error, so the full build decides.
    fn run_quick_build(
        &self,
        sources: &SourceSet,
        mut placeholders: Placeholders,
        directory: &Path,
    ) -> Result<Option<CommandResult>> {
        let language = &self.config.language;
        let command = &language.quick_build;
        if command.is_empty()
            || placeholders.expand(command) == placeholders.expand(&language.build)
        {
            return Ok(None);
        }
        let shared = self.build_shared(sources);
        let shared_output = shared.as_ref().map(|entry| entry.path.join(OUT));
        placeholders.set_paths("shared", &shared_output);
        let mut readable = vec![directory.join(SRC), directory.join(KIT)];
        readable.extend(shared_output);
        let result = self.run_and_check(command, &placeholders, &readable, directory)?;
        Ok(Some(result).filter(|result| !matches!(result.failure, Some((Verdict::Re, _)))))
    }

    /// Runs `spare_build` on the optional sources, and then `build`.
    fn run_full_build(
        &self,
        sources: &SourceSet,
        mut placeholders: Placeholders,
        directory: &Path,
    ) -> Result<CommandResult> {
        let language = &self.config.language;
        let mut readable = vec![directory.join(SRC), directory.join(KIT)];
        let temporary = tempfile::tempdir_in(directory).or_host_error("write to", directory)?;
        let mut library_output = String::new();
        if !sources.optional.is_empty() && !language.optional_build.is_empty() {
            let command = &language.optional_build;
            let run = self.run_command(command, &placeholders, &readable, temporary.path())?;
            library_output = collect_output(&run);
            let library = temporary.path().join(OUT).join("spares.a");
            if library.is_file() {
                placeholders.set_paths("library", [&library]);
                readable.push(library);
            }
        }
        if language.build.is_empty() {
            return Ok(CommandResult {
                output: library_output,
                failure: None,
            });
        }
        let mut result =
            self.run_and_check(&language.build, &placeholders, &readable, directory)?;
        result.output += &library_output;
        Ok(result)
    }

    /// Returns the language's `shared` build, if `sources` can use it and it succeeds. Returns `None`
    /// while another thread or judge is building it: a build without it is faster than waiting.
    fn build_shared(&self, sources: &SourceSet) -> Option<Arc<CacheEntry>> {
        let language = &self.config.language;
        let shared = &language.shared.as_ref()?.0;
        let compiled_files = sources
            .files
            .iter()
            .filter(|file| sources.compiled.contains(&file.name));
        let mut matches = compiled_files.map(|file| {
            let code = language.strip_comments(&file.get_text()).to_string();
            shared
                .when
                .is_match(&code)
                .then(|| shared.when.find_groups(&code).concat())
        });
        let matched_text = matches.next()??;
        if !matches.all(|other| other.is_some()) {
            return None;
        }
        let key = format!(
            "shared-{}-{}",
            self.config.key,
            files::hash_bytes(matched_text.as_bytes())
        );
        let lock_entries = || {
            self.config
                .shared_entries
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        if let Some(entry) = lock_entries().get(&key) {
            return Some(entry.clone());
        }
        let entry = self.cache.try_get_or_create(&key, |directory| {
            let mut placeholders = self.config.get_base_placeholders();
            placeholders.set("match", [&matched_text]);
            let result = self.run_and_check(&shared.build, &placeholders, &[], directory)?;
            match result.failure {
                Some((_, cause)) => Err(self.create_toolchain_error(&cause, &[])),
                None => Ok(()),
            }
        });
        let entry = Arc::new(entry.ok()?);
        lock_entries().insert(key, entry.clone());
        Some(entry)
    }

    /// Runs `command` in a new, empty `out` directory below `directory`.
    pub fn run_command(
        &self,
        command: &[String],
        placeholders: &Placeholders,
        readable: &[PathBuf],
        directory: &Path,
    ) -> Result<RunOutcome> {
        let output_directory = directory.join(OUT);
        _ = fs::remove_dir_all(&output_directory);
        fs::create_dir(&output_directory).or_host_error("create", &output_directory)?;
        let (placeholders, limits) = (placeholders.clone(), self.get_limits());
        let mut job = self
            .config
            .create_job(command, placeholders, readable, limits);
        job.persistent_directory = Some(output_directory.into());
        Ok(self.sandbox.start(&job)?.run(&RunInput::default())?)
    }

    fn run_and_check(
        &self,
        command: &[String],
        placeholders: &Placeholders,
        readable: &[PathBuf],
        directory: &Path,
    ) -> Result<CommandResult> {
        let run = self.run_command(command, placeholders, readable, directory)?;
        Ok(CommandResult {
            output: collect_output(&run),
            failure: check_termination(&RunContext::from_limits(self.get_limits()), &run),
        })
    }

    fn get_limits(&self) -> ResourceLimits {
        let time_limit = self.config.language.build_time_limit;
        ResourceLimits {
            cpu_time: time_limit.map_or(DEFAULT_TIME_LIMIT, |limit| limit.to_duration()),
            memory_bytes: 2 << 30,
            output_bytes: 8 << 20,
            scratch_bytes: 256 << 20,
            scratch_files: 5000,
        }
    }

    fn create_toolchain_error(&self, cause: &str, log: &[String]) -> JudgeError {
        JudgeError::host(ToolchainError::Broken {
            language: self.config.language.name.clone(),
            cause: format!("{cause}. {}", log.join(" ")),
        })
    }
}

/// Writes the sources, the data files and the judge's scripts into the build `directory`.
fn write_sources(sources: &SourceSet, directory: &Path) -> Result<()> {
    for file in &sources.files {
        write_submitted_file(sources, directory, &file.name, &file.bytes)?;
    }
    for file in &sources.data {
        let bytes = files::read(&file.path, data_files::MAX_DATA_MIB)?;
        write_submitted_file(sources, directory, &file.name, &bytes)?;
    }
    if sources.language.uses_kit() {
        for (name, text) in KIT_FILES {
            write_with_parents(&directory.join(KIT).join(name), text.as_bytes())?;
        }
    }
    Ok(())
}

/// A header or resource is also written under its decomposed name, which is equal on macOS.
fn write_submitted_file(
    sources: &SourceSet,
    directory: &Path,
    name: &str,
    bytes: &[u8],
) -> Result<()> {
    let decomposed_name: String = name.nfd().collect();
    if decomposed_name != name && !sources.language.matches_extension(name) {
        // The decomposed name is longer, and may exceed the file system's limit.
        _ = write_with_parents(&directory.join(SRC).join(decomposed_name), bytes);
    }
    write_with_parents(&directory.join(SRC).join(name), bytes)
}

/// Sets the mode of the executable in `directory`, which a sandboxed linker cannot, and rewrites it.
///
/// A linker writes in small pieces. A file written at once gets larger blocks of the page cache,
/// and starts about 10% faster.
fn finish_executable(directory: &Path) -> Result<()> {
    let path = directory.join(EXECUTABLE);
    if !path.is_file() {
        return Ok(());
    }
    make_executable(&path)?;
    write_atomically(&path, &fs::read(&path).or_host_error("read", &path)?)
}

pub fn make_executable(path: &Path) -> Result<()> {
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))
        .or_host_error("change the mode of", path)?;
    Ok(())
}
