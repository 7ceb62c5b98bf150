/** What is drawn over things to tell their state. It keeps its size on the screen at any zoom. */

import type { Point } from "../../map/camera.ts";
import { paintTag, type TagStyle } from "../../map/labels.ts";
import { line, scaled, stroke } from "../../map/paint.ts";
import type { Surface } from "../../map/surface.ts";
import { INK, SELECTED } from "../../map/tokens.ts";
import { CARDBOARD, paintDestination } from "./figures.ts";
import { TILE } from "./layout.ts";

export const TAGS = {
  pile: { ground: INK, ink: "#f3d09c" },
  cargo: { ground: CARDBOARD, ink: INK },
  bid: { ground: "#eef2f7", ink: INK },
} satisfies Record<string, TagStyle>;

export function drawTag({ pen, pixel }: Surface, place: Point, text: string, style: TagStyle) {
  scaled(pen, place, Math.max(pixel, TILE / 36), () => paintTag(pen, text, style));
}

/** As the crow flies: the way there is the bot's own business. */
export function drawRoutes({ pen, pixel }: Surface, from: Point, destinations: Point[]): void {
  const routes = new Path2D();
  for (const to of destinations) routes.addPath(line(from, to));
  pen.setLineDash([3 * pixel, 5 * pixel]);
  stroke(pen, routes, `${SELECTED}90`, 1.25 * pixel);
  pen.setLineDash([]);
  const radius = Math.max(0.4 * TILE, 6 * pixel);
  for (const to of destinations) scaled(pen, to, radius, () => paintDestination(pen));
}
