"""Connects a bot to the run loop."""

from collections.abc import Callable

from ..session import Json, Start, serve
from .messages import parse_events, parse_settings
from .orders import Orders
from .world import World

Bot = Callable[[World, Orders], None]


def run(bot: Bot) -> None:
    """Plays one game on stdin and stdout, calling `bot` on each tick."""
    serve(lambda start: OrtsSession(bot, start))


class OrtsSession:
    """Keeps a bot's world up to date from delta views, and collects its answers."""

    def __init__(self, bot: Bot, start: Start) -> None:
        if start.game != "orts":
            raise ValueError(f"this bot plays orts, but the game is {start.game}")
        self._bot = bot
        self._world = World(parse_settings(start.setup))
        self._orders = Orders(self._world, start.seed)

    def greet(self) -> Json:
        return {"delta": True}

    def respond(self, tick: int, view: Json, events: list[Json]) -> Json:
        self._world.update(tick, view, parse_events(events))
        self._orders.begin_tick()
        self._bot(self._world, self._orders)
        return self._orders.end_tick()
