from __future__ import annotations

from collections.abc import Iterator

from sliding import Puzzle, list_moves


class TilePuzzle:
    def __init__(self, rows: list[list[int]]) -> None:
        self.rows, self.cells = rows, tuple(tile for row in rows for tile in row)
        self.puzzle = Puzzle([*range(1, len(self.cells)), 0], len(rows[0]))

    def get_board(self) -> list[list[int]]:
        return self.rows

    def successors(self) -> Iterator[tuple[str, TilePuzzle]]:
        width = self.puzzle.columns
        for board, move, _ in self.puzzle.expand(self.cells):
            yield move, TilePuzzle([list(board[i : i + width]) for i in range(0, len(board), width)])

    def find_solutions_iddfs(self) -> Iterator[list[str]]:
        yield from map(list_moves, self.puzzle.find_shortest_paths(self.cells))

    def find_solution_a_star(self) -> list[str]:
        return list_moves(self.puzzle.search(self.cells, self.puzzle.compute_manhattan))
