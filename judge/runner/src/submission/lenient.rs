//! Rebuilds a program with its format errors tolerated. Headers are added; no source is edited.

use super::build_config::{FORMAT_ERROR_NOTE, GENERATED};
use super::compile_error::CompileError;
use super::language::{LenientBuildRule, SourceLayout, SubstituteHeader};
use super::sources::BuildMode;
use super::{Compiler, Program, SourceSet};
use judge_core::error::Result;
use judge_core::files::{get_extension, get_stem, strip_copy_number};
use judge_core::text::Message;
use judge_core::yaml::NormalizedKeys;
use std::collections::HashSet;

/// A compiler stops at the first missing header, so each build may reveal only one format error.
const MAX_BUILDS: usize = 9;
const MAX_HEADER_NAME_BYTES: usize = 200;

/// A program that was built with format errors tolerated.
pub struct LenientProgram {
    pub program: Program,
    /// A description of each tolerated format error. Never empty.
    pub format_errors: Vec<Message>,
}

/// See [`Compiler::prepare_leniently`].
pub fn build_leniently(compiler: &Compiler, sources: &SourceSet) -> Result<Option<LenientProgram>> {
    let mut patched = PatchedSources::new(sources.clone());
    for _ in 0..MAX_BUILDS {
        let log = match compiler.build(&patched.sources) {
            // Only the linker knows whether a call survived `#ifdef`.
            Ok(program) if patched.apply_rules(None, &program.read_warnings()) => continue,
            Ok(program) => {
                let mut format_errors = patched.format_errors;
                format_errors.extend(program.read_note(FORMAT_ERROR_NOTE));
                return Ok((!format_errors.is_empty()).then_some(LenientProgram {
                    program,
                    format_errors,
                }));
            }
            Err(CompileError::Judge(error)) => return Err(error),
            Err(CompileError::Rejected { output, .. }) => output,
        };
        if patched.apply_rules(Some(&log), "") {
            continue;
        }
        // The last resort is to start again in the language that a rule names.
        let languages = compiler.get_languages()?;
        let rules = &patched.sources.language.lenient_rules;
        let switch = rules.iter().find_map(|NormalizedKeys(rule)| {
            let language = languages.find_by_id(rule.language.as_ref()?)?;
            Some((language, rule.when.0.to_message(&log, "")?))
        });
        let Some((language, format_error)) = switch else {
            break;
        };
        patched = PatchedSources::new(sources.with_language(language));
        patched.format_errors.insert(0, format_error);
    }
    Ok(None)
}

/// A program's sources, with the headers that lenient rules have added so far.
struct PatchedSources {
    sources: SourceSet,
    /// The text of `lenient.h`, which is included before every source.
    forced_header: String,
    format_errors: Vec<Message>,
    /// The index of each applied rule, with the text that its pattern captured.
    applied_rules: HashSet<(usize, String)>,
}

impl PatchedSources {
    /// Applies the rules that depend only on the source text.
    fn new(mut sources: SourceSet) -> PatchedSources {
        // In this mode, the Python build looks for the driver's function under another name.
        if sources.driver.is_some() && sources.language.layout == SourceLayout::Imported {
            sources.mode = BuildMode::Lenient;
        }
        let mut patched = PatchedSources {
            sources,
            forced_header: String::new(),
            format_errors: Vec::new(),
            applied_rules: HashSet::new(),
        };
        patched.apply_rules(None, "");
        patched
    }

    /// Applies the rules that match the source, a failed build's `log` and a successful build's
    /// `warnings`. Returns whether any of them is new.
    fn apply_rules(&mut self, log: Option<&str>, warnings: &str) -> bool {
        let (language, previous_count) = (self.sources.language.clone(), self.applied_rules.len());
        for (index, NormalizedKeys(rule)) in language.lenient_rules.iter().enumerate() {
            let condition = &rule.when.0;
            if rule.language.is_none()
                && (log.is_some() || !condition.needs_output())
                && condition.matches_source(&self.sources.code)
            {
                self.apply_rule(index, rule, log.unwrap_or(""), warnings);
            }
        }
        self.applied_rules.len() > previous_count
    }

    /// Applies `rule`, which has the given `index`. Returns `None` if it does not apply.
    fn apply_rule(
        &mut self,
        index: usize,
        rule: &LenientBuildRule,
        log: &str,
        warnings: &str,
    ) -> Option<()> {
        let captured = rule.when.0.capture(log, warnings)?;
        let format_error = rule.when.0.to_message(log, warnings)?;
        if let Some(kind) = rule.substitute {
            let text = create_substitute_header(kind, captured, &self.sources)?;
            let name = format!("include/{captured}");
            self.sources.add_generated_file(&name, &text);
        }
        if !self.applied_rules.insert((index, captured.to_owned())) {
            return None;
        }
        // System headers go first, as the rest may redefine their names.
        for name in &rule.include {
            let directive = format!("#include <{name}>\n");
            self.forced_header.insert_str(0, &directive);
        }
        if !self.forced_header.contains(&rule.header) {
            self.forced_header += &format!("{}\n", rule.header);
        }
        self.sources
            .add_generated_file("lenient.h", &self.forced_header);
        self.sources.mode = BuildMode::Lenient;
        if !self.format_errors.contains(&format_error) {
            self.format_errors.push(format_error);
        }
        Some(())
    }
}

/// Returns the text of a header that replaces the missing header `name`, if `kind` can provide one.
fn create_substitute_header(
    kind: SubstituteHeader,
    name: &str,
    sources: &SourceSet,
) -> Option<String> {
    let mut file_names = sources.files.iter().map(|file| &*file.name);
    let substitute_name = format!("{GENERATED}/include/{name}");
    if name.len() > MAX_HEADER_NAME_BYTES
        || name.split('/').any(|part| ["", ".", ".."].contains(&part))
        || file_names.any(|existing| existing == substitute_name)
    {
        return None;
    }
    let normalized = name.replace('\\', "/").to_lowercase();
    let matches: Vec<_> = sources
        .files
        .iter()
        .map(|file| &file.name)
        .filter(|path| !path.starts_with(GENERATED))
        .filter(|path| normalize_file_name(path) == normalize_file_name(&normalized))
        .collect();
    let best_match = matches
        .iter()
        .max_by_key(|path| path.to_lowercase().ends_with(&normalized));
    match (kind, best_match) {
        (SubstituteHeader::Empty, None) => Some(String::new()),
        // Between `a (1).h` and `a (2).h`, the choice would be arbitrary.
        (SubstituteHeader::Normalized, Some(path))
            if matches.len() == 1 || strip_copy_number(&get_stem(path)).is_none() =>
        {
            let root = "../".repeat(name.matches('/').count() + 2);
            Some(format!("#include \"{root}{path}\"\n"))
        }
        (SubstituteHeader::Normalized, None) if normalized != name => {
            Some(format!("#include <{normalized}>\n"))
        }
        _ => None,
    }
}

/// Returns the lowercase stem of `path` without its copy number, and its extension.
fn normalize_file_name(path: &str) -> (String, String) {
    let stem = get_stem(path).to_lowercase();
    let stem = strip_copy_number(&stem).unwrap_or(&stem);
    (stem.to_owned(), get_extension(path))
}
