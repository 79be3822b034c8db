//! Decides whether an attempt is late and by how many days, from the LMS's data and the decisions.

use crate::decisions::{Decision, Percent};
use crate::digest::Digest;
use crate::identity::{ImportedAttempt, LmsKind, MatchedStudent};
use crate::lms::Lateness;
use chrono::{NaiveDateTime, Timelike};
use std::collections::BTreeSet;
use std::path::Path;

const SECONDS_PER_DAY: u64 = 86_400;

/// The submission time or lateness of an attempt, according to the download and the LMS.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LateEvidence {
    OnTime,
    /// Late for the class's deadline, by `seconds` if that is known.
    Late {
        seconds: Option<u64>,
    },
    SubmittedAt(NaiveDateTime),
    Unknown(UnknownLateness),
}

/// The lateness of an attempt after the decisions are applied.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LateStatus {
    OnTime,
    /// Late by `days` started days, if that is known.
    Late {
        days: Option<u32>,
    },
    Unknown(UnknownLateness),
}

/// Why the lateness of an attempt is not known.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnknownLateness {
    #[error("the worksheet's status is not understood: {0}")]
    Status(String),
    #[error(
        "only the grading worksheet states it. Give --moodle-worksheet, or decide `--all late=false`"
    )]
    NoWorksheet,
    #[error("this attempt was imported after the worksheet was. Give a new --moodle-worksheet")]
    OldWorksheet,
    #[error("the worksheet describes a later attempt")]
    EarlierAttempt,
    #[error(
        "`late` or `days_late` describes the latest attempt, but this earlier one may score more"
    )]
    DecidedForLatest,
    #[error("the class has no `deadline` to compare with")]
    NoDeadline,
    #[error("the LMS reports that it is late, but not by how much")]
    NoDuration,
    #[error(
        "the download has no submission times, so it counts as on time. To accept that for the class, decide `--all late=false`"
    )]
    NoSubmissionTime,
}

/// Returns the evidence for the attempt of `student` at `attempt_index`, which is `None` if there is
/// no attempt. `judged_files` are the program's files, and `covered_imports` are the imports that the
/// worksheet describes.
pub fn collect_evidence(
    student: &MatchedStudent,
    attempt_index: Option<usize>,
    judged_files: &[&str],
    covered_imports: &BTreeSet<Digest>,
) -> LateEvidence {
    let (earlier, later) = student
        .attempts
        .split_at(attempt_index.map_or(0, |index| index + 1));
    let is_from_lms = |imported: &&ImportedAttempt| imported.attempt.lms != LmsKind::Manual;
    // A file that came by email has the lateness of the LMS attempt that it replaces.
    let source = earlier.iter().rfind(is_from_lms).or(earlier.last());
    if let Some(time) = source.and_then(|source| source.attempt.submitted_at) {
        return LateEvidence::SubmittedAt(time);
    }
    if let Some(lateness) = &student.lateness {
        let is_covered =
            |imported: &ImportedAttempt| covered_imports.contains(&imported.import.digest);
        return match lateness {
            _ if source
                .filter(is_from_lms)
                .is_some_and(|source| !is_covered(source)) =>
            {
                LateEvidence::Unknown(UnknownLateness::OldWorksheet)
            }
            Lateness::OnTime => LateEvidence::OnTime,
            _ if later.iter().filter(is_from_lms).any(is_covered) => {
                LateEvidence::Unknown(UnknownLateness::EarlierAttempt)
            }
            Lateness::Late { seconds } => LateEvidence::Late { seconds: *seconds },
            Lateness::Unknown { status } => {
                LateEvidence::Unknown(UnknownLateness::Status(status.clone()))
            }
        };
    }
    match source {
        Some(source) if is_marked_late(source, judged_files) => {
            LateEvidence::Late { seconds: None }
        }
        Some(source) => source
            .attempt
            .lms
            .get_lms()
            .get_default_lateness(&source.attempt),
        None => LateEvidence::Unknown(UnknownLateness::NoSubmissionTime),
    }
}

/// Returns true if a judged file is marked late or, if none was judged, every file is.
fn is_marked_late(imported: &ImportedAttempt, judged_files: &[&str]) -> bool {
    let files = imported.attempt.files.iter();
    let judged = files.clone().filter(|file| {
        let path = file.entry.path();
        judged_files
            .iter()
            .any(|judged_file| Path::new(judged_file).starts_with(&path))
    });
    let stored = imported.stored_result.as_ref().map(|result| result.is_late);
    let is_late = stored.or(judged.map(|file| file.is_late).max());
    is_late.or(files.map(|file| file.is_late).min()) == Some(true)
}

/// Applies the decisions for the `class` and the student's `own` to `evidence`.
pub fn resolve_status(evidence: LateEvidence, class: &Decision, own: &Decision) -> LateStatus {
    let measured = match own.days_late.map(|days| days.0) {
        Some(0) => LateStatus::OnTime,
        Some(days) => LateStatus::Late { days: Some(days) },
        None => measure(evidence, class, own),
    };
    let default = class
        .late
        .filter(|_| matches!(measured, LateStatus::Unknown(_)));
    match (own.late.or(default), measured) {
        (Some(false), _) => LateStatus::OnTime,
        (Some(true), LateStatus::OnTime | LateStatus::Unknown(_)) => {
            LateStatus::Late { days: None }
        }
        (_, measured) => measured,
    }
}

/// Like [`resolve_status`], for an attempt that `attempt: best` compares with a later one. The
/// student's `late` and `days_late` describe the latest attempt, so they only bound its lateness.
pub fn resolve_earlier_status(
    evidence: LateEvidence,
    class: &Decision,
    own: &Decision,
) -> LateStatus {
    let latest_status = resolve_status(evidence.clone(), class, own);
    if latest_status == LateStatus::OnTime || (own.late.is_none() && own.days_late.is_none()) {
        return latest_status;
    }
    match measure(evidence, class, own) {
        status @ (LateStatus::OnTime | LateStatus::Late { .. })
            if compute_penalty(&status, class).is_ok() =>
        {
            status
        }
        _ => LateStatus::Unknown(UnknownLateness::DecidedForLatest),
    }
}

fn measure(evidence: LateEvidence, class: &Decision, own: &Decision) -> LateStatus {
    let grace_seconds = class.grace_period.map_or(0, |grace| grace.seconds);
    let seconds = match (evidence, own.deadline, class.deadline) {
        (LateEvidence::OnTime, ..) => return LateStatus::OnTime,
        (LateEvidence::Unknown(cause), ..) => return LateStatus::Unknown(cause),
        (LateEvidence::Late { seconds: None }, None, _) if grace_seconds == 0 => {
            return LateStatus::Late { days: None };
        }
        (LateEvidence::Late { seconds: None }, ..) => {
            return LateStatus::Unknown(UnknownLateness::NoDuration);
        }
        (
            LateEvidence::Late {
                seconds: Some(seconds),
            },
            None,
            _,
        ) => seconds,
        (
            LateEvidence::Late {
                seconds: Some(seconds),
            },
            Some(extended),
            Some(deadline),
        ) => seconds.saturating_add_signed(count_seconds_between(extended.0, deadline.0)),
        (LateEvidence::SubmittedAt(time), Some(deadline), _)
        | (LateEvidence::SubmittedAt(time), None, Some(deadline)) => {
            count_seconds_between(deadline.0, time)
                .try_into()
                .unwrap_or(0)
        }
        (_, _, None) => return LateStatus::Unknown(UnknownLateness::NoDeadline),
    };
    if seconds <= grace_seconds {
        return LateStatus::OnTime;
    }
    LateStatus::Late {
        days: Some(
            seconds
                .div_ceil(SECONDS_PER_DAY)
                .try_into()
                .unwrap_or(u32::MAX),
        ),
    }
}

/// Compares whole minutes, so that a deadline of 23:59 includes 23:59:59.
fn count_seconds_between(start: NaiveDateTime, end: NaiveDateTime) -> i64 {
    let truncate = |time: NaiveDateTime| time.with_second(0).unwrap_or(time);
    (truncate(end) - truncate(start)).num_seconds()
}

/// Returns the late penalty for `status`, which is `Ok(None)` if there is none, or why it is unknown.
pub fn compute_penalty(
    status: &LateStatus,
    class: &Decision,
) -> Result<Option<Percent>, UnknownLateness> {
    let Some(penalty) = class
        .late_penalty
        .filter(|penalty| penalty.rate.complement() < Percent::FULL)
    else {
        return Ok(None);
    };
    let factor = match status {
        LateStatus::OnTime | LateStatus::Unknown(UnknownLateness::NoSubmissionTime) => {
            return Ok(None);
        }
        LateStatus::Unknown(cause) => return Err(cause.clone()),
        LateStatus::Late { days } if penalty.is_per_day => {
            days.ok_or(UnknownLateness::NoDuration)?
        }
        LateStatus::Late { .. } => 1,
    };
    Ok(Some(penalty.rate.multiply(
        factor,
        class.max_late_penalty.unwrap_or(Percent::FULL),
    )))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::decisions::DecisionsFile;
    use judge_core::yaml::YamlDocument;

    #[test]
    fn penalty_follows_evidence_and_decisions() {
        let at = |time: &str| LateEvidence::SubmittedAt(format!("2027-03-{time}").parse().unwrap());
        let late_by = |minutes: u64| LateEvidence::Late {
            seconds: Some(minutes * 60),
        };
        let marked_late = || LateEvidence::Late { seconds: None };
        let no_worksheet = || LateEvidence::Unknown(UnknownLateness::NoWorksheet);
        let daily = "late_penalty: 10%/day, max_late_penalty: 35%, grace_period: 10min, deadline: 2027-03-01 23:59";
        let extension = "deadline: 2027-03-03 23:59";
        for (evidence, class, own, expected) in [
            (
                at("01T23:59:59"),
                "late_penalty: 20%, deadline: 2027-03-01 23:59",
                "",
                "none",
            ),
            (at("02T00:09:30"), daily, "", "none"),
            (at("02T00:10:00"), daily, "", "10%"),
            (at("02T23:59:00"), daily, "", "10%"),
            (at("03T00:01:00"), daily, "", "20%"),
            (at("09T00:00:00"), daily, "", "35%"),
            (at("04T12:00:00"), daily, extension, "10%"),
            (at("04T12:00:00"), "late_penalty: 20%", "", "NoDeadline"),
            (at("04T12:00:00"), "", "", "none"),
            (late_by(49 * 60), daily, "", "30%"),
            (late_by(49 * 60), daily, extension, "10%"),
            (late_by(60), daily, extension, "none"),
            (late_by(60), "late_penalty: 20%", extension, "NoDeadline"),
            (late_by(60), daily, "late: false", "none"),
            (marked_late(), "late_penalty: 20%", "", "20%"),
            (marked_late(), "late_penalty: 10%/day", "", "NoDuration"),
            (
                marked_late(),
                "late_penalty: 20%, grace_period: 1h",
                "",
                "NoDuration",
            ),
            (marked_late(), "late_penalty: 20%", extension, "NoDuration"),
            (marked_late(), daily, "days_late: 2", "20%"),
            (marked_late(), daily, "days_late: 0", "none"),
            (marked_late(), "late_penalty: 20%, late: false", "", "20%"),
            (no_worksheet(), "late_penalty: 20%", "", "NoWorksheet"),
            (no_worksheet(), "late_penalty: 20%, late: false", "", "none"),
            (
                LateEvidence::OnTime,
                "late_penalty: 20%",
                "late: true",
                "20%",
            ),
        ] {
            let text = format!("{{students: {{a: {{{own}}}}}, {class}}}");
            let file: DecisionsFile = YamlDocument::new("d".as_ref(), &text).parse().unwrap();
            let status = resolve_status(evidence, &file.class, &file.students[0].1);
            let actual = match compute_penalty(&status, &file.class) {
                Ok(penalty) => penalty.map_or("none".to_owned(), |penalty| penalty.to_string()),
                Err(cause) => format!("{cause:?}"),
            };
            assert_eq!(actual, expected, "{text}");
        }
    }
}
