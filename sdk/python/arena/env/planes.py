"""The numeric spaces of `orts`, as NumPy arrays."""

from typing import Any

import numpy as np
from gymnasium import spaces

from ..orts import World, numeric
from ..orts.messages import parse_events, parse_settings
from ..orts.tiles import MAP_TILES
from ..session import Json
from .encodings import Encoding, Unusable, whole_numbers

_SHAPE = (len(numeric.PLANES), MAP_TILES, MAP_TILES)
_ORDER_LENGTH = len(numeric.ORDER_SIZES)


class PlanesEncoding(Encoding):
    greeting = '{"delta":true}'

    def __init__(self) -> None:
        self.action_space = spaces.MultiDiscrete(list(numeric.ORDER_SIZES))
        self.observation_space = spaces.Dict(
            planes=spaces.Box(0, 255, _SHAPE, np.uint8),
            numbers=spaces.Box(0, 2**32, (2,), np.float32),
        )

    def begin(self, start: Json) -> None:
        self._world = World(parse_settings(start["setup"]))

    def observe(self, tick: Json | None) -> Json:
        world = self._world
        if tick is not None:
            world.update(tick["tick"], tick["view"], parse_events(tick["events"]))
        return {
            "planes": np.ndarray(_SHAPE, np.uint8, numeric.planes(world)),
            "numbers": np.array((world.minerals, world.tick), np.float32),
        }

    def actions(self, action: Any) -> list[Any]:
        try:
            return numeric.actions(self._world, whole_numbers(action, _ORDER_LENGTH) or ())
        except ValueError as error:
            raise Unusable(str(error)) from None
