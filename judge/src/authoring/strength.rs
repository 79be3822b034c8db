//! Tests a suite against reference programs, each in a directory named for its expected verdict.

use crate::prove::{ProofObserver, ProofPlan, ProofScope};
use judge_core::error::{ErrorContext, JudgeError, Result};
use judge_core::files::is_os_metadata;
use judge_core::result::{CaseResult, SubmissionResult};
use judge_core::text::{decode_file_name, escape_control_characters};
use judge_core::verdict::{CaseOutcome, Verdict, WrongAnswerReason};
use judge_runner::scheduler::{InputMode, Scheduler};
use judge_runner::session::{BuiltPart, Session};
use judge_runner::submission::Program;
use serde::de::{Deserialize, value};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// The directory names of Kattis packages, which are accepted besides the verdict codes.
const KATTIS_NAMES: [(Verdict, &str); 7] = [
    (Verdict::Ac, "accepted"),
    (Verdict::Wa, "wrong_answer"),
    (Verdict::Tle, "time_limit_exceeded"),
    (Verdict::Mle, "memory_limit_exceeded"),
    (Verdict::Ole, "output_limit_exceeded"),
    (Verdict::Re, "runtime_error"),
    (Verdict::Ce, "compile_error"),
];

/// The verdict that a directory's name assigns to the programs in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ExpectedVerdict {
    pub verdict: Verdict,
    pub reason: Option<WrongAnswerReason>,
}

/// A program whose verdict is known.
pub struct ReferenceProgram {
    pub path: PathBuf,
    /// The directory and file name, as in `WA/greedy.cpp`.
    pub name: String,
    pub expected: ExpectedVerdict,
}

/// The result of one reference program on the suite.
pub struct ReferenceAssessment {
    pub reference: ReferenceProgram,
    pub results: SubmissionResult,
    /// For an accepted program, the highest fraction of its time limit and of its memory limit that it
    /// used.
    pub limit_usage: [Option<f64>; 2],
    /// Set for a wrong program that the suite accepts.
    pub search: Option<CounterexampleSearch>,
}

/// The search for a board outside the suite that a program fails.
pub struct CounterexampleSearch {
    pub checked_count: usize,
    pub counterexample: Option<CaseResult>,
}

struct DeadlineObserver(Instant);

impl ProofObserver for DeadlineObserver {
    fn is_cancelled(&self) -> bool {
        Instant::now() > self.0
    }
}

impl ExpectedVerdict {
    /// Parses a verdict code, a `WA` reason or a Kattis directory name.
    fn from_directory_name(name: &str) -> Option<ExpectedVerdict> {
        let name = name
            .to_lowercase()
            .replace(['-', ' '], "_")
            .replace("run_time", "runtime");
        let verdict = KATTIS_NAMES.into_iter().find_map(|(verdict, kattis_name)| {
            (name == kattis_name || name.eq_ignore_ascii_case(&verdict.to_string()))
                .then_some(verdict)
        });
        let reason =
            WrongAnswerReason::deserialize(value::StrDeserializer::<value::Error>::new(&name)).ok();
        Some(ExpectedVerdict {
            verdict: verdict.or(reason.map(|_| Verdict::Wa))?,
            reason,
        })
    }

    pub fn is_met_by(self, outcome: &CaseOutcome) -> bool {
        outcome.verdict == self.verdict && (self.reason.is_none() || outcome.reason == self.reason)
    }
}

/// Returns the programs in the subdirectories of `directory`, the correct ones first.
pub fn find_reference_programs(directory: &Path) -> Result<Vec<ReferenceProgram>> {
    let walk = walkdir::WalkDir::new(directory)
        .min_depth(1)
        .max_depth(2)
        .sort_by_file_name();
    let mut programs = Vec::new();
    for entry in walk
        .into_iter()
        .filter_entry(|entry| !is_os_metadata(&entry.file_name().to_string_lossy()))
    {
        let entry = entry.or_user_error("read", directory)?;
        let (Some(parent), 2) = (entry.path().parent(), entry.depth()) else {
            continue;
        };
        let parent_name = decode_file_name(parent.file_name().unwrap_or_default());
        let expected = ExpectedVerdict::from_directory_name(&parent_name)
            .ok_or("its name is not a verdict (AC, WA, TLE, MLE, OLE, RE, CE) or a reason (such as not_shortest)")
            .or_user_error("use", parent)?;
        programs.push(ReferenceProgram {
            name: format!("{parent_name}/{}", decode_file_name(entry.file_name())),
            path: entry.into_path(),
            expected,
        });
    }
    if programs.is_empty() {
        return Err("it has no program in a subdirectory named for a verdict, such as AC/ or WA/")
            .or_user_error("use", directory);
    }
    programs.sort_by_key(|program| program.expected);
    Ok(programs)
}

impl ReferenceProgram {
    /// Returns true if the program's fault shows only when `shortest` is set.
    pub fn needs_shortest(&self) -> bool {
        self.expected.reason == Some(WrongAnswerReason::NotShortest)
    }

    /// Judges the program in `session`. If it passes but should not, searches for a board that it fails,
    /// for at most `search_timeout`.
    pub fn assess(
        self,
        session: &Session<'_>,
        search_timeout: Duration,
    ) -> Result<ReferenceAssessment> {
        let submission = session.build_submission(&self.path)?;
        let (scheduler, part) = (session.scheduler, &submission.parts[0]);
        let result =
            scheduler.judge_suite(self.name.clone(), part.program.as_ref(), part.suite, || {});
        if let Some(cause) = result.find_judge_error() {
            let cause = format!("{}: {cause}", escape_control_characters(&self.name));
            return Err(JudgeError::JeVerdict { cause });
        }
        let (mut limit_usage, mut search) = ([None; 2], None);
        if let Ok(program) = &part.program
            && result.verdict() == Verdict::Ac
        {
            limit_usage = measure_limit_usage(program, &result);
            if !matches!(self.expected.verdict, Verdict::Ac | Verdict::Ce) {
                search = Some(search_counterexample(
                    scheduler,
                    program,
                    part,
                    search_timeout,
                ));
            }
        }
        Ok(ReferenceAssessment {
            reference: self,
            results: result,
            limit_usage,
            search,
        })
    }
}

impl ReferenceAssessment {
    /// Returns true if a correct program passed every case, or a faulty one got its verdict on some case.
    pub fn is_as_expected(&self) -> bool {
        let expected = self.reference.expected;
        match expected.verdict {
            Verdict::Ac => self.results.verdict() == Verdict::Ac,
            _ => self
                .results
                .cases()
                .any(|indexed| expected.is_met_by(&indexed.case.outcome)),
        }
    }
}

/// Returns the highest fraction of the time limit and of the memory limit that any case used.
fn measure_limit_usage(program: &Program, result: &SubmissionResult) -> [Option<f64>; 2] {
    let (mut time_fractions, mut memory_fractions) = (Vec::new(), Vec::new());
    for indexed in result.cases() {
        let (limits, outcome) = (
            program.get_limits(&indexed.config.rules),
            &indexed.case.outcome,
        );
        time_fractions.extend(
            outcome
                .time_ms()
                .map(|ms| ms / 1000.0 / limits.cpu_time.as_secs_f64()),
        );
        memory_fractions.extend(
            outcome
                .memory_kib
                .map(|kib| (kib << 10) as f64 / limits.memory_bytes as f64),
        );
    }
    [time_fractions, memory_fractions].map(|fractions| fractions.into_iter().reduce(f64::max))
}

/// Runs `program` on boards in the order of a proof, until one fails or `timeout` has passed.
fn search_counterexample(
    scheduler: Scheduler,
    program: &Program,
    part: &BuiltPart<'_>,
    timeout: Duration,
) -> CounterexampleSearch {
    let rules = part.suite.groups[0].config.rules;
    let plan = ProofPlan::new(rules, ProofScope::default(), InputMode::PerProblem);
    let scheduler = Scheduler {
        runs_all_cases: false,
        ..scheduler
    };
    let proof = plan.find_first_failure(
        &scheduler,
        program,
        &DeadlineObserver(Instant::now() + timeout),
    );
    CounterexampleSearch {
        checked_count: proof.count_checked(),
        counterexample: proof
            .easiest_failure
            .filter(|_| proof.build_failure.is_none()),
    }
}
