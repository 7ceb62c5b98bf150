/** Bots for `orts`. */

import { type Session, type Start, serve, type Tick } from "../session.ts";
import type { Event, Setup, View } from "./messages.ts";
import { Orders } from "./orders.ts";
import { World } from "./world.ts";

export { distance, isWithin, nearest, type Point, type Shape, towards } from "./geometry.ts";
export * from "./messages.ts";
export type { Entity } from "./world.ts";
export type { Orders, World };

/** Decides what to do on one tick. */
export type Bot = (world: World, orders: Orders) => void;

/** Plays one game with `bot`. */
export function run(bot: Bot): void {
  serve(session(bot));
}

function session(bot: Bot): Session {
  let world: World;
  let orders: Orders;
  return {
    start({ game, setup, seed, limits }: Start<Setup>) {
      if (game !== "orts") throw new Error(`this bot plays orts, but the game is ${game}`);
      world = new World(setup, limits.fuel_per_tick);
      orders = new Orders(world, seed);
      return { delta: true };
    },
    tick({ tick, view, events }: Tick<View, Event>) {
      world.update(tick, view, events);
      return orders.collect(() => {
        const result: unknown = bot(world, orders);
        // Its later orders and its errors would be lost without a word.
        if (result instanceof Promise) throw new Error("the function given to run() is async");
      });
    },
  };
}
