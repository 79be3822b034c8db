//! The text form of one failure, shared by the terminal, JUnit, GitHub and Gradescope reports.

use super::style::{format_badge, format_field, format_multiline_field};
use judge_core::problem::Problem;
use judge_core::result::{BuildFailure, CaseResult, IndexedCase};
use judge_core::rules::{REPORT_NODE_LIMIT, Rules};
use judge_core::text::{
    compute_max_display_width, escape_control_characters, format_move_count, pad_to_width,
    quote_shell_word, translate, truncate_middle,
};
use judge_core::verdict::{CaseOutcome, WrongAnswerReason};
use puzzle::{Board, Instance};
use std::fmt::Display;

const MAX_ANSWER_CHARACTERS: usize = 200;
/// Terminal columns between two boards that are drawn side by side.
const BOARD_GAP: usize = 4;

/// The parts of the user's command line that are needed to rerun the submission on one board.
pub struct RerunCommand {
    /// The submission's path, and the flags that do not set [`Rules`].
    pub judge_arguments: Vec<String>,
    /// The arguments after `--`.
    pub program_arguments: Vec<String>,
}

impl RerunCommand {
    /// Returns the shell command that runs only `instance` under `rules`.
    fn format_for_instance(&self, rules: &Rules, instance: &Instance) -> String {
        let mut arguments = self.judge_arguments.clone();
        arguments.push("--board".to_owned());
        arguments.push(rules.problem.format_board_compact(instance.start));
        arguments.extend(build_rule_flags(&Rules {
            goal: rules.get_explicit_goal(instance).unwrap_or(rules.goal),
            ..*rules
        }));
        if !self.program_arguments.is_empty() {
            arguments.push("--".to_owned());
            arguments.extend_from_slice(&self.program_arguments);
        }
        format!("judge run {}", join_shell_words(&arguments))
    }
}

/// Returns `words` as one command line, each quoted for a POSIX shell.
pub fn join_shell_words(words: &[String]) -> String {
    Vec::from_iter(words.iter().map(|word| quote_shell_word(word))).join(" ")
}

/// Returns the command-line flags that reproduce `rules`.
fn build_rule_flags(rules: &Rules) -> Vec<String> {
    let problem = rules.problem;
    let mut flags = Vec::new();
    if problem != Problem::default() {
        flags.extend(problem.to_cli_flags());
    }
    for (key, value) in rules.list_overrides() {
        let flag = format!("--{}", key.replace('_', "-"));
        match key {
            "shortest" => flags.extend(rules.shortest.then_some(flag)),
            "goal" => flags.extend([flag, problem.format_board_compact(rules.goal)]),
            _ => flags.extend([flag, value]),
        }
    }
    flags
}

/// Returns the text that replaces the details of a hidden case.
pub fn describe_hidden_case() -> String {
    translate!("report-hidden-case")
}

/// Renders a failed case of a suite. A hidden case shows only its verdict and its number.
pub fn render_suite_case(indexed: &IndexedCase<'_>, rerun: Option<&RerunCommand>) -> String {
    if indexed.config.is_hidden {
        let badge = format_badge(indexed.case.outcome.verdict);
        format!("{badge} {}: {}\n", indexed.title(), describe_hidden_case())
    } else {
        render_case(&indexed.title(), &indexed.config.rules, indexed.case, rerun)
    }
}

/// Renders a failed `case` under `title`: its board, output, expected answer, stderr and hints.
pub fn render_case(
    title: &str,
    rules: &Rules,
    case: &CaseResult,
    rerun: Option<&RerunCommand>,
) -> String {
    let (problem, outcome, instance) = (rules.problem, &case.outcome, case.instance(rules));
    let details = outcome.details.as_deref().cloned().unwrap_or_default();
    let goal_label = translate!("report-label-goal");

    let mut body = format_field(
        translate!("report-label-board"),
        problem.format_board(case.board),
    );
    if problem.has_any_goal {
        body += &format_field(&goal_label, problem.format_board(instance.goal));
    }
    let output = match &*details.output_excerpt {
        "" => &translate!("report-no-output"),
        excerpt => excerpt,
    };
    body += &format_field(translate!("report-label-output"), output);
    body += &format_field(
        translate!("report-label-expected"),
        format_expected_answer(rules, &instance),
    );
    if let Some(final_board) = details.final_board {
        let boards = [
            (translate!("report-start"), case.board),
            (get_stop_caption(outcome), final_board),
            (goal_label, instance.goal),
        ];
        body += &format_multiline_field("", draw_boards(problem, &boards));
    }
    body += &format_multiline_field(
        &translate!("report-label-stderr"),
        details.stderr.iter().map(|line| format!("| {line}")),
    );
    body += &render_hints(&details.hints);
    if let Some(rerun) = rerun {
        let command = rerun.format_for_instance(rules, &instance);
        body += &format_field(translate!("report-label-rerun"), command);
    }
    let badge = format_badge(outcome.verdict);
    format!(
        "{badge} {title}: {}\n{}",
        outcome.message,
        indent_lines(&body)
    )
}

/// Renders the message, the compiler log and the hints of `failure`.
pub fn render_build_failure(failure: &BuildFailure) -> String {
    let log = String::from_iter(failure.log.iter().map(|line| format!("| {line}\n")));
    let body = indent_lines(&(log + &render_hints(&failure.hints)));
    let badge = format_badge(failure.verdict);
    format!("{badge} {}\n{body}", failure.message)
}

fn render_hints(hints: &[impl Display]) -> String {
    let label = translate!("report-label-hint");
    String::from_iter(hints.iter().map(|hint| format_field(&label, hint)))
}

/// Returns the caption of the last board that the path of `outcome` reached.
pub fn get_stop_caption(outcome: &CaseOutcome) -> String {
    match outcome.reason {
        Some(WrongAnswerReason::IllegalMove) => translate!("report-before-move"),
        _ => translate!("report-end-of-path"),
    }
}

/// Returns a correct answer for `instance` as one escaped line, or a description of one if the
/// search exceeds [`REPORT_NODE_LIMIT`].
pub fn format_expected_answer(rules: &Rules, instance: &Instance) -> String {
    let answer = rules
        .format_expected_answer(1, instance, REPORT_NODE_LIMIT)
        .map(|answer| escape_control_characters(&truncate_middle(&answer, MAX_ANSWER_CHARACTERS)));
    let optimal_length = instance.distance.to_exact().map(usize::from);
    match (answer, optimal_length.map(format_move_count)) {
        (Some(answer), _) if answer.is_empty() => translate!("report-empty-line"),
        (Some(answer), Some(moves)) if rules.problem.output.has_path() => {
            format!("{answer} ({moves})")
        }
        (Some(answer), _) if rules.problem.output.task.accepts_many_values() => {
            translate!("task-example-value", value = answer)
        }
        (Some(answer), _) => answer,
        (None, Some(moves)) => translate!("report-path-of-length", moves = moves),
        (None, None) => translate!("report-any-path"),
    }
}

/// Returns the lines of a drawing of `boards` side by side. The first line holds the captions.
pub fn draw_boards(problem: Problem, boards: &[(impl AsRef<str>, Board)]) -> Vec<String> {
    let mut lines = Vec::new();
    for (caption, board) in boards {
        let mut column = vec![caption.as_ref().to_owned()];
        column.extend(draw_board(problem, *board));
        let width = compute_max_display_width(&column) + BOARD_GAP;
        lines.resize(column.len(), String::new());
        for (line, cell) in lines.iter_mut().zip(&column) {
            *line += &pad_to_width(cell, width);
        }
    }
    Vec::from_iter(lines.iter().map(|line| line.trim_end().to_owned()))
}

/// Returns a line for each row of `board`, with right-aligned cells and the blank of `problem`.
pub fn draw_board(problem: Problem, board: Board) -> Vec<String> {
    let shape = board.shape();
    let symbols: Vec<_> = board
        .cells()
        .iter()
        .map(|&tile| match tile {
            0 => escape_control_characters(&problem.input.board.blank),
            _ => tile.to_string(),
        })
        .collect();
    let width = compute_max_display_width(&symbols);
    let rows = symbols.chunks(shape.column_count());
    rows.map(|row| Vec::from_iter(row.iter().map(|cell| format!("{cell:>width$}"))).join(" "))
        .collect()
}

fn indent_lines(text: &str) -> String {
    text.lines().map(|line| format!("     {line}\n")).collect()
}
