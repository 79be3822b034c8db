//! Judges the selected files of every student, reusing the stored records.

use crate::config::Config;
use crate::digest::{Digest, get_blob_name};
use crate::identity::find_multiple_student_ids;
use crate::judged::{JudgeInputs, JudgedAttempt, JudgedStudent, JudgedTarget};
use crate::selection::{DecidedStudent, JudgeTarget};
use crate::store::{OutputDirectory, StudentRecord};
use crate::unpack::ClassUnpacker;
use judge_core::error::{ErrorContext, Result};
use judge_runner::archive::UnpackError;
use judge_runner::scheduler::run_parallel;
use judge_runner::session::{Session, SubmissionRequest};
use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::Path;

/// When a stored result is used in place of running the program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReusePolicy {
    Never,
    /// For each group whose program, cases, toolchain and sandbox are unchanged.
    SameHost,
    /// If the stored inputs are unchanged, whichever machine produced the result.
    SameInputs,
}

/// Judges the students of one output directory.
pub struct ClassJudge<'a> {
    pub directory: &'a OutputDirectory,
    /// The shards being merged, whose records take precedence.
    pub shards: &'a [OutputDirectory],
    pub config: &'a Config,
    pub session: &'a Session<'a>,
    pub unpacker: &'a ClassUnpacker<'a>,
    pub reuse: ReusePolicy,
}

impl ClassJudge<'_> {
    /// Judges `targets`, which has an item for each of `students`, and calls `on_judged` after each
    /// student. A record is saved as soon as a program has run, so that a killed run loses little.
    pub fn judge_class(
        &self,
        students: &[DecidedStudent],
        targets: &[Vec<JudgeTarget>],
        on_judged: &(dyn Fn() + Sync),
    ) -> Result<Vec<JudgedStudent>> {
        let representatives = find_representatives(students);
        let jobs = self.session.scheduler.jobs;
        let mut judged = map_parallel(jobs, students.len(), |index| {
            let own_targets = if representatives[index] == index {
                &targets[index][..]
            } else {
                &[]
            };
            let judged = self.judge_student(&students[index], own_targets);
            on_judged();
            judged
        })?;
        self.run_extra_cases(students, &mut judged)?;
        for (index, representative) in representatives.into_iter().enumerate() {
            if representative != index {
                judged[index].targets = judged[representative].targets.clone();
            }
        }
        Ok(judged)
    }

    fn judge_student(
        &self,
        student: &DecidedStudent,
        targets: &[JudgeTarget],
    ) -> Result<JudgedStudent> {
        let slug = &student.matched.student.slug;
        let own_record = StudentRecord::read(self.directory, slug);
        let shard_attempts = self
            .shards
            .iter()
            .flat_map(|shard| StudentRecord::read(shard, slug).attempts);
        let stored = Vec::from_iter(shard_attempts.chain(own_record.attempts));
        let targets = targets
            .iter()
            .map(|target| self.judge_target(student, target, &stored));
        let judged = JudgedStudent {
            targets: targets.collect::<Result<_>>()?,
            sources_digest: own_record.sources_digest,
        };
        if judged.has_run() {
            judged
                .to_record()
                .save(self.directory, &student.matched.student)?;
        }
        Ok(judged)
    }

    fn judge_target(
        &self,
        student: &DecidedStudent,
        target: &JudgeTarget,
        stored: &[JudgedAttempt],
    ) -> Result<JudgedTarget> {
        let inputs = JudgeInputs {
            files: Digest::from_entries(&target.entries),
            entry: student.decision.entry.clone(),
            suite: self.config.suite_digest.clone(),
            environment: self.config.environment_digest.clone(),
        };
        let same_inputs = stored.iter().find(|old| old.inputs == inputs);
        let same_files = same_inputs.or(stored.iter().find(|old| old.inputs.files == inputs.files));
        let mut damaged_files = self.find_damaged_files(target);
        let judged = if let Some(stored_result) = &target.stored_result {
            let json = self.directory.read_blob(stored_result.blob.as_str());
            let judged = json.and_then(|json| serde_json::from_slice(&json).ok());
            damaged_files.extend(judged.is_none().then(|| stored_result.blob.to_string()));
            judged.or(same_files.cloned()).unwrap_or_default()
        } else if !damaged_files.is_empty() {
            same_files.cloned().unwrap_or_default()
        } else if let Some(old) = same_inputs.filter(|old| self.can_skip_session(old)) {
            old.clone()
        } else {
            let previous = same_files
                .or(stored.first())
                .filter(|_| self.reuse != ReusePolicy::Never);
            self.run_session(student, target, inputs, previous, 0)?
        };
        Ok(JudgedTarget {
            target: target.clone(),
            judged,
            damaged_files,
        })
    }

    fn can_skip_session(&self, old: &JudgedAttempt) -> bool {
        let is_trusted = match self.reuse {
            ReusePolicy::Never => false,
            ReusePolicy::SameHost => old.is_pinned,
            ReusePolicy::SameInputs => true,
        };
        is_trusted && !old.needs_retry()
    }

    fn find_damaged_files(&self, target: &JudgeTarget) -> Vec<String> {
        let entries = target.entries.iter();
        let damaged = entries.filter(|entry| {
            get_blob_name(entry).is_some_and(|name| self.directory.read_blob(name).is_none())
        });
        damaged.map(|entry| entry.path()).collect()
    }

    fn run_session(
        &self,
        student: &DecidedStudent,
        target: &JudgeTarget,
        inputs: JudgeInputs,
        previous: Option<&JudgedAttempt>,
        extra_case_count: usize,
    ) -> Result<JudgedAttempt> {
        let (unpacked, encoding) = match self.unpacker.unpack_detecting_encoding(&target.entries) {
            Ok(unpacked) => unpacked,
            Err(UnpackError::Host(error)) => {
                return Err(error).or_host_error("write to", &self.directory.get_work_directory());
            }
            Err(error) => return Ok(JudgedAttempt::without_program(inputs, error.to_string())),
        };
        let outcome = self.session.judge_submission(SubmissionRequest {
            entry: inputs.entry.as_deref(),
            encoding: encoding.map(|encoding| encoding.0),
            previous: previous.map(|previous| previous.outcome.clone()),
            extra_case_count,
            ..SubmissionRequest::new(
                Path::new(&unpacked.directory()),
                &student.matched.student.name,
            )
        })?;
        Ok(JudgedAttempt {
            inputs,
            is_pinned: false,
            encoding,
            student_ids: find_multiple_student_ids(&unpacked.files).unwrap_or_default(),
            unopened_files: unpacked.unopened.clone(),
            outcome,
        })
    }

    /// Spends the class's budget of extra cases on each student's newest target.
    fn run_extra_cases(
        &self,
        students: &[DecidedStudent],
        judged: &mut [JudgedStudent],
    ) -> Result<()> {
        let newest = judged
            .iter()
            .enumerate()
            .filter_map(|(index, student)| Some((index, student.targets.first()?)));
        let newest = Vec::from_iter(newest);
        let outcomes = Vec::from_iter(newest.iter().map(|(_, target)| &target.judged.outcome));
        let counts = self.session.allocate_extra_cases(&outcomes);
        let pending = Vec::from_iter(newest.into_iter().zip(counts).filter(
            |((_, target), count)| {
                let is_verified =
                    target.judged.outcome.has_run || !self.can_skip_session(&target.judged);
                *count > 0
                    && is_verified
                    && target.damaged_files.is_empty()
                    && target.target.stored_result.is_none()
            },
        ));
        let updated = map_parallel(
            self.session.scheduler.jobs,
            pending.len(),
            |pending_index| {
                let (
                    (
                        index,
                        JudgedTarget {
                            target,
                            judged: previous,
                            ..
                        },
                    ),
                    count,
                ) = pending[pending_index];
                let attempt = self.run_session(
                    &students[index],
                    target,
                    previous.inputs.clone(),
                    Some(previous),
                    count,
                )?;
                let mut student = judged[index].clone();
                student.targets[0].judged = attempt;
                student
                    .to_record()
                    .save(self.directory, &students[index].matched.student)?;
                Ok((index, student))
            },
        )?;
        for (index, student) in updated {
            judged[index] = student;
        }
        Ok(())
    }
}

/// Returns, for each student, the index of the first member of their team with the same decisions
/// about what to judge. Only that member's targets are run.
fn find_representatives(students: &[DecidedStudent]) -> Vec<usize> {
    let mut first_members = HashMap::new();
    let representatives = students.iter().enumerate().map(
        |(
            index,
            DecidedStudent {
                matched, decision, ..
            },
        )| {
            if matched.team.is_none() {
                return index;
            }
            let digests = Vec::from_iter(
                matched
                    .attempts
                    .iter()
                    .map(|imported| Digest::from_entries(imported.attempt.entries())),
            );
            let choice = decision.attempt.map(|choice| choice.to_string());
            *first_members
                .entry((
                    &matched.team,
                    digests,
                    choice,
                    &decision.entry,
                    &decision.submission,
                ))
                .or_insert(index)
        },
    );
    representatives.collect()
}

/// Calls `process` for each index below `count` on up to `jobs` threads, and stops at an error.
pub fn map_parallel<T: Send>(
    jobs: usize,
    count: usize,
    process: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let mut results = Vec::from_iter((0..count).map(|_| None));
    run_parallel(
        jobs,
        &[count],
        || &process,
        |_, index, result: Result<T>| {
            let flow = if result.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            };
            results[index] = Some(result);
            flow
        },
    );
    results.into_iter().flatten().collect()
}
