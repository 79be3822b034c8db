//! Decides among smoke-tested candidates. This module does no I/O.

use super::{CandidateOutcome, SelectionReason, SmokeTestFailure};
use crate::submission::CandidateTraits;

/// A candidate's smoke test result together with its static traits.
#[derive(Clone, Copy)]
struct TestedCandidate<'a> {
    outcome: &'a CandidateOutcome,
    traits: &'a CandidateTraits,
}

impl TestedCandidate<'_> {
    fn solves_any(self) -> bool {
        self.outcome.solved_count > Some(0)
    }

    /// Returns whether the candidate looks like a solver even without a passed case.
    fn is_plausible(self) -> bool {
        !self.traits.is_auxiliary && !self.traits.is_plain_text
    }

    fn uses(self, other: Self) -> bool {
        self.traits.dependencies.contains(&other.outcome.entry)
    }

    /// Returns whether `other` represents both candidates. A file that solves cases through another
    /// forms one program with it, whose entry point is the importer unless that is a demo.
    fn is_superseded_by(self, other: Self) -> bool {
        if self.traits.is_plain_text != other.traits.is_plain_text {
            return self.traits.is_plain_text;
        }
        !other.traits.is_demo
            && if self.uses(other) {
                self.traits.is_demo
            } else {
                other.uses(self)
            }
    }

    /// Returns whether the candidate may be the student's answer, given all the `candidates`.
    fn is_contender(self, candidates: &[Self]) -> bool {
        if self.outcome.solved_count.is_none() {
            return self.is_plausible();
        }
        let mut solvers = candidates.iter().filter(|other| other.solves_any());
        match self.outcome.failure {
            // If the board arrives as an argument, even a solver appears to read no input.
            Some(SmokeTestFailure::Build) => {
                let appears_like_solver =
                    !self.traits.is_demo && solvers.all(|other| other.traits.is_auxiliary);
                self.is_plausible() || (appears_like_solver && !self.traits.is_plain_text)
            }
            None if !self.solves_any() => false,
            _ => !solvers.any(|&other| self.is_superseded_by(other)),
        }
    }
}

/// Returns the index of the only candidate that can be the student's answer. A higher score never decides.
pub fn select_candidate(
    outcomes: &[CandidateOutcome],
    traits: &[&CandidateTraits],
) -> Option<(usize, SelectionReason)> {
    let candidates: Vec<_> = std::iter::zip(outcomes, traits)
        .map(|(outcome, traits)| TestedCandidate { outcome, traits })
        .collect();
    if candidates.iter().any(|candidate| candidate.solves_any()) {
        let index = find_only(&candidates, |candidate| candidate.is_contender(&candidates))?;
        candidates[index]
            .solves_any()
            .then_some((index, SelectionReason::SmokeTest))
    } else {
        let index = find_only(&candidates, TestedCandidate::is_plausible)?;
        Some((index, SelectionReason::OnlyReader))
    }
}

/// Returns the index of the item that satisfies `predicate`, if there is exactly one.
fn find_only<T: Copy>(items: &[T], predicate: impl Fn(T) -> bool) -> Option<usize> {
    let mut indices = (0..items.len()).filter(|&index| predicate(items[index]));
    indices.next().filter(|_| indices.next().is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Parses a candidate: the number of cases solved or `?`, then `a` if it is auxiliary, `t` if it
    /// is a test, `p` if it is plain text, `b` or `f` for a build or format failure, and `>N` if it uses candidate N.
    fn parse_candidate((index, text): (usize, &str)) -> (CandidateOutcome, CandidateTraits) {
        let outcome = CandidateOutcome {
            solved_count: text[..1].parse().ok(),
            failure: (text.contains('b').then_some(SmokeTestFailure::Build))
                .or(text.contains('f').then_some(SmokeTestFailure::Format)),
            ..CandidateOutcome::untested(index.to_string())
        };
        let traits = CandidateTraits {
            is_auxiliary: text.contains('a'),
            is_demo: text.contains('t'),
            is_plain_text: text.contains('p'),
            dependencies: text.split('>').skip(1).map(str::to_owned).collect(),
        };
        (outcome, traits)
    }

    #[test]
    fn selection_requires_exactly_one_passing_candidate() {
        for (candidates, expected) in [
            ("0 4", Some((1, SelectionReason::SmokeTest))),
            ("1 0 0", Some((0, SelectionReason::SmokeTest))),
            ("4a 0", Some((0, SelectionReason::SmokeTest))),
            ("4 1", None),
            ("4 0b", None),
            ("4 0f", None),
            ("4 0fa", None),
            ("4a 0ba", None),
            ("4 0ba", Some((0, SelectionReason::SmokeTest))),
            ("4 0bp", Some((0, SelectionReason::SmokeTest))),
            ("4 0ft>0", Some((0, SelectionReason::SmokeTest))),
            ("4 4t", None),
            ("0 0", None),
            ("4 ?", None),
            ("4 ?a", Some((0, SelectionReason::SmokeTest))),
            ("4a ?", None),
            ("0 0a", Some((0, SelectionReason::OnlyReader))),
            ("? 0a", Some((0, SelectionReason::OnlyReader))),
            ("0a 0a", None),
            ("4>1 4", Some((0, SelectionReason::SmokeTest))),
            ("0>1 4", Some((1, SelectionReason::SmokeTest))),
            ("4t>1 4", Some((1, SelectionReason::SmokeTest))),
            ("4>1 4>0", None),
            ("4p 4", Some((1, SelectionReason::SmokeTest))),
            ("4p 0", Some((0, SelectionReason::SmokeTest))),
            ("0p", None),
            ("4>2 4>2 4", None),
        ] {
            let (outcomes, traits): (Vec<_>, Vec<_>) = candidates
                .split(' ')
                .enumerate()
                .map(parse_candidate)
                .unzip();
            let selected = select_candidate(&outcomes, &Vec::from_iter(&traits));
            assert_eq!(selected, expected, "{candidates}");
        }
    }
}
