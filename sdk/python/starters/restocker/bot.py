"""A restocker bot that goes to the nearest chest or trap until all are done, and then leaves."""

from collections.abc import Container
from typing import NamedTuple, TypedDict, cast

from arena import Json, Start, serve

MAX_CHEST_GOLD = 6
STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}

Cell = tuple[int, int]


class Point(TypedDict):
    x: int
    y: int


class Setup(TypedDict):
    rows: list[str]
    entrance: Point
    chests: list[Point]
    traps: list[Point]
    gold: int


class View(TypedDict):
    position: Point
    empty_chests: list[Point]
    sprung_traps: list[Point]


class Leg(NamedTuple):
    goal: Cell
    # The way on from each cell before the goal.
    directions: dict[Cell, str]


def cell(point: Point) -> Cell:
    return point["x"], point["y"]


def leg_to_nearest(floor: set[Cell], start: Cell, goals: Container[Cell]) -> Leg:
    """Searches breadth first. The game's floor is always connected."""
    came_from = {start: (start, "")}
    queue = [start]
    for here in queue:
        if here in goals:
            break
        for direction, (dx, dy) in STEPS.items():
            neighbour = here[0] + dx, here[1] + dy
            if neighbour in floor and neighbour not in came_from:
                came_from[neighbour] = here, direction
                queue.append(neighbour)
    leg = Leg(here, {})
    while here != start:
        here, direction = came_from[here]
        leg.directions[here] = direction
    return leg


class Restocker:
    def __init__(self, start: Start) -> None:
        """Plans the whole tour, since the start has far more fuel than a tick."""
        if start.game != "restocker":
            raise ValueError(f"this bot plays restocker, but the game is {start.game}")
        setup = cast(Setup, start.setup)
        rows, entrance = setup["rows"], cell(setup["entrance"])
        floor = {(x, y) for y, row in enumerate(rows) for x, it in enumerate(row) if it != "#"}
        # A chest takes at least 1 gold.
        chests = setup["chests"][: setup["gold"]]
        self.share = min(setup["gold"] // max(len(chests), 1), MAX_CHEST_GOLD)

        self.tour: list[Leg] = []
        here, jobs = entrance, {cell(it) for it in chests + setup["traps"]}
        while jobs:
            self.tour.append(leg_to_nearest(floor, here, jobs))
            here = self.tour[-1].goal
            jobs.remove(here)
        self.tour.append(leg_to_nearest(floor, here, {entrance}))

    def greet(self) -> Json:
        return {}

    def respond(self, tick: int, view: Json, events: list[Json]) -> Json:
        return {"actions": [self.decide(cast(View, view))]}

    def decide(self, view: View) -> Json:
        position = view["position"]
        here = cell(position)
        if here == self.tour[0].goal:
            if position in view["sprung_traps"]:
                return {"type": "reset"}
            if position in view["empty_chests"]:
                return {"type": "fill", "gold": self.share}
            if len(self.tour) == 1:
                return {"type": "leave"}
            del self.tour[0]
        return {"type": "move", "direction": self.tour[0].directions[here]}


if __name__ == "__main__":
    serve(Restocker)
