//! `prove` under `task: heuristic`. Consistency relates pairs of boards, so the boards run nearest
//! first in a single pass, whose first failure is also the easiest.

use super::{Proof, ProofFailure, ProofObserver, ProofPlan};
use judge_core::result::{BuildFailure, CaseResult};
use judge_core::verdict::Verdict;
use judge_runner::scheduler::{CaseQueue, HeuristicCheck, Scheduler};
use judge_runner::submission::Program;

impl ProofPlan {
    pub(super) fn check_heuristic(
        &self,
        scheduler: &Scheduler,
        program: &Program,
        observer: &impl ProofObserver,
    ) -> Proof {
        let queue = CaseQueue {
            rules: self.rules,
            instances: &self.instances,
        };
        let HeuristicCheck {
            passed_count,
            instance,
            outcome,
        } = scheduler.check_heuristic(
            program,
            queue,
            self.input_mode,
            &|| observer.is_cancelled(),
            || observer.on_board_checked(),
        );
        let (verdict, reason) = (outcome.verdict, outcome.reason);
        let checked_count = passed_count + usize::from(verdict.is_failure());
        let mut proof = Proof {
            checked: (0..self.instances.len())
                .map(|index| index < checked_count)
                .collect(),
            is_interrupted: verdict == Verdict::Skip,
            build_failure: (verdict == Verdict::Je)
                .then(|| BuildFailure::new(verdict, &outcome.message)),
            ..Proof::default()
        };
        if verdict == Verdict::Ac {
            proof.heuristic_summary = Some(outcome);
        } else if verdict.is_failure() {
            proof.failures.push(ProofFailure {
                instance,
                verdict,
                reason,
            });
            proof.easiest_failure = Some(CaseResult::new(&self.rules, None, &instance, outcome));
        }
        proof
    }
}
