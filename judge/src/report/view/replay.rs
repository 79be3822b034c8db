//! A drawing of a board, optionally with controls that step through a path.
//!
//! Every frame is computed here, so `replay.js` needs no knowledge of the puzzle's rules.

use super::translate_id;
use askama::Template;
use judge_core::problem::Problem;
use judge_core::text::{escape_control_characters, translate};
use judge_core::verdict::PathPosition;
use puzzle::{Board, Move};
use serde::Serialize;

/// A captioned board.
#[derive(Template)]
#[template(path = "replay.html")]
pub struct BoardFigure {
    caption: String,
    board: Board,
    replay: Option<Replay>,
}

/// A path, or the part of a long path that was stored.
pub struct PathExcerpt<'a> {
    pub start: PathPosition,
    /// Only the last move can be illegal.
    pub moves: &'a [Move],
    /// The length of the whole path.
    pub total_length: usize,
}

/// The data that `replay.js` reads.
#[derive(Serialize)]
struct Replay {
    /// Each move, in the problem's notation.
    words: Vec<String>,
    /// The number of moves that precede `words`.
    offset: usize,
    /// The board before the first move and after each move, as one base-36 digit for each cell.
    frames: Vec<String>,
    is_solved: bool,
    first_status: String,
    /// The status of a middle frame, with `{number}` and `{word}` left for the script to fill in.
    move_status: String,
    /// The status of the last frame, with the same placeholders.
    last_status: String,
}

impl BoardFigure {
    /// Creates a figure without controls.
    pub fn from_board(caption: String, board: Board) -> BoardFigure {
        BoardFigure {
            caption,
            board,
            replay: None,
        }
    }

    /// Creates a figure that replays `path` toward `goal`, with the move words of `problem`.
    pub fn from_path(
        caption: String,
        problem: Problem,
        path: &PathExcerpt<'_>,
        goal: Board,
    ) -> BoardFigure {
        BoardFigure {
            caption,
            board: path.start.board,
            replay: Some(Replay::new(problem, path, goal)),
        }
    }
}

impl Replay {
    fn new(problem: Problem, path: &PathExcerpt<'_>, goal: Board) -> Replay {
        let mut board = path.start.board;
        let (mut frames, mut words) = (vec![encode_frame(board)], Vec::new());
        let mut is_legal = true;
        for &direction in path.moves {
            let word = problem.output.moves.format_path(board, &[direction]);
            words.push(escape_control_characters(&word));
            let next_board = board.apply_move(direction);
            is_legal = next_board.is_some();
            board = next_board.unwrap_or(board);
            frames.push(encode_frame(board));
        }
        let is_complete = path.start.moves + path.moves.len() >= path.total_length;
        let move_status = translate!("page-move", number = "{number}", word = "{word}");
        let last_status_id = match (is_legal, is_complete) {
            (false, _) => "page-ends-illegally",
            (true, false) => "page-ends-early",
            (true, true) if board == goal => "page-ends-at-goal",
            (true, true) => "page-ends-elsewhere",
        };
        Replay {
            words,
            offset: path.start.moves,
            frames,
            is_solved: is_legal && is_complete && board == goal,
            first_status: translate!("page-first-frame", moves = path.start.moves),
            last_status: translate!(last_status_id, step = &*move_status),
            move_status,
        }
    }

    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }
}

fn encode_frame(board: Board) -> String {
    let tiles = board.cells().iter();
    String::from_iter(tiles.filter_map(|&tile| char::from_digit(tile.into(), 36)))
}
