//! Solves a batch of boards, on several threads if the batch is large enough to benefit.

use std::cmp::Reverse;
use std::sync::{LazyLock, Mutex};
use std::thread;

use crate::board::{GoalMapping, InputBoard};
use crate::manhattan::Manhattan;
use crate::search::OptimalSearch;

/// Each thread owns its search buffers, so this limit bounds memory on machines with many cores.
const MAX_THREADS: usize = 8;

static CORE_COUNT: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

/// The result of solving one batch.
pub struct SolvedBatch {
    /// One line per board, in input order.
    pub answers: Vec<u8>,
    pub expanded_nodes: u64,
}

/// Solves `boards` with the search `S`. Every board must have the size of `goal`.
pub fn solve_batch<const CELLS: usize, S: OptimalSearch<CELLS>>(
    boards: &[InputBoard],
    goal: &InputBoard,
) -> SolvedBatch {
    let goal = GoalMapping::new(goal);
    let mut answers = vec![Vec::new(); boards.len().div_ceil(S::BOARDS_PER_TASK)];
    let mut tasks: Vec<_> = boards
        .chunks(S::BOARDS_PER_TASK)
        .zip(&mut answers)
        .collect();
    // One hard 4x4 board can cost as much as dozens of others, so it must not start last.
    tasks.sort_by_cached_key(|(boards, _)| {
        let first_board = goal.relabel_tiles(&boards[0]);
        Reverse(Manhattan::sum_distances::<CELLS>(first_board.iter_tiles()))
    });
    let tasks = Mutex::new(tasks.into_iter());
    let take_task = || tasks.lock().ok()?.next();
    let thread_count = limit_thread_count(boards.len() / S::MIN_BOARDS_PER_THREAD);
    let expanded_nodes = sum_over_threads(thread_count, || {
        let mut search = S::new(goal.blank_goal_cell());
        while let Some((boards, answers)) = take_task() {
            *answers = solve_task(boards, &goal, &mut search);
        }
        search.expanded_nodes()
    });
    SolvedBatch {
        answers: answers.concat(),
        expanded_nodes,
    }
}

/// Returns one answer line for each of `boards`.
fn solve_task<const CELLS: usize>(
    boards: &[InputBoard],
    goal: &GoalMapping<CELLS>,
    search: &mut impl OptimalSearch<CELLS>,
) -> Vec<u8> {
    const TYPICAL_LINE_BYTES: usize = 32;
    let mut lines = Vec::with_capacity(boards.len() * TYPICAL_LINE_BYTES);
    for board in boards {
        let start = goal.relabel_tiles(board);
        if start.is_solvable() {
            search.solve_board(&start, &mut lines);
        } else {
            lines.extend(b"unsolvable");
        }
        lines.push(b'\n');
    }
    lines
}

/// Clamps `requested` to between 1 and the smaller of the core count and `MAX_THREADS`.
fn limit_thread_count(requested: usize) -> usize {
    match requested {
        // Reading `CORE_COUNT` opens several files, which is measurable in the time for one board.
        0 | 1 => 1,
        _ => requested.min(*CORE_COUNT).min(MAX_THREADS),
    }
}

/// Runs `worker` on up to `thread_count` threads, the current one included, and sums the results.
/// If a thread fails to spawn, the others process its tasks.
fn sum_over_threads(thread_count: usize, worker: impl Fn() -> u64 + Sync) -> u64 {
    thread::scope(|scope| {
        let handles: Vec<_> = (1..thread_count)
            .map_while(|_| thread::Builder::new().spawn_scoped(scope, &worker).ok())
            .collect();
        let local_sum = worker();
        let joined = handles.into_iter().map(|handle| handle.join());
        let sums = joined.map(|sum| sum.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        local_sum + sums.sum::<u64>()
    })
}
