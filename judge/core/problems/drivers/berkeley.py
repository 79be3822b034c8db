# ---
# starter:
#   search.py: |
#     def h1(state: tuple[int, ...], problem: object = None) -> float:
#         return 0
#
#
#     h2 = h3 = h4 = h1
#
#
#     def aStarSearch(problem: object, heuristic: object) -> list[str]:
#         return []
from __future__ import annotations

import sys

import search

GOAL = tuple(range(9))
OFFSETS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class SearchProblem:
    """The problem object. It counts expansions, so the count is not the student's own claim."""

    def __init__(self, start: tuple[int, ...]) -> None:
        self.start = start
        self.expanded_count = 0

    def getStartState(self) -> tuple[int, ...]:
        return self.start

    def isGoalState(self, state: tuple[int, ...]) -> bool:
        return state == GOAL

    def getSuccessors(self, state: tuple[int, ...]) -> list[tuple[tuple[int, ...], str, int]]:
        self.expanded_count += 1
        blank = state.index(0)
        successors = []
        for move, (row_offset, column_offset) in OFFSETS.items():
            row, column = blank // 3 + row_offset, blank % 3 + column_offset
            if 0 <= row < 3 and 0 <= column < 3:
                cells = list(state)
                cells[blank], cells[3 * row + column] = cells[3 * row + column], 0
                successors.append((tuple(cells), move, 1))
        return successors


mode, heuristic = sys.argv[1], getattr(search, sys.argv[2])
for line in sys.stdin:
    problem = SearchProblem(tuple(map(int, line.split())))
    if mode == "value":
        print(heuristic(problem.start, problem))
    else:
        path = search.aStarSearch(problem, heuristic)
        print(f"expanded: {problem.expanded_count}")
        print(*path)
