# ---
# starter:
#   puzzle.py: |
#     def print_succ(state: list[int]) -> None:
#         pass
#
#
#     def solve(state: list[int]) -> None:
#         pass
import contextlib
import io
import sys

import solution

function = getattr(solution, sys.argv[1])
# The function prints its answer, and only the driver's own output is judged.
with contextlib.redirect_stdout(io.StringIO()) as output:
    function([int(tile) for tile in input().split(",")])
print(output.getvalue(), end="")
