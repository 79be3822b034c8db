//! Tests of the `solver` binary, as a user runs it.

mod eight;
mod fifteen;
mod input;
mod options;
mod puzzle;
mod streams;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use proptest::test_runner::{Config, RngSeed};
use puzzle::Tiles;

const SOLVER: &str = env!("CARGO_BIN_EXE_solver");

fn run_solver(args: &[&str], input: impl Into<Vec<u8>>) -> Assert {
    Command::new(SOLVER).args(args).write_stdin(input).assert()
}

/// Returns the output lines of a run, which must succeed with empty standard error.
fn run_expect_lines(args: &[&str], input: impl Into<Vec<u8>>) -> Vec<String> {
    let result = run_solver(args, input).success().stderr("");
    let text = str::from_utf8(&result.get_output().stdout).unwrap();
    text.lines().map(String::from).collect()
}

/// Solves `boards`, checks by replay that each path reaches `goal`, and returns the lengths.
fn solve_and_replay<const CELLS: usize>(
    args: &[&str],
    boards: &[Tiles<CELLS>],
    goal: Tiles<CELLS>,
) -> Vec<Option<usize>> {
    puzzle::replay_answers(
        &run_expect_lines(args, puzzle::format_boards(boards)),
        boards,
        goal,
    )
}

/// Makes every thread spawn fail, by requesting a stack larger than any address space.
fn disable_threads(command: &mut Command) -> &mut Command {
    command.env("RUST_MIN_STACK", (1_u64 << 60).to_string())
}

fn create_proptest_config() -> Config {
    Config {
        cases: 64,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..Config::default()
    }
}
