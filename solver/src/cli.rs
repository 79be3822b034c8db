//! Parses the command line.

use lexopt::prelude::*;

use crate::board::{InputBoard, PuzzleSize};
use crate::parse;

const HELP: &str = include_str!("help.txt");
const VERSION: &str = concat!("solver ", env!("CARGO_PKG_VERSION"), "\n");

const PROBLEMS: [(&str, GoalOption); 2] = [
    ("acwing", GoalOption::BlankLast),
    ("educoder", GoalOption::BlankFirst),
];
const HEURISTICS: [(&str, HeuristicOption); 2] = [
    ("pdb", HeuristicOption::PatternDatabases),
    ("manhattan", HeuristicOption::Manhattan),
];

/// The value of `--heuristic`.
#[derive(Clone, Copy)]
pub enum HeuristicOption {
    PatternDatabases,
    Manhattan,
}

/// The requested goal. A `--problem` goal applies to either size, and `--goal` only to its own.
#[derive(Clone, Copy)]
pub enum GoalOption {
    BlankLast,
    BlankFirst,
    Custom(InputBoard),
}

impl GoalOption {
    /// Returns the size that every board must have, or `None` if either size is accepted.
    pub fn get_required_size(self) -> Option<PuzzleSize> {
        match self {
            Self::BlankLast | Self::BlankFirst => None,
            Self::Custom(board) => Some(board.size),
        }
    }

    pub fn to_board(self, size: PuzzleSize) -> InputBoard {
        match self {
            Self::BlankLast => InputBoard::new_sorted(size, size.cell_count() - 1),
            Self::BlankFirst => InputBoard::new_sorted(size, 0),
            Self::Custom(board) => board,
        }
    }
}

/// The options that control solving.
pub struct SolverOptions {
    pub goal: GoalOption,
    pub heuristic: HeuristicOption,
    pub prints_stats: bool,
}

/// What the command line requests: solving, or printing the help or the version.
pub enum SolverAction {
    Solve(SolverOptions),
    Print(&'static str),
}

pub fn parse_arguments() -> Result<SolverAction, lexopt::Error> {
    let mut problem_goal = GoalOption::BlankLast;
    let mut custom_goal = None;
    let mut heuristic = HeuristicOption::PatternDatabases;
    let mut prints_stats = false;
    let mut args = lexopt::Parser::from_env();
    while let Some(arg) = args.next()? {
        match arg {
            Long("problem") => {
                problem_goal = parse_choice("problem", &read_value(&mut args)?, PROBLEMS)?
            }
            Long("heuristic") => {
                heuristic = parse_choice("heuristic", &read_value(&mut args)?, HEURISTICS)?
            }
            Long("goal") => {
                let goal = parse::parse_single_board(&read_value(&mut args)?);
                custom_goal = Some(goal.map_err(|cause| format!("--goal: {cause}"))?);
            }
            Long("stats") => prints_stats = true,
            Short('h') | Long("help") => return Ok(SolverAction::Print(HELP)),
            Short('V') | Long("version") => return Ok(SolverAction::Print(VERSION)),
            Value(_) => {
                return Err(format!("{}; boards go on standard input", arg.unexpected()).into());
            }
            _ => return Err(arg.unexpected()),
        }
    }
    Ok(SolverAction::Solve(SolverOptions {
        goal: custom_goal.map_or(problem_goal, GoalOption::Custom),
        heuristic,
        prints_stats,
    }))
}

fn read_value(args: &mut lexopt::Parser) -> Result<String, lexopt::Error> {
    args.value()?.string()
}

/// Returns the value in `choices` that is called `name`. The error names `option`.
fn parse_choice<T: Copy>(option: &str, name: &str, choices: [(&str, T); 2]) -> Result<T, String> {
    let chosen = choices.iter().find(|(choice, _)| *choice == name);
    chosen.map(|&(_, value)| value).ok_or_else(|| {
        let names = choices.map(|(choice, _)| choice).join(" or ");
        format!("unknown {option} {name:?}; choose {names}")
    })
}
