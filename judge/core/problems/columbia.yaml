title: Columbia's search project
goal: 0,1,2,3,4,5,6,7,8
board: commas
blank: 0
# For bfs, change the word. For dfs, also set `rule: any`.
arguments: [ast, '{board}']
output_file: output.txt
answer: "path_to_goal: [{path}]\ncost_of_path: {count}\n{rest}"
moves: ["'Up'", "'Down'", "'Left'", "'Right'"]
move_separator: ', '
rule: shortest
time_limit: 10s
memory_limit: 1GB
sample: 1,2,5,3,4,0,6,7,8
title_zh: 哥伦比亚大学的搜索作业
