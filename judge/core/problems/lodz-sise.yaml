# The arguments and the three files follow public solutions, not a handout.
# This example's choices: the sizes, the order RDUL, the file names, "processed" as the count of expanded nodes, the
# points and the limits.
title: Łódź SISE's search strategies
note: |
  The arguments are the strategy, its parameter and three file names. The parameter is an order of moves for `bfs` and
  `dfs`, and a heuristic for `astr`. The statistics file has five lines: the solution's length, the visited states, the
  processed (expanded) states, the greatest depth, and the time in milliseconds.

  No part is marked by hand. The judge checks the length, and the processed states of every strategy but `dfs`. It only
  records the other statistics, and only the source shows whether a search follows the order of moves.
# `search` supports up to 9 cells. For 4x4 boards, remove it from the parts.
size: [3x3, 2x3]
board: rows
input_files:
  board.txt: "{rows} {columns}\n{board}"
output_file: [solution.txt, stats.txt]
answer: |-
  {count}
  {path}
  {count}
  {stat:visited}
  {stat:expanded}
  {stat:max_depth}
  {stat:milliseconds}
unsolvable: "-1\n{...}"
# A search needs 360 states to exhaust a 2x3 puzzle, and 181,440 for 3x3.
unsolvable_up_to: 2x3
moves: [U, D, L, R]
rule: shortest
max_distance: 20
time_limit: 5s
memory_limit: 1GB
sample: 1 2 3 4 5 6 7 0 8
parts:
  - {name: bfs, points: 25, arguments: [bfs, RDUL, board.txt, solution.txt, stats.txt], search: bfs, max_distance: 14}
  - {name: dfs, points: 25, arguments: [dfs, RDUL, board.txt, solution.txt, stats.txt], rule: any, max_distance: 6}
  - {name: hamm, points: 25, arguments: [astr, hamm, board.txt, solution.txt, stats.txt], search: astar-misplaced}
  - {name: manh, points: 25, arguments: [astr, manh, board.txt, solution.txt, stats.txt], search: astar-manhattan}
title_zh: 罗兹 SISE 课程的搜索策略
note_zh: |
  命令行参数是策略、策略的参数和三个文件名。`bfs` 和 `dfs` 的参数是移动顺序，`astr` 的参数是启发函数。统计文件有五行：解的长度、访问过的状态数、处理（扩展）过的状态数、最大深度和毫秒数。

  没有人工评分的部分。评测程序检查解的长度，以及除 `dfs` 外各策略处理过的状态数，其余统计只作记录。搜索是否遵守移动顺序只能通过阅读源代码确认。
