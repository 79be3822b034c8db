# The interface and the points follow the course's handout for eight tiles and one blank.
# This example's choices: the limits, `max_distance`, and the file name.
title: UW-Madison CS540
note: |
  In `puzzle.py`, define `print_succ(state)` and `solve(state)`. Each gets a list of nine numbers, with 0 for the blank, and
  prints its answer. h is the Manhattan distance.
  The sections below describe the input and output of the driver that calls your code.

  No part is marked by hand. The judge records the queue length without checking it, so only the source shows whether
  `solve` uses A*.
board: commas
max_distance: 24
time_limit: 5s
memory_limit: 512MB
sample: 1 2 3 4 5 6 7 0 8
drivers: {python: drivers/wisconsin.py}
parts:
  - name: successors
    points: 40
    entry: puzzle.py
    arguments: [print_succ]
    task: successors
    successor_order: ascending
    answer: '{states}'
    state: '[{board}] h={value}'
  - name: path
    points: 60
    entry: puzzle.py
    arguments: [solve]
    answer: "{states}\nMax queue length: {stat:max_queue}"
    state: '[{board}] h={value} moves: {count}'
    rule: shortest
title_zh: 威斯康星大学麦迪逊分校 CS540
note_zh: |
  请在 `puzzle.py` 中定义 `print_succ(state)` 和 `solve(state)`。参数是九个数的列表（0 表示空格），答案由函数打印。h 是曼哈顿距离。下文各节描述的是调用你的代码的驱动程序的输入和输出。

  没有人工评分的部分。队列长度只记录、不检查，因此 `solve` 是否使用 A* 只能通过阅读源代码确认。
