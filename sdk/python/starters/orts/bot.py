"""An orts bot that mines, builds barracks and attacks with marines."""

from arena import orts
from arena.orts import Orders, World

WORKERS = 10
MARINES_TO_ATTACK = 8
# Until the army is that large, marines fight only what comes this close, in points.
GUARD_DISTANCE = 150
# Workers fight what comes this close to their home.
ALARM_DISTANCE = 120


def tick(world: World, orders: Orders) -> None:
    """Decides what to do. Orders are aims: repeat each one for as long as it holds."""
    run_economy(world, orders)
    run_army(world, orders)
    # Units carry on while the bot sleeps, and thinking on every second tick is enough.
    orders.sleep(1)


def run_economy(world: World, orders: Orders) -> None:
    homes, workers = world.own("control_center"), world.own("worker")

    intruders = [it for it in world.enemies if homes and homes[0].distance(it) < ALARM_DISTANCE]

    # In peace, the first worker puts up barracks when there are minerals to spare. The rest mine.
    for worker in workers:
        can_build = worker is workers[0] and homes and orders.can_afford("barracks")
        if intruders and (enemy := worker.nearest(intruders)):
            orders.attack(worker, enemy)
        elif can_build and (site := world.site_near("barracks", homes[0])):
            orders.build(worker, "barracks", site)
        else:
            orders.harvest(worker)

    # Earlier orders get the minerals first. A building that is busy ignores `train`.
    if homes and len(workers) < WORKERS:
        orders.train(homes[0])
    for barracks in world.own("barracks"):
        orders.train(barracks)


def run_army(world: World, orders: Orders) -> None:
    marines = world.own("marine")
    is_strong = len(marines) >= MARINES_TO_ATTACK
    for marine in marines:
        # The world remembers enemy buildings that have gone back into the fog.
        enemy = marine.nearest(world.known_enemies)
        if enemy and (is_strong or marine.distance(enemy) < GUARD_DISTANCE):
            orders.attack(marine, enemy)
        elif is_strong:
            orders.explore(marine)


if __name__ == "__main__":
    orts.run(tick)
