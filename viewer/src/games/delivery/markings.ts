/** What is drawn over things to tell their state. It keeps its size on the screen at any zoom. */

import type { Point } from "../../map/camera.ts";
import { at, box, fill, line, stroke } from "../../map/paint.ts";
import type { Pen, Surface } from "../../map/surface.ts";
import { CARDBOARD, INK, paintDestination, SELECTED } from "./figures.ts";
import { TILE } from "./layout.ts";

export interface TagStyle {
  ground: string;
  ink: string;
}

export const TAGS = {
  pile: { ground: INK, ink: "#f3d09c" },
  cargo: { ground: CARDBOARD, ink: INK },
  bid: { ground: "#eef2f7", ink: INK },
} satisfies Record<string, TagStyle>;

/** In pixels. */
export const TAG_HEIGHT = 12;

export function drawTag({ pen, pixel }: Surface, place: Point, text: string, style: TagStyle) {
  // Browsers round a font's size, so text is set in pixels.
  const scale = Math.max(pixel, TILE / 36);
  at(pen, place, () => {
    pen.scale(scale, scale);
    paintTag(pen, text, style);
  });
}

export function paintTag(pen: Pen, text: string, { ground, ink }: TagStyle): void {
  pen.font = "700 10px system-ui, sans-serif";
  pen.textAlign = "center";
  const width = Math.max(pen.measureText(text).width + 5, TAG_HEIGHT);
  const pill = box(0, 0, width, TAG_HEIGHT, 4);
  stroke(pen, pill, INK, 1.5);
  fill(pen, pill, ground);
  pen.fillStyle = ink;
  pen.fillText(text, 0, 3.6);
}

/** As the crow flies: the way there is the bot's own business. */
export function drawRoutes({ pen, pixel }: Surface, from: Point, destinations: Point[]): void {
  const routes = new Path2D();
  for (const to of destinations) routes.addPath(line(from, to));
  pen.setLineDash([3 * pixel, 5 * pixel]);
  stroke(pen, routes, `${SELECTED}90`, 1.25 * pixel);
  pen.setLineDash([]);
  const radius = Math.max(0.4 * TILE, 6 * pixel);
  for (const to of destinations) {
    at(pen, to, () => {
      pen.scale(radius, radius);
      paintDestination(pen);
    });
  }
}

export function drawSelection({ pen, pixel }: Surface, { x, y }: Point): void {
  const side = Math.max(TILE, 15 * pixel) + 6 * pixel;
  const frame = box(x, y, side, side, side / 4);
  stroke(pen, frame, "#000a", 4.5 * pixel);
  stroke(pen, frame, SELECTED, 2 * pixel);
}
