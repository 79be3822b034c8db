import math
from collections.abc import Callable
from typing import Any

from sliding import Cells, Puzzle, list_moves

PUZZLE = Puzzle(range(9))


def list_offsets(state: Cells) -> list[tuple[int, int]]:
    return [(index // 3 - tile // 3, index % 3 - tile % 3) for index, tile in enumerate(state) if tile]


def h1(state: Cells, problem: Any = None) -> int:
    return PUZZLE.count_misplaced(state)


def h2(state: Cells, problem: Any = None) -> float:
    return sum(math.hypot(*offset) for offset in list_offsets(state))


def h3(state: Cells, problem: Any = None) -> int:
    return PUZZLE.compute_manhattan(state)


def h4(state: Cells, problem: Any = None) -> int:
    return sum(bool(rows) + bool(columns) for rows, columns in list_offsets(state))


def aStarSearch(problem: Any, heuristic: Callable[[Cells, Any], float]) -> list[str]:
    PUZZLE.expand = problem.getSuccessors
    return list_moves(PUZZLE.search(problem.getStartState(), lambda state: heuristic(state, problem)))
