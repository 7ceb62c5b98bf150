"""These need Gymnasium, PettingZoo and the arena command, which ARENA names."""

import copy
import gc
import json
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
import warnings
from pathlib import Path

import numpy as np
from gymnasium import spaces
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test

from arena.env import ArenaError, gym_env, parallel_env, vector_env
from arena.orts import numeric

EXAMPLES = Path(__file__).parents[4] / "examples"
CONNECT4, LANTERNS = EXAMPLES / "games/connect4.py", EXAMPLES / "games/lanterns.py"
GAMES = {
    "orts": {"max_ticks": 60},
    "delivery": {"max_ticks": 60},
    "transit": {"max_rounds": 5},
    "restocker": {},
    CONNECT4: {},
    LANTERNS: {"ticks": 20},
}
BIDS = """
from arena.game import TurnGame

class Bids(TurnGame):
    def legal(self):
        return [] if self.tick == 6 else [[self.rng.random()] for _ in range(3)]

    def view(self, seat):
        return {}

    def play(self, action):
        self.scores[self.turn] += 2

Bids.run()
"""


def arena(*words):
    command = [os.environ["ARENA"], *words, "--json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def children(parent="self"):
    lists = Path(f"/proc/{parent}/task").glob("*/children")
    return [int(child) for it in lists for child in it.read_text().split()]


def play(env, choose, seed=None):
    observation, _ = env.reset(seed=seed)
    rewards, is_over = [], False
    while not is_over:
        observation, reward, is_over, _, info = env.step(choose(observation))
        rewards.append(reward)
    return rewards, info


def finish(env, action):
    while "result" not in (info := env.step(action)[4]):
        pass
    return info["result"]


def first_legal(observation):
    return observation["action_mask"].argmax()


class EnvTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(warnings.catch_warnings())
        warnings.simplefilter("error")
        self.addCleanup(lambda: self.assertEqual(children(), []))

    def make(self, *arguments, kind=gym_env, **options):
        env = kind(*arguments, **options)
        self.addCleanup(env.close)
        return env

    def test_every_game_passes_both_libraries_checks(self):
        for game, rules in GAMES.items():
            with self.subTest(game):
                check_env(self.make(game, rules=rules, seat=None), skip_render_check=True)
                parallel_api_test(self.make(game, rules=rules, kind=parallel_env))
        check_env(self.make("orts", encoding="json"), skip_render_check=True)
        parallel_api_test(self.make(LANTERNS, [None, "builtin:random", None], kind=parallel_env))

    def test_a_seed_gives_the_positions_of_play_and_an_episode_is_a_replay(self):
        env, path = self.make("orts", ["builtin:rush"], rules={"max_ticks": 20}), self.folder / "a"
        flags = "builtin:idle", "builtin:rush", "--set=rules.max_ticks=20", "--seed=5"
        for seed, position in (5, 0), (None, 1), (5, 0):
            _, info = play(env, lambda _: [0] * 6, seed)
            game = arena("play", *flags, f"--position={position}")
            self.assertEqual(info["result"]["checksum"], game["checksum"])
        env = self.make(CONNECT4)
        env.reset()
        self.assertRaisesRegex(ArenaError, "is over", env.save_replay, path)
        _, info = play(env, first_legal)
        for _ in range(2):
            env.save_replay(path)
            game = arena("replay", "verify", path)["game"]
            self.assertEqual(game["checksum"], info["result"]["checksum"])
        self.assertRaisesRegex(ArenaError, "reset", env.step, 0)
        env.close()
        running = children()
        env.save_replay(self.folder / "closed")
        self.assertEqual(
            ((self.folder / "closed").read_bytes(), children()), (path.read_bytes(), running)
        )

    def test_a_copy_goes_on_from_the_same_point_and_leaves_the_original_alone(self):
        for game, rules, action in (CONNECT4, {}, 3), ("orts", {"max_ticks": 9}, [6] + [0] * 5):
            env = self.make(game, rules=rules)
            env.reset(seed=2)
            env.step(action)
            results = []
            for it in copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env:
                with it:
                    results.append(finish(it, action))
            self.assertEqual(results, [results[-1]] * 3)

    def test_a_fork_goes_on_from_the_same_point_and_leaves_the_original_alone(self):
        env = self.make(CONNECT4)
        env.reset(seed=2)
        env.step(3)

        def finish_in_fork():
            with env:
                (self.folder / "result").write_text(json.dumps(finish(env, 3)))

        with warnings.catch_warnings():
            # NumPy has threads, and Python warns of forking then.
            warnings.simplefilter("ignore", DeprecationWarning)
            fork = multiprocessing.get_context("fork").Process(target=finish_in_fork)
            fork.start()
        fork.join()
        self.assertEqual(finish(env, 3), json.loads((self.folder / "result").read_text()))

    def test_numbers_may_come_as_numpy_gives_them(self):
        env = self.make(CONNECT4, seat=np.int64(0), sleep=np.int64(0), actions=np.int64(7))
        for action in np.array([3]), 3.0, np.float32(3):
            env.reset()
            self.assertEqual(env.step(action)[0]["observation"]["board"][3][:1], [0])
        self.assertIs(type(env.step(np.int64(9))[4]["rejected"][0]["action"]), int)
        env = self.make("orts", np.int64(2), kind=parallel_env)
        env.reset()
        observations = env.step({"seat_0": np.array([[6, 0, 0, 0, 0, 0]], np.float32)})[0]
        self.assertEqual([it["numbers"][0] for it in observations.values()], [550, 600])

    def test_rewards_are_the_changes_of_score_and_then_the_result(self):
        self.assertEqual(play(self.make(CONNECT4, ["builtin:idle"]), first_legal)[0], [1])
        (self.folder / "bids.py").write_text(BIDS)
        env = self.make(self.folder / "bids.py", score_weight=0.5)
        self.assertEqual(play(env, first_legal)[0], [1, 1, 1])
        self.assertEqual((env.action_space, env.actions), (spaces.Discrete(6), None))
        env = self.make(LANTERNS, ["builtin:idle"] * 2, score_weight=0, result_weight=3)
        rewards, info = play(env, lambda it: env.action_space.sample(it["action_mask"]), seed=1)
        self.assertEqual(sum(rewards), 3 if info["score"] else 0)

    def test_actions_keep_their_numbers_and_the_mask_follows_legal(self):
        self.assertEqual(self.make(LANTERNS).actions, ["east", "north", "south", "stay", "west"])
        env = self.make(CONNECT4, kind=parallel_env)
        env.reset()
        for _ in range(6):
            observations, _, _, _, infos = env.step({"seat_0": 2, "seat_1": 2})
        self.assertEqual(observations["seat_0"]["action_mask"].tolist(), [1, 1, 0, 1, 1, 1, 1])
        self.assertFalse(observations["seat_1"]["action_mask"].any() or infos["seat_1"]["due"])
        with self.assertWarnsRegex(UserWarning, "no number"):
            self.make(CONNECT4, actions=[0, 1]).reset()

    def test_an_illegal_action_is_a_rejection(self):
        rubbish = [
            -1,
            99,
            0.5,
            "fly",
            float("nan"),
            object(),
            np.ones((2, 2)),
            [[], 1],
            "x" * 2**21,
        ]
        for game in "orts", "transit", CONNECT4:
            env = self.make(game)
            for action in rubbish:
                with self.subTest(game=game, action=str(action)[:9]):
                    env.reset(seed=0)
                    self.assertIsInstance(env.step(action)[4]["rejected"][0]["reason"], str)

    def test_the_planes_show_no_more_than_a_bot_sees_and_follow_the_orders(self):
        env = self.make("orts", sleep=9)
        before, _ = env.reset(seed=0)
        counts = dict(zip(numeric.PLANES, before["planes"].sum(axis=(1, 2)), strict=True))
        self.assertEqual((counts["my_worker"], counts["enemy_worker"]), (6, 0))
        self.assertTrue(0 < counts["visible"] == counts["explored"] < 1000)
        after, _, _, _, info = env.step([numeric.COMMANDS.index("train"), 0, 0, 0, 0, 0])
        self.assertEqual((after["numbers"].tolist(), info["rejected"]), ([550, 10], []))

    def test_an_opponents_fault_is_a_win_with_a_warning(self):
        with self.assertWarnsRegex(UserWarning, "had a fault"):
            rewards, _ = play(self.make("orts", ["exec:false"]), lambda _: [0] * 6)
        self.assertEqual(rewards, [1])

    def test_a_mistake_is_named_when_the_environment_is_made(self):
        for error, words, arguments, options in [
            (ArenaError, "not a game", ["ortz"], {}),
            (ArenaError, "max_tick", ["orts"], {"rules": {"max_tick": 1}}),
            (ArenaError, "lost.py", ["orts", ["lost.py"]], {}),
            (ValueError, "opponents is 0, and must be 1", ["orts", []], {}),
            (TypeError, "render_mode is not an option", ["orts"], {"render_mode": "human"}),
            (ValueError, "seats are 0 to 1", ["orts"], {"seat": 2}),
            (ValueError, "no list", ["transit"], {"encoding": "legal"}),
        ]:
            with self.assertRaisesRegex(error, words):
                gym_env(*arguments, **options)

    def test_a_vector_of_environments_has_one_process(self):
        envs = self.make(CONNECT4, 4, kind=vector_env)
        observations, _ = envs.reset(seed=0)
        ended = 0
        for _ in range(30):
            observations, _, is_over, _, _ = envs.step(observations["action_mask"].argmax(axis=1))
            ended += is_over.sum()
        self.assertEqual(len(children()), 1)
        self.assertGreaterEqual(ended, 4)

    def test_no_process_outlives_a_close_or_a_drop(self):
        env = gym_env("transit")
        for _ in range(2):
            env.close()
        self.assertEqual(children(), [])
        env.reset()
        self.assertEqual(len(children()), 1)
        gc.disable()
        self.addCleanup(gc.enable)
        del env
        self.assertEqual(children(), [])

    def stuck_bot(self):
        """It holds a named pipe open for as long as it lives."""
        os.mkfifo(self.folder / "pipe")
        return f"exec:sh -c 'read start; exec sleep 9999 3>{self.folder}/pipe'"

    def test_no_process_outlives_an_interruption(self):
        env = self.make("transit", [self.stuck_bot()])

        def interrupt():
            with open(self.folder / "pipe") as pipe:
                signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
                pipe.read()

        thread = threading.Thread(target=interrupt)
        thread.start()
        self.assertRaises(KeyboardInterrupt, env.reset)
        thread.join()
        self.assertEqual(children(), [])

    def test_no_process_outlives_a_python_that_is_killed(self):
        code = f"from arena.env import gym_env; gym_env('transit', [{self.stuck_bot()!r}]).reset()"
        with (
            subprocess.Popen([sys.executable, "-c", code]) as python,
            open(self.folder / "pipe") as pipe,
        ):
            python.kill()
            self.assertEqual(pipe.read(), "")

    def test_the_example_trains_a_script_that_beats_random_in_the_sandbox(self):
        bot = self.folder / "trained.py"
        train = [sys.executable, EXAMPLES / "learning/train_connect4.py", CONNECT4, bot]
        subprocess.run(train, check=True)
        flags = "--against=builtin:random", f"--game={CONNECT4}", "--positions=100", "--seed=new"
        games = [it for bout in arena("gauntlet", bot, *flags)["bouts"] for it in bout["games"]]
        losers = [seat["name"] for it in games for seat in it["seats"] if seat["rank"] == 2]
        self.assertGreater(losers.count("random"), 0.8 * 200)
