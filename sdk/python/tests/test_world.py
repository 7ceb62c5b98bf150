import unittest

from arena.orts import Event, Point, Shape, tiles

from .support import entry, update, world_of

SCOUT = entry(1, "worker", "me", 100, 100, hp=60, carrying=0, mood="fine")
SITE = entry(2, "barracks", "enemy", 180, 100, hp=900, activity="under_construction")
GUARD = entry(3, "marine", "enemy", 130, 100, hp=40)


class WorldTest(unittest.TestCase):
    def test_a_delta_changes_objects_in_place(self):
        world = world_of(SCOUT, SITE, GUARD)
        scout = world.objects[1]
        update(
            world, gone=[3], moved=[[1, 104, 99]], hp=[[1, 55]], activity=[[2, None]], minerals=7
        )
        self.assertEqual((scout.shape, scout.hp), (Shape(104, 99, radius=3), 55))
        self.assertEqual([(it.id, it.activity) for it in world.enemies], [(2, None)])
        self.assertEqual(world.minerals, 7)

    def test_a_building_is_remembered_until_its_place_is_seen_empty(self):
        world = world_of(SCOUT, SITE, GUARD)
        update(world, gone=[2, 3], moved=[[1, 100, 900]])
        self.assertEqual((world.enemies, [it.id for it in world.known_enemies]), ([], [2]))
        self.assertTrue(tiles.contains(world.walls, Point(180, 100)))
        update(world, moved=[[1, 100, 100]])
        self.assertEqual((world.known_enemies, world.walls), ([], 0))

    def test_a_death_is_not_remembered_and_unknown_events_are_ignored(self):
        world = world_of(SCOUT, SITE)
        update(world, [{"type": "eclipse"}, {"type": "died", "id": 2}], gone=[1, 2])
        self.assertEqual((world.events, world.known_enemies), ([Event("died", 2)], []))

    def test_sight_follows_the_published_formula(self):
        for x, y, sight in [(31, 23, 6), (500, 512, 8), (992, 31, 4), (200, 1000, 64)]:
            expected = {
                tiles.tile(column, row)
                for column in range(64)
                for row in range(64)
                for u in range((x - 31) // 16, (x + 31) // 16 + 1)
                for v in range((y - 23) // 16, (y + 23) // 16 + 1)
                if (column - u) ** 2 + (row - v) ** 2 <= sight * (sight + 1)
            }
            seen = tiles.seen_from(Shape(x, y, 31, 23), sight)
            self.assertEqual(set(tiles.members(seen)), expected)

    def test_a_site_needs_explored_ground_and_a_free_tile_all_round(self):
        world = world_of(tiles=[[x, y, 0] for x in range(6) for y in range(5)])
        self.assertEqual(world.site_near("barracks", Point(900, 900)), Point(48, 40))
        self.assertIsNone(world.site_near("control_center", Point(48, 40)))
