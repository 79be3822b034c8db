import sys
from collections import deque

# This program ignores the method, so its "A*" is breadth-first search.
start = sys.argv[2]
queue, paths, expanded_count = deque([start]), {start: ""}, 0
while (board := queue.popleft()) != "123456780":
    expanded_count += 1
    blank = board.index("0")
    for move, cell in zip("UDLR", [blank - 3, blank + 3, blank - 1, blank + 1]):
        if 0 <= cell < 9 and (cell // 3 == blank // 3 or cell % 3 == blank % 3):
            successor = board.translate(str.maketrans("0" + board[cell], board[cell] + "0"))
            if successor not in paths:
                paths[successor] = paths[board] + move
                queue.append(successor)
print(f"expanded: {expanded_count}\npath: {paths[board]}")
