from collections.abc import Callable

from board import Board
from sliding import Cells, Puzzle, Step
from state import State

PUZZLE = Puzzle(range(9))


def create_state(cells: Cells) -> State:
    return State(Board("".join(map(str, cells))), None, "init")


def h1(state: State) -> int:
    return PUZZLE.count_misplaced(state.board.cells)


def h2(state: State) -> int:
    return PUZZLE.compute_manhattan(state.board.cells)


class Searcher:
    def __init__(self, depth_limit: int) -> None:
        self.depth_limit, self.num_tested = depth_limit, 0

    def find_path(self, start: Cells) -> list[Step]:
        return PUZZLE.search_depth_first(start, self.depth_limit)

    def find_solution(self, state: State) -> State:
        for step in self.find_path(state.board.cells):
            state = State(create_state(step.board).board, state, step.move)
        self.num_tested = PUZZLE.expanded_count + 1
        return state


DFSearcher = Searcher


class BFSearcher(Searcher):
    def find_path(self, start: Cells) -> list[Step]:
        return PUZZLE.search(start)


class AStarSearcher(Searcher):
    cost_weight = 1

    def __init__(self, heuristic: Callable[[State], int]) -> None:
        self.estimate = lambda cells: heuristic(create_state(cells))

    def find_path(self, start: Cells) -> list[Step]:
        return PUZZLE.search(start, self.estimate, self.cost_weight)


class GreedySearcher(AStarSearcher):
    cost_weight = 0
