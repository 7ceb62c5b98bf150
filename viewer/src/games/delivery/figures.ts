/** The small pictures. Each has a radius of about 1. */

import { addPolygon, box, circle, fill, stroke, TURN } from "../../map/paint.ts";
import type { Pen } from "../../map/surface.ts";
import { INK, SELECTED } from "../../map/tokens.ts";

export const CARDBOARD = "#e0b070";
const ALARM = "#ff6b57";

/** A burst, to go behind a robot. */
export function paintPush(pen: Pen): void {
  const corners = Array.from({ length: 20 }, (_, index) => {
    const [angle, reach] = [(index * TURN) / 20, index % 2 ? 1.12 : 1.65];
    return { x: reach * Math.cos(angle), y: reach * Math.sin(angle) };
  });
  const burst = new Path2D();
  addPolygon(burst, corners);
  fill(pen, burst, ALARM);
}

export function paintParcel(pen: Pen): void {
  const outline = box(0, 0, 1.5, 1.4, 0.16);
  stroke(pen, outline, INK, 0.22);
  fill(pen, outline, CARDBOARD);
  fill(pen, box(0, -0.48, 1.5, 0.44, 0.16), "#f3d09c");
  fill(pen, box(0, -0.28, 0.34, 0.84), "#9a6a30");
}

export function paintDestination(pen: Pen): void {
  stroke(pen, circle(0, 0, 0.7), INK, 0.46);
  stroke(pen, circle(0, 0, 0.7), SELECTED, 0.22);
  fill(pen, circle(0, 0, 0.24), SELECTED);
}
