"""The PettingZoo environment: several learners in one game."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from gymnasium import Space
from pettingzoo import ParallelEnv

from ..session import Json
from .encodings import LegalEncoding
from .host import Host, Place
from .learners import Feedback, Learners

Value = TypeVar("Value")
ByAgent = dict[str, Value]


class ParallelGameEnv(ParallelEnv[str, Any, Any]):
    """Its agents are called `seat_0` and so on. All of them stay until the game is over.

    In a game of turns only some are due on each step, and the others' actions are passed over.
    """

    def __init__(
        self, host: Host, seats: int | Sequence[Place | None] | None, **options: Any
    ) -> None:
        seats = host.greeting["usual_seats"] if seats is None else seats
        self._bots: list[Place | None] = list(
            seats if isinstance(seats, Iterable) else [None] * seats
        )
        self._seats = {f"seat_{seat}": seat for seat, bot in enumerate(self._bots) if bot is None}
        if not self._seats:
            raise ValueError("seats must have at least one learner, which is written None")
        self._learners = Learners(host, len(self._bots), **options)
        self._learners.check(self._bots)
        self.metadata = {"name": host.greeting["game"], "render_modes": []}
        self.render_mode = None
        self.possible_agents, self.agents = list(self._seats), []
        encoding = self._learners.encodings[0]
        #: The action that each number of a discrete space stands for, if that never changes.
        self.actions = encoding.numbered if isinstance(encoding, LegalEncoding) else None

    @property
    def starts(self) -> ByAgent[Json]:
        """Each agent's `start` message of this episode, with the game's `setup`."""
        return {agent: self._learners.starts[seat] for agent, seat in self._seats.items()}

    def observation_space(self, agent: str) -> Space[Any]:
        return self._learners.encodings[self._seats[agent]].observation_space

    def action_space(self, agent: str) -> Space[Any]:
        return self._learners.encodings[self._seats[agent]].action_space

    def reset(
        self, seed: int | None = None, options: Json | None = None
    ) -> tuple[ByAgent[Any], ByAgent[Json]]:
        observations, _, infos = self._by_agent(self._learners.reset(self._bots, seed))
        return observations, infos

    def step(
        self, actions: ByAgent[Any]
    ) -> tuple[ByAgent[Any], ByAgent[float], ByAgent[bool], ByAgent[bool], ByAgent[Json]]:
        feedback = self._learners.step({self._seats[agent]: it for agent, it in actions.items()})
        observations, rewards, infos = self._by_agent(feedback)
        terminations = dict.fromkeys(self._seats, self._learners.is_over)
        return observations, rewards, terminations, dict.fromkeys(self._seats, False), infos

    def save_replay(self, path: Place) -> None:
        """Saves the episode that has just ended, for `arena replay view`."""
        self._learners.save_replay(path)

    def close(self) -> None:
        self.agents = []
        self._learners.close()

    def _by_agent(
        self, feedback: dict[int, Feedback]
    ) -> tuple[ByAgent[Any], ByAgent[float], ByAgent[Json]]:
        self.agents = [] if self._learners.is_over else list(self._seats)
        observations, rewards, infos = {}, {}, {}
        for agent, seat in self._seats.items():
            observations[agent], rewards[agent], infos[agent] = feedback[seat]
        return observations, rewards, infos
