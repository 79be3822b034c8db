//! Selects which of a submission's candidates is judged. An unclear case goes to the instructor.

mod decision;

use crate::diagnostics::{DiagnosticTarget, compute_lenient_score};
use crate::scheduler::Scheduler;
use crate::submission::{
    Candidate, Compiler, Discovery, DiscoveryRequest, NoProgramReason, PrepareError,
};
use decision::select_candidate;
use judge_core::error::Result;
use judge_core::files::hash_json;
use judge_core::result::SubmissionResult;
use judge_core::rules::Rules;
use judge_core::suite::Suite;
use judge_core::suite::generator::{BoardGenerator, RandomStream};
use judge_core::text::{escape_control_characters, translate};
use judge_core::verdict::{CaseOutcome, Verdict, WrongAnswerReason};
use puzzle::{Distance, Instance};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fmt;

const SMOKE_TEST_CASE_COUNT: usize = 4;

/// Finds a submission's candidates, and runs a smoke test if there are several.
pub struct CandidateSelector<'a> {
    scheduler: Scheduler,
    compiler: &'a Compiler,
    suite: &'a Suite,
    /// Appended to the command line of every candidate.
    arguments: &'a [OsString],
}

/// The result of selecting the program of a submission.
pub enum Selection {
    Selected(Box<Candidate>, SelectionReason),
    /// The instructor must choose.
    Ambiguous(Vec<CandidateOutcome>),
    NoProgram(NoProgramReason),
}

/// The reason why a candidate was selected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SelectionReason {
    #[serde(rename = "only")]
    OnlyCandidate,
    /// The instructor named it with `entry`.
    #[serde(rename = "teacher")]
    Instructor,
    /// It alone solved a case of the smoke test.
    #[serde(rename = "trial")]
    SmokeTest,
    /// No candidate solved a case, and it alone reads input.
    OnlyReader,
}

/// One candidate's result in the smoke test.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CandidateOutcome {
    pub entry: String,
    /// The number of cases that it solved, or `None` if this host could not test it.
    #[serde(rename = "answered")]
    pub solved_count: Option<usize>,
    #[serde(rename = "boards")]
    pub case_count: usize,
    /// Why it solved no case, if that does not show that it is the wrong program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<SmokeTestFailure>,
}

/// A defect that may have kept the student's intended program from passing the smoke test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SmokeTestFailure {
    Build,
    /// It solves cases once its format errors are tolerated.
    Format,
}

/// The stored results of a smoke test, so that unchanged candidates are not run again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SmokeTest {
    /// A digest of the candidates and the cases.
    key: String,
    #[serde(rename = "rivals")]
    outcomes: Vec<CandidateOutcome>,
}

impl<'a> CandidateSelector<'a> {
    pub fn new(
        scheduler: Scheduler,
        compiler: &'a Compiler,
        suite: &'a Suite,
        arguments: &'a [OsString],
    ) -> CandidateSelector<'a> {
        CandidateSelector {
            scheduler,
            compiler,
            suite,
            arguments,
        }
    }

    /// Selects the program for `request`. `smoke_test` supplies the submission's previous smoke
    /// test, and receives the new one.
    pub fn select(
        &self,
        request: &DiscoveryRequest<'_>,
        smoke_test: &mut Option<SmokeTest>,
    ) -> Result<Selection, PrepareError> {
        let mut candidates = match self.find_candidates(request)? {
            Discovery::Candidates(candidates) => candidates,
            Discovery::NoProgram(reason) => return Ok(Selection::NoProgram(reason)),
            Discovery::TooMany(entries) => {
                let outcomes = entries.into_iter().map(CandidateOutcome::untested);
                return Ok(Selection::Ambiguous(outcomes.collect()));
            }
        };
        let (index, reason) = match (&candidates[..], request.entry) {
            ([only], None) if !only.traits.is_plain_text => (0, SelectionReason::OnlyCandidate),
            ([_], Some(_)) => (0, SelectionReason::Instructor),
            _ => {
                let outcomes = self.run_smoke_test(request, &candidates, smoke_test)?;
                let traits: Vec<_> = candidates
                    .iter()
                    .map(|candidate| &candidate.traits)
                    .collect();
                match select_candidate(&outcomes, &traits) {
                    Some(selected) => selected,
                    None => return Ok(Selection::Ambiguous(outcomes)),
                }
            }
        };
        Ok(Selection::Selected(
            candidates.swap_remove(index).into(),
            reason,
        ))
    }

    /// Lists the candidates for `request`, none of which gets the suite's case files.
    fn find_candidates(&self, request: &DiscoveryRequest<'_>) -> Result<Discovery, PrepareError> {
        let case_files = self.suite.groups.iter().flat_map(|group| &group.document);
        let mut excluded_paths = request.excluded_paths.to_vec();
        excluded_paths.extend(case_files.map(|file| &*file.path));
        let request = DiscoveryRequest {
            excluded_paths: &excluded_paths,
            ..*request
        };
        self.compiler
            .finder
            .find_candidates(&request, self.suite.label.problem)
    }

    fn run_smoke_test(
        &self,
        request: &DiscoveryRequest<'_>,
        candidates: &[Candidate],
        smoke_test: &mut Option<SmokeTest>,
    ) -> Result<Vec<CandidateOutcome>> {
        let suite = create_smoke_test_suite(self.suite);
        // A candidate has no fingerprint until its toolchain is installed.
        let fingerprints = candidates.iter().map(|candidate| {
            let fingerprint = self.compiler.compute_fingerprint(&candidate.submission);
            (&candidate.entry, fingerprint.ok())
        });
        let key = hash_json(&(Vec::from_iter(fingerprints), &suite.groups))?;
        // An untested candidate is tried again, as what it lacked may have been installed since.
        if let Some(previous) = smoke_test
            && previous.key == key
            && previous
                .outcomes
                .iter()
                .all(|outcome| outcome.solved_count.is_some())
        {
            return Ok(previous.outcomes.clone());
        }
        let outcomes = candidates
            .iter()
            .map(|candidate| self.test_candidate(request, candidate, &suite));
        let outcomes = outcomes.collect();
        Ok(smoke_test
            .insert(SmokeTest { key, outcomes })
            .outcomes
            .clone())
    }

    fn test_candidate(
        &self,
        request: &DiscoveryRequest<'_>,
        candidate: &Candidate,
        suite: &Suite,
    ) -> CandidateOutcome {
        let mut outcome = CandidateOutcome::untested(candidate.entry.clone());
        outcome.case_count = suite.case_count();
        let Some(result) = self.judge_candidate(candidate, suite) else {
            return outcome;
        };
        let solved_count = result
            .cases()
            .filter(|indexed| is_solved(&indexed.case.outcome))
            .count();
        outcome.solved_count = Some(solved_count);
        let target = DiagnosticTarget {
            scheduler: self.scheduler,
            compiler: self.compiler,
            suite,
            request: *request,
            submission: &candidate.submission,
            program_arguments: self.arguments,
        };
        if solved_count > 0 {
            return outcome;
        } else if has_syntax_error(&result) {
            outcome.failure = Some(SmokeTestFailure::Build);
        } else if compute_lenient_score(&target, &result).is_some() {
            outcome.failure = Some(SmokeTestFailure::Format);
        }
        outcome
    }

    /// Returns the result of `candidate` on `suite`, or `None` after a possible host error, which judging
    /// the full suite then reports.
    fn judge_candidate(&self, candidate: &Candidate, suite: &Suite) -> Option<SubmissionResult> {
        let program = match self
            .compiler
            .prepare_program(&candidate.submission, self.arguments)
        {
            Ok(program) => Ok(program),
            Err(PrepareError::Build(failure)) => Err(failure),
            Err(PrepareError::Judge(_)) => return None,
        };
        let result = self
            .scheduler
            .judge_suite(String::new(), program.as_ref(), suite, || {});
        let outcomes = || result.cases().map(|indexed| &indexed.case.outcome);
        if !outcomes().any(is_solved) {
            let missing = self
                .compiler
                .find_missing_modules(&candidate.submission, outcomes());
            missing.ok().filter(Vec::is_empty)?;
        }
        result.find_judge_error().is_none().then_some(result)
    }
}

/// Returns whether the build failed, or an interpreter could not parse an imported module.
fn has_syntax_error(result: &SubmissionResult) -> bool {
    let details = result
        .failures()
        .filter_map(|failure| failure.case.outcome.details.as_ref());
    let mut error_names = details
        .flat_map(|details| &details.stderr)
        .filter_map(|line| line.split(':').next());
    result.build_failure.is_some()
        || error_names.any(|name| ["SyntaxError", "IndentationError", "TabError"].contains(&name))
}

/// Returns whether `outcome` is an answer to the task, even if its quality is insufficient.
fn is_solved(outcome: &CaseOutcome) -> bool {
    use WrongAnswerReason::{
        ImplausibleExpansions, Inadmissible, Inconsistent, NotDominant, NotShortest,
    };
    outcome.verdict == Verdict::Ac
        || matches!(
            outcome.reason,
            Some(NotShortest | ImplausibleExpansions | Inadmissible | Inconsistent | NotDominant)
        )
}

/// Returns the easiest cases of `suite` that need a search, each at a different distance.
fn create_smoke_test_suite(suite: &Suite) -> Suite {
    let mut cases = Vec::new();
    for group in &suite.groups {
        cases.extend(
            group
                .instances()
                .map(|instance| (instance, group.config.rules)),
        );
    }
    // Unmodified starter code passes the solved board, or every unsolvable one.
    if cases.iter().any(|(instance, _)| needs_moves(instance)) {
        cases.retain(|(instance, _)| needs_moves(instance));
    }
    cases.sort_by_key(|(instance, _)| (instance.distance == Distance::Exact(1), instance.distance));
    let (_, rules) = cases[0];
    cases.retain(|(_, case_rules)| case_rules.goal == rules.goal);
    cases.dedup_by_key(|(instance, _)| instance.distance);
    let instances = cases
        .iter()
        .take(SMOKE_TEST_CASE_COUNT)
        .map(|(instance, _)| *instance);
    Suite::from_instances(&Vec::from_iter(instances), rules)
}

fn needs_moves(instance: &Instance) -> bool {
    instance.is_solvable() && instance.start != instance.goal
}

/// Returns easy cases for the smoke test of a command that has no suite.
pub fn generate_near_goal_suite(rules: Rules) -> Suite {
    let mut generator = BoardGenerator::new(rules, 0, RandomStream::Author);
    let instances =
        (0..8).filter_map(|distance| generator.generate_at_distance(rules.goal, distance));
    Suite::from_instances(&Vec::from_iter(instances), rules)
}

impl CandidateOutcome {
    fn untested(entry: String) -> CandidateOutcome {
        CandidateOutcome {
            entry,
            solved_count: None,
            case_count: 0,
            failure: None,
        }
    }
}

impl fmt::Display for CandidateOutcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = escape_control_characters(&self.entry);
        formatter.write_str(&match (self.solved_count, self.failure) {
            (_, Some(SmokeTestFailure::Build)) => {
                translate!("build-candidate-broken", entry = entry)
            }
            (_, Some(SmokeTestFailure::Format)) => {
                translate!("build-candidate-format", entry = entry)
            }
            (Some(solved), _) => translate!(
                "build-candidate-tested",
                entry = entry,
                solved = solved,
                total = self.case_count
            ),
            (None, _) => translate!("build-candidate-untested", entry = entry),
        })
    }
}

impl fmt::Display for SelectionReason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            SelectionReason::OnlyCandidate => translate!("build-selected-only"),
            SelectionReason::Instructor => translate!("build-selected-by-instructor"),
            SelectionReason::SmokeTest => translate!("build-selected-by-smoke-test"),
            SelectionReason::OnlyReader => translate!("build-selected-only-reader"),
        })
    }
}
