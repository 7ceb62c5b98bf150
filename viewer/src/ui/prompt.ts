import type { Player } from "../player.ts";
import { nameTag } from "./badge.ts";
import { html, type Part, whenChanged } from "./dom.ts";

/** Whose turn it is, shown over the map. It changes too often to be announced. */
export function promptCaption(player: Player): Part {
  const { replay } = player;
  const element = html("p", { class: "v-prompt" });
  const render = () => {
    const prompt = replay.renderer.prompt?.(player.frame.scene);
    if (!prompt) return element.replaceChildren();
    const { stage, seat, text } = prompt;
    const span = (words: string) => html("span", {}, words);
    element.replaceChildren(span(stage), " ", nameTag(replay, seat), " ", span(text));
  };
  return { element, update: whenChanged(() => [player.frame], render) };
}
