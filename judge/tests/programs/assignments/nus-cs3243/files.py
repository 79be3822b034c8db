import math
import sys
from collections.abc import Callable
from pathlib import Path

from sliding import OPPOSITES, Cells, Puzzle


def solve_file(heuristic: Callable[[Puzzle, Cells], float]) -> None:
    start = tuple(map(int, Path(sys.argv[1]).read_text().split()))
    puzzle = Puzzle([*range(1, len(start)), 0], math.isqrt(len(start)))
    lines = ["UNSOLVABLE"]
    if puzzle.is_solvable(start):
        path = puzzle.search(start, lambda board: heuristic(puzzle, board))
        lines = [OPPOSITES[step.move].upper() for step in path]
    Path(sys.argv[2]).write_text("".join(f"{line}\n" for line in lines))
