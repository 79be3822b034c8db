//! The feedback page of one student. It reveals no other student, hidden case or host path.

use super::view::{SubmissionView, translate_id};
use askama::Template;
use judge_core::result::SubmissionResult;
use judge_core::score::Points;
use judge_core::text::translate;
use judge_core::verdict::Verdict;
use judge_grading::{AuditEntry, FinalScore};

#[derive(Template)]
#[template(path = "feedback.html")]
struct FeedbackPage<'a> {
    title: &'a str,
    /// The score that counts and its maximum, unless it is withheld.
    score: Option<(Points, Points)>,
    /// The explanation that is shown if there is no `score`.
    notice: Option<String>,
    /// What was judged, and each step from the judged score to the final one.
    audit_entries: &'a [AuditEntry],
    result: Option<&'a SubmissionResult>,
}

/// Renders the page of the submission or student named `title`.
///
/// In a class, `final_score` replaces the score of `result`, and `missing_score_cause` is shown if
/// it has no score.
pub fn render(
    title: &str,
    result: Option<&SubmissionResult>,
    missing_score_cause: Option<&str>,
    final_score: Option<&FinalScore>,
) -> String {
    let is_judge_error = result.is_some_and(|result| result.verdict() == Verdict::Je);
    let score = match final_score {
        Some(final_score) => final_score.score.zip(Some(final_score.max_score)),
        None => result.and_then(|result| Some((result.score()?, result.max_score()))),
    };
    let notice = if is_judge_error {
        Some(translate!("page-judge-failed"))
    } else {
        missing_score_cause.map(|cause| translate!("page-not-graded", cause = cause))
    };
    let page = FeedbackPage {
        title,
        score,
        notice,
        audit_entries: final_score.map_or(&[], |score| &score.audit_entries),
        result: result.filter(|_| !is_judge_error),
    };
    page.to_string()
}
