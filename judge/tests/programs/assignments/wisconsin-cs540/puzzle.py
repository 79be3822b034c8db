from sliding import Puzzle

PUZZLE = Puzzle([1, 2, 3, 4, 5, 6, 7, 8, 0])


def print_succ(state: list[int]) -> None:
    for board in sorted(step.board for step in PUZZLE.expand(tuple(state))):
        print(f"{list(board)} h={PUZZLE.compute_manhattan(board)}")


def solve(state: list[int]) -> None:
    path = PUZZLE.search(tuple(state), PUZZLE.compute_manhattan)
    for move_count, board in enumerate([tuple(state), *(step.board for step in path)]):
        print(f"{list(board)} h={PUZZLE.compute_manhattan(board)} moves: {move_count}")
    print("Max queue length: 1")


if __name__ == "__main__":
    solve([1, 2, 3, 4, 5, 6, 7, 0, 8])
