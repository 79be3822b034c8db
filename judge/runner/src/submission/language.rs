//! One entry of `languages.yaml`: how to recognize, build and run a language.

use judge_core::files::get_extension;
use judge_core::hint::{HintRule, LazyRegex};
use judge_core::rules::Rules;
use judge_core::units::{MemoryLimit, TimeLimit};
use judge_core::yaml::{NormalizedKeys, Scalar};
use serde::{Deserialize, Deserializer, Serialize};
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

/// A language's definition. `docs/languages.md` describes each key.
#[derive(Default, Serialize, Deserialize)]
#[serde(
    default,
    expecting = "a language: keys such as `extensions:` and `run:`"
)]
pub struct Language {
    /// The language's key in the file, such as `cpp`.
    #[serde(skip)]
    pub id: String,
    pub name: String,
    pub extensions: Vec<String>,
    #[serde(rename = "support")]
    pub support_extensions: Vec<String>,
    pub interpreters: Vec<String>,

    // Discovery.
    pub layout: SourceLayout,
    pub comments: Option<LazyRegex>,
    pub entry: Option<LazyRegex>,
    pub imports: Option<LazyRegex>,
    pub standalone: Option<LazyRegex>,
    pub reads_input: Option<LazyRegex>,
    #[serde(rename = "untouched")]
    pub editor_template: Option<LazyRegex>,
    #[serde(rename = "implied")]
    pub implied_files: Vec<String>,
    #[serde(rename = "own_encoding")]
    pub encoding_declaration: Option<LazyRegex>,
    #[serde(rename = "looks_like")]
    pub signature: Option<LazyRegex>,
    pub defines: Option<LazyRegex>,
    pub driver_calls: Option<LazyRegex>,

    // The toolchain.
    pub tool: String,
    pub install: Option<String>,
    pub locate: Option<String>,
    pub selected_by: Vec<String>,
    pub read: Vec<String>,
    pub env: BTreeMap<String, String>,

    // Building.
    pub flags: Vec<String>,
    pub standards: Vec<String>,
    pub build: Vec<String>,
    pub quick_build: Vec<String>,
    #[serde(rename = "spare_build")]
    pub optional_build: Vec<String>,
    pub shared: Option<NormalizedKeys<SharedBuild>>,
    #[serde(deserialize_with = "deserialize_from_str")]
    pub build_time_limit: Option<TimeLimit>,
    pub log_noise: Option<LazyRegex>,
    pub find_missing: Vec<String>,
    pub lenient_flags: Vec<String>,
    #[serde(rename = "slips")]
    pub lenient_rules: Vec<NormalizedKeys<LenientBuildRule>>,
    pub debug: Option<NormalizedKeys<DebugBuild>>,
    pub build_files: BTreeMap<String, LazyRegex>,
    pub newer_versions: Vec<NormalizedKeys<VersionRule>>,
    pub user_build: Option<String>,

    // Running.
    pub run: Vec<String>,
    pub user_run: Option<String>,
    pub stack_noise: Option<LazyRegex>,
    pub launcher: Option<String>,
    pub fork_server: Option<sandbox::ForkServer>,
    pub time_factor: Option<f64>,
    #[serde(deserialize_with = "deserialize_from_str")]
    pub memory_allowance: Option<MemoryLimit>,
    pub out_of_memory: Vec<String>,
    pub sample: Option<String>,
    pub hints: Vec<NormalizedKeys<HintRule>>,
}

/// How a program's files are passed to its compiler.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SourceLayout {
    /// Only the entry point is passed, and it imports the other files.
    #[default]
    Imported,
    /// Every source is passed.
    Linked,
    /// Every source is passed, each renamed after its public class.
    Java,
}

/// An artifact that is built once for all submissions, such as a precompiled header.
#[derive(Serialize, Deserialize)]
pub struct SharedBuild {
    /// The pattern that every compiled source must match to use the artifact.
    pub when: LazyRegex,
    /// `{match}` is the text that `when` captured in the first source. Each value has its own artifact.
    pub build: Vec<String>,
}

/// A second build with run-time checks, whose report can confirm a compiler's warning.
#[derive(Serialize, Deserialize)]
pub struct DebugBuild {
    /// The warnings for which the build is made.
    pub when: LazyRegex,
    pub flags: Vec<String>,
    /// Matched against the standard error of its run.
    pub hints: Vec<NormalizedKeys<HintRule>>,
}

/// The error that a feature of a newer language version causes on an older toolchain.
#[derive(Serialize, Deserialize)]
pub struct VersionRule {
    /// The first toolchain version with the feature. `None` means any later than the installed one.
    pub since: Option<String>,
    /// The message names the language version.
    pub when: NormalizedKeys<HintRule>,
}

/// A format error that a lenient build tolerates, and the workaround for it.
#[derive(Serialize, Deserialize)]
pub struct LenientBuildRule {
    pub when: NormalizedKeys<HintRule>,
    /// System headers to include before every source.
    #[serde(default)]
    pub include: Vec<String>,
    /// Code to insert before every source.
    #[serde(default)]
    pub header: String,
    #[serde(rename = "stand_in")]
    pub substitute: Option<SubstituteHeader>,
    /// The id of a language to build the program as instead.
    pub language: Option<String>,
}

/// The replacement for a header that the compiler did not find.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SubstituteHeader {
    Empty,
    /// The header whose name differs only in case, slashes or a copy number.
    #[serde(rename = "respelt")]
    Normalized,
}

fn deserialize_from_str<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    Ok(Option::<Scalar<T>>::deserialize(deserializer)?.map(|scalar| scalar.0))
}

/// Returns whether `pattern` is set and matches `text`.
pub fn matches_pattern(pattern: &Option<LazyRegex>, text: &str) -> bool {
    pattern
        .as_ref()
        .is_some_and(|pattern| pattern.is_match(text))
}

impl Language {
    pub fn get_time_factor(&self) -> f64 {
        self.time_factor.unwrap_or(1.0)
    }

    /// Returns the CPU time and the memory in KiB that a program gets under `rules`.
    pub(super) fn get_limits(&self, rules: &Rules) -> (Duration, u64) {
        let memory_kib = rules.memory_limit.kib + self.memory_allowance.unwrap_or_default().kib;
        let minimum = rules
            .get_language_memory_limit(&self.id)
            .unwrap_or_default();
        let cpu_time = rules
            .time_limit
            .to_duration()
            .mul_f64(self.get_time_factor());
        (cpu_time, memory_kib.max(minimum.kib))
    }

    /// Returns `flags` with `{standard}` replaced by `standard`.
    pub(super) fn get_flags(&self, standard: &str) -> Vec<String> {
        self.flags
            .iter()
            .map(|flag| flag.replace("{standard}", standard))
            .collect()
    }

    /// Returns whether `extensions` lists `extension` in exactly this case.
    pub(super) fn has_extension(&self, extension: &OsStr) -> bool {
        let mut extensions = self.extensions.iter();
        extensions.any(|listed| extension == listed.trim_start_matches('.'))
    }

    /// Returns whether the file `name` has one of the `extensions`, as listed or in uppercase.
    pub(super) fn matches_extension(&self, name: impl AsRef<Path>) -> bool {
        name.as_ref().extension().is_some_and(|extension| {
            self.has_extension(extension) || self.has_extension(&extension.to_ascii_lowercase())
        })
    }

    /// Returns whether the file `name` is a header or another file that sources need.
    pub(super) fn is_support_file(&self, name: impl AsRef<Path>) -> bool {
        self.support_extensions.contains(&get_extension(name))
    }

    /// Replaces each match of `comments` in `text` with a space. Some languages include literals.
    pub(super) fn strip_comments(&self, text: &str) -> String {
        match self.comments.as_ref().map(LazyRegex::get_or_compile) {
            Some(Ok(comments)) => comments.replace_all(text, " ").into_owned(),
            _ => text.to_owned(),
        }
    }

    /// Returns what the `imports` pattern captures in `code`.
    pub(super) fn find_imports<'a>(&self, code: &'a str) -> impl Iterator<Item = &'a str> {
        self.imports
            .iter()
            .flat_map(|pattern| pattern.find_groups(code))
    }

    /// Returns whether a command refers to the judge's own scripts.
    pub(super) fn uses_kit(&self) -> bool {
        let commands = [&self.build, &self.optional_build, &self.find_missing];
        commands
            .into_iter()
            .flatten()
            .any(|word| word.contains("{kit}"))
    }

    /// Returns the first invalid key and a description of its error.
    pub(super) fn validate(&self) -> Result<(), (&'static str, String)> {
        for (key, is_missing) in [
            ("extensions", self.extensions.is_empty()),
            ("tool", self.tool.is_empty()),
            ("run", self.run.is_empty()),
        ] {
            if is_missing {
                return Err((key, format!("needs `{key}`")));
            }
        }
        let factor = self.get_time_factor();
        if !(0.1..=100.0).contains(&factor) {
            let cause = format!("has `time_factor` {factor}, outside the range from 0.1 to 100");
            return Err(("time_factor", cause));
        }
        let defines = self
            .defines
            .as_ref()
            .map(|pattern| pattern.substitute_name("a"));
        let mut patterns = self.list_patterns();
        patterns.extend(defines.iter().map(|pattern| ("defines", pattern)));
        let mut patterns = patterns.into_iter();
        let error = patterns.find_map(|(key, pattern)| Some((key, pattern.describe_error()?)));
        error.map_or(Ok(()), Err)
    }

    /// Returns every pattern except `defines`, each with its key.
    fn list_patterns(&self) -> Vec<(&'static str, &LazyRegex)> {
        let mut patterns = Vec::new();
        for (key, pattern) in [
            ("comments", &self.comments),
            ("entry", &self.entry),
            ("imports", &self.imports),
            ("standalone", &self.standalone),
            ("reads_input", &self.reads_input),
            ("untouched", &self.editor_template),
            ("own_encoding", &self.encoding_declaration),
            ("looks_like", &self.signature),
            ("driver_calls", &self.driver_calls),
            ("log_noise", &self.log_noise),
            ("stack_noise", &self.stack_noise),
        ] {
            patterns.extend(pattern.iter().map(|pattern| (key, pattern)));
        }
        patterns.extend(self.shared.iter().map(|shared| ("shared", &shared.0.when)));
        patterns.extend(self.debug.iter().map(|debug| ("debug", &debug.0.when)));
        patterns.extend(
            self.build_files
                .values()
                .map(|pattern| ("build_files", pattern)),
        );
        let versions = self
            .newer_versions
            .iter()
            .map(|rule| ("newer_versions", &rule.0.when.0));
        let debug_hints = self
            .debug
            .iter()
            .flat_map(|debug| &debug.0.hints)
            .map(|hint| ("debug", &hint.0));
        let hints = self.hints.iter().map(|hint| ("hints", &hint.0));
        let conditions = self
            .lenient_rules
            .iter()
            .map(|rule| ("slips", &rule.0.when.0));
        for (key, rule) in hints.chain(conditions).chain(versions).chain(debug_hints) {
            patterns.extend(rule.iter_patterns().map(|pattern| (key, pattern)));
        }
        patterns
    }
}
