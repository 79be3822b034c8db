//! The terminal report of `judge cases check`.

use super::style::{self, format_check_mark, format_field};
use crate::authoring::coverage::{SuiteCoverage, score_constant_answer};
use crate::authoring::strength::{CounterexampleSearch, ReferenceAssessment};
use judge_core::suite::writer::format_add_command;
use judge_core::suite::{Group, Suite};
use judge_core::text::{escape_control_characters, format_count, format_number, pad_to_width};
use judge_core::verdict::Verdict;
use puzzle::Distance;

/// Height of the distance histogram, in terminal lines.
const CHART_ROWS: usize = 4;
const MAX_LISTED_DUPLICATES: usize = 3;
const MAX_LISTED_FAILURES: usize = 2;

/// Renders the groups of `suite` and the distribution of its boards.
pub fn render_coverage(suite: &Suite) -> String {
    let coverage = SuiteCoverage::from_suite(suite);
    let size = format!(
        "{} in {}, worth {} points",
        format_count(suite.case_count(), "case"),
        format_count(suite.groups.len(), "group"),
        suite.max_score()
    );
    let sections = [
        format_field("Suite", &suite.label) + &format_field("Valid", size),
        style::format_table(&Vec::from_iter(suite.groups.iter().map(build_group_row))),
        render_distance_chart(&coverage.by_distance),
        render_blank_counts(&coverage),
        render_edge_cases(suite, &coverage) + &describe_constant_scores(suite, &coverage),
    ];
    sections.join("\n")
}

fn build_group_row(group: &Group) -> (String, Vec<String>) {
    let distances: Vec<_> = group
        .instances()
        .filter_map(|instance| instance.distance.to_exact())
        .collect();
    let mut boards = Vec::new();
    if let Some((min, max)) = distances.iter().min().zip(distances.iter().max()) {
        boards.push(format!("distance {min} to {max}"));
    }
    let unsolvable = group.instances().filter(|instance| !instance.is_solvable());
    if let unsolvable_count @ 1.. = unsolvable.count() {
        boards.push(format!("{} unsolvable", format_number(unsolvable_count)));
    }
    let cells = vec![
        group.config.format_title(),
        format_count(group.cases.len(), "case"),
        format!("{} points {}", group.config.max_score, group.config.scoring),
        boards.join(", "),
    ];
    ("-".to_owned(), cells)
}

/// Renders a histogram of `board_counts`, which is indexed by distance.
fn render_distance_chart(board_counts: &[usize]) -> String {
    const EIGHTHS: [&str; 9] = ["  ", "▁ ", "▂ ", "▃ ", "▄ ", "▅ ", "▆ ", "▇ ", "█ "];
    let max_count = board_counts.iter().copied().max().unwrap_or(0);
    let heights: Vec<_> = board_counts
        .iter()
        .map(|count| (count * 8 * CHART_ROWS).div_ceil(max_count.max(1)))
        .collect();
    let mut chart = format!(
        "Solvable boards by distance (the tallest bar is {})\n",
        format_number(max_count)
    );
    for row in (0..CHART_ROWS).rev() {
        let line: String = heights
            .iter()
            .map(|height| EIGHTHS[height.saturating_sub(8 * row).min(8)])
            .collect();
        chart += &format!("  {}\n", line.trim_end());
    }
    let axis: String = (0..board_counts.len())
        .step_by(5)
        .map(|distance| format!("{distance:<10}"))
        .collect();
    format!("{chart}  {}\n", axis.trim_end())
}

/// Renders a grid with the number of boards that have the blank in each cell.
fn render_blank_counts(coverage: &SuiteCoverage) -> String {
    let mut text = "Boards by position of the blank (solvable + unsolvable)\n".to_owned();
    for row in coverage.by_blank.chunks(coverage.shape.column_count()) {
        let line: String = row
            .iter()
            .map(|[solvable, unsolvable]| format!("{solvable:>7} + {unsolvable:<5}"))
            .collect();
        text += &format!("{}\n", line.trim_end());
    }
    text
}

/// Renders whether `suite` has unsolvable boards, the solved board, the hardest boards and duplicates.
fn render_edge_cases(suite: &Suite, coverage: &SuiteCoverage) -> String {
    let solved_board = match coverage.by_distance[0] {
        0 => "missing",
        _ => "present",
    };
    let fields = [
        ("Unsolvable", format_number(coverage.unsolvable_count)),
        ("Solved board", solved_board.to_owned()),
        ("Hardest", describe_hardest_boards(coverage)),
        ("Duplicates", describe_duplicates(suite, coverage)),
    ];
    style::join_lines(fields.map(|(label, value)| format!("{label:<14}{value}")))
}

fn describe_hardest_boards(coverage: &SuiteCoverage) -> String {
    if let Some((covered_count, total_count)) = coverage.hardest {
        let boards = format_count(total_count, "board");
        let distance = coverage.max_distance;
        return format!("{covered_count} of the {boards} at distance {distance}");
    }
    let max_distance = coverage.by_distance.iter().rposition(|&count| count > 0);
    format!("distance {}", max_distance.unwrap_or(0))
}

fn describe_duplicates(suite: &Suite, coverage: &SuiteCoverage) -> String {
    if coverage.duplicates.is_empty() {
        return "none".to_owned();
    }
    let examples: Vec<_> = coverage
        .duplicates
        .iter()
        .take(MAX_LISTED_DUPLICATES)
        .map(|instance| suite.label.problem.format_board(instance.start))
        .collect();
    let duplicate_count = format_number(coverage.duplicates.len());
    format!("{duplicate_count}, such as {}", examples.join("; "))
}

/// Returns a sentence with the scores of programs that print the same answer for every board.
fn describe_constant_scores(suite: &Suite, coverage: &SuiteCoverage) -> String {
    let max_score = suite.max_score();
    let solvable_clause = if suite.label.problem.output.has_path() {
        let score = score_constant_answer(suite, Distance::Exact(0));
        format!("{score}/{max_score} if it prints nothing")
    } else {
        let best_score = (0..=u8::MAX)
            .zip(&coverage.by_distance)
            .filter(|(_, board_count)| **board_count > 0)
            .map(|(distance, _)| score_constant_answer(suite, Distance::Exact(distance)))
            .max()
            .unwrap_or_default();
        format!("at most {best_score}/{max_score} with one count")
    };
    let unsolvable_score = score_constant_answer(suite, Distance::Unsolvable);
    format!(
        "A program that ignores its input scores {solvable_clause}, \
         and {unsolvable_score}/{max_score} if it always prints unsolvable.\n"
    )
}

/// Renders the line of one reference program, with its name padded to `name_width`. For a faulty
/// program that passes, the result of the counterexample search follows.
pub fn render_assessment(
    assessment: &ReferenceAssessment,
    suite: &Suite,
    name_width: usize,
) -> String {
    let result = &assessment.results;
    let name = escape_control_characters(&assessment.reference.name);
    let mut text = format!(
        "{} {}  {:>7}  {}\n",
        format_check_mark(assessment.is_as_expected()),
        pad_to_width(&name, name_width),
        style::format_score(result.score(), result.max_score()),
        summarize_assessment(assessment)
    );
    if let Some(search) = &assessment.search {
        text += &render_search_advice(search, suite);
    }
    text
}

fn summarize_assessment(assessment: &ReferenceAssessment) -> String {
    let result = &assessment.results;
    if let Some(build_failure) = &result.build_failure {
        return build_failure.message.to_string();
    }
    let passes_unexpectedly = result.failures().next().is_none() && !assessment.is_as_expected();
    if assessment.search.is_some() || passes_unexpectedly {
        return "passes every case".to_owned();
    }
    let [Some(time_fraction), memory_fraction] = assessment.limit_usage else {
        return describe_failed_cases(assessment);
    };
    let mut text = format!("uses up to {:.0}% of the time limit", time_fraction * 100.0);
    if let Some(fraction) = memory_fraction {
        text += &format!(" and {:.0}% of the memory limit", fraction * 100.0);
    }
    text
}

/// Names the first cases that fail with the expected verdict, or with any if none does.
fn describe_failed_cases(assessment: &ReferenceAssessment) -> String {
    let failures: Vec<_> = assessment.results.failures().collect();
    let expected = &assessment.reference.expected;
    let listed: Vec<_> = failures
        .iter()
        .filter(|indexed| expected.is_met_by(&indexed.case.outcome))
        .chain(failures.iter().filter(|_| !assessment.is_as_expected()))
        .take(MAX_LISTED_FAILURES)
        .collect();
    let titles = listed.iter().map(|indexed| {
        let name = escape_control_characters(&indexed.name());
        format!("{} / {name}", indexed.config.format_title())
    });
    let kind = listed.first().map(|first| first.case.outcome.format_kind());
    let mut text = format!(
        "{} on {}",
        kind.unwrap_or_default(),
        Vec::from_iter(titles).join(", ")
    );
    if let omitted_count @ 1.. = failures.len().saturating_sub(listed.len()) {
        text += &format!(" and {omitted_count} more");
    }
    text
}

/// Renders the counterexample that `search` found, with the command that adds it to `suite`.
fn render_search_advice(search: &CounterexampleSearch, suite: &Suite) -> String {
    let Some(case) = &search.counterexample else {
        return format!(
            "     It also passes the {} other boards that were tried. `judge prove` tries them all.\n",
            format_number(search.checked_count)
        );
    };
    let group = &suite.groups[0];
    let rules = &group.config.rules;
    let path = match &group.document {
        Some(document) => document.path.to_string_lossy(),
        None => "cases.yaml".into(),
    };
    let is_new_file = group.document.is_none();
    format!(
        "     It gets {} on {}: {}. To add that board:\n     {}\n",
        style::colorize(Verdict::Wa, case.outcome.format_kind()),
        rules.problem.format_board(case.board),
        case.outcome.message,
        format_add_command(&path, is_new_file, rules, &case.instance(rules))
    )
}
