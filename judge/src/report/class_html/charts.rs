//! The class report's bar charts. Each bar selects its students in the table.

use crate::report::first_error::describe_failure_kind;
use judge_core::result::SubmissionResult;
use judge_core::score::Points;
use judge_core::text::format_count;
use judge_core::verdict::Verdict;
use judge_grading::Gradebook;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The histogram has this many bins of equal width, and one more for the maximum score.
const BIN_COUNT: usize = 10;
/// The number of bars that a ranking shows before it is expanded.
pub const VISIBLE_BAR_COUNT: usize = 6;
/// The number of bars in an expanded ranking.
const MAX_BAR_COUNT: usize = 120;

/// A set of students.
pub struct Bar {
    pub label: String,
    /// Describes the set above the filtered table, and identifies it in the URL.
    pub subset_name: String,
    /// Indexes into the gradebook's students.
    pub student_indexes: Vec<usize>,
    /// The bar's length, as a percentage of the longest bar's.
    pub percent: usize,
}

/// Bars in descending order of length.
pub struct Ranking {
    pub title: &'static str,
    /// Describes what the bars count.
    pub caption: &'static str,
    pub bars: Vec<Bar>,
    /// The number of bars beyond [`MAX_BAR_COUNT`].
    pub omitted_count: usize,
}

impl Bar {
    fn new(label: String, subset_name: String, student_indexes: Vec<usize>) -> Bar {
        Bar {
            label,
            subset_name,
            student_indexes,
            percent: 0,
        }
    }

    /// Returns the value of `data-rows`.
    pub fn format_indexes(&self) -> String {
        Vec::from_iter(self.student_indexes.iter().map(usize::to_string)).join(" ")
    }
}

impl Ranking {
    /// `bars` of equal length keep their order.
    fn new(title: &'static str, caption: &'static str, mut bars: Vec<Bar>) -> Ranking {
        bars.sort_by_key(|bar| Reverse(bar.student_indexes.len()));
        let omitted_count = bars.len().saturating_sub(MAX_BAR_COUNT);
        bars.truncate(MAX_BAR_COUNT);
        Ranking {
            title,
            caption,
            bars: scale_bars(bars),
            omitted_count,
        }
    }

    /// Returns the label of the control that expands the ranking, which mentions a tie between shown and hidden bars.
    pub fn describe_collapsed_bars(&self) -> String {
        let (visible, collapsed) = self.bars.split_at(VISIBLE_BAR_COUNT.min(self.bars.len()));
        let cut_length = visible.last().map_or(0, |bar| bar.student_indexes.len());
        let text = format!("{} more", collapsed.len() + self.omitted_count);
        match collapsed
            .iter()
            .filter(|bar| bar.student_indexes.len() == cut_length)
            .count()
        {
            0 => text,
            tied_count => format!(
                "{text}, {tied_count} of them also with {}",
                format_count(cut_length, "student")
            ),
        }
    }
}

fn scale_bars(mut bars: Vec<Bar>) -> Vec<Bar> {
    let max_length = bars.iter().map(|bar| bar.student_indexes.len()).max();
    for bar in &mut bars {
        bar.percent = bar.student_indexes.len() * 100 / max_length.unwrap_or(0).max(1);
    }
    bars
}

/// Returns the bins of the final scores, each labelled with its lower bound.
pub fn build_histogram(gradebook: &Gradebook) -> Vec<Bar> {
    let max_score = gradebook.header.max_score().value();
    let lower_bounds = Vec::from_iter(
        (0..=BIN_COUNT).map(|bin| Points::from(max_score * bin as f64 / BIN_COUNT as f64)),
    );
    let mut bars = Vec::new();
    for (bin, lower_bound) in lower_bounds.iter().enumerate() {
        let subset_name = match lower_bounds.get(bin + 1) {
            Some(upper_bound) => format!("Score from {lower_bound} to below {upper_bound}"),
            None => format!("Score of {lower_bound} or more"),
        };
        bars.push(Bar::new(lower_bound.to_string(), subset_name, Vec::new()));
    }
    for (index, grade) in gradebook.students.iter().enumerate() {
        if let Some(fraction) = grade.get_score_fraction() {
            let score = Points::from(fraction * max_score);
            let bin = lower_bounds.iter().rposition(|&bound| bound <= score);
            bars[bin.unwrap_or(0)].student_indexes.push(index);
        }
    }
    scale_bars(bars)
}

/// Ranks the verdicts and wrong-answer reasons, including compile errors and skipped cases.
pub fn rank_failure_kinds(gradebook: &Gradebook) -> Ranking {
    let mut by_kind: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, grade) in gradebook.students.iter().enumerate() {
        let mut kinds = grade.list_failure_kinds();
        // Neither a skipped case nor a case of a part that does not compile counts as a failure.
        let cases = grade
            .get_result()
            .into_iter()
            .flat_map(SubmissionResult::cases);
        let verdicts = cases.map(|indexed| indexed.case.outcome.verdict);
        kinds.extend(
            verdicts
                .filter(|verdict| matches!(verdict, Verdict::Skip | Verdict::Ce))
                .map(|verdict| (verdict, None)),
        );
        for kind in kinds {
            by_kind.entry(kind).or_default().push(index);
        }
    }
    let bars = by_kind.into_iter().map(|((verdict, reason), indexes)| {
        let label = describe_failure_kind(verdict, reason);
        Bar::new(label.clone(), format!("Failure: {label}"), indexes)
    });
    Ranking::new(
        "Most common failures",
        "Students with at least one such case.",
        bars.collect(),
    )
}

/// Ranks the cases by the students who did not pass them. Ties are in suite order.
pub fn rank_failed_cases(gradebook: &Gradebook) -> Ranking {
    let mut by_position = BTreeMap::new();
    for (index, grade) in gradebook.students.iter().enumerate() {
        let result = grade.get_result().filter(|_| grade.assessment.is_current);
        for indexed in result.into_iter().flat_map(SubmissionResult::cases) {
            if !matches!(indexed.case.outcome.verdict, Verdict::Ac | Verdict::Je) {
                let entry = by_position.entry(indexed.position());
                entry.or_insert((indexed, Vec::new())).1.push(index);
            }
        }
    }
    let bars = by_position.into_values().map(|(indexed, indexes)| {
        let board = indexed
            .config
            .rules
            .problem
            .format_board_compact(indexed.case.board);
        let label = format!("{} ({board})", indexed.title());
        Bar::new(label.clone(), format!("Not passed: {label}"), indexes)
    });
    Ranking::new(
        "Most failed cases",
        "Students who did not pass, including skips and compile errors.",
        bars.collect(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn collapsed_bars_report_a_tie_at_the_cut() {
        for (lengths, expected) in [
            (vec![2; 9], "3 more, 3 of them also with 2 students"),
            ([vec![1; 2], vec![2; 6]].concat(), "2 more"),
            (
                [vec![2; 7], vec![1; 200]].concat(),
                "201 more, 1 of them also with 2 students",
            ),
        ] {
            let bars = lengths
                .iter()
                .map(|&length| Bar::new(String::new(), String::new(), vec![0; length]));
            assert_eq!(
                Ranking::new("", "", bars.collect()).describe_collapsed_bars(),
                expected
            );
        }
    }
}
