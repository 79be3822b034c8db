# The arguments, the files, the order of the output and the cost of a move follow the course's handout.
# This example's choices: the names of the seven methods, the wording of the output, the depth limit, the points
# and the limits.
title: UT Arlington's weighted 8-puzzle
note: |
  A move costs the number of its tile. `dls` reads its depth limit from standard input.

  No part is marked by hand. The judge records the four counters, and checks only the expanded nodes of `bfs`. It does
  not check the cost that `bfs` and `ids` print. Only the source shows which algorithm the other methods use.
goal: any
board: rows
input_files:
  start.txt: "{board}\nEND OF FILE"
  goal.txt: "{goal}\nEND OF FILE"
answer: |-
  Nodes Popped: {stat:popped}
  Nodes Expanded: {stat:expanded}
  Nodes Generated: {stat:generated}
  Max Fringe Size: {stat:max_fringe}
  Solution Found at depth {count} with cost of {cost}.
  Steps:
  {path}
moves: ['Move {tile} Up', 'Move {tile} Down', 'Move {tile} Left', 'Move {tile} Right']
move_separator: "\n"
move_subject: tile
move_cost: tile
rule: shortest
max_distance: 12
time_limit: 10s
memory_limit: 1GB
parts:
  # `bfs` and `ids` minimize the number of moves, which `shortest` means only with unit costs.
  - name: bfs
    points: 15
    arguments: [start.txt, goal.txt, bfs]
    search: bfs
    move_cost: unit
    answer: &unchecked_cost |-
      Nodes Popped: {stat:popped}
      Nodes Expanded: {stat:expanded}
      Nodes Generated: {stat:generated}
      Max Fringe Size: {stat:max_fringe}
      Solution Found at depth {count} with cost of {stat:cost}.
      Steps:
      {path}
  - {name: ids, points: 10, arguments: [start.txt, goal.txt, ids], move_cost: unit, answer: *unchecked_cost}
  - {name: ucs, points: 15, arguments: [start.txt, goal.txt, ucs]}
  - {name: dfs, points: 10, arguments: [start.txt, goal.txt, dfs], rule: any, max_distance: 6}
  - {name: dls, points: 10, arguments: [start.txt, goal.txt, dls], rule: any, input: '12', max_moves: 12}
  - {name: greedy, points: 15, arguments: [start.txt, goal.txt, greedy], rule: any}
  - {name: astar, points: 25, arguments: [start.txt, goal.txt, 'a*'], max_distance: 20}
title_zh: 得克萨斯大学阿灵顿分校的带权八数码
note_zh: |
  每步的代价是被移动方块上的数字。`dls` 从标准输入读取深度上限。

  没有人工评分的部分。四个计数都会记录，但只检查 `bfs` 的扩展节点数；`bfs` 和 `ids` 输出的代价不检查。其他方法使用何种算法只能通过阅读源代码确认。
