//! Interprets the reply of an instructor's checker program, which follows testlib's protocol.

use super::{Redactor, format_excerpt};
use crate::rules::Rules;
use crate::text::{Message, decode, message, sanitize_lines};
use crate::verdict::{
    CaseOutcome, MoveCost, RunContext, Verdict, WrongAnswerReason, check_termination,
};
use puzzle::Instance;
use sandbox::{RunOutcome, Termination};

/// Text with which a runtime reports an uncaught error. Python, Java and Node.js then exit with
/// code 1, and Go and the shell with code 2, which must not be taken for the checker's verdict.
const CRASH_MARKERS: [&str; 6] = [
    "Traceback (most recent call last)",
    "Exception in thread ",
    "\n    at ",
    "\ngoroutine ",
    ": Syntax error",
    ": syntax error",
];

/// A checker's verdict on one output.
pub enum CheckerReply {
    Correct,
    Wrong(Option<WrongAnswerReason>, Message),
    /// The checker gave no verdict, for this cause.
    Failed(Message),
}

/// Returns the text of the checker's answer file: the optimal cost of `instance`, or -1 if it is
/// unsolvable. Returns `None` if the cost is unknown.
pub fn format_jury_answer(rules: &Rules, instance: &Instance) -> Option<String> {
    match instance.is_solvable() {
        true => Some(format!(
            "{}\n",
            rules.problem.output.move_cost.find_optimal(instance)?
        )),
        false => Some("-1\n".to_owned()),
    }
}

impl CheckerReply {
    /// Interprets `run`, a run of the checker under `context`.
    pub fn from_run(context: &RunContext<'_>, run: &RunOutcome) -> CheckerReply {
        let Some((verdict, cause)) = check_termination(context, run) else {
            return CheckerReply::Correct;
        };
        let has_crashed = [run.stderr.head(), run.stderr.tail()]
            .map(decode)
            .iter()
            .any(|text| CRASH_MARKERS.iter().any(|marker| text.contains(marker)));
        let reason = match (verdict, run.termination) {
            (Verdict::Re, Termination::Exited(1)) if !has_crashed => None,
            (Verdict::Re, Termination::Exited(2)) if !has_crashed => {
                Some(WrongAnswerReason::Malformed)
            }
            _ => {
                let lines = sanitize_lines(&(context.redact)(&decode(run.stderr.tail())));
                let log = lines[lines.len().saturating_sub(3)..].join(" ");
                return CheckerReply::Failed(message!(
                    "verdict-checker-log",
                    cause = cause,
                    log = log
                ));
            }
        };
        // testlib writes its comment to stderr, and checkers without it often use stdout.
        let streams = [run.stderr.head(), &run.stdout[..]];
        let comment = streams
            .into_iter()
            .map(|bytes| (context.redact)(&decode(bytes)))
            .find(|text| !text.trim().is_empty());
        let first_line = comment
            .as_deref()
            .and_then(|text| text.trim().lines().next());
        CheckerReply::Wrong(
            reason,
            first_line.map_or_else(
                || message!("verdict-checker-rejected"),
                |line| format_excerpt(line).into(),
            ),
        )
    }

    /// Returns the outcome of `output` for `instance`. The answer template does not affect the
    /// verdict, but supplies the move count and the statistics if it matches.
    pub fn into_outcome(
        self,
        rules: &Rules,
        instance: &Instance,
        output: &[u8],
        redact: Redactor<'_>,
    ) -> CaseOutcome {
        let mut outcome = match self {
            CheckerReply::Correct => CaseOutcome::new(Verdict::Ac, Message::default(), instance),
            CheckerReply::Wrong(reason, message) => CaseOutcome {
                reason,
                ..CaseOutcome::new(Verdict::Wa, message, instance)
            },
            CheckerReply::Failed(cause) => {
                return CaseOutcome::new(
                    Verdict::Je,
                    message!("verdict-checker-failed", cause = cause),
                    instance,
                );
            }
        };
        let format = &rules.problem.output;
        if let Ok(answer) = format.parse_answer(output, 1, instance) {
            outcome.move_count = answer.solution.move_count();
            outcome.cost = answer
                .solution
                .compute_cost(instance.start, format.move_cost)
                .filter(|_| format.move_cost == MoveCost::Tile);
            outcome.statistics = answer.statistics;
        }
        if outcome.verdict != Verdict::Ac {
            outcome.details_mut().record_output(output, redact);
        }
        outcome
    }
}
