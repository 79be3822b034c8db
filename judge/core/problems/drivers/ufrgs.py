# ---
# starter:
#   solucao.py: |
#     def sucessor(estado: str) -> list[tuple[str, str]]:
#         return []
#
#
#     def bfs(estado: str) -> "list[str] | None":
#         return None
#
#
#     dfs = astar_hamming = astar_manhattan = bfs
import sys

import solution

function_name = sys.argv[1]
result = getattr(solution, function_name)(input())
if function_name == "sucessor":
    for move, board in result:
        print(move, board)
elif result is None:
    print(None)
else:
    print(*result)
