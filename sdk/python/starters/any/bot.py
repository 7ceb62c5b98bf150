import arena
import random


def choose(view: arena.Json) -> object:
    return random.choice(arena.legal(view) or [None])  # None is no action.


arena.run(choose)
