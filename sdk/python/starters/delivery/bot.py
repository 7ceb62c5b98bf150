"""A delivery bot that takes what fits and walks to the nearest destination."""

from functools import lru_cache
from typing import TypedDict, cast

from arena import Json, Start, serve

CACHED_TILES = 4_000_000
UNREACHABLE = -1


class Point(TypedDict):
    x: int
    y: int


class Package(TypedDict):
    id: int
    weight: int
    destination: Point


class Robot(TypedDict):
    seat: int
    at: Point
    packages: int


class Setup(TypedDict):
    width: int
    height: int
    rows: list[str]
    capacity: int
    money: int
    max_ticks: int


class View(TypedDict):
    robots: list[Robot]
    money: int
    score: int
    cargo: list[Package]
    here: list[Package]


class Board:
    """The map with a wall round it. A tile is an index into `symbols`."""

    def __init__(self, setup: Setup) -> None:
        self.stride = setup["width"] + 2
        wall = "#" * self.stride
        self.symbols = wall + "".join(f"#{row}#" for row in reversed(setup["rows"])) + wall
        self.steps = {"N": self.stride, "E": 1, "S": -self.stride, "W": -1}
        self.distances_to = lru_cache(CACHED_TILES // len(self.symbols))(self._search)

    def tile(self, point: Point) -> int:
        return point["y"] * self.stride + point["x"]

    def direction(self, tile: int, goal: int) -> str:
        distances = self.distances_to(goal)
        closer = distances[tile] - 1
        return next(name for name, step in self.steps.items() if distances[tile + step] == closer)

    def _search(self, goal: int) -> list[int]:
        """Each tile's steps to `goal` over land, breadth first."""
        symbols, steps = self.symbols, tuple(self.steps.values())
        distances = [UNREACHABLE] * len(symbols)
        distances[goal] = 0
        queue = [goal]
        for tile in queue:
            for step in steps:
                neighbour = tile + step
                if distances[neighbour] == UNREACHABLE and symbols[neighbour] in ".@":
                    distances[neighbour] = distances[tile] + 1
                    queue.append(neighbour)
        return distances


class Courier:
    def __init__(self, start: Start) -> None:
        if start.game != "delivery":
            raise ValueError(f"this bot plays delivery, but the game is {start.game}")
        setup = cast(Setup, start.setup)
        self.seat, self.capacity, self.board = start.seat, setup["capacity"], Board(setup)
        # The tiles that may hold packages.
        self.stops = {tile for tile, symbol in enumerate(self.board.symbols) if symbol == "@"}
        self.goal: int | None = None

    def greet(self) -> Json:
        return {}

    def respond(self, tick: int, view: Json, events: list[Json]) -> Json:
        for event in events:
            # A push can knock a package off the robot.
            if event["type"] == "dropped" and event["seat"] == self.seat:
                self.stops.add(self.board.tile(event["at"]))
                self.goal = None
        action = self.decide(cast(View, view))
        # An action bids 1 unless it has a "bid".
        return {"actions": [action]} if action else {}

    def decide(self, view: View) -> Json | None:
        board, cargo = self.board, view["cargo"]
        tile = next(board.tile(it["at"]) for it in view["robots"] if it["seat"] == self.seat)
        if arrived := [it["id"] for it in cargo if board.tile(it["destination"]) == tile]:
            return {"type": "drop", "packages": arrived}

        pile = [it for it in view["here"] if self.can_deliver(it, tile)]
        if pile:
            self.stops.add(tile)
        else:
            self.stops.discard(tile)
        room = self.capacity - sum(it["weight"] for it in cargo)
        # The game skips those that no longer fit.
        if fitting := [it["id"] for it in pile if it["weight"] <= room]:
            self.goal = None
            return {"type": "pick", "packages": fitting}

        if self.goal in (None, tile):
            destinations = [board.tile(it["destination"]) for it in cargo]
            self.goal = self.nearest(destinations or sorted(self.stops), tile)
        if self.goal is None:
            return None
        return {"type": "move", "direction": board.direction(tile, self.goal)}

    def can_deliver(self, package: Package, tile: int) -> bool:
        distance = self.board.distances_to(tile)[self.board.tile(package["destination"])]
        return package["weight"] <= self.capacity and distance != UNREACHABLE

    def nearest(self, goals: list[int], tile: int) -> int | None:
        distances = self.board.distances_to(tile)
        reachable = [goal for goal in goals if distances[goal] > 0]
        return min(reachable, key=distances.__getitem__, default=None)


if __name__ == "__main__":
    serve(Courier)
