from random import Random

from arena import Json
from arena.game import Pen, TurnGame


class Connect4(TurnGame):
    """Four in a line wins.

    Two players take turns to drop a disc into a column. Four discs in a row, a column or a
    diagonal win, and a full board is a tie. A player who makes no legal move loses.

    A view is `{"board": [[0, 1], [], …], "you": 0, "legal": [0, 1, …]}`. The board lists each
    column's discs from the bottom, as the seats that own them. An action is one of `legal`.
    The settings `columns` and `rows` are the size of the board.
    """

    settings = {"columns": 7, "rows": 6}
    limits = {"fuel_per_tick": 200_000_000}

    def start(self, rng: Random) -> None:
        self.columns, self.rows = self.size = self.settings["columns"], self.settings["rows"]
        self.board: list[list[int]] = [[] for _ in range(self.columns)]

    def legal(self) -> list[int]:
        return [x for x, column in enumerate(self.board) if len(column) < self.rows]

    def view(self, seat: int) -> Json:
        return {"board": self.board, "you": seat}

    def play(self, x: int) -> None:
        y = len(self.board[x])
        self.board[x].append(self.turn)
        for dx, dy in (1, 0), (0, 1), (1, 1), (1, -1):
            line = "".join("x" if self.owns(x + n * dx, y + n * dy) else "." for n in range(-3, 4))
            if "xxxx" in line:
                self.win(self.turn, "has four in a line")

    def owns(self, x: int, y: int) -> bool:
        return (
            0 <= x < self.columns and 0 <= y < len(self.board[x]) and self.board[x][y] == self.turn
        )

    def backdrop(self, pen: Pen) -> None:
        for cell in range(self.columns * self.rows):
            pen.circle(cell % self.columns + 0.5, cell // self.columns + 0.5, 0.42, color="#10151c")

    def draw(self, pen: Pen) -> None:
        for x, column in enumerate(self.board):
            for y, seat in enumerate(column):
                pen.circle(x + 0.5, self.rows - y - 0.5, 0.4, seat=seat)


if __name__ == "__main__":
    Connect4.run()
