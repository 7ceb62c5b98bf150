"""What a bot can ask of the host at any time: its parameters and its fuel."""

import json
import sys
import time
from collections.abc import Generator
from typing import Any, TypeVar, cast

Value = TypeVar("Value")

# During a game in the sandbox, the module of this name reads the fuel.
METER = "_arena_fuel"

_start: dict[str, Any] | None = None
_has_ticked = False
_last_message_at = 0


def fuel_left() -> int:
    """The fuel that the bot may still use before it is paused and misses this tick.

    Natively it is an estimate, which counts one unit for each nanosecond since the last message.
    """
    if meter := sys.modules.get(METER):
        return cast(int, meter.left())
    allowance: int = _first_message()["limits"]["fuel_per_tick" if _has_ticked else "fuel_at_start"]
    return max(0, allowance - (time.perf_counter_ns() - _last_message_at))


def param(key: str, default: Value) -> Value:
    """The parameter `key` that the bot was given, as in `bot.py,depth=3`, or else `default`.

    Unless `default` is None, the parameter must be of its type.
    """
    value = _first_message().get("params", {}).get(key, default)
    if type(default) is float and type(value) is int:
        value = float(value)
    if default is not None and type(value) is not type(default):
        raise TypeError(f"the parameter {key} is {value!r}, which is no {type(default).__name__}")
    return cast(Value, value)


def setup() -> Any:
    """What the game told the bot before the first tick."""
    return _first_message()["setup"]


def messages() -> Generator[dict[str, Any], None, None]:
    """Each of the host's messages, from the first."""
    global _start, _has_ticked, _last_message_at
    try:
        if _start is not None or _read_start():
            yield _first_message()
        _has_ticked = True
        for line in sys.stdin:
            if METER not in sys.modules:
                _last_message_at = time.perf_counter_ns()
            yield json.loads(line)
    finally:
        _start, _has_ticked = None, False


def _read_start() -> bool:
    global _start, _last_message_at
    line = sys.stdin.readline()
    _start, _last_message_at = json.loads(line) if line else None, time.perf_counter_ns()
    return _start is not None


def _first_message() -> dict[str, Any]:
    if _start is None:
        _read_start()
    if _start is None:
        raise RuntimeError(
            "no game is being played; a module that bot.py imports runs during `arena build`, "
            "so it must ask for parameters and fuel inside its functions"
        )
    return _start
