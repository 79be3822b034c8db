//! Judges one submission of a class, reusing each stored group result whose cache key is unchanged.

use super::part::SessionPart;
use super::{
    OpenedSubmission, ProgramOutcome, ProgramSelection, SelectedProgram, Session,
    SubmissionOutcome, SubmissionRequest, to_build_failure,
};
use crate::diagnostics::{allocate_extra_cases, needs_extra_cases};
use crate::scheduler::Scheduler;
use crate::selection::{Selection, SelectionReason};
use crate::submission::{
    Candidate, DiscoveryRequest, NoProgramReason, PrepareError, format_name_list,
};
use judge_core::error::{JudgeError, Result};
use judge_core::files::hash_json;
use judge_core::result::{BuildFailure, GroupResult, SandboxSummary, SubmissionResult};
use judge_core::score::Scoring;
use judge_core::suite::{Group, Suite};
use judge_core::text::{escape_control_characters, message};
use judge_core::verdict::Verdict;
use std::collections::HashMap;

/// Part of every cache key. Increment it with any change to the judge that can alter a verdict or
/// the contents of a result, so that stored results are judged again.
const JUDGING_VERSION: u32 = 3;

/// The outcome of one part, which is also the previous outcome that the part is judged against.
#[derive(Default)]
struct PartOutcome {
    program: ProgramOutcome,
    result: Option<SubmissionResult>,
    cache_keys: Vec<String>,
    has_run: bool,
}

impl Session<'_> {
    /// Judges the submission that `request` describes. A problem with the submission is recorded in
    /// the outcome; `Err` means that `request.path` could not be read or unpacked.
    pub fn judge_submission(
        &self,
        mut request: SubmissionRequest<'_>,
    ) -> Result<SubmissionOutcome> {
        let mut previous_parts = split_outcome(request.previous.take().unwrap_or_default());
        let files = match self.open_submission(request.path) {
            Err(JudgeError::NoProgram { cause, .. }) => Err(cause),
            files => Ok(files?),
        };
        let outcomes = self.parts.iter().map(|part| {
            let part_name = part.get_name().map(str::to_owned);
            let previous = previous_parts.remove(&part_name).unwrap_or_default();
            let mut outcome = match &files {
                Ok(files) => self.judge_part(part, &request, files, previous),
                Err(cause) => PartOutcome::from_missing_program(cause.clone()),
            };
            outcome.program.part = part_name;
            outcome
        });
        Ok(self.combine_outcomes(request.name, outcomes.collect()))
    }

    /// Returns the `extra_case_count` for each of `outcomes`, which are those of a whole class. It is 0
    /// for a submission that has no extra cases left to run. The cases are generated here, on every core.
    pub fn allocate_extra_cases(&self, outcomes: &[&SubmissionOutcome]) -> Vec<usize> {
        let results = outcomes.iter().map(|outcome| outcome.result.as_ref());
        let parts = Vec::from_iter(
            results.map(|result| result.map_or(Vec::new(), SubmissionResult::split_by_part)),
        );
        let counts = allocate_extra_cases(&Vec::from_iter(
            parts
                .iter()
                .map(|parts| parts.iter().map(AsRef::as_ref).collect()),
        ));
        let max_count = counts.iter().copied().max().unwrap_or(0);
        for part in &self.parts {
            part.extra_cases
                .generate_in_parallel(&part.suite, max_count, self.scheduler.jobs);
        }
        counts
    }

    /// Combines the outcomes of all parts of the submission `name`. If only some parts have a result, the
    /// others are `CE`.
    fn combine_outcomes(&self, name: &str, outcomes: Vec<PartOutcome>) -> SubmissionOutcome {
        let mut combined = SubmissionOutcome::default();
        let has_result = outcomes.iter().any(|outcome| outcome.result.is_some());
        let mut results = Vec::new();
        for (part, mut outcome) in self.parts.iter().zip(outcomes) {
            if has_result {
                let mut result = outcome.result.unwrap_or_else(|| {
                    outcome.cache_keys.clear();
                    self.create_failed_result(part, describe_missing_result(&outcome.program))
                });
                (result.submission, result.suite) = (name.to_owned(), part.suite.label.clone());
                // An empty key never matches, so such a group is not reused.
                outcome
                    .cache_keys
                    .resize(result.groups.len(), String::new());
                combined.cache_keys.extend(outcome.cache_keys);
                results.push(result);
            }
            combined.programs.push(outcome.program);
            combined.has_run |= outcome.has_run;
        }
        combined.result =
            has_result.then(|| SubmissionResult::from_parts(self.suite.label.clone(), results));
        combined
    }

    fn create_failed_result(
        &self,
        part: &SessionPart<'_>,
        failure: BuildFailure,
    ) -> SubmissionResult {
        SubmissionResult::from_build_failure(
            String::new(),
            &part.suite,
            self.scheduler.sandbox,
            failure,
        )
    }

    fn judge_part(
        &self,
        part: &SessionPart<'_>,
        request: &SubmissionRequest<'_>,
        files: &OpenedSubmission,
        previous: PartOutcome,
    ) -> PartOutcome {
        let mut outcome = PartOutcome::default();
        let Err(error) = self.try_judge_part(part, request, files, previous, &mut outcome) else {
            return outcome;
        };
        match to_build_failure(error) {
            Ok(failure) => {
                outcome.result = Some(self.create_failed_result(part, failure));
                outcome.has_run = true;
                outcome
            }
            Err(error) => {
                // The directory is temporary, so its name would mean nothing to the reader.
                let prefix = escape_control_characters(&format!("{}/", files.root.display()));
                PartOutcome::from_missing_program(error.to_string().replace(&prefix, ""))
            }
        }
    }

    /// Fills in `outcome`, which keeps the selection even if a later step fails.
    fn try_judge_part(
        &self,
        part: &SessionPart<'_>,
        request: &SubmissionRequest<'_>,
        files: &OpenedSubmission,
        mut previous: PartOutcome,
        outcome: &mut PartOutcome,
    ) -> Result<(), PrepareError> {
        let discovery = DiscoveryRequest {
            entry: request.entry,
            encoding: request.encoding,
            ..self.create_discovery_request(&files.root)
        };
        outcome.program.smoke_test = previous.program.smoke_test.take();
        let selection = self.select_program(part, discovery, &mut outcome.program.smoke_test)?;
        outcome.program.selection = describe_selection(&selection, files)?;
        let Selection::Selected(candidate, _) = selection else {
            return Ok(());
        };

        let target = self.create_diagnostic_target(part, discovery, &candidate);
        outcome.cache_keys = self.compute_cache_keys(part, &candidate)?;
        let mut result = match previous.take_result_if_valid(&outcome.cache_keys) {
            Some(result) => result,
            None => {
                outcome.has_run = true;
                let mut result =
                    self.run_stale_groups(part, &candidate, &outcome.cache_keys, previous)?;
                let case_outcomes = result.cases().map(|indexed| &indexed.case.outcome);
                outcome.program.missing_modules = self
                    .compiler
                    .find_missing_modules(&candidate.submission, case_outcomes)?;
                if !outcome.program.missing_modules.is_empty() {
                    return Ok(());
                }
                target.add_diagnostics(&mut result);
                result
            }
        };
        if needs_extra_cases(&result, request.extra_case_count) {
            part.extra_cases
                .run(&target, &mut result, request.extra_case_count);
            outcome.has_run = true;
        }

        outcome.result = Some(result);
        Ok(())
    }

    /// Returns the cache key of each group for `candidate`.
    fn compute_cache_keys(
        &self,
        part: &SessionPart<'_>,
        candidate: &Candidate,
    ) -> Result<Vec<String>> {
        let program_key = self.compiler.compute_fingerprint(&candidate.submission)?;
        let group_keys = part
            .group_keys
            .get_or_init(|| compute_group_keys(&part.suite, self.scheduler))
            .as_ref()
            .map_err(JudgeError::clone)?;
        let keys = group_keys.iter();
        keys.map(|group_key| hash_json(&(&program_key, group_key)))
            .collect()
    }

    /// Builds `candidate` and runs each group whose key in `cache_keys` has no result in `previous`.
    fn run_stale_groups(
        &self,
        part: &SessionPart<'_>,
        candidate: &Candidate,
        cache_keys: &[String],
        previous: PartOutcome,
    ) -> Result<SubmissionResult, PrepareError> {
        let (suite, sandbox) = (&*part.suite, self.scheduler.sandbox);
        let arguments = &self.program_arguments;
        let program = match self
            .compiler
            .prepare_program(&candidate.submission, arguments)
        {
            Err(PrepareError::Build(failure)) => {
                return Ok(self.create_failed_result(part, failure));
            }
            program => program?,
        };
        let mut results_by_key = previous.into_reusable_groups();
        let groups = suite.groups.iter().zip(cache_keys.iter().cloned());
        let (stale_groups, stale_keys): (Vec<_>, Vec<_>) = groups
            .filter(|(_, key)| !results_by_key.contains_key(key))
            .unzip();
        let new_results = self.scheduler.judge_groups(&program, &stale_groups, || {});
        results_by_key.extend(stale_keys.into_iter().zip(new_results));
        let groups = cache_keys
            .iter()
            .filter_map(|key| results_by_key.remove(key))
            .collect();
        let language = program.get_language_label();
        Ok(SubmissionResult::new(
            String::new(),
            language,
            suite,
            sandbox,
            groups,
        ))
    }
}

impl PartOutcome {
    fn from_missing_program(cause: String) -> PartOutcome {
        let mut outcome = PartOutcome::default();
        outcome.program.selection = ProgramSelection::NotFound {
            cause,
            is_empty: false,
        };
        outcome
    }

    /// Takes the result if it was stored under exactly `cache_keys` and contains no `JE`.
    fn take_result_if_valid(&mut self, cache_keys: &[String]) -> Option<SubmissionResult> {
        let has_same_keys = self.cache_keys == cache_keys;
        self.result
            .take_if(|result| has_same_keys && result.verdict() != Verdict::Je)
    }

    /// Returns the group results that ran and contain no `JE`, by cache key.
    fn into_reusable_groups(self) -> HashMap<String, GroupResult> {
        let result = self.result.filter(|result| result.build_failure.is_none());
        let groups = result.into_iter().flat_map(|result| result.groups);
        let entries = self.cache_keys.into_iter().zip(groups);
        entries
            .filter(|(_, group)| group.verdict() != Verdict::Je)
            .collect()
    }
}

/// Splits `outcome` into the outcomes of its parts, by part name.
fn split_outcome(outcome: SubmissionOutcome) -> HashMap<Option<String>, PartOutcome> {
    let mut results = outcome
        .result
        .into_iter()
        .flat_map(SubmissionResult::into_parts);
    let mut cache_keys = outcome.cache_keys.into_iter();
    let parts = outcome.programs.into_iter().map(|program| {
        let result = results.next();
        let group_count = result.as_ref().map_or(0, |result| result.groups.len());
        let part = PartOutcome {
            program,
            result,
            cache_keys: cache_keys.by_ref().take(group_count).collect(),
            has_run: false,
        };
        (part.program.part.clone(), part)
    });
    parts.collect()
}

/// Returns the `CE` verdict of a part for which `program` has no result.
fn describe_missing_result(program: &ProgramOutcome) -> BuildFailure {
    BuildFailure::compile_error(match &program.selection {
        ProgramSelection::NotFound { cause, .. } => cause.into(),
        ProgramSelection::Ambiguous { candidates } => {
            let names = Vec::from_iter(candidates.iter().map(ToString::to_string));
            message!(
                "build-ambiguous-candidates",
                programs = format_name_list(&names)
            )
        }
        _ => message!(
            "report-part-missing-modules",
            modules = format_name_list(&program.missing_modules)
        ),
    })
}

/// Returns a digest of each group of `suite` and of the settings of `scheduler` that affect it.
fn compute_group_keys(suite: &Suite, scheduler: Scheduler) -> Result<Vec<String>> {
    let settings = (JUDGING_VERSION, SandboxSummary::from(scheduler.sandbox));
    // Proportional groups share their queues, so the cases skipped in one depend on all the others.
    let proportional_groups = suite.groups.iter().filter(|group| is_proportional(group));
    let proportional_digests: Vec<_> = proportional_groups
        .map(Group::compute_digest)
        .collect::<Result<_>>()?;
    let keys = suite.groups.iter().map(|group| {
        hash_json(&(
            &settings,
            scheduler.stops_early(group),
            group.compute_digest()?,
            is_proportional(group).then_some(&proportional_digests),
        ))
    });
    keys.collect()
}

fn is_proportional(group: &Group) -> bool {
    group.config.scoring == Scoring::Proportional
}

/// Converts `selection`, which was made among `files`, into its serializable form.
fn describe_selection(selection: &Selection, files: &OpenedSubmission) -> Result<ProgramSelection> {
    let mut unopened_files = files.unpacked.iter().flat_map(|files| &files.unopened);
    Ok(match selection {
        Selection::Selected(candidate, reason) => {
            ProgramSelection::Selected(describe_candidate(candidate, *reason)?)
        }
        Selection::Ambiguous(candidates) => ProgramSelection::Ambiguous {
            candidates: candidates.clone(),
        },
        Selection::NoProgram(reason) => ProgramSelection::NotFound {
            // An archive that could not be opened is the likelier cause.
            cause: unopened_files
                .next()
                .map_or_else(|| reason.to_string(), ToString::to_string),
            is_empty: matches!(reason, NoProgramReason::Empty),
        },
    })
}

fn describe_candidate(candidate: &Candidate, reason: SelectionReason) -> Result<SelectedProgram> {
    let files = candidate.judged_files.iter();
    Ok(SelectedProgram {
        entry: candidate.entry.clone(),
        reason,
        files: files.map(|file| file.name.clone()).collect(),
        unused_files: candidate.unused_files.clone(),
        instructor_files: candidate.instructor_files.clone(),
        content_digest: candidate.submission.compute_content_digest()?,
    })
}
