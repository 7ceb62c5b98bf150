/** The shortest way to write a bot, for any game. */

import { serve } from "./session.ts";

/** Plays one game. `choose` is given each view, and returns an action, or `undefined` for none. */
// biome-ignore lint/suspicious/noExplicitAny: a view may be any JSON, until the author gives it a type.
export function run<View = any>(choose: (view: View) => unknown): void {
  serve({
    start: () => ({}),
    tick({ view }) {
      const action = choose(view as View);
      return action === undefined ? {} : { actions: [action] };
    },
  });
}
