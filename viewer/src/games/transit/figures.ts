/** How the parts of the map look. */

import type { Point } from "../../map/camera.ts";
import { paintTag, type TagStyle } from "../../map/labels.ts";
import { circle, fill, paintEmblem, scaled, stroke } from "../../map/paint.ts";
import type { Pen, Surface } from "../../map/surface.ts";
import { INK, paintGauge, paintToken, SELECTED } from "../../map/tokens.ts";
import { type Livery, liveryOf } from "../../seats.ts";

export const COLORS = { ground: "#121821", plaza: "#273140", terminus: "#eef2f7" };

export const TAGS = {
  length: { ground: INK, ink: "#cfd7e3" },
  terminus: { ground: COLORS.terminus, ink: INK },
  offer: { ground: SELECTED, ink: INK },
} satisfies Record<string, TagStyle>;

/** For unowned routes: far enough apart to follow one, and too dull to pass for a seat's. */
export const GREYS = ["#63748f", "#a3abb6", "#857565", "#7f6b8c", "#5b7d78"];

/** The size of a pixel of lettering. It grows with the map, and gives a little on a phone. */
export const letterScale = ({ pixel }: Surface) => Math.max(0.8 * pixel, 0.11);

export function drawTag(surface: Surface, place: Point, text: string, style: TagStyle): void {
  scaled(surface.pen, place, letterScale(surface), () => paintTag(surface.pen, text, style));
}

/** Its dark casing makes a bridge of it where it crosses another. */
export function paintTrack(pen: Pen, path: Path2D, owner: number | null, grey = 0): void {
  const width = owner === null ? 0.55 : 0.95;
  stroke(pen, path, COLORS.ground, width + 0.5);
  stroke(pen, path, owner === null ? (GREYS[grey] as string) : liveryOf(owner).color, width);
}

/** To go under a track. */
export function paintGlow(pen: Pen, path: Path2D, isStrong: boolean): void {
  stroke(pen, path, isStrong ? SELECTED : `${SELECTED}55`, 1.9);
}

/** This and those below have a radius of about 1. */
export function paintJunction(pen: Pen): void {
  fill(pen, circle(0, 0, 1), COLORS.plaza);
}

/** To go over a junction and its tracks. */
export function paintTerminus(pen: Pen): void {
  stroke(pen, circle(0, 0, 1), COLORS.terminus, 0.17);
}

export function paintCourier(pen: Pen, livery: Livery, hasRightOfWay: boolean): void {
  paintToken(pen, livery);
  if (hasRightOfWay) paintGauge(pen, 1);
}

/** To go behind the courier whose turn it is. */
export function paintHalo(pen: Pen): void {
  fill(pen, circle(0, 0, 1.6), `${SELECTED}38`);
  stroke(pen, circle(0, 0, 1.6), `${SELECTED}b0`, 0.08);
}

/** Its point is at the origin, and its head is 1.7 above. */
export function paintPin(pen: Pen, livery: Livery, tilt = 0): void {
  pen.rotate(tilt);
  const outline = new Path2D("M0 0L-.81-1.11A1 1 0 1 1 .81-1.11z");
  stroke(pen, outline, INK, 0.35);
  fill(pen, outline, livery.color);
  pen.translate(0, -1.7);
  // The emblem stays upright, or a square would pass for a diamond.
  pen.rotate(-tilt);
  paintEmblem(pen, livery, { x: 0, y: 0 }, 0.55);
}

/** It points to the right. */
export function paintArrow(pen: Pen): void {
  const outline = new Path2D("M.9 0L-.7-.9L-.3 0L-.7 .9z");
  stroke(pen, outline, INK, 0.45);
  fill(pen, outline, SELECTED);
}

export function paintWay(pen: Pen, path: Path2D, color: string, width: number): void {
  pen.setLineDash([0, 1.9 * width]);
  stroke(pen, path, color, width);
  pen.setLineDash([]);
}
