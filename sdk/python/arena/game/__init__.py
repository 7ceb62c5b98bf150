"""Write arena games in Python.

Subclass `TurnGame` if the seats take turns, or `SimultaneousGame` if they all act at once. The
class's docstring is the rules page. End the file by calling the class's `run()`.
"""

from .base import BadSettings, Game, Illegal
from .pen import Pen
from .simultaneous import SimultaneousGame
from .turns import TurnGame

__all__ = ["BadSettings", "Game", "Illegal", "Pen", "SimultaneousGame", "TurnGame"]
