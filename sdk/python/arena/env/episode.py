"""One game, as the protocol of `arena env` has it. This module needs no other library."""

import itertools
import json
import os
from collections.abc import Sequence

from ..session import Json
from .host import ArenaError, Host, Place

_ids = itertools.count()


class Episode:
    """`seats` has a bot for each seat, or None for a learner. All its lists are by seat."""

    def __init__(self, host: Host, seats: Sequence[str | None], seed: str, position: int) -> None:
        self._host, self._steps = host, list[str]()
        self._start = {"type": "start", "seats": seats, "seed": seed, "position": position}
        self._read(self._begin())

    def step(self, answers: Sequence[str]) -> None:
        """Plays until a learner has a message. Each answer is JSON, and `null` for a bot's seat."""
        if self._token is not self._host.token:
            # This is a copy or a fork, and its process has yet to get as far.
            self._begin()
            for text in self._steps:
                self._send(text)
        text = ",".join(answers)
        self._read(self._send(text))
        self._steps.append(text)

    def close(self) -> None:
        if self.result is None and self._token is self._host.token:
            self._host.ask(f'{{"type":"close","id":{self._id}}}')

    def save_replay(self, path: Place) -> None:
        """Plays the same answers again, so that episodes which are not saved pay for no replay."""
        if self.result is None:
            raise ArenaError(
                "only an episode that is over can be saved as a replay; "
                "to make episodes shorter, use the game's rules and not a time limit"
            )
        self._begin(replay=os.path.abspath(path))
        results = (self._send(text).get("result") for text in self._steps)
        result = next(filter(None, results), None)
        if result is None or result["checksum"] != self.result["checksum"]:
            self._host.ask(f'{{"type":"close","id":{self._id}}}')
            if result is not None:
                os.remove(path)
            raise ArenaError(
                "the episode went differently when it was played again, so it was not saved; "
                "an `exec:` bot can cause that, and so can a game whose drawing changes its play"
            )

    def _begin(self, **more: str) -> Json:
        self._id = next(_ids)
        reply = self._host.ask(json.dumps({**self._start, "id": self._id, **more}))
        self._token = self._host.token
        return reply

    def _send(self, answers: str) -> Json:
        return self._host.ask(f'{{"type":"step","id":{self._id},"answers":[{answers}]}}')

    def _read(self, reply: Json) -> None:
        #: What each learner is to answer, or None if it is not due. The last one is `end`.
        self.messages: list[Json | None] = reply["messages"]
        self.scores: list[float] = reply["scores"]
        #: The actions that the last step rejected.
        self.rejected: list[list[Json]] = reply["rejected"]
        #: None until the game is over.
        self.result: Json | None = reply.get("result")
