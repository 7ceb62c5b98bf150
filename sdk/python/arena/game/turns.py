"""Games in which one seat acts on each tick."""

from collections.abc import Iterable
from typing import Any, ClassVar, TypeVar

from .base import Game, listed

AnyTurnGame = TypeVar("AnyTurnGame", bound="TurnGame")


class TurnGame(Game):
    """A game of turns. Write `start`, `legal`, `view`, `play` and `draw`."""

    tick_name: ClassVar[str] = "move"
    ticks_per_second: ClassVar[float | None] = 2
    #: The seat that is to move. Seat 0 begins, unless `start` says otherwise.
    turn = 0
    #: The seat that moves after this one. `play` may change it, as for an extra move.
    next_turn = 0

    def legal(self) -> Iterable[Any] | None:
        """The actions that the seat to move may take. If there are none, the game ends.

        If they are too many to list, return None and write `check`.
        """
        return None

    def check(self, action: Any) -> None:
        """Raises `Illegal` for an action that is not legal. Without `legal`, it may be any JSON."""

    def play(self, action: Any) -> None:
        """Carries out a legal action of seat `self.turn`. Call `win` or `end` to end the game."""
        raise NotImplementedError(f"{type(self).__name__} needs a method play(self, action)")

    def no_move(self) -> None:
        """Is called in place of `play` when the seat gave no legal action.

        By default the seat loses at once. With three or more seats that would decide the game for
        the others, so there a random legal action is played, or else the turn passes.
        """
        if self.seats <= 2:
            ranks = [self.seats if seat == self.turn else 1 for seat in range(self.seats)]
            self.end(f"{{{self.turn}}} made no legal move", ranks)
        elif self._legal:
            self.play(self.rng.choice(self._legal))

    def after(self: AnyTurnGame, action: Any) -> AnyTurnGame:
        """A copy in which the seat to move has taken a legal action, for a bot that looks ahead."""
        game = self.copy()
        game.next_turn = (game.turn + 1) % game.seats
        game.play(action)
        game.turn, game.tick = game.next_turn, game.tick + 1
        if game.result is None and listed(game.legal()) == []:
            game.end("no move is left")
        return game

    def _has_check(self) -> bool:
        return type(self).check is not TurnGame.check

    def _views(self) -> list[Any]:
        self._legal = listed(self.legal())
        if self._legal == []:
            self.end("no move is left")
            return [None] * self.seats
        return [
            self._show(it, self._legal) if it == self.turn else None for it in range(self.seats)
        ]

    def _step(self, actions: list[list[Any]]) -> None:
        mover, self.next_turn = self.turn, (self.turn + 1) % self.seats
        if chosen := self._choose(self.turn, actions[self.turn], self._legal, self.check):
            self.play(chosen[0])
        else:
            self.no_move()
        if self.turn != mover:
            raise ValueError("play() has changed turn; to choose who moves next, set next_turn")
        if self.next_turn not in range(self.seats):
            raise ValueError(f"next_turn is {self.next_turn!r}, which is not a seat")
        self.turn = self.next_turn
