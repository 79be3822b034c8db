//! The rules that a case is judged under: a problem, with the user's overrides applied.

use crate::error::JudgeError;
use crate::problem::{Optimality, Problem};
use crate::text::{format_count, format_number};
use crate::units::{MemoryLimit, TimeLimit};
use crate::verdict::{MoveCost, PathRule};
use puzzle::{Board, BoardError, Distance, DistanceTable, Instance, Move, ParsedBoard, Shape};
use serde::{Deserialize, Serialize};

/// The node limit of the search for an optimal length when a case is created. It takes seconds.
pub const AUTHORING_NODE_LIMIT: u64 = 1_000_000_000;
/// The node limit of the search for a path that a report only displays. It takes milliseconds.
pub const REPORT_NODE_LIMIT: u64 = 400_000;

/// A problem with its effective goal, optimality requirement and limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    pub problem: Problem,
    /// The goal of each board that has no explicit goal.
    pub goal: Board,
    /// True if only an optimal answer is correct.
    pub shortest: bool,
    pub time_limit: TimeLimit,
    pub memory_limit: MemoryLimit,
}

/// Settings from a case file or the command line. `None` keeps the current value.
#[derive(Clone, Copy, Debug, Default)]
pub struct RuleOverrides {
    pub goal: Option<ParsedBoard>,
    pub shortest: Option<bool>,
    pub time_limit: Option<TimeLimit>,
    pub memory_limit: Option<MemoryLimit>,
    pub scoring: Option<crate::score::Scoring>,
}

/// The reason why a goal or a board is invalid for a problem.
#[derive(Debug, thiserror::Error)]
pub enum RulesError {
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("{0}. The goal's size is the puzzle's size")]
    Shape(BoardError),
    #[error("{problem} cannot take this goal: {cause}")]
    Goal { problem: Problem, cause: String },
    #[error("the input of {problem} does not include the goal, so a case cannot have its own")]
    PerCaseGoal { problem: Problem },
    #[error(
        "{board} is unsolvable: it cannot reach {goal}, and {problem} has only solvable boards"
    )]
    Unsolvable {
        problem: Problem,
        board: String,
        goal: String,
    },
    #[error("{board} needs more than {}, the `max_distance` of {problem}", format_count((*.max_distance).into(), "move"))]
    DistanceExceeded {
        problem: Problem,
        board: String,
        max_distance: u8,
    },
    #[error(
        "the optimal length of {board} was not found within {} nodes, and the rules need it",
        format_number(AUTHORING_NODE_LIMIT as usize)
    )]
    SearchLimitExceeded { board: String },
}

impl From<RulesError> for JudgeError {
    fn from(error: RulesError) -> JudgeError {
        JudgeError::user(error)
    }
}

impl Rules {
    pub fn from_problem(problem: Problem) -> Rules {
        Rules {
            problem,
            goal: problem.goal(),
            shortest: problem.optimality != Optimality::Any,
            time_limit: problem.time_limit,
            memory_limit: problem.memory_limit,
        }
    }

    /// Returns these rules with `overrides` applied.
    pub fn with_overrides(self, overrides: &RuleOverrides) -> Result<Rules, RulesError> {
        let problem = self.problem;
        let goal = overrides
            .goal
            .map(|goal| goal.with_default_shape(self.goal.shape()));
        let goal = goal.transpose()?.unwrap_or(self.goal);
        let table_key = problem
            .optimality
            .find_key_needing_table(problem.output.move_cost)
            .or(problem.output.search.map(|_| "search"));
        let size_error = table_key
            .filter(|_| !goal.shape().has_distance_table())
            .map(|key| format!("its `{key}` supports only boards of up to 9 cells"));
        let shape_error = problem.input.find_shape_error(goal.shape());
        if let Some(cause) = shape_error.map(|error| error.to_string()).or(size_error) {
            return Err(RulesError::Goal { problem, cause });
        }
        Ok(Rules {
            problem,
            goal,
            shortest: problem.output.task.is_path()
                && (overrides.shortest.unwrap_or(self.shortest) || !problem.output.has_path()),
            time_limit: overrides.time_limit.unwrap_or(self.time_limit),
            memory_limit: overrides.memory_limit.unwrap_or(self.memory_limit),
        })
    }

    /// Returns the settings that differ from the problem's defaults, as keys and values of a case
    /// file.
    pub fn list_overrides(&self) -> Vec<(&'static str, String)> {
        let settings = |rules: &Rules| {
            [
                ("goal", rules.problem.format_board(rules.goal)),
                ("shortest", rules.shortest.to_string()),
                ("time_limit", rules.time_limit.to_string()),
                ("memory_limit", rules.memory_limit.to_string()),
            ]
        };
        let defaults = settings(&Rules::from_problem(self.problem));
        settings(self)
            .into_iter()
            .filter(|setting| !defaults.contains(setting))
            .collect()
    }

    /// Returns the conditions that a correct path must meet.
    pub fn get_path_rule(&self) -> PathRule {
        let requires_first = self.shortest && self.problem.optimality == Optimality::First;
        PathRule {
            shortest: self.shortest,
            first_in_order: requires_first
                .then(|| self.problem.output.moves.get_alphabetical_order()),
            max_moves: self.problem.max_moves,
            move_cost: self.problem.output.move_cost,
        }
    }

    /// Returns the problem's minimum memory limit for `language_id`, unless the user has overridden
    /// the memory limit.
    pub fn get_language_memory_limit(&self, language_id: &str) -> Option<MemoryLimit> {
        let limit = self.problem.language_memory.get(language_id).copied();
        limit.filter(|_| self.memory_limit == self.problem.memory_limit)
    }

    /// Returns true if the user has overridden the problem's goal.
    pub fn has_custom_goal(&self) -> bool {
        self.goal != self.problem.goal()
    }

    /// Returns the goal of `instance`, unless these rules imply it.
    pub fn get_explicit_goal(&self, instance: &Instance) -> Option<Board> {
        Some(instance.goal).filter(|&goal| goal != self.get_goal_for_shape(goal.shape()))
    }

    /// Returns one goal for each board size, with the main size first.
    pub fn goals(&self) -> Vec<Board> {
        match self.has_custom_goal() {
            true => vec![self.goal],
            false => self.problem.goals.clone(),
        }
    }

    /// Returns the default goal for boards of `shape`.
    pub fn get_goal_for_shape(&self, shape: Shape) -> Board {
        let mut other_sizes = self
            .problem
            .goals
            .iter()
            .copied()
            .filter(|_| !self.has_custom_goal());
        other_sizes
            .find(|goal| goal.shape() == shape)
            .unwrap_or(self.goal)
    }

    /// Creates the instance for `start` and an optional `explicit_goal`, without searching.
    pub fn create_instance(
        &self,
        start: ParsedBoard,
        explicit_goal: Option<ParsedBoard>,
    ) -> Result<Instance, RulesError> {
        let shape = start
            .with_default_shape(self.goal.shape())
            .map_or(self.goal.shape(), Board::shape);
        let default_goal = self.get_goal_for_shape(shape);
        let goal = explicit_goal
            .map(|goal| goal.require_shape(default_goal.shape()))
            .transpose()?
            .unwrap_or(default_goal);
        if goal != default_goal && !self.problem.input.includes_goal() {
            return Err(RulesError::PerCaseGoal {
                problem: self.problem,
            });
        }
        match start.require_shape(goal.shape()) {
            Err(error @ BoardError::WrongShape { .. }) => Err(RulesError::Shape(error)),
            start => Ok(Instance::new(start?, goal)),
        }
    }

    /// Returns true if a solvable board can be judged only when its optimal length is known.
    pub fn needs_distance(&self) -> bool {
        self.shortest || self.problem.max_distance.is_some() || self.problem.has_checker()
    }

    /// Returns `instance` if the problem allows it.
    pub fn validate_instance(&self, instance: Instance) -> Result<Instance, RulesError> {
        let problem = self.problem;
        match (instance.distance, problem.max_distance) {
            (Distance::Unsolvable, _) if !problem.has_unsolvable_boards() => {
                Err(RulesError::Unsolvable {
                    problem,
                    board: problem.format_board(instance.start),
                    goal: problem.format_board(instance.goal),
                })
            }
            (Distance::Exact(moves) | Distance::AtLeast(moves), Some(max_distance))
                if moves > max_distance =>
            {
                Err(RulesError::DistanceExceeded {
                    problem,
                    board: problem.format_board(instance.start),
                    max_distance,
                })
            }
            (Distance::AtLeast(_), _) if self.needs_distance() => {
                Err(RulesError::SearchLimitExceeded {
                    board: problem.format_board(instance.start),
                })
            }
            _ => Ok(instance),
        }
    }

    /// Like [`Rules::validate_instance`], but also searches for the optimal length. Used when a
    /// case is created.
    pub fn search_and_validate_instance(&self, instance: Instance) -> Result<Instance, RulesError> {
        match self.validate_instance(instance) {
            Err(RulesError::SearchLimitExceeded { .. }) => {
                self.validate_instance(instance.with_searched_distance(AUTHORING_NODE_LIMIT))
            }
            validated => Ok(validated?.with_searched_distance(AUTHORING_NODE_LIMIT / 100)),
        }
    }

    /// Returns the distance table of all boards, if the rules have a single goal of up to 9 cells.
    pub fn get_distance_table(&self) -> Option<DistanceTable> {
        let has_one_goal =
            self.has_custom_goal() || (self.problem.goals.len() == 1 && !self.problem.has_any_goal);
        DistanceTable::for_goal(self.goal).filter(|_| has_one_goal)
    }

    /// Returns true if generated suites include unsolvable boards for `goal`.
    pub fn generates_unsolvable(&self, goal: Board) -> bool {
        let is_small_enough =
            |max_shape: Shape| goal.shape().cell_count() <= max_shape.cell_count();
        self.problem.has_unsolvable_boards()
            && self.problem.unsolvable_up_to.is_none_or(is_small_enough)
    }

    /// Returns a correct output for one run on `instances`, or `None` if a search exceeds
    /// `max_nodes`.
    pub fn format_expected_output(&self, instances: &[Instance], max_nodes: u64) -> Option<String> {
        let answers = (1..)
            .zip(instances)
            .map(|(case, instance)| self.format_expected_answer(case, instance, max_nodes));
        Some(
            self.problem
                .output
                .join_answers(&answers.collect::<Option<Vec<_>>>()?),
        )
    }

    /// Returns a correct path, or `None` if `instance` is unsolvable or the search exceeds
    /// `max_nodes`.
    pub fn find_reference_path(&self, instance: &Instance, max_nodes: u64) -> Option<Vec<Move>> {
        self.problem.output.task.is_path().then_some(())?;
        let rule = self.get_path_rule();
        let move_order = rule.first_in_order.unwrap_or(Move::ALL);
        match rule.move_cost {
            MoveCost::Unit => instance.find_shortest_path(move_order, max_nodes),
            MoveCost::Tile => instance.find_cheapest_path(move_order),
        }
    }

    /// Returns a correct answer for `instance`, which is board number `case` of its run, or `None`
    /// if the search exceeds `max_nodes`.
    pub fn format_expected_answer(
        &self,
        case: usize,
        instance: &Instance,
        max_nodes: u64,
    ) -> Option<String> {
        let output = &self.problem.output;
        let path = match instance.distance {
            _ if !output.task.is_path() => return output.format_task_answer(case, instance),
            Distance::Unsolvable => return output.format_unsolvable(case, instance),
            // Only the checker program knows what is correct.
            _ if !output.has_solution() => return None,
            // The answer holds only the length, so no search is needed.
            Distance::Exact(moves) if !output.has_path() && output.move_cost == MoveCost::Unit => {
                vec![Move::Up; moves.into()]
            }
            _ => self.find_reference_path(instance, max_nodes)?,
        };
        Some(output.format_solved(case, instance, &path))
    }
}
