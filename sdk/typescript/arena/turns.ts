/** The run loop for games that take at most one action a tick. */

import { type Start, serve, type Tick } from "./session.ts";

/** Plays one game. `begin` is called once, and returns the function that plays each tick. */
export function playTurns<Setup, View, Event, Action>(
  game: string,
  begin: (start: Start<Setup>) => (message: Tick<View, Event>) => Action | undefined,
): void {
  let turn: ReturnType<typeof begin>;
  serve({
    start(message: Start<Setup>) {
      if (message.game !== game) {
        throw new Error(`this bot plays ${game}, but the game is ${message.game}`);
      }
      turn = begin(message);
      return {};
    },
    tick(message: Tick<View, Event>) {
      const action = turn(message);
      return action ? { actions: [action] } : {};
    },
  });
}
