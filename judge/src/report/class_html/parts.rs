//! The class's scores, resource usage and statistics in each part of the problem.

use crate::report::measurements::{
    Measurements, compute_median, format_statistic, list_statistic_names,
};
use crate::report::view::{ExpansionPlot, ExpansionSeries};
use judge_core::score::Points;
use judge_core::text::{escape_control_characters, format_mebibytes, format_milliseconds};
use judge_grading::Gradebook;

/// A card with the figures of one part, or with the statistics of a problem without parts.
pub struct PartOverview {
    pub title: String,
    /// The label and the value of each figure.
    pub figures: Vec<(String, String)>,
    pub plot: Option<ExpansionPlot>,
}

/// Returns a card for each part. A problem without parts has one only if it has statistics.
pub fn summarize_parts(gradebook: &Gradebook) -> Vec<PartOverview> {
    let header = &gradebook.header;
    if header.suite.problem.parts.is_empty() {
        let has_statistics = !list_statistic_names(&header.groups).is_empty();
        return Vec::from_iter(has_statistics.then(|| summarize_runs(gradebook, None)));
    }
    let rows = Vec::from_iter(
        gradebook
            .students
            .iter()
            .map(|grade| header.list_column_scores(grade)),
    );
    let mut overviews = Vec::new();
    for (index, part) in header.suite.problem.parts.iter().enumerate() {
        let scores = Vec::from_iter(rows.iter().filter_map(|row| row[index]));
        let mut overview = summarize_runs(gradebook, Some(&part.name));
        overview.figures = [summarize_scores(&scores, part.points), overview.figures].concat();
        if part.is_manual() {
            overview
                .figures
                .push(("Marks entered".to_owned(), scores.len().to_string()));
        }
        overviews.push(overview);
    }
    overviews
}

fn summarize_scores(scores: &[Points], max_score: Points) -> Vec<(String, String)> {
    if scores.is_empty() {
        return Vec::new();
    }
    let mean = Points::from(scores.iter().copied().sum::<Points>().value() / scores.len() as f64);
    let full_count = scores.iter().filter(|&&score| score >= max_score).count();
    vec![
        ("Mean score".to_owned(), format!("{mean} of {max_score}")),
        (
            "Students with full points".to_owned(),
            format!("{full_count} of {}", scores.len()),
        ),
    ]
}

/// Returns the medians over the students of their measurements in `part`, and the plot.
fn summarize_runs(gradebook: &Gradebook, part: Option<&str>) -> PartOverview {
    let (mut usages, mut series) = (Vec::new(), Vec::new());
    for grade in &gradebook.students {
        if let Some(result) = grade.get_result() {
            usages.push(Measurements::for_part(result, part));
            let cases = result
                .cases()
                .filter(|indexed| indexed.config.get_part_name() == part);
            series.extend(ExpansionSeries::from_cases(
                grade.student().format_label(),
                cases,
            ));
        }
    }
    let mut figures = Vec::new();
    if let Some(ms) = compute_median(usages.iter().filter_map(|usage| usage.max_time_ms)) {
        figures.push(("Slowest run (median)".to_owned(), format_milliseconds(ms)));
    }
    if let Some(kib) = compute_median(
        usages
            .iter()
            .filter_map(|usage| Some(usage.max_memory_kib? as f64)),
    ) {
        figures.push((
            "Peak memory (median)".to_owned(),
            format_mebibytes(kib as u64),
        ));
    }
    let names = list_statistic_names(&gradebook.header.groups).into_iter();
    for (_, name) in names.filter(|(owner, _)| *owner == part) {
        let means = usages
            .iter()
            .filter_map(|usage| Some(usage.statistics.get(name)?.mean()));
        let label = format!("{} (median)", escape_control_characters(name));
        figures.extend(compute_median(means).map(|median| (label, format_statistic(median))));
    }
    PartOverview {
        title: part.map_or("Reported statistics".to_owned(), |name| {
            format!("Part: {}", escape_control_characters(name))
        }),
        figures,
        plot: ExpansionPlot::new(series),
    }
}
