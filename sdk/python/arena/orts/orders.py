"""Orders that do the walking for you."""

from random import Random

from ..session import Json
from ..sketch import Sketch
from .geometry import Place, Point, Shape
from .harvest import Harvest, depots
from .messages import PREREQUISITES, TRAINS, UNITS, Action, Kind, Object
from .navigator import Navigator
from .scouting import Scouting
from .world import World


class Orders(Sketch):
    """Collects each tick's answer.

    Apart from `act`, each order states an aim: give it on every tick for as long as the aim holds.
    It finds the path, gets round other units, and sends an action only when one is needed.
    """

    def __init__(self, world: World, seed: int) -> None:
        super().__init__()
        self.rng = Random(seed)
        # The stock, less what this tick's orders have spent or reserved.
        self.minerals = 0
        self._world = world
        self._navigator = Navigator(world, self.rng)
        self._harvest = Harvest(world)
        self._scouting = Scouting(world)
        # Each unit's last attack order.
        self._targets: dict[int, int] = {}
        self._actions: list[Action] = []
        self._sleep = 0

    def begin_tick(self) -> None:
        """The run loop calls this before the bot."""
        self.minerals, self._actions, self._sleep = self._world.minerals, [], 0
        self._navigator.begin_tick()
        self._scouting.begin_tick()

    def end_tick(self) -> Json:
        """The run loop calls this after the bot, and sends the result."""
        actions = self._actions + self._navigator.moves()
        return self._with_shapes({"actions": actions, "sleep": self._sleep})

    def can_afford(self, kind: Kind) -> bool:
        return self.minerals >= self._world.stats[kind].cost

    def reserve(self, kind: Kind) -> None:
        """Keeps the price of `kind`, or all there is, from this tick's later orders."""
        self.minerals = max(self.minerals - self._world.stats[kind].cost, 0)

    def sleep(self, ticks: int) -> None:
        """Skips the next `ticks` ticks at no cost. Standing orders carry on."""
        self._sleep = ticks

    def act(self, action: Action) -> None:
        """Sends an action as it is."""
        self._navigator.cancel(action["id"])
        if action["do"] == "attack":
            self._targets[action["id"]] = action.get("target", -1)
        self._actions.append(action)

    def walk(self, unit: Object, goal: Place) -> None:
        """Goes to `goal`."""
        self.approach(unit, Shape(round(goal.x), round(goal.y)))

    def approach(self, unit: Object, target: Shape) -> None:
        """Goes until it touches `target`."""
        if self._is_ready(unit):
            self._navigator.request(unit, target)

    def attack(self, unit: Object, target: Object) -> None:
        """Gets in range of `target`, which may be a remembered one, and shoots."""
        if unit.activity == "attacking" and self._targets.get(unit.id) == target.id:
            self._navigator.cancel(unit.id)
        elif not (target.id in self._world.objects and self._world.in_range(unit, target)):
            self.approach(unit, target.shape)
        elif self._is_ready(unit):
            self.act({"do": "attack", "id": unit.id, "target": target.id})

    def harvest(self, worker: Object) -> None:
        """Mines the best known patch, and carries each load home. With no patch, it explores."""
        if worker.activity == "mining" or not self._is_ready(worker):
            return
        world, settings = self._world, self._world.settings
        if worker.carrying < settings.max_load and (patch := self._harvest.patch_for(worker)):
            if world.reaches(worker, settings.mine_reach, patch):
                self.act({"do": "mine", "id": worker.id, "target": patch.id})
            else:
                self.approach(worker, patch.shape)
        elif depot := worker.nearest(depots(world)):
            if worker.carrying == 0:
                self.explore(worker)
            elif world.reaches(worker, settings.return_reach, depot):
                self._harvest.release(worker)
                self.act({"do": "return", "id": worker.id, "target": depot.id})
            else:
                self.approach(worker, depot.shape)

    def build(self, worker: Object, kind: Kind, site: Place) -> None:
        """Goes to `site` and starts a building, once it is paid for and nothing is in the way.

        Its price is reserved meanwhile, and own idle units are sent off the site.
        """
        if not self._is_ready(worker):
            return
        world, can_pay = self._world, self.can_afford(kind)
        self.reserve(kind)
        self._harvest.release(worker)
        centre = Point(round(site.x), round(site.y))
        footprint = world.stats[kind].shape_at(*centre)
        if not worker.shape.is_within(world.settings.build_reach - 1, footprint):
            self.approach(worker, footprint)
            return
        in_the_way = [
            it for it in world.objects.values() if it.shape.is_within(1, footprint) and it != worker
        ]
        for other in in_the_way:
            if other.activity == "idle":
                self.walk(other, centre.towards(Point(other.x + 1, other.y), 64))
        is_allowed = all(
            any(it.takes_orders for it in world.own(needed)) for needed in PREREQUISITES[kind]
        )
        if can_pay and is_allowed and not in_the_way:
            self.act({"do": "build", "id": worker.id, "kind": kind, "x": centre.x, "y": centre.y})

    def train(self, building: Object) -> None:
        """Trains the building's unit, if the building is free and there are minerals for it."""
        kind = TRAINS[building.kind]
        if building.activity == "idle" and self.can_afford(kind):
            self.reserve(kind)
            self.act({"do": "train", "id": building.id, "kind": kind})

    def explore(self, unit: Object) -> None:
        """Goes to see a near place that has not been seen lately, then the next."""
        if self._is_ready(unit) and (destination := self._scouting.destination(unit)):
            self.walk(unit, destination)

    def _is_ready(self, unit: Object) -> bool:
        """Whether it is a living unit of the bot's own that is on the map."""
        return (
            unit.owner == "me"
            and unit.kind in UNITS
            and unit.activity != "building"
            and unit.id in self._world.objects
        )
