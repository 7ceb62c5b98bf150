import type { Player } from "../player.ts";
import { nameTag } from "./badge.ts";
import { html, type Part } from "./dom.ts";
import { factList } from "./facts.ts";

/** Who is playing, for a viewer with no page round it. Each seat's figures follow if asked for. */
export function playerStrip(player: Player, hasFigures: boolean): Part {
  const { replay } = player;
  const seats = replay.names.map((_, seat) => ({
    name: nameTag(replay, seat),
    figures: hasFigures ? [factList(() => replay.renderer.summary(player.frame.scene, seat))] : [],
  }));
  const items = seats.map(({ name, figures }) =>
    html("div", {}, name, ...figures.map(({ element }) => element)),
  );
  const update = () => {
    for (const part of seats.flatMap(({ figures }) => figures)) part.update();
  };
  return { element: html("div", { class: "v-players" }, ...items), update };
}
