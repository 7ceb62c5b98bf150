"""Games in which all the seats act on each tick."""

from collections.abc import Iterable
from functools import partial
from typing import Any, TypeVar

from .base import Game, listed

AnyGame = TypeVar("AnyGame", bound="SimultaneousGame")


class SimultaneousGame(Game):
    """A game in which all act at once. Write `start`, `legal`, `view`, `play` and `draw`."""

    def legal(self, seat: int) -> Iterable[Any] | None:
        """The actions that `seat` may take. If there are none, it is not asked on this tick.

        If they are too many to list, return None and write `check`.
        """
        return None

    def check(self, seat: int, action: Any) -> None:
        """Raises `Illegal` for an action that is not legal. Without `legal`, it may be any JSON."""

    def play(self, actions: list[Any]) -> None:
        """Plays one tick. Call `win` or `end` to end the game.

        `actions` has each seat's legal action, or None for a seat that gave none.
        """
        raise NotImplementedError(f"{type(self).__name__} needs a method play(self, actions)")

    def after(self: AnyGame, actions: list[Any]) -> AnyGame:
        """A copy in which one tick has been played, for a bot that looks ahead."""
        game = self.copy()
        game.play(actions)
        game.tick += 1
        return game

    def _has_check(self) -> bool:
        return type(self).check is not SimultaneousGame.check

    def _views(self) -> list[Any]:
        seats = range(self.seats)
        self._legal = [[] if seat in self.failed else listed(self.legal(seat)) for seat in seats]
        return [None if it == [] else self._show(seat, it) for seat, it in enumerate(self._legal)]

    def _step(self, actions: list[list[Any]]) -> None:
        chosen = [
            self._choose(seat, actions[seat], legal, partial(self.check, seat))
            for seat, legal in enumerate(self._legal)
        ]
        self.play([it[0] if it else None for it in chosen])
