//! Runs a program on every board, or on a stated subset. The first pass stops at any failure, and the
//! second looks for the easiest one.

mod heuristic;
mod plan;

pub use plan::{ProofPlan, ProofScope};

use judge_core::result::{BuildFailure, CaseResult};
use judge_core::verdict::{CaseOutcome, Verdict, WrongAnswerReason};
use judge_runner::scheduler::{CaseQueue, Scheduler, add_failure_hints};
use judge_runner::submission::Program;
use puzzle::{Board, Distance, Instance};
use std::ops::ControlFlow;

/// A board on which the program failed.
pub struct ProofFailure {
    pub instance: Instance,
    pub verdict: Verdict,
    pub reason: Option<WrongAnswerReason>,
}

/// The result of executing a [`ProofPlan`].
#[derive(Default)]
pub struct Proof {
    /// For each board of the plan, whether the program was run on it.
    pub checked: Vec<bool>,
    /// Easiest first.
    pub failures: Vec<ProofFailure>,
    pub easiest_failure: Option<CaseResult>,
    /// The number of accepted paths that were longer than optimal, or 0 if any board was not checked.
    pub suboptimal_count: usize,
    /// True if the observer cancelled the proof.
    pub is_interrupted: bool,
    /// Set if the program could not be built, or the judge failed.
    pub build_failure: Option<BuildFailure>,
    /// The strength of a heuristic that passed on every board of the plan.
    pub heuristic_summary: Option<CaseOutcome>,
}

/// Receives the progress of a proof, and can cancel it.
pub trait ProofObserver: Sync {
    fn is_cancelled(&self) -> bool;
    fn on_board_checked(&self) {}
    /// Called before the search for an easier failure than `case` among `easier_count` boards.
    fn on_first_failure(&self, _case: &CaseResult, _easier_count: usize) {}
}

/// Collects the outcomes of one pass over `instances`. They arrive in any order.
struct ProofPass<'a> {
    instances: &'a [Instance],
    stops_at_first_failure: bool,
    checked: Vec<bool>,
    /// Outcomes from this index on are discarded, so that the number of jobs changes nothing.
    end_index: usize,
    failures: Vec<(usize, ProofFailure)>,
    /// The failure that ended the pass, or else the easiest so far.
    reported_failure: Option<(usize, CaseOutcome)>,
}

impl ProofPlan {
    /// Runs `program` until it fails, and then on the easier boards of the plan. If the scheduler runs
    /// all cases, the first pass covers every board instead.
    pub fn execute(
        &self,
        scheduler: &Scheduler,
        program: &Program,
        observer: &impl ProofObserver,
    ) -> Proof {
        let mut proof = self.find_first_failure(scheduler, program, observer);
        if let Some(first) = &proof.easiest_failure
            && !scheduler.runs_all_cases
            && !self.rules.problem.output.task.is_heuristic()
            && !is_fatal(&first.outcome)
        {
            let indices = self.list_easier_boards(&first.instance(&self.rules), &proof.checked);
            observer.on_first_failure(first, indices.len());
            let instances = Vec::from_iter(indices.iter().map(|&index| self.instances[index]));
            let pass = self.run_pass(scheduler, program, observer, &instances, &mut proof);
            self.merge_pass(pass, |index| indices[index], &mut proof);
        }
        proof
            .failures
            .sort_by_cached_key(|failure| get_difficulty(&failure.instance));
        if proof.checked.contains(&false) {
            proof.suboptimal_count = 0;
        }
        let failure = proof
            .easiest_failure
            .as_mut()
            .map(|case| (self.rules, case));
        add_failure_hints(program, scheduler.sandbox, failure);
        proof
    }

    /// Runs only the first pass, in the plan's order.
    pub fn find_first_failure(
        &self,
        scheduler: &Scheduler,
        program: &Program,
        observer: &impl ProofObserver,
    ) -> Proof {
        if self.rules.problem.output.task.is_heuristic() {
            return self.check_heuristic(scheduler, program, observer);
        }
        let mut proof = Proof {
            checked: vec![false; self.instances.len()],
            ..Proof::default()
        };
        let pass = self.run_pass(scheduler, program, observer, &self.instances, &mut proof);
        self.merge_pass(pass, |index| index, &mut proof);
        proof
    }

    /// Returns the indices of the unchecked boards that are easier than `failed`, easiest first. After
    /// a failure on a solvable board, only solvable boards qualify.
    fn list_easier_boards(&self, failed: &Instance, checked: &[bool]) -> Vec<usize> {
        let failed_difficulty = get_difficulty(failed);
        let mut indices: Vec<_> = (0..self.instances.len())
            .filter(|&index| !checked[index])
            .filter(|&index| self.instances[index].is_solvable() || !failed.is_solvable())
            .filter(|&index| get_difficulty(&self.instances[index]) < failed_difficulty)
            .collect();
        indices.sort_by_cached_key(|&index| get_difficulty(&self.instances[index]));
        indices
    }

    fn run_pass<'a>(
        &self,
        scheduler: &Scheduler,
        program: &Program,
        observer: &impl ProofObserver,
        instances: &'a [Instance],
        proof: &mut Proof,
    ) -> ProofPass<'a> {
        let mut pass = ProofPass {
            instances,
            stops_at_first_failure: !scheduler.runs_all_cases,
            checked: vec![false; instances.len()],
            end_index: instances.len(),
            failures: Vec::new(),
            reported_failure: None,
        };
        let queue = CaseQueue {
            rules: self.rules,
            instances,
        };
        let is_cancelled = || observer.is_cancelled();
        scheduler.judge_queue(
            program,
            queue,
            self.input_mode,
            &is_cancelled,
            |index, outcome| {
                match outcome.verdict {
                    Verdict::Skip => {
                        proof.is_interrupted = true;
                        return ControlFlow::Break(());
                    }
                    Verdict::Ac => {
                        proof.suboptimal_count += usize::from(outcome.count_excess_moves() > 0)
                    }
                    Verdict::Je => {
                        proof.build_failure = Some(BuildFailure::new(Verdict::Je, &outcome.message))
                    }
                    _ => {}
                }
                observer.on_board_checked();
                pass.record_outcome(index, outcome)
            },
        );
        pass
    }

    /// Adds `pass` to `proof`. `to_plan_index` maps an index of the pass to one of the plan.
    fn merge_pass(
        &self,
        pass: ProofPass<'_>,
        to_plan_index: impl Fn(usize) -> usize,
        proof: &mut Proof,
    ) {
        for index in (0..pass.end_index).filter(|&index| pass.checked[index]) {
            proof.checked[to_plan_index(index)] = true;
        }
        let failures = pass
            .failures
            .into_iter()
            .filter(|(index, _)| *index < pass.end_index);
        proof.failures.extend(failures.map(|(_, failure)| failure));
        if let Some((index, outcome)) = pass.reported_failure {
            let instance = &pass.instances[index];
            proof.easiest_failure = Some(CaseResult::new(&self.rules, None, instance, outcome));
        }
    }
}

impl ProofPass<'_> {
    /// Stores the outcome of board `index`, and returns `Break` if it ends the pass.
    fn record_outcome(&mut self, index: usize, outcome: CaseOutcome) -> ControlFlow<()> {
        self.checked[index] = true;
        if !outcome.verdict.is_failure() {
            return ControlFlow::Continue(());
        }
        let instance = self.instances[index];
        let failure = ProofFailure {
            instance,
            verdict: outcome.verdict,
            reason: outcome.reason,
        };
        self.failures.push((index, failure));
        if self.stops_at_first_failure || is_fatal(&outcome) {
            self.end_index = index + 1;
            self.reported_failure = Some((index, outcome));
            return ControlFlow::Break(());
        }
        let is_easiest = self
            .reported_failure
            .as_ref()
            .is_none_or(|(reported_index, _)| {
                get_difficulty(&instance) < get_difficulty(&self.instances[*reported_index])
            });
        if is_easiest {
            self.reported_failure = Some((index, outcome));
        }
        ControlFlow::Continue(())
    }
}

impl Proof {
    pub fn count_checked(&self) -> usize {
        self.checked
            .iter()
            .filter(|&&is_checked| is_checked)
            .count()
    }

    /// Returns the verdict of the build failure or of the easiest failure, or else `AC`.
    pub fn get_verdict(&self) -> Verdict {
        match (&self.build_failure, &self.easiest_failure) {
            (Some(failure), _) => failure.verdict,
            (None, Some(case)) => case.outcome.verdict,
            (None, None) => Verdict::Ac,
        }
    }
}

/// Returns the key that orders boards from easy to hard. An unsolvable board has no optimal length, so
/// it follows the solvable board that differs from it by one swap.
fn get_difficulty(instance: &Instance) -> (Distance, Board, bool) {
    let solvable = match instance.is_solvable() {
        true => *instance,
        false => instance.flip_parity(),
    };
    (solvable.distance, solvable.start, !instance.is_solvable())
}

/// Returns true if every other board would fail in the same way as `outcome`.
fn is_fatal(outcome: &CaseOutcome) -> bool {
    let details = outcome.details.as_ref();
    details.is_some_and(|details| details.answered_only_first)
        || matches!(outcome.verdict, Verdict::Je | Verdict::Ce)
}
