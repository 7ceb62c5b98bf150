"""What both kinds of environment share: the learners' side of one episode after another."""

import os
import secrets
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ..session import Json
from .encodings import Encoding, LegalEncoding, Unusable, to_json
from .episode import Episode
from .host import ArenaError, Host, Place
from .planes import PlanesEncoding
from .survey import survey

# The environments of a vector share a host, and need only one survey.
_surveys: WeakKeyDictionary[Host, list[Any] | int | None] = WeakKeyDictionary()


class Feedback(NamedTuple):
    observation: Any
    reward: float
    info: Json


class Learners:
    """Plays games of `seats` seats on `host`, with an encoding for each seat.

    `encoding` is "planes", "legal" or "json", and by default the first that suits the game.
    `actions` lists every action for "legal", in place of those that a survey finds; or else it is
    a size, and a number is then a place in the view's `legal`.
    After each answer, a learner sleeps through `sleep` of the ticks on which it is due.
    A reward is `score_weight` times the change in the seat's score. The last reward also has
    `result_weight` times the result, which is from -1 for last place to 1 for first.
    """

    def __init__(
        self,
        host: Host,
        seats: int,
        encoding: str | None = None,
        actions: Sequence[Any] | int | None = None,
        sleep: int = 0,
        score_weight: float = 1.0,
        result_weight: float = 1.0,
    ) -> None:
        if not isinstance(sleep, int | np.integer) or sleep < 0:
            raise ValueError(f"sleep is {sleep!r}, and it must be a number of ticks")
        self._host, self._sleep = host, int(sleep)
        self._score_weight, self._result_weight = score_weight, result_weight
        self._seed, self._position = secrets.token_hex(8), 0
        self._episode: Episode | None = None
        #: Whether the learners have been told that the episode is over, or none has begun.
        self.is_over = True
        #: The `start` message of each learner's seat.
        self.starts: dict[int, Json] = {}
        self.encodings = [_encoding(host, seats, encoding, actions) for _ in range(seats)]

    def check(self, bots: Sequence[Place | None]) -> None:
        """Raises now what the first episode would."""
        Episode(self._host, _arguments(bots), self._seed, 0).close()

    def reset(self, bots: Sequence[Place | None], seed: int | None) -> dict[int, Feedback]:
        """Begins position 0 of `seed`, or else the next position of the last seed."""
        if seed is not None:
            self._seed, self._position = str(seed), 0
        last, self._episode, self.is_over = self._episode, None, True
        if last is not None:
            last.close()
        episode = Episode(self._host, _arguments(bots), self._seed, self._position)
        self._position += 1
        self.starts = {seat: it for seat, it in enumerate(episode.messages) if it is not None}
        self._scores, answers = episode.scores, ["null"] * len(bots)
        for seat, start in self.starts.items():
            self.encodings[seat].begin(start)
            answers[seat] = self.encodings[seat].greeting
        episode.step(answers)
        self._episode, self.is_over = episode, False
        return {seat: self._feedback(episode, seat, 0.0) for seat in self.starts}

    def step(self, actions: Mapping[int, Any]) -> dict[int, Feedback]:
        """The action of a seat that is not due is passed over."""
        episode = self._episode
        if episode is None or self.is_over:
            raise ArenaError("no episode is being played; call reset()")
        answers, unusable = ["null"] * len(self.encodings), {}
        # So that it stays over if the step is interrupted.
        self.is_over = True
        if episode.result is None:
            for seat, action in actions.items():
                try:
                    if episode.messages[seat] is not None:
                        answers[seat] = self._answer(seat, action)
                except Unusable as error:
                    answers[seat] = f'{{"sleep":{self._sleep}}}'
                    sent = (
                        action.tolist() if isinstance(action, np.ndarray | np.generic) else action
                    )
                    unusable[seat] = {"action": sent, "reason": str(error)}
            episode.step(answers)
        else:
            # A bot's fault can end a game before the learner's first move.
            episode.messages, episode.rejected = [None for _ in answers], [[] for _ in answers]
        for seat, rejection in unusable.items():
            episode.rejected[seat].append(rejection)
        self.is_over = episode.result is not None
        feedback = {
            seat: self._feedback(episode, seat, self._reward(episode, seat)) for seat in self.starts
        }
        self._scores = episode.scores
        if episode.result is not None:
            _warn_of_faults(episode.result)
        return feedback

    def save_replay(self, path: Place) -> None:
        if self._episode is None:
            raise ArenaError("no episode has been played")
        was_closed = self._host.token is None
        try:
            self._episode.save_replay(path)
        finally:
            if was_closed:
                self._host.close()

    def close(self) -> None:
        self.is_over = True
        self._host.close()

    def _answer(self, seat: int, action: Any) -> str:
        answer = to_json({"actions": self.encodings[seat].actions(action), "sleep": self._sleep})
        limit = self.starts[seat]["limits"]["answer_bytes"]
        if len(answer) > limit:
            raise Unusable(f"it is over the limit answer_bytes, which is {limit}")
        return answer

    def _reward(self, episode: Episode, seat: int) -> float:
        reward = self._score_weight * (episode.scores[seat] - self._scores[seat])
        if episode.result is None or len(ranks := _ranks(episode.result)) == 1:
            return reward
        lead = sum((rank > ranks[seat]) - (rank < ranks[seat]) for rank in ranks)
        return reward + self._result_weight * lead / (len(ranks) - 1)

    def _feedback(self, episode: Episode, seat: int, reward: float) -> Feedback:
        message = episode.messages[seat]
        tick = message if message is not None and message["type"] == "tick" else None
        info = {
            "seat": seat,
            "due": tick is not None,
            "score": episode.scores[seat],
            "events": [] if message is None else message["events"],
            "rejected": episode.rejected[seat],
        }
        if self.is_over:
            info["result"] = episode.result
        return Feedback(self.encodings[seat].observe(tick), reward, info)


def _encoding(
    host: Host, seats: int, name: str | None, actions: Sequence[Any] | int | None
) -> Encoding:
    game = host.greeting["game"]
    if name not in (None, "planes", "legal", "json"):
        raise ValueError(f'encoding is {name!r}, and it must be "planes", "legal" or "json"')
    if actions is not None:
        if name not in (None, "legal"):
            raise ValueError('the option actions is only for the encoding "legal"')
        return LegalEncoding(int(actions) if isinstance(actions, np.integer) else actions)
    if name == "json":
        return Encoding()
    if game == "orts" and name != "legal":
        return PlanesEncoding()
    if name == "planes":
        raise ValueError(f"only orts has planes, and the game is {game}")
    if host not in _surveys:
        _surveys[host] = survey(host, seats)
    if (numbering := _surveys[host]) is not None:
        return LegalEncoding(numbering)
    if name == "legal":
        raise ValueError(f"a view of {game} has no list `legal`")
    return Encoding()


def _arguments(bots: Sequence[Place | None]) -> list[str | None]:
    return [None if bot is None else os.fspath(bot) for bot in bots]


def _ranks(result: Json) -> list[int]:
    return [seat["rank"] for seat in result["seats"]]


def _warn_of_faults(result: Json) -> None:
    """Otherwise an opponent that always crashes would pass for one that is easy to beat."""
    for seat in result["seats"]:
        if fault := seat["fault"]:
            cause = fault["message"].partition("\n")[0]
            warnings.warn(f"{seat['name']} had a fault ({fault['kind']}): {cause}", stacklevel=1)
