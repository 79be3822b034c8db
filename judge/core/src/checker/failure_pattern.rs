//! Finds what the boards on which a program crashes or exceeds a limit have in common.

use crate::text::{Message, message};
use crate::verdict::Verdict;
use puzzle::Distance;

/// The minimum number of cases for which a pattern is meaningful.
const MIN_CASE_COUNT: usize = 6;

/// Describes the boards that got `verdict`, if they form a pattern. `cases` has the distance and the
/// verdict of each case that ran.
pub fn describe_failure_pattern(
    verdict: Verdict,
    cases: &[(Distance, Verdict)],
) -> Option<Message> {
    let is_run_failure = matches!(
        verdict,
        Verdict::Tle | Verdict::Mle | Verdict::Ole | Verdict::Re
    );
    (is_run_failure && cases.len() >= MIN_CASE_COUNT).then_some(())?;
    let (failed, passed) = (
        collect_distances(cases, verdict),
        collect_distances(cases, Verdict::Ac),
    );
    let nearest = *failed.iter().min()?;
    let has_nearer_pass = passed.iter().any(|&distance| distance < nearest);
    let further_pass_count = passed
        .iter()
        .filter(|distance| distance.to_exact() > nearest.to_exact())
        .count();
    Some(match nearest {
        // Only exhausted time or memory shows that the program searched for the missing goal.
        Distance::Unsolvable if has_nearer_pass => match verdict {
            Verdict::Tle | Verdict::Mle => message!("hint-only-unsolvable-exhausted"),
            _ => message!("hint-only-unsolvable"),
        },
        Distance::Exact(0) if failed.iter().max() == Some(&nearest) && further_pass_count > 0 => {
            message!("hint-only-solved")
        }
        Distance::Exact(..=2) if failed.len() == cases.len() => message!("hint-every-board"),
        Distance::Exact(moves @ 3..) if has_nearer_pass && further_pass_count < failed.len() => {
            message!("hint-from-distance", moves = moves)
        }
        _ => return None,
    })
}

/// Returns the distances of the `cases` that got `verdict`.
fn collect_distances(cases: &[(Distance, Verdict)], verdict: Verdict) -> Vec<Distance> {
    let matching = cases.iter().filter(|(_, actual)| *actual == verdict);
    matching.map(|(distance, _)| *distance).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn failure_pattern_is_reported_only_when_cases_match_it() {
        let distances = [0, 5, 10, 20, 25, 30].map(Distance::Exact);
        for (verdict, marks, expected_id) in [
            (
                Verdict::Tle,
                "......X",
                Some("hint-only-unsolvable-exhausted"),
            ),
            (Verdict::Re, "......X", Some("hint-only-unsolvable")),
            (Verdict::Tle, "...XXXX", Some("hint-from-distance")),
            (Verdict::Tle, "X......", Some("hint-only-solved")),
            (Verdict::Re, "XXXXXXX", Some("hint-every-board")),
            (Verdict::Tle, ".X.....", None),
            (Verdict::Wa, "XXXXXXX", None),
        ] {
            let verdicts = marks
                .chars()
                .map(|mark| if mark == 'X' { verdict } else { Verdict::Ac });
            let cases = Vec::from_iter(
                distances
                    .into_iter()
                    .chain([Distance::Unsolvable])
                    .zip(verdicts),
            );
            let hint = describe_failure_pattern(verdict, &cases);
            assert_eq!(
                hint.as_ref().and_then(Message::id),
                expected_id,
                "{verdict} {marks}"
            );
        }
    }
}
