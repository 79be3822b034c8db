//! The lenient score: what a program earns if format errors in its build and output are tolerated.

use super::setup::tolerate_windows_paths;
use super::{DiagnosticTarget, generate_easy_boards};
use crate::scheduler::CaseExecutor;
use crate::submission::Program;
use judge_core::checker::{FormatError, LenientParser, check_output, get_run_output};
use judge_core::result::{GroupResult, LenientScore, SubmissionResult};
use judge_core::text::Message;
use judge_core::verdict::{Verdict, WrongAnswerReason};
use puzzle::Instance;

/// A board and the program's output for it.
type OutputSample = (Instance, Vec<u8>);

/// Returns the lenient score of `target`, if it is higher than the score of `strict_result`.
pub fn compute_lenient_score(
    target: &DiagnosticTarget<'_>,
    strict_result: &SubmissionResult,
) -> Option<LenientScore> {
    let (mut program, mut format_errors) = build_leniently(target, strict_result)?;
    format_errors.extend(tolerate_windows_paths(target, &mut program));
    let outcomes = || strict_result.cases().map(|indexed| &indexed.case.outcome);
    let has_malformed_output =
        outcomes().any(|outcome| outcome.reason == Some(WrongAnswerReason::Malformed));
    let never_exits_normally =
        outcomes().all(|outcome| !matches!(outcome.verdict, Verdict::Ac | Verdict::Wa));
    if format_errors.is_empty() && !has_malformed_output && !never_exits_normally {
        return None;
    }
    let requires_newline = never_exits_normally && format_errors.is_empty();
    let parser = infer_parser(target, &program, requires_newline)?;
    let (scheduler, suite) = (target.scheduler, target.suite);
    let groups = scheduler.judge_groups_leniently(&program, suite, &parser);
    let pass_counts = groups.iter().map(GroupResult::count_passes).collect();
    let score =
        SubmissionResult::new(String::new(), None, suite, scheduler.sandbox, groups).score()?;
    format_errors.extend(
        parser
            .into_format_errors()
            .into_iter()
            .map(FormatError::describe),
    );
    (Some(score) > strict_result.score() && !format_errors.is_empty()).then_some(LenientScore {
        score,
        format_errors,
        pass_counts,
    })
}

/// Returns the program to judge leniently, and the format errors that its build tolerated.
fn build_leniently(
    target: &DiagnosticTarget<'_>,
    strict_result: &SubmissionResult,
) -> Option<(Program, Vec<Message>)> {
    let (compiler, submission, arguments) =
        (target.compiler, target.submission, target.program_arguments);
    match compiler.prepare_leniently(submission, arguments).ok()? {
        Some(lenient) => Some((lenient.program, lenient.format_errors)),
        None if strict_result.build_failure.is_some() => None,
        None => Some((
            compiler.prepare_program(submission, arguments).ok()?,
            Vec::new(),
        )),
    }
}

/// Infers a parser from the output of `program` on easy boards, and returns it if it accepts at least
/// one of those outputs. If `requires_newline` is set, the program is known to fail on the plain input,
/// so only input with extra newlines is tried.
fn infer_parser(
    target: &DiagnosticTarget<'_>,
    program: &Program,
    requires_newline: bool,
) -> Option<LenientParser> {
    let rules = target.get_rules();
    let (appends_newline, samples) = [false, true]
        .into_iter()
        .filter(|&appends_newline| appends_newline || !requires_newline)
        .find_map(|appends_newline| {
            Some((
                appends_newline,
                collect_samples(target, program, appends_newline)?,
            ))
        })?;
    // A parser records the format errors that it meets, so the test uses a separate one.
    let test_parser = LenientParser::from_samples(&rules, &samples, appends_newline);
    let accepts_any = samples.iter().any(|(board, output)| {
        let outcomes = check_output(
            &rules,
            &[*board],
            output,
            Some(&test_parser),
            &str::to_owned,
        );
        outcomes[0].verdict == Verdict::Ac
    });
    accepts_any.then(|| LenientParser::from_samples(&rules, &samples, appends_newline))
}

/// Returns the output of `program` on each easy board, or `None` if any run ends abnormally.
fn collect_samples(
    target: &DiagnosticTarget<'_>,
    program: &Program,
    appends_newline: bool,
) -> Option<Vec<OutputSample>> {
    let rules = target.get_rules();
    let parser = LenientParser::from_samples(&rules, &[], appends_newline);
    let mut executor =
        CaseExecutor::new(program, target.scheduler.sandbox).with_lenient_parser(Some(&parser));
    let samples = generate_easy_boards(rules).into_iter().map(|board| {
        let completed = executor.run_once(&rules, &[board]).ok()?;
        let output = get_run_output(&rules, &completed.run);
        completed
            .abnormal_verdict
            .is_none()
            .then(|| (board, output.to_vec()))
    });
    samples.collect()
}
