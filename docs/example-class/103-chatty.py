import heapq

start = input("Enter a board: ").replace(" ", "")
tiles = start.replace("x", "")
if sum(a > b for i, a in enumerate(tiles) for b in tiles[i:]) % 2:
    print("No solution")
    exit()


def estimate(board):
    homes = ((cell, int(tile) - 1) for cell, tile in enumerate(board) if tile != "x")
    return sum(abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for a, b in homes)


queue, seen = [(0, "", start)], {start}
while (best := heapq.heappop(queue))[2] != "12345678x":
    _, path, board = best
    row, column = divmod(board.index("x"), 3)
    for letter, r, c in ("u", row - 1, column), ("d", row + 1, column), ("l", row, column - 1), ("r", row, column + 1):
        if 0 <= r < 3 and 0 <= c < 3:
            tile = board[r * 3 + c]
            after = board.translate(str.maketrans("x" + tile, tile + "x"))
            if after not in seen:
                seen.add(after)
                heapq.heappush(queue, (len(path) + 3 * estimate(after), path + letter, after))
print("Moves:", best[1])
