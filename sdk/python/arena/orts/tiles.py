"""Sets of tiles, each held in the bits of one integer.

A loop over the map's tiles would use a whole tick's fuel. `|`, `&` and shifts do all tiles at once.
A tile is the number of its bit. Rows have a spare bit between them, so that nothing wraps round.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import isqrt

from .geometry import Place, Point, Shape, distance_squared

TILE = 16
MAP_TILES = 64
MAP_POINTS = MAP_TILES * TILE
# Adding this to a tile gives the one below it.
ROW = MAP_TILES + 1
# The top left tile leaves room for its neighbours, whose numbers must not be negative.
FIRST = ROW + 1

_COLUMNS = [sum(1 << row * ROW for row in range(height)) for height in range(MAP_TILES + 1)]


def tile(column: int, row: int) -> int:
    return FIRST + row * ROW + column


def tile_at(place: Place) -> int:
    """The tile that holds `place`, or the nearest on the map."""
    return tile(_line(place.x), _line(place.y))


@cache
def centre_of(tile: int) -> Point:
    row, column = divmod(tile - FIRST, ROW)
    return Point(column * TILE + TILE // 2, row * TILE + TILE // 2)


def contains(tiles: int, place: Place) -> bool:
    return bool(tiles >> tile_at(place) & 1)


def members(tiles: int) -> Iterator[int]:
    """Each tile of a set, from the last to the first."""
    while tiles:
        last = tiles.bit_length() - 1
        tiles ^= 1 << last
        yield last


def spanning(left: int, top: int, right: int, bottom: int) -> int:
    """The tiles that a box touches. Its edges are in points."""
    left, top, right, bottom = _line(left), _line(top), _line(right), _line(bottom)
    return _COLUMNS[bottom - top + 1] * ((2 << right - left) - 1) << tile(left, top)


WHOLE_MAP = sum(((1 << MAP_TILES) - 1) << tile(0, row) for row in range(MAP_TILES))


def under(shape: Shape, margin: int = 0) -> int:
    """The tiles that the bounding box of `shape` touches, when it is grown by `margin` points."""
    x, y, half_width, half_height, radius = shape
    across, down = half_width + radius + margin, half_height + radius + margin
    return spanning(x - across, y - down, x + across, y + down)


def nearest(tiles: int, place: Place) -> int | None:
    """A tile of the set that is nearest to `place`, or nearly so."""
    if not tiles:
        return None
    middle, margin = Shape(place.x, place.y), TILE
    while not (close := tiles & under(middle, margin)):
        margin += TILE + margin // 4
    return min(members(close), key=lambda tile: distance_squared(centre_of(tile), place))


def seen_from(shape: Shape, sight: int) -> int:
    """The tiles that an object sees, by the game's formula."""
    x, y, half_width, half_height, radius = shape
    across, down = half_width + radius, half_height + radius
    left, right = (x - across) // TILE, (x + across) // TILE
    return _seen_from_block(left, (y - down) // TILE, right, (y + down) // TILE, sight)


# Most steps end on tiles where this unit or another has stood lately.
@lru_cache(maxsize=2048)
def _seen_from_block(left: int, top: int, right: int, bottom: int, sight: int) -> int:
    left, right = _line(left * TILE), _line(right * TILE)
    top, bottom = _line(top * TILE), _line(bottom * TILE)
    pattern = _sight_pattern(left, right, bottom - top, sight)
    shift = (top - sight) * ROW
    return (pattern << shift if shift >= 0 else pattern >> -shift) & WHOLE_MAP


@cache
def _sight_pattern(left: int, right: int, extra_rows: int, sight: int) -> int:
    """What is seen from a block of tiles whose top row is row `sight`."""
    pattern = 0
    for row in range(2 * sight + extra_rows + 1):
        dy = max(sight - row, row - sight - extra_rows, 0)
        dx = isqrt(sight * (sight + 1) - dy * dy)
        first, last = max(left - dx, 0), min(right + dx, MAP_TILES - 1)
        pattern |= (2 << last - first) - 1 << tile(first, row)
    return pattern


def _line(coordinate: int) -> int:
    """The column or row that holds a coordinate, or the nearest on the map."""
    if coordinate < 0:
        return 0
    return coordinate // TILE if coordinate < MAP_POINTS else MAP_TILES - 1
