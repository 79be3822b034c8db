# ---
# calls: TilePuzzle
# starter:
#   tile_puzzle.py: |
#     from collections.abc import Iterator
#
#
#     class TilePuzzle:
#         def __init__(self, rows: list[list[int]]) -> None:
#             self.rows = rows
#
#         def get_board(self) -> list[list[int]]:
#             return self.rows
#
#         def successors(self) -> Iterator[tuple[str, "TilePuzzle"]]:
#             yield from ()
#
#         def find_solutions_iddfs(self) -> Iterator[list[str]]:
#             yield from ()
#
#         def find_solution_a_star(self) -> list[str]:
#             return []
import sys

from solution import TilePuzzle

method_name = sys.argv[1]
puzzle = TilePuzzle([[int(tile) for tile in line.split()] for line in sys.stdin])
result = getattr(puzzle, method_name)()
if method_name == "successors":
    for move, successor in result:
        print(move)
        for row in successor.get_board():
            print(*row)
elif method_name == "find_solutions_iddfs":
    for path in result:
        print(*path)
else:
    print(*result)
