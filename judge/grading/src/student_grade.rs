//! One student's row in the gradebook.

use crate::audit::AuditEntry;
use crate::decisions::{Decision, Percent};
use crate::final_score::FinalScore;
use crate::identity::{MatchedStudent, Student};
use crate::judged::{JudgedStudent, JudgedTarget};
use crate::late::LateStatus;
use crate::review_flag::{FlagEffect, ReviewFlag};
use crate::selection::DecidedStudent;
use judge_core::result::{PartSummary, SubmissionResult};
use judge_core::score::Points;
use judge_core::text::escape_control_characters;
use judge_core::verdict::{Verdict, WrongAnswerReason};
use judge_runner::session::{ProgramSelection, SelectedProgram};
use std::collections::BTreeSet;

/// A student's decisions, judged attempts and final score.
pub struct StudentGrade {
    pub decided: DecidedStudent,
    /// The target that counts is first.
    pub judged: JudgedStudent,
    pub assessment: Assessment,
}

/// The scores and review flags of the attempt that counts.
pub struct Assessment {
    pub final_score: FinalScore,
    /// The program's score before any decision.
    pub judged_score: Option<Points>,
    pub lenient_score: Option<Points>,
    /// False if there is no result for the present suite.
    pub is_current: bool,
    pub late_status: LateStatus,
    /// The flags that no decision has resolved.
    pub review_flags: Vec<ReviewFlag>,
}

impl StudentGrade {
    pub fn student(&self) -> &Student {
        &self.decided.matched.student
    }

    /// Returns the student's attempts and LMS ids.
    pub fn identity(&self) -> &MatchedStudent {
        &self.decided.matched
    }

    pub fn decision(&self) -> &Decision {
        &self.decided.decision
    }

    /// Returns the final score, or `None` while it is withheld.
    pub fn score(&self) -> Option<Points> {
        self.assessment.final_score.score
    }

    pub fn max_score(&self) -> Points {
        self.assessment.final_score.max_score
    }

    /// Returns the final score divided by the maximum.
    pub fn get_score_fraction(&self) -> Option<f64> {
        Some(self.score()?.value() / self.max_score().value().max(0.01))
    }

    /// Returns the target that counts, or `None` if there are no files to judge.
    pub fn get_counted_target(&self) -> Option<&JudgedTarget> {
        self.judged.targets.first()
    }

    /// Returns the number, from 1, of the attempt that counts.
    pub fn get_attempt_number(&self) -> Option<usize> {
        Some(self.get_counted_target()?.target.attempt_index? + 1)
    }

    pub fn has_submission(&self) -> bool {
        !self.judged.targets.is_empty()
    }

    /// Returns true if the student submitted nothing, and no group can have submitted for them.
    pub fn is_absent(&self) -> bool {
        !self.has_submission()
            && !self
                .identity()
                .review_flags
                .contains(&ReviewFlag::PossibleGroupMember)
    }

    /// Returns the result that counts, or `None` if no program was judged.
    pub fn get_result(&self) -> Option<&SubmissionResult> {
        self.get_counted_target()?.judged.outcome.result.as_ref()
    }

    /// Returns the judged program, or that of the first part.
    pub fn get_program(&self) -> Option<&SelectedProgram> {
        self.get_counted_target()?.judged.iter_programs().next()
    }

    pub fn get_verdict(&self) -> Option<Verdict> {
        self.get_result().map(SubmissionResult::verdict)
    }

    /// Returns the name of the language that the program was built as.
    pub fn get_language(&self) -> Option<&str> {
        let result = self.get_result()?;
        let built = result.language.as_ref().map(|language| &*language.name);
        built.or_else(|| result.build_failure.as_ref()?.language.as_deref())
    }

    /// Returns the score in each of the suite's `group_count` groups.
    pub fn list_group_scores(&self, group_count: usize) -> Vec<Option<Points>> {
        let result = self.get_result().filter(|_| self.assessment.is_current);
        result.map_or_else(
            || vec![None; group_count],
            SubmissionResult::compute_scores_by_group,
        )
    }

    /// Returns the result of each part. A manual part's score is its mark, and a part whose program
    /// awaits a decision has none.
    pub fn summarize_parts(&self) -> Vec<PartSummary> {
        let result = self.get_result().filter(|_| self.assessment.is_current);
        let mut summaries = result
            .map(SubmissionResult::summarize_parts)
            .unwrap_or_default();
        let programs = self
            .get_counted_target()
            .map_or(&[][..], |counted| &counted.judged.outcome.programs);
        for summary in &mut summaries {
            let program = programs
                .iter()
                .find(|program| program.part.as_ref() == Some(&summary.name));
            if summary.is_manual {
                summary.score = self.decision().marks.get(&summary.name).copied();
            } else if program.is_some_and(|program| {
                matches!(program.selection, ProgramSelection::Ambiguous { .. })
            }) {
                summary.score = None;
            }
        }
        summaries
    }

    /// Returns each kind of failure in the result.
    pub fn list_failure_kinds(&self) -> BTreeSet<(Verdict, Option<WrongAnswerReason>)> {
        let failures = self
            .get_result()
            .into_iter()
            .flat_map(SubmissionResult::failures);
        let kinds =
            failures.map(|indexed| (indexed.case.outcome.verdict, indexed.case.outcome.reason));
        let compile_error =
            (self.get_verdict() == Some(Verdict::Ce)).then_some((Verdict::Ce, None));
        kinds
            .filter(|&(verdict, _)| verdict != Verdict::Je)
            .chain(compile_error)
            .collect()
    }

    /// Returns the format errors that the lenient score tolerates.
    pub fn list_format_errors(&self) -> Vec<String> {
        let lenient = self
            .get_result()
            .and_then(|result| result.diagnostics.lenient.as_ref());
        lenient
            .into_iter()
            .flat_map(|lenient| &lenient.format_errors)
            .map(ToString::to_string)
            .collect()
    }

    /// Returns the share of the lenient score that counts, if a decision made it replace the judged one.
    pub fn get_granted_leniency(&self) -> Option<Percent> {
        let mut entries = self.assessment.final_score.audit_entries.iter();
        entries.find_map(|entry| match entry {
            AuditEntry::Lenient { share, .. } => Some(*share),
            _ => None,
        })
    }

    /// Returns the other problems whose easy boards the program solves.
    pub fn get_matching_problems(&self) -> &[String] {
        self.get_result()
            .map_or(&[], |result| &result.diagnostics.matching_problems)
    }

    /// Returns, for each accepted path that is longer than optimal, its number of excess moves.
    pub fn list_excess_moves(&self) -> Vec<usize> {
        let cases = self
            .get_result()
            .into_iter()
            .flat_map(SubmissionResult::cases);
        let accepted = cases
            .map(|indexed| &indexed.case.outcome)
            .filter(|outcome| outcome.verdict == Verdict::Ac);
        accepted
            .map(|outcome| outcome.count_excess_moves())
            .filter(|&moves| moves > 0)
            .collect()
    }

    /// Returns a digest that is equal for byte-identical programs. A team's members have none, as
    /// they have not copied from each other.
    pub fn get_program_digest(&self) -> Option<&str> {
        let program = self
            .get_program()
            .filter(|_| self.identity().team.is_none())?;
        Some(&program.content_digest)
    }

    /// Returns the review flags as one line of text.
    pub fn format_flags(&self) -> Option<String> {
        join_flags(&self.assessment.review_flags)
    }

    /// Returns the reasons for a missing result that the student may read.
    pub fn format_flags_for_student(&self) -> Option<String> {
        let flags = self.assessment.review_flags.iter();
        join_flags(flags.filter(|flag| flag.is_visible_to_student() && !self.is_result_hidden()))
    }

    /// Returns true if the files may be someone else's, so that the student must not see the result.
    pub fn is_result_hidden(&self) -> bool {
        let mut flags = self.assessment.review_flags.iter();
        flags.any(|flag| flag.get_effect() == FlagEffect::HidesResult)
    }

    /// Returns the alternative arguments of `judge decide` for all review flags, without repeats.
    pub fn suggest_assignments(&self) -> Vec<String> {
        let entry = self.get_program().map(|program| &*program.entry);
        let flags = self.assessment.review_flags.iter();
        let mut assignments =
            Vec::from_iter(flags.flat_map(|flag| flag.suggest_assignments(entry)));
        let mut seen = BTreeSet::new();
        assignments.retain(|assignment| seen.insert(assignment.clone()));
        assignments
    }
}

fn join_flags<'a>(flags: impl IntoIterator<Item = &'a ReviewFlag>) -> Option<String> {
    let texts = Vec::from_iter(flags.into_iter().map(ReviewFlag::to_string));
    (!texts.is_empty()).then(|| escape_control_characters(&texts.join("; ")))
}
