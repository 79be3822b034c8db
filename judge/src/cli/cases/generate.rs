//! `judge cases generate`.

use super::NewFileFlags;
use crate::authoring::generate::{BoardCriteria, generate_boards};

use judge_core::error::Result;
use judge_core::suite::Case;
use std::num::NonZeroUsize;

/// Generate a case file of distinct boards that meet the given criteria
#[derive(clap::Args)]
#[command(after_help = "Examples:
  judge cases generate --count 20 --min-distance 25 --out hard.yaml
  judge cases generate --count 9 --unsolvable --spread --seed 7")]
pub struct GenerateArgs {
    /// The number of boards
    #[arg(long, short = 'n', value_name = "N", default_value = "20")]
    count: NonZeroUsize,
    /// Only solvable boards that need at least this many moves
    #[arg(long, value_name = "MOVES", conflicts_with = "unsolvable")]
    min_distance: Option<u8>,
    /// Only solvable boards that need at most this many moves
    #[arg(long, value_name = "MOVES", conflicts_with = "unsolvable")]
    max_distance: Option<u8>,
    /// Only solvable boards
    #[arg(long, conflicts_with = "unsolvable")]
    solvable: bool,
    /// Only unsolvable boards
    #[arg(long)]
    unsolvable: bool,
    /// Only boards with the blank in one of these cells, numbered from 1 row by row
    #[arg(long, value_name = "CELLS", value_delimiter = ',', value_parser = clap::value_parser!(u8).range(1..=25))]
    blank: Vec<u8>,
    /// Cover optimal lengths and blank positions evenly. Uniformly random boards mostly need 18 to 26 moves
    #[arg(long)]
    spread: bool,
    /// The same seed gives the same boards
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    file: NewFileFlags,
}

pub fn main(args: &GenerateArgs) -> Result<()> {
    let range = args.min_distance.unwrap_or(0)..=args.max_distance.unwrap_or(u8::MAX);
    let criteria = BoardCriteria {
        count: args.count.get(),
        solvable: (args.solvable || args.unsolvable).then_some(args.solvable),
        distance: args.min_distance.or(args.max_distance).map(|_| range),
        blank_indices: args
            .blank
            .iter()
            .map(|&cell| usize::from(cell) - 1)
            .collect(),
        spread: args.spread,
        seed: args.seed,
    };
    let (rules, _) = args.file.resolve_rules()?;
    let cases = generate_boards(&rules, &criteria)?
        .into_iter()
        .map(Case::from);
    args.file.write_cases(&rules, &Vec::from_iter(cases))
}
