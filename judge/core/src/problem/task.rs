//! What a program computes for each board: a path, a heuristic's value, or the board's successors.

use super::{OutputFormat, Placeholder, Template, TemplateSegment};
use crate::text::{Message, message};
use puzzle::{Board, Instance, Move, ReferenceHeuristic};
use schemars::JsonSchema;
use serde::Deserialize;
use std::borrow::Cow;
use std::fmt::Write;

/// The name of the statistic that the `search` key constrains.
pub const EXPANDED_STATISTIC: &str = "expanded";

/// The keys `task`, `heuristic` and `dominates`, after validation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProblemTask {
    Path,
    Heuristic(HeuristicRule),
    Successors,
}

/// The conditions that a heuristic's values must meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeuristicRule {
    pub property: HeuristicProperty,
    /// The heuristic that the values must never be below.
    pub dominates: Option<HeuristicName>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum TaskName {
    /// Solve the board.
    #[default]
    Path,
    /// Print a heuristic's {value} for each board.
    Heuristic,
    /// Print every board that is one move away.
    Successors,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SuccessorOrder {
    #[default]
    Any,
    /// Sorted by their cells in row-major order, with 0 for the blank.
    Ascending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum HeuristicProperty {
    /// Each value equals the Manhattan distance.
    Manhattan,
    /// Each value equals the number of misplaced tiles.
    Misplaced,
    /// No value exceeds the true distance.
    Admissible,
    /// Admissible, and no move changes the value by more than the move's cost.
    Consistent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum HeuristicName {
    /// The sum of the tiles' distances from their goal cells.
    Manhattan,
    /// The number of tiles that are not in their goal cells.
    Misplaced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SearchAlgorithm {
    /// Breadth-first search.
    Bfs,
    /// A* with the number of misplaced tiles.
    AstarMisplaced,
    /// A* with the Manhattan distance.
    AstarManhattan,
}

impl ProblemTask {
    pub fn is_path(self) -> bool {
        self == ProblemTask::Path
    }

    pub fn is_heuristic(self) -> bool {
        matches!(self, ProblemTask::Heuristic(_))
    }

    /// Returns true if the task is a heuristic whose values are bounded, not prescribed.
    pub fn accepts_many_values(self) -> bool {
        matches!(self, ProblemTask::Heuristic(rule) if rule.get_exact_heuristic().is_none())
    }

    /// Returns true if the values of boards that are one move apart must be compared.
    pub fn requires_consistency(self) -> bool {
        matches!(self, ProblemTask::Heuristic(rule) if rule.property == HeuristicProperty::Consistent)
    }
}

impl HeuristicRule {
    /// Returns the heuristic that the values must equal, if `property` names one.
    pub fn get_exact_heuristic(self) -> Option<HeuristicName> {
        match self.property {
            HeuristicProperty::Manhattan => Some(HeuristicName::Manhattan),
            HeuristicProperty::Misplaced => Some(HeuristicName::Misplaced),
            HeuristicProperty::Admissible | HeuristicProperty::Consistent => None,
        }
    }

    /// Describes the rule as a predicate of h, such as "admissible and at least the Manhattan
    /// distance".
    pub fn describe(self) -> Message {
        let property = match (self.get_exact_heuristic(), self.property) {
            (Some(exact), _) => message!("task-property-exact", heuristic = exact.describe()),
            (None, HeuristicProperty::Admissible) => message!("task-property-admissible"),
            (None, _) => message!("task-property-consistent"),
        };
        match self.dominates {
            Some(name) => message!(
                "task-property-dominates",
                property = property,
                heuristic = name.describe()
            ),
            None => property,
        }
    }
}

impl HeuristicName {
    /// Returns this heuristic's value for `instance`.
    pub fn evaluate(self, instance: &Instance) -> f64 {
        let heuristic = match self {
            HeuristicName::Manhattan => ReferenceHeuristic::Manhattan,
            HeuristicName::Misplaced => ReferenceHeuristic::Misplaced,
        };
        heuristic.evaluate(instance.start, instance.goal).into()
    }

    pub fn describe(self) -> Message {
        match self {
            HeuristicName::Manhattan => message!("task-manhattan"),
            HeuristicName::Misplaced => message!("task-misplaced"),
        }
    }
}

impl SearchAlgorithm {
    pub const ALL: [SearchAlgorithm; 3] = [Self::Bfs, Self::AstarMisplaced, Self::AstarManhattan];

    /// Returns the argument of [`Instance::compute_expansion_bounds`] for this algorithm.
    pub fn to_reference_heuristic(self) -> Option<ReferenceHeuristic> {
        match self {
            SearchAlgorithm::Bfs => None,
            SearchAlgorithm::AstarMisplaced => Some(ReferenceHeuristic::Misplaced),
            SearchAlgorithm::AstarManhattan => Some(ReferenceHeuristic::Manhattan),
        }
    }

    pub fn describe(self) -> Message {
        match self {
            SearchAlgorithm::Bfs => message!("task-search-bfs"),
            SearchAlgorithm::AstarMisplaced => message!(
                "task-search-astar",
                heuristic = HeuristicName::Misplaced.describe()
            ),
            SearchAlgorithm::AstarManhattan => message!(
                "task-search-astar",
                heuristic = HeuristicName::Manhattan.describe()
            ),
        }
    }
}

impl OutputFormat {
    /// Formats a correct answer for `instance`, which is board number `case` of its run. Returns
    /// `None` under `task: path`.
    pub fn format_task_answer(&self, case: usize, instance: &Instance) -> Option<String> {
        let (placeholder, text) = match self.task {
            ProblemTask::Path => return None,
            // The Manhattan distance meets every rule that does not require other exact values.
            ProblemTask::Heuristic(rule) => {
                let heuristic = rule
                    .get_exact_heuristic()
                    .unwrap_or(HeuristicName::Manhattan);
                (Placeholder::Value, heuristic.evaluate(instance).to_string())
            }
            ProblemTask::Successors => (Placeholder::States, self.format_successors(instance)),
        };
        let template = substitute_segment(
            &self.answer,
            &TemplateSegment::Placeholder(placeholder),
            &text,
        );
        Some(self.render(&template, case, instance, &[]))
    }

    /// Returns `answer`, with `{stat:expanded}` replaced by a count that `search` accepts for
    /// `instance`. At distance 0 it is unchanged, as every statistic is written as 0.
    pub(super) fn substitute_expansion_count(&self, instance: &Instance) -> Cow<'_, Template> {
        let bounds = self
            .search
            .filter(|_| instance.distance.to_exact() != Some(0))
            .and_then(|search| instance.compute_expansion_bounds(search.to_reference_heuristic()));
        let Some(bounds) = bounds else {
            return Cow::Borrowed(&self.answer);
        };
        let statistic = TemplateSegment::Statistic(EXPANDED_STATISTIC.to_owned());
        // The lower bound has a margin of one, which no search needs for a sample answer.
        let count = bounds.start() + 1;
        Cow::Owned(substitute_segment(
            &self.answer,
            &statistic,
            &count.to_string(),
        ))
    }

    /// Formats the successors of `instance` in ascending order, one on each line.
    fn format_successors(&self, instance: &Instance) -> String {
        let mut successors = Vec::from_iter(instance.start.iter_successors(Move::ALL));
        successors.sort_by_key(|&(_, _, board)| board);
        let entries = successors
            .iter()
            .map(|&(step, _, board)| self.format_successor(instance, step, board));
        Vec::from_iter(entries).join("\n")
    }

    /// Formats `successor`, which `step` reaches from the start of `instance`.
    fn format_successor(&self, instance: &Instance, step: Move, successor: Board) -> String {
        let default_template = Template::from_placeholder(Placeholder::Board);
        let mut text = String::new();
        let template = self.state.as_ref().unwrap_or(&default_template);
        template.render(&mut text, |placeholder, text| match placeholder {
            Placeholder::Board => self.board.write(successor, text),
            Placeholder::Path => text.push_str(&self.moves.format_path(instance.start, &[step])),
            _ => {
                _ = write!(
                    text,
                    "{}",
                    successor.compute_manhattan_distance(instance.goal)
                )
            }
        });
        text
    }
}

/// Returns `template` with each occurrence of `target` replaced by the literal `text`.
fn substitute_segment(template: &Template, target: &TemplateSegment, text: &str) -> Template {
    let segments = template.0.iter().map(|segment| match segment == target {
        true => TemplateSegment::Literal(text.to_owned()),
        false => segment.clone(),
    });
    Template(segments.collect())
}
