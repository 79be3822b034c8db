//! The table of built-in problems.

use super::list_sizes;
use judge_core::problem::{Optimality, Problem};
use judge_core::text::{compute_max_display_width, pad_to_width};

/// Renders the name, the sizes and a summary of each built-in problem, the default first.
pub fn render_problem_list() -> String {
    let mut problems = Problem::list_built_in().to_vec();
    problems.sort_by_key(|&problem| problem != Problem::default());
    let names = Vec::from_iter(problems.iter().map(ToString::to_string));
    let sizes = Vec::from_iter(
        problems
            .iter()
            .map(|&problem| list_sizes(&problem.goals).join(" ")),
    );
    let (name_width, size_width) = (
        compute_max_display_width(&names),
        compute_max_display_width(&sizes),
    );
    let mut text = String::new();
    for (index, &problem) in problems.iter().enumerate() {
        text += &format!(
            "{}  {}  {}\n",
            pad_to_width(&names[index], name_width),
            pad_to_width(&sizes[index], size_width),
            summarize_problem(problem)
        );
    }
    text
}

/// Returns the title of `problem`, the required answer and any unusual property of its input.
fn summarize_problem(problem: Problem) -> String {
    if !problem.parts.is_empty() {
        let names = Vec::from_iter(problem.parts.iter().map(|part| &*part.name));
        return format!("{}: parts {}", problem.title, names.join(", "));
    }
    let answer = match (problem.optimality, problem.max_moves) {
        _ if problem.output.task.is_heuristic() => "a heuristic's value".to_owned(),
        _ if !problem.output.task.is_path() => "the successors".to_owned(),
        _ if !problem.output.has_path() => "the optimal length".to_owned(),
        (Optimality::Any, None) => "any path, or with --shortest a shortest path".to_owned(),
        (Optimality::Any, Some(max_moves)) => format!("a path of at most {max_moves} moves"),
        (Optimality::Shortest, _) => "a shortest path".to_owned(),
        (Optimality::All, _) => "every shortest path".to_owned(),
        (Optimality::First, _) => "the first shortest path".to_owned(),
    };
    let properties = [
        (problem.input.boards_per_run > 1).then_some(", many boards per run"),
        problem.has_any_goal.then_some(", any goal"),
        problem.has_drivers().then_some(", called by a driver"),
        (problem.input.is_in_arguments()).then_some(", board in the arguments"),
    ];
    let properties = String::from_iter(properties.into_iter().flatten());
    format!("{}: {answer}{properties}", problem.title)
}
