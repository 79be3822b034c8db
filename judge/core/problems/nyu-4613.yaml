# The contents of both files follow the course's handout.
# This example's choices: the file names as arguments, the blank lines of the output, Manhattan distance as h, the
# points and the limits.
title: NYU 4613's 11-puzzle
note: |
  Solve the board with A* and the Manhattan distance. The output file repeats both boards, and then has four lines: the
  depth, the number of nodes, the moves, and the f value of each board on the path.

  The number of nodes is marked by hand. The judge records it, but has bounds on it only for boards of up to 9 cells.
size: 3x4
goal: any
board: rows
arguments: [input.txt, output.txt]
input_files:
  input.txt: "{board}\n\n{goal}"
output_file: output.txt
answer: |-
  {board}

  {goal}

  {count}
  {stat:nodes}
  {path}
  {f_values}
moves: [U, D, L, R]
move_separator: ' '
rule: shortest
max_distance: 24
time_limit: 5s
memory_limit: 1GB
parts:
  - {name: solution, points: 75}
  - {name: nodes, points: 25, manual: true}
title_zh: 纽约大学 4613 的十一数码
note_zh: |
  请用 A* 和曼哈顿距离求解。输出文件先重复两个棋盘，再写四行：深度、节点数、移动序列，以及路径上每个棋盘的 f 值。

  节点数由人工评分。评测程序会记录它，但只能为不超过 9 格的棋盘计算其范围。
