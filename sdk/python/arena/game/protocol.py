"""The game protocol, from the game's side."""

import inspect
import json
import random
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

from ..session import Json
from .base import BadSettings, Game
from .pen import Pen

_LIMITS = (
    "fuel_per_tick",
    "fuel_at_start",
    "max_missed_ticks",
    "memory_mb",
    "answer_bytes",
    "log_bytes",
)


def serve(rules: type[Game]) -> None:
    """Answers the host until stdin ends. It sends `print` to the log."""
    encoder = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_as_list)
    host, session = sys.stdout, None
    with redirect_stdout(sys.stderr):
        for line in sys.stdin:
            message = json.loads(line)
            if message["type"] == "describe":
                answer = describe(rules)
            elif message["type"] == "start":
                if "settings" not in message:
                    sys.exit("this program is a game, and not a bot")
                try:
                    session = Session(rules, message)
                    answer = session.greet()
                except BadSettings as error:
                    answer = {"error": str(error)}
            elif message["type"] == "step" and session is not None:
                answer = session.step(message)
            else:
                continue
            host.write(encoder.encode(answer) + "\n")
            host.flush()


def describe(rules: type[Game]) -> Json:
    if hasattr(rules, "seats"):
        raise TypeError("to say how many can play, set min_seats and max_seats, and not seats")
    if unknown := rules.limits.keys() - _LIMITS:
        raise ValueError(f"{min(unknown)!r} is not one of the limits {', '.join(_LIMITS)}")
    page = inspect.cleandoc(rules.__doc__ or "")
    return {
        "name": rules.name or rules.__name__.lower(),
        "summary": page.split("\n\n")[0].lstrip("# ") or rules.__name__,
        "seats": [rules.min_seats, rules.max_seats or rules.min_seats],
        "settings": dict(rules.settings),
        # The page shows the summary by itself.
        "rules": page.partition("\n\n")[2] or None,
        "tick": rules.tick_name,
        "ticks_per_second": rules.ticks_per_second,
        "max_ticks": rules.max_ticks,
        "late_answers_apply": rules.late_answers_apply,
        "limits": dict(rules.limits),
        "starters": dict(rules.starters),
        "images": dict(rules.images),
    }


class Session:
    """One game, from its `start` message on."""

    def __init__(self, rules: type[Game], start: Json) -> None:
        # A stream of its own, so that drawing with it leaves the game's alone.
        random.seed(start["seed"] + 1)
        self._game = rules(start["seats"], start["seed"], start["settings"])
        self._has_pictures: bool = start["pictures"]
        self._has_scored = False

    def greet(self) -> Json:
        game = self._game
        answer = {"setup": [game.setup(seat) for seat in range(game.seats)], **self._answer()}
        if self._has_pictures:
            answer.update(backdrop=_shapes(game.backdrop), size=game.size)
        return answer

    def step(self, message: Json) -> Json:
        game = self._game
        game.failed.update(message["faults"])
        game._step(message["actions"])
        game.tick += 1
        return self._answer()

    def _answer(self) -> Json:
        game = self._game
        answer: Json = {"views": game._views()} if game.result is None else {}
        if game.result is not None:
            answer = {"result": game.result}
        if any(game._events):
            answer["events"], game._events = game._events, [[] for _ in range(game.seats)]
        if game._rejected:
            answer["rejected"], game._rejected = game._rejected, []
        # A game that never scores gets no chart.
        if self._has_scored or any(game.scores):
            answer["scores"], self._has_scored = game.scores, True
        if self._has_pictures:
            answer["picture"] = _shapes(game.draw)
        return answer


def _shapes(draw: Callable[[Pen], None]) -> list[Json]:
    pen = Pen()
    draw(pen)
    return pen.shapes


def _as_list(value: Any) -> list[Any]:
    """A set is sorted, since its order may differ between two builds of Python."""
    if isinstance(value, set | frozenset):
        return sorted(value)
    if isinstance(value, range):
        return list(value)
    raise TypeError(f"JSON has no form for this {type(value).__name__}: {value!r}")
