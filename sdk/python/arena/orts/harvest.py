"""Spreads workers over patches."""

from collections import Counter

from .messages import Object
from .world import World

# A worker already at a patch counts as this many points of extra distance.
CROWDING_PENALTY = 24


def depots(world: World) -> list[Object]:
    """The bot's finished control centers."""
    return [depot for depot in world.own("control_center") if depot.takes_orders]


class Harvest:
    def __init__(self, world: World) -> None:
        self._world = world
        self._patch_of: dict[int, int] = {}
        # Each patch's distance from the nearest of `_depots`.
        self._hauls: dict[int, int] = {}
        self._depots: list[Object] = []

    def release(self, worker: Object) -> None:
        """Lets `worker` choose afresh on its next trip."""
        self._patch_of.pop(worker.id, None)

    def patch_for(self, worker: Object) -> Object | None:
        """The patch that `worker` is bound for, as last seen."""
        world, id = self._world, self._patch_of.get(worker.id, -1)
        patch = world.objects.get(id) or world.remembered.get(id)
        if patch is None:
            self.release(worker)
            if patch := self._choose(worker):
                self._patch_of[worker.id] = patch.id
        return patch

    def _choose(self, worker: Object) -> Object | None:
        world = self._world
        if (current := depots(world)) != self._depots:
            self._depots, self._hauls = current, {}
        crowds = Counter([patch for id, patch in self._patch_of.items() if id in world.objects])
        best, least = None, 0
        for patch in world.known_patches if current else ():
            if patch.id not in self._hauls:
                self._hauls[patch.id] = min(map(patch.distance, current))
            crowd = crowds.get(patch.id, 0)
            cost = self._hauls[patch.id] + CROWDING_PENALTY * crowd
            if crowd < world.settings.miners_per_patch and (best is None or cost < least):
                cost += worker.distance(patch) // 12
                if best is None or cost < least:
                    best, least = patch, cost
        return best
