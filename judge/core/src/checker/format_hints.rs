//! Hints for output that does not match the answer template.

use super::messages::get_unsolvable_answer;
use super::scanner::{MoveSpelling, ScanResult, ScannedAnswer, ScannedValue, scan_output};
use crate::problem::{OutputFormat, Placeholder, Problem, Template, trim_whitespace};
use crate::rules::Rules;
use crate::text::{Message, decode, message, truncate_middle};
use crate::verdict::{PathRule, ProgramAnswer, Solution, check_answer};
use puzzle::{Instance, Move};

/// Longer output is scanned only at its two ends.
const MAX_SCANNED_CHARACTERS: usize = 30_000;
/// The path that hints use to show the problem's notation.
const EXAMPLE_PATH: [Move; 6] = [
    Move::Up,
    Move::Left,
    Move::Left,
    Move::Down,
    Move::Down,
    Move::Right,
];

/// Returns a hint for the malformed `output` for `instance`, which is board number `case` of its run.
pub fn diagnose_malformed_output(
    format: &OutputFormat,
    case: usize,
    instance: &Instance,
    output: &[u8],
) -> Option<Message> {
    let output = truncate_middle(&decode(output), MAX_SCANNED_CHARACTERS);
    if ["none", "null", "nil", "undefined"].contains(&&*output.to_lowercase()) {
        return Some(message!("hint-printed-none"));
    } else if output.contains("\x1b[") {
        return Some(message!("hint-ansi-escapes"));
    } else if format.moves.names_tile() {
        return None;
    }
    let ScanResult {
        answers,
        has_other_words,
    } = scan_output(format, &output, 1);
    let is_bare = [Placeholder::Path, Placeholder::Count]
        .map(Template::from_placeholder)
        .contains(&format.answer);
    let has_correct = answers
        .iter()
        .any(|answer| has_expected_type(format, answer) && is_correct(instance, answer));
    let are_repeats = answers.len() > 1
        && answers
            .iter()
            .all(|answer| answer.value == answers[0].value);
    let hint = match &answers[..] {
        _ if has_other_words => None,
        [answer] => diagnose_single_value(format, case, instance, answer, is_bare),
        _ if are_repeats && has_correct => Some(message!("hint-answered-twice")),
        [_, _] if format.has_blank_lines => Some(message!("hint-blank-line")),
        _ => None,
    };
    hint.or_else(|| match is_bare {
        true => has_correct.then(|| message!("hint-extra-output")),
        false => has_correct.then(|| message!("hint-other-format")),
    })
}

/// Returns a hint for output that consists of `answer` alone. `is_bare` is true if the answer
/// template is a single placeholder.
fn diagnose_single_value(
    format: &OutputFormat,
    case: usize,
    instance: &Instance,
    answer: &ScannedAnswer,
    is_bare: bool,
) -> Option<Message> {
    let example = format.moves.format_path(instance.start, &EXAMPLE_PATH);
    let lists_moves = format.answer.contains(Placeholder::Path);
    Some(match (&answer.value, is_correct(instance, answer)) {
        (ScannedValue::Unsolvable, true) => message!(
            "hint-unsolvable-wording",
            claim = get_unsolvable_answer(format, case, instance)
        ),
        (ScannedValue::Unsolvable, false) if format.has_path() => message!("hint-solvable-path"),
        (ScannedValue::Unsolvable, false) => message!("hint-solvable-count"),
        (ScannedValue::Number(_), true) if lists_moves => {
            message!("hint-correct-count-for-path", example = example)
        }
        (ScannedValue::Number(_), false) if lists_moves => {
            message!("hint-count-for-path", example = example)
        }
        (ScannedValue::Path(_), true) if !format.has_path() => {
            message!("hint-correct-path-for-count")
        }
        (ScannedValue::Path(_), false) if !format.has_path() => message!("hint-path-for-count"),
        (ScannedValue::Path(_), is_correct) if is_bare => {
            let id = if is_correct {
                "hint-correct-moves-wrong-notation"
            } else {
                "hint-wrong-notation"
            };
            message!(
                id,
                error = describe_spelling(answer.spelling, &example),
                example = example
            )
        }
        _ => return None,
    })
}

fn has_expected_type(format: &OutputFormat, answer: &ScannedAnswer) -> bool {
    match answer.value {
        ScannedValue::Number(_) => !format.has_path(),
        ScannedValue::Path(_) => format.has_path(),
        ScannedValue::Unsolvable => true,
    }
}

/// Returns true if `answer` is a path to the goal, the optimal length, or a true "unsolvable" claim.
fn is_correct(instance: &Instance, answer: &ScannedAnswer) -> bool {
    let solution = match &answer.value {
        ScannedValue::Unsolvable => Solution::Unsolvable,
        ScannedValue::Number(number) if number.fract() == 0.0 => Solution::Count(*number as usize),
        ScannedValue::Number(_) => return false,
        ScannedValue::Path(moves) => Solution::Path(moves.clone()),
    };
    check_answer(&PathRule::default(), instance, &solution.into()).is_ok()
}

/// Describes how a path differs from the notation of `example`.
fn describe_spelling(spelling: Option<MoveSpelling>, example: &str) -> Message {
    match spelling {
        Some(MoveSpelling::List) => message!("hint-notation-list"),
        Some(MoveSpelling::Words) => message!("hint-notation-words"),
        Some(MoveSpelling::LetterCase) if example.to_lowercase() == example => {
            message!("hint-notation-uppercase")
        }
        Some(MoveSpelling::LetterCase) => message!("hint-notation-lowercase"),
        Some(MoveSpelling::Separators) | None => message!("hint-notation-separators"),
    }
}

/// Parses the non-blank lines of `output` as the answers for `instances`. One blank line too many
/// or too few moves every later answer to the line of another board.
pub fn parse_ignoring_blank_lines(
    format: &OutputFormat,
    instances: &[Instance],
    output: &[u8],
) -> Option<Vec<ProgramAnswer>> {
    let mut lines = output
        .split(|&byte| byte == b'\n')
        .filter(|line| !trim_whitespace(line).is_empty());
    let mut answers = Vec::new();
    for (case, instance) in (1..).zip(instances) {
        // Any answer of the expected kind shows which of its lines are blank.
        let any_path = Vec::from_iter((instance.start != instance.goal).then_some(Move::Up));
        let unsolvable = format
            .format_unsolvable(case, instance)
            .filter(|_| !instance.is_solvable());
        let layout = unsolvable.unwrap_or_else(|| format.format_solved(case, instance, &any_path));
        let answer_lines = layout.lines().map(|line| match line.trim() {
            "" => Some(&[][..]),
            _ => lines.next(),
        });
        let text = answer_lines.collect::<Option<Vec<_>>>()?.join(&b'\n');
        answers.push(format.parse_answer(&text, case, instance).ok()?);
    }
    lines.next().is_none().then_some(answers)
}

/// Returns true if every answer in `output` is correct once blank lines are ignored.
pub fn is_correct_ignoring_blank_lines(
    rules: &Rules,
    instances: &[Instance],
    output: &[u8],
) -> bool {
    parse_ignoring_blank_lines(&rules.problem.output, instances, output).is_some_and(|answers| {
        std::iter::zip(instances, &answers).all(|(instance, answer)| {
            check_answer(&rules.get_path_rule(), instance, answer).is_ok()
        })
    })
}

/// Returns a hint that names a built-in problem with the same input for which `output` is correct.
pub fn suggest_other_problem(rules: &Rules, instance: &Instance, output: &[u8]) -> Option<Message> {
    // Empty output is correct for any solved board, so it is no evidence of another problem.
    (!trim_whitespace(output).is_empty()).then_some(())?;
    let problem = rules.problem;
    let mut others = Problem::list_built_in_without_parts();
    let other = others.find(|&other| {
        // An answer in this problem's format that only a stricter rule rejects shows nothing.
        let is_different =
            other.output != problem.output || (other.goal() != problem.goal() && other != problem);
        let has_same_input = (&other.input.board, &other.input.template)
            == (&problem.input.board, &problem.input.template)
            && other.input.boards_per_run == 1
            && other.input.separate_input == problem.input.separate_input
            && other.parts.is_empty()
            && other.output.task.is_path()
            && !other.has_checker();
        is_different && has_same_input && is_correct_for(other, instance, output)
    })?;
    Some(message!("hint-other-problem", problem = other.to_string()))
}

/// Returns true if `output` is a correct answer of `problem` for the start board of `instance`.
fn is_correct_for(problem: Problem, instance: &Instance, output: &[u8]) -> bool {
    let goal = if problem.has_any_goal {
        instance.goal
    } else {
        problem.goal()
    };
    let answer = problem
        .output
        .parse_answer(output, 1, instance)
        .ok()
        .filter(|_| goal.shape() == instance.start.shape());
    answer.is_some_and(|answer| {
        let instance = if goal == instance.goal {
            *instance
        } else {
            Instance::new(instance.start, goal)
        };
        let rules = Rules::from_problem(problem);
        rules.validate_instance(instance).is_ok()
            && check_answer(&rules.get_path_rule(), &instance, &answer).is_ok()
    })
}
