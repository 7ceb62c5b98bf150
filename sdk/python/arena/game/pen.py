"""Drawing a game's picture."""

from collections.abc import Iterable, Sequence
from typing import Any

from ..session import Json

_STYLES = frozenset({"color", "seat", "id", "facts", "seen_by", "thickness"})


class Pen:
    """Collects the shapes of a picture. Later shapes cover earlier ones, and `y` grows downwards.

    Every method also takes these keywords:

    - `color`: a CSS colour, such as "red" or "#f80".
    - `seat`: a seat, whose colour the shape then has.
    - `id`: text or a number. The shape then glides between moments, and can be selected.
    - `facts`: a dictionary, which the viewer shows when the shape is selected.
    - `seen_by`: the seats in whose view the shape appears. By default that is all of them.
    - `thickness`: of a line, in the picture's units. By default a line is thin.
    """

    def __init__(self) -> None:
        self.shapes: list[Json] = []

    def rect(self, x: float, y: float, width: float, height: float, **style: Any) -> None:
        """`x` and `y` are its top left corner."""
        self._add({"shape": "rect", "x": x, "y": y, "width": width, "height": height}, style)

    def circle(self, x: float, y: float, radius: float, **style: Any) -> None:
        self._add({"shape": "circle", "x": x, "y": y, "radius": radius}, style)

    def line(self, x: float, y: float, x2: float, y2: float, **style: Any) -> None:
        self._add({"shape": "line", "x": x, "y": y, "x2": x2, "y2": y2}, style)

    def polygon(self, points: Iterable[Sequence[float]], **style: Any) -> None:
        self._add({"shape": "polygon", "points": list(points)}, style)

    def text(self, x: float, y: float, text: object, size: float = 0.5, **style: Any) -> None:
        """`x` and `y` are its centre, and `size` is the height of a line."""
        self._add({"shape": "text", "x": x, "y": y, "text": str(text), "size": size}, style)

    def image(
        self, x: float, y: float, width: float, height: float, image: str, **style: Any
    ) -> None:
        """`image` is a name in the game's `images`."""
        place = {"x": x, "y": y, "width": width, "height": height}
        self._add({"shape": "image", **place, "image": image}, style)

    def _add(self, shape: Json, style: Json) -> None:
        if not _STYLES.issuperset(style):
            unknown, known = min(style.keys() - _STYLES), ", ".join(sorted(_STYLES))
            raise TypeError(f"a shape has no {unknown!r}; it takes {known}")
        shape.update(style)
        self.shapes.append(shape)
