"""Trains a small policy for Connect Four, and writes it as a script that plays in the sandbox.

Usage: python train_connect4.py connect4.py trained.py

The policy gives each column a score, which is a weighted sum of the discs round the cell where a
disc would land. It learns the weights by REINFORCE, against `builtin:random`.
"""

import inspect
import sys
from pathlib import Path

import numpy as np
from arena import Json
from arena.env import gym_env

EPISODES = 1500
LEARNING_RATE = 0.1
DISCOUNT = 0.8


def features(view: Json, column: int) -> list[float]:
    """For three cells in each direction: whether it holds an own disc, and whether the rival's."""
    board, found = view["board"], []
    for dx, dy in (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1):
        for distance in 1, 2, 3:
            x, y = column + distance * dx, len(board[column]) + distance * dy
            owner = board[x][y] if 0 <= x < len(board) and 0 <= y < len(board[x]) else None
            found += [float(owner == view["you"]), float(owner == 1 - view["you"])]
    return found


def train(game: str) -> list[float]:
    rng, weights, wins = np.random.default_rng(0), np.zeros(42), 0
    with gym_env(game, opponents=["builtin:random"], seat=None) as env:
        for episode in range(EPISODES):
            observation, _ = env.reset(seed=episode)
            # How each weight raises the chance of this episode's moves, the last ones most.
            gradient, reward, is_over = np.zeros_like(weights), 0.0, False
            while not is_over:
                columns = np.flatnonzero(observation["action_mask"]).tolist()
                options = np.array([features(observation["observation"], it) for it in columns])
                chances = np.exp(options @ weights)
                chances /= chances.sum()
                choice = rng.choice(len(columns), p=chances)
                gradient = DISCOUNT * gradient + options[choice] - chances @ options
                observation, reward, is_over, _, _ = env.step(columns[choice])
            weights += LEARNING_RATE * reward * gradient
            wins += reward > 0
            if episode % 250 == 249:
                print(f"{episode + 1} episodes: it won {wins / 250:.0%} of the last 250")
                wins = 0
    return [round(float(it), 3) for it in weights]


def script(weights: list[float]) -> str:
    """The sandbox has no NumPy, so the bot is plain Python."""
    return f"""from arena import Json, run

WEIGHTS = {weights}


{inspect.getsource(features)}

def choose(view: Json) -> int:
    def score(column: int) -> float:
        return sum(weight * it for weight, it in zip(WEIGHTS, features(view, column)))

    return max(view["legal"], key=score)


run(choose)
"""


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    Path(sys.argv[2]).write_text(script(train(sys.argv[1])), encoding="utf-8")
