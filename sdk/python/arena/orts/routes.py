"""Paths over tiles, from breadth-first searches that units with the same goal share."""

from bisect import bisect_left

from . import tiles
from .geometry import Shape, distance_squared
from .tiles import ROW, TILE, WHOLE_MAP

# How many steps of a path are looked at in one go.
LOOKAHEAD = 8
MAX_SEARCHES = 48
# A search that needs more waves than are left carries on in the next tick.
WAVES_PER_TICK = 120

_CORNER = ROW + 1
_NEIGHBOURHOOD = 0b111 | 0b111 << ROW | 0b111 << 2 * ROW
_STRAIGHT = (-1, 1, -ROW, ROW)
_DIAGONAL = ((-1, -ROW), (1, -ROW), (-1, ROW), (1, ROW))


class Search:
    """Waves that spread from a target, only as far as they are needed."""

    def __init__(self, walls: int, target: Shape) -> None:
        self.goal = tiles.centre_of(tiles.tile_at(target))
        self.walls = walls
        ground = WHOLE_MAP & ~walls
        rings = (ground & tiles.under(target, ring * TILE) for ring in range(8))
        self.front = next(filter(None, rings), 0)
        self._unreached = ground ^ self.front
        # Entry n has the tiles within n straight steps of the target.
        self.reached = [self.front]

    def spread(self) -> None:
        front = self.front
        self.front = (front << 1 | front >> 1 | front << ROW | front >> ROW) & self._unreached
        self._unreached ^= self.front
        self.reached.append(self.reached[-1] | self.front)

    def path_from(self, entrances: int) -> list[int]:
        """The first tiles of a shortest path from one of `entrances`, or none if it has none."""
        wave = bisect_left(self.reached, True, key=lambda reached: bool(reached & entrances))
        if wave == len(self.reached):
            return []
        path = [(self.reached[wave] & entrances).bit_length() - 1]
        while wave > 0 and len(path) <= LOOKAHEAD:
            here = path[-1]
            nearer = self._around(here, wave - 1)
            steps = [step for step in _STRAIGHT if nearer >> _CORNER + step & 1]
            step, wave = steps[0], wave - 1
            if len(steps) > 1 and wave > 0:
                nearest = self._around(here, wave - 1)
                for across, down in _DIAGONAL:
                    if across in steps and down in steps and nearest >> _CORNER + across + down & 1:
                        step, wave = across + down, wave - 1
                        break
            path.append(here + step)
        return path

    def _around(self, tile: int, wave: int) -> int:
        return self.reached[wave] >> tile - _CORNER & _NEIGHBOURHOOD


class Routes:
    """The searches that are under way, and this tick's share of work on them."""

    def __init__(self) -> None:
        # The most recently used is last.
        self._searches: list[Search] = []
        self._waves_left = WAVES_PER_TICK

    def begin_tick(self) -> None:
        self._waves_left = WAVES_PER_TICK

    def ahead(self, walls: int, start: int, target: Shape) -> list[int] | None:
        """The next tiles from `start` towards `target`, or none if there is no way.

        `None` means that this tick's share of work is used up.
        """
        search = self._search_for(walls, start, target)
        # A unit beside a building or patch may stand on a tile that counts as a wall.
        entrances = _NEIGHBOURHOOD << start - _CORNER if walls >> start & 1 else 1 << start
        while search.front and not search.reached[-1] & entrances:
            if self._waves_left == 0:
                return None
            self._waves_left -= 1
            search.spread()
        path = search.path_from(entrances)
        if search.walls != walls and (not path or any(walls >> tile & 1 for tile in path)):
            self._searches[-1] = Search(walls, target)
            return self.ahead(walls, start, target)
        return path

    def _search_for(self, walls: int, start: int, target: Shape) -> Search:
        goal = tiles.centre_of(tiles.tile_at(target))
        # From afar, a search from somewhere close to the goal is as good.
        tolerance = distance_squared(goal, tiles.centre_of(start)) // 12
        x, y = goal
        for search in reversed(self._searches):
            # With dozens of searches to pass, calling `distance_squared` for each adds up.
            dx, dy = search.goal.x - x, search.goal.y - y
            if dx * dx + dy * dy <= tolerance:
                self._searches.remove(search)
                break
        else:
            search = Search(walls, target)
        self._searches = [*self._searches[1 - MAX_SEARCHES :], search]
        return search
