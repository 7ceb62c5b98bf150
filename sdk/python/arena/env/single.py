"""The Gymnasium environment: one learner against bots."""

import os
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ..session import Json
from .encodings import LegalEncoding
from .host import Host, Place
from .learners import Learners


class GameEnv(gymnasium.Env[Any, Any]):
    """A step is one answer of the learner, and all that happens until it is due again."""

    def __init__(
        self, host: Host, opponents: Sequence[Place] | None, seat: int | None, **options: Any
    ) -> None:
        if opponents is None:
            opponents = [host.greeting["usual_opponent"]] * (host.greeting["usual_seats"] - 1)
        elif isinstance(opponents, str | os.PathLike):
            opponents = [opponents]
        fewest, most = (it - 1 for it in host.greeting["seats"])
        if not fewest <= len(opponents) <= most:
            needed = fewest if fewest == most else f"{fewest} to {most}"
            raise ValueError(f"the number of opponents is {len(opponents)}, and must be {needed}")
        if seat not in (None, *range(len(opponents) + 1)):
            raise ValueError(f"seat is {seat!r}, and the seats are 0 to {len(opponents)}")
        self._opponents, self._chosen_seat, self._seat = list(opponents), seat, int(seat or 0)
        self._learners = Learners(host, len(opponents) + 1, **options)
        self._learners.check(self._bots())
        encoding = self._learners.encodings[0]
        self.observation_space = encoding.observation_space
        self.action_space = encoding.action_space
        #: The action that each number of a discrete space stands for, if that never changes.
        self.actions = encoding.numbered if isinstance(encoding, LegalEncoding) else None

    @property
    def start(self) -> Json:
        """The `start` message of this episode, with the game's `setup`."""
        return self._learners.starts[self._seat]

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Any, Json]:
        super().reset(seed=seed)
        if self._chosen_seat is None:
            self._seat = int(self.np_random.integers(len(self._opponents) + 1))
        observation, _, info = self._learners.reset(self._bots(), seed)[self._seat]
        return observation, info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Json]:
        observation, reward, info = self._learners.step({self._seat: action})[self._seat]
        return observation, reward, self._learners.is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The last observation's mask, under the name that libraries for masked policies call."""
        encoding = self._learners.encodings[self._seat]
        if not isinstance(encoding, LegalEncoding):
            raise TypeError('only the encoding "legal" has a mask')
        return encoding.mask().astype(np.bool_)

    def save_replay(self, path: Place) -> None:
        """Saves the episode that has just ended, for `arena replay view`."""
        self._learners.save_replay(path)

    def close(self) -> None:
        self._learners.close()

    def _bots(self) -> list[Place | None]:
        return [*self._opponents[: self._seat], None, *self._opponents[self._seat :]]
