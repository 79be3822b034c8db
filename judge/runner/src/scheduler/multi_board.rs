//! Judges a run of a problem whose `boards_per_run` is above 1. The limits apply to the whole run.
//!
//! A crash or a timeout is traced to its board. If the program also fails on that board alone, only
//! that board fails and the remaining boards get a new run. Otherwise the run as a whole is at fault,
//! and the boards that it never reached fail too.

use super::bisection::find_failing_prefix;
use super::case_executor::{CaseExecutor, CompletedRun};
use super::retry::RetryHandle;
use judge_core::rules::Rules;
use judge_core::text::{Message, message};
use judge_core::verdict::CaseOutcome;
use puzzle::Instance;
use sandbox::SandboxError;

/// Returns the hint for a board that passes alone but fails after `preceding_count` other boards.
pub fn format_state_leak_hint(preceding_count: usize) -> Message {
    message!("hint-fails-after-others", others = preceding_count)
}

impl CaseExecutor<'_> {
    /// Runs the program on `instances` in one process, and returns the outcomes of a non-empty prefix.
    /// If `follows_failure` is set, the first board is tried alone first, which saves a bisection when
    /// the program fails on most boards.
    pub fn judge_multi_board_run(
        &mut self,
        rules: &Rules,
        instances: &[Instance],
        follows_failure: bool,
        retry: RetryHandle<'_>,
    ) -> Vec<CaseOutcome> {
        self.try_judge_multi_board_run(rules, instances, follows_failure, retry)
            .unwrap_or_else(|error| vec![self.check_launch_failure(&instances[0], error)])
    }

    fn try_judge_multi_board_run(
        &mut self,
        rules: &Rules,
        instances: &[Instance],
        follows_failure: bool,
        retry: RetryHandle<'_>,
    ) -> Result<Vec<CaseOutcome>, SandboxError> {
        if follows_failure {
            let first = self.run_with_retry(rules, &instances[..1], retry)?;
            if first.abnormal_verdict.is_some() {
                return Ok(self.check_run(rules, &instances[..1], &first));
            }
        }
        let run = self.run_with_retry(rules, instances, retry)?;
        match run.abnormal_verdict {
            None => Ok(self.check_run(rules, instances, &run)),
            Some(_) => self.trace_failure(rules, instances, run),
        }
    }

    /// Finds the board that made `failed_run` end abnormally, and returns the outcomes up to it.
    fn trace_failure(
        &mut self,
        rules: &Rules,
        instances: &[Instance],
        failed_run: CompletedRun,
    ) -> Result<Vec<CaseOutcome>, SandboxError> {
        let prefix = find_failing_prefix(
            instances.len(),
            failed_run,
            |length| self.run_once(rules, &instances[..length]),
            |run| run.abnormal_verdict.is_none(),
        )?;
        let failing_index = prefix.length - 1;
        let failing_board = &instances[failing_index..prefix.length];
        let Some(preceding_run) = &prefix.preceding_run else {
            return Ok(self.check_run(rules, failing_board, &prefix.failed_run));
        };
        let mut outcomes = self.check_run(rules, &instances[..failing_index], preceding_run);
        let isolated_run = self.run_once(rules, failing_board)?;
        if isolated_run.abnormal_verdict.is_some() {
            outcomes.extend(self.check_run(rules, failing_board, &isolated_run));
        } else {
            let failures = self.check_run(rules, instances, &prefix.failed_run);
            outcomes.extend(failures.into_iter().skip(failing_index));
            outcomes[failing_index].add_hint(format_state_leak_hint(failing_index));
        }
        Ok(outcomes)
    }
}
