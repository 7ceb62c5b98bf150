"""The shortest way to write a bot, for any game."""

from collections.abc import Callable
from typing import Any

from .session import Json, log, serve


class _Chooser:
    def __init__(self, choose: Callable[[Any], Any]) -> None:
        self._choose, self._has_passed = choose, False

    def greet(self) -> Json:
        return {}

    def respond(self, tick: int, view: Json, events: list[Json]) -> Json:
        action = self._choose(view)
        if action is None and not self._has_passed and legal(view):
            self._has_passed = True
            log("Your function returned None, which is no action. Is a `return` missing?")
        return {} if action is None else {"actions": [action]}


def legal(view: Any) -> list[Any]:
    """The view's list `legal`, or an empty list if it has none."""
    actions = view.get("legal") if isinstance(view, dict) else None
    return actions if isinstance(actions, list) else []


def run(choose: Callable[[Any], Any]) -> None:
    """Plays one game. `choose` is given each view, and returns an action, or None for no action."""
    serve(lambda start: _Chooser(choose))
