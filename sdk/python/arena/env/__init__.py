"""Gymnasium and PettingZoo environments for any game that bots play.

They run natively and start `arena env`, so a bot in the sandbox cannot use them. Each function
imports its library when it is called, since those libraries are optional.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from .host import ArenaError, Host, Place

if TYPE_CHECKING:
    from gymnasium.vector import VectorEnv

    from .parallel import ParallelGameEnv
    from .single import GameEnv

__all__ = ["ArenaError", "Host", "gym_env", "parallel_env", "vector_env"]

_HOST_OPTIONS = ("rules", "limits", "config", "server", "log")
_OPTIONS = (*_HOST_OPTIONS, "encoding", "actions", "sleep", "score_weight", "result_weight")


def gym_env(
    game: Place | None = None,
    opponents: Sequence[Place] | None = None,
    seat: int | None = 0,
    **options: Any,
) -> "GameEnv":
    """A Gymnasium environment in which the learner has `seat`, and bots have the other seats.

    With `seat=None`, each episode draws the seat. The options `rules`, `limits`, `config`, `server`
    and `log` are those of `Host`. The options `encoding`, `actions`, `sleep`, `score_weight` and
    `result_weight` are those of `Learners`.
    """
    with _host(game, options) as host:
        from .single import GameEnv

        return GameEnv(host, opponents, seat, **options)


def vector_env(
    game: Place | None = None,
    num_envs: int = 8,
    opponents: Sequence[Place] | None = None,
    seat: int | None = 0,
    **options: Any,
) -> "VectorEnv[Any, Any, Any]":
    """`num_envs` of `gym_env` as one vector environment, whose games are all in one process."""
    if num_envs < 1:
        raise ValueError(f"num_envs is {num_envs}, and it must be at least 1")
    with _host(game, options) as host:
        from gymnasium.vector import SyncVectorEnv

        from .single import GameEnv

        return SyncVectorEnv([lambda: GameEnv(host, opponents, seat, **options)] * num_envs)


def parallel_env(
    game: Place | None = None, seats: int | Sequence[Place | None] | None = None, **options: Any
) -> "ParallelGameEnv":
    """A PettingZoo environment, with the options of `gym_env`.

    `seats` is the number of learners, or else a list with a bot or None, a learner, for each seat.
    """
    with _host(game, options) as host:
        from .parallel import ParallelGameEnv

        return ParallelGameEnv(host, seats, **options)


@contextmanager
def _host(game: Place | None, options: dict[str, Any]) -> Iterator[Host]:
    """Takes its own out of `options`. It is closed if the environment cannot be made."""
    if unknown := [key for key in options if key not in _OPTIONS]:
        raise TypeError(f"{unknown[0]} is not an option; use one of: {', '.join(_OPTIONS)}")
    host = Host(game, **{key: options.pop(key) for key in _HOST_OPTIONS if key in options})
    try:
        yield host
    except BaseException as error:
        host.close()
        if isinstance(error, ModuleNotFoundError):
            advice = "pip install gymnasium pettingzoo numpy"
            raise ModuleNotFoundError(f"{error}; run `{advice}`", name=error.name) from None
        raise
