"""What games of turns and simultaneous games share."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from random import Random
from typing import Any, ClassVar, TypeVar

from ..session import Json
from .pen import Pen

AnyGame = TypeVar("AnyGame", bound="Game")

#: Each is compared with all that is legal, so more would let a bot use up the game's fuel.
_MOST_ACTIONS_TRIED = 8


class Illegal(Exception):
    """Raise it from `check` to reject an action. Its text is the reason that the bot is told."""


class BadSettings(Exception):
    """Raise it from `start` if the settings or the number of seats will not do, and say why."""


class Game:
    """One game. Subclass `TurnGame` or `SimultaneousGame`, and not this."""

    #: What messages and pages call the game. By default it is the class's name, in lower case.
    name: ClassVar[str] = ""
    #: The fewest and the most seats. By default the most is the fewest.
    min_seats: ClassVar[int] = 2
    max_seats: ClassVar[int | None] = None
    #: Each setting's default. During a game it has the values that the organiser chose.
    settings: Mapping[str, Any] = {}
    #: What people call a tick, and how many the viewer shows in a second.
    tick_name: ClassVar[str] = "tick"
    ticks_per_second: ClassVar[float | None] = None
    #: The host ends the game after this many ticks, and ranks the seats by their scores.
    max_ticks: ClassVar[int | None] = None
    #: Whether an answer that missed its tick still applies on the tick that it arrives.
    late_answers_apply: ClassVar[bool] = False
    #: Defaults for the bots' limits, such as {"fuel_per_tick": 200_000_000}.
    limits: ClassVar[Mapping[str, int]] = {}
    #: By language, the text of a starter bot's main file.
    starters: ClassVar[Mapping[str, str]] = {}
    #: By name, pictures as `data:` URIs.
    images: ClassVar[Mapping[str, str]] = {}
    #: The picture's width and height. By default it reaches as far as any shape does.
    size: tuple[float, float] | None = None

    def __init__(
        self, seats: int | None = None, seed: int = 0, settings: Json | None = None
    ) -> None:
        """The kit makes the game. Put your own preparations in `start`."""
        #: How many seats this game has.
        self.seats = seats or self.min_seats
        self.settings = {**self.settings, **(settings or {})}
        #: The source of all that is random. It is seeded from the position.
        self.rng = Random(seed)
        #: How many ticks have been played.
        self.tick = 0
        #: By seat. They make the chart, and rank the seats unless `end` is given ranks.
        self.scores: list[float] = [0] * self.seats
        #: The seats whose bots have failed. They are asked nothing more, and are ranked last.
        self.failed: set[int] = set()
        #: None until the game is over.
        self.result: Json | None = None
        self._events: list[list[Any]] = [[] for _ in range(self.seats)]
        self._rejected: list[Json] = []
        self.start(self.rng)

    def start(self, rng: Random) -> None:
        """Sets up the game."""

    def setup(self, seat: int) -> Any:
        """What a bot is told before the first tick. By default that is the settings."""
        return self.settings

    def view(self, seat: int) -> Any:
        """What `seat` may know now. To a dictionary the kit adds the list `legal`."""
        raise NotImplementedError(f"{type(self).__name__} needs a method view(self, seat)")

    def backdrop(self, pen: Pen) -> None:
        """Draws what never changes."""

    def draw(self, pen: Pen) -> None:
        """Draws this moment. It must change nothing. A game that draws nothing is shown as text."""

    def tell(self, seat: int, event: Any) -> None:
        """Adds an event to the next message of `seat`."""
        self._events[seat].append(event)

    def announce(self, event: Any) -> None:
        """Adds an event to the next message of every seat."""
        for seat in range(self.seats):
            self.tell(seat, event)

    def win(self, seat: int, reason: str = "") -> None:
        """Ends the game with `seat` alone in first place. `reason` follows the winner's name."""
        if seat not in range(self.seats):
            raise ValueError(f"{seat!r} is not a seat; the seats are 0 to {self.seats - 1}")
        merits = [(other == seat, self.scores[other]) for other in range(self.seats)]
        self.end(reason and f"{{{seat}}} {reason}", _ranks(merits))

    def end(self, reason: str = "", ranks: Sequence[int] | None = None) -> None:
        """Ends the game. In `reason`, "{0}" stands for the name of seat 0.

        `ranks` are by seat, and 1 is best. By default they follow from the scores.
        """
        self.result = {"ranks": _ranks(self.scores) if ranks is None else ranks, "reason": reason}

    def copy(self: AnyGame) -> AnyGame:
        """The same game, to play on by itself. It shares `rng`, which is dear to copy."""
        return deepcopy(self, {id(self.rng): self.rng})

    @classmethod
    def run(cls) -> None:
        """Answers the host until stdin ends."""
        from .protocol import serve

        serve(cls)

    def _views(self) -> list[Any]:
        """By seat, or None for a seat that is not due. It may find that the game is over."""
        raise NotImplementedError("subclass TurnGame or SimultaneousGame")

    def _step(self, actions: list[list[Any]]) -> None:
        raise NotImplementedError("subclass TurnGame or SimultaneousGame")

    def _has_check(self) -> bool:
        raise NotImplementedError("subclass TurnGame or SimultaneousGame")

    def _show(self, seat: int, legal: list[Any] | None) -> Any:
        if legal is None and not self._has_check():
            raise TypeError("legal() must return the legal actions, or else write a method check()")
        view = self.view(seat)
        if view is None:
            raise TypeError("view() returned None; it must return what the seat may know")
        return {"legal": legal, **view} if legal is not None and isinstance(view, dict) else view

    def _choose(
        self, seat: int, actions: list[Any], legal: list[Any] | None, check: Callable[[Any], None]
    ) -> list[Any]:
        """The first of `actions` that is legal, or nothing. It rejects all the others."""
        chosen: list[Any] = []
        for index, action in enumerate(actions):
            try:
                if chosen:
                    raise Illegal(f"a seat has one action in a {self.tick_name}")
                if index >= _MOST_ACTIONS_TRIED:
                    raise Illegal(f"only the first {_MOST_ACTIONS_TRIED} actions are tried")
                if legal is not None:
                    action = _find(action, legal)
                elif action is None:
                    raise Illegal("null is not an action")
                check(action)
                chosen.append(action)
            except Illegal as error:
                self._rejected.append({"seat": seat, "index": index, "reason": str(error)})
        return chosen


def listed(legal: Iterable[Any] | None) -> list[Any] | None:
    return None if legal is None else list(legal)


def _ranks(merits: Sequence[Any]) -> list[int]:
    return [1 + sum(other > own for other in merits) for own in merits]


def _find(action: Any, legal: list[Any]) -> Any:
    """The game's own value, which may be a tuple where the bot's is a list."""
    for candidate in legal:
        if _is_same(action, candidate):
            return candidate
    raise Illegal("it is not one of the view's `legal`")


def _is_same(given: Any, own: Any) -> bool:
    if isinstance(given, list):
        own = sorted(own) if isinstance(own, set | frozenset) else own
        is_list = isinstance(own, list | tuple | range) and len(own) == len(given)
        return is_list and all(map(_is_same, given, own))
    if isinstance(given, dict):
        if not isinstance(own, dict) or len(own) != len(given):
            return False
        own = {key if isinstance(key, str) else json.dumps(key): it for key, it in own.items()}
        return all(key in own and _is_same(value, own[key]) for key, value in given.items())
    # To Python, True equals 1.
    return bool(given == own) and isinstance(given, bool) == isinstance(own, bool)
