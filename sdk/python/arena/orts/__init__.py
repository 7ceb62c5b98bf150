"""Bots for `orts`. On each tick a bot reads the `World` and gives `Orders`."""

from .geometry import Point, Shape
from .messages import Action, Activity, Event, Kind, Object, Owner, Settings, Stats
from .orders import Orders
from .session import Bot, run
from .world import World

__all__ = [
    "Action",
    "Activity",
    "Bot",
    "Event",
    "Kind",
    "Object",
    "Orders",
    "Owner",
    "Point",
    "Settings",
    "Shape",
    "Stats",
    "World",
    "run",
]
