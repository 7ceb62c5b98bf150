// A bot that mines, builds barracks and attacks with marines. README.md lists all that it can use.
import { distance, nearest, run } from "#arena/orts";

const WORKERS = 10;
const ARMY = 8;
const GUARD_DISTANCE = 150;
const ALARM_DISTANCE = 120;

// This function is called on every tick. `world` is what the bot knows, and `orders` takes aims:
// repeat one for as long as it holds, and the library does the walking.
run((world, orders) => {
  const home = world.own("control_center")[0];
  const workers = world.own("worker");
  const marines = world.own("marine");

  const intruder = home && nearest(home, world.enemies());
  const isAlarm = intruder && distance(home, intruder) < ALARM_DISTANCE;

  // Workers fight what comes near their home. Otherwise the first one puts up barracks whenever
  // there are minerals to spare, and the rest mine.
  // In the sandbox, `forEach` takes a quarter of the fuel of `for…of`.
  workers.forEach((worker) => {
    const canBuild = home && worker === workers[0] && orders.canAfford("barracks");
    const site = canBuild && world.siteNear("barracks", home);
    if (isAlarm) {
      orders.attack(worker, nearest(worker, world.enemies()) ?? intruder);
    } else if (site) {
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
