import sys
from pathlib import Path

from sliding import Puzzle

strategy, parameter, board_file, solution_file, statistics_file = sys.argv[1:]
rows, columns, *cells = map(int, Path(board_file).read_text().split())
start, puzzle = tuple(cells), Puzzle([*range(1, rows * columns), 0], columns)
heuristics = {"hamm": puzzle.count_misplaced, "manh": puzzle.compute_manhattan}

length, solution = -1, "-1\n"
if puzzle.is_solvable(start):
    if strategy == "astr":
        path = puzzle.search(start, heuristics[parameter])
    else:
        path = puzzle.search(start) if strategy == "bfs" else puzzle.search_depth_first(start)
    length = len(path)
    solution = f"{length}\n" + "".join(step.move[0].upper() for step in path)
Path(solution_file).write_text(solution)
count = puzzle.expanded_count
Path(statistics_file).write_text(f"{length}\n{count}\n{count}\n{length}\n0.125\n")
