use super::AnswerError::*;
use super::*;

fn create_path(letters: &str, count: Option<usize>) -> ProgramAnswer {
    let mut answer = ProgramAnswer::from(Solution::Path(
        puzzle::parse_path(letters.as_bytes()).unwrap(),
    ));
    answer.claims.counts.extend(count);
    answer
}

fn create_states(boards: &str) -> ProgramAnswer {
    Solution::States(
        boards
            .split(' ')
            .map(|board| board.parse().unwrap())
            .collect(),
    )
    .into()
}

#[test]
fn check_answer_reports_each_error_kind() {
    use Move::*;
    let any = PathRule::default();
    let shortest = PathRule {
        shortest: true,
        ..any
    };
    let first = PathRule {
        first_in_order: Some([Down, Left, Right, Up]),
        ..shortest
    };
    let limited = PathRule {
        max_moves: Some(2),
        ..any
    };
    let (path, states) = (create_path, create_states);
    let count = |count| ProgramAnswer::from(Solution::Count(count));
    let unsolvable = || ProgramAnswer::from(Solution::Unsolvable);
    #[rustfmt::skip]
    let table = [
        ("123x", any, path("", None), Ok(())),
        ("12x3", any, path("r", Some(1)), Ok(())),
        ("12x3", any, path("udr", None), Ok(())),
        ("12x3", any, count(1), Ok(())),
        ("12x3", any, states("12x3 123x"), Ok(())),
        ("213x", any, unsolvable(), Ok(())),
        ("x321", first, path("druldr", None), Ok(())),
        ("x321", first, path("rdlurd", None), Err(NotFirst)),
        ("12x3", shortest, path("udr", None), Err(NotShortest)),
        ("12x3", limited, path("udr", None), Err(TooLong { max_moves: 2 })),
        ("12x3", any, path("r", Some(2)), Err(CountMismatch { count: 2 })),
        ("12x3", any, path("", None), Err(NoMoves)),
        ("12x3", any, count(3), Err(NotShortest)),
        ("12x3", any, count(2), Err(WrongCount)),
        ("12x3", any, count(0), Err(WrongCount)),
        ("12x3", any, unsolvable(), Err(ClaimedUnsolvable)),
        ("213x", any, count(4), Err(MissedUnsolvable)),
        ("12x3", any, states("123x"), Err(WrongStart)),
        ("x213", any, states("x213 123x"), Err(NotAMove { index: 1 })),
    ];
    for (start, rule, answer, expected) in table {
        let instance = Instance::new(start.parse().unwrap(), "123x".parse().unwrap());
        assert_eq!(
            check_answer(&rule, &instance, &answer),
            expected,
            "{start} {answer:?}"
        );
    }
}

#[test]
fn path_shorter_than_recorded_length_has_no_wa_reason() {
    let goal = Board::new_standard_goal("4x4".parse().unwrap());
    let instance = Instance::new(goal.apply_move(Move::Left).unwrap(), goal);
    let instance = instance.with_recorded_length(3).unwrap();
    let result = check_answer(&PathRule::default(), &instance, &create_path("r", None));
    assert_eq!(result.map_err(AnswerError::reason), Err(None));
}

#[test]
fn tile_cost_requires_cheapest_path_even_if_it_is_longer() {
    let instance = Instance::new("253410786".parse().unwrap(), "123456780".parse().unwrap());
    let rule = PathRule {
        shortest: true,
        move_cost: MoveCost::Tile,
        ..PathRule::default()
    };
    let cheapest = instance.find_cheapest_path(Move::ALL).unwrap();
    let shortest = instance.find_shortest_path(Move::ALL, 0).unwrap();
    assert_eq!((cheapest.len(), shortest.len()), (15, 11));
    let check = |solution: Solution| check_answer(&rule, &instance, &solution.into());
    assert_eq!(check(Solution::Path(cheapest)), Ok(()));
    assert!(matches!(
        check(Solution::Path(shortest)),
        Err(NotCheapest {
            optimal_cost: 45,
            ..
        })
    ));
    assert_eq!(check(Solution::Cost(45)), Ok(()));
    assert_eq!(
        check(Solution::Cost(11)),
        Err(WrongCost {
            stated: 11,
            expected: 45
        })
    );
}
