//! A test of another judge, for which this one acts as the special checker.

use super::exchange::read_instances;
use judge_core::checker::check_output;
use judge_core::error::{JudgeError, Result};
use judge_core::problem::{Problem, trim_whitespace};
use judge_core::rules::Rules;
use judge_core::verdict::{CaseOutcome, Verdict, WrongAnswerReason};
use judge_core::yaml::YamlDocument;
use puzzle::{Distance, Instance};

/// testlib skips this at the start of an output file.
const UTF8_BOM: &[u8] = b"\xef\xbb\xbf";

/// The boards of one input file, and the rules under which their answers are checked.
pub struct ExternalTest {
    rules: Rules,
    instances: Vec<Instance>,
}

/// The verdicts that the checker protocols distinguish.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ExternalVerdict {
    Correct,
    Wrong,
    Malformed,
}

/// The jury's own answer is wrong, which usually means that the tests have a different goal.
#[derive(Debug, thiserror::Error)]
#[error("the jury's answer is wrong for goal {goal}: {message}. Check --problem and --goal")]
pub struct JuryAnswerError {
    goal: String,
    message: String,
}

/// Returns the first default problem whose input format `input` matches exactly, or else the default.
pub fn detect_problem(input: &YamlDocument) -> Problem {
    let problem = Problem::list_defaults().find(|&problem| {
        let instances = read_instances(input, &Rules::from_problem(problem), false, Ok);
        instances.is_ok_and(|instances| problem.matches_input_text(&instances, &input.text))
    });
    problem.unwrap_or_default()
}

impl ExternalTest {
    /// Reads the boards in `input`. The other judge chose them, so a board is rejected only if `rules`
    /// need its optimal length and the search cannot find it.
    pub fn read(input: &YamlDocument, rules: Rules) -> Result<ExternalTest> {
        if rules.problem.has_checker() {
            let cause = format!(
                "{} has its own checker. Give that program to the other judge",
                rules.problem
            );
            return Err(JudgeError::InvalidSetting {
                name: "--problem",
                cause,
            });
        }
        let instances = read_instances(input, &rules, false, |instance| match instance.distance {
            Distance::AtLeast(_) if rules.shortest => rules.search_and_validate_instance(instance),
            _ => Ok(instance),
        })?;
        Ok(ExternalTest { rules, instances })
    }

    /// Fails if `answer` is well-formed but wrong. It may be empty or a note, and its paths need not be
    /// shortest.
    pub fn verify_jury_answer(&self, answer: &[u8]) -> Result<(), JuryAnswerError> {
        let rules = Rules {
            shortest: !self.rules.problem.output.has_path(),
            ..self.rules
        };
        let answer = strip_bom(answer);
        let outcome = self.find_deciding_outcome(&rules, answer);
        if matches!(outcome.reason, None | Some(WrongAnswerReason::Malformed))
            || trim_whitespace(answer).is_empty()
        {
            return Ok(());
        }
        Err(JuryAnswerError {
            goal: self.rules.problem.format_board(self.instances[0].goal),
            message: outcome.message.to_string(),
        })
    }

    /// Returns the verdict on `output` and its explanation, with a line for each hint.
    pub fn check_output(&self, output: &[u8]) -> (ExternalVerdict, String) {
        let outcome = self.find_deciding_outcome(&self.rules, strip_bom(output));
        let verdict = match (outcome.verdict, outcome.reason) {
            (Verdict::Ac, _) => ExternalVerdict::Correct,
            (_, Some(WrongAnswerReason::Malformed)) => ExternalVerdict::Malformed,
            _ => ExternalVerdict::Wrong,
        };
        let mut message = outcome.message.to_string();
        let hints = outcome.details.iter().flat_map(|details| &details.hints);
        message.extend(hints.map(|hint| format!("\nHint: {hint}")));
        (verdict, message)
    }

    /// Returns the outcome of the first board that fails, or of the first board if all pass.
    fn find_deciding_outcome(&self, rules: &Rules, output: &[u8]) -> CaseOutcome {
        let mut outcomes = check_output(rules, &self.instances, output, None, &str::to_owned);
        let failure_index = outcomes
            .iter()
            .position(|outcome| outcome.verdict != Verdict::Ac);
        outcomes.swap_remove(failure_index.unwrap_or(0))
    }
}

fn strip_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix(UTF8_BOM).unwrap_or(text)
}
