import type { Notes } from "../notes.ts";
import type { Replay } from "../replay.ts";
import { html, type Part, whenChanged } from "./dom.ts";

export function problem(headline: string, reason: string): HTMLElement {
  const lead = html("strong", {}, `${headline}: `);
  return html("p", { class: "v-problem", role: "alert" }, lead, html("bdi", {}, reason), ".");
}

/** What went wrong with a game that can still be watched. */
export function problems(replay: Replay, notes: Notes): Part {
  const element = html("div");
  const render = () => {
    element.replaceChildren();
    if (replay.error !== null) {
      element.append(
        problem(`This replay stops at ${replay.inWords(replay.loaded)}`, replay.error),
      );
    }
    if (notes.error !== null) {
      element.append(problem("Logs and drawings are missing from the notes", notes.error));
    }
  };
  return { element, update: whenChanged(() => [replay.error, notes.error], render) };
}
