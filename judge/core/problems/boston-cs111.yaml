# `Board`, `State`, `find_solution`, `move`, `predecessor` and `num_tested` follow public solutions, not a handout.
# This example's choices: the other names, the constructors' parameters, the goal, the five searches, the two
# heuristics, the depth limit, the points and the limits.
# If a module imports a course file that students do not submit, pass that file with `--include`.
title: Boston University CS111's searchers
note: |
  Define `Board(digits)` in `board.py`, and `State(board, predecessor, move)` in `state.py`. In `searcher.py`, define
  `h1(state)`, `h2(state)`, and the classes `Searcher` (random order), `BFSearcher`, `DFSearcher`, `GreedySearcher` and
  `AStarSearcher`. The first three take a depth limit, which is -1 for none, and the others take a heuristic.
  `find_solution(state)` returns the last state of a path, and counts the states that it tests in `num_tested`.
  The sections below describe the input and output of the driver that calls your code.

  No part is marked by hand. The judge does not run your fourth module, `eight_puzzle.py`. Only the source shows the
  order in which the random, depth-first and greedy searchers test states.
goal: blank-first
board: compact
answer: "num_tested: {stat:expanded}\n{path}"
moves: [up, down, left, right]
move_separator: ' '
max_distance: 8
time_limit: 5s
memory_limit: 1GB
sample: '102345678'
drivers: {python: drivers/boston.py}
parts:
  - {name: random, points: 10, entry: searcher.py, arguments: [Searcher, '10'], max_moves: 10}
  - {name: bfs, points: 15, entry: searcher.py, arguments: [BFSearcher, '-1'], rule: shortest, search: bfs}
  - {name: dfs, points: 15, entry: searcher.py, arguments: [DFSearcher, '10'], max_moves: 10}
  - {name: greedy, points: 15, entry: searcher.py, arguments: [GreedySearcher, h1]}
  - name: astar
    points: 25
    entry: searcher.py
    arguments: [AStarSearcher, h1]
    rule: shortest
    search: astar-misplaced
    max_distance: 16
  - {name: h1, points: 10, entry: searcher.py, arguments: [h1], task: heuristic, answer: '{value}', heuristic: misplaced}
  - name: h2
    points: 10
    entry: searcher.py
    arguments: [h2]
    task: heuristic
    answer: '{value}'
    heuristic: admissible
    dominates: misplaced
title_zh: 波士顿大学 CS111 的搜索器
note_zh: |
  请在 `board.py` 中定义 `Board(digits)`，在 `state.py` 中定义 `State(board, predecessor, move)`。在 `searcher.py` 中定义 `h1(state)`、`h2(state)`，以及类 `Searcher`（随机顺序）、`BFSearcher`、`DFSearcher`、`GreedySearcher` 和 `AStarSearcher`。前三个类的参数是深度上限（-1 表示不限），其余的参数是启发函数。`find_solution(state)` 返回路径的最后一个状态，并在 `num_tested` 中记录检验过的状态数。下文各节描述的是调用你的代码的驱动程序的输入和输出。

  没有人工评分的部分。第四个模块 `eight_puzzle.py` 不会运行。随机、深度优先和贪心搜索检验状态的顺序只能通过阅读源代码确认。
