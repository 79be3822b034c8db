//! Adds the likely causes of a failure that the checker cannot see in one run's output.

use super::case_executor::{create_job, create_run_input};
use crate::submission::Program;
use judge_core::checker::describe_failure_pattern;
use judge_core::result::CaseResult;
use judge_core::rules::Rules;
use judge_core::text::{Message, decode_file_name, message, truncate_middle};
use judge_core::verdict::Verdict;
use puzzle::Instance;
use sandbox::{DeniedAccess, Sandbox};
use std::cell::LazyCell;
use std::ffi::OsStr;
use std::time::Duration;

/// Programs open their files when they start, so the run that records denied accesses can be short.
const ACCESS_TRACE_CPU_LIMIT: Duration = Duration::from_millis(300);
const MAX_ACCESS_HINTS: usize = 3;
const MAX_PATH_CHARACTERS: usize = 100;
/// Substrings of the messages with which the supported runtimes report `EACCES` or `EPERM`.
const ACCESS_DENIED_MARKERS: [&str; 5] = [
    "ermission denied",
    "PermissionDenied",
    "not permitted",
    "EACCES",
    "AccessDeniedException",
];

/// For each abnormal verdict in `cases`, adds a hint to its first case if it occurs only on one kind
/// of board.
pub fn add_pattern_hints(cases: &mut [(Rules, &mut CaseResult)]) {
    for verdict in [Verdict::Tle, Verdict::Mle, Verdict::Ole, Verdict::Re] {
        let first_index = cases
            .iter()
            .position(|(_, case)| case.outcome.verdict == verdict);
        let Some(first_index) = first_index else {
            continue;
        };
        let verdicts_by_distance: Vec<_> = cases
            .iter()
            .map(|(rules, case)| (case.instance(rules).distance, case.outcome.verdict))
            .collect();
        if let Some(hint) = describe_failure_pattern(verdict, &verdicts_by_distance) {
            cases[first_index].1.outcome.add_hint(hint);
        }
    }
}

/// Adds the language's hints to each failure in `cases`, which are in display order. The first `WA`,
/// `RE` or `TLE` is also run again to record the accesses that the sandbox denies.
pub fn add_failure_hints<'a>(
    program: &Program,
    sandbox: Sandbox,
    cases: impl IntoIterator<Item = (Rules, &'a mut CaseResult)>,
) {
    let match_hints = LazyCell::new(|| program.create_hint_matcher());
    let is_sandboxed = sandbox != Sandbox::Disabled;
    let mut needs_trace = is_sandboxed;
    for (rules, case) in cases {
        let Some(details) = &case.outcome.details else {
            continue;
        };
        let output = format!("{}\n{}", details.stderr.join("\n"), details.output_excerpt);
        let is_idle = case.outcome.message.id() == Some("verdict-idle-timeout");
        for hint in match_hints(&output, is_idle) {
            case.outcome.add_hint(hint);
        }

        let mut markers = ACCESS_DENIED_MARKERS.iter();
        let mut was_denied = is_sandboxed && markers.any(|marker| output.contains(marker));
        if needs_trace
            && matches!(
                case.outcome.verdict,
                Verdict::Wa | Verdict::Re | Verdict::Tle
            )
        {
            needs_trace = false;
            let accesses = trace_accesses(program, sandbox, &rules, case.instance(&rules));
            for access in accesses.iter().take(MAX_ACCESS_HINTS) {
                was_denied |= matches!(
                    access,
                    DeniedAccess::Read(_) | DeniedAccess::Write(_) | DeniedAccess::Network
                );
                case.outcome.add_hint(format_access_hint(access, program));
            }
        }
        if was_denied {
            case.outcome.add_hint(message!("hint-sandbox-permissions"));
        }
    }
}

/// Runs `program` on `instance` and returns the accesses that the sandbox denied.
fn trace_accesses(
    program: &Program,
    sandbox: Sandbox,
    rules: &Rules,
    instance: Instance,
) -> Vec<DeniedAccess> {
    let mut job = create_job(program, rules);
    job.limits.cpu_time = job.limits.cpu_time.min(ACCESS_TRACE_CPU_LIMIT);
    let run = sandbox
        .start(&job)
        .and_then(|mut runner| runner.run(&create_run_input(rules, &[instance])));
    run.map(|run| run.denied_accesses).unwrap_or_default()
}

/// Describes `access`, with the directories of `program` redacted.
pub fn format_access_hint(access: &DeniedAccess, program: &Program) -> Message {
    let with_path = |id: &'static str, path: &OsStr| {
        let path = program.redact_paths(&decode_file_name(path));
        message!(id, path = truncate_middle(&path, MAX_PATH_CHARACTERS))
    };
    match access {
        DeniedAccess::Read(path) => with_path("hint-denied-read", path),
        DeniedAccess::Write(path) => with_path("hint-denied-write", path),
        DeniedAccess::MissingFile(path) => with_path("hint-missing-file", path),
        DeniedAccess::Network => message!("hint-denied-network"),
        DeniedAccess::ChangeAttributes => message!("hint-denied-attributes"),
        DeniedAccess::UnixSocket => message!("hint-denied-local-socket"),
        DeniedAccess::SymbolicLink => message!("hint-denied-link"),
        DeniedAccess::OtherProcess => message!("hint-denied-process"),
        DeniedAccess::IpcObject => message!("hint-denied-shared-object"),
    }
}
