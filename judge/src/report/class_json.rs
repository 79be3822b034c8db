//! `results.json`: a class's grades as data.

use judge_core::result::SandboxSummary;
use judge_core::score::Points;
use judge_core::suite::{GroupConfig, SuiteLabel};
use judge_core::verdict::Verdict;
use judge_grading::identity::{LmsKind, Student, UnassignedFile};
use judge_grading::store::FORMAT_VERSION;
use judge_grading::{Digest, Gradebook, LateStatus, Shard, StudentGrade};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
struct ClassJson<'a> {
    version: u32,
    site: LmsKind,
    suite: &'a SuiteLabel,
    sandbox: &'a SandboxSummary,
    shard: Option<Shard>,
    suite_digest: &'a Digest,
    roster_digest: &'a Digest,
    groups: &'a [GroupConfig],
    unclaimed_files: &'a [UnassignedFile],
    students: Vec<StudentJson<'a>>,
    failed_cases: BTreeMap<String, usize>,
}

#[derive(Serialize)]
struct StudentJson<'a> {
    #[serde(flatten)]
    student: &'a Student,
    verdict: Option<Verdict>,
    score: Option<Points>,
    judged_score: Option<Points>,
    lenient_score: Option<Points>,
    max_score: Points,
    compute_scores_by_group: Vec<Option<Points>>,
    language: Option<&'a str>,
    flag: Option<String>,
    sent_nothing: bool,
    entry: Option<&'a str>,
    comment: Option<&'a str>,
    mistakes: Vec<String>,
    slips: Vec<String>,
    right_for: &'a [String],
    longer_paths: usize,
    extra_moves: usize,
    content: Option<&'a str>,
    sent: Digest,
    days_late: Option<u32>,
    /// The number of the attempt that counts.
    attempt: Option<usize>,
    attempts: Vec<AttemptJson>,
}

#[derive(Serialize)]
struct AttemptJson {
    number: usize,
    download: String,
    submitted_at: Option<String>,
    files: Vec<String>,
}

pub fn render(gradebook: &Gradebook) -> String {
    let header = &gradebook.header;
    super::json::to_pretty_string(&ClassJson {
        version: FORMAT_VERSION,
        site: gradebook.find_main_lms(),
        suite: &header.suite,
        sandbox: &header.sandbox,
        shard: header.shard,
        suite_digest: &header.suite_digest,
        roster_digest: &header.class_digest,
        groups: &header.groups,
        unclaimed_files: &header.unassigned_files,
        students: gradebook
            .students
            .iter()
            .map(|grade| convert_student(grade, header.groups.len()))
            .collect(),
        failed_cases: gradebook.count_failed_cases(),
    })
}

fn convert_student(grade: &StudentGrade, group_count: usize) -> StudentJson<'_> {
    let (counted, excess_moves) = (grade.get_counted_target(), grade.list_excess_moves());
    let mistakes = grade
        .list_failure_kinds()
        .into_iter()
        .map(|(verdict, reason)| match reason {
            Some(reason) => format!("{verdict} {reason}"),
            None => verdict.to_string(),
        });
    StudentJson {
        student: grade.student(),
        verdict: grade.get_verdict(),
        score: grade.score(),
        judged_score: grade.assessment.judged_score,
        lenient_score: grade.assessment.lenient_score,
        max_score: grade.max_score(),
        compute_scores_by_group: grade.list_group_scores(group_count),
        language: grade.get_language(),
        flag: grade.format_flags(),
        sent_nothing: grade.is_absent(),
        entry: grade.get_program().map(|program| &*program.entry),
        comment: grade.decision().comment.as_deref(),
        mistakes: mistakes.collect(),
        slips: grade.list_format_errors(),
        right_for: grade.get_matching_problems(),
        longer_paths: excess_moves.len(),
        extra_moves: excess_moves.iter().sum(),
        content: grade.get_program_digest(),
        sent: counted
            .map(|counted| counted.judged.inputs.files.clone())
            .unwrap_or_default(),
        days_late: match grade.assessment.late_status {
            LateStatus::OnTime => Some(0),
            LateStatus::Late { days } => days,
            LateStatus::Unknown(_) => None,
        },
        attempt: grade.get_attempt_number(),
        attempts: convert_attempts(grade),
    }
}

fn convert_attempts(grade: &StudentGrade) -> Vec<AttemptJson> {
    let attempts = (1..)
        .zip(&grade.identity().attempts)
        .map(|(number, imported)| AttemptJson {
            number,
            download: imported.import.get_name(),
            submitted_at: imported.attempt.submitted_at.map(|time| time.to_string()),
            files: imported
                .attempt
                .entries()
                .map(|entry| entry.path())
                .collect(),
        });
    attempts.collect()
}
