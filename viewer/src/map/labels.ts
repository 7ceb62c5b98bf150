/** Writing and frames on a map, which stay legible at any zoom. */

import type { Point } from "./camera.ts";
import { box, fill, scaled, stroke } from "./paint.ts";
import type { Pen, Surface } from "./surface.ts";
import { INK, SELECTED } from "./tokens.ts";

export interface TagStyle {
  ground: string;
  ink: string;
}

/** In pixels. */
export const TAG_HEIGHT = 12;

/** Browsers round a font's size, so text is set in pixels, and then scaled. */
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

export interface Lettering {
  color: string;
  /** In the world. */
  size: number;
  align?: CanvasTextAlign;
}

/** Bare text, centred on the height of `place`. */
export function write(pen: Pen, place: Point, text: string, lettering: Lettering): void {
  scaled(pen, place, lettering.size / 10, () => {
    pen.font = "600 10px system-ui, sans-serif";
    pen.textAlign = lettering.align ?? "center";
    pen.fillStyle = lettering.color;
    pen.fillText(text, 0, 3.6);
  });
}

/** Frames a selected thing that is `size` across. */
export function drawSelection({ pen, pixel }: Surface, { x, y }: Point, size: number): void {
  const side = Math.max(size, 15 * pixel) + 6 * pixel;
  const frame = box(x, y, side, side, side / 4);
  stroke(pen, frame, "#000a", 4.5 * pixel);
  stroke(pen, frame, SELECTED, 2 * pixel);
}
