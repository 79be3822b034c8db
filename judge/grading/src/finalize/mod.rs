//! Turns judged attempts and decisions into grades. Everything here is pure.

mod flags;

pub use flags::{CaseFileSummary, find_proven_files};

use crate::audit::AuditEntry;
use crate::decisions::{AttemptChoice, Decision};
use crate::digest::Digest;
use crate::final_score::{FinalScore, ScoreInputs};
use crate::gradebook::GradebookHeader;
use crate::judged::{JudgedStudent, JudgedTarget};
use crate::late::{
    LateStatus, UnknownLateness, collect_evidence, resolve_earlier_status, resolve_status,
};
use crate::review_flag::{FlagEffect, ReviewFlag};
use crate::selection::DecidedStudent;
use crate::student_grade::{Assessment, StudentGrade};
use judge_core::result::SubmissionResult;
use judge_core::score::Points;
use std::collections::{BTreeSet, HashSet};

/// The class-wide inputs of every grade.
pub struct GradeContext<'a> {
    pub header: &'a GradebookHeader,
    pub class_decision: &'a Decision,
    /// The imports that the stored Moodle worksheet describes.
    pub covered_imports: BTreeSet<Digest>,
    /// The instructor's drivers and included sources with which some program passes a case.
    pub proven_files: HashSet<String>,
    /// The case files that can take an extra case.
    pub case_files: Vec<CaseFileSummary>,
}

impl GradeContext<'_> {
    /// Returns the grade of `student`, from the best of their `judged` targets.
    pub fn finalize(&self, mut student: DecidedStudent, mut judged: JudgedStudent) -> StudentGrade {
        let mut assessments = Vec::from_iter(
            judged
                .targets
                .iter()
                .map(|target| self.assess(&student, Some(target))),
        );
        let assessment = match select_best(&assessments) {
            Some(index) => {
                judged.targets[..=index].rotate_right(1);
                assessments.swap_remove(index)
            }
            None => self.assess(&student, None),
        };
        student.matched.student.is_late = matches!(assessment.late_status, LateStatus::Late { .. });
        StudentGrade {
            decided: student,
            judged,
            assessment,
        }
    }

    /// Grades one target of `student`, or the absence of any.
    fn assess(&self, student: &DecidedStudent, target: Option<&JudgedTarget>) -> Assessment {
        let (decision, judged) = (&student.decision, target.map(|target| &target.judged));
        let result = judged.and_then(|judged| judged.outcome.result.as_ref());
        let mut review_flags = self.collect_flags(student, target);
        let is_zero_accepted = decision.reviewed == Some(true)
            && result.is_none()
            && review_flags.iter().any(ReviewFlag::is_about_absent_result)
            && target.is_none_or(|target| target.damaged_files.is_empty());
        review_flags.retain(|flag| !flag.is_resolved_by(decision, result.is_some()));

        // An outdated result has its own maximum.
        let judged_max = result
            .filter(|_| decision.score.is_none())
            .map(SubmissionResult::max_score);
        let judged_max = judged_max.unwrap_or(self.header.judged_max_score());
        let judged_score = result.and_then(SubmissionResult::score);
        let is_withheld = review_flags.iter().any(|flag| match flag.get_effect() {
            FlagEffect::None => false,
            FlagEffect::WithholdsUnlessFullMarks => judged_score != Some(judged_max),
            FlagEffect::Withholds | FlagEffect::HidesResult => true,
        });
        let late_status = self.resolve_lateness(student, target);
        let inputs = ScoreInputs {
            judged: judged_score
                .or(is_zero_accepted.then(Points::default))
                .filter(|_| !is_withheld),
            lenient: result.and_then(SubmissionResult::lenient_score),
            max_score: [judged_max, self.header.manual_max_score()]
                .into_iter()
                .sum(),
            manual_parts: &self.header.manual_parts,
            late_status: &late_status,
            class_decision: self.class_decision,
            own_decision: decision,
        };
        let lenient_score = inputs.lenient;
        let mut final_score = inputs.compute_final_score(&mut review_flags);
        if target.is_some() && decision.score.is_none() {
            self.add_lateness_flag(&late_status, &mut review_flags);
        }
        if is_zero_accepted && decision.score.is_none() && final_score.score.is_some() {
            final_score.audit_entries.insert(0, AuditEntry::NotJudged);
        }
        add_audit_entries(student, target, &late_status, &mut final_score);
        if review_flags
            .iter()
            .any(|flag| flag.get_effect() == FlagEffect::HidesResult)
        {
            final_score.audit_entries.clear();
        }
        let is_current =
            judged.is_some_and(|judged| judged.inputs.suite == self.header.suite_digest);
        Assessment {
            final_score,
            judged_score,
            lenient_score,
            is_current,
            late_status,
            review_flags,
        }
    }

    fn resolve_lateness(
        &self,
        student: &DecidedStudent,
        target: Option<&JudgedTarget>,
    ) -> LateStatus {
        let programs = target
            .into_iter()
            .flat_map(|target| target.judged.iter_programs());
        let files = Vec::from_iter(
            programs
                .flat_map(|program| &program.files)
                .map(String::as_str),
        );
        let attempt_index = target.and_then(|target| target.target.attempt_index);
        let evidence = collect_evidence(
            &student.matched,
            attempt_index,
            &files,
            &self.covered_imports,
        );
        let (class, own) = (self.class_decision, &student.decision);
        let is_earlier =
            attempt_index.is_some_and(|index| index + 1 < student.matched.attempts.len());
        match own.attempt.or(class.attempt) {
            Some(AttemptChoice::Best) if is_earlier => resolve_earlier_status(evidence, class, own),
            _ => resolve_status(evidence, class, own),
        }
    }

    /// Flags unknown lateness that does not withhold the score but that the instructor should see.
    fn add_lateness_flag(&self, status: &LateStatus, flags: &mut Vec<ReviewFlag>) {
        let LateStatus::Unknown(cause) = status else {
            return;
        };
        let flag = ReviewFlag::UnknownLateness(cause.clone());
        let is_relevant = self.class_decision.late_penalty.is_some()
            || matches!(cause, UnknownLateness::Status(_));
        if is_relevant && !flags.contains(&flag) {
            flags.push(flag);
        }
    }
}

/// Adds what was judged before the steps of `final_score`, and the comment after them.
fn add_audit_entries(
    student: &DecidedStudent,
    target: Option<&JudgedTarget>,
    late_status: &LateStatus,
    final_score: &mut FinalScore,
) {
    let mut entries = Vec::from_iter(
        student
            .matched
            .team
            .clone()
            .map(|team| AuditEntry::Team { team }),
    );
    if let Some(JudgedTarget { target, judged, .. }) = target {
        let count = student.matched.attempts.len();
        match (target.replacement_name.clone(), target.attempt_index) {
            (Some(file), _) => entries.push(AuditEntry::Replaced { file }),
            (None, Some(index)) if count > 1 => entries.push(AuditEntry::Attempt {
                number: index + 1,
                count,
            }),
            _ => {}
        }
        for program in judged.iter_programs() {
            let entry = AuditEntry::Judged {
                entry: program.entry.clone(),
                reason: program.reason,
            };
            entries.extend((!entries.contains(&entry)).then_some(entry));
        }
        let is_unused = |file: &&String| {
            judged
                .iter_programs()
                .all(|program| !program.files.contains(file))
        };
        let first_program = judged.iter_programs().take(1);
        let files = Vec::from_iter(
            first_program
                .flat_map(|program| &program.unused_files)
                .filter(is_unused)
                .cloned(),
        );
        entries.extend((!files.is_empty()).then_some(AuditEntry::UnusedFiles { files }));
    }
    entries.extend(
        student
            .decision
            .late
            .filter(|&is_late| is_late == matches!(late_status, LateStatus::Late { .. }))
            .map(|is_late| AuditEntry::LateDecided { is_late }),
    );
    entries.append(&mut final_score.audit_entries);
    entries.extend(
        student
            .decision
            .comment
            .clone()
            .map(|text| AuditEntry::Comment { text }),
    );
    final_score.audit_entries = entries;
}

/// Returns the index of the assessment with the highest score, and the first of equals. One without
/// a score is selected if it could be the highest, so that its review flags are seen.
fn select_best(assessments: &[Assessment]) -> Option<usize> {
    let get_upper_bound = |assessment: &Assessment| -> Option<Points> {
        let has_no_program = assessment
            .review_flags
            .iter()
            .any(|flag| matches!(flag, ReviewFlag::NoProgram { .. }));
        match assessment.final_score.score {
            None if has_no_program => None,
            None => Some(assessment.final_score.max_score),
            score => score,
        }
    };
    let ranks = assessments.iter().map(|assessment| {
        (
            get_upper_bound(assessment),
            assessment.final_score.score.is_some(),
        )
    });
    ranks
        .enumerate()
        .rev()
        .max_by_key(|&(_, rank)| rank)
        .map(|(index, _)| index)
}
