"""The searches that the Python submissions share. A board is a tuple of cells, with 0 for the blank."""

from __future__ import annotations

import heapq
import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

Cells = tuple[int, ...]
OFFSETS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
OPPOSITES = {"up": "down", "down": "up", "left": "right", "right": "left"}


class Step(NamedTuple):
    """The board after a move, the blank's direction, and the move's cost."""

    board: Cells
    move: str
    cost: int


class Puzzle:
    def __init__(self, goal: Iterable[int], columns: int = 3, has_tile_costs: bool = False) -> None:
        self.goal, self.columns, self.has_tile_costs = tuple(goal), columns, has_tile_costs
        self.expanded_count = 0

    def expand(self, board: Cells) -> Iterator[Step]:
        self.expanded_count += 1
        blank = board.index(0)
        for move, (row_offset, column_offset) in OFFSETS.items():
            target = blank + row_offset * self.columns + column_offset
            if 0 <= target < len(board) and 0 <= blank % self.columns + column_offset < self.columns:
                cells = list(board)
                cells[blank], cells[target] = cells[target], 0
                yield Step(tuple(cells), move, cells[blank] if self.has_tile_costs else 1)

    def measure_distance(self, first: int, second: int) -> int:
        width = self.columns
        return abs(first // width - second // width) + abs(first % width - second % width)

    def compute_manhattan(self, board: Cells) -> int:
        tiles = ((index, tile) for index, tile in enumerate(board) if tile)
        return sum(self.measure_distance(index, self.goal.index(tile)) for index, tile in tiles)

    def count_misplaced(self, board: Cells) -> int:
        return sum(tile not in (0, expected) for tile, expected in zip(board, self.goal))

    def is_solvable(self, board: Cells) -> bool:
        indexes = [self.goal.index(tile) for tile in board]
        inversion_count = sum(a > b for a, b in itertools.combinations(indexes, 2))
        return (inversion_count + self.measure_distance(board.index(0), self.goal.index(0))) % 2 == 0

    def search(
        self, start: Cells, heuristic: Callable[[Cells], float] = lambda _: 0, cost_weight: int = 1
    ) -> list[Step]:
        """Best-first search. `cost_weight` is 1 for A* and 0 for greedy search."""
        queue, closed, order = [(0.0, 0, 0, start, [])], set(), itertools.count(1)
        while True:
            _, _, cost, board, path = heapq.heappop(queue)
            if board == self.goal:
                return path
            if board not in closed:
                closed.add(board)
                for step in self.expand(board):
                    total = cost + step[2]
                    priority = cost_weight * total + heuristic(step[0])
                    heapq.heappush(queue, (priority, next(order), total, step[0], [*path, step]))

    def iterate_paths(self, board: Cells, depth_limit: int, previous: str = "") -> Iterator[list[Step]]:
        """Depth-first search, which yields each path of at most `depth_limit` moves."""
        if board == self.goal:
            yield []
        elif depth_limit:
            for step in self.expand(board):
                if OPPOSITES[step.move] != previous:
                    for rest in self.iterate_paths(step.board, depth_limit - 1, step.move):
                        yield [step, *rest]

    def search_depth_first(self, start: Cells, depth_limit: int = 10) -> list[Step]:
        return next(self.iterate_paths(start, depth_limit))

    def find_shortest_paths(self, start: Cells) -> list[list[Step]]:
        """Iterative deepening."""
        return next(filter(None, (list(self.iterate_paths(start, n)) for n in itertools.count())))


def list_moves(path: list[Step]) -> list[str]:
    return [step[1] for step in path]
