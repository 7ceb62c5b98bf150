import io
import json
import random
import unittest
from math import inf, nan
from unittest.mock import patch

from arena import fuel_left, orts, param, run
from arena.orts import Point

from .support import SETUP

START = {"type": "start", "game": "orts", "seat": 0, "seats": 2, "seed": 42, "limits": {}}
VIEW = {"minerals": 0, "tiles": [], "objects": []}
TICK = {"type": "tick", "tick": 0, "view": VIEW, "events": []}
END = {"type": "end", "ranks": [1, 2], "events": []}


def play(bot, ticks: int = 1, run=orts.run, tick=TICK, **start):
    messages = [START | {"setup": SETUP} | start, *[tick] * ticks, END]
    stdin = io.StringIO("".join(json.dumps(message) + "\n" for message in messages))
    stdout, stderr = io.StringIO(), io.StringIO()
    with patch.multiple("sys", stdin=stdin, stdout=stdout, stderr=stderr):
        run(bot)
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

    def test_shapes_are_sent_once_and_only_if_finite(self) -> None:
        at, text, is_first = Point(1, 2), '"\\\n\0é😀', iter([True, False])

        def bot(world: orts.World, orders: orts.Orders) -> None:
            orders.draw_line(at, Point(3, nan))
            orders.draw_circle(at, inf)
            orders.draw_text(Point(-inf, 2), "lost")
            if next(is_first):
                orders.draw_line(at, Point(30, 40), "red")
                orders.draw_circle(at, 2.5)
                orders.draw_text(at, text, color="#f80")
                orders.draw_text(at, nan)

        [_, first, second], _ = play(bot, ticks=2)
        shapes = [
            {"shape": "line", "x": 1, "y": 2, "x2": 30, "y2": 40, "color": "red"},
            {"shape": "circle", "x": 1, "y": 2, "radius": 2.5},
            {"shape": "text", "x": 1, "y": 2, "text": text, "color": "#f80"},
            {"shape": "text", "x": 1, "y": 2, "text": "nan"},
        ]
        self.assertEqual(first["draw"], shapes)
        self.assertNotIn("draw", second)

    def test_a_parameter_has_the_type_of_its_default(self):
        def bot(world, orders):
            print(param("depth", 1), param("rate", 0.5), param("other", "none"))

        self.assertEqual(play(bot, params={"depth": 3, "rate": 2})[1], "3 2.0 none\n")
        with self.assertRaisesRegex(TypeError, "depth is 'deep'"):
            play(bot, params={"depth": "deep"})

    def test_fuel_runs_down_with_the_real_clock(self):
        def bot(world, orders):
            print(fuel_left(), fuel_left())

        with patch("time.perf_counter_ns", side_effect=[0, 100, 400, 2000, 2000]):
            self.assertEqual(play(bot, limits={"fuel_per_tick": 1000})[1], "700 0\n")

    def test_a_forgotten_return_is_mentioned_once_if_there_was_a_move(self):
        for legal, mentions in ([1], 1), ([], 0):
            _, log = play(lambda view: None, 3, run, TICK | {"view": {"legal": legal}})
            self.assertEqual(log.count("`return` missing"), mentions)

    def test_another_game_is_refused(self):
        with self.assertRaisesRegex(ValueError, "the game is chess"):
            play(print, game="chess")
