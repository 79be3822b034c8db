import sys
from pathlib import Path

from sliding import OPPOSITES, Puzzle

start, goal = (tuple(map(int, Path(name).read_text().split()[:9])) for name in sys.argv[1:3])
method = sys.argv[3]
puzzle = Puzzle(goal, has_tile_costs=method != "bfs")
path = {
    "bfs": lambda: puzzle.search(start),
    "ucs": lambda: puzzle.search(start),
    "ids": lambda: puzzle.find_shortest_paths(start)[0],
    "dfs": lambda: puzzle.search_depth_first(start),
    "dls": lambda: puzzle.search_depth_first(start, int(input())),
    "greedy": lambda: puzzle.search(start, puzzle.compute_manhattan, cost_weight=0),
    "a*": lambda: puzzle.search(start, puzzle.compute_manhattan),
}[method]()

boards = [start, *(step.board for step in path)]
tiles = [before[step.board.index(0)] for before, step in zip(boards, path)]
for counter in ["Nodes Popped", "Nodes Expanded", "Nodes Generated", "Max Fringe Size"]:
    print(f"{counter}: {puzzle.expanded_count}")
print(f"Solution Found at depth {len(path)} with cost of {sum(tiles)}.\nSteps:")
for tile, step in zip(tiles, path):
    print(f"\tMove {tile} {OPPOSITES[step.move].title()}")
