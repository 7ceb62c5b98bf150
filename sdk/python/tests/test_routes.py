import unittest

from arena.orts import Shape, tiles
from arena.orts.routes import Routes


def wall(column, rows):
    return sum(1 << tiles.tile(column, row) for row in rows)


def square(column, row):
    return Shape(*tiles.centre_of(tiles.tile(column, row)))


class RoutesTest(unittest.TestCase):
    def setUp(self):
        self.routes = Routes()

    def ahead(self, walls, start, target):
        path = None
        while path is None:
            self.routes.begin_tick()
            path = self.routes.ahead(walls, start, target)
        return path

    def follow(self, walls, start, target):
        walked = [start]
        while steps := self.ahead(walls, walked[-1], target)[1:]:
            walked += steps
        return walked

    def test_open_ground_is_crossed_diagonally(self):
        walked = self.follow(0, tiles.tile(0, 0), square(20, 20))
        self.assertEqual(walked, [tiles.tile(n, n) for n in range(21)])

    def test_a_path_goes_through_the_gap_and_cuts_no_corner(self):
        walked = self.follow(wall(10, range(63)), tiles.tile(0, 0), square(63, 0))
        gap = walked.index(tiles.tile(10, 63))
        self.assertEqual(walked[gap - 1 : gap + 2], [tiles.tile(x, 63) for x in (9, 10, 11)])
        self.assertEqual(walked[-1], tiles.tile(63, 0))

    def test_a_long_search_is_spread_over_ticks(self):
        question = (wall(10, range(63)), tiles.tile(0, 0), square(63, 0))
        self.assertIsNone(self.routes.ahead(*question))
        self.routes.begin_tick()
        self.assertTrue(self.routes.ahead(*question))

    def test_paths_follow_walls_that_come_and_go(self):
        start, target = tiles.tile(8, 5), square(12, 5)
        self.assertEqual(self.ahead(0, start, target)[-1], tiles.tile(12, 5))
        self.assertEqual(self.ahead(wall(10, range(64)), start, target), [])
        self.assertEqual(self.ahead(0, start, target)[-1], tiles.tile(12, 5))
