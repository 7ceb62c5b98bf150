import unittest

from arena.game import SimultaneousGame, TurnGame


class Nim(TurnGame):
    def start(self, rng):
        self.heap = [3]

    def legal(self):
        return range(1, min(2, self.heap[0]) + 1)

    def play(self, count):
        self.heap[0] -= count
        self.scores[self.turn] += count


class Sums(SimultaneousGame):
    def play(self, actions):
        for seat, action in enumerate(actions):
            self.scores[seat] += action


class LookAheadTest(unittest.TestCase):
    def test_a_turn_is_played_in_a_copy_and_the_game_ends_with_no_move_left(self):
        game = Nim()
        later = game.after(1)
        self.assertEqual((later.heap, later.turn, later.tick, later.result), ([2], 1, 1, None))
        self.assertEqual(later.after(2).result["ranks"], [2, 1])
        self.assertEqual((game.heap, game.turn, game.scores, later.heap), ([3], 0, [0, 0], [2]))

    def test_a_tick_is_played_in_a_copy(self):
        game = Sums()
        later = game.after([1, 2])
        self.assertEqual((later.scores, later.tick, game.scores), ([1, 2], 1, [0, 0]))
