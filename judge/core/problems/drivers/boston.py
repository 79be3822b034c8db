# ---
# starter:
#   board.py: |
#     class Board:
#         def __init__(self, digits: str) -> None:
#             self.digits = digits
#   state.py: |
#     from board import Board
#
#
#     class State:
#         def __init__(self, board: Board, predecessor: "State | None", move: str) -> None:
#             self.board, self.predecessor, self.move = board, predecessor, move
#   searcher.py: |
#     from state import State
#
#
#     def h1(state: State) -> int:
#         return 0
#
#
#     class Searcher:
#         def __init__(self, depth_limit: int) -> None:
#             self.num_tested = 0
#
#         def find_solution(self, state: State) -> "State | None":
#             return state
#
#
#     h2 = h1
#     BFSearcher = DFSearcher = GreedySearcher = AStarSearcher = Searcher
import sys

import searcher
from board import Board
from state import State


def print_search(class_name: str, parameter: str, start: State) -> None:
    """Runs the searcher `class_name`. `parameter` is a depth limit or the name of a heuristic."""
    argument = getattr(searcher, parameter) if parameter.isidentifier() else int(parameter)
    instance = getattr(searcher, class_name)(argument)
    state = instance.find_solution(start)
    if state is None:
        print("find_solution returned None")
        return
    moves = []
    while state.predecessor is not None:
        moves.append(state.move)
        state = state.predecessor
    print(f"num_tested: {instance.num_tested}")
    print(*reversed(moves))


for digits in sys.stdin.read().split():
    start = State(Board(digits), None, "init")
    if len(sys.argv) == 2:
        print(getattr(searcher, sys.argv[1])(start))
    else:
        print_search(sys.argv[1], sys.argv[2], start)
