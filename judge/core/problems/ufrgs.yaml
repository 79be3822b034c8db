# The file, the functions and their values follow the course's unit tests.
# This example's choices: the points, the limits and `max_distance`.
title: UFRGS's 8-puzzle functions
note: |
  In `solucao.py`, define five functions that take a board such as `'1234567_8'`. `sucessor` returns (move, board) pairs
  in any order. `bfs`, `dfs`, `astar_hamming` and `astar_manhattan` return a list such as `['direita']`, or `None` if
  there is no solution.
  The sections below describe the input and output of the driver that calls your code.

  No part is marked by hand. The functions report no node count, so only the source shows which algorithm each one uses.
board: compact
blank: _
answer: '{path}'
unsolvable: None
moves: [acima, abaixo, esquerda, direita]
move_separator: ' '
rule: shortest
# A search may visit all 181,440 reachable boards before it returns None.
time_limit: 10s
memory_limit: 1GB
sample: 1 2 3 4 5 6 7 0 8
drivers: {python: drivers/ufrgs.py}
parts:
  - name: sucessor
    points: 20
    entry: solucao.py
    arguments: [sucessor]
    task: successors
    answer: '{states}'
    state: '{path} {board}'
  - {name: bfs, points: 20, entry: solucao.py, arguments: [bfs], max_distance: 16}
  - {name: dfs, points: 20, entry: solucao.py, arguments: [dfs], max_distance: 6, rule: any}
  - {name: astar_hamming, points: 20, entry: solucao.py, arguments: [astar_hamming], max_distance: 20}
  - {name: astar_manhattan, points: 20, entry: solucao.py, arguments: [astar_manhattan]}
title_zh: 南里奥格兰德联邦大学（UFRGS）的八数码函数
note_zh: |
  请在 `solucao.py` 中定义五个函数，参数是 `'1234567_8'` 这样的棋盘。`sucessor` 返回（移动，棋盘）对，顺序不限。`bfs`、`dfs`、`astar_hamming` 和 `astar_manhattan` 返回 `['direita']` 这样的列表，无解时返回 `None`。下文各节描述的是调用你的代码的驱动程序的输入和输出。

  没有人工评分的部分。这些函数不报告节点数，因此各自使用何种算法只能通过阅读源代码确认。
