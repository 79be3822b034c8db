from __future__ import annotations

from collections.abc import Callable

from sliding import Cells, Puzzle, Step

PUZZLE = Puzzle([1, 2, 3, 4, 5, 6, 7, 8, 0])
WORDS = {"up": "acima", "down": "abaixo", "left": "esquerda", "right": "direita"}


def parse_board(text: str) -> Cells:
    return tuple(map(int, text.replace("_", "0")))


def sucessor(estado: str) -> set[tuple[str, str]]:
    steps = PUZZLE.expand(parse_board(estado))
    return {(WORDS[step.move], "".join(map(str, step.board)).replace("0", "_")) for step in steps}


def create_solver(search: Callable[[Cells], list[Step]]) -> Callable[[str], list[str] | None]:
    def solve(estado: str) -> list[str] | None:
        start = parse_board(estado)
        return [WORDS[step.move] for step in search(start)] if PUZZLE.is_solvable(start) else None

    return solve


bfs = create_solver(PUZZLE.search)
dfs = create_solver(PUZZLE.search_depth_first)
astar_hamming = create_solver(lambda start: PUZZLE.search(start, PUZZLE.count_misplaced))
astar_manhattan = create_solver(lambda start: PUZZLE.search(start, PUZZLE.compute_manhattan))
