//! Validates the keys `size`, `goal`, `goals`, `sample` and `sample_goal`.

use super::{KeyError, require};
use crate::problem::file::{GoalSetting, ProblemFile};
use puzzle::{Board, BoardError, Instance, Shape};

fn to_key_error(key: &'static str) -> impl Fn(BoardError) -> KeyError {
    move |error| KeyError(key, error.to_string())
}

/// Returns one goal for each board size, with the main size first.
pub fn build_goals(file: &ProblemFile) -> Result<Vec<Board>, KeyError> {
    let sizes = file.size.as_ref().map(|sizes| &sizes.0[..]);
    let (key, goals) = match file.goals.is_empty() {
        true => (
            "size",
            expand_goal_setting(file.goal.map(|goal| goal.0), sizes)?,
        ),
        false => {
            let has_other_keys = file.goal.is_some() || sizes.is_some();
            require(
                !has_other_keys,
                "goals",
                "`goals` gives the sizes and their goals: remove `size` and `goal`",
            )?;
            let goals = file
                .goals
                .iter()
                .map(|goal| goal.0.with_default_shape(Shape::EIGHT_PUZZLE));
            (
                "goals",
                goals
                    .collect::<Result<_, _>>()
                    .map_err(to_key_error("goals"))?,
            )
        }
    };
    require(!goals.is_empty(), key, "`size` must list at least one size")?;
    for (index, goal) in goals.iter().enumerate() {
        let is_new = goals[..index]
            .iter()
            .all(|other| other.shape() != goal.shape());
        require(
            is_new,
            key,
            format_args!("the size {} is listed twice", goal.shape()),
        )?;
    }
    Ok(goals)
}

/// Returns the goal that `setting` gives to each of `sizes`.
fn expand_goal_setting(
    setting: Option<GoalSetting>,
    sizes: Option<&[Shape]>,
) -> Result<Vec<Board>, KeyError> {
    let create_goal: fn(Shape) -> Board = match (setting, sizes) {
        (Some(GoalSetting::Fixed(goal)), None | Some([_])) => {
            let goal = match sizes {
                Some(sizes) => goal.require_shape(sizes[0]),
                None => goal.with_default_shape(Shape::EIGHT_PUZZLE),
            };
            return Ok(vec![goal.map_err(to_key_error("goal"))?]);
        }
        (Some(GoalSetting::Fixed(_) | GoalSetting::Any), Some([_, _, ..])) => {
            let message = "with several sizes, `goal` must be blank-last, blank-first or spiral. For other goals, list them in `goals`";
            return Err(KeyError("goal", message.to_owned()));
        }
        (Some(GoalSetting::Spiral), _) => Board::new_spiral_goal,
        (Some(GoalSetting::BlankFirst), _) => |shape| Board::new_sorted(shape, 0),
        _ => Board::new_standard_goal,
    };
    Ok(sizes
        .unwrap_or(&[Shape::EIGHT_PUZZLE])
        .iter()
        .copied()
        .map(create_goal)
        .collect())
}

/// Returns the instance that the statement uses as its example. `main_goal` is its default goal.
pub fn build_sample(file: &ProblemFile, main_goal: Board) -> Result<Option<Instance>, KeyError> {
    require(
        file.sample_goal.is_none() || file.has_any_goal(),
        "sample_goal",
        "`sample_goal` requires `goal: any`",
    )?;
    let sample_goal = file
        .sample_goal
        .map(|goal| goal.0.require_shape(main_goal.shape()));
    let goal = sample_goal
        .transpose()
        .map_err(to_key_error("sample_goal"))?
        .unwrap_or(main_goal);
    // A copied file whose size or goal was edited may keep a sample that no longer fits.
    let start = file
        .sample
        .and_then(|start| start.0.require_shape(goal.shape()).ok());
    Ok(start
        .map(|start| Instance::new(start, goal))
        .filter(Instance::is_solvable))
}
