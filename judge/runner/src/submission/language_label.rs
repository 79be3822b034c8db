//! Describes a language and a build for students: version, flags, limits and commands to type.

use super::build_config::{BuildConfig, list_include_directories};
use super::placeholders::Placeholders;
use super::project_tree::{get_parent, make_relative};
use super::{Language, LanguageLabel, SourceSet};
use judge_core::rules::Rules;
use judge_core::text::{escape_control_characters, quote_shell_word};
use std::time::Duration;

/// The description of one language in a problem's statement.
pub struct LanguageSummary {
    pub id: String,
    pub name: String,
    pub extensions: Vec<String>,
    /// The toolchain's version, or `None` if it is not installed.
    pub version: Option<String>,
    /// The flags of the first build.
    pub flags: Vec<String>,
    /// The standards that are tried, in order, if the first build fails.
    pub fallback_standards: Vec<String>,
    pub time_limit: Duration,
    pub memory_limit_kib: u64,
}

impl LanguageSummary {
    /// `config` is `None` if the toolchain of `language` is not installed.
    pub(super) fn new(
        language: &Language,
        config: Option<&BuildConfig>,
        rules: &Rules,
    ) -> LanguageSummary {
        let (time_limit, memory_limit_kib) = language.get_limits(rules);
        let first_standard = language.standards.first().map_or("", String::as_str);
        let standards = config.iter().flat_map(|config| &config.standards);
        LanguageSummary {
            id: language.id.clone(),
            name: language.name.clone(),
            extensions: language.extensions.clone(),
            version: config.map(|config| escape_control_characters(config.toolchain.get_version())),
            flags: language.get_flags(first_standard),
            fallback_standards: standards.skip(1).cloned().collect(),
            time_limit,
            memory_limit_kib,
        }
    }
}

/// Describes the build of `sources` under `standard`. `main_class` is the class that Java starts.
pub fn create_language_label(
    config: &BuildConfig,
    sources: &SourceSet,
    standard: &str,
    main_class: &str,
) -> LanguageLabel {
    let language = &config.language;
    let flags = language.get_flags(standard);
    let mut placeholders = get_path_placeholders(sources);
    placeholders.set("tool", [quote_shell_word(&language.tool)]);
    placeholders.set("class", [quote_shell_word(main_class)]);
    placeholders.set("flags", flags.iter().map(|flag| quote_shell_word(flag)));
    let build_template = language
        .user_build
        .as_deref()
        .filter(|_| !sources.compiled.is_empty());
    LanguageLabel {
        name: escape_control_characters(&language.name),
        version: escape_control_characters(config.toolchain.get_version()),
        entry: escape_control_characters(&sources.entry),
        time_factor: language.get_time_factor(),
        memory_allowance_mib: language.memory_allowance.unwrap_or_default().kib >> 10,
        flags,
        build_command: build_template.map(|template| expand_command(template, &placeholders)),
        run_command: (language.user_run.as_deref())
            .map(|template| expand_command(template, &placeholders)),
    }
}

fn expand_command(template: &str, placeholders: &Placeholders) -> String {
    let words = template
        .split_whitespace()
        .flat_map(|word| placeholders.expand_word(word));
    escape_control_characters(&words.collect::<Vec<_>>().join(" "))
}

/// Returns the paths of `sources` as shell words, relative to the directory of the entry point.
fn get_path_placeholders(sources: &SourceSet) -> Placeholders {
    let directory = get_parent(&sources.entry);
    let mut include_directories = list_include_directories(sources);
    if sources
        .files
        .iter()
        .all(|file| get_parent(&file.name) == directory)
    {
        include_directories.clear();
    }
    let mut placeholders = Placeholders::default();
    for (placeholder, names) in [
        ("entry", vec![sources.entry.clone()]),
        (
            "sources",
            [&sources.compiled[..], &sources.likely_linked].concat(),
        ),
        ("folders", include_directories),
    ] {
        let paths = names.iter().map(|name| make_relative(name, directory));
        placeholders.set(placeholder, paths.map(|path| quote_shell_word(&path)));
    }
    let libraries = sources
        .list_classpath()
        .into_iter()
        .filter(|name| name != directory);
    let classpath: Vec<_> = std::iter::once(".".to_owned())
        .chain(libraries.map(|name| make_relative(&name, directory)))
        .collect();
    placeholders.set("classpath", [quote_shell_word(&classpath.join(":"))]);
    placeholders
}
