import type { Replay } from "../replay.ts";
import { liveryOf } from "../seats.ts";
import { html, svg } from "./dom.ts";

/** A seat's emblem on its colour. */
export function badge({ names }: Replay, seat: number): SVGElement {
  const { color, trim, emblem } = liveryOf(seat);
  return svg(
    "svg",
    { class: "v-badge", viewBox: "-2 -2 4 4", role: "img", "aria-label": `Seat ${seat}` },
    svg("title", {}, names[seat] ?? ""),
    svg("rect", { x: -2, y: -2, width: 4, height: 4, rx: 1.1, fill: color }),
    svg("path", { d: emblem, fill: trim, "fill-rule": "evenodd" }),
  );
}

/** A seat's badge and name. The name can neither reorder nor push away the text around it. */
export function nameTag(replay: Replay, seat: number): HTMLElement {
  const name = replay.names[seat] ?? "";
  return html("span", { class: "v-name" }, badge(replay, seat), html("bdi", { title: name }, name));
}
