import io
import json
import random
import unittest
from unittest.mock import patch

from arena import orts

from .support import SETUP

START = {"type": "start", "game": "orts", "seat": 0, "seats": 2, "seed": 42, "limits": {}}
VIEW = {"minerals": 0, "tiles": [], "objects": []}
TICK = {"type": "tick", "tick": 0, "view": VIEW, "events": []}
END = {"type": "end", "ranks": [1, 2], "events": []}


def play(bot, **start):
    messages = [START | {"setup": SETUP} | start, TICK, END]
    stdin = io.StringIO("".join(json.dumps(message) + "\n" for message in messages))
    stdout, stderr = io.StringIO(), io.StringIO()
    with patch.multiple("sys", stdin=stdin, stdout=stdout, stderr=stderr):
        orts.run(bot)
    return [json.loads(line) for line in stdout.getvalue().splitlines()], stderr.getvalue()


class SessionTest(unittest.TestCase):
    def test_start_and_ticks_are_answered(self):
        answers, _ = play(lambda world, orders: orders.sleep(3))
        self.assertEqual(answers, [{"delta": True}, {"actions": [], "sleep": 3}])

    def test_randomness_comes_from_the_seed_and_prints_go_to_the_log(self):
        def bot(world, orders):
            print(orders.rng.randrange(1000), random.randrange(1000))

        self.assertEqual(play(bot)[1], "654 654\n")
        self.assertNotEqual(play(bot, seed=43)[1], "654 654\n")

    def test_another_game_is_refused(self):
        with self.assertRaisesRegex(ValueError, "the game is chess"):
            play(print, game="chess")
