//! A problem's output: splitting it into answers, parsing an answer, and writing a correct one.

use super::matcher::{Captures, MatchError, TemplateMatcher};
use super::move_format::WrittenPath;
use super::template::{Placeholder, Template};
use super::{BoardFormat, MoveFormat, ProblemTask, SearchAlgorithm, SuccessorOrder};
use crate::verdict::{
    AnswerClaims, MoveCost, PathStep, ProgramAnswer, Solution, find_all_shortest_paths, trace_path,
};
use puzzle::{Board, Distance, Instance, Move, Shape};
use std::fmt::Write;
use std::ops::Range;

/// Parsed as "unsolvable" by a problem without unsolvable boards, since the resulting message is
/// more specific than a format error.
const DEFAULT_UNSOLVABLE_ANSWER: &[u8] = b"unsolvable";

/// How a program must write its answers.
#[derive(PartialEq, Eq)]
pub struct OutputFormat {
    pub task: ProblemTask,
    pub successor_order: SuccessorOrder,
    /// The algorithm for which `{stat:expanded}` must be plausible.
    pub search: Option<SearchAlgorithm>,
    pub answer: Template,
    pub unsolvable: Option<Template>,
    /// The template of each entry of `{states}`. Without it, text around the boards is ignored.
    pub state: Option<Template>,
    /// True if a blank line separates two answers.
    pub has_blank_lines: bool,
    pub board: BoardFormat,
    pub moves: MoveFormat,
    pub move_cost: MoveCost,
    /// The files that hold the output in place of standard output, in the order that they are read.
    pub files: Vec<String>,
}

/// Removes whitespace from both ends of `bytes`. Unlike `trim_ascii`, this follows C's `isspace`,
/// which includes the vertical tab.
pub fn trim_whitespace(mut bytes: &[u8]) -> &[u8] {
    while let [b' ' | b'\t'..=b'\r', rest @ ..] | [rest @ .., b' ' | b'\t'..=b'\r'] = bytes {
        bytes = rest;
    }
    bytes
}

impl OutputFormat {
    /// Returns true if the answer holds the moves, and not only their number or cost.
    pub fn has_path(&self) -> bool {
        use Placeholder::{Path, Paths, States};
        self.task.is_path()
            && self
                .answer
                .placeholders()
                .any(|found| matches!(found, Path | Paths | States))
    }

    /// Returns true if the answer holds a path, a count or a cost.
    pub fn has_solution(&self) -> bool {
        self.has_path()
            || self.answer.contains(Placeholder::Count)
            || self.answer.contains(Placeholder::Cost)
    }

    /// Returns true if every answer has the number of lines of its template, and all are in one stream.
    pub fn has_fixed_lines(&self) -> bool {
        let spans_lines = |found: Placeholder| {
            found.is_unbounded() || matches!(found, Placeholder::Board | Placeholder::Goal)
        };
        !self
            .iter_templates()
            .flat_map(Template::placeholders)
            .any(spans_lines)
            && !self.moves.separator.contains('\n')
            && self.files.len() <= 1
    }

    /// Returns the name of each `{stat:NAME}` once, in template order.
    pub fn list_statistic_names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for name in self
            .iter_templates()
            .flat_map(Template::list_statistic_names)
        {
            names.extend((!names.contains(&name)).then_some(name));
        }
        names
    }

    fn iter_templates(&self) -> impl Iterator<Item = &Template> {
        std::iter::once(&self.answer).chain(&self.unsolvable)
    }

    /// Returns a strict matcher for board number `case` of a run, whose boards have `shape`.
    pub fn create_matcher(&self, case: usize, shape: Shape) -> TemplateMatcher<'_> {
        TemplateMatcher {
            format: self,
            case,
            shape,
            is_relaxed: false,
        }
    }

    /// Returns true if the `unsolvable` text for `goal` also matches `answer`.
    pub(super) fn is_unsolvable_ambiguous(&self, goal: Board) -> bool {
        let matcher = self.create_matcher(1, goal.shape());
        let text = self.format_unsolvable(1, &create_unsearched_instance(goal, goal));
        text.is_some_and(|text| {
            matcher.match_template(&self.answer, text.as_bytes()) != Err(MatchError::NoMatch)
        })
    }

    /// Returns an answer in this format that does not parse back to its own values, if there is one.
    pub(super) fn find_round_trip_failure(&self, goal: Board) -> Option<String> {
        // A blank symbol at either end of a board would hide a missing separator.
        let instance = create_unsearched_instance(Board::new_sorted(goal.shape(), 1), goal);
        let pairs = Move::ALL.map(|first| Move::ALL.map(|second| vec![first, second]));
        let mut paths = pairs.into_iter().flatten().chain([Vec::new()]);
        paths.find_map(|path| {
            let text = self.format_solved(1, &instance, &path);
            let captures = self
                .create_matcher(1, goal.shape())
                .match_template(&self.answer, text.as_bytes());
            let is_preserved = captures
                .is_ok_and(|captures| self.agrees_with_path(&captures, instance.start, &path));
            (!is_preserved).then_some(text)
        })
    }

    /// Returns true if `captures` holds the values that were formatted for `path` from `start`.
    fn agrees_with_path(&self, captures: &Captures, start: Board, path: &[Move]) -> bool {
        let Captures {
            counts,
            cost,
            states,
            f_values,
            statistics,
            ..
        } = captures;
        counts.iter().all(|&count| count == path.len())
            && cost.is_none_or(|cost| cost == self.move_cost.compute_total(start, path))
            && states
                .as_ref()
                .is_none_or(|boards| boards.len() == path.len() + 1)
            && f_values
                .as_ref()
                .is_none_or(|values| values.len() == path.len() + 1)
            && statistics.values().all(|&value| value == 0.0)
            && captures.path.as_ref().is_none_or(|written| {
                written.move_count() == path.len() && path.starts_with(&written.moves)
            })
    }

    /// Formats `path` as the answer for `instance`, which is board number `case` of its run. The
    /// text has no final line break, and each statistic in it is 0 unless `search` bounds it.
    pub fn format_solved(&self, case: usize, instance: &Instance, path: &[Move]) -> String {
        self.render(
            &self.substitute_expansion_count(instance),
            case,
            instance,
            path,
        )
    }

    /// Formats the answer that `instance` is unsolvable, if the problem has one.
    pub fn format_unsolvable(&self, case: usize, instance: &Instance) -> Option<String> {
        Some(self.render(self.unsolvable.as_ref()?, case, instance, &[]))
    }

    pub(super) fn render(
        &self,
        template: &Template,
        case: usize,
        instance: &Instance,
        path: &[Move],
    ) -> String {
        let steps = || trace_path(instance, path, self.move_cost);
        let mut text = String::new();
        template.render(&mut text, |placeholder, text| match placeholder {
            Placeholder::Case => _ = write!(text, "{case}"),
            Placeholder::Count => _ = write!(text, "{}", path.len()),
            Placeholder::Cost => {
                _ = write!(
                    text,
                    "{}",
                    self.move_cost.compute_total(instance.start, path)
                )
            }
            Placeholder::Board => self.board.write(instance.start, text),
            Placeholder::Goal => self.board.write(instance.goal, text),
            Placeholder::Path => text.push_str(&self.moves.format_path(instance.start, path)),
            Placeholder::Paths => {
                let paths = find_all_shortest_paths(instance).into_iter();
                push_joined(
                    text,
                    paths.map(|path| self.moves.format_path(instance.start, &path)),
                    "\n",
                );
            }
            Placeholder::States => {
                push_joined(text, steps().map(|step| self.format_state(step)), "\n")
            }
            Placeholder::FValues => {
                push_joined(text, steps().map(|step| step.f_value().to_string()), " ")
            }
            Placeholder::Wildcard if !text.is_empty() && !text.ends_with('\n') => text.push('\n'),
            Placeholder::Wildcard | Placeholder::Rest => {}
            _ => text.push('0'),
        });
        if template
            .0
            .last()
            .and_then(|last| last.to_placeholder())
            .is_some_and(Placeholder::is_wildcard)
        {
            text.truncate(text.trim_end().len());
        }
        text
    }

    /// Formats one entry of `{states}`.
    fn format_state(&self, step: PathStep) -> String {
        let mut text = String::new();
        match &self.state {
            None => self
                .board
                .reorder(step.board)
                .write_to(&mut text, &self.board.blank, " ", " "),
            Some(state) => state.render(&mut text, |placeholder, text| match placeholder {
                Placeholder::Board => self.board.write(step.board, text),
                Placeholder::Count => _ = write!(text, "{}", step.count),
                Placeholder::Cost => _ = write!(text, "{}", step.cost),
                _ => _ = write!(text, "{}", step.manhattan_distance),
            }),
        }
        text
    }

    /// Returns the output of a run that consists of `answers`.
    pub fn join_answers(&self, answers: &[String]) -> String {
        answers.join(if self.has_blank_lines { "\n\n" } else { "\n" }) + "\n"
    }

    /// Returns the ranges of up to `board_count` answers in `output`, plus one range for any text
    /// after them. Requires [`OutputFormat::has_fixed_lines`].
    pub fn split_answers(
        &self,
        output: &[u8],
        board_count: usize,
        shape: Shape,
    ) -> Vec<Range<usize>> {
        let answer_lines = self.answer.line_count();
        // An `unsolvable` answer needs to be recognized only if its length differs.
        let unsolvable = self
            .unsolvable
            .as_ref()
            .filter(|template| template.line_count() != answer_lines);
        let (mut ranges, mut start) = (Vec::new(), 0);
        while start < output.len() && ranges.len() < board_count {
            let matcher = self.create_matcher(ranges.len() + 1, shape);
            let unsolvable_end = unsolvable.and_then(|template| {
                let end = skip_lines(output, start, template.line_count());
                matcher
                    .match_template(template, &output[start..end])
                    .is_ok()
                    .then_some(end)
            });
            let end = unsolvable_end.unwrap_or_else(|| skip_lines(output, start, answer_lines));
            // A separator line belongs to the answer before it, which is malformed if it has text.
            let end = skip_lines(output, end, usize::from(self.has_blank_lines));
            ranges.push(start..end);
            start = end;
        }
        ranges
            .extend((!trim_whitespace(&output[start..]).is_empty()).then_some(start..output.len()));
        ranges
    }

    /// Parses the whole of `text` as the answer for `instance`, which is board number `case` of its
    /// run. The instance serves only to resolve moves that name a tile and no direction.
    pub fn parse_answer(
        &self,
        text: &[u8],
        case: usize,
        instance: &Instance,
    ) -> Result<ProgramAnswer, MatchError> {
        self.create_matcher(case, instance.start.shape())
            .parse_answer(&self.answer, self.unsolvable.as_ref(), text, instance.start)
    }
}

impl TemplateMatcher<'_> {
    /// Parses `text` by the templates `answer` and `unsolvable`, for the board `start`.
    pub fn parse_answer(
        &self,
        answer: &Template,
        unsolvable: Option<&Template>,
        text: &[u8],
        start: Board,
    ) -> Result<ProgramAnswer, MatchError> {
        let solved = self.match_template(answer, text);
        // Validation has shown that only a wildcard can make one text match both templates.
        let may_match_both = unsolvable.is_some_and(|template| {
            template
                .placeholders()
                .chain(answer.placeholders())
                .any(Placeholder::is_unbounded)
        });
        let unsolved = match unsolvable {
            _ if solved.is_ok() && !may_match_both => Err(MatchError::NoMatch),
            Some(template) => self.match_template(template, text),
            None if trim_whitespace(text) == DEFAULT_UNSOLVABLE_ANSWER => Ok(Captures::default()),
            None => Err(MatchError::NoMatch),
        };
        match (solved, unsolved) {
            (result, Err(MatchError::NoMatch)) | (Err(MatchError::NoMatch), result) => {
                result.map(|captures| captures.into_answer(start, self.format.move_cost))
            }
            _ => Err(MatchError::Ambiguous),
        }
    }
}

impl Captures {
    /// Interprets the captured values as an answer for the board `start`. Captures without a path,
    /// a count or a cost mean "unsolvable".
    pub fn into_answer(self, start: Board, move_cost: MoveCost) -> ProgramAnswer {
        let mut tiles = Vec::new();
        let solution = match (self.path, self.paths, self.states) {
            (Some(path), ..) => {
                tiles.clone_from(&path.tiles);
                Solution::Path(resolve_moves(path, start))
            }
            (_, Some(paths), _) if paths.is_empty() => Solution::AllPaths(vec![Vec::new()]),
            (_, Some(paths), _) => {
                Solution::AllPaths(paths.into_iter().map(|path| path.moves).collect())
            }
            (.., Some(boards)) => Solution::States(boards),
            _ => match (self.counts.first().copied(), self.cost, move_cost) {
                (Some(count), ..) | (_, Some(count), MoveCost::Unit) => Solution::Count(count),
                (_, Some(cost), MoveCost::Tile) => Solution::Cost(cost),
                (None, None, _) => Solution::Unsolvable,
            },
        };
        let claims = AnswerClaims {
            start: self.board,
            goal: self.goal,
            counts: self.counts,
            cost: self.cost,
            tiles,
            f_values: self.f_values,
            states: self.state_claims,
        };
        ProgramAnswer {
            solution,
            claims,
            statistics: self.statistics,
        }
    }
}

/// Returns the blank's moves in `path`. If it names only tiles, they are played from `start` up to
/// the first one that is not next to the blank.
fn resolve_moves(path: WrittenPath, start: Board) -> Vec<Move> {
    if !path.moves.is_empty() {
        return path.moves;
    }
    let moves = path.tiles.iter().scan(start, |board, &tile| {
        let step = Move::ALL
            .into_iter()
            .find(|&step| board.get_moved_tile(step).map(usize::from) == Some(tile))?;
        *board = board.apply_move(step)?;
        Some(step)
    });
    moves.collect()
}

/// Returns an instance that only serves to format text. `Instance::new` may build a distance table.
fn create_unsearched_instance(start: Board, goal: Board) -> Instance {
    Instance {
        start,
        goal,
        distance: Distance::Exact(0),
    }
}

fn push_joined(text: &mut String, items: impl Iterator<Item = String>, separator: &str) {
    text.push_str(&Vec::from_iter(items).join(separator));
}

/// Returns the offset in `output` that is `line_count` lines after the offset `start`.
fn skip_lines(output: &[u8], start: usize, line_count: usize) -> usize {
    let lines = output[start..].split_inclusive(|&byte| byte == b'\n');
    start + lines.take(line_count).map(<[u8]>::len).sum::<usize>()
}
