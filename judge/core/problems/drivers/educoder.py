# ---
# calls: Solution.salvePuzzle
# hints:
#   - {output: EOFError, say: build-educoder-no-input}
#   - output: "'str' object (does not support item assignment|has no attribute 'copy')"
#     say: build-educoder-strings
#   - {output: '(?m)^salvePuzzle returned (0|False|-1)$', say: build-educoder-gave-up}
#   - {output: '(?m)^salvePuzzle returned True$', say: build-educoder-true}
#   - {output: '(?m)^salvePuzzle returned None$', say: build-educoder-none}
#   - {output: '(?m)^salvePuzzle returned (?:[1-9]\d*$|[^-0FTN])', say: build-educoder-other}
# starter:
#   solution.py: |
#     class Solution:
#         def salvePuzzle(self, init: str, targ: str) -> str:
#             return ""
import os
import sys

from solution import Solution

for board in sys.stdin.read().split():
    path = Solution().salvePuzzle(board, os.environ["JUDGE_GOAL"])
    is_sequence = isinstance(path, (list, tuple)) or type(path).__name__ == "deque"
    if is_sequence and all(isinstance(move, str) for move in path):
        path = "".join(path)
    if isinstance(path, str):
        print(path.strip().replace("\n", " "))
    else:
        print(f"salvePuzzle returned {path!r}")
