import arena
import random


def choose(view: arena.Json) -> object:
    return random.choice(view["legal"]) if "legal" in view else None


arena.run(choose)
