//! Keeps timing noise from deciding a `TLE`. A run that is stopped at its CPU limit is probed with a
//! higher limit, and if it then finishes, it is retried while no other program runs.

use super::Chunk;
use std::collections::HashMap;
use std::sync::{Mutex, PoisonError, RwLock};

/// The CPU limit of a probe, as a multiple of the real limit.
pub const PROBE_LIMIT_FACTOR: f64 = 1.5;
/// Fraction of the CPU limit above which `near_limit` is set on a run that finished.
pub const NEAR_LIMIT_FRACTION: f64 = 0.75;
/// The total cost of failed retries at which a queue gets no more of them.
const MAX_FAILURE_COST: u8 = 3;

/// Every run of this process holds this lock shared, and a retry holds it exclusively.
static RUN_LOCK: RwLock<()> = RwLock::new(());

pub fn with_shared_lock<T>(action: impl FnOnce() -> T) -> T {
    let _guard = RUN_LOCK.read().unwrap_or_else(PoisonError::into_inner);
    action()
}

pub fn with_exclusive_lock<T>(action: impl FnOnce() -> T) -> T {
    let _guard = RUN_LOCK.write().unwrap_or_else(PoisonError::into_inner);
    action()
}

/// An observation that changes the retry budget.
#[derive(Clone, Copy)]
pub enum RetryEvent {
    /// A run finished close to its limit, so noise matters for this program. Restores the budget.
    FinishedNearLimit,
    /// The probe exceeded a limit too.
    ProbeFailed,
    /// The probe finished, but the retry did not.
    RetryFailed,
}

/// Limits the retries of a program that keeps proving too slow.
///
/// Each queue has one budget for solvable boards and one for unsolvable boards. It is read and changed
/// in case order, so the cases that are retried do not depend on the number of jobs or their timing.
#[derive(Default)]
pub struct RetryBudget {
    /// By queue index and solvability.
    failure_costs: Mutex<HashMap<(usize, bool), u8>>,
}

/// The access of one chunk of cases to a [`RetryBudget`].
#[derive(Clone, Copy)]
pub struct RetryHandle<'a> {
    budget: &'a RetryBudget,
    chunk: &'a Chunk<'a>,
}

impl RetryBudget {
    pub fn create_handle<'a>(&'a self, chunk: &'a Chunk<'a>) -> RetryHandle<'a> {
        RetryHandle {
            budget: self,
            chunk,
        }
    }
}

impl RetryHandle<'_> {
    pub(super) fn allows_retry(self, is_solvable: bool) -> bool {
        self.with_failure_cost(is_solvable, |cost| *cost < MAX_FAILURE_COST)
    }

    pub(super) fn record_event(self, is_solvable: bool, event: RetryEvent) {
        self.with_failure_cost(is_solvable, |cost| match event {
            RetryEvent::FinishedNearLimit => *cost = 0,
            RetryEvent::ProbeFailed => *cost += 2,
            RetryEvent::RetryFailed => *cost += 1,
        })
    }

    fn with_failure_cost<T>(self, is_solvable: bool, action: impl FnOnce(&mut u8) -> T) -> T {
        self.chunk.wait_for_earlier_chunks();
        let costs = self.budget.failure_costs.lock();
        let mut costs = costs.unwrap_or_else(PoisonError::into_inner);
        action(
            costs
                .entry((self.chunk.queue_index, is_solvable))
                .or_default(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scheduler::{PoolWorker, run_parallel};
    use std::ops::ControlFlow;
    use std::time::Duration;

    const CASE_COUNT: usize = 8;
    const NEAR_LIMIT_INDEX: usize = 4;

    /// Simulates cases that time out, except for one. Later cases end sooner than earlier ones.
    struct TimeoutWorker<'a>(&'a RetryBudget);

    impl PoolWorker for TimeoutWorker<'_> {
        /// Whether the case was retried.
        type Result = bool;

        fn process_items(&mut self, chunk: &Chunk<'_>) -> Vec<bool> {
            let (index, handle) = (chunk.items.start, self.0.create_handle(chunk));
            std::thread::sleep(Duration::from_millis((CASE_COUNT - index) as u64));
            if index == NEAR_LIMIT_INDEX {
                handle.record_event(true, RetryEvent::FinishedNearLimit);
                return vec![false];
            }
            let is_retried = handle.allows_retry(true);
            if is_retried {
                handle.record_event(true, RetryEvent::ProbeFailed);
            }
            vec![is_retried]
        }
    }

    #[test]
    fn retried_cases_do_not_depend_on_job_count() {
        for jobs in [1, 3, 16] {
            let (budget, mut retried) = (RetryBudget::default(), [Vec::new(), Vec::new()]);
            let create_worker = || TimeoutWorker(&budget);
            run_parallel(
                jobs,
                &[CASE_COUNT; 2],
                create_worker,
                |queue, index, is_retried| {
                    retried[queue].extend(is_retried.then_some(index));
                    ControlFlow::Continue(())
                },
            );
            assert_eq!(retried, [[0, 1, 5, 6]; 2], "{jobs} jobs");
        }
    }
}
