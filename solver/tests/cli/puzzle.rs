//! An independent implementation of the puzzle's rules, against which the solver is checked.

use std::array;

use itertools::Itertools;

/// The tiles row by row, with 0 for the blank.
pub type Tiles<const CELLS: usize> = [u8; CELLS];

/// Returns the tiles in ascending order, followed by the blank.
pub fn create_standard_goal<const CELLS: usize>() -> Tiles<CELLS> {
    array::from_fn(|cell| ((cell + 1) % CELLS) as u8)
}

pub fn list_3x3_boards() -> Vec<Tiles<9>> {
    let orders = create_standard_goal::<9>().into_iter().permutations(9);
    orders.map(|order| order.try_into().unwrap()).collect()
}

pub const KORF_GOAL: Tiles<16> = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Returns Korf's 100 boards, each with its published optimal length.
pub fn load_korf_boards() -> Vec<(Tiles<16>, usize)> {
    let rows = include_str!("../../benches/speed/korf100.tsv").lines();
    let instance = |row: &str| {
        let (tiles, moves) = row.split_once('\t').unwrap();
        let tiles = tiles.split(' ').map(|tile| tile.parse().unwrap());
        (tiles.collect_array().unwrap(), moves.parse().unwrap())
    };
    rows.filter(|row| !row.starts_with('#'))
        .map(instance)
        .collect()
}

/// Formats `boards` one per line, with spaces between tiles.
pub fn format_boards<const CELLS: usize>(boards: &[Tiles<CELLS>]) -> String {
    let line = |board: &Tiles<CELLS>| board.iter().join(" ") + "\n";
    boards.iter().map(line).collect()
}

fn find_cell<const CELLS: usize>(board: &Tiles<CELLS>, tile: u8) -> usize {
    board.iter().position(|&other| other == tile).unwrap()
}

/// Returns `board` after the move `letter`, or `None` if the move is unknown or illegal.
pub fn apply_move<const CELLS: usize>(mut board: Tiles<CELLS>, letter: u8) -> Option<Tiles<CELLS>> {
    let (side, blank) = (const { CELLS.isqrt() }, find_cell(&board, 0));
    let target = match letter {
        b'u' if blank >= side => blank - side,
        b'd' if blank < CELLS - side => blank + side,
        b'l' if blank % side > 0 => blank - 1,
        b'r' if blank % side < side - 1 => blank + 1,
        _ => return None,
    };
    board.swap(blank, target);
    Some(board)
}

/// Yields `(successor, cost)` pairs, as `pathfinding` expects.
pub fn iter_successors<const CELLS: usize>(
    &board: &Tiles<CELLS>,
) -> impl Iterator<Item = (Tiles<CELLS>, usize)> + use<CELLS> {
    let letters = b"udlr".iter();
    letters.filter_map(move |&letter| Some((apply_move(board, letter)?, 1)))
}

/// Returns a function that computes the Manhattan distance to `goal`.
pub fn create_manhattan_heuristic<const CELLS: usize>(
    goal: &Tiles<CELLS>,
) -> impl Fn(&Tiles<CELLS>) -> usize {
    let goal_cells: [usize; CELLS] = array::from_fn(|tile| find_cell(goal, tile as u8));
    move |board| {
        let side = const { CELLS.isqrt() };
        let tiles = board.iter().enumerate().filter(|&(_, &tile)| tile != 0);
        tiles
            .map(|(cell, &tile)| {
                let goal_cell = goal_cells[usize::from(tile)];
                (cell / side).abs_diff(goal_cell / side) + (cell % side).abs_diff(goal_cell % side)
            })
            .sum()
    }
}

/// Returns the move invariant: the parity of the inversions, plus the blank's row on even widths.
pub fn compute_parity<const CELLS: usize>(board: &Tiles<CELLS>) -> usize {
    let tiles = board.iter().filter(|&&tile| tile != 0);
    let inversions = tiles.tuple_combinations().filter(|(a, b)| a > b).count();
    let side = CELLS.isqrt();
    (inversions + find_cell(board, 0) / side * (side - 1)) % 2
}

/// Asserts that each path reaches `goal`, and returns its length, or `None` for `unsolvable`.
pub fn replay_answers<const CELLS: usize>(
    answers: &[String],
    boards: &[Tiles<CELLS>],
    goal: Tiles<CELLS>,
) -> Vec<Option<usize>> {
    let checked = boards.iter().zip_eq(answers).map(|(&board, answer)| {
        (answer != "unsolvable").then(|| {
            let end = answer.bytes().try_fold(board, apply_move);
            assert_eq!(end, Some(goal), "{answer} for {board:?}");
            answer.len()
        })
    });
    checked.collect()
}
