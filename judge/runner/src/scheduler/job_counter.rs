//! Counts the jobs of a thread pool that no thread is using.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

pub struct JobCounter {
    /// Negative while a job that its lender has taken back is still in use.
    idle_count: Mutex<isize>,
    job_released: Condvar,
}

/// The use of one job, which is released when this is dropped.
pub struct JobPermit<'a>(&'a JobCounter);

impl JobCounter {
    pub fn new(jobs: usize) -> JobCounter {
        JobCounter {
            idle_count: Mutex::new(jobs as isize),
            job_released: Condvar::new(),
        }
    }

    /// Blocks until a job is idle.
    pub fn acquire(&self) -> JobPermit<'_> {
        let wait = self
            .job_released
            .wait_while(self.lock(), |count| *count <= 0);
        *wait.unwrap_or_else(PoisonError::into_inner) -= 1;
        JobPermit(self)
    }

    pub fn try_acquire(&self) -> Option<JobPermit<'_>> {
        let mut idle_count = self.lock();
        (*idle_count > 0).then(|| {
            *idle_count -= 1;
            JobPermit(self)
        })
    }

    /// Makes the caller's job idle while `sleep` runs, and then takes it back even if it is in use.
    /// Waiting for it could deadlock, because the borrower may be waiting for the caller's results.
    pub fn lend_during<T>(&self, sleep: impl FnOnce() -> T) -> T {
        self.release();
        let result = sleep();
        *self.lock() -= 1;
        result
    }

    fn release(&self) {
        *self.lock() += 1;
        self.job_released.notify_one();
    }

    fn lock(&self) -> MutexGuard<'_, isize> {
        self.idle_count
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl<'a> JobPermit<'a> {
    /// If more threads are working than there are jobs, releases this job and waits for an idle one.
    pub fn yield_if_oversubscribed(self) -> JobPermit<'a> {
        let counter = self.0;
        if *counter.lock() >= 0 {
            return self;
        }
        drop(self);
        counter.acquire()
    }
}

impl Drop for JobPermit<'_> {
    fn drop(&mut self) {
        self.0.release();
    }
}
