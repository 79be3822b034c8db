//! Tracks the processes of one run, and measures their resource usage.

use super::children::ReapedUsage;
use super::procfs::{self, MemoryUsage, ProcessStat};
use super::{monitor, rlimits};
use crate::{MAX_PROCESSES, MAX_THREADS, ResourceUsage, Termination};
use std::collections::BTreeMap;
use std::time::Duration;

/// More memory than a run can allocate between two samples.
const AMPLE_HEADROOM_BYTES: u64 = 1 << 30;

/// How a new thread or process is created.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TaskKind {
    Thread,
    Fork,
    Vfork,
}

/// The most recent measurements of one process.
#[derive(Clone, Copy, Default)]
struct ProcessSample {
    stat: ProcessStat,
    memory: MemoryUsage,
    cpu_time: Duration,
    /// A live thread. `/proc` shows no memory or files under a main thread that has exited.
    live_thread: i32,
}

/// The processes of one run, with their resource usage.
#[derive(Default)]
pub struct ProcessTree {
    /// The id of the first process, and of the process group.
    root: i32,
    /// True if task creation is intercepted. Otherwise the supervisor must scan for new processes.
    intercepts_clone: bool,
    /// True for a fork server, whose usage belongs to no run.
    is_fork_server: bool,
    processes: BTreeMap<i32, ProcessSample>,
    /// Threads that were allowed to create a task and may not have finished doing so.
    pending_clones: BTreeMap<i32, TaskKind>,
    /// Upper bounds on the current numbers of processes and threads.
    process_count_bound: usize,
    thread_count_bound: usize,
    has_created_thread: bool,
    /// The number of child processes created so far.
    fork_count: u32,
    has_vforked: bool,
    /// True if the run could have overridden the supervisor's edit of a `SIGCHLD` action.
    may_ignore_sigchld: bool,
    /// The last sampled CPU time of exited processes. It covers children that no process waited for.
    exited_cpu_time: Duration,
    /// The usage that the kernel reported for the processes that the supervisor reaped.
    reaped_usage: ResourceUsage,
    reaped_page_faults: u64,
    /// The previous sample's CPU time, including reaped children.
    previous_total_cpu_time: Duration,
    /// The highest usage in any sample.
    sampled_usage: ResourceUsage,
    /// CPU time that the kernel charged while the host was paused.
    paused_cpu_time: Duration,
    /// Added to the peak memory: see `executor::PythonServer`.
    memory_offset_bytes: u64,
    /// The file pages of the snapshot that the root was forked from. A child maps them only on demand,
    /// so those that it lacks are added to its peak memory.
    pub snapshot_file_bytes: u64,
    /// The most file pages in any sample.
    sampled_file_bytes: u64,
    shared_mapping_bytes: u64,
    /// The highest total number of page faults in any sample.
    page_faults: u64,
    /// How the root process terminated, once it has.
    pub termination: Option<Termination>,
    /// The signal with which the root has stopped, while it is traced for a snapshot.
    pub stop_signal: Option<i32>,
    pub hit_task_limit: bool,
}

impl ProcessTree {
    pub fn new(root: i32, intercepts_clone: bool, memory_offset_bytes: u64) -> ProcessTree {
        ProcessTree {
            root,
            intercepts_clone,
            processes: BTreeMap::from([(root, ProcessSample::default())]),
            process_count_bound: 1,
            thread_count_bound: 1,
            memory_offset_bytes,
            ..ProcessTree::default()
        }
    }

    /// Returns the tree of the running fork server `pid`, which is not measured.
    pub fn for_fork_server(pid: i32) -> ProcessTree {
        ProcessTree {
            is_fork_server: true,
            ..ProcessTree::new(pid, true, 0)
        }
    }

    /// Returns the id of the process group, which is also the root's process id.
    pub fn group(&self) -> i32 {
        self.root
    }

    /// Returns the usage so far: the larger of the sampled and the reaped figures.
    pub fn compute_usage(&self) -> ResourceUsage {
        let (mut sampled, reaped) = (self.sampled_usage, self.reaped_usage);
        if self.may_ignore_sigchld {
            // The kernel may have discarded each child's CPU time since its last sample.
            sampled.cpu_time += monitor::SHORT_SAMPLE_INTERVAL * self.fork_count;
        }
        let peak_memory_bytes = sampled.peak_memory_bytes.max(reaped.peak_memory_bytes);
        let unmapped_bytes = self
            .snapshot_file_bytes
            .saturating_sub(self.sampled_file_bytes);
        ResourceUsage {
            cpu_time: sampled
                .cpu_time
                .max(reaped.cpu_time)
                .saturating_sub(self.paused_cpu_time),
            peak_memory_bytes: peak_memory_bytes + self.memory_offset_bytes + unmapped_bytes,
        }
    }

    pub fn may_have_children(&self) -> bool {
        self.fork_count > 0 || !self.intercepts_clone || self.is_fork_server
    }

    /// Returns true if the usage at exit could miss what happens between samples: the CPU time of a
    /// discarded child, or the combined peak of several processes that are close to `memory_limit`.
    pub fn needs_frequent_samples(&self, memory_limit: u64) -> bool {
        let headroom_bytes = memory_limit.saturating_sub(self.sampled_usage.peak_memory_bytes);
        self.may_ignore_sigchld
            || (self.may_have_children() && headroom_bytes < AMPLE_HEADROOM_BYTES)
    }

    /// Returns true once a thread or a child process has been admitted.
    pub fn has_created_task(&self) -> bool {
        self.has_created_thread || self.fork_count > 0
    }

    /// Records that `thread` is installing the `SIGCHLD` action at `address`. Another thread, or a
    /// process that shares that memory, can change the action after the supervisor has edited it.
    pub fn record_sigchld_action(&mut self, thread: i32, address: u64) {
        self.may_ignore_sigchld |= self.has_created_thread
            || (self.fork_count > 0 && procfs::is_file_backed(thread, address));
    }

    pub fn record_shared_mapping(&mut self, bytes: u64) {
        self.shared_mapping_bytes = self.shared_mapping_bytes.saturating_add(bytes);
    }

    /// Returns an upper bound on shared memory, which stays allocated when it is no longer resident.
    /// Each of its pages has caused a page fault, unless the kernel counts no faults.
    pub fn estimate_max_shared_bytes(&self) -> u64 {
        match self.page_faults {
            0 => self.shared_mapping_bytes,
            faults => self
                .shared_mapping_bytes
                .min(faults * rlimits::query_page_size()),
        }
    }

    /// Excludes the CPU time since the last sample. Some virtual machines charge a pause to the
    /// process that was running.
    pub fn exclude_paused_cpu_time(&mut self) {
        let previous_cpu_time = self.sampled_usage.cpu_time;
        self.sample_usage(u64::MAX, false);
        self.paused_cpu_time += self.sampled_usage.cpu_time - previous_cpu_time;
    }

    /// Records that the supervisor has reaped `id`.
    pub fn record_termination(
        &mut self,
        id: i32,
        termination: Termination,
        reaped: Option<ReapedUsage>,
    ) {
        if id == self.root {
            self.termination = Some(termination);
        }
        if let Some(ReapedUsage { usage, page_faults }) = reaped {
            let total = &mut self.reaped_usage;
            total.cpu_time += usage.cpu_time;
            total.peak_memory_bytes = total.peak_memory_bytes.max(usage.peak_memory_bytes);
            self.reaped_page_faults += page_faults;
            self.page_faults = self.page_faults.max(self.reaped_page_faults);
        }
    }

    /// Returns true, and counts the new task, if the thread `creator` may create one of `kind`.
    pub fn admit_task(&mut self, creator: i32, kind: TaskKind) -> bool {
        let is_process = kind != TaskKind::Thread;
        // The creator's previous task exists by now, but may not have been sampled.
        let previous_kind = self.pending_clones.remove(&creator);
        let has_unseen_process = previous_kind.is_some_and(|kind| kind != TaskKind::Thread);
        if !self.has_capacity(is_process) || (has_unseen_process && !is_process) {
            self.refresh_processes(has_unseen_process);
        }
        if !self.has_capacity(is_process) {
            self.hit_task_limit = true;
            return false;
        }
        self.pending_clones.insert(creator, kind);
        self.thread_count_bound += 1;
        self.process_count_bound += usize::from(is_process);
        self.has_created_thread |= !is_process;
        self.fork_count = self.fork_count.saturating_add(is_process.into());
        self.has_vforked |= kind == TaskKind::Vfork;
        true
    }

    fn has_capacity(&self, is_process: bool) -> bool {
        self.thread_count_bound < MAX_THREADS
            && (!is_process || self.process_count_bound < MAX_PROCESSES)
    }

    fn count_pending_forks(&self) -> usize {
        self.pending_clones
            .values()
            .filter(|&&kind| kind != TaskKind::Thread)
            .count()
    }

    /// Samples every known process. `/proc` is scanned for new ones if `force_scan` is true or a
    /// fork is pending.
    fn refresh_processes(&mut self, force_scan: bool) {
        let needs_scan = force_scan || self.count_pending_forks() > 0;
        // A creator that is sleeping or gone has finished its `clone`. This is checked before the
        // scan, so that no new task is missed.
        self.pending_clones.retain(|&id, _| {
            procfs::read_stat(id).is_some_and(|stat| b"RDt".contains(&stat.state))
        });
        if needs_scan {
            for pid in procfs::list_group_members(self.root) {
                self.processes.entry(pid).or_default();
            }
        }
        for pid in Vec::from_iter(self.processes.keys().copied()) {
            match self.sample_process(pid) {
                Some(sample) => _ = self.processes.insert(pid, sample),
                None => {
                    self.exited_cpu_time += self.processes.remove(&pid).unwrap_or_default().cpu_time
                }
            }
        }
        let thread_count: usize = self.sum(|sample| sample.stat.thread_count);
        self.thread_count_bound = thread_count + self.pending_clones.len();
        self.process_count_bound = self.processes.len() + self.count_pending_forks();
    }

    fn sample_process(&self, pid: i32) -> Option<ProcessSample> {
        let stat = procfs::read_stat(pid).filter(|_| procfs::is_in_group(pid, self.root))?;
        let live_thread = match stat.state {
            b'Z' => procfs::list_threads(pid).last()?,
            _ => pid,
        };
        Some(ProcessSample {
            stat,
            memory: procfs::read_memory(live_thread).unwrap_or_default(),
            cpu_time: procfs::read_cpu_time(pid)?,
            live_thread,
        })
    }

    /// Returns the sum of `field` over all processes.
    fn sum<T: std::iter::Sum>(&self, field: impl Fn(&ProcessSample) -> T) -> T {
        self.processes.values().map(field).sum()
    }

    /// Updates the sampled usage. Memory shared between processes is counted once. That is slow,
    /// so it is done only if `is_full_check`, or if the plain sum exceeds `memory_limit`.
    pub fn sample_usage(&mut self, memory_limit: u64, is_full_check: bool) {
        if self.is_fork_server {
            return;
        }
        self.refresh_processes(is_full_check && !self.intercepts_clone);
        self.update_cpu_time();
        let page_faults =
            self.sum(|sample| sample.stat.page_faults + sample.stat.reaped_children_page_faults);
        self.page_faults = self.page_faults.max(page_faults + self.reaped_page_faults);
        self.update_peak_memory(memory_limit, is_full_check);
    }

    fn update_cpu_time(&mut self) {
        let live_time = self.sum(|sample| sample.cpu_time);
        let children_time = self.sum(|sample| sample.stat.reaped_children_cpu);
        // A child that is reaped during a sample can appear twice in it, but not in two in a row.
        let total_time = live_time + children_time + self.reaped_usage.cpu_time;
        let confirmed_time = total_time.min(self.previous_total_cpu_time);
        self.previous_total_cpu_time = total_time;
        let sampled_time = confirmed_time.max(live_time + self.exited_cpu_time);
        self.sampled_usage.cpu_time = self.sampled_usage.cpu_time.max(sampled_time);
    }

    fn update_peak_memory(&mut self, memory_limit: u64, is_full_check: bool) {
        let file_bytes = self.sum(|sample| sample.memory.file_bytes);
        self.sampled_file_bytes = self.sampled_file_bytes.max(file_bytes);
        let page_table_bytes = self.sum(|sample| sample.memory.page_table_bytes);
        let mut peak = (self.processes.values())
            .map(|sample| sample.memory.peak_bytes.max(sample.memory.resident_bytes))
            .fold(
                self.sampled_usage.peak_memory_bytes.max(page_table_bytes),
                u64::max,
            );
        let resident_sum = self.sum(|sample| sample.memory.resident_bytes);
        if resident_sum > memory_limit.max(peak)
            || (is_full_check && resident_sum > peak + peak / 8)
        {
            // Shares shift if a process exits during a reading, so the lower of two readings is used.
            let proportional_sum = self.sum_proportional_bytes();
            if proportional_sum > peak {
                peak = peak.max(proportional_sum.min(self.sum_proportional_bytes()));
            }
        }
        self.sampled_usage.peak_memory_bytes = peak;
    }

    /// Returns the resident memory of all processes, counting each shared page once.
    fn sum_proportional_bytes(&self) -> u64 {
        (self.processes.values())
            .filter(|sample| !self.is_vfork_child(&sample.stat))
            .filter_map(|sample| {
                procfs::read_proportional_bytes(sample.live_thread)
                    .or_else(|| Some(procfs::read_memory(sample.live_thread)?.resident_bytes))
            })
            .sum()
    }

    /// Between `vfork` and `exec`, a child has no memory of its own but reports its parent's.
    fn is_vfork_child(&self, stat: &ProcessStat) -> bool {
        self.has_vforked
            && !stat.has_called_exec
            && stat.page_faults < 64
            && self.processes.contains_key(&stat.parent)
    }

    /// Returns true if any thread is running, or is waiting for a core or for its tracer.
    pub fn is_runnable(&self) -> bool {
        self.is_fork_server
            || self.processes.iter().any(|(&pid, sample)| {
                let threads = (sample.stat.thread_count > 1).then(|| procfs::list_threads(pid));
                let thread_stats = threads.into_iter().flatten().filter_map(procfs::read_stat);
                std::iter::once(sample.stat)
                    .chain(thread_stats)
                    .any(|stat| b"Rt".contains(&stat.state))
            })
    }

    /// Returns the id of one live thread of each process.
    pub fn live_threads(&self) -> impl Iterator<Item = i32> {
        self.processes.values().map(|sample| sample.live_thread)
    }
}
