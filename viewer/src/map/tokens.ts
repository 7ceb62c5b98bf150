/** Small pictures that several games share. Each has a radius of about 1. */

import type { Livery } from "../seats.ts";
import { circle, fill, paintEmblem, stroke, TURN } from "./paint.ts";
import type { Pen } from "./surface.ts";

export const INK = "#0b0e13";
export const SELECTED = "#fff7b0";
const ORIGIN = { x: 0, y: 0 };

/** A seat's playing piece. */
export function paintToken(pen: Pen, livery: Livery): void {
  fill(pen, circle(0, 0.1, 1.12), "#0006");
  fill(pen, circle(0, 0, 1.04), INK);
  // The empty gauge, which also sets a dark livery off from the ground.
  stroke(pen, circle(0, 0, 0.9), "#ffffff45", 0.16);
  fill(pen, circle(0, 0, 0.76), livery.color);
  paintEmblem(pen, livery, ORIGIN, 0.43);
}

/** It goes round a token's rim. */
export function paintGauge(pen: Pen, share: number): void {
  const arc = new Path2D();
  arc.arc(0, 0, 0.9, -TURN / 4, (share - 0.25) * TURN);
  stroke(pen, arc, "#ffe9c4", 0.19);
}

/** What is left of a token that is out of the game. */
export function paintWreck(pen: Pen, { color }: Livery): void {
  fill(pen, circle(0, 0, 0.85), `${INK}b0`);
  stroke(pen, circle(0, 0, 0.85), color, 0.2);
  stroke(pen, new Path2D("M-.36-.36L.36 .36M.36-.36L-.36 .36"), "#e6eaf0", 0.22);
}
