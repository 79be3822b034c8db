# A* with Manhattan distance, after a parity check.
import heapq

GOAL = "12345678x"
STEPS = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}
COST = {
    (tile, cell): abs(cell // 3 - home // 3) + abs(cell % 3 - home % 3)
    for home, tile in enumerate(GOAL[:8])
    for cell in range(9)
}


def solve(start):
    tiles = start.replace("x", "")
    if sum(a > b for i, a in enumerate(tiles) for b in tiles[i + 1 :]) % 2:
        return "unsolvable"
    queue = [(sum(COST.get((tile, cell), 0) for cell, tile in enumerate(start)), "", start)]
    done = set()
    while True:
        total, path, board = heapq.heappop(queue)
        if board == GOAL:
            return path
        if board in done:
            continue
        done.add(board)
        blank = board.index("x")
        for letter, (down, right) in STEPS.items():
            row, column = blank // 3 + down, blank % 3 + right
            if 0 <= row < 3 and 0 <= column < 3:
                tile = board[row * 3 + column]
                after = board.replace("x", "_").replace(tile, "x").replace("_", tile)
                change = COST[tile, blank] - COST[tile, row * 3 + column]
                heapq.heappush(queue, (total + 1 + change, path + letter, after))


print(solve("".join(input().split())))
