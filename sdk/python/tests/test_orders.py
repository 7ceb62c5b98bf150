import unittest

from arena.orts import Orders, Point

from .support import entry, update, world_of


def actions(orders, *steps):
    orders.begin_tick()
    for method, *arguments in steps:
        getattr(orders, method)(*arguments)
    return orders.end_tick()["actions"]


class OrdersTest(unittest.TestCase):
    def test_a_blocked_unit_steps_round_what_it_hit(self):
        world = world_of(entry(1, "marine", "me", 100, 100), entry(2, "marine", "me", 108, 100))
        orders, walk = Orders(world, 0), ("walk", world.objects[1], Point(200, 100))
        self.assertEqual(actions(orders, walk), [{"do": "move", "id": 1, "x": 200, "y": 100}])
        update(world, [{"type": "blocked", "id": 1}])
        [move] = actions(orders, walk)
        self.assertLessEqual(move["x"], 100)
        self.assertGreater(abs(move["y"] - 100), 8)

    def test_a_large_army_is_served_in_turn(self):
        world = world_of(*(entry(id, "marine", "me", 10 + 10 * id, 50) for id in range(60)))
        orders, served = Orders(world, 0), []
        walks = [("walk", unit, Point(unit.x, 90)) for unit in world.own("marine")]
        while len(served) < 60:
            moves = actions(orders, *walks)
            self.assertIn(len(moves), range(1, 30))
            served += [move["id"] for move in moves]
            update(world)
        self.assertEqual(served[:60], list(range(60)))

    def test_minerals_are_spent_once(self):
        world = world_of(*(entry(id, "barracks", "me", 99 * id, 99) for id in (1, 2)), minerals=70)
        sent = actions(Orders(world, 0), *(("train", it) for it in world.own("barracks")))
        self.assertEqual(sent, [{"do": "train", "id": 1, "kind": "marine"}])

    def test_a_later_action_replaces_a_walk(self):
        world, stop = world_of(entry(1, "marine", "me", 100, 100)), {"do": "stop", "id": 1}
        sent = actions(Orders(world, 0), ("walk", world.objects[1], Point(9, 9)), ("act", stop))
        self.assertEqual(sent, [stop])
