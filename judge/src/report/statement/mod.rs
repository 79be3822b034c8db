//! A problem's statement in Markdown, for `judge problems`.
//!
//! The statement is generated from the problem's definition, so it cannot disagree with the checker.

mod answer;
mod input;
mod list;
pub mod markdown;
mod sample;

pub use list::render_problem_list;
pub use sample::choose_sample;

use super::failure::draw_board;
use super::style::join_alternatives;
use judge_core::problem::{Part, Problem};
use judge_core::rules::Rules;
use judge_core::suite::Suite;
use judge_core::text::{escape_control_characters, translate};
use markdown::{format_code_block, format_inline_code, format_table};
use puzzle::Board;

/// Renders the statement of `problem` under the rules in its problem file.
pub fn render_with_default_rules(problem: Problem) -> String {
    let judged_problems = problem.list_judged_problems().into_iter();
    render(
        problem,
        &Vec::from_iter(judged_problems.map(Rules::from_problem)),
    )
}

/// Renders the statement of `problem`. `part_rules` has the rules of each judged part, or a single
/// element if the problem has no parts.
pub fn render(problem: Problem, part_rules: &[Rules]) -> String {
    let shared_puzzle = describe_puzzle(&part_rules[0]);
    let mut paragraphs = vec![format!("# {}", escape_control_characters(&problem.title))];
    paragraphs.extend(shared_puzzle.clone());
    paragraphs.extend(format_note(problem));
    if problem.parts.is_empty() {
        paragraphs.extend(describe_interface(&part_rules[0], ""));
    } else {
        let headings = [
            translate!("problem-column-part"),
            translate!("page-column-points"),
            translate!("problem-column-grading"),
        ];
        paragraphs.push(format_table(
            headings,
            problem.parts.iter().map(build_part_row),
        ));
    }
    for rules in part_rules {
        let Some(part) = &rules.problem.part else {
            continue;
        };
        paragraphs.push(translate!(
            "problem-heading-part",
            name = format_inline_code(&part.name)
        ));
        paragraphs.extend(
            Some(describe_puzzle(rules))
                .filter(|puzzle| *puzzle != shared_puzzle)
                .unwrap_or_default(),
        );
        if rules.problem.note != problem.note {
            paragraphs.extend(format_note(rules.problem));
        }
        paragraphs.extend(describe_interface(rules, "#"));
    }
    paragraphs.join("\n\n") + "\n"
}

/// Returns the rules of the first group of each part of `suite`.
pub fn list_part_rules(suite: &Suite) -> Vec<Rules> {
    let mut groups = Vec::from_iter(suite.groups.iter().map(|group| &group.config));
    groups.dedup_by_key(|config| config.get_part_name());
    groups.into_iter().map(|config| config.rules).collect()
}

fn build_part_row(part: &Part) -> [String; 3] {
    let entry = part.problem.and_then(|problem| problem.part.clone()?.entry);
    let grading = match entry {
        Some(entry) => translate!("problem-part-entry", file = format_inline_code(&entry)),
        None if part.is_manual() => translate!("problem-part-manual"),
        None => translate!("problem-part-judged"),
    };
    [
        format_inline_code(&part.name),
        part.points.to_string(),
        grading,
    ]
}

/// Returns the paragraphs on the board sizes and the goals.
fn describe_puzzle(rules: &Rules) -> Vec<String> {
    let goals = rules.goals();
    let sizes = join_alternatives(list_sizes(&goals).into_iter());
    let mut paragraphs = vec![translate!("problem-board", sizes = sizes)];
    if rules.problem.has_any_goal {
        paragraphs.push(translate!("problem-own-goal"));
    } else {
        paragraphs.push(translate!("problem-goal"));
        for goal in goals {
            paragraphs.push(format_code_block(
                &draw_board(rules.problem, goal).join("\n"),
            ));
        }
    }
    paragraphs
}

/// Returns the `note` of `problem`, which is Markdown, with its line breaks.
fn format_note(problem: Problem) -> Option<String> {
    let note = problem.note.as_ref()?.trim_end().replace('\t', "    ");
    Some(Vec::from_iter(note.lines().map(escape_control_characters)).join("\n"))
}

/// Returns the sections on the input, the answer, the limits and the sample. `heading_prefix` lowers
/// the level of their headings.
fn describe_interface(rules: &Rules, heading_prefix: &str) -> Vec<String> {
    let limits = translate!(
        "problem-limits",
        time = rules.time_limit.to_string(),
        memory = rules.memory_limit.to_string()
    );
    let sections = [
        (
            translate!("problem-heading-input"),
            input::describe_input(rules.problem),
        ),
        (
            translate!("problem-heading-answer"),
            answer::describe_answer(rules),
        ),
        (translate!("problem-heading-limits"), vec![limits]),
        (
            translate!("problem-heading-sample"),
            sample::describe_sample(rules),
        ),
    ];
    let mut paragraphs = Vec::new();
    for (heading, body) in sections {
        paragraphs.push(format!("{heading_prefix}{heading}"));
        paragraphs.extend(body);
    }
    paragraphs
}

/// Returns the sizes of `goals` in ascending order, as in `3x3`.
fn list_sizes(goals: &[Board]) -> Vec<String> {
    let mut shapes: Vec<_> = goals.iter().map(|goal| goal.shape()).collect();
    shapes.sort();
    shapes.iter().map(ToString::to_string).collect()
}
