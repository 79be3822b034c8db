title: Princeton's 8puzzle
note: >-
  Submit Board.java and Solver.java. The judge makes a Solver of each board, and checks isSolvable(), moves() and every
  board of solution(). Any other program reads and prints as follows.
size: [3x3, 2x2, 4x4]
board: rows
blank: 0
input: "{size}\n{board}"
answer: "{count}\n{states}"
rule: shortest
unsolvable: -1
# Solver finds a board unsolvable by solving it with two tiles swapped, which at 4x4 may be far beyond A*.
unsolvable_up_to: 3x3
max_nodes: 30000
time_limit: 3s
memory_limit: 512MB
sample: 0 1 3 4 2 5 7 8 6
drivers: {java: drivers/Princeton.java}
title_zh: 普林斯顿大学的 8puzzle 作业
note_zh: 请提交 Board.java 和 Solver.java。评测程序为每个棋盘创建一个 Solver，并检查 isSolvable()、moves() 以及 solution() 中的每个棋盘。其他程序按下面的格式读入和输出。
