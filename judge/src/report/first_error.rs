//! Groups the submissions that pass no non-trivial case by their first error.

use judge_core::result::SubmissionResult;
use judge_core::text::truncate_middle;
use judge_core::verdict::{Verdict, WrongAnswerReason};
use judge_grading::{Gradebook, StudentGrade};
use std::cmp::Reverse;
use std::collections::BTreeMap;

const MAX_ERROR_CHARACTERS: usize = 140;

/// Returns each first error with the students who have it, the most common error first.
pub fn group_by_first_error(gradebook: &Gradebook) -> Vec<(String, Vec<&StudentGrade>)> {
    let mut by_error: BTreeMap<String, Vec<&StudentGrade>> = BTreeMap::new();
    for grade in &gradebook.students {
        let result = grade
            .get_result()
            .filter(|result| !result.passes_nontrivial_case());
        if let Some(error) = result.and_then(describe_first_error) {
            by_error.entry(error).or_default().push(grade);
        }
    }
    let mut groups = Vec::from_iter(by_error);
    groups.sort_by_key(|(_, grades)| Reverse(grades.len()));
    groups
}

/// Describes the first failure of `result` without its board or location, so that students with
/// the same mistake get the same text.
fn describe_first_error(result: &SubmissionResult) -> Option<String> {
    let (kind, detail) = match &result.build_failure {
        Some(failure) => {
            let line = failure.log.iter().find_map(|line| extract_error(line));
            (
                failure.verdict.describe(),
                Some(line.unwrap_or(&failure.message)),
            )
        }
        None => {
            let outcome = &result.failures().next()?.case.outcome;
            let stderr = outcome.details.iter().flat_map(|details| &details.stderr);
            let line = stderr.rev().find_map(|line| extract_error(line));
            let detail = (outcome.verdict == Verdict::Re).then(|| line.unwrap_or(&outcome.message));
            (
                describe_failure_kind(outcome.verdict, outcome.reason),
                detail,
            )
        }
    };
    Some(match detail {
        Some(detail) => format!("{kind}: {}", truncate_middle(detail, MAX_ERROR_CHARACTERS)),
        None => kind,
    })
}

/// Returns the message of a compiler error or an exception in `line`, without its source location.
fn extract_error(line: &str) -> Option<&str> {
    if let Some((_, message)) = line.split_once("error: ") {
        return Some(message);
    }
    let exception = line.split(' ').find(|word| {
        let name = word.trim_end_matches(':');
        ["Error", "Exception"].iter().any(|suffix| {
            name.strip_suffix(suffix)
                .is_some_and(|stem| !stem.is_empty())
        })
    })?;
    line.find(exception).map(|start| &line[start..])
}

/// Returns a phrase for a wrong answer's `reason`, or for `verdict` if there is no reason.
pub fn describe_failure_kind(verdict: Verdict, reason: Option<WrongAnswerReason>) -> String {
    let phrase = match reason {
        None if verdict == Verdict::Skip => "cases skipped after earlier failures",
        None => return verdict.describe(),
        Some(WrongAnswerReason::IllegalMove) => "a move leaves the board",
        Some(WrongAnswerReason::NotAtGoal) => "the path does not end at the goal",
        Some(WrongAnswerReason::ClaimedUnsolvable) => "a solvable board is called unsolvable",
        Some(WrongAnswerReason::MissedUnsolvable) => "an unsolvable board is not detected",
        Some(WrongAnswerReason::NotShortest) => "the answer is not optimal",
        Some(WrongAnswerReason::Malformed) => "the output does not match the answer format",
        Some(WrongAnswerReason::WrongCount) => "the number of moves is wrong",
        Some(WrongAnswerReason::TooLong) => "the path exceeds the move limit",
        Some(WrongAnswerReason::NotFirst) => "the path is not the first in alphabetical order",
        Some(WrongAnswerReason::WrongValue) => "a cost, an echoed board or a value is wrong",
        Some(WrongAnswerReason::WrongPaths) => "the list of shortest paths is wrong",
        Some(WrongAnswerReason::WrongSuccessors) => "the list of successors is wrong",
        Some(WrongAnswerReason::Inadmissible) => "the heuristic is not admissible",
        Some(WrongAnswerReason::Inconsistent) => "the heuristic is not consistent",
        Some(WrongAnswerReason::NotDominant) => "the heuristic is below the required one",
        Some(WrongAnswerReason::ImplausibleExpansions) => "the expanded nodes are implausible",
    };
    phrase.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extract_error_drops_the_location() {
        for (line, expected) in [
            (
                "a.cpp:3:5: error: 'memset' was not declared",
                Some("'memset' was not declared"),
            ),
            (
                "Main.java:7: error: cannot find symbol",
                Some("cannot find symbol"),
            ),
            (
                "EOFError: EOF when reading a line",
                Some("EOFError: EOF when reading a line"),
            ),
            (
                "Exception in thread \"main\" java.util.InputMismatchException",
                Some("java.util.InputMismatchException"),
            ),
            ("  File \"main.py\", line 3, in <module>", None),
        ] {
            assert_eq!(extract_error(line), expected, "{line}");
        }
    }
}
