"""What the bot sees, and what it remembers."""

from functools import cache

from ..session import Json
from . import tiles
from .geometry import Place, Point, Shape
from .messages import Event, Kind, Object, Settings, parse_object
from .tiles import ROW, TILE

_MOST_AREAS = 512


class World:
    """Everything that the bot has been told so far. Read it, but do not change it."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.stats = settings.stats
        self.tick = 0
        self.minerals = 0
        self.events: list[Event] = []
        # What is in sight, by id.
        self.objects: dict[int, Object] = {}
        # Patches and enemy buildings that were standing when they left sight, by id.
        self.remembered: dict[int, Object] = {}
        # Sets of `tiles`. `walls` has the blocked ones and those under known buildings and patches.
        self.visible = self.explored = self.blocked = self.walls = 0
        # The enemy's units and buildings in sight.
        self.enemies: list[Object] = []
        # These two add what is remembered to what is in sight.
        self.known_enemies: list[Object] = []
        self.known_patches: list[Object] = []
        self._own: dict[Kind, list[Object]] = {kind: [] for kind in self.stats}
        # The tiles under each known building and patch, and its shape.
        self._fixtures: dict[int, tuple[int, Shape]] = {}
        self._built_on = 0
        # Miners walk past the same few fixtures again and again.
        self._fixtures_by_area: dict[int, list[Shape]] = {}
        # The tiles under all that is remembered, so that one test can pass over it all.
        self._remembered_on = 0
        # The tiles that each own object sees. An entry goes when its object moves.
        self._sights: dict[int, int] = {}

    def update(self, tick: int, view: Json, events: list[Event]) -> None:
        """Takes in a delta view."""
        self.tick, self.minerals, self.events = tick, view["minerals"], events
        for column, row, is_blocked in view["tiles"]:
            bit = 1 << tiles.tile(column, row)
            self.explored |= bit
            if is_blocked:
                self.blocked |= bit
        if self._apply_delta(view):
            self._index()
        self._look()
        if self._forget():
            self._index()
        self.walls = self.blocked | self._built_on

    def own(self, kind: Kind) -> list[Object]:
        """The bot's objects of one kind, oldest first, unfinished buildings included."""
        return self._own[kind].copy()

    def reaches(self, unit: Object, reach: int, target: Object) -> bool:
        """Whether `target` is within `reach` of `unit`, allowing for rounded positions."""
        return unit.shape.is_within(reach - (1 if target.is_fixture else 2), target.shape)

    def in_range(self, unit: Object, target: Object) -> bool:
        return self.reaches(unit, self.stats[unit.kind].range, target)

    def solids_on(self, area: int) -> list[Shape]:
        """The known obstacles, buildings and patches on a set of tiles."""
        walls = area & self.walls
        if not walls:
            return []
        solids = list(map(_obstacle_at, tiles.members(walls & self.blocked)))
        solids += self._fixtures_on(walls & self._built_on)
        return solids

    def site_near(self, kind: Kind, near: Place) -> Point | None:
        """An explored site near `near`, with a free tile all round and out of the miners' way."""
        taken = self.walls
        for patch in self.known_patches:
            taken |= tiles.under(patch.shape, 0 if kind == "control_center" else 2 * TILE)
        for soldier in self._own["marine"] + self._own["tank"]:
            if soldier.activity == "idle":
                taken |= 1 << tiles.tile_at(soldier)
        # Keep each free tile that is the top left corner of a large enough free block.
        columns, rows = self.stats[kind].width // TILE + 3, self.stats[kind].height // TILE + 3
        corners = self.explored & ~taken
        for step in [1] * (columns - 1) + [ROW] * (rows - 1):
            corners &= corners >> step
        dx, dy = (columns - 1) * TILE // 2, (rows - 1) * TILE // 2
        best = tiles.nearest(corners, Point(near.x - dx, near.y - dy))
        if best is None:
            return None
        corner = tiles.centre_of(best)
        return Point(corner.x + dx, corner.y + dy)

    def _fixtures_on(self, area: int) -> list[Shape]:
        known = self._fixtures_by_area
        if (shapes := known.get(area)) is None:
            if len(known) == _MOST_AREAS:
                known.clear()
            shapes = known[area] = [it for under, it in self._fixtures.values() if under & area]
        return shapes

    def _apply_delta(self, view: Json) -> bool:
        """True if anything came or went, apart from sheep, which are in no list."""
        objects, has_changed = self.objects, False
        for id in view.get("gone", ()):
            gone = objects.pop(id)
            has_changed |= gone.kind != "sheep"
            self._sights.pop(id, None)
            if gone.is_fixture and gone.owner != "me":
                self.remembered[id] = gone
            elif gone.is_fixture:
                self._remove_fixture(id)
        for id, x, y in view.get("moved", ()):
            mover = objects[id]
            mover.x, mover.y = x, y
            # This skips the named tuple's constructor, which is written in Python.
            mover.shape = tuple.__new__(Shape, (x, y, 0, 0, mover.shape.radius))
            self._sights.pop(id, None)
        for field in ("hp", "amount", "activity", "carrying"):
            for id, value in view.get(field, ()):
                setattr(objects[id], field, value)
        for entry in view["objects"]:
            it = objects[entry["id"]] = parse_object(entry, self.stats)
            has_changed |= it.kind != "sheep"
            self.remembered.pop(it.id, None)
            if it.is_fixture and it.id not in self._fixtures:
                self._add_fixture(it)
        return has_changed

    def _add_fixture(self, fixture: Object) -> None:
        under = tiles.under(fixture.shape)
        self._fixtures[fixture.id] = under, fixture.shape
        self._built_on |= under
        self._fixtures_by_area.clear()

    def _remove_fixture(self, id: int) -> None:
        del self._fixtures[id]
        self._built_on = 0
        for under, _ in self._fixtures.values():
            self._built_on |= under
        self._fixtures_by_area.clear()

    def _look(self) -> None:
        visible, sights = 0, self._sights
        for kind, group in self._own.items():
            for it in group:
                if it.id not in sights:
                    sights[it.id] = tiles.seen_from(it.shape, self.stats[kind].sight)
                if it.activity != "building":
                    visible |= sights[it.id]
        self.visible = visible

    def _forget(self) -> bool:
        """Drops the memories of what is seen to be gone. True if there were any."""
        ended = [event.id for event in self.events if event.type in ("died", "exhausted")]
        if not ended and not self._remembered_on & self.visible:
            return False
        gone = [id for id in self.remembered if id in ended or self._fixtures[id][0] & self.visible]
        for id in gone:
            del self.remembered[id]
            self._remove_fixture(id)
        return bool(gone)

    def _index(self) -> None:
        self._own = {kind: [] for kind in self.stats}
        self.enemies, self.known_enemies, self.known_patches = [], [], []
        for id, it in (self.objects | self.remembered).items():
            if it.owner == "me":
                self._own[it.kind].append(it)
            elif it.owner == "enemy":
                self.known_enemies.append(it)
                if id in self.objects:
                    self.enemies.append(it)
            elif it.kind == "minerals":
                self.known_patches.append(it)
        self._remembered_on = 0
        for id in self.remembered:
            self._remembered_on |= self._fixtures[id][0]


# Looking a shape up is cheaper than making it.
@cache
def _obstacle_at(tile: int) -> Shape:
    return Shape(*tiles.centre_of(tile), TILE // 2, TILE // 2)
