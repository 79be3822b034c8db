"""A* over strings, as students write it."""

from __future__ import annotations

import heapq
from collections.abc import Iterator

GOAL = "12345678x"


def iter_successors(board: str) -> Iterator[tuple[str, str]]:
    blank = board.index("x")
    for letter, down, right in (("u", -1, 0), ("d", 1, 0), ("l", 0, -1), ("r", 0, 1)):
        row, column = blank // 3 + down, blank % 3 + right
        if 0 <= row < 3 and 0 <= column < 3:
            tile = board[row * 3 + column]
            yield board.replace("x", "_").replace(tile, "x").replace("_", tile), letter


def estimate_distance(board: str) -> int:
    goal_cells = ((cell, int(tile) - 1) for cell, tile in enumerate(board) if tile != "x")
    return sum(abs(cell // 3 - goal // 3) + abs(cell % 3 - goal % 3) for cell, goal in goal_cells)


def search_astar(start: str) -> str:
    tiles = start.replace("x", "")
    if sum(a > b for i, a in enumerate(tiles) for b in tiles[i + 1 :]) % 2:
        return "unsolvable"
    queue, closed = [(0, "", start)], set()
    while True:
        _, path, board = heapq.heappop(queue)
        if board == GOAL:
            return path
        closed.add(board)
        for successor, letter in iter_successors(board):
            if successor not in closed:
                heapq.heappush(
                    queue, (len(path) + 1 + estimate_distance(successor), path + letter, successor)
                )


print(search_astar("".join(input().split())))
