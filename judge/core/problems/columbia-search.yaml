title: Columbia's search project, with all three methods
goal: 0,1,2,3,4,5,6,7,8
board: commas
blank: 0
output_file: output.txt
answer: "path_to_goal: [{path}]\ncost_of_path: {count}\n{rest}"
moves: ["'Up'", "'Down'", "'Left'", "'Right'"]
move_separator: ', '
rule: shortest
time_limit: 10s
memory_limit: 1GB
sample: 1,2,5,3,4,0,6,7,8
title_zh: 哥伦比亚大学的搜索作业（三种搜索方法）
parts:
  - {name: bfs, points: 30, arguments: [bfs, '{board}'], max_distance: 16}
  # Depth-first search may visit every state even for an easy board, so it gets few boards.
  - {name: dfs, points: 30, arguments: [dfs, '{board}'], max_distance: 6, rule: any}
  - {name: ast, points: 40, arguments: [ast, '{board}']}
