# The class and its three methods follow public solutions, not a handout.
# This example's choices: `get_board`, the starter's file name, the sizes, the points and the limits.
title: Penn CIS 521's tile puzzle
note: |
  In Python, define the class `TilePuzzle(rows)` for a board of any rectangular size, given as a list of rows with 0 for
  the blank. `get_board()` returns those rows, and `successors()` yields (move, puzzle) pairs. `find_solutions_iddfs()`
  yields every shortest path, and `find_solution_a_star()` returns one. A path is a list such as `['right']`.
  The sections below describe the input and output of the driver that calls your code.

  No part is marked by hand. The methods report no node count, so only the source shows which algorithm each one uses.
size: [3x3, 2x3, 4x2, 3x4, 4x4]
board: rows
answer: '{path}'
moves: [up, down, left, right]
move_separator: ' '
rule: shortest
max_distance: 20
time_limit: 5s
memory_limit: 512MB
sample: 1 2 3 4 5 6 7 0 8
drivers: {python: drivers/penn.py}
parts:
  - name: successors
    points: 20
    arguments: [successors]
    task: successors
    answer: '{states}'
    state: "{path}\n{board}"
  - name: iddfs
    points: 40
    arguments: [find_solutions_iddfs]
    # `rule: all` supports up to 9 cells.
    size: [3x3, 2x3, 4x2]
    answer: '{paths}'
    rule: all
    max_distance: 10
  - {name: a_star, points: 40, arguments: [find_solution_a_star]}
title_zh: 宾夕法尼亚大学 CIS 521 的滑块拼图
note_zh: |
  请用 Python 定义类 `TilePuzzle(rows)`，参数是任意矩形棋盘的各行（0 表示空格）。`get_board()` 返回这些行，`successors()` 生成（移动，拼图）对。`find_solutions_iddfs()` 生成所有最短路径，`find_solution_a_star()` 返回其中一条。路径是 `['right']` 这样的列表。下文各节描述的是调用你的代码的驱动程序的输入和输出。

  没有人工评分的部分。这些方法不报告节点数，因此各自使用何种算法只能通过阅读源代码确认。
