//! The pool workers that judge chunks of boards.

use super::{CaseExecutor, CaseQueue, Chunk, PoolWorker, RetryBudget};
use judge_core::verdict::{CaseOutcome, Verdict};

/// Judges chunks of boards, with the problem's `boards_per_run` boards in each process.
pub struct CaseWorker<'a> {
    executor: CaseExecutor<'a>,
    queues: &'a [CaseQueue<'a>],
    retry_budget: &'a RetryBudget,
    /// Set if the last multi-board run failed on its first board: the queue index, and the index of the
    /// board after that one.
    position_after_failure: Option<(usize, usize)>,
}

impl<'a> CaseWorker<'a> {
    /// Creates a worker for `queues`, which must all belong to one problem.
    pub fn new(
        executor: CaseExecutor<'a>,
        queues: &'a [CaseQueue<'a>],
        retry_budget: &'a RetryBudget,
    ) -> CaseWorker<'a> {
        CaseWorker {
            executor,
            queues,
            retry_budget,
            position_after_failure: None,
        }
    }

    fn get_boards_per_run(&self) -> usize {
        self.queues[0].rules.problem.input.boards_per_run
    }
}

impl PoolWorker for CaseWorker<'_> {
    type Result = CaseOutcome;

    fn get_chunk_size(&self, _start: usize, fair_share: usize) -> usize {
        match self.get_boards_per_run() {
            1 => self.executor.get_runs_per_request().min(fair_share),
            board_count => board_count,
        }
    }

    fn expects_to_sleep(&self) -> bool {
        self.executor.has_slept
    }

    fn process_items(&mut self, chunk: &Chunk<'_>) -> Vec<CaseOutcome> {
        let CaseQueue { rules, instances } = &self.queues[chunk.queue_index];
        let (start, instances) = (chunk.items.start, &instances[chunk.items.clone()]);
        let retry = self.retry_budget.create_handle(chunk);
        if self.get_boards_per_run() == 1 {
            return self
                .executor
                .judge_single_board_runs(rules, instances, retry);
        }
        let follows_failure = self.position_after_failure == Some((chunk.queue_index, start));
        let outcomes =
            self.executor
                .judge_multi_board_run(rules, instances, follows_failure, retry);
        let failed_on_first = outcomes.len() == 1 && instances.len() > 1;
        self.position_after_failure = failed_on_first.then_some((chunk.queue_index, start + 1));
        outcomes
    }
}

/// Wraps `worker`, and returns `SKIP` for every board once `is_cancelled` returns true.
pub struct CancellableWorker<'a, W> {
    pub worker: W,
    pub queues: &'a [CaseQueue<'a>],
    pub is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

impl<W: PoolWorker<Result = CaseOutcome>> PoolWorker for CancellableWorker<'_, W> {
    type Result = CaseOutcome;

    fn get_chunk_size(&self, start: usize, fair_share: usize) -> usize {
        self.worker.get_chunk_size(start, fair_share)
    }

    fn expects_to_sleep(&self) -> bool {
        self.worker.expects_to_sleep()
    }

    fn process_items(&mut self, chunk: &Chunk<'_>) -> Vec<CaseOutcome> {
        if !(self.is_cancelled)() {
            return self.worker.process_items(chunk);
        }
        let instances = self.queues[chunk.queue_index].instances[chunk.items.clone()].iter();
        instances
            .map(|instance| CaseOutcome::new(Verdict::Skip, "", instance))
            .collect()
    }
}
