//! A temporary working directory, timing helpers, and the formatting of table rows.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

const JUDGE: &str = env!("CARGO_BIN_EXE_judge");
/// A C program that is correct on every unsolvable board, so a case costs only its launch.
pub const NOOP_SOURCE: &str =
    "#include <unistd.h>\nint main(void) { write(1, \"unsolvable\\n\", 11); }";

/// The temporary working directory in which a benchmark runs its commands.
pub struct BenchContext {
    directory: TempDir,
    /// Nothing reads the pipe, so each command's output must fit in it.
    pub is_output_piped: bool,
}

impl BenchContext {
    /// Creates the directory with `judge`, `solver`, the `spawn` loop and the static program `noop`.
    pub fn new() -> BenchContext {
        let bench = BenchContext {
            directory: TempDir::new().unwrap(),
            is_output_piped: false,
        };
        let solver = Path::new(JUDGE).with_file_name("solver");
        fs::copy(JUDGE, bench.get_path("judge")).unwrap();
        fs::copy(solver, bench.get_path("solver")).expect("build the solver too: --workspace");
        bench.compile_c("spawn", include_str!("spawn.c"));
        bench.compile_c("noop", NOOP_SOURCE);
        // `oj` queries PyPI for its latest version unless this cache records a recent check.
        let recent_check = serde_json::json!({"time": 1e12, "version": "0.0.0"});
        let version_cache = serde_json::json!({"online-judge-tools": recent_check, "online-judge-api-client": recent_check});
        bench.write_file(
            "cache/online-judge-tools/pypi.json",
            &version_cache.to_string(),
        );
        bench
    }

    pub fn get_path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn write_file(&self, name: &str, text: &str) {
        fs::create_dir_all(self.get_path(name).parent().unwrap()).unwrap();
        fs::write(self.get_path(name), text).unwrap();
    }

    pub fn compile_c(&self, name: &str, source: &str) {
        self.write_file("source.c", source);
        self.time_command(&format!("gcc -O2 -w -static source.c -o {name}"));
    }

    /// Writes a suite of `count` unsolvable boards, and returns its file name.
    pub fn generate_unsolvable_suite(&self, count: usize) -> String {
        let name = format!("{count}.yaml");
        if !self.get_path(&name).exists() {
            self.time_command(&format!(
                "./judge cases generate --unsolvable -n {count} -o {name}"
            ));
        }
        name
    }

    /// Returns a command for `line`, which is split into words by shell rules.
    pub fn create_command(&self, line: &str) -> Command {
        let words = shlex::split(line).unwrap();
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .current_dir(self.directory.path())
            .stdin(Stdio::null());
        // Cargo's library path slows the loader.
        command
            .env("XDG_CACHE_HOME", self.get_path("cache"))
            .env_remove("LD_LIBRARY_PATH");
        command.env_remove("JUDGE_CACHE_DIR");
        command.stdout(if self.is_output_piped {
            Stdio::piped()
        } else {
            Stdio::null()
        });
        command
    }

    pub fn read_stdout(&self, line: &str) -> String {
        let output = self
            .create_command(line)
            .stdout(Stdio::piped())
            .output()
            .unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    pub fn time_command(&self, line: &str) -> Duration {
        self.time_with_exit_code(line, 0)
    }

    pub fn time_with_exit_code(&self, line: &str, code: i32) -> Duration {
        let mut command = self.create_command(line);
        let started = Instant::now();
        let mut child = command
            .spawn()
            .unwrap_or_else(|error| panic!("{line}: {error}"));
        assert_eq!(child.wait().unwrap().code(), Some(code), "{line}");
        started.elapsed()
    }

    /// Returns the wall time of `line`, and the peak RSS in MiB of its first process only.
    pub fn measure_time_and_memory(&self, line: &str) -> (Duration, u64) {
        let started = Instant::now();
        let mut child = self.create_command(line).spawn().unwrap();
        let read_peak_kib = || {
            let status = fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
            status
                .split_once("VmHWM:")?
                .1
                .split_whitespace()
                .next()?
                .parse::<u64>()
                .ok()
        };
        let get_poll_interval = || (started.elapsed() / 100).min(Duration::from_millis(50));
        let readings =
            std::iter::from_fn(read_peak_kib).inspect(|_| std::thread::sleep(get_poll_interval()));
        let peak = readings.last().unwrap_or(0) >> 10;
        assert!(child.wait().unwrap().success(), "{line}");
        (started.elapsed(), peak)
    }

    /// Returns the median time of each of `lines`. Runs are interleaved to cancel changes in load.
    pub fn measure_medians<const N: usize>(
        &self,
        rounds: usize,
        lines: [&str; N],
    ) -> [Duration; N] {
        compute_medians((0..rounds).map(|_| lines.map(|line| self.time_command(line))))
    }
}

/// Returns the median of each column of `rounds`.
pub fn compute_medians<const N: usize>(
    rounds: impl Iterator<Item = [Duration; N]>,
) -> [Duration; N] {
    let mut rounds: Vec<_> = rounds.collect();
    std::array::from_fn(|column| {
        rounds.sort_by_key(|round| round[column]);
        rounds[rounds.len() / 2][column]
    })
}

/// Returns the source of the program `name` under `cases/submissions`.
pub fn read_sample(name: &str) -> String {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("../cases/submissions");
    fs::read_to_string(directory.join(name)).unwrap()
}

pub fn format_target(description: impl std::fmt::Display, is_met: bool) -> String {
    format!(
        "{description}: {}",
        if is_met { "met" } else { "**missed**" }
    )
}

/// Prints a row that has no baseline.
pub fn print_figure(input: &str, figure: impl std::fmt::Display, target: &str) {
    println!("| {input} | {figure} | | | {target} |");
}

/// Prints a row whose target is a `time` of at most `limit`.
pub fn print_time_limit(input: &str, time: Duration, limit: Duration) {
    print_figure(
        input,
        format!("{time:.1?}"),
        &format_target(format!("within {limit:?}"), time <= limit),
    );
}

/// Prints a row for a baseline that is a lower bound on the judge's time.
pub fn print_overhead(
    input: &str,
    time: Duration,
    (name, baseline): (&str, Duration),
    max_ratio: Option<f64>,
) {
    let ratio = time.div_duration_f64(baseline);
    let target = max_ratio
        .map(|max_ratio| format_target(format!("at most {max_ratio}x"), ratio <= max_ratio));
    let target = target.unwrap_or_default();
    println!("| {input} | {time:.2?} | {baseline:.2?}, {name} | {ratio:.2}x the time | {target} |");
}

/// Prints a row for a peer that the judge should outperform by `min_ratio`.
pub fn print_speedup(input: &str, time: Duration, (name, peer): (&str, Duration), min_ratio: f64) {
    let ratio = peer.div_duration_f64(time);
    let target = format_target(format!("at least {min_ratio}x"), ratio >= min_ratio);
    println!("| {input} | {time:.2?} | {peer:.2?}, {name} | {ratio:.2}x as fast | {target} |");
}
