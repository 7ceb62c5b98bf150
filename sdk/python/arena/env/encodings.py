"""How a seat's messages become observations, and a learner's action becomes the game's actions."""

import json
import pickle
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..session import Json
from ..simple import legal


class Unusable(Exception):
    """A learner's action cannot be put to the game. Its text is the reason of the rejection."""


class JsonSpace(spaces.Space[Any]):
    """Any value that JSON can hold. Its sample is an empty list, which is no action."""

    def sample(self, mask: Any = None, probability: Any = None) -> list[Any]:
        return []

    def contains(self, x: Any) -> bool:
        try:
            return bool(to_json(x))
        except Unusable:
            return False

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def __eq__(self, other: object) -> bool:
        return isinstance(other, JsonSpace)

    def __repr__(self) -> str:
        return "JsonSpace()"


class Encoding:
    """One seat's spaces. Here an observation is the view, and an action is a list of actions."""

    #: The answer to `start`.
    greeting = "{}"

    def __init__(self) -> None:
        self.observation_space: spaces.Space[Any] = JsonSpace()
        self.action_space: spaces.Space[Any] = JsonSpace()

    def begin(self, start: Json) -> None:
        self._view: Any = None

    def observe(self, tick: Json | None) -> Any:
        """With no `tick` message, the seat is not due, and it sees its last view again."""
        # Learners keep their observations, so no two may share an object.
        self._view = pickle.loads(pickle.dumps(self._view)) if tick is None else tick["view"]
        return self._view

    def actions(self, action: Any) -> list[Any]:
        """It raises `Unusable` if the game cannot even be asked."""
        if action is None:
            return []
        return list(action) if isinstance(action, list | tuple) else [action]


class LegalEncoding(Encoding):
    """Numbers the actions of a game whose views have `legal`.

    `numbering` lists every action, or else it is a size, and a number is a place in `legal`.
    """

    def __init__(self, numbering: Sequence[Any] | int) -> None:
        #: The action that each number stands for, or None if that depends on the view.
        self.numbered = None if isinstance(numbering, int) else list(numbering)
        self._size = numbering if isinstance(numbering, int) else len(numbering)
        if self._size < 1:
            raise ValueError("there must be at least one action")
        self._numbers = {action_key(it): number for number, it in enumerate(self.numbered or ())}
        self.action_space = spaces.Discrete(self._size)
        self.observation_space = spaces.Dict(
            observation=JsonSpace(), action_mask=spaces.MultiBinary(self._size)
        )

    def observe(self, tick: Json | None) -> Json:
        view = super().observe(tick)
        self._legal = [] if tick is None else legal(view).copy()
        return {"observation": view, "action_mask": self.mask()}

    def mask(self) -> NDArray[np.int8]:
        mask = np.zeros(self._size, np.int8)
        for place, action in enumerate(self._legal):
            number = place if self.numbered is None else self._numbers.get(action_key(action), -1)
            if 0 <= number < self._size:
                mask[number] = 1
            else:
                problem = "a legal action has no number, so the learner cannot take it"
                warnings.warn(f"{problem}; give the option `actions`", stacklevel=1)
        return mask

    def actions(self, action: Any) -> list[Any]:
        choices = self._legal if self.numbered is None else self.numbered
        (number,) = whole_numbers(action, 1) or (-1,)
        if not 0 <= number < len(choices):
            raise Unusable(f"an action is a whole number from 0 to {len(choices) - 1}")
        return [choices[number]]


def whole_numbers(action: Any, count: int) -> list[int] | None:
    """A policy's output may be an array of any shape, and its numbers may be floats."""
    try:
        numbers = np.asarray(action).reshape(count).tolist()
        whole = [int(it) for it in numbers]
    except (TypeError, ValueError, OverflowError):
        return None
    return whole if whole == numbers else None


def action_key(action: Any) -> int | str:
    """Equal actions have equal keys."""
    return action if type(action) is int else json.dumps(action, sort_keys=True, default=_as_list)


def to_json(value: Any) -> str:
    try:
        return _encode(value)
    except (TypeError, ValueError, RecursionError) as error:
        raise Unusable(f"it is not JSON: {error}") from None


def _as_list(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise TypeError(f"it holds a {type(value).__name__}")


_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_as_list).encode
