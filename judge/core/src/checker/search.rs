//! Checks that a reported number of expanded nodes is plausible for the problem's `search`.

use crate::problem::{EXPANDED_STATISTIC, SearchAlgorithm};
use crate::text::message;
use crate::verdict::{CaseOutcome, Verdict, WrongAnswerReason};
use puzzle::Instance;
use std::ops::RangeInclusive;

/// Changes `outcome` to `WA` if its `{stat:expanded}` is outside the bounds of `search` for
/// `instance`. An unsolvable board has no bounds, since a parity check expands no node.
pub fn check_expansion_count(
    search: SearchAlgorithm,
    instance: &Instance,
    outcome: &mut CaseOutcome,
) {
    let Some(&count) = outcome.statistics.get(EXPANDED_STATISTIC) else {
        return;
    };
    let Some(bounds) = instance.compute_expansion_bounds(search.to_reference_heuristic()) else {
        return;
    };
    if is_within(count, &bounds) {
        return;
    }
    outcome.verdict = Verdict::Wa;
    outcome.reason = Some(WrongAnswerReason::ImplausibleExpansions);
    outcome.message = message!(
        "task-implausible-expansions",
        count = count,
        search = search.describe(),
        min = *bounds.start() as f64,
        max = *bounds.end() as f64
    );
    let matching_searches: Vec<_> = SearchAlgorithm::ALL
        .into_iter()
        .filter(|&other| other != search)
        .filter(|other| {
            instance
                .compute_expansion_bounds(other.to_reference_heuristic())
                .is_some_and(|bounds| is_within(count, &bounds))
        })
        .map(SearchAlgorithm::describe)
        .collect();
    if !matching_searches.is_empty() {
        outcome.add_hint(message!(
            "task-hint-other-search",
            searches = matching_searches
        ));
    }
    if count > *bounds.end() as f64 {
        outcome.add_hint(message!("task-hint-expansion"));
    }
}

fn is_within(count: f64, bounds: &RangeInclusive<u64>) -> bool {
    count.fract() == 0.0 && (*bounds.start() as f64..=*bounds.end() as f64).contains(&count)
}
