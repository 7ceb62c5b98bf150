import type { ListingLine } from "../games/renderer.ts";
import type { Player } from "../player.ts";
import { badge } from "./badge.ts";
import { html, type Part, whenChanged } from "./dom.ts";

/** Lines of code, with the selected one marked. */
export function listing(player: Player, lines: () => ListingLine[]): Part {
  const element = html("ol", { class: "v-listing", "aria-label": "Listing" });
  const row = ({ key, seat, text }: ListingLine) =>
    html(
      "li",
      key === player.selection ? { "aria-current": "true" } : {},
      html("span", {}, `${key}`),
      seat === null ? "" : badge(player.replay, seat),
      html("code", {}, text),
    );
  const render = () => {
    element.hidden = lines().length === 0;
    element.replaceChildren(...lines().map(row));
  };
  return { element, update: whenChanged(() => [JSON.stringify(lines())], render) };
}
