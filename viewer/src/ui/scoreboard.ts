import type { Player } from "../player.ts";
import { liveryOf } from "../seats.ts";
import { nameTag } from "./badge.ts";
import { button, html, type Part, panel } from "./dom.ts";
import { factList } from "./facts.ts";
import { icon } from "./icons.ts";

/** Each seat's figures, and the choice of whose view to see. */
export function scoreboard(player: Player): Part {
  const everything = viewButton(player, null, "View all", "All");
  const cards = player.replay.names.map((_, seat) => card(player, seat));
  const list = html("ul", {}, ...cards.map(({ element }) => element));
  const update = () => {
    for (const part of [everything, ...cards]) part.update();
  };
  const title = cards.length === 1 ? "Seat" : "Seats";
  return { element: panel("scoreboard", title, [everything.element], list), update };
}

function card(player: Player, seat: number): Part {
  const { replay } = player;
  const view = viewButton(player, seat, `View of seat ${seat}`, "View");
  const facts = factList(() => replay.renderer.summary(player.frame.scene, seat));
  const heading = html("div", { class: "v-heading" }, nameTag(replay, seat), view.element);
  const element = html("li", { class: "v-seat" }, heading, facts.element);
  element.style.setProperty("--seat", liveryOf(seat).color);
  const update = () => {
    view.update();
    facts.update();
  };
  return { element, update };
}

function viewButton(player: Player, seat: number | null, label: string, text: string): Part {
  const attributes = { class: "v-chip", "aria-label": label, title: `${label} (V)` };
  const toggle = () => player.viewAs(player.seat === seat ? null : seat);
  const element = button(attributes, toggle, icon("eye"), text);
  element.hidden = !player.replay.renderer.hasFog;
  return { element, update: () => element.setAttribute("aria-pressed", `${player.seat === seat}`) };
}
