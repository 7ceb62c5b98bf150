"""Exact integer geometry, so that a bot plays the same on every platform."""

from math import isqrt
from typing import NamedTuple, Protocol


class Place(Protocol):
    """Anything with a centre: a `Point`, a `Shape` or an `Object`."""

    @property
    def x(self) -> int: ...

    @property
    def y(self) -> int: ...


def distance_squared(a: Place, b: Place) -> int:
    dx, dy = a.x - b.x, a.y - b.y
    return dx * dx + dy * dy


class Point(NamedTuple):
    """A place. `x` grows to the right and `y` downwards."""

    x: int
    y: int

    def distance(self, other: Place) -> int:
        """Rounded down."""
        return isqrt(distance_squared(self, other))

    def towards(self, goal: Place, length: int) -> "Point":
        """The place `length` from here in the direction of `goal`, which it may pass."""
        whole = self.distance(goal) or 1
        dx, dy = (goal.x - self.x) * length, (goal.y - self.y) * length
        return Point(self.x + (dx + whole // 2) // whole, self.y + (dy + whole // 2) // whole)


class Shape(NamedTuple):
    """Everything within `radius` of a rectangle. Points and circles are special cases."""

    x: int
    y: int
    half_width: int = 0
    half_height: int = 0
    radius: int = 0

    def nearest_to(self, place: Place) -> Point:
        """The place in the inner rectangle, or the centre of a circle, nearest to `place`."""
        x, y, half_width, half_height, _ = self
        if not half_width and not half_height:
            return Point(x, y)
        return Point(
            min(max(place.x, x - half_width), x + half_width),
            min(max(place.y, y - half_height), y + half_height),
        )

    def is_within(self, reach: int, other: "Shape") -> bool:
        """Whether the distance from hull to hull is at most `reach`."""
        limit = self.radius + other.radius + reach
        dx = abs(self.x - other.x) - self.half_width - other.half_width
        if dx > limit:
            return False
        dy = abs(self.y - other.y) - self.half_height - other.half_height
        return (dx * dx if dx > 0 else 0) + (dy * dy if dy > 0 else 0) <= limit * limit

    def obstructs(self, body: "Shape", goal: Point) -> bool:
        """Whether the circle `body` runs into this shape on its way straight to `goal`."""
        x, y, width, height, radius = self
        reach = radius + body.radius
        x, y, dx, dy = body.x - x, body.y - y, goal.x - body.x, goal.y - body.y
        if not _crosses_box(x, y, dx, dy, width + reach + 1, height + reach + 1):
            return False
        if self.is_within(1, body):
            # Rounded positions may seem to overlap here, so go by direction alone.
            contact = self.nearest_to(body)
            return dx * (body.x - contact.x) + dy * (body.y - contact.y) < radius
        if not width and not height:
            return _crosses_disc(x, y, dx, dy, reach)
        # The centre must stay out of a rounded rectangle: two boxes and four corner discs.
        return (
            _crosses_box(x, y, dx, dy, width + reach, height)
            or _crosses_box(x, y, dx, dy, width, height + reach)
            or any(
                _crosses_disc(x - corner_x, y - corner_y, dx, dy, reach)
                for corner_x in (-width, width)
                for corner_y in (-height, height)
            )
        )


def _crosses_box(x: int, y: int, dx: int, dy: int, width: int, height: int) -> bool:
    """Whether the step (dx, dy) from (x, y) enters a box that reaches so far from the origin."""
    # Comparing the ends with each side rules out most boxes before any multiplication.
    if (x >= width and x + dx >= width) or (x <= -width and x + dx <= -width):
        return False
    if (y >= height and y + dy >= height) or (y <= -height and y + dy <= -height):
        return False
    return abs(x * dy - y * dx) < width * abs(dy) + height * abs(dx)


def _crosses_disc(x: int, y: int, dx: int, dy: int, radius: int) -> bool:
    """Whether the step (dx, dy) from (x, y) enters a disc round the origin."""
    approach, length_squared = -(x * dx + y * dy), dx * dx + dy * dy
    if approach <= 0:
        return x * x + y * y < radius * radius
    if approach >= length_squared:
        return (x + dx) ** 2 + (y + dy) ** 2 < radius * radius
    return (x * dy - y * dx) ** 2 < radius * radius * length_squared
