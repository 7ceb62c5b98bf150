// A bot that takes what fits and walks to the nearest destination. arena/delivery.ts has the types
// of the messages, and the path finder.
import { Board, run } from "#arena/delivery";

const NO_GOAL = -1;

run(({ seat, setup }) => {
  const board = new Board(setup);
  // The tiles that may hold packages.
  const stops = new Set(board.bases);
  let goal = NO_GOAL;

  // This function is called on every turn. An action bids 1 unless it has a `bid`.
  return ({ view, events }) => {
    for (const event of events) {
      // A push can knock a package off the robot.
      if (event.type === "dropped" && event.seat === seat) {
        stops.add(board.tile(event.at));
        goal = NO_GOAL;
      }
    }
    const robot = view.robots.find((it) => it.seat === seat);
    if (!robot) return undefined;
    const tile = board.tile(robot.at);

    const arrived = view.cargo.filter((it) => board.tile(it.destination) === tile);
    if (arrived.length > 0) return { type: "drop", packages: arrived.map((it) => it.id) };

    const pile = view.here.filter(
      (it) => it.weight <= setup.capacity && board.connects(tile, board.tile(it.destination)),
    );
    if (pile.length > 0) {
      stops.add(tile);
    } else {
      stops.delete(tile);
    }
    const room = view.cargo.reduce((left, it) => left - it.weight, setup.capacity);
    // The game skips those that no longer fit.
    const fitting = pile.filter((it) => it.weight <= room);
    if (fitting.length > 0) {
      goal = NO_GOAL;
      return { type: "pick", packages: fitting.map((it) => it.id) };
    }

    if (goal === NO_GOAL || goal === tile) {
      const destinations = view.cargo.map((it) => board.tile(it.destination));
      goal = board.nearest(tile, destinations.length > 0 ? destinations : stops) ?? NO_GOAL;
    }
    const direction = goal === NO_GOAL ? undefined : board.direction(tile, goal);
    return direction && { type: "move", direction };
  };
});
