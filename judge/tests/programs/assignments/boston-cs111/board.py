class Board:
    def __init__(self, digits: str) -> None:
        self.cells = tuple(map(int, digits))
