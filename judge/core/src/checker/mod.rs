//! Turns a program's output into case outcomes: `problem` parses it, `verdict` decides, and this
//! module adds messages and hints in the problem's notation. Every function here is pure.

mod execution;
mod external;
mod failure_pattern;
mod field_selection;
mod format_hints;
mod heuristic;
mod hints;
mod lenient;
mod messages;
mod noise;
mod scanner;
mod search;
mod successors;
mod task;
#[cfg(test)]
mod tests;

pub use execution::{check_batch_answer_count, check_launch_failure};
pub use external::{CheckerReply, format_jury_answer};
pub use failure_pattern::describe_failure_pattern;
pub use heuristic::{VALUE_STATISTIC, find_inconsistency, summarize_heuristic};
pub use lenient::{FormatError, LenientParser};

use crate::problem::{MatchError, trim_whitespace};
use crate::rules::Rules;
use crate::text::{Message, decode, escape_control_characters, message, truncate_middle};
use crate::verdict::{
    AnswerError, CaseOutcome, FailureDetails, MoveCost, PathPosition, ProgramAnswer, RunContext,
    Verdict, WrongAnswerReason, check_answer, check_termination,
};
use puzzle::{Instance, Move, format_path, replay_path};
use sandbox::{ExceededLimit, RunOutcome};
use std::borrow::Cow;
use std::cell::LazyCell;

/// The maximum number of moves stored for the feedback page to replay. A longer path loses its start.
const MAX_STORED_MOVES: usize = 1000;
const MAX_EXCERPT_CHARACTERS: usize = 120;
/// The maximum number of lines stored from each end of a failed case's output.
const MAX_STORED_LINES_PER_END: usize = 20;

/// Removes the grader's paths from text that feedback quotes.
type Redactor<'a> = &'a dyn Fn(&str) -> String;

/// Returns the text of `run` that holds its answers: standard output, or else the problem's output
/// files, each trimmed and on lines of its own.
pub fn get_run_output<'a>(rules: &Rules, run: &'a RunOutcome) -> Cow<'a, [u8]> {
    match &run.output_files[..] {
        _ if rules.problem.output.files.is_empty() => Cow::Borrowed(&run.stdout),
        [file] => Cow::Borrowed(file.as_deref().unwrap_or_default()),
        files => Vec::from_iter(files.iter().flatten().map(|file| trim_whitespace(file)))
            .join(&b'\n')
            .into(),
    }
}

/// Returns one outcome for each of the `instances` of `run`. An exceeded limit takes precedence over
/// a crash, and a crash over the answers. `check_answers` gets the output of a run that ended
/// normally.
pub fn check_run(
    rules: &Rules,
    context: &RunContext<'_>,
    instances: &[Instance],
    run: &RunOutcome,
    check_answers: impl FnOnce(&[u8]) -> Vec<CaseOutcome>,
) -> Vec<CaseOutcome> {
    let output = &*get_run_output(rules, run);
    let mut files = std::iter::zip(&rules.problem.output.files, &run.output_files);
    let missing_file = files.find_map(|(name, contents)| contents.is_none().then_some(name));
    let mut outcomes = match (check_termination(context, run), missing_file) {
        (Some((verdict, message)), _) => {
            let mut outcomes = Vec::from_iter(
                instances
                    .iter()
                    .map(|instance| CaseOutcome::new(verdict, &message, instance)),
            );
            if let ([instance], [outcome]) = (instances, &mut outcomes[..]) {
                let was_idle = run.exceeded_limit == Some(ExceededLimit::IdleTime);
                let details = outcome.details_mut();
                details.hints.extend(hints::diagnose_failed_run(
                    rules,
                    instance,
                    verdict,
                    run.termination,
                    was_idle,
                    output,
                ));
                details.record_output(output, &context.redact);
            }
            outcomes
        }
        (None, Some(file)) => instances
            .iter()
            .map(|instance| reject_missing_file(file, instance, run))
            .collect(),
        (None, None) => check_answers(output),
    };
    for outcome in &mut outcomes {
        outcome.record_run_details(context, run);
        // The log of a run with several boards could reveal all of them to the student.
        if let Some(details) = outcome.details.as_mut().filter(|_| instances.len() > 1) {
            details.stderr.clear();
        }
    }
    outcomes
}

fn reject_missing_file(file: &str, instance: &Instance, run: &RunOutcome) -> CaseOutcome {
    let hint = (!trim_whitespace(&run.stdout).is_empty())
        .then(|| message!("hint-write-the-file", file = file));
    reject_answer(
        instance,
        WrongAnswerReason::Malformed,
        message!("verdict-no-file", file = file),
        hint,
    )
}

/// Returns one outcome for each of `instances`, given the `output` of a run that ended normally.
/// `lenient_parser`, if given, is tried on malformed output.
pub fn check_output(
    rules: &Rules,
    instances: &[Instance],
    output: &[u8],
    lenient_parser: Option<&LenientParser>,
    redact: Redactor<'_>,
) -> Vec<CaseOutcome> {
    let strict_outcomes = match instances {
        [instance] => vec![check_answer_text(rules, 1, instance, output, redact)],
        _ => check_multi_board_output(rules, instances, output, redact),
    };
    let is_malformed = || {
        strict_outcomes
            .iter()
            .any(|outcome| outcome.reason == Some(WrongAnswerReason::Malformed))
    };
    let lenient_answers = lenient_parser
        .filter(|_| rules.problem.output.task.is_path() && is_malformed())
        .and_then(|parser| parser.parse_answers(rules, instances, output));
    match lenient_answers {
        Some(answers) => std::iter::zip(instances, answers)
            .map(|(instance, answer)| check_parsed_answer(rules, instance, answer))
            .collect(),
        None => strict_outcomes,
    }
}

fn check_multi_board_output(
    rules: &Rules,
    instances: &[Instance],
    output: &[u8],
    redact: Redactor<'_>,
) -> Vec<CaseOutcome> {
    let (format, board_count) = (&rules.problem.output, instances.len());
    let mut ranges = format.split_answers(output, board_count, instances[0].start.shape());
    // Text after the last answer becomes part of that answer.
    if ranges.len() > board_count {
        ranges.pop();
        ranges[board_count - 1].end = output.len();
    }
    let has_only_misplaced_lines =
        LazyCell::new(|| format_hints::is_correct_ignoring_blank_lines(rules, instances, output));
    let mut outcomes = Vec::with_capacity(board_count);
    for (index, instance) in instances.iter().enumerate() {
        let text = ranges
            .get(index)
            .map_or(&[][..], |range| &output[range.clone()]);
        let mut outcome = check_answer_text(rules, index + 1, instance, text, redact);
        if outcome.verdict == Verdict::Wa && *has_only_misplaced_lines {
            let hint = Some(hints::describe_blank_line_layout(format));
            outcome = reject_answer(
                instance,
                WrongAnswerReason::Malformed,
                message!("verdict-misplaced"),
                hint,
            );
            outcome.details_mut().record_output(text, redact);
        } else if outcome.verdict == Verdict::Wa && index >= ranges.len() {
            let hint = (ranges.len() == 1).then(|| hints::describe_only_first_answered(rules));
            outcome = reject_answer(
                instance,
                WrongAnswerReason::NotAtGoal,
                message!("verdict-unanswered"),
                hint,
            );
        }
        // The position of a board among the thousands that a heuristic gets would not help a student.
        if outcome.verdict.is_failure() && !format.task.is_heuristic() {
            outcome.message = message!(
                "verdict-in-run",
                case = index + 1,
                boards = board_count,
                message = outcome.message
            );
            // The last answer's text may extend over the rest of the run, and reveal its boards.
            outcome.details_mut().output_lines.clear();
        }
        outcomes.push(outcome);
    }
    outcomes
}

/// Checks `text` as the answer for `instance`, which is board number `case` of its run.
pub fn check_answer_text(
    rules: &Rules,
    case: usize,
    instance: &Instance,
    text: &[u8],
    redact: Redactor<'_>,
) -> CaseOutcome {
    let (format, text) = (&rules.problem.output, trim_whitespace(text));
    if !format.task.is_path() {
        let mut outcome = task::check_task_answer(rules.problem, case, instance, text);
        if outcome.verdict != Verdict::Ac {
            outcome.details_mut().record_output(text, redact);
        }
        return outcome;
    }
    let reject =
        |message, hint| reject_answer(instance, WrongAnswerReason::Malformed, message, hint);
    let mut outcome = match format.parse_answer(text, case, instance) {
        Ok(answer) => check_parsed_answer(rules, instance, answer),
        Err(_) if text.is_empty() => reject(message!("verdict-empty"), None),
        Err(MatchError::Ambiguous) => reject(
            message!("verdict-ambiguous"),
            Some(message!("hint-ambiguous")),
        ),
        Err(MatchError::NoMatch) => reject(
            messages::describe_malformed_output(format, instance),
            format_hints::diagnose_malformed_output(format, case, instance, text),
        ),
    };
    if outcome.verdict != Verdict::Ac {
        let details = outcome.details_mut();
        details
            .hints
            .extend(format_hints::suggest_other_problem(rules, instance, text));
        details.record_output(text, redact);
    }
    outcome
}

fn check_parsed_answer(rules: &Rules, instance: &Instance, answer: ProgramAnswer) -> CaseOutcome {
    let rule = rules.get_path_rule();
    let result = check_answer(&rule, instance, &answer);
    let ProgramAnswer {
        solution,
        statistics,
        ..
    } = answer;
    let mut outcome = CaseOutcome::new(Verdict::Ac, Message::default(), instance);
    outcome.move_count = solution.move_count();
    outcome.statistics = statistics;
    if rule.move_cost == MoveCost::Tile {
        outcome.cost = solution.compute_cost(instance.start, rule.move_cost);
    }
    let Err(error) = result else {
        if outcome.count_excess_moves() > 0 {
            outcome.message = messages::describe_answer_error(
                rules,
                instance,
                &solution,
                AnswerError::NotShortest,
            );
        }
        if let Some(search) = rules.problem.output.search {
            search::check_expansion_count(search, instance, &mut outcome);
        }
        return outcome;
    };
    outcome.reason = error.reason();
    outcome.verdict = outcome.reason.map_or(Verdict::Je, |_| Verdict::Wa);
    outcome.message = messages::describe_answer_error(rules, instance, &solution, error);
    let details = outcome.details_mut();
    details.hints.extend(hints::diagnose_answer_error(
        rules, instance, &solution, error,
    ));
    match error {
        AnswerError::WrongStart => {}
        AnswerError::WrongTile { index, .. } => {
            details.record_path(instance, &solution.moves()[..index])
        }
        _ => details.record_path(instance, &solution.moves()),
    }
    outcome
}

fn reject_answer(
    instance: &Instance,
    reason: WrongAnswerReason,
    message: Message,
    hint: Option<Message>,
) -> CaseOutcome {
    let mut outcome = CaseOutcome::new(Verdict::Wa, message, instance);
    outcome.reason = Some(reason);
    outcome.details_mut().hints.extend(hint);
    outcome
}

impl FailureDetails {
    /// Stores the moves of `path` up to its first illegal one, and the board that they lead to.
    fn record_path(&mut self, instance: &Instance, path: &[Move]) {
        let replayed = replay_path(instance.start, path.iter().copied());
        let (length, end) = replayed.map_or_else(
            |illegal| (illegal.index + 1, illegal.board),
            |end| (path.len(), end),
        );
        let (dropped, stored) = path[..length].split_at(length.saturating_sub(MAX_STORED_MOVES));
        self.path = format_path(stored);
        let stored_start = replay_path(instance.start, dropped.iter().copied())
            .ok()
            .filter(|_| !dropped.is_empty());
        self.path_start = stored_start.map(|board| PathPosition {
            moves: dropped.len(),
            board,
        });
        self.final_board =
            Some(end).filter(|&end| length > 0 && (replayed.is_err() || end != instance.goal));
    }

    /// Stores `output`, which may have any size, as one short line and as a bounded list of lines.
    fn record_output(&mut self, output: &[u8], redact: Redactor<'_>) {
        let text = redact(&decode(trim_whitespace(output)));
        self.output_excerpt = format_excerpt(&text);
        let first_lines = text.lines().take(2 * MAX_STORED_LINES_PER_END + 1);
        let mut lines = Vec::from_iter(first_lines);
        if lines.len() > 2 * MAX_STORED_LINES_PER_END {
            let last_lines = Vec::from_iter(text.lines().rev().take(MAX_STORED_LINES_PER_END));
            lines.truncate(MAX_STORED_LINES_PER_END);
            lines.push("…");
            lines.extend(last_lines.iter().rev());
        }
        if lines.len() > 1 {
            self.output_lines = lines
                .iter()
                .map(|line| format_excerpt(&line.trim_end().replace('\t', "    ")))
                .collect();
        }
    }
}

fn format_excerpt(text: &str) -> String {
    escape_control_characters(&truncate_middle(text, MAX_EXCERPT_CHARACTERS))
}
