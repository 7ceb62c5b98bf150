// A bot that goes to the nearest chest or trap until all are done, and then leaves.
// arena/restocker.ts has the types of the messages, and the path finder.
import { Level, MAX_CHEST_GOLD, run } from "#arena/restocker";

run(({ setup }) => {
  const level = new Level(setup);
  const entrance = level.cell(setup.entrance);
  // A chest takes at least 1 gold.
  const chests = setup.chests.slice(0, setup.gold);
  const share = Math.min(Math.floor(setup.gold / chests.length), MAX_CHEST_GOLD);

  // The whole tour is planned here, since the start has far more fuel than a tick.
  const jobs = new Set([...chests, ...setup.traps].map((it) => level.cell(it)));
  let end = entrance;
  const tour = Array.from({ length: jobs.size }, () => {
    const leg = level.legToNearest(end, jobs);
    end = leg.goal;
    jobs.delete(end);
    return leg;
  });
  tour.push(level.legToNearest(end, new Set([entrance])));

  // This function is called for every action.
  return ({ view }) => {
    const here = level.cell(view.position);
    if (here === tour[0]?.goal) {
      if (view.sprung_traps.some((it) => level.cell(it) === here)) return { type: "reset" };
      if (view.empty_chests.some((it) => level.cell(it) === here)) {
        return { type: "fill", gold: share };
      }
      if (tour.length === 1) return { type: "leave" };
      tour.shift();
    }
    const direction = tour[0]?.directions.get(here);
    return direction && { type: "move", direction };
  };
});
