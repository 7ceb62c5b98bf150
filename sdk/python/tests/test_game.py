import io
import json
import unittest
from unittest.mock import patch

from arena.game import BadSettings, Illegal, SimultaneousGame, TurnGame


class Counting(TurnGame):
    """Reach ten.

    Add to the total.
    """

    max_seats = 3
    settings = {"aim": 10}

    def start(self, rng):
        if self.settings["aim"] < 1:
            raise BadSettings("`aim` must be at least 1")
        self.total = 0

    def legal(self):
        return [1, 2, (1, 2)] if self.total < 20 else []

    def view(self, seat):
        print("this is for the log")
        return {"total": self.total, "seen": {3, 1}}

    def play(self, action):
        self.total += sum(action) if isinstance(action, tuple) else action
        if action == 2:
            self.next_turn = self.turn
        if self.total == self.settings["aim"]:
            self.win(self.turn, "reached it")

    def draw(self, pen):
        pen.text(1, 2, self.total, seat=self.turn)


class Bidding(SimultaneousGame):
    max_seats = 3

    def view(self, seat):
        return [seat]

    def check(self, seat, action):
        if not isinstance(action, int):
            raise Illegal("a bid is a number")

    def play(self, actions):
        self.scores = [bid or 0 for bid in actions]
        self.tell(0, actions)
        if self.tick == 1:
            self.end("time is up")


def answers(rules, *messages):
    lines = "".join(json.dumps(message) + "\n" for message in messages)
    with (
        patch("sys.stdin", io.StringIO(lines)),
        patch("sys.stderr", io.StringIO()),
        patch("sys.stdout", io.StringIO()) as stdout,
    ):
        rules.run()
    return [json.loads(line) for line in stdout.getvalue().splitlines()]


def start(seats=2, pictures=False, **settings):
    return {"type": "start", "seats": seats, "seed": 1, "settings": settings, "pictures": pictures}


def step(*actions, faults=()):
    return {"type": "step", "actions": actions, "faults": faults}


class TurnGameTest(unittest.TestCase):
    def test_the_docstring_is_the_summary_and_the_rules(self):
        [answer] = answers(Counting, {"type": "describe"})
        told = [answer[key] for key in ("name", "summary", "rules", "seats", "settings")]
        self.assertEqual(told, ["counting", "Reach ten.", "Add to the total.", [2, 3], {"aim": 10}])

    def test_only_the_seat_to_move_is_due_and_it_is_told_what_is_legal(self):
        first, second, third = answers(Counting, start(), step([1], []), step([], [2]))
        view = {"legal": [1, 2, [1, 2]], "total": 0, "seen": [1, 3]}
        self.assertEqual(first, {"setup": [{"aim": 10}] * 2, "views": [view, None]})
        self.assertEqual(second, {"views": [None, {**view, "total": 1}]})
        self.assertEqual(third, {"views": [None, {**view, "total": 3}]})

    def test_the_first_legal_action_is_played_as_the_games_own_value(self):
        _, answer = answers(Counting, start(aim=3), step([True, 7, [1, 2], 1], []))
        self.assertEqual([it["index"] for it in answer["rejected"]], [0, 1, 3])
        self.assertEqual(answer["result"], {"ranks": [1, 2], "reason": "{0} reached it"})

    def test_a_missing_move_loses_between_two_and_is_played_at_random_among_three(self):
        _, answer = answers(Counting, start(), step([], []))
        self.assertEqual(answer["result"], {"ranks": [2, 1], "reason": "{0} made no legal move"})
        _, answer = answers(Counting, start(seats=3), step([], [], []))
        self.assertIn(next(filter(None, answer["views"]))["total"], (1, 2, 3))

    def test_the_game_ends_when_no_move_is_left(self):
        *_, answer = answers(Counting, start(aim=99), *[step([2], [])] * 10)
        self.assertEqual(answer, {"result": {"ranks": [1, 1], "reason": "no move is left"}})

    def test_it_draws_only_when_asked(self):
        _, answer = answers(Counting, start(pictures=True), step([1], []))
        text = {"shape": "text", "x": 1, "y": 2, "text": "1", "size": 0.5, "seat": 1}
        self.assertEqual(answer["picture"], [text])

    def test_a_legal_action_is_known_by_its_json(self):
        for own, given in ({2, 1}, [1, 2]), ({1: range(2)}, {"1": [0, 1]}):
            members = {"legal": lambda _, own=own: [own], "play": lambda *_: None}
            _, answer = answers(type("Odd", (Counting,), members), start(), step([given], []))
            self.assertEqual(list(answer), ["views"])

    def test_an_authors_slips_are_named(self):
        for members, words in [
            ({"legal": lambda self: None}, "legal.. must return"),
            ({"play": lambda self, action: self.win(2)}, "2 is not a seat"),
            ({"play": lambda self, action: setattr(self, "turn", 1)}, "set next_turn"),
            ({"seats": 3}, "min_seats"),
            ({"limits": {"fuel_per_move": 1}}, "fuel_per_move"),
        ]:
            with self.assertRaisesRegex((TypeError, ValueError), words):
                rules = type("Slip", (Counting,), members)
                answers(rules, {"type": "describe"}, start(), step([1], []))

    def test_bad_settings_are_the_users_error(self):
        self.assertEqual(answers(Counting, start(aim=0)), [{"error": "`aim` must be at least 1"}])


class SimultaneousGameTest(unittest.TestCase):
    def test_a_missing_or_illegal_action_is_none_and_a_failed_seat_is_not_due(self):
        _, second, third = answers(
            Bidding, start(seats=3), step([4], ["x", None], [], faults=[2]), step([1], [5], [])
        )
        self.assertEqual(second["views"], [[0], [1], None])
        self.assertEqual(second["events"], [[[4, None, None]], [], []])
        reasons = [it["reason"] for it in second["rejected"]]
        self.assertEqual(reasons, ["a bid is a number", "null is not an action"])
        self.assertEqual(third["result"], {"ranks": [2, 1, 3], "reason": "time is up"})
