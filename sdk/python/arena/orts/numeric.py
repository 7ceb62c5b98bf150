"""The world as planes of numbers, and numbers as orders, for a bot that has learnt to play.

`arena.env` trains on these. They need no NumPy, so the trained bot can use them in the sandbox.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from operator import ge

from .geometry import Point
from .harvest import depots
from .messages import TRAINS, UNITS, Action, Kind, Object, Owner
from .tiles import FIRST, MAP_TILES, ROW, TILE
from .world import World

_OWNED = (*UNITS, *TRAINS)

#: The name of each plane, in order.
PLANES = (
    *("explored", "visible", "blocked", "walls"),
    *(f"my_{kind}" for kind in _OWNED),
    *(f"enemy_{kind}" for kind in _OWNED),
    *("minerals", "sheep", "hp", "amount", "busy", "carrying"),
)
#: What the first number of an order stands for. A building's name is the command to build one.
COMMANDS = ("none", "stop", "move", "attack", "mine", "return", "train", *TRAINS)
#: An order is a command, a column, a row, a radius, and the target's column and row.
#: Each number is less than its size here.
ORDER_SIZES = (len(COMMANDS), MAP_TILES, MAP_TILES, 16, MAP_TILES, MAP_TILES)

_AREA = MAP_TILES * MAP_TILES
_START = {name: index * _AREA for index, name in enumerate(PLANES)}
_HP, _AMOUNT, _BUSY, _CARRYING = (_START[it] for it in ("hp", "amount", "busy", "carrying"))
_COUNTS: dict[Owner, dict[Kind, int]] = {
    "me": {kind: _START[f"my_{kind}"] for kind in _OWNED},
    "enemy": {kind: _START[f"enemy_{kind}"] for kind in _OWNED},
    "neutral": {"minerals": _START["minerals"], "sheep": _START["sheep"]},
}
_BITS = [bytes(byte >> bit & 1 for byte in range(256)) for bit in range(8)]
_TAKERS: dict[str, Sequence[Kind]] = {
    "stop": _OWNED,
    "move": UNITS,
    "attack": UNITS,
    "train": tuple(TRAINS),
}


def planes(world: World) -> bytearray:
    """One byte for each plane, row and column, in that order."""
    tile_sets = world.explored, world.visible, world.blocked, world.walls
    cells = bytearray(len(PLANES) * _AREA)
    with memoryview(cells) as view:
        for index, tiles in enumerate(tile_sets):
            view[index * _AREA : (index + 1) * _AREA] = _unpacked(tiles)
    stats, max_load = world.stats, world.settings.max_load
    # Shares are rounded up, so that only nothing is 0.
    for it in (*world.objects.values(), *world.remembered.values()):
        tile = it.y // TILE * MAP_TILES + it.x // TILE
        cells[_COUNTS[it.owner][it.kind] + tile] += 1
        if it.hp:
            cells[_HP + tile] = -(-100 * it.hp // stats[it.kind].hp)
            if it.activity and it.activity != "idle":
                cells[_BUSY + tile] = 1
            if it.carrying:
                cells[_CARRYING + tile] = -(-100 * it.carrying // max_load)
        elif it.amount:
            cells[_AMOUNT + tile] = -(-100 * it.amount // stats[it.kind].amount)
    return cells


def actions(world: World, order: Sequence[int]) -> list[Action]:
    """The game's actions for one order. It raises ValueError if the order cannot be given.

    The command goes to the own object that is nearest to the tile and can take it, and to all
    such objects within the radius, in tiles. Only the nearest worker builds.
    """
    if not isinstance(order, list | tuple) or len(order) != len(ORDER_SIZES):
        raise ValueError(f"an order is {len(ORDER_SIZES)} whole numbers")
    if set(map(type, order)) != {int} or min(order) < 0 or any(map(ge, order, ORDER_SIZES)):
        raise ValueError(f"the numbers of an order are whole, and less than {ORDER_SIZES}")
    command, place, target = COMMANDS[order[0]], _centre(*order[1:3]), _centre(*order[4:])
    if command == "none":
        return []
    kinds = _TAKERS.get(command, ("worker",))
    takers = [it for kind in kinds for it in world.own(kind) if it.takes_orders]
    nearest = _nearest(takers, place, f"nothing of yours can take the command {command}")
    if command in TRAINS:
        return [{"do": "build", "id": nearest.id, "kind": command, "x": target.x, "y": target.y}]
    (x, y), reach = place, (order[3] * TILE) ** 2
    group = [it for it in takers if it is nearest or (it.x - x) ** 2 + (it.y - y) ** 2 <= reach]
    if command == "stop":
        return [{"do": "stop", "id": it.id} for it in group]
    if command == "train":
        return [{"do": "train", "id": it.id, "kind": TRAINS[it.kind]} for it in group]
    if command == "move":
        return [{"do": "move", "id": it.id, "x": target.x, "y": target.y} for it in group]
    if command == "attack":
        enemy = _nearest(world.enemies, target, "no enemy is in sight")
        return [{"do": "attack", "id": it.id, "target": enemy.id} for it in group]
    if command == "mine":
        patch = _nearest(world.known_patches, target, "no patch is known")
        return [{"do": "mine", "id": it.id, "target": patch.id} for it in group]
    depot = _nearest(depots(world), target, "you have no finished control center")
    return [{"do": "return", "id": it.id, "target": depot.id} for it in group]


# Most sets are the same as on the tick before.
@lru_cache(maxsize=64)
def _unpacked(tiles: int) -> bytes:
    packed = (tiles >> FIRST).to_bytes(MAP_TILES * ROW // 8, "little")
    cells = bytearray(8 * len(packed))
    for bit, table in enumerate(_BITS):
        cells[bit::8] = packed.translate(table)
    del cells[MAP_TILES::ROW]
    return bytes(cells)


@cache
def _centre(column: int, row: int) -> Point:
    return Point(column * TILE + TILE // 2, row * TILE + TILE // 2)


def _nearest(objects: Sequence[Object], place: Point, lack: str) -> Object:
    if not objects:
        raise ValueError(lack)
    x, y = place
    squares = [(it.x - x) * (it.x - x) + (it.y - y) * (it.y - y) for it in objects]
    return objects[squares.index(min(squares))]
