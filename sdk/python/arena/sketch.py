"""Drawing in the replay viewer, for any game."""

from math import isfinite
from typing import Protocol

from .session import Json


class Position(Protocol):
    """Anything with a centre, in the game's own coordinates."""

    @property
    def x(self) -> float: ...

    @property
    def y(self) -> float: ...


class Sketch:
    """Collects shapes, which the replay viewer shows to the bot's author until its next answer.

    `color` is a CSS colour, such as "red" or "#f80", and the default is the seat's.
    A shape with a NaN or infinite number is left out, because JSON has no such numbers.
    """

    def __init__(self) -> None:
        self._shapes: list[Json] = []

    def draw_line(self, start: Position, end: Position, color: str | None = None) -> None:
        if isfinite(end.x) and isfinite(end.y):
            self._draw("line", start, color, x2=end.x, y2=end.y)

    def draw_circle(self, centre: Position, radius: float, color: str | None = None) -> None:
        if isfinite(radius):
            self._draw("circle", centre, color, radius=radius)

    def draw_text(self, centre: Position, text: object, color: str | None = None) -> None:
        """Shows any value, as `print` would."""
        self._draw("text", centre, color, text=str(text))

    def _draw(self, kind: str, at: Position, color: str | None, **fields: float | str) -> None:
        if isfinite(at.x) and isfinite(at.y):
            shape = {"shape": kind, "x": at.x, "y": at.y, **fields}
            if color:
                shape["color"] = color
            self._shapes.append(shape)

    def _with_shapes(self, answer: Json) -> Json:
        """Moves the shapes, if there are any, into `answer`."""
        if self._shapes:
            answer["draw"], self._shapes = self._shapes, []
        return answer
