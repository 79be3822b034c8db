# A* in EduCoder's class, with the top-level demo that students often leave in.
import heapq


class Solution:
    def distance(self, board, targ):
        homes = ((cell, targ.index(tile)) for cell, tile in enumerate(board) if tile != "0")
        return sum(abs(cell // 3 - home // 3) + abs(cell % 3 - home % 3) for cell, home in homes)

    def neighbours(self, board):
        blank = board.index("0")
        allowed = (blank > 2, blank < 6, blank % 3 > 0, blank % 3 < 2)
        for letter, offset, is_allowed in zip("udlr", (-3, 3, -1, 1), allowed):
            if is_allowed:
                cells = list(board)
                cells[blank], cells[blank + offset] = cells[blank + offset], "0"
                yield letter, "".join(cells)

    def salvePuzzle(self, init, targ):
        queue, done = [(0, "", init)], set()
        while queue:
            _, path, board = heapq.heappop(queue)
            if board == targ:
                return path
            if board not in done:
                done.add(board)
                for letter, after in self.neighbours(board):
                    if after not in done:
                        heapq.heappush(queue, (len(path) + self.distance(after, targ), path + letter, after))
        return 0


print(Solution().salvePuzzle(input(), "012345678"))
