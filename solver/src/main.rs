//! Reference solver for the 8-puzzle and the 15-puzzle: a parity check, then A* or IDA*.

mod batch;
mod board;
mod cli;
mod eight;
mod fifteen;
mod grid;
mod manhattan;
mod parse;
mod search;
mod stream;

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use batch::{SolvedBatch, solve_batch};
use board::{InputBoard, PuzzleSize};
use cli::{HeuristicOption, SolverAction, SolverOptions};
use eight::{AStar, EightPuzzleDatabases};
use fifteen::{FifteenPuzzleDatabases, IdaStar};
use manhattan::Manhattan;
use parse::BoardParser;
use stream::{StreamError, StreamTotals};

const EXIT_INVALID_INPUT: u8 = 2;
const EXIT_IO_ERROR: u8 = 3;

fn main() -> ExitCode {
    let result = match cli::parse_arguments() {
        Ok(SolverAction::Solve(options)) => solve_stdin(&options),
        Ok(SolverAction::Print(text)) => io::stdout()
            .write_all(text.as_bytes())
            .map_err(StreamError::Write),
        Err(error) => {
            return report_error(
                EXIT_INVALID_INPUT,
                format_args!("{error}\nSee `solver --help`."),
            );
        }
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(StreamError::Write(error)) if error.kind() == ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(StreamError::Parse(error)) => report_error(EXIT_INVALID_INPUT, error),
        Err(error) => report_error(EXIT_IO_ERROR, error),
    }
}

fn solve_stdin(options: &SolverOptions) -> Result<(), StreamError> {
    let (input, output) = (io::stdin().lock(), io::stdout().lock());
    let parser = BoardParser::new(options.goal.get_required_size());
    let mut totals = StreamTotals::default();
    let solve = |boards: &[InputBoard]| dispatch_batch(boards, options);
    let result = stream::solve_stream(input, output, parser, solve, &mut totals);
    if options.prints_stats {
        print_to_stderr(format_args!(
            "boards: {}, nodes expanded: {}",
            totals.board_count, totals.expanded_nodes
        ));
    }
    result
}

/// Solves `boards`, which are non-empty and of one size, with the search that `options` selects.
fn dispatch_batch(boards: &[InputBoard], options: &SolverOptions) -> SolvedBatch {
    use HeuristicOption::PatternDatabases;
    let goal = options.goal.to_board(boards[0].size);
    let solve = match (goal.size, options.heuristic) {
        (PuzzleSize::Eight, PatternDatabases) => solve_batch::<_, AStar<EightPuzzleDatabases>>,
        (PuzzleSize::Eight, HeuristicOption::Manhattan) => solve_batch::<_, AStar<Manhattan>>,
        (PuzzleSize::Fifteen, PatternDatabases) => {
            solve_batch::<_, IdaStar<FifteenPuzzleDatabases>>
        }
        (PuzzleSize::Fifteen, HeuristicOption::Manhattan) => solve_batch::<_, IdaStar<Manhattan>>,
    };
    solve(boards, &goal)
}

fn report_error(exit_code: u8, message: impl Display) -> ExitCode {
    print_to_stderr(format_args!("solver: {message}"));
    ExitCode::from(exit_code)
}

/// Unlike `eprintln!`, this does not panic when standard error is closed or full.
fn print_to_stderr(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
