//! `judge prove`.

use super::destinations::{ReportDestinations, list_inputs};
use super::errors::{HostError, UsageError};
use super::options::{RuleFlags, SchedulerFlags, create_rerun_command, resolve_submission_path};
use super::outputs::{CommandReport, ReportFlags};
use super::part_flag::PartFlag;
use super::{console, to_exit_code};
use crate::prove::{Proof, ProofObserver, ProofPlan, ProofScope};
use crate::report::failure::{self, RerunCommand};
use crate::report::json;
use crate::report::prove_text::{self, ProofReport};
use crate::report::test_report::TestReport;
use indicatif::ProgressBar;
use judge_core::error::{JudgeError, Result};
use judge_core::result::CaseResult;
use judge_core::rules::Rules;
use judge_core::suite::{Case, Suite, writer};
use judge_core::text::{decode_file_name, format_count};
use judge_core::units::TimeLimit;
use judge_core::verdict::Verdict;
use judge_runner::options::JudgeOptions;
use judge_runner::scheduler::{InputMode, Scheduler};
use judge_runner::selection::generate_near_goal_suite;
use judge_runner::session::{BuiltPart, Session};
use signal_hook::consts::{SIGINT, SIGTERM};
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

/// Run a program on every board, and find the easiest one that it fails
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge prove ./solver --batch --shortest
  judge prove main.cpp --sample 5000 --all --save failures.yaml")]
pub struct ProveArgs {
    /// An executable, a script, a source file, or a directory or archive of sources
    submission: PathBuf,
    /// Arguments for the program, which may read the files that they name
    #[arg(last = true)]
    arguments: Vec<OsString>,
    /// Give many boards to one process, and read one answer for each
    #[arg(long)]
    batch: bool,
    /// Run only this many boards: the edge cases, and others at random
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroUsize>,
    /// The seed of the order in which boards are run
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Run only boards within this many moves of the goal, and as many unsolvable ones
    #[arg(long, value_name = "MOVES")]
    max_distance: Option<u8>,
    /// Stop after this long, for each part. Fails if the boards of --sample or --max-distance are not finished
    #[arg(long, value_name = "TIME")]
    max_time: Option<TimeLimit>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    scheduler: SchedulerFlags,
    #[command(flatten)]
    part: PartFlag,
    #[command(flatten)]
    reports: ReportFlags,
    /// Write the failing boards, if any, to a new case file. With parts, those of the first that fails
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

/// Shows the progress of a proof, and cancels it at the deadline or on a signal.
struct TerminalObserver<'a> {
    rules: Rules,
    rerun: &'a RerunCommand,
    progress_bar: ProgressBar,
    deadline: Option<Instant>,
    /// The number of the signal that was received, or 0.
    signal_number: &'a AtomicUsize,
}

impl ProofObserver for TerminalObserver<'_> {
    fn is_cancelled(&self) -> bool {
        self.signal_number.load(Relaxed) != 0
            || self
                .deadline
                .is_some_and(|deadline| Instant::now() > deadline)
    }

    fn on_board_checked(&self) {
        self.progress_bar.inc(1);
    }

    fn on_first_failure(&self, case: &CaseResult, easier_count: usize) {
        if easier_count > 0 {
            let failure =
                failure::render_case("First failure", &self.rules, case, Some(self.rerun));
            let boards = format_count(easier_count, "board");
            let text =
                format!("{failure}Looking for an easier one among {boards}. Ctrl-C stops.\n");
            self.progress_bar.suspend(|| console::print_stderr(&text));
        }
        self.progress_bar.reset();
        self.progress_bar.set_length(easier_count as u64);
    }
}

pub fn main(args: &ProveArgs) -> Result<ExitCode> {
    let options = args.scheduler.add_to(args.rules.to_options());
    let destinations = ReportDestinations::new(
        &[&args.reports.json, &args.reports.junit, &args.save],
        &list_inputs(&options, &[&args.submission], &args.arguments),
    )?;
    let smoke_test_suite = create_smoke_test_suite(args, &options)?;
    let session = destinations
        .check_setup(Session::new(&options, &smoke_test_suite))?
        .with_program_arguments(&args.arguments);
    let submission = destinations
        .check_setup(session.build_submission(&resolve_submission_path(&args.submission)))?;
    destinations.remove_stale_reports()?;

    let rerun = create_rerun_command(&options, &args.submission, &args.arguments);
    let signal_number = register_signal_handlers()?;
    let parts = submission.parts.iter();
    let reports = Vec::from_iter(
        parts.map(|part| prove_part(args, session.scheduler, part, &rerun, &signal_number)),
    );
    save_failures(args, &reports, &destinations)?;
    let mut build_failures = reports
        .iter()
        .filter_map(|report| report.proof.build_failure.as_ref());
    let judge_error = build_failures.find(|failure| failure.verdict == Verdict::Je);
    args.reports.write_reports(
        &destinations,
        &CommandReport {
            text: prove_text::render(&reports, &rerun),
            render_json: &|| json::render_proofs(&reports),
            list_tests: &|| {
                TestReport::from_parts(
                    reports
                        .iter()
                        .map(|part| TestReport::from_proof(part, &rerun)),
                )
            },
            suite: None,
            judge_error: judge_error.map(|failure| &*failure.message),
        },
    )?;
    Ok(get_exit_code(&reports, signal_number.load(Relaxed)))
}

/// Returns a suite with the rules of each part, and easy boards for choosing among several programs.
fn create_smoke_test_suite(args: &ProveArgs, options: &JudgeOptions) -> Result<Suite> {
    args.part
        .create_suite(options, |rules| match rules.problem {
            problem if args.batch && !problem.can_batch() => {
                Err(JudgeError::user(UsageError::BatchUnsupported { problem }))
            }
            _ => Ok(generate_near_goal_suite(rules)),
        })
}

/// `signal_number` is that of the signal which was received, or 0.
fn get_exit_code(reports: &[ProofReport], signal_number: usize) -> ExitCode {
    let has_failed = reports
        .iter()
        .any(|report| report.proof.get_verdict() != Verdict::Ac);
    let is_interrupted = reports.iter().any(|report| report.proof.is_interrupted);
    // An interrupted gate must not pass.
    if signal_number != 0 && is_interrupted && !has_failed {
        return ExitCode::from(128 + signal_number as u8);
    }
    to_exit_code(reports.iter().all(ProofReport::has_passed))
}

/// Returns the cell in which `SIGINT` and `SIGTERM` store their number.
fn register_signal_handlers() -> Result<Arc<AtomicUsize>> {
    let signal_number = Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, signal_number.clone(), signal as usize)
            .map_err(|error| JudgeError::host(HostError::Signals(error)))?;
    }
    Ok(signal_number)
}

fn prove_part(
    args: &ProveArgs,
    scheduler: Scheduler,
    part: &BuiltPart<'_>,
    rerun: &RerunCommand,
    signal_number: &AtomicUsize,
) -> ProofReport {
    let rules = part.suite.groups[0].config.rules;
    let scope = ProofScope {
        max_distance: args.max_distance,
        sample: args.sample.map(usize::from),
        seed: args.seed,
    };
    let input_mode = match args.batch {
        true => InputMode::Batch,
        false => InputMode::PerProblem,
    };
    let plan = ProofPlan::new(rules, scope, input_mode);
    let start_time = Instant::now();
    let observer = TerminalObserver {
        rules,
        rerun,
        progress_bar: console::create_progress_bar(plan.instances.len(), "boards"),
        deadline: args.max_time.map(|limit| start_time + limit.to_duration()),
        signal_number,
    };
    let proof = match &part.program {
        Ok(program) => plan.execute(&scheduler, program, &observer),
        Err(failure) => Proof {
            build_failure: Some(failure.clone()),
            ..Proof::default()
        },
    };
    ProofReport {
        submission: decode_file_name(&args.submission),
        language: part
            .program
            .iter()
            .find_map(|program| program.get_language_label()),
        sandbox: scheduler.sandbox.into(),
        duration: start_time.elapsed(),
        plan,
        proof,
    }
}

/// Writes the failing boards of the first of `reports` that has any to the file in `--save`.
fn save_failures(
    args: &ProveArgs,
    reports: &[ProofReport],
    destinations: &ReportDestinations,
) -> Result<()> {
    let has_failures = |report: &&ProofReport| {
        !report.proof.failures.is_empty() && report.proof.build_failure.is_none()
    };
    let Some(report @ ProofReport { proof, .. }) = reports.iter().find(has_failures) else {
        return Ok(());
    };
    destinations.write(&args.save, || {
        let cases = Vec::from_iter(
            proof
                .failures
                .iter()
                .map(|failure| Case::from(failure.instance)),
        );
        let directory = args.save.as_deref().and_then(Path::parent);
        writer::format_case_file(
            None,
            &report.plan.rules,
            &cases,
            directory.unwrap_or(Path::new("")),
        )
    })
}
