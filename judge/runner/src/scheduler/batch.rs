//! `prove --batch`: feeds many boards to one process, and traces a crash, a timeout or a missing
//! answer to its board.
//!
//! The process gets the limits of a single case, so a batch that passes shows that every board in it
//! is within the limits. A batch that exceeds a limit is not a failure: it is made smaller.

use super::bisection::find_failing_prefix;
use super::case_executor::CompletedRun;
use super::multi_board::format_state_leak_hint;
use super::retry::RetryHandle;
use super::{CaseExecutor, CaseQueue, Chunk, PoolWorker, RetryBudget};
use judge_core::checker::{check_answer_text, check_batch_answer_count, get_run_output};
use judge_core::rules::Rules;
use judge_core::suite::generator::list_boards_near_goal;
use judge_core::text::message;
use judge_core::verdict::{CaseOutcome, Verdict};
use puzzle::Instance;
use sandbox::SandboxError;
use std::ops::Range;

/// Chunks double in size from this minimum, so that an early failure is found quickly.
const MIN_CHUNK_SIZE: usize = 64;
const MAX_CHUNK_SIZE: usize = 32_768;

/// Judges chunks of boards with as few processes as the limits allow.
pub struct BatchWorker<'a> {
    executor: CaseExecutor<'a>,
    queues: &'a [CaseQueue<'a>],
    retry_budget: &'a RetryBudget,
    /// The maximum number of boards for the next process.
    batch_size: usize,
    /// The index after the last judged board, which distinguishes the rest of a chunk from a new one.
    next_index: usize,
}

/// The runs with which one call of [`BatchWorker::process_items`] judges its boards.
struct BatchRunner<'a, 'b> {
    executor: &'b mut CaseExecutor<'a>,
    rules: &'b Rules,
    retry: RetryHandle<'b>,
}

/// One process and its output, split into answers.
struct BatchRun {
    completed: CompletedRun,
    board_count: usize,
    /// Byte ranges of the output. There is one more than `board_count` if the program printed too much.
    answers: Vec<Range<usize>>,
}

impl<'a> BatchWorker<'a> {
    pub fn new(
        executor: CaseExecutor<'a>,
        queues: &'a [CaseQueue<'a>],
        retry_budget: &'a RetryBudget,
    ) -> BatchWorker<'a> {
        BatchWorker {
            executor,
            queues,
            retry_budget,
            batch_size: MAX_CHUNK_SIZE,
            next_index: 0,
        }
    }
}

impl PoolWorker for BatchWorker<'_> {
    type Result = CaseOutcome;

    /// A program may carry state between boards, so chunk boundaries must not depend on the job count.
    fn get_chunk_size(&self, start: usize, _fair_share: usize) -> usize {
        start.clamp(MIN_CHUNK_SIZE, MAX_CHUNK_SIZE)
    }

    fn process_items(&mut self, chunk: &Chunk<'_>) -> Vec<CaseOutcome> {
        let CaseQueue { rules, instances } = &self.queues[chunk.queue_index];
        let (start, instances) = (chunk.items.start, &instances[chunk.items.clone()]);
        if start != self.next_index || start.is_power_of_two() {
            self.batch_size = MAX_CHUNK_SIZE;
        }
        let mut runner = BatchRunner {
            executor: &mut self.executor,
            rules,
            retry: self.retry_budget.create_handle(chunk),
        };
        let outcomes = runner
            .judge_prefix(instances, &mut self.batch_size)
            .unwrap_or_else(|error| vec![self.executor.check_launch_failure(&instances[0], error)]);
        self.next_index = start + outcomes.len();
        outcomes
    }
}

impl BatchRunner<'_, '_> {
    /// Returns the outcomes of a non-empty prefix of `instances`, and adapts `batch_size` to the number
    /// of boards that the program can answer within the limits.
    fn judge_prefix(
        &mut self,
        instances: &[Instance],
        batch_size: &mut usize,
    ) -> Result<Vec<CaseOutcome>, SandboxError> {
        loop {
            let instances = &instances[..instances.len().min(*batch_size)];
            let run = self.run_batch(instances)?;
            if run.is_complete() {
                *batch_size = batch_size.saturating_mul(2);
                return Ok(self.check_answers(instances, &run).collect());
            } else if !run.has_exceeded_limit() || instances.len() == 1 {
                return self.trace_failure(instances, run);
            }
            // Correct answers printed before the limit was reached count, except for the last board's:
            // one board must remain to account for the abnormal ending.
            let accepted: Vec<_> = self
                .check_answers(&instances[..instances.len() - 1], &run)
                .take_while(|outcome| outcome.verdict == Verdict::Ac)
                .collect();
            if !accepted.is_empty() {
                *batch_size = accepted.len();
                return Ok(accepted);
            }
            *batch_size = instances.len().div_ceil(4);
        }
    }

    fn run_batch(&mut self, instances: &[Instance]) -> Result<BatchRun, SandboxError> {
        let rules = self.rules;
        let completed = match instances {
            [_] => self.executor.run_with_retry(rules, instances, self.retry)?,
            _ => self.executor.run_once(rules, instances)?,
        };
        let whole_output = get_run_output(rules, &completed.run);
        let mut output = &*whole_output;
        // The last line may lack its newline, unless the program was stopped while printing it.
        if completed.abnormal_verdict.is_some() {
            let last_newline = output.iter().rposition(|&byte| byte == b'\n');
            output = &output[..last_newline.map_or(0, |index| index + 1)];
        }
        let (board_count, shape) = (instances.len(), instances[0].start.shape());
        let answers = rules
            .problem
            .output
            .split_answers(output, board_count, shape);
        Ok(BatchRun {
            completed,
            board_count,
            answers,
        })
    }

    /// Returns the outcome of each of `instances` that has an answer in `run`.
    fn check_answers<'r>(
        &'r self,
        instances: &'r [Instance],
        run: &'r BatchRun,
    ) -> impl Iterator<Item = CaseOutcome> {
        let (rules, program) = (self.rules, self.executor.program);
        let output = get_run_output(rules, &run.completed.run);
        let answers = (1..).zip(instances).zip(&run.answers);
        answers.map(move |((case_number, instance), range)| {
            let redact = |text: &str| program.redact_paths(text);
            check_answer_text(
                rules,
                case_number,
                instance,
                &output[range.clone()],
                &redact,
            )
        })
    }

    /// Finds the board that made `failed_run` incomplete, and returns the outcomes up to it.
    fn trace_failure(
        &mut self,
        instances: &[Instance],
        failed_run: BatchRun,
    ) -> Result<Vec<CaseOutcome>, SandboxError> {
        let prefix = find_failing_prefix(
            instances.len(),
            failed_run,
            |length| self.run_batch(&instances[..length]),
            BatchRun::is_complete,
        )?;
        let preceding_run = prefix.preceding_run.iter();
        let mut outcomes =
            Vec::from_iter(preceding_run.flat_map(|run| self.check_answers(instances, run)));
        // A limit that several boards exceeded together is no board's failure.
        if !prefix.failed_run.has_exceeded_limit() || prefix.length == 1 {
            outcomes.push(self.check_last_board(&instances[..prefix.length], prefix.failed_run)?);
        }
        Ok(outcomes)
    }

    /// Returns the outcome of the last of `instances`, which is the board that made `run` incomplete.
    fn check_last_board(
        &mut self,
        instances: &[Instance],
        mut run: BatchRun,
    ) -> Result<CaseOutcome, SandboxError> {
        let index = instances.len() - 1;
        let last_board = &instances[index..];
        let is_unanswered = run.completed.abnormal_verdict.is_none() && run.answers.len() <= index;
        run.discard_answers_before(index);
        let mut outcomes = self
            .executor
            .check_run(self.rules, last_board, &run.completed);
        let mut outcome = check_batch_answer_count(outcomes.remove(0), is_unanswered);

        let passes_alone = index > 0 && self.run_batch(last_board)?.is_complete();
        let answers_only_first = match index {
            0 if is_unanswered => self.answers_one_of_two_boards(&last_board[0])?,
            1 => is_unanswered && passes_alone,
            _ => false,
        };
        outcome.details_mut().answered_only_first = answers_only_first;
        if answers_only_first {
            outcome.add_hint(message!("hint-answers-once"));
        } else if passes_alone {
            outcome.add_hint(format_state_leak_hint(index));
        }
        Ok(outcome)
    }

    /// Tests whether the program answers only its first board. An empty output does not show that,
    /// because the first board may be the goal, whose path is empty.
    fn answers_one_of_two_boards(&mut self, instance: &Instance) -> Result<bool, SandboxError> {
        let run = self.run_batch(&list_boards_near_goal(instance.goal)[1..3])?;
        Ok(run.answers.len() == 1)
    }
}

impl BatchRun {
    /// Returns true if the process exited normally with exactly one answer for each board.
    fn is_complete(&self) -> bool {
        self.completed.abnormal_verdict.is_none() && self.answers.len() == self.board_count
    }

    fn has_exceeded_limit(&self) -> bool {
        matches!(
            self.completed.abnormal_verdict,
            Some(Verdict::Tle | Verdict::Mle | Verdict::Ole)
        )
    }

    /// Removes the output that precedes answer `index`, or all of it if there is no such answer.
    fn discard_answers_before(&mut self, index: usize) {
        let run = &mut self.completed.run;
        let output = run
            .output_files
            .iter_mut()
            .flatten()
            .next()
            .unwrap_or(&mut run.stdout);
        let start = self
            .answers
            .get(index)
            .map_or(output.len(), |range| range.start);
        output.drain(..start);
    }
}
