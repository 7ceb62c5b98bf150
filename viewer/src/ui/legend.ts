import type { LegendEntry, Renderer } from "../games/renderer.ts";
import { createPen } from "../map/surface.ts";
import { html, panel } from "./dom.ts";

/** In device pixels: enough for the densest screens. */
const SWATCH_SIDE = 84;

export function legend(renderer: Renderer): HTMLElement {
  return panel("legend", "Legend", [], html("ul", {}, ...renderer.legend.map(item)));
}

function item({ label, paint }: LegendEntry): HTMLElement {
  const pen = createPen(SWATCH_SIDE, SWATCH_SIDE);
  const half = SWATCH_SIDE / 2;
  pen.setTransform(half, 0, 0, half, half, half);
  pen.lineCap = pen.lineJoin = "round";
  paint(pen);
  pen.canvas.setAttribute("aria-hidden", "true");
  return html("li", {}, pen.canvas, label);
}
