//! One failed case, with everything needed to reproduce it and a replay of both paths.

use super::replay::{BoardFigure, PathExcerpt};
use super::shell_script::format_shell_script;
use super::translate_id;
use crate::report::failure::{format_expected_answer, get_stop_caption, join_shell_words};
use askama::Template;
use judge_core::problem::{ProblemTask, RenderedInput};
use judge_core::result::IndexedCase;
use judge_core::rules::REPORT_NODE_LIMIT;
use judge_core::text::{escape_control_characters, translate};
use judge_core::verdict::{FailureDetails, PathPosition};

/// A card with the message, the hints, the input, the output and the boards of a failed case.
#[derive(Template)]
#[template(path = "failure.html")]
pub struct FailureView<'a> {
    indexed: IndexedCase<'a>,
    details: FailureDetails,
    input: RenderedInput,
    /// The shell command that runs the program on this case, if its run command is known.
    command: Option<String>,
}

impl<'a> FailureView<'a> {
    /// `run_command` is the shell command that starts the program, without the case's arguments.
    pub fn new(indexed: IndexedCase<'a>, run_command: Option<&str>) -> FailureView<'a> {
        let format = &indexed.config.rules.problem.input;
        let input = format.render_run(&[indexed.instance()]);
        let details = indexed.case.outcome.details.as_deref();
        FailureView {
            indexed,
            details: details.cloned().unwrap_or_default(),
            command: run_command.map(|command| format_shell_script(command, &input)),
            input,
        }
    }

    fn format_output(&self) -> String {
        match &self.details.output_lines[..] {
            [] => self.details.output_excerpt.clone(),
            lines => lines.join("\n"),
        }
    }

    /// Returns a correct output with its line breaks, or a description if none can be shown.
    fn format_expected_output(&self) -> String {
        let (rules, instance) = (&self.indexed.config.rules, self.indexed.instance());
        match rules.format_expected_answer(1, &instance, REPORT_NODE_LIMIT) {
            Some(answer) if !answer.is_empty() => {
                Vec::from_iter(answer.lines().map(escape_control_characters)).join("\n")
            }
            _ => format_expected_answer(rules, &instance),
        }
    }

    /// Returns the replays of the program's path and of a correct path, followed by the goal.
    fn build_figures(&self) -> Vec<BoardFigure> {
        let (rules, instance) = (&self.indexed.config.rules, self.indexed.instance());
        let start = PathPosition {
            moves: 0,
            board: instance.start,
        };
        let actual_moves = puzzle::parse_path(self.details.path.as_bytes()).unwrap_or_default();
        let actual_path = PathExcerpt {
            start: self.details.path_start.unwrap_or(start),
            moves: &actual_moves,
            total_length: self.indexed.case.outcome.move_count.unwrap_or(0),
        };
        let correct_moves = rules.find_reference_path(&instance, REPORT_NODE_LIMIT);
        let has_path = rules.problem.output.task != ProblemTask::Successors;
        let correct_moves = correct_moves.filter(|_| has_path).unwrap_or_default();
        let correct_path = PathExcerpt {
            start,
            moves: &correct_moves,
            total_length: correct_moves.len(),
        };
        let paths = [
            (translate!("page-your-path"), actual_path),
            (translate!("page-correct-path"), correct_path),
        ];
        let mut figures: Vec<_> = paths
            .into_iter()
            .filter(|(_, path)| !path.moves.is_empty())
            .map(|(caption, path)| {
                BoardFigure::from_path(caption, rules.problem, &path, instance.goal)
            })
            .collect();
        if figures.is_empty() {
            let caption = translate!("page-the-board");
            figures.push(BoardFigure::from_board(caption, instance.start));
        }
        let caption = translate!("page-the-goal");
        figures.push(BoardFigure::from_board(caption, instance.goal));
        figures
    }

    /// Returns the board on which the path stopped, which replaces the replay where no script runs.
    fn build_final_figure(&self) -> Option<BoardFigure> {
        let caption = get_stop_caption(&self.indexed.case.outcome);
        Some(BoardFigure::from_board(caption, self.details.final_board?))
    }
}
