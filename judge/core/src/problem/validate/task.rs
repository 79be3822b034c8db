//! Validates the keys `task`, `heuristic`, `dominates` and `search`.

use super::output::check_repetitions;
use super::{KeyError, check_placeholders, get_value, require};
use crate::problem::file::{Optimality, ProblemFile};
use crate::problem::task::{EXPANDED_STATISTIC, HeuristicRule, ProblemTask, TaskName};
use crate::problem::{OutputFormat, Placeholder};
use crate::units::TimeLimit;
use crate::verdict::MoveCost;
use crate::yaml::Scalar;
use puzzle::Board;

/// With these defaults, a heuristic has 0.4 ms for each board, and a 3x3 puzzle takes 37 runs.
const HEURISTIC_BOARDS_PER_RUN: usize = 5000;
const HEURISTIC_TIME_LIMIT: TimeLimit = TimeLimit { ms: 2000 };

/// Sets the defaults of the task of `file`, and clears the keys that apply only to paths. Those keys
/// are not errors, because a part inherits them from the top level.
pub fn apply_task_defaults(file: &mut ProblemFile, goals: &[Board]) {
    let task = get_value(file.task).unwrap_or_default();
    if task == TaskName::Path {
        return;
    }
    (file.unsolvable, file.rule, file.max_moves, file.search) = (None, None, None, None);
    if task == TaskName::Heuristic {
        file.state = None;
        file.boards_per_run
            .get_or_insert(Scalar(HEURISTIC_BOARDS_PER_RUN));
        file.time_limit.get_or_insert(Scalar(HEURISTIC_TIME_LIMIT));
        if goals.iter().all(|goal| goal.shape().has_distance_table()) {
            file.max_distance = None;
        }
    }
}

pub fn build_task(file: &ProblemFile) -> Result<ProblemTask, KeyError> {
    let (property, dominates) = (get_value(file.heuristic), get_value(file.dominates));
    let task_name = get_value(file.task).unwrap_or_default();
    require(
        file.successor_order.is_none() || task_name == TaskName::Successors,
        "successor_order",
        "`successor_order` requires `task: successors`",
    )?;
    let task = match task_name {
        TaskName::Path => ProblemTask::Path,
        TaskName::Successors => ProblemTask::Successors,
        TaskName::Heuristic => {
            let message = "`task: heuristic` needs `heuristic`: manhattan, misplaced, admissible or consistent";
            let property = property.ok_or_else(|| KeyError("task", message.to_owned()))?;
            let rule = HeuristicRule {
                property,
                dominates,
            };
            require(
                dominates.is_none() || rule.get_exact_heuristic().is_none(),
                "dominates",
                "`dominates` requires `heuristic: admissible` or `heuristic: consistent`",
            )?;
            return Ok(ProblemTask::Heuristic(rule));
        }
    };
    require(
        property.is_none(),
        "heuristic",
        "`heuristic` requires `task: heuristic`",
    )?;
    require(
        dominates.is_none(),
        "dominates",
        "`dominates` requires `task: heuristic`",
    )?;
    Ok(task)
}

/// Checks the templates of `format`, whose task is `heuristic` or `successors`.
pub fn check_task_templates(format: &OutputFormat) -> Result<(), KeyError> {
    use Placeholder::{Board, Case, Path, Rest, States, Value, Wildcard};
    let (task_name, allowed) = match format.task {
        ProblemTask::Successors => ("successors", &[States, Case, Wildcard, Rest][..]),
        _ => ("heuristic", &[Value, Case][..]),
    };
    let message = format_args!("with `task: {task_name}`, `answer` needs {}", allowed[0]);
    require(format.answer.contains(allowed[0]), "answer", message)?;
    check_placeholders("answer", [&format.answer], allowed)?;
    check_repetitions("answer", &format.answer)?;
    if let Some(state) = &format.state {
        check_placeholders("state", [state], &[Board, Path, Value])?;
        check_repetitions("state", state)?;
        require(state.contains(Board), "state", "`state` needs {board}")?;
    }
    Ok(())
}

/// Checks that the bounds of the `search` key apply to the problem of `file`.
pub fn check_search(
    file: &ProblemFile,
    format: &OutputFormat,
    goals: &[Board],
) -> Result<(), KeyError> {
    if format.search.is_none() {
        return Ok(());
    }
    require(
        format
            .answer
            .list_statistic_names()
            .any(|name| name == EXPANDED_STATISTIC),
        "search",
        format_args!("`search` requires {{stat:{EXPANDED_STATISTIC}}} in `answer`"),
    )?;
    require(
        format.move_cost == MoveCost::Unit,
        "search",
        "`search` does not support `move_cost: tile`",
    )?;
    require(
        get_value(file.rule) != Some(Optimality::All)
            && !format.answer.contains(Placeholder::Paths),
        "search",
        "`search` bounds the search for one path, so it does not support {paths}",
    )?;
    require(
        goals.iter().all(|goal| goal.shape().has_distance_table()),
        "search",
        "`search` supports only boards of up to 9 cells",
    )
}
