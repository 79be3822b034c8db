# The arguments, the input, the goal and the output follow one public solution, not a handout.
# This example's choices: the file name, the wording of the last line, the points and the limits.
title: UT Dallas 4365's four searches
note: |
  The first argument selects depth-first search, iterative deepening, or A* with one of two heuristics. Print each board
  of the path as a grid, with a blank line between two boards.

  No part is marked by hand. The judge records the number of enqueued states without checking it, so only the source
  shows which algorithm and heuristic each method uses.
goal: 7 8 1 / 6 0 2 / 5 4 3
board: spaced
blank: '*'
input_files:
  input.txt: '{board}'
answer: |-
  {states}
  Number of moves: {count}
  Number of states enqueued: {stat:enqueued}
rule: shortest
max_distance: 20
time_limit: 5s
memory_limit: 1GB
sample: 7 8 1 6 2 0 5 4 3
parts:
  - {name: dfs, points: 25, arguments: [dfs, input.txt], max_distance: 6, rule: any}
  - {name: ids, points: 25, arguments: [ids, input.txt], max_distance: 10}
  - {name: astar1, points: 25, arguments: [astar1, input.txt]}
  - {name: astar2, points: 25, arguments: [astar2, input.txt]}
title_zh: 得克萨斯大学达拉斯分校 4365 的四种搜索
note_zh: |
  第一个参数选择深度优先搜索、迭代加深搜索，或使用两种启发函数之一的 A*。请把路径上的每个棋盘按行输出，棋盘之间空一行。

  没有人工评分的部分。入队状态数只记录、不检查，因此各方法使用何种算法和启发函数只能通过阅读源代码确认。
