//! The "Answer" section of a statement.

use super::markdown::{format_captioned_block, format_inline_code};
use judge_core::problem::{
    MoveSubject, Optimality, OutputFormat, Placeholder, ProblemTask, SuccessorOrder,
};
use judge_core::rules::Rules;
use judge_core::text::{format_list, format_move_count, translate};
use judge_core::verdict::MoveCost;
use puzzle::Move;

/// Returns the paragraphs that specify the answer under `rules` and its format.
pub fn describe_answer(rules: &Rules) -> Vec<String> {
    let (problem, format) = (rules.problem, &rules.problem.output);
    let mut paragraphs = vec![match format.task {
        ProblemTask::Path if !format.has_solution() => translate!("problem-answer-checker"),
        ProblemTask::Path => describe_requirement(rules),
        ProblemTask::Successors => match format.successor_order {
            SuccessorOrder::Any => translate!("task-statement-successors"),
            SuccessorOrder::Ascending => translate!("task-statement-sorted-successors"),
        },
        ProblemTask::Heuristic(rule) => translate!(
            "task-statement-heuristic",
            property = rule.describe().to_string()
        ),
    }];
    if let Some(search) = format.search {
        paragraphs.push(translate!(
            "task-statement-search",
            search = search.describe().to_string()
        ));
    }
    if format.move_cost == MoveCost::Tile {
        paragraphs.push(translate!("problem-tile-cost"));
    }
    if let Some(max_moves) = problem.max_moves {
        let moves = format_move_count(max_moves);
        paragraphs.push(translate!("problem-max-moves", moves = moves));
    }
    if format.answer.0.len() > 1 || format.answer.contains(Placeholder::States) {
        let caption = translate!("problem-write-as");
        paragraphs.push(format_captioned_block(&caption, &format.answer.to_string()));
        let mut descriptions = Vec::new();
        for description in format
            .answer
            .placeholders()
            .filter(|&placeholder| format.task.is_path() || placeholder != Placeholder::States)
            .filter_map(describe_placeholder)
        {
            descriptions.extend((!descriptions.contains(&description)).then_some(description));
        }
        paragraphs.push(descriptions.join(" "));
    }
    if let Some(state) = &format.state {
        let caption = match format.task {
            ProblemTask::Successors => translate!("task-statement-successor-entry"),
            _ => translate!("problem-state-entry"),
        };
        paragraphs.push(format_captioned_block(&caption, &state.to_string()));
    }
    let mut templates = std::iter::once(&format.answer).chain(&format.state);
    if templates.any(|template| template.contains(Placeholder::Path))
        || format.answer.contains(Placeholder::Paths)
    {
        paragraphs.push(describe_path(format));
        paragraphs.extend(
            format
                .moves
                .names_tile()
                .then(|| translate!("problem-field-tile")),
        );
    }
    if let Some(template) = &format.unsolvable {
        let claim = format_inline_code(&template.to_string());
        paragraphs.push(translate!("problem-unsolvable", claim = claim));
    }
    if problem.input.boards_per_run > 1 {
        paragraphs.push(if format.has_blank_lines {
            translate!("problem-blank-lines")
        } else {
            translate!("problem-new-lines")
        });
    }
    let has_wildcard = format.answer.placeholders().any(Placeholder::is_wildcard);
    let files = format_list(format.files.iter().map(|name| format_inline_code(name)));
    paragraphs.push(match format.files.len() {
        0 if has_wildcard => translate!("problem-stderr-ignored"),
        0 => translate!("problem-nothing-else"),
        1 => translate!("problem-out-file", file = files),
        _ => translate!("problem-out-files", files = files),
    });
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs
}

/// Returns the sentence that specifies which paths are correct.
fn describe_requirement(rules: &Rules) -> String {
    let problem = rules.problem;
    let is_weighted = problem.output.move_cost == MoveCost::Tile;
    match problem.optimality {
        _ if !problem.output.has_path() && is_weighted => translate!("problem-answer-cost"),
        _ if !problem.output.has_path() => translate!("problem-answer-count"),
        _ if !rules.shortest => translate!("problem-answer-any"),
        Optimality::Any | Optimality::Shortest if is_weighted => {
            translate!("problem-answer-cheapest")
        }
        Optimality::All => translate!("problem-answer-all"),
        Optimality::Any | Optimality::Shortest => translate!("problem-answer-shortest"),
        Optimality::First => translate!("problem-answer-first"),
    }
}

fn describe_placeholder(placeholder: Placeholder) -> Option<String> {
    match placeholder {
        Placeholder::Count => Some(translate!("problem-field-count")),
        Placeholder::Case => Some(translate!("problem-field-case")),
        Placeholder::States => Some(translate!("problem-field-states")),
        Placeholder::Cost => Some(translate!("problem-field-cost")),
        Placeholder::Board => Some(translate!("problem-field-board")),
        Placeholder::Goal => Some(translate!("problem-field-goal")),
        Placeholder::FValues => Some(translate!("problem-field-f-values")),
        Placeholder::Statistic => Some(translate!("problem-field-statistic")),
        Placeholder::Wildcard => Some(translate!("problem-field-wildcard")),
        Placeholder::Rest => Some(translate!("problem-field-rest")),
        _ => None,
    }
}

/// Returns the paragraph on the move words and their separator.
fn describe_path(format: &OutputFormat) -> String {
    let moves = &format.moves;
    let [up, down, left, right] = Move::ALL
        .map(|direction| format_inline_code(moves.get_word(moves.subject.convert(direction))));
    let between = match &*moves.separator {
        "" => translate!("problem-no-separator"),
        " " => translate!("problem-space-separator"),
        "\n" => translate!("problem-line-separator"),
        separator => translate!(
            "problem-separator",
            separator = format_inline_code(separator)
        ),
    };
    let id = match moves.subject {
        _ if !moves.names_direction() => {
            return translate!(
                "problem-path-without-direction",
                word = up,
                between = between
            );
        }
        MoveSubject::Blank => "problem-path",
        MoveSubject::Tile => "problem-path-of-tiles",
    };
    translate!(
        id,
        up = up,
        down = down,
        left = left,
        right = right,
        between = between
    )
}
