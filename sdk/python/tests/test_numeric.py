import unittest

from arena.orts import numeric

from .support import entry, update, world_of


def order(command, place, radius=0, target=(0, 0)):
    return [numeric.COMMANDS.index(command), *place, radius, *target]


class NumericTest(unittest.TestCase):
    def setUp(self):
        self.world = world_of(
            entry(1, "worker", "me", 40, 24, carrying=2),
            entry(2, "worker", "me", 41, 25),
            entry(3, "marine", "me", 100, 24),
            entry(4, "control_center", "me", 200, 200),
            entry(5, "minerals", "neutral", 72, 56, amount=1),
            entry(6, "barracks", "enemy", 120, 120),
            tiles=[[63, 0, 1], [0, 63, 0]],
        )

    def cells(self, name):
        start = numeric.PLANES.index(name) * 4096
        plane = numeric.planes(self.world)[start : start + 4096]
        return {(at % 64, at // 64): value for at, value in enumerate(plane) if value}

    def test_each_thing_is_on_its_plane_at_its_tile(self):
        self.assertEqual(self.cells("blocked"), {(63, 0): 1})
        self.assertEqual(self.cells("explored"), {(63, 0): 1, (0, 63): 1})
        self.assertEqual(self.cells("my_worker"), {(2, 1): 2})
        self.assertEqual(self.cells("amount"), {(4, 3): 1})
        self.assertIn((8, 1), self.cells("visible"))

    def test_a_building_in_the_fog_is_remembered(self):
        update(self.world, gone=[1, 2, 3, 4, 6])
        self.assertEqual(self.cells("enemy_barracks"), {(7, 7): 1})
        self.assertEqual(self.cells("visible"), {})

    def test_an_order_goes_to_the_nearest_that_can_take_it_and_to_those_in_the_radius(self):
        def ids(*arguments):
            return [it["id"] for it in numeric.actions(self.world, order(*arguments))]

        self.assertEqual(ids("move", (6, 1)), [3])
        self.assertEqual(ids("move", (6, 1), 4), [1, 2, 3])
        self.assertEqual(ids("mine", (6, 1)), [2])
        self.assertEqual(ids("barracks", (2, 1), 9), [1])
        self.assertEqual(ids("train", (0, 0)), [4])
        self.assertEqual(ids("none", (0, 0)), [])

    def test_an_order_names_the_target_nearest_to_its_tile(self):
        for command, target in ("attack", 6), ("mine", 5), ("return", 4):
            (action,) = numeric.actions(self.world, order(command, (2, 1)))
            self.assertEqual(action, {"do": command, "id": 1, "target": target})

    def test_an_order_that_cannot_be_given_says_why(self):
        update(self.world, gone=[6])
        for numbers, words in [
            (order("attack", (0, 0)), "no enemy"),
            (order("move", (64, 0)), "less than"),
            ([1.0] * 6, "whole"),
            (3, "6 whole numbers"),
        ]:
            with self.assertRaisesRegex(ValueError, words):
                numeric.actions(self.world, numbers)
