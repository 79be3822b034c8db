//! Tests of spiral goals, and of costs where a move costs its tile's number.

use puzzle::*;
use std::collections::HashMap;

fn parse_board(text: &str) -> Board {
    text.parse().unwrap()
}

#[test]
fn spiral_goal_runs_clockwise_and_ends_with_blank() {
    for text in [
        "12/x3",
        "123/x54",
        "12/x3/54",
        "123/8x4/765",
        "1 2 3 4/10 11 x 5/9 8 7 6",
        "1 2 3 4/12 13 14 5/11 x 15 6/10 9 8 7",
    ] {
        let expected = parse_board(text);
        assert_eq!(Board::new_spiral_goal(expected.shape()), expected);
    }
}

#[test]
fn cheapest_path_can_be_longer_than_shortest_path() {
    let instance = Instance::new(parse_board("253410786"), parse_board("123456780"));
    let path = instance.find_cheapest_path(Move::ALL).unwrap();
    assert_eq!((instance.distance, path.len()), (Distance::Exact(11), 15));
    assert_eq!(instance.find_min_tile_cost(), Some(45));
    assert_eq!(compute_tile_cost(instance.start, &path), Some(45));
    assert_eq!(replay_path(instance.start, path), Ok(instance.goal));
}

#[test]
fn min_tile_costs_match_bellman_ford() {
    for goal in ["123/45x", "x5/31/24"].map(parse_board) {
        let mut costs = HashMap::from([(goal, 0)]);
        let mut pending = vec![goal];
        while let Some(board) = pending.pop() {
            for (_, tile, successor) in board.iter_successors(Move::ALL) {
                let cost = costs[&board] + u32::from(tile);
                if costs.get(&successor).is_none_or(|&known| cost < known) {
                    costs.insert(successor, cost);
                    pending.push(successor);
                }
            }
        }
        assert_eq!(costs.len(), 360);
        for (start, cost) in costs {
            let instance = Instance::new(start, goal);
            let path = instance.find_cheapest_path(Move::ALL).unwrap();
            assert_eq!(instance.find_min_tile_cost(), Some(cost));
            assert_eq!(compute_tile_cost(start, &path), Some(cost.into()));
            assert_eq!(replay_path(start, path), Ok(goal));
        }
    }
}

#[test]
fn unsolvable_board_large_board_and_illegal_path_have_no_cost() {
    let (small, large) = (parse_board("123/45x"), parse_board("12345/6789x"));
    for instance in [
        Instance::new(small.flip_parity(), small),
        Instance::new(large, large),
    ] {
        assert_eq!(instance.find_min_tile_cost(), None);
        assert_eq!(instance.find_cheapest_path(Move::ALL), None);
    }
    assert_eq!(compute_tile_cost(small, &[Move::Left, Move::Down]), None);
}
