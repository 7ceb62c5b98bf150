"""Turns "go there" into the straight legs that the game understands."""

from collections import defaultdict
from dataclasses import dataclass
from random import Random

from . import tiles
from .geometry import Point, Shape, distance_squared
from .messages import Action, Object
from .routes import Routes
from .tiles import MAP_POINTS, TILE
from .world import World

# The longest leg that is checked for obstacles, in points.
HORIZON = 10 * TILE
# A goal that moves less than this keeps the unit on its current leg.
GOAL_DRIFT = 12
# After this many collisions in a row, a unit steps anywhere.
PATIENCE = 3
# Planning stops for the tick after about this many tests of a leg against a solid.
EFFORT_PER_TICK = 350
# What a leg costs apart from those tests, in the same unit.
EFFORT_PER_LEG = 20
# The cosines of multiples of 30 degrees, times 256.
COSINES = (256, 222, 128, 0, -128, -222, -256, -222, -128, 0, 128, 222)


@dataclass(slots=True)
class Trip:
    goal: Shape | None = None
    waypoint: Point | None = None
    planned_at: int = -1
    # Legs in a row that went round other units, and that ended in a collision.
    sidesteps: int = 0
    collisions: int = 0
    has_collided: bool = False
    # 1 or -1. Keeping to one side is what gets a unit round a crowd.
    side: int = 1


class Navigator:
    """Plans a bounded number of legs a tick, for the units that have waited longest."""

    def __init__(self, world: World, rng: Random) -> None:
        self._world = world
        self._rng = rng
        self._routes = Routes()
        self._trips: defaultdict[int, Trip] = defaultdict(Trip)
        self._requests: dict[int, Shape] = {}
        self._effort = 0
        self._last_tick = 0
        self._interval = 1

    def begin_tick(self) -> None:
        self._routes.begin_tick()
        self._requests, self._effort = {}, 0
        self._interval, self._last_tick = self._world.tick - self._last_tick, self._world.tick
        for event in self._world.events:
            if event.type == "blocked":
                self._trips[event.id].has_collided = True
            elif event.type == "died":
                self._trips.pop(event.id, None)

    def request(self, unit: Object, target: Shape) -> None:
        """Asks for a leg towards `target`, unless `unit` needs no new order."""
        self._requests.pop(unit.id, None)
        trip = self._trips[unit.id]
        if unit.activity == "moving" and trip.waypoint and _is_bound_for(trip, target):
            # The next leg starts just before this one ends, so that the unit never stands still.
            lead = self._world.stats[unit.kind].speed * self._interval
            if trip.sidesteps or distance_squared(trip.waypoint, unit) >= lead * lead:
                return
        if unit.x != target.x or unit.y != target.y:
            self._requests[unit.id] = target

    def cancel(self, id: int) -> None:
        self._requests.pop(id, None)

    def moves(self) -> list[Action]:
        moves: list[Action] = []
        for id in sorted(self._requests, key=lambda id: self._trips[id].planned_at):
            if self._effort >= EFFORT_PER_TICK:
                break
            leg = self._plan(self._trips[id], self._world.objects[id].shape, self._requests[id])
            if leg:
                moves.append({"do": "move", "id": id, "x": leg.x, "y": leg.y})
        return moves

    def _plan(self, trip: Trip, body: Shape, target: Shape) -> Point | None:
        self._effort += EFFORT_PER_LEG
        wanted = self._next_waypoint(body, target)
        if wanted is None:
            return None
        has_collided = trip.has_collided and _is_bound_for(trip, target)
        trip.collisions = trip.collisions + 1 if has_collided else 0
        is_crowded = has_collided or trip.sidesteps
        detour = self._sidestep(trip, body, wanted, target) if is_crowded else None
        trip.sidesteps = trip.sidesteps + 1 if detour else 0
        trip.goal, trip.waypoint = target, detour or wanted
        trip.has_collided, trip.planned_at = False, self._world.tick
        return trip.waypoint

    def _next_waypoint(self, body: Shape, target: Shape) -> Point | None:
        """A far place on the way that `body` can walk straight to, other units aside."""
        aim = contact = target.nearest_to(body)
        if target.radius or target.half_width:
            contact = aim.towards(body, target.radius + body.radius)
            # A point inside the target makes the unit walk until it touches.
            aim = aim.towards(target, 1)
        if aim.distance(body) <= HORIZON and self._is_clear(body, contact, target):
            return aim
        self._effort += EFFORT_PER_LEG
        path = self._routes.ahead(self._world.walls, tiles.tile_at(body), target)
        if path is None:
            return None
        places = [tiles.centre_of(tile) for tile in path]
        if not places or (len(places) == 1 and places[0].distance(body) <= TILE // 2):
            return aim
        index = len(places) - 1
        while index > 0 and not self._is_clear(body, places[index], target):
            index //= 2
        if index == 0 and len(places) > 1 and places[0].distance(body) <= 1:
            index = 1
        return places[index]

    def _is_clear(self, body: Shape, to: Point, target: Shape) -> bool:
        left, right = (body.x, to.x) if body.x < to.x else (to.x, body.x)
        top, bottom = (body.y, to.y) if body.y < to.y else (to.y, body.y)
        room = body.radius + 1
        area = tiles.spanning(left - room, top - room, right + room, bottom + room)
        solids = self._world.solids_on(area)
        self._effort += 5 + len(solids)
        return not _is_obstructed(body, to, solids, target)

    def _sidestep(self, trip: Trip, body: Shape, wanted: Point, target: Shape) -> Point | None:
        """A short step round whatever is close, or `None` if the way to `wanted` is free."""
        stride, turns = 2 * body.radius + 6, len(COSINES)
        ahead = Point(body.x, body.y).towards(wanted, 256)
        dx, dy = ahead.x - body.x, ahead.y - body.y

        def step(turn: int, length: int = stride) -> Point:
            cos, sin = COSINES[turn % turns] * length, COSINES[(turn - 3) % turns] * length
            return Point(
                body.x + (dx * cos - dy * sin + 32768) // 65536,
                body.y + (dx * sin + dy * cos + 32768) // 65536,
            )

        if trip.collisions >= PATIENCE:
            return step(self._rng.randrange(turns))
        solids = [solid for solid in self._solids_round(body, stride) if solid != target]
        room = range(body.radius, MAP_POINTS - body.radius + 1)

        def is_free(to: Point) -> bool:
            self._effort += 2 + len(solids)
            return to.x in room and to.y in room and not _is_obstructed(body, to, solids, target)

        to_contact = wanted.distance(body) - target.radius - body.radius
        if trip.collisions < 2 and is_free(step(0, max(min(stride, to_contact), 2))):
            return None
        if trip.sidesteps % 12 == 11:
            trip.side = self._rng.choice((1, -1))
        for turn in range(1, turns if trip.sidesteps else turns // 2 + 1):
            for side in (trip.side,) if trip.sidesteps else (1, -1):
                if is_free(to := step(side * turn)):
                    trip.side = side
                    return to
        return step(self._rng.randrange(turns))

    def _solids_round(self, body: Shape, stride: int) -> list[Shape]:
        """What a step of `stride` may touch, other units included."""
        objects, x, y, span = self._world.objects.values(), body.x, body.y, stride + TILE
        self._effort += len(objects) // 8
        close = [it for it in objects if -span < it.x - x < span and -span < it.y - y < span]
        solids = [it.shape for it in close if not it.is_fixture and it.shape != body]
        solids += self._world.solids_on(tiles.under(body, stride))
        return [solid for solid in solids if solid.is_within(stride, body)]


def _is_obstructed(body: Shape, to: Point, solids: list[Shape], ignored: Shape) -> bool:
    # `any` with a generator costs a call for each solid.
    for solid in solids:  # noqa: SIM110
        if solid.obstructs(body, to) and solid != ignored:
            return True
    return False


def _is_bound_for(trip: Trip, target: Shape) -> bool:
    # A goal seldom moves, and comparing is cheaper than measuring.
    if trip.goal == target:
        return True
    return trip.goal is not None and distance_squared(trip.goal, target) <= GOAL_DRIFT**2
