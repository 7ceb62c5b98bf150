"""Undoes what saving the interpreter's memory would freeze: random generators and the CPU clock."""

import random
import sys
import time
from typing import Any
from weakref import WeakSet

from wit_world.imports import fuel  # type: ignore[import-not-found]

from ..host import METER

_unseeded: WeakSet[random.Random] = WeakSet()
_seed = random.Random.seed
_began = 0


def watch() -> None:
    """Call it at build time, before the bot's modules are imported."""

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        (_unseeded.add if a is None else _unseeded.discard)(self)
        _seed(self, a, version)

    random.Random.seed = seed  # type: ignore[method-assign]
    # The C library would count from a moment of the build.
    for name in ("process_time", "thread_time"):
        setattr(time, name, lambda: (time.monotonic_ns() - _began) / 1e9)
        setattr(time, name + "_ns", lambda: time.monotonic_ns() - _began)


def thaw() -> None:
    """Call it when a game begins."""
    global _began
    sys.modules[METER] = fuel
    _began = time.monotonic_ns()
    random.Random.seed = _seed  # type: ignore[method-assign]
    random.seed()
    for generator in list(_unseeded):
        generator.seed()
