//! The 3x3 benchmarks.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs, io};

use itertools::Itertools;
use pathfinding::prelude::astar;

use crate::SOLVER;
use crate::puzzle::{self, Tiles, create_standard_goal};
use crate::timing::{
    create_command, format_status, measure_medians, read_output_lines, time_command, write_input,
};

const HARDEST: Tiles<9> = [8, 6, 7, 2, 5, 4, 3, 0, 1];
const START_UP_ROUNDS: usize = 2000;
const BATCH_ROUNDS: usize = 9;
const SMALL_BOARDS: usize = 1000;
const MAX_START_UP_RATIO: f64 = 1.3;
const MIN_SPEED_UP: f64 = 90.0;

pub fn measure_startup(temp_directory: &Path) -> io::Result<()> {
    let input = write_input(temp_directory, &[HARDEST])?;
    // Both are copied, as start-up time depends on how a file was written into the page cache.
    let copies = [
        temp_directory.join("solver"),
        temp_directory.join("empty-copy"),
    ];
    fs::copy(SOLVER, &copies[0])?;
    fs::copy(build_empty_program(temp_directory)?, &copies[1])?;
    let [solver, empty] = measure_medians(START_UP_ROUNDS, &input, copies.map(create_command))?;
    let ratio = solver.div_duration_f64(empty);
    println!(
        "| One hardest 3x3 board | {solver:.1?} | {empty:.1?}, empty Rust program | {ratio:.2}x the time | at most {MAX_START_UP_RATIO}x: {} |",
        format_status(ratio <= MAX_START_UP_RATIO)
    );
    Ok(())
}

pub fn measure_throughput(temp_directory: &Path) -> io::Result<()> {
    let boards = puzzle::list_3x3_boards();
    let input = write_input(temp_directory, &boards)?;
    let [solver] = measure_medians(BATCH_ROUNDS, &input, [create_command(SOLVER)])?;

    let started = Instant::now();
    let lengths = solve_with_pathfinding(&boards);
    let baseline = started.elapsed();
    let answers = read_output_lines(create_command(SOLVER), &input)?;
    let agree = puzzle::replay_answers(&answers, &boards, create_standard_goal()) == lengths;
    assert!(agree, "the answers differ");

    let speed_up = baseline.div_duration_f64(solver);
    println!(
        "| All {} 3x3 boards | {solver:.1?} | {baseline:.1?}, `pathfinding` A* | {speed_up:.0}x as fast | at least {MIN_SPEED_UP}x: {} |",
        boards.len(),
        format_status(speed_up >= MIN_SPEED_UP)
    );

    let spread = boards.iter().copied().step_by(boards.len() / SMALL_BOARDS);
    for other in [spread.take(SMALL_BOARDS).collect(), boards.repeat(10)] {
        let [time] = measure_medians(
            BATCH_ROUNDS,
            &write_input(temp_directory, &other)?,
            [create_command(SOLVER)],
        )?;
        println!("| {} 3x3 boards | {time:.1?} | | | |", other.len());
    }
    Ok(())
}

/// The baseline also checks parity first, and its time excludes I/O.
fn solve_with_pathfinding(boards: &[Tiles<9>]) -> Vec<Option<usize>> {
    let goal = create_standard_goal();
    let (parity, manhattan) = (
        puzzle::compute_parity(&goal),
        puzzle::create_manhattan_heuristic(&goal),
    );
    let length = |board| {
        if puzzle::compute_parity(board) != parity {
            return None;
        }
        astar(board, puzzle::iter_successors, &manhattan, |&end| {
            end == goal
        })
        .map(|(_, moves)| moves)
    };
    boards.iter().map(length).collect_vec()
}

/// Builds an empty Rust program with the settings of the release profile.
fn build_empty_program(temp_directory: &Path) -> io::Result<PathBuf> {
    let (source, program) = (
        temp_directory.join("empty.rs"),
        temp_directory.join("empty"),
    );
    fs::write(&source, "fn main() {}")?;
    time_command(
        Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
            .args(["-O", "-Clto", "-Cpanic=abort", "-Cstrip=symbols", "-o"])
            .args([&program, &source]),
    )?;
    Ok(program)
}
