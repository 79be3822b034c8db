//! Derives review flags from a judged attempt.

use super::GradeContext;
use crate::judged::{JudgedAttempt, JudgedStudent, JudgedTarget};
use crate::review_flag::{FlagEffect, ReviewFlag};
use crate::selection::DecidedStudent;
use judge_core::result::{CaseResult, SubmissionResult};
use judge_core::rules::Rules;
use judge_core::score::Points;
use judge_core::suite::writer::format_add_command;
use judge_core::verdict::Verdict;
use judge_runner::selection::SelectionReason;
use judge_runner::session::{ProgramOutcome, ProgramSelection, SelectedProgram};
use std::collections::HashSet;
use std::path::PathBuf;

/// A case file, and the kinds of board in it.
pub struct CaseFileSummary {
    pub path: PathBuf,
    pub rules: Rules,
    pub has_solvable: bool,
    pub has_unsolvable: bool,
}

/// Returns the instructor's files with which a program in `students` passes a non-trivial case.
/// A student controls which file a compiler error or a crash names, so only a pass is evidence.
pub fn find_proven_files(students: &[JudgedStudent]) -> HashSet<String> {
    let mut proven_files = HashSet::new();
    for JudgedTarget { judged, .. } in students.iter().flat_map(|student| &student.targets) {
        let mut files = judged
            .iter_programs()
            .flat_map(|program| &program.instructor_files);
        if files.all(|file| proven_files.contains(file)) {
            continue;
        }
        for (program, result) in judged.list_part_results() {
            if result.passes_nontrivial_case() {
                proven_files.extend(program.instructor_files.iter().cloned());
            }
        }
    }
    proven_files
}

impl GradeContext<'_> {
    /// Returns every flag for `student` and `target`, including those that a decision resolves.
    pub(super) fn collect_flags(
        &self,
        student: &DecidedStudent,
        target: Option<&JudgedTarget>,
    ) -> Vec<ReviewFlag> {
        let mut flags = [
            student.matched.review_flags.clone(),
            student.list_decision_flags(),
        ]
        .concat();
        let Some(JudgedTarget {
            target,
            judged,
            damaged_files,
        }) = target
        else {
            // The group's grade would be overwritten by a score for a member who has no files.
            let has_points = student
                .decision
                .marks
                .values()
                .any(|&mark| mark > Points::default());
            if has_points && !flags.contains(&ReviewFlag::PossibleGroupMember) {
                flags.push(ReviewFlag::MarksWithoutSubmission);
            }
            return flags;
        };
        let has_rejected_programs = judged.iter_programs().any(|program| {
            matches!(
                program.reason,
                SelectionReason::SmokeTest | SelectionReason::OnlyReader
            )
        });
        flags.retain(|flag| has_rejected_programs || *flag != ReviewFlag::SingleSubmission);
        // The student's own flags are those of the latest attempt.
        let attempts = &student.matched.attempts;
        if let Some(index) = target
            .attempt_index
            .filter(|index| index + 1 < attempts.len())
        {
            let own_flags = attempts[index].attempt.review_flags.iter();
            flags.extend(
                own_flags
                    .filter(|flag| flag.get_effect() == FlagEffect::HidesResult)
                    .cloned(),
            );
        }
        if !damaged_files.is_empty() {
            flags.push(ReviewFlag::DamagedFiles {
                files: damaged_files.clone(),
            });
        }
        flags.extend(
            judged
                .unopened_files
                .iter()
                .cloned()
                .map(ReviewFlag::Unopened),
        );
        if !judged.student_ids.is_empty() {
            flags.push(ReviewFlag::SeveralStudents {
                ids: judged.student_ids.clone(),
            });
        }
        flags.extend(
            judged
                .outcome
                .programs
                .iter()
                .filter_map(|program| flag_selection(program, judged)),
        );
        flags.extend(self.flag_result(judged));
        flags.dedup();
        flags
    }

    fn flag_result(&self, judged: &JudgedAttempt) -> Vec<ReviewFlag> {
        let Some(result) = &judged.outcome.result else {
            return Vec::new();
        };
        if let Some(cause) = result.find_judge_error() {
            return vec![ReviewFlag::JudgeFailed {
                cause: cause.to_owned(),
            }];
        }
        let mut flags = Vec::from_iter(
            result
                .setup_issues
                .iter()
                .cloned()
                .map(ReviewFlag::SetupIssue),
        );
        if judged.inputs.suite != self.header.suite_digest {
            flags.push(ReviewFlag::OutOfDate);
        }
        if let case_count @ 1.. = result.count_near_limit() {
            flags.push(ReviewFlag::NearLimit { case_count });
        }
        for (program, part_result) in judged.list_part_results() {
            flags.extend(self.flag_unproven_files(program, &part_result));
            let failure = part_result
                .diagnostics
                .extra_case_failure
                .as_ref()
                .zip(part_result.groups.first());
            flags.extend(
                failure.map(|(case, group)| self.flag_extra_case(case, &group.config.rules)),
            );
        }
        flags
    }

    fn flag_unproven_files(
        &self,
        program: &SelectedProgram,
        result: &SubmissionResult,
    ) -> Option<ReviewFlag> {
        let unproven = program
            .instructor_files
            .iter()
            .filter(|&file| !self.proven_files.contains(file));
        let files = Vec::from_iter(unproven.cloned());
        (!files.is_empty() && result.verdict() != Verdict::Ac)
            .then_some(ReviewFlag::UnprovenCode { files })
    }

    fn flag_extra_case(&self, case: &CaseResult, rules: &Rules) -> ReviewFlag {
        let instance = case.instance(rules);
        // The last file that has only boards of this kind, or else one that has some.
        let files = self.case_files.iter().filter(|file| file.rules == *rules);
        let file = files.max_by_key(|file| match instance.is_solvable() {
            true => (file.has_solvable, !file.has_unsolvable),
            false => (file.has_unsolvable, !file.has_solvable),
        });
        ReviewFlag::ExtraCaseFailure {
            board: rules.problem.format_board_compact(case.board),
            failure: format!("{}: {}", case.outcome.verdict, case.outcome.message),
            command: file.map(|file| {
                format_add_command(&file.path.to_string_lossy(), false, rules, &instance)
            }),
        }
    }
}

/// Returns the flag for a `program` of `judged` that could not be selected or run.
fn flag_selection(program: &ProgramOutcome, judged: &JudgedAttempt) -> Option<ReviewFlag> {
    if !program.missing_modules.is_empty() {
        return Some(ReviewFlag::MissingModules {
            modules: program.missing_modules.clone(),
        });
    }
    match &program.selection {
        ProgramSelection::Ambiguous { candidates } => Some(ReviewFlag::AmbiguousProgram {
            part: program.part.clone(),
            candidates: candidates.clone(),
        }),
        // An archive that could not be opened is the better explanation.
        ProgramSelection::NotFound { is_empty: true, .. } if !judged.unopened_files.is_empty() => {
            None
        }
        ProgramSelection::NotFound { cause, .. } => {
            Some(match (&program.part, &judged.outcome.result) {
                (Some(part), Some(_)) => ReviewFlag::MissingPart {
                    part: part.clone(),
                    cause: cause.clone(),
                },
                _ => ReviewFlag::NoProgram {
                    cause: cause.clone(),
                },
            })
        }
        ProgramSelection::Selected(_) | ProgramSelection::Failed => None,
    }
}
