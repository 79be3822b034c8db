//! The package's `README.md`: the statement, the scoring rule, the languages and how to test.

use crate::report::statement::markdown::{
    escape_text, format_captioned_block, format_inline_code, format_table,
};
use crate::report::statement::{self, list_part_rules};
use judge_core::error::Result;
use judge_core::rules::Rules;
use judge_core::score::{Points, Scoring};
use judge_core::suite::{Group, Suite};
use judge_core::text::{format_list, translate};
use judge_core::units::{MemoryLimit, TimeLimit};
use judge_runner::options::JudgeOptions;
use judge_runner::submission::Compiler;

/// Renders the README of the package for `suite`. `command` runs the public cases.
pub fn render(
    suite: &Suite,
    options: &JudgeOptions,
    starter_names: &[String],
    command: &str,
) -> Result<String> {
    let part_rules = list_part_rules(suite);
    let statement = statement::render(suite.label.problem, &part_rules);
    let mut paragraphs = vec![statement.trim_end().to_owned()];
    paragraphs.extend(describe_scoring(suite, options.cases.is_empty()));
    paragraphs.extend(describe_languages(
        &options.create_compiler()?,
        &part_rules[0],
    )?);
    paragraphs.push(translate!("handout-heading-testing"));
    if !starter_names.is_empty() {
        let files = format_list(starter_names.iter().map(|name| format_inline_code(name)));
        paragraphs.push(translate!("handout-starter-files", files = files));
    }
    paragraphs.push(translate!("handout-samples"));
    paragraphs.push(format_captioned_block(&translate!("handout-run"), command));
    paragraphs.push(translate!("handout-workflow"));
    Ok(paragraphs.join("\n\n") + "\n")
}

/// Returns the "Scoring" section. Of the hidden groups, it reveals only their total points.
fn describe_scoring(suite: &Suite, is_generated: bool) -> Vec<String> {
    let (hidden, public): (Vec<_>, Vec<_>) = suite
        .groups
        .iter()
        .partition(|group| group.config.is_hidden);
    let headings = [
        translate!("page-column-group"),
        translate!("handout-column-cases"),
        translate!("page-column-points"),
        translate!("handout-column-rule"),
        translate!("page-label-limits"),
    ];
    let mut paragraphs = vec![
        translate!("handout-heading-scoring"),
        format_table(headings, public.into_iter().map(build_group_row)),
    ];
    for (scoring, rule) in [
        (Scoring::PerCase, translate!("handout-rule-per-case")),
        (
            Scoring::Proportional,
            translate!("handout-rule-proportional"),
        ),
        (
            Scoring::AllOrNothing,
            translate!("handout-rule-all-or-nothing"),
        ),
    ] {
        if suite
            .groups
            .iter()
            .any(|group| group.config.scoring == scoring)
        {
            paragraphs.push(format!("`{scoring}`: {rule}"));
        }
    }
    paragraphs.push(translate!("page-rule-rounding"));
    if !hidden.is_empty() {
        let points: Points = hidden.iter().map(|group| group.config.max_score).sum();
        paragraphs.push(translate!(
            "handout-hidden-points",
            points = points.to_string()
        ));
    }
    paragraphs.extend(is_generated.then(|| translate!("handout-other-boards")));
    paragraphs
}

fn build_group_row(group: &Group) -> [String; 5] {
    let (config, rules) = (&group.config, &group.config.rules);
    let mut limits = vec![rules.time_limit.to_string(), rules.memory_limit.to_string()];
    if rules.shortest && rules.problem.output.has_path() {
        limits.push(translate!("report-shortest"));
    }
    [
        escape_text(&config.format_title()),
        group.cases.len().to_string(),
        config.max_score.to_string(),
        format!("`{}`", config.scoring),
        format_list(limits),
    ]
}

/// Returns the "Languages" section, with the toolchains that `compiler` finds on this host and
/// their limits under `rules`.
fn describe_languages(compiler: &Compiler, rules: &Rules) -> Result<Vec<String>> {
    let (mut rows, mut remarks) = (Vec::new(), Vec::new());
    for language in compiler.describe_languages(rules)? {
        let Some(version) = language.version else {
            continue;
        };
        let time_limit = TimeLimit {
            ms: language.time_limit.as_millis() as u64,
        };
        let memory_limit = MemoryLimit {
            kib: language.memory_limit_kib,
        };
        if !language.fallback_standards.is_empty() {
            let standards = format_list(
                language
                    .fallback_standards
                    .iter()
                    .map(|flag| format_inline_code(flag)),
            );
            remarks.push(translate!(
                "handout-fallback-standards",
                language = escape_text(&language.name),
                standards = standards
            ));
        }
        rows.push([
            escape_text(&language.name),
            escape_text(&version),
            format_inline_code(&language.flags.join(" ")),
            time_limit.to_string(),
            memory_limit.to_string(),
        ]);
    }
    let headings = [
        translate!("report-label-language"),
        translate!("handout-column-version"),
        translate!("handout-column-flags"),
        translate!("handout-column-time"),
        translate!("handout-column-memory"),
    ];
    let paragraphs = [
        translate!("handout-heading-languages"),
        translate!(
            "handout-language-limits",
            time = rules.time_limit.to_string(),
            memory = rules.memory_limit.to_string()
        ),
        format_table(headings, rows),
    ];
    Ok(paragraphs.into_iter().chain(remarks).collect())
}
