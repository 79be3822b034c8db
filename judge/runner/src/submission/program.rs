//! A program that is ready to run: its command, files, limits and hints.

use super::build_config::{
    BuildConfig, GENERATED, HINT_NOTE, MAIN_CLASS, OUT, SRC, STANDARD, WARNINGS,
};
use super::cache::CacheEntry;
use super::data_files::ProjectFile;
use super::language::SourceLayout;
use super::language_label::create_language_label;
use super::log::redact_paths;
use super::placeholders::Placeholders;
use super::project_tree::{ProjectTree, make_relative};
use super::{LanguageLabel, SourceSet};
use judge_core::files::get_stem;
use judge_core::hint::LazyRegex;
use judge_core::rules::Rules;
use judge_core::text::{Message, message};
use judge_core::verdict::RunContext;
use sandbox::{ForkServer, Job, ResourceLimits};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The limit on standard output. The longest depth-first path, under 181,440 moves, is far below.
pub const OUTPUT_LIMIT_MIB: u64 = 8;
/// What C++, Rust and Go print when allocation fails. An executable does not reveal its language.
const NATIVE_OUT_OF_MEMORY_MARKERS: [&str; 3] = [
    "std::bad_alloc",
    "memory allocation of",
    "runtime: out of memory",
];

/// A runnable program, with the paths that it may read.
pub struct Program {
    kind: ProgramKind,
    arguments: Vec<OsString>,
    readable_paths: Vec<PathBuf>,
    tree: ProjectTree,
    /// The directory that holds the program, which is redacted from feedback.
    directory: PathBuf,
    out_of_memory_markers: Vec<String>,
    _cache_entry: Option<CacheEntry>,
}

enum ProgramKind {
    /// An executable, or an interpreter with its script.
    Command(Vec<OsString>),
    Built(Box<BuiltProgram>),
}

/// A program that the judge built from sources.
struct BuiltProgram {
    config: Arc<BuildConfig>,
    placeholders: Placeholders,
    sources: SourceSet,
    label: LanguageLabel,
    fork_server: Option<ForkServer>,
}

impl Program {
    /// Creates the program that `command` starts. `file` is its executable or script.
    pub(super) fn from_command(
        file: &Path,
        command: impl IntoIterator<Item = OsString>,
    ) -> Program {
        Program {
            kind: ProgramKind::Command(command.into_iter().collect()),
            arguments: Vec::new(),
            tree: ProjectTree::default(),
            readable_paths: vec![file.to_owned()],
            directory: file.parent().unwrap_or(file).to_owned(),
            out_of_memory_markers: NATIVE_OUT_OF_MEMORY_MARKERS.map(String::from).into(),
            _cache_entry: None,
        }
    }

    /// Keeps `entry` from being evicted while the program exists.
    pub(super) fn with_cache_entry(self, entry: CacheEntry) -> Program {
        Program {
            _cache_entry: Some(entry),
            ..self
        }
    }

    /// Creates the program that was built from `sources` into `entry`.
    pub(super) fn from_build(
        config: &Arc<BuildConfig>,
        sources: &SourceSet,
        entry: CacheEntry,
    ) -> Program {
        let (language, directory) = (&config.language, entry.path.clone());
        let standard = fs::read_to_string(directory.join(STANDARD)).unwrap_or_default();
        let class = (sources.start_class.clone())
            .or_else(|| fs::read_to_string(directory.join(MAIN_CLASS)).ok())
            // If no class has a `main`, the JVM reports that.
            .unwrap_or_else(|| get_stem(&sources.entry));
        let launcher = language
            .launcher
            .as_ref()
            .map(|name| directory.join(OUT).join(name));
        let launcher = launcher.filter(|path| path.exists());
        let tree = create_project_tree(sources, &directory.join(SRC));

        let mut label = create_language_label(config, sources, &standard, &class);
        // The student's own command would not start the program as the judge's code does.
        if launcher.is_some() || (sources.driver.is_some() && language.launcher.is_none()) {
            (label.build_command, label.run_command) = (None, None);
        }
        let mut placeholders = config.get_placeholders(sources, &directory, &standard);
        placeholders.set(
            "entry",
            [make_relative(&sources.entry, &tree.working_directory)],
        );
        placeholders.set("class", [class]);
        placeholders.set_paths("launcher", launcher);
        Program {
            kind: ProgramKind::Built(Box::new(BuiltProgram {
                fork_server: config.language.fork_server,
                config: config.clone(),
                placeholders,
                sources: sources.clone(),
                label,
            })),
            arguments: Vec::new(),
            tree,
            readable_paths: vec![directory.join(SRC), directory.join(OUT)],
            directory,
            out_of_memory_markers: language.out_of_memory.clone(),
            _cache_entry: Some(entry),
        }
    }

    /// Gives the `data` files to a prebuilt program, whose path in the submission is `name`. It runs
    /// from its original location, so it may also read the originals beside it.
    pub(super) fn with_data_files(mut self, name: &str, data: &[ProjectFile]) -> Program {
        let files: Vec<_> = data
            .iter()
            .map(|file| (&*file.name, file.path.clone()))
            .collect();
        self.tree = ProjectTree::new(name, Vec::new(), &files);
        self.readable_paths
            .extend(files.into_iter().map(|(_, path)| path));
        self
    }

    pub fn has_data_files(&self) -> bool {
        self.tree.has_data
    }

    /// Makes the missing `path` resolve as it would on Windows. Returns the format error if it does.
    pub fn tolerate_windows_path(&mut self, path: &str) -> Option<Message> {
        self.tree
            .add_windows_alias(path)
            .then(|| message!("build-lenient-path", found = path))
    }

    pub(super) fn allow_read(&mut self, path: PathBuf) {
        self.readable_paths.push(path);
    }

    /// Appends `argument`. A run starts in its scratch directory, so an argument that is a path,
    /// alone or as `--option=path`, is made absolute, and a file that it names becomes readable.
    pub(super) fn add_argument(&mut self, argument: &OsStr) {
        let (prefix, value) = match argument.to_str().and_then(|text| text.split_once('=')) {
            Some((option, value)) if option.starts_with('-') => {
                (format!("{option}="), Path::new(value))
            }
            _ => (String::new(), Path::new(argument)),
        };
        let is_path =
            value.is_file() || (value.is_dir() && value.to_string_lossy().contains(['/', '.']));
        let Some(path) = std::path::absolute(value).ok().filter(|_| is_path) else {
            return self.arguments.push(argument.to_owned());
        };
        self.arguments
            .push([prefix.as_ref(), path.as_os_str()].into_iter().collect());
        if path.is_file() {
            self.readable_paths.push(path);
        }
    }

    fn as_built(&self) -> Option<&BuiltProgram> {
        match &self.kind {
            ProgramKind::Built(built) => Some(built),
            ProgramKind::Command(_) => None,
        }
    }

    /// Returns whether the executed file is the student's own, and not an interpreter or a build.
    pub fn is_executable(&self) -> bool {
        matches!(&self.kind, ProgramKind::Command(command) if command.len() == 1)
    }

    /// Describes the language for reports. Returns `None` for a prebuilt program.
    pub fn get_language_label(&self) -> Option<LanguageLabel> {
        Some(self.as_built()?.label.clone())
    }

    /// Returns the limits of `rules`, raised by the language's time factor and memory allowance.
    pub fn get_limits(&self, rules: &Rules) -> ResourceLimits {
        let (cpu_time, memory_kib) = match self.as_built() {
            Some(built) => built.config.language.get_limits(rules),
            None => (rules.time_limit.to_duration(), rules.memory_limit.kib),
        };
        ResourceLimits {
            cpu_time,
            memory_bytes: memory_kib << 10,
            output_bytes: OUTPUT_LIMIT_MIB << 20,
            scratch_bytes: 64 << 20,
            scratch_files: 1000,
        }
    }

    /// Makes every run repeat and measure the program's setup. A snapshot is measured once,
    /// so the noise in that measurement would look like a consistent difference in speed.
    pub fn disable_snapshots(&mut self) {
        if let ProgramKind::Built(built) = &mut self.kind {
            built
                .fork_server
                .take_if(|server| *server != ForkServer::Python);
        }
    }

    /// Creates the sandbox job that runs the program under `rules`.
    pub fn create_job(&self, rules: &Rules) -> Job {
        let (limits, readable) = (self.get_limits(rules), &self.readable_paths);
        let mut job = match &self.kind {
            ProgramKind::Command(command) => Job {
                readable_paths: readable.iter().map(OsString::from).collect(),
                ..Job::new(command.clone(), limits)
            },
            ProgramKind::Built(built) => {
                let (config, placeholders) = (&built.config, built.placeholders.clone());
                Job {
                    fork_server: built.fork_server,
                    ..config.create_job(&config.language.run, placeholders, readable, limits)
                }
            }
        };
        job.command.extend(self.arguments.iter().cloned());
        if !self.tree.is_empty() {
            job.files.data = self.tree.list_files().collect();
            job.files.working_directory = self.tree.working_directory.clone().into();
        }
        let goal = rules.problem.format_board(rules.goal);
        job.env.push(("JUDGE_GOAL".into(), goal.into()));
        job.env.push(("ONLINE_JUDGE".into(), "1".into()));
        job
    }

    /// Returns what the checker needs to classify the termination of a run under `rules`.
    pub fn create_run_context(&self, rules: &Rules) -> RunContext<'_> {
        RunContext {
            limits: self.get_limits(rules),
            out_of_memory_markers: &self.out_of_memory_markers,
            redact: Box::new(|text: &str| self.clean_output(text)),
        }
    }

    /// Removes the grader's directories from `text`.
    pub fn redact_paths(&self, text: &str) -> String {
        redact_paths(text, &self.directory)
    }

    /// Removes the grader's directories, and the stack frames that would hide the student's own.
    fn clean_output(&self, text: &str) -> String {
        let text = self.redact_paths(text);
        let noise = self
            .as_built()
            .and_then(|built| built.config.language.stack_noise.as_ref());
        match noise.map(LazyRegex::get_or_compile) {
            Some(Ok(noise)) => noise.replace_all(&text, "${1}${2}").into_owned(),
            _ => text,
        }
    }

    /// Returns a function that maps the output of a failed run, and whether it timed out while
    /// idle, to the language's hints.
    pub fn create_hint_matcher(&self) -> impl Fn(&str, bool) -> Vec<Message> {
        let sources = self.as_built().map(|built| &built.sources);
        let rules: Vec<_> = sources
            .iter()
            .flat_map(|sources| sources.get_hints())
            .collect();
        let driver_hint = self
            .read_note(HINT_NOTE)
            .or_else(|| sources?.get_driver_hint());
        let warnings = self.read_warnings();
        move |output, is_idle| {
            let rules = rules
                .iter()
                .filter(|rule| is_idle || !rule.needs_idle_timeout());
            let hints = rules.filter_map(|rule| rule.to_message(output, &warnings));
            driver_hint.clone().into_iter().chain(hints).collect()
        }
    }

    /// Returns the hints of the language's `debug` build for the `stderr` of one of its runs.
    pub fn match_debug_hints(&self, stderr: &str) -> Vec<Message> {
        let debug = self
            .as_built()
            .and_then(|built| built.config.language.debug.as_ref());
        let rules = debug.into_iter().flat_map(|debug| &debug.0.hints);
        rules
            .filter_map(|rule| rule.0.to_message(stderr, ""))
            .collect()
    }

    /// Returns the output of the successful build.
    pub(super) fn read_warnings(&self) -> String {
        let warnings = self
            .as_built()
            .map(|_| fs::read_to_string(self.directory.join(WARNINGS)));
        warnings.and_then(Result::ok).unwrap_or_default()
    }

    /// Returns the message of the note `name`, if the build wrote one.
    pub(super) fn read_note(&self, name: &str) -> Option<Message> {
        self.as_built()?;
        let note = fs::read_to_string(self.directory.join(OUT).join(name)).ok()?;
        let mut lines = note.lines();
        let message_id = lines.next()?;
        let arguments = lines
            .filter_map(|line| line.split_once('='))
            .map(|(name, value)| (name.to_owned(), value));
        Some(Message::new(message_id.to_owned(), arguments))
    }
}

/// Lays out the files of `sources` that a run needs, from the build's source directory `root`. Only
/// an interpreted program needs its code, and jars are read through the class path.
fn create_project_tree(sources: &SourceSet, root: &Path) -> ProjectTree {
    let language = &sources.language;
    let is_interpreted = language.run.iter().any(|word| word.contains("{entry}"));
    let source_names = sources.files.iter().map(|file| &*file.name);
    let (code, mut data): (Vec<_>, Vec<_>) = source_names
        .filter(|name| is_interpreted && !name.starts_with(GENERATED))
        .map(|name| (name, root.join(name)))
        .partition(|(name, _)| language.matches_extension(name));
    let data_files = sources.data.iter();
    let data_files =
        data_files.filter(|file| !file.is_jar() || language.layout != SourceLayout::Java);
    data.extend(data_files.map(|file| (&*file.name, root.join(&file.name))));
    ProjectTree::new(&sources.entry, code, &data)
}
