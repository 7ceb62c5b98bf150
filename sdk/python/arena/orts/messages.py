"""What the host says, and what a bot may answer."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import isqrt
from typing import Literal, TypedDict

from ..session import Json, parse
from .geometry import Place, Point, Shape, distance_squared

Kind = Literal[
    "worker", "marine", "tank", "control_center", "barracks", "factory", "minerals", "sheep"
]
Owner = Literal["me", "enemy", "neutral"]
Activity = Literal[
    "idle", "moving", "attacking", "mining", "building", "training", "under_construction"
]

UNITS: tuple[Kind, ...] = ("worker", "marine", "tank")
TRAINS: dict[Kind, Kind] = {"control_center": "worker", "barracks": "marine", "factory": "tank"}
PREREQUISITES: dict[Kind, tuple[Kind, ...]] = {
    "control_center": (),
    "barracks": ("control_center",),
    "factory": ("control_center", "barracks"),
}


@dataclass(frozen=True, slots=True)
class Stats:
    """The numbers of one kind. Those that do not apply to it are 0."""

    cost: int = 0
    radius: int = 0
    width: int = 0
    height: int = 0
    hp: int = 0
    armor: int = 0
    speed: int = 0
    sight: int = 0
    range: int = 0
    min_damage: int = 0
    max_damage: int = 0
    cooldown: int = 0
    build_ticks: int = 0
    amount: int = 0

    def shape_at(self, x: int, y: int) -> Shape:
        return Shape(x, y, self.width // 2, self.height // 2, self.radius)


@dataclass(frozen=True, slots=True)
class Settings:
    """The game's `setup`."""

    width: int
    height: int
    tile: int
    max_ticks: int
    starting_minerals: int
    starting_workers: int
    max_units: int
    mining_ticks: int
    max_load: int
    miners_per_patch: int
    mine_reach: int
    return_reach: int
    build_reach: int
    extra_clusters: int
    patches_per_cluster: int
    sheep: int
    stats: dict[Kind, Stats]


@dataclass(eq=False, slots=True)
class Object:
    """A unit, building, patch or sheep. The world updates it in place while it is in sight."""

    id: int
    kind: Kind
    owner: Owner
    x: int
    y: int
    shape: Shape
    hp: int = 0
    amount: int = 0
    activity: Activity | None = None
    carrying: int = 0

    def __hash__(self) -> int:
        # The default is an address, which would order sets differently on each platform.
        return self.id

    @property
    def position(self) -> Point:
        return Point(self.x, self.y)

    @property
    def is_fixture(self) -> bool:
        """Whether it is a building or a patch."""
        return self.kind in TRAINS or self.kind == "minerals"

    @property
    def takes_orders(self) -> bool:
        """False for a site, and for the builder inside it."""
        return self.activity not in ("building", "under_construction")

    def distance(self, other: Place) -> int:
        """From centre to centre, rounded down."""
        return isqrt(distance_squared(self, other))

    def nearest(self, others: Iterable["Object"]) -> "Object | None":
        x, y, best, least = self.x, self.y, None, 0
        for other in others:
            dx, dy = other.x - x, other.y - y
            squared = dx * dx + dy * dy
            if squared < least or best is None:
                best, least = other, squared
        return best


class _Command(TypedDict):
    do: Literal["move", "attack", "mine", "return", "build", "train", "stop"]
    id: int


class Action(_Command, total=False):
    """An action as it is sent, such as `{"do": "stop", "id": 7}`."""

    x: int
    y: int
    speed: int
    target: int
    kind: Kind


@dataclass(slots=True)
class Event:
    """`rejected` has an `action` and a `reason`. The others have an `id`."""

    type: Literal["blocked", "died", "exhausted", "rejected"]
    id: int = -1
    action: object = None
    reason: str = ""


def parse_settings(setup: Json) -> Settings:
    stats = {kind: parse(Stats, numbers) for kind, numbers in setup["stats"].items()}
    return parse(Settings, {**setup, "stats": stats})


def parse_object(entry: Json, stats: dict[Kind, Stats]) -> Object:
    x, y = entry["x"], entry["y"]
    return Object(
        entry["id"],
        entry["kind"],
        entry["owner"],
        x,
        y,
        stats[entry["kind"]].shape_at(x, y),
        entry.get("hp", 0),
        entry.get("amount", 0),
        entry.get("activity"),
        entry.get("carrying", 0),
    )


def parse_events(entries: list[Json]) -> list[Event]:
    """Leaves out the types that it does not know."""
    events = []
    for entry in entries:
        if entry["type"] in ("blocked", "died", "exhausted"):
            events.append(Event(entry["type"], entry["id"]))
        elif entry["type"] == "rejected":
            events.append(Event("rejected", action=entry["action"], reason=entry["reason"]))
    return events
