/** The small pictures. Each has a radius of about 1, and a dark edge to show on any heat. */

import { box, circle, fill, stroke } from "../../map/paint.ts";
import type { Pen } from "../../map/surface.ts";
import { INK } from "../../map/tokens.ts";
import type { Cell } from "./types.ts";

export const WALL = "#1b2029";
export const WALL_EDGE = "#667286";
const BONE = "#f4f1e8";
const GOLD = "#ffd24a";
const DULL = "#9aa5b5";

function outlined(pen: Pen, path: Path2D, color: string): void {
  stroke(pen, path, INK, 0.36);
  fill(pen, path, color);
}

export function paintEntrance(pen: Pen): void {
  outlined(pen, new Path2D("M-.8 .9V-.1a.8 .8 0 0 1 1.6 0V.9z"), "#7ee2a8");
  fill(pen, new Path2D("M-.42 .95V-.05a.42 .42 0 0 1 .84 0V.95z"), INK);
}

export function paintChest(pen: Pen, isFilled: boolean): void {
  const body = box(0, 0, 1.7, 1.35, 0.28);
  outlined(pen, body, isFilled ? GOLD : INK);
  if (!isFilled) stroke(pen, box(0, 0, 1.55, 1.2, 0.22), DULL, 0.17);
  const trim = isFilled ? "#6b3f10" : DULL;
  stroke(pen, new Path2D("M-.76-.14H.76"), trim, 0.16);
  fill(pen, box(0, -0.02, 0.36, 0.5, 0.08), trim);
}

/** Its spikes stand up once it is armed. */
export function paintTrap(pen: Pen, isArmed: boolean): void {
  fill(pen, circle(0, 0, 1), INK);
  stroke(pen, circle(0, 0, 0.85), isArmed ? "#ff7ad9" : DULL, 0.15);
  if (isArmed)
    fill(pen, new Path2D("M-.62 .38L-.42-.4L-.2 .15L0-.62L.2 .15L.42-.4L.62 .38z"), BONE);
  else stroke(pen, new Path2D("M-.42 .15H.42"), DULL, 0.2);
}

export function paintCorpse(pen: Pen): void {
  outlined(pen, new Path2D("M-.42 .85V.48A.78 .74 0 1 1 .42 .48V.85z"), BONE);
  for (const x of [-0.32, 0.32]) fill(pen, circle(x, -0.08, 0.22), INK);
  stroke(pen, new Path2D("M-.14 .55V.85M.14 .55V.85"), INK, 0.1);
}

/** One of the designer's emitters. */
export function paintGem(pen: Pen): void {
  outlined(pen, new Path2D("M0-.85L.7 0L0 .85L-.7 0z"), BONE);
  fill(pen, new Path2D("M0-.85L.7 0L0 .85z"), GOLD);
}

/** Hatches cells that are too cold. This one is measured in cells. */
export function paintChill(pen: Pen, cells: Cell[]): void {
  const hatching = cells.map(({ x, y }) => `M${x + 0.3} ${y + 0.7}l.4-.4`).join("");
  stroke(pen, new Path2D(hatching), "#8fc4f590", 0.09);
}
