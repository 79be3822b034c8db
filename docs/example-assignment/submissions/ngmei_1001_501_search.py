import heapq
import sys

method, start = sys.argv[1:]
MOVES = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def estimate(board: str) -> int:
    tiles = ((cell, int(tile) - 1) for cell, tile in enumerate(board) if tile != "0")
    return sum(abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for a, b in tiles)


queue, closed = [(0, "", start)], set()
while (node := heapq.heappop(queue))[2] != "123456780":
    _, path, board = node
    if board in closed:
        continue
    closed.add(board)
    row, column = divmod(board.index("0"), 3)
    for move, (down, right) in MOVES.items():
        if 0 <= row + down < 3 and 0 <= column + right < 3:
            tile = board[3 * (row + down) + column + right]
            successor = board.translate(str.maketrans("0" + tile, tile + "0"))
            h = estimate(successor) if method == "astar" else 0
            heapq.heappush(queue, (len(path) + 1 + h, path + move, successor))
print(f"Solving {start} with {method}\nexpanded: {len(closed)}\npath: {node[1]}")
