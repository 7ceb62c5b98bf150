from random import Random

from arena import Json
from arena.game import BadSettings, Pen, TurnGame


class Nim(TurnGame):
    """Whoever takes the last stone wins.

    Two players take turns to take stones from a pile. A player who makes no legal move loses.

    A view is `{"stones": 17, "legal": [1, 2, 3]}`, and an action is one of `legal`.
    """

    settings = {"most": 3}
    size = (6, 5)

    def start(self, rng: Random) -> None:
        if self.settings["most"] < 1:
            raise BadSettings("`most` must be at least 1")
        self.stones = rng.randint(15, 30)

    def legal(self) -> range:
        return range(1, min(self.settings["most"], self.stones) + 1)

    def view(self, seat: int) -> Json:
        return {"stones": self.stones}

    def play(self, count: int) -> None:
        self.stones -= count
        if self.stones == 0:
            self.win(self.turn, "took the last stone")

    def draw(self, pen: Pen) -> None:
        for stone in range(self.stones):
            pen.circle(stone % 6 + 0.5, stone // 6 + 0.5, 0.4, seat=self.turn)


if __name__ == "__main__":
    Nim.run()
