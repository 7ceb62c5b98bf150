import type { Player } from "../player.ts";
import { inBrief, inFull } from "../text.ts";
import { chart } from "./chart.ts";
import { type Part, panel } from "./dom.ts";

/** A chart for each of the game's gauges, and one for fuel. */
export function charts(player: Player): Part {
  const { gauges, fuel, opening } = player.replay;
  const parts = gauges.map((gauge) => chart(player, { ...gauge, format: inFull, limit: null }));
  if (opening.fuel_per_tick !== null) {
    const limit = opening.fuel_per_tick;
    parts.push(chart(player, { title: "Fuel", series: fuel, format: inBrief, limit }));
  }
  const update = () => {
    for (const part of parts) part.update();
  };
  return { element: panel("charts", "Charts", [], ...parts.map(({ element }) => element)), update };
}
