// A bot that mines, builds barracks and attacks with marines. README.md lists all that it can use.
import { distance, nearest, run } from "#arena/orts";

const WORKERS = 10;
const ARMY = 8;
const GUARD_DISTANCE = 150;

// This function is called on every tick. `world` is what the bot knows, and `orders` takes aims:
// repeat one for as long as it holds, and the library does the walking.
run((world, orders) => {
  const home = world.own("control_center")[0];
  const workers = world.own("worker");
  const marines = world.own("marine");

  // The first worker puts up barracks whenever there are minerals to spare. The rest mine.
  // In the sandbox, `forEach` takes a quarter of the fuel of `for…of`.
  workers.forEach((worker) => {
    const canBuild = home && worker === workers[0] && orders.canAfford("barracks");
    const site = canBuild && world.siteNear("barracks", home);
    if (site) {
      orders.build(worker, "barracks", site);
    } else {
      orders.harvest(worker);
    }
  });

  // Earlier orders get the minerals first. A building that is busy ignores `train`.
  if (home && workers.length < WORKERS) {
    orders.train(home);
  }
  world.own("barracks").forEach((barracks) => {
    orders.train(barracks);
  });

  // Marines fight what is near. Once there are enough of them, they go looking.
  const isStrong = marines.length >= ARMY;
  marines.forEach((marine) => {
    const enemy = nearest(marine, world.knownEnemies());
    if (enemy && (isStrong || distance(marine, enemy) < GUARD_DISTANCE)) {
      orders.attack(marine, enemy);
    } else if (isStrong) {
      orders.explore(marine);
    }
  });

  // `arena play --log` shows what the bot prints.
  world.events.forEach((event) => {
    if (event.type === "rejected") {
      console.log("rejected", event.action, event.reason);
    }
  });
});
