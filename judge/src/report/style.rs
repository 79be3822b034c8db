//! Formatting shared by the text reports.
//!
//! ANSI colors are always emitted. The console strips them if its stream does not support them.

use anstyle::{AnsiColor, Style};
use judge_core::result::{LanguageLabel, SandboxSummary};
use judge_core::score::Points;
use judge_core::text::{
    compute_max_display_width, escape_control_characters, pad_to_width, translate,
};
use judge_core::verdict::Verdict;
use std::fmt::Display;

/// Width of a field's label and the space after it, in terminal columns.
const LABEL_WIDTH: usize = 9;

/// Returns `text` in the color of `verdict`.
pub fn colorize(verdict: Verdict, text: impl Display) -> String {
    let style = match verdict {
        Verdict::Ac => AnsiColor::Green.on_default().bold(),
        Verdict::Skip => Style::new().dimmed(),
        Verdict::Je => AnsiColor::Magenta.on_default().bold(),
        _ => AnsiColor::Red.on_default().bold(),
    };
    format!("{style}{text}{style:#}")
}

/// Returns the colored code of `verdict`, padded to four columns.
pub fn format_badge(verdict: Verdict) -> String {
    colorize(verdict, format_args!("{verdict:<4}"))
}

/// Returns a colored `ok` or `FAIL`, padded to four columns.
pub fn format_check_mark(is_ok: bool) -> String {
    if is_ok {
        colorize(Verdict::Ac, "ok  ")
    } else {
        colorize(Verdict::Wa, "FAIL")
    }
}

/// Returns `text` without ANSI escape sequences.
pub fn strip_colors(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// Returns one line with `label` in a fixed-width column, followed by `value`.
pub fn format_field(label: impl AsRef<str>, value: impl Display) -> String {
    format!("{}{value}\n", pad_to_width(label.as_ref(), LABEL_WIDTH))
}

/// Returns a field with one line for each of `lines`. Only the first line has the `label`.
pub fn format_multiline_field(
    label: &str,
    lines: impl IntoIterator<Item = impl Display>,
) -> String {
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    labels
        .zip(lines)
        .map(|(label, line)| format_field(label, line))
        .collect()
}

/// Returns the `Sandbox` line of a report's header.
pub fn format_sandbox_field(sandbox: &SandboxSummary) -> String {
    format_field(translate!("report-label-sandbox"), sandbox)
}

/// Returns a submission's `name` with its toolchain, as in `main.py (Python 3.11.7; time limit x3)`.
pub fn format_program(name: &str, language: Option<&LanguageLabel>) -> String {
    let name = escape_control_characters(name);
    match language {
        None => name,
        Some(label) if name.ends_with(&label.entry) => {
            format!("{name} ({})", format_language(label))
        }
        Some(label) => format!("{name} ({}, {})", label.entry, format_language(label)),
    }
}

/// Returns the toolchain version in `label`, followed by the language's changes to the limits.
pub fn format_language(label: &LanguageLabel) -> String {
    let mut clauses = vec![if label.version.starts_with(&label.name) {
        label.version.clone()
    } else {
        format!("{}, {}", label.name, label.version)
    }];
    if label.time_factor != 1.0 {
        let factor = label.time_factor.to_string();
        clauses.push(translate!("report-time-factor", factor = factor));
    }
    if label.memory_allowance_mib > 0 {
        let mib = label.memory_allowance_mib;
        clauses.push(translate!("report-memory-allowance", mib = mib));
    }
    clauses.join("; ")
}

/// Returns `a or b or c` in the current locale.
pub fn join_alternatives(choices: impl Iterator<Item = String>) -> String {
    choices
        .reduce(|first, second| translate!("report-or", first = first, second = second))
        .unwrap_or_default()
}

/// Concatenates `lines`, with a line feed after each.
pub fn join_lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| line + "\n").collect()
}

/// Returns `80/100`, or `-/100` if `score` is `None`.
pub fn format_score(score: Option<Points>, max_score: Points) -> String {
    match score {
        Some(score) => format!("{score}/{max_score}"),
        None => format!("-/{max_score}"),
    }
}

/// Returns `rows` as left-aligned columns. A row is a badge, which is not padded, and its cells.
pub fn format_table(rows: &[(String, Vec<String>)]) -> String {
    let column_count = rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
    let widths: Vec<_> = (0..column_count)
        .map(|column| {
            compute_max_display_width(rows.iter().filter_map(|(_, cells)| cells.get(column)))
        })
        .collect();
    join_lines(rows.iter().map(|(badge, cells)| {
        let padded: Vec<_> = cells
            .iter()
            .zip(&widths)
            .map(|(cell, &width)| pad_to_width(cell, width))
            .collect();
        format!("{badge} {}", padded.join("  ").trim_end())
    }))
}
