"""Prints how many steps a second `arena.env` makes on one core, resets included.

Its arguments are a game and an opponent. The learner plays at random. It is the best of three runs.
"""

import os
import sys
import time
from random import Random

from arena import legal
from arena.env import gym_env

SECONDS = 3.0


def steps_a_second(game: str, opponent: str) -> float:
    with gym_env(game, [opponent]) as env:
        rng, space = Random(0), env.action_space
        space.seed(0)
        observation, _ = env.reset(seed=0)
        steps, began = 0, time.perf_counter()
        while time.perf_counter() - began < SECONDS:
            choices = legal(observation.get("observation"))
            observation, _, is_over, _, _ = env.step(
                rng.choice(choices) if choices else space.sample()
            )
            observation, steps = env.reset()[0] if is_over else observation, steps + 1
    return steps / (time.perf_counter() - began)


if __name__ == "__main__":
    # arena inherits it.
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print(max(steps_a_second(*sys.argv[1:]) for _ in range(3)))
