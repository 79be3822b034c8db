//! A language together with its located toolchain: expands its commands into sandbox jobs.

use super::SourceSet;
use super::cache::{BuildCache, CacheEntry};
use super::entry_points::count_shared_components;
use super::language::Language;
use super::placeholders::Placeholders;
use super::project_tree::list_ancestors;
use super::sources::BuildMode;
use super::toolchain::Toolchain;
use judge_core::error::Result;
use judge_core::files::{hash_bytes, hash_json};
use sandbox::{Job, ResourceLimits, Sandbox};
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// The subdirectory of a build that holds the sources.
pub const SRC: &str = "src";
/// The subdirectory of a build that holds [`KIT_FILES`].
pub const KIT: &str = "kit";
/// The subdirectory of a build in which the compiler runs.
pub const OUT: &str = "out";
/// The file of a build that names the Java class to start.
pub const MAIN_CLASS: &str = "main-class";
/// The file of a build that holds the compiler's output.
pub const WARNINGS: &str = "warnings";
/// The file of a build that names the standard under which it succeeded.
pub const STANDARD: &str = "standard";
/// The directory in [`SRC`] for the files that the judge adds. Listings skip it, as it is hidden.
pub const GENERATED: &str = ".judge";
/// A note in [`OUT`] that explains a failure. A note is a message id, then `name=value` lines.
pub const HINT_NOTE: &str = "hint.txt";
/// A note in [`OUT`] that names a tolerated format error.
pub const FORMAT_ERROR_NOTE: &str = "format-error.txt";

/// The judge's own build scripts, by file name.
pub const KIT_FILES: [(&str, &str); 8] = [
    ("calls.py", include_str!("kit/calls.py")),
    ("cargo.sh", include_str!("kit/cargo.sh")),
    ("go.sh", include_str!("kit/go.sh")),
    ("imports.py", include_str!("kit/imports.py")),
    ("missing.js", include_str!("kit/missing.js")),
    ("prepare.py", include_str!("kit/prepare.py")),
    ("spares.sh", include_str!("kit/spares.sh")),
    ("start.py", include_str!("kit/start.py")),
];

/// A language with its located toolchain.
pub struct BuildConfig {
    pub language: Arc<Language>,
    pub toolchain: Toolchain,
    /// The values of `{standard}` in the order in which they are tried. Never empty.
    pub standards: Vec<String>,
    /// A digest that changes whenever the same sources could build or run differently.
    pub key: String,
    /// The `shared` builds that are open, by cache key. Opening one hashes up to 100 MB.
    pub shared_entries: Mutex<HashMap<String, Arc<CacheEntry>>>,
}

impl BuildConfig {
    pub fn new(
        language: &Arc<Language>,
        cache: &BuildCache,
        sandbox: Sandbox,
    ) -> Result<BuildConfig> {
        let toolchain = Toolchain::find(language, cache)?;
        // A build without the sandbox may have read files that a sandboxed one cannot.
        let is_sandboxed = sandbox != Sandbox::Disabled;
        let mut standards = toolchain.placeholders.expand(&language.standards);
        standards.dedup();
        // Flags without the placeholder fix the standard, so a second build would be the same.
        if standards.is_empty()
            || !language
                .flags
                .iter()
                .any(|flag| flag.contains("{standard}"))
        {
            standards = vec![String::new()];
        }
        Ok(BuildConfig {
            shared_entries: Mutex::default(),
            standards,
            key: hash_json(&(language, &toolchain, KIT_FILES, is_sandboxed))?,
            language: language.clone(),
            toolchain,
        })
    }

    pub fn compute_cache_key(&self, sources: &SourceSet) -> Result<String> {
        let (files, data) = (sources.files.iter(), sources.data.iter());
        let digests: Vec<_> = files
            .map(|file| (&file.name, hash_bytes(&file.bytes)))
            .chain(data.map(|file| (&file.name, file.digest.clone())))
            .collect();
        let roles = (&sources.entry, &sources.compiled, &sources.optional);
        hash_json(&(&self.key, digests, roles, sources.mode as u8))
    }

    /// Returns the placeholders that do not depend on a submission.
    pub fn get_base_placeholders(&self) -> Placeholders {
        let mut placeholders = self.toolchain.placeholders.clone();
        placeholders.set("flags", self.language.get_flags(&self.standards[0]));
        placeholders.set_empty(&["library", "launcher", "classpath"]);
        placeholders
    }

    /// Returns all placeholders for `sources` in the build `directory`, under `standard`.
    pub fn get_placeholders(
        &self,
        sources: &SourceSet,
        directory: &Path,
        standard: &str,
    ) -> Placeholders {
        let mut placeholders = self.get_base_placeholders();
        let debug = self
            .language
            .debug
            .iter()
            .filter(|_| sources.mode == BuildMode::Debug);
        let debug_flags = debug.flat_map(|debug| debug.0.flags.iter().cloned());
        placeholders.set(
            "flags",
            self.language
                .get_flags(standard)
                .into_iter()
                .chain(debug_flags),
        );
        for name in [SRC, KIT, OUT] {
            placeholders.set_paths(name, [directory.join(name)]);
        }
        // Paths are absolute, so that no file name can be parsed as an option.
        let root = directory.join(SRC);
        for (placeholder, names) in [
            ("entry", std::slice::from_ref(&sources.entry)),
            ("sources", &sources.compiled),
            ("spares", &sources.optional),
            ("folders", &list_include_directories(sources)),
        ] {
            placeholders.set_paths(placeholder, names.iter().map(|name| root.join(name)));
        }
        let libraries = sources
            .list_classpath()
            .into_iter()
            .map(|name| root.join(name));
        placeholders.set_paths(
            "classpath",
            std::iter::once(directory.join(OUT)).chain(libraries),
        );
        let lenient_flags = placeholders
            .expand(&self.language.lenient_flags)
            .into_iter();
        placeholders.set(
            "lenient",
            lenient_flags.filter(|_| sources.mode == BuildMode::Lenient),
        );
        placeholders
    }

    /// Creates the job that runs `command`. It may read the toolchain and the `readable` paths.
    pub fn create_job(
        &self,
        command: &[String],
        mut placeholders: Placeholders,
        readable: &[PathBuf],
        limits: ResourceLimits,
    ) -> Job {
        self.set_memory_placeholders(&mut placeholders, limits.memory_bytes >> 10);
        let mut command = placeholders.expand(command);
        if let Some(program) = command.first_mut().filter(|program| !program.contains('/'))
            && let Ok(path) = which::which_in(&*program, Some(sandbox::SYSTEM_PATH), "/")
        {
            *program = path.to_string_lossy().into_owned();
        }
        let mut job = Job::new(command.into_iter().map(OsString::from).collect(), limits);
        for (name, value) in &self.language.env {
            let value = placeholders.expand_word(value).join(":");
            job.env.push((name.into(), value.into()));
        }
        let toolchain_paths = placeholders.expand(&self.language.read).into_iter();
        job.readable_paths = toolchain_paths
            .map(OsString::from)
            .chain([self.toolchain.get_tool_path().into()])
            .chain(readable.iter().map(OsString::from))
            .collect();
        job
    }

    /// Sets `{heap_mib}` and `{stack_kib}` for `limit_kib`, which includes the allowance.
    fn set_memory_placeholders(&self, placeholders: &mut Placeholders, limit_kib: u64) {
        let allowance_kib = self.language.memory_allowance.unwrap_or_default().kib;
        // A garbage-collected heap needs headroom, so it gets half of the allowance.
        let heap_mib = limit_kib.saturating_sub(allowance_kib / 2) >> 10;
        let stack_kib = limit_kib
            .saturating_sub(allowance_kib)
            .clamp(1 << 10, 1 << 20);
        placeholders.set("heap_mib", [heap_mib.to_string()]);
        placeholders.set("stack_kib", [stack_kib.to_string()]);
    }
}

/// Returns the directories to search for headers, the closest to the entry point first: those that
/// contain a source, and their ancestors, from which `"puzzle/goal.h"` resolves.
pub fn list_include_directories(sources: &SourceSet) -> Vec<String> {
    let directories: BTreeSet<_> = (sources.files.iter())
        .filter(|file| !file.name.starts_with(GENERATED))
        .flat_map(|file| list_ancestors(&file.name))
        .collect();
    let mut directories = Vec::from_iter(directories.into_iter().map(str::to_owned));
    directories
        .sort_by_key(|directory| Reverse(count_shared_components(directory, &sources.entry)));
    directories
}
