"""Solves an 8-puzzle, and reports its expansions. Usage: search_conventions.py HEURISTIC CONVENTION."""

from __future__ import annotations

import heapq
import sys
from collections.abc import Iterator

GOAL = "123456780"
HEURISTIC, CONVENTION = sys.argv[1:]


def estimate_distance(board: str) -> int:
    tiles = [(cell, int(tile) - 1) for cell, tile in enumerate(board) if tile != "0"]
    if HEURISTIC == "misplaced":
        return sum(cell != goal for cell, goal in tiles)
    return sum(abs(cell // 3 - goal // 3) + abs(cell % 3 - goal % 3) for cell, goal in tiles)


def iter_successors(board: str) -> Iterator[tuple[str, str]]:
    row, column = divmod(board.index("0"), 3)
    for move, down, right in (("u", -1, 0), ("d", 1, 0), ("l", 0, -1), ("r", 0, 1)):
        if 0 <= row + down < 3 and 0 <= column + right < 3:
            tile = board[3 * (row + down) + column + right]
            yield move, board.replace("0", "_").replace(tile, "0").replace("_", tile)


def search(start: str) -> tuple[str, int]:
    queue, closed, count = [(0, "", start, "")], set(), 0
    while True:
        _, path, board, parent = heapq.heappop(queue)
        if board == GOAL:
            return path, count + (CONVENTION == "counts-goal")
        if board in closed and CONVENTION != "no-closed-set":
            count += CONVENTION == "counts-stale-entries"
            continue
        closed.add(board)
        count += 1
        for move, successor in iter_successors(board):
            if successor == GOAL and CONVENTION == "goal-test-on-generation":
                return path + move, count
            if successor != parent or CONVENTION == "counts-stale-entries":
                estimate = 0 if HEURISTIC == "none" else estimate_distance(successor)
                heapq.heappush(queue, (len(path) + 1 + estimate, path + move, successor, board))


solution, expanded = search(input().strip())
print(f"expanded: {expanded}\npath: {solution}")
