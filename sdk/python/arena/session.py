"""The run loop, for any game."""

import json
import random
import sys
from collections.abc import Callable
from contextlib import closing, redirect_stdout
from dataclasses import dataclass, fields
from typing import Any, Protocol, TypeVar

from .host import messages

Json = dict[str, Any]
Record = TypeVar("Record")


@dataclass(frozen=True)
class Start:
    """The first message of a game."""

    game: str
    seat: int
    seats: int
    seed: int
    limits: dict[str, int]
    setup: Json


class Session(Protocol):
    """A bot's side of one game."""

    def greet(self) -> Json:
        """The answer to `start`."""

    def respond(self, tick: int, view: Json, events: list[Json]) -> Json:
        """The answer to a `tick`."""


def log(*values: object) -> None:
    """Writes a line to the bot's log."""
    sys.stderr.write(" ".join(map(str, values)) + "\n")


def parse(record: type[Record], message: Json) -> Record:
    """Makes a dataclass from a message, ignoring the fields that it does not have."""
    known = fields(record)  # type: ignore[arg-type]
    return record(**{field.name: message[field.name] for field in known if field.name in message})


def serve(begin: Callable[[Start], Session]) -> None:
    """Answers the host until stdin ends. It seeds `random`, and sends `print` to the log."""
    host, encode = sys.stdout, json.JSONEncoder(separators=(",", ":")).encode
    session = None
    with redirect_stdout(sys.stderr), closing(messages()) as incoming:
        for message in incoming:
            if message["type"] == "start":
                random.seed(message["seed"])
                session = begin(parse(Start, message))
                answer = session.greet()
            elif message["type"] == "tick" and session is not None:
                answer = session.respond(message["tick"], message["view"], message["events"])
            else:
                continue
            host.write(encode(answer) + "\n")
            host.flush()
