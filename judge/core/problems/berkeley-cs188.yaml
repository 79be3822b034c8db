# From the handout of a course that adapts this starter: generic searches that take a problem object, the goal, the
# words for moves, four admissible heuristics, and a comparison of their nodes.
# This example's choices: every file, function and method name, tuples as states, `dominates` (without which h = 0
# would pass), the points and the limits.
title: Berkeley CS188's search starter, adapted
note: |
  In `search.py`, define the heuristics `h1(state, problem)` to `h4(state, problem)`, and
  `aStarSearch(problem, heuristic)`, which returns a list such as `['left']`. A state is a tuple of nine numbers, with
  0 for the blank. `problem` has `getStartState()`, `isGoalState(state)` and `getSuccessors(state)`, which returns
  (state, move, cost) triples. The judge counts each call of `getSuccessors` as one expanded node.
  The sections below describe the input and output of the driver that calls your code.

  Your written comparison of the heuristics' node counts is marked by hand.
goal: blank-first
board: spaced
moves: [up, down, left, right]
move_separator: ' '
rule: shortest
max_distance: 18
time_limit: 5s
memory_limit: 512MB
drivers: {python: drivers/berkeley.py}
answer: '{value}'
parts:
  - {name: h1, points: 15, arguments: [value, h1], task: heuristic, heuristic: admissible, dominates: misplaced}
  - {name: h2, points: 15, arguments: [value, h2], task: heuristic, heuristic: admissible, dominates: misplaced}
  - {name: h3, points: 15, arguments: [value, h3], task: heuristic, heuristic: admissible, dominates: misplaced}
  - {name: h4, points: 15, arguments: [value, h4], task: heuristic, heuristic: admissible, dominates: misplaced}
  - {name: astar-h1, points: 5, arguments: [search, h1], answer: &path "expanded: {stat:expanded}\n{path}"}
  - {name: astar-h2, points: 5, arguments: [search, h2], answer: *path}
  - {name: astar-h3, points: 5, arguments: [search, h3], answer: *path}
  - {name: astar-h4, points: 5, arguments: [search, h4], answer: *path}
  - {name: comparison, points: 20, manual: true}
title_zh: 伯克利 CS188 搜索框架（改编）
note_zh: |
  请在 `search.py` 中定义启发函数 `h1(state, problem)` 至 `h4(state, problem)`，以及返回 `['left']` 这类列表的 `aStarSearch(problem, heuristic)`。状态是九个数的元组（0 表示空格）。`problem` 提供 `getStartState()`、`isGoalState(state)` 和 `getSuccessors(state)`，后者返回（状态，移动，代价）三元组。每调用一次 `getSuccessors` 计为扩展一个节点。下文各节描述的是调用你的代码的驱动程序的输入和输出。

  各启发函数节点数的书面比较由人工评分。
