//! The final grades of a class, from which every report and export is made.

use crate::decisions::Decision;
use crate::digest::Digest;
use crate::final_score::ManualPart;
use crate::identity::{LmsKind, UnassignedFile};
use crate::imports::ImportLog;
use crate::shard::Shard;
use crate::student_grade::StudentGrade;
use judge_core::result::SandboxSummary;
use judge_core::score::Points;
use judge_core::suite::{GroupConfig, SuiteLabel};
use judge_core::text::quote_shell_word;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// The grade of every student of a class or shard.
pub struct Gradebook {
    pub header: GradebookHeader,
    /// Sorted by name.
    pub students: Vec<StudentGrade>,
}

/// What holds for the whole class.
pub struct GradebookHeader {
    /// The output directory, as the user named it.
    pub directory: PathBuf,
    pub suite: SuiteLabel,
    pub suite_digest: Digest,
    pub groups: Vec<GroupConfig>,
    pub manual_parts: Vec<ManualPart>,
    pub sandbox: SandboxSummary,
    pub shard: Option<Shard>,
    /// The digest of every student and their files, whichever shard they are in.
    pub class_digest: Digest,
    pub imports: ImportLog,
    pub unassigned_files: Vec<UnassignedFile>,
    /// The top-level keys of `decisions.yaml`.
    pub class_decision: Decision,
}

/// A problem that most of a class's programs solve, although they were graded on another.
pub struct MatchingProblem<'a> {
    pub name: &'a str,
    pub matching_count: usize,
    pub program_count: usize,
}

impl GradebookHeader {
    pub fn judged_max_score(&self) -> Points {
        self.groups.iter().map(|group| group.max_score).sum()
    }

    pub fn manual_max_score(&self) -> Points {
        self.manual_parts.iter().map(|part| part.points).sum()
    }

    pub fn max_score(&self) -> Points {
        [self.judged_max_score(), self.manual_max_score()]
            .into_iter()
            .sum()
    }

    /// Returns the name and the points of each score column: the parts, or else the groups.
    pub fn list_score_columns(&self) -> Vec<(&str, Points)> {
        match &self.suite.problem.parts[..] {
            [] => self
                .groups
                .iter()
                .map(|group| (&*group.name, group.max_score))
                .collect(),
            parts => parts
                .iter()
                .map(|part| (&*part.name, part.points))
                .collect(),
        }
    }

    /// Returns the score of `grade` in each score column.
    pub fn list_column_scores(&self, grade: &StudentGrade) -> Vec<Option<Points>> {
        match &self.suite.problem.parts[..] {
            [] => grade.list_group_scores(self.groups.len()),
            parts => {
                let summaries = grade.summarize_parts();
                // Without a result there are no summaries, but there may be marks.
                let find_score =
                    |name: &str| match summaries.iter().find(|summary| summary.name == name) {
                        Some(summary) => summary.score,
                        None => grade.decision().marks.get(name).copied(),
                    };
                parts.iter().map(|part| find_score(&part.name)).collect()
            }
        }
    }

    /// Returns the shell command that applies `assignment` to the student with `student_key`, or to
    /// the class if that is `None`.
    pub fn format_decide_command(&self, student_key: Option<&str>, assignment: &str) -> String {
        let directory = self.directory.to_string_lossy();
        let has_dash =
            directory.starts_with('-') || student_key.is_some_and(|key| key.starts_with('-'));
        let (key, value) = assignment.split_once('=').unwrap_or((assignment, ""));
        let value = if value.is_empty() {
            String::new()
        } else {
            quote_shell_word(value)
        };
        let assignment = format!("{}={value}", quote_shell_word(key));
        let (directory, separator) = (
            quote_shell_word(&directory),
            if has_dash { " --" } else { "" },
        );
        match student_key {
            Some(key) => format!(
                "judge decide{separator} {directory} {} {assignment}",
                quote_shell_word(key)
            ),
            None => format!("judge decide --all{separator} {directory} {assignment}"),
        }
    }
}

impl Gradebook {
    /// Returns the alternative commands that resolve the review flags of `grade`.
    pub fn suggest_commands(&self, grade: &StudentGrade) -> Vec<String> {
        let assignments = grade.suggest_assignments().into_iter();
        assignments
            .map(|assignment| {
                self.header
                    .format_decide_command(Some(&grade.decided.key), &assignment)
            })
            .collect()
    }

    /// Returns the command that grants `grade` its lenient score, unless that is decided.
    pub fn suggest_leniency_command(&self, grade: &StudentGrade) -> Option<String> {
        let decision = grade.decision();
        let is_decided = decision.score.is_some()
            || decision
                .lenient
                .or(self.header.class_decision.lenient)
                .is_some();
        (!is_decided).then(|| {
            self.header
                .format_decide_command(Some(&grade.decided.key), "lenient=100%")
        })
    }

    /// Returns the command that dismisses the unassigned `file`.
    pub fn suggest_ignore_command(&self, file: &UnassignedFile) -> String {
        self.header
            .format_decide_command(None, &format!("ignored_files.{}=true", file.file))
    }

    /// Returns the students with review flags, those without a score first.
    pub fn list_flagged(&self) -> Vec<&StudentGrade> {
        let mut flagged = Vec::from_iter(
            self.students
                .iter()
                .filter(|grade| !grade.assessment.review_flags.is_empty()),
        );
        flagged.sort_by_key(|grade| grade.score().is_some());
        flagged
    }

    pub fn list_without_submission(&self) -> Vec<&StudentGrade> {
        self.students
            .iter()
            .filter(|grade| grade.is_absent())
            .collect()
    }

    /// Returns the students whose lenient score is above their judged score.
    pub fn list_with_format_errors(&self) -> Vec<&StudentGrade> {
        let students = self.students.iter();
        students
            .filter(|grade| grade.assessment.lenient_score > grade.assessment.judged_score)
            .collect()
    }

    /// Returns the students who have accepted paths that are longer than optimal, with the excess
    /// moves of each such path. The most excess moves come first.
    pub fn list_with_excess_moves(&self) -> Vec<(&StudentGrade, Vec<usize>)> {
        let mut students = Vec::from_iter(
            self.students
                .iter()
                .map(|grade| (grade, grade.list_excess_moves())),
        );
        students.retain(|(_, excess_moves)| !excess_moves.is_empty());
        students.sort_by_key(|(_, excess_moves)| Reverse(excess_moves.iter().sum::<usize>()));
        students
    }

    /// Returns the sets of students whose programs are byte-identical, the largest first.
    pub fn group_identical_programs(&self) -> Vec<Vec<&StudentGrade>> {
        let mut by_digest: BTreeMap<&str, Vec<&StudentGrade>> = BTreeMap::new();
        for grade in &self.students {
            if let Some(digest) = grade.get_program_digest() {
                by_digest.entry(digest).or_default().push(grade);
            }
        }
        let mut sets = Vec::from_iter(by_digest.into_values().filter(|set| set.len() > 1));
        sets.sort_by_key(|set| (Reverse(set.len()), &set[0].student().slug));
        sets
    }

    /// Returns how many students failed each case, by `GROUP / CASE (BOARD)`.
    pub fn count_failed_cases(&self) -> BTreeMap<String, usize> {
        let mut counts = BTreeMap::new();
        let results = self
            .students
            .iter()
            .filter(|grade| grade.assessment.judged_score.is_some());
        for failure in results
            .filter_map(StudentGrade::get_result)
            .flat_map(|result| result.failures())
        {
            let entry = counts.entry((failure.position(), failure.case.board.cells().to_vec()));
            entry.or_insert((failure, 0)).1 += 1;
        }
        let labeled = counts.into_values().map(|(failure, count)| {
            let board = failure
                .config
                .rules
                .problem
                .format_board_compact(failure.case.board);
            (format!("{} ({board})", failure.title()), count)
        });
        labeled.collect()
    }

    pub fn find_matching_problem(&self) -> Option<MatchingProblem<'_>> {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for name in self
            .students
            .iter()
            .flat_map(StudentGrade::get_matching_problems)
        {
            *counts.entry(name).or_default() += 1;
        }
        let program_count = self
            .students
            .iter()
            .filter(|grade| grade.get_result().is_some())
            .count();
        let (name, matching_count) = counts.into_iter().rev().max_by_key(|&(_, count)| count)?;
        (matching_count * 2 > program_count).then_some(MatchingProblem {
            name,
            matching_count,
            program_count,
        })
    }

    /// Returns the LMS that most of the submissions came from.
    pub fn find_main_lms(&self) -> LmsKind {
        let kinds = Vec::from_iter(
            self.students
                .iter()
                .filter_map(|grade| grade.identity().lms),
        );
        let mut distinct = kinds.clone();
        distinct.dedup();
        let main = distinct
            .into_iter()
            .max_by_key(|kind| kinds.iter().filter(|other| *other == kind).count());
        main.unwrap_or_default()
    }

    /// Returns the final scores, scaled to the class's maximum, lowest first.
    pub fn list_scores(&self) -> Vec<Points> {
        let max_score = self.header.max_score().value();
        let fractions = self
            .students
            .iter()
            .filter_map(StudentGrade::get_score_fraction);
        let mut scores =
            Vec::from_iter(fractions.map(|fraction| Points::from(fraction * max_score)));
        scores.sort();
        scores
    }

    /// Returns the mean and the median of the final scores, if there are any.
    pub fn compute_averages(&self) -> Option<(Points, Points)> {
        let scores = self.list_scores();
        let upper_middle = scores.get(scores.len() / 2)?.value();
        let median = upper_middle.midpoint(scores[(scores.len() - 1) / 2].value());
        let mean = scores.iter().copied().sum::<Points>().value() / scores.len() as f64;
        Some((mean.into(), median.into()))
    }
}
