//! A plot of expanded nodes against distance, beside the bounds of the reference searches.

use super::translate_id;
use crate::report::measurements::compute_median;
use askama::Template;
use judge_core::result::IndexedCase;
use judge_core::text::{format_number, translate};
use puzzle::{Board, Instance, ReferenceHeuristic};
use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;
use std::sync::{LazyLock, Mutex, PoisonError};

/// The name of the `{stat:NAME}` that is plotted.
const PLOTTED_STATISTIC: &str = "expanded";
/// The plot area, in the units of the SVG's `viewBox`.
const LEFT: f64 = 70.0;
const RIGHT: f64 = 410.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 220.0;
/// Larger counts are drawn at the top edge, so that one absurd claim cannot flatten the plot.
const MAX_DECADES: f64 = 8.0;
/// The maximum number of programs in one plot, which keeps the page small.
const MAX_SERIES: usize = 200;

/// The reference searches, with the CSS class and the catalog id of each.
const REFERENCES: [(Option<ReferenceHeuristic>, &str, &str); 3] = [
    (None, "bfs", "page-plot-bfs"),
    (
        Some(ReferenceHeuristic::Misplaced),
        "misplaced",
        "page-plot-misplaced",
    ),
    (
        Some(ReferenceHeuristic::Manhattan),
        "manhattan",
        "page-plot-manhattan",
    ),
];

/// The range of node counts of each of [`REFERENCES`] on one board.
type ReferenceBounds = [RangeInclusive<u64>; 3];

/// The expanded nodes that one program reported, by distance.
pub struct ExpansionSeries {
    label: String,
    samples: BTreeMap<u8, Vec<(Instance, f64)>>,
}

/// An SVG plot with a logarithmic vertical axis.
#[derive(Template)]
#[template(path = "plot.html")]
pub struct ExpansionPlot {
    series: Vec<ExpansionSeries>,
    /// The number of programs, of which `series` may be an evenly spaced selection.
    program_count: usize,
    /// For each distance, the union of the bounds of its boards.
    bounds: BTreeMap<u8, ReferenceBounds>,
    max_distance: u8,
    decade_count: f64,
}

impl ExpansionSeries {
    /// Returns the counts of the visible, solvable `cases`, or `None` if there are none.
    pub fn from_cases<'a>(
        label: String,
        cases: impl Iterator<Item = IndexedCase<'a>>,
    ) -> Option<ExpansionSeries> {
        let mut samples: BTreeMap<u8, Vec<_>> = BTreeMap::new();
        for (distance, sample) in cases.filter_map(get_sample) {
            samples.entry(distance).or_default().push(sample);
        }
        (!samples.is_empty()).then_some(ExpansionSeries { label, samples })
    }
}

fn get_sample(indexed: IndexedCase<'_>) -> Option<(u8, (Instance, f64))> {
    let outcome = &indexed.case.outcome;
    let count = *outcome.statistics.get(PLOTTED_STATISTIC)?;
    let distance = outcome
        .optimal_length
        .filter(|_| !indexed.config.is_hidden)?;
    Some((distance, (indexed.instance(), count)))
}

impl ExpansionPlot {
    /// Returns the plot of `series`, or `None` if it is empty.
    pub fn new(series: Vec<ExpansionSeries>) -> Option<ExpansionPlot> {
        let program_count = series.len();
        let stride = program_count.div_ceil(MAX_SERIES).max(1);
        let series = Vec::from_iter(series.into_iter().step_by(stride));
        let mut bounds = BTreeMap::new();
        let (mut max_distance, mut max_count) = (None, 10f64);
        for (&distance, samples) in series.iter().flat_map(|series| &series.samples) {
            max_distance = max_distance.max(Some(distance));
            for (instance, count) in samples {
                max_count = max_count.max(*count);
                if let Some(board_bounds) = get_reference_bounds(instance) {
                    max_count = max_count.max(*board_bounds[0].end() as f64);
                    widen_bounds(
                        bounds.entry(distance).or_insert(board_bounds.clone()),
                        &board_bounds,
                    );
                }
            }
        }
        Some(ExpansionPlot {
            series,
            program_count,
            bounds,
            max_distance: max_distance?.max(1),
            decade_count: max_count.log10().ceil().min(MAX_DECADES),
        })
    }

    fn to_x(&self, distance: u8) -> f64 {
        (LEFT + (RIGHT - LEFT) * f64::from(distance) / f64::from(self.max_distance)).round()
    }

    fn to_y(&self, count: f64) -> f64 {
        let fraction = (count.max(1.0).log10() / self.decade_count).min(1.0);
        (BOTTOM - (BOTTOM - TOP) * fraction).round()
    }

    fn format_points(&self, points: impl Iterator<Item = (u8, f64)>) -> String {
        let pairs =
            points.map(|(distance, count)| format!("{},{}", self.to_x(distance), self.to_y(count)));
        Vec::from_iter(pairs).join(" ")
    }

    /// Returns the position and the label of each tick on the horizontal axis.
    fn list_x_ticks(&self) -> Vec<(f64, u8)> {
        let step = if self.max_distance < 10 { 1 } else { 5 };
        let distances = (0..=self.max_distance).step_by(step);
        Vec::from_iter(distances.map(|distance| (self.to_x(distance), distance)))
    }

    /// Returns the position and the label of each power of ten on the vertical axis.
    fn list_y_ticks(&self) -> Vec<(f64, String)> {
        let counts = (0..=self.decade_count as u32).map(|exponent| 10usize.pow(exponent));
        Vec::from_iter(counts.map(|count| (self.to_y(count as f64), format_number(count))))
    }

    /// Returns the CSS class, the name and the polygon of each reference search.
    fn list_bands(&self) -> Vec<(&'static str, String, String)> {
        let references = REFERENCES
            .iter()
            .enumerate()
            .filter(|_| !self.bounds.is_empty());
        let bands = references.map(|(index, &(_, class, name_id))| {
            let ranges = self
                .bounds
                .iter()
                .map(|(&distance, bounds)| (distance, &bounds[index]));
            let upper = ranges
                .clone()
                .map(|(distance, range)| (distance, *range.end() as f64));
            let lower = ranges
                .rev()
                .map(|(distance, range)| (distance, *range.start() as f64));
            (
                class,
                translate!(name_id),
                self.format_points(upper.chain(lower)),
            )
        });
        bands.collect()
    }

    /// Returns the line through the median count of `series` at each distance.
    fn format_line(&self, series: &ExpansionSeries) -> String {
        self.format_points(series.samples.iter().filter_map(|(&distance, samples)| {
            Some((
                distance,
                compute_median(samples.iter().map(|(_, count)| *count))?,
            ))
        }))
    }
}

fn widen_bounds(union: &mut ReferenceBounds, bounds: &ReferenceBounds) {
    for (union, range) in union.iter_mut().zip(bounds) {
        *union = *union.start().min(range.start())..=*union.end().max(range.end());
    }
}

/// Returns the bounds on `instance`, or `None` if they are unknown for its size.
///
/// They are cached, because a board takes up to 100 ms and every student has the same boards.
fn get_reference_bounds(instance: &Instance) -> Option<ReferenceBounds> {
    type Cache = HashMap<(Board, Board), Option<ReferenceBounds>>;
    static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);
    let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    let entry = cache
        .entry((instance.start, instance.goal))
        .or_insert_with(|| {
            let [bfs, misplaced, manhattan] =
                REFERENCES.map(|(heuristic, ..)| instance.compute_expansion_bounds(heuristic));
            Some([bfs?, misplaced?, manhattan?])
        });
    entry.clone()
}
