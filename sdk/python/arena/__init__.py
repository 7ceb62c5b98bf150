"""Write arena bots in Python. Each game has a package of its own, such as `arena.orts`."""

from .host import fuel_left, param
from .session import Json, Session, Start, log, serve
from .sketch import Sketch

__all__ = ["Json", "Session", "Sketch", "Start", "fuel_left", "log", "param", "serve"]
