//! Diagnoses common errors in a wrong path. An error is reported only if the path reaches the goal
//! once that error is corrected.

use puzzle::{Board, Instance, Move, replay_path};

/// An error that explains why a path does not reach the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathDiagnosis {
    /// Every move is the opposite of the correct one, as when tile and blank are confused.
    Inverted,
    /// The moves are in reverse order.
    Reversed,
    /// The path leads from the goal to the start.
    GoalToStart,
    /// Two move words are exchanged.
    Swapped(Move, Move),
    /// Rows and columns are exchanged.
    Transposed,
    /// The path reaches the goal after this many moves, and continues.
    PassesGoal(usize),
    MissingLastMove(Move),
    MissingFirstMove(Move),
    /// The blank moves from the end of one row to the start of the next, or back.
    RowsWrap,
}

impl PathDiagnosis {
    /// Returns the error that explains `path` on `instance`, if there is one.
    pub fn diagnose_path(instance: &Instance, path: &[Move]) -> Option<PathDiagnosis> {
        // From the solved board, nearly any short path matches some diagnosis.
        (instance.start != instance.goal).then_some(())?;
        diagnose_notation(instance, path).or_else(|| diagnose_boundary_error(instance, path))
    }
}

/// Detects a correct path that is written with the wrong words or in the wrong order.
fn diagnose_notation(instance: &Instance, path: &[Move]) -> Option<PathDiagnosis> {
    let solves = |moves: &mut dyn Iterator<Item = Move>| {
        replay_path(instance.start, moves) == Ok(instance.goal)
    };
    let forwards = || path.iter().copied();
    let swap = |step, (a, b)| match step {
        _ if step == a => b,
        _ if step == b => a,
        _ => step,
    };
    let transposed = |step| {
        swap(
            swap(step, (Move::Up, Move::Left)),
            (Move::Down, Move::Right),
        )
    };
    let mut pairs = (0..4).flat_map(|a| (a + 1..4).map(move |b| (Move::ALL[a], Move::ALL[b])));
    if solves(&mut forwards().map(Move::opposite)) {
        Some(PathDiagnosis::Inverted)
    } else if solves(&mut forwards().rev()) {
        Some(PathDiagnosis::Reversed)
    } else if solves(&mut forwards().rev().map(Move::opposite)) {
        Some(PathDiagnosis::GoalToStart)
    } else if let Some((a, b)) =
        pairs.find(|&pair| solves(&mut forwards().map(|step| swap(step, pair))))
    {
        Some(PathDiagnosis::Swapped(a, b))
    } else {
        solves(&mut forwards().map(transposed)).then_some(PathDiagnosis::Transposed)
    }
}

/// Detects a path that is wrong only at one of its ends, or at the ends of rows.
fn diagnose_boundary_error(
    &Instance { start, goal, .. }: &Instance,
    path: &[Move],
) -> Option<PathDiagnosis> {
    let mut boards = path.iter().scan(start, |board, &step| {
        *board = board.apply_move(step)?;
        Some(*board)
    });
    if let Some(index) = boards.position(|board| board == goal) {
        return Some(PathDiagnosis::PassesGoal(index + 1));
    }
    let solves_with = |before: Option<Move>, after: Option<Move>| {
        replay_path(
            start,
            before.into_iter().chain(path.iter().copied()).chain(after),
        ) == Ok(goal)
    };
    for step in Move::ALL {
        if solves_with(None, Some(step)) {
            return Some(PathDiagnosis::MissingLastMove(step));
        } else if solves_with(Some(step), None) {
            return Some(PathDiagnosis::MissingFirstMove(step));
        }
    }
    solves_if_rows_wrap(start, goal, path).then_some(PathDiagnosis::RowsWrap)
}

fn solves_if_rows_wrap(start: Board, goal: Board, path: &[Move]) -> bool {
    let (mut cells, width) = (
        start.cells().to_vec(),
        start.shape().column_count() as isize,
    );
    let replayed = path.iter().try_fold(start.blank_index(), |blank, &step| {
        let target = blank.checked_add_signed([-width, width, -1, 1][step as usize]);
        let target = target.filter(|&cell| cell < cells.len())?;
        cells.swap(blank, target);
        Some(target)
    });
    replayed.is_some() && cells == goal.cells()
}

#[cfg(test)]
mod tests {
    use super::{PathDiagnosis::*, *};

    #[test]
    fn diagnose_distinguishes_each_path_error() {
        for (start, path, expected) in [
            ("x23146758", "ulul", Some(Inverted)),
            ("x23146758", "rdrd", Some(Reversed)),
            ("x23146758", "lulu", Some(GoalToStart)),
            ("x23146758", "dldl", Some(Swapped(Move::Left, Move::Right))),
            ("x23146758", "drdru", Some(PassesGoal(4))),
            ("x23146758", "drd", Some(MissingLastMove(Move::Right))),
            ("x23146758", "rdr", Some(MissingFirstMove(Move::Down))),
            ("12345x678", "rrr", Some(RowsWrap)),
            ("x23146758", "dd", None),
        ] {
            let instance = Instance::new(start.parse().unwrap(), "12345678x".parse().unwrap());
            let moves = puzzle::parse_path(path.as_bytes()).unwrap();
            assert_eq!(
                PathDiagnosis::diagnose_path(&instance, &moves),
                expected,
                "{path}"
            );
        }
    }
}
