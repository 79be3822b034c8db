//! The "Sample" section of a statement.

use super::markdown::{format_captioned_block, format_inline_code};
use crate::report::failure::{draw_boards, join_shell_words};
use judge_core::rules::{AUTHORING_NODE_LIMIT, Rules};
use judge_core::suite::generator::{
    BoardGenerator, RandomStream, get_max_distance, list_boards_near_goal,
};
use judge_core::text::{format_move_count, translate};
use puzzle::Instance;

/// Optimal length of the sample that is generated for a problem that defines none.
const GENERATED_SAMPLE_DISTANCE: u8 = 6;

/// Returns the paragraphs with a sample input, a correct output and a drawing of its first move.
pub fn describe_sample(rules: &Rules) -> Vec<String> {
    let (problem, first) = (rules.problem, choose_sample(rules));
    let mut instances = vec![first];
    if problem.input.boards_per_run > 1 && problem.has_unsolvable_boards() {
        instances.push(first.flip_parity());
    }
    let mut paragraphs = Vec::new();
    let input = problem.input.render_run(&instances);
    if !input.arguments.is_empty() {
        let caption = translate!("problem-sample-arguments");
        paragraphs.push(format_captioned_block(
            &caption,
            &join_shell_words(&input.arguments),
        ));
    }
    for (name, contents) in &input.files {
        let caption = translate!("problem-file-contents", file = format_inline_code(name));
        paragraphs.push(format_captioned_block(&caption, contents));
    }
    if !input.stdin.is_empty() {
        let caption = translate!("problem-sample-input");
        paragraphs.push(format_captioned_block(&caption, &input.stdin));
    }
    if let Some(output) = rules.format_expected_output(&instances, AUTHORING_NODE_LIMIT) {
        let caption = translate!("problem-sample-answer");
        paragraphs.push(format_captioned_block(&caption, &output));
    }
    if problem.output.task.is_path() {
        paragraphs.extend(draw_first_move(rules, &first));
    }
    paragraphs
}

/// Returns the problem's own `sample`, or else a short generated one.
pub fn choose_sample(rules: &Rules) -> Instance {
    let defined_sample = rules.problem.sample.filter(|_| !rules.has_custom_goal());
    let distance = get_max_distance(rules, rules.goal).min(GENERATED_SAMPLE_DISTANCE);
    defined_sample
        .and_then(|sample| rules.search_and_validate_instance(sample).ok())
        .or_else(|| {
            BoardGenerator::new(*rules, 0, RandomStream::Author)
                .generate_at_distance(rules.goal, distance)
        })
        .unwrap_or(list_boards_near_goal(rules.goal)[0])
}

/// Draws `instance` before and after the first move of a correct path, if it has one.
fn draw_first_move(rules: &Rules, instance: &Instance) -> Option<String> {
    let path = rules.find_reference_path(instance, AUTHORING_NODE_LIMIT)?;
    let next_board = instance.start.apply_move(*path.first()?)?;
    let boards = [
        (translate!("report-start"), instance.start),
        (translate!("problem-first-move"), next_board),
        (translate!("report-label-goal"), instance.goal),
    ];
    let moves = format_move_count(path.len());
    Some(format_captioned_block(
        &translate!("problem-sample-moves", moves = moves),
        &draw_boards(rules.problem, &boards).join("\n"),
    ))
}
