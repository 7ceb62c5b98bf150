"""Write arena bots in Python. `arena.orts` helps with that game, and `arena.game` writes games."""

from .host import fuel_left, param, setup
from .session import Json, Session, Start, log, serve
from .simple import legal, run
from .sketch import Sketch

__all__ = [
    "Json",
    "Session",
    "Sketch",
    "Start",
    "fuel_left",
    "legal",
    "log",
    "param",
    "run",
    "serve",
    "setup",
]
