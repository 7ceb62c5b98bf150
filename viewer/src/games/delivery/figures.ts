/** The small pictures. Each has a radius of about 1. */

import { addPolygon, box, circle, fill, paintEmblem, stroke, TURN } from "../../map/paint.ts";
import type { Pen } from "../../map/surface.ts";
import type { Livery } from "../../seats.ts";

export const INK = "#0b0e13";
export const CARDBOARD = "#e0b070";
export const SELECTED = "#fff7b0";
const ALARM = "#ff6b57";
const ORIGIN = { x: 0, y: 0 };

export function paintRobot(pen: Pen, livery: Livery): void {
  fill(pen, circle(0, 0.1, 1.12), "#0006");
  fill(pen, circle(0, 0, 1.04), INK);
  // The empty gauge, which also sets a dark livery off from the ground.
  stroke(pen, circle(0, 0, 0.9), "#ffffff45", 0.16);
  fill(pen, circle(0, 0, 0.76), livery.color);
  paintEmblem(pen, livery, ORIGIN, 0.43);
}

/** A gauge round a robot's rim. */
export function paintLoad(pen: Pen, share: number): void {
  const arc = new Path2D();
  arc.arc(0, 0, 0.9, -TURN / 4, (share - 0.25) * TURN);
  stroke(pen, arc, "#ffe9c4", 0.19);
}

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

export function paintWreck(pen: Pen, { color }: Livery): void {
  fill(pen, circle(0, 0, 0.85), `${INK}b0`);
  stroke(pen, circle(0, 0, 0.85), color, 0.2);
  stroke(pen, new Path2D("M-.36-.36L.36 .36M.36-.36L-.36 .36"), "#e6eaf0", 0.22);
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
