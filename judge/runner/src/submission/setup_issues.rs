//! Finds evidence, in a failed submission's files and output, that the judge's setup is the cause.

use super::build_config::BuildConfig;
use super::data_files::ProjectFile;
use super::{SourceFile, SourceSet};
use judge_core::files::get_extension;
use judge_core::result::SetupIssue;
use judge_core::text::escape_control_characters;
use judge_core::yaml::NormalizedKeys;

/// Languages that students use and that are not built in, by extension.
#[rustfmt::skip]
const OTHER_LANGUAGES: [(&str, &str); 29] = [
    ("kt", "Kotlin"), ("scala", "Scala"), ("groovy", "Groovy"), ("clj", "Clojure"), ("cs", "C#"),
    ("fs", "F#"), ("vb", "Visual Basic"), ("swift", "Swift"), ("ts", "TypeScript"), ("dart", "Dart"),
    ("rb", "Ruby"), ("php", "PHP"), ("lua", "Lua"), ("pl", "Perl / Prolog"), ("r", "R"),
    ("jl", "Julia"), ("m", "MATLAB / Objective-C"), ("hs", "Haskell"), ("ml", "OCaml"),
    ("lisp", "Lisp"), ("scm", "Scheme"), ("rkt", "Racket"), ("ex", "Elixir"), ("erl", "Erlang"),
    ("pas", "Pascal"), ("f90", "Fortran"), ("zig", "Zig"), ("nim", "Nim"), ("pyx", "Cython"),
];
/// What the runtimes print when bytes are invalid in the expected encoding.
const DECODING_ERRORS: [&str; 4] = [
    "codec can't decode",
    "MalformedInputException",
    "unmappable character",
    "did not contain valid UTF-8",
];
/// Quotation marks of the compiler's own, and punctuation that has its own hint.
const KNOWN_PUNCTUATION: &str = "“”‘’；：（），…";

/// What the runs or the build of a failed submission showed.
pub struct FailureEvidence {
    /// The compiler's log, or the standard error of the failed runs.
    pub output: String,
    pub is_build_failure: bool,
    /// Whether a run tried to open a file that does not exist, which a build file may generate.
    pub has_missing_file: bool,
}

/// Returns an issue for the first of the `data` files that is a source in an unknown language.
pub fn find_unsupported_language(data: &[ProjectFile]) -> Option<SetupIssue> {
    data.iter().find_map(|file| {
        let extension = get_extension(&file.name);
        let (_, language) = OTHER_LANGUAGES
            .iter()
            .find(|(other, _)| *other == extension)?;
        Some(SetupIssue::UnsupportedLanguage {
            language: (*language).to_owned(),
            file: escape_control_characters(&file.name),
        })
    })
}

/// Returns the issues that concern the language, the build files and the encoding of `sources`.
pub fn find_source_issues(
    config: &BuildConfig,
    sources: &SourceSet,
    evidence: &FailureEvidence,
) -> impl Iterator<Item = SetupIssue> {
    let issues = [
        find_newer_version(config, sources, &evidence.output),
        find_ignored_build_file(sources, evidence),
        find_failed_decoding(sources, evidence),
    ];
    issues.into_iter().flatten()
}

fn find_newer_version(
    config: &BuildConfig,
    sources: &SourceSet,
    output: &str,
) -> Option<SetupIssue> {
    let installed = config.toolchain.get_version();
    let required = (config.language.newer_versions.iter())
        .filter(|NormalizedKeys(rule)| {
            let since = rule.since.as_deref();
            since.is_none_or(|since| parse_version(installed) < parse_version(since))
        })
        .map(|NormalizedKeys(rule)| &rule.when.0)
        .filter(|condition| condition.matches_source(&sources.code))
        .find_map(|condition| condition.to_message(output, ""))?;
    Some(SetupIssue::NewerLanguageVersion {
        required,
        installed: escape_control_characters(installed),
    })
}

/// Returns the components of the first dotted number in `text`, or else of its first number.
fn parse_version(text: &str) -> Vec<u32> {
    let numbers = text.split(|character: char| !character.is_ascii_digit() && character != '.');
    let versions =
        numbers.map(|number| Vec::from_iter(number.split('.').flat_map(str::parse::<u32>)));
    let versions = versions.filter(|components| !components.is_empty());
    versions
        .min_by_key(|components| components.len() == 1)
        .unwrap_or_default()
}

fn find_ignored_build_file(sources: &SourceSet, evidence: &FailureEvidence) -> Option<SetupIssue> {
    if !evidence.is_build_failure && !evidence.has_missing_file {
        return None;
    }
    let data_names = sources.data.iter().map(|file| &file.name);
    let mut names = data_names.chain(sources.files.iter().map(|file| &file.name));
    let name = names.find(|name| {
        let file_name = name.rsplit('/').next().unwrap_or(name);
        let errors = sources.language.build_files.get(file_name);
        errors.is_some_and(|errors| errors.is_match(&evidence.output))
    })?;
    let file = escape_control_characters(name);
    Some(SetupIssue::IgnoredBuildFile { file })
}

fn find_failed_decoding(sources: &SourceSet, evidence: &FailureEvidence) -> Option<SetupIssue> {
    let has_decoding_error = DECODING_ERRORS
        .iter()
        .any(|error| evidence.output.contains(error));
    if !evidence.is_build_failure {
        return has_decoding_error.then_some(SetupIssue::FailedDecoding { file: None });
    }
    // The log quotes the failed lines. Non-ASCII text in their comments is harmless.
    let mut quoted_code = evidence
        .output
        .lines()
        .map(|line| sources.language.strip_comments(line));
    let is_error_non_ascii = quoted_code.any(|code| {
        code.chars()
            .any(|c| !c.is_ascii() && !KNOWN_PUNCTUATION.contains(c))
    });
    let is_suspect = has_decoding_error || is_error_non_ascii;
    let file = sources
        .files
        .iter()
        .find(|file| is_misdecoded(file, is_suspect))?;
    Some(SetupIssue::FailedDecoding {
        file: Some(escape_control_characters(&file.name)),
    })
}

/// NUL bytes indicate UTF-16 without a byte-order mark, and U+FFFD marks invalid input.
fn is_misdecoded(file: &SourceFile, is_error_suspect: bool) -> bool {
    file.bytes.contains(&0)
        || (!file.is_unicode && (is_error_suspect || file.get_text().contains('\u{fffd}')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_is_parsed_from_each_toolchain() {
        for (text, expected) in [
            ("javac 21", &[21][..]),
            ("Python 3.9.2", &[3, 9, 2]),
            ("go1.19.8", &[1, 19, 8]),
            ("Node.js 20.1.0", &[20, 1, 0]),
            (
                "x86_64-linux-gnu-g++ (Debian 12.2.0-14) 12.2.0",
                &[12, 2, 0],
            ),
        ] {
            assert_eq!(parse_version(text), expected);
        }
    }
}
