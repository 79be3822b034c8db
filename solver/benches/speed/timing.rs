//! Runs programs on a file of boards.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::puzzle::{self, Tiles};

pub fn write_input<const CELLS: usize>(
    temp_directory: &Path,
    boards: &[Tiles<CELLS>],
) -> io::Result<PathBuf> {
    let path = temp_directory.join("boards.txt");
    fs::write(&path, puzzle::format_boards(boards))?;
    Ok(path)
}

pub fn create_command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    // Cargo's library path slows the loader for every program, which would bias ratios toward 1.
    command.env_clear();
    command
}

pub fn time_command(command: &mut Command) -> io::Result<Duration> {
    let started = Instant::now();
    let status = command.stdout(Stdio::null()).status()?;
    let elapsed = started.elapsed();
    assert!(status.success(), "{command:?}: {status}");
    Ok(elapsed)
}

/// Returns the median wall time of each of `commands` over `rounds` runs on `input`. The runs are
/// interleaved, so that changes in machine load affect all commands equally.
pub fn measure_medians<const N: usize>(
    rounds: usize,
    input: &Path,
    mut commands: [Command; N],
) -> io::Result<[Duration; N]> {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            times.push(time_command(command.stdin(File::open(input)?))?);
        }
    }
    Ok(times.map(|mut times| {
        times.sort();
        times[rounds / 2]
    }))
}

pub fn read_output_lines(mut command: Command, input: &Path) -> io::Result<Vec<String>> {
    let output = command.stdin(File::open(input)?).output()?;
    let text = String::from_utf8_lossy(&output.stdout);
    Ok(text.lines().map(String::from).collect())
}

pub fn format_status(is_met: bool) -> &'static str {
    if is_met { "met" } else { "missed" }
}
