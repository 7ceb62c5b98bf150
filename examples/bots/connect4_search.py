"""A Connect Four bot that looks ahead with the game's own class.

Save it as `bot.py` in a folder, beside a copy of `connect4.py`.
"""

import random

import arena
from arena import Json
from connect4 import Connect4

WIN = 1000


class OutOfFuel(Exception):
    pass


def choose(view: Json) -> int:
    """Searches one move deeper each time, and keeps the last answer that was complete."""
    game = Connect4(settings=arena.setup())
    game.board, game.turn = view["board"], view["you"]
    # Of the moves that seem equally good, it takes the earliest in this order.
    centre = arena.param("centre", 0)
    moves = sorted(
        game.legal(), key=lambda x: centre * abs(x - game.columns // 2) + random.uniform(0, 10)
    )
    best, reserve = moves[0], max(arena.fuel_left() - arena.param("fuel", 40_000_000), 5_000_000)
    try:
        for depth in range(game.columns * game.rows):
            best, _ = search(game, moves, depth, (-2 * WIN, 2 * WIN), reserve)
    except OutOfFuel:
        pass
    return best


def search(
    game: Connect4, moves: list[int], depth: int, window: tuple[int, int], reserve: int
) -> tuple[int, int]:
    """The best of `moves` and its worth to the seat to move, by alpha-beta search."""
    best, (floor, ceiling) = moves[0], window
    for move in moves:
        if arena.fuel_left() < reserve:
            raise OutOfFuel
        later, worth = game.after(move), 0
        if later.result is not None:
            ranks = later.result["ranks"]
            worth = (ranks[later.turn] - ranks[game.turn]) * (WIN + depth)
        elif depth > 0:
            worth = -search(later, later.legal(), depth - 1, (-ceiling, -floor), reserve)[1]
        if worth > floor:
            best, floor = move, worth
        if floor >= ceiling:
            break
    return best, floor


if __name__ == "__main__":
    arena.run(choose)
