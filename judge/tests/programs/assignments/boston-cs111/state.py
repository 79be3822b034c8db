from __future__ import annotations

from board import Board


class State:
    def __init__(self, board: Board, predecessor: State | None, move: str) -> None:
        self.board, self.predecessor, self.move = board, predecessor, move
