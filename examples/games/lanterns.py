from random import Random

from arena import Json
from arena.game import BadSettings, Pen, SimultaneousGame

Cell = tuple[int, int]
STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0), "stay": (0, 0)}


class Lanterns(SimultaneousGame):
    """Gather gems in a dark cave.

    Two to four players each carry a lantern, which lights the cells up to `sight` steps away. On
    each tick they all move at once. A player who is alone on a gem takes it. The game ends when no
    gem is left or after `ticks` ticks, and the highest worth of gems wins. The cave is a square of
    `side` cells each way.

    | In a view | Meaning |
    |---|---|
    | `you` | Your cell, as `[x, y]`. North is a lower `y` |
    | `rocks`, `rivals` | The cells of those that your lantern lights |
    | `gems` | Those that it lights, each as `[x, y, worth]` |
    | `scores` | Everyone's, by seat |
    | `legal` | Your actions: `"stay"`, and those of `"north"`, `"east"`, `"south"` and `"west"` that are open |

    A player who gives no legal action stays. Everyone is told of each gem that is taken, by an
    event such as `{"type": "taken", "seat": 1, "worth": 3}`.
    """

    max_seats = 4
    settings = {"side": 13, "sight": 3, "ticks": 120}
    ticks_per_second = 5

    def start(self, rng: Random) -> None:
        side = self.side = self.settings["side"]
        if not (5 <= side <= 41 and 1 <= self.settings["ticks"] <= 5000):
            raise BadSettings("`side` must be from 5 to 41, and `ticks` from 1 to 5000")
        self.size, last = (side, side), side - 1
        self.places = [(0, 0), (last, last), (last, 0), (0, last)][: self.seats]
        self.rocks: set[Cell] = set()
        self.gems: dict[Cell, int] = {}
        # One quarter is drawn and then mirrored, so that no corner is better than another.
        for x in range(side // 2):
            for y in range(x == 0, side // 2):
                cells, luck = (
                    [(x, y), (last - x, y), (x, last - y), (last - x, last - y)],
                    rng.random(),
                )
                # Rocks on odd cells alone never wall anything in.
                if x % 2 and y % 2 and luck < 0.7:
                    self.rocks.update(cells)
                elif luck > 0.8:
                    self.gems.update(dict.fromkeys(cells, rng.randint(1, 3)))

    def legal(self, seat: int) -> list[str]:
        return [step for step in STEPS if self.is_open(self.cell_after(seat, step))]

    def view(self, seat: int) -> Json:
        rivals = self.places[:seat] + self.places[seat + 1 :]
        return {
            "you": self.places[seat],
            "rocks": {cell for cell in self.rocks if self.lights(seat, cell)},
            "rivals": [cell for cell in rivals if self.lights(seat, cell)],
            "gems": [
                (*cell, worth) for cell, worth in self.gems.items() if self.lights(seat, cell)
            ],
            "scores": self.scores,
        }

    def play(self, actions: list[str | None]) -> None:
        self.places = [self.cell_after(seat, step or "stay") for seat, step in enumerate(actions)]
        for seat, cell in enumerate(self.places):
            if cell in self.gems and self.places.count(cell) == 1:
                worth = self.gems.pop(cell)
                self.scores[seat] += worth
                self.announce({"type": "taken", "seat": seat, "worth": worth})
        if not self.gems:
            self.end("the last gem is taken")
        elif self.tick + 1 == self.settings["ticks"]:
            self.end("the lanterns have gone out")

    def cell_after(self, seat: int, step: str) -> Cell:
        (x, y), (dx, dy) = self.places[seat], STEPS[step]
        return x + dx, y + dy

    def is_open(self, cell: Cell) -> bool:
        return min(cell) >= 0 and max(cell) < self.side and cell not in self.rocks

    def lights(self, seat: int, cell: Cell) -> bool:
        x, y = self.places[seat]
        return bool(abs(x - cell[0]) + abs(y - cell[1]) <= self.settings["sight"])

    def draw(self, pen: Pen) -> None:
        def watchers(cell: Cell) -> list[int]:
            return [seat for seat in range(self.seats) if self.lights(seat, cell)]

        reach = self.settings["sight"] + 0.9
        for seat, (x, y) in enumerate(self.places):
            corners = [(-reach, 0), (0, -reach), (reach, 0), (0, reach)]
            glow = [(x + 0.5 + dx, y + 0.5 + dy) for dx, dy in corners]
            pen.polygon(glow, color="#ffe9a022", id=f"light {seat}", seen_by=[seat])
        for x, y in sorted(self.rocks):
            pen.rect(x + 0.06, y + 0.06, 0.88, 0.88, color="#5b6678", seen_by=watchers((x, y)))
        for (x, y), worth in self.gems.items():
            r = 0.12 + 0.1 * worth
            gem = [(x + 0.5 + dx, y + 0.5 + dy) for dx, dy in ((-r, 0), (0, -r), (r, 0), (0, r))]
            facts, seen_by = {"Worth": worth}, watchers((x, y))
            pen.polygon(gem, color="#f58fd0", id=f"gem {x},{y}", facts=facts, seen_by=seen_by)
        for seat, (x, y) in enumerate(self.places):
            about, seen_by = {"Cell": [x, y], "Score": self.scores[seat]}, watchers((x, y))
            pen.circle(
                x + 0.5, y + 0.5, 0.38, seat=seat, id=f"player {seat}", facts=about, seen_by=seen_by
            )


if __name__ == "__main__":
    Lanterns.run()
