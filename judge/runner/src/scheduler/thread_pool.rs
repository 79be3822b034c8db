//! Distributes indexed items over threads. The set of items whose results count never depends on the
//! number of threads.

use super::job_counter::{JobCounter, JobPermit};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::{ControlFlow, Range};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

thread_local! {
    /// The jobs of the pool that this thread is working for, if any.
    static CURRENT_JOBS: RefCell<Option<Arc<JobCounter>>> = const { RefCell::new(None) };
}

/// The state with which one thread processes items.
pub trait PoolWorker {
    type Result;

    /// Returns how many items to claim at once, beginning at index `start`. `fair_share` is the
    /// number of unclaimed items per job, which keeps the end of a queue balanced.
    fn get_chunk_size(&self, _start: usize, _fair_share: usize) -> usize {
        1
    }

    /// Returns true if the next items will probably leave this worker's core unused.
    fn expects_to_sleep(&self) -> bool {
        false
    }

    /// Returns the results of a non-empty prefix of `chunk.items`. It is called again for the rest.
    fn process_items(&mut self, chunk: &Chunk<'_>) -> Vec<Self::Result>;
}

/// A function processes one item at a time, given its index.
impl<T, F: FnMut(usize) -> T> PoolWorker for F {
    type Result = T;

    fn process_items(&mut self, chunk: &Chunk<'_>) -> Vec<T> {
        vec![self(chunk.items.start)]
    }
}

/// Consecutive items of one queue that a worker has claimed.
pub struct Chunk<'a> {
    pub queue_index: usize,
    pub items: Range<usize>,
    wait: &'a dyn Fn(),
}

impl Chunk<'_> {
    /// Blocks until every earlier chunk of the queue is finished, so that what the caller does next
    /// happens in item order.
    pub fn wait_for_earlier_chunks(&self) {
        (self.wait)()
    }
}

/// Processes items `0..length` of each queue in `queue_lengths` on up to `jobs` threads, and passes
/// each result to `listener` with its queue index and item index.
///
/// If `listener` returns `Break`, the queue ends after that item. Every earlier item is still
/// processed. Later items may have been reported already, and `listener` must discard them.
///
/// A call made while processing an item of another call ignores `jobs` and borrows that call's idle
/// jobs instead. The last student of a class therefore gets every core. While one of its workers sleeps,
/// the outer call uses that job for its next item.
pub fn run_parallel<W: PoolWorker>(
    jobs: usize,
    queue_lengths: &[usize],
    create_worker: impl Fn() -> W + Sync,
    listener: impl FnMut(usize, usize, W::Result) -> ControlFlow<()> + Send,
) {
    let outer_job_counter = CURRENT_JOBS.with_borrow(Clone::clone);
    let jobs = if outer_job_counter.is_some() { 1 } else { jobs };
    // The spare threads work only on lent jobs. Their number bounds the oversubscription.
    let spare_count = jobs / 2;
    let thread_count = (jobs + spare_count).min(queue_lengths.iter().sum());
    let pool = ThreadPool {
        state: Mutex::new(PoolState {
            cursors: queue_lengths
                .iter()
                .copied()
                .map(QueueCursor::new)
                .collect(),
            first_open_index: 0,
            listener,
        }),
        chunk_finished: Condvar::new(),
        create_worker,
        jobs,
        job_counter: Arc::new(JobCounter::new(jobs)),
        outer_job_counter,
    };
    thread::scope(|scope| {
        let permit = pool.job_counter.acquire();
        for _ in 1..thread_count {
            // If a thread cannot be created, the others process its share.
            _ = thread::Builder::new()
                .spawn_scoped(scope, || pool.run_worker(scope, pool.job_counter.acquire()));
        }
        pool.run_worker(scope, permit);
    });
    CURRENT_JOBS.set(pool.outer_job_counter);
}

struct ThreadPool<L, F> {
    state: Mutex<PoolState<L>>,
    chunk_finished: Condvar,
    create_worker: F,
    jobs: usize,
    job_counter: Arc<JobCounter>,
    /// The jobs of the pool within which this one runs.
    outer_job_counter: Option<Arc<JobCounter>>,
}

struct PoolState<L> {
    cursors: Vec<QueueCursor>,
    /// No queue before this index has unclaimed items.
    first_open_index: usize,
    listener: L,
}

struct QueueCursor {
    unclaimed: Range<usize>,
    /// The first index of each chunk that is being processed.
    active_chunks: BTreeSet<usize>,
}

/// Marks a chunk as finished when dropped. A panicking worker then cannot block the other threads.
struct ActiveChunk<'a, L, F> {
    pool: &'a ThreadPool<L, F>,
    queue_index: usize,
    start: usize,
}

impl<L, F> ThreadPool<L, F> {
    fn lock_state(&self) -> MutexGuard<'_, PoolState<L>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<W: PoolWorker, L, F> ThreadPool<L, F>
where
    F: Fn() -> W + Sync,
    L: FnMut(usize, usize, W::Result) -> ControlFlow<()> + Send,
{
    /// Processes chunks until none is left.
    fn run_worker<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        mut permit: JobPermit<'_>,
    ) {
        if !self.lock_state().has_unclaimed_items() {
            return;
        }
        CURRENT_JOBS.set(Some(self.job_counter.clone()));
        let mut worker = (self.create_worker)();
        loop {
            let Some((queue_index, items)) = self.lock_state().claim_chunk(&worker, self.jobs)
            else {
                break;
            };
            self.borrow_idle_job(scope);
            self.process_chunk(&mut worker, queue_index, items);
            // An inner call that waited here would hold up the thread of its outer call.
            if self.outer_job_counter.is_none() {
                permit = permit.yield_if_oversubscribed();
            }
        }
    }

    fn process_chunk(&self, worker: &mut W, queue_index: usize, items: Range<usize>) {
        let active = ActiveChunk {
            pool: self,
            queue_index,
            start: items.start,
        };
        let mut chunk = Chunk {
            queue_index,
            items,
            wait: &|| active.wait_until_first(),
        };
        while !chunk.items.is_empty() {
            let results = match &self.outer_job_counter {
                Some(counter) if worker.expects_to_sleep() => {
                    counter.lend_during(|| worker.process_items(&chunk))
                }
                _ => worker.process_items(&chunk),
            };
            self.lock_state().report_results(&mut chunk, results);
        }
    }

    /// Starts another worker if the outer pool has an idle job and this pool has unclaimed items.
    fn borrow_idle_job<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        if let Some(counter) = &self.outer_job_counter
            && self.lock_state().has_unclaimed_items()
            && let Some(permit) = counter.try_acquire()
        {
            _ = thread::Builder::new().spawn_scoped(scope, || self.run_worker(scope, permit));
        }
    }
}

impl<L, F> ActiveChunk<'_, L, F> {
    fn wait_until_first(&self) {
        let state = self.pool.lock_state();
        drop(self.pool.chunk_finished.wait_while(state, |state| {
            state.cursors[self.queue_index].active_chunks.first() != Some(&self.start)
        }));
    }
}

impl<L, F> Drop for ActiveChunk<'_, L, F> {
    fn drop(&mut self) {
        let mut state = self.pool.lock_state();
        state.cursors[self.queue_index]
            .active_chunks
            .remove(&self.start);
        self.pool.chunk_finished.notify_all();
    }
}

impl QueueCursor {
    fn new(length: usize) -> QueueCursor {
        QueueCursor {
            unclaimed: 0..length,
            active_chunks: BTreeSet::new(),
        }
    }

    fn is_open(&self) -> bool {
        !self.unclaimed.is_empty()
    }
}

impl<L> PoolState<L> {
    fn has_unclaimed_items(&self) -> bool {
        let mut cursors = self.cursors[self.first_open_index..].iter();
        cursors.any(QueueCursor::is_open)
    }

    /// Returns the queue index and the items of the next chunk. A queue without workers comes first,
    /// because work done ahead in a queue is wasted if that queue ends early.
    fn claim_chunk(
        &mut self,
        worker: &impl PoolWorker,
        jobs: usize,
    ) -> Option<(usize, Range<usize>)> {
        self.first_open_index += self.cursors[self.first_open_index..]
            .iter()
            .position(QueueCursor::is_open)?;
        let unattended_offset = self.cursors[self.first_open_index..]
            .iter()
            .position(|cursor| cursor.is_open() && cursor.active_chunks.is_empty());
        let queue_index = self.first_open_index + unattended_offset.unwrap_or(0);
        let cursor = &mut self.cursors[queue_index];
        let Range { start, end } = cursor.unclaimed;
        let size = worker.get_chunk_size(start, (end - start).div_ceil(jobs));
        cursor.unclaimed.start = end.min(start + size);
        cursor.active_chunks.insert(start);
        Some((queue_index, start..cursor.unclaimed.start))
    }

    /// Passes `results` to the listener, and shrinks `chunk` to the items that remain to be processed.
    fn report_results<T>(&mut self, chunk: &mut Chunk<'_>, results: Vec<T>)
    where
        L: FnMut(usize, usize, T) -> ControlFlow<()>,
    {
        let end = &mut self.cursors[chunk.queue_index].unclaimed.end;
        for (result, index) in results.into_iter().zip(&mut chunk.items) {
            if index < *end && (self.listener)(chunk.queue_index, index, result).is_break() {
                *end = index + 1;
            }
        }
        chunk.items.end = chunk.items.end.min(*end);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use std::time::{Duration, Instant};

    #[test]
    fn nested_call_borrows_idle_jobs_up_to_the_limit() {
        const JOBS: usize = 3;
        let (active_count, peak_count) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let deadline = Instant::now() + Duration::from_secs(20);
        let run_case = |_| {
            peak_count.fetch_max(active_count.fetch_add(1, Relaxed) + 1, Relaxed);
            if peak_count.load(Relaxed) < JOBS && Instant::now() < deadline {
                thread::sleep(Duration::from_millis(1));
            }
            active_count.fetch_sub(1, Relaxed);
        };
        let ignore_result = |_, _, ()| ControlFlow::Continue(());
        let run_student = |index| {
            let case_count = if index == 1 { 20_000 } else { 0 };
            run_parallel(JOBS, &[case_count], || run_case, ignore_result);
        };
        run_parallel(JOBS, &[2], || run_student, ignore_result);
        assert_eq!(peak_count.into_inner(), JOBS);
    }

    /// Sleeps until the counter reaches 2.
    struct SleepingWorker<'a>(&'a AtomicUsize, Instant);

    impl SleepingWorker<'_> {
        fn sleep(&self) {
            while self.0.load(Relaxed) < 2 && Instant::now() < self.1 {
                thread::sleep(Duration::from_millis(1));
            }
        }
    }

    impl PoolWorker for SleepingWorker<'_> {
        type Result = ();

        fn expects_to_sleep(&self) -> bool {
            true
        }

        fn process_items(&mut self, _chunk: &Chunk<'_>) -> Vec<()> {
            self.sleep();
            vec![()]
        }
    }

    #[test]
    fn job_of_sleeping_worker_starts_next_outer_item() {
        let wakeup_count = AtomicUsize::new(0);
        let deadline = Instant::now() + Duration::from_secs(20);
        let ignore_result = |_, _, ()| ControlFlow::Continue(());
        let create_sleeper = || SleepingWorker(&wakeup_count, deadline);
        // Items 0 and 1 hold both jobs until item 2 has run, and only item 0 lends its job.
        let run_student = |index| match index {
            0 => run_parallel(2, &[1], create_sleeper, ignore_result),
            1 => create_sleeper().sleep(),
            _ => wakeup_count.store(2, Relaxed),
        };
        run_parallel(2, &[3], || run_student, ignore_result);
        assert!(
            Instant::now() < deadline,
            "item 2 started only after the timeout"
        );
    }

    #[test]
    fn sleeping_worker_lends_its_job_to_another_nested_call() {
        let (worker_count, count_at_wakeup) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let deadline = Instant::now() + Duration::from_secs(20);
        let ignore_result = |_, _, ()| ControlFlow::Continue(());
        let create_busy_worker = || {
            worker_count.fetch_add(1, Relaxed);
            |_| {
                if worker_count.load(Relaxed) < 2 {
                    thread::sleep(Duration::from_millis(1));
                }
            }
        };
        let run_student = |index| match index {
            0 => {
                run_parallel(
                    2,
                    &[1],
                    || SleepingWorker(&worker_count, deadline),
                    ignore_result,
                );
                count_at_wakeup.store(worker_count.load(Relaxed), Relaxed);
            }
            _ => run_parallel(2, &[30_000], create_busy_worker, ignore_result),
        };
        run_parallel(2, &[2], || run_student, ignore_result);
        assert_eq!(count_at_wakeup.into_inner(), 2);
    }
}
