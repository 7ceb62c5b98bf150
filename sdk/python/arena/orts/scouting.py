"""Sweeps the map, again and again."""

from . import tiles
from .geometry import Point, Shape
from .messages import Object
from .tiles import MAP_TILES, TILE
from .world import World

# No building fits between these tiles, so seeing them all finds every one.
LANDMARKS = sum(
    1 << tiles.tile(column, row)
    for row in range(0, MAP_TILES, 3)
    for column in range(0, MAP_TILES, 3)
)
# Choosing is dear, so a crowd that sets out together does so over several ticks.
CHOICES_PER_TICK = 4


class Scouting:
    def __init__(self, world: World) -> None:
        self._world = world
        self._unseen = LANDMARKS
        # The landmarks that nobody has set out for, which makes explorers fan out.
        self._unclaimed = LANDMARKS
        self._destinations: dict[int, int] = {}
        self._choices_left = CHOICES_PER_TICK

    def begin_tick(self) -> None:
        hidden = ~self._world.visible
        self._unseen = self._unseen & hidden or LANDMARKS & hidden
        self._choices_left = CHOICES_PER_TICK

    def destination(self, unit: Object) -> Point | None:
        """A landmark for `unit` that this sweep has not seen yet."""
        tile = self._destinations.get(unit.id)
        if tile is None or not self._unseen >> tile & 1:
            if self._choices_left == 0:
                return None
            self._choices_left -= 1
            self._unclaimed = self._unclaimed & self._unseen or self._unseen
            tile = tiles.nearest(self._unclaimed, unit)
            if tile is None:
                return None
            self._unclaimed &= ~tiles.under(Shape(*tiles.centre_of(tile)), 3 * TILE)
            self._destinations[unit.id] = tile
        return tiles.centre_of(tile)
