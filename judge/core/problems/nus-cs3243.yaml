# The files' contents, the four solvers, their 2 points and the report's 7 follow the course's handout.
# This example's choices: the solvers' file names and algorithms, their equal shares, the last of the 10 points as
# `other`, the sizes and the limits.
title: NUS CS3243's k-puzzle
note: |
  Submit four Python programs: one uninformed search, and A* with three different heuristics. The input has n rows of n
  numbers, and does not state n. A search cannot exhaust a 4x4 puzzle, so test first whether the board is solvable.

  The report and the part `other` are marked by hand. The solvers print no node count, so only the source shows which
  algorithm and heuristic each one uses.
size: [3x3, 4x4, 5x5]
board: rows
arguments: [input.txt, output.txt]
input_files:
  input.txt: '{board}'
output_file: output.txt
answer: '{path}'
unsolvable: UNSOLVABLE
moves: [UP, DOWN, LEFT, RIGHT]
move_separator: "\n"
move_subject: tile
rule: shortest
max_distance: 16
time_limit: 5s
memory_limit: 1GB
sample: 1 2 3 4 5 6 7 0 8
parts:
  - {name: uninformed, points: 0.5, entry: uninformed.py, max_distance: 8}
  - {name: astar1, points: 0.5, entry: astar1.py}
  - {name: astar2, points: 0.5, entry: astar2.py}
  - {name: astar3, points: 0.5, entry: astar3.py}
  - {name: report, points: 7, manual: true}
  - {name: other, points: 1, manual: true}
title_zh: 新加坡国立大学 CS3243 的 k 数码
note_zh: |
  请提交四个 Python 程序：一个无信息搜索，以及使用三种不同启发函数的 A*。输入是 n 行、每行 n 个数，不给出 n。搜索无法穷尽 4x4 的状态，因此请先判断棋盘是否有解。

  报告和 `other` 部分由人工评分。程序不输出节点数，因此各自使用何种算法和启发函数只能通过阅读源代码确认。
